//! Reading a soft body.

use std::fmt::{self, Debug};
use std::ops::Deref;

use glam::Vec3;

use super::SoftBodyRecord;
use crate::{
    Bounds, CollisionFilter, Error, Result, SoftAnchor, SoftBodyDesc, SoftBodyId, SoftMaterial,
    SoftMesh, SoftSolver, World,
};

/// A soft body whose id was checked: a [`SoftBody`] to read, or a [`SoftBodyMut`] to read and
/// change.
///
/// Reading never calls the engine. Vectors are in world space, and vertices have their mesh's
/// numbers.
#[derive(Clone, Copy)]
pub struct SoftBodyView<W> {
    pub(super) world: W,
    pub(super) id: SoftBodyId,
}

/// A soft body to read, from [`World::soft_body`].
pub type SoftBody<'world> = SoftBodyView<&'world World>;
/// A soft body to read and change, from [`World::soft_body_mut`].
pub type SoftBodyMut<'world> = SoftBodyView<&'world mut World>;

impl<W: Deref<Target = World>> SoftBodyView<W> {
    fn record(&self) -> &SoftBodyRecord {
        &self.world.areas().soft_bodies.records[self.id]
    }

    /// Its id.
    pub fn id(&self) -> SoftBodyId {
        self.id
    }

    /// The game's number for it.
    pub fn user_data(&self) -> u64 {
        self.record().desc.user_data
    }

    /// What simulates it: never [`SoftSolver::Automatic`].
    pub fn solver(&self) -> SoftSolver {
        if self.record().is_shared { SoftSolver::Shared } else { SoftSolver::Engine }
    }

    /// Its rest shape.
    pub fn mesh(&self) -> &SoftMesh {
        &self.record().desc.mesh
    }

    /// How many vertices it has.
    pub fn vertex_count(&self) -> usize {
        self.vertex_positions().len()
    }

    /// Where each vertex is, in metres.
    pub fn vertex_positions(&self) -> &[Vec3] {
        self.record().positions()
    }

    /// Each vertex's velocity, in m/s.
    pub fn vertex_velocities(&self) -> &[Vec3] {
        &self.record().desc.vertex_velocities
    }

    /// Each vertex's mass, in kg.
    pub fn vertex_masses(&self) -> &[f32] {
        &self.record().model.masses
    }

    /// Fills a renderer's buffers with a position in metres and a unit normal for each vertex that
    /// the mesh was made from, repeated ones included. A vertex with no triangle has a zero normal.
    ///
    /// Each buffer takes three floats for each of [`SoftMesh::source_vertices`], or is empty and
    /// left out.
    pub fn copy_vertices(&self, positions: &mut [f32], normals: &mut [f32]) -> Result<()> {
        let (mesh, points) = (self.mesh(), self.vertex_positions());
        let sources = mesh.source_vertices();
        for (name, length) in [("positions", positions.len()), ("normals", normals.len())] {
            if length != 0 && length != 3 * sources.len() {
                let allowed = format_args!("empty or {} floats long", 3 * sources.len());
                return Err(Error::invalid(name, format_args!("{length} floats long"), allowed));
            }
        }
        for (target, &vertex) in positions.as_chunks_mut().0.iter_mut().zip(sources) {
            *target = points[vertex as usize].to_array();
        }
        for (target, &vertex) in normals.as_chunks_mut().0.iter_mut().zip(sources) {
            *target = mesh.normal_at(points, vertex as usize).to_array();
        }
        Ok(())
    }

    /// Its mass, in kg.
    pub fn mass(&self) -> f32 {
        self.record().mass()
    }

    /// Its centre of mass, in metres.
    pub fn center_of_mass(&self) -> Vec3 {
        self.record().mean(self.vertex_positions())
    }

    /// The velocity of its centre of mass, in m/s.
    pub fn velocity(&self) -> Vec3 {
        self.record().mean(self.vertex_velocities())
    }

    /// The volume of its tetrahedra, or else inside its closed surface, in m³; otherwise 0.
    pub fn volume(&self) -> f32 {
        self.mesh().volume_at(self.vertex_positions())
    }

    /// The box around its vertices.
    pub fn bounds(&self) -> Bounds {
        self.record().bounds
    }

    /// The pressure of its gas at the rest volume, in Pa.
    pub fn pressure(&self) -> f32 {
        self.record().desc.pressure
    }

    /// Its material.
    pub fn material(&self) -> SoftMaterial {
        self.record().desc.material
    }

    /// What it touches.
    pub fn filter(&self) -> CollisionFilter {
        self.record().desc.filter
    }

    /// Its pins and attachments in the order of their vertices, each with its point.
    pub fn anchors(&self) -> &[SoftAnchor] {
        &self.record().desc.anchors
    }

    /// Whether it is asleep.
    pub fn is_sleeping(&self) -> bool {
        self.record().sleeping
    }

    /// Whether it takes part in steps and queries.
    pub fn is_enabled(&self) -> bool {
        self.record().desc.enabled
    }

    /// A descriptor that creates it as it is now, but awake.
    pub fn desc(&self) -> SoftBodyDesc {
        self.record().desc.clone()
    }
}

impl<W: Deref<Target = World>> Debug for SoftBodyView<W> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("SoftBody")
            .field("id", &self.id)
            .field("mesh", self.mesh())
            .field("solver", &self.solver())
            .finish_non_exhaustive()
    }
}
