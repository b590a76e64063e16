//! Changing a joint.

use anyphys_core::validate::{self, Validate};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::lifecycle::{complete, hold_pair};
use super::{JointRecord, Joints};
use crate::rigid::Rigid;
use crate::{
    Error, Freedom, JointAxis, JointId, JointKind, Limit, Motor, Pose, Result, RotationMotor,
};

/// A change to a joint, as data. Each is the [`JointMut`](crate::JointMut) method of its name, with
/// the same arguments.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant is documented as its method")]
pub enum JointEdit {
    SetEnabled(bool),
    SetKind(JointKind),
    SetFrames(Pose, Pose),
    SetLimit(Option<Limit>),
    SetMotor(Option<Motor>),
    SetFriction(f32),
    SetSwing(Option<f32>),
    SetRotationMotor(Option<RotationMotor>),
    SetFreedom(JointAxis, Freedom),
    SetTarget(Vec3),
    SetCollide(bool),
    SetBreakForce(Option<f32>),
    SetBreakTorque(Option<f32>),
    SetUserData(u64),
}

impl Joints {
    /// Changes a live joint. A change that changes nothing wakes nothing.
    pub(super) fn edit(&mut self, rigid: &mut Rigid, id: JointId, edit: JointEdit) -> Result<()> {
        let before = &self.records[id];
        let old = before.desc();
        let mut desc = old.clone();
        match edit {
            JointEdit::SetEnabled(enabled) => desc.enabled = enabled,
            JointEdit::SetFrames(first, second) => desc.frames = Some([first, second]),
            JointEdit::SetTarget(target) if matches!(desc.kind, JointKind::Grab(_)) => {
                let [mut first, second] = before.data.frames;
                let pose = desc.first.map(|body| rigid.bodies()[body].pose);
                let target = validate::position("target", target)?;
                first.position = pose.map_or(target, |pose| pose.inverse_transform_point(target));
                desc.frames = Some([first, second]);
            }
            JointEdit::SetCollide(collide) => desc.collide = collide,
            JointEdit::SetBreakForce(force) => desc.break_force = force,
            JointEdit::SetBreakTorque(torque) => desc.break_torque = torque,
            JointEdit::SetUserData(user_data) => {
                self.records[id].user_data = user_data;
                return Ok(());
            }
            edit @ (JointEdit::SetKind(_)
            | JointEdit::SetLimit(_)
            | JointEdit::SetMotor(_)
            | JointEdit::SetFriction(_)
            | JointEdit::SetSwing(_)
            | JointEdit::SetRotationMotor(_)
            | JointEdit::SetFreedom(..)
            | JointEdit::SetTarget(_)) => edit_kind(&mut desc.kind, edit)?,
        }
        let desc = desc.validated()?;
        if desc == old {
            return Ok(());
        }
        let mut data = before.data.clone();
        (data.frames, data.kind) = (desc.frames.unwrap_or(data.frames), desc.kind);
        complete(rigid, &mut data)?;
        let record = JointRecord {
            data,
            collide: desc.collide,
            enabled: desc.enabled,
            break_force: desc.break_force,
            break_torque: desc.break_torque,
            user_data: desc.user_data,
        };
        self.replace(rigid, id, record)
    }

    fn replace(&mut self, rigid: &mut Rigid, id: JointId, record: JointRecord) -> Result<()> {
        let pair = record.held_pair();
        let mut old = std::mem::replace(&mut self.records[id], record);
        if let Err(error) = self.send(rigid, id, true) {
            // The new record knows which constraints the engine has now.
            let failed = &mut self.records[id];
            std::mem::swap(&mut old.data, &mut failed.data);
            (old.data.frames, old.data.kind) = (failed.data.frames, failed.data.kind.clone());
            *failed = old;
            self.send(rigid, id, true)?;
            return Err(error);
        }
        if pair != old.held_pair() {
            hold_pair(rigid, pair.or(old.held_pair()), pair.is_some())?;
        }
        self.wake(rigid, id)
    }
}

fn edit_kind(kind: &mut JointKind, edit: JointEdit) -> Result<()> {
    use JointEdit::*;
    use JointKind::{Distance, Hinge, SixDof, Slider, SwingTwist};
    match (kind, edit) {
        (kind, SetKind(other)) => *kind = other,
        (Hinge(freedom) | Slider(freedom), SetLimit(limit)) => freedom.limit = limit,
        (Hinge(freedom) | Slider(freedom), SetMotor(motor)) => freedom.motor = motor,
        (Hinge(freedom) | Slider(freedom), SetFriction(friction)) => freedom.friction = friction,
        (Distance(range), SetLimit(limit)) => {
            let allowed = "a range on a distance joint; disable the joint to free its bodies";
            *range = limit.ok_or_else(|| Error::invalid("limit", "none", allowed))?;
        }
        (SwingTwist(joint), SetLimit(limit)) => joint.twist = limit,
        (SwingTwist(joint), SetFriction(friction)) => joint.friction = friction,
        (SwingTwist(joint), SetSwing(swing)) => joint.swing = swing,
        (SwingTwist(joint), SetRotationMotor(motor)) => joint.motor = motor,
        (SixDof(joint), SetFreedom(axis, freedom)) => joint.freedoms[axis as usize] = freedom,
        (kind, edit) => {
            let (what, kinds) = match edit {
                SetLimit(_) => ("the limit", "a hinge, slider, distance or swingTwist"),
                SetMotor(_) => ("the motor", "a hinge or slider"),
                SetFriction(_) => ("the friction", "a hinge, slider or swingTwist"),
                SetSwing(_) => ("the swing", "a swingTwist"),
                SetRotationMotor(_) => ("the rotation motor", "a swingTwist"),
                SetFreedom(..) => ("a degree of freedom", "a sixDof"),
                SetEnabled(_) | SetKind(_) | SetFrames(..) | SetTarget(_) | SetCollide(_)
                | SetBreakForce(_) | SetBreakTorque(_) | SetUserData(_) => ("the target", "a grab"),
            };
            let operation = format_args!("set {what} of a {} joint", kind.name());
            return Err(Error::not_allowed(operation, format_args!("that is for {kinds} joint")));
        }
    }
    Ok(())
}
