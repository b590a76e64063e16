//! Contacts with the level as rows of the solve.
//!
//! A sweep sees only the mass of the body that touches, so it cannot stop a finger that a strong
//! motor or a heavy arm drives into the floor. Such a contact moves into the solve for that pass,
//! without its friction.

use glam::Vec3A;

use super::Joints;
use super::coordinates::Coordinate;
use super::row::{Law, Row, State};
use crate::body::Body;
use crate::cholesky::{Vec6, dot, join};
use crate::rows::Patch;

/// Against the level, a motor with no largest effort has enough to give its island this many m/s².
const STALL: f64 = 100.0;

/// A contact point between a node and a body that nothing moves.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stop {
    pub(super) node: usize,
    pub(super) side: Vec6,
    pub(super) row: Row,
    /// The indices of its pair, and of its point in that.
    point: [usize; 2],
}

impl Joints {
    /// Takes over the points of a pair, whose second body is jointed and whose first is not dynamic.
    pub(crate) fn add_stops(&mut self, pair: usize, patch: &mut Patch, bodies: &mut [Body]) {
        let Some(node) = self.system.node_of.get(patch.bodies[1]).copied().flatten() else {
            return;
        };
        for index in 0..patch.rows.len() {
            let point = patch.rows[index];
            patch.add_impulse(
                bodies,
                index,
                -(patch.normal * point.normal_impulse + point.friction_impulse),
            );
            let side =
                |lever: Vec3A| join(patch.normal.as_dvec3(), lever.cross(patch.normal).as_dvec3());
            let mass = f64::from(point.normal_mass);
            let row = Row {
                carried: -dot(&side(point.levers[0]), &bodies[patch.bodies[0]].twist.widened()),
                mass,
                low: point.target.into(),
                high: f64::INFINITY,
                stiffness: self.rigid[0].min(super::WIDEST_RATIO * mass),
                most: f64::INFINITY,
                state: State::Slack,
                ..Row::new(Coordinate::Distance, Law::Hard([0.0, f64::INFINITY]))
            };
            let stop = Stop {
                node: node as usize,
                side: side(point.levers[1]),
                row,
                point: [pair, index],
            };
            self.system.stops.push(stop);
        }
        for row in self.system.rows.iter_mut().filter(|row| row.most.is_infinite()) {
            if matches!(row.law, Law::Drive { .. })
                && !matches!(row.coordinate, Coordinate::Gear | Coordinate::Rack)
            {
                let [mass, reach] = self.extent;
                row.most =
                    STALL * mass * if row.coordinate.turns() { reach } else { 1.0 } * self.time;
            }
        }
        self.system.begin_pivots();
    }

    /// The indices of each such point's pair and of the point, and its impulse in N·s.
    pub(crate) fn stops(&self) -> impl Iterator<Item = ([usize; 2], f32)> {
        self.system.stops.iter().map(|stop| (stop.point, stop.row.impulse.max(0.0) as f32))
    }
}
