//! Joints.

mod edit;
mod handling;
mod hooks;
mod lifecycle;
mod lower;
mod measure;
mod setters;
mod staging;
mod tie;
mod view;

use serde::Serialize;
use smallvec::SmallVec;

pub use self::edit::JointEdit;
pub(crate) use self::handling::Handling;
pub(crate) use self::hooks::{Hooks, draw_frames};
pub(crate) use self::lifecycle::frames_from_world;
pub(crate) use self::lower::drive;
pub(crate) use self::measure::{effective_limit, wrap};
use self::tie::Slots;
pub(crate) use self::tie::Tie;
pub use self::view::{Joint, JointMut, JointView};
use crate::backend::{BodySlot, SlotMap};
use crate::body::body_slot;
use crate::store::{Arena, SlotSet};
use crate::{BodyId, JointId, Reaction};

/// This area's part of a world's state.
#[derive(Clone, Debug)]
pub(crate) struct Joints {
    pub(crate) records: Arena<JointId, JointRecord>,
    /// The joints of each body that has any.
    of_body: SlotMap<BodySlot, SmallVec<[JointId; 4]>>,
    /// The joints that act and can break or have a motor, which each substep looks after.
    watched: SlotSet,
    /// Those of them with an awake body. It is kept only for its memory.
    active: Vec<JointId>,
    pub(crate) slots: Slots,
}

impl Joints {
    pub(crate) fn new(world: u16) -> Self {
        let (of_body, watched, active, slots) = Default::default();
        Self { records: Arena::new(world), of_body, watched, active, slots }
    }

    fn of_body(&self, body: BodyId) -> &[JointId] {
        self.of_body.get(body_slot(body)).map_or(&[], SmallVec::as_slice)
    }
}

/// What the world keeps of a joint.
#[derive(Clone, Debug)]
pub(crate) struct JointRecord {
    tie: Tie,
    collide: bool,
    enabled: bool,
    break_force: Option<f32>,
    break_torque: Option<f32>,
    user_data: u64,
}

impl JointRecord {
    /// The pair that it keeps from colliding.
    fn held_pair(&self) -> Option<[BodyId; 2]> {
        self.tie
            .first
            .filter(|_| self.enabled && !self.collide)
            .map(|first| [first, self.tie.second])
    }

    fn can_break(&self) -> bool {
        self.break_force.is_some() || self.break_torque.is_some()
    }
}

/// A joint that broke. It is disabled, and its id stays valid.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct JointBreak {
    /// The joint.
    pub joint: JointId,
    /// Its user data.
    pub user_data: u64,
    /// The reaction that broke it.
    pub reaction: Reaction,
}
