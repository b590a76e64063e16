//! Descriptions of joints.

pub(crate) mod backend;
mod desc;
mod freedom;
mod kind;

use glam::Vec3;
use serde::{Deserialize, Serialize};

pub use self::desc::JointDesc;
pub use self::freedom::{Freedom, Limit, Motor, RotationMotor, Spring};
pub use self::kind::{Grab, JointAxis, JointKind, Pulley, SixDof, SwingTwist};

/// What a joint does to its second body, in world space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reaction {
    /// The force at the origin of the second frame, in newtons.
    pub force: Vec3,
    /// The torque about that point, in newton metres.
    pub torque: Vec3,
}

impl Reaction {
    /// Gathers the fields.
    #[inline]
    pub fn new(force: Vec3, torque: Vec3) -> Self {
        Self { force, torque }
    }
}
