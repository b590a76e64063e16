//! One rule for sleep.
//!
//! Each engine lets an island sleep after half a second below a speed of its own, which also stops a
//! slow drift, and a long pendulum at its turning point. So ten times a second the world looks at
//! where each body is, and restarts the engine's countdown for those that are not at rest.

use glam::{Quat, Vec3};

use super::Substep;
use super::watch::Watches;
use crate::backend::{Backend, BodyChange, BodySlot};
use crate::body::BodyRecord;
use crate::{BodyKind, Result};

/// The time between two looks, in seconds.
pub(super) const POLL_INTERVAL: f32 = 0.1;
/// How long a body rests before it sleeps, in seconds.
const TIME_TO_SLEEP: f32 = 0.5;
/// A body that trembles within this many metres is at rest.
const TREMOR: f32 = 0.0025;
/// One that keeps going where its velocity points is not, above this speed in m/s.
const CREEP: f32 = 0.002;
/// No engine lets a body sleep above this speed, in m/s.
const BRISK: f32 = 0.5;

/// Where a body has been since it last moved.
#[derive(Clone, Copy, Debug, Default)]
struct Anchor {
    position: Vec3,
    /// Not a `Quat`, whose alignment would pad it.
    rotation: [f32; 4],
    /// For how long, in seconds.
    age: f32,
    /// The poll that last saw it, or zero.
    seen: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Rest {
    anchors: Vec<Anchor>,
    polls: u32,
    /// The time since the last, in seconds.
    waited: f32,
}

impl Rest {
    pub(super) fn restart(&mut self, slot: BodySlot) {
        if let Some(anchor) = self.anchors.get_mut(slot.0 as usize) {
            anchor.age = 0.0;
        }
    }

    pub(super) fn shift_origin(&mut self, offset: Vec3) {
        self.anchors.iter_mut().for_each(|anchor| anchor.position -= offset);
    }

    /// Whether a body has been at rest for long enough to sleep.
    pub(super) fn is_over(&self, slot: BodySlot) -> bool {
        let anchor = self.anchors.get(slot.0 as usize);
        anchor.is_some_and(|anchor| {
            anchor.seen == self.polls
                && anchor.age > 0.0
                && anchor.age + self.waited >= TIME_TO_SLEEP
        })
    }

    /// Looks at the awake bodies if it is time to, and then returns the number of that poll.
    pub(super) fn poll(
        &mut self,
        substep: Substep<'_>,
        watches: &Watches,
        backend: &mut dyn Backend,
    ) -> Result<Option<u32>> {
        self.waited += substep.dt;
        if self.waited < 0.99 * POLL_INTERVAL {
            return Ok(None);
        }
        let (waited, last, state) = (std::mem::take(&mut self.waited), self.polls, substep.state);
        self.polls = self.polls.checked_add(1).unwrap_or(1);
        for slot in state.bodies.awake().iter().filter(|_| state.desc.can_sleep) {
            let Some((_, body)) = state.bodies.records.at(slot) else { continue };
            if body.kind != BodyKind::Dynamic
                || !body.options.can_sleep
                || body.linear_velocity.length_squared() > BRISK * BRISK
            {
                continue;
            }
            if self.anchors.len() <= slot as usize {
                self.anchors.resize(slot as usize + 1, Anchor::default());
            }
            let anchor = &mut self.anchors[slot as usize];
            let is_known = last > 0 && std::mem::replace(&mut anchor.seen, self.polls) == last;
            anchor.age += waited;
            let moved = is_known && anchor.is_left(body, watches.get(BodySlot(slot)).size.outer);
            if moved || !is_known {
                let (position, rotation) = (body.pose.position, body.pose.rotation.to_array());
                *anchor = Anchor { position, rotation, age: 0.0, seen: self.polls };
            }
            if moved {
                backend.update_body(BodySlot(slot), &BodyChange::Wake)?;
            }
        }
        Ok(Some(self.polls))
    }
}

impl Anchor {
    /// Whether a body whose surface reaches `outer` metres has moved on.
    fn is_left(&self, body: &BodyRecord, outer: f32) -> bool {
        let turn = body.pose.rotation * Quat::from_array(self.rotation).conjugate();
        let swing = turn.xyz() * (2.0 * outer).copysign(turn.w);
        let travel = body.pose.position - self.position;
        let is_steady = |way: Vec3, velocity: Vec3, least: f32| {
            let (length, speed) = (way.length(), velocity.length());
            speed > least
                && way.dot(velocity) > 0.9 * length * speed
                && length > 0.25 * speed * self.age
        };
        travel.length() + swing.length() > TREMOR
            || is_steady(travel, body.linear_velocity, CREEP)
            || is_steady(swing, body.angular_velocity * outer, 2.0 * CREEP)
    }
}
