//! What a step returns.

use std::sync::Arc;

use glam::Vec3;
use serde::Serialize;

use crate::rigid::Rigid;
use crate::{BodyEvent, BodyId, Event, Pose};

/// What one step did. It does not borrow the world, so handlers of its events may edit that.
#[derive(Clone, Debug, Default)]
pub struct Step(Arc<Report>);

#[derive(Clone, Debug, Default)]
struct Report {
    moved: Vec<MovedBody>,
    events: Vec<Event>,
    statistics: StepStatistics,
}

impl Step {
    /// The bodies that the step moved, in the order of their ids: those that were awake, and
    /// kinematic ones with a velocity. A body that was only teleported is not among them.
    pub fn moved(&self) -> &[MovedBody] {
        &self.0.moved
    }

    /// What happened in the step and since the one before.
    pub fn events(&self) -> &[Event] {
        &self.0.events
    }

    /// The step in numbers.
    pub fn statistics(&self) -> StepStatistics {
        self.0.statistics
    }
}

/// A body after a step that moved it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct MovedBody {
    /// The body.
    pub body: BodyId,
    /// Its user data.
    pub user_data: u64,
    /// The pose of its origin in world space.
    pub pose: Pose,
    /// The velocity of its centre of mass in world space, in m/s.
    pub linear_velocity: Vec3,
    /// Its spin in world space, in rad/s.
    pub angular_velocity: Vec3,
    /// Whether it fell asleep, so that later steps leave it out.
    pub sleeping: bool,
}

/// A step in numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct StepStatistics {
    /// How many times the engine stepped; 0 when the step was too short to run.
    pub substeps: u32,
    /// How many bodies there are.
    pub bodies: u32,
    /// How many of them are asleep.
    pub sleeping_bodies: u32,
    /// How many touching pairs are kept: those with events, or all with `track_all_contacts`.
    pub contacts: u32,
    /// Whether the engine ignored contacts, so that bodies may fall through each other. That happens
    /// only past the limits on its page of the manual, or when memory is refused.
    pub contacts_dropped: bool,
}

/// Reports to fill again once the game has dropped them. Two, since a game may hold the last
/// step while it takes the next.
#[derive(Debug, Default)]
pub(super) struct Reports([Arc<Report>; 2]);

impl Rigid {
    /// Gathers a step's report, with the waiting events if `with_events`.
    pub(crate) fn report(&mut self, with_events: bool, mut statistics: StepStatistics) -> Step {
        let (state, scratch) = (&mut self.state, &mut self.scratch);
        let [first, second] = &mut scratch.reports.0;
        let shared = if Arc::strong_count(first) == 1 { first } else { second };
        if Arc::strong_count(shared) > 1 {
            *shared = Arc::default();
        }
        let report = Arc::make_mut(shared);
        let records = &state.bodies.records;
        report.moved.clear();
        report.moved.reserve(scratch.moved.len());
        for slot in scratch.moved.iter() {
            if let Some((id, body)) = records.at(slot).filter(|(_, body)| body.is_visible()) {
                report.moved.push(MovedBody {
                    body: id,
                    user_data: body.user_data,
                    pose: body.pose,
                    linear_velocity: body.linear_velocity,
                    angular_velocity: body.angular_velocity,
                    sleeping: body.sleeping,
                });
            }
        }
        report.events.clear();
        if with_events {
            for (id, body) in state.bodies.sleep_changed.iter().filter_map(|slot| records.at(slot))
            {
                let event = BodyEvent { body: id, user_data: body.user_data };
                state.events.push(if body.sleeping {
                    Event::Slept(event)
                } else {
                    Event::Woke(event)
                });
            }
            state.bodies.sleep_changed.clear();
            state.events.drain_sorted(&mut report.events);
        }
        statistics.bodies = state.bodies.visible_count() as u32;
        statistics.sleeping_bodies = state.bodies.sleeping_count() as u32;
        statistics.contacts = state.contacts.len() as u32;
        report.statistics = statistics;
        Step(shared.clone())
    }
}
