//! Two pieces that may touch during a step.

use anyphys_core::backend::{
    ColliderSlot, ColliderSurface, ContactProbe, ContactResponse, RawContact,
};
use anyphys_core::{Bounds, Pose};
use glam::{Vec3, Vec3A};
use smallvec::SmallVec;

use crate::body::Body;
use crate::locks::can_yield;
use crate::manifold::{Axis, Meeting, Spots};
use crate::memory::{Bearing, PieceKey};
use crate::neighbours::Neighbours;
use crate::piece::Piece;
use crate::rows::{Patch, Row};

/// The share of its size that a piece may move against another before their points are found anew.
const DRIFT: f32 = 0.02;
/// Of that size, the gap within which a contact across it can no longer be a near miss.
const NEAR: f32 = 0.05;
/// A contact that would close by more than this share of that size in a substep is a blow.
pub(crate) const BLOW: f32 = 0.25;

/// A piece on a body of the island.
#[derive(Clone, Debug)]
pub(crate) struct Member {
    /// In the island's frame.
    pub(crate) piece: Piece,
    /// About its body's centre of mass.
    pub(crate) local: Pose,
    /// In the island's frame, when it joined. Only a fixed piece's stay true.
    pub(crate) bounds: Bounds,
    pub(crate) body: usize,
    pub(crate) collider: ColliderSlot,
    pub(crate) surface: ColliderSurface,
    /// Whether its number is that of a mesh's triangle.
    pub(crate) of_mesh: bool,
    /// How far a turn of its body moves its outline, in metres a radian.
    pub(crate) arm: f32,
}

impl Member {
    pub(crate) fn key(&self) -> PieceKey {
        (self.collider, self.piece.part)
    }
}

/// The second piece's body is always dynamic.
#[derive(Clone, Debug)]
pub(crate) struct Pair {
    pub(crate) members: [usize; 2],
    pub(crate) patch: Patch,
    pub(crate) restitution: f32,
    /// The overlap that is left alone, and the gap that counts as none, in metres.
    pub(crate) slop: f32,
    /// The radius of the thinner dynamic piece, in metres.
    pub(crate) inner: f32,
    /// All that the rows leave out was at least this far apart when they were found, in metres.
    clearance: f32,
    /// At least how far the two have moved against each other since, in metres.
    drift: f32,
    /// The last axis, in the first piece's frame.
    normal: Option<Vec3>,
    /// Gaps and their normals, along either of which a buried contact is still apart.
    buried: Option<[(f32, Vec3A); 2]>,
    /// Forces that wait for rows to bear them.
    bearings: SmallVec<[Bearing; 4]>,
    /// The normal impulse of the step so far, in N·s.
    impulse: f32,
    /// The points of the last solve that pushed, for a pair that is reported.
    report: SmallVec<[RawContact; 1]>,
}

impl Pair {
    pub(crate) fn new(
        indices: [usize; 2],
        members: &[Member],
        bodies: &[Body],
        bearings: &[Bearing],
    ) -> Self {
        let sides = indices.map(|index| &members[index]);
        let dynamic = sides.into_iter().filter(|side| bodies[side.body].is_dynamic());
        let inner = dynamic.map(|side| side.piece.convex.inner()).fold(f32::MAX, f32::min);
        Self {
            members: indices,
            patch: Patch { bodies: sides.map(|side| side.body), ..Patch::default() },
            restitution: 0.0,
            slop: (0.01 * inner).clamp(1e-5, 5e-4),
            inner,
            clearance: 0.0,
            drift: f32::MAX,
            normal: None,
            buried: None,
            bearings: bearings.into(),
            impulse: 0.0,
            report: SmallVec::new(),
        }
    }

    /// Whether it has rows to solve.
    pub(crate) fn is_active(&self, bodies: &[Body]) -> bool {
        let [first, second] = self.patch.bodies.map(|body| &bodies[body]);
        !self.patch.rows.is_empty() && second.awake && (first.awake || !first.is_dynamic())
    }

    /// At least how fast any two points of the pieces move against each other, in m/s.
    fn speed(&self, members: &[Member], bodies: &[Body]) -> f32 {
        let [first, second] = self.patch.bodies.map(|body| &bodies[body].twist);
        let [first_arm, second_arm] = self.members.map(|member| members[member].arm);
        first.linear.distance(second.linear)
            + first.angular.length() * first_arm
            + second.angular.length() * second_arm
    }

    /// Makes sure that the rows hold for the next `time` seconds. `surface` lists the pieces that
    /// may carry on the first one's surface.
    pub(crate) fn refresh(
        &mut self,
        members: &[Member],
        bodies: &[Body],
        surface: &Neighbours<'_>,
        time: f32,
    ) {
        let fall = self.patch.bodies.map(|body| bodies[body].acceleration().length());
        let motion =
            (self.speed(members, bodies) + (fall[0] + fall[1]) * time) * time + 4.0 * self.slop;
        let is_apart = self.patch.rows.is_empty() && self.buried.is_none();
        if self.clearance - self.drift >= motion && (is_apart || self.drift <= DRIFT * self.inner) {
            return;
        }
        let [first, second] = self.members.map(|member| &members[member].piece);
        let meeting = Meeting::new(&first.convex, &first.pose, &second.convex, &second.pose);
        let reach = 1.5 * motion;
        (self.clearance, self.drift, self.buried) = (reach, 0.0, None);
        if meeting.is_behind() {
            self.clearance = 0.0;
            return self.lay_rows(members, bodies, Vec3::ZERO, Spots::new(), time);
        }
        let axis = meeting.axis(reach, self.normal);
        self.normal = Some(axis.normal);
        if axis.gap > reach {
            self.clearance = axis.gap;
            return self.lay_rows(members, bodies, axis.normal, Spots::new(), time);
        }
        let (axis, spots) = meeting.spots(axis, reach);
        let (normal, spots) = match surface.burial(self, members, &axis, &spots) {
            Some(upward) => self.unbury(first, &meeting, &axis, upward),
            None => (axis.normal, spots),
        };
        self.lay_rows(members, bodies, normal, spots, time);
    }

    /// Replaces a contact that is buried in a seam by that of the face which the seam carries on.
    fn unbury(
        &mut self,
        first: &Piece,
        meeting: &Meeting<'_>,
        axis: &Axis,
        upward: Vec3,
    ) -> (Vec3, Spots) {
        let upward = first.pose.rotation.conjugate() * upward;
        let face = first.convex.best_face(|face| face.normal.dot(upward));
        let flat = meeting.along(face.map_or(upward, |face| face.normal));
        self.buried =
            Some([axis, &flat].map(|it| (it.gap, (first.pose.rotation * it.normal).into())));
        let mut spots = meeting.facing_spots(flat.normal, self.clearance);
        spots.retain(|spot| axis.gap <= 0.0 || spot.gap >= -self.slop);
        (flat.normal, spots)
    }

    /// Makes rows of points in the first piece's frame, as far as locks and one-way sides allow.
    fn lay_rows(
        &mut self,
        members: &[Member],
        bodies: &[Body],
        normal: Vec3,
        spots: Spots,
        time: f32,
    ) {
        let sides = self.members.map(|member| &members[member]);
        let [first, second] = self.patch.bodies.map(|body| &bodies[body]);
        let (pose, patch) = (&sides[0].piece.pose, &mut self.patch);
        let blocked = !patch.rows.is_empty() || !self.bearings.is_empty();
        self.bearings.extend(bearings(&patch.rows));
        patch.rows.clear();
        let normal = pose.rotation * normal;
        patch.normal = normal.into();
        for spot in spots {
            let point = pose.transform_point(spot.point);
            let levers =
                [point - normal * spot.gap - first.frame.position, point - second.frame.position];
            if first.is_dynamic() || can_yield(second.given.options.locks, levers[1], normal) {
                patch.rows.push(Row::new(levers.map(Vec3A::from), spot.gap));
            }
        }
        if let Some(&deepest) = patch.rows.iter().min_by(|a, b| a.gap.total_cmp(&b.gap)) {
            let surfaces = sides.map(|side| &side.surface);
            let velocity = -Vec3::from(deepest.velocity([&first.twist, &second.twist]));
            let rotations = [first.frame.rotation, second.frame.rotation];
            let probe =
                ContactProbe::new(rotations, normal, deepest.gap, velocity.dot(normal) * time);
            let mut response = ContactResponse::between(surfaces[0], surfaces[1]);
            response.drag(surfaces, &probe);
            patch.friction = response.friction_at(velocity, normal);
            (patch.belt, self.restitution) =
                ((-response.surface_velocity).into(), response.restitution);
            if !probe.blocks(surfaces.map(|surface| surface.one_way), || blocked) {
                patch.rows.clear();
                self.clearance = 0.0;
            }
        }
        for bearing in self.bearings.drain(..) {
            let distance = |row: &&mut Row| row.levers[1].distance_squared(bearing.lever).to_bits();
            if let Some(nearest) = patch.rows.iter_mut().min_by_key(distance) {
                nearest.force += bearing.force;
            }
        }
    }

    /// How much of the next `time` seconds may pass before it must be looked at again: until a
    /// bounce or a blow, or until a fast approach shows whether it is a hit or a near miss.
    pub(crate) fn time_of_impact(&self, bodies: &[Body], time: f32, bounce_threshold: f32) -> f32 {
        let [first, second] = self.patch.bodies.map(|body| &bodies[body]);
        let gain = (first.acceleration() - second.acceleration()).dot(self.patch.normal).max(0.0);
        let sliding = first.twist.linear.distance(second.twist.linear) * time > 0.25 * self.inner;
        let mut earliest = time;
        for row in &self.patch.rows {
            let closing = self.patch.closing(row, bodies);
            let bounces = self.restitution > 0.0 && closing >= bounce_threshold;
            // A blow may start a spin that needs far shorter substeps than the one planned.
            let far = if bounces || closing * time > BLOW * self.inner {
                self.slop
            } else if sliding {
                NEAR * self.inner
            } else {
                f32::MAX
            };
            if row.gap > far && closing > 0.0 {
                earliest = earliest.min(row.gap / (closing + gain * time.min(row.gap / closing)));
            }
        }
        if let Some(axes) = self.buried {
            let until = |(gap, normal): (f32, Vec3A)| {
                let closing = (first.twist.linear - second.twist.linear).dot(normal);
                (gap.max(0.0) + NEAR * self.inner) / closing.max(0.0)
            };
            earliest = earliest.min(until(axes[0]).max(until(axes[1])));
        }
        earliest
    }

    /// Follows the bodies through `time` seconds of their velocities and nudges.
    pub(crate) fn follow(&mut self, members: &[Member], bodies: &[Body], time: f32) {
        let sides = self.patch.bodies.map(|body| &bodies[body]);
        let nudges = sides.map(|body| &body.nudge);
        for row in &mut self.patch.rows {
            let velocity = row.velocity(sides.map(|body| &body.twist)) + row.velocity(nudges);
            row.gap += velocity.dot(self.patch.normal) * time;
        }
        let nudged = |side: usize| {
            nudges[side].linear.length()
                + nudges[side].angular.length() * members[self.members[side]].arm
        };
        self.drift += (self.speed(members, bodies) + nudged(0) + nudged(1)) * time;
    }

    /// Books the impulses of a solve. Returns whether there were any.
    pub(crate) fn book(&mut self, members: &[Member], bodies: &[Body]) -> bool {
        let impulse: f32 = self.patch.rows.iter().map(|row| row.normal_impulse).sum();
        self.impulse += impulse;
        if impulse > 0.0 && self.is_reported(members) {
            self.report = self.points(members, bodies, impulse.recip()).collect();
        }
        impulse > 0.0
    }

    fn is_reported(&self, members: &[Member]) -> bool {
        self.members.iter().any(|&member| members[member].surface.report_contacts)
    }

    /// Its rows as contacts in the island's frame, with their impulses times `scale`.
    fn points(
        &self,
        members: &[Member],
        bodies: &[Body],
        scale: f32,
    ) -> impl Iterator<Item = RawContact> {
        let sides = self.members.map(|member| &members[member]);
        let center = bodies[self.patch.bodies[1]].frame.position;
        self.patch.rows.iter().map(move |row| {
            let mut contact = RawContact::new(
                sides.map(|side| side.collider),
                center + Vec3::from(row.levers[1] - self.patch.normal * 0.5 * row.gap),
                self.patch.normal.into(),
                row.gap,
                row.normal_impulse * scale,
            );
            contact.triangles = sides.map(|side| side.of_mesh.then_some(side.piece.part));
            contact
        })
    }

    /// Appends its contacts of the whole step, if they are reported.
    pub(crate) fn report(
        &self,
        members: &[Member],
        bodies: &[Body],
        origin: Vec3,
        into: &mut Vec<RawContact>,
    ) {
        let start = into.len();
        if !self.report.is_empty() {
            into.extend(&self.report);
        } else if self.is_reported(members) && self.is_active(bodies) {
            into.extend(self.points(members, bodies, 0.0));
        }
        for contact in &mut into[start..] {
            contact.point += origin;
            contact.impulse *= self.impulse;
        }
    }
}

/// The forces that rows bear.
pub(crate) fn bearings(rows: &[Row]) -> impl Iterator<Item = Bearing> {
    let loaded = rows.iter().filter(|row| row.force != Vec3A::ZERO);
    loaded.map(|row| Bearing { lever: row.levers[1], force: row.force })
}
