//! Objects by generational id.

use std::collections::VecDeque;
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use anyphys_core::internal::{Id, IdParts, SharedSlotMap};

use super::SlotSet;
use crate::backend::BodySlot;
use crate::{Error, IdProblem, Result};

/// The ids that an arena hands out next, in order, and the slots that it never uses again.
pub(crate) struct IdOrder<I> {
    pub(crate) ids: Vec<I>,
    pub(crate) retired: Vec<u32>,
}

/// The objects of one kind in one world. An id's index is the object's slot in the backend.
///
/// Indexing with `[id]` is for ids that were checked already, and panics on any other.
#[derive(Clone, Debug)]
pub(crate) struct Arena<I, T> {
    world: u16,
    /// Those above 0. Any type of slot serves these maps.
    generations: SharedSlotMap<BodySlot, u16>,
    values: SharedSlotMap<BodySlot, T>,
    /// How many slots it has ever used.
    slots: u32,
    /// First in, first out, which spreads reuse over the generations of all free slots.
    free: VecDeque<u32>,
    len: usize,
    id: PhantomData<I>,
}

impl<I: Id, T: Clone> Arena<I, T> {
    pub(crate) fn new(world: u16) -> Self {
        let (generations, values, free) = Default::default();
        Self { world, generations, values, slots: 0, free, len: 0, id: PhantomData }
    }

    /// Makes an empty arena hand out the ids of `order`, whose slots must run from 0 without a gap.
    pub(crate) fn reserve_ids(&mut self, order: &IdOrder<I>) -> Result<()> {
        let (world, IdOrder { ids, retired }) = (self.world, order);
        let slots = ids.len() + retired.len();
        let mut generations = vec![None; slots];
        let parts = ids.iter().map(|id| id.parts());
        let retired = retired.iter().map(|&index| IdParts { world, index, generation: u16::MAX });
        for parts in parts.chain(retired) {
            match generations.get_mut(parts.index as usize) {
                Some(slot @ None) if parts.world == world => *slot = Some(parts.generation),
                _ => {
                    let allowed = format_args!("of this world, alone in its slot, below {slots}");
                    return Err(Error::invalid(
                        I::KIND,
                        format_args!("{:?}", I::from_parts(parts)),
                        allowed,
                    ));
                }
            }
        }
        *self = Self {
            slots: slots as u32,
            free: ids.iter().map(|id| id.index()).collect(),
            ..Self::new(world)
        };
        for (index, generation) in (0..).zip(generations.into_iter().flatten()) {
            if generation > 0 {
                self.generations.insert(BodySlot(index), generation);
            }
        }
        Ok(())
    }

    /// Panics unless the free list and the count agree with the slots.
    pub(crate) fn validate(&self) {
        assert_eq!(self.iter().count(), self.len, "the count of each {} is off", I::KIND);
        let mut free = SlotSet::default();
        for &index in &self.free {
            assert!(self.at(index).is_none() && !free.contains(index), "slot {index} is not free");
            free.toggle(index);
        }
        let vacant = (0..self.slots).filter(|&index| self.at(index).is_none());
        for index in vacant.filter(|&index| !free.contains(index)) {
            assert_eq!(self.generation(index), u16::MAX, "slot {index} is lost");
        }
    }

    /// The ids that it hands out next, in order, and the slots that it has retired.
    pub(crate) fn unused(&self) -> IdOrder<I> {
        let worn = |&index: &u32| self.generation(index) == u16::MAX;
        let mut on_last_use = SlotSet::default();
        self.free.iter().copied().filter(worn).for_each(|index| on_last_use.set(index, true));
        let retired = (0..self.slots)
            .filter(worn)
            .filter(|index| self.at(*index).is_none() && !on_last_use.contains(*index));
        IdOrder {
            ids: self.free.iter().map(|&index| self.id_at(index)).collect(),
            retired: retired.collect(),
        }
    }

    /// The tag in its ids.
    pub(crate) fn world(&self) -> u16 {
        self.world
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether it never held anything.
    pub(crate) fn is_new(&self) -> bool {
        self.slots == 0
    }

    /// The id that the next [`insert`](Self::insert) returns.
    pub(crate) fn next_id(&self) -> Result<I> {
        match self.free.front() {
            Some(&index) => Ok(self.id_at(index)),
            None if self.slots < IdParts::INDICES => Ok(self.id_at(self.slots)),
            None => Err(Error::limit_reached("objects of one kind", IdParts::INDICES.into())),
        }
    }

    pub(crate) fn insert(&mut self, value: T) -> Result<I> {
        let id = self.next_id()?;
        self.slots += u32::from(self.free.pop_front().is_none());
        self.values.insert(BodySlot(id.index()), value);
        self.len += 1;
        Ok(id)
    }

    /// Takes back the latest insertion as if it had never been, so a failed creation uses no id.
    pub(crate) fn retract(&mut self, id: I) -> Option<T> {
        let value = self.values.remove(BodySlot(id.index()));
        self.len -= 1;
        if id.parts().generation == 0 && id.index() + 1 == self.slots {
            self.slots -= 1;
        } else {
            self.free.push_front(id.index());
        }
        value
    }

    pub(crate) fn remove(&mut self, id: I) -> Result<T> {
        self.get(id)?;
        let slot = BodySlot(id.index());
        self.len -= 1;
        // A slot that has used up its generations is retired, so no id ever comes back.
        if let Some(next) = id.parts().generation.checked_add(1) {
            self.generations.insert(slot, next);
            self.free.push_back(id.index());
        }
        self.values.remove(slot).ok_or_else(|| self.refusal(id))
    }

    #[inline]
    pub(crate) fn get(&self, id: I) -> Result<&T> {
        match self.values.get(BodySlot(id.index())) {
            Some(value) if self.id_at(id.index()) == id => Ok(value),
            _ => Err(self.refusal(id)),
        }
    }

    pub(crate) fn contains(&self, id: I) -> bool {
        self.at(id.index()).is_some_and(|(live, _)| live == id)
    }

    /// The object in a slot, for slots that come back from a backend.
    #[inline]
    pub(crate) fn at(&self, index: u32) -> Option<(I, &T)> {
        let value = self.values.get(BodySlot(index))?;
        Some((self.id_at(index), value))
    }

    #[inline]
    pub(crate) fn at_mut(&mut self, index: u32) -> Option<(I, &mut T)> {
        Some((self.id_at(index), self.values.get_mut(BodySlot(index))?))
    }

    /// In the order of their slots.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (I, &T)> {
        (0..self.slots).filter_map(|index| self.at(index))
    }

    pub(crate) fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.values.values_mut()
    }

    /// In order, the slots whose objects may differ from a clone's.
    pub(crate) fn changed_from(&self, other: &Self) -> impl Iterator<Item = u32> + use<I, T> {
        self.values.changed_from(&other.values).into_iter().map(|slot| slot.0)
    }

    /// The first id at or after a slot: a way to loop that borrows nothing.
    pub(crate) fn next_from(&self, index: u32) -> Option<I> {
        (index..self.slots).find_map(|index| Some(self.at(index)?.0))
    }

    #[inline]
    fn id_at(&self, index: u32) -> I {
        I::from_parts(IdParts { world: self.world, index, generation: self.generation(index) })
    }

    #[inline]
    fn generation(&self, index: u32) -> u16 {
        self.generations.get(BodySlot(index)).copied().unwrap_or(0)
    }

    #[cold]
    fn refusal(&self, id: I) -> Error {
        let ours = id.parts().world == self.world;
        let problem = if ours { IdProblem::Stale } else { IdProblem::OtherWorld };
        Error::invalid_id(I::KIND, id.into(), problem)
    }
}

impl<I: Id, T> Index<I> for Arena<I, T> {
    type Output = T;

    #[inline]
    fn index(&self, id: I) -> &T {
        self.values.get(BodySlot(id.index())).expect("the id was checked")
    }
}

impl<I: Id, T: Clone> IndexMut<I> for Arena<I, T> {
    #[inline]
    fn index_mut(&mut self, id: I) -> &mut T {
        self.values.get_mut(BodySlot(id.index())).expect("the id was checked")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::BodyId;

    #[test]
    fn an_id_never_comes_back() {
        let mut arena = Arena::<BodyId, ()>::new(1);
        let first = arena.insert(()).unwrap();
        arena.remove(first).unwrap();
        for _ in 0..70_000 {
            let id = arena.insert(()).unwrap();
            assert!(!arena.contains(first));
            arena.remove(id).unwrap();
        }
    }

    #[test]
    fn retracted_ids_are_handed_out_again_in_order() {
        let mut arena = Arena::<BodyId, ()>::new(1);
        let freed = arena.insert(()).unwrap();
        arena.remove(freed).unwrap();
        let ids = [(); 3].map(|()| arena.insert(()).unwrap());
        for id in ids.into_iter().rev() {
            arena.retract(id);
        }
        assert_eq!([(); 3].map(|()| arena.insert(()).unwrap()), ids);
    }
}
