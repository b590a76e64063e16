//! From a constraint to Rapier's generic joints.

use std::f32::consts::PI;

use anyphys_core::Pose;
use anyphys_core::backend::{AxisSpec, ConstraintKind, Gains, JointSpec, Travel};
use glam::Quat;
use rapier3d::prelude::{GenericJoint, JointAxesMask, JointMotor, MotorModel};

use crate::simulation::to_engine;

/// Rapier's solver has no row for a rod. This spring has no give, and closes an error in 1/60 s.
const ROD: Gains = Gains::new(6e13, 1e12);

pub(crate) fn bit(axis: usize) -> JointAxesMask {
    JointAxesMask::from_bits_truncate(1 << axis)
}

/// A joint that holds nothing yet.
pub(crate) fn empty(frames: &[Pose; 2]) -> GenericJoint {
    let [local_frame1, local_frame2] = frames.each_ref().map(to_engine);
    GenericJoint { local_frame1, local_frame2, ..GenericJoint::default() }
}

pub(crate) fn spring(position: f32, gains: Gains) -> JointMotor {
    JointMotor {
        target_pos: position,
        stiffness: gains.stiffness,
        damping: gains.damping,
        model: MotorModel::ForceBased,
        ..JointMotor::default()
    }
}

/// The motor for an axis's drive. With no stiffness and no damping, Rapier's motor is rigid.
pub(crate) fn motor(axis: &AxisSpec) -> JointMotor {
    JointMotor {
        target_vel: axis.velocity,
        max_force: axis.max_effort,
        ..spring(axis.position, axis.drive_gains)
    }
}

/// The locks, the hard limits, and the drives but for those of [`turn`].
pub(crate) fn main(spec: &JointSpec) -> GenericJoint {
    let mut joint = empty(&spec.frames);
    let constraint = &spec.constraint;
    if constraint.kind == ConstraintKind::Distance {
        distance(&mut joint, &constraint.axes[0]);
        return joint;
    }
    for (index, axis) in constraint.axes.iter().enumerate() {
        if constraint.held >> index & 1 != 0 {
            continue;
        }
        if axis.travel == Travel::Locked {
            joint.locked_axes |= bit(index);
        } else if axis.travel == Travel::Limited && axis.limit_gains.is_rigid() {
            joint.limit_axes |= bit(index);
            joint.limits[index] = [axis.min, axis.max].into();
        }
        if axis.is_driven() && (index < 3 || !constraint.swings()) {
            joint.motor_axes |= bit(index);
            joint.motors[index] = motor(axis);
        }
    }
    if constraint.cone < PI {
        joint.coupled_axes = JointAxesMask::ANG_Y | JointAxesMask::ANG_Z;
        joint.limit_axes |= JointAxesMask::ANG_Y;
        joint.limits[4] = [-1.0, constraint.cone].into();
    }
    joint
}

/// Moves an axis's lock out of `joint` into a joint of its own, if it has one.
pub(crate) fn split_off(joint: &mut GenericJoint, axis: usize) -> Option<GenericJoint> {
    let GenericJoint { local_frame1, local_frame2, .. } = *joint;
    let locked_axes = joint.locked_axes & bit(axis);
    joint.locked_axes -= locked_axes;
    (!locked_axes.is_empty()).then(|| GenericJoint {
        local_frame1,
        local_frame2,
        locked_axes,
        ..GenericJoint::default()
    })
}

fn distance(joint: &mut GenericJoint, range: &AxisSpec) {
    joint.coupled_axes = JointAxesMask::LIN_AXES;
    let rigid = range.limit_gains.is_rigid();
    if range.min == range.max {
        joint.motor_axes = JointAxesMask::LIN_X;
        joint.motors[0] = spring(range.max, if rigid { ROD } else { range.limit_gains });
    } else if rigid {
        joint.limit_axes = JointAxesMask::LIN_X;
        joint.limits[0] = [0.0, range.max].into();
    }
}

/// Rapier measures each motor's angle by itself, which is sound only near zero. So the first frame
/// is turned to the target.
pub(crate) fn turn(spec: &JointSpec) -> Option<GenericJoint> {
    let constraint = &spec.constraint;
    if !constraint.swings() || !constraint.axes[3..].iter().any(AxisSpec::is_driven) {
        return None;
    }
    let mut frames = spec.frames;
    frames[0].rotation *= Quat::from_array(constraint.target);
    let mut joint = empty(&frames);
    let acts =
        |&index: &usize| constraint.axes[index].is_driven() && constraint.held >> index & 1 == 0;
    for index in (3..6).filter(acts) {
        joint.motor_axes |= bit(index);
        joint.motors[index] = JointMotor { target_pos: 0.0, ..motor(&constraint.axes[index]) };
    }
    Some(joint)
}
