//! A step: what PhysX must be told before it, and reading back what moved.

use anyphys_core::backend::{BodyMotion, StepOutput};
use anyphys_core::{Error, Result};
use glam::Vec3;

use crate::contacts::{Hooks, Rules};
use crate::convert::body_of;
use crate::{PhysXBackend, joint};

/// With fewer awake bodies, handing a step to other threads costs more than it saves.
const FEWEST_FOR_THREADS: usize = 128;

impl PhysXBackend {
    pub(crate) fn advance(&mut self, dt: f32, output: &mut StepOutput) -> Result<()> {
        if !(dt > 0.0 && dt <= 1.0) {
            return Err(Error::invalid("dt", dt, "above 0 and at most 1"));
        }
        self.drive_kinematic_bodies(dt, output);
        self.apply_scaled_gravity();

        let rules = Rules { rules: &self.rules, bodies: &self.bodies, dt };
        let in_parallel = self.awake.members().len() >= FEWEST_FOR_THREADS;
        let hooks = Hooks::new(&rules, &mut output.contacts);
        output.contacts_dropped = self.scene.step(dt, in_parallel, &hooks)?;
        self.rules.end_step();
        self.steps += 1;

        let listed = self.list_awake_bodies(output) + self.list_moving_sleepers(output);
        self.follow_locks();
        if listed < self.awake.members().len() {
            self.list_bodies_that_fell_asleep(output);
        }
        joint::after_step(self, dt, output);
        Ok(())
    }

    /// PhysX moves a kinematic body only to a target, and forgets that after each step.
    fn drive_kinematic_bodies(&mut self, dt: f32, output: &mut StepOutput) {
        for &slot in self.driven.members() {
            let Some(body) = self.bodies.get_mut(slot) else { continue };
            let Some(pose) = body.drive(dt) else { continue };
            let (linear, angular) = body.velocity;
            output.moved.push(BodyMotion::new(slot, pose, linear, angular, false));
        }
    }

    fn apply_scaled_gravity(&mut self) {
        for slot in self.awake.intersection(&self.scaled_gravity) {
            if let Some(body) = self.bodies.get_mut(slot) {
                body.actor.accelerate(self.gravity * body.options.gravity_scale);
            }
        }
    }

    /// Returns how many there are.
    fn list_awake_bodies(&mut self, output: &mut StepOutput) -> usize {
        let before = output.moved.len();
        for slot in self.scene.awake_actors().filter_map(body_of) {
            let Some(body) = self.bodies.get_mut(slot) else { continue };
            let (linear, angular) = body.actor.velocity();
            body.velocity = (linear, angular);
            body.last_awake = self.steps;
            self.awake.insert(slot);
            output.moved.push(BodyMotion::new(slot, body.actor.pose(), linear, angular, false));
        }
        output.moved.len() - before
    }

    /// PhysX does not list these among its active actors.
    fn list_bodies_that_fell_asleep(&mut self, output: &mut StepOutput) {
        for index in (0..self.awake.members().len()).rev() {
            let slot = self.awake.members()[index];
            let Some(body) = self.bodies.get_mut(slot) else { continue };
            if body.last_awake != self.steps {
                body.velocity = Default::default();
                self.awake.remove(slot);
                let pose = body.actor.pose();
                output.moved.push(BodyMotion::new(slot, pose, Vec3::ZERO, Vec3::ZERO, true));
            }
        }
    }
}
