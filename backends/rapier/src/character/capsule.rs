//! Exact sweeps and overlaps of a capsule.
//!
//! Parry uses GJK, which against a large box finds overlaps across a gap of a centimetre, and gives
//! any normal at all when the capsule starts in touch, as a character always does. Projecting
//! points is exact.

use glam::Vec3;
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::parry::query::details::{
    cast_shapes_composite_shape_shape, contact_composite_shape_shape, contact_heightfield_shape,
    intersection_test_composite_shape_shape,
};
use rapier3d::parry::query::{
    ClosestPoints, Contact, DefaultQueryDispatcher, NonlinearRigidMotion, QueryDispatcher, Ray,
    ShapeCastHit, ShapeCastOptions, ShapeCastStatus, ShapeDistance, ShapeIntersection, Unsupported,
};
use rapier3d::parry::shape::{Capsule, Shape};

use crate::simulation::EnginePose;
use crate::workarounds::ray_between_triangles;
use crate::workarounds::wrong_depth;

/// A gap that counts as a touch, in metres.
const TOUCH: f32 = 2e-6;
/// A capsule that closes in at a smaller sine than this glides past.
const GLIDING: f32 = 1e-4;
/// Nearer to the axis than this share of the radius, a surface may as well cross it.
const NEAR_AXIS: f32 = 0.01;

/// Parry's queries, but for those with a capsule as the second shape, and the depths of overlaps.
pub(crate) struct ExactCapsules;

/// The point of the segment from `start` to `end` nearest to a convex `target`, and that on `target`.
fn nearest_points(target: &dyn Shape, start: Vec3, end: Vec3) -> (Vec3, Vec3) {
    let pair = |share: f32| {
        let point = start.lerp(end, share);
        (point, target.project_local_point(point, true).point)
    };
    // The distance is convex along the segment, so the sign of its slope leads to the least.
    let slope = |(point, surface): (Vec3, Vec3)| (point - surface).dot(end - start);
    let (first, last) = (pair(0.0), pair(1.0));
    if slope(first) >= 0.0 {
        return first;
    }
    if slope(last) <= 0.0 {
        return last;
    }
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..20 {
        let middle = 0.5 * (low + high);
        (low, high) = if slope(pair(middle)) < 0.0 { (middle, high) } else { (low, middle) };
    }
    pair(0.5 * (low + high))
}

fn is_convex(shape: &dyn Shape) -> bool {
    shape.is_convex() || shape.as_halfspace().is_some()
}

/// The nearest contact, unless `shape` is no capsule, `target` not convex, or the axis is inside a
/// `target` that is no capsule.
fn exact_contact(pose: &EnginePose, target: &dyn Shape, shape: &dyn Shape) -> Option<Contact> {
    let capsule = shape.as_capsule().filter(|_| is_convex(target))?;
    let (start, end) = (*pose * capsule.segment.a, *pose * capsule.segment.b);
    let contact = |point: Vec3, surface: Vec3, normal: Vec3, distance: f32| {
        let on_capsule = pose.inverse_transform_point(point - normal * capsule.radius);
        let normals = (normal, pose.rotation.inverse() * -normal);
        Contact::new(surface, on_capsule, normals.0, normals.1, distance - capsule.radius)
    };
    let (point, surface) = nearest_points(target, start, end);
    let (normal, distance) = (point - surface).normalize_and_length();
    if distance > NEAR_AXIS * capsule.radius {
        return Some(contact(point, surface, normal, distance));
    }

    let other = target.as_capsule()?;
    let (point, on_axis) = nearest_points(&other.segment, start, end);
    let (mut normal, distance) = (point - on_axis).normalize_and_length();
    if distance <= NEAR_AXIS * capsule.radius {
        let axis = other.segment.scaled_direction().normalize_or(Vec3::Y);
        let across = axis.cross((end - start).normalize_or_zero());
        let is_parallel = across.length() < GLIDING;
        normal = if is_parallel { axis.any_orthonormal_vector() } else { across.normalize() };
    }
    let distance = (point - on_axis).dot(normal) - other.radius;
    Some(contact(point, on_axis + normal * other.radius, normal, distance))
}

/// Sweeps against a convex `target` by Newton's method, which never overshoots, since the distance
/// is convex along the way too. It fails when the capsule's axis is inside.
fn sweep_convex(
    target: &dyn Shape,
    capsule: &Capsule,
    pose: &EnginePose,
    velocity: Vec3,
    options: ShapeCastOptions,
) -> Result<Option<ShapeCastHit>, Unsupported> {
    const ITERATIONS: u32 = 32;
    let (start, end) = (*pose * capsule.segment.a, *pose * capsule.segment.b);
    let mut time = 0.0;
    for iteration in 0..=ITERATIONS {
        let way = velocity * time;
        let (point, surface) = nearest_points(target, start + way, end + way);
        let normal = (point - surface).try_normalize().ok_or(Unsupported)?;
        let gap = point.distance(surface) - capsule.radius - options.target_distance;
        let closing = -normal.dot(velocity);
        let is_inside = time == 0.0 && gap < 0.0;
        if closing <= GLIDING * velocity.length() && !(is_inside && options.stop_at_penetration) {
            break;
        }
        if gap <= TOUCH || time + gap / closing == time || iteration == ITERATIONS {
            return Ok(Some(ShapeCastHit {
                time_of_impact: time,
                witness1: surface,
                witness2: pose.inverse_transform_point(point - way - normal * capsule.radius),
                normal1: normal,
                normal2: pose.rotation.inverse() * -normal,
                status: if is_inside {
                    ShapeCastStatus::PenetratingOrWithinTargetDist
                } else {
                    ShapeCastStatus::Converged
                },
                subshape1: 0,
                subshape2: 0,
            }));
        }
        time += gap / closing;
        if time > options.max_time_of_impact {
            break;
        }
    }
    Ok(None)
}

impl QueryDispatcher for ExactCapsules {
    fn cast_shapes(
        &self,
        pose: &EnginePose,
        velocity: Vec3,
        target: &dyn Shape,
        shape: &dyn Shape,
        options: ShapeCastOptions,
    ) -> Result<Option<ShapeCastHit>, Unsupported> {
        let by_parry =
            || DefaultQueryDispatcher.cast_shapes(pose, velocity, target, shape, options);
        let Some(capsule) = shape.as_capsule() else { return by_parry() };
        if let Some(field) = target.as_heightfield() {
            let bounds = shape.compute_aabb(pose).loosened(options.target_distance);
            let (path, reach) = (Ray::new(bounds.center(), velocity), options.max_time_of_impact);
            return Ok(ray_between_triangles::sweep_field(
                field,
                &path,
                bounds.half_extents(),
                reach,
                |triangle, best| {
                    let options = ShapeCastOptions { max_time_of_impact: best, ..options };
                    let hit = self.cast_shapes(pose, velocity, triangle, shape, options).ok()??;
                    Some((hit.time_of_impact, hit))
                },
            ));
        }
        match target.as_composite_shape() {
            Some(parts) => {
                Ok(cast_shapes_composite_shape_shape(self, pose, velocity, parts, shape, options))
            }
            None if is_convex(target) => {
                sweep_convex(target, capsule, pose, velocity, options).or_else(|_| by_parry())
            }
            None => by_parry(),
        }
    }

    fn intersection_test(
        &self,
        pose: &EnginePose,
        first: &dyn Shape,
        second: &dyn Shape,
    ) -> Result<ShapeIntersection, Unsupported> {
        if let (Some(parts), Some(_)) = (first.as_compound(), second.as_capsule()) {
            return Ok(intersection_test_composite_shape_shape(self, pose, parts, second));
        }
        match exact_contact(pose, first, second) {
            Some(contact) => Ok((contact.dist <= 0.0).into()),
            None => DefaultQueryDispatcher.intersection_test(pose, first, second),
        }
    }

    fn distance(
        &self,
        pose: &EnginePose,
        first: &dyn Shape,
        second: &dyn Shape,
    ) -> Result<ShapeDistance, Unsupported> {
        DefaultQueryDispatcher.distance(pose, first, second)
    }

    fn contact(
        &self,
        pose: &EnginePose,
        first: &dyn Shape,
        second: &dyn Shape,
        prediction: f32,
    ) -> Result<Option<Contact>, Unsupported> {
        if let Some(field) = first.as_heightfield() {
            return Ok(contact_heightfield_shape(self, pose, field, second, prediction));
        }
        if let Some(parts) = first.as_composite_shape() {
            return Ok(contact_composite_shape_shape(self, pose, parts, second, prediction));
        }
        if let Some(contact) = exact_contact(pose, first, second) {
            return Ok((contact.dist <= prediction).then_some(contact));
        }
        // Parry projects a ball's centre, which is exact.
        let has_ball = first.as_ball().or(second.as_ball()).is_some();
        match first.as_support_map().zip(second.as_support_map()).filter(|_| !has_ball) {
            Some((first, second)) => Ok(wrong_depth::contact(pose, first, second, prediction)),
            None => DefaultQueryDispatcher.contact(pose, first, second, prediction),
        }
    }

    fn closest_points(
        &self,
        pose: &EnginePose,
        first: &dyn Shape,
        second: &dyn Shape,
        reach: f32,
    ) -> Result<ClosestPoints, Unsupported> {
        DefaultQueryDispatcher.closest_points(pose, first, second, reach)
    }

    fn cast_shapes_nonlinear(
        &self,
        first_motion: &NonlinearRigidMotion,
        first: &dyn Shape,
        second_motion: &NonlinearRigidMotion,
        second: &dyn Shape,
        start: f32,
        end: f32,
        stop_at_penetration: bool,
    ) -> Result<Option<ShapeCastHit>, Unsupported> {
        DefaultQueryDispatcher.cast_shapes_nonlinear(
            first_motion,
            first,
            second_motion,
            second,
            start,
            end,
            stop_at_penetration,
        )
    }
}
