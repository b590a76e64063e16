//! What a joint's rows measure, and the Jacobian of each: its rate for each body's velocity.

use std::f64::consts::TAU;

use anyphys_core::Pose;
use anyphys_core::internal::Portable;
use glam::{DQuat, DVec3, Quat, Vec3};

use crate::cholesky::{Vec6, join, split};

/// A pose in `f64`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    pub(super) position: DVec3,
    pub(super) rotation: DQuat,
}

impl Place {
    pub(super) fn of(pose: &Pose) -> Self {
        Self { position: pose.position.into(), rotation: pose.rotation.as_dquat().normalize() }
    }

    /// Where a velocity takes it in `time` seconds.
    pub(super) fn after(&self, velocity: &Vec6, time: f64) -> Self {
        let [linear, angular] = split(velocity);
        let rotation = DQuat::from_scaled_axis(angular * time) * self.rotation;
        Self { position: self.position + linear * time, rotation }
    }
}

/// The same angle, from -π to π.
pub(super) fn wrap(angle: f64) -> f64 {
    if angle.abs() < 3.0 { angle } else { angle - TAU * (angle / TAU).round() }
}

/// Most angles are those of locked axes, and need no arctangent.
fn angle(sine: f64, cosine: f64) -> f64 {
    if sine.abs() < 1e-4 * cosine { sine / cosine } else { sine.portable_atan2(cosine) }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Coordinate {
    /// The second origin along an axis of the first frame.
    Offset(u8),
    Twist,
    /// The swing about the first frame's Y or Z.
    Swing(u8),
    /// The angle between the two X axes.
    Cone,
    /// The turn from a drive's target, about an axis of the second frame.
    Turn(u8),
    #[default]
    Distance,
    /// Across the line between the origins, in one of two directions. It has only a rate.
    Across(u8),
    /// The length of a pulley's rope.
    Rope,
    /// The slip of a gear or of a rack. It has only a rate.
    Gear,
    Rack,
}

impl Coordinate {
    /// Whether it is in radians, and its rows bear a torque alone.
    pub(super) fn turns(self) -> bool {
        matches!(self, Self::Twist | Self::Swing(_) | Self::Cone | Self::Turn(_) | Self::Gear)
    }
}

/// What the coordinates of a joint depend on, beside its frames.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Parameters {
    /// Of a gear, a rack or a pulley.
    pub(super) ratio: f32,
    /// A pulley's, in the island's frame.
    pub(super) points: [Vec3; 2],
    /// The rotation that its drives pull toward, as xyzw, and whether they pull on twist and swing.
    pub(super) target: [f32; 4],
    pub(super) sprung: [bool; 2],
}

/// The two frames of a joint, in the island's frame.
pub(super) struct Frames {
    /// From each centre of mass to its frame's origin.
    pub(super) arms: [DVec3; 2],
    origins: [DVec3; 2],
    rotations: [DQuat; 2],
    /// The second frame within the first: its origin, its rotation and its X axis.
    offset: DVec3,
    turn: DQuat,
    axis: DVec3,
}

impl Frames {
    /// `local` are the frames about the centres of mass, which are at `bodies`.
    pub(super) fn new(bodies: [&Place; 2], local: &[Place; 2]) -> Self {
        let arms = [0, 1].map(|side| bodies[side].rotation * local[side].position);
        let origins = [0, 1].map(|side| bodies[side].position + arms[side]);
        let rotations = [0, 1].map(|side| bodies[side].rotation * local[side].rotation);
        let turn = rotations[0].conjugate() * rotations[1];
        let turn = if turn.w < 0.0 { -turn } else { turn };
        let offset = rotations[0].conjugate() * (origins[1] - origins[0]);
        Self { arms, origins, rotations, offset, turn, axis: turn * DVec3::X }
    }

    /// In metres or radians.
    pub(super) fn value(&self, coordinate: Coordinate, parameters: &Parameters) -> f64 {
        match coordinate {
            Coordinate::Offset(axis) => self.offset[axis.into()],
            Coordinate::Twist => 2.0 * angle(self.turn.x, self.turn.w),
            Coordinate::Swing(axis) => 2.0 * angle(self.axis.dot(lean(axis)), 1.0 + self.axis.x),
            Coordinate::Cone => angle(self.axis.with_x(0.0).length(), self.axis.x),
            Coordinate::Turn(axis) => self.turn_from_target(parameters)[axis.into()],
            Coordinate::Distance => self.offset.length(),
            Coordinate::Rope => {
                let [first, second] = self.strands(parameters).map(DVec3::length);
                first + f64::from(parameters.ratio) * second
            }
            Coordinate::Across(_) | Coordinate::Gear | Coordinate::Rack => 0.0,
        }
    }

    /// For each of the two bodies.
    pub(super) fn jacobian(&self, coordinate: Coordinate, parameters: &Parameters) -> [Vec6; 2] {
        let [first, second] = self.rotations;
        let about = |axis: DVec3| [join(DVec3::ZERO, -axis), join(DVec3::ZERO, axis)];
        let at = |side: usize, direction: DVec3| join(direction, self.arms[side].cross(direction));
        // The first body is pushed where the second origin is, so the two pushes make no couple.
        let along = |direction: DVec3| {
            let arm = self.arms[0] + self.origins[1] - self.origins[0];
            [join(-direction, direction.cross(arm)), at(1, direction)]
        };
        let line = || (self.origins[1] - self.origins[0]).normalize_or(first * DVec3::X);
        let ratio = f64::from(parameters.ratio);
        let pinion = || join(DVec3::ZERO, first * DVec3::X * -ratio);
        match coordinate {
            Coordinate::Offset(axis) => along(first * DVec3::AXES[usize::from(axis)]),
            // These grow without end toward a swing of half a turn.
            Coordinate::Twist => {
                about(first * (self.axis + DVec3::X) / (1.0 + self.axis.x).max(0.1))
            }
            Coordinate::Swing(axis) => {
                let (sine, cosine) = (self.axis.dot(lean(axis)), 1.0 + self.axis.x);
                let gradient = (lean(axis) * cosine - DVec3::X * sine) * 2.0
                    / (sine * sine + cosine * cosine).max(0.01);
                about(first * self.axis.cross(gradient))
            }
            Coordinate::Cone => about(first * DVec3::X.cross(self.axis).normalize_or_zero()),
            Coordinate::Turn(axis) => about(second * DVec3::AXES[usize::from(axis)]),
            Coordinate::Distance => along(line()),
            Coordinate::Across(axis) => {
                let (one, other) = line().any_orthonormal_pair();
                let direction = if axis == 0 { one } else { other };
                [at(0, -direction), at(1, direction)]
            }
            Coordinate::Rope => {
                let [one, other] = self.strands(parameters).map(DVec3::normalize_or_zero);
                [at(0, one), at(1, other * ratio)]
            }
            Coordinate::Gear => [pinion(), join(DVec3::ZERO, second * DVec3::X)],
            Coordinate::Rack => [pinion(), join(second * DVec3::X, DVec3::ZERO)],
        }
    }

    /// From each of a pulley's points to its body.
    fn strands(&self, parameters: &Parameters) -> [DVec3; 2] {
        [0, 1].map(|side| self.origins[side] - parameters.points[side].as_dvec3())
    }

    /// As an axis times an angle, without the twist or the swing that no spring pulls on.
    fn turn_from_target(&self, parameters: &Parameters) -> DVec3 {
        let error = Quat::from_array(parameters.target).as_dquat().conjugate() * self.turn;
        let twist = || DQuat::from_rotation_x(2.0 * error.x.portable_atan2(error.w));
        let error = match parameters.sprung.into() {
            (true, true) => error,
            (true, false) => twist(),
            (false, _) => twist().conjugate() * error,
        };
        let (axis, sine) = error.xyz().normalize_and_length();
        axis * 2.0 * angle(sine, error.w.abs()).copysign(error.w)
    }
}

/// Where the X axis goes in a swing about Y or Z.
fn lean(axis: u8) -> DVec3 {
    if axis == 1 { DVec3::NEG_Z } else { DVec3::Y }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cholesky::dot;

    #[test]
    fn each_jacobian_is_the_derivative_of_its_value() {
        let vector = |seed: f64| DVec3::new(seed.sin(), (2.3 * seed).sin(), (3.7 * seed).cos());
        let place = |seed: f64| Place {
            position: vector(seed),
            rotation: DQuat::from_scaled_axis(0.4 * vector(seed + 0.5)),
        };
        let points = [Vec3::new(1.0, 3.0, 0.0), Vec3::new(-2.0, 3.0, 1.0)];
        let parameters = Parameters { ratio: 2.0, points, ..Parameters::default() };
        for seed in (0..20).map(|seed| f64::from(seed) * 10.0) {
            let (bodies, local) = ([place(seed), place(seed + 1.0)], [2.0, 3.0].map(place));
            let velocities = [4.0, 6.0].map(|at| join(vector(seed + at), vector(seed + at + 1.0)));
            let frames = |time| {
                Frames::new(
                    [0, 1].map(|at| bodies[at].after(&velocities[at], time)).each_ref(),
                    &local,
                )
            };
            use Coordinate::*;
            for coordinate in
                [Offset(0), Offset(2), Twist, Swing(1), Swing(2), Cone, Distance, Rope]
            {
                let [before, after] =
                    [-1e-5, 1e-5].map(|it| frames(it).value(coordinate, &parameters));
                let jacobian = frames(0.0).jacobian(coordinate, &parameters);
                let rate = dot(&jacobian[0], &velocities[0]) + dot(&jacobian[1], &velocities[1]);
                assert!((rate - (after - before) / 2e-5).abs() < 1e-5, "{coordinate:?}");
            }
        }
    }
}
