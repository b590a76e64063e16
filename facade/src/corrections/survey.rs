//! Looking around bodies for what their own motion does not show: an overlap, a crushing weight, an
//! open joint or a slender stack.
//!
//! A solver that sweeps a fixed number of times acts as a spring of about `m / dt²` at each contact.
//! A body `r` times heavier than the one under it therefore sinks by `r g dt²`. A column of such
//! springs, `k` layers and `H` high and `w` wide, whose foot bears `n` times its own weight, buckles
//! when `n k H g dt² / w²` is large. Cutting the step into `p` parts divides both by `p²`.

use glam::{Vec2, Vec3};

use super::Substep;
use super::near::{self, body_bounds, may_touch, solid, solid_colliders};
use super::rest::POLL_INTERVAL;
use super::watch::Watches;
use crate::backend::Backend;
use crate::joint::Handling;
use crate::rigid::RigidState;
use crate::rigid::{BodyRecord, body_slot};
use crate::store::SlotSet;
use crate::{BodyId, Bounds, ColliderId};

/// A body crushes one that is this many times lighter.
const CRUSHING: f32 = 20.0;
/// The buckling figure above which an engine's stack sways or falls.
const SLENDER: f32 = 1.0;
/// A stack with more bodies than this in one layer is broad enough from there down.
const WIDEST_LAYER: usize = 12;
/// Each body is looked at as the top of a stack in one poll of this many.
const ROUNDS: u32 = 10;
/// An overlap is deep beyond this many metres, or a third of the thinner body's half thickness.
const DEEP: f32 = 0.01;
/// A gap in a joint shows beyond this many metres.
const WIDE_GAP: f32 = 0.01;

#[derive(Debug, Default)]
pub(super) struct Survey {
    due: Vec<BodyId>,
    near: Vec<ColliderId>,
    /// A stack from its top down, layer by layer.
    stack: Vec<BodyId>,
    /// The fresh bodies that were found in no overlap, which their neighbours need not test again.
    clear: SlotSet,
}

impl Survey {
    /// Holds on the stage what needs it, of the fresh bodies and, in a poll's `round`, of the others.
    pub(super) fn run(
        &mut self,
        substep: Substep<'_>,
        watches: &mut Watches,
        backend: &dyn Backend,
        round: Option<u32>,
    ) {
        if round.is_none() && watches.fresh.len() == 0 {
            return;
        }
        let state = substep.state;
        self.clear.clear();
        for slot in state.bodies().awake().iter() {
            let is_fresh = watches.fresh.contains(slot);
            if !is_fresh && round.is_none() {
                continue;
            }
            let Some((id, body)) = state.bodies().at(slot) else { continue };
            let handling = substep.handling(id, body);
            if handling == Handling::Engine
                && substep.areas.joints.gap(id, state.bodies()) > WIDE_GAP
            {
                watches.hold(body_slot(id), 5.0 * POLL_INTERVAL, 1);
            }
            let is_heavy = body.mass.mass / CRUSHING > watches.lightest;
            let gravity = state.gravity_around(body_slot(id));
            let has_turn = gravity != Vec3::ZERO
                && handling == Handling::Idle
                && (is_fresh || round.is_some_and(|round| slot % ROUNDS == round % ROUNDS));
            if !(is_fresh || is_heavy || has_turn) || !watches.get(body_slot(id)).is_solid() {
                continue;
            }
            watches.fresh.set(slot, false);
            let Some(bounds) = body_bounds(state, body) else { continue };
            let ahead = if is_heavy {
                (body.linear_velocity + gravity * POLL_INTERVAL) * POLL_INTERVAL
            } else {
                Vec3::ZERO
            };
            let reach = bounds.union(&Bounds::new(bounds.min + ahead, bounds.max + ahead));
            near::find(state, backend, &grown(&reach), Some(id), &mut self.near);
            if is_fresh && self.is_overlapped(state, watches, id, body) {
                watches.hold(body_slot(id), substep.dt, 1);
            } else if is_fresh {
                self.clear.set(slot, true);
            }
            if is_heavy {
                self.weigh(state, watches, id, body);
            }
            if has_turn && self.is_top(state, &bounds, gravity.normalize_or_zero()) {
                self.due.push(id);
            }
        }
        while let Some(top) = self.due.pop() {
            self.sound(substep, watches, backend, top);
        }
    }

    fn is_overlapped(
        &self,
        state: &RigidState,
        watches: &Watches,
        id: BodyId,
        body: &BodyRecord,
    ) -> bool {
        let depth_for = |id| DEEP.min(watches.get(body_slot(id)).size.inner / 3.0);
        let depth = depth_for(id);
        let is_tested = |id| self.clear.contains(body_slot(id).0) && depth_for(id) <= depth;
        solid_colliders(state, body).any(|(own, record)| {
            let core = state.collider_bounds(own).grown(-depth);
            self.near.iter().any(|&other| {
                !is_tested(state.colliders()[other].body)
                    && state.collider_bounds(other).intersects(&core)
                    && may_touch(state, record, &state.colliders()[other])
                    && solid(state, other).is_overlapped(&solid(state, own), depth)
            })
        })
    }

    fn neighbours<'a>(
        &'a self,
        state: &'a RigidState,
    ) -> impl Iterator<Item = (BodyId, &'a BodyRecord)> {
        let bodies = self.near.iter().map(|&collider| state.colliders()[collider].body);
        bodies.map(|id| (id, &state.bodies()[id])).filter(|(_, body)| body.is_simulated())
    }

    fn weigh(&self, state: &RigidState, watches: &mut Watches, id: BodyId, body: &BodyRecord) {
        let ratio = self
            .neighbours(state)
            .filter(|&(other, _)| !state.ignored().contains(id, other))
            .map(|(_, other)| body.mass.mass / other.mass.mass)
            .fold(0.0, f32::max);
        if ratio > CRUSHING {
            let parts = (ratio / CRUSHING).sqrt().ceil().min(8.0);
            watches.hold(body_slot(id), 2.0 * POLL_INTERVAL, parts as u32);
        }
    }

    /// Whether a body within `bounds` lies on another and under none.
    fn is_top(&self, state: &RigidState, bounds: &Bounds, down: Vec3) -> bool {
        let mut is_borne = false;
        for other in self.neighbours(state).filter_map(|(_, other)| body_bounds(state, other)) {
            if is_above(&other, bounds, down) {
                return false;
            }
            is_borne |= is_above(bounds, &other, down);
        }
        is_borne
    }

    /// Walks down from the top of a stack, and holds what it passed if that would buckle. Down is
    /// the top's: by their own gravities two bodies can each lie on the other, and it would never end.
    fn sound(
        &mut self,
        substep: Substep<'_>,
        watches: &mut Watches,
        backend: &dyn Backend,
        top: BodyId,
    ) {
        let state = substep.state;
        let (down, gravity) = state.gravity_around(body_slot(top)).normalize_and_length();
        let depth = |id: BodyId| state.bodies()[id].center_of_mass().dot(down);
        let (mut start, mut layers, mut borne, mut worst) = (0, 0.0, 0.0, 0.0_f32);
        self.stack.clear();
        self.stack.push(top);
        while (1..=WIDEST_LAYER).contains(&(self.stack.len() - start)) {
            let layer = start..self.stack.len();
            let mass: f32 =
                self.stack[layer.clone()].iter().map(|&id| state.bodies()[id].mass.mass).sum();
            (layers, borne) = (layers + 1.0, borne + mass);
            let height =
                (depth(self.stack[start]) - depth(top)) * layers / f32::max(layers - 1.0, 1.0);
            let sag = gravity * substep.dt * substep.dt;
            worst = worst.max(
                borne / mass * layers * height * sag
                    / width_squared(state, &self.stack[layer.clone()], down),
            );
            for index in layer.clone() {
                let upper = self.stack[index];
                let Some(bounds) = body_bounds(state, &state.bodies()[upper]) else {
                    continue;
                };
                near::find(state, backend, &grown(&bounds), Some(upper), &mut self.near);
                for lower in self.near.iter().map(|&collider| state.colliders()[collider].body) {
                    let body = &state.bodies()[lower];
                    if body.is_simulated()
                        && !self.stack[start..].contains(&lower)
                        && body_bounds(state, body).is_some_and(|it| is_above(&bounds, &it, down))
                    {
                        self.stack.push(lower);
                    }
                }
            }
            start = layer.end;
        }
        if worst > SLENDER {
            for id in &self.stack[..start] {
                watches.hold(
                    body_slot(*id),
                    (ROUNDS + 2) as f32 * POLL_INTERVAL,
                    worst.sqrt().ceil() as u32,
                );
            }
        }
    }
}

/// With room for the gap across which a body still rests on another.
fn grown(bounds: &Bounds) -> Bounds {
    bounds.grown(0.2 * bounds.half_extents().min_element().min(0.5))
}

/// Whether the middle of one body is higher than the top of another.
fn is_above(upper: &Bounds, lower: &Bounds, down: Vec3) -> bool {
    (lower.center() - upper.center()).dot(down) > lower.half_extents().dot(down.abs())
}

/// The square of a layer's width where it is narrowest, in m²: that of a slab with the same spread.
fn width_squared(state: &RigidState, layer: &[BodyId], down: Vec3) -> f32 {
    let (first, second) = match state.desc().planar {
        true => (down.cross(Vec3::Z), down.cross(Vec3::Z)),
        false => down.any_orthonormal_pair(),
    };
    let bodies = || layer.iter().map(|&id| &state.bodies()[id]);
    let (count, origin) = (layer.len() as f32, state.bodies()[layer[0]].center_of_mass());
    let place = |body: &BodyRecord| {
        Vec2::from([first, second].map(|axis| axis.dot(body.center_of_mass() - origin)))
    };
    let middle = bodies().map(place).sum::<Vec2>() / count;
    // The second moments of the layer's mass across `down`: of the centres, and of each body's own.
    let moments = bodies().map(|body| {
        let (offset, inertia) = (place(body) - middle, body.inertia() * body.mass.mass.recip());
        let spread = 0.5 * inertia.diagonal().element_sum();
        let own = |a: Vec3, b: Vec3| spread * a.dot(b) - a.dot(inertia * b);
        Vec3::new(own(first, first), own(second, second), own(first, second))
            + Vec3::new(offset.x * offset.x, offset.y * offset.y, offset.x * offset.y)
    });
    let [a, b, c] = (moments.sum::<Vec3>() / count).to_array();
    let least =
        if state.desc().planar { a } else { 0.5 * (a + b) - Vec2::new(0.5 * (a - b), c).length() };
    (12.0 * least).max(1e-8)
}
