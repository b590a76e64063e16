//! Filters, materials, belts and one-way colliders, decided once for every engine's callbacks.

use std::sync::{Mutex, PoisonError};

use glam::{Quat, Vec3};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{BodySlot, ColliderSlot, ColliderSurface, ScreenedPoint, Screening, SharedScreen};
use crate::shared_slots::SharedSlotMap;

/// A one-way collider blocks when the normal lies within 60° of its side.
const ONE_WAY_COSINE: f32 = 0.5;
/// The overlap, beyond one step's approach, that still counts as arriving from that side (m).
const ONE_WAY_DEPTH: f32 = 0.03;
/// A body that moves this far out in a step is on its way through, not landing (m).
const ONE_WAY_RISE: f32 = 0.002;
/// The speed between two surfaces above which static friction gives way (m/s). It is above what a
/// solver leaves over in a resting stack.
const SLIDING_SPEED: f32 = 0.05;

type ColliderPair = [ColliderSlot; 2];

/// A backend's table of collider surfaces and ignored pairs. Its `&self` methods never panic and
/// may be called from an engine's worker threads.
#[derive(Debug, Default)]
pub struct ContactRules {
    colliders: SharedSlotMap<ColliderSlot, (BodySlot, ColliderSurface)>,
    ignored: FxHashMap<BodySlot, SmallVec<[BodySlot; 4]>>,
    /// For each ignored pair in both orders, where the second stands in the first one's list.
    places: FxHashMap<[BodySlot; 2], u32>,
    screens: SharedSlotMap<ColliderSlot, SharedScreen>,
    /// One-way pairs that blocked in the last step. They go on blocking while the solver pushes
    /// out the overlap of a hard landing.
    blocked: FxHashSet<ColliderPair>,
    /// Colliders that were removed since then, and whose slots may be in use again.
    removed: FxHashSet<ColliderSlot>,
    blocking: Mutex<FxHashSet<ColliderPair>>,
}

// Screens are only ever read, so a panic cannot leave one half changed.
impl std::panic::UnwindSafe for ContactRules {}
impl std::panic::RefUnwindSafe for ContactRules {}

impl Clone for ContactRules {
    fn clone(&self) -> Self {
        Self {
            colliders: self.colliders.clone(),
            ignored: self.ignored.clone(),
            screens: self.screens.clone(),
            places: self.places.clone(),
            blocked: self.blocked.clone(),
            removed: self.removed.clone(),
            blocking: Mutex::default(),
        }
    }
}

/// A contact that an engine is about to solve.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ContactProbe {
    /// The rotations of the two colliders' bodies.
    pub rotations: [Quat; 2],
    /// The unit normal, from the first collider to the second.
    pub normal: Vec3,
    /// The smallest gap, in metres; negative where they overlap.
    pub separation: f32,
    /// How far they close along the normal in one step, in metres: approach speed times `dt`.
    pub approach: f32,
}

impl ContactProbe {
    /// Gathers the fields.
    #[inline]
    pub fn new(rotations: [Quat; 2], normal: Vec3, separation: f32, approach: f32) -> Self {
        Self { rotations, normal, separation, approach }
    }

    /// Whether colliders with these one-way `sides` block here. `blocked` says whether the two
    /// blocked a moment ago.
    #[inline]
    pub fn blocks(&self, sides: [Option<Vec3>; 2], blocked: impl FnOnce() -> bool) -> bool {
        let faces = |index: usize, outward: Vec3| {
            sides[index]
                .is_none_or(|side| (self.rotations[index] * side).dot(outward) >= ONE_WAY_COSINE)
        };
        let arriving = self.approach > -ONE_WAY_RISE
            && -self.separation <= ONE_WAY_DEPTH + self.approach.max(0.0);
        sides == [None; 2]
            || faces(0, self.normal) && faces(1, -self.normal) && (arriving || blocked())
    }
}

/// How to solve a contact.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ContactResponse {
    /// The combined friction coefficient.
    pub friction: f32,
    /// The combined coefficient for surfaces that do not [slide](Self::slides).
    pub static_friction: f32,
    /// The combined restitution, before the world's bounce threshold.
    pub restitution: f32,
    /// The second surface's velocity less the first's, across the normal, in m/s. Friction drives
    /// the first body's velocity less the second's toward it.
    pub surface_velocity: Vec3,
}

impl ContactResponse {
    /// The two surfaces' materials combined, and no belt.
    #[inline]
    pub fn between(first: &ColliderSurface, second: &ColliderSurface) -> Self {
        let at_rest = [first, second].map(|surface| {
            let material = surface.material;
            material.friction(material.static_friction.unwrap_or(material.friction))
        });
        Self {
            friction: first.material.friction_with(&second.material),
            static_friction: at_rest[0].friction_with(&at_rest[1]),
            restitution: first.material.restitution_with(&second.material),
            surface_velocity: Vec3::ZERO,
        }
    }

    /// Sets its surface velocity from the belts of the two surfaces.
    #[inline]
    pub fn drag(&mut self, [first, second]: [&ColliderSurface; 2], probe: &ContactProbe) {
        let relative = probe.rotations[1] * second.surface_velocity
            - probe.rotations[0] * first.surface_velocity;
        self.surface_velocity = relative - probe.normal * relative.dot(probe.normal);
    }

    /// Whether the surfaces slide. `velocity` is the first body's less the second's at the contact,
    /// in m/s, before this step's gravity and loads.
    #[inline]
    pub fn slides(&self, velocity: Vec3, normal: Vec3) -> bool {
        let slip = velocity - self.surface_velocity;
        (slip - normal * slip.dot(normal)).length_squared() > SLIDING_SPEED * SLIDING_SPEED
    }

    /// The coefficient for one step, on an engine that has only one; see [`slides`](Self::slides).
    #[inline]
    pub fn friction_at(&self, velocity: Vec3, normal: Vec3) -> f32 {
        if self.slides(velocity, normal) { self.friction } else { self.static_friction }
    }
}

impl ContactRules {
    /// Adds a collider, or replaces its surface.
    pub fn set_collider(
        &mut self,
        collider: ColliderSlot,
        body: BodySlot,
        surface: ColliderSurface,
    ) {
        self.colliders.insert(collider, (body, surface));
    }

    /// Forgets a collider.
    pub fn remove_collider(&mut self, collider: ColliderSlot) {
        self.colliders.remove(collider);
        self.set_screen(collider, None);
        if !self.blocked.is_empty() {
            self.removed.insert(collider);
        }
    }

    /// Gives a collider a screen, or takes it away. Returns whether it gained or lost one.
    pub fn set_screen(&mut self, collider: ColliderSlot, screen: Option<SharedScreen>) -> bool {
        match screen {
            Some(screen) => self.screens.insert(collider, screen).is_none(),
            None => self.screens.remove(collider).is_some(),
        }
    }

    /// Whether the contacts of a collider must pass [`drops`](Self::drops).
    #[inline]
    pub fn is_screened(&self, collider: ColliderSlot) -> bool {
        self.screens.contains(collider)
    }

    /// What the screens of two colliders make of a contact point.
    pub fn screen(&self, [first, second]: [ColliderSlot; 2], point: &ScreenedPoint) -> Screening {
        let judge = |own: ColliderSlot, other: ColliderSlot, point: &ScreenedPoint| {
            let bears = |third: ColliderSlot, outward: Vec3| {
                let side = self.surface(third).and_then(|surface| surface.one_way);
                self.allows(third, other)
                    && side.is_none_or(|side| side.dot(outward) >= ONE_WAY_COSINE)
            };
            self.screens.get(own).map_or(Screening::Keep, |screen| screen.judge(point, &bears))
        };
        match judge(first, second, point) {
            Screening::Keep => match judge(second, first, &point.flipped()) {
                Screening::Buried(normal) => Screening::Buried(-normal),
                screening @ (Screening::Keep | Screening::Drop) => screening,
            },
            screening @ (Screening::Drop | Screening::Buried(_)) => screening,
        }
    }

    /// Whether the screen of either collider drops a contact point.
    pub fn drops(&self, colliders: [ColliderSlot; 2], point: &ScreenedPoint) -> bool {
        self.screen(colliders, point) != Screening::Keep
    }

    /// Forgets a body's ignored pairs.
    pub fn remove_body(&mut self, body: BodySlot) {
        for other in self.ignored.remove(&body).unwrap_or_default() {
            self.places.remove(&[body, other]);
            self.stop_ignoring(other, body);
        }
    }

    /// Sets whether two bodies pass through each other.
    pub fn set_pair_ignored(&mut self, first: BodySlot, second: BodySlot, ignored: bool) {
        for (body, other) in [(first, second), (second, first)] {
            self.stop_ignoring(body, other);
            if ignored {
                let others = self.ignored.entry(body).or_default();
                self.places.insert([body, other], others.len() as u32);
                others.push(other);
            }
        }
    }

    fn stop_ignoring(&mut self, body: BodySlot, other: BodySlot) {
        if let Some(place) = self.places.remove(&[body, other])
            && let Some(others) = self.ignored.get_mut(&body)
        {
            others.swap_remove(place as usize);
            self.places.extend(others.get(place as usize).map(|&moved| ([body, moved], place)));
            if others.is_empty() {
                self.ignored.remove(&body);
            }
        }
    }

    /// A collider's surface.
    #[inline]
    pub fn surface(&self, collider: ColliderSlot) -> Option<&ColliderSurface> {
        self.colliders.get(collider).map(|(_, surface)| surface)
    }

    /// A collider's body.
    #[inline]
    pub fn body(&self, collider: ColliderSlot) -> Option<BodySlot> {
        self.colliders.get(collider).map(|(body, _)| *body)
    }

    /// Whether a body is in any ignored pair.
    #[inline]
    pub fn ignores_any(&self, body: BodySlot) -> bool {
        self.ignored.contains_key(&body)
    }

    /// The bodies that a body passes through.
    pub fn ignored_by(&self, body: BodySlot) -> &[BodySlot] {
        self.ignored.get(&body).map_or(&[], |others| others)
    }

    /// Whether two bodies pass through each other.
    #[inline]
    pub fn is_ignored(&self, first: BodySlot, second: BodySlot) -> bool {
        self.places.contains_key(&[first, second])
    }

    /// Whether two colliders may touch: neither is a sensor, their filters agree, and their bodies
    /// are not an ignored pair.
    #[inline]
    pub fn allows(&self, first: ColliderSlot, second: ColliderSlot) -> bool {
        let (Some((first_body, first)), Some((second_body, second))) =
            (self.colliders.get(first), self.colliders.get(second))
        else {
            return false;
        };
        first.allows(second) && !self.is_ignored(*first_body, *second_body)
    }

    /// How to solve a contact of a pair that [`allows`](Self::allows) passed, or `None` when a
    /// one-way collider lets it through. `probe` is called only for belts and one-way colliders.
    #[inline]
    pub fn respond(
        &self,
        colliders: [ColliderSlot; 2],
        probe: impl FnOnce() -> ContactProbe,
    ) -> Option<ContactResponse> {
        let (first, second) = (self.surface(colliders[0])?, self.surface(colliders[1])?);
        let mut response = ContactResponse::between(first, second);
        if first.modifies_contacts() || second.modifies_contacts() {
            let probe = probe();
            if !self.blocks(colliders, [first.one_way, second.one_way], &probe) {
                return None;
            }
            response.drag([first, second], &probe);
        }
        Some(response)
    }

    fn blocks(
        &self,
        mut pair: ColliderPair,
        sides: [Option<Vec3>; 2],
        probe: &ContactProbe,
    ) -> bool {
        pair.sort_unstable();
        let blocks = probe.blocks(sides, || {
            self.blocked.contains(&pair) && !pair.iter().any(|it| self.removed.contains(it))
        });
        if blocks && sides != [None; 2] {
            self.blocking.lock().unwrap_or_else(PoisonError::into_inner).insert(pair);
        }
        blocks
    }

    /// Call after every step.
    pub fn end_step(&mut self) {
        let blocking = self.blocking.get_mut().unwrap_or_else(PoisonError::into_inner);
        std::mem::swap(&mut self.blocked, blocking);
        blocking.clear();
        self.removed.clear();
    }
}
