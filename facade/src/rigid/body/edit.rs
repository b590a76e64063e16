//! Changing a body.

use anyphys_core::validate::{self, Validate};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::desc::{
    check_cap, check_center_of_mass, check_gravity, check_gravity_scale, check_mass,
};
use super::record::GivenMass;
use super::{KinematicTarget, body_slot};
use crate::backend::{BodyChange, BodyMotion, BodyOptions};
use crate::rigid::collider::ShortUserData;
use crate::rigid::{AsBackend, Notice, Observer, Rigid};
use crate::{AxisLocks, BodyId, BodyKind, BodyState, Error, Inertia, Pose, Result};

/// A change to a body, as data. Each is the [`BodyMut`](crate::BodyMut) method of its name, with
/// the same arguments.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant is documented as its method")]
pub enum BodyEdit {
    SetKind(BodyKind),
    SetEnabled(bool),
    SetPose(Pose),
    SetTarget(Pose),
    SetLinearVelocity(Vec3),
    SetAngularVelocity(Vec3),
    ApplyForce(Vec3),
    ApplyForceAt(Vec3, Vec3),
    ApplyTorque(Vec3),
    ApplyImpulse(Vec3),
    ApplyImpulseAt(Vec3, Vec3),
    ApplyAngularImpulse(Vec3),
    SetMass(Option<f32>),
    SetCenterOfMass(Option<Vec3>),
    SetInertia(Option<Inertia>),
    SetLinearDamping(f32),
    SetAngularDamping(f32),
    SetGravityScale(f32),
    SetLocks(AxisLocks),
    SetMaxLinearSpeed(Option<f32>),
    SetMaxAngularSpeed(Option<f32>),
    SetGyroscopic(bool),
    SetCcd(bool),
    SetCanSleep(bool),
    SetSleeping(bool),
    SetUserData(u64),
    SetGravity(Option<Vec3>),
    SetState(BodyState),
}

impl BodyEdit {
    /// What it would do that only a link's articulation may.
    fn beyond_a_link(&self) -> Option<&'static str> {
        use BodyEdit::*;
        match self {
            SetKind(_) | SetEnabled(_) => Some("switch a link's kind or disable it"),
            SetPose(_) | SetTarget(_) | SetState(_) => Some("set a link's pose"),
            SetLinearVelocity(_)
            | SetAngularVelocity(_)
            | ApplyImpulse(_)
            | ApplyImpulseAt(..)
            | ApplyAngularImpulse(_)
            | SetSleeping(true) => Some("set a link's velocity"),
            SetLocks(_) => Some("lock a link's axes"),
            ApplyForce(_)
            | ApplyForceAt(..)
            | ApplyTorque(_)
            | SetMass(_)
            | SetCenterOfMass(_)
            | SetInertia(_)
            | SetLinearDamping(_)
            | SetAngularDamping(_)
            | SetGravityScale(_)
            | SetGravity(_)
            | SetMaxLinearSpeed(_)
            | SetMaxAngularSpeed(_)
            | SetGyroscopic(_)
            | SetCcd(_)
            | SetCanSleep(_)
            | SetSleeping(false)
            | SetUserData(_) => None,
        }
    }
}

impl Rigid {
    /// Changes a live body for the game, which may not move a link of an articulation.
    pub(crate) fn edit_visible_body(
        &mut self,
        observer: &mut dyn Observer,
        id: BodyId,
        edit: BodyEdit,
    ) -> Result<()> {
        self.refuse_on_terrain(id)?;
        if let Some(operation) = edit.beyond_a_link() {
            self.refuse_on_link(id, operation)?;
        }
        self.edit_body(observer, id, edit)
    }

    /// Changes a live body, whoever owns it.
    pub(crate) fn edit_body(
        &mut self,
        observer: &mut dyn Observer,
        id: BodyId,
        edit: BodyEdit,
    ) -> Result<()> {
        use BodyEdit::*;
        let body = &self.state.bodies.records[id];
        let (linear, angular) = (body.linear_velocity, body.angular_velocity);
        let moment = |load: Vec3, point: Vec3| -> Result<Vec3> {
            Ok((validate::position("point", point)? - body.center_of_mass()).cross(load))
        };
        match edit {
            SetKind(kind) => self.set_body_kind(observer, id, kind),
            SetEnabled(enabled) => self.set_body_enabled(observer, id, enabled),
            SetPose(pose) => self.teleport(observer, id, validate::pose("pose", pose)?),
            SetTarget(target) => self.set_target(id, validate::pose("target", target)?),
            SetLinearVelocity(linear) => self.set_velocity(
                observer,
                id,
                validate::vector("linear_velocity", linear)?,
                angular,
            ),
            SetAngularVelocity(angular) => self.set_velocity(
                observer,
                id,
                linear,
                validate::vector("angular_velocity", angular)?,
            ),
            ApplyForce(force) => self.add_load(id, validate::vector("force", force)?, Vec3::ZERO),
            ApplyForceAt(force, point) => {
                let torque = moment(validate::vector("force", force)?, point)?;
                self.add_load(id, force, torque)
            }
            ApplyTorque(torque) => {
                self.add_load(id, Vec3::ZERO, validate::vector("torque", torque)?)
            }
            ApplyImpulse(impulse) => {
                self.apply_impulse(id, validate::vector("impulse", impulse)?, Vec3::ZERO)
            }
            ApplyImpulseAt(impulse, point) => {
                let turning = moment(validate::vector("impulse", impulse)?, point)?;
                self.apply_impulse(id, impulse, turning)
            }
            ApplyAngularImpulse(turning) => {
                self.apply_impulse(id, Vec3::ZERO, validate::vector("angular_impulse", turning)?)
            }
            SetMass(mass) => {
                let mass = mass.map(check_mass).transpose()?;
                self.give_mass(observer, id, |given| given.mass = mass)
            }
            SetCenterOfMass(center) => {
                let center = center.map(check_center_of_mass).transpose()?;
                self.give_mass(observer, id, |given| given.center_of_mass = center)
            }
            SetInertia(inertia) => {
                let inertia = inertia.map(Inertia::validated).transpose()?;
                self.give_mass(observer, id, |given| given.inertia = inertia)
            }
            SetLinearDamping(rate) => {
                let rate = validate::non_negative("linear_damping", rate)?;
                self.set_damping(id, rate, body.angular_damping)
            }
            SetAngularDamping(rate) => {
                let rate = validate::non_negative("angular_damping", rate)?;
                self.set_damping(id, body.linear_damping, rate)
            }
            SetGravityScale(scale) => {
                let scale = check_gravity_scale(scale)?;
                self.set_options(observer, id, |options| options.gravity_scale = scale)
            }
            SetGravity(gravity) => {
                self.state.bodies.gravities.set_own(id, check_gravity(gravity)?);
                self.wake_body(id)
            }
            SetLocks(locks) => {
                self.set_options(observer, id, |options| options.locks = locks & AxisLocks::all())
            }
            SetMaxLinearSpeed(cap) => {
                let cap = check_cap("max_linear_speed", cap)?.unwrap_or(f32::INFINITY);
                self.set_options(observer, id, |options| options.max_linear_speed = cap)
            }
            SetMaxAngularSpeed(cap) => {
                let cap = check_cap("max_angular_speed", cap)?.unwrap_or(f32::INFINITY);
                self.set_options(observer, id, |options| options.max_angular_speed = cap)
            }
            SetGyroscopic(on) => self.set_options(observer, id, |options| options.gyroscopic = on),
            SetCcd(on) => self.set_options(observer, id, |options| options.ccd = on),
            SetCanSleep(on) => self.set_options(observer, id, |options| options.can_sleep = on),
            SetState(state) => self.set_body_state(observer, id, state),
            SetSleeping(true) => self.put_to_sleep(id),
            SetSleeping(false) => self.wake_body(id),
            SetUserData(user_data) => {
                let body = &mut self.state.bodies.records[id];
                body.user_data = user_data;
                for &collider in &body.colliders {
                    self.state.colliders[collider].body_user_data = ShortUserData::of(body);
                }
                Ok(())
            }
        }
    }

    /// Sends a change to the engine, if the body is in it.
    pub(crate) fn send(&mut self, id: BodyId, change: &BodyChange) -> Result<()> {
        if !self.state.bodies.records[id].enabled {
            return Ok(());
        }
        if matches!(change, BodyChange::Velocity { .. } | BodyChange::Sleep) {
            self.state.changes.velocity_sent(id)
        } else {
            self.state.changes.body_changed(id)
        }
        self.backend.get_mut().update_body(body_slot(id), change)
    }

    /// Moves a body that an area owns. It wakes nothing.
    pub(crate) fn move_body(&mut self, id: BodyId, pose: Pose) -> Result<()> {
        self.send(id, &BodyChange::Pose(pose))?;
        self.state.bodies.records[id].pose = pose;
        self.state.sensors.mark(id);
        Ok(())
    }

    /// Stores a link's pose and velocities, within its caps, and returns them for the engine.
    pub(crate) fn place_link(
        &mut self,
        id: BodyId,
        pose: Pose,
        linear: Vec3,
        angular: Vec3,
    ) -> BodyMotion {
        let body = &mut self.state.bodies.records[id];
        body.pose = pose;
        body.set_velocity(linear, angular, &self.state.desc);
        self.state.sensors.mark(id);
        BodyMotion::new(body_slot(id), pose, body.linear_velocity, body.angular_velocity, false)
    }

    /// Stores a velocity within the body's locks and caps, and sends it. It wakes nothing.
    pub(crate) fn send_velocity(&mut self, id: BodyId, linear: Vec3, angular: Vec3) -> Result<()> {
        let body = &mut self.state.bodies.records[id];
        if body.kind == BodyKind::Fixed || body.is_link() {
            return Ok(());
        }
        body.set_velocity(linear, angular, &self.state.desc);
        let (linear, angular) = (body.linear_velocity, body.angular_velocity);
        self.send(id, &BodyChange::Velocity { linear, angular })
    }

    /// Sets a kinematic body's velocity, and wakes what it carries if it stood still.
    pub(crate) fn set_kinematic_velocity(
        &mut self,
        observer: &mut dyn Observer,
        id: BodyId,
        linear: Vec3,
        angular: Vec3,
    ) -> Result<()> {
        let was_moving = self.state.bodies.records[id].is_moving();
        self.send_velocity(id, linear, angular)?;
        let body = &self.state.bodies.records[id];
        if body.enabled && body.is_moving() && !was_moving {
            self.disturb(observer, id)
        } else {
            Ok(())
        }
    }

    /// Applies an impulse at the centre of mass and an angular one, and wakes the body.
    pub(crate) fn apply_impulse(&mut self, id: BodyId, impulse: Vec3, turning: Vec3) -> Result<()> {
        let (body, desc) = (&self.state.bodies.records[id], &self.state.desc);
        if body.kind != BodyKind::Dynamic {
            return Ok(());
        }
        let linear = body.linear_velocity + body.linear_response(impulse, desc);
        let mut angular = body.angular_velocity;
        if turning != Vec3::ZERO {
            angular += body.angular_response(turning, desc);
        }
        self.wake_body(id)?;
        self.send_velocity(id, linear, angular)
    }

    pub(super) fn set_velocity(
        &mut self,
        observer: &mut dyn Observer,
        id: BodyId,
        linear: Vec3,
        angular: Vec3,
    ) -> Result<()> {
        if self.state.bodies.records[id].kind == BodyKind::Kinematic {
            self.state.bodies.targets.remove(&body_slot(id));
            return self.set_kinematic_velocity(observer, id, linear, angular);
        }
        self.wake_body(id)?;
        self.send_velocity(id, linear, angular)
    }

    fn add_load(&mut self, id: BodyId, force: Vec3, torque: Vec3) -> Result<()> {
        if !self.state.bodies.records[id].is_simulated() || [force, torque] == [Vec3::ZERO; 2] {
            return Ok(());
        }
        self.wake_body(id)?;
        self.state.bodies.loads.entry(body_slot(id)).or_default().add(force, torque);
        Ok(())
    }

    fn teleport(&mut self, observer: &mut dyn Observer, id: BodyId, pose: Pose) -> Result<()> {
        self.check_inside("pose.position", pose.position)?;
        self.send(id, &BodyChange::Pose(pose))?;
        self.wake_near_body(observer, id)?;
        self.state.bodies.records[id].pose = pose;
        if let Some(target) = self.state.bodies.targets.get_mut(&body_slot(id)) {
            *target = KinematicTarget::Arrived;
        }
        self.state.sensors.mark(id);
        self.state.bodies.placed.add(id);
        self.wake_body(id)?;
        self.disturb(observer, id)
    }

    fn set_target(&mut self, id: BodyId, target: Pose) -> Result<()> {
        self.check_inside("target.position", target.position)?;
        let body = &self.state.bodies.records[id];
        if body.kind != BodyKind::Kinematic || !body.enabled {
            let reason = "only an enabled kinematic body has one; `set_pose` teleports any body";
            return Err(Error::not_allowed("set a target", reason));
        }
        self.state.bodies.targets.insert(body_slot(id), KinematicTarget::Toward(target));
        Ok(())
    }

    fn set_damping(&mut self, id: BodyId, linear: f32, angular: f32) -> Result<()> {
        let body = &mut self.state.bodies.records[id];
        (body.linear_damping, body.angular_damping) = (linear, angular);
        self.state.bodies.update_sets(id);
        self.wake_body(id)
    }

    fn set_options(
        &mut self,
        observer: &mut dyn Observer,
        id: BodyId,
        change: impl FnOnce(&mut BodyOptions),
    ) -> Result<()> {
        let mut body = self.state.bodies.records[id].clone();
        change(&mut body.options);
        self.require_options(body.options.ccd, body.options.gyroscopic)?;
        // An engine may leave out of a joint what the body's locks hold already.
        let rejoin =
            body.enabled && body.options.locks != self.state.bodies.records[id].options.locks;
        if rejoin {
            observer.notify(self, Notice::Detach(id))?;
        }
        self.send(id, &BodyChange::Options(body.engine_options(&self.state.desc)))?;
        self.state.bodies.records[id].options = body.options;
        if rejoin {
            observer.notify(self, Notice::Attach(id))?;
        }
        self.wake_body(id)?;
        self.send_velocity(id, body.linear_velocity, body.angular_velocity)
    }

    fn put_to_sleep(&mut self, id: BodyId) -> Result<()> {
        let body = &self.state.bodies.records[id];
        if !body.is_simulated() {
            return Ok(());
        }
        if !body.engine_options(&self.state.desc).can_sleep {
            let reason = "`can_sleep` is off on the body or its world";
            return Err(Error::not_allowed("put the body to sleep", reason));
        }
        self.send(id, &BodyChange::Sleep)?;
        let bodies = &mut self.state.bodies;
        bodies.records[id].set_velocity(Vec3::ZERO, Vec3::ZERO, &self.state.desc);
        bodies.loads.remove(&body_slot(id));
        bodies.set_sleeping(id, true);
        Ok(())
    }

    fn give_mass(
        &mut self,
        observer: &mut dyn Observer,
        id: BodyId,
        change: impl FnOnce(&mut GivenMass),
    ) -> Result<()> {
        change(self.state.bodies.records[id].given_mass.get_or_insert_default());
        self.update_mass(observer, id)
    }
}
