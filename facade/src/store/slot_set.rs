//! A sorted set of slots.

/// A set of slots as bits, with a second level that marks the words in use, so that going through
/// it in order costs by what it holds, not by how many slots exist.
#[derive(Debug, Default)]
pub(crate) struct SlotSet {
    words: Vec<u64>,
    used_words: Vec<u64>,
    len: usize,
}

/// Most of the sets that a checkpoint copies are empty, though they have grown.
impl Clone for SlotSet {
    fn clone(&self) -> Self {
        if self.len == 0 {
            return Self::default();
        }
        Self { words: self.words.clone(), used_words: self.used_words.clone(), len: self.len }
    }
}

impl SlotSet {
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(crate) fn contains(&self, slot: u32) -> bool {
        self.words.get(slot as usize / 64).is_some_and(|word| word >> (slot % 64) & 1 != 0)
    }

    #[inline]
    pub(crate) fn set(&mut self, slot: u32, member: bool) {
        let bit = 1 << (slot % 64);
        match self.words.get_mut(slot as usize / 64) {
            Some(word) if (*word & bit != 0) == member => {}
            // The second level stays as it is.
            Some(word) if member && *word != 0 => {
                *word |= bit;
                self.len += 1;
            }
            None if !member => {}
            _ => self.toggle(slot),
        }
    }

    pub(crate) fn toggle(&mut self, slot: u32) {
        let index = slot as usize / 64;
        if index >= self.words.len() {
            self.words.resize(index + 1, 0);
            self.used_words.resize(index / 64 + 1, 0);
        }
        let word = &mut self.words[index];
        *word ^= 1 << (slot % 64);
        self.len = if *word >> (slot % 64) & 1 != 0 { self.len + 1 } else { self.len - 1 };
        let used = &mut self.used_words[index / 64];
        *used = *used & !(1 << (index % 64)) | u64::from(*word != 0) << (index % 64);
    }

    pub(crate) fn clear(&mut self) {
        for (group, used) in self.used_words.iter_mut().enumerate() {
            for bit in bits(std::mem::take(used)) {
                self.words[group * 64 + bit as usize] = 0;
            }
        }
        self.len = 0;
    }

    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = u32> + Clone {
        // Flat, since nested adapters cost several times as much in a `for` loop.
        let (mut next_group, mut used, mut index, mut word) = (0, 0_u64, 0, 0_u64);
        std::iter::from_fn(move || {
            if word == 0 {
                while used == 0 {
                    used = *self.used_words.get(next_group)?;
                    next_group += 1;
                }
                index = (next_group - 1) * 64 + bits(used).next()? as usize;
                (word, used) = (self.words[index], used & (used - 1));
            }
            let slot = index as u32 * 64 + word.trailing_zeros();
            word &= word - 1;
            Some(slot)
        })
    }
}

fn bits(mut word: u64) -> impl Iterator<Item = u32> + Clone {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(lowest)
    })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn it_behaves_as_a_sorted_set() {
        let (mut set, mut model) = (SlotSet::default(), BTreeSet::new());
        for turn in 0..5000_u32 {
            let slot = turn * turn % 9973;
            set.set(slot, turn % 3 != 0);
            if turn % 3 != 0 {
                model.insert(slot)
            } else {
                model.remove(&slot)
            };
            if turn == 2500 {
                set.clear();
                model.clear();
            }
        }
        assert!(set.iter().eq(model.iter().copied()));
        assert_eq!(set.len(), model.len());
    }
}
