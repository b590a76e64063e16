//! Rigid bodies.

use anyphys_core::backend::{BodyBackend, BodyChange, BodyOptions, BodySlot, BodySpec};
use anyphys_core::{Error, MassProperties, Pose, Result};
use smallvec::SmallVec;

use crate::collider::{balanced, joined, traits};
use crate::tables::{Body, Collider, Colliders, Makeup};
use crate::{JoltBackend, failure, joint, vehicle};

/// One NaN in the broad phase spoils the bounds of every body.
pub(crate) fn check_pose(pose: &Pose) -> Result<()> {
    if pose.position.is_finite() && pose.rotation.is_finite() {
        return Ok(());
    }
    Err(Error::invalid("pose", format_args!("{pose:?}"), "finite"))
}

impl JoltBackend {
    /// Enters a body in the tables, but not yet in the broad phase. A failure changes nothing.
    fn stage_body(&mut self, spec: &BodySpec<'_>) -> Result<()> {
        self.tables.bodies.check_free(spec.slot)?;
        check_pose(&spec.pose)?;
        let colliders: Colliders =
            spec.colliders.iter().map(Collider::new).collect::<Result<_>>()?;
        let shape = joined(&colliders)?;
        let carried = balanced(&shape, spec.kind, &spec.mass)?;
        for (index, collider) in spec.colliders.iter().enumerate() {
            if let Err(error) = self.check_collider_is_free(collider.slot) {
                self.forget_colliders(&colliders[..index]);
                return Err(error);
            }
            self.tables.rules.set_collider(collider.slot, spec.slot, collider.surface);
        }
        let traits = traits(&self.tables.rules, spec.slot, spec.kind, &colliders);
        let Some(raw) = self.system.create_body(spec.kind, &carried, &spec.pose, &traits) else {
            self.forget_colliders(&colliders);
            return Err(failure("it has no room for another body"));
        };
        let makeup = Makeup { mass: spec.mass, options: spec.options, colliders, shape, traits };
        self.system.set_dynamics(&raw, &makeup.dynamics());
        self.listeners += u32::from(makeup.listens());
        self.swept += u32::from(makeup.options.ccd);
        self.tables.journal.touch([spec.slot]);
        self.tables.bodies.insert(spec.slot, Body { raw, kind: spec.kind, makeup });
        Ok(())
    }

    fn forget_colliders(&mut self, colliders: &[Collider]) {
        for collider in colliders {
            self.tables.rules.remove_collider(collider.slot);
        }
    }

    /// Takes a body out of the tables. Its former partners in ignored pairs stay marked as
    /// filtered, which only makes Jolt ask about them.
    fn forget_body(&mut self, slot: BodySlot) -> Option<Body> {
        let body = self.tables.bodies.remove(slot)?;
        self.tables.journal.touch([slot]);
        self.open.forget(slot);
        self.forget_colliders(&body.makeup.colliders);
        self.tables.rules.remove_body(slot);
        self.listeners -= u32::from(body.makeup.listens());
        self.swept -= u32::from(body.makeup.options.ccd);
        Some(body)
    }

    /// Gives a body mass properties and options. A failure changes nothing.
    pub(crate) fn set_dynamics(
        &mut self,
        slot: BodySlot,
        mass: MassProperties,
        options: BodyOptions,
    ) -> Result<()> {
        let before = &self.tables.body(slot)?.makeup;
        let reweighed = mass.mass != before.mass.mass || options.locks != before.options.locks;
        if mass.center_of_mass != before.mass.center_of_mass {
            self.reshape(slot, before.shape.clone(), mass)?;
        }
        let Body { raw, makeup, .. } = self.tables.body_mut(slot)?;
        self.swept = self.swept + u32::from(options.ccd) - u32::from(makeup.options.ccd);
        (makeup.mass, makeup.options) = (mass, options);
        self.system.set_dynamics(raw, &makeup.dynamics());
        // A joint is built from its bodies' inverse masses too, and rollback needs it to follow
        // from their present ones.
        if reweighed {
            joint::rebuild_on(self, slot);
        }
        Ok(())
    }
}

impl BodyBackend for JoltBackend {
    fn create_bodies(&mut self, specs: &[BodySpec<'_>]) -> Result<()> {
        self.tables.bodies.reserve(specs.len());
        for (index, spec) in specs.iter().enumerate() {
            if let Err(error) = self.stage_body(spec) {
                for staged in specs[..index].iter().rev() {
                    if let Some(body) = self.forget_body(staged.slot) {
                        self.system.abandon_body(body.raw);
                    }
                }
                return Err(error);
            }
        }
        let bodies = &self.tables.bodies;
        let staged = || specs.iter().filter_map(|spec| Some((spec, &bodies.get(spec.slot)?.raw)));
        self.system.add_bodies(staged().map(|(_, body)| body));
        for (spec, body) in staged() {
            self.system.set_velocity(body, spec.linear_velocity, spec.angular_velocity);
            self.system.set_awake(body, !spec.sleeping);
        }
        Ok(())
    }

    fn remove_bodies(&mut self, slots: &[BodySlot]) -> Result<()> {
        for &slot in slots {
            self.tables.body(slot)?;
            // A constraint keeps a bare pointer to its bodies.
            if joint::holds_body(self, slot) || vehicle::holds_body(self, slot) {
                return Err(failure(format_args!("something is still attached to {slot:?}")));
            }
        }
        let bodies: SmallVec<_> =
            slots.iter().filter_map(|&slot| Some(self.forget_body(slot)?.raw)).collect();
        self.system.destroy_bodies(bodies);
        Ok(())
    }

    fn update_body(&mut self, slot: BodySlot, change: &BodyChange) -> Result<()> {
        self.tables.journal.touch([slot]);
        let body = self.tables.body(slot)?;
        match *change {
            BodyChange::Pose(ref pose) => {
                check_pose(pose)?;
                self.system.set_pose(&body.raw, pose);
            }
            BodyChange::Velocity { linear, angular } => {
                self.system.set_velocity(&body.raw, linear, angular);
            }
            BodyChange::Load { force, torque } => self.system.add_load(&body.raw, force, torque),
            BodyChange::Mass(mass) => self.set_dynamics(slot, mass, body.makeup.options)?,
            BodyChange::Options(options) => self.set_dynamics(slot, body.makeup.mass, options)?,
            BodyChange::Wake => self.system.set_awake(&body.raw, true),
            BodyChange::Sleep => self.system.set_awake(&body.raw, false),
            ref other => return Err(crate::unknown(other)),
        }
        Ok(())
    }

    fn set_pair_ignored(&mut self, first: BodySlot, second: BodySlot, ignored: bool) -> Result<()> {
        self.tables.body(first)?;
        self.tables.body(second)?;
        self.tables.rules.set_pair_ignored(first, second, ignored);
        self.refresh_traits(first);
        self.refresh_traits(second);
        Ok(())
    }
}
