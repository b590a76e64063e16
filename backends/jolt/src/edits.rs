//! Changes to a body's list of colliders.
//!
//! Jolt's fast compound cannot change, so each edit would build it anew. A body with many colliders
//! instead gets an open compound, without a tree, which is edited in place until the next step.

use anyphys_core::Result;
use anyphys_core::backend::{BodySlot, ColliderSlot, Slot};
use anyphys_core::internal::sorted_set;
use rustc_hash::FxHashMap;

use crate::JoltBackend;
use crate::collider::joined;
use crate::raw::RawShape;
use crate::tables::{Collider, Colliders};

/// With fewer colliders, building the compound anew costs no more.
const FEWEST_TO_OPEN: usize = 16;

pub(crate) enum Edit {
    Add(Collider),
    Replace(Collider),
    Remove(ColliderSlot),
}

impl Edit {
    fn slot(&self) -> ColliderSlot {
        match self {
            Self::Add(collider) | Self::Replace(collider) => collider.slot,
            Self::Remove(slot) => *slot,
        }
    }

    /// `index` is where the collider is, or goes.
    fn apply(self, colliders: &mut Colliders, index: usize) {
        match self {
            Self::Add(collider) => colliders.push(collider),
            Self::Replace(collider) => colliders[index] = collider,
            Self::Remove(_) => drop(colliders.swap_remove(index)),
        }
    }
}

/// The bodies whose compound is open, and whose traits wait for the next step too.
#[derive(Clone, Default)]
pub(crate) struct OpenBodies(FxHashMap<BodySlot, Open>);

#[derive(Clone)]
struct Open {
    /// Each collider's index.
    places: FxHashMap<ColliderSlot, usize>,
    /// Whether a checkpoint has the compound too.
    is_shared: bool,
}

impl OpenBodies {
    pub(crate) fn contains(&self, body: BodySlot) -> bool {
        self.0.contains_key(&body)
    }

    pub(crate) fn forget(&mut self, body: BodySlot) {
        self.0.remove(&body);
    }

    /// A copy for a checkpoint.
    #[expect(clippy::disallowed_methods, reason = "the order does not matter")]
    pub(crate) fn share(&mut self) -> Self {
        self.0.values_mut().for_each(|open| open.is_shared = true);
        self.clone()
    }
}

impl JoltBackend {
    /// A failure changes nothing.
    pub(crate) fn edit_colliders(&mut self, slot: BodySlot, edit: Edit) -> Result<()> {
        let colliders = &self.tables.body(slot)?.makeup.colliders;
        let (count, open) = (colliders.len(), self.open.0.get(&slot));
        let index = match (&edit, open) {
            (Edit::Add(_), _) => Some(count),
            (_, Some(open)) => open.places.get(&edit.slot()).copied(),
            (_, None) => colliders.iter().position(|collider| collider.slot == edit.slot()),
        };
        let index = index.ok_or_else(|| edit.slot().vacant())?;
        // One child more than a power of two takes a bit from the ids within every other child.
        let needs_a_bit = index == count && count.is_power_of_two();
        let in_place = open.is_some_and(|open| !open.is_shared)
            && count >= FEWEST_TO_OPEN
            && !needs_a_bit
            && self.edit_compound(slot, &edit, index)?;
        if !in_place {
            return self.rebuild(slot, edit, index);
        }

        let (edited, body) = (edit.slot(), self.tables.body_mut(slot)?);
        edit.apply(&mut body.makeup.colliders, index);
        if let Some(open) = self.open.0.get_mut(&slot) {
            open.places.remove(&edited);
            open.places.extend(body.makeup.colliders.get(index).map(|now| (now.slot, index)));
        }
        Ok(())
    }

    /// Returns whether the open compound took the edit.
    fn edit_compound(&mut self, slot: BodySlot, edit: &Edit, index: usize) -> Result<bool> {
        let body = self.tables.body(slot)?;
        let (compound, colliders) = (&body.makeup.shape, &body.makeup.colliders);
        let child = match edit {
            Edit::Add(collider) | Edit::Replace(collider) => collider,
            Edit::Remove(_) => &colliders[colliders.len() - 1],
        };
        // SAFETY: the compound is open and this body's alone, which is held exclusively. It has the
        // body's colliders as children, so at least 16, and `index` is at most their number.
        unsafe {
            if !compound.put_child(index, &child.shape, &child.pose) {
                return Ok(false);
            }
            if matches!(edit, Edit::Remove(_)) {
                compound.pop_child();
            }
        }
        self.system.shape_changed(&body.raw);
        Ok(true)
    }

    fn rebuild(&mut self, slot: BodySlot, edit: Edit, index: usize) -> Result<()> {
        let makeup = &self.tables.body(slot)?.makeup;
        let (mut colliders, mass) = (makeup.colliders.clone(), makeup.mass);
        edit.apply(&mut colliders, index);
        let opens = colliders.len() >= FEWEST_TO_OPEN;
        let children = colliders.iter().map(|collider| (&collider.shape, collider.pose));
        let shape = if opens { RawShape::open_compound(children)? } else { joined(&colliders)? };
        self.reshape(slot, shape, mass)?;
        self.open.forget(slot);
        if opens {
            let places = colliders.iter().enumerate().map(|(index, it)| (it.slot, index)).collect();
            self.open.0.insert(slot, Open { places, is_shared: false });
        }
        self.tables.body_mut(slot)?.makeup.colliders = colliders;
        Ok(())
    }

    /// Gives each open body its fast compound and its traits.
    #[expect(clippy::disallowed_methods, reason = "they are sorted")]
    pub(crate) fn close_compounds(&mut self) -> Result<()> {
        for slot in sorted_set(self.open.0.keys().copied()) {
            self.open.forget(slot);
            let makeup = &self.tables.body(slot)?.makeup;
            self.reshape(slot, joined(&makeup.colliders)?, makeup.mass)?;
            self.refresh_traits(slot);
        }
        Ok(())
    }
}
