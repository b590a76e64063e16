//! The part that terrains take in what a world does.

use std::sync::Arc;

use glam::Vec3;

use super::{Layout, TerrainRecord, Terrains};
use crate::extension::Extension;
use crate::hash::StateHasher;
use crate::rigid::{Notice, Observer, Owner, Rigid, storable};
use crate::store::Arena;
use crate::{Bounds, Capability, Result, Support};

impl Extension for Terrains {
    fn new(tag: u16) -> Self {
        Self { records: Arena::new(tag), cell_count: 0 }
    }

    fn support(capability: Capability, _: &dyn Fn(Capability) -> Support) -> Option<Support> {
        (capability == Capability::Terrain).then_some(Support::emulated(
            "The engine gets a collider for each surface of each chunk.",
        ))
    }

    fn validate(&self, rigid: &Rigid) {
        self.records.validate();
        let mut cells = 0;
        for (id, record) in self.records.iter() {
            for (&key, chunk) in &record.chunks {
                let found = rigid
                    .bodies()
                    .get(chunk.body)
                    .map(|body| (body.owner, body.pose, body.colliders.len()));
                assert_eq!(
                    found,
                    Ok((Owner::Terrain(id), record.pose, chunk.colliders.len())),
                    "chunk {key:?}"
                );
                let is_own =
                    |&(_, id): &(u8, _)| rigid.collider(id).is_ok_and(|it| it.body == chunk.body);
                assert!(
                    chunk.colliders.iter().all(is_own) && chunk.colliders.is_sorted(),
                    "the colliders of chunk {key:?}"
                );
                cells += record.weight(key.into());
            }
        }
        assert_eq!(cells, self.cell_count, "the count of cells is off");
    }

    fn hash(&self, hasher: &mut StateHasher) {
        for (id, record) in self.records.iter() {
            let TerrainRecord {
                layout,
                pose,
                surfaces,
                filter,
                chunks,
                user_data: _,
                cell_count: _,
            } = &**record;
            hasher.id(id);
            hasher.value(&(pose, filter, layout.place(glam::IVec3::ONE)));
            if let Layout::Heights { holes, .. } = layout {
                hasher.value(&&holes[..]);
            }
            surfaces.iter().for_each(|surface| hasher.value(&surface.material));
            chunks.iter().for_each(|(key, chunk)| hasher.value(&(key, chunk.digest)));
        }
    }

    fn shift_origin(&mut self, _: &Rigid, offset: Vec3) {
        for record in self.records.values_mut().map(Arc::make_mut) {
            record.pose.position = storable(record.pose.position - offset);
        }
    }

    fn occupied(&self) -> Option<Bounds> {
        Bounds::around(self.records.iter().map(|(_, record)| record.pose.position))
    }
}

/// Only a terrain itself changes its bodies.
impl Observer for Terrains {
    fn notify(&mut self, _: &mut Rigid, _: Notice) -> Result<()> {
        Ok(())
    }
}
