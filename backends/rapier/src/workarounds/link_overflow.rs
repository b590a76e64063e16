//! Keeps multibodies within speeds that Rapier can integrate.
//!
//! Rapier caps neither a multibody's speeds nor how fast it mends a limit, and its Coriolis terms
//! grow with the square of both. Extreme masses can make a position NaN all the same, on which a
//! motor with a limit panics (`unit_joint_motor_constraint`), so such a limit is an ordinary joint.
//!
//! Fails without it: `a_link_that_blows_up_does_not_panic_or_take_a_kinematic_body_with_it`.

use anyphys_core::backend::LinkMotion;
use anyphys_core::internal::unlisted;

use rapier3d::prelude::{GenericJoint, JointAxesMask};

use crate::Simulation;
use crate::articulation::{free_axis, is_limited};

/// How far one step brings a joint back toward its limit, in metres or radians.
const MENDED_IN_A_STEP: f32 = 0.05;

pub(crate) fn restrain_links(simulation: &mut Simulation) {
    let Simulation { articulation: state, multibody_joints, impulse_joints, parameters, .. } =
        simulation;
    let [speed, spin] = [parameters.max_linear_velocity(), state.max_angular_speed];
    for (_, entry) in state.entries.iter_mut() {
        let Some(multibody) = entry.multibody(multibody_joints) else { continue };
        for (index, ((_, motion), given)) in entry.joints.iter().zip(&entry.axes).enumerate() {
            let (own, Some(axis)) = (entry.index_of(index), free_axis(*motion)) else { continue };
            let parent = multibody.link(own).and_then(|link| multibody.link(link.parent_id()?));
            let parent = parent.map(|parent| parent.rigid_body_handle());
            let Some((link, parent)) = multibody.link_mut(own).zip(parent) else { continue };
            let (position, body) = (link.joint.coords()[axis], link.rigid_body_handle());
            let data = &mut link.joint.data;
            let min = given.min.min(position + MENDED_IN_A_STEP);
            let max = given.max.max(position - MENDED_IN_A_STEP);
            data.limits[axis] = [min, max].into();

            let GenericJoint { local_frame1, local_frame2, .. } = *data;
            let mut stop = GenericJoint { local_frame1, local_frame2, ..GenericJoint::default() };
            if is_limited(given) && given.is_driven() {
                stop.limit_axes = JointAxesMask::from_bits_truncate(1 << axis);
                stop.limits[axis] = [given.min, given.max].into();
                // The motor must not run into its limit, where neither would give way.
                let [least, most] = [min, max].map(|end| (end - position) / parameters.dt);
                data.motors[axis].target_vel = given.velocity.max(least).min(most);
            }
            match entry.stops[index].and_then(|handle| impulse_joints.get_mut(handle, false)) {
                Some(joint) => {
                    joint.data =
                        GenericJoint { contacts_enabled: joint.data.contacts_enabled, ..stop }
                }
                None if stop.limit_axes.is_empty() => {}
                None => entry.stops[index] = Some(impulse_joints.insert(parent, body, stop, false)),
            }
        }

        let root = entry.carrier.into_iter().flat_map(|_| [speed, speed, speed, spin, spin, spin]);
        let joints = entry.joints.iter().filter_map(|(_, motion)| match motion {
            LinkMotion::Hinge => Some(spin),
            LinkMotion::Slider => Some(speed),
            LinkMotion::Fixed => None,
            _ => unlisted(),
        });
        for (velocity, cap) in
            multibody.generalized_velocity_mut().iter_mut().zip(root.chain(joints))
        {
            *velocity = velocity.clamp(-cap, cap);
        }
    }
}
