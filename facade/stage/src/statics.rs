//! A direct solve of the contacts that bear a load and stick, for stacks.
//!
//! The error of a tower of `n` bodies in bending falls by about `1/n⁴` a sweep, and what is left acts
//! as a spring on which it sways. Between sweeps, the loaded points that do not slip are therefore
//! taken as pins, and solved at once: with the stiffness `R` and the points' velocities `J v`,
//!
//! ```text
//! (M + Σ Jᵀ R J) Δv = -Σ Jᵀ R J v,    Δλ = -R J (v + Δv)
//! ```
//!
//! Of that change it takes the largest share that leaves every impulse within its friction cone.
//! This is the subspace minimisation of Morales, Nocedal and Smelyanskiy.

use anyphys_core::internal::Portable;
use glam::{DVec3, Vec3A};

use crate::body::Body;
use crate::cholesky::{Cholesky, Mat6, Vec6, add_outer, add_scaled, dot, join, split};
use crate::pair::Pair;
use crate::rows::{Patch, Row};

/// A pin's stiffness in units of the island's mass, for the fourth power of its count of bodies.
const RIGIDITY: f64 = 30.0;
/// Nor is it more than this many times the lightest body's mass.
const WIDEST_RATIO: f64 = 1e10;
/// The most products of blocks in a factorisation, for each body.
const MOST_FILL: usize = 64;
/// How often it goes on without the pins that came loose.
const MOST_TRIES: usize = 3;

#[derive(Clone, Copy, Debug)]
struct Pin {
    pair: usize,
    row: usize,
    /// Whether it is held along the normal only.
    slides: bool,
    change: Vec3A,
}

/// Its room is reused.
#[derive(Debug, Default)]
pub(crate) struct Statics {
    matrix: Cholesky,
    pins: Vec<Pin>,
    values: Vec<Vec6>,
}

/// The directions in which a pin is held, each with its Jacobians and its velocity.
fn rows_of<'a>(
    patch: &'a Patch,
    pin: &Pin,
    bodies: &'a [Body],
) -> impl Iterator<Item = (DVec3, [Vec6; 2], f64)> + use<'a> {
    let (row, normal) = (&patch.rows[pin.row], patch.normal.as_dvec3());
    let (across, along) = normal.any_orthonormal_pair();
    let count = if pin.slides { 1 } else { 3 };
    // One point on both bodies, or pins that share a face would disagree by their gaps.
    let [first, second] = patch.bodies.map(|body| bodies[body].frame.position.as_dvec3());
    let lever = row.levers[1].as_dvec3();
    let levers = [lever + second - first, lever];
    [normal, across, along].into_iter().take(count).map(move |direction| {
        let sides = [(0, -direction), (1, direction)];
        let sides = sides.map(|(side, push)| join(push, levers[side].cross(push)));
        let rate = |side: usize| dot(&sides[side], &bodies[patch.bodies[side]].twist.widened());
        (direction, sides, rate(0) + rate(1) - direction.dot(patch.belt.as_dvec3()))
    })
}

/// A Jacobian without the axes along which its body cannot move.
fn masked(side: &Vec6, body: &Body) -> Vec6 {
    let ([linear, angular], locks) = (split(side), body.given.options.locks);
    let free = [locks.free_linear(glam::Vec3::ONE), locks.free_angular(glam::Vec3::ONE)];
    join(linear * free[0].as_dvec3(), angular * free[1].as_dvec3())
}

/// The share of a change, up to 1, that leaves a row's impulse within its bounds.
fn room(row: &Row, pin: &Pin, patch: &Patch) -> f32 {
    let normal = pin.change.dot(patch.normal);
    let friction = pin.change - patch.normal * normal;
    let spare = |share: f32| {
        let load = row.normal_impulse + normal * share;
        let grip = patch.friction * load - (row.friction_impulse + friction * share).length();
        if pin.slides { load } else { grip }
    };
    // The spare grip is concave in the share, so its chord errs on the safe side.
    let (start, end) = (spare(0.0).max(0.0), spare(1.0));
    if end >= 0.0 { 1.0 } else { start / (start - end) }
}

impl Statics {
    /// Brings the velocities nearer to the solution. Returns false where it cannot.
    pub(crate) fn solve(
        &mut self,
        bodies: &mut [Body],
        pairs: &mut [Pair],
        active: &[usize],
    ) -> bool {
        self.pins.clear();
        self.matrix.begin(bodies.len());
        for &pair in active {
            let (patch, known) = (&pairs[pair].patch, self.pins.len());
            for (index, row) in patch.rows.iter().enumerate() {
                if row.normal_impulse > 0.0 && row.target == 0.0 {
                    let slides = row.friction_impulse.length()
                        >= 0.999 * patch.friction * row.normal_impulse;
                    self.pins.push(Pin { pair, row: index, slides, change: Vec3A::ZERO });
                }
            }
            if self.pins.len() > known && bodies[patch.bodies[0]].is_dynamic() {
                self.matrix.connect(patch.bodies[0] as u32, patch.bodies[1] as u32);
            }
        }
        if self.pins.is_empty() || self.matrix.analyse(MOST_FILL * bodies.len()).is_none() {
            return false;
        }
        let masses =
            bodies.iter().filter(|it| it.is_dynamic()).map(|it| f64::from(it.given.mass.mass));
        let (mass, lightest) = (masses.clone().sum::<f64>(), masses.fold(f64::MAX, f64::min));
        let stiffness = (RIGIDITY * mass * (bodies.len() as f64).squared().squared())
            .min(WIDEST_RATIO * lightest);
        for _ in 0..MOST_TRIES {
            self.find_changes(bodies, pairs, stiffness);
            let room_of = |pairs: &[Pair], pin: &Pin| {
                let patch = &pairs[pin.pair].patch;
                room(&patch.rows[pin.row], pin, patch)
            };
            let share = self.pins.iter().map(|pin| room_of(pairs, pin)).fold(1.0, f32::min);
            self.pins.retain_mut(|pin| {
                let is_loose = room_of(pairs, pin) < 1.0;
                pairs[pin.pair].patch.add_impulse(bodies, pin.row, pin.change * share);
                // One that slips still bears, unless it lifts.
                let row = &pairs[pin.pair].patch.rows[pin.row];
                let lifts = row.normal_impulse
                    + pin.change.dot(pairs[pin.pair].patch.normal) * (1.0 - share)
                    <= 0.0;
                pin.slides |= is_loose;
                !(is_loose && lifts)
            });
            if share == 1.0 {
                break;
            }
        }
        true
    }

    fn find_changes(&mut self, bodies: &[Body], pairs: &[Pair], stiffness: f64) {
        let Self { matrix, pins, values } = self;
        matrix.blocks.fill(Mat6::default());
        matrix.diagonal.iter_mut().zip(bodies).for_each(|(block, body)| *block = body.mass_block());
        values.clear();
        values.resize(bodies.len(), Vec6::default());
        for pin in pins.iter() {
            let patch = &pairs[pin.pair].patch;
            let ends = patch.bodies.map(|body| &bodies[body]);
            let block = ends[0]
                .is_dynamic()
                .then(|| matrix.block(patch.bodies[0] as u32, patch.bodies[1] as u32));
            for (_, sides, rate) in rows_of(patch, pin, bodies) {
                let sides = [0, 1].map(|side| masked(&sides[side], ends[side]));
                for side in (0..2).filter(|&side| ends[side].is_dynamic()) {
                    add_outer(
                        &mut matrix.diagonal[patch.bodies[side]],
                        &sides[side],
                        &sides[side],
                        stiffness,
                    );
                    add_scaled(&mut values[patch.bodies[side]], &sides[side], -stiffness * rate);
                }
                if let Some((block, is_first)) = block {
                    let [down, across] = if is_first { [0, 1] } else { [1, 0] };
                    add_outer(&mut matrix.blocks[block], &sides[down], &sides[across], stiffness);
                }
            }
        }
        matrix.factor(|body| {
            let mass = &bodies[body].given.mass;
            [mass.mass, mass.inertia.moments.min_element()].map(|least| f64::from(least).max(1e-30))
        });
        matrix.solve(values);
        for pin in pins {
            let patch = &pairs[pin.pair].patch;
            let parts = rows_of(patch, pin, bodies).map(|(direction, sides, rate)| {
                let gain = |side: usize| dot(&sides[side], &values[patch.bodies[side]]);
                direction * -stiffness * (rate + gain(0) + gain(1))
            });
            pin.change = parts.sum::<DVec3>().as_vec3a();
        }
    }
}
