//! Chunks as bodies and colliders.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{IVec3, Vec3};
use smallvec::SmallVec;

use super::layout::{Cells, Layout};
use super::{CellBlock, MOST_CELLS, TerrainRecord, too_many_cells};
use crate::hash::StateHasher;
use crate::rigid::{Observer, Owner, Rigid};
use crate::store::SlotSet;
use crate::{BodyDesc, BodyId, ColliderDesc, ColliderEdit, ColliderId, Result, Shape, TerrainId};

#[derive(Clone, Debug)]
pub(super) struct Chunk {
    pub(super) body: BodyId,
    /// By surface, in rising order.
    pub(super) colliders: SmallVec<[(u8, ColliderId); 1]>,
    pub(super) cells: Arc<Cells>,
    /// The hash of those.
    pub(super) digest: u64,
}

/// A chunk as it is to be.
pub(super) struct Changed {
    pub(super) cells: Cells,
    /// The surfaces whose shapes are out of date.
    pub(super) stale: SlotSet,
}

/// The changes of one call. The world has none of them until all are checked.
pub(super) struct Draft {
    chunks: BTreeMap<[i32; 3], Changed>,
    /// How many cells may still be added, and gone through.
    room: u64,
    work: u64,
}

impl Draft {
    pub(super) fn new(room: u64) -> Self {
        Self { chunks: BTreeMap::new(), room, work: 2 * MOST_CELLS }
    }

    pub(super) fn spend(&mut self, cells: u64) -> Result<()> {
        self.work = self.work.checked_sub(cells).ok_or_else(too_many_cells)?;
        Ok(())
    }

    pub(super) fn has(&self, key: IVec3) -> bool {
        self.chunks.contains_key(&key.to_array())
    }

    /// The chunk to change: as the draft or the terrain has it, or else as `shape` starts it.
    pub(super) fn add(
        &mut self,
        terrain: &TerrainRecord,
        key: IVec3,
        shape: Option<&Shape>,
    ) -> Result<&mut Changed> {
        if !self.has(key) && !terrain.chunks.contains_key(&key.to_array()) {
            self.room = self.room.checked_sub(terrain.weight(key)).ok_or_else(too_many_cells)?;
        }
        Ok(self.chunks.entry(key.to_array()).or_insert_with(|| {
            let known = terrain.chunks.get(&key.to_array()).map(|chunk| Cells::clone(&chunk.cells));
            Changed {
                cells: known.unwrap_or_else(|| terrain.layout.blank(key, shape)),
                stale: SlotSet::default(),
            }
        }))
    }
}

impl Cells {
    /// The surfaces that it has.
    pub(super) fn used(&self) -> SlotSet {
        let mut used = SlotSet::default();
        let runs = self.surfaces.chunk_by(u8::eq).map(|run| run[0]);
        runs.filter(|&it| it != CellBlock::EMPTY).for_each(|it| used.set(it.into(), true));
        used
    }

    fn digest(&self) -> u64 {
        let mut hasher = StateHasher::default();
        hasher.value(&(serde_bytes::Bytes::new(&self.surfaces), &self.heights));
        hasher.finish()
    }
}

impl TerrainRecord {
    /// What a chunk counts toward the limit of cells.
    pub(super) fn weight(&self, key: IVec3) -> u64 {
        self.layout.cells_of(key).count()
            * if matches!(self.layout, Layout::Mesh { .. }) { 16 } else { 1 }
    }

    fn collider(&self, key: IVec3, surface: u8, shape: Shape) -> ColliderDesc {
        let own = self.surfaces[usize::from(surface)];
        let desc =
            ColliderDesc::from(shape).position(self.layout.place(self.layout.cells_of(key).low));
        desc.material(own.material).filter(self.filter).user_data(own.user_data)
    }

    /// Voxels have no chunk where they have no ground.
    fn is_vacant(&self, cells: &Cells) -> bool {
        matches!(self.layout, Layout::Voxels { .. })
            && cells.surfaces.iter().all(|&it| it == CellBlock::EMPTY)
    }

    /// Makes a draft real. It wakes nothing but what lay on a chunk that is gone.
    pub(super) fn commit(
        &mut self,
        rigid: &mut Rigid,
        observer: &mut dyn Observer,
        id: TerrainId,
        draft: Draft,
    ) -> Result<()> {
        let (old, new): (Vec<_>, Vec<_>) =
            draft.chunks.into_iter().partition(|(key, _)| self.chunks.contains_key(key));
        // New bodies first, since they are all that can be refused.
        let new = new
            .into_iter()
            .map(|(key, it)| (IVec3::from(key), it.cells))
            .filter(|it| !self.is_vacant(&it.1))
            .collect();
        self.add_chunks(rigid, observer, id, new)?;
        for (key, changed) in old.into_iter().filter(|(_, changed)| changed.stale.len() > 0) {
            if self.is_vacant(&changed.cells) {
                rigid.remove_owned_bodies(
                    observer,
                    &[self.chunks[&key].body],
                    |engine, slots| engine.remove_bodies(slots),
                )?;
                self.chunks.remove(&key);
                self.cell_count -= self.weight(key.into());
            } else {
                self.reshape(rigid, observer, key.into(), changed)?;
            }
        }
        Ok(())
    }

    fn add_chunks(
        &mut self,
        rigid: &mut Rigid,
        observer: &mut dyn Observer,
        id: TerrainId,
        new: Vec<(IVec3, Cells)>,
    ) -> Result<()> {
        rigid.check_room_for(new.len())?;
        let (mut descs, mut surfaces) = (Vec::new(), Vec::new());
        for (key, cells) in &new {
            // All share the terrain's pose, so that a shift of the origin rounds them alike.
            let mut body = BodyDesc::fixed().pose(self.pose).user_data(self.user_data);
            for surface in cells.used().iter().map(|it| it as u8) {
                if let Some(shape) = self.layout.shape(*key, cells, surface) {
                    body = body.collider(self.collider(*key, surface, shape));
                    surfaces.push(surface);
                }
            }
            descs.push(
                rigid.checked_body(body.mass(1.0).center_of_mass(Vec3::ZERO).inertia([1.0; 3]))?,
            );
        }
        let bodies =
            rigid.create_owned_bodies(observer, descs, Owner::Terrain(id), |engine, specs| {
                engine.create_bodies(specs)
            })?;
        let mut surfaces = surfaces.into_iter();
        for ((key, cells), body) in new.into_iter().zip(bodies) {
            let colliders = rigid.bodies()[body].colliders.iter().zip(&mut surfaces);
            let colliders: SmallVec<_> = colliders.map(|(&id, surface)| (surface, id)).collect();
            colliders.iter().for_each(|&(_, id)| self.number_triangles(rigid, id));
            self.cell_count += self.weight(key);
            self.chunks.insert(
                key.into(),
                Chunk { body, colliders, digest: cells.digest(), cells: Arc::new(cells) },
            );
        }
        Ok(())
    }

    fn reshape(
        &mut self,
        rigid: &mut Rigid,
        observer: &mut dyn Observer,
        key: IVec3,
        changed: Changed,
    ) -> Result<()> {
        let Chunk { body, mut colliders, .. } = self.chunks[&key.to_array()].clone();
        for surface in changed.stale.iter().map(|it| it as u8).filter(|&it| it != CellBlock::EMPTY)
        {
            let place = colliders.binary_search_by_key(&surface, |&(surface, _)| surface);
            match (place, self.layout.shape(key, &changed.cells, surface)) {
                (Ok(at), Some(shape)) => {
                    rigid.edit_collider(observer, colliders[at].1, ColliderEdit::SetShape(shape))?
                }
                (Ok(at), None) => rigid.remove_collider(observer, colliders.remove(at).1)?,
                (Err(at), Some(shape)) => {
                    let id = rigid.create_collider(
                        observer,
                        body,
                        self.collider(key, surface, shape),
                    )?;
                    self.number_triangles(rigid, id);
                    colliders.insert(at, (surface, id));
                }
                (Err(_), None) => {}
            }
        }
        let chunk = Chunk {
            body,
            colliders,
            digest: changed.cells.digest(),
            cells: Arc::new(changed.cells),
        };
        self.chunks.insert(key.into(), chunk);
        Ok(())
    }

    /// Only a mesh has triangles that the game knows.
    fn number_triangles(&self, rigid: &mut Rigid, collider: ColliderId) {
        if !matches!(self.layout, Layout::Mesh { .. }) {
            rigid.hide_triangles(collider);
        }
    }
}
