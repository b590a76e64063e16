//! Sequential impulses: each point in turn gets the impulse that it alone would need.

use anyphys::Vec3;
use anyphys::backend::{BodySlot, ContactResponse, RawContact, Slot, SlotMap};
use anyphys::glam::Mat3;

use crate::body::Body;

const ITERATIONS: usize = 20;
/// The share of an overlap that one step pushes out.
const RECOVERY: f32 = 0.5;

/// A contact point to solve.
pub(crate) struct Point {
    pub(crate) contact: RawContact,
    pub(crate) bodies: [BodySlot; 2],
    pub(crate) response: ContactResponse,
    /// How fast the two close along the normal before the step, in m/s.
    pub(crate) approach: f32,
}

#[derive(Clone, Copy, Default)]
struct Mover {
    center: Vec3,
    mobility: [Mat3; 2],
    velocity: [Vec3; 2],
}

/// Moves the bodies through one step, and leaves each point's impulse in it.
pub(crate) fn solve(
    bodies: &mut SlotMap<BodySlot, Body>,
    points: &mut [Point],
    bounce_threshold: f32,
    dt: f32,
) {
    let mut movers = Vec::new();
    for (slot, body) in bodies.iter() {
        movers.resize(slot.index(), Mover::default());
        let (center, mobility) = (body.center(), body.mobility());
        movers.push(Mover { center, mobility, velocity: body.velocity });
    }

    // A gap may close in this step. An overlap is pushed out by a velocity that is not kept.
    relax(&mut movers, points, |point| {
        let gap = point.contact.separation;
        -gap / dt * if gap > 0.0 { 1.0 } else { RECOVERY }
    });
    bodies.iter_mut().for_each(|(slot, body)| body.advance(movers[slot.index()].velocity, dt));

    // The velocity that is kept is solved anew, with the gaps that closed now stopping or bouncing.
    bodies.iter().for_each(|(slot, body)| movers[slot.index()].velocity = body.velocity);
    relax(&mut movers, points, |point| match point.contact.impulse > 0.0 {
        true if point.approach > bounce_threshold => point.approach * point.response.restitution,
        true => 0.0,
        false => -point.contact.separation.max(0.0) / dt,
    });
    bodies.iter_mut().for_each(|(slot, body)| body.velocity = movers[slot.index()].velocity);
}

/// Makes the bodies part at each point by at least `least_speed`, against friction.
fn relax(movers: &mut [Mover], points: &mut [Point], least_speed: impl Fn(&Point) -> f32) {
    let mut rows: Vec<_> = points.iter().map(|point| Row::new(point, movers)).collect();
    for _ in 0..ITERATIONS {
        for (row, point) in rows.iter_mut().zip(&*points) {
            let (normal, response) = (point.contact.normal, &point.response);
            let lacking = least_speed(point) - row.parting(movers).dot(normal);
            row.push = (row.push + row.impulse_for(normal * lacking).dot(normal)).max(0.0);
            row.apply(normal, movers);

            let slip =
                row.parting(movers).reject_from_normalized(normal) + response.surface_velocity;
            let grip = row.grip - row.impulse_for(slip);
            row.grip = grip.normalize_or_zero() * grip.length().min(response.friction * row.push);
            row.apply(normal, movers);
        }
    }
    for (row, point) in rows.iter().zip(points) {
        point.contact.impulse = row.push;
    }
}

/// A point's hold on its two bodies.
struct Row {
    bodies: [usize; 2],
    arms: [Vec3; 2],
    /// From an impulse to the change that it makes in `parting`.
    mobility: Mat3,
    /// The impulse on the second body: along the normal, across it, and what has been applied.
    push: f32,
    grip: Vec3,
    applied: Vec3,
}

impl Row {
    fn new(point: &Point, movers: &[Mover]) -> Self {
        let bodies = point.bodies.map(Slot::index);
        let arms = bodies.map(|body| point.contact.point - movers[body].center);
        let [x, y, z] = Vec3::AXES.map(|axis| {
            let changes = bodies.iter().zip(arms).map(|(&body, arm)| {
                let [linear, angular] = movers[body].mobility;
                linear * axis + (angular * arm.cross(axis)).cross(arm)
            });
            changes.sum()
        });
        let mobility = Mat3::from_cols(x, y, z);
        Self { bodies, arms, mobility, push: 0.0, grip: Vec3::ZERO, applied: Vec3::ZERO }
    }

    /// The second body's velocity at the point, less the first's.
    fn parting(&self, movers: &[Mover]) -> Vec3 {
        let at = |side: usize| {
            let [linear, angular] = movers[self.bodies[side]].velocity;
            linear + angular.cross(self.arms[side])
        };
        at(1) - at(0)
    }

    /// The impulse along `velocity` that changes `parting` by that much in that direction.
    fn impulse_for(&self, velocity: Vec3) -> Vec3 {
        let give = velocity.dot(self.mobility * velocity);
        let mass = velocity.length_squared() / give;
        if mass.is_finite() && mass > 0.0 { velocity * mass } else { Vec3::ZERO }
    }

    fn apply(&mut self, normal: Vec3, movers: &mut [Mover]) {
        let impulse = normal * self.push + self.grip;
        let change = impulse - std::mem::replace(&mut self.applied, impulse);
        for (side, change) in [-change, change].into_iter().enumerate() {
            let Mover { mobility, velocity, .. } = &mut movers[self.bodies[side]];
            velocity[0] += mobility[0] * change;
            velocity[1] += mobility[1] * self.arms[side].cross(change);
        }
    }
}
