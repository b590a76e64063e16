//! A scene as plain data, from which anyphys and each twin build the same world.

use anyphys::{Pose, Shape, Vec3, WorldDesc};

/// The length of every step, in seconds.
pub const DT: f32 = 1.0 / 60.0;
/// The density of every body, in kg/m³.
pub const DENSITY: f32 = 1000.0;
/// The friction coefficient of every surface. Nothing bounces.
pub const FRICTION: f32 = 0.5;

/// Rigid bodies of one shape each, and joints between them.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// The gravity, the room for bodies and contacts, the speed caps and the bounce threshold.
    pub world: WorldDesc,
    /// Boxes, spheres, capsules, hulls and meshes.
    pub shapes: Vec<Shape>,
    /// The bodies.
    pub bodies: Vec<PlannedBody>,
    /// The joints. Two bodies that one joins do not collide.
    pub joints: Vec<PlannedJoint>,
    /// How many bodies each jointed figure has; 0 where joined bodies never touch. The figures are
    /// alike, and come first among the bodies.
    pub figure_size: usize,
}

/// What a body does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It is fixed and solid.
    Fixed,
    /// It is fixed, and notices what enters it.
    Sensor,
    /// It is dynamic and never sleeps.
    Awake,
    /// It is dynamic and starts asleep.
    Asleep,
}

impl Role {
    /// Whether forces move the body.
    pub fn is_dynamic(self) -> bool {
        matches!(self, Self::Awake | Self::Asleep)
    }
}

/// One body of a [`Plan`].
#[derive(Clone, Copy, Debug)]
pub struct PlannedBody {
    /// What it does.
    pub role: Role,
    /// The index of its shape.
    pub shape: usize,
    /// Where it starts, in world space.
    pub pose: Pose,
    /// The velocity that it starts with, in world space and m/s.
    pub linear_velocity: Vec3,
    /// The spin that it starts with, in world space and rad/s.
    pub angular_velocity: Vec3,
}

/// One joint of a [`Plan`].
#[derive(Clone, Copy, Debug)]
pub struct PlannedJoint {
    /// The indices of its two bodies, of which the second is dynamic.
    pub bodies: [usize; 2],
    /// Its frame in world space at the start. Its axis is that frame's X.
    pub frame: Pose,
    /// How it turns.
    pub freedom: Freedom,
}

impl PlannedJoint {
    /// Its frame in each of its bodies.
    pub fn local_frames(&self, plan: &Plan) -> [Pose; 2] {
        self.bodies.map(|body| plan.bodies[body].pose.inverse() * self.frame)
    }
}

/// How a joint turns.
#[derive(Clone, Copy, Debug)]
pub enum Freedom {
    /// Not at all.
    Weld,
    /// Every way.
    Point,
    /// About its axis only.
    Hinge {
        /// The least and the greatest angle in radians, around zero.
        range: [f32; 2],
    },
    /// About its axis, and away from it within a cone.
    Ball {
        /// Half the cone's angle, in radians.
        swing: f32,
        /// The greatest twist either way, in radians.
        twist: f32,
    },
}
