//! The search for each row's bias `b`: what its curvature adds to its rate over a substep.

use super::Joints;
use super::row::{Law, State};
use super::system::System;
use crate::body::Body;

/// The biases are found when none changes by more than this, in m/s or rad/s.
const TOLERANCE: f64 = 5e-4;
const MOST_ROUNDS: u32 = 4;
/// The search diverges unless each change is under this share of the one before.
const CONTRACTION: f64 = 0.7;
/// The most work that hard rows may do in a substep, as a share of the kinetic energy.
const MOST_WORK: f64 = 1e-3;
const MOST_HALVINGS: u32 = 3;

#[derive(Debug, Default)]
pub(super) struct BiasSearch {
    rounds: u32,
    /// The last change, in m/s or rad/s.
    change: f64,
    halvings: u32,
}

impl BiasSearch {
    /// Goes on after the contacts have changed the velocities, unless it has failed.
    pub(super) fn restart(&mut self) {
        self.change = f64::INFINITY;
        self.rounds = if self.halvings > 0 { MOST_ROUNDS } else { 0 };
    }
}

impl Joints {
    /// Starts from the velocities with which the substep began.
    pub(super) fn guess_biases(&mut self, bodies: &[Body]) {
        self.search = BiasSearch::default();
        self.look_ahead(bodies);
        self.renew_biases();
        for row in &mut self.system.rows {
            row.first_rate = (row.ahead - row.value) / self.time - row.bias;
        }
    }

    /// After a solve. Returns whether it changed them enough for another.
    pub(super) fn revise_biases(&mut self, bodies: &[Body]) -> bool {
        self.look_ahead(bodies);
        if self.search.rounds < MOST_ROUNDS {
            let change = self.renew_biases();
            let before = std::mem::replace(&mut self.search.change, change);
            self.search.rounds += 1;
            if change >= TOLERANCE {
                if change > CONTRACTION * before {
                    self.scale_biases(0.0);
                }
                return true;
            }
        }
        if self.search.halvings < MOST_HALVINGS && self.does_work() {
            self.search.halvings += 1;
            self.scale_biases(if self.search.halvings < MOST_HALVINGS { 0.5 } else { 0.0 });
            return true;
        }
        false
    }

    /// It ends the search.
    fn scale_biases(&mut self, scale: f64) {
        self.system.rows.iter_mut().for_each(|row| row.bias *= scale);
        self.search.rounds = MOST_ROUNDS;
        if scale == 0.0 {
            self.search.halvings = MOST_HALVINGS;
        }
    }

    /// Whether the hard rows add energy, at the mean of their rates before and after.
    fn does_work(&self) -> bool {
        let System { rows, nodes, velocities, .. } = &self.system;
        let hard = rows.iter().filter(|row| matches!(row.law, Law::Hard(_)));
        let work: f64 = hard.map(|row| row.impulse * (row.first_rate - row.bias)).sum();
        let energy: f64 = nodes.iter().zip(velocities).map(|(node, it)| node.energy(it)).sum();
        0.5 * work > MOST_WORK * energy && rows.iter().any(|row| row.bias.abs() > TOLERANCE)
    }

    /// Finds where the nodes' velocities take the rows' coordinates in this substep.
    fn look_ahead(&mut self, bodies: &[Body]) {
        let System { elements, rows, node_of, velocities, .. } = &mut self.system;
        self.ahead.clear();
        self.ahead.extend(self.places.iter().zip(bodies).enumerate().map(
            |(index, (place, body))| match node_of.get(index).copied().flatten() {
                Some(node) => place.after(&velocities[node as usize], self.time),
                None if body.awake && !body.is_dynamic() => {
                    place.after(&body.twist.widened(), self.time)
                }
                None => *place,
            },
        ));
        elements.iter().for_each(|element| element.look_ahead(&self.ahead, &self.terms, rows));
    }

    /// Takes the biases from the look ahead. Returns the most that one changed and mattered.
    fn renew_biases(&mut self) -> f64 {
        let (system, mut change) = (&mut self.system, 0.0_f64);
        for element in &system.elements {
            for index in element.rows.clone() {
                if matches!(system.rows[index].law, Law::Hard(_) | Law::Soft(..)) {
                    let rate = system.rate(element, index);
                    let row = &mut system.rows[index];
                    if element.is_hampered && row.coordinate.turns() {
                        continue;
                    }
                    let bias = (row.ahead - row.value) / self.time - rate;
                    if row.state != State::Slack || row.error().abs() > self.slop {
                        change = change.max((bias - row.bias).abs());
                    }
                    row.bias = bias;
                }
            }
        }
        change
    }
}
