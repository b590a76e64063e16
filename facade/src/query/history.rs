//! Queries against the world as it was a moment ago.

use std::collections::VecDeque;

use anyphys_core::internal::Id;
use anyphys_core::validate::{self, Validate};
use glam::Vec3;

use super::Queries;
use crate::backend::{BodySlot, SlotMap};
use crate::rigid::{RigidState, collider_slot};
use crate::store::SlotSet;
use crate::{BodyId, Bounds, Error, Hit, Participant, Pose, QueryFilter, Ray, Result, Shape};

/// Where the bodies and characters of one world were in the last moments, so that a server can judge
/// a shot by what the shooter saw.
///
/// Only poses go back. Fixed bodies, soft bodies, shapes and filters are as they are now, and what has
/// been removed or disabled since is not hit. After an origin shift, start a new history.
///
/// ```
/// # use anyphys::{PoseHistory, prelude::*};
/// # let mut world = World::new(WorldDesc::default())?;
/// let duck = BodyDesc::kinematic().linear_velocity([10.0, 0.0, 0.0]).collider(Shape::sphere(0.2)?);
/// let duck = world.create_body(duck)?;
/// let mut history = PoseHistory::new(1.0)?;
/// for _ in 0..60 {
///     world.step(1.0 / 60.0)?;
///     history.record(&world)?;
/// }
/// let shot = Ray::new([9.0, 0.0, 5.0], Vec3::NEG_Z, 50.0);
/// let hit = history.cast_ray(&world, world.time() - 0.1, shot, &QueryFilter::default())?;
/// assert_eq!(hit.unwrap().target.body(), Some(duck));
/// # anyphys::Result::<()>::Ok(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias("lag compensation", "rewind"))]
pub struct PoseHistory {
    /// In seconds.
    span: f64,
    covered: Option<Covered>,
    tracks: SlotMap<BodySlot, Track>,
    /// The bodies that moved or appeared within the span.
    recent: SlotSet,
}

/// The times that can be asked for, and the tag of their world.
#[derive(Clone, Copy, Debug)]
struct Covered {
    from: f64,
    to: f64,
    world: u16,
}

#[derive(Clone, Debug)]
struct Track {
    body: BodyId,
    /// When it was first seen; never, if it was there from the start.
    born: f64,
    /// By time. It stands still before the first and after the last.
    samples: VecDeque<(f64, Pose)>,
}

impl Track {
    fn pose_at(&self, time: f64) -> Option<Pose> {
        let next = self.samples.partition_point(|&(when, _)| when <= time);
        let &(start, from) = self.samples.get(next.saturating_sub(1))?;
        let between = self.samples.get(next).filter(|_| next > 0);
        let pose =
            between.map(|(end, to)| from.interpolate(to, ((time - start) / (end - start)) as f32));
        (time >= self.born).then_some(pose.unwrap_or(from))
    }
}

/// A straight cast against one collider's shape at a pose: its distance, point, normal and triangle.
type Cast<'a> = &'a dyn Fn(&Shape, Pose) -> Result<Option<(f32, Vec3, Vec3, Option<u32>)>>;

impl PoseHistory {
    /// An empty history that keeps the last `span` seconds, from 0 to 10. That takes 40 bytes for each
    /// step in which a body moved.
    pub fn new(span: f32) -> Result<Self> {
        let span = validate::in_range("span", span, 0.0..=10.0)?.into();
        Ok(Self { span, covered: None, tracks: SlotMap::default(), recent: SlotSet::default() })
    }

    pub(super) fn note(&mut self, state: &RigidState) -> Result<()> {
        let (bodies, now) = (state.bodies(), state.clock().time);
        self.check_world(state)?;
        if self.covered.is_some_and(|covered| now <= covered.to) {
            self.forget_from(now);
        }
        let before = self.covered.map(|covered| covered.to);
        let mut due = self.recent.clone();
        bodies.awake().iter().for_each(|slot| due.set(slot, true));
        for (id, _) in bodies.sleeping().iter().filter_map(|slot| bodies.at(slot)) {
            if self.tracks.get(BodySlot(id.index())).is_none_or(|track| track.body != id) {
                due.set(id.index(), true);
            }
        }
        let from = self.covered.map_or(now, |covered| covered.from.max(now - self.span));
        for slot in due.iter() {
            let Some((body, record)) = bodies.at(slot) else {
                self.tracks.remove(BodySlot(slot));
                self.recent.set(slot, false);
                continue;
            };
            let born = if before.is_some() { now } else { f64::MIN };
            let known = self.tracks.remove(BodySlot(slot)).filter(|track| track.body == body);
            let mut track = known.unwrap_or(Track { body, born, samples: VecDeque::new() });
            match track.samples.back().copied().zip(before) {
                Some(((_, last), _)) if last == record.pose => {}
                Some(((when, last), before)) if when < before => {
                    track.samples.extend([(before, last), (now, record.pose)]);
                }
                _ => track.samples.push_back((now, record.pose)),
            }
            while track.samples.get(1).is_some_and(|&(when, _)| when <= from) {
                track.samples.pop_front();
            }
            let is_recent = track.samples.len() > 1 || track.born > from;
            if !is_recent {
                track.samples.shrink_to_fit();
            }
            self.recent.set(slot, is_recent);
            self.tracks.insert(BodySlot(slot), track);
        }
        self.covered = Some(Covered { from, to: now, world: bodies.world() });
        Ok(())
    }

    /// The world was rolled back to `time`, or is recorded twice.
    fn forget_from(&mut self, time: f64) {
        let Some(covered) = self.covered.as_mut().filter(|covered| covered.from < time) else {
            (self.covered, self.tracks, self.recent) = Default::default();
            return;
        };
        covered.to = covered.from;
        for slot in self.recent.iter().map(BodySlot) {
            let Some(track) = self.tracks.get_mut(slot) else { continue };
            track.samples.truncate(track.samples.partition_point(|&(when, _)| when < time));
            covered.to = track.samples.back().map_or(covered.to, |last| covered.to.max(last.0));
            if track.samples.is_empty() {
                self.tracks.remove(slot);
            }
        }
    }

    fn check_world(&self, state: &RigidState) -> Result<()> {
        if self.covered.is_some_and(|covered| covered.world != state.bodies().world()) {
            return Err(Error::invalid("world", "another", "the one that was recorded"));
        }
        Ok(())
    }

    pub(super) fn ray(
        &self,
        queries: &Queries<'_>,
        time: f64,
        ray: Ray,
        filter: &QueryFilter<'_>,
    ) -> Result<Option<Hit>> {
        let ray = ray.validated()?;
        let (start, end) = (ray.origin, ray.point_at(ray.max_distance));
        let swept = Bounds::new(start.min(end), start.max(end));
        let cast: Cast<'_> = &|shape, pose| {
            Ok(shape.cast_ray(pose, ray)?.map(|it| (it.distance, it.point, it.normal, it.triangle)))
        };
        self.nearest(queries.rigid, time, filter, (swept, cast), &|rest| {
            queries.cast_ray(ray, rest)
        })
    }

    pub(super) fn sweep(
        &self,
        queries: &Queries<'_>,
        time: f64,
        probe: &Shape,
        (start, direction, max_distance): (Pose, Vec3, f32),
        filter: &QueryFilter<'_>,
    ) -> Result<Option<Hit>> {
        let (start, direction) =
            (queries.check_probe(probe, start)?, validate::direction("direction", direction)?);
        let (reach, here) =
            (validate::reach("max_distance", max_distance)?, probe.bounds().transformed(&start));
        let swept = here.union(&here.transformed(&(direction * reach).into()));
        let cast: Cast<'_> = &|shape, pose| {
            let impact = shape.time_of_impact(pose, Vec3::ZERO, probe, start, direction, reach)?;
            Ok(impact.map(|it| (it.time, it.point, it.normal, None)))
        };
        let present =
            |rest: &QueryFilter<'_>| queries.cast_shape(probe, start, direction, reach, rest);
        let hit = self.nearest(queries.rigid, time, filter, (swept, cast), &present)?;
        Ok(hit.map(|hit| hit.facing(start.position, direction)))
    }

    /// The nearest of the hits on what has moved since `time`, and of the `present` query on the rest.
    fn nearest(
        &self,
        state: &RigidState,
        time: f64,
        filter: &QueryFilter<'_>,
        (swept, cast): (Bounds, Cast<'_>),
        present: &dyn Fn(&QueryFilter<'_>) -> Result<Option<Hit>>,
    ) -> Result<Option<Hit>> {
        self.check_world(state)?;
        let Some(Covered { from, to, .. }) = self.covered else {
            return Err(Error::not_allowed("look into the past", "nothing was recorded"));
        };
        validate::require("time", time, time.is_finite(), "finite")?;
        let (time, mut best, mut rewound) = (time.clamp(from, to), None, Vec::new());
        for track in self.recent.iter().filter_map(|slot| self.tracks.get(BodySlot(slot))) {
            let Some(body) = state.bodies().get(track.body).ok().filter(|it| it.enabled) else {
                continue;
            };
            let then = track.pose_at(time);
            for &id in &body.colliders {
                let Participant { target, user_data, collider_user_data } = state.participant(id);
                rewound.push(target);
                let desc = &state.colliders()[id].desc;
                let Some(pose) = then.map(|then| then * desc.local_pose()) else { continue };
                if desc.shape.bounds().transformed(&pose).intersects(&swept)
                    && filter.accepts(state, collider_slot(id))
                    && let Some((distance, point, normal, triangle)) = cast(&desc.shape, pose)?
                {
                    Hit {
                        target,
                        user_data,
                        collider_user_data,
                        point,
                        normal,
                        distance,
                        triangle,
                    }
                    .compete(&mut best);
                }
            }
        }
        let is_left = |candidate: &Participant| {
            !rewound.contains(&candidate.target)
                && filter.predicate.is_none_or(|own| own(candidate))
        };
        present(&filter.clone().predicate(&is_left))?.inspect(|hit| hit.compete(&mut best));
        Ok(best)
    }
}
