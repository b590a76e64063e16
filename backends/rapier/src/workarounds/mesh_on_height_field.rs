//! Contacts between a triangle mesh, such as a soft body's surface, and a height field.
//!
//! Parry has them, but its dispatcher never gets there: it splits the mesh first, and then takes the
//! height field for a convex shape.
//!
//! In `DefaultQueryDispatcher::contact_manifolds`.
//! Fails without it: `soft_body/thickness`.

use glam::Vec3;
use rapier3d::parry::query::details::{
    NormalConstraints, contact_manifolds_heightfield_composite_shape,
    contact_manifolds_heightfield_shape_shapes, contact_manifolds_trimesh_shape_shapes,
};
use rapier3d::parry::query::{
    ClosestPoints, Contact, ContactManifoldsWorkspace, DefaultQueryDispatcher,
    NonlinearRigidMotion, PersistentQueryDispatcher, QueryDispatcher, ShapeCastHit,
    ShapeCastOptions, ShapeDistance, ShapeIntersection, Unsupported,
};
use rapier3d::parry::shape::{Shape, ShapeType};
use rapier3d::prelude::{ContactData, ContactManifold, ContactManifoldData};

use super::ball_over_an_edge::find_lost_contact;
use crate::simulation::EnginePose as Pose;

/// Parry's dispatcher, with that pair added, and [`find_lost_contact`].
pub(crate) struct Dispatcher;

macro_rules! as_in_parry {
    ($($name:ident($($argument:ident: $type:ty),*) -> $answer:ty;)*) => {$(
        fn $name(&self, $($argument: $type),*) -> Result<$answer, Unsupported> {
            DefaultQueryDispatcher.$name($($argument),*)
        }
    )*};
}

impl QueryDispatcher for Dispatcher {
    as_in_parry! {
        intersection_test(pose: &Pose, first: &dyn Shape, second: &dyn Shape) -> ShapeIntersection;
        distance(pose: &Pose, first: &dyn Shape, second: &dyn Shape) -> ShapeDistance;
        contact(pose: &Pose, first: &dyn Shape, second: &dyn Shape, reach: f32) -> Option<Contact>;
        closest_points(
            pose: &Pose, first: &dyn Shape, second: &dyn Shape, reach: f32
        ) -> ClosestPoints;
        cast_shapes(
            pose: &Pose, velocity: Vec3, first: &dyn Shape, second: &dyn Shape,
            options: ShapeCastOptions
        ) -> Option<ShapeCastHit>;
        cast_shapes_nonlinear(
            first_motion: &NonlinearRigidMotion, first: &dyn Shape,
            second_motion: &NonlinearRigidMotion, second: &dyn Shape,
            start: f32, end: f32, stops: bool
        ) -> Option<ShapeCastHit>;
    }
}

impl PersistentQueryDispatcher<ContactManifoldData, ContactData> for Dispatcher {
    fn contact_manifolds(
        &self,
        pose: &Pose,
        first: &dyn Shape,
        second: &dyn Shape,
        reach: f32,
        manifolds: &mut Vec<ContactManifold>,
        workspace: &mut Option<ContactManifoldsWorkspace>,
    ) -> Result<(), Unsupported> {
        let parry = &DefaultQueryDispatcher;
        // Given this dispatcher, those two ask it about each triangle.
        let types = [first.shape_type(), second.shape_type()];
        if types.contains(&ShapeType::Ball) && types.contains(&ShapeType::TriMesh) {
            contact_manifolds_trimesh_shape_shapes(
                self, pose, first, second, reach, manifolds, workspace,
            );
            return Ok(());
        }
        if types.contains(&ShapeType::Ball) && types.contains(&ShapeType::HeightField) {
            contact_manifolds_heightfield_shape_shapes(
                self, pose, first, second, reach, manifolds, workspace,
            );
            return Ok(());
        }
        let flipped = second.as_heightfield().is_some();
        let (field, mesh) = if flipped { (second, first) } else { (first, second) };
        let Some((field, mesh)) =
            field.as_heightfield().and_then(|it| Some((it, mesh.as_trimesh()?)))
        else {
            return parry.contact_manifolds(pose, first, second, reach, manifolds, workspace);
        };
        let [there, back] = if flipped { [pose.inverse(), *pose] } else { [*pose, pose.inverse()] };
        contact_manifolds_heightfield_composite_shape(
            parry, &there, &back, field, mesh, reach, manifolds, workspace, flipped,
        );
        Ok(())
    }

    fn contact_manifold_convex_convex(
        &self,
        pose: &Pose,
        first: &dyn Shape,
        second: &dyn Shape,
        first_normals: Option<&dyn NormalConstraints>,
        second_normals: Option<&dyn NormalConstraints>,
        reach: f32,
        manifold: &mut ContactManifold,
    ) -> Result<(), Unsupported> {
        DefaultQueryDispatcher.contact_manifold_convex_convex(
            pose,
            first,
            second,
            first_normals,
            second_normals,
            reach,
            manifold,
        )?;
        if manifold.points.is_empty() && first.as_ball().or(second.as_ball()).is_some() {
            find_lost_contact(pose, [first, second], reach, manifold);
        }
        Ok(())
    }
}
