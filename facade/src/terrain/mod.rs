//! Terrains: ground with a surface for each cell, which can be edited in place.
//!
//! A terrain is cut into chunks. Each is a fixed body with a collider for each surface in it, so
//! materials and user data reach contacts, hits, wheels and characters as those of any collider do.
//! An edit replaces the shapes of its own chunks, and the corrections hide the seams between them.

mod api;
mod chunk;
mod desc;
mod heights;
mod hooks;
mod layout;
mod paint;
mod view;

use std::collections::BTreeMap;
use std::sync::Arc;

use anyphys_core::validate::{self, Validate};
use glam::{IVec3, Vec3};

use self::chunk::{Chunk, Draft};
pub use self::desc::{CellBlock, HeightPatch, TerrainDesc, TerrainEdit, TerrainSurface};
use self::layout::{Layout, Span};
pub use self::view::{Terrain, TerrainMut, TerrainView};
use crate::extension::Others;
use crate::rigid::{Observer, RESTING_GAP, Rigid};
use crate::store::{Arena, IdOrder};
use crate::{
    BodyId, Bounds, Capability, ColliderEdit, ColliderId, CollisionFilter, Error, Pose, Result,
    Shape, TerrainId,
};

/// The most cells in the chunks of all terrains of a world. A mesh's triangle counts as 16.
const MOST_CELLS: u64 = 1 << 27;

/// The terrains of a world.
#[derive(Clone, Debug)]
pub(crate) struct Terrains {
    /// Shared with checkpoints until one is edited.
    records: Arena<TerrainId, Arc<TerrainRecord>>,
    cell_count: u64,
}

#[derive(Clone, Debug)]
struct TerrainRecord {
    layout: Layout,
    pose: Pose,
    surfaces: Vec<TerrainSurface>,
    filter: CollisionFilter,
    user_data: u64,
    chunks: BTreeMap<[i32; 3], Chunk>,
    cell_count: u64,
}

impl TerrainRecord {
    fn desc(&self) -> TerrainDesc {
        let (shape, voxel_size) = match &self.layout {
            Layout::Heights { samples, spacing, holes } => {
                let all = self.heights([0; 2], samples.to_array());
                let field = all.and_then(|all| {
                    Shape::height_field_with_holes(
                        all.samples,
                        *spacing,
                        all.heights,
                        holes.iter().copied(),
                    )
                });
                (Some(field.expect("each height was checked")), Vec3::ONE)
            }
            Layout::Mesh { shape, .. } => (Some(shape.clone()), Vec3::ONE),
            Layout::Voxels { size } => (None, *size),
        };
        let blocks = self.chunks.iter().filter_map(|(&key, chunk)| {
            let (span, all) = (self.layout.cells_of(key.into()), &chunk.cells.surfaces[..]);
            let surfaces = if all.iter().all(|&it| it == all[0]) { &all[..1] } else { all };
            let is_blank = shape.is_some() && surfaces == [0];
            (!is_blank).then(|| {
                CellBlock::new(
                    span.low.into(),
                    span.size().as_uvec3().into(),
                    surfaces.iter().copied(),
                )
            })
        });
        let (blocks, &Self { pose, filter, user_data, .. }) = (blocks.collect(), self);
        TerrainDesc {
            shape,
            voxel_size,
            pose,
            surfaces: self.surfaces.clone(),
            blocks,
            filter,
            user_data,
        }
    }

    fn surface_of(&self, cell: IVec3) -> Option<u8> {
        let one = Span { low: cell, high: cell.saturating_add(IVec3::ONE) };
        let key = self.layout.chunks_of(&one).cells().next()?;
        let surface =
            self.chunks.get(&key.to_array())?.cells.surfaces[self.layout.cells_of(key).index(cell)];
        (surface != CellBlock::EMPTY).then_some(surface)
    }

    /// Wakes what lies near a box of its own frame.
    fn wake(&self, rigid: &mut Rigid, observer: &mut dyn Observer, bounds: &Bounds) -> Result<()> {
        rigid.wake_within(observer, &bounds.transformed(&self.pose).grown(RESTING_GAP), None)
    }

    /// Changes the colliders of one surface, or of all, and wakes what lies on them.
    fn edit_colliders(
        &self,
        rigid: &mut Rigid,
        observer: &mut dyn Observer,
        only: Option<u8>,
        edits: &[ColliderEdit],
    ) -> Result<()> {
        let colliders = self.chunks.values().flat_map(|chunk| &chunk.colliders);
        for &(_, id) in colliders.filter(|(surface, _)| only.is_none_or(|only| only == *surface)) {
            for edit in edits {
                rigid.edit_collider(observer, id, edit.clone())?;
            }
            rigid.wake_within(observer, &rigid.collider_bounds(id).grown(RESTING_GAP), None)?;
        }
        Ok(())
    }
}

fn check_surface(rigid: &Rigid, surface: &TerrainSurface) -> Result<()> {
    surface.material.validated().map_err(|error| error.within("material"))?;
    surface.material.static_friction.map_or(Ok(()), |_| rigid.require(Capability::StaticFriction))
}

impl Terrains {
    /// The ids that it hands out next.
    pub(crate) fn unused_ids(&self) -> IdOrder<TerrainId> {
        self.records.unused()
    }

    /// Fixes the ids that its next objects get, while it has none.
    pub(crate) fn reserve_ids(&mut self, order: &IdOrder<TerrainId>) -> Result<()> {
        self.records.reserve_ids(order)
    }

    pub(crate) fn descs(&self) -> impl Iterator<Item = (TerrainId, TerrainDesc)> {
        self.records.iter().map(|(id, record)| (id, record.desc()))
    }

    /// A terrain's bodies and their colliders, in the order in which its description creates them.
    pub(crate) fn bodies(&self, id: TerrainId) -> impl Iterator<Item = (BodyId, Vec<ColliderId>)> {
        let chunks = self.records[id].chunks.values();
        chunks.map(|chunk| (chunk.body, chunk.colliders.iter().map(|&(_, id)| id).collect()))
    }

    pub(crate) fn create(
        &mut self,
        rigid: &mut Rigid,
        others: &mut Others<'_>,
        desc: TerrainDesc,
    ) -> Result<TerrainId> {
        rigid.require(Capability::Terrain)?;
        let (layout, pose) = (Layout::of(&desc)?, validate::pose("pose", desc.pose)?);
        rigid.check_inside("pose.position", pose.position)?;
        validate::in_range("surfaces.len()", desc.surfaces.len(), 1..=CellBlock::EMPTY.into())?;
        for (index, surface) in desc.surfaces.iter().enumerate() {
            check_surface(rigid, surface)
                .map_err(|error| error.within(format_args!("surfaces[{index}]")))?;
        }
        let TerrainDesc { shape, surfaces, blocks, filter, user_data, .. } = desc;
        let mut record = TerrainRecord {
            layout,
            pose,
            surfaces,
            filter,
            user_data,
            chunks: BTreeMap::new(),
            cell_count: 0,
        };
        let mut draft = Draft::new(MOST_CELLS - self.cell_count);
        if shape.is_some() {
            for key in record.layout.chunks_of(&record.layout.span()).cells() {
                draft.add(&record, key, shape.as_ref())?;
            }
        }
        for (index, block) in blocks.iter().enumerate() {
            record
                .paint(&mut draft, block)
                .map_err(|error| error.within(format_args!("blocks[{index}]")))?;
        }
        let id = self.records.next_id()?;
        record.commit(rigid, &mut others.and(self), id, draft)?;
        if rigid.bodies().len() > record.chunks.len() {
            record.edit_colliders(rigid, &mut others.and(self), None, &[])?;
        }
        self.cell_count += record.cell_count;
        self.records.insert(Arc::new(record))
    }

    pub(crate) fn remove(
        &mut self,
        rigid: &mut Rigid,
        others: &mut Others<'_>,
        id: TerrainId,
    ) -> Result<()> {
        let bodies = Vec::from_iter(self.records.get(id)?.chunks.values().map(|chunk| chunk.body));
        rigid.remove_owned_bodies(&mut others.and(self), &bodies, |engine, slots| {
            engine.remove_bodies(slots)
        })?;
        self.cell_count -= self.records.remove(id)?.cell_count;
        Ok(())
    }

    fn edit(
        &mut self,
        rigid: &mut Rigid,
        others: &mut Others<'_>,
        id: TerrainId,
        edit: TerrainEdit,
    ) -> Result<()> {
        let (record, observer) = (Arc::make_mut(&mut self.records[id]), &mut others.alone());
        let (mut draft, before) = (Draft::new(MOST_CELLS - self.cell_count), record.cell_count);
        match edit {
            TerrainEdit::SetHeights(patch) => {
                record.set_heights(rigid, observer, id, draft, &patch)
            }
            TerrainEdit::SetCells(block) => {
                let changed = record.paint(&mut draft, &block)?;
                let changed = Vec::from_iter(changed.iter().map(|span| record.bounds_of(span)));
                record.commit(rigid, observer, id, draft)?;
                self.cell_count = self.cell_count + record.cell_count - before;
                changed.iter().try_for_each(|bounds| record.wake(rigid, observer, bounds))
            }
            TerrainEdit::SetSurface(index, surface) => {
                let count = record.surfaces.len();
                validate::in_range(
                    "index",
                    usize::from(index),
                    0..=count.min(usize::from(CellBlock::EMPTY) - 1),
                )?;
                check_surface(rigid, &surface).map_err(|error| error.within("surface"))?;
                record.surfaces.resize(count.max(usize::from(index) + 1), surface);
                record.surfaces[usize::from(index)] = surface;
                let edits = [
                    ColliderEdit::SetMaterial(surface.material),
                    ColliderEdit::SetUserData(surface.user_data),
                ];
                record.edit_colliders(rigid, observer, Some(index), &edits)
            }
            TerrainEdit::SetFilter(filter) => {
                record.filter = filter;
                record.edit_colliders(rigid, observer, None, &[ColliderEdit::SetFilter(filter)])
            }
        }
    }
}

fn too_many_cells() -> Error {
    Error::limit_reached("cells of all terrains", MOST_CELLS)
}
