//! The limits that Rapier has no row for, set anew before each step.
//!
//! Its `softness` is no spring, since the solver takes back the velocity that it gave. So a soft
//! limit is a spring motor that runs only beyond the limit.

use anyphys_core::Pose;
use anyphys_core::backend::{AxisSpec, Constraint, ConstraintKind, Travel};
use anyphys_core::internal::{Portable, unlisted};
use glam::{Quat, Vec3};
use rapier3d::prelude::{GenericJoint, JointAxesMask};

use super::Entry;
use super::build::{bit, empty, spring};
use crate::Simulation;
use crate::simulation::from_engine;

fn is_soft(axis: &AxisSpec) -> bool {
    axis.travel == Travel::Limited && !axis.limit_gains.is_rigid()
}

pub(crate) fn is_needed(constraint: &Constraint) -> bool {
    let range = &constraint.axes[0];
    match constraint.kind {
        ConstraintKind::Distance => range.min < range.max && (range.min > 0.0 || is_soft(range)),
        ConstraintKind::Axes
        | ConstraintKind::Gear
        | ConstraintKind::RackAndPinion
        | ConstraintKind::Pulley => constraint.axes.iter().any(is_soft),
        _ => unlisted(),
    }
}

/// The joint's frames in world space.
pub(crate) fn frames(simulation: &Simulation, entry: &Entry) -> Option<[Pose; 2]> {
    let frame = |side: usize| {
        let body = simulation.bodies.get(entry.bodies[side])?;
        Some(from_engine(body.position()) * entry.spec.frames[side])
    };
    Some([frame(0)?, frame(1)?])
}

/// The helper joint for the next step.
pub(crate) fn stop(simulation: &Simulation, entry: &Entry, dt: f32) -> GenericJoint {
    let mut joint = empty(&entry.spec.frames);
    let Some([first, second]) = frames(simulation, entry) else { return joint };
    let bodies = entry.bodies.map(|body| &simulation.bodies[body]);
    let velocity_from =
        |point| bodies[1].velocity_at_point(second.position) - bodies[0].velocity_at_point(point);
    let offset = second.position - first.position;
    let axes = &entry.spec.constraint.axes;

    if entry.spec.constraint.kind == ConstraintKind::Distance {
        let velocity = velocity_from(first.position);
        if is_soft(&axes[0]) {
            joint.coupled_axes = JointAxesMask::LIN_AXES;
            let rate = velocity.dot(offset.normalize_or_zero());
            push_back(&mut joint, 0, &axes[0], offset.length(), rate, dt);
        } else {
            // A limit along the line on which the origins will lie halfway through the step.
            let spin = bodies[0].angvel().cross(offset);
            let line = (offset + (velocity - spin) * (0.5 * dt)).normalize_or(Vec3::X);
            let local = (bodies[0].rotation().inverse() * line).normalize();
            joint.local_frame1.rotation = Quat::from_rotation_arc(Vec3::X, local);
            joint.limit_axes = JointAxesMask::LIN_X;
            joint.limits[0] = [axes[0].min, f32::MAX].into();
        }
        return joint;
    }

    let basis = Vec3::AXES.map(|axis| first.rotation * axis);
    for index in (0..3).filter(|&index| is_soft(&axes[index])) {
        let rate = velocity_from(second.position).dot(basis[index]);
        push_back(&mut joint, index, &axes[index], offset.dot(basis[index]), rate, dt);
    }
    if is_soft(&axes[3]) {
        let turn = first.rotation.inverse() * second.rotation;
        let angle = 2.0 * (turn.x * turn.w.signum()).portable_atan2(turn.w.abs());
        let rate = (bodies[1].angvel() - bodies[0].angvel()).dot(basis[0]);
        push_back(&mut joint, 3, &axes[3], angle, rate, dt);
    }
    joint
}

/// Runs the spring if, halfway through the step, the position is beyond the limit and the spring
/// pushes. A motor could also pull, which a limit must not.
fn push_back(
    joint: &mut GenericJoint,
    index: usize,
    axis: &AxisSpec,
    position: f32,
    rate: f32,
    dt: f32,
) {
    let position = position + 0.5 * dt * rate;
    let end = position.min(axis.max).max(axis.min);
    let (depth, gains) = (position - end, axis.limit_gains);
    if axis.min == axis.max || depth * (gains.stiffness * depth + gains.damping * rate) > 0.0 {
        joint.motor_axes |= bit(index);
        joint.motors[index] = spring(end, gains);
    }
}
