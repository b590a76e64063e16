//! Changing a soft body.

use std::ops::Range;
use std::sync::Arc;

use anyphys_core::internal::metered;
use anyphys_core::validate::{self, Validate};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::SoftBodies;
use super::lifecycle::{check_vertices_inside, needs_shared_solver};
use crate::backend::{SoftBodyChange, SoftModel};
use crate::extension::Others;
use crate::rigid::Rigid;
use crate::{CollisionFilter, Result, SoftAnchor, SoftBodyDesc, SoftBodyId, SoftMaterial};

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

impl SoftBodies {
    /// Changes a live soft body.
    pub(crate) fn edit(
        &mut self,
        rigid: &mut Rigid,
        others: &mut Others<'_>,
        id: SoftBodyId,
        edit: SoftBodyEdit,
    ) -> Result<()> {
        use SoftBodyEdit::*;
        let record = &self.records[id];
        let (desc, model) = (&record.desc, record.model.clone());
        let all = 0..model.masses.len();
        let one = |vertex| desc.check_vertex(vertex).map(|at| at as usize..at as usize + 1);
        match edit {
            SetAnchor(anchor) => self.set_anchor(rigid, others, id, anchor),
            Release(vertex) => self.release_vertex(rigid, others, id, vertex),
            ApplyForce(force) => {
                let (force, mass) = (validate::vector("force", force)?, record.mass());
                self.add_forces(rigid, id, all, |vertex| force * (model.masses[vertex] / mass))
            }
            ApplyVertexForce(vertex, force) => {
                let force = validate::vector("force", force)?;
                self.add_forces(rigid, id, one(vertex)?, |_| force)
            }
            ApplyImpulse(impulse) => {
                let gain = validate::vector("impulse", impulse)? / record.mass();
                self.change_velocities(rigid, id, all, |_, velocity| velocity + gain)
            }
            ApplyVertexImpulse(vertex, impulse) => {
                let impulse = validate::vector("impulse", impulse)?;
                let kick = |vertex: usize, velocity| velocity + impulse / model.masses[vertex];
                self.change_velocities(rigid, id, one(vertex)?, kick)
            }
            SetVelocity(velocity) => {
                let velocity = validate::vector("velocity", velocity)?;
                self.change_velocities(rigid, id, all, |_, _| velocity)
            }
            SetVertexPositions(positions) => {
                desc.check_list("positions", &positions, validate::position)?;
                self.teleport(rigid, others, id, positions)
            }
            Translate(offset) => {
                let offset = validate::position("offset", offset)?;
                self.teleport(
                    rigid,
                    others,
                    id,
                    record.positions().iter().map(|at| at + offset).collect(),
                )
            }
            SetPressure(pressure) => {
                if desc.check_pressure(pressure)? == desc.pressure {
                    return Ok(());
                }
                let needs = [crate::Capability::Pressure];
                if !record.is_shared && needs_shared_solver(rigid, desc.solver, needs)? {
                    return self.rebuild(rigid, others, id, |record| {
                        (record.desc.pressure, record.is_shared) = (pressure, true);
                    });
                }
                self.send(rigid, id, &SoftBodyChange::Pressure(pressure))?;
                self.records[id].desc.pressure = pressure;
                self.wake_around(rigid, others, id)
            }
            SetMaterial(material) => {
                let material = material.validated().map_err(|error| error.within("material"))?;
                self.remodel(rigid, others, id, |desc| desc.material = material)
            }
            SetFilter(filter) => self.remodel(rigid, others, id, |desc| desc.filter = filter),
            SetEnabled(enabled) if enabled == desc.enabled => Ok(()),
            SetEnabled(enabled) => {
                if enabled {
                    check_vertices_inside(rigid, record.positions())?;
                }
                self.rebuild(rigid, others, id, |record| {
                    (record.desc.enabled, record.sleeping) = (enabled, false);
                    record.forces.clear();
                })
            }
            SetUserData(user_data) => {
                self.records[id].desc.user_data = user_data;
                Ok(())
            }
            Wake => self.send(rigid, id, &SoftBodyChange::Wake),
        }
    }

    fn add_forces(
        &mut self,
        rigid: &mut Rigid,
        id: SoftBodyId,
        vertices: Range<usize>,
        force: impl Fn(usize) -> Vec3,
    ) -> Result<()> {
        let record = &mut self.records[id];
        if !record.desc.enabled || force(vertices.start) == Vec3::ZERO {
            return Ok(());
        }
        let is_first = record.forces.is_empty();
        record.forces.resize(record.model.masses.len(), Vec3::ZERO);
        vertices.for_each(|vertex| record.forces[vertex] += force(vertex));
        if is_first { self.send(rigid, id, &SoftBodyChange::Wake) } else { Ok(()) }
    }

    fn change_velocities(
        &mut self,
        rigid: &mut Rigid,
        id: SoftBodyId,
        vertices: Range<usize>,
        change: impl Fn(usize, Vec3) -> Vec3,
    ) -> Result<()> {
        let speed_cap = rigid.desc().max_linear_speed;
        self.records[id].change_velocities(vertices, speed_cap, change);
        self.send(rigid, id, &SoftBodyChange::Wake)
    }

    fn teleport(
        &mut self,
        rigid: &mut Rigid,
        others: &mut Others<'_>,
        id: SoftBodyId,
        positions: Vec<Vec3>,
    ) -> Result<()> {
        check_vertices_inside(rigid, &positions)?;
        self.rebuild(rigid, others, id, |record| {
            for anchor in record.desc.anchors.iter_mut().filter(|anchor| anchor.body.is_none()) {
                anchor.point = Some(positions[anchor.vertex as usize]);
            }
            record.desc.vertex_positions = positions;
        })
    }

    fn remodel(
        &mut self,
        rigid: &mut Rigid,
        others: &mut Others<'_>,
        id: SoftBodyId,
        change: impl FnOnce(&mut SoftBodyDesc),
    ) -> Result<()> {
        self.rebuild(rigid, others, id, |record| {
            change(&mut record.desc);
            record.model = Arc::new(SoftModel::new(&record.desc));
        })
    }
}
