//! What queries return.

use anyphys_core::internal::sort_compactly;
use glam::Vec3;
use serde::Serialize;

use super::Queries;
use crate::backend::{RawHit, RawOverlap};
use crate::{Participant, Ray, Target};

/// Where a ray or a cast met something, or the point of it closest to another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
#[doc(alias("RayIntersection", "RayCastResult", "PxRaycastHit", "RaycastHit"))]
pub struct Hit {
    /// What was hit.
    pub target: Target,
    /// The user data of its body, or of the character or soft body.
    pub user_data: u64,
    /// The user data of its collider.
    pub collider_user_data: u64,
    /// The point on it, in world space, in metres.
    pub point: Vec3,
    /// Its unit normal there, in world space, on the side of the query.
    pub normal: Vec3,
    /// How far the ray or cast went, or how far the point is, in metres.
    pub distance: f32,
    /// On a mesh or a soft body, the index of the triangle in the caller's numbering.
    pub triangle: Option<u32>,
}

/// Something that a query's shape overlaps.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Overlap {
    /// What is overlapped.
    pub target: Target,
    /// The user data of its body, or of the character.
    pub user_data: u64,
    /// The user data of its collider.
    pub collider_user_data: u64,
    /// Its deepest point inside the query's shape, in world space, in metres.
    pub point: Vec3,
    /// The unit direction out of it, in world space.
    pub normal: Vec3,
    /// How far the query's shape must move along the normal to come free, in metres.
    pub depth: f32,
    /// On a mesh, the index of the deepest triangle in the caller's numbering.
    pub triangle: Option<u32>,
}

impl Queries<'_> {
    #[inline]
    pub(super) fn hit(&self, raw: &RawHit) -> Option<Hit> {
        let (id, collider) = self.rigid.colliders().at(raw.collider.0)?;
        let Participant { target, user_data, collider_user_data } = self.rigid.participant(id);
        Some(Hit {
            target,
            user_data,
            collider_user_data,
            point: raw.point,
            normal: raw.normal,
            distance: raw.distance.max(0.0),
            triangle: collider.triangle(raw.triangle),
        })
    }

    /// Whether `first` wins over `second`, as in [`Hit::compete`].
    #[inline]
    pub(super) fn comes_before(&self, first: &RawHit, second: &RawHit) -> bool {
        let target = |raw| self.hit(raw).map(|hit| hit.target);
        let (near, far) = (first.distance.max(0.0), second.distance.max(0.0));
        near < far || (near == far && target(first) < target(second))
    }

    pub(super) fn overlap(&self, raw: &RawOverlap) -> Option<Overlap> {
        let (id, collider) = self.rigid.colliders().at(raw.collider.0)?;
        let Participant { target, user_data, collider_user_data } = self.rigid.participant(id);
        Some(Overlap {
            target,
            user_data,
            collider_user_data,
            point: raw.point,
            normal: raw.normal,
            depth: raw.depth.max(0.0),
            triangle: collider.triangle(raw.triangle),
        })
    }
}

impl Hit {
    /// Gives a hit of a cast from `start` along `direction` the contract's normal.
    #[inline]
    pub(super) fn facing(mut self, start: Vec3, direction: Vec3) -> Self {
        if self.distance == 0.0 {
            (self.point, self.normal) = (start, -direction);
        } else if self.normal.dot(direction) > 0.0 {
            self.normal = -self.normal;
        }
        self
    }

    /// Gives a ray's hit the contract's point and normal.
    #[inline]
    pub(super) fn along(mut self, ray: &Ray) -> Self {
        self.point = ray.origin + ray.direction * self.distance;
        self.facing(ray.origin, ray.direction)
    }

    /// Keeps the nearer of `best` and this.
    #[inline]
    pub(super) fn compete(self, best: &mut Option<Self>) {
        if best.is_none_or(|best| (self.distance, self.target) < (best.distance, best.target)) {
            *best = Some(self);
        }
    }
}

/// The nearest hit on each target, nearest first.
pub(super) fn nearest_of_each(mut hits: Vec<Hit>) -> Vec<Hit> {
    sort_compactly(&mut hits, |a, b| {
        a.target.cmp(&b.target).then(a.distance.total_cmp(&b.distance))
    });
    hits.dedup_by_key(|hit| hit.target);
    sort_compactly(&mut hits, |a, b| a.distance.total_cmp(&b.distance));
    hits
}
