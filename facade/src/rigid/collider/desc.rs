//! The description of a collider.

use anyphys_core::internal::unlisted;
use anyphys_core::setters;
use anyphys_core::validate::{self, Validate};
use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::rigid::Rigid;
use crate::{
    BodyKind, Capability, CollisionFilter, Error, Geometry, Material, Pose, Result, Shape,
};

const DEFAULT_DENSITY: f32 = 1000.0;

/// A shape on a body, and how it touches others.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
#[doc(alias("ColliderBuilder", "PxShape", "Collider", "CollisionShape3D"))]
pub struct ColliderDesc {
    /// Its shape.
    pub shape: Shape,
    /// The shape's origin in the body's frame, in metres. Default: zero.
    #[serde(default)]
    pub position: Vec3,
    /// The shape's rotation in the body's frame, as xyzw. Default: none.
    #[serde(default)]
    pub rotation: Quat,
    /// Its friction and restitution.
    #[serde(default)]
    pub material: Material,
    /// Its density in kg/m³, above zero. Default: 1000.
    #[serde(default = "default_density")]
    pub density: f32,
    /// Which colliders it touches. Default: all.
    #[serde(default)]
    pub filter: CollisionFilter,
    /// Whether it only reports what is inside it. A sensor blocks nothing and adds no mass.
    /// Default: false.
    #[serde(default)]
    #[doc(alias("mIsSensor", "eTRIGGER_SHAPE", "isTrigger", "Area3D"))]
    pub sensor: bool,
    /// The velocity of its surface in its own frame, in m/s up to 1000 on each axis, as on a
    /// conveyor belt. Default: zero.
    #[serde(default)]
    pub surface_velocity: Vec3,
    /// The only side from which it blocks, as a direction in its own frame: with +Y, bodies jump
    /// up through it and land on top. Default: none, so it blocks from all sides.
    #[serde(default)]
    pub one_way: Option<Vec3>,
    /// Whether its contacts are reported when they begin and end, and can be read. Default: false.
    #[serde(default)]
    pub contact_events: bool,
    /// Whether they are also reported in every step between; this implies `contact_events`.
    /// Default: false.
    #[serde(default)]
    pub persisted_events: bool,
    /// The impulse in a step, in N·s, below which no contact begins or persists for its events.
    /// Where both colliders have events, the lower counts. Default: 0.
    #[serde(default)]
    pub impulse_threshold: f32,
    /// A number of the game's own, which hits and events carry. Default: 0.
    #[serde(default)]
    pub user_data: u64,
}

fn default_density() -> f32 {
    DEFAULT_DENSITY
}

impl ColliderDesc {
    /// A solid collider at its body's origin.
    pub fn new(shape: &Shape) -> Self {
        shape.clone().into()
    }

    setters! {
        position: (vector),
        rotation: (quaternion),
        material: Material,
        density: f32,
        filter: CollisionFilter,
        sensor: bool,
        surface_velocity: (vector),
        one_way: (some vector),
        contact_events: bool,
        persisted_events: bool,
        impulse_threshold: f32,
        user_data: u64,
    }

    /// Sets the position and the rotation.
    #[must_use]
    pub fn pose(self, pose: impl Into<Pose>) -> Self {
        let pose = pose.into();
        self.position(pose.position).rotation(pose.rotation)
    }

    /// Sets its material's [`friction`](Material#structfield.friction).
    #[must_use]
    pub fn friction(mut self, friction: f32) -> Self {
        self.material.friction = friction;
        self
    }

    /// Sets its material's [`restitution`](Material#structfield.restitution).
    #[must_use]
    pub fn restitution(mut self, restitution: f32) -> Self {
        self.material.restitution = restitution;
        self
    }

    #[inline]
    pub(crate) fn local_pose(&self) -> Pose {
        Pose { position: self.position, rotation: self.rotation }
    }

    /// What an engine needs for this collider on a body of `kind`.
    pub(crate) fn capabilities(&self, kind: BodyKind) -> impl Iterator<Item = Capability> {
        self.surface_capabilities().chain(shape_capabilities(&self.shape, kind))
    }

    fn surface_capabilities(&self) -> impl Iterator<Item = Capability> {
        let needs = [
            self.material.static_friction.map(|_| Capability::StaticFriction),
            (self.surface_velocity != Vec3::ZERO).then_some(Capability::SurfaceVelocity),
            self.one_way.map(|_| Capability::OneWayColliders),
        ];
        needs.into_iter().flatten()
    }

    pub(crate) fn has_events(&self) -> bool {
        self.contact_events || self.persisted_events
    }
}

impl From<Shape> for ColliderDesc {
    fn from(shape: Shape) -> Self {
        Self {
            shape,
            position: Vec3::ZERO,
            rotation: Quat::IDENTITY,
            material: Material::default(),
            density: DEFAULT_DENSITY,
            filter: CollisionFilter::default(),
            sensor: false,
            surface_velocity: Vec3::ZERO,
            one_way: None,
            contact_events: false,
            persisted_events: false,
            impulse_threshold: 0.0,
            user_data: 0,
        }
    }
}

impl From<&Shape> for ColliderDesc {
    fn from(shape: &Shape) -> Self {
        Self::new(shape)
    }
}

impl Rigid {
    /// Checks and normalises a collider for a body of `kind`.
    pub(crate) fn check_collider(&self, desc: &mut ColliderDesc, kind: BodyKind) -> Result<()> {
        validate::local_position("position", desc.position)?;
        desc.rotation = validate::rotation("rotation", desc.rotation)?;
        desc.material.validated()?;
        validate::positive("density", desc.density)?;
        let belt = desc.surface_velocity;
        let usable = belt.abs().cmple(Vec3::splat(1000.0)).all();
        validate::require("surface_velocity", belt, usable, "at most 1000 m/s on each axis")?;
        desc.one_way = desc.one_way.map(|side| validate::direction("one_way", side)).transpose()?;
        validate::non_negative("impulse_threshold", desc.impulse_threshold)?;
        desc.surface_capabilities().try_for_each(|capability| self.require(capability))?;
        self.check_shape_on(&desc.shape, kind)
    }

    /// Refuses a shape that the engine lacks, or that a body of `kind` cannot have.
    pub(crate) fn check_shape_on(&self, shape: &Shape, kind: BodyKind) -> Result<()> {
        let refuse = |allowed| Err(Error::invalid("shape", shape.geometry().noun(), allowed));
        match (shape.geometry(), kind) {
            (Geometry::HeightField(_), BodyKind::Dynamic) => refuse("on a fixed or kinematic body"),
            (Geometry::Plane, BodyKind::Dynamic | BodyKind::Kinematic) => refuse("on a fixed body"),
            _ => {
                shape_capabilities(shape, kind).try_for_each(|capability| self.require(capability))
            }
        }
    }
}

fn shape_capabilities(shape: &Shape, kind: BodyKind) -> impl Iterator<Item = Capability> {
    shape.parts().filter_map(move |(_, part)| match part.geometry() {
        Geometry::Cylinder { .. } => Some(Capability::Cylinders),
        Geometry::Cone { .. } => Some(Capability::Cones),
        Geometry::TriangleMesh(_) if kind == BodyKind::Dynamic => Some(Capability::DynamicMeshes),
        Geometry::Cuboid { .. }
        | Geometry::Sphere { .. }
        | Geometry::Capsule { .. }
        | Geometry::Plane
        | Geometry::ConvexHull(_)
        | Geometry::TriangleMesh(_)
        | Geometry::HeightField(_)
        | Geometry::Compound(_) => None,
        _ => unlisted(),
    })
}
