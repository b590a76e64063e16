//! The set of touching pairs, from which begin and end events follow.

use std::cmp::Ordering;
use std::mem::take;

use anyphys_core::internal::sort_compactly;
use anyphys_core::validate;
use glam::Vec3;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Contact, ContactPoint, MAX_POINTS};
use crate::backend::{BodySlot, RawContact};
use crate::rigid::{Bodies, RigidState, body_slot, collider_slot};
use crate::store::{ColliderPair, PairIndex, SlotSet};
use crate::{BodyId, ColliderId, ContactEnd, Event, Result};

/// Colliders begin to touch when they push each other or come this near, in metres. The engines
/// hold points across wider gaps, each across its own.
const BEGIN_GAP: f32 = 0.005;
/// They go on touching up to this gap, so that a resting pair does not flicker.
const END_GAP: f32 = 0.01;

#[derive(Clone, Debug)]
pub(crate) struct TrackedContact {
    pub(crate) colliders: [ColliderId; 2],
    pub(crate) bodies: [BodyId; 2],
    pub(crate) contact: Contact,
    /// The normal force in the last substep, in newtons.
    pub(crate) force: f32,
    /// Whether a begin event went out, which an end event must then follow.
    pub(crate) announced: bool,
    /// The substep in which the engine last reported it.
    seen: u64,
    /// Whether both sides ended a step at rest since then, so that `force` holds on unreported.
    asleep: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Contacts {
    tracked: FxHashMap<ColliderPair, TrackedContact>,
    index: PairIndex,
    substep: u64,
    first_substep: u64,
    /// The length of this step's substeps, in seconds.
    dt: f32,
    /// The pairs that were reported in this step.
    reported: Vec<ColliderPair>,
    /// Those with rolling resistance that were reported in the last substep, in order.
    pub(super) rolling: Vec<ColliderPair>,
    /// Empty between substeps: each run of one pair's points, as the pair and the run's range.
    runs: Vec<(u64, u32, u32)>,
    /// Likewise: all the points of one pair.
    gathered: Vec<RawContact>,
}

impl Contacts {
    pub(crate) fn len(&self) -> usize {
        self.tracked.len()
    }

    pub(crate) fn get(&self, pair: ColliderPair) -> Option<&TrackedContact> {
        self.tracked.get(&pair)
    }

    pub(super) fn of(&self, body: BodySlot) -> impl Iterator<Item = &Contact> {
        self.index.of(body).filter_map(|pair| Some(&self.get(pair)?.contact))
    }

    /// The sum of the normal forces on a body in the substep just taken, in newtons.
    pub(crate) fn force_on(&self, body: BodyId) -> Vec3 {
        let mut pairs: SmallVec<[_; 8]> = self.index.of(body_slot(body)).collect();
        pairs.sort_unstable();
        let fresh =
            pairs.iter().filter_map(|&pair| self.get(pair)).filter(|it| it.seen == self.substep);
        fresh
            .map(|it| it.contact.normal * if it.bodies[1] == body { it.force } else { -it.force })
            .sum()
    }

    #[expect(clippy::disallowed_methods, reason = "they are sorted")]
    pub(crate) fn sorted(&self) -> Vec<&TrackedContact> {
        let mut tracked: Vec<_> = self.tracked.values().collect();
        sort_compactly(&mut tracked, |a, b| a.colliders.cmp(&b.colliders));
        tracked
    }

    #[expect(clippy::disallowed_methods, reason = "the order does not matter")]
    pub(crate) fn shift_origin(&mut self, offset: Vec3) {
        for point in self.tracked.values_mut().flat_map(|kept| &mut kept.contact.points) {
            point.position -= offset;
        }
    }
}

impl RigidState {
    #[expect(clippy::iter_over_hash_type, reason = "the order does not matter")]
    pub(crate) fn validate_contacts(&self) {
        let Contacts { tracked, index, .. } = &self.contacts;
        assert_eq!(index.all().count(), 2 * tracked.len(), "the index of contacts is out of date");
        for (&pair, kept) in tracked {
            for (collider, body) in kept.colliders.into_iter().zip(kept.bodies) {
                let is_live = self.colliders.get(collider).is_ok_and(|it| it.body == body);
                assert!(
                    is_live && self.bodies[body].enabled,
                    "a contact has outlived {collider:?}"
                );
                assert!(index.contains(body_slot(body), pair), "{body:?} has lost a contact");
            }
        }
    }

    /// Takes over a stored contact between two live colliders, as if the last step had found it.
    pub(crate) fn adopt_contact(
        &mut self,
        colliders: [ColliderId; 2],
        mut contact: Contact,
        force: f32,
        announced: bool,
    ) -> Result<()> {
        let count = validate::in_range("points.len()", contact.points.len(), 1..=MAX_POINTS)?;
        contact.normal = validate::direction("normal", contact.normal)?;
        for point in &contact.points[..count] {
            validate::position("points.position", point.position)?;
        }
        validate::require("force", force, force >= 0.0 && force.is_finite(), "zero or more")?;
        let ordered = colliders[0] < colliders[1];
        validate::require("colliders[1]", colliders[1], ordered, "above the first")?;
        [contact.first, contact.second] = colliders.map(|id| self.participant(id));
        let (pair, records) =
            (colliders.map(collider_slot), colliders.map(|id| &self.colliders[id]));
        let bodies = records.map(|record| record.body);
        let (asleep, contacts) = (is_asleep(&self.bodies, bodies), &mut self.contacts);
        if records.iter().any(|record| record.desc.material.rolling_resistance > 0.0) {
            contacts.rolling.push(pair);
        }
        contacts.index.insert(bodies.map(body_slot), pair);
        contacts.tracked.insert(
            pair,
            TrackedContact { colliders, bodies, contact, force, announced, seen: 0, asleep },
        );
        Ok(())
    }

    /// Takes in a substep's points, while the bodies still have the velocities from before it.
    pub(crate) fn observe_contacts(&mut self, points: &mut [RawContact], dt: f32) {
        self.contacts.substep += 1;
        self.contacts.dt = dt;
        self.contacts.rolling.clear();
        for point in points.iter_mut().filter(|point| point.colliders[0] > point.colliders[1]) {
            point.colliders.reverse();
            point.triangles.reverse();
            point.normal = -point.normal;
        }
        // A full order, so that sums do not depend on which thread reported first. Engines report a
        // pair's points together, and sorting those runs takes a fraction of the time.
        let (mut runs, mut gathered) =
            (take(&mut self.contacts.runs), take(&mut self.contacts.gathered));
        for (index, point) in (0..).zip(&*points) {
            let pair = u64::from(point.colliders[0].0) << 32 | u64::from(point.colliders[1].0);
            match runs.last_mut() {
                Some((last, _, end)) if *last == pair => *end += 1,
                _ => runs.push((pair, index, index + 1)),
            }
        }
        runs.sort_unstable_by_key(|run| run.0);
        for of_pair in runs.chunk_by(|a, b| a.0 == b.0) {
            for &(_, start, end) in of_pair {
                gathered.extend_from_slice(&points[start as usize..end as usize]);
            }
            gathered.sort_unstable_by(by_depth);
            self.observe_pair(&gathered, dt);
            gathered.clear();
        }
        runs.clear();
        (self.contacts.runs, self.contacts.gathered) = (runs, gathered);
    }

    fn observe_pair(&mut self, points: &[RawContact], dt: f32) -> Option<()> {
        let pair = points[0].colliders;
        let records = [self.colliders.at(pair[0].0)?, self.colliders.at(pair[1].0)?];
        // Spelt out, since `map` on an array is slow in wasm, where this is compiled for size.
        let (colliders, bodies) =
            ([records[0].0, records[1].0], [records[0].1.body, records[1].1.body]);
        let known = self.contacts.tracked.contains_key(&pair);
        let gap = if known { END_GAP } else { BEGIN_GAP };
        let touching = || {
            let finite =
                |point: &&RawContact| (point.point + point.normal + point.impulse).is_finite();
            points
                .iter()
                .filter(finite)
                .filter(|point| point.impulse > 0.0 || point.separation <= gap)
        };
        let deepest = touching().next()?;
        let strongest = touching()
            .fold(deepest, |best, point| if point.impulse > best.impulse { point } else { best });
        let (first, second) = (&self.bodies.records[bodies[0]], &self.bodies.records[bodies[1]]);
        let centers = (first.center_of_mass(), second.center_of_mass());
        let closing = |&RawContact { point, normal, .. }: &RawContact| {
            let own = first.linear_velocity + first.angular_velocity.cross(point - centers.0);
            let other = second.linear_velocity + second.angular_velocity.cross(point - centers.1);
            (own - other).dot(normal)
        };
        let impulse: f32 = touching().map(|point| point.impulse).sum();
        let mut contact = Contact {
            first: self.participant(colliders[0]),
            second: self.participant(colliders[1]),
            normal: strongest.normal,
            approach_speed: touching().map(closing).fold(0.0, f32::max),
            impulse,
            triangle: (0..2).find_map(|side| records[side].1.triangle(deepest.triangles[side])),
            points: touching()
                .take(MAX_POINTS)
                .map(|point| ContactPoint {
                    position: point.point,
                    separation: point.separation,
                    impulse: point.impulse,
                })
                .collect(),
        };

        let contacts = &mut self.contacts;
        let before = contacts.tracked.get(&pair);
        match before.filter(|kept| kept.seen > contacts.first_substep) {
            Some(earlier) => {
                contact.impulse += earlier.contact.impulse;
                contact.approach_speed = contact.approach_speed.max(earlier.contact.approach_speed);
            }
            None => {
                // One that wakes within a step has borne its load until then.
                let earlier = (contacts.substep - 1 - contacts.first_substep) as f32 * dt;
                let sleeper = before.filter(|kept| kept.asleep);
                contact.impulse += sleeper.map_or(0.0, |kept| kept.force * earlier);
                contacts.reported.push(pair);
            }
        }
        share_impulse(&mut contact);
        if records.iter().any(|(_, record)| record.desc.material.rolling_resistance > 0.0) {
            contacts.rolling.push(pair);
        }
        let announced = before.is_some_and(|kept| kept.announced);
        let (force, seen) = (impulse / dt, contacts.substep);
        let kept =
            TrackedContact { colliders, bodies, contact, force, announced, seen, asleep: false };
        contacts.tracked.insert(pair, kept);
        if !known {
            contacts.index.insert(bodies.map(body_slot), pair);
        }
        Some(())
    }

    /// Ends a step: announces its contacts, and ends those that the engine left out although one of
    /// `stayed_awake`, the bodies awake all through the last substep, would have found them.
    pub(crate) fn report_contacts(&mut self, stayed_awake: &SlotSet) {
        let mut unseen = self.contacts.tracked.len();
        for pair in self.contacts.reported.drain(..) {
            let Some(kept) = self.contacts.tracked.get_mut(&pair) else { continue };
            unseen = unseen.saturating_sub(usize::from(kept.seen == self.contacts.substep));
            kept.asleep = is_asleep(&self.bodies, kept.bodies);
            if kept.asleep && kept.seen < self.contacts.substep {
                // One that falls asleep within a step bears its load for the rest of that too.
                let rest = (self.contacts.substep - kept.seen) as f32 * self.contacts.dt;
                kept.contact.impulse += kept.force * rest;
                share_impulse(&mut kept.contact);
            }
            let mut listening =
                kept.colliders.iter().map(|&id| &self.colliders[id].desc).filter(|desc| {
                    desc.has_events() && kept.contact.impulse >= desc.impulse_threshold
                });
            if !kept.announced && listening.next().is_some() {
                kept.announced = true;
                self.events.push(Event::ContactBegan(kept.contact.clone()));
            } else if listening.any(|desc| desc.persisted_events) {
                self.events.push(Event::ContactPersisted(kept.contact.clone()));
            }
        }
        self.contacts.first_substep = self.contacts.substep;
        for slot in stayed_awake.iter().take_while(|_| unseen > 0) {
            let Some((body, _)) = self.bodies.records.at(slot) else { continue };
            self.end_contacts_where(body, |state, _, kept| kept.seen != state.contacts.substep);
        }
    }

    /// Ends the contacts of a body for which `ends(pair, a body of it is dynamic)` holds.
    pub(crate) fn end_contacts(&mut self, body: BodyId, ends: impl Fn(ColliderPair, bool) -> bool) {
        self.end_contacts_where(body, |state, pair, kept| {
            ends(pair, kept.bodies.iter().any(|&id| state.bodies.records[id].is_simulated()))
        });
    }

    fn end_contacts_where(
        &mut self,
        body: BodyId,
        ends: impl Fn(&Self, ColliderPair, &TrackedContact) -> bool,
    ) {
        let pairs = self.contacts.index.of(body_slot(body));
        let ending: SmallVec<[_; 16]> = pairs
            .filter(|&pair| self.contacts.get(pair).is_some_and(|kept| ends(self, pair, kept)))
            .collect();
        for pair in ending {
            let Some(kept) = self.contacts.tracked.remove(&pair) else { continue };
            self.contacts.index.remove(kept.bodies.map(body_slot), pair);
            if kept.announced {
                let [first, second] = kept.colliders.map(|id| self.participant(id));
                self.events.push(Event::ContactEnded(ContactEnd { first, second }));
            }
        }
    }
}

/// Whether no side of a pair is an awake dynamic body, so that engines leave the pair out.
fn is_asleep(bodies: &Bodies, pair: [BodyId; 2]) -> bool {
    pair.iter().map(|&id| &bodies.records[id]).all(|body| body.sleeping || !body.is_simulated())
}

fn by_depth(a: &RawContact, b: &RawContact) -> Ordering {
    let rest = |point: &RawContact| {
        (point.normal.to_array().map(f32::to_bits), point.impulse.to_bits(), point.triangles)
    };
    // The corners of a resting box are equally deep, and nearly always differ in these.
    let place = |point: &RawContact| {
        (point.point.x.to_bits(), point.point.y.to_bits(), point.point.z.to_bits())
    };
    let by_place = || place(a).cmp(&place(b));
    a.separation.total_cmp(&b.separation).then_with(by_place).then_with(|| rest(a).cmp(&rest(b)))
}

/// Makes the points' impulses add up to the contact's, which also holds those of earlier substeps
/// and of points beyond the limit.
fn share_impulse(contact: &mut Contact) {
    let listed: f32 = contact.points.iter().map(|point| point.impulse).sum();
    let even = 1.0 / contact.points.len() as f32;
    for point in &mut contact.points {
        point.impulse = contact.impulse * if listed > 0.0 { point.impulse / listed } else { even };
    }
}
