//! The host's rigid bodies, as blocks of the solver.

use anyphys_core::backend::BodySlot;
use anyphys_core::{BodyKind, Pose};
use glam::{Mat3A, Quat, Vec3, Vec3A};
use rustc_hash::FxHashMap;

use crate::lanes::Symmetric;
use crate::{Host, HostBody, Reaction};

/// A sleeper wakes when the change in its load gives it this speed in one step, in m/s.
const WAKING_SPEED: f32 = 0.02;

/// A linear and an angular part.
type Pair = [Vec3A; 2];

/// What a dynamic body did in the last step that it met a soft body in.
#[derive(Clone, Copy, Default)]
struct History {
    /// The soft bodies' force and torque; for a sleeper, those under which it fell asleep.
    load: Pair,
    /// The accelerations that were due, with the soft bodies' and without its engine's contacts.
    due: Pair,
    /// The velocities that it had before them.
    velocity: Pair,
    dt: f32,
    /// The number of that step.
    step: u64,
}

/// A stand-in for a body during one step. Its engine moves the real one afterwards.
#[derive(Clone)]
pub(crate) struct Rigid {
    pub(crate) slot: BodySlot,
    pub(crate) host: HostBody,
    /// Its centre of mass when the step began, and how far that has come.
    pub(crate) center: Vec3A,
    pub(crate) travel: Vec3A,
    pub(crate) rotation: Quat,
    pub(crate) velocity: Pair,
    /// From all but the soft bodies.
    acceleration: Pair,
    /// For each part, the direction in which its engine holds it up, times the square root of the
    /// share of a push against that which the engine takes.
    support: Pair,
    /// Zero along locked axes and for a body that is not dynamic.
    pub(crate) inverse_mass: Vec3A,
    inverse_inertia: Mat3A,
    /// How far it moves and turns in this substep.
    pub(crate) motion: Pair,
    /// The contacts' force and torque, and their Hessian's blocks: linear, mixed and angular.
    load: Pair,
    hessian: [Mat3A; 3],
    /// The force and torque that the last solve came to, and their impulses so far in this step.
    applied: Pair,
    impulse: Pair,
}

impl Rigid {
    fn new(slot: BodySlot, host: HostBody) -> Self {
        let dynamic = Vec3::splat(f32::from(host.kind == BodyKind::Dynamic));
        let axes = Mat3A::from_quat(host.pose.rotation * host.mass.inertia.frame);
        let free = Mat3A::from_diagonal(host.locks.free_angular(dynamic));
        let inverse = Mat3A::from_diagonal(host.mass.inertia.moments.recip());
        Self {
            slot,
            center: host.pose.transform_point(host.mass.center_of_mass).into(),
            travel: Vec3A::ZERO,
            rotation: host.pose.rotation,
            velocity: [host.linear_velocity.into(), host.angular_velocity.into()],
            acceleration: Pair::default(),
            support: Pair::default(),
            inverse_mass: host.locks.free_linear(dynamic / host.mass.mass).into(),
            inverse_inertia: free * axes * inverse * axes.transpose() * free,
            motion: Pair::default(),
            load: Pair::default(),
            hessian: [Mat3A::ZERO; 3],
            applied: Pair::default(),
            impulse: Pair::default(),
            host,
        }
    }

    pub(crate) fn is_dynamic(&self) -> bool {
        self.host.kind == BodyKind::Dynamic
    }

    pub(crate) fn pose(&self) -> Pose {
        self.host.pose
    }

    pub(crate) fn velocity_at(&self, arm: Vec3A) -> Vec3A {
        self.velocity[0] + self.velocity[1].cross(arm)
    }

    fn respond(&self, [force, torque]: Pair) -> Pair {
        [force * self.inverse_mass, self.inverse_inertia * torque]
    }

    fn own_acceleration(&self) -> Pair {
        self.respond([self.host.force.into(), self.host.torque.into()])
    }

    /// The engine's contacts and joints are hidden from here. A body that they held up in the last
    /// step is expected to resist as much again. Expecting their force instead would throw off a
    /// soft body that has stopped pressing.
    fn expect(&mut self, history: &History, is_recent: bool) {
        if self.host.sleeping {
            self.acceleration = self.respond(history.load).map(|part| -part);
            return;
        }
        self.acceleration = self.own_acceleration();
        for part in 0..2 * usize::from(is_recent) {
            let gained = (self.velocity[part] - history.velocity[part]) / history.dt;
            let due = history.due[part];
            let (direction, held) = (gained - due).normalize_and_length();
            let pushed = -due.dot(direction);
            if pushed > 0.0 {
                self.support[part] = direction * (held / pushed).min(1.0).sqrt();
            }
        }
    }

    /// For each part, what its supports leave of an acceleration, when it is under `load`.
    fn freedom(&self, load: Pair) -> [Mat3A; 2] {
        let added = self.respond(load);
        [0, 1].map(|part| {
            let presses = (self.acceleration[part] + added[part]).dot(self.support[part]) < 0.0;
            Symmetric::new(self.support[part], -f32::from(presses), 1.0).matrix()
        })
    }

    pub(crate) fn predict(&mut self, dt: f32) {
        let (freedom, added) = (self.freedom(self.applied), self.respond(self.applied));
        for part in 0..2 {
            let acceleration = freedom[part] * (self.acceleration[part] + added[part]);
            self.motion[part] = (self.velocity[part] + acceleration * dt) * dt;
        }
    }

    /// Adds a contact that pushes the body by `force` at `arm` from its centre of mass.
    pub(crate) fn add(&mut self, arm: Vec3A, force: Vec3A, hessian: &Symmetric) {
        let cross = Mat3A::from_cols(arm.cross(Vec3A::X), arm.cross(Vec3A::Y), arm.cross(Vec3A::Z));
        let linear = hessian.matrix();
        let mixed = cross * linear;
        self.load[0] += force;
        self.load[1] += arm.cross(force);
        self.hessian[0] += linear;
        self.hessian[1] += mixed;
        self.hessian[2] -= mixed * cross;
    }

    /// Moves the body to where its inertia and the contacts that were added balance.
    ///
    /// The system is `(1 + W K) change = W load - lag`, with the inverse mass `W` times `dt²`,
    /// since that is also defined along locked axes. It is solved through its Schur complement.
    pub(crate) fn solve(&mut self, dt: f32) {
        let load = std::mem::take(&mut self.load);
        let [linear, mixed, angular] = std::mem::replace(&mut self.hessian, [Mat3A::ZERO; 3]);
        let freedom = self.freedom(self.applied);
        let lag = |part: usize| {
            let coasting = self.velocity[part] + freedom[part] * self.acceleration[part] * dt;
            (self.motion[part] - coasting * dt).as_dvec3()
        };
        let wide = |matrix: Mat3A| matrix.as_dmat3();
        let moving = wide(freedom[0] * Mat3A::from_diagonal((self.inverse_mass * dt * dt).into()));
        let turning = wide(freedom[1] * self.inverse_inertia * (dt * dt));
        let right = [moving * load[0].as_dvec3() - lag(0), turning * load[1].as_dvec3() - lag(1)];
        let (upper, lower) = (moving * wide(mixed).transpose(), turning * wide(mixed));
        let first = (glam::DMat3::IDENTITY + moving * wide(linear)).inverse();
        let second = glam::DMat3::IDENTITY + turning * wide(angular) - lower * first * upper;
        let turn = second.inverse() * (right[1] - lower * (first * right[0]));
        let shift = first * (right[0] - upper * turn);
        let (shift, turn) = (shift.as_vec3a(), turn.as_vec3a());
        if shift.is_finite() && turn.is_finite() {
            self.motion = [self.motion[0] + shift, self.motion[1] + turn];
            self.applied = [
                load[0] - linear * shift - mixed.transpose() * turn,
                load[1] - mixed * shift - angular * turn,
            ];
        }
    }

    pub(crate) fn end_substep(&mut self, dt: f32) {
        self.travel += self.motion[0];
        self.rotation = (Quat::from_scaled_axis(self.motion[1].into()) * self.rotation).normalize();
        for part in 0..2 {
            self.velocity[part] = self.motion[part] / dt;
            self.impulse[part] += self.applied[part] * dt;
        }
    }
}

/// The stand-ins of one step, and what is remembered between steps.
#[derive(Clone, Default)]
pub(crate) struct Rigids {
    pub(crate) list: Vec<Rigid>,
    indices: FxHashMap<BodySlot, u32>,
    histories: FxHashMap<BodySlot, History>,
    step: u64,
}

impl Rigids {
    pub(crate) fn begin_step(&mut self) {
        self.list.clear();
        self.indices.clear();
        self.step += 1;
    }

    pub(crate) fn forget(&mut self, body: BodySlot) {
        self.histories.remove(&body);
    }

    /// The index of a body's stand-in, made at first use.
    pub(crate) fn find(&mut self, host: &dyn Host, slot: BodySlot) -> Option<u32> {
        if let Some(&index) = self.indices.get(&slot) {
            return Some(index);
        }
        let mut rigid = Rigid::new(slot, host.body(slot)?);
        if rigid.is_dynamic() {
            let history = self.histories.get(&slot).copied().unwrap_or_default();
            let is_recent = history.dt > 0.0 && history.step + 1 == self.step;
            rigid.expect(&history, is_recent);
            if is_recent || rigid.host.sleeping {
                rigid.applied = history.load;
            }
        }
        self.indices.insert(slot, self.list.len() as u32);
        self.list.push(rigid);
        Some(self.list.len() as u32 - 1)
    }

    pub(crate) fn end_step(&mut self, dt: f32, reactions: &mut Vec<Reaction>) {
        for rigid in self.list.iter().filter(|rigid| rigid.is_dynamic()) {
            let stirs = rigid.velocity.iter().any(|part| part.length() > WAKING_SPEED);
            if rigid.host.sleeping && !stirs {
                continue;
            }
            let load = rigid.impulse.map(|impulse| impulse / dt);
            let (own, added) = (rigid.own_acceleration(), rigid.respond(load));
            let history = History {
                load,
                due: [own[0] + added[0], own[1] + added[1]],
                velocity: [rigid.host.linear_velocity.into(), rigid.host.angular_velocity.into()],
                dt,
                step: self.step,
            };
            // A soft body that has blown up is about to be disabled, and must harm nothing else.
            if !(load[0].is_finite() && load[1].is_finite()) {
                continue;
            }
            self.histories.insert(rigid.slot, history);
            if rigid.host.sleeping || load != Pair::default() {
                let [force, torque] = load.map(Vec3::from);
                reactions.push(Reaction { body: rigid.slot, force, torque });
            }
        }
    }
}
