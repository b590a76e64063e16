//! Values, ids, errors, capabilities and backend traits of anyphys.
//!
//! Games depend on the `anyphys` crate, which re-exports what they need from here. This crate is
//! what a backend depends on: it holds no engine, and [`backend`] says what one must do.

#![forbid(unsafe_code)]
// A new kind of joint, shape or edit must be named in every `match` on its enum.
#![warn(clippy::wildcard_enum_match_arm)]
// For the same bits on every platform.
#![cfg_attr(not(test), warn(clippy::disallowed_methods, clippy::iter_over_hash_type))]

mod allowance;
mod articulation;
pub mod backend;
mod body;
mod capability;
mod character;
mod engine;
mod error;
mod filter;
mod id;
mod joint;
mod mass;
mod material;
mod math;
mod portable;
mod ray;
mod setters;
mod shape;
mod shared_slots;
mod soft_body;
mod sort;
mod tuning;
#[doc(hidden)]
pub mod validate;
mod vehicle;
mod world;

pub use api::*;

/// Everything that `anyphys` re-exports to games.
#[doc(hidden)]
pub mod api {
    pub use crate::articulation::{LinkJoint, Mimic, Tendon};
    pub use crate::body::{AxisLocks, BodyKind, BodyKinds};
    pub use crate::capability::{Area, Capability, Support, SupportLevel};
    pub use crate::character::CharacterDesc;
    pub use crate::engine::{Engine, EngineInfo};
    pub use crate::error::{Error, IdProblem, Result};
    pub use crate::filter::{CollisionFilter, LayerMatrix};
    pub use crate::id::{
        ArticulationId, BodyId, CharacterId, ColliderId, FieldId, JointId, SoftBodyId, TerrainId,
        VehicleId, WaterId,
    };
    pub use crate::joint::{
        Freedom, Grab, JointAxis, JointDesc, JointKind, Limit, Motor, Pulley, Reaction,
        RotationMotor, SixDof, Spring, SwingTwist,
    };
    pub use crate::mass::{Inertia, MassProperties};
    pub use crate::material::{CombineRule, Material};
    pub use crate::math::{Bounds, Pose};
    pub use crate::ray::Ray;
    pub use crate::shape::{
        ConvexHull, Decomposition, Geometry, HeightField, Shape, ShapeContact, ShapeHit,
        ShapeImpact, ShapePart, TriangleMesh,
    };
    pub use crate::soft_body::{
        SoftAnchor, SoftBodyDesc, SoftElements, SoftMaterial, SoftMesh, SoftSolver,
    };
    pub use crate::tuning::{JoltTuning, PhysXSolver, PhysXTuning, RapierTuning};
    pub use crate::vehicle::{
        AntiRollBar, Differential, Gearbox, VehicleEngine, VehicleInput, VehicleKind,
        VehicleSolver, WheelDesc,
    };
    pub use crate::world::WorldDesc;
}

/// What the crates of anyphys alone need from this crate. No part of the stable API.
#[doc(hidden)]
pub mod internal {
    pub use crate::allowance::{Allowance, metered};
    pub use crate::id::{Id, IdParts};
    pub use crate::mass::MassSum;
    pub use crate::portable::Portable;
    pub use crate::shape::{
        ShapeEntry, ShapeList, ShapeTable, convex_contact, parry_shape, watertight,
        with_shape_table,
    };
    pub use crate::shared_slots::SharedSlotMap;
    pub use crate::sort::{sort_compactly, sorted_set};

    /// The last arm of a match that lists every variant of one of this crate's open enums. Once a
    /// new variant could reach it, Clippy's `wildcard_enum_match_arm` refuses the match.
    #[cold]
    pub fn unlisted() -> ! {
        unreachable!("the crates of anyphys are of one version")
    }
}
