//! What a query may hit.

use std::cell::Cell;
use std::fmt::{self, Debug};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use anyphys_core::setters;
use serde::Deserialize;
use smallvec::SmallVec;

use crate::backend::{Accepts, ColliderSlot};
use crate::rigid::RigidState;
use crate::{BodyId, BodyKinds, CharacterId, Participant, SoftBodyId, Target};

/// What a query may hit. The default is everything but sensors.
///
/// ```
/// # use anyphys::prelude::*;
/// # let mut world = World::new(WorldDesc::default())?;
/// # let shooter = world.create_body(BodyDesc::dynamic())?;
/// let is_enemy = |candidate: &anyphys::Participant| candidate.user_data >= 100;
/// let filter = QueryFilter::default().mask(0b0110).exclude(shooter).predicate(&is_enemy);
/// let hit = world.cast_ray(Ray::new(Vec3::ZERO, Vec3::X, 50.0), &filter)?;
/// # anyphys::Result::<()>::Ok(())
/// ```
#[derive(Clone, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct QueryFilter<'a> {
    /// The categories to hit. All bits, the default, also hits a collider with no category.
    pub mask: u32,
    /// The kinds of body to hit. Default: all.
    pub kinds: BodyKinds,
    /// Whether sensors are hit. Default: false.
    pub sensors: bool,
    /// The ids of what to skip: bodies, colliders, characters, vehicles, articulations, soft bodies
    /// and terrains. Default: none.
    exclude: SmallVec<[u64; 4]>,
    #[serde(skip)]
    pub(super) predicate: Option<&'a (dyn Fn(&Participant) -> bool + Sync)>,
}

impl Default for QueryFilter<'_> {
    fn default() -> Self {
        Self {
            mask: u32::MAX,
            kinds: BodyKinds::all(),
            sensors: false,
            exclude: SmallVec::new(),
            predicate: None,
        }
    }
}

impl<'a> QueryFilter<'a> {
    setters! { mask: u32, kinds: (into BodyKinds), sensors: bool }

    /// Skips a body. A stale id skips nothing.
    #[must_use]
    pub fn exclude(mut self, body: BodyId) -> Self {
        self.exclude.push(body.to_bits());
        self
    }

    /// Skips a character.
    #[must_use]
    pub fn exclude_character(mut self, character: CharacterId) -> Self {
        self.exclude.push(character.to_bits());
        self
    }

    /// Skips a soft body.
    #[must_use]
    pub fn exclude_soft_body(mut self, soft_body: SoftBodyId) -> Self {
        self.exclude.push(soft_body.to_bits());
        self
    }

    /// For JavaScript, whose ids are numbers. A vehicle is skipped by the id of its chassis.
    #[doc(hidden)]
    pub fn exclude_bits(&mut self, id: u64) {
        self.exclude.push(id);
    }

    /// Skips whatever `predicate` refuses. It runs on the caller's thread, in no set order, for
    /// candidates that the rest of the filter passed, and possibly for some that are not hit.
    #[must_use]
    pub fn predicate(mut self, predicate: &'a (dyn Fn(&Participant) -> bool + Sync)) -> Self {
        self.predicate = Some(predicate);
        self
    }

    pub(super) fn has_predicate(&self) -> bool {
        self.predicate.is_some()
    }

    /// Whether something solid of this category and kind passes.
    #[inline]
    pub(super) fn passes(&self, candidate: &Participant, category: u32, kind: BodyKinds) -> bool {
        let id = match candidate.target {
            Target::Collider { body, .. } => body.to_bits(),
            Target::Character { character } => character.to_bits(),
            Target::SoftBody { soft_body } => soft_body.to_bits(),
        };
        (self.mask == u32::MAX || self.mask & category != 0)
            && self.kinds.intersects(kind)
            && !self.exclude.contains(&id)
            && self.predicate.is_none_or(|predicate| predicate(candidate))
    }

    pub(super) fn accepts(&self, state: &RigidState, slot: ColliderSlot) -> bool {
        state.colliders().at(slot.0).is_some_and(|(id, collider)| {
            let body = &state.bodies()[collider.body];
            let kind = body.kind;
            let is_named = |&bits: &u64| {
                bits == id.to_bits()
                    || body.owner.articulation().is_some_and(|whole| whole.to_bits() == bits)
                    || body.owner.terrain().is_some_and(|whole| whole.to_bits() == bits)
            };
            (self.sensors || !collider.desc.sensor)
                && !self.exclude.iter().any(is_named)
                && self.passes(&state.participant(id), collider.desc.filter.category, kind.into())
        })
    }

    /// Runs an engine's query with this filter. A panic in the predicate waits until the engine
    /// has returned, since it must not unwind through C++.
    #[inline]
    pub(super) fn apply<T>(&self, state: &RigidState, query: impl FnOnce(Accepts<'_>) -> T) -> T {
        if self.predicate.is_some() {
            let panic = Cell::new(None);
            let result = query(Some(&|slot| {
                let verdict = match panic.take() {
                    Some(earlier) => Err(earlier),
                    None => catch_unwind(AssertUnwindSafe(|| self.accepts(state, slot))),
                };
                verdict.unwrap_or_else(|payload| {
                    panic.set(Some(payload));
                    false
                })
            }));
            return panic.into_inner().map_or(result, |payload| resume_unwind(payload));
        }
        let accepts_all = self.mask == u32::MAX
            && self.kinds.is_all()
            && self.exclude.is_empty()
            && (self.sensors || !state.has_sensors());
        let accepts = |slot| self.accepts(state, slot);
        query(if accepts_all { None } else { Some(&accepts) })
    }
}

impl Debug for QueryFilter<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("QueryFilter")
            .field("mask", &self.mask)
            .field("kinds", &self.kinds)
            .field("sensors", &self.sensors)
            .field("exclude", &self.exclude)
            .field("predicate", &self.predicate.is_some())
            .finish()
    }
}
