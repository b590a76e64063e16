//! What PhysX can do.

use anyphys_core::{Area, Capability, Support};

use crate::{articulation, character, joint, soft_body, vehicle};

/// How well PhysX has a feature.
#[expect(clippy::wildcard_enum_match_arm, reason = "a test checks the answer for every capability")]
pub fn support(capability: Capability) -> Support {
    use Capability as C;
    match capability {
        C::ParallelStep if cfg!(target_arch = "wasm32") => {
            Support::unsupported("A wasm32 build has no threads.")
        }
        C::ParallelStep
        | C::OriginShift
        | C::Ccd
        | C::GyroscopicForce
        | C::StaticFriction
        | C::ContactImpulses
        | C::SurfaceVelocity
        | C::OneWayColliders => Support::NATIVE,
        C::Cylinders | C::Cones => Support::native("As custom geometry."),
        C::DynamicMeshes => {
            Support::unsupported("PhysX collides a dynamic mesh only on a GPU; decompose it.")
        }
        C::ExactCheckpoints => Support::unsupported(
            "PhysX cannot save its contact caches, so a restored world drifts.",
        ),
        C::Articulations | C::MimicJoints | C::Tendons => articulation::support(capability),
        _ => match capability.area() {
            Area::Joint => joint::support(capability),
            Area::Character => character::support(capability),
            Area::Vehicle => vehicle::support(capability),
            Area::SoftBody => soft_body::support(capability),
            _ => Support::unsupported("PhysX has nothing of its own for this."),
        },
    }
}
