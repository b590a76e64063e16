//! Soft bodies' part in a step.

use anyphys_core::internal::Id;
use anyphys_core::validate::{MAX_COORDINATE, MAX_MAGNITUDE};
use glam::Vec3;

use super::SoftBodies;
use super::host::RigidBodies;
use super::lifecycle::solver_of;
use super::record::soft_body_slot;
use crate::backend::SoftBodyChange;
use crate::extension::Others;
use crate::rigid::{Rigid, limit_length};
use crate::{Departure, Event, Result, SoftBodyEdit, SoftBodyId};

/// What they do around each substep.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stepping {
    pub(super) before: fn(&mut SoftBodies, &mut Rigid, &Others<'_>, f32) -> Result<()>,
    pub(super) after: fn(&mut SoftBodies, &mut Rigid, &mut Others<'_>) -> Result<()>,
}

pub(super) const STEPPING: Stepping = Stepping {
    before: |all, rigid, others, dt| {
        all.for_each(|all, id| all.drive(rigid, others, id, dt))?;
        all.time_left -= dt;
        all.step_shared_solver(rigid, dt)
    },
    after: |all, rigid, others| all.for_each(|all, id| all.read_back(rigid, others, id)),
};

impl SoftBodies {
    /// Visits each enabled soft body, in the order of their ids.
    pub(super) fn for_each(
        &mut self,
        mut visit: impl FnMut(&mut Self, SoftBodyId) -> Result<()>,
    ) -> Result<()> {
        let mut from = 0;
        while let Some(id) = self.records.next_from(from) {
            from = id.index() + 1;
            if self.records[id].desc.enabled {
                visit(self, id)?;
            }
        }
        Ok(())
    }

    /// Fits the game's forces, which last `dt`, to the `span` that is simulated.
    pub(super) fn begin_step(&mut self, rigid: &Rigid, dt: f32, span: f32) {
        self.time_left = span;
        let speed_cap = rigid.desc().max_linear_speed;
        for record in self.records.values_mut() {
            if record.forces.is_empty() {
                continue;
            }
            let (mut forces, model) = (std::mem::take(&mut record.forces), record.model.clone());
            if span == 0.0 {
                record.change_velocities(0..forces.len(), speed_cap, |vertex, velocity| {
                    velocity + limit_length(forces[vertex] * (dt / model.masses[vertex]), 1e15)
                });
                forces.clear();
            }
            // More than reverses the speed cap would only overflow in a solver.
            for (force, mass) in forces.iter_mut().zip(&model.masses) {
                *force = limit_length(*force * (dt / span), 2.0 * speed_cap * mass / span);
            }
            record.forces = forces;
        }
    }

    /// Tells a body's solver all that it needs for a substep.
    fn drive(
        &mut self,
        rigid: &mut Rigid,
        others: &Others<'_>,
        id: SoftBodyId,
        dt: f32,
    ) -> Result<()> {
        if self.records[id].anchors_changed {
            self.send_holds(rigid, id, None)?;
        }
        if self.aim_pins(rigid, id, dt) {
            self.send(rigid, id, &SoftBodyChange::Wake)?;
        }
        let (record, mut ambient) = (&self.records[id], Vec::new());
        let is_ambient = !record.sleeping
            && record.ambient_forces(rigid, others.earlier(), others.earlier(), dt, &mut ambient);
        let ((record, solver), slot) = (self.with_solver(rigid, id)?, soft_body_slot(id));
        if std::mem::take(&mut record.velocities_changed) {
            let velocities = SoftBodyChange::Velocities(&record.desc.vertex_velocities);
            solver.update_soft_body(slot, &velocities)?;
        }
        if record.sleeping {
            return Ok(());
        }
        let forces = if is_ambient { &ambient } else { &record.forces };
        let step = SoftBodyChange::Step { dt, forces, pins: &record.pins };
        solver.update_soft_body(slot, &step)
    }

    /// Advances the shared solver, and hands the engine what that does to rigid bodies.
    fn step_shared_solver(&mut self, rigid: &mut Rigid, dt: f32) -> Result<()> {
        let Some(solver) = self.shared.as_mut().filter(|solver| !solver.is_empty()) else {
            return Ok(());
        };
        let reactions = solver.step(dt, rigid.desc().gravity, &RigidBodies::new(rigid, dt));
        reactions.iter().try_for_each(|reaction| {
            let Some((id, body)) = rigid.bodies().at(reaction.body.0) else {
                return Ok(());
            };
            if body.sleeping {
                rigid.wake_body(id)?;
            }
            rigid.add_substep_load(id, reaction.force, reaction.torque);
            Ok(())
        })
    }

    /// Copies a body's vertices from its solver, if they may have moved.
    fn read_back(
        &mut self,
        rigid: &mut Rigid,
        others: &mut Others<'_>,
        id: SoftBodyId,
    ) -> Result<()> {
        let slot = soft_body_slot(id);
        let (record, incoming) = (&mut self.records[id], &mut self.incoming);
        let solver = solver_of(record, &mut self.shared, rigid.backend_mut())?;
        let sleeping = solver.is_soft_body_sleeping(slot)?;
        if std::mem::replace(&mut record.sleeping, sleeping) && sleeping {
            return Ok(());
        }
        let velocities = &mut record.desc.vertex_velocities;
        incoming.resize(velocities.len(), Vec3::ZERO);
        solver.read_soft_body(slot, incoming, velocities)?;
        // The record must stay a descriptor that can be created, as a snapshot does.
        let is_sound = within(incoming, MAX_COORDINATE) && within(velocities, MAX_MAGNITUDE);
        if is_sound {
            record.desc.vertex_positions.copy_from_slice(incoming);
            record.refit();
        }
        let reach = record.bounds.min.abs().max(record.bounds.max.abs()).max_element();
        let escaped = !is_sound || reach > rigid.desc().extent;
        if sleeping || escaped {
            record.desc.vertex_velocities.fill(Vec3::ZERO);
        }
        if escaped {
            let left = Departure { soft_body: Some(id), ..Departure::with(record.desc.user_data) };
            rigid.push_event(Event::LeftWorld(left));
            return self.edit(rigid, others, id, SoftBodyEdit::SetEnabled(false));
        }
        Ok(())
    }
}

/// False for NaN too.
fn within(vectors: &[Vec3], limit: f32) -> bool {
    vectors.iter().all(|vector| vector.abs().cmple(Vec3::splat(limit)).all())
}
