//! Changing a soft body.

use std::ops::Range;
use std::sync::Arc;

use anyphys_core::internal::metered;
use anyphys_core::validate::{self, Validate};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::backend::{SoftBodyChange, SoftModel};
use crate::{CollisionFilter, Result, SoftAnchor, SoftBodyDesc, SoftBodyId, SoftMaterial, World};

/// A change to a soft body, as data. Each is the [`SoftBodyMut`](crate::SoftBodyMut) method of its
/// name, with the same arguments.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant is documented as its method")]
pub enum SoftBodyEdit {
    SetAnchor(SoftAnchor),
    Release(u32),
    ApplyForce(Vec3),
    ApplyVertexForce(u32, Vec3),
    ApplyImpulse(Vec3),
    ApplyVertexImpulse(u32, Vec3),
    SetVelocity(Vec3),
    SetVertexPositions(#[serde(deserialize_with = "metered")] Vec<Vec3>),
    Translate(Vec3),
    SetPressure(f32),
    SetMaterial(SoftMaterial),
    SetFilter(CollisionFilter),
    SetEnabled(bool),
    SetUserData(u64),
    Wake,
}

impl World {
    /// Changes a live soft body.
    pub(crate) fn edit_soft_body(&mut self, id: SoftBodyId, edit: SoftBodyEdit) -> Result<()> {
        use SoftBodyEdit::*;
        let record = &self.state.soft_bodies.records[id];
        let (desc, model) = (&record.desc, record.model.clone());
        let all = 0..model.masses.len();
        let one = |vertex| desc.check_vertex(vertex).map(|at| at as usize..at as usize + 1);
        match edit {
            SetAnchor(anchor) => self.set_anchor(id, anchor),
            Release(vertex) => self.release_vertex(id, vertex),
            ApplyForce(force) => {
                let (force, mass) = (validate::vector("force", force)?, record.mass());
                self.add_soft_forces(id, all, |vertex| force * (model.masses[vertex] / mass))
            }
            ApplyVertexForce(vertex, force) => {
                let force = validate::vector("force", force)?;
                self.add_soft_forces(id, one(vertex)?, |_| force)
            }
            ApplyImpulse(impulse) => {
                let gain = validate::vector("impulse", impulse)? / record.mass();
                self.change_soft_velocities(id, all, |_, velocity| velocity + gain)
            }
            ApplyVertexImpulse(vertex, impulse) => {
                let impulse = validate::vector("impulse", impulse)?;
                let kick = |vertex: usize, velocity| velocity + impulse / model.masses[vertex];
                self.change_soft_velocities(id, one(vertex)?, kick)
            }
            SetVelocity(velocity) => {
                let velocity = validate::vector("velocity", velocity)?;
                self.change_soft_velocities(id, all, |_, _| velocity)
            }
            SetVertexPositions(positions) => {
                desc.check_list("positions", &positions, validate::position)?;
                self.teleport_soft_body(id, positions)
            }
            Translate(offset) => {
                let offset = validate::position("offset", offset)?;
                self.teleport_soft_body(
                    id,
                    record.positions().iter().map(|at| at + offset).collect(),
                )
            }
            SetPressure(pressure) => {
                if desc.check_pressure(pressure)? == desc.pressure {
                    return Ok(());
                }
                let needs = [crate::Capability::Pressure];
                if !record.is_shared && self.needs_shared_solver(desc.solver, needs)? {
                    return self.rebuild_soft_body(id, |record| {
                        (record.desc.pressure, record.is_shared) = (pressure, true);
                    });
                }
                self.send_soft(id, &SoftBodyChange::Pressure(pressure))?;
                self.state.soft_bodies.records[id].desc.pressure = pressure;
                self.wake_around_soft_body(id)
            }
            SetMaterial(material) => {
                let material = material.validated().map_err(|error| error.within("material"))?;
                self.remodel(id, |desc| desc.material = material)
            }
            SetFilter(filter) => self.remodel(id, |desc| desc.filter = filter),
            SetEnabled(enabled) if enabled == desc.enabled => Ok(()),
            SetEnabled(enabled) => {
                if enabled {
                    self.check_vertices_inside(record.positions())?;
                }
                self.rebuild_soft_body(id, |record| {
                    (record.desc.enabled, record.sleeping) = (enabled, false);
                    record.forces.clear();
                })
            }
            SetUserData(user_data) => {
                self.state.soft_bodies.records[id].desc.user_data = user_data;
                Ok(())
            }
            Wake => self.send_soft(id, &SoftBodyChange::Wake),
        }
    }

    fn add_soft_forces(
        &mut self,
        id: SoftBodyId,
        vertices: Range<usize>,
        force: impl Fn(usize) -> Vec3,
    ) -> Result<()> {
        let record = &mut self.state.soft_bodies.records[id];
        if !record.desc.enabled || force(vertices.start) == Vec3::ZERO {
            return Ok(());
        }
        let is_first = record.forces.is_empty();
        record.forces.resize(record.model.masses.len(), Vec3::ZERO);
        vertices.for_each(|vertex| record.forces[vertex] += force(vertex));
        if is_first { self.send_soft(id, &SoftBodyChange::Wake) } else { Ok(()) }
    }

    fn change_soft_velocities(
        &mut self,
        id: SoftBodyId,
        vertices: Range<usize>,
        change: impl Fn(usize, Vec3) -> Vec3,
    ) -> Result<()> {
        let speed_cap = self.state.desc.max_linear_speed;
        self.state.soft_bodies.records[id].change_velocities(vertices, speed_cap, change);
        self.send_soft(id, &SoftBodyChange::Wake)
    }

    fn teleport_soft_body(&mut self, id: SoftBodyId, positions: Vec<Vec3>) -> Result<()> {
        self.check_vertices_inside(&positions)?;
        self.rebuild_soft_body(id, |record| {
            for anchor in record.desc.anchors.iter_mut().filter(|anchor| anchor.body.is_none()) {
                anchor.point = Some(positions[anchor.vertex as usize]);
            }
            record.desc.vertex_positions = positions;
        })
    }

    fn remodel(&mut self, id: SoftBodyId, change: impl FnOnce(&mut SoftBodyDesc)) -> Result<()> {
        self.rebuild_soft_body(id, |record| {
            change(&mut record.desc);
            record.model = Arc::new(SoftModel::new(&record.desc));
        })
    }
}
