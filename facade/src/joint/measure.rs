//! Angles, positions and speeds of a joint, from its bodies' poses and velocities.

use std::f32::consts::TAU;

use anyphys_core::internal::{Portable, unlisted};
use glam::{Quat, Vec3};

use super::JointData;
use crate::rigid::Bodies;
use crate::{Freedom, JointAxis, JointKind, Limit, Pose};

/// Engines turn a motor the shorter way round, so a target is never put further than this from the
/// present angle, in radians.
const LONGEST_TURN: f32 = 2.8;
/// The speed, in m/s or rad/s, above which a motor keeps its bodies awake. Engines let bodies sleep
/// at several times this.
const MOTOR_AT_WORK: f32 = 0.01;

/// The same angle, from -π to π.
pub(crate) fn wrap(angle: f32) -> f32 {
    angle - TAU * (angle / TAU).round()
}

/// A limit, unless it is of a full turn or more.
pub(crate) fn effective_limit(limit: Option<Limit>, turns: bool) -> Option<Limit> {
    // With room for the rounding of a range such as 30° to 390°.
    limit.filter(|limit| !turns || limit.max - limit.min < TAU - 1e-4)
}

pub(super) fn middle(limit: Option<Limit>) -> f32 {
    limit.map_or(0.0, |limit| limit.min.midpoint(limit.max))
}

/// Splits a rotation into a twist about X, in radians, and the swing that follows it.
pub(super) fn twist_and_swing(rotation: Quat) -> (f32, Quat) {
    let twist = wrap(2.0 * rotation.x.portable_atan2(rotation.w));
    let swing = rotation * Quat::from_rotation_x(-twist);
    (twist, if swing.w < 0.0 { -swing } else { swing })
}

/// The rotation that takes X, Y and Z to the axis `first` and the two after it.
pub(super) fn cycle(first: usize) -> Quat {
    [Quat::IDENTITY, Quat::from_xyzw(0.5, 0.5, 0.5, 0.5), Quat::from_xyzw(-0.5, -0.5, -0.5, 0.5)]
        [first]
}

impl JointData {
    pub(crate) fn world_frames(&self, bodies: &Bodies) -> [Pose; 2] {
        let first = self.first.map_or(self.frames[0], |id| bodies[id].pose * self.frames[0]);
        [first, bodies[self.second].pose * self.frames[1]]
    }

    pub(super) fn twist_axis(&self) -> usize {
        if let JointKind::SixDof(joint) = &self.kind { joint.twist_axis() } else { 0 }
    }

    /// The degree of freedom of the twist.
    fn twist(&self) -> Freedom {
        match &self.kind {
            JointKind::Hinge(freedom) => *freedom,
            JointKind::SixDof(joint) => joint.freedoms[3 + joint.twist_axis()],
            JointKind::SwingTwist(joint) => {
                joint.twist.map_or(Freedom::FREE, |twist| Freedom::FREE.limit(twist))
            }
            JointKind::Fixed
            | JointKind::Point
            | JointKind::Slider(_)
            | JointKind::Distance(_)
            | JointKind::Gear { .. }
            | JointKind::RackAndPinion { .. }
            | JointKind::Pulley(_)
            | JointKind::Grab(_) => Freedom::FREE,
            _ => unlisted(),
        }
    }

    pub(super) fn swing(&self, bodies: &Bodies) -> f32 {
        let [first, second] = self.world_frames(bodies).map(|frame| frame.rotation * Vec3::X);
        first.cross(second).length().portable_atan2(first.dot(second))
    }

    pub(crate) fn position_of(&self, axis: JointAxis, bodies: &Bodies) -> f32 {
        let [first, second] = self.world_frames(bodies);
        let Some(index) = (axis as usize).checked_sub(3) else {
            return first.inverse_transform_point(second.position)[axis as usize];
        };
        let cycle = cycle(self.twist_axis());
        let turn = (first.rotation * cycle).conjugate() * second.rotation * cycle;
        let (twist, swing) = twist_and_swing(turn);
        match (index + 3 - self.twist_axis()) % 3 {
            0 => {
                let middle = middle(effective_limit(self.twist().limit, true));
                middle + wrap(twist - middle)
            }
            other => 2.0 * swing.xyz()[other].portable_atan2(swing.w),
        }
    }

    pub(crate) fn velocity_of(&self, axis: JointAxis, bodies: &Bodies) -> f32 {
        let [frame, second_frame] = self.world_frames(bodies);
        let motion = |id| {
            let body = &bodies[id];
            let turns = axis as usize >= 3;
            if turns { body.angular_velocity } else { body.velocity_at(second_frame.position) }
        };
        let relative = motion(self.second) - self.first.map_or(Vec3::ZERO, motion);
        (frame.rotation.conjugate() * relative)[axis as usize % 3]
    }

    /// The joint's one coordinate and its rate.
    pub(crate) fn coordinate(&self, bodies: &Bodies) -> (f32, f32) {
        let points = self.world_frames(bodies).map(|frame| frame.position);
        let velocities = [(self.first, points[0]), (Some(self.second), points[1])]
            .map(|(id, point)| id.map_or(Vec3::ZERO, |id| bodies[id].velocity_at(point)));
        let length = |offset: Vec3, velocity: Vec3| {
            (offset.length(), offset.normalize_or_zero().dot(velocity))
        };
        let along = |axis| (self.position_of(axis, bodies), self.velocity_of(axis, bodies));
        match &self.kind {
            JointKind::Hinge(_) | JointKind::SwingTwist(_) => along(JointAxis::RotationX),
            JointKind::Slider(_) => along(JointAxis::TranslationX),
            JointKind::Pulley(pulley) => {
                let [first, second] =
                    [0, 1].map(|side| length(points[side] - pulley.points[side], velocities[side]));
                (first.0 + pulley.ratio * second.0, first.1 + pulley.ratio * second.1)
            }
            JointKind::Fixed
            | JointKind::Point
            | JointKind::Distance(_)
            | JointKind::SixDof(_)
            | JointKind::Gear { .. }
            | JointKind::RackAndPinion { .. }
            | JointKind::Grab(_) => length(points[1] - points[0], velocities[1] - velocities[0]),
            _ => unlisted(),
        }
    }

    /// Where to send a twist's motor for now, if the shorter way round may not lead to its target.
    pub(super) fn waypoint(&self, bodies: &Bodies) -> Option<f32> {
        let twist = self.twist();
        let target = twist.motor?.position?;
        let limit = effective_limit(twist.limit, true);
        let target = limit.map_or(target, |limit| target.clamp(limit.min, limit.max));
        let measured = || self.position_of(JointAxis::ALL[3 + self.twist_axis()], bodies);
        let angle = self.counted_angle.or_else(|| limit.map(|_| measured()))?;
        let way = target - angle;
        (way.abs() > LONGEST_TURN).then(|| angle + LONGEST_TURN.copysign(way))
    }

    pub(crate) fn has_motor(&self) -> bool {
        match &self.kind {
            JointKind::Hinge(freedom) | JointKind::Slider(freedom) => freedom.motor.is_some(),
            JointKind::SwingTwist(joint) => joint.motor.is_some(),
            JointKind::SixDof(joint) => joint.freedoms.iter().any(|one| one.motor.is_some()),
            JointKind::Fixed
            | JointKind::Point
            | JointKind::Distance(_)
            | JointKind::Gear { .. }
            | JointKind::RackAndPinion { .. }
            | JointKind::Pulley(_)
            | JointKind::Grab(_) => false,
            _ => unlisted(),
        }
    }

    /// Whether a motor moved the joint since this was last asked, however slowly it was told to.
    /// Speeds would not do: an engine may leave a body at rest on a spring with one.
    pub(crate) fn is_at_work(&mut self, bodies: &Bodies, dt: f32) -> bool {
        let (mut positions, mut works) = (self.last_positions, false);
        for (axis, last) in JointAxis::ALL.into_iter().zip(&mut positions) {
            let Some(motor) = self.freedom_of(axis).and_then(|freedom| freedom.motor) else {
                continue;
            };
            let told = if motor.velocity == 0.0 { f32::MAX } else { motor.velocity.abs() };
            let position = self.position_of(axis, bodies);
            works |= (position - *last).abs() > MOTOR_AT_WORK.min(0.5 * told) * dt;
            *last = position;
        }
        self.last_positions = positions;
        works
    }
}
