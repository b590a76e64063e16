//! Solving the pairs of an island: hits, which take no time, and the contact forces of a substep.
//!
//! Every row asks that its two points part at no less than a target speed, by an impulse that only
//! pushes. Across a gap `g`, the target `-g / h` lets them just meet in a substep of `h`. Overlap is
//! undone by a second solve whose velocities move the bodies and are then thrown away, so it never
//! turns into energy.
//!
//! Bounces are solved one pair at a time, fastest first, each with the target `e` times its closing
//! speed. That keeps energy for `e = 1` whatever the order, and hands a blow on along a row of balls.

use crate::body::Body;
use crate::conjugate::Pace;
use crate::joints::{Joints, Pass};
use crate::pair::{BLOW, Member, Pair};
use crate::rows::{Patch, Row};
use crate::statics::Statics;

/// How fast an overlap is undone at most, in m/s.
const DEPENETRATION_SPEED: f32 = 1.0;
/// A solve ends when a sweep changes no speed by more than this, in m/s.
const TOLERANCE: f32 = 1e-4;
/// Within one blow, bounces go on down to this share of its speed, whatever the bounce threshold.
const LAST_ECHO: f32 = 0.01;
/// A small island may take more sweeps than a large one for the same time.
const ROWS_A_SOLVE: usize = 4096;
const FEWEST_SWEEPS: usize = 12;
/// How often contacts and joints take turns.
const MOST_ROUNDS: u32 = 3;
/// Joints drive a body into the level when it still closes faster than this after the sweeps, in m/s.
const SINKING: f32 = 0.05;
/// A stack gets a direct solve after its second sweep, and again after each so many more.
const SWEEPS_A_PIN: usize = 8;
/// The last sweeps of a solve take no stride, and so mend what one overshot.
const PLAIN_SWEEPS: usize = 2;

/// The pairs that have rows to solve, with what they act on.
pub(crate) struct Solve<'a> {
    pub(crate) bodies: &'a mut [Body],
    pub(crate) members: &'a [Member],
    pub(crate) pairs: &'a mut [Pair],
    pub(crate) joints: &'a mut Joints,
    /// For an island that is a stack.
    pub(crate) statics: Option<&'a mut Statics>,
    /// Indices into `pairs`.
    pub(crate) active: &'a [usize],
}

impl Solve<'_> {
    /// Lets touching pairs bounce that close faster than `threshold` m/s. Returns whether any did.
    pub(crate) fn bounce(&mut self, threshold: f32) -> bool {
        let mut least = threshold;
        let mut count = 0;
        while count < 64 + 8 * self.active.len() {
            let bouncy = self.active.iter().filter(|&&pair| self.pairs[pair].restitution > 0.0);
            let speeds = bouncy.map(|&pair| (hit_speed(&self.pairs[pair], self.bodies), pair));
            let fastest = speeds.max_by(|a, b| a.0.total_cmp(&b.0));
            let Some((speed, index)) = fastest.filter(|&(speed, _)| speed >= least) else { break };
            if count == 0 {
                least = least.min(LAST_ECHO * speed);
            }
            count += 1;
            let restitution = self.pairs[index].restitution;
            Solve {
                active: &[index],
                pairs: self.pairs,
                bodies: self.bodies,
                members: self.members,
                joints: self.joints,
                statics: None,
            }
            .hit(restitution);
        }
        count > 0
    }

    /// Stops touching pairs at once that would close by much of their size in `time` seconds, so
    /// that what they launch is seen to be fast before it moves. Returns whether there were any.
    pub(crate) fn stop_hits(&mut self, time: f32) -> bool {
        let mut pairs = self.active.iter().map(|&pair| &self.pairs[pair]);
        let any = pairs.any(|pair| hit_speed(pair, self.bodies) * time > BLOW * pair.inner);
        if any {
            self.hit(0.0);
        }
        any
    }

    fn hit(&mut self, restitution: f32) {
        self.joints.begin_pass(Pass::Hit, 0.0, self.bodies);
        for &index in self.active {
            let Pair { patch, slop, .. } = &mut self.pairs[index];
            for row in 0..patch.rows.len() {
                let closing = patch.closing(&patch.rows[row], self.bodies).max(0.0);
                let row = &mut patch.rows[row];
                row.target = if row.gap <= *slop { restitution * closing } else { f32::MIN };
            }
            patch.prepare(self.bodies, 0.0);
        }
        self.converge();
        self.joints.book(self.bodies, 0.0);
        for &index in self.active {
            self.pairs[index].book(self.members, self.bodies);
        }
    }

    /// Solves the contact forces of a substep of `time` seconds. A force settles to what its row
    /// bore within `memory` seconds, so that the jolt of a very short substep does not linger.
    pub(crate) fn bear(&mut self, time: f32, memory: f32) {
        self.joints.begin_pass(Pass::Step, time, self.bodies);
        for &index in self.active {
            let Pair { patch, slop, .. } = &mut self.pairs[index];
            // A gap that is only rounding must not let a body rock.
            patch.rows.iter_mut().for_each(|row| {
                row.target = if row.gap < 0.1 * *slop { 0.0 } else { -row.gap / time }
            });
            patch.prepare(self.bodies, time);
        }
        self.converge();
        self.stop_at_the_level();
        self.joints.book(self.bodies, memory);
        self.bodies.iter_mut().filter(|body| body.jointed).for_each(Body::cap_speeds);
        for &index in self.active {
            let pair = &mut self.pairs[index];
            for row in &mut pair.patch.rows {
                let impulse = pair.patch.normal * row.normal_impulse + row.friction_impulse;
                row.force += (impulse - row.force * time) / time.max(memory);
            }
            if pair.book(self.members, self.bodies) {
                pair.patch.bodies.into_iter().for_each(|body| self.bodies[body].pushed = true);
            }
        }
    }

    /// Gives bodies the nudges that undo their overlaps.
    pub(crate) fn separate(&mut self, time: f32) {
        let mut overlaps = false;
        for &index in self.active {
            let Pair { patch, slop, .. } = &mut self.pairs[index];
            for row in 0..patch.rows.len() {
                let closing = patch.closing(&patch.rows[row], self.bodies);
                let row = &mut patch.rows[row];
                let gap = row.gap - closing * time + 0.5 * *slop;
                overlaps |= gap < -0.5 * *slop;
                row.target = (-gap / time).min(-0.5 * gap / time).min(DEPENETRATION_SPEED);
                row.normal_impulse = 0.0;
            }
        }
        let drift = self.joints.drift();
        if !overlaps && drift.is_none() {
            return;
        }
        self.joints.begin_pass(drift.unwrap_or(Pass::Nudge(0.0)), time, self.bodies);
        self.joints.solve(self.bodies);
        self.joints.settle(self.bodies);
        self.sweep_nudges(true);
        if !self.joints.is_empty() {
            self.joints.limit_nudges(self.bodies);
            // Contacts have the last word, so that no joint pushes a body into the level.
            self.sweep_nudges(false);
        }
        self.bodies.iter_mut().filter(|body| !body.jointed).for_each(limit_nudge);
    }

    fn sweep_nudges(&mut self, with_joints: bool) {
        for _ in 0..self.most_sweeps() {
            if self.sweep(Patch::sweep_nudges) < 10.0 * TOLERANCE {
                break;
            }
            if with_joints {
                self.joints.solve(self.bodies);
            }
        }
    }

    /// Solves the velocities. The contacts see only what the joints have settled on, since sweeps
    /// are slow to take an impulse back.
    fn converge(&mut self) {
        self.joints.solve(self.bodies);
        self.joints.settle(self.bodies);
        for round in 0..MOST_ROUNDS {
            let is_changed =
                self.converge_contacts((self.most_sweeps() >> round).max(FEWEST_SWEEPS));
            if !(is_changed && self.joints.settle(self.bodies)) {
                break;
            }
        }
    }

    /// Hands the joints the contacts with the level that they still drive a body into.
    fn stop_at_the_level(&mut self) {
        if self.joints.is_empty() {
            return;
        }
        let mut any = false;
        for &index in self.active {
            let patch = &mut self.pairs[index].patch;
            let [first, second] = patch.bodies.map(|body| &self.bodies[body]);
            let sinks = |row: &Row| patch.closing(row, self.bodies) + row.target > SINKING;
            if second.jointed && !first.is_dynamic() && patch.rows.iter().any(sinks) {
                self.joints.add_stops(index, patch, self.bodies);
                any = true;
            }
        }
        if any {
            self.joints.solve(self.bodies);
            self.joints.settle(self.bodies);
            for ([pair, row], impulse) in self.joints.stops() {
                self.pairs[pair].patch.rows[row].normal_impulse = impulse;
            }
        }
    }

    /// It ends with a sweep, which leaves every impulse within its bounds. Returns whether it changed
    /// anything.
    fn converge_contacts(&mut self, sweeps: usize) -> bool {
        let (mut pace, mut is_changed) = (Pace::default(), false);
        // Each sweep of a jointed island costs a solve.
        let tolerance = if self.joints.is_empty() { TOLERANCE } else { 10.0 * TOLERANCE };
        for left in (0..sweeps).rev() {
            let change = self.sweep(Patch::sweep);
            let is_last = change < tolerance || left == 0;
            let rows = self.active.iter().flat_map(|&pair| &self.pairs[pair].patch.rows);
            let beta = pace.next(rows.map(Row::change).sum());
            let is_direct = self.statics.is_some() && (sweeps - left) % SWEEPS_A_PIN == 2;
            let is_plain = is_last || left < PLAIN_SWEEPS;
            let beta = if is_plain || is_direct { 0.0 } else { beta };
            self.active.iter().for_each(|&pair| self.pairs[pair].patch.stride(self.bodies, beta));
            if is_direct && !is_plain {
                pace = Pace::default();
                self.statics
                    .take_if(|statics| !statics.solve(self.bodies, self.pairs, self.active));
            }
            if change > 0.0 {
                is_changed = true;
                self.joints.solve(self.bodies);
            }
            if is_last {
                break;
            }
        }
        is_changed
    }

    fn most_sweeps(&self) -> usize {
        let rows: usize = self.active.iter().map(|&pair| self.pairs[pair].patch.rows.len()).sum();
        (ROWS_A_SOLVE / (rows + 8 * self.joints.len()).max(1)).clamp(FEWEST_SWEEPS, 64)
    }

    /// Returns the largest change that it made, in m/s.
    fn sweep(&mut self, sweep: impl Fn(&mut Patch, &mut [Body]) -> f32) -> f32 {
        let changes =
            self.active.iter().map(|&pair| sweep(&mut self.pairs[pair].patch, self.bodies));
        changes.fold(0.0, f32::max)
    }
}

/// How fast the touching points of a pair close, in m/s.
fn hit_speed(pair: &Pair, bodies: &[Body]) -> f32 {
    let touching = pair.patch.rows.iter().filter(|row| row.gap <= pair.slop);
    touching.map(|row| pair.patch.closing(row, bodies)).fold(0.0, f32::max)
}

/// A body in a wedge would have to move many times as fast as its overlaps shrink.
fn limit_nudge(body: &mut Body) {
    let speed = body.nudge.linear.length() + body.nudge.angular.length() * body.given.size.outer;
    let share = (4.0 * DEPENETRATION_SPEED / speed).min(1.0);
    body.nudge.linear *= share;
    body.nudge.angular *= share;
}
