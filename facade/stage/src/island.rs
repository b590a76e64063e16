//! A group of bodies that the stage steps in place of the engine.
//!
//! A step is cut wherever something happens: at each bounce, before each fast approach, and often
//! enough for the fastest spin and the thinnest body. All of it runs about an origin within the
//! island, so that it is as precise far from the world's origin as near it.
//!
//! The engines integrate by semi-implicit Euler, whose velocity is the mean over the step just
//! taken: the true one, less `a dt / 2`. The stage adds that to a body in the air, follows the exact
//! parabola, and takes it off again. So a throw has the same arc whoever steps it, and a bounce
//! keeps its true energy.

use std::ops::ControlFlow;

use anyphys_core::backend::{
    BodyMotion, BodySlot, ColliderSlot, ColliderSurface, CouplingSpec, RawContact,
};
use anyphys_core::{BodyKind, Bounds, Geometry, Pose, Shape};
use glam::Vec3;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::body::{Body, StageBody};
use crate::convex::Convex;
use crate::impact::Solve;
use crate::joints::{JointKey, JointOutcome, Joints, StageJoint};
use crate::memory::{Memory, PieceKey, Trace};
use crate::neighbours::Neighbours;
use crate::pair::{Member, Pair, bearings};
use crate::piece::{Piece, Solid};
use crate::statics::Statics;

/// The most that a body with corners turns in a substep, in radians.
const MOST_TURN: f32 = 0.2;
/// The share of its radius that a body may fall in a substep.
const MOST_FALL: f32 = 0.05;
/// After this many substeps, the rest of the step takes no more than [`FINEST_CUT`] others.
const MOST_EVENTS: u32 = 48;
const FINEST_CUT: u32 = 16;
/// In a heap something happens at every moment, and each cut solves all of it. Beyond so many bodies,
/// a substep is long enough that the others take no more than [`BODY_STEPS`] together.
const FEW_BODIES: usize = 64;
const BODY_STEPS: f32 = 1536.0;
/// The most pairs of pieces for each dynamic body, and for the island as a whole beyond those.
const PAIRS_A_BODY: usize = 32;
const SPARE_PAIRS: usize = 1024;

/// Where [`Island::advance`] stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// At the end of the step.
    Done,
    /// This body was turned aside. Pair it with what lies in its new cover, and go on.
    Strayed(BodySlot),
    /// Its joints make a net that would take too long to solve.
    TooDense,
}

/// What islands did in a step.
#[derive(Debug, Default)]
pub struct Outcome {
    /// Of each dynamic body.
    pub motions: Vec<BodyMotion>,
    /// The contact points of colliders that report them.
    pub contacts: Vec<RawContact>,
    /// Of each joint that was awake.
    pub joints: Vec<JointOutcome>,
    /// What the next step needs.
    pub memory: Memory,
}

impl Outcome {
    /// Empties it and keeps its room.
    pub fn clear(&mut self) {
        self.motions.clear();
        self.contacts.clear();
        self.joints.clear();
        self.memory.clear();
    }

    /// Adds what other islands did.
    pub fn extend(&mut self, other: &Self) {
        self.motions.extend(&other.motions);
        self.contacts.extend(&other.contacts);
        self.joints.extend(&other.joints);
        self.memory.extend(&other.memory);
    }
}

/// Bodies that touch and are joined to no dynamic body but each other during one step. Its room is reused.
#[derive(Debug, Default)]
pub struct Island {
    origin: Vec3,
    dt: f32,
    elapsed: f32,
    bounce_threshold: f32,
    /// The longest substep, in seconds.
    longest: f32,
    substeps: u32,
    /// Whether any two pieces came near enough for a contact.
    touched: bool,
    dynamic_count: usize,
    bodies: Vec<Body>,
    body_at: FxHashMap<BodySlot, usize>,
    members: Vec<Member>,
    member_at: FxHashMap<PieceKey, usize>,
    neighbours: Vec<SmallVec<[u32; 4]>>,
    pairs: Vec<Pair>,
    paired: FxHashSet<[usize; 2]>,
    /// The pairs of colliders that are one piece each, the lower first.
    wholly_paired: FxHashSet<[ColliderSlot; 2]>,
    active: Vec<usize>,
    joints: Joints,
    is_stack: bool,
    statics: Statics,
}

/// A collider of a body that is in the island.
#[derive(Clone, Debug)]
pub struct Side<'a> {
    /// Its body.
    pub body: BodySlot,
    /// Its slot.
    pub collider: ColliderSlot,
    /// Its shape.
    pub shape: &'a Shape,
    /// Its pose in the frame of its body's origin.
    pub pose: Pose,
    /// Its surface.
    pub surface: ColliderSurface,
}

impl Island {
    /// Empties it for a step of `dt` seconds near `origin`.
    pub fn begin(&mut self, origin: Vec3, dt: f32, bounce_threshold: f32) {
        (self.origin, self.dt, self.longest, self.bounce_threshold) =
            (origin, dt, dt, bounce_threshold);
        (self.elapsed, self.substeps, self.touched, self.dynamic_count) = (0.0, 0, false, 0);
        self.bodies.clear();
        self.body_at.clear();
        self.members.clear();
        self.member_at.clear();
        self.neighbours.clear();
        self.pairs.clear();
        self.paired.clear();
        self.wholly_paired.clear();
        self.joints.begin(dt);
        self.is_stack = false;
    }

    /// Has it solved as a stack that is this many times too slender or too heavily loaded for sweeps.
    pub fn stack(&mut self, excess: u32) {
        self.is_stack |= excess > 1;
        self.refine(excess.div_ceil(4));
    }

    /// Has the step cut into at least this many parts.
    fn refine(&mut self, parts: u32) {
        self.longest = self.longest.min(self.dt / parts.clamp(1, FINEST_CUT) as f32);
    }

    /// Whether it has this body.
    pub fn contains(&self, body: BodySlot) -> bool {
        self.body_at.contains_key(&body)
    }

    /// Adds a body, as it was when the step began.
    pub fn add(&mut self, given: StageBody, memory: &Memory) {
        self.dynamic_count += usize::from(given.kind == BodyKind::Dynamic);
        let (trace, left) = (memory.traces.get(&given.slot), self.dt - self.elapsed);
        self.body_at.insert(given.slot, self.bodies.len());
        self.bodies.push(Body::new(given, self.origin, trace, self.elapsed, left));
    }

    /// Adds a joint between bodies that it has.
    pub fn add_joint(&mut self, joint: &StageJoint, memory: &Memory) {
        let bodies = (&mut self.bodies[..], self.origin);
        self.joints.add_joint(joint, bodies, |slot| self.body_at[&slot], memory);
    }

    /// Adds a mimic joint or a tendon across bodies that it has.
    pub fn add_coupling(&mut self, key: JointKey, spec: &CouplingSpec, memory: &Memory) {
        self.joints.add_coupling((key, spec), &mut self.bodies, |slot| self.body_at[&slot], memory);
    }

    /// All that a collider may reach before the step ends or its body strays, in world space.
    pub fn cover(&self, side: &Side<'_>) -> Bounds {
        let body = &self.bodies[self.body_at[&side.body]];
        let bounds = side.shape.bounds().transformed(&(body.pose() * side.pose));
        let cover = body.course.cover(&bounds, body.frame.position, &body.given.size);
        // Rounding must not shrink it far from the origin.
        let rounding = self.origin.abs().max_element() * f32::EPSILON;
        Bounds::new(cover.min + self.origin, cover.max + self.origin).grown(rounding)
    }

    /// Whether [`pair`](Self::pair) could add nothing for two colliders.
    pub fn has_paired(&self, [first, second]: [ColliderSlot; 2]) -> bool {
        self.wholly_paired.contains(&[first.min(second), first.max(second)])
    }

    /// Lets a dynamic body's collider meet another. It breaks when there are too many pieces.
    pub fn pair(&mut self, own: &Side<'_>, other: &Side<'_>, memory: &Memory) -> ControlFlow<()> {
        let [first, second] = [own, other].map(|side| self.body_at[&side.body]);
        if let Some((piece, bounds)) = self.whole(own, first)
            && let Some((obstacle, around)) = self.whole(other, second)
        {
            if around.intersects(&self.region(&bounds, first, second)) {
                self.link([obstacle, piece], memory);
                let colliders =
                    [own.collider.min(other.collider), own.collider.max(other.collider)];
                self.wholly_paired.insert(colliders);
            }
            return self.check_room();
        }
        let [own_solid, other_solid] = [(own, first), (other, second)].map(|(side, body)| Solid {
            shape: side.shape.clone(),
            pose: self.bodies[body].pose() * side.pose,
        });
        own_solid.pieces(&own_solid.bounds().grown(1.0), &mut |piece| {
            let region = self.region(&piece.convex.bounds(&piece.pose), first, second);
            other_solid.pieces(&region, &mut |obstacle| {
                if obstacle.convex.bounds(&obstacle.pose).intersects(&region) {
                    let members =
                        [self.member(other, second, &obstacle), self.member(own, first, &piece)];
                    self.link(members, memory);
                }
                self.check_room()
            })
        })
    }

    fn check_room(&self) -> ControlFlow<()> {
        let fits = self.pairs.len() <= SPARE_PAIRS + PAIRS_A_BODY * self.dynamic_count;
        if fits { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    /// The member that is all of a convex collider, and its present bounds.
    fn whole(&mut self, side: &Side<'_>, body: usize) -> Option<(usize, Bounds)> {
        let shape = Some(side.shape).filter(|shape| shape.is_convex())?;
        let index = match self.member_at.get(&(side.collider, 0)) {
            Some(&index) => index,
            None => {
                let (convex, pose) = (Convex::of(shape)?, self.bodies[body].pose() * side.pose);
                self.member(side, body, &Piece { convex, pose, part: 0 })
            }
        };
        let Member { piece, bounds, .. } = &self.members[index];
        Some((index, if self.elapsed == 0.0 { *bounds } else { piece.convex.bounds(&piece.pose) }))
    }

    /// Where the pieces of body `other` lie now that a piece of body `own`, within `bounds`, may meet.
    fn region(&self, bounds: &Bounds, own: usize, other: usize) -> Bounds {
        let (own, other) = (&self.bodies[own], &self.bodies[other]);
        let cover = own.course.cover(bounds, own.frame.position, &own.given.size);
        let offsets = other.course.offsets(other.frame.position);
        let region = Bounds::new(cover.min - offsets.max, cover.max - offsets.min);
        let lever = region.center().distance(other.frame.position) + region.half_extents().length();
        region.grown(other.course.turn.clamp(0.0, 2.0) * lever.min(other.given.size.arm))
    }

    fn member(&mut self, side: &Side<'_>, body: usize, piece: &Piece) -> usize {
        *self.member_at.entry((side.collider, piece.part)).or_insert_with(|| {
            let frame = &self.bodies[body].frame;
            let local = Pose {
                position: frame.inverse_transform_point(piece.pose.position),
                rotation: frame.rotation.conjugate() * piece.pose.rotation,
            };
            self.neighbours.push(SmallVec::new());
            self.members.push(Member {
                piece: piece.clone(),
                local,
                bounds: piece.convex.bounds(&piece.pose),
                body,
                collider: side.collider,
                surface: side.surface,
                of_mesh: matches!(side.shape.geometry(), Geometry::TriangleMesh(_)),
                arm: piece.convex.arm(&local),
            });
            self.members.len() - 1
        })
    }

    /// Pairs two members, of which the second is on a dynamic body.
    fn link(&mut self, mut pair: [usize; 2], memory: &Memory) {
        let [first, second] = pair.map(|member| &self.members[member]);
        let is_obstacle = !self.bodies[first.body].is_dynamic();
        // The larger is the first, the same way round in every step.
        let rank = |member: &Member| (member.piece.convex.outer().to_bits(), member.key());
        if !is_obstacle && rank(first) < rank(second) {
            pair.reverse();
        }
        if self.paired.insert(pair) {
            let kept = memory.bearings.get(&pair.map(|member| self.members[member].key()));
            self.pairs.push(Pair::new(
                pair,
                &self.members,
                &self.bodies,
                kept.map_or(&[], |kept| kept),
            ));
            if is_obstacle {
                self.neighbours[pair[1]].push(pair[0] as u32);
            }
            for member in pair {
                let StageBody { acceleration, size, .. } =
                    self.bodies[self.members[member].body].given;
                let fall = acceleration.length() * self.dt * self.dt;
                if fall > 0.0 {
                    self.refine((fall / (MOST_FALL * size.inner)).sqrt().ceil().min(8.0) as u32);
                }
            }
        }
    }

    /// Whether no two of its pieces can meet.
    pub fn is_clear(&self) -> bool {
        self.pairs.is_empty()
    }

    /// Whether it has a joint.
    pub fn is_jointed(&self) -> bool {
        !self.joints.is_empty()
    }

    /// Whether any two of its pieces came near enough for a contact.
    pub fn has_touched(&self) -> bool {
        self.touched
    }

    /// Steps on to the end, or until a body strays.
    pub fn advance(&mut self) -> Progress {
        let Some(cost) = self.joints.prepare(&self.bodies) else { return Progress::TooDense };
        while self.elapsed < self.dt {
            let left = self.dt - self.elapsed;
            let longest = self.longest.min(left);
            self.refresh(longest);
            self.add_half_step();
            self.rouse(0.0);
            let threshold = self.bounce_threshold;
            if self.solve().bounce(threshold) | self.solve().stop_hits(longest) {
                self.refresh(longest);
            }
            let strays = |body: &&mut Body| body.is_active() && body.strays(longest);
            if let Some(body) = self.bodies.iter_mut().find(strays) {
                body.plan(left);
                return Progress::Strayed(body.given.slot);
            }
            let time = self.next_cut(longest, cost);
            let is_last = left - time <= 1e-3 * self.longest;
            self.substep(if is_last { left } else { time });
            self.elapsed = if is_last { self.dt } else { self.elapsed + time };
        }
        Progress::Done
    }

    fn solve(&mut self) -> Solve<'_> {
        let Self { bodies, members, pairs, joints, statics, active, .. } = self;
        let statics = (self.is_stack && joints.is_empty()).then_some(statics);
        Solve { bodies, members, pairs, joints, statics, active }
    }

    fn refresh(&mut self, time: f32) {
        let neighbours = Neighbours { of: &self.neighbours, bodies: &self.bodies };
        for pair in &mut self.pairs {
            pair.refresh(&self.members, &self.bodies, &neighbours, time);
            self.touched |= !pair.patch.rows.is_empty();
        }
    }

    /// Wakes the sleepers that something awake touches within `time` seconds, and lists the pairs
    /// that have rows to solve.
    fn rouse(&mut self, time: f32) {
        let mut woke = self.bodies.iter().any(|body| body.is_dynamic() && !body.awake);
        while std::mem::take(&mut woke) {
            woke = self.joints.rouse(&mut self.bodies);
            for Pair { patch, slop, .. } in &self.pairs {
                let [first, second] = patch.bodies.map(|body| &self.bodies[body]);
                let sleeper = if first.awake { 1 } else { 0 };
                if first.awake != second.awake
                    && [first, second][sleeper].is_dynamic()
                    && patch
                        .rows
                        .iter()
                        .any(|row| row.gap - patch.closing(row, &self.bodies) * time <= 4.0 * slop)
                {
                    self.bodies[patch.bodies[sleeper]].awake = true;
                    woke = true;
                }
            }
        }
        self.active.clear();
        self.active
            .extend((0..self.pairs.len()).filter(|&pair| self.pairs[pair].is_active(&self.bodies)));
    }

    /// The length of the next substep, in seconds. `cost` is that of solving the joints, up to 1.
    fn next_cut(&self, longest: f32, cost: f32) -> f32 {
        let spins = (self.bodies.iter())
            .filter(|body| body.jointed || body.given.size.arm > 1e-3 * body.given.size.inner);
        let mut time =
            spins.map(|body| MOST_TURN / body.twist.angular.length()).fold(longest, f32::min);
        time = time.min(MOST_TURN / self.joints.fastest_swing(&self.bodies));
        for pair in &self.pairs {
            time = pair.time_of_impact(&self.bodies, time, self.bounce_threshold);
        }
        let shortest = if self.substeps < MOST_EVENTS { 1e-5 } else { 1.0 / FINEST_CUT as f32 };
        let crowd =
            if self.is_jointed() { 0 } else { self.dynamic_count.saturating_sub(FEW_BODIES) };
        let shortest = shortest.max(crowd as f32 / BODY_STEPS);
        time.max(shortest.max(0.5 * cost) * self.dt).min(longest)
    }

    fn substep(&mut self, time: f32) {
        self.substeps += 1;
        self.rouse(time);
        self.bodies.iter_mut().for_each(|body| body.accelerate(time));
        let memory = 0.5 * self.longest;
        self.solve().bear(time, memory);
        for body in self.bodies.iter_mut().filter(|body| !body.pushed) {
            body.nudge.linear = -0.5 * body.acceleration() * time;
        }
        self.solve().separate(time);
        for pair in &mut self.pairs {
            pair.follow(&self.members, &self.bodies, time);
        }
        self.bodies.iter_mut().filter(|body| body.awake).for_each(|body| body.travel(time));
        for member in self.members.iter_mut().filter(|member| self.bodies[member.body].awake) {
            member.piece.pose = self.bodies[member.body].frame * member.local;
        }
    }

    /// Settles which bodies are in the air: those that rest on nothing fixed or kinematic, neither
    /// directly nor through others, and that no other body holds back, as a raft does its load.
    fn find_airborne(&mut self) {
        for body in self.bodies.iter_mut().filter(|body| !body.is_active() || body.jointed) {
            body.airborne = Some(false);
        }
        let mut spread = true;
        while std::mem::take(&mut spread) {
            for Pair { patch, slop, .. } in &self.pairs {
                let [first, second] = patch.bodies.map(|body| self.bodies[body].acceleration());
                let (pull, strongest) =
                    ((first - second).dot(patch.normal), first.length().max(second.length()));
                let borne = match patch.bodies.map(|body| self.bodies[body].airborne) {
                    [Some(false), None] => patch.bodies[1],
                    [None, Some(false)] => patch.bodies[0],
                    [None, None] if pull > 1e-3 * strongest => patch.bodies[1],
                    _ => continue,
                };
                let slow = 2.0 * strongest * self.dt;
                let rests = |row| patch.closing(row, &self.bodies).abs() <= slow;
                let is_pulled_off = pull < -0.5 * strongest;
                if !is_pulled_off
                    && patch.rows.iter().any(|row| row.gap <= 4.0 * slop && rests(row))
                {
                    self.bodies[borne].airborne = Some(false);
                    spread = true;
                }
            }
        }
        self.bodies.iter_mut().for_each(|body| _ = body.airborne.get_or_insert(true));
    }

    /// Gives the bodies in the air their true velocity, once.
    fn add_half_step(&mut self) {
        if self.substeps == 0 {
            self.find_airborne();
            for body in &mut self.bodies {
                if body.airborne.replace(false) == Some(true) {
                    body.twist.linear += 0.5 * body.acceleration() * self.dt;
                }
            }
        }
    }

    /// Ends the step: appends what its dynamic bodies did, and notes what the next step needs. It
    /// adds nothing, and returns false, if a number is not finite.
    pub fn finish(&mut self, outcome: &mut Outcome) -> bool {
        let Outcome { motions, contacts, joints, memory } = outcome;
        let is_sound = |body: &Body| {
            body.frame.position.is_finite()
                && body.frame.rotation.is_finite()
                && (body.twist.linear + body.twist.angular).is_finite()
        };
        if !self.bodies.iter().all(is_sound) {
            return false;
        }
        self.bodies.iter_mut().for_each(|body| body.airborne = None);
        self.find_airborne();
        for body in self.bodies.iter().filter(|body| body.is_dynamic()) {
            let (slot, airborne) = (body.given.slot, body.airborne == Some(true));
            if !body.awake {
                motions.push(BodyMotion::new(slot, body.given.pose, Vec3::ZERO, Vec3::ZERO, true));
                continue;
            }
            let local = body.pose();
            let pose = Pose { position: self.origin + local.position, ..local };
            let lag = if airborne { 0.5 * self.dt } else { 0.0 };
            let linear = (body.twist.linear - body.acceleration() * lag).into();
            let angular = body.given.options.locks.free_angular(body.twist.angular.into());
            motions.push(BodyMotion::new(slot, pose, linear, angular, false));
            let residue = local.position - (pose.position - self.origin);
            let trace = Trace { position: pose.position, residue, airborne, smooth: body.smooth };
            memory.traces.insert(slot, trace);
        }
        self.joints.finish(joints, memory);
        for pair in &self.pairs {
            pair.report(&self.members, &self.bodies, self.origin, contacts);
            let kept: SmallVec<_> = bearings(&pair.patch.rows).collect();
            if !kept.is_empty() {
                memory.bearings.insert(pair.members.map(|member| self.members[member].key()), kept);
            }
        }
        true
    }

    /// The dynamic bodies that are still in an overlap which an engine would undo with a jolt.
    pub fn overlapping(&self) -> impl Iterator<Item = BodySlot> {
        let deep = self
            .pairs
            .iter()
            .filter(|pair| pair.patch.rows.iter().any(|row| row.gap < -8.0 * pair.slop));
        deep.map(|pair| self.bodies[pair.patch.bodies[1]].given.slot)
    }
}
