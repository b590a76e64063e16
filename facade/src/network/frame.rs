//! The rounded states of one step, and the bytes that lead from one such frame to another.
//!
//! A delta is a list of variable-length integers, in postcard's form: the format, the step, the base's
//! step plus one or zero, a checksum of the result, and then for each object that differs its id less
//! the one before, its count of words, and each word less the base's. An object with no words is gone.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::hash::StateHasher;
use crate::{Error, Result};

const FORMAT: i64 = 1;
/// How many steps each end keeps.
const KEPT: usize = 64;
pub(super) const MAX_OBJECTS: usize = 1 << 18;
/// More than the largest vehicle has.
const MAX_WORDS: i64 = 1024;

pub(super) type Object = (u64, Arc<[i64]>);

#[derive(Clone, Debug, Default)]
pub(super) struct Frame {
    pub(super) step: u64,
    /// By id. What did not move is shared with the frame before.
    pub(super) objects: Vec<Object>,
    checksum: i64,
}

impl Frame {
    pub(super) fn new(step: u64, objects: Vec<Object>) -> Self {
        let mut hasher = StateHasher::default();
        hasher.value(&step);
        for (id, words) in &objects {
            hasher.value(id);
            words.iter().for_each(|word| hasher.value(word));
        }
        Self { step, objects, checksum: (hasher.finish() as i32).into() }
    }

    pub(super) fn words(&self, id: u64) -> Option<&Arc<[i64]>> {
        Some(&self.objects[self.objects.binary_search_by_key(&id, |object| object.0).ok()?].1)
    }

    pub(super) fn delta_from(&self, base: Option<&Self>) -> Vec<u8> {
        let mut numbers = vec![
            FORMAT,
            self.step as i64,
            base.map_or(0, |base| (base.step as i64).wrapping_add(1)),
            self.checksum,
        ];
        let before = base.map_or(&[][..], |base| &base.objects);
        let mut ids = Vec::from_iter(self.objects.iter().chain(before).map(|object| object.0));
        ids.sort_unstable();
        ids.dedup();
        let mut last = 0;
        for id in ids {
            let [old, new] = [base, Some(self)]
                .map(|frame| frame.and_then(|it| it.words(id)).map_or(&[][..], |words| words));
            if old != new {
                numbers.extend([(id - last) as i64, new.len() as i64]);
                numbers.extend(new.iter().zip(padded(old)).map(|(new, old)| new.wrapping_sub(old)));
                last = id;
            }
        }
        let write = |bytes, number: &i64| postcard::to_extend(number, bytes).expect("a list grows");
        numbers.iter().fold(Vec::new(), write)
    }
}

fn padded(words: &[i64]) -> impl Iterator<Item = i64> {
    words.iter().copied().chain(std::iter::repeat(0))
}

/// The latest frames, oldest first.
#[derive(Clone, Debug, Default)]
pub(super) struct Frames(VecDeque<Frame>);

impl Frames {
    pub(super) fn latest(&self) -> Option<&Frame> {
        self.0.back()
    }

    pub(super) fn at(&self, step: u64) -> Option<&Frame> {
        self.0.iter().find(|frame| frame.step == step)
    }

    /// It replaces those that are no older.
    pub(super) fn push(&mut self, frame: Frame) {
        self.0.truncate(self.0.partition_point(|it| it.step < frame.step));
        if self.0.len() == KEPT {
            self.0.pop_front();
        }
        self.0.push_back(frame);
    }

    /// The frame that a delta leads to, unless that is no newer than the latest.
    pub(super) fn read(&self, bytes: &[u8]) -> Result<Option<Frame>> {
        let reader = &mut Reader(bytes);
        if reader.next()? != FORMAT {
            return Err(refusal("this is no delta of this version"));
        }
        let (step, base, checksum) = (reader.next()? as u64, reader.next()? as u64, reader.next()?);
        if self.latest().is_some_and(|latest| step <= latest.step) {
            return Ok(None);
        }
        let base = base.checked_sub(1).map(|base| {
            self.at(base).ok_or_else(|| refusal("it builds on a step that was not received"))
        });
        let mut before = base.transpose()?.map_or(&[][..], |base| &base.objects).iter().peekable();
        let (mut objects, mut id) = (Vec::new(), 0_u64);
        while !reader.0.is_empty() && objects.len() <= MAX_OBJECTS {
            let (gap, count) = (reader.next()?, reader.next()?);
            if !(1..1 << 53).contains(&gap) || id >= 1 << 53 || !(0..=MAX_WORDS).contains(&count) {
                return Err(refusal(GARBLED));
            }
            id += gap as u64;
            objects.extend(std::iter::from_fn(|| before.next_if(|it| it.0 < id)).cloned());
            let old = before.next_if(|it| it.0 == id).map_or(&[][..], |it| &it.1);
            let mut words = Vec::new();
            for old in padded(old).take(count as usize) {
                words.push(old.wrapping_add(reader.next()?));
            }
            objects.extend((count > 0).then(|| (id, words.into())));
        }
        objects.extend(before.cloned());
        if objects.len() > MAX_OBJECTS {
            return Err(Error::limit_reached("moving objects in a delta", MAX_OBJECTS as u64));
        }
        let frame = Frame::new(step, objects);
        if frame.checksum == checksum { Ok(Some(frame)) } else { Err(refusal(GARBLED)) }
    }
}

const GARBLED: &str = "the delta is garbled or cut short";

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn next(&mut self) -> Result<i64> {
        let (number, rest) = postcard::take_from_bytes(self.0).map_err(|_| refusal(GARBLED))?;
        self.0 = rest;
        Ok(number)
    }
}

fn refusal(cause: &str) -> Error {
    Error::bad_data(None, None, cause)
}
