//! What the stage carries from one step to the next.

use anyphys_core::backend::{BodySlot, ColliderSlot};
use glam::{Vec3, Vec3A};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::body::Twist;
use crate::joints::{JointKey, JointTrace};

/// A collider, and the number of a piece within it.
pub(crate) type PieceKey = (ColliderSlot, u32);

/// The force at a contact point, from which the next solve starts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bearing {
    /// From the second body's centre of mass, in metres.
    pub(crate) lever: Vec3A,
    /// On the second body, in newtons.
    pub(crate) force: Vec3A,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Trace {
    /// Where the body was left, as the world holds it.
    pub(crate) position: Vec3,
    /// What rounding took from that, in metres.
    pub(crate) residue: Vec3,
    pub(crate) airborne: bool,
    pub(crate) smooth: Twist,
}

/// The stage's cache. Like an engine's own, it belongs in a checkpoint and not in a snapshot.
#[derive(Clone, Debug, Default)]
pub struct Memory {
    pub(crate) bearings: FxHashMap<[PieceKey; 2], SmallVec<[Bearing; 4]>>,
    pub(crate) traces: FxHashMap<BodySlot, Trace>,
    pub(crate) joints: FxHashMap<JointKey, JointTrace>,
}

impl Memory {
    /// Forgets everything and keeps its room.
    pub fn clear(&mut self) {
        self.bearings.clear();
        self.traces.clear();
        self.joints.clear();
    }

    #[expect(clippy::disallowed_methods, reason = "the order does not matter")]
    pub(crate) fn extend(&mut self, other: &Self) {
        self.bearings.extend(other.bearings.iter().map(|(&key, kept)| (key, kept.clone())));
        self.traces.extend(&other.traces);
        self.joints.extend(other.joints.iter().map(|(&key, kept)| (key, kept.clone())));
    }
}
