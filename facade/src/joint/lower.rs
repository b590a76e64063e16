//! From a joint to the few forms of constraint on which engines agree.

use std::f32::consts::{PI, TAU};

use anyphys_core::internal::{Portable, unlisted};
use glam::{DVec3, Quat, Vec3};

use super::JointData;
use super::measure::{cycle, effective_limit, middle, twist_and_swing, wrap};
use crate::backend::{AxisSpec, Constraint, ConstraintKind, Gains, JointSpec, Travel};
use crate::rigid::{Bodies, body_slot};
use crate::{
    AxisLocks, Freedom, JointKind, Limit, MassProperties, Motor, Pose, Spring, SwingTwist,
    WorldDesc,
};

/// A cone narrower than this, in radians, is a lock. Its direction could not be told.
const NARROWEST_CONE: f32 = 0.009;
/// Half the range, in radians, that holds a swing at an angle other than zero.
const SWING_PLAY: f32 = 0.001;

/// The joint's constraint, and one for the friction of the axes whose drive a motor has taken.
/// `waypoint` stands in for the target of the twist's motor.
pub(super) fn lower(
    data: &JointData,
    bodies: &Bodies,
    world: &WorldDesc,
    waypoint: Option<f32>,
) -> [Option<JointSpec>; 2] {
    let masses = [data.first, Some(data.second)].map(|id| {
        id.map(|id| &bodies[id]).filter(|body| body.is_simulated()).map(|body| &body.mass)
    });
    let spec = |frames, constraint| {
        JointSpec::new(data.first.map(body_slot), body_slot(data.second), frames, constraint)
    };
    let reduced_mass = 1.0 / masses.iter().flatten().map(|body| 1.0 / body.mass).sum::<f32>();
    if let Some(constraint) = without_axes(&data.kind, reduced_mass) {
        return [Some(spec(data.frames, constraint)), None];
    }
    let mut layout = Layout::new(data, reduced_mass);
    if let Some(motor) = &mut layout.freedoms[3].motor {
        motor.position = waypoint.or(motor.position);
    }
    layout.center();
    let (constraint, friction) = layout.constraints(masses);
    let dynamic = data.bodies().map(|id| &bodies[id]).filter(|body| body.is_simulated());
    let locks = dynamic.fold(AxisLocks::all(), |locks, body| locks & body.locks(world));
    let carrier = data.first.map_or(Quat::IDENTITY, |first| bodies[first].pose.rotation);
    let (body_locks, held) =
        (locks.bits().into(), held_by(locks, carrier * layout.frames[0].rotation));
    [Some(constraint), friction].map(|part| {
        let mut part = part?;
        (part.body_locks, part.held) = (body_locks, held);
        Some(spec(layout.frames, part))
    })
}

/// A bit for each axis of a frame in world space that `locks` keep still for good.
fn held_by(locks: AxisLocks, frame: Quat) -> u32 {
    let turns = locks.free_angular(Vec3::ONE);
    if turns.element_sum() > 1.0 {
        return 0;
    }
    let is_zero = |vector: Vec3| vector.length_squared() < 1e-6;
    (0..3).fold(0, |held, index| {
        let axis = frame * Vec3::AXES[index];
        let still = is_zero(locks.free_linear(axis)) && is_zero(axis.cross(turns));
        held | u32::from(still) << index | u32::from(is_zero(axis * turns)) << (3 + index)
    })
}

/// The constraint of a kind that is not made of the six axes.
fn without_axes(kind: &JointKind, reduced_mass: f32) -> Option<Constraint> {
    let with_ratio = |kind, ratio| {
        let mut constraint = Constraint::new(kind);
        constraint.ratio = ratio;
        constraint
    };
    Some(match *kind {
        JointKind::Distance(limit) if limit.max > 0.0 => {
            let mut constraint = Constraint::new(ConstraintKind::Distance);
            set_limit(&mut constraint.axes[0], &limit, || reduced_mass);
            constraint
        }
        JointKind::Gear { ratio } => with_ratio(ConstraintKind::Gear, ratio),
        JointKind::RackAndPinion { ratio } => with_ratio(ConstraintKind::RackAndPinion, ratio),
        JointKind::Pulley(pulley) => {
            let mut constraint = with_ratio(ConstraintKind::Pulley, pulley.ratio);
            constraint.points = pulley.points.map(Into::into);
            constraint.axes[0].max = pulley.length.unwrap_or_default();
            constraint
        }
        JointKind::Fixed
        | JointKind::Point
        | JointKind::Hinge(_)
        | JointKind::Slider(_)
        | JointKind::Distance(_)
        | JointKind::SwingTwist(_)
        | JointKind::SixDof(_)
        | JointKind::Grab(_) => return None,
        _ => unlisted(),
    })
}

/// A spring's gains; `mass` is asked for unless the spring names its own.
fn gains(spring: &Spring, mass: impl FnOnce() -> f32) -> Gains {
    let (mass, rate) = (spring.mass.unwrap_or_else(mass), spring.frequency * TAU);
    // Beyond these the engines' products leave the range of an `f32`.
    let stiffness = (mass * rate * rate).clamp(1e-18, 1e18);
    Gains::new(stiffness, (2.0 * mass * spring.damping_ratio * rate).min(1e18))
}

fn set_limit(axis: &mut AxisSpec, limit: &Limit, mass: impl FnOnce() -> f32) {
    (axis.travel, axis.min, axis.max) = (Travel::Limited, limit.min, limit.max);
    axis.limit_gains = limit.spring.map_or(Gains::RIGID, |spring| gains(&spring, mass));
}

/// A free axis with the motor of `freedom` as its drive, or else its friction.
pub(crate) fn drive(freedom: &Freedom, turns: bool, mass: impl FnOnce() -> f32) -> AxisSpec {
    let mut axis = AxisSpec::FREE;
    axis.max_effort = freedom.friction;
    let Some(motor) = freedom.motor else { return axis };
    (axis.velocity, axis.max_effort) = (motor.velocity, motor.max_effort.unwrap_or(f32::MAX));
    if let Some(position) = motor.position {
        let limit = effective_limit(freedom.limit, turns);
        axis.position = limit.map_or(position, |limit| position.clamp(limit.min, limit.max));
        axis.drive_gains = gains(&motor.spring, mass);
    }
    axis
}

/// A joint as six degrees of freedom, with its twist about X.
struct Layout {
    frames: [Pose; 2],
    freedoms: [Freedom; 6],
    cone: f32,
    /// The swing toward which the rotations are driven.
    swing: Option<Quat>,
}

impl Layout {
    fn new(data: &JointData, reduced_mass: f32) -> Self {
        let mut layout =
            Self { frames: data.frames, freedoms: [Freedom::LOCKED; 6], cone: PI, swing: None };
        let freedoms = &mut layout.freedoms;
        let measured = |spring: Spring| spring.mass(spring.mass.unwrap_or(reduced_mass));
        match &data.kind {
            JointKind::Point => freedoms[3..].fill(Freedom::FREE),
            JointKind::Hinge(freedom) => freedoms[3] = *freedom,
            JointKind::Slider(freedom) => freedoms[0] = *freedom,
            // A distance of zero has no direction.
            &JointKind::Distance(mut limit) => {
                limit.spring = limit.spring.map(measured);
                freedoms[..3].fill(Freedom::FREE.limit(limit));
                freedoms[3..].fill(Freedom::FREE);
            }
            JointKind::SwingTwist(joint) => layout.set_swing_twist(joint),
            JointKind::SixDof(joint) => {
                let first = data.twist_axis();
                *freedoms = joint.freedoms;
                freedoms[..3].rotate_left(first);
                freedoms[3..].rotate_left(first);
                layout.frames.iter_mut().for_each(|frame| frame.rotation *= cycle(first));
            }
            // The target is the motors', since engines follow that more cheaply than a frame.
            JointKind::Grab(grab) => {
                let target = std::mem::take(&mut layout.frames[0]).position;
                *freedoms = [Freedom::FREE; 6];
                for (freedom, position) in freedoms.iter_mut().zip(target.to_array()) {
                    let mut motor = Motor::to_position(position, measured(grab.spring));
                    motor.max_effort = grab.max_force;
                    freedom.motor = Some(motor);
                }
            }
            JointKind::Fixed
            | JointKind::Gear { .. }
            | JointKind::RackAndPinion { .. }
            | JointKind::Pulley(_) => {}
            _ => unlisted(),
        }
        for freedom in &mut layout.freedoms[3..] {
            freedom.limit = effective_limit(freedom.limit, true);
        }
        layout
    }

    fn set_swing_twist(&mut self, joint: &SwingTwist) {
        let mut freedom = Freedom::FREE.friction(joint.friction);
        let mut twist = 0.0;
        let cone = joint.swing.unwrap_or(PI);
        if let Some(given) = joint.motor {
            let mut motor = Motor::to_position(0.0, given.spring);
            motor.max_effort = given.max_torque;
            freedom.motor = Some(motor);
            let swing;
            (twist, swing) = twist_and_swing(given.rotation);
            self.swing =
                Some(Quat::from_scaled_axis(swing.to_scaled_axis().clamp_length_max(cone)));
        }
        if cone >= NARROWEST_CONE {
            self.freedoms[4..].fill(freedom);
            self.cone = cone;
        }
        let middle = middle(effective_limit(joint.twist, true));
        freedom.limit = joint.twist;
        freedom.motor = freedom.motor.map(|motor| motor.position(middle + wrap(twist - middle)));
        self.freedoms[3] = freedom;
    }

    /// Moves the frames so that the twist's range, and each locked movement, is centred on zero.
    fn center(&mut self) {
        for (index, freedom) in self.freedoms[..4].iter_mut().enumerate() {
            let Some(limit) = &mut freedom.limit else { continue };
            if index < 3 && limit.min < limit.max {
                continue;
            }
            let (middle, half) = (limit.min.midpoint(limit.max), 0.5 * (limit.max - limit.min));
            (limit.min, limit.max) = (-half, half);
            if let Some(Motor { position: Some(position), .. }) = &mut freedom.motor {
                *position -= middle;
            }
            match Vec3::AXES.get(index) {
                Some(&axis) => self.frames[0].position += self.frames[0].rotation * axis * middle,
                None => self.frames[1].rotation *= Quat::from_rotation_x(-middle),
            }
        }
        for limit in self.freedoms[4..].iter_mut().filter_map(|freedom| freedom.limit.as_mut()) {
            if limit.min == limit.max && limit.min != 0.0 {
                (limit.min, limit.max) = (limit.min - SWING_PLAY, limit.max + SWING_PLAY);
            }
        }
    }

    fn constraints(
        &self,
        masses: [Option<&MassProperties>; 2],
    ) -> (Constraint, Option<Constraint>) {
        let locked = self.freedoms.map(|freedom| freedom.limit == Freedom::LOCKED.limit);
        let mut constraint = Constraint::new(ConstraintKind::Axes);
        let mut friction = None;
        for (index, freedom) in self.freedoms.iter().enumerate() {
            let axis = &mut constraint.axes[index];
            if locked[index] {
                *axis = AxisSpec::LOCKED;
                continue;
            }
            let mass = || resistance(index, locked, &self.frames, masses);
            *axis = drive(freedom, index >= 3, mass);
            if index >= 3 {
                axis.position = wrap(axis.position);
            }
            if let Some(limit) = &freedom.limit {
                set_limit(axis, limit, mass);
            }
            if freedom.motor.is_some() && freedom.friction > 0.0 {
                let part = friction.get_or_insert(Constraint::new(ConstraintKind::Axes));
                part.axes[index].max_effort = freedom.friction;
            }
        }
        let [twist, y, z] = [3, 4, 5].map(|index| constraint.axes[index].position);
        let [(y_sine, y_cosine), (z_sine, z_cosine)] =
            [y, z].map(|angle| (0.5 * angle).portable_sin_cos());
        let swing = Vec3::new(y_sine * z_cosine, y_cosine * z_sine, y_cosine * z_cosine);
        let swing = swing.normalize_or(Vec3::X);
        let swing = self.swing.unwrap_or(Quat::from_xyzw(0.0, swing.x, swing.y, swing.z));
        constraint.target = (swing * Quat::from_rotation_x(twist)).into();
        constraint.cone = self.cone;
        (constraint, friction)
    }
}

/// The mass or inertia that the bodies put against motion on one axis while the `locked` ones hold
/// and the frames coincide.
fn resistance(
    axis: usize,
    locked: [bool; 6],
    frames: &[Pose; 2],
    masses: [Option<&MassProperties>; 2],
) -> f32 {
    // How fast each axis moves for a unit impulse on each other.
    let mut response = [[0.0; 6]; 6];
    for (frame, mass) in frames.iter().zip(masses) {
        let Some(mass) = mass else { continue };
        let to_principal = mass.inertia.frame.conjugate();
        let arm = (to_principal * (frame.position - mass.center_of_mass)).as_dvec3();
        let rows: [(DVec3, DVec3); 6] = std::array::from_fn(|index| {
            let direction =
                (to_principal * frame.rotation).as_dquat().normalize() * DVec3::AXES[index % 3];
            if index < 3 { (direction, arm.cross(direction)) } else { (DVec3::ZERO, direction) }
        });
        for (line, one) in response.iter_mut().zip(rows) {
            for (entry, other) in line.iter_mut().zip(rows) {
                *entry += one.0.dot(other.0) / f64::from(mass.mass)
                    + one.1.dot(other.1 / mass.inertia.moments.as_dvec3());
            }
        }
    }
    for lock in (0..6).filter(|&index| locked[index]) {
        let pivot = response[lock];
        for line in response.iter_mut().filter(|_| pivot[lock] > 0.0) {
            let share = line[lock] / pivot[lock];
            line.iter_mut().zip(pivot).for_each(|(entry, held)| *entry -= share * held);
        }
    }
    (1.0 / response[axis][axis].max(1e-18)) as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hinge_resists_with_the_inertia_about_its_axis() {
        let mut door = MassProperties::default();
        (door.mass, door.inertia.moments) = (3.0, Vec3::new(0.2, 0.5, 0.7));
        let frames = [Pose::IDENTITY, Pose::new([2.0, 9.0, 0.0], cycle(1))];
        let locked = [true, true, true, false, true, true];
        let inertia = resistance(3, locked, &frames, [None, Some(&door)]);
        assert!((inertia - (0.5 + 3.0 * 2.0 * 2.0)).abs() < 1e-4, "{inertia}");
    }

    #[test]
    fn a_slider_between_two_bodies_resists_with_their_reduced_mass() {
        let [mut light, mut heavy] = [MassProperties::default(); 2];
        (light.mass, heavy.mass) = (2.0, 6.0);
        let locked = [false, true, true, true, true, true];
        let mass = resistance(0, locked, &[Pose::IDENTITY; 2], [Some(&light), Some(&heavy)]);
        assert!((mass - 1.5).abs() < 1e-6, "{mass}");
    }
}
