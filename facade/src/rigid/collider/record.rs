//! What the world keeps of a collider.

use anyphys_core::internal::Id;
use anyphys_core::internal::unlisted;

use crate::backend::{ColliderSlot, ColliderSpec, ColliderSurface, RawHit};
use crate::hash::StateHasher;
use crate::rigid::{BodyRecord, RigidState};
use crate::{
    BodyId, Bounds, ColliderDesc, ColliderId, Error, Geometry, IdProblem, Pose, Result, WorldDesc,
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ColliderRecord {
    pub(crate) body: BodyId,
    pub(in crate::rigid) body_user_data: ShortUserData,
    pub(crate) desc: ColliderDesc,
    pub(super) names_triangles: bool,
}

/// A body's user data, if it fits a collider's padding and the body is no character's. It saves a
/// hit the second of two cache misses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::rigid) struct ShortUserData(u32);

impl ShortUserData {
    const NONE: Self = Self(u32::MAX);

    pub(in crate::rigid) fn of(body: &BodyRecord) -> Self {
        let short = u32::try_from(body.user_data).ok();
        short.filter(|_| body.owner.character().is_none()).map_or(Self::NONE, Self)
    }

    #[inline]
    pub(in crate::rigid) fn get(self) -> Option<u64> {
        (self != Self::NONE).then_some(self.0.into())
    }
}

#[inline]
pub(crate) fn collider_slot(collider: ColliderId) -> ColliderSlot {
    ColliderSlot(collider.index())
}

impl ColliderRecord {
    pub(in crate::rigid) fn new(body: BodyId, record: &BodyRecord, desc: ColliderDesc) -> Self {
        Self { body, body_user_data: ShortUserData::of(record), desc, names_triangles: true }
    }

    pub(crate) fn spec(&self, id: ColliderId, world: &WorldDesc) -> ColliderSpec {
        let desc = &self.desc;
        ColliderSpec::new(
            collider_slot(id),
            desc.shape.clone(),
            desc.local_pose(),
            self.surface(world),
        )
    }

    pub(crate) fn surface(&self, world: &WorldDesc) -> ColliderSurface {
        let desc = &self.desc;
        let mut surface = ColliderSurface::default();
        surface.material = desc.material;
        surface.filter = desc.filter;
        surface.sensor = desc.sensor;
        surface.report_contacts = !desc.sensor
            && (desc.has_events()
                || world.track_all_contacts
                || desc.material.rolling_resistance > 0.0);
        surface.surface_velocity = desc.rotation * desc.surface_velocity;
        surface.one_way = desc.one_way.map(|side| desc.rotation * side);
        surface
    }

    /// The caller's number for a triangle that an engine named; `None` unless this is a mesh.
    #[inline]
    pub(crate) fn triangle(&self, index: Option<u32>) -> Option<u32> {
        let index = index.filter(|_| self.names_triangles)?;
        match self.desc.shape.geometry() {
            Geometry::TriangleMesh(mesh) => Some(mesh.source_triangle(index)),
            Geometry::Cuboid { .. }
            | Geometry::Sphere { .. }
            | Geometry::Capsule { .. }
            | Geometry::Cylinder { .. }
            | Geometry::Cone { .. }
            | Geometry::Plane
            | Geometry::ConvexHull(_)
            | Geometry::HeightField(_)
            | Geometry::Compound(_) => None,
            _ => unlisted(),
        }
    }

    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        let ColliderDesc {
            shape,
            position,
            rotation,
            material,
            density,
            filter,
            sensor,
            surface_velocity,
            one_way,
            // These only decide what is reported.
            contact_events: _,
            persisted_events: _,
            impulse_threshold: _,
            user_data: _,
        } = &self.desc;
        hasher.id(self.body);
        hasher.value(&(shape.bounds().half_extents(), shape.volume(), position, rotation));
        hasher.value(&(material, density, filter, sensor, surface_velocity, one_way));
    }
}

impl RigidState {
    /// A collider that the game knows of.
    pub(crate) fn collider(&self, id: ColliderId) -> Result<&ColliderRecord> {
        let collider = Some(self.colliders.get(id)?).filter(|it| self.bodies[it.body].is_visible());
        collider.ok_or_else(|| Error::invalid_id("collider", id.to_bits(), IdProblem::Stale))
    }

    pub(crate) fn visible_collider_count(&self) -> usize {
        // Each hidden body has one.
        self.colliders.len() - (self.bodies.len() - self.bodies.visible_count())
    }

    /// A live collider's pose in world space.
    #[inline]
    pub(crate) fn collider_pose(&self, id: ColliderId) -> Pose {
        let collider = &self.colliders[id];
        self.bodies.records[collider.body].pose * collider.desc.local_pose()
    }

    /// A box around a live collider, in world space.
    pub(crate) fn collider_bounds(&self, id: ColliderId) -> Bounds {
        self.bounds_of(&self.colliders[id])
    }

    /// The same of its record.
    #[inline]
    pub(crate) fn bounds_of(&self, collider: &ColliderRecord) -> Bounds {
        let (shape, body) = (&collider.desc.shape, &self.bodies.records[collider.body].pose);
        let local = collider.desc.local_pose();
        let pose = if local == Pose::IDENTITY { *body } else { *body * local };
        let bounds = shape.bounds().transformed(&pose);
        // A plane's box is so large that its top is rounded by up to a metre.
        if matches!(shape.geometry(), Geometry::Plane) { bounds.grown(4.0) } else { bounds }
    }
}

/// Ties go to the lower slot, since engines report in any order.
pub(crate) fn keep_nearest(nearest: &mut Option<RawHit>, hit: RawHit) {
    let rank = |hit: &RawHit| (hit.distance, hit.collider);
    if nearest.is_none_or(|nearest| rank(&hit) < rank(&nearest)) {
        *nearest = Some(hit);
    }
}
