//! The methods that change an articulation.

use crate::{ArticulationEdit, ArticulationMut, Limit, Motor, Pose, Result};

/// Each change applies at once and wakes the articulation. A `link` is an index among its links.
impl ArticulationMut<'_> {
    /// Makes a change that is given as data.
    pub fn edit(&mut self, edit: ArticulationEdit) -> Result<()> {
        self.world.edit_articulation(self.id, edit)
    }

    /// Takes it and its bodies out of the simulation and of queries, or puts them back.
    pub fn set_enabled(&mut self, enabled: bool) -> Result<()> {
        self.edit(ArticulationEdit::SetEnabled(enabled))
    }

    /// Teleports the root, and the links with it.
    pub fn set_root_pose(&mut self, pose: impl Into<Pose>) -> Result<()> {
        self.edit(ArticulationEdit::SetRootPose(pose.into()))
    }

    /// Sets the velocity of a free root's centre of mass, in m/s, and its spin, in rad/s.
    pub fn set_root_velocity(
        &mut self,
        linear: impl Into<[f32; 3]>,
        angular: impl Into<[f32; 3]>,
    ) -> Result<()> {
        self.edit(ArticulationEdit::SetRootVelocity(linear.into().into(), angular.into().into()))
    }

    /// Teleports the links to one joint position each, in metres or radians, at most 1e9 in size.
    /// The values for fixed links and for those that mimic others are ignored.
    pub fn set_joint_positions(&mut self, positions: &[f32]) -> Result<()> {
        self.edit(ArticulationEdit::SetJointPositions(positions.to_vec()))
    }

    /// Sets one joint velocity for each link, in m/s or rad/s, in the same manner.
    pub fn set_joint_velocities(&mut self, velocities: &[f32]) -> Result<()> {
        self.edit(ArticulationEdit::SetJointVelocities(velocities.to_vec()))
    }

    /// Drives a link's joint during the next step, with a force in newtons or a torque in newton
    /// metres. Its parent gets the opposite.
    pub fn apply_joint_effort(&mut self, link: u32, effort: f32) -> Result<()> {
        self.edit(ArticulationEdit::ApplyJointEffort(link, effort))
    }

    /// Sets a link's limit, which is hard.
    pub fn set_limit(&mut self, link: u32, limit: Option<Limit>) -> Result<()> {
        self.edit(ArticulationEdit::SetLimit(link, limit))
    }

    /// Sets a link's motor. Its spring is measured against all that hangs from the joint.
    pub fn set_motor(&mut self, link: u32, motor: Option<Motor>) -> Result<()> {
        self.edit(ArticulationEdit::SetMotor(link, motor))
    }

    /// Sets a link's friction, in newtons or newton metres.
    pub fn set_friction(&mut self, link: u32, friction: f32) -> Result<()> {
        self.edit(ArticulationEdit::SetFriction(link, friction))
    }

    /// Sets the game's own number. It wakes nothing.
    pub fn set_user_data(&mut self, user_data: u64) -> Result<()> {
        self.edit(ArticulationEdit::SetUserData(user_data))
    }
}
