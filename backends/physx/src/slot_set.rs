//! Sets of bodies that cost a step nothing for those outside them.

use anyphys_core::backend::BodySlot;

const ABSENT: u32 = u32::MAX;

/// A set of bodies, in an order that depends only on the calls made.
#[derive(Debug, Default)]
pub(crate) struct SlotSet {
    members: Vec<BodySlot>,
    /// For each slot, where it is in `members`.
    positions: Vec<u32>,
}

impl SlotSet {
    #[inline]
    pub(crate) fn members(&self) -> &[BodySlot] {
        &self.members
    }

    #[inline]
    pub(crate) fn contains(&self, slot: BodySlot) -> bool {
        self.positions.get(slot.0 as usize).is_some_and(|&position| position != ABSENT)
    }

    /// The bodies in both sets, at the cost of the smaller.
    pub(crate) fn intersection<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = BodySlot> {
        let (small, large) =
            if self.members.len() <= other.members.len() { (self, other) } else { (other, self) };
        small.members.iter().copied().filter(|&slot| large.contains(slot))
    }

    #[inline]
    pub(crate) fn insert(&mut self, slot: BodySlot) {
        if self.contains(slot) {
            return;
        }
        let index = slot.0 as usize;
        if index >= self.positions.len() {
            self.positions.resize(index + 1, ABSENT);
        }
        self.positions[index] = self.members.len() as u32;
        self.members.push(slot);
    }

    /// Removes `slot`, and moves the last member into its place.
    pub(crate) fn remove(&mut self, slot: BodySlot) {
        if !self.contains(slot) {
            return;
        }
        let position = std::mem::replace(&mut self.positions[slot.0 as usize], ABSENT);
        self.members.swap_remove(position as usize);
        if let Some(moved) = self.members.get(position as usize) {
            self.positions[moved.0 as usize] = position;
        }
    }

    pub(crate) fn set(&mut self, slot: BodySlot, present: bool) {
        if present { self.insert(slot) } else { self.remove(slot) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn removing_one_member_keeps_the_others() {
        let mut set = SlotSet::default();
        for slot in [4, 0, 9, 4] {
            set.insert(BodySlot(slot));
        }
        set.remove(BodySlot(4));
        set.remove(BodySlot(100));
        assert_eq!(set.members(), [BodySlot(9), BodySlot(0)]);
        set.remove(BodySlot(9));
        assert_eq!(set.members(), [BodySlot(0)]);
        assert!(!set.contains(BodySlot(9)));
    }
}
