//! A NaN in a multibody reaches the kinematic bodies that it touches or is joined to, since the solver
//! multiplies it by their inverse mass of zero. `Quarantine::apply_end_step` then disables them.
//!
//! Fails without it: `a_link_that_blows_up_does_not_panic_or_take_a_kinematic_body_with_it`.

use glam::{Quat, Vec3};
use rapier3d::prelude::{PhysicsPipeline, RigidBodyHandle};

use crate::simulation::{EnginePose, Simulation};

/// A body with its velocity and its spin.
type Driven = (RigidBodyHandle, Vec3, Vec3);

impl Simulation {
    pub(crate) fn moving_kinematic_bodies(&self) -> Vec<Driven> {
        let awake =
            self.activity.awake().iter().filter(|_| self.multibody_joints.iter().next().is_some());
        let bodies = awake.filter_map(|&slot| Some(self.body_entries.get(slot)?.handle));
        let kinematic = bodies.filter(|&body| self.bodies[body].is_kinematic());
        kinematic
            .map(|body| (body, self.bodies[body].linvel(), self.bodies[body].angvel()))
            .collect()
    }

    /// Enables them again, and moves them as the step of `dt` should have.
    pub(crate) fn release_kinematic_bodies(
        &mut self,
        pipeline: &PhysicsPipeline,
        driven: &[Driven],
        dt: f32,
    ) {
        for &handle in pipeline.quarantine().bodies() {
            let Some(body) = self.bodies.get_mut(handle).filter(|body| body.is_kinematic()) else {
                continue;
            };
            let found = driven.iter().find(|(body, ..)| *body == handle);
            let (_, linear, angular) = found.copied().unwrap_or((handle, Vec3::ZERO, Vec3::ZERO));
            body.set_enabled(true);
            body.set_linvel(linear, false);
            body.set_angvel(angular, false);
            let rotation = (Quat::from_scaled_axis(angular * dt) * *body.rotation()).normalize();
            let center = body.local_center_of_mass();
            let position = *body.position() * center + linear * dt - rotation * center;
            self.teleport(handle, EnginePose::from_parts(position, rotation));
        }
    }
}
