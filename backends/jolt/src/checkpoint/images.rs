//! What a checkpoint holds of each rigid body. Checkpoints share the image of one that has not changed.

use std::sync::Arc;

use anyphys_core::BodyKind;
use anyphys_core::backend::{BodySlot, SlotMap};
use anyphys_core::internal::SharedSlotMap;
use rustc_hash::FxHashSet;

use crate::raw::{BodyState, System};
use crate::tables::{Body, Makeup};

pub(super) struct Image {
    /// Jolt's.
    pub(super) id: u32,
    pub(super) kind: BodyKind,
    pub(super) makeup: Makeup,
    pub(super) state: BodyState,
}

pub(super) type Images = SharedSlotMap<BodySlot, Arc<Image>>;

/// How the bodies differ from the last saved or restored state. Until the first, it notes nothing.
#[derive(Default)]
pub(crate) struct Journal {
    last: Option<Images>,
    /// The bodies that have changed since, unless they are awake now.
    touched: FxHashSet<BodySlot>,
}

impl Journal {
    /// Call for each body that is created, removed, changed or moved.
    #[inline]
    pub(crate) fn touch(&mut self, bodies: impl IntoIterator<Item = BodySlot>) {
        if self.last.is_some() {
            self.touched.extend(bodies);
        }
    }

    pub(super) fn save(&mut self, bodies: &SlotMap<BodySlot, Body>, system: &System) -> Images {
        let changed = match self.last {
            Some(_) => self.take_changed(system),
            None => bodies.iter().map(|(slot, _)| slot).collect(),
        };
        let images = self.last.get_or_insert_default();
        for slot in changed {
            *images.entry(slot) = bodies.get(slot).map(|Body { raw, kind, makeup }| {
                let (makeup, state) = (makeup.clone(), system.save_body(raw));
                Arc::new(Image { id: raw.id(), kind: *kind, makeup, state })
            });
        }
        images.clone()
    }

    /// In order, the bodies that may not be as in `saved`. They count as changed until [`Self::restored`].
    pub(super) fn differing(&mut self, saved: &Images, system: &System) -> Vec<BodySlot> {
        if let Some(last) = &self.last {
            let differs =
                |&slot: &_| last.get(slot).map(Arc::as_ptr) != saved.get(slot).map(Arc::as_ptr);
            self.touched.extend(last.changed_from(saved).into_iter().filter(differs));
        }
        let slots = self.take_changed(system);
        self.touched.extend(&slots);
        slots
    }

    pub(super) fn restored(&mut self, saved: &Images) {
        *self = Self { last: Some(saved.clone()), touched: FxHashSet::default() };
    }

    fn take_changed(&mut self, system: &System) -> Vec<BodySlot> {
        let mut slots = system.awake_bodies();
        slots.extend(std::mem::take(&mut self.touched));
        slots.sort_unstable();
        slots.dedup();
        slots
    }
}
