//! Sensors. The engines' own disagree on sleepers, kinematic bodies and margins, so visits are found
//! here: a tree of the sensors' boxes picks candidates, and the engine's overlap query decides.

use anyphys_core::internal::Id;
use smallvec::SmallVec;

use crate::backend::{Backend, ColliderSlot};
use crate::rigid::{AsBackend, Rigid, RigidState, body_slot, collider_slot};
use crate::store::{BoundsTree, ColliderPair, PairIndex, SlotSet};
use crate::{
    BodyId, BodyKind, ColliderId, Error, Event, Geometry, Participant, Result, SensorVisit,
};

/// How much larger than a sensor its box in the tree is, in metres, so that it is seldom reinserted.
const SLACK: f32 = 0.25;

#[derive(Clone, Debug, Default)]
pub(crate) struct Sensors {
    /// The enabled sensors, by slot.
    tree: BoundsTree<ColliderSlot>,
    /// Pairs of a sensor and its visitor, in that order.
    visits: PairIndex,
    /// Bodies that the game moved or changed since the last step.
    marked: SlotSet,
}

impl Sensors {
    /// Whether any enabled collider is a sensor.
    #[inline]
    pub(crate) fn any(&self) -> bool {
        !self.tree.is_empty()
    }

    /// Has the next step look at a body although it may not move.
    pub(crate) fn mark(&mut self, body: BodyId) {
        if self.any() || !self.visits.is_empty() {
            self.marked.set(body.index(), true);
        }
    }

    pub(crate) fn remove(&mut self, sensor: ColliderSlot) {
        self.tree.remove(sensor);
    }
}

impl RigidState {
    /// Brings the tree up to date with a live body's colliders, and marks the body.
    pub(crate) fn update_sensor_bounds_of(&mut self, id: BodyId) {
        self.refit_body(id);
        self.sensors.mark(id);
    }

    /// The same for one collider.
    pub(crate) fn update_sensor_bounds(&mut self, id: ColliderId) {
        self.refit_collider(id);
        self.sensors.mark(self.colliders[id].body);
    }

    fn refit_body(&mut self, id: BodyId) {
        for index in 0..self.bodies.records[id].colliders.len() {
            self.refit_collider(self.bodies.records[id].colliders[index]);
        }
    }

    /// For a body that has only moved.
    fn follow_sensors(&mut self, id: BodyId) {
        for index in 0..self.bodies.records[id].colliders.len() {
            let collider = self.bodies.records[id].colliders[index];
            if self.colliders[collider].desc.sensor {
                self.refit_collider(collider);
            }
        }
    }

    #[inline]
    fn refit_collider(&mut self, id: ColliderId) {
        let collider = &self.colliders[id];
        if collider.desc.sensor && self.bodies.records[collider.body].enabled {
            self.sensors.tree.update(collider_slot(id), &self.collider_bounds(id), SLACK);
        } else {
            self.sensors.remove(collider_slot(id));
        }
    }

    /// Refits every sensor, after all of them moved.
    pub(crate) fn refit_sensors(&mut self) {
        let slots = self.sensors.tree.slots();
        let ids: Vec<_> = slots.filter_map(|slot| Some(self.colliders.at(slot.0)?.0)).collect();
        ids.into_iter().for_each(|id| self.refit_collider(id));
    }

    /// Ends the visits of a body, as sensor or as visitor, for which `ends` holds.
    pub(crate) fn end_visits(&mut self, body: BodyId, ends: impl Fn(ColliderPair) -> bool) {
        let visits = self.sensors.visits.of(body_slot(body));
        for pair in visits.filter(|&pair| ends(pair)).collect::<SmallVec<[_; 8]>>() {
            if let Some(ids) = self.pair_ids(pair) {
                self.set_visit(ids, false);
            }
        }
    }

    fn pair_ids(&self, pair: ColliderPair) -> Option<[ColliderId; 2]> {
        Some([self.colliders.at(pair[0].0)?.0, self.colliders.at(pair[1].0)?.0])
    }

    pub(crate) fn visitors_of(
        &self,
        sensor: ColliderId,
    ) -> Result<impl Iterator<Item = Participant>> {
        let collider = self.collider(sensor)?;
        if !collider.desc.sensor {
            return Err(Error::invalid("sensor", "a solid collider", "a sensor"));
        }
        let visits = self.sensors.visits.of(body_slot(collider.body));
        let inside = visits.filter(move |pair| pair[0] == collider_slot(sensor));
        Ok(inside.filter_map(|pair| Some(self.participant(self.pair_ids(pair)?[1]))))
    }

    pub(crate) fn validate_sensors(&self) {
        let is_enabled = |id: ColliderId| self.bodies[self.colliders[id].body].enabled;
        let sensors = self.colliders.iter().filter(|&(id, it)| it.desc.sensor && is_enabled(id));
        let slots = sensors.map(|(id, _)| collider_slot(id));
        assert!(slots.eq(self.sensors.tree.slots()), "the tree of sensors is out of date");
        for pair in self.sensors.visits.all() {
            let ids = self.pair_ids(pair).filter(|ids| ids.iter().all(|&id| is_enabled(id)));
            assert!(ids.is_some(), "the visit {pair:?} has outlived a collider");
        }
    }

    /// Every pair of a sensor and its visitor, in order.
    pub(crate) fn visits(&self) -> Vec<[ColliderId; 2]> {
        let mut visits: Vec<_> =
            self.sensors.visits.all().filter_map(|pair| self.pair_ids(pair)).collect();
        visits.sort_unstable();
        visits.dedup();
        visits
    }

    pub(crate) fn set_visit(&mut self, ids: [ColliderId; 2], inside: bool) {
        let (pair, bodies) =
            (ids.map(collider_slot), ids.map(|id| body_slot(self.colliders[id].body)));
        if self.sensors.visits.contains(bodies[0], pair) == inside {
            return;
        }
        let visit =
            SensorVisit { sensor: self.participant(ids[0]), visitor: self.participant(ids[1]) };
        if inside {
            self.sensors.visits.insert(bodies, pair);
            self.events.push(Event::SensorEntered(visit));
        } else {
            self.sensors.visits.remove(bodies, pair);
            self.events.push(Event::SensorExited(visit));
        }
    }

    /// Appends each pair that a body's move or change may have begun or ended.
    fn candidates(&self, backend: &dyn Backend, id: BodyId, pairs: &mut Vec<ColliderPair>) {
        let body = &self.bodies.records[id];
        pairs.extend(self.sensors.visits.of(body_slot(id)));
        for &collider in body.colliders.iter().filter(|_| body.enabled) {
            let (slot, bounds) = (collider_slot(collider), self.collider_bounds(collider));
            if self.colliders[collider].desc.sensor {
                backend.colliders_near(&bounds, &mut |visitor| pairs.push([slot, visitor]));
            } else if body.kind != BodyKind::Fixed {
                self.sensors.tree.near(&bounds, |sensor| pairs.push([ColliderSlot(sensor), slot]));
            }
        }
    }

    fn is_inside(&self, backend: &dyn Backend, ids: [ColliderId; 2]) -> Result<bool> {
        let [sensor, visitor] = ids.map(|id| &self.colliders[id]);
        let may_visit = sensor.desc.sensor
            && !visitor.desc.sensor
            && sensor.body != visitor.body
            && self.bodies.records[visitor.body].kind != BodyKind::Fixed
            && sensor.desc.filter.allows(&visitor.desc.filter)
            && self.collider_bounds(ids[0]).intersects(&self.collider_bounds(ids[1]))
            && !self.ignored.by_game(sensor.body, visitor.body);
        // A query's shape is convex. The visitor is the smaller as a rule, so it is tried first.
        let probe = [1, 0].into_iter().find(|&side| {
            let shape = &self.colliders[ids[side]].desc.shape;
            shape.is_convex() || matches!(shape.geometry(), Geometry::Compound(_))
        });
        let Some(side) = probe.filter(|_| may_visit) else { return Ok(false) };
        let (pose, other) = (self.collider_pose(ids[side]), collider_slot(ids[1 - side]));
        let mut inside = false;
        for (local, part) in self.colliders[ids[side]].desc.shape.parts() {
            backend.overlap(part, &(pose * local), Some(&|slot| slot == other), &mut |_| {
                inside = true
            })?;
            if inside {
                break;
            }
        }
        Ok(inside)
    }
}

impl Rigid {
    /// Finds the visits that began or ended, among the bodies that moved or were marked.
    pub(crate) fn update_sensors(&mut self) -> Result<()> {
        let (state, scratch) = (&mut self.state, &mut self.scratch);
        if !state.sensors.any() && state.sensors.visits.is_empty() {
            state.sensors.marked.clear();
            return Ok(());
        }
        let marked = state.sensors.marked.iter().filter(|&slot| !scratch.moved.contains(slot));
        let slots = scratch.moved.iter().chain(marked);
        scratch.bodies.clear();
        scratch.bodies.extend(slots.filter_map(|slot| Some(state.bodies.records.at(slot)?.0)));
        state.sensors.marked.clear();
        scratch.bodies.iter().for_each(|&body| state.follow_sensors(body));
        scratch.pairs.clear();
        for &body in &scratch.bodies {
            state.candidates(self.backend.get(), body, &mut scratch.pairs);
        }
        scratch.pairs.sort_unstable();
        scratch.pairs.dedup();
        for &pair in &scratch.pairs {
            if let Some(ids) = state.pair_ids(pair) {
                let inside = state.is_inside(self.backend.get(), ids)?;
                state.set_visit(ids, inside);
            }
        }
        Ok(())
    }
}
