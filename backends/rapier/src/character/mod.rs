//! Characters, on Rapier's kinematic controller.

mod capsule;

use std::f32::consts::TAU;

use anyphys_core::backend::{CapsuleSlide, CharacterBackend, ColliderSlot, RawTouch};
use anyphys_core::validate::Validate;
use anyphys_core::{Capability, Result, Support};
use glam::Vec3;
use rapier3d::control::{CharacterLength, KinematicCharacterController};
use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::shape::Capsule;
use rapier3d::prelude::{Collider, QueryFilter, QueryPipeline, RigidBodySet};

pub(crate) use self::capsule::ExactCapsules;
use crate::RapierBackend;
use crate::simulation::{EnginePose, collider_slot};

pub(crate) fn support(_capability: Capability) -> Support {
    Support::native("Rapier's kinematic controller slides the capsule.")
}

impl CharacterBackend for RapierBackend {
    fn slide_capsule(
        &mut self,
        slide: &CapsuleSlide,
        accepts: &dyn Fn(ColliderSlot) -> bool,
        touched: &mut dyn FnMut(RawTouch),
    ) -> Result<Vec3> {
        let slide = slide.validated()?;
        let reach = slide.half_height + slide.radius + slide.displacement.length();
        self.simulation.fetch_within(&Aabb::from_half_extents(slide.center, Vec3::splat(reach)));
        let controller = KinematicCharacterController {
            up: slide.up,
            offset: CharacterLength::Absolute(slide.skin),
            // No surface is too steep to slide up, or too level to slide down.
            max_slope_climb_angle: TAU,
            min_slope_slide_angle: -TAU,
            snap_to_ground: None,
            ..KinematicCharacterController::default()
        };
        let predicate = |_, collider: &Collider| collider_slot(collider).is_some_and(accepts);
        // Without the bodies, the controller cannot drag the capsule along with kinematic ones.
        let no_bodies = RigidBodySet::new();
        let queries = QueryPipeline {
            dispatcher: &ExactCapsules,
            bodies: &no_bodies,
            ..self.simulation.queries(QueryFilter::new().predicate(&predicate))
        };
        let axis = slide.up * slide.half_height;
        let movement = controller.move_shape(
            0.0,
            &queries,
            &Capsule::new(-axis, axis, slide.radius - slide.skin),
            &EnginePose::from_translation(slide.center),
            slide.displacement,
            |collision| {
                if let Some(slot) = queries.colliders.get(collision.handle).and_then(collider_slot)
                {
                    touched(RawTouch::new(slot, collision.hit.witness1, collision.hit.normal1));
                }
            },
        );
        Ok(slide.center + movement.translation)
    }
}
