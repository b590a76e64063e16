//! Creating and removing soft bodies, and choosing their solver.

use anyphys_avbd::Solver;
use anyphys_core::validate::Validate;
use glam::{Quat, Vec3};

use super::SoftBodyRecord;
use super::record::soft_body_slot;
use crate::backend::{SoftBodyBackend, SoftBodyChange, SoftBodySpec};
use crate::body::limit_length;
use crate::recording::Call;
use crate::world::{AsBackend, Dispatch};
use crate::{
    Capability, Error, Pose, Result, SoftBodyDesc, SoftBodyId, SoftMesh, SoftSolver, World,
};

/// How far from a soft body something may lie and still rest on it, in metres.
const RESTING_GAP: f32 = 0.05;

impl World {
    /// Creates a soft body.
    ///
    /// ```
    /// # use anyphys::prelude::*;
    /// # let mut world = World::new(WorldDesc::default())?;
    /// let sheet = SoftMesh::cloth([2.0, 2.0], [10, 10])?;
    /// let id = world.create_soft_body(SoftBodyDesc::new(&sheet).pin([0, 9]))?;
    /// world.step(1.0 / 60.0)?;
    /// assert!(world.soft_body(id)?.vertex_positions()[99].y < 0.0);
    /// # anyphys::Result::<()>::Ok(())
    /// ```
    pub fn create_soft_body(&mut self, desc: SoftBodyDesc) -> Result<SoftBodyId> {
        if self.is_recording() {
            let call = Call::CreateSoftBody(desc.clone());
            return self.record_with(call, |world| world.create_soft_body(desc));
        }
        let vertex_count = self.state.soft_bodies.vertex_count + desc.mesh.vertices().len();
        if vertex_count > SoftMesh::MOST_IN_A_WORLD {
            return Err(Error::limit_reached(
                "vertices of soft bodies",
                SoftMesh::MOST_IN_A_WORLD as u64,
            ));
        }
        let record = self.checked_soft_body(desc)?;
        let id = self.state.soft_bodies.records.insert(record)?;
        self.enter_solver(id).inspect_err(|_| drop(self.state.soft_bodies.records.retract(id)))?;
        self.state.soft_bodies.vertex_count = vertex_count;
        self.wake_anchor_bodies(id)?;
        Ok(id)
    }

    /// Removes a soft body, and wakes what lay on it or hung from it.
    pub fn remove_soft_body(&mut self, id: SoftBodyId) -> Result<()> {
        if self.is_recording() {
            return self.record(Call::RemoveSoftBody(id));
        }
        self.state.soft_bodies.records.get(id)?;
        self.wake_around_soft_body(id)?;
        self.leave_solver(id)?;
        let record = self.state.soft_bodies.records.remove(id)?;
        self.state.soft_bodies.vertex_count -= record.positions().len();
        Ok(())
    }

    /// The record of a descriptor, with all that it leaves open filled in.
    pub(crate) fn checked_soft_body(&self, desc: SoftBodyDesc) -> Result<SoftBodyRecord> {
        let mut desc = desc.validated()?;
        let is_shared = self.needs_shared_solver(desc.solver, desc.capabilities())?
            || desc.solver == SoftSolver::Automatic && defeats_engines(&desc);
        let pose = Pose::new(desc.position, desc.rotation);
        if desc.vertex_positions.is_empty() {
            let rest = desc.mesh.vertices().iter();
            desc.vertex_positions = rest.map(|&vertex| pose.transform_point(vertex)).collect();
        }
        if desc.enabled {
            self.check_vertices_inside(&desc.vertex_positions)?;
        }
        desc.vertex_velocities.resize(desc.vertex_positions.len(), desc.velocity);
        for velocity in &mut desc.vertex_velocities {
            *velocity = limit_length(*velocity, self.state.desc.max_linear_speed);
        }
        (desc.position, desc.rotation, desc.velocity) = (Vec3::ZERO, Quat::IDENTITY, Vec3::ZERO);
        for (index, anchor) in desc.anchors.iter_mut().enumerate() {
            let resolved = self.resolved_anchor(*anchor, &desc.vertex_positions);
            *anchor = resolved.map_err(|error| error.within(format_args!("anchors[{index}]")))?;
        }
        desc.anchors.sort_unstable_by_key(|anchor| anchor.vertex);
        Ok(SoftBodyRecord::new(desc, is_shared))
    }

    pub(super) fn check_vertices_inside(&self, positions: &[Vec3]) -> Result<()> {
        positions.iter().try_for_each(|&position| self.check_inside("position", position))
    }

    /// Whether a body that asks for `solver` and has these needs goes to the shared one.
    pub(super) fn needs_shared_solver(
        &self,
        solver: SoftSolver,
        needs: impl IntoIterator<Item = Capability>,
    ) -> Result<bool> {
        let backend = self.backend.get();
        let mut needs = [Capability::EngineSoftBodies].into_iter().chain(needs);
        let lacking = needs.find(|&capability| !backend.support(capability).is_usable());
        match (solver, lacking) {
            (SoftSolver::Engine, Some(capability)) => {
                Err(Error::Unsupported { capability, engine: self.engine() })
            }
            _ => Ok(solver == SoftSolver::Shared || lacking.is_some()),
        }
    }

    /// Gives an enabled body, as its record has it, to its solver.
    pub(crate) fn enter_solver(&mut self, id: SoftBodyId) -> Result<()> {
        let record = &self.state.soft_bodies.records[id];
        if !record.desc.enabled {
            return Ok(());
        }
        if record.is_shared && self.state.soft_bodies.shared.is_none() {
            self.state.soft_bodies.shared = Some(Box::new(Solver::new(&self.state.desc)));
        }
        self.state.list_holds(id, None);
        let (record, solver) = self.with_solver(id)?;
        let SoftBodyDesc { vertex_positions, vertex_velocities, pressure, .. } = &record.desc;
        let slot = soft_body_slot(id);
        let mut spec = SoftBodySpec::new(slot, &record.model, vertex_positions, vertex_velocities);
        (spec.pressure, spec.holds) = (*pressure, &record.holds);
        solver.create_soft_body(&spec)?;
        (record.sleeping, record.anchors_changed, record.velocities_changed) = Default::default();
        Ok(())
    }

    /// Takes an enabled body from its solver.
    pub(crate) fn leave_solver(&mut self, id: SoftBodyId) -> Result<()> {
        if !self.state.soft_bodies.records[id].desc.enabled {
            return Ok(());
        }
        self.with_solver(id)?.1.remove_soft_body(soft_body_slot(id))
    }

    /// Makes a change that solvers take only in a new body, and wakes what was and is near.
    pub(super) fn rebuild_soft_body(
        &mut self,
        id: SoftBodyId,
        change: impl FnOnce(&mut SoftBodyRecord),
    ) -> Result<()> {
        self.wake_around_soft_body(id)?;
        self.leave_solver(id)?;
        let record = &mut self.state.soft_bodies.records[id];
        change(record);
        record.refit();
        self.enter_solver(id).inspect_err(|_| {
            self.state.soft_bodies.records[id].desc.enabled = false;
        })?;
        self.wake_around_soft_body(id)
    }

    /// A body that is in a solver, and that solver.
    pub(super) fn with_solver(
        &mut self,
        id: SoftBodyId,
    ) -> Result<(&mut SoftBodyRecord, &mut dyn SoftBodyBackend)> {
        let soft_bodies = &mut self.state.soft_bodies;
        let record = &mut soft_bodies.records[id];
        let solver = solver_of(record, &mut soft_bodies.shared, &mut self.backend)?;
        Ok((record, solver))
    }

    /// Sends a change that wakes the body, if that is enabled.
    pub(super) fn send_soft(&mut self, id: SoftBodyId, change: &SoftBodyChange<'_>) -> Result<()> {
        if self.state.soft_bodies.records[id].desc.enabled {
            let (record, solver) = self.with_solver(id)?;
            solver.update_soft_body(soft_body_slot(id), change)?;
            record.sleeping = false;
        }
        Ok(())
    }

    pub(super) fn wake_around_soft_body(&mut self, id: SoftBodyId) -> Result<()> {
        let record = &self.state.soft_bodies.records[id];
        if record.desc.enabled {
            self.wake_within(&record.outer_bounds().grown(RESTING_GAP), None)?;
        }
        self.wake_anchor_bodies(id)
    }

    fn wake_anchor_bodies(&mut self, id: SoftBodyId) -> Result<()> {
        for index in 0..self.state.soft_bodies.records[id].desc.anchors.len() {
            let anchor = self.state.soft_bodies.records[id].desc.anchors[index];
            anchor.body.filter(|_| anchor.two_way).map_or(Ok(()), |body| self.wake_body(body))?;
        }
        Ok(())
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
    backend: &'a mut Dispatch,
) -> Result<&'a mut dyn SoftBodyBackend> {
    let engine = backend.get().info().engine;
    match shared {
        Some(shared) if record.is_shared => Ok(&mut **shared),
        _ => backend
            .get_mut()
            .soft_bodies_mut()
            .ok_or(Error::Unsupported { capability: Capability::EngineSoftBodies, engine }),
    }
}
