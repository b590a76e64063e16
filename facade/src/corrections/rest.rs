//! One rule for sleep.
//!
//! Each engine lets an island sleep after half a second below a speed of its own, which also stops a
//! slow drift, and a long pendulum at its turning point. So ten times a second the world looks at
//! where each body is, and restarts the engine's countdown for those that are not at rest.

use anyphys_core::internal::SharedSlotMap;
use glam::{Quat, Vec3};

use super::Substep;
use super::watch::Watches;
use crate::backend::{Backend, BodyChange, BodySlot};
use crate::rigid::BodyRecord;
use crate::{BodyKind, Result};

/// The time between two looks, in seconds.
pub(super) const POLL_INTERVAL: f32 = 0.1;
/// How long a body rests before it sleeps, in seconds.
const TIME_TO_SLEEP: f32 = 0.5;
/// A body whose surface moves slower than this from one look to the next is still, in m/s.
const CREEP: f32 = 0.003;
/// One that nothing touches is still only below this speed, in m/s or rad/s.
const DRIFT: f32 = 1e-5;
/// One that has stayed within this many metres for [`PATIENCE`] seconds only trembles or sways.
const TREMOR: f32 = 0.01;
const PATIENCE: f32 = 1.0;
/// A body that stays slow for longer than this, in seconds, may be kept awake by an engine's jitter.
/// It goes on the stage, which has none.
const DAWDLING: f32 = 1.0;
/// No engine lets a body sleep above this speed, in m/s.
const BRISK: f32 = 0.5;

/// A pose without the padding of a `Quat`'s alignment.
#[derive(Clone, Copy, Debug, Default)]
struct Place(Vec3, [f32; 4]);

impl Place {
    fn of(body: &BodyRecord) -> Self {
        Self(body.pose.position, body.pose.rotation.to_array())
    }

    /// At most how far a surface that reaches `outer` metres has moved from here, in metres.
    fn distance(&self, body: &BodyRecord, outer: f32) -> f32 {
        let turn = body.pose.rotation * Quat::from_array(self.1).conjugate();
        self.0.distance(body.pose.position) + 2.0 * outer * turn.xyz().length()
    }
}

/// What the looks so far have shown of a body.
#[derive(Clone, Copy, Debug, Default)]
struct Sighting {
    /// Where it has stayed near, and for how many seconds.
    anchor: Place,
    lingered: f32,
    /// How far from there it was, in metres, and the sum of its squared speed and spin.
    distance: f32,
    pace: f32,
    /// For how long it has been at rest, in seconds.
    rested: f32,
    /// For how long it has been slow and awake, in seconds.
    dawdled: f32,
    /// The poll that last saw it, or zero.
    poll: u32,
}

impl Sighting {
    /// Looks again after `waited` seconds, and returns whether the body is moving.
    fn renew(&mut self, body: &BodyRecord, outer: f32, waited: f32) -> bool {
        let distance = self.anchor.distance(body, outer);
        let pace = body.linear_velocity.length_squared() + body.angular_velocity.length_squared();
        // Only what nothing touches keeps its speed to the last bit.
        let drifts = pace == self.pace && pace > DRIFT * DRIFT && distance != self.distance;
        let creeps = (distance - self.distance).abs() > CREEP * waited;
        let has_left = distance > TREMOR.min(0.5 * outer).max(CREEP);
        (self.distance, self.pace, self.lingered) = (distance, pace, self.lingered + waited);
        if has_left {
            (self.anchor, self.distance, self.lingered) = (Place::of(body), 0.0, 0.0);
        }
        let moves = drifts || creeps && self.lingered < PATIENCE;
        self.rested = if moves { 0.0 } else { self.rested + waited };
        moves
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Rest {
    sightings: SharedSlotMap<BodySlot, Sighting>,
    polls: u32,
    /// The time since the last, in seconds.
    waited: f32,
}

impl Rest {
    pub(super) fn restart(&mut self, slot: BodySlot) {
        if let Some(sighting) = self.sightings.get_mut(slot) {
            (sighting.rested, sighting.lingered, sighting.dawdled) = (0.0, 0.0, 0.0);
        }
    }

    pub(super) fn shift_origin(&mut self, offset: Vec3) {
        self.sightings.values_mut().for_each(|sighting| sighting.anchor.0 -= offset);
    }

    /// Whether a body has been at rest for long enough to sleep.
    pub(super) fn is_over(&self, slot: BodySlot) -> bool {
        let sighting = self.sightings.get(slot).filter(|it| it.poll == self.polls);
        sighting.is_some_and(|it| it.rested > 0.0 && it.rested + self.waited >= TIME_TO_SLEEP)
    }

    /// Looks at the awake bodies if it is time to, and then returns the number of that poll.
    pub(super) fn poll(
        &mut self,
        substep: Substep<'_>,
        watches: &mut Watches,
        backend: &mut dyn Backend,
    ) -> Result<Option<u32>> {
        self.waited += substep.dt;
        if self.waited < 0.99 * POLL_INTERVAL {
            return Ok(None);
        }
        let (waited, last, state) = (std::mem::take(&mut self.waited), self.polls, substep.state);
        self.polls = self.polls.checked_add(1).unwrap_or(1);
        for slot in state.bodies().awake().iter().filter(|_| state.desc().can_sleep) {
            let Some((_, body)) = state.bodies().at(slot) else { continue };
            let is_brisk = body.linear_velocity.length_squared() > BRISK * BRISK;
            if body.kind != BodyKind::Dynamic || !body.options.can_sleep || is_brisk {
                continue;
            }
            let sighting = self.sightings.entry(BodySlot(slot)).get_or_insert_default();
            if last == 0 || sighting.poll != last {
                *sighting = Sighting { anchor: Place::of(body), ..Sighting::default() };
            } else if sighting.renew(body, watches.get(BodySlot(slot)).size.outer, waited) {
                backend.update_body(BodySlot(slot), &BodyChange::Wake)?;
            }
            sighting.dawdled += waited;
            if sighting.dawdled > DAWDLING && self.polls.is_multiple_of(5) {
                watches.hold(BodySlot(slot), 6.0 * POLL_INTERVAL, 1);
            }
            sighting.poll = self.polls;
        }
        Ok(Some(self.polls))
    }
}
