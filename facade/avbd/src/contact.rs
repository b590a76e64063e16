//! Contacts and attachments: constraints on the motion of one point against another.

use anyphys_core::backend::{BodySlot, SoftBodySlot};
use glam::Vec3A;
use rustc_hash::FxHashMap;

use crate::body::Body;
use crate::constraint::*;
use crate::lanes::Symmetric;
use crate::rigid::Rigid;

/// The speed at which an overlap is pushed out at most, in m/s.
const SEPARATING_SPEED: f32 = 1.0;

/// What names a contact from one step to the next.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    pub(crate) owner: SoftBodySlot,
    pub(crate) feature: Feature,
    /// A collider's slot and part, another soft body's slot and element, or `ATTACHED`.
    pub(crate) other: [u32; 2],
}

impl Key {
    pub(crate) const ATTACHED: [u32; 2] = [u32::MAX; 2];
}

/// A place or an element of the owner, and what kind of thing it touches.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Feature {
    VertexOnRigid(u32),
    ElementOnRigid(u32),
    VertexOnFace(u32),
    RopeOnRope(u32),
}

/// A vertex, and its weight in the contact's point; negative on the other side.
#[derive(Clone, Copy, Default)]
pub(crate) struct Term {
    pub(crate) body: u32,
    pub(crate) place: u32,
    pub(crate) weight: f32,
}

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    /// Keeps `gap` from closing along the unit `normal`, which points to the owner.
    Touch { normal: Vec3A, gap: f32, friction: f32 },
    /// Keeps the vertex at a point that lies `offset` from the centre of mass in the body's frame.
    Attachment { offset: Vec3A },
}

/// The rigid side of a contact.
#[derive(Clone, Copy)]
pub(crate) struct Partner {
    pub(crate) index: u32,
    pub(crate) slot: BodySlot,
    /// From its centre of mass to the point.
    pub(crate) arm: Vec3A,
}

#[derive(Clone, Copy)]
pub(crate) struct Contact {
    key: Key,
    kind: Kind,
    terms: [Term; 4],
    term_count: usize,
    pub(crate) partner: Option<Partner>,
    /// The reduced mass of its vertices, in kg.
    mass: f32,
    multiplier: Vec3A,
    penalty: f32,
    /// The constraint's value is the substep's relative motion plus this.
    slack: Vec3A,
    /// The force on the owner, its Hessian, and the relative motion at which they were found.
    force: Vec3A,
    hessian: Symmetric,
    evaluated_at: Vec3A,
    is_active: bool,
}

impl Contact {
    pub(crate) fn new(key: Key, kind: Kind, terms: &[Term], partner: Option<Partner>) -> Self {
        Self {
            key,
            kind,
            terms: std::array::from_fn(|index| terms.get(index).copied().unwrap_or_default()),
            term_count: terms.len(),
            partner,
            mass: 0.0,
            multiplier: Vec3A::ZERO,
            penalty: 0.0,
            slack: Vec3A::ZERO,
            force: Vec3A::ZERO,
            hessian: Symmetric::default(),
            evaluated_at: Vec3A::ZERO,
            is_active: false,
        }
    }

    fn terms(&self) -> &[Term] {
        &self.terms[..self.term_count]
    }

    /// How far the owner's point has moved against the other in this substep.
    #[inline]
    fn motion(&self, bodies: &[Body], rigids: &[Rigid]) -> Vec3A {
        let mut motion = Vec3A::ZERO;
        for term in self.terms() {
            let (body, place) = (&bodies[term.body as usize], term.place as usize);
            motion += (body.positions[place] - body.starts[place]) * term.weight;
        }
        if let Some(partner) = &self.partner {
            let [shift, turn] = rigids[partner.index as usize].motion;
            motion -= shift + turn.cross(partner.arm);
        }
        motion
    }

    /// Readies it for a substep of `1 / rate` seconds.
    pub(crate) fn begin(&mut self, bodies: &[Body], rigids: &[Rigid], rate: f32) {
        match (self.kind, &mut self.partner) {
            (Kind::Touch { normal, gap, .. }, _) => {
                self.slack = normal * gap.max(gap * CORRECTION).max(-SEPARATING_SPEED / rate);
            }
            (Kind::Attachment { offset }, Some(partner)) => {
                let rigid = &rigids[partner.index as usize];
                let body = &bodies[self.terms[0].body as usize];
                // The vertex may have to bear the whole body at once.
                let mass = ATTACHED_SHARE * rigid.host.mass.mass;
                self.penalty = self.penalty.max(mass * rate * rate);
                partner.arm = rigid.rotation * offset;
                let vertex =
                    (body.origin - rigid.center) + body.starts[self.terms[0].place as usize];
                self.slack = (vertex - rigid.travel - partner.arm) * CORRECTION;
            }
            (Kind::Attachment { .. }, None) => {}
        }
        self.multiplier *= 1.0 - LEAK;
        self.penalty =
            (self.penalty * PENALTY_MEMORY).max(self.mass * CONTACT_PENALTY * rate * rate);
    }

    /// The force on the owner at a value of the constraint, and its stiffness across the normal.
    ///
    /// A contact that `clings` stays closed while its multiplier presses. Otherwise a multiplier that
    /// is too large opens it in one sweep, and the next sweep makes that larger still.
    #[inline]
    fn respond(&self, value: Vec3A, clings: bool) -> Option<(Vec3A, f32)> {
        let force = self.multiplier - value * self.penalty;
        let Kind::Touch { normal, friction, .. } = self.kind else {
            return Some((force, self.penalty));
        };
        let pressing = force.dot(normal);
        let load = if clings { pressing.max(self.multiplier.dot(normal)) } else { pressing };
        if load <= 0.0 {
            return None;
        }
        let sideways = force - normal * pressing;
        let grip = (friction * load / sideways.length().max(1e-30)).min(1.0);
        Some((normal * pressing + sideways * grip, self.penalty * grip))
    }

    /// Updates the multiplier and adds the contact to its vertices' loads, as far as `pass` asks.
    pub(crate) fn evaluate(
        &mut self,
        bodies: &mut [Body],
        rigids: &[Rigid],
        rate: f32,
        pass: Pass,
    ) {
        let motion = self.motion(bodies, rigids);
        let value = motion + self.slack;
        if pass != Pass::First {
            self.multiplier = self.respond(value, false).map_or(Vec3A::ZERO, |(force, _)| force);
            // One far stiffer than the springs behind it only rattles, but a chain bears any.
            let Term { body, place, .. } = self.terms[0];
            let is_chained = bodies[body as usize].layout.is_chained(place);
            let most = if is_chained { 0.01 * CHAIN_PENALTY } else { GROWTH * CONTACT_PENALTY };
            let needed = self.multiplier.length() / CONTACT_DEPTH;
            self.penalty = self.penalty.max(needed.min(most * self.mass * rate * rate));
        }
        let normal = match &mut self.kind {
            Kind::Touch { normal, gap, .. } if pass == Pass::Last => {
                return *gap += normal.dot(motion);
            }
            Kind::Touch { normal, .. } => *normal,
            Kind::Attachment { .. } => Vec3A::ZERO,
        };
        let response = self.respond(value, true).filter(|_| pass != Pass::Last);
        self.is_active = response.is_some();
        let Some((force, across)) = response else { return };
        (self.force, self.evaluated_at) = (force, motion);
        self.hessian = Symmetric::new(normal, self.penalty - across, across);
        let spread: f32 = self.terms().iter().map(|term| term.weight.abs()).sum();
        for term in self.terms() {
            let load = &mut bodies[term.body as usize].loads[term.place as usize];
            load.force += force * term.weight;
            load.hessian.add_scaled(&self.hessian, spread * term.weight.abs());
        }
    }

    fn force_now(&self, bodies: &[Body], rigids: &[Rigid]) -> Vec3A {
        self.force - self.hessian.times(self.motion(bodies, rigids) - self.evaluated_at)
    }

    /// Adds it to the blocks that move its soft bodies as wholes. Once a substep `is_over`, a force
    /// that has moved the other side too is settled, and no longer gives way.
    pub(crate) fn load_wholes(&self, bodies: &mut [Body], rigids: &[Rigid], is_over: bool) {
        let [own, other] = [0, self.term_count - 1].map(|term| self.terms[term].body as usize);
        let is_internal = self.partner.is_none() && own == other;
        if !self.is_active || is_internal || bodies[own].is_pinned && bodies[other].is_pinned {
            return;
        }
        let is_mutual = match self.partner {
            Some(partner) => rigids[partner.index as usize].is_dynamic(),
            None => !bodies[own].is_pinned && !bodies[other].is_pinned,
        };
        let force = self.force_now(bodies, rigids);
        let sides = if own == other { 1 } else { 2 };
        for (body, force) in [(own, force), (other, -force)].into_iter().take(sides) {
            bodies[body].whole.force += force;
            if !(is_over && is_mutual) {
                bodies[body].whole.hessian.add_scaled(&self.hessian, sides as f32);
            }
        }
    }

    /// Adds it to the block of its dynamic body.
    pub(crate) fn load_partner(&self, bodies: &[Body], rigids: &mut [Rigid]) {
        if let Some(partner) = &self.partner
            && self.is_active
            && rigids[partner.index as usize].is_dynamic()
        {
            let force = self.force_now(bodies, rigids);
            rigids[partner.index as usize].add(partner.arm, -force, &self.hessian);
        }
    }
}

/// What a contact leaves to the next step.
#[derive(Clone, Copy)]
pub(crate) struct Memory {
    key: Key,
    multiplier: Vec3A,
    penalty: f32,
    pub(crate) normal: Vec3A,
    partner: Option<BodySlot>,
}

/// The contacts of one step, and those of the last in which each soft body was awake.
#[derive(Clone, Default)]
pub(crate) struct Contacts {
    pub(crate) list: Vec<Contact>,
    memories: Vec<Memory>,
    indices: FxHashMap<Key, usize>,
}

impl Contacts {
    pub(crate) fn recall(&self, key: &Key) -> Option<&Memory> {
        self.indices.get(key).map(|&index| &self.memories[index])
    }

    /// Each soft body with the rigid bodies that it pressed on.
    pub(crate) fn pressed(&self) -> impl Iterator<Item = (SoftBodySlot, BodySlot)> {
        let pressing = self.memories.iter().filter(|memory| memory.multiplier != Vec3A::ZERO);
        pressing.filter_map(|memory| Some((memory.key.owner, memory.partner?)))
    }

    /// Adds a contact, unless nothing in it can move.
    pub(crate) fn push(&mut self, mut contact: Contact, bodies: &[Body], rigids: &[Rigid]) {
        let mobility = contact.terms().iter().map(|term| {
            let (body, place) = (&bodies[term.body as usize], term.place as usize);
            term.weight * term.weight * body.freedom[place] / body.masses[place]
        });
        let partner = contact.partner.map(|partner| &rigids[partner.index as usize]);
        let mobility =
            mobility.sum::<f32>() + partner.map_or(0.0, |rigid| rigid.inverse_mass.max_element());
        if mobility > 1e-12 {
            contact.mass = mobility.recip();
            if let Some(memory) = self.recall(&contact.key) {
                (contact.multiplier, contact.penalty) = (memory.multiplier, memory.penalty);
            }
            self.list.push(contact);
        }
    }

    /// Replaces the memories of the soft bodies that `keeps` rejects by the list, and empties that.
    pub(crate) fn remember(&mut self, keeps: impl Fn(SoftBodySlot) -> bool) {
        self.memories.retain(|memory| keeps(memory.key.owner));
        for contact in self.list.drain(..) {
            if contact.multiplier != Vec3A::ZERO || contact.partner.is_none() {
                self.memories.push(Memory {
                    key: contact.key,
                    multiplier: contact.multiplier,
                    penalty: contact.penalty,
                    normal: match contact.kind {
                        Kind::Touch { normal, .. } => normal,
                        Kind::Attachment { .. } => Vec3A::ZERO,
                    },
                    partner: contact.partner.map(|partner| partner.slot),
                });
            }
        }
        self.indices.clear();
        self.indices.extend(self.memories.iter().map(|memory| memory.key).zip(0..));
    }
}
