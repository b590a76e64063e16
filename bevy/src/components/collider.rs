//! The components of a collider. One that its entity lacks is taken from its body's, except [`Sensor`].

use anyphys::{ColliderDesc, CollisionFilter, CombineRule, Result, Shape};
use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use bevy_reflect::std_traits::ReflectDefault;
use glam::Vec3;

use crate::links::Followed;

components! {
    /// A shape on the nearest [`RigidBody`](crate::RigidBody) at or above its entity, or a static one
    /// if there is none. It is scaled as its entity is. Sizes are whole lengths, as in Bevy's meshes.
    #[require(Followed)]
    pub enum Collider {
        /// A box with these lengths.
        Cuboid(Vec3),
        /// A ball with this radius.
        Sphere(f32),
        /// A capsule along Y.
        Capsule {
            /// That of its ends.
            radius: f32,
            /// The distance between their centres.
            length: f32,
        },
        /// A cylinder along Y.
        Cylinder {
            /// That of its ends.
            radius: f32,
            /// The distance between them.
            height: f32,
        },
        /// A cone whose tip points along Y.
        Cone {
            /// That of its base.
            radius: f32,
            /// From its base to its tip.
            height: f32,
        },
        /// All that lies below the XZ plane.
        #[doc(alias = "half_space")]
        Plane,
        /// Any other, such as a hull, a mesh, a height field or a compound.
        Custom(CustomShape),
    }

    /// In kg/m³. Without it, that of water.
    #[derive(Copy)]
    pub struct ColliderDensity(pub f32);

    /// Without it, a coefficient of 0.5.
    #[derive(Copy)]
    pub struct Friction {
        /// While it slides.
        pub dynamic_coefficient: f32,
        /// While it does not. Default: none, which means the same.
        pub static_coefficient: Option<f32>,
        /// The coefficient of rolling resistance. Default: 0.
        pub rolling: f32,
        /// How it combines with another collider's.
        pub combine_rule: CoefficientCombine,
    }

    /// Without it, nothing bounces.
    #[derive(Copy)]
    pub struct Restitution {
        /// The share of its speed that a bounce keeps, from 0 to 1.
        pub coefficient: f32,
        /// How it combines with another collider's.
        pub combine_rule: CoefficientCombine,
    }

    /// Two colliders touch if each is in a layer that the other's filters name. Without it, a collider
    /// is in the first layer and touches all.
    #[derive(Copy)]
    #[doc(alias = "CollisionGroups")]
    pub struct CollisionLayers {
        /// Its layers, as bits.
        pub memberships: u32,
        /// The layers that it touches.
        pub filters: u32,
    }

    /// It blocks nothing, and reports [what enters](crate::SensorEntered) and leaves it.
    pub struct Sensor;

    /// Reports [its contacts](crate::CollisionStart). It is enough for one side to have this.
    #[doc(alias = "ActiveEvents")]
    pub struct CollisionEventsEnabled;

    /// Takes it out of the simulation.
    pub struct ColliderDisabled;

    /// The velocity at which it drags things along like a belt, in its body's frame and m/s.
    #[derive(Copy)]
    pub struct SurfaceVelocity(pub Vec3);

    /// It blocks only what comes from this side, in its body's frame.
    #[derive(Copy)]
    pub struct OneWay(pub Vec3);
}

/// A [`Shape`] in a [`Collider`].
#[derive(Reflect, Clone, Debug, PartialEq)]
#[reflect(opaque, Clone, Debug, PartialEq)]
pub struct CustomShape(pub Shape);

/// How two coefficients become one. Where two rules differ, the later of these wins.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Default, Clone, Debug, PartialEq)]
pub enum CoefficientCombine {
    /// Their mean.
    #[default]
    Average,
    /// The smaller.
    Min,
    /// Their product.
    Multiply,
    /// The larger.
    Max,
}

impl CoefficientCombine {
    const RULES: [(Self, CombineRule); 4] = [
        (Self::Average, CombineRule::Average),
        (Self::Min, CombineRule::Min),
        (Self::Multiply, CombineRule::Multiply),
        (Self::Max, CombineRule::Max),
    ];

    fn rule(self) -> CombineRule {
        Self::RULES[self as usize].1
    }

    pub(super) fn of(rule: CombineRule) -> Self {
        Self::RULES.iter().find(|(_, other)| *other == rule).map_or(Self::Average, |(own, _)| *own)
    }
}

impl Friction {
    /// With one coefficient, and defaults for the rest.
    pub const fn new(coefficient: f32) -> Self {
        let combine_rule = CoefficientCombine::Average;
        Self {
            dynamic_coefficient: coefficient,
            static_coefficient: None,
            rolling: 0.0,
            combine_rule,
        }
    }
}

impl Restitution {
    /// One that is averaged with the other collider's.
    pub const fn new(coefficient: f32) -> Self {
        Self { coefficient, combine_rule: CoefficientCombine::Average }
    }
}

impl CollisionLayers {
    /// Both are sets of layers, as bits.
    pub const fn new(memberships: u32, filters: u32) -> Self {
        Self { memberships, filters }
    }
}

impl From<Shape> for Collider {
    fn from(shape: Shape) -> Self {
        Self::Custom(CustomShape(shape))
    }
}

impl Collider {
    /// A box with these whole lengths.
    pub const fn cuboid(x_length: f32, y_length: f32, z_length: f32) -> Self {
        Self::Cuboid(Vec3::new(x_length, y_length, z_length))
    }

    /// A ball.
    #[doc(alias = "ball")]
    pub const fn sphere(radius: f32) -> Self {
        Self::Sphere(radius)
    }

    /// A capsule along Y. `length` leaves out its round ends.
    pub const fn capsule(radius: f32, length: f32) -> Self {
        Self::Capsule { radius, length }
    }

    /// A cylinder along Y.
    pub const fn cylinder(radius: f32, height: f32) -> Self {
        Self::Cylinder { radius, height }
    }

    /// A cone whose tip points along Y.
    pub const fn cone(radius: f32, height: f32) -> Self {
        Self::Cone { radius, height }
    }

    /// Its shape, unscaled.
    pub fn shape(&self) -> Result<Shape> {
        match *self {
            Self::Cuboid(size) => Shape::cuboid(size / 2.0),
            Self::Sphere(radius) => Shape::sphere(radius),
            Self::Capsule { radius, length } => Shape::capsule(length / 2.0, radius),
            Self::Cylinder { radius, height } => Shape::cylinder(height / 2.0, radius),
            Self::Cone { radius, height } => Shape::cone(height / 2.0, radius),
            Self::Plane => Ok(Shape::plane()),
            Self::Custom(CustomShape(ref shape)) => Ok(shape.clone()),
        }
    }

    /// The collider that the components of its entity and its body's ask for, with no pose.
    pub(crate) fn describe(shape: &Shape, own: EntityRef<'_>, body: EntityRef<'_>) -> ColliderDesc {
        fn find<'a, C: Component>(entities: [EntityRef<'a>; 2]) -> Option<&'a C> {
            entities[0].get().or_else(|| entities[1].get())
        }
        let (mut desc, both) =
            (ColliderDesc::new(shape).user_data(own.id().to_bits()), [own, body]);
        if let Some(friction) = find::<Friction>(both) {
            desc.material.friction = friction.dynamic_coefficient;
            desc.material.static_friction = friction.static_coefficient;
            desc.material.rolling_resistance = friction.rolling;
            desc.material.friction_combine = friction.combine_rule.rule();
        }
        if let Some(restitution) = find::<Restitution>(both) {
            desc.material.restitution = restitution.coefficient;
            desc.material.restitution_combine = restitution.combine_rule.rule();
        }
        if let Some(layers) = find::<CollisionLayers>(both) {
            desc.filter = CollisionFilter::new(layers.memberships, layers.filters);
        }
        desc.density = find(both).map_or(desc.density, |&ColliderDensity(it)| it);
        desc.surface_velocity = find(both).map_or(Vec3::ZERO, |&SurfaceVelocity(it)| it);
        desc.one_way = find(both).map(|&OneWay(it)| it);
        desc.contact_events = find::<CollisionEventsEnabled>(both).is_some();
        desc.sensor = own.contains::<Sensor>();
        desc
    }
}
