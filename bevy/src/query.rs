//! Rays, casts and overlaps, by entity.

use anyphys::{Hit, Overlap, Participant, Pose, QueryFilter, Ray, Result};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use glam::{Quat, Vec3};

use crate::events::entities;
use crate::physics::entities_of;
use crate::{Collider, Physics};

/// Asks the world as it was after the last step. Each call fails only on a bad argument.
#[derive(SystemParam)]
pub struct SpatialQuery<'w> {
    physics: Res<'w, Physics>,
}

/// What a query may find.
#[derive(Clone, Debug)]
#[doc(alias("SpatialQueryFilter", "QueryFilter"))]
pub struct SpatialFilter {
    /// The layers, as bits. Default: all.
    pub mask: u32,
    /// Whether it finds sensors. Default: false.
    pub sensors: bool,
    /// Colliders, bodies or characters to pass over. Default: none.
    pub excluded: Vec<Entity>,
}

impl Default for SpatialFilter {
    fn default() -> Self {
        Self { mask: u32::MAX, sensors: false, excluded: Vec::new() }
    }
}

impl SpatialFilter {
    /// Finds all but these.
    pub fn excluding(entities: impl IntoIterator<Item = Entity>) -> Self {
        Self { excluded: entities.into_iter().collect(), ..Self::default() }
    }

    fn apply<T>(&self, query: impl FnOnce(&QueryFilter<'_>) -> T) -> T {
        let accepts = |it: &Participant| {
            let (collider, body) = entities(it);
            !self.excluded.iter().any(|&entity| entity == collider || entity == body)
        };
        let mut filter = QueryFilter::default();
        (filter.mask, filter.sensors) = (self.mask, self.sensors);
        query(&if self.excluded.is_empty() { filter } else { filter.predicate(&accepts) })
    }
}

/// What a query found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpatialHit {
    /// The collider, character or soft body.
    pub entity: Entity,
    /// A collider's body, or else the same.
    pub body: Entity,
    /// The point on its surface.
    pub point: Vec3,
    /// The unit normal there.
    pub normal: Vec3,
    /// How far the query went, in metres. For an overlap it is the depth, negated.
    pub distance: f32,
}

impl From<Hit> for SpatialHit {
    fn from(hit: Hit) -> Self {
        let (entity, body) = entities_of(hit.target, hit.user_data, hit.collider_user_data);
        Self { entity, body, point: hit.point, normal: hit.normal, distance: hit.distance }
    }
}

impl From<Overlap> for SpatialHit {
    fn from(hit: Overlap) -> Self {
        let (entity, body) = entities_of(hit.target, hit.user_data, hit.collider_user_data);
        Self { entity, body, point: hit.point, normal: hit.normal, distance: -hit.depth }
    }
}

fn all<T: Into<SpatialHit>>(found: Result<Vec<T>>) -> Result<Vec<SpatialHit>> {
    Ok(found?.into_iter().map(T::into).collect())
}

impl SpatialQuery<'_> {
    /// The first thing along a ray.
    pub fn cast_ray(
        &self,
        origin: Vec3,
        direction: impl Into<Vec3>,
        max_distance: f32,
        filter: &SpatialFilter,
    ) -> Result<Option<SpatialHit>> {
        let ray = Ray::new(origin, direction.into(), max_distance);
        Ok(filter.apply(|filter| self.physics.cast_ray(ray, filter))?.map(Hit::into))
    }

    /// All things along a ray, nearest first.
    pub fn ray_hits(
        &self,
        origin: Vec3,
        direction: impl Into<Vec3>,
        max_distance: f32,
        filter: &SpatialFilter,
    ) -> Result<Vec<SpatialHit>> {
        let ray = Ray::new(origin, direction.into(), max_distance);
        all(filter.apply(|filter| self.physics.cast_ray_all(ray, filter)))
    }

    /// The first thing that a moving shape meets.
    pub fn cast_shape(
        &self,
        shape: &Collider,
        origin: Vec3,
        rotation: Quat,
        direction: impl Into<Vec3>,
        max_distance: f32,
        filter: &SpatialFilter,
    ) -> Result<Option<SpatialHit>> {
        let (shape, pose) = (shape.shape()?, Pose::new(origin, rotation));
        let cast = |filter: &QueryFilter<'_>| {
            self.physics.cast_shape(&shape, pose, direction.into(), max_distance, filter)
        };
        Ok(filter.apply(cast)?.map(Hit::into))
    }

    /// All that a shape overlaps.
    pub fn shape_intersections(
        &self,
        shape: &Collider,
        position: Vec3,
        rotation: Quat,
        filter: &SpatialFilter,
    ) -> Result<Vec<SpatialHit>> {
        let (shape, pose) = (shape.shape()?, Pose::new(position, rotation));
        all(filter.apply(|filter| self.physics.overlap_shape(&shape, pose, filter)))
    }

    /// All that holds a point.
    pub fn point_intersections(
        &self,
        point: Vec3,
        filter: &SpatialFilter,
    ) -> Result<Vec<SpatialHit>> {
        all(filter.apply(|filter| self.physics.overlap_point(point, filter)))
    }

    /// The nearest point of anything within `max_distance`.
    pub fn project_point(
        &self,
        point: Vec3,
        max_distance: f32,
        filter: &SpatialFilter,
    ) -> Result<Option<SpatialHit>> {
        Ok(filter
            .apply(|filter| self.physics.closest_point(point, max_distance, filter))?
            .map(Hit::into))
    }
}
