//! Colliders, and their shapes in Parry's form.

use anyphys::backend::{BodySlot, ColliderBackend, ColliderChange, ColliderSlot, ColliderSpec};
use anyphys::{Bounds, Geometry, Pose, Result, Shape, Vec3};
use parry3d::math::Pose as ParryPose;
use parry3d::shape::SharedShape;

use crate::body::Body;
use crate::{Pebble, empty, unknown};

pub(crate) struct Collider {
    body: BodySlot,
    shape: SharedShape,
    bounds: Bounds,
    pose: Pose,
}

impl Collider {
    pub(crate) fn new(body: BodySlot, shape: &Shape, pose: Pose) -> Result<Self> {
        Ok(Self { body, shape: cook(shape)?, bounds: shape.bounds(), pose })
    }
}

/// A collider where it is now, in world space.
pub(crate) struct Placed<'a> {
    pub(crate) slot: ColliderSlot,
    pub(crate) body_slot: BodySlot,
    pub(crate) body: &'a Body,
    pub(crate) shape: &'a dyn parry3d::shape::Shape,
    pub(crate) pose: ParryPose,
    pub(crate) bounds: Bounds,
}

impl Pebble {
    pub(crate) fn placed(&self) -> impl Iterator<Item = Placed<'_>> {
        self.colliders.iter().filter_map(|(slot, collider)| {
            let body = self.bodies.get(collider.body)?;
            let pose = body.pose * collider.pose;
            Some(Placed {
                slot,
                body_slot: collider.body,
                body,
                shape: &*collider.shape.0,
                pose: to_parry(&pose),
                bounds: collider.bounds.transformed(&pose),
            })
        })
    }

    pub(crate) fn attach(&mut self, spec: &ColliderSpec, collider: Collider) -> Result<()> {
        let body = self.bodies.get_mut(collider.body).ok_or_else(|| empty(collider.body))?;
        body.colliders.push(spec.slot);
        self.rules.set_collider(spec.slot, collider.body, spec.surface);
        self.colliders.insert(spec.slot, collider);
        Ok(())
    }
}

impl ColliderBackend for Pebble {
    fn create_collider(&mut self, body: BodySlot, spec: &ColliderSpec) -> Result<()> {
        self.attach(spec, Collider::new(body, &spec.shape, spec.pose)?)
    }

    fn remove_collider(&mut self, slot: ColliderSlot) -> Result<()> {
        let collider = self.colliders.remove(slot).ok_or_else(|| empty(slot))?;
        if let Some(body) = self.bodies.get_mut(collider.body) {
            body.colliders.retain(|other| *other != slot);
        }
        self.rules.remove_collider(slot);
        Ok(())
    }

    fn update_collider(&mut self, slot: ColliderSlot, change: &ColliderChange) -> Result<()> {
        let collider = self.colliders.get_mut(slot).ok_or_else(|| empty(slot))?;
        let body = collider.body;
        match change {
            ColliderChange::Shape(shape, pose) => *collider = Collider::new(body, shape, *pose)?,
            ColliderChange::Surface(surface) => self.rules.set_collider(slot, body, *surface),
            _ => return Err(unknown(change)),
        }
        Ok(())
    }
}

pub(crate) fn to_parry(pose: &Pose) -> ParryPose {
    ParryPose::from_parts(pose.position, pose.rotation)
}

/// A shape keeps one cooked form for each type, so a backend uses a type of its own.
struct Cooked(SharedShape);

pub(crate) fn cook(shape: &Shape) -> Result<SharedShape> {
    Ok(shape.cooked(|| convert(shape.geometry()).map(Cooked))?.0.clone())
}

fn convert(geometry: &Geometry) -> Result<SharedShape> {
    let shape = match *geometry {
        Geometry::Plane => Some(SharedShape::halfspace(Vec3::Y)),
        Geometry::Sphere { radius } => Some(SharedShape::ball(radius)),
        Geometry::Cuboid { half_extents: Vec3 { x, y, z } } => Some(SharedShape::cuboid(x, y, z)),
        Geometry::Cone { half_height, radius } => Some(SharedShape::cone(half_height, radius)),
        Geometry::Capsule { half_height, radius } => {
            Some(SharedShape::capsule_y(half_height, radius))
        }
        Geometry::Cylinder { half_height, radius } => {
            Some(SharedShape::cylinder(half_height, radius))
        }
        Geometry::ConvexHull(ref hull) => {
            SharedShape::convex_mesh(hull.vertices().to_vec(), hull.triangles())
        }
        Geometry::TriangleMesh(ref mesh) => {
            SharedShape::trimesh(mesh.vertices().to_vec(), mesh.triangles().to_vec()).ok()
        }
        Geometry::HeightField(ref field) => {
            SharedShape::trimesh(field.vertices().collect(), field.triangles().collect()).ok()
        }
        Geometry::Compound(ref parts) => {
            let parts = parts.iter().map(|part| Ok((to_parry(&part.pose), cook(&part.shape)?)));
            Some(SharedShape::compound(parts.collect::<Result<_>>()?))
        }
        _ => None,
    };
    shape.ok_or_else(|| unknown(geometry.noun()))
}
