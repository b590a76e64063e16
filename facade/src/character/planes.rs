//! The surfaces that limit one move of a character, as planes.
//!
//! A plane with the unit normal `n` and the offset `b` allows the moves `w` with `n·w ≥ b`. The
//! character makes the allowed move that is nearest to the one it wants, `g`: the least `|w - g|`.
//! Unlike clipping against one plane after another, that has one answer in a corner of any angle.
//!
//! Planes are taken in turn. If the best move so far breaks the next plane, the new best move lies
//! in that plane, which leaves the same problem in two dimensions, and then in one.

use glam::Vec3;
use smallvec::SmallVec;

/// By how much a move may break a plane through rounding, in metres.
const ROUNDING: f32 = 1e-7;
/// Planes that meet at a smaller sine than this are parallel.
const PARALLEL: f32 = 1e-3;

#[derive(Clone, Copy, Debug)]
pub(super) struct Plane {
    pub(super) normal: Vec3,
    /// The least move along the normal, in metres: negative where there is a gap to close.
    pub(super) offset: f32,
}

impl Plane {
    /// How far `way` ends behind the plane, in metres.
    pub(super) fn depth(&self, way: Vec3) -> f32 {
        self.offset - self.normal.dot(way)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Planes(SmallVec<[Plane; 16]>);

impl Planes {
    /// Adds a plane. Of two that face the same way, only the stricter is kept.
    pub(super) fn add(&mut self, plane: Plane) {
        match self.0.iter_mut().find(|known| known.normal.distance(plane.normal) < PARALLEL) {
            Some(known) if known.offset > plane.offset => {}
            Some(known) => *known = plane,
            None => self.0.push(plane),
        }
    }

    /// Allows standing still, so that some move is always allowed.
    pub(super) fn relax(&mut self) {
        self.0.iter_mut().for_each(|plane| plane.offset = plane.offset.min(0.0));
    }

    /// The allowed move that is nearest to `goal`, if any is allowed.
    pub(super) fn nearest(&self, goal: Vec3) -> Option<Vec3> {
        let mut way = goal;
        for (index, plane) in self.0.iter().enumerate() {
            if plane.depth(way) > ROUNDING {
                way = nearest_in_plane(plane, &self.0[..index], goal)?;
            }
        }
        Some(way)
    }
}

fn nearest_in_plane(plane: &Plane, others: &[Plane], goal: Vec3) -> Option<Vec3> {
    let foot = goal + plane.normal * plane.depth(goal);
    let mut way = foot;
    for (index, other) in others.iter().enumerate() {
        if other.depth(way) > ROUNDING {
            let (along, sine) = plane.normal.cross(other.normal).normalize_and_length();
            if sine < 0.5 * PARALLEL {
                return None;
            }
            let on_crease = foot + along.cross(plane.normal) * (other.depth(foot) / sine);
            way = nearest_on_line(on_crease, along, &others[..index])?;
        }
    }
    Some(way)
}

/// The allowed point that is nearest to `start`, on the line through it.
fn nearest_on_line(start: Vec3, along: Vec3, planes: &[Plane]) -> Option<Vec3> {
    // Three planes through one line, such as a corner's walls and their bisector, agree only
    // within the error of their normals.
    let slack = ROUNDING + PARALLEL * start.length();
    let (mut least, mut most) = (f32::MIN, f32::MAX);
    for plane in planes {
        let (depth, slope) = (plane.depth(start), plane.normal.dot(along));
        if slope > PARALLEL {
            least = least.max(depth / slope);
        } else if slope < -PARALLEL {
            most = most.min(depth / slope);
        } else if depth > slack {
            return None;
        }
    }
    (least <= most + slack).then(|| start + along * least.max(0.0).min(most))
}
