//! A map by slot whose clones share what neither has changed.

use std::fmt::{self, Debug};
use std::marker::PhantomData;

// With no weak count, asking whether a page is shared costs one plain load.
use triomphe::Arc;

use crate::Result;
use crate::backend::Slot;

/// The slots of a page, which is what a first change after a clone copies.
const PAGE: usize = 16;
/// The pages of a group.
const GROUP: usize = 64;

type Page<T> = Option<Arc<[Option<T>; PAGE]>>;
type Group<T> = Option<Arc<[Page<T>; GROUP]>>;

/// As [`SlotMap`](crate::backend::SlotMap), but a clone costs a pointer for every 1,024 slots, and
/// unused ranges cost nothing. What a checkpoint keeps by body or collider is in one of these.
pub struct SharedSlotMap<S, T> {
    groups: Vec<Group<T>>,
    slot: PhantomData<S>,
}

impl<S, T> Default for SharedSlotMap<S, T> {
    fn default() -> Self {
        Self { groups: Vec::new(), slot: PhantomData }
    }
}

impl<S, T> Clone for SharedSlotMap<S, T> {
    fn clone(&self) -> Self {
        Self { groups: self.groups.clone(), slot: PhantomData }
    }
}

impl<S: Slot, T: Debug> Debug for SharedSlotMap<S, T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_map().entries(self.iter()).finish()
    }
}

impl<S: Slot, T> SharedSlotMap<S, T> {
    /// The value in `slot`.
    #[inline]
    pub fn get(&self, slot: S) -> Option<&T> {
        let index = slot.index();
        let group = self.groups.get(index / (GROUP * PAGE))?.as_ref()?;
        group[index / PAGE % GROUP].as_ref()?[index % PAGE].as_ref()
    }

    /// The value in `slot`, or the error that it is [`vacant`](Slot::vacant).
    #[inline]
    pub fn find(&self, slot: S) -> Result<&T> {
        self.get(slot).ok_or_else(|| slot.vacant())
    }

    /// Whether `slot` has a value.
    #[inline]
    pub fn contains(&self, slot: S) -> bool {
        self.get(slot).is_some()
    }

    /// The slots in use and their values, in order.
    pub fn iter(&self) -> impl Iterator<Item = (S, &T)> {
        let mut next = 0;
        std::iter::from_fn(move || {
            while let Some(group) = self.groups.get(next / (GROUP * PAGE)) {
                let index = next;
                let Some(page) = group.as_ref().and_then(|it| it[index / PAGE % GROUP].as_ref())
                else {
                    next += if group.is_some() { PAGE } else { GROUP * PAGE };
                    continue;
                };
                next += 1;
                if let Some(value) = &page[index % PAGE] {
                    return Some((S::from_index(index), value));
                }
            }
            None
        })
    }

    /// In order, the slots that may differ from a clone's. It costs by what either has changed since.
    pub fn changed_from(&self, other: &Self) -> Vec<S> {
        fn is_same<T>(first: Option<&Arc<T>>, second: Option<&Arc<T>>) -> bool {
            first.map(Arc::as_ptr) == second.map(Arc::as_ptr)
        }
        let mut slots = Vec::new();
        for group in 0..self.groups.len().max(other.groups.len()) {
            let [own, theirs] = [self, other].map(|map| map.groups.get(group)?.as_ref());
            for page in (0..GROUP).take_while(|_| !is_same(own, theirs)) {
                let [own, theirs] = [own, theirs].map(|group| group?[page].as_ref());
                if !is_same(own, theirs) {
                    let first = (group * GROUP + page) * PAGE;
                    slots.extend((first..first + PAGE).map(S::from_index));
                }
            }
        }
        slots
    }
}

impl<S: Slot, T: Clone> SharedSlotMap<S, T> {
    /// The value in `slot`, for changing.
    #[inline]
    pub fn get_mut(&mut self, slot: S) -> Option<&mut T> {
        let index = slot.index();
        let group = unshared(self.groups.get_mut(index / (GROUP * PAGE))?.as_mut()?);
        unshared(group[index / PAGE % GROUP].as_mut()?)[index % PAGE].as_mut()
    }

    /// The place of `slot`, with or without a value.
    pub fn entry(&mut self, slot: S) -> &mut Option<T> {
        let index = slot.index();
        let group = index / (GROUP * PAGE);
        if group >= self.groups.len() {
            self.groups.resize(group + 1, None);
        }
        let group = self.groups[group].get_or_insert_with(|| Arc::new([const { None }; GROUP]));
        let page = &mut unshared(group)[index / PAGE % GROUP];
        &mut unshared(page.get_or_insert_with(|| Arc::new([const { None }; PAGE])))[index % PAGE]
    }

    /// Puts `value` in `slot` and returns what was there.
    pub fn insert(&mut self, slot: S, value: T) -> Option<T> {
        self.entry(slot).replace(value)
    }

    /// Takes the value out of `slot`.
    pub fn remove(&mut self, slot: S) -> Option<T> {
        self.get(slot)?;
        self.entry(slot).take()
    }

    /// Every value, in the order of the slots, for changing.
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        let pages = self.groups.iter_mut().flatten().flat_map(unshared).flatten();
        pages.flat_map(unshared).flatten()
    }
}

#[inline]
fn unshared<T: Clone, const N: usize>(shared: &mut Arc<[Option<T>; N]>) -> &mut [Option<T>; N] {
    /// Apart, so that callers need no room for a page on their stack.
    #[cold]
    #[inline(never)]
    fn copy<T: Clone, const N: usize>(shared: &mut Arc<[Option<T>; N]>) {
        let mut own = [const { None }; N];
        own.iter_mut().zip(&**shared).for_each(|(own, value)| *own = value.clone());
        *shared = Arc::new(own);
    }
    if !shared.is_unique() {
        copy(shared);
    }
    Arc::get_mut(shared).expect("it has no other owner")
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::backend::BodySlot;

    #[test]
    fn clones_keep_their_values_and_name_every_change() {
        let (mut map, mut model) = (SharedSlotMap::default(), BTreeMap::new());
        let mut kept = Vec::new();
        for turn in 0..3000_u32 {
            let slot = BodySlot(turn * turn % 9973 * (1 + turn % 2 * 20));
            match turn % 4 {
                0 => assert_eq!(map.remove(slot), model.remove(&slot)),
                1 => {
                    let values = [map.get_mut(slot), model.get_mut(&slot)];
                    values.into_iter().flatten().for_each(|value| *value += 1);
                }
                _ => assert_eq!(map.insert(slot, turn), model.insert(slot, turn)),
            }
            if turn % 500 == 0 {
                kept.push((map.clone(), model.clone()));
            }
        }
        map.values_mut().take(40).chain(model.values_mut().take(40)).for_each(|value| *value += 1);
        kept.push((map.clone(), model.clone()));
        for (clone, then) in kept {
            assert!(clone.iter().eq(then.iter().map(|(slot, value)| (*slot, value))));
            let named = map.changed_from(&clone);
            let differs = |slot: &&BodySlot| then.get(slot) != model.get(slot);
            let mut changed = then.keys().chain(model.keys()).filter(differs);
            assert!(changed.all(|slot| named.binary_search(slot).is_ok()));
        }
    }

    #[test]
    fn one_change_names_one_page() {
        let mut map = SharedSlotMap::default();
        (0..5000).for_each(|index| _ = map.insert(BodySlot(index), index));
        let clone = map.clone();
        map.insert(BodySlot(4000), 0);
        assert_eq!(map.changed_from(&clone).len(), PAGE);
    }
}
