//! Sliding a capsule along what it meets, with an engine's sweeps and overlaps alone.
//!
//! A move is tried, and the surface that the capsule would end deepest in becomes one of the
//! [`Planes`] that limit the next try. The deepest overlap is at the nearest point of all colliders
//! together, so it never lies on a seam between flush ones or on an inner edge of a mesh. A sweep of
//! the core checks each try, so the capsule passes through nothing at any speed.

use anyphys_core::Result;
use anyphys_core::backend::{ColliderSlot, RawHit, RawOverlap, RawTouch};
use glam::Vec3;
use smallvec::SmallVec;

use super::planes::{Plane, Planes};
use super::probe::{Probe, keep_deepest, skin};

/// The most legs into which a move is cut.
const MOST_LEGS: f32 = 16.0;
/// The most tries at one leg.
const MOST_TRIES: u32 = 8;
/// How much further than it is pushed a capsule goes to get out of a wedge: one of 10° holds it.
const MOST_LEVERAGE: f32 = 6.0;
/// A shorter move than this, in metres, is rounding.
const SHORTEST: f32 = 1e-6;

/// What a slope does to a capsule that runs into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slopes {
    /// It turns the capsule aside, as any surface does.
    Deflect,
    /// If walkable it lifts the capsule and takes none of its level way. If not, it is a wall.
    Walk,
}

/// One move of a capsule among the colliders that `accepts` lets block it.
pub(super) struct Slide<'a> {
    probe: Probe<'a>,
    accepts: &'a dyn Fn(ColliderSlot) -> bool,
    touches: &'a mut Vec<RawTouch>,
    /// The colliders that the core began inside, and how deep the capsule may stay in each, in
    /// metres. No sweep can start there.
    embedded: SmallVec<[(ColliderSlot, f32); 4]>,
}

/// Into how many equal legs a move is cut, so that each meets a stair or a curve by itself.
pub(super) fn leg_count(displacement: Vec3, radius: f32) -> f32 {
    (displacement.length() / (0.5 * radius)).ceil().clamp(1.0, MOST_LEGS)
}

impl<'a> Slide<'a> {
    /// What the capsule meets is added to `touches`.
    pub(super) fn new(
        probe: Probe<'a>,
        accepts: &'a dyn Fn(ColliderSlot) -> bool,
        touches: &'a mut Vec<RawTouch>,
    ) -> Self {
        Self { probe, accepts, touches, embedded: SmallVec::new() }
    }

    /// Where the feet end when they try to move by `displacement`.
    pub(super) fn by(mut self, mut feet: Vec3, displacement: Vec3, slopes: Slopes) -> Result<Vec3> {
        let count = leg_count(displacement, self.probe.desc.radius);
        for _ in 0..count as u32 {
            let way = self.leg(feet, displacement / count, slopes, None)?;
            if way == Vec3::ZERO {
                break;
            }
            feet += way;
        }
        Ok(feet)
    }

    /// Where the feet end when a surface advances on them by `push`. They go aside as far as that
    /// takes, where something else is in the way.
    pub(super) fn ahead_of(mut self, feet: Vec3, push: Vec3) -> Result<Vec3> {
        let (normal, offset) = push.normalize_and_length();
        Ok(feet + self.leg(feet, push, Slopes::Deflect, Some(Plane { normal, offset }))?)
    }

    /// The move that is made toward `goal`, ahead of the plane `pusher` if that can be done.
    fn leg(
        &mut self,
        feet: Vec3,
        mut goal: Vec3,
        slopes: Slopes,
        pusher: Option<Plane>,
    ) -> Result<Vec3> {
        let (mut planes, mut way, mut clear) = (Planes::default(), goal, Vec3::ZERO);
        for _ in 0..MOST_TRIES {
            let (direction, length) = way.normalize_and_length();
            if length < SHORTEST {
                return Ok(Vec3::ZERO);
            }
            let hit = self.sweep(feet, direction, length)?;
            let reached = hit.map_or(way, |hit| direction * hit.distance);
            if hit.is_none() {
                clear = way;
            }
            let Some(overlap) = self.deepest(feet + reached)?.or(hit.map(|hit| self.skin_at(&hit)))
            else {
                break;
            };
            self.touches.push(RawTouch::new(overlap.collider, overlap.point, overlap.normal));

            let plane = self.plane_of(&overlap, feet, reached);
            planes.add(plane);
            if slopes == Slopes::Walk {
                let up = self.probe.desc.up;
                if self.probe.is_walkable(plane.normal) {
                    goal += up * (plane.depth(way).max(0.0) / plane.normal.dot(up));
                } else if let Some(wall) = upright(&plane, up) {
                    planes.add(wall);
                }
            }
            let tried = std::mem::replace(&mut way, self.best_way(&mut planes, goal, pusher));
            if way.distance(tried) < SHORTEST {
                break;
            }
        }
        Ok(clear)
    }

    fn best_way(&self, planes: &mut Planes, goal: Vec3, pusher: Option<Plane>) -> Vec3 {
        let within = |planes: &Planes, leverage: f32| {
            let reach = leverage * goal.length() + skin(self.probe.desc);
            planes.nearest(goal).filter(|way| way.length() <= reach)
        };
        let ahead = pusher.and_then(|pusher| {
            let mut planes = planes.clone();
            planes.add(pusher);
            within(&planes, MOST_LEVERAGE)
        });
        ahead.or_else(|| within(planes, 1.0)).unwrap_or_else(|| {
            // Squeezed from two sides, it cannot leave either. It only goes no deeper.
            planes.relax();
            within(planes, 1.0).unwrap_or(Vec3::ZERO)
        })
    }

    /// The surface that the capsule overlaps after it has moved from `feet` by `reached`.
    fn plane_of(&self, overlap: &RawOverlap, feet: Vec3, reached: Vec3) -> Plane {
        let offset = overlap.normal.dot(reached) + overlap.depth;
        // One that it rests on already must not move it by the noise of the query.
        let is_resting = offset.abs() < 2.0 * self.probe.slop(feet);
        // Nor does a dynamic body that leans on it drive it back.
        let leans = offset > 0.0 && self.probe.around.is_dynamic(overlap.collider);
        Plane { normal: overlap.normal, offset: if is_resting || leans { 0.0 } else { offset } }
    }

    /// The capsule's overlap where its core has hit something.
    fn skin_at(&self, hit: &RawHit) -> RawOverlap {
        RawOverlap::new(hit.collider, 0.5 * skin(self.probe.desc), hit.point, hit.normal, None)
    }

    fn allowed_depth(&self, collider: ColliderSlot) -> Option<f32> {
        self.embedded.iter().find(|(known, _)| *known == collider).map(|&(_, depth)| depth)
    }

    /// The capsule's deepest overlap at `feet`, counted from the depth that is allowed.
    fn deepest(&self, feet: Vec3) -> Result<Option<RawOverlap>> {
        let (mut deepest, slop) = (None, self.probe.slop(feet));
        self.probe.overlaps(
            &self.probe.shapes.capsule,
            feet,
            self.accepts,
            &mut |mut overlap| {
                overlap.depth -= self.allowed_depth(overlap.collider).unwrap_or(0.0);
                if overlap.depth > slop {
                    keep_deepest(&mut deepest, overlap);
                }
            },
        )?;
        Ok(deepest)
    }

    /// The core's first hit on a collider that it does not begin inside.
    fn sweep(&mut self, feet: Vec3, direction: Vec3, reach: f32) -> Result<Option<RawHit>> {
        loop {
            let accepts = |slot| self.allowed_depth(slot).is_none() && (self.accepts)(slot);
            match self.probe.sweep_among(feet, direction, reach, &accepts)? {
                Some(hit) if hit.distance <= 0.0 && accepts(hit.collider) => {
                    self.embed(feet, hit.collider)?;
                }
                hit => return Ok(hit),
            }
        }
    }

    /// Notes `first` and every other collider that the core is inside.
    fn embed(&mut self, feet: Vec3, first: ColliderSlot) -> Result<()> {
        let Self { probe, accepts, embedded, .. } = self;
        let (to_core, slop) = (0.5 * skin(probe.desc), probe.slop(feet));
        embedded.push((first, 0.0));
        probe.overlaps(&probe.shapes.capsule, feet, *accepts, &mut |overlap| {
            // Less the slop, which it could otherwise sink by in every step.
            let depth = overlap.depth - slop;
            match embedded.iter_mut().find(|(known, _)| *known == overlap.collider) {
                Some((_, allowed)) => *allowed = allowed.max(depth),
                None if overlap.depth > to_core => embedded.push((overlap.collider, depth)),
                None => {}
            }
        })
    }
}

/// The upright wall that stops a level move where `plane` does, unless that is nearly level.
fn upright(plane: &Plane, up: Vec3) -> Option<Plane> {
    let (normal, sine) = plane.normal.reject_from_normalized(up).normalize_and_length();
    let is_ceiling = plane.normal.dot(up) < 0.0 && sine < 0.1;
    (sine > 0.0 && !is_ceiling).then(|| Plane { normal, offset: plane.offset / sine })
}
