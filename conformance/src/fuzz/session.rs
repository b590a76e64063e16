//! One episode's world, and the judging of each call.

use std::fmt::Display;

use anyphys::Error;

use super::model::Model;
use super::{Summary, ensure};
use crate::Subject;
use crate::prelude::*;

/// Few enough that episodes reach the limit.
pub(super) const MAX_BODIES: u32 = 24;

/// What the arguments drawn so far say about the coming call. The later outweighs the earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Expect {
    Accepted,
    /// An argument is finite but extreme: where the limit lies is the facade's choice.
    Either,
    Refused,
}

pub(super) struct Session<'a> {
    pub(super) world: World,
    pub(super) model: Model,
    pub(super) random: Random,
    pub(super) summary: Summary,
    /// The chance of each number to be extreme. Episodes with none keep a scene in which things
    /// touch.
    pub(super) wildness: f32,
    /// Ids of another world.
    pub(super) foreign: (BodyId, ColliderId),
    expect: Expect,
    record: &'a mut dyn FnMut(String),
}

/// The share of an episode's numbers that are extreme. Only one with some runs on a raw engine.
pub(super) fn wildness(seed: u64) -> f32 {
    [0.0, 0.05, 0.0, 0.3][seed as usize % 4]
}

impl<'a> Session<'a> {
    pub(super) fn new(
        subject: &Subject,
        seed: u64,
        record: &'a mut dyn FnMut(String),
    ) -> Result<Self> {
        let mut random = Random::new(seed);
        let desc = subject.desc().max_bodies(MAX_BODIES).max_contacts(2048);
        let mut other = subject.world(desc.clone())?;
        let foreign = add_floor(&mut other)?;
        let foreign = (foreign, other.body(foreign)?.colliders()[0]);
        let desc = desc
            .extent(if random.chance(0.5) { 60.0 } else { 1e5 })
            .planar(random.chance(0.1))
            .can_sleep(random.chance(0.9))
            .corrections(subject.desc().corrections && seed % 8 != 5)
            .track_all_contacts(random.chance(0.3));
        record(format!("{desc:?}"));
        let mut session = Self {
            world: subject.world(desc)?,
            model: Model::default(),
            wildness: wildness(seed),
            random,
            summary: Summary::default(),
            foreign,
            expect: Expect::Accepted,
            record,
        };
        session.world.start_recording()?;
        let floor = fixed_at([0.0, -1.0, 0.0], block([40.0, 2.0, 40.0])?);
        let id = session.world.create_body(floor.clone())?;
        session.model.add_body(&session.world, id, &floor)?;
        Ok(session)
    }

    /// Whether the world may hold extreme numbers.
    pub(super) fn is_wild(&self) -> bool {
        self.wildness > 0.0
    }

    /// One of `choices`, which must not be empty.
    pub(super) fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.index(choices.len())].clone()
    }

    /// Notes what an argument means for the coming call.
    pub(super) fn expect(&mut self, expect: Expect) {
        self.expect = self.expect.max(expect);
    }

    /// Notes that the coming call must be refused if `condition` holds.
    pub(super) fn refused_if(&mut self, condition: bool) {
        self.expect(if condition { Expect::Refused } else { Expect::Accepted });
    }

    /// Draws something for a call of its own, made before the one that is being prepared.
    pub(super) fn aside<T>(&mut self, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.expect, Expect::Accepted);
        let drawn = draw(self);
        self.expect = outer;
        drawn
    }

    /// Makes a call and judges it by the arguments drawn since the last. Gives `None` if it was
    /// rightly refused.
    pub(super) fn call<T>(
        &mut self,
        text: impl Display,
        call: impl FnOnce(&mut World) -> anyphys::Result<T>,
    ) -> Result<Option<T>> {
        (self.record)(text.to_string());
        let expect = std::mem::replace(&mut self.expect, Expect::Accepted);
        let before = self.world.state_hash();
        self.summary.calls += 1;
        let error = match call(&mut self.world) {
            Ok(value) => {
                ensure!(expect != Expect::Refused, "a bad call was accepted");
                return Ok(Some(value));
            }
            Err(error) => error,
        };
        let is_right = match error {
            Error::Unsupported { capability, .. } => !self.world.support(capability).is_usable(),
            // An engine may give up on an extreme shape, but the facade must catch a bad argument.
            Error::EngineFailed { .. } => expect == Expect::Either,
            _ => expect != Expect::Accepted,
        };
        ensure!(is_right, "expected {expect:?}, but: {error}");
        ensure!(self.world.state_hash() == before, "the world changed, though: {error}");
        self.summary.refused += 1;
        Ok(None)
    }
}
