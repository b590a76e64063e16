//! What Jolt has and lacks.

use anyphys_core::{Area, Capability, Support};

use crate::{character, joint, soft_body, vehicle};

/// How well Jolt has a feature.
#[expect(clippy::wildcard_enum_match_arm, reason = "a test checks the answer for every capability")]
pub fn support(capability: Capability) -> Support {
    match capability.area() {
        Area::Joint => joint::support(capability),
        Area::Character => character::support(capability),
        Area::Vehicle => vehicle::support(capability),
        Area::SoftBody => soft_body::support(capability),
        _ => rigid_support(capability),
    }
}

#[expect(clippy::wildcard_enum_match_arm, reason = "a test checks the answer for every capability")]
fn rigid_support(capability: Capability) -> Support {
    match capability {
        Capability::ParallelStep if cfg!(target_arch = "wasm32") => {
            Support::unsupported("The WebAssembly build has no threads.")
        }
        Capability::ParallelStep
        | Capability::Checkpoints
        | Capability::ExactCheckpoints
        | Capability::Ccd
        | Capability::GyroscopicForce
        | Capability::Cylinders
        | Capability::Cones
        | Capability::SurfaceVelocity
        | Capability::OneWayColliders => Support::NATIVE,
        Capability::OriginShift => Support::emulated("Every body is moved in turn."),
        Capability::ContactImpulses => Support::native(
            "Read from the solver's cache; that of a CCD hit is computed by Jolt's formula.",
        ),
        Capability::StaticFriction => Support::emulated(
            "Each contact gets one of the two coefficients for a step, by whether it slides.",
        ),
        Capability::DynamicMeshes => {
            Support::unsupported("Jolt cannot collide a mesh with a mesh, height field or plane.")
        }
        _ => Support::unsupported("The Jolt backend does not provide it."),
    }
}
