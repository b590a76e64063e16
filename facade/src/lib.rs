//! Write a game's physics once, and run it on Jolt, Rapier or PhysX.
//!
//! ```
//! use anyphys::prelude::*;
//!
//! let mut world = World::new(WorldDesc::default())?;
//! world.create_body(BodyDesc::fixed().collider(Shape::plane()))?;
//! let ball = BodyDesc::dynamic().position([0.0, 4.0, 0.0]).collider(Shape::sphere(0.5)?);
//! let ball = world.create_body(ball)?;
//! for _ in 0..180 {
//!     world.step(1.0 / 60.0)?;
//! }
//! assert!((world.body(ball)?.position().y - 0.5).abs() < 0.005);
//! # anyphys::Result::<()>::Ok(())
//! ```
//!
//! The cargo features `rapier` (default), `jolt` and `physx` compile engines in. [`World::new`]
//! takes the first of Jolt, PhysX and Rapier that is there, and [`World::with_engine`] chooses at
//! run time.
//!
//! Units are SI and angles are radians. Space is right-handed with Y up, and quaternions are xyzw.
//! A call that is refused returns an [`Error`] and changes nothing.

#![forbid(unsafe_code)]
// A new kind of joint, shape or edit must be named in every `match` on its enum.
#![warn(clippy::wildcard_enum_match_arm)]
// For the same bits on every platform.
#![cfg_attr(not(test), warn(clippy::disallowed_methods, clippy::iter_over_hash_type))]

mod areas;
mod articulation;
pub mod backend;
mod character;
mod corrections;
mod debug;
mod event;
mod explosion;
mod extension;
mod field;
mod fluid;
#[cfg(feature = "gltf-uncompressed")]
mod gltf;
mod hash;
mod joint;
mod network;
mod query;
mod ragdoll;
mod recording;
mod rigid;
mod snapshot;
mod soft_body;
mod store;
mod target;
mod terrain;
mod timestep;
mod vehicle;
mod water;
mod world;

pub use anyphys_core::api::*;
pub use glam;
pub use glam::{Quat, Vec2, Vec3};

pub use self::articulation::{
    Articulation, ArticulationDesc, ArticulationEdit, ArticulationMut, ArticulationView, LinkDesc,
};
pub use self::character::{
    Character, CharacterEdit, CharacterHit, CharacterMut, CharacterState, CharacterView, Ground,
};
pub use self::debug::{DebugKind, DebugLine, DebugOptions};
pub use self::event::{BodyEvent, ContactEnd, Departure, Event, JointBreak, SensorVisit};
pub use self::explosion::Explosion;
pub use self::field::{Field, FieldDesc, FieldEdit, FieldKind, FieldMut, FieldView};
#[cfg(feature = "gltf-uncompressed")]
pub use self::gltf::{GltfBody, GltfImport, GltfJoint, GltfScene};
pub use self::joint::{Joint, JointEdit, JointMut, JointView};
pub use self::network::{DeltaReceiver, DeltaSender};
pub use self::query::{Hit, Overlap, PoseHistory, QueryFilter};
pub use self::ragdoll::{
    BoneDesc, Ragdoll, RagdollBinding, RagdollDesc, RagdollDrive, SkeletonBone, SkeletonPose,
};
pub use self::recording::{Difference, Replay, ReplayedStep};
pub use self::rigid::{Body, BodyDesc, BodyEdit, BodyMut, BodyState, BodyView};
pub use self::rigid::{Collider, ColliderDesc, ColliderEdit, ColliderMut, ColliderView};
pub use self::rigid::{Contact, ContactPoint};
pub use self::rigid::{MovedBody, Step, StepStatistics};
#[doc(hidden)] // For the command.
pub use self::snapshot::replace_file;
pub use self::snapshot::{Desync, Snapshot};
pub use self::soft_body::{SoftBody, SoftBodyEdit, SoftBodyMut, SoftBodyView};
pub use self::target::{Participant, Target};
pub use self::terrain::{
    CellBlock, HeightPatch, Terrain, TerrainDesc, TerrainEdit, TerrainMut, TerrainSurface,
    TerrainView,
};
pub use self::timestep::FixedTimestep;
pub use self::vehicle::{
    Chassis, DrivenAxles, Vehicle, VehicleDesc, VehicleEdit, VehicleMut, VehicleState, VehicleView,
    Wheel, WheelContact, WheelSpin,
};
pub use self::water::{Water, WaterDesc, WaterEdit, WaterMut, WaterSample, WaterView, Waves};
pub use self::world::{Checkpoint, World, WorldEdit, engine_info, engine_support, engines};

/// The names that most games use, for `use anyphys::prelude::*`.
///
/// It leaves out `Result` and `Error`, which other preludes have too.
pub mod prelude {
    pub use crate::{
        ArticulationDesc, ArticulationId, AxisLocks, BodyDesc, BodyId, BodyKind, BodyKinds,
        BoneDesc, Bounds, Capability, CellBlock, CharacterDesc, CharacterId, ColliderDesc,
        ColliderId, CollisionFilter, CombineRule, DrivenAxles, Engine, Event, Explosion, FieldDesc,
        FieldId, FieldKind, FixedTimestep, Freedom, Grab, HeightPatch, Hit, JointAxis, JointDesc,
        JointId, JointKind, Limit, LinkDesc, LinkJoint, Material, Motor, Pose, Pulley, Quat,
        QueryFilter, Ragdoll, RagdollDesc, Ray, RotationMotor, Shape, SixDof, SoftAnchor,
        SoftBodyDesc, SoftBodyId, SoftMaterial, SoftMesh, SoftSolver, Spring, Step, SwingTwist,
        Target, TerrainDesc, TerrainId, TerrainSurface, Vec3, VehicleDesc, VehicleId, VehicleInput,
        VehicleSolver, WaterDesc, WaterId, Waves, WheelDesc, World, WorldDesc,
    };
}
