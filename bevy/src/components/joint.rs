//! The component of a joint.

use anyphys::{Freedom, JointKind, Limit, Pose};
use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use glam::{Quat, Vec3};

use crate::links::Followed;

components! {
    /// A joint between two bodies. It may be on any entity, and acts whenever both bodies exist.
    #[require(Followed)]
    #[doc(alias("ImpulseJoint", "FixedJoint", "RevoluteJoint", "SphericalJoint", "PrismaticJoint"))]
    pub struct Joint {
        /// The first body's entity. None is the world.
        #[entities]
        pub first: Option<Entity>,
        /// The second body's.
        #[entities]
        pub second: Entity,
        /// How they are tied, with any limits and motors.
        #[reflect(ignore, clone, default = "fixed")]
        pub kind: JointKind,
        /// The joint's origin in each body's frame, unscaled. Default: their origins.
        pub anchors: [Vec3; 2],
        /// The joint's axes in each body's frame. A hinge turns about X, and a slider moves along it.
        /// Default: the bodies' own.
        pub bases: [Quat; 2],
        /// Whether the two collide. Default: false.
        pub collide: bool,
        /// The force above which [it breaks](crate::JointBroken), in newtons. Default: none.
        pub break_force: Option<f32>,
        /// The same for its torque, in newton metres. Default: none.
        pub break_torque: Option<f32>,
    }
}

fn fixed() -> JointKind {
    JointKind::Fixed
}

impl Joint {
    /// A joint of any kind.
    pub fn new(first: impl Into<Option<Entity>>, second: Entity, kind: JointKind) -> Self {
        Self {
            first: first.into(),
            second,
            kind,
            anchors: [Vec3::ZERO; 2],
            bases: [Quat::IDENTITY; 2],
            collide: false,
            break_force: None,
            break_torque: None,
        }
    }

    /// A weld.
    pub fn fixed(first: impl Into<Option<Entity>>, second: Entity) -> Self {
        Self::new(first, second, JointKind::Fixed)
    }

    /// A ball and socket.
    pub fn spherical(first: impl Into<Option<Entity>>, second: Entity) -> Self {
        Self::new(first, second, JointKind::Point)
    }

    /// A hinge about [its axis](Self::with_axis).
    pub fn revolute(first: impl Into<Option<Entity>>, second: Entity, freedom: Freedom) -> Self {
        Self::new(first, second, JointKind::Hinge(freedom))
    }

    /// A slider along [its axis](Self::with_axis).
    pub fn prismatic(first: impl Into<Option<Entity>>, second: Entity, freedom: Freedom) -> Self {
        Self::new(first, second, JointKind::Slider(freedom))
    }

    /// Keeps the distance between the anchors within a range, in metres.
    pub fn distance(first: impl Into<Option<Entity>>, second: Entity, min: f32, max: f32) -> Self {
        Self::new(first, second, JointKind::Distance(Limit::new(min, max)))
    }

    /// Sets [`anchors`](Self::anchors).
    #[must_use]
    pub fn with_anchors(self, first: Vec3, second: Vec3) -> Self {
        Self { anchors: [first, second], ..self }
    }

    /// Turns both [`bases`](Self::bases) so that X lies along `axis`.
    #[must_use]
    pub fn with_axis(self, axis: Vec3) -> Self {
        Self { bases: [Quat::from_rotation_arc(Vec3::X, axis.normalize()); 2], ..self }
    }

    pub(crate) fn frames(&self) -> [Pose; 2] {
        [0, 1].map(|side| Pose { position: self.anchors[side], rotation: self.bases[side] })
    }
}
