//! The methods that change a body.

use glam::Vec3;

use crate::{AxisLocks, BodyEdit, BodyKind, BodyMut, BodyState, Inertia, Pose, Result};

/// Each change applies at once and wakes the body. Vectors are in world space unless a method says
/// otherwise.
impl BodyMut<'_> {
    /// Makes a change that is given as data.
    pub fn edit(&mut self, edit: BodyEdit) -> Result<()> {
        self.world.edit_body(self.id, edit)
    }

    /// Switches what moves it. It stops, unless it becomes dynamic. Its joints and contacts stay.
    pub fn set_kind(&mut self, kind: BodyKind) -> Result<()> {
        self.edit(BodyEdit::SetKind(kind))
    }

    /// Takes it out of the simulation and of queries, or puts it back as it was. Its joints rest
    /// meanwhile.
    pub fn set_enabled(&mut self, enabled: bool) -> Result<()> {
        self.edit(BodyEdit::SetEnabled(enabled))
    }

    /// Teleports it. It keeps its velocity and pushes nothing on the way.
    #[doc(alias(
        "set_position",
        "SetPositionAndRotation",
        "setGlobalPose",
        "position",
        "global_transform"
    ))]
    pub fn set_pose(&mut self, pose: impl Into<Pose>) -> Result<()> {
        self.edit(BodyEdit::SetPose(pose.into()))
    }

    /// Sets its pose, its velocities and whether it sleeps. The state that it has already wakes nothing.
    pub fn set_state(&mut self, state: BodyState) -> Result<()> {
        self.edit(BodyEdit::SetState(state))
    }

    /// Teleports its origin to `position`, in metres.
    pub fn set_position(&mut self, position: impl Into<[f32; 3]>) -> Result<()> {
        self.edit(BodyEdit::SetPose(Pose::new(position, self.rotation())))
    }

    /// Turns it about its origin at once, to the quaternion `rotation`.
    pub fn set_rotation(&mut self, rotation: impl Into<[f32; 4]>) -> Result<()> {
        self.edit(BodyEdit::SetPose(Pose::new(self.position(), rotation)))
    }

    /// Makes the next step move this kinematic body to `target`, pushing and carrying what it
    /// touches. There it stops, unless it gets another target or a velocity.
    #[doc(alias(
        "set_next_kinematic_position",
        "MoveKinematic",
        "setKinematicTarget",
        "MovePosition"
    ))]
    pub fn set_target(&mut self, target: impl Into<Pose>) -> Result<()> {
        self.edit(BodyEdit::SetTarget(target.into()))
    }

    /// Sets the velocity of its centre of mass, in m/s, within its locks and its cap. A fixed body
    /// ignores it.
    pub fn set_linear_velocity(&mut self, velocity: impl Into<[f32; 3]>) -> Result<()> {
        self.edit(BodyEdit::SetLinearVelocity(velocity.into().into()))
    }

    /// Sets its spin, in rad/s, within its locks and its cap. A fixed body ignores it.
    pub fn set_angular_velocity(&mut self, velocity: impl Into<[f32; 3]>) -> Result<()> {
        self.edit(BodyEdit::SetAngularVelocity(velocity.into().into()))
    }

    /// Pushes its centre of mass during the next step, in newtons. Forces add up. Like torques and
    /// impulses, they move only a dynamic body.
    #[doc(alias("add_force", "AddForce", "addForce", "apply_central_force"))]
    pub fn apply_force(&mut self, force: impl Into<[f32; 3]>) -> Result<()> {
        self.edit(BodyEdit::ApplyForce(force.into().into()))
    }

    /// Pushes it at `point` during the next step, in newtons.
    pub fn apply_force_at(
        &mut self,
        force: impl Into<[f32; 3]>,
        point: impl Into<[f32; 3]>,
    ) -> Result<()> {
        self.edit(BodyEdit::ApplyForceAt(force.into().into(), point.into().into()))
    }

    /// Turns it during the next step, in newton metres.
    pub fn apply_torque(&mut self, torque: impl Into<[f32; 3]>) -> Result<()> {
        self.edit(BodyEdit::ApplyTorque(torque.into().into()))
    }

    /// Strikes its centre of mass, in N·s. The velocity changes at once.
    #[doc(alias("AddImpulse", "eIMPULSE", "ForceMode.Impulse", "apply_central_impulse"))]
    pub fn apply_impulse(&mut self, impulse: impl Into<[f32; 3]>) -> Result<()> {
        self.edit(BodyEdit::ApplyImpulse(impulse.into().into()))
    }

    /// Strikes it at `point`, in N·s.
    pub fn apply_impulse_at(
        &mut self,
        impulse: impl Into<[f32; 3]>,
        point: impl Into<[f32; 3]>,
    ) -> Result<()> {
        self.edit(BodyEdit::ApplyImpulseAt(impulse.into().into(), point.into().into()))
    }

    /// Changes its angular momentum at once, in N·m·s.
    pub fn apply_angular_impulse(&mut self, impulse: impl Into<[f32; 3]>) -> Result<()> {
        self.edit(BodyEdit::ApplyAngularImpulse(impulse.into().into()))
    }

    /// Sets its mass in kg, or with `None` takes that of its colliders.
    pub fn set_mass(&mut self, mass: Option<f32>) -> Result<()> {
        self.edit(BodyEdit::SetMass(mass))
    }

    /// Sets its centre of mass in its own frame, in metres, or with `None` takes that of its
    /// colliders.
    pub fn set_center_of_mass(&mut self, center: Option<Vec3>) -> Result<()> {
        self.edit(BodyEdit::SetCenterOfMass(center))
    }

    /// Sets its inertia, or with `None` takes that of its colliders.
    pub fn set_inertia(&mut self, inertia: Option<Inertia>) -> Result<()> {
        self.edit(BodyEdit::SetInertia(inertia))
    }

    /// Sets the rate `c`, in 1/s, at which its speed decays as `exp(-c t)`.
    pub fn set_linear_damping(&mut self, rate: f32) -> Result<()> {
        self.edit(BodyEdit::SetLinearDamping(rate))
    }

    /// Sets the rate `c`, in 1/s, at which its spin decays as `exp(-c t)`.
    pub fn set_angular_damping(&mut self, rate: f32) -> Result<()> {
        self.edit(BodyEdit::SetAngularDamping(rate))
    }

    /// Sets its factor on gravity, from -1000 to 1000.
    pub fn set_gravity_scale(&mut self, scale: f32) -> Result<()> {
        self.edit(BodyEdit::SetGravityScale(scale))
    }

    /// Gives it a gravity of its own in m/s², or with `None` that of the world and its fields.
    pub fn set_gravity(&mut self, gravity: Option<Vec3>) -> Result<()> {
        self.edit(BodyEdit::SetGravity(gravity))
    }

    /// Sets the world axes along or about which it does not move.
    pub fn set_locks(&mut self, locks: AxisLocks) -> Result<()> {
        self.edit(BodyEdit::SetLocks(locks))
    }

    /// Sets a speed cap below the world's, in m/s.
    pub fn set_max_linear_speed(&mut self, cap: Option<f32>) -> Result<()> {
        self.edit(BodyEdit::SetMaxLinearSpeed(cap))
    }

    /// Sets a spin cap below the world's, in rad/s.
    pub fn set_max_angular_speed(&mut self, cap: Option<f32>) -> Result<()> {
        self.edit(BodyEdit::SetMaxAngularSpeed(cap))
    }

    /// Sets whether the gyroscopic force acts on it.
    pub fn set_gyroscopic(&mut self, gyroscopic: bool) -> Result<()> {
        self.edit(BodyEdit::SetGyroscopic(gyroscopic))
    }

    /// Sets whether continuous collision detection keeps it from passing through others.
    pub fn set_ccd(&mut self, ccd: bool) -> Result<()> {
        self.edit(BodyEdit::SetCcd(ccd))
    }

    /// Sets whether it falls asleep at rest.
    pub fn set_can_sleep(&mut self, can_sleep: bool) -> Result<()> {
        self.edit(BodyEdit::SetCanSleep(can_sleep))
    }

    /// Wakes a dynamic body, or stops it and puts it to sleep until something touches or changes it.
    pub fn set_sleeping(&mut self, sleeping: bool) -> Result<()> {
        self.edit(BodyEdit::SetSleeping(sleeping))
    }

    /// Wakes a dynamic body: short for [`set_sleeping`](Self::set_sleeping) with false.
    #[doc(alias("wake_up", "ActivateBody", "wakeUp", "WakeUp"))]
    pub fn wake(&mut self) -> Result<()> {
        self.set_sleeping(false)
    }

    /// Sets the game's own number for it, without waking it.
    pub fn set_user_data(&mut self, user_data: u64) -> Result<()> {
        self.edit(BodyEdit::SetUserData(user_data))
    }
}
