//! The calls of [`World`] for ragdolls.

use glam::Quat;

use crate::{Ragdoll, RagdollDesc, Result, Spring, World};

impl World {
    /// Creates a body for each bone, and a joint for each that has a parent. The ragdoll is limp.
    pub fn create_ragdoll(&mut self, desc: &RagdollDesc) -> Result<Ragdoll> {
        super::create(self, desc)
    }

    /// Removes a ragdoll's bodies, and with them its joints.
    pub fn remove_ragdoll(&mut self, ragdoll: &Ragdoll) -> Result<()> {
        self.remove_bodies(ragdoll.bodies.iter().copied())
    }

    /// Sets a ragdoll's motors to pull toward a pose: one rotation for each bone's body, all in any
    /// one frame. Only how each lies to its parent counts, so nothing holds the ragdoll upright.
    ///
    /// `spring` is measured against all the bones that hang from a joint, and `max_torque` is in
    /// newton metres. Call it again whenever the pose changes.
    pub fn drive_ragdoll(
        &mut self,
        ragdoll: &Ragdoll,
        rotations: &[Quat],
        spring: Spring,
        max_torque: Option<f32>,
    ) -> Result<()> {
        super::drive(self, ragdoll, rotations, spring, max_torque)
    }

    /// Switches a ragdoll's motors off.
    pub fn relax_ragdoll(&mut self, ragdoll: &Ragdoll) -> Result<()> {
        super::relax(self, ragdoll)
    }
}
