//! The ways of moving that an engine gets wrong.

use glam::{Quat, Vec3};

use super::Substep;
use super::watch::Watch;
use crate::{Pose, WorldDesc};

/// A body is fast when it moves by more than this share of its half thickness in a substep. Below
/// that, an engine finds its contacts before its middle has crossed a surface.
pub(super) const FAST: f32 = 0.5;
/// Nor may the middle of a body of any size move further than this, in metres: an engine lets it sink
/// in as far before it sees the contact, and each then throws it out in a way of its own.
pub(super) const DEEPEST: f32 = 0.15;
/// A body twirls when its rim is faster than this, in m/s, about an axis within 10° of gravity. The
/// engines give a patch one friction against sliding and another against twisting, where a real one
/// shares a single budget between the two.
const TWIRL_SPEED: f32 = 1.0;
const TWIRL_COSINE: f32 = 0.985;
/// A body drops when it is faster than this, in m/s, within 25° of gravity and with little spin. An
/// engine solves the points that it lands on one after another, and so it skids: on a face
/// that is level, and on triangles, each with points of its own, sooner and however it is turned.
const DROP_SPEED: f32 = 4.5;
const DROP_SPEED_ON_TRIANGLES: f32 = 1.5;
const DROP_COSINE: f32 = 0.9;
/// A body is level when an axis of its own is within 3° of gravity.
const LEVEL_COSINE: f32 = 0.9986;
/// Beyond this distance from the origin, in metres, rounding eats much of a slow body's travel.
const FAR: f32 = 1000.0;

/// Why a body goes on the stage, from the weakest reason to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Need {
    /// Only if it is about to meet the level and nothing else. Among other dynamic bodies, a step on
    /// the stage would cost the engine's warm start more than the skid is worth.
    Landing,
    /// Only if it comes near a contact.
    Contacts,
    /// Even alone, to keep what rounding would take from its travel.
    Precision,
    /// Even alone, for its joints.
    Joints,
}

/// What a body will meet in a substep.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Outlook {
    /// In seconds.
    dt: f32,
    /// In m/s², and its direction.
    gravity: Vec3,
    down: Vec3,
    /// What gravity and all loads give it, in m/s².
    pull: f32,
    /// In m/s.
    bounce_threshold: f32,
    /// Whether the world has triangles to land on.
    has_triangles: bool,
}

impl Outlook {
    /// For a body that feels the world's gravity alone.
    pub(super) fn new(substep: Substep<'_>, has_triangles: bool) -> Self {
        let &WorldDesc { gravity, bounce_threshold, .. } = substep.state.desc();
        let (down, pull) = (gravity.normalize_or_zero(), gravity.length());
        Self { dt: substep.dt, gravity, down, pull, bounce_threshold, has_triangles }
    }

    #[inline]
    pub(super) fn under(&self, gravity: Vec3, pull: f32) -> Self {
        let down = if gravity == self.gravity { self.down } else { gravity.normalize_or_zero() };
        Self { gravity, down, pull, ..*self }
    }
}

/// How a body moves, in world space.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    rotation: Quat,
    linear: Vec3,
    angular: Vec3,
    pub(super) speed: f32,
    spin: f32,
    /// From the origin, along the axis where that is furthest.
    distance: f32,
}

impl Pace {
    #[inline]
    pub(super) fn new(pose: &Pose, linear: Vec3, angular: Vec3) -> Self {
        let (speed, spin) = (linear.length(), angular.length());
        let distance = pose.position.abs().max_element();
        Self { rotation: pose.rotation, linear, angular, speed, spin, distance }
    }

    /// How far the surface moves in `dt` seconds under an acceleration of `pull` m/s², in metres. A
    /// fall counts twice: what sags by much of itself in a substep cannot even rest on an engine.
    #[inline]
    pub(super) fn travel(&self, watch: &Watch, pull: f32, dt: f32) -> f32 {
        (self.speed + self.spin * watch.size.arm + 2.0 * pull * dt) * dt
    }

    /// Why a body without joints needs the stage. Neighbours in a heap differ at random, so most tests
    /// are joined without branches.
    #[inline]
    pub(super) fn need(&self, watch: &Watch, outlook: &Outlook) -> Option<Need> {
        let (Self { speed, spin, distance, .. }, Outlook { dt, down, pull, .. }) =
            (*self, *outlook);
        if distance > FAR && speed > 1e-3 && speed * dt < 64.0 * distance * f32::EPSILON {
            return Some(Need::Precision);
        }
        let rim_speed = spin * watch.size.arm;
        let drops = (speed > 4.0 * rim_speed) & (down.dot(self.linear) > DROP_COSINE * speed);
        let is_level = || {
            let down = self.rotation.inverse() * down;
            watch.size.arm > 0.0 && down.abs().max_element() > LEVEL_COSINE
        };
        let needs = (self.travel(watch, pull, dt) > FAST * watch.size.inner)
            | ((speed + 2.0 * pull * dt) * dt > DEEPEST)
            | watch.round
            | (watch.bouncy & (speed + pull * dt > 0.5 * outlook.bounce_threshold))
            | ((rim_speed > TWIRL_SPEED) & (down.dot(self.angular).abs() > TWIRL_COSINE * spin))
            | (outlook.has_triangles & drops & (speed > DROP_SPEED_ON_TRIANGLES));
        match watch.size.inner > 0.0 {
            true if needs => Some(Need::Contacts),
            true if drops & (speed > DROP_SPEED) && is_level() => Some(Need::Landing),
            _ => None,
        }
    }
}
