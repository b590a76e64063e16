//! Changes to all bodies at once.

use anyphys_core::validate;
use glam::Vec3;

use super::{AsBackend, KinematicTarget, Notice, Observer, Rigid};
use crate::{Bounds, Capability, Error, Result};

impl Rigid {
    pub(crate) fn set_gravity(&mut self, observer: &mut dyn Observer, gravity: Vec3) -> Result<()> {
        if validate::acceleration("gravity", gravity)? == self.state.desc.gravity {
            return Ok(());
        }
        self.state.desc.gravity = gravity;
        self.backend.get_mut().set_gravity(gravity);
        let bodies: Vec<_> = self.state.bodies.iter().map(|(id, _)| id).collect();
        bodies.into_iter().try_for_each(|body| self.wake_body(body))?;
        observer.notify(self, Notice::GravityChanged)
    }

    pub(crate) fn set_substeps(&mut self, substeps: u32) -> Result<()> {
        self.state.desc.substeps = validate::in_range("substeps", substeps, 1..=64)?;
        Ok(())
    }

    /// Subtracts `offset` from every position, unless that puts a body, a target or the box
    /// `occupied` beyond the world's extent.
    #[expect(clippy::disallowed_methods, reason = "the order does not matter")]
    pub(crate) fn shift_origin(&mut self, offset: Vec3, occupied: Option<Bounds>) -> Result<()> {
        self.require(Capability::OriginShift)?;
        validate::position("offset", offset)?;
        for (id, body) in self.state.bodies.iter().filter(|(_, body)| body.enabled) {
            if self.check_inside("offset", body.pose.position - offset).is_err() {
                let allowed = format_args!("small enough to leave {id:?} in the world's extent");
                return Err(Error::invalid("offset", offset, allowed));
            }
        }
        let targets = self.state.bodies.targets.values().filter_map(|target| match target {
            KinematicTarget::Toward(target) => Some(target.position),
            KinematicTarget::Arrived => None,
        });
        let mut points = targets.chain(occupied.into_iter().flat_map(|it| [it.min, it.max]));
        if points.any(|point| self.check_inside("offset", point - offset).is_err()) {
            let allowed =
                "small enough to leave every character, soft body and target in the world's extent";
            return Err(Error::invalid("offset", offset, allowed));
        }
        self.backend.get_mut().shift_origin(offset)?;
        self.state.bodies.shift_origin(offset);
        self.state.contacts.shift_origin(offset);
        self.state.refit_sensors();
        Ok(())
    }
}
