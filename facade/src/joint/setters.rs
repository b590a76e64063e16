//! The methods that change a joint.

use crate::{
    Freedom, JointAxis, JointEdit, JointKind, JointMut, Limit, Motor, Pose, Result, RotationMotor,
};

/// Each change applies at once and wakes the bodies, unless it sets what was set already. A setter
/// that does not suit the joint's kind is refused.
impl JointMut<'_> {
    /// Makes a change that is given as data.
    pub fn edit(&mut self, edit: JointEdit) -> Result<()> {
        self.world.edit_joint(self.id, edit)
    }

    /// Switches it on or off; switching it on also mends a broken one. While it is off its bodies
    /// collide.
    pub fn set_enabled(&mut self, enabled: bool) -> Result<()> {
        self.edit(JointEdit::SetEnabled(enabled))
    }

    /// Replaces its kind with all its settings, such as a gear's ratio. The frames stay.
    pub fn set_kind(&mut self, kind: JointKind) -> Result<()> {
        self.edit(JointEdit::SetKind(kind))
    }

    /// Sets its frame in each body, or for the world in world space.
    pub fn set_frames(&mut self, first: impl Into<Pose>, second: impl Into<Pose>) -> Result<()> {
        self.edit(JointEdit::SetFrames(first.into(), second.into()))
    }

    /// Sets the range of a hinge, a slider, a distance joint or the twist of a swing-twist joint.
    pub fn set_limit(&mut self, limit: Option<Limit>) -> Result<()> {
        self.edit(JointEdit::SetLimit(limit))
    }

    /// Sets the motor of a hinge or a slider.
    pub fn set_motor(&mut self, motor: Option<Motor>) -> Result<()> {
        self.edit(JointEdit::SetMotor(motor))
    }

    /// Sets the friction of a slider, in newtons, or of a hinge or a swing-twist joint, in newton
    /// metres.
    pub fn set_friction(&mut self, friction: f32) -> Result<()> {
        self.edit(JointEdit::SetFriction(friction))
    }

    /// Sets the largest swing of a swing-twist joint, in radians from 0 to π.
    pub fn set_swing(&mut self, swing: Option<f32>) -> Result<()> {
        self.edit(JointEdit::SetSwing(swing))
    }

    /// Sets the motor of a swing-twist joint.
    pub fn set_rotation_motor(&mut self, motor: Option<RotationMotor>) -> Result<()> {
        self.edit(JointEdit::SetRotationMotor(motor))
    }

    /// Sets one degree of freedom of a six-degree joint.
    pub fn set_freedom(&mut self, axis: JointAxis, freedom: Freedom) -> Result<()> {
        self.edit(JointEdit::SetFreedom(axis, freedom))
    }

    /// Moves the target of a grab joint, in world space and metres.
    pub fn set_target(&mut self, target: impl Into<[f32; 3]>) -> Result<()> {
        self.edit(JointEdit::SetTarget(target.into().into()))
    }

    /// Sets whether its two bodies collide with each other.
    pub fn set_collide(&mut self, collide: bool) -> Result<()> {
        self.edit(JointEdit::SetCollide(collide))
    }

    /// Sets the reaction force above which it breaks, in newtons.
    pub fn set_break_force(&mut self, force: Option<f32>) -> Result<()> {
        self.edit(JointEdit::SetBreakForce(force))
    }

    /// Sets the reaction torque above which it breaks, in newton metres.
    pub fn set_break_torque(&mut self, torque: Option<f32>) -> Result<()> {
        self.edit(JointEdit::SetBreakTorque(torque))
    }

    /// Sets the game's own number. It wakes nothing.
    pub fn set_user_data(&mut self, user_data: u64) -> Result<()> {
        self.edit(JointEdit::SetUserData(user_data))
    }
}
