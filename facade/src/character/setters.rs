//! The methods that change a character.

use crate::{CharacterEdit, CharacterMut, CharacterState, CollisionFilter, Result};

/// Each change applies at once. Vectors are in world space.
impl CharacterMut<'_> {
    /// Makes a change that is given as data.
    pub fn edit(&mut self, edit: CharacterEdit) -> Result<()> {
        self.world.edit_character(self.id, edit)
    }

    /// Sends it up at `speed`, in m/s from 0 to 1000, on top of its ground's velocity. It works in
    /// the air too: ask [`is_grounded`](Self::is_grounded) first unless you want a double jump.
    pub fn jump(&mut self, speed: f32) -> Result<()> {
        self.edit(CharacterEdit::Jump(speed))
    }

    /// Sets the velocity at which it tries to walk over its ground, in m/s up to 1000. It holds
    /// until it is replaced. Gravity is added for you.
    pub fn set_desired_velocity(&mut self, velocity: impl Into<[f32; 3]>) -> Result<()> {
        self.edit(CharacterEdit::SetDesiredVelocity(velocity.into().into()))
    }

    /// Throws it off the ground at a velocity in m/s up to 1000, as a launch pad or a blast does.
    /// Zero throws nothing: a character with its feet on the ground is grounded afterwards.
    pub fn set_air_velocity(&mut self, velocity: impl Into<[f32; 3]>) -> Result<()> {
        self.edit(CharacterEdit::SetAirVelocity(velocity.into().into()))
    }

    /// Knocks it, in N·s, whether or not it is pushable. On the ground it slides until its feet have
    /// braked it, unless the impulse lifts it.
    pub fn apply_impulse(&mut self, impulse: impl Into<[f32; 3]>) -> Result<()> {
        self.edit(CharacterEdit::ApplyImpulse(impulse.into().into()))
    }

    /// Sets whether bodies, other characters and explosions knock it about.
    pub fn set_pushable(&mut self, pushable: bool) -> Result<()> {
        self.edit(CharacterEdit::SetPushable(pushable))
    }

    /// Sets whether its up turns against the gravity that it feels.
    pub fn set_turns_with_gravity(&mut self, turns: bool) -> Result<()> {
        self.edit(CharacterEdit::SetTurnsWithGravity(turns))
    }

    /// Sets how fast it drifts up under water, in m/s from -100 to 100.
    pub fn set_rise_speed(&mut self, rise_speed: f32) -> Result<()> {
        self.edit(CharacterEdit::SetRiseSpeed(rise_speed))
    }

    /// Sets all that changes about it as it moves, also a height for which there is no room. The state
    /// that it has already changes nothing.
    pub fn set_state(&mut self, state: CharacterState) -> Result<()> {
        self.edit(CharacterEdit::SetState(state))
    }

    /// Teleports its feet, in metres. It keeps its velocities.
    pub fn set_position(&mut self, position: impl Into<[f32; 3]>) -> Result<()> {
        self.edit(CharacterEdit::SetPosition(position.into().into()))
    }

    /// Makes it crouch or stand, keeping its feet in place. Growing into something is refused with
    /// [`Error::NotAllowed`](crate::Error::NotAllowed); [`has_room`](Self::has_room) asks first.
    pub fn set_height(&mut self, height: f32) -> Result<()> {
        self.edit(CharacterEdit::SetHeight(height))
    }

    /// Turns it about its feet so that its head is along `up`.
    pub fn set_up(&mut self, up: impl Into<[f32; 3]>) -> Result<()> {
        self.edit(CharacterEdit::SetUp(up.into().into()))
    }

    /// Sets the steepest ground that it climbs and stands on, in radians from 0 to 1.5.
    pub fn set_max_slope(&mut self, max_slope: f32) -> Result<()> {
        self.edit(CharacterEdit::SetMaxSlope(max_slope))
    }

    /// Sets the highest ledge that it walks onto, in metres.
    pub fn set_step_height(&mut self, step_height: f32) -> Result<()> {
        self.edit(CharacterEdit::SetStepHeight(step_height))
    }

    /// Sets how far it is pulled down to stay on the ground, in metres.
    pub fn set_snap_distance(&mut self, snap_distance: f32) -> Result<()> {
        self.edit(CharacterEdit::SetSnapDistance(snap_distance))
    }

    /// Sets the factor on gravity, from 0 to 1000. At 0 it flies.
    pub fn set_gravity_scale(&mut self, gravity_scale: f32) -> Result<()> {
        self.edit(CharacterEdit::SetGravityScale(gravity_scale))
    }

    /// Sets the mass with which it weighs on a dynamic body, in kg.
    pub fn set_mass(&mut self, mass: f32) -> Result<()> {
        self.edit(CharacterEdit::SetMass(mass))
    }

    /// Sets the largest force with which it pushes dynamic bodies, in newtons.
    pub fn set_push_force(&mut self, push_force: f32) -> Result<()> {
        self.edit(CharacterEdit::SetPushForce(push_force))
    }

    /// Sets what blocks it, and which sensors see it.
    pub fn set_filter(&mut self, filter: CollisionFilter) -> Result<()> {
        self.edit(CharacterEdit::SetFilter(filter))
    }

    /// Takes it out of the simulation and of queries, or puts it back.
    pub fn set_enabled(&mut self, enabled: bool) -> Result<()> {
        self.edit(CharacterEdit::SetEnabled(enabled))
    }

    /// Sets the game's own number.
    pub fn set_user_data(&mut self, user_data: u64) -> Result<()> {
        self.edit(CharacterEdit::SetUserData(user_data))
    }
}
