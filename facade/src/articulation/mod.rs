//! Articulations: trees of links on ordinary joints, which the joint stage solves. Without
//! corrections they are in reduced coordinates, where the engine has those.

mod api;
mod couplings;
mod desc;
mod edit;
mod hooks;
mod kinematics;
mod lifecycle;
mod setters;
mod staging;
mod view;

use anyphys_core::internal::SharedSlotMap;

pub use self::desc::{ArticulationDesc, LinkDesc};
pub use self::edit::ArticulationEdit;
pub use self::view::{Articulation, ArticulationMut, ArticulationView};
use crate::backend::{BodySlot, JointSlot};
use crate::joint::JointData;
use crate::rigid::Rigid;
use crate::store::{Arena, IdOrder};
use crate::{ArticulationId, BodyId, LinkJoint, Mimic, Pose, Result, Tendon};

/// The articulations of a world.
#[derive(Clone, Debug)]
pub(crate) struct Articulations {
    records: Arena<ArticulationId, ArticulationRecord>,
    /// The articulation and the link that each body is, but for roots.
    link_of: SharedSlotMap<BodySlot, (ArticulationId, usize)>,
    /// The links that a substep looks after. It is kept only for its memory.
    active: Vec<(ArticulationId, usize)>,
}

impl Articulations {
    pub(crate) fn joints_mut(&mut self) -> impl Iterator<Item = &mut JointData> {
        self.records.values_mut().flat_map(|record| &mut record.joints)
    }

    /// The ids that it hands out next.
    pub(crate) fn unused_ids(&self) -> IdOrder<ArticulationId> {
        self.records.unused()
    }

    /// Fixes the ids that its next objects get, while it has none.
    pub(crate) fn reserve_ids(&mut self, order: &IdOrder<ArticulationId>) -> Result<()> {
        self.records.reserve_ids(order)
    }

    /// Each articulation as a description that would create it again.
    pub(crate) fn descs(
        &self,
        rigid: &Rigid,
    ) -> impl Iterator<Item = (ArticulationId, ArticulationDesc)> {
        self.records.iter().map(|(id, record)| (id, record.desc(rigid)))
    }

    /// The root and then the links.
    pub(crate) fn bodies(&self, id: ArticulationId) -> &[BodyId] {
        &self.records[id].bodies
    }

    /// The slots that its constraints hold in the engine.
    pub(crate) fn slots(&self) -> impl Iterator<Item = JointSlot> {
        self.records.iter().flat_map(|(_, record)| {
            record.joints.iter().flat_map(JointData::slots).chain(record.couplings.iter().copied())
        })
    }
}

/// What the world keeps of an articulation.
#[derive(Clone, Debug)]
struct ArticulationRecord {
    /// The root and then the links, which is the order of their creation.
    bodies: Vec<BodyId>,
    tree: Tree,
    /// Each link's ordinary joint: all of it if `emulated`, else only what the engine's lacks.
    joints: Vec<JointData>,
    /// The mass or inertia that each link's motor moves.
    loads: Vec<f32>,
    /// Its mimic joints and tendons in the engine, if `emulated`.
    couplings: Vec<JointSlot>,
    emulated: bool,
    /// Whether it has mimic joints or tendons that only the joint stage can hold.
    is_stage_alone: bool,
    self_collision: bool,
    enabled: bool,
    user_data: u64,
}

/// An articulation in joint space.
#[derive(Clone, Debug)]
struct Tree {
    links: Vec<Link>,
    positions: Vec<f32>,
    velocities: Vec<f32>,
    mimics: Vec<Mimic>,
    tendons: Vec<Tendon>,
}

#[derive(Clone, Copy, Debug)]
struct Link {
    /// Among the bodies, where the root is 0.
    parent: usize,
    frames: [Pose; 2],
    joint: LinkJoint,
}
