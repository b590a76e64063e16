//! What of a body changes as it moves.

use anyphys_core::{setters, validate};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::BodyRecord;
use crate::rigid::{Observer, Rigid};
use crate::{BodyEdit, BodyId, Error, Pose, Result};

/// All that changes about a body as it moves, in world space. A ragdoll's is that of its bodies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct BodyState {
    /// The pose of its origin. Default: the identity.
    pub pose: Pose,
    /// The velocity of its centre of mass, in m/s. Default: zero.
    pub linear_velocity: Vec3,
    /// Its spin, in rad/s. Default: zero.
    pub angular_velocity: Vec3,
    /// Whether it sleeps, and so has no velocity. Default: false.
    pub sleeping: bool,
}

impl BodyState {
    setters! { pose: (into Pose), linear_velocity: (vector), angular_velocity: (vector), sleeping: bool }
}

impl BodyRecord {
    pub(crate) fn state(&self) -> BodyState {
        let &Self { pose, linear_velocity, angular_velocity, sleeping, .. } = self;
        BodyState { pose, linear_velocity, angular_velocity, sleeping }
    }
}

impl Rigid {
    pub(crate) fn check_body_state(&self, id: BodyId, state: &BodyState) -> Result<()> {
        self.check_inside("pose.position", validate::pose("pose", state.pose)?.position)?;
        validate::vector("linear_velocity", state.linear_velocity)?;
        validate::vector("angular_velocity", state.angular_velocity)?;
        if state.sleeping && !self.bodies()[id].engine_options(self.desc()).can_sleep {
            let reason = "`can_sleep` is off on the body or its world";
            return Err(Error::not_allowed("put the body to sleep", reason));
        }
        Ok(())
    }

    /// Makes only the changes that it needs, since each wakes something.
    pub(super) fn set_body_state(
        &mut self,
        observer: &mut dyn Observer,
        id: BodyId,
        state: BodyState,
    ) -> Result<()> {
        self.check_body_state(id, &state)?;
        if self.bodies()[id].pose != state.pose {
            self.edit_body(observer, id, BodyEdit::SetPose(state.pose))?;
        }
        if self.bodies()[id].state() != state {
            self.set_velocity(observer, id, state.linear_velocity, state.angular_velocity)?;
            self.edit_body(observer, id, BodyEdit::SetSleeping(state.sleeping))?;
        }
        Ok(())
    }
}
