//! All bodies, and the sets of them that a step goes through.

use std::ops::Deref;

use anyphys_core::internal::{Id, MassSum, sorted_set};
use glam::Vec3;
use rustc_hash::FxHashMap;

use super::crowd::Placed;
use super::gravity::Gravities;
use super::{BodyRecord, body_slot};
use crate::backend::BodySlot;
use crate::hash::StateHasher;
use crate::rigid::storable;
use crate::store::{Arena, SlotSet};
use crate::{BodyId, BodyKind, Pose};

/// A force at the centre of mass and a torque, in world space.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Load {
    pub(crate) force: Vec3,
    pub(crate) torque: Vec3,
}

impl Load {
    pub(crate) fn add(&mut self, force: Vec3, torque: Vec3) {
        self.force += force;
        self.torque += torque;
    }
}

/// Where a kinematic body is with its target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum KinematicTarget {
    /// The next step takes it there.
    Toward(Pose),
    /// It still shows the velocity that took it there, and stops when the next step begins.
    Arrived,
}

#[derive(Clone, Debug)]
pub(crate) struct Bodies {
    pub(in crate::rigid) records: Arena<BodyId, BodyRecord>,
    /// The loads of the next step.
    pub(in crate::rigid) loads: FxHashMap<BodySlot, Load>,
    pub(in crate::rigid) targets: FxHashMap<BodySlot, KinematicTarget>,
    /// Enabled kinematic bodies and awake dynamic ones.
    awake: SlotSet,
    sleeping: SlotSet,
    /// Awake dynamic bodies with damping.
    damped: SlotSet,
    /// Bodies that sleep or wake otherwise than the last step reported.
    pub(in crate::rigid) sleep_changed: SlotSet,
    hidden: SlotSet,
    /// The running sums of the bodies whose mass the engine has yet to learn.
    pub(super) unsent_masses: FxHashMap<BodyId, MassSum>,
    pub(in crate::rigid) placed: Placed,
    pub(in crate::rigid) gravities: Gravities,
}

impl Deref for Bodies {
    type Target = Arena<BodyId, BodyRecord>;

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.records
    }
}

impl Bodies {
    pub(crate) fn new(world: u16) -> Self {
        Self {
            records: Arena::new(world),
            loads: FxHashMap::default(),
            targets: FxHashMap::default(),
            awake: SlotSet::default(),
            sleeping: SlotSet::default(),
            damped: SlotSet::default(),
            sleep_changed: SlotSet::default(),
            hidden: SlotSet::default(),
            unsent_masses: FxHashMap::default(),
            placed: Placed::default(),
            gravities: Gravities::default(),
        }
    }

    pub(crate) fn awake(&self) -> &SlotSet {
        &self.awake
    }

    pub(crate) fn sleeping(&self) -> &SlotSet {
        &self.sleeping
    }

    pub(crate) fn gravities(&self) -> &Gravities {
        &self.gravities
    }

    pub(crate) fn damped(&self) -> &SlotSet {
        &self.damped
    }

    pub(crate) fn sleeping_count(&self) -> usize {
        self.sleeping.len()
    }

    pub(crate) fn visible(&self) -> impl Iterator<Item = BodyId> {
        self.records.iter().filter(|(_, body)| body.is_visible()).map(|(id, _)| id)
    }

    pub(crate) fn visible_awake(&self) -> impl Iterator<Item = BodyId> {
        let awake = self.awake.iter().filter_map(|slot| self.records.at(slot));
        awake.filter(|(_, body)| body.is_visible()).map(|(id, _)| id)
    }

    /// The game's loads for the next step.
    pub(crate) fn loads(&self) -> &FxHashMap<BodySlot, Load> {
        &self.loads
    }

    pub(crate) fn target(&self, id: BodyId) -> Option<KinematicTarget> {
        self.targets.get(&body_slot(id)).copied()
    }

    /// Whether a body sleeps or wakes otherwise than the last step reported.
    pub(crate) fn has_sleep_changed(&self, id: BodyId) -> bool {
        self.sleep_changed.contains(id.index())
    }

    #[expect(clippy::disallowed_methods, reason = "they are sorted")]
    pub(crate) fn with_unsent_mass(&self) -> Vec<BodyId> {
        sorted_set(self.unsent_masses.keys().copied())
    }

    pub(crate) fn visible_count(&self) -> usize {
        self.records.len() - self.hidden.len()
    }

    pub(crate) fn set_sleeping(&mut self, id: BodyId, sleeping: bool) {
        let body = &mut self.records[id];
        if body.sleeping != sleeping {
            body.sleeping = sleeping;
            self.sleep_changed.toggle(id.index());
            self.update_sets(id);
        }
    }

    /// Puts a body in the right sets after it was created, changed or removed.
    pub(crate) fn update_sets(&mut self, id: BodyId) {
        let slot = id.index();
        let body = self.records.at(slot).map(|(_, body)| body);
        let is = |test: fn(&BodyRecord) -> bool| body.is_some_and(test);
        let sets = [&mut self.awake, &mut self.sleeping, &mut self.damped, &mut self.hidden];
        for (set, is_in) in sets.into_iter().zip(body.map(memberships).unwrap_or_default()) {
            set.set(slot, is_in);
        }
        if body.is_none() {
            self.gravities.set_own(id, None);
        }
        if !is(BodyRecord::is_simulated) {
            self.sleep_changed.set(slot, false);
            self.loads.remove(&body_slot(id));
        }
        if !is(|body| body.enabled && body.kind == BodyKind::Kinematic) {
            self.targets.remove(&body_slot(id));
        }
    }

    #[expect(
        clippy::disallowed_methods,
        clippy::iter_over_hash_type,
        reason = "the order does not matter"
    )]
    pub(crate) fn shift_origin(&mut self, offset: Vec3) {
        for body in self.records.values_mut() {
            body.pose.position = storable(body.pose.position - offset);
        }
        for target in self.targets.values_mut() {
            if let KinematicTarget::Toward(target) = target {
                target.position = storable(target.position - offset);
            }
        }
    }

    #[expect(clippy::disallowed_methods, reason = "the order does not matter")]
    pub(crate) fn validate(&self) {
        self.records.validate();
        let mut counts = [0; 4];
        for (id, body) in self.records.iter() {
            let sets = [&self.awake, &self.sleeping, &self.damped, &self.hidden];
            let kept = sets.map(|set| set.contains(id.index()));
            assert_eq!(kept, memberships(body), "{id:?} is in the wrong sets");
            counts.iter_mut().zip(kept).for_each(|(count, is_in)| *count += usize::from(is_in));
            let motion = [body.pose.position, body.linear_velocity, body.angular_velocity];
            assert!(motion.iter().all(|it| it.is_finite()), "{id:?} is not finite");
            assert!(body.is_simulated() || !body.sleeping, "{id:?} sleeps, but is not simulated");
        }
        let sizes = [&self.awake, &self.sleeping, &self.damped, &self.hidden].map(SlotSet::len);
        assert_eq!(sizes, counts, "a set holds a removed body");
        let is = |slot: &BodySlot, kind| {
            self.records.at(slot.0).is_some_and(|(_, body)| body.enabled && body.kind == kind)
        };
        assert!(self.loads.keys().all(|slot| is(slot, BodyKind::Dynamic)), "a load has no body");
        assert!(
            self.targets.keys().all(|slot| is(slot, BodyKind::Kinematic)),
            "a target has no body"
        );
    }

    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        let Self {
            records,
            loads,
            targets,
            gravities,
            // These follow from the records, or only decide what is reported or checked.
            awake: _,
            sleeping: _,
            damped: _,
            hidden: _,
            unsent_masses: _,
            sleep_changed: _,
            placed: _,
        } = self;
        for (id, body) in records.iter() {
            hasher.id(id);
            body.hash(hasher);
            gravities.own(id).inspect(|gravity| hasher.value(gravity));
            if let Some(Load { force, torque }) = loads.get(&body_slot(id)) {
                hasher.value(&(force, torque));
            }
            match targets.get(&body_slot(id)) {
                Some(KinematicTarget::Toward(target)) => hasher.value(&Some(target)),
                Some(KinematicTarget::Arrived) => hasher.value(&None::<&Pose>),
                None => {}
            }
        }
    }
}

/// Whether a body is awake, sleeping, damped and hidden.
#[inline]
fn memberships(body: &BodyRecord) -> [bool; 4] {
    let awake = body.enabled && body.kind != BodyKind::Fixed && !body.sleeping;
    let damped = awake && body.is_simulated() && body.linear_damping + body.angular_damping > 0.0;
    [awake, body.sleeping, damped, !body.is_visible()]
}
