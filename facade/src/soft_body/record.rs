//! What the world keeps of a soft body.

use std::sync::Arc;

use anyphys_core::internal::Id;
use glam::Vec3;

use super::ray::Patches;
use crate::backend::{SoftBodySlot, SoftHold, SoftModel};
use crate::hash::StateHasher;
use crate::rigid::limit_length;
use crate::{Bounds, SoftBodyDesc, SoftBodyId};

#[derive(Clone, Debug)]
pub(super) struct SoftBodyRecord {
    /// As it is now: `vertex_positions` and `vertex_velocities` are full and current, and `anchors`
    /// all have their point and are sorted by vertex.
    pub(super) desc: SoftBodyDesc,
    pub(super) model: Arc<SoftModel>,
    /// Whether the shared solver has it, and not the engine.
    pub(super) is_shared: bool,
    pub(super) sleeping: bool,
    /// Around its vertices.
    pub(super) bounds: Bounds,
    pub(super) patches: Patches,
    /// The forces of the next step: one for each vertex, or none.
    pub(super) forces: Vec<Vec3>,
    /// What its solver was last told.
    pub(super) holds: Vec<SoftHold>,
    pub(super) pins: Vec<(u32, Vec3)>,
    /// What its solver has yet to be told, so that many small edits cost one call.
    pub(super) anchors_changed: bool,
    pub(super) velocities_changed: bool,
}

#[inline]
pub(super) fn soft_body_slot(body: SoftBodyId) -> SoftBodySlot {
    SoftBodySlot(body.index())
}

impl SoftBodyRecord {
    pub(super) fn new(desc: SoftBodyDesc, is_shared: bool) -> Self {
        let mut record = Self {
            model: Arc::new(SoftModel::new(&desc)),
            desc,
            is_shared,
            sleeping: false,
            bounds: Bounds::default(),
            patches: Patches::default(),
            forces: Vec::new(),
            holds: Vec::new(),
            pins: Vec::new(),
            anchors_changed: false,
            velocities_changed: false,
        };
        record.refit();
        record
    }

    pub(super) fn positions(&self) -> &[Vec3] {
        &self.desc.vertex_positions
    }

    pub(super) fn mass(&self) -> f32 {
        self.model.masses.iter().map(|&mass| f64::from(mass)).sum::<f64>() as f32
    }

    /// The mean of a value of each vertex, weighted by mass.
    pub(super) fn mean(&self, values: &[Vec3]) -> Vec3 {
        let terms = values.iter().zip(&self.model.masses);
        let sum: glam::DVec3 = terms.map(|(value, &mass)| value.as_dvec3() * f64::from(mass)).sum();
        (sum / f64::from(self.mass())).as_vec3()
    }

    /// Around its surface.
    pub(super) fn outer_bounds(&self) -> Bounds {
        self.bounds.grown(0.5 * self.desc.material.thickness)
    }

    /// Follows a change of its positions.
    pub(super) fn refit(&mut self) {
        self.bounds = Bounds::around(self.positions().iter().copied()).unwrap_or_default();
        self.patches.refit(&self.desc.mesh, &self.desc.vertex_positions);
    }

    /// Gives each vertex that is not pinned `change(vertex, velocity)`, within `speed_cap`.
    pub(super) fn change_velocities(
        &mut self,
        vertices: impl Iterator<Item = usize>,
        speed_cap: f32,
        change: impl Fn(usize, Vec3) -> Vec3,
    ) {
        for vertex in vertices {
            let anchor = self.anchor_index(vertex as u32).map(|index| self.desc.anchors[index]);
            if !anchor.is_ok_and(|anchor| !anchor.two_way) {
                let velocity = &mut self.desc.vertex_velocities[vertex];
                *velocity = limit_length(change(vertex, *velocity), speed_cap);
            }
        }
        self.velocities_changed = true;
    }

    /// Where a vertex's anchor is in the list, or where it would go.
    pub(super) fn anchor_index(&self, vertex: u32) -> Result<usize, usize> {
        self.desc.anchors.binary_search_by_key(&vertex, |anchor| anchor.vertex)
    }

    pub(super) fn hash(&self, hasher: &mut StateHasher) {
        let Self {
            desc,
            forces,
            sleeping,
            is_shared,
            // These follow from the descriptor.
            model: _,
            bounds: _,
            patches: _,
            holds: _,
            pins: _,
            anchors_changed: _,
            velocities_changed: _,
        } = self;
        let mut desc = desc.clone().user_data(0);
        // An id's number has its world's tag.
        for anchor in &mut desc.anchors {
            anchor.body.take().into_iter().for_each(|body| hasher.id(body));
        }
        hasher.value(&(desc, forces, sleeping, is_shared));
    }
}
