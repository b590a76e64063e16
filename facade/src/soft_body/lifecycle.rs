//! Creating and removing soft bodies, and choosing their solver.

use anyphys_avbd::Solver;
use anyphys_core::internal::sort_compactly;
use anyphys_core::validate::Validate;
use glam::{Quat, Vec3};

use super::anchors::resolved_anchor;
use super::record::soft_body_slot;
use super::{SoftBodies, SoftBodyRecord};
use crate::backend::{Backend, SoftBodyBackend, SoftBodyChange, SoftBodySpec};
use crate::extension::Others;
use crate::rigid::{Rigid, limit_length};
use crate::{Capability, Error, Pose, Result, SoftBodyDesc, SoftBodyId, SoftMesh, SoftSolver};

/// How far from a soft body something may lie and still rest on it, in metres.
const RESTING_GAP: f32 = 0.05;

impl SoftBodies {
    pub(crate) fn create(&mut self, rigid: &mut Rigid, desc: SoftBodyDesc) -> Result<SoftBodyId> {
        let vertex_count = self.vertex_count + desc.mesh.vertices().len();
        if vertex_count > SoftMesh::MOST_IN_A_WORLD {
            return Err(Error::limit_reached(
                "vertices of soft bodies",
                SoftMesh::MOST_IN_A_WORLD as u64,
            ));
        }
        let record = checked_soft_body(rigid, desc)?;
        let id = self.records.insert(record)?;
        self.stepping = Some(super::step::STEPPING);
        self.enter_solver(rigid, id).inspect_err(|_| drop(self.records.retract(id)))?;
        self.vertex_count = vertex_count;
        self.wake_anchor_bodies(rigid, id)?;
        Ok(id)
    }

    pub(crate) fn remove(
        &mut self,
        rigid: &mut Rigid,
        others: &mut Others<'_>,
        id: SoftBodyId,
    ) -> Result<()> {
        self.records.get(id)?;
        self.wake_around(rigid, others, id)?;
        self.leave_solver(rigid, id)?;
        let record = self.records.remove(id)?;
        self.vertex_count -= record.positions().len();
        Ok(())
    }

    /// Gives an enabled body, as its record has it, to its solver.
    fn enter_solver(&mut self, rigid: &mut Rigid, id: SoftBodyId) -> Result<()> {
        let record = &self.records[id];
        if !record.desc.enabled {
            return Ok(());
        }
        if record.is_shared && self.shared.is_none() {
            self.shared = Some(Box::new(Solver::new(rigid.desc())));
        }
        self.list_holds(rigid, id, None);
        let (record, solver) = self.with_solver(rigid, id)?;
        let SoftBodyDesc { vertex_positions, vertex_velocities, pressure, .. } = &record.desc;
        let slot = soft_body_slot(id);
        let mut spec = SoftBodySpec::new(slot, &record.model, vertex_positions, vertex_velocities);
        (spec.pressure, spec.holds) = (*pressure, &record.holds);
        solver.create_soft_body(&spec)?;
        (record.sleeping, record.anchors_changed, record.velocities_changed) = Default::default();
        Ok(())
    }

    /// Takes an enabled body from its solver.
    fn leave_solver(&mut self, rigid: &mut Rigid, id: SoftBodyId) -> Result<()> {
        if !self.records[id].desc.enabled {
            return Ok(());
        }
        self.with_solver(rigid, id)?.1.remove_soft_body(soft_body_slot(id))
    }

    /// Makes a change that solvers take only in a new body, and wakes what was and is near.
    pub(super) fn rebuild(
        &mut self,
        rigid: &mut Rigid,
        others: &mut Others<'_>,
        id: SoftBodyId,
        change: impl FnOnce(&mut SoftBodyRecord),
    ) -> Result<()> {
        self.wake_around(rigid, others, id)?;
        self.leave_solver(rigid, id)?;
        let record = &mut self.records[id];
        change(record);
        record.refit();
        self.enter_solver(rigid, id).inspect_err(|_| {
            self.records[id].desc.enabled = false;
        })?;
        self.wake_around(rigid, others, id)
    }

    /// A body that is in a solver, and that solver.
    pub(super) fn with_solver<'a>(
        &'a mut self,
        rigid: &'a mut Rigid,
        id: SoftBodyId,
    ) -> Result<(&'a mut SoftBodyRecord, &'a mut dyn SoftBodyBackend)> {
        let record = &mut self.records[id];
        let solver = solver_of(record, &mut self.shared, rigid.backend_mut())?;
        Ok((record, solver))
    }

    /// Sends a change that wakes the body, if that is enabled.
    pub(super) fn send(
        &mut self,
        rigid: &mut Rigid,
        id: SoftBodyId,
        change: &SoftBodyChange<'_>,
    ) -> Result<()> {
        if self.records[id].desc.enabled {
            let (record, solver) = self.with_solver(rigid, id)?;
            solver.update_soft_body(soft_body_slot(id), change)?;
            record.sleeping = false;
        }
        Ok(())
    }

    pub(super) fn wake_around(
        &mut self,
        rigid: &mut Rigid,
        others: &mut Others<'_>,
        id: SoftBodyId,
    ) -> Result<()> {
        let record = &self.records[id];
        if record.desc.enabled {
            let near = record.outer_bounds().grown(RESTING_GAP);
            rigid.wake_within(&mut others.and(self), &near, None)?;
        }
        self.wake_anchor_bodies(rigid, id)
    }

    fn wake_anchor_bodies(&mut self, rigid: &mut Rigid, id: SoftBodyId) -> Result<()> {
        for index in 0..self.records[id].desc.anchors.len() {
            let anchor = self.records[id].desc.anchors[index];
            anchor.body.filter(|_| anchor.two_way).map_or(Ok(()), |body| rigid.wake_body(body))?;
        }
        Ok(())
    }
}

/// The record of a descriptor, with all that it leaves open filled in.
fn checked_soft_body(rigid: &Rigid, desc: SoftBodyDesc) -> Result<SoftBodyRecord> {
    let mut desc = desc.validated()?;
    let is_shared = needs_shared_solver(rigid, desc.solver, desc.capabilities())?
        || desc.solver == SoftSolver::Automatic && defeats_engines(&desc);
    let pose = Pose::new(desc.position, desc.rotation);
    if desc.vertex_positions.is_empty() {
        let rest = desc.mesh.vertices().iter();
        desc.vertex_positions = rest.map(|&vertex| pose.transform_point(vertex)).collect();
    }
    if desc.enabled {
        check_vertices_inside(rigid, &desc.vertex_positions)?;
    }
    desc.vertex_velocities.resize(desc.vertex_positions.len(), desc.velocity);
    for velocity in &mut desc.vertex_velocities {
        *velocity = limit_length(*velocity, rigid.desc().max_linear_speed);
    }
    (desc.position, desc.rotation, desc.velocity) = (Vec3::ZERO, Quat::IDENTITY, Vec3::ZERO);
    for (index, anchor) in desc.anchors.iter_mut().enumerate() {
        let resolved = resolved_anchor(rigid, *anchor, &desc.vertex_positions);
        *anchor = resolved.map_err(|error| error.within(format_args!("anchors[{index}]")))?;
    }
    sort_compactly(&mut desc.anchors, |a, b| a.vertex.cmp(&b.vertex));
    Ok(SoftBodyRecord::new(desc, is_shared))
}

pub(super) fn check_vertices_inside(rigid: &Rigid, positions: &[Vec3]) -> Result<()> {
    positions.iter().try_for_each(|&position| rigid.check_inside("position", position))
}

/// Whether a body that asks for `solver` and has these needs goes to the shared one.
pub(super) fn needs_shared_solver(
    rigid: &Rigid,
    solver: SoftSolver,
    needs: impl IntoIterator<Item = Capability>,
) -> Result<bool> {
    let backend = rigid.backend();
    let mut needs = [Capability::EngineSoftBodies].into_iter().chain(needs);
    let lacking = needs.find(|&capability| !backend.support(capability).is_usable());
    match (solver, lacking) {
        (SoftSolver::Engine, Some(capability)) => {
            Err(Error::Unsupported { capability, engine: rigid.engine() })
        }
        _ => Ok(solver == SoftSolver::Shared || lacking.is_some()),
    }
}

/// Whether an engine's own solver may get a body wrong: Rapier lets a vertex of very many ropes sink
/// through the floor, and a rope pass through the faces of its own body.
fn defeats_engines(desc: &SoftBodyDesc) -> bool {
    let (mesh, ropes) = (&desc.mesh, desc.mesh.rope_edges());
    let mut ends = ropes.as_flattened().to_vec();
    ends.sort_unstable();
    ends.chunk_by(u32::eq).any(|meeting| meeting.len() > 16)
        || desc.self_collision && !ropes.is_empty() && !mesh.triangles().is_empty()
}

pub(super) fn solver_of<'a>(
    record: &SoftBodyRecord,
    shared: &'a mut Option<Box<Solver>>,
    backend: &'a mut dyn Backend,
) -> Result<&'a mut dyn SoftBodyBackend> {
    let engine = backend.info().engine;
    match shared {
        Some(shared) if record.is_shared => Ok(&mut **shared),
        _ => backend
            .soft_bodies_mut()
            .ok_or(Error::Unsupported { capability: Capability::EngineSoftBodies, engine }),
    }
}
