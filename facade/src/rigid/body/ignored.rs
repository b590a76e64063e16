//! Pairs of bodies that pass through each other.

use std::collections::BTreeMap;

use super::{Bodies, body_slot};
use crate::backend::BodySlot;
use crate::hash::StateHasher;
use crate::rigid::{AsBackend, Rigid};
use crate::{BodyId, Error, Result};

/// Why a pair is ignored.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Reasons {
    game: bool,
    /// How many joints and the like ask for it.
    holds: u32,
}

/// Each ignored pair, under both orders.
#[derive(Clone, Debug, Default)]
pub(crate) struct IgnoredPairs(BTreeMap<[BodySlot; 2], Reasons>);

impl IgnoredPairs {
    /// Whether the two do not collide, for any reason.
    pub(crate) fn contains(&self, first: BodyId, second: BodyId) -> bool {
        self.0.contains_key(&[body_slot(first), body_slot(second)])
    }

    pub(crate) fn by_game(&self, first: BodyId, second: BodyId) -> bool {
        self.0.get(&[body_slot(first), body_slot(second)]).is_some_and(|reasons| reasons.game)
    }

    pub(crate) fn partners(&self, body: BodyId) -> impl Iterator<Item = BodySlot> {
        let body = body_slot(body);
        self.0.range([body, BodySlot(0)]..=[body, BodySlot(u32::MAX)]).map(|(pair, _)| pair[1])
    }

    /// The pairs that the game asked for, each once.
    pub(crate) fn games(&self) -> impl Iterator<Item = [BodySlot; 2]> {
        self.0
            .iter()
            .filter(|(pair, reasons)| reasons.game && pair[0] < pair[1])
            .map(|(pair, _)| *pair)
    }

    /// The bodies of the pairs that `other` lacks.
    pub(crate) fn without(&self, other: &Self) -> impl Iterator<Item = BodySlot> {
        self.0.keys().filter(|pair| !other.0.contains_key(*pair)).map(|pair| pair[0])
    }

    pub(super) fn remove_body(&mut self, body: BodyId) {
        for other in self.partners(body).collect::<Vec<_>>() {
            self.store(body_slot(body), other, Reasons::default());
        }
    }

    fn store(&mut self, first: BodySlot, second: BodySlot, reasons: Reasons) {
        for pair in [[first, second], [second, first]] {
            if reasons == Reasons::default() {
                self.0.remove(&pair);
            } else {
                self.0.insert(pair, reasons);
            }
        }
    }

    pub(crate) fn validate(&self, bodies: &Bodies) {
        for (&[first, second], reasons) in &self.0 {
            assert!(bodies.at(first.0).is_some(), "an ignored pair has a removed body");
            assert_eq!(self.0.get(&[second, first]), Some(reasons), "an ignored pair is one-sided");
        }
    }

    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        self.0.keys().for_each(|pair| hasher.value(&pair.map(|slot| slot.0)));
    }
}

impl Rigid {
    pub(crate) fn is_pair_ignored(&self, first: BodyId, second: BodyId) -> Result<bool> {
        self.body(first)?;
        self.body(second)?;
        Ok(self.state.ignored.by_game(first, second))
    }

    pub(crate) fn ignore_pair(
        &mut self,
        first: BodyId,
        second: BodyId,
        ignored: bool,
    ) -> Result<()> {
        if first == second {
            self.body(first)?;
            return Err(Error::invalid("second", second, "another body than `first`"));
        }
        if self.is_pair_ignored(first, second)? == ignored {
            return Ok(());
        }
        self.change_reasons(first, second, |reasons| reasons.game = ignored)?;
        self.state.sensors.mark(first);
        self.wake_body(first)?;
        self.wake_body(second)
    }

    /// Keeps two live bodies from colliding, or takes one such hold back. It wakes neither.
    pub(crate) fn disable_collision(
        &mut self,
        first: BodyId,
        second: BodyId,
        hold: bool,
    ) -> Result<()> {
        self.change_reasons(first, second, |reasons| {
            reasons.holds = reasons.holds.saturating_add_signed(if hold { 1 } else { -1 });
        })
    }

    fn change_reasons(
        &mut self,
        first: BodyId,
        second: BodyId,
        change: impl FnOnce(&mut Reasons),
    ) -> Result<()> {
        let slots = [first, second].map(body_slot);
        let before = self.state.ignored.0.get(&slots).copied();
        let mut reasons = before.unwrap_or_default();
        change(&mut reasons);
        let ignored = reasons != Reasons::default();
        let in_engine = [first, second].iter().all(|&id| self.state.bodies.records[id].enabled);
        if in_engine && ignored != before.is_some() {
            self.backend.get_mut().set_pair_ignored(slots[0], slots[1], ignored)?;
        }
        self.state.ignored.store(slots[0], slots[1], reasons);
        Ok(())
    }

    /// Tells the engine the pairs of a body that it has just been given.
    pub(in crate::rigid) fn send_ignored_pairs(&mut self, body: BodyId) -> Result<()> {
        for other in self.state.ignored.partners(body) {
            if self.state.bodies.records.at(other.0).is_some_and(|(_, other)| other.enabled) {
                self.backend.get_mut().set_pair_ignored(body_slot(body), other, true)?;
            }
        }
        Ok(())
    }
}
