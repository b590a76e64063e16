//! Finds where soft bodies may touch each other, or themselves, during a step.

use glam::{Vec3, Vec3A};
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhWorkspace};
use parry3d::query::details::closest_points_segment_segment_with_locations_nD;
use parry3d::shape::Triangle;

use crate::body::Body;
use crate::contact::{Contact, Contacts, Feature, Key, Kind, Term};
use crate::elements::at;
use crate::rigid_contacts::weights_on;

/// A tree over a body's faces and then its rope edges, around where each goes in a step.
#[derive(Clone, Default)]
pub(crate) struct Surface {
    tree: Bvh,
    workspace: BvhWorkspace,
    /// The velocity of the frame that the tree is in, so that flying fast does not fatten it.
    drift: Vec3A,
}

impl Body {
    pub(crate) fn refit_surface(&mut self, dt: f32) {
        let mut surface = std::mem::take(&mut self.surface);
        surface.drift = self.velocities.iter().sum::<Vec3A>() / self.velocities.len() as f32;
        let ropes = self.layout.rope_edges.iter().map(|&[start, end]| [start, end, end]);
        let is_new = surface.tree.is_empty();
        for (leaf, places) in (0..).zip(self.layout.faces.iter().copied().chain(ropes)) {
            let bounds = self.swept(places, Vec3A::ZERO, surface.drift, dt);
            if bounds.mins.is_finite() && bounds.maxs.is_finite() {
                surface.tree.insert_or_update_partially(bounds, leaf, 0.0);
            }
        }
        surface.tree.refit(&mut surface.workspace);
        if is_new {
            surface.tree.rebuild(&mut surface.workspace, Default::default());
        }
        self.surface = surface;
    }

    /// Around some vertices for a whole step, moved by `offset` and seen from a moving frame.
    fn swept<const N: usize>(
        &self,
        places: [u32; N],
        offset: Vec3A,
        drift: Vec3A,
        dt: f32,
    ) -> Aabb {
        let (mut low, mut high) = (Vec3A::MAX, Vec3A::MIN);
        for place in places {
            let start = self.positions[place as usize] + offset;
            let end = start + (self.velocities[place as usize] - drift) * dt;
            (low, high) = (low.min(start).min(end), high.max(start).max(end));
        }
        let margin = 2.0 * self.radius();
        Aabb::new((low - margin).into(), (high + margin).into())
    }

    fn rest<const N: usize>(&self, places: [u32; N]) -> [Vec3; N] {
        places
            .map(|place| self.model.mesh.vertices()[self.layout.vertices[place as usize] as usize])
    }
}

/// A contact that may be needed.
#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    key: Key,
    terms: [Term; 4],
    normal: Vec3A,
    gap: f32,
    /// Whether the vertex lies over the face, and not beside it.
    is_inner: bool,
}

/// The search for the contacts of one body's vertices and ropes with another's surface.
pub(crate) struct PairSearch<'a> {
    pub(crate) bodies: &'a [Body],
    pub(crate) pair: [u32; 2],
    pub(crate) contacts: &'a mut Contacts,
    pub(crate) candidates: &'a mut Vec<Candidate>,
    pub(crate) dt: f32,
}

impl PairSearch<'_> {
    pub(crate) fn run(&mut self) {
        let [own, other] = self.pair.map(|index| &self.bodies[index as usize]);
        let (offset, is_self) = (own.origin - other.origin, self.pair[0] == self.pair[1]);
        let (tree, drift, faces) = (&other.surface.tree, other.surface.drift, &other.layout.faces);
        let key = |feature, leaf| Key { owner: own.slot, feature, other: [other.slot.0, leaf] };
        // In one body, what is close at rest may stay so.
        let clearance = |rest: &dyn Fn() -> f32| match own.radius() + other.radius() {
            both if is_self => both.min(0.5 * rest()),
            both => both,
        };

        for &place in own.layout.places.iter().filter(|_| !faces.is_empty()) {
            self.candidates.clear();
            let point = Vec3::from(own.positions[place as usize] + offset);
            for leaf in tree.intersect_aabb(&own.swept([place], offset, drift, self.dt)) {
                let Some(&face) = faces.get(leaf as usize) else { continue };
                if is_self && face.contains(&place) {
                    continue;
                }
                let (weights, apart) =
                    from_triangle(at(&other.positions, face).map(Vec3::from), point);
                let side =
                    |at: usize| Term { body: self.pair[1], place: face[at], weight: -weights[at] };
                let terms =
                    [Term { body: self.pair[0], place, weight: 1.0 }, side(0), side(1), side(2)];
                let rest = || from_triangle(own.rest(face), own.rest([place])[0]).1.length();
                let is_inner = weights.iter().all(|&weight| weight > 0.0);
                let key = key(Feature::VertexOnFace(place), leaf);
                self.consider(key, terms, apart.into(), &|| clearance(&rest), is_inner);
            }
            self.keep_needed();
        }

        // Each pair of bodies is searched both ways round, but needs its crossings only once.
        let is_first = self.pair[0] <= self.pair[1];
        for (number, &edge) in (0..).zip(&own.layout.rope_edges).filter(|_| is_first) {
            self.candidates.clear();
            let ends = at(&own.positions, edge).map(|end| Vec3::from(end + offset));
            for leaf in tree.intersect_aabb(&own.swept(edge, offset, drift, self.dt)) {
                let Some(rank) = (leaf as usize).checked_sub(faces.len()) else { continue };
                let rope = other.layout.rope_edges[rank];
                if is_self && (rank <= number as usize || rope.iter().any(|end| edge.contains(end)))
                {
                    continue;
                }
                let (weights, apart) = between(ends, at(&other.positions, rope).map(Vec3::from));
                let terms = [0, 1, 2, 3].map(|at| Term {
                    body: self.pair[at / 2],
                    place: [edge, rope][at / 2][at % 2],
                    weight: weights[at],
                });
                let rest = || between(own.rest(edge), own.rest(rope)).1.length();
                let is_inner = weights.iter().all(|&weight| weight != 0.0);
                let key = key(Feature::RopeOnRope(number), leaf);
                self.consider(key, terms, apart.into(), &|| clearance(&rest), is_inner);
            }
            self.keep_needed();
        }
    }

    fn consider(
        &mut self,
        key: Key,
        terms: [Term; 4],
        apart: Vec3A,
        clearance: &dyn Fn() -> f32,
        is_inner: bool,
    ) {
        let velocities = terms.iter().map(|term| {
            self.bodies[term.body as usize].velocities[term.place as usize] * term.weight
        });
        let travel = velocities.sum::<Vec3A>().length() * self.dt;
        let radii: f32 = self.pair.iter().map(|&index| self.bodies[index as usize].radius()).sum();
        let mut distance = apart.length();
        if distance > 2.0 * radii + travel {
            return;
        }
        let clearance = clearance();
        let before = self.contacts.recall(&key).map(|memory| memory.normal);
        let Some(mut normal) = apart.try_normalize().or(before) else { return };
        // What has been pressed through in one step belongs on the side that it came from.
        if is_inner && before.is_some_and(|before| before.dot(normal) < -0.5) {
            (normal, distance) = (-normal, -distance);
        }
        if distance < 1.9 * clearance + travel {
            self.candidates.push(Candidate {
                key,
                terms,
                normal,
                gap: distance - clearance,
                is_inner,
            });
        }
    }

    /// Keeps the nearest candidate, and those that it does not hide. The rims of the faces around
    /// it would only be bumps to slide over.
    fn keep_needed(&mut self) {
        self.candidates
            .sort_unstable_by(|a, b| a.gap.total_cmp(&b.gap).then(a.key.other.cmp(&b.key.other)));
        let [own, other] =
            self.pair.map(|index| self.bodies[index as usize].model.material.friction);
        let mut kept = 0;
        for index in 0..self.candidates.len() {
            let Candidate { key, terms, normal, gap, is_inner } = self.candidates[index];
            let hides = |nearer: &Candidate| nearer.normal.dot(normal) > 0.3;
            if is_inner || !self.candidates[..kept].iter().any(hides) {
                let kind = Kind::Touch { normal, gap, friction: own.midpoint(other) };
                self.contacts.push(Contact::new(key, kind, &terms, None), self.bodies, &[]);
                self.candidates.swap(kept, index);
                kept += 1;
            }
        }
    }
}

/// The corners' weights in the triangle's nearest point, and the way from there to `point`.
fn from_triangle([a, b, c]: [Vec3; 3], point: Vec3) -> ([f32; 3], Vec3) {
    let weights = weights_on(&Triangle::new(a, b, c), point);
    (weights, point - a - (b - a) * weights[1] - (c - a) * weights[2])
}

/// The four ends' weights in the shortest way from the second segment to the first, and that way.
fn between([a, b]: [Vec3; 2], [c, d]: [Vec3; 2]) -> ([f32; 4], Vec3) {
    let (first, second) = closest_points_segment_segment_with_locations_nD((&a, &b), (&c, &d));
    let ([on_a, on_b], [on_c, on_d]) =
        (first.barycentric_coordinates(), second.barycentric_coordinates());
    ([on_a, on_b, -on_c, -on_d], a.lerp(b, on_b) - c.lerp(d, on_d))
}
