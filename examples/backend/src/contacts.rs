//! Finds the contact points of a step.

use anyphys::backend::{ContactProbe, RawContact};
use anyphys::{BodyKind, Vec3};
use parry3d::query::{ContactManifold, DefaultQueryDispatcher, PersistentQueryDispatcher};

use crate::Pebble;
use crate::collider::Placed;
use crate::solver::Point;

/// The gap, beyond one step's travel, within which a point is handed to the solver (m).
const MARGIN: f32 = 0.02;

impl Pebble {
    /// The points of every pair with an awake dynamic body. Wakes the sleepers that are struck.
    pub(crate) fn find_contacts(&mut self, dt: f32) -> Vec<Point> {
        loop {
            let points = self.sweep_and_prune(dt);
            let mut woke = false;
            for point in points.iter().filter(|it| it.contact.separation <= it.approach * dt) {
                for slot in point.bodies {
                    let body = self.bodies.get_mut(slot);
                    woke |= body.is_some_and(|body| std::mem::take(&mut body.sleeping));
                }
            }
            // What woke has contacts of its own, with the ground and with other sleepers.
            if !woke {
                return points;
            }
        }
    }

    fn sweep_and_prune(&self, dt: f32) -> Vec<Point> {
        let mut colliders: Vec<_> = self.placed().collect();
        for collider in &mut colliders {
            let travel = collider.body.velocity[0].length() * dt;
            collider.bounds = collider.bounds.grown(MARGIN + travel);
        }
        colliders.sort_by(|first, second| first.bounds.min.x.total_cmp(&second.bounds.min.x));

        let pushes = |mover: &Placed<'_>, other: &Placed<'_>| {
            let is_driven = mover.body.velocity != [Vec3::ZERO; 2];
            mover.body.is_active() || is_driven && other.body.kind == BodyKind::Dynamic
        };
        let mut points = Vec::new();
        for (index, first) in colliders.iter().enumerate() {
            let later = colliders[index + 1..].iter();
            for second in later.take_while(|second| second.bounds.min.x <= first.bounds.max.x) {
                if first.bounds.intersects(&second.bounds)
                    && first.body_slot != second.body_slot
                    && (pushes(first, second) || pushes(second, first))
                    && self.rules.allows(first.slot, second.slot)
                {
                    self.collide([first, second], dt, &mut points);
                }
            }
        }
        points
    }

    fn collide(&self, pair @ [first, second]: [&Placed<'_>; 2], dt: f32, points: &mut Vec<Point>) {
        let reach = MARGIN + first.body.velocity[0].distance(second.body.velocity[0]) * dt;
        let mut manifolds: Vec<ContactManifold<(), ()>> = Vec::new();
        // Parry refuses only pairs without a volume between them, which have nothing to solve.
        let _ = DefaultQueryDispatcher.contact_manifolds(
            &first.pose.inv_mul(&second.pose),
            first.shape,
            second.shape,
            reach,
            &mut manifolds,
            &mut None,
        );
        let colliders = pair.map(|collider| collider.slot);
        for manifold in &manifolds {
            let pose = manifold.subshape_pos1().map_or(first.pose, |part| first.pose * *part);
            let normal = pose.rotation * manifold.local_n1;
            for found in manifold.points.iter().filter(|found| found.dist < reach) {
                let position = pose * found.local_p1 + normal * found.dist / 2.0;
                let [one, other] = pair.map(|collider| collider.body.velocity_at(position));
                let approach = (one - other).dot(normal);
                let rotations = pair.map(|collider| collider.body.pose.rotation);
                let probe = || ContactProbe::new(rotations, normal, found.dist, approach * dt);
                let Some(response) = self.rules.respond(colliders, probe) else { continue };
                let mut contact = RawContact::new(colliders, position, normal, found.dist, 0.0);
                contact.triangles = [Some(manifold.subshape1), Some(manifold.subshape2)];
                let bodies = pair.map(|collider| collider.body_slot);
                points.push(Point { contact, bodies, response, approach });
            }
        }
    }
}
