//! Where two convex pieces touch.
//!
//! The gap along any unit axis follows exactly from two support points, and the true normal is the
//! axis with the largest gap. So GJK only proposes an axis. A face's normal that does as well wins,
//! which keeps the noise of `f32` out of everything that rests or rolls on something flat.

use anyphys_core::Pose;
use glam::Vec3;
use parry3d::query::details::contact_support_map_support_map_with_params;
use parry3d::query::gjk::{GJKResult, VoronoiSimplex};
use smallvec::{SmallVec, smallvec};

use crate::convex::{Convex, Feature};
use crate::polyhedron::edges;

/// The most points of a manifold.
const MOST_POINTS: usize = 8;

/// A direction in which two pieces are apart, or overlap least.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Axis {
    /// From the first piece to the second.
    pub(crate) normal: Vec3,
    /// In metres; negative where they overlap.
    pub(crate) gap: f32,
    /// The second piece's nearest point.
    pub(crate) witness: Vec3,
}

/// A point of the second piece, and its gap to the first along the normal in metres.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    pub(crate) point: Vec3,
    pub(crate) gap: f32,
}

pub(crate) type Spots = SmallVec<[Spot; 12]>;

/// Two pieces, in the frame of the first. The second is never a triangle or a plane.
pub(crate) struct Meeting<'a> {
    first: &'a Convex,
    second: &'a Convex,
    pose: Pose,
    /// The length against which errors are judged, in metres.
    scale: f32,
}

impl<'a> Meeting<'a> {
    pub(crate) fn new(first: &'a Convex, at: &Pose, second: &'a Convex, pose: &Pose) -> Self {
        let position = at.inverse_transform_point(pose.position);
        let pose = Pose { position, rotation: at.rotation.conjugate() * pose.rotation };
        Self { first, second, pose, scale: second.inner() }
    }

    fn center(&self) -> Vec3 {
        self.pose.transform_point(self.second.center())
    }

    /// Whether the first is a triangle that the second is behind.
    pub(crate) fn is_behind(&self) -> bool {
        matches!(self.first, Convex::Triangle { normal, .. } if normal.dot(self.center()) < 0.0)
    }

    /// The gap along a unit normal.
    pub(crate) fn along(&self, normal: Vec3) -> Axis {
        let core = self.second.support(self.pose.rotation.conjugate() * -normal);
        let witness = self.pose.transform_point(core) - normal * self.second.radius();
        let gap = (witness - self.first.support(normal)).dot(normal) - self.first.radius();
        Axis { normal, gap, witness }
    }

    /// The best axis, or any along which they are more than `reach` metres apart. `earlier` is the
    /// normal of a moment ago.
    pub(crate) fn axis(&self, reach: f32, earlier: Option<Vec3>) -> Axis {
        let center = self.center();
        let face = self.first.best_face(|face| face.height(center));
        let mut guess =
            self.along(face.map_or_else(|| self.first.distance(center).1, |face| face.normal));
        let is_exact = match (self.first, self.second, face) {
            (Convex::Ball { .. } | Convex::Capsule { .. }, Convex::Ball { .. }, _) => true,
            (Convex::Polyhedron(_), _, _) if guess.gap < -0.5 * self.scale => false,
            (_, _, face) => face.is_some_and(|face| face.is_under(guess.witness, 0.0)),
        };
        if is_exact || guess.gap > reach {
            return guess;
        }
        if let Some(earlier) = earlier.map(|normal| self.along(normal)) {
            guess = if earlier.gap > guess.gap { earlier } else { guess };
        }
        if guess.gap > reach {
            return guess;
        }
        let found = self.search(&guess).unwrap_or(guess);
        let mut best =
            if guess.gap > found.gap { Axis { witness: found.witness, ..guess } } else { found };
        // EPA can end far from the answer where the two barely touch, and then a face has it.
        if best.gap < -0.01 * self.scale {
            for face in self.first.faces().filter(|face| face.height(center) > 0.0) {
                let flat = self.along(face.normal);
                best = if flat.gap > best.gap { flat } else { best };
            }
        }

        match *self.first {
            // Out through the back of a triangle is no way out.
            Convex::Triangle { normal, .. } if best.gap < 0.0 && best.normal.dot(normal) < -0.1 => {
                Axis { witness: best.witness, ..self.along(normal) }
            }
            Convex::Ball { .. }
            | Convex::Capsule { .. }
            | Convex::Cylinder { .. }
            | Convex::Cone { .. }
            | Convex::Polyhedron(_)
            | Convex::Triangle { .. }
            | Convex::Plane => best,
        }
    }

    /// GJK, and EPA for a deep overlap. Cores that nearly touch are first drawn apart along the
    /// guess, since the direction between two close points is mostly rounding.
    fn search(&self, guess: &Axis) -> Option<Axis> {
        let apart = guess.gap + self.first.radius() + self.second.radius();
        let shift =
            if apart > -0.25 * self.scale { (0.05 * self.scale - apart).max(0.0) } else { 0.0 };
        // Parry's tolerances are made for shapes of about a metre.
        let zoom = self.second.outer().recip();
        let position = (self.pose.position + guess.normal * shift) * zoom;
        let result = contact_support_map_support_map_with_params(
            &parry3d::math::Pose::from_parts(position, self.pose.rotation),
            &Zoomed(self.first, zoom),
            &Zoomed(self.second, zoom),
            f32::MAX,
            &mut VoronoiSimplex::new(),
            Some(guess.normal),
        );
        let GJKResult::ClosestPoints(_, on_second, normal) = result else { return None };
        let normal = normal.try_normalize()?;
        let witness = on_second / zoom - guess.normal * shift - normal * self.second.radius();
        witness.is_finite().then(|| Axis { witness, ..self.along(normal) })
    }

    /// The points that are at most `reach` metres apart, with the nearest among them, and their
    /// axis: a face's own where that does as well as the one given.
    pub(crate) fn spots(&self, axis: Axis, reach: f32) -> (Axis, Spots) {
        let slack = 0.002 * self.scale;
        let has_nearest =
            |spots: &Spots| spots.iter().any(|spot| spot.gap <= axis.gap + 5.0 * slack);
        let own = std::iter::once_with(|| self.first.feature(axis.normal).normal);
        let other = std::iter::once_with(|| {
            let back = self.second.feature(self.pose.rotation.conjugate() * -axis.normal).normal;
            back.map(|normal| self.pose.rotation * -normal)
        });
        for flat in own.chain(other).flatten().map(|normal| self.along(normal)) {
            if flat.gap >= axis.gap - slack {
                let spots = self.facing_spots(flat.normal, reach);
                if has_nearest(&spots) {
                    return (flat, spots);
                }
            }
        }
        let mut spots = self.facing_spots(axis.normal, reach);
        if !has_nearest(&spots) {
            spots.truncate(MOST_POINTS - 1);
            spots.push(Spot { point: axis.witness, gap: axis.gap });
        }
        (axis, spots)
    }

    /// The corners of the patch in which the two face each other along a normal; there may be none.
    pub(crate) fn facing_spots(&self, normal: Vec3, reach: f32) -> Spots {
        let first = self.first.feature(normal);
        let second =
            self.second.feature(self.pose.rotation.conjugate() * -normal).placed(&self.pose);
        let mut spots = if let Some(plane) = first.normal {
            let on_plane = first.corners.first().copied().unwrap_or_default();
            let gap = |point: Vec3| (point - on_plane).dot(plane) / normal.dot(plane);
            let patch = clip(second.corners, &first.corners, normal);
            patch.into_iter().map(|point| Spot { point, gap: gap(point) }).collect()
        } else if let (Some(plane), Some(&on_plane)) = (second.normal, second.corners.first()) {
            let patch = clip(first.corners, &second.corners, -normal).into_iter().map(|point| {
                let gap = (on_plane - point).dot(plane) / normal.dot(plane);
                Spot { point: point + normal * gap, gap }
            });
            patch.collect()
        } else {
            side_by_side(&first, &second, normal)
        };
        for spot in &mut spots {
            spot.point -= normal * self.second.radius();
            spot.gap -= self.first.radius() + self.second.radius();
        }
        spots.retain(|spot| spot.gap <= reach);
        thin_out(&mut spots, 0.02 * self.scale);
        spots
    }
}

struct Zoomed<'a>(&'a Convex, f32);

impl parry3d::shape::SupportMap for Zoomed<'_> {
    fn local_support_point(&self, direction: Vec3) -> Vec3 {
        self.0.support(direction) * self.1
    }
}

/// What of a point, an edge or a polygon lies over a polygon that faces along `normal`.
pub(crate) fn clip(
    mut subject: SmallVec<[Vec3; 12]>,
    polygon: &[Vec3],
    normal: Vec3,
) -> SmallVec<[Vec3; 12]> {
    for [start, end] in edges(polygon) {
        let inward = normal.cross(end - start);
        let inside = |point: Vec3| inward.dot(point - start);
        if subject.iter().all(|&point| inside(point) >= 0.0) {
            continue;
        }
        let mut kept = SmallVec::new();
        for (index, [from, to]) in edges(&subject).enumerate() {
            let (here, there) = (inside(from), inside(to));
            if here >= 0.0 {
                kept.push(from);
            }
            // The way back along an edge crosses at the same point.
            if (here >= 0.0) != (there >= 0.0) && (subject.len() > 2 || index == 0) {
                kept.push(from.lerp(to, here / (here - there)));
            }
        }
        subject = kept;
    }
    subject
}

/// The ends of the stretch along which two nearly parallel edges lie together.
fn side_by_side(first: &Feature, second: &Feature, normal: Vec3) -> Spots {
    let (&[a, b], &[c, d]) = (&first.corners[..], &second.corners[..]) else { return Spots::new() };
    let (along, length) = (b - a).normalize_and_length();
    let [from, to] = [c, d].map(|point| (point - a).dot(along));
    let (low, high) = (from.min(to).max(0.0), from.max(to).min(length));
    let across = (d - c).dot(along.cross(normal)).abs();
    if low >= high || along.dot(normal).abs() > 0.2 || across > 0.02 * (to - from).abs() {
        return Spots::new();
    }
    let spot = |place: f32| {
        let point = c.lerp(d, (place - from) / (to - from));
        Spot { point, gap: (point - a - along * place).dot(normal) }
    };
    smallvec![spot(low), spot(high)]
}

/// Merges points within `near` metres, and then drops those that add least to the patch.
fn thin_out(spots: &mut Spots, near: f32) {
    spots.dedup_by(|next, kept| next.point.distance_squared(kept.point) < near * near);
    while spots.len() > MOST_POINTS {
        let count = spots.len();
        let deepest = spots.iter().map(|spot| spot.gap).fold(f32::MAX, f32::min);
        let worth = |index: &usize| {
            let [before, own, after] = [count - 1, 0, 1].map(|step| spots[(index + step) % count]);
            let area = (before.point - own.point).cross(after.point - own.point).length_squared();
            (own.gap <= deepest, area.to_bits())
        };
        let least = (0..count).min_by_key(worth).unwrap_or(0);
        spots.remove(least);
    }
}
