//! Rays, casts, overlaps and closest points.

use std::cell::{Cell, RefCell};

use anyphys_core::backend::{Accepts, ColliderSlot, QueryBackend, RawHit, RawOverlap, Search};
use anyphys_core::internal::unlisted;
use anyphys_core::{Bounds, Pose, Result, Shape};
use glam::Vec3;
use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::partitioning::{Bvh, BvhNode};
use rapier3d::parry::query::{
    Contact, PointQuery, QueryDispatcher, Ray, RayIntersection, ShapeCastHit, ShapeCastOptions,
    ShapeCastStatus,
};
use rapier3d::parry::shape::{Shape as EngineShape, TypedShape};
use rapier3d::prelude::QueryFilter;

use crate::RapierBackend;
use crate::character::ExactCapsules;
use crate::shape::cook;
use crate::simulation::{EnginePose, Simulation, collider_slot, to_engine};
use crate::workarounds::ray_between_triangles;

/// A cast at a convex shape starts near it once it is this many metres away, for precision.
const FAR: f32 = 8.0;

/// A collider as a query sees it.
#[derive(Clone, Copy)]
struct Candidate<'a> {
    slot: ColliderSlot,
    pose: &'a EnginePose,
    shape: &'a dyn EngineShape,
}

/// The two trees that hold the colliders between them.
#[derive(Clone, Copy)]
enum Tree {
    Level,
    Engine,
}

impl Simulation {
    #[inline]
    fn trees(&self) -> [(Tree, &Bvh); 2] {
        [(Tree::Level, self.level.tree()), (Tree::Engine, self.queries(QueryFilter::new()).bvh)]
    }

    /// The collider in a leaf. A removed collider's leaf stays in Rapier's tree until the next step.
    #[inline]
    fn candidate(&self, tree: Tree, leaf: u32, accepts: Accepts<'_>) -> Option<Candidate<'_>> {
        let candidate = match tree {
            Tree::Level => {
                let collider = self.level.collider(ColliderSlot(leaf))?;
                Candidate {
                    slot: ColliderSlot(leaf),
                    pose: &collider.pose,
                    shape: &*collider.shape.0,
                }
            }
            Tree::Engine => {
                let (collider, _) = self.colliders.get_unknown_gen(leaf)?;
                let slot =
                    collider_slot(collider).filter(|&it| self.level.collider(it).is_none())?;
                Candidate { slot, pose: collider.position(), shape: collider.shape() }
            }
        };
        accepts.is_none_or(|accepts| accepts(candidate.slot)).then_some(candidate)
    }

    #[inline]
    fn visit_near(
        &self,
        bounds: &Aabb,
        accepts: Accepts<'_>,
        mut visit: impl FnMut(Candidate<'_>),
    ) {
        for (tree, nodes) in self.trees() {
            let leaves = nodes.intersect_aabb(bounds);
            leaves.filter_map(|leaf| self.candidate(tree, leaf, accepts)).for_each(&mut visit);
        }
    }

    /// Visits the trees nearest first. `entry` gives the distance to a node, or `f32::MAX`; `test`
    /// gives a collider's hit within a distance.
    #[inline]
    fn search(
        &self,
        (reach, search, accepts): (f32, Search, Accepts<'_>),
        entry: impl Fn(&BvhNode, f32) -> f32,
        test: impl Fn(Candidate<'_>, f32) -> Option<RawHit>,
        found: &mut dyn FnMut(RawHit),
    ) {
        let found = RefCell::new(found);
        // The tree skips what is not strictly nearer, and a hit at the limit or a tie counts.
        let beyond = |distance: f32| distance.next_up().clamp(f32::MIN_POSITIVE, f32::MAX);
        let limit = Cell::new(beyond(reach));
        for (tree, nodes) in self.trees() {
            if nodes.is_empty() || limit.get() == 0.0 {
                continue;
            }
            nodes.find_best(limit.get(), &entry, |leaf, best| {
                let hit = test(self.candidate(tree, leaf, accepts)?, best.min(reach))?;
                found.borrow_mut()(hit);
                let cost = match search {
                    Search::Closest => beyond(hit.distance),
                    Search::Any => 0.0,
                    Search::All => return None,
                    _ => unlisted(),
                };
                limit.set(limit.get().min(cost));
                Some(cost)
            });
        }
    }
}

impl QueryBackend for RapierBackend {
    fn cast_ray(
        &self,
        ray: &anyphys_core::Ray,
        search: Search,
        accepts: Accepts<'_>,
        found: &mut dyn FnMut(RawHit),
    ) {
        let path = Ray::new(ray.origin, ray.direction);
        let slabs = Slabs::new(&path, Vec3::ZERO);
        let test = |Candidate { slot, pose, shape }: Candidate<'_>, reach| {
            let hit = cast_local_ray(shape, &path.inverse_transform_by(pose), reach)?;
            let (distance, normal) = (hit.time_of_impact, pose.rotation * hit.normal);
            Some(RawHit::new(slot, distance, path.point_at(distance), normal, Some(hit.subshape)))
        };
        let entry = |node: &BvhNode, best| slabs.entry(node, best);
        self.simulation.search((ray.max_distance, search, accepts), entry, test, found);
    }

    fn cast_shape(
        &self,
        shape: &Shape,
        pose: &Pose,
        direction: Vec3,
        max_distance: f32,
        search: Search,
        accepts: Accepts<'_>,
        found: &mut dyn FnMut(RawHit),
    ) -> Result<()> {
        let (cooked, pose) = (cook(shape)?, to_engine(pose));
        let bounds = cooked.shape.compute_aabb(&pose);
        let slabs = Slabs::new(&Ray::new(bounds.center(), direction), bounds.half_extents());
        let test = |Candidate { slot, pose: frame, shape }: Candidate<'_>, reach| {
            let (start, along) = (frame.inv_mul(&pose), frame.rotation.inverse() * direction);
            let hit = cast_local_shape(shape, &*cooked.shape, &start, along, reach)?;
            let normal = (frame.rotation * hit.normal1).normalize_or(-direction);
            let point = *frame * hit.witness1;
            Some(RawHit::new(slot, hit.time_of_impact, point, normal, Some(hit.subshape1)))
        };
        let entry = |node: &BvhNode, best| slabs.entry(node, best);
        self.simulation.search((max_distance, search, accepts), entry, test, found);
        Ok(())
    }

    fn overlap(
        &self,
        shape: &Shape,
        pose: &Pose,
        accepts: Accepts<'_>,
        found: &mut dyn FnMut(RawOverlap),
    ) -> Result<()> {
        let (cooked, pose) = (cook(shape)?, to_engine(pose));
        let bounds = cooked.shape.compute_aabb(&pose);
        self.simulation.visit_near(&bounds, accepts, |Candidate { slot, pose: frame, shape }| {
            if let Some(contact) = deepest(shape, &*cooked.shape, &frame.inv_mul(&pose)) {
                let normal = (frame.rotation * contact.normal1).normalize_or(Vec3::Y);
                let (point, triangle) = (*frame * contact.point1, Some(contact.subshape1));
                found(RawOverlap::new(slot, (-contact.dist).max(0.0), point, normal, triangle));
            }
        });
        Ok(())
    }

    fn closest_point(
        &self,
        point: Vec3,
        max_distance: f32,
        accepts: Accepts<'_>,
        found: &mut dyn FnMut(RawHit),
    ) -> Result<()> {
        let test = |Candidate { slot, pose: frame, shape }: Candidate<'_>, reach| {
            let local = frame.inverse_transform_point(point);
            let (nearest, triangle) = nearest_local_point(shape, local, reach)?;
            let distance = nearest.distance(local);
            let nearest = if distance == 0.0 { point } else { *frame * nearest };
            (distance <= reach).then(|| RawHit::new(slot, distance, nearest, Vec3::Y, triangle))
        };
        let entry = |node: &BvhNode, _| point.distance(point.max(node.mins()).min(node.maxs()));
        self.simulation.search((max_distance, Search::Closest, accepts), entry, test, found);
        Ok(())
    }

    fn colliders_near(&self, bounds: &Bounds, found: &mut dyn FnMut(ColliderSlot)) {
        let bounds = Aabb::new(bounds.min, bounds.max);
        self.simulation.visit_near(&bounds, None, |candidate| found(candidate.slot));
    }
}

/// A box moving along a ray, ready to be tested against many of the tree's nodes.
struct Slabs {
    low: glam::Vec3A,
    high: glam::Vec3A,
    inverse: glam::Vec3A,
}

impl Slabs {
    fn new(path: &Ray, half_extents: Vec3) -> Self {
        Self {
            low: (path.origin - half_extents).into(),
            high: (path.origin + half_extents).into(),
            // Finite, so that no product below is zero times infinity.
            inverse: path.dir.recip().clamp(Vec3::splat(-1e30), Vec3::splat(1e30)).into(),
        }
    }

    /// How far the box moves before it meets `node`, or `f32::MAX` if not within `reach`.
    #[inline]
    fn entry(&self, node: &BvhNode, reach: f32) -> f32 {
        let first = (glam::Vec3A::from(node.mins()) - self.high) * self.inverse;
        let second = (glam::Vec3A::from(node.maxs()) - self.low) * self.inverse;
        let enter = first.min(second).max_element().max(0.0);
        let leave = first.max(second).min_element().min(reach);
        if enter <= leave { enter } else { f32::MAX }
    }
}

/// How far something of `radius` may move along `path` and still be clear of `target`.
fn free_run(target: &dyn EngineShape, path: &Ray, radius: impl FnOnce() -> f32) -> f32 {
    let to_center = -path.origin.dot(path.dir);
    if to_center < FAR || target.as_halfspace().is_some() {
        return 0.0;
    }
    let sphere = target.compute_local_bounding_sphere();
    (to_center * 0.999 - sphere.center.length() - sphere.radius - radius() - 0.1).max(0.0)
}

#[expect(clippy::wildcard_enum_match_arm, reason = "the enum is parry's")]
fn cast_local_ray(target: &dyn EngineShape, ray: &Ray, reach: f32) -> Option<RayIntersection> {
    let run = free_run(target, ray, || 0.0).min(reach);
    let (ray, reach) = (Ray::new(ray.point_at(run), ray.dir), reach - run);
    let mut hit = match target.as_typed_shape() {
        TypedShape::TriMesh(mesh) => ray_between_triangles::cast_ray_at_mesh(mesh, &ray, reach),
        TypedShape::HeightField(field) => {
            ray_between_triangles::cast_ray_at_field(field, &ray, reach)
        }
        _ => target.cast_local_ray_and_get_normal(&ray, reach.max(f32::MIN_POSITIVE), true),
    }?;
    hit.time_of_impact += run;
    Some(hit)
}

/// Sweeps `shape` from `start`, all in the frame of `target`.
fn cast_local_shape(
    target: &dyn EngineShape,
    shape: &dyn EngineShape,
    start: &EnginePose,
    direction: Vec3,
    reach: f32,
) -> Option<ShapeCastHit> {
    let radius = || {
        let sphere = shape.compute_local_bounding_sphere();
        sphere.center.length() + sphere.radius
    };
    let run = free_run(target, &Ray::new(start.translation, direction), radius).min(reach);
    let start = EnginePose::from_parts(start.translation + direction * run, start.rotation);
    let cast = |target: &dyn EngineShape, reach: f32| {
        // Parry's sweep misses some shapes that it starts deep inside.
        if run == 0.0
            && let Some(part) = overlapping_part(target, shape, &start)
        {
            return Some(ShapeCastHit {
                time_of_impact: 0.0,
                witness1: start.translation,
                witness2: Vec3::ZERO,
                normal1: -direction,
                normal2: direction,
                status: ShapeCastStatus::PenetratingOrWithinTargetDist,
                subshape1: part,
                subshape2: 0,
            });
        }
        let options = ShapeCastOptions::with_max_time_of_impact(reach.max(f32::MIN_POSITIVE));
        ExactCapsules.cast_shapes(&start, direction, target, shape, options).ok()?
    };
    let mut hit = match target.as_heightfield() {
        Some(field) => {
            let bounds = shape.compute_aabb(&start);
            let (path, half_extents) =
                (Ray::new(bounds.center(), direction), bounds.half_extents());
            ray_between_triangles::sweep_field(
                field,
                &path,
                half_extents,
                reach - run,
                |triangle, best| cast(triangle, best).map(|hit| (hit.time_of_impact, hit)),
            )
        }
        None => cast(target, reach - run),
    }?;
    hit.time_of_impact += run;
    Some(hit)
}

/// The index of some part of `target` that `shape` overlaps at `pose`.
fn overlapping_part(
    target: &dyn EngineShape,
    shape: &dyn EngineShape,
    pose: &EnginePose,
) -> Option<u32> {
    // Parry takes all that lies behind a one-sided mesh to be inside it.
    if let Some(mesh) = target.as_trimesh() {
        let overlaps =
            |&index: &u32| overlapping_part(&mesh.triangle(index), shape, pose).is_some();
        return mesh.bvh().intersect_aabb(&shape.compute_aabb(pose)).find(overlaps);
    }
    let found = ExactCapsules.intersection_test(pose, target, shape).ok()?;
    found.intersecting.then_some(found.subshape1)
}

/// The deepest overlap of `shape` at `pose` with `target`, in the frame of `target`.
fn deepest(
    target: &dyn EngineShape,
    shape: &dyn EngineShape,
    pose: &EnginePose,
) -> Option<Contact> {
    ExactCapsules.contact(pose, target, shape, 0.0).ok()?.filter(|contact| contact.dist <= 0.0)
}

/// The point of `target` nearest to `point`, and its triangle. It may lie beyond `reach`.
#[expect(clippy::wildcard_enum_match_arm, reason = "the enum is parry's")]
fn nearest_local_point(
    target: &dyn EngineShape,
    point: Vec3,
    reach: f32,
) -> Option<(Vec3, Option<u32>)> {
    match target.as_typed_shape() {
        TypedShape::TriMesh(mesh) => {
            let (index, projection) =
                mesh.bvh().project_point(point, reach.next_up(), |index, _| {
                    Some(mesh.triangle(index).project_local_point(point, false))
                })?;
            Some((projection.1.point, Some(index)))
        }
        TypedShape::HeightField(field) => {
            Some((ray_between_triangles::nearest_on_field(field, point, reach)?, None))
        }
        _ => {
            let projection = target.project_local_point(point, true);
            Some((if projection.is_inside { point } else { projection.point }, None))
        }
    }
}
