//! All bodies, and the sets of them that a step goes through.

use std::collections::BTreeMap;

use anyphys_core::internal::{Id, MassSum};
use glam::Vec3;
use rustc_hash::FxHashMap;

use super::crowd::Placed;
use super::{BodyRecord, body_slot};
use crate::backend::BodySlot;
use crate::store::{Arena, SlotSet};
use crate::world::{StateHasher, storable};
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
pub(crate) enum Drive {
    /// The next step takes it there.
    Toward(Pose),
    /// It still shows the velocity that took it there, and stops when the next step begins.
    Arrived,
}

#[derive(Clone, Debug)]
pub(crate) struct Bodies {
    pub(crate) records: Arena<BodyId, BodyRecord>,
    /// The loads of the next step.
    pub(crate) loads: FxHashMap<BodySlot, Load>,
    pub(crate) drives: FxHashMap<BodySlot, Drive>,
    /// Enabled kinematic bodies and awake dynamic ones.
    awake: SlotSet,
    sleeping: SlotSet,
    /// Awake dynamic bodies with damping.
    damped: SlotSet,
    /// Bodies that sleep or wake otherwise than the last step reported.
    pub(crate) sleep_changed: SlotSet,
    hidden: SlotSet,
    /// The running sums of the bodies whose mass the engine has yet to learn.
    pub(super) unsent_masses: BTreeMap<BodyId, MassSum>,
    pub(crate) placed: Placed,
}

impl Bodies {
    pub(crate) fn new(world: u16) -> Self {
        Self {
            records: Arena::new(world),
            loads: FxHashMap::default(),
            drives: FxHashMap::default(),
            awake: SlotSet::default(),
            sleeping: SlotSet::default(),
            damped: SlotSet::default(),
            sleep_changed: SlotSet::default(),
            hidden: SlotSet::default(),
            unsent_masses: BTreeMap::new(),
            placed: Placed::default(),
        }
    }

    pub(crate) fn awake(&self) -> &SlotSet {
        &self.awake
    }

    pub(crate) fn damped(&self) -> &SlotSet {
        &self.damped
    }

    pub(crate) fn sleeping_count(&self) -> usize {
        self.sleeping.len()
    }

    pub(crate) fn visible_count(&self) -> usize {
        self.records.len() - self.hidden.len()
    }

    pub(crate) fn set_sleeping(&mut self, id: BodyId, sleeping: bool) {
        let body = &mut self.records[id];
        if body.sleeping != sleeping {
            body.sleeping = sleeping;
            self.sleep_changed.toggle(id.index());
            self.regroup(id);
        }
    }

    /// Puts a body in the right sets after it was created, changed or removed.
    pub(crate) fn regroup(&mut self, id: BodyId) {
        let slot = id.index();
        let body = self.records.at(slot).map(|(_, body)| body);
        let is = |test: fn(&BodyRecord) -> bool| body.is_some_and(test);
        let awake = is(|body| body.enabled && body.kind != BodyKind::Fixed && !body.sleeping);
        let simulated = is(BodyRecord::is_simulated);
        let damping = is(|body| body.linear_damping + body.angular_damping > 0.0);
        self.awake.set(slot, awake);
        self.sleeping.set(slot, is(|body| body.sleeping));
        self.damped.set(slot, awake && simulated && damping);
        self.hidden.set(slot, is(|body| !body.is_visible()));
        if !simulated {
            self.sleep_changed.set(slot, false);
            self.loads.remove(&body_slot(id));
        }
        if !is(|body| body.enabled && body.kind == BodyKind::Kinematic) {
            self.drives.remove(&body_slot(id));
        }
    }

    pub(crate) fn shift_origin(&mut self, offset: Vec3) {
        for body in self.records.values_mut() {
            body.pose.position = storable(body.pose.position - offset);
        }
        for drive in self.drives.values_mut() {
            if let Drive::Toward(target) = drive {
                target.position = storable(target.position - offset);
            }
        }
    }

    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        let Self {
            records,
            loads,
            drives,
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
            if let Some(Load { force, torque }) = loads.get(&body_slot(id)) {
                hasher.value(&(force, torque));
            }
            match drives.get(&body_slot(id)) {
                Some(Drive::Toward(target)) => hasher.value(&Some(target)),
                Some(Drive::Arrived) => hasher.value(&None::<&Pose>),
                None => {}
            }
        }
    }
}
