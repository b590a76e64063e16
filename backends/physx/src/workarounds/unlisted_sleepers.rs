//! A body that is put to sleep in an island that stays awake is still solved, but PhysX neither lists
//! it nor moves it in the query tree.
//!
//! In `PxScene::getActiveActors`.
//! Fails without it: `joint/one_bone_put_to_sleep`.

use anyphys_core::backend::{BodyMotion, StepOutput};
use glam::Vec3;

use crate::PhysXBackend;
use crate::actor::Class;

impl PhysXBackend {
    /// Wakes and lists such bodies, and returns how many there are.
    pub(crate) fn list_moving_sleepers(&mut self, output: &mut StepOutput) -> usize {
        let before = output.moved.len();
        for index in (0..self.told_to_sleep.members().len()).rev() {
            let slot = self.told_to_sleep.members()[index];
            let body = self.bodies.get_mut(slot);
            let Some(body) = body.filter(|body| {
                body.actor.class() == Class::Dynamic && body.last_awake != self.steps
            }) else {
                self.told_to_sleep.remove(slot);
                continue;
            };
            let (linear, angular) = body.actor.velocity();
            if [linear, angular] != [Vec3::ZERO; 2] {
                let pose = body.actor.pose();
                body.actor.wake();
                if pose.position.is_finite() && pose.rotation.is_finite() {
                    body.actor.set_pose(&pose);
                }
                (body.velocity, body.last_awake) = ((linear, angular), self.steps);
                self.awake.insert(slot);
                output.moved.push(BodyMotion::new(slot, pose, linear, angular, false));
            } else if self.awake.members().is_empty() {
                self.told_to_sleep.remove(slot);
            }
        }
        output.moved.len() - before
    }
}
