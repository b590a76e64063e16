//! What an engine implements to run behind a `World`.
//!
//! A backend translates. The `World` above it has validated every value, owns the ids, the mass
//! properties and the events, and does itself all that can be written once: damping, impulses,
//! kinematic targets, waking, disabling, sensors. A backend still must stay memory-safe when it is
//! called directly with a wrong slot, and may fail: a creation that fails leaves nothing behind.
//!
//! Later releases may add fields, variants and methods with a default. A new field is ignorable, and
//! a new variant is sent only to a backend that claims the new capability which goes with it. The
//! exceptions are `Search`, which says how to answer any, and `CombineRule`, which `ContactRules`
//! applies.
//!
//! All vectors are in world space and SI units unless their documentation says otherwise.

mod assertion;
mod body;
mod checkpoint;
mod collider;
mod query;
mod rules;
mod screen;
mod slot;
mod step;
mod workers;

#[doc(hidden)] // For the C++ engines.
pub use self::assertion::report_assertion;
pub use self::body::{BodyBackend, BodyChange, BodyOptions, BodySpec};
pub use self::checkpoint::{CheckpointBackend, SavedState};
pub use self::collider::{ColliderBackend, ColliderChange, ColliderSpec, ColliderSurface};
pub use self::query::{Accepts, QueryBackend, RawHit, RawOverlap, Search};
pub use self::rules::{ContactProbe, ContactResponse, ContactRules};
pub use self::screen::{ContactScreen, ScreenedPoint, Screening, SharedScreen};
pub use self::slot::{
    ArticulationSlot, BodySlot, ColliderSlot, JointSlot, Slot, SlotMap, SoftBodySlot, VehicleSlot,
};
pub use self::step::{BodyMotion, RawContact, StepOutput};
#[doc(hidden)] // It promises a rayon pool, which the API does not.
pub use self::workers::{Pool, Workers};
pub use crate::articulation::backend::{
    ArticulationBackend, ArticulationSpec, LinkMotion, LinkSpec,
};
pub use crate::articulation::coupling::{CouplingBackend, CouplingSpec, CouplingTerm};
pub use crate::character::backend::{CapsuleSlide, CharacterBackend, RawTouch};
pub use crate::joint::backend::{
    AxisSpec, Constraint, ConstraintKind, Gains, JointBackend, JointSpec, Travel,
};
pub use crate::soft_body::backend::{
    SoftBodyBackend, SoftBodyChange, SoftBodySpec, SoftCell, SoftHinge, SoftHold, SoftModel,
    SoftSpring,
};
pub use crate::vehicle::backend::{
    VehicleBackend, VehicleDrive, VehicleSpec, WheelDrive, WheelGround, WheelMotion,
};

use glam::Vec3;

use crate::{Capability, EngineInfo, Result, Support};

/// One world of one engine.
///
/// The same calls in the same order must give the same bits, for any thread count.
pub trait Backend: BodyBackend + ColliderBackend + QueryBackend + Send + Sync {
    /// Which engine this is.
    fn info(&self) -> EngineInfo;

    /// How well the engine has a feature. For sensors, rolling resistance, planar worlds and joint
    /// breaking the `World` answers itself.
    fn support(&self, capability: Capability) -> Support;

    /// Sets gravity, in m/s². The `World` wakes the bodies.
    fn set_gravity(&mut self, gravity: Vec3);

    /// Subtracts `offset` from every position, joints to the world included. Sleeping bodies stay
    /// asleep.
    fn shift_origin(&mut self, offset: Vec3) -> Result<()>;

    /// Advances by `dt`, from about 1 ms to 1/30 s, and appends what happened to `output`, which
    /// arrives empty. Afterwards queries see the new poses.
    fn step(&mut self, dt: f32, output: &mut StepOutput) -> Result<()>;

    /// Into how many equal parts [`step`](Self::step) divides its time when it applies gravity and
    /// loads, each time to the velocity first and to the pose second. Default: 1.
    fn integration_steps(&self) -> u32 {
        1
    }

    /// The engine's own saving and restoring, if it can resume exactly.
    fn checkpoints_mut(&mut self) -> Option<&mut dyn CheckpointBackend> {
        None
    }

    /// The engine's joints, if it has any.
    fn joints(&self) -> Option<&dyn JointBackend> {
        None
    }

    /// The engine's joints, for changing.
    fn joints_mut(&mut self) -> Option<&mut dyn JointBackend> {
        None
    }

    /// The engine's articulations, if it has any.
    fn articulations(&self) -> Option<&dyn ArticulationBackend> {
        None
    }

    /// The engine's articulations, for changing.
    fn articulations_mut(&mut self) -> Option<&mut dyn ArticulationBackend> {
        None
    }

    /// Mimic joints and tendons, for an engine that has joints and no articulations.
    fn couplings_mut(&mut self) -> Option<&mut dyn CouplingBackend> {
        None
    }

    /// The engine's character controller, if it has one.
    fn characters(&self) -> Option<&dyn CharacterBackend> {
        None
    }

    /// The engine's character controller, for changing.
    fn characters_mut(&mut self) -> Option<&mut dyn CharacterBackend> {
        None
    }

    /// The engine's own vehicles, if it has any.
    fn vehicles(&self) -> Option<&dyn VehicleBackend> {
        None
    }

    /// The engine's own vehicles, for changing.
    fn vehicles_mut(&mut self) -> Option<&mut dyn VehicleBackend> {
        None
    }

    /// The engine's own soft bodies, if it has any.
    fn soft_bodies(&self) -> Option<&dyn SoftBodyBackend> {
        None
    }

    /// The engine's own soft bodies, for changing.
    fn soft_bodies_mut(&mut self) -> Option<&mut dyn SoftBodyBackend> {
        None
    }
}
