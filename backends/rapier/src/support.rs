//! What Rapier has and lacks.

use anyphys_core::{Area, Capability, Support};

use crate::{articulation, character, joint, soft_body, vehicle};

/// How well Rapier has a feature, before the `World` adds what it does itself.
#[expect(clippy::wildcard_enum_match_arm, reason = "a test checks the answer for every capability")]
pub fn support(capability: Capability) -> Support {
    match capability {
        Capability::ParallelStep if cfg!(target_arch = "wasm32") => {
            Support::unsupported("The WebAssembly build has one thread.")
        }
        Capability::ParallelStep
        | Capability::GyroscopicForce
        | Capability::ExactCheckpoints
        | Capability::Cylinders
        | Capability::Cones
        | Capability::ContactImpulses
        | Capability::SurfaceVelocity
        | Capability::OneWayColliders => Support::NATIVE,
        Capability::OriginShift => Support::emulated("Every body is moved, and sleepers sleep on."),
        Capability::Ccd => {
            Support::native("Sweeps, and predicted contacts between two fast bodies.")
        }
        Capability::DynamicMeshes => {
            Support::native("A mesh is hollow and is not swept, so convex parts collide better.")
        }
        Capability::StaticFriction => Support::emulated(
            "Each contact gets one of the two coefficients for a step, by whether it slides.",
        ),
        Capability::Articulations | Capability::MimicJoints | Capability::Tendons => {
            articulation::support(capability)
        }
        _ => match capability.area() {
            Area::Joint => joint::support(capability),
            Area::Character => character::support(capability),
            Area::Vehicle => vehicle::support(capability),
            Area::SoftBody => soft_body::support(capability),
            _ => Support::unsupported("The backend leaves it to the `World`."),
        },
    }
}
