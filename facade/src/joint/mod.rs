//! Joints.

mod api;
mod data;
mod edit;
mod handling;
mod hooks;
mod lifecycle;
mod lower;
mod measure;
mod setters;
mod staging;
mod view;

use anyphys_core::internal::SharedSlotMap;
use smallvec::SmallVec;

pub(crate) use self::data::JointData;
pub use self::edit::JointEdit;
pub(crate) use self::handling::Handling;
pub(crate) use self::hooks::draw_frames;
pub(crate) use self::lifecycle::frames_from_world;
pub(crate) use self::lower::drive;
pub(crate) use self::measure::{effective_limit, wrap};
pub use self::view::{Joint, JointMut, JointView};
use crate::backend::{BodySlot, JointSlot};
use crate::rigid::body_slot;
use crate::store::{Arena, IdOrder, SlotSet};
use crate::{BodyId, JointDesc, JointId, Result};

/// The joints of a world.
#[derive(Clone, Debug)]
pub(crate) struct Joints {
    records: Arena<JointId, JointRecord>,
    /// The joints of each body that has any.
    of_body: SharedSlotMap<BodySlot, SmallVec<[JointId; 4]>>,
    /// The joints that act and can break or have a motor, which each substep looks after.
    watched: SlotSet,
    /// Those of them with an awake body. It is kept only for its memory.
    active: Vec<JointId>,
}

impl Joints {
    /// The ids that it hands out next.
    pub(crate) fn unused_ids(&self) -> IdOrder<JointId> {
        self.records.unused()
    }

    /// Fixes the ids that its next objects get, while it has none.
    pub(crate) fn reserve_ids(&mut self, order: &IdOrder<JointId>) -> Result<()> {
        self.records.reserve_ids(order)
    }

    /// Each joint as a description that would create it again.
    pub(crate) fn descs(&self) -> impl Iterator<Item = (JointId, JointDesc)> {
        self.records.iter().map(|(id, record)| (id, record.desc()))
    }

    /// The slots that its constraints hold in the engine.
    pub(crate) fn slots(&self) -> impl Iterator<Item = JointSlot> {
        self.records.iter().flat_map(|(_, record)| record.data.slots())
    }

    pub(crate) fn data_mut(&mut self) -> impl Iterator<Item = &mut JointData> {
        self.records.values_mut().map(|record| &mut record.data)
    }

    fn of_body(&self, body: BodyId) -> &[JointId] {
        self.of_body.get(body_slot(body)).map_or(&[], SmallVec::as_slice)
    }
}

/// What the world keeps of a joint.
#[derive(Clone, Debug)]
struct JointRecord {
    data: JointData,
    collide: bool,
    enabled: bool,
    break_force: Option<f32>,
    break_torque: Option<f32>,
    user_data: u64,
}

impl JointRecord {
    /// The pair that it keeps from colliding.
    fn held_pair(&self) -> Option<[BodyId; 2]> {
        self.data
            .first
            .filter(|_| self.enabled && !self.collide)
            .map(|first| [first, self.data.second])
    }

    fn needs_watching(&self) -> bool {
        (self.can_break() || self.data.has_motor()) && self.data.handling != Handling::Idle
    }

    fn can_break(&self) -> bool {
        self.break_force.is_some() || self.break_torque.is_some()
    }
}
