//! Keeps multibodies within speeds that Rapier can integrate.
//!
//! Rapier caps neither a multibody's speeds nor how fast it mends a limit, and its Coriolis terms
//! grow with the square of both. Once a position is NaN, a motor with a limit panics
//! (`unit_joint_motor_constraint`).

use anyphys_core::backend::LinkMotion;

use super::free_axis;
use crate::Simulation;

/// How far one step brings a joint back toward its limit, in metres or radians.
const MENDED_IN_A_STEP: f32 = 0.05;

pub(crate) fn before_step(simulation: &mut Simulation) {
    let state = &simulation.articulation;
    let [speed, spin] = [simulation.parameters.max_linear_velocity(), state.max_angular_speed];
    for (_, entry) in state.entries.iter() {
        let Some(multibody) = entry.multibody(&mut simulation.multibody_joints) else { continue };
        for (index, ((_, motion), [min, max])) in entry.joints.iter().zip(&entry.limits).enumerate()
        {
            let link = multibody.link_mut(entry.index_of(index));
            let Some((link, axis)) = link.zip(free_axis(*motion)) else { continue };
            let position = link.joint.coords()[axis];
            link.joint.data.limits[axis] =
                [min.min(position + MENDED_IN_A_STEP), max.max(position - MENDED_IN_A_STEP)].into();
        }

        let root = entry.carrier.into_iter().flat_map(|_| [speed, speed, speed, spin, spin, spin]);
        let joints = entry.joints.iter().filter_map(|(_, motion)| match motion {
            LinkMotion::Hinge => Some(spin),
            LinkMotion::Slider => Some(speed),
            _ => None,
        });
        for (velocity, cap) in
            multibody.generalized_velocity_mut().iter_mut().zip(root.chain(joints))
        {
            *velocity = velocity.clamp(-cap, cap);
        }
    }
}
