//! The joint stage: an exact solve of an island's joints.
//!
//! # The solve
//!
//! Let `v` be the bodies' velocities, `M` their masses, and `p` the momentum that they would have
//! without their joints. Each row has a coordinate `C` with the rate `J v`, and gives the impulse
//! `λ = R (t - J v)` toward a target rate `t`. With `M v = p + Σ Jᵀ λ`,
//!
//! ```text
//! (M + Σ Jᵀ R J) v = p + Σ Jᵀ R t
//! ```
//!
//! The matrix is positive definite whatever the rows are, so loops and redundant or taut structures
//! are no special case, and it is as sparse as the graph of the joints. A hard row has an `R` of
//! a million times the island's mass, which `f64` carries at any ratio of masses. A spring has the
//! `R` of its gains. A limit may be slack and a motor at its largest effort: the solve is repeated
//! until each row's state fits its rate, starting from the states of the substep before.
//!
//! Contacts stay with their sweeps. The solve follows each sweep, as one more block of them.
//!
//! # Energy
//!
//! The target `t = 0` projects the velocity onto the joints, which loses the share `(ω h)²` of the
//! energy in a substep of `h`. Instead, the *next pose* must meet the joints: `C(q + h v) = C(q)`, so
//! `t = -b` with `b = (C(q + h v) - C(q)) / h - J v`. That is SHAKE (Ryckaert, Ciccotti and
//! Berendsen), which is symplectic. `b` is found by iteration, and left out where that diverges, as
//! it does on a chain that is stretched straight, or would add energy. What error remains is taken out by nudges, which
//! move the bodies and leave no speed behind.
//!
//! # Tension
//!
//! A force `F` at the arm `r` turns a link back with the stiffness `K = F r`, which `J` does not
//! show. That is stable only while `h² K < 4 I`. A link that is too light for its load therefore gets
//! the inertia that it lacks, measured from its spin as smoothed over a few substeps. A slow swing
//! does not feel that, and a tremor from link to link dies out. A rope of length `L` gets mass
//! across it in the same way, for the stiffness `F / L`.

mod coordinates;
mod curvature;
mod element;
mod loads;
mod node;
mod rigs;
mod row;
mod stops;
mod system;

use anyphys_core::Reaction;
use anyphys_core::backend::{BodySlot, CouplingSpec};
use glam::{DVec3, Vec3};
use smallvec::SmallVec;

use self::coordinates::Place;
use self::curvature::BiasSearch;
use self::element::{Element, Term};
pub use self::element::{JointKey, JointOutcome, StageJoint};
use self::node::Node;
use self::rigs::Rigs;
use self::row::{Law, Row, State};
use self::system::System;
use crate::body::{Body, Twist};
use crate::cholesky::{Cholesky, dot, split};
use crate::memory::Memory;

/// A hard row's stiffness in units of the island's mass, for each joint that it has and ten more.
const RIGIDITY: f64 = 1e5;
/// Nor is it more than this many times its own bodies' mass, which would then be lost in rounding.
const WIDEST_RATIO: f64 = 1e11;
/// A row is left out whose bodies' locks leave it less than this share of its Jacobian, squared.
const LEAST_LEVERAGE: f64 = 4e-4;
/// The most products of blocks in a factorisation, beyond those of a tree: a net of 30 by 30.
const MOST_FILL: usize = 120_000;
/// An error below this is left alone, in metres or radians.
const SLOP: f64 = 1e-4;
/// A wide gap closes at this rate, in 1/s, and any at no less than this speed, in m/s or rad/s.
const CLOSING_RATE: f64 = 20.0;
const CLOSING_SPEED: f64 = 2.0;

fn most_work(bodies: usize) -> usize {
    MOST_FILL + 16 * bodies
}

/// Whether `joints` between so many bodies, by their numbers, would take the stage too long.
pub fn is_too_dense(bodies: usize, joints: &[[u32; 2]]) -> bool {
    let mut matrix = Cholesky::default();
    matrix.begin(bodies);
    joints.iter().for_each(|&[first, second]| matrix.connect(first, second));
    matrix.analyse(most_work(bodies)).is_none()
}

/// What a pass of the solver finds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Pass {
    /// The velocities of a substep.
    #[default]
    Step,
    /// The velocities just after a hit, which takes no time.
    Hit,
    /// The nudges that take out this share of each error.
    Nudge(f64),
}

/// What a joint carries from one step to the next.
#[derive(Clone, Debug)]
pub(crate) struct JointTrace {
    states: SmallVec<[State; 16]>,
    load: [f64; 2],
}

/// The joints of an island.
#[derive(Debug, Default)]
pub(crate) struct Joints {
    system: System,
    rigs: Rigs,
    terms: Vec<Term>,
    /// Each body of the island, now and at the end of the substep.
    places: Vec<Place>,
    ahead: Vec<Place>,
    /// Scratch, for each node.
    demands: Vec<f64>,
    /// The island's mass and radius, in kg and metres.
    extent: [f64; 2],
    /// A hard row's stiffness against moving and against turning, in kg and kg·m².
    rigid: [f64; 2],
    /// The error that is left alone, in metres or radians.
    slop: f64,
    /// The cost of a factorisation, once it is known for all the joints.
    work: Option<usize>,
    /// The length of the step, and of the present pass, in seconds.
    dt: f64,
    time: f64,
    pass: Pass,
    search: BiasSearch,
    /// How often this pass has stiffened links, and broken joints.
    stiffenings: u32,
    breaks: u32,
}

impl Joints {
    /// Empties it for a step of `dt` seconds.
    pub(crate) fn begin(&mut self, dt: f32) {
        self.system.elements.clear();
        self.system.rows.clear();
        self.system.nodes.clear();
        self.system.node_of.clear();
        self.system.stops.clear();
        self.terms.clear();
        (self.dt, self.work) = (dt.into(), Some(0));
    }

    pub(crate) fn len(&self) -> usize {
        self.system.elements.len()
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.system.elements.is_empty()
    }

    pub(crate) fn add_joint(
        &mut self,
        joint: &StageJoint,
        (bodies, origin): (&mut [Body], Vec3),
        index_of: impl Fn(BodySlot) -> usize,
        memory: &Memory,
    ) {
        let ends = [joint.spec.first, Some(joint.spec.second)].map(|end| end.map(&index_of));
        let element = Element::joint(joint, ends, (bodies, origin), &mut self.system.rows);
        self.add(element, bodies, memory);
    }

    pub(crate) fn add_coupling(
        &mut self,
        (key, spec): (JointKey, &CouplingSpec),
        bodies: &mut [Body],
        index_of: impl Fn(BodySlot) -> usize,
        memory: &Memory,
    ) {
        let lists = (&mut self.system.rows, &mut self.terms);
        let element = Element::coupling(key, spec, (bodies, index_of), lists);
        self.add(element, bodies, memory);
    }

    fn add(&mut self, mut element: Element, bodies: &mut [Body], memory: &Memory) {
        let System { elements, rows, nodes, node_of, .. } = &mut self.system;
        node_of.resize(bodies.len(), None);
        for (end, body) in element.ends.iter().enumerate() {
            if let Some(body) = body.filter(|&body| bodies[body].is_dynamic()) {
                let node = *node_of[body].get_or_insert_with(|| {
                    nodes.push(Node::new(body, &bodies[body]));
                    nodes.len() as u32 - 1
                });
                element.nodes.push((end, node as usize));
                bodies[body].jointed = true;
            }
        }
        if let Some(trace) = memory.joints.get(&element.key) {
            element.load = trace.load;
            let own = rows[element.rows.clone()].iter_mut();
            own.zip(&trace.states).for_each(|(row, &state)| row.kept = state);
        }
        elements.push(element);
        self.work = None;
    }

    /// Readies the joints that were added. Returns what their loops add to the cost of a solve, as a
    /// share of the most that they may, unless that is too much.
    pub(crate) fn prepare(&mut self, bodies: &[Body]) -> Option<f32> {
        let most = most_work(self.system.nodes.len());
        if self.work.is_none() {
            self.work = Some(self.system.analyse(most)?);
            let dynamic = || bodies.iter().filter(|body| body.is_dynamic());
            let mass: f64 = dynamic().map(|body| f64::from(body.given.mass.mass)).sum();
            let reach = |body: &Body| body.frame.position.length() + body.given.size.outer;
            let gyration = |body: &Body| {
                (body.given.mass.inertia.moments.max_element() / body.given.mass.mass).sqrt()
            };
            let reach = dynamic().map(|body| reach(body) + gyration(body)).fold(0.0, f32::max);
            let rigid = RIGIDITY * (self.system.elements.len() + 10) as f64 * mass;
            self.rigs.find(&self.system);
            self.extent = [mass, reach.into()];
            self.rigid = [rigid, rigid * f64::from(reach * reach)];
            self.slop = SLOP + 4.0 * f64::from(f32::EPSILON * reach);
        }
        self.work.map(|work| work.saturating_sub(most - MOST_FILL) as f32 / MOST_FILL as f32)
    }

    /// How fast the fastest rope or rod turns, in rad/s.
    pub(crate) fn fastest_swing(&self, bodies: &[Body]) -> f32 {
        self.system.elements.iter().map(|element| element.swing(bodies)).fold(0.0, f32::max)
    }

    /// Wakes the sleepers that are joined to something awake. Returns whether there were any.
    pub(crate) fn rouse(&self, bodies: &mut [Body]) -> bool {
        let elements = &self.system.elements;
        let mut woke = false;
        for element in elements.iter().chain(elements.iter().rev()) {
            if element.ends.iter().flatten().any(|&body| bodies[body].awake) {
                for &body in element.ends.iter().flatten() {
                    let body = &mut bodies[body];
                    woke |= body.is_dynamic() && !std::mem::replace(&mut body.awake, true);
                }
            }
        }
        woke
    }

    /// Readies a pass that starts from the bodies' velocities. `time` is that of a substep, in
    /// seconds, whose gravity and loads they have had.
    pub(crate) fn begin_pass(&mut self, pass: Pass, time: f32, bodies: &[Body]) {
        if self.is_empty() {
            return;
        }
        let is_nudge = matches!(pass, Pass::Nudge(_));
        (self.pass, self.time) = (pass, if pass == Pass::Hit { self.dt } else { time.into() });
        (self.stiffenings, self.breaks) = (0, 0);
        self.system.stops.clear();
        self.system.begin_pivots();
        for (node, velocity) in self.system.nodes.iter_mut().zip(&mut self.system.velocities) {
            let body = &bodies[node.body];
            node.begin(body, if is_nudge { DVec3::ZERO } else { body.smooth.angular.as_dvec3() });
            let linear = body.twist.linear - body.acceleration() * time;
            *velocity = node.masked(&Twist { linear, ..body.twist }.widened());
        }
        if is_nudge {
            self.system.rows.iter_mut().for_each(|row| row.carried = 0.0);
        } else {
            self.linearise(bodies);
        }
        if pass == Pass::Step {
            self.guess_biases(bodies);
        }
        let System { elements, rows, .. } = &mut self.system;
        for element in elements.iter().filter(|element| element.broken.is_some()) {
            rows[element.rows.clone()].iter_mut().for_each(|row| row.mass = 0.0);
        }
        rows.iter_mut().for_each(|row| (row.state, row.stiffness) = (row.kept, 0.0));
        if pass != Pass::Hit {
            self.stiffen_for(|_, element| element.load, self.time);
        }
        self.aim(bodies);
    }

    /// Finds the rows' values, Jacobians and masses.
    fn linearise(&mut self, bodies: &[Body]) {
        let System { elements, rows, jacobians, nodes, node_of, .. } = &mut self.system;
        self.places.clear();
        self.places.extend(bodies.iter().map(|body| Place::of(&body.frame)));
        for element in elements {
            element.linearise(&self.places, &mut self.terms, rows, jacobians);
            let is_awake = element.ends.iter().flatten().any(|&body| bodies[body].is_active());
            element.has_acted |= is_awake;
            let all_sides = jacobians[element.jacobians..].chunks_exact(element.ends.len());
            for (row, sides) in rows[element.rows.clone()].iter_mut().zip(all_sides) {
                let (mut answer, mut whole, mut free) = (0.0, 0.0, 0.0);
                row.carried = 0.0;
                for (side, body) in sides.iter().zip(&element.ends) {
                    let Some(index) = *body else { continue };
                    let body = &bodies[index];
                    let Some(node) = node_of[index] else {
                        row.carried += dot(side, &body.twist.widened());
                        continue;
                    };
                    let [linear, angular] = split(side).map(|part| part.as_vec3a());
                    let mobility = &body.mobility;
                    answer += (mobility.linear * linear).dot(linear)
                        + (mobility.angular * angular).dot(angular);
                    whole += dot(side, side);
                    free += dot(side, &nodes[node as usize].masked(side));
                }
                let share = if row.coordinate.turns() { LEAST_LEVERAGE } else { 1e-8 };
                let acts = is_awake && answer > 0.0 && free > share * whole;
                row.mass = if acts { f64::from(answer).recip() } else { 0.0 };
                let rigid = self.rigid[usize::from(row.coordinate.turns())];
                row.rigid = rigid.max(RIGIDITY * row.mass).min(WIDEST_RATIO * row.mass);
            }
        }
    }

    fn aim(&mut self, bodies: &[Body]) {
        let system = &mut self.system;
        let is_stalled = !system.stops.is_empty();
        for element in system.elements.iter().filter(|element| element.broken.is_none()) {
            for row in element.rows.clone() {
                if is_stalled && matches!(system.rows[row].law, Law::Drive { .. }) {
                    continue;
                }
                let rate = match (system.rows[row].law, self.pass) {
                    (_, Pass::Hit) => system.rate(element, row),
                    (Law::Brace, Pass::Step) => {
                        let sides = system.sides(element, row).iter().zip(&element.ends);
                        let parts = sides.filter_map(|(side, end)| Some((side, &bodies[(*end)?])));
                        parts.map(|(side, body)| dot(side, &body.smooth.widened())).sum()
                    }
                    _ => 0.0,
                };
                system.rows[row].aim(self.pass, self.time, rate);
            }
        }
        for element in system.elements.iter().filter(|element| element.broken.is_some()) {
            for row in &mut system.rows[element.rows.clone()] {
                row.state = if self.breaks == 0 { State::Slack } else { row.state };
            }
        }
        system.change_targets();
    }

    /// Makes the bodies' velocities, or their nudges, fit their joints.
    pub(crate) fn solve(&mut self, bodies: &mut [Body]) {
        if self.is_empty() {
            return;
        }
        let is_nudge = matches!(self.pass, Pass::Nudge(_));
        for node in &mut self.system.nodes {
            let body = &bodies[node.body];
            node.absorb(if is_nudge { &body.nudge } else { &body.twist });
        }
        self.system.solve();
        for (node, velocity) in self.system.nodes.iter_mut().zip(&self.system.velocities) {
            let body = &mut bodies[node.body];
            *(if is_nudge { &mut body.nudge } else { &mut body.twist }) = node.write(velocity);
        }
    }

    /// Solves until nothing that depends on the result changes. Returns whether anything did.
    pub(crate) fn settle(&mut self, bodies: &mut [Body]) -> bool {
        if self.is_empty() {
            return false;
        }
        self.search.restart();
        let mut rounds = 0;
        while self.revise(bodies) {
            self.solve(bodies);
            rounds += 1;
        }
        rounds > 0
    }

    /// After a solve: brings up to date what depends on its result. Returns whether to solve again.
    fn revise(&mut self, bodies: &[Body]) -> bool {
        self.system.find_impulses();
        if !matches!(self.pass, Pass::Nudge(_)) && self.break_overloaded() {
            return true;
        }
        if self.pass != Pass::Hit && self.stiffen() {
            self.aim(bodies);
            return true;
        }
        let is_changed = self.pass == Pass::Step && self.revise_biases(bodies);
        if is_changed {
            self.aim(bodies);
        }
        is_changed
    }

    /// The pass that takes out the errors with which the substep would end, if there are any.
    pub(crate) fn drift(&self) -> Option<Pass> {
        let errors = self.system.rows.iter().map(|row| row.error().abs());
        let worst = errors.fold(0.0, f64::max);
        // A structure that creeps under its load is held back gently, not hoisted now and then.
        let most = if worst < 2.0 * self.slop { 0.1 } else { 1.0 };
        let share = (CLOSING_RATE * self.time).max(CLOSING_SPEED * self.time / worst).min(most);
        (worst > self.slop).then_some(Pass::Nudge(share))
    }

    /// Shortens the jointed bodies' nudges alike, to what the rows of this substep can foresee.
    pub(crate) fn limit_nudges(&mut self, bodies: &mut [Body]) {
        const MOST_TURN: f32 = 0.2;
        self.system.find_impulses();
        let (time, stable) = (self.time as f32, self.overload().max(1.0).recip() as f32);
        let turns = self.system.nodes.iter().map(|node| bodies[node.body].nudge.angular.length());
        let share = (MOST_TURN / (turns.fold(0.0, f32::max) * time)).min(stable);
        for node in &self.system.nodes {
            let nudge = &mut bodies[node.body].nudge;
            *nudge = Twist { linear: nudge.linear * share, angular: nudge.angular * share };
        }
    }

    /// Ends the step: appends what the joints did, and notes what the next step needs.
    pub(crate) fn finish(&self, outcomes: &mut Vec<JointOutcome>, memory: &mut Memory) {
        for element in self.system.elements.iter().filter(|element| element.has_acted) {
            let mean = element.broken.unwrap_or(element.given.map(|given| given / self.dt));
            let [force, torque] = mean.map(|part| part.clamp_length_max(1e18).as_vec3());
            outcomes
                .push(JointOutcome { key: element.key, reaction: Reaction::new(force, torque) });
            let states = self.system.rows[element.rows.clone()].iter().map(|row: &Row| row.kept);
            memory
                .joints
                .insert(element.key, JointTrace { states: states.collect(), load: element.load });
        }
    }
}
