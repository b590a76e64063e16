//! One arc for a body in flight, however finely the engine integrates.
//!
//! One step of semi-implicit Euler moves a body by `v T + a T²`, and with a force that the game
//! computes from the position each step, that keeps the energy of a spring or an orbit for ever.
//! In parts of `h` the body moves by only `v T + a T (T + h) / 2`. The force then lags, and feeds
//! energy in. Starting with the *lead* `a (T - h) / 2` added to the velocity, and taking it off
//! afterwards, makes the two the same. The engine keeps the lead for as long as nothing but gravity
//! and loads acts on the body, so that a plain fall costs no call.

use anyphys_core::internal::SharedSlotMap;
use glam::{BVec3, Vec3};

use super::Substep;
use crate::backend::{Backend, BodyChange, BodyMotion, BodySlot};
use crate::joint::Handling;
use crate::rigid::BodyRecord;
use crate::store::SlotSet;
use crate::{BodyKind, Result};

/// A body is free where its velocity changed as predicted, to within this share.
const TOLERANCE: f32 = 0.02;

/// The linear or the angular half of a body's lead.
#[derive(Clone, Copy, Debug, Default)]
struct Lead {
    /// The engine's velocity less the world's.
    held: Vec3,
    /// The world axes on which nothing hindered the body in the last substep.
    free: BVec3,
}

impl Lead {
    /// Turns the engine's velocity into the world's. `before` is the world's from before a substep
    /// in which a free body would have gained `gain`.
    #[inline]
    fn take(&mut self, velocity: &mut Vec3, before: Vec3, gain: Vec3) {
        let slack = TOLERANCE * gain.abs().max_element() + 1e-6 * before.abs().max_element();
        let matches = (*velocity - self.held - before - gain).abs().cmple(Vec3::splat(slack));
        // Where a contact holds some axes, only a push shows that it does not hold the others.
        let pushed = gain.abs().cmpgt(Vec3::splat(4.0 * slack));
        self.free = if matches.all() { matches } else { matches & pushed };
        self.held = Vec3::select(self.free, self.held, Vec3::ZERO);
        *velocity -= self.held;
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Leads {
    all: SharedSlotMap<BodySlot, [Lead; 2]>,
    /// The bodies that were free along some axis in the last substep.
    free: Vec<BodySlot>,
    /// The bodies that the game loaded in the step before this one, and in this one, with its number.
    loaded: [SlotSet; 2],
    step: u64,
}

impl Leads {
    /// The engine holds the world's velocity for this body again.
    #[inline]
    pub(super) fn forget(&mut self, slot: BodySlot) {
        if let Some(leads) = self.all.get_mut(slot) {
            leads.iter_mut().for_each(|lead| lead.held = Vec3::ZERO);
        }
    }

    /// Gives the free bodies their lead for the coming substep.
    #[expect(clippy::disallowed_methods, reason = "the order does not matter")]
    pub(super) fn give(&mut self, substep: Substep<'_>, backend: &mut dyn Backend) -> Result<()> {
        let (state, part) = (substep.state, substep.dt / backend.integration_steps().max(1) as f32);
        if std::mem::replace(&mut self.step, state.clock().steps) != state.clock().steps {
            self.loaded.reverse();
            self.loaded[1].clear();
        }
        if substep.span > substep.dt {
            state.bodies().loads().keys().for_each(|slot| self.loaded[1].set(slot.0, true));
        }
        for &slot in &self.free {
            let Some((id, body)) = state.bodies().at(slot.0) else { continue };
            if !body.is_simulated() || body.sleeping {
                continue;
            }
            // Only a force that the game renews each step lags by more than a substep.
            let is_games = self.loaded[0].contains(slot.0)
                && state.bodies().loads().get(&slot).is_some_and(|load| {
                    substep.loads.get(&slot).is_some_and(|all| {
                        all.force.distance(load.force) <= TOLERANCE * load.force.length()
                    })
                });
            // Jointed bodies would be led apart.
            let time = if substep.handling(id, body) != Handling::Idle {
                0.0
            } else {
                0.5 * (if is_games { substep.span } else { substep.dt } - part)
            };
            let Some(leads) = self.all.get_mut(slot) else { continue };
            let rates = rates(substep, slot, body);
            let wanted =
                [0, 1].map(|half| Vec3::select(leads[half].free, rates[half] * time, Vec3::ZERO));
            if wanted != leads.map(|lead| lead.held) {
                [leads[0].held, leads[1].held] = wanted;
                let (linear, angular) =
                    (body.linear_velocity + wanted[0], body.angular_velocity + wanted[1]);
                backend.update_body(slot, &BodyChange::Velocity { linear, angular })?;
            }
        }
        Ok(())
    }

    /// Takes the leads out of what the engine reports, and notes which bodies are free.
    pub(super) fn take(
        &mut self,
        substep: Substep<'_>,
        integration_steps: u32,
        moved: &mut [BodyMotion],
    ) {
        let state = substep.state;
        let is_split = substep.span > substep.dt && !state.bodies().loads().is_empty();
        let is_pulled = state.desc().gravity != Vec3::ZERO || !substep.loads.is_empty();
        let is_needed = is_split || integration_steps > 1 && is_pulled;
        if !is_needed && self.free.is_empty() {
            return;
        }
        self.free.clear();
        let slow = 0.25 * state.desc().gravity.length() * substep.dt;
        for motion in moved {
            // What rests is not free, and most bodies rest.
            let is_led =
                |leads: &[Lead; 2]| leads.iter().any(|it| it.free.any() || it.held != Vec3::ZERO);
            if motion.linear_velocity.length_squared() < slow * slow
                && !self.all.get(motion.body).is_some_and(is_led)
                && !substep.loads.contains_key(&motion.body)
            {
                continue;
            }
            let Some((_, body)) = state.bodies().at(motion.body.0) else { continue };
            let [linear, angular] = self.all.entry(motion.body).get_or_insert_default();
            if body.kind != BodyKind::Dynamic || motion.sleeping {
                [*linear, *angular] = Default::default();
                continue;
            }
            let rates = rates(substep, motion.body, body);
            linear.take(&mut motion.linear_velocity, body.linear_velocity, rates[0] * substep.dt);
            angular.free = BVec3::FALSE;
            if rates[1] != Vec3::ZERO || angular.held != Vec3::ZERO {
                angular.take(
                    &mut motion.angular_velocity,
                    body.angular_velocity,
                    rates[1] * substep.dt,
                );
            }
            if is_needed && (linear.free | angular.free).any()
                || linear.held + angular.held != Vec3::ZERO
            {
                self.free.push(motion.body);
            }
        }
        // The engine's order may depend on its threads.
        self.free.sort_unstable();
    }
}

/// The linear and the angular acceleration of a free body.
#[inline]
fn rates(substep: Substep<'_>, slot: BodySlot, body: &BodyRecord) -> [Vec3; 2] {
    let (acceleration, torque) = substep.drive(slot, body);
    let turning = if torque == Vec3::ZERO {
        torque
    } else {
        body.angular_response(torque, substep.state.desc())
    };
    [acceleration, turning]
}
