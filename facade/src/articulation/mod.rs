//! Articulations: trees of links on ordinary joints, which the joint stage solves. Without
//! corrections they are in reduced coordinates, where the engine has those.

mod couplings;
mod desc;
mod edit;
mod hooks;
mod kinematics;
mod lifecycle;
mod staging;
mod view;

pub use self::desc::{ArticulationDesc, LinkDesc};
pub use self::edit::ArticulationEdit;
pub(crate) use self::hooks::Hooks;
pub use self::view::{Articulation, ArticulationMut, ArticulationView};
use crate::backend::{BodySlot, JointSlot, SlotMap};
use crate::joint::Tie;
use crate::store::Arena;
use crate::{ArticulationId, BodyId, LinkJoint, Mimic, Pose, Tendon};

/// This area's part of a world's state.
#[derive(Clone, Debug)]
pub(crate) struct Articulations {
    pub(crate) records: Arena<ArticulationId, ArticulationRecord>,
    /// The articulation and the link that each body is, but for roots.
    link_of: SlotMap<BodySlot, (ArticulationId, usize)>,
    /// The links that a substep looks after. It is kept only for its memory.
    active: Vec<(ArticulationId, usize)>,
}

impl Articulations {
    pub(crate) fn new(world: u16) -> Self {
        Self { records: Arena::new(world), link_of: SlotMap::default(), active: Vec::new() }
    }
}

/// What the world keeps of an articulation.
#[derive(Clone, Debug)]
pub(crate) struct ArticulationRecord {
    /// The root and then the links, which is the order of their creation.
    pub(crate) bodies: Vec<BodyId>,
    tree: Tree,
    /// Each link's ordinary joint: all of it if `emulated`, else only what the engine's lacks.
    ties: Vec<Tie>,
    /// The mass or inertia that each link's motor moves.
    loads: Vec<f32>,
    /// Its mimic joints and tendons in the engine, if `emulated`.
    couplings: Vec<JointSlot>,
    emulated: bool,
    /// Whether it has mimic joints or tendons that only the joint stage can hold.
    pub(crate) is_stage_alone: bool,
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
