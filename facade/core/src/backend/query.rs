//! What an engine does for queries.

use glam::Vec3;

use super::{BodySlot, ColliderSlot};
use crate::{Bounds, Pose, Ray, Result, Shape};

/// Says which colliders a query may hit; `None` accepts all, sensors too. It must be called on the
/// caller's thread, and it never unwinds.
pub type Accepts<'a> = Option<&'a dyn Fn(ColliderSlot) -> bool>;

/// Which hits a cast is after. Searching for [`All`](Self::All) is a right answer to every variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
#[non_exhaustive]
pub enum Search {
    /// The nearest.
    Closest,
    /// Whichever is found first.
    Any,
    /// At least the nearest on each collider.
    All,
}

/// The queries of an engine. They may run on many threads at once.
///
/// Each hands what it finds to `found`, which never unwinds, in any order and as often for one
/// collider as suits the engine: the `World` keeps the best and sorts. A query's shape is always
/// convex and never a compound. Triangles count from both sides. Whatever is not a collider, such
/// as a soft body, is left out.
pub trait QueryBackend {
    /// Casts a ray with a unit direction. One that starts inside a convex shape or under a plane
    /// hits at distance 0. The `World` sets the point, turns the normal to face the ray, and
    /// replaces it at distance 0.
    fn cast_ray(
        &self,
        ray: &Ray,
        search: Search,
        accepts: Accepts<'_>,
        found: &mut dyn FnMut(RawHit),
    );

    /// Sweeps `shape` from `pose` along the unit `direction`, for `max_distance` metres or 0. One
    /// that starts in overlap hits at distance 0, whichever way it moves.
    #[expect(clippy::too_many_arguments, reason = "a sweep and the usual three of a query")]
    fn cast_shape(
        &self,
        shape: &Shape,
        pose: &Pose,
        direction: Vec3,
        max_distance: f32,
        search: Search,
        accepts: Accepts<'_>,
        found: &mut dyn FnMut(RawHit),
    ) -> Result<()>;

    /// Finds the colliders that `shape` overlaps at `pose`, each with at least its deepest part.
    fn overlap(
        &self,
        shape: &Shape,
        pose: &Pose,
        accepts: Accepts<'_>,
        found: &mut dyn FnMut(RawOverlap),
    ) -> Result<()>;

    /// Finds the surface point nearest to `point`, within `max_distance` metres. From inside a
    /// convex shape or under a plane it is `point` itself, at distance 0. The `World` sets the
    /// normal.
    fn closest_point(
        &self,
        point: Vec3,
        max_distance: f32,
        accepts: Accepts<'_>,
        found: &mut dyn FnMut(RawHit),
    ) -> Result<()>;

    /// Finds at least every collider whose own bounds meet `bounds`, by the broad phase alone.
    fn colliders_near(&self, bounds: &Bounds, found: &mut dyn FnMut(ColliderSlot));

    /// The same, but it may leave out sensors, the colliders of fixed bodies and those of `except`.
    fn movable_colliders_near(
        &self,
        bounds: &Bounds,
        except: Option<BodySlot>,
        found: &mut dyn FnMut(ColliderSlot),
    ) {
        let _ = except;
        self.colliders_near(bounds, found);
    }
}

/// A hit of a ray, a cast or a closest-point query.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct RawHit {
    /// What was hit.
    pub collider: ColliderSlot,
    /// How far along, in metres.
    pub distance: f32,
    /// The point on the collider, in metres.
    pub point: Vec3,
    /// The collider's outward unit normal there.
    pub normal: Vec3,
    /// On a mesh, the index into `TriangleMesh::triangles`; ignored on other shapes.
    pub triangle: Option<u32>,
}

impl RawHit {
    /// Gathers the fields.
    #[inline]
    pub fn new(
        collider: ColliderSlot,
        distance: f32,
        point: Vec3,
        normal: Vec3,
        triangle: Option<u32>,
    ) -> Self {
        Self { collider, distance, point, normal, triangle }
    }
}

/// An overlap of a query's shape with a collider.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct RawOverlap {
    /// The collider.
    pub collider: ColliderSlot,
    /// How far the query's shape must move along `normal` to come free, in metres.
    pub depth: f32,
    /// The collider's deepest point inside the query's shape, in metres.
    pub point: Vec3,
    /// The unit normal, out of the collider.
    pub normal: Vec3,
    /// On a mesh, the index into `TriangleMesh::triangles`; ignored on other shapes.
    pub triangle: Option<u32>,
}

impl RawOverlap {
    /// Gathers the fields.
    #[inline]
    pub fn new(
        collider: ColliderSlot,
        depth: f32,
        point: Vec3,
        normal: Vec3,
        triangle: Option<u32>,
    ) -> Self {
        Self { collider, depth, point, normal, triangle }
    }
}
