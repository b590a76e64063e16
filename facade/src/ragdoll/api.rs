//! The calls of [`World`] for ragdolls.

use glam::Quat;

use super::animation;
use crate::{
    Ragdoll, RagdollBinding, RagdollDesc, RagdollDrive, Result, SkeletonPose, Spring, World,
};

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
        super::drive(self, ragdoll, rotations, spring, max_torque, &[])
    }

    /// Switches a ragdoll's motors off.
    pub fn relax_ragdoll(&mut self, ragdoll: &Ragdoll) -> Result<()> {
        super::relax(self, ragdoll)
    }

    /// Teleports a ragdoll into a skeleton's pose, at rest.
    pub fn place_ragdoll(
        &mut self,
        ragdoll: &Ragdoll,
        binding: &RagdollBinding,
        pose: &SkeletonPose,
    ) -> Result<()> {
        animation::place(self, ragdoll, binding, pose)
    }

    /// Makes a ragdoll's bodies kinematic, and has the next step take them to a skeleton's pose. They
    /// push what they meet, and nothing pushes them. Call it before each step.
    #[doc(alias("DriveToPoseUsingKinematics"))]
    pub fn animate_ragdoll(
        &mut self,
        ragdoll: &Ragdoll,
        binding: &RagdollBinding,
        pose: &SkeletonPose,
    ) -> Result<()> {
        animation::animate(self, ragdoll, binding, pose)
    }

    /// Makes a ragdoll's bodies dynamic, and has its motors pull it toward a skeleton's pose. It gives
    /// way to what it meets. Call it before each step.
    #[doc(alias("DriveToPoseUsingMotors"))]
    pub fn drive_ragdoll_to(
        &mut self,
        ragdoll: &Ragdoll,
        binding: &RagdollBinding,
        pose: &SkeletonPose,
        drive: &RagdollDrive,
    ) -> Result<()> {
        animation::drive(self, ragdoll, binding, pose, drive)
    }

    /// Lets an animated or driven ragdoll go limp. Each body keeps the velocity of the last step.
    #[doc(alias("physical_bones_start_simulation"))]
    pub fn release_ragdoll(&mut self, ragdoll: &Ragdoll) -> Result<()> {
        animation::release(self, ragdoll)
    }

    /// The skeleton as a ragdoll holds it, to draw. The root, and the bones that have no body, stay as in
    /// `animated`, each in its parent's frame.
    pub fn read_ragdoll(
        &self,
        ragdoll: &Ragdoll,
        binding: &RagdollBinding,
        animated: &SkeletonPose,
    ) -> Result<SkeletonPose> {
        animation::read(self, ragdoll, binding, animated)
    }
}
