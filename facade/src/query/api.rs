//! The queries of [`World`].

use crate::{Bounds, Hit, Overlap, Pose, PoseHistory, QueryFilter, Ray, Result, Shape, World};

/// Queries see every change made before them, with no step in between.
impl World {
    /// The nearest hit along a ray.
    ///
    /// A ray that starts inside a convex shape hits it at distance 0, with a normal against its
    /// direction. Rays hit both faces of a triangle.
    #[inline]
    #[doc(alias("CastRay", "raycast", "Raycast", "intersect_ray"))]
    pub fn cast_ray(&self, ray: Ray, filter: &QueryFilter<'_>) -> Result<Option<Hit>> {
        self.queries().cast_ray(ray, filter)
    }

    /// Whichever hit along a ray is found first: the fastest test of a line of sight.
    pub fn cast_ray_any(&self, ray: Ray, filter: &QueryFilter<'_>) -> Result<Option<Hit>> {
        self.queries().cast_ray_any(ray, filter)
    }

    /// The nearest hit on each collider along a ray, nearest first.
    pub fn cast_ray_all(&self, ray: Ray, filter: &QueryFilter<'_>) -> Result<Vec<Hit>> {
        self.queries().cast_ray_all(ray, filter)
    }

    /// Writes the nearest hit of each ray to the same place in `hits`, which must be as long.
    ///
    /// The rays are spread over the world's threads, unless the filter has a predicate.
    pub fn cast_rays(
        &self,
        rays: &[Ray],
        filter: &QueryFilter<'_>,
        hits: &mut [Option<Hit>],
    ) -> Result<()> {
        self.queries().cast_rays(rays, filter, hits)
    }

    /// The first hit of a convex shape or a compound that moves from `pose` along `direction`, for
    /// up to `max_distance` metres.
    ///
    /// A cast that starts in overlap hits at distance 0, at the cast's own position and with a
    /// normal against its direction; [`overlap_shape`](Self::overlap_shape) gives the way out.
    #[doc(alias("CastShape", "sweep", "SphereCast", "cast_motion"))]
    pub fn cast_shape(
        &self,
        shape: &Shape,
        pose: impl Into<Pose>,
        direction: impl Into<[f32; 3]>,
        max_distance: f32,
        filter: &QueryFilter<'_>,
    ) -> Result<Option<Hit>> {
        self.queries().cast_shape(shape, pose, direction, max_distance, filter)
    }

    /// The first hit on each collider along a [shape cast](Self::cast_shape), nearest first.
    pub fn cast_shape_all(
        &self,
        shape: &Shape,
        pose: impl Into<Pose>,
        direction: impl Into<[f32; 3]>,
        max_distance: f32,
        filter: &QueryFilter<'_>,
    ) -> Result<Vec<Hit>> {
        self.queries().cast_shape_all(shape, pose, direction, max_distance, filter)
    }

    /// Each collider that a convex shape or a compound overlaps at `pose`, in the order of their
    /// ids. Meshes and height fields are surfaces, with no inside.
    #[doc(alias("intersect_shape", "CollideShape", "overlap", "OverlapSphere"))]
    pub fn overlap_shape(
        &self,
        shape: &Shape,
        pose: impl Into<Pose>,
        filter: &QueryFilter<'_>,
    ) -> Result<Vec<Overlap>> {
        self.queries().overlap_shape(shape, pose, filter)
    }

    /// Each collider whose shape overlaps a box along the world's axes.
    pub fn overlap_box(&self, bounds: Bounds, filter: &QueryFilter<'_>) -> Result<Vec<Overlap>> {
        self.queries().overlap_box(bounds, filter)
    }

    /// Each collider that holds a point, to within 0.1 mm.
    #[doc(alias("intersect_point", "CollidePoint"))]
    pub fn overlap_point(
        &self,
        point: impl Into<[f32; 3]>,
        filter: &QueryFilter<'_>,
    ) -> Result<Vec<Overlap>> {
        self.queries().overlap_point(point, filter)
    }

    /// The nearest point of any collider within `max_distance` metres, with the normal toward
    /// `point`. From inside a convex shape it is `point` itself, at distance 0 with a normal of +Y.
    #[doc(alias("project_point", "pointDistance", "ClosestPoint"))]
    pub fn closest_point(
        &self,
        point: impl Into<[f32; 3]>,
        max_distance: f32,
        filter: &QueryFilter<'_>,
    ) -> Result<Option<Hit>> {
        self.queries().closest_point(point, max_distance, filter)
    }
}

/// A `time` is the [world's](World::time), in seconds. It is clamped to what the history holds.
impl PoseHistory {
    /// Notes where everything is. Call it after each step. After a rollback it forgets what came later.
    pub fn record(&mut self, world: &World) -> Result<()> {
        self.note(world.rigid())
    }

    /// What [`World::cast_ray`] would have hit at the world's `time`, in seconds.
    pub fn cast_ray(
        &self,
        world: &World,
        time: f64,
        ray: Ray,
        filter: &QueryFilter<'_>,
    ) -> Result<Option<Hit>> {
        self.ray(&world.queries(), time, ray, filter)
    }

    /// What [`World::cast_shape`] would have hit at the world's `time`, in seconds. On a body that has
    /// moved, the hit names no triangle.
    #[expect(clippy::too_many_arguments, reason = "they are those of the world's cast")]
    pub fn cast_shape(
        &self,
        world: &World,
        time: f64,
        shape: &Shape,
        pose: impl Into<Pose>,
        direction: impl Into<[f32; 3]>,
        max_distance: f32,
        filter: &QueryFilter<'_>,
    ) -> Result<Option<Hit>> {
        self.sweep(
            &world.queries(),
            time,
            shape,
            (pose.into(), direction.into().into(), max_distance),
            filter,
        )
    }
}
