//! Joints. A constraint is one of Rapier's generic joints, and helpers for what that
//! cannot hold: a drive toward a rotation, soft limits and a smallest distance.

pub(crate) mod build;
pub(crate) mod reaction;
pub(crate) mod soft_limits;

use std::sync::OnceLock;

use anyphys_core::backend::{
    BodySlot, Constraint, ConstraintKind, JointBackend, JointSlot, JointSpec, Slot, SlotMap,
    StepOutput, Travel,
};
use anyphys_core::internal::SharedSlotMap;
use anyphys_core::{Capability, Engine, Error, Reaction, Result, Support};
use glam::Vec3;
use rapier3d::prelude::{GenericJoint, ImpulseJointHandle, RigidBodyBuilder, RigidBodyHandle};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub(crate) use self::build::motor;
use crate::workarounds::wide_solver_order::{self, Tree};
use crate::workarounds::{forgotten_impulses, lock_without_leverage};
use crate::{RapierBackend, Simulation};

/// What this area keeps between steps.
#[derive(Clone, Default)]
pub(crate) struct State {
    pub(crate) joints: SlotMap<JointSlot, Entry>,
    pub(crate) bodies: SharedSlotMap<BodySlot, Jointed>,
    /// The fixed body at the origin that stands for the world.
    ground: Option<RigidBodyHandle>,
    /// Whether any joint has ever had parts that are set anew before each step.
    retargets: bool,
    /// The bodies whose joints may have become a tree, or ceased to be one.
    pub(crate) rejoined: Vec<BodySlot>,
    pub(crate) steps: u64,
    /// The jointed dynamic bodies that the last step moved.
    pub(crate) solved: Vec<BodySlot>,
    /// What `forgotten_impulses` adds to the reactions of the last step, once one is asked for.
    corrections: OnceLock<FxHashMap<JointSlot, Reaction>>,
}

impl State {
    pub(crate) fn count_on(&self, body: BodySlot) -> usize {
        self.bodies.get(body).map_or(0, |jointed| jointed.joints.len())
    }
}

#[derive(Clone)]
pub(crate) struct Entry {
    pub(crate) spec: JointSpec,
    pub(crate) bodies: [RigidBodyHandle; 2],
    /// By [`Part`].
    parts: [Option<ImpulseJointHandle>; 9],
    /// Whether it has a [`Part::Stop`] to look after.
    has_soft_limit: bool,
    /// Whether it is in a [`Tree`], so that its stored impulses may be misread.
    pub(crate) is_in_tree: bool,
}

#[derive(Clone, Copy)]
enum Part {
    Main,
    /// The drives of a joint that swings, in a frame that is turned to their target.
    Turn,
    /// The limits that are set anew before each step.
    Stop,
    /// One axis of a joint whose rows may depend on each other.
    Alone(usize),
}

/// A body with joints.
#[derive(Clone, Default)]
pub(crate) struct Jointed {
    pub(crate) joints: SmallVec<[JointSlot; 4]>,
    /// The last step that moved it, and that step's length.
    pub(crate) solved: (u64, f32),
    pub(crate) last_step: forgotten_impulses::BodyStep,
}

#[expect(clippy::wildcard_enum_match_arm, reason = "a test checks the answer for every capability")]
pub(crate) fn support(capability: Capability) -> Support {
    match capability {
        Capability::Joints
        | Capability::JointMotors
        | Capability::SwingTwistJoints
        | Capability::SixDofJoints => Support::NATIVE,
        Capability::SoftJointLimits => {
            Support::emulated("A spring motor is switched on for each step spent beyond the limit.")
        }
        Capability::MinimumDistance => Support::emulated(
            "A rod is a rigid motor; another minimum is a limit aimed anew before each step.",
        ),
        Capability::GearJoints | Capability::RackAndPinionJoints => Support::unsupported(
            "Rapier couples two motions only inside an articulation: use a mimic joint.",
        ),
        Capability::PulleyJoints => {
            Support::unsupported("Rapier has no pulley, and takes no constraints from outside.")
        }
        _ => Support::unsupported("The backend does not adapt it."),
    }
}

/// Rapier's rows for links panic on a locked rotation, and leave out limits that couple axes.
pub(crate) fn check_on_link(constraint: &Constraint) -> Result<()> {
    let turns_freely = constraint.axes[3..].iter().all(|axis| axis.travel == Travel::Free);
    if constraint.kind == ConstraintKind::Axes
        && turns_freely
        && constraint.cone >= std::f32::consts::PI
    {
        return Ok(());
    }
    let reason = "on a link Rapier itself holds only a point joint; turn `corrections` on";
    Err(Error::not_allowed("make the joint", reason))
}

impl JointBackend for RapierBackend {
    fn create_joint(&mut self, slot: JointSlot, spec: &JointSpec) -> Result<()> {
        let simulation = &mut self.simulation;
        simulation.joint.joints.check_free(slot)?;
        let known = matches!(spec.constraint.kind, ConstraintKind::Axes | ConstraintKind::Distance);
        if !known || spec.first == Some(spec.second) {
            return Err(Error::engine_failed(
                Engine::Rapier,
                format_args!("it cannot make {spec:?}"),
            ));
        }
        let second = simulation.pin(spec.second)?;
        let first = spec.first.map(|first| simulation.pin(first)).transpose()?;
        if first.into_iter().chain([second]).any(|body| reaction::is_link(simulation, body)) {
            check_on_link(&spec.constraint)?;
        }
        let first = first.unwrap_or_else(|| simulation.ground());
        let entry = Entry {
            spec: *spec,
            bodies: [first, second],
            parts: [None; 9],
            has_soft_limit: false,
            is_in_tree: false,
        };
        simulation.joint.joints.insert(slot, entry);
        for body in spec.first.into_iter().chain([spec.second]) {
            let mut jointed = simulation.joint.bodies.remove(body).unwrap_or_default();
            jointed.joints.push(slot);
            simulation.joint.bodies.insert(body, jointed);
            simulation.joint.rejoined.push(body);
        }
        simulation.set_joint(slot, spec)?;
        simulation.review_ignored(spec);
        Ok(())
    }

    fn update_joint(&mut self, slot: JointSlot, spec: &JointSpec) -> Result<()> {
        self.simulation.set_joint(slot, spec)
    }

    fn remove_joint(&mut self, slot: JointSlot) -> Result<()> {
        let Simulation { joint: state, impulse_joints, .. } = &mut self.simulation;
        let entry = state.joints.take(slot)?;
        for handle in entry.parts.into_iter().flatten() {
            impulse_joints.remove(handle, false);
        }
        for body in entry.spec.first.into_iter().chain([entry.spec.second]) {
            let mut jointed = state.bodies.remove(body).unwrap_or_default();
            jointed.joints.retain(|other| *other != slot);
            if !jointed.joints.is_empty() {
                state.bodies.insert(body, jointed);
            }
        }
        self.simulation.review_ignored(&entry.spec);
        Ok(())
    }

    fn joint_reaction(&self, slot: JointSlot) -> Reaction {
        let simulation = &self.simulation;
        let Some(entry) = simulation.joint.joints.get(slot) else { return Reaction::default() };
        let last = reaction::of_last_substep(simulation, entry);
        let State { solved, steps, corrections, .. } = &simulation.joint;
        let awake =
            corrections.get_or_init(|| forgotten_impulses::solve(simulation, solved, *steps));
        let asleep = || {
            let ends = entry.spec.first.into_iter().chain([entry.spec.second]);
            let tree =
                ends.filter(|_| entry.is_in_tree).find_map(|it| Tree::around(simulation, it))?;
            let step = simulation.joint.bodies.get(tree.bodies[0])?.solved.0;
            forgotten_impulses::solve(simulation, &tree.bodies, step).remove(&slot)
        };
        let more = awake.get(&slot).copied().or_else(asleep).unwrap_or_default();
        Reaction::new(last.force + more.force, last.torque + more.torque)
    }
}

impl Simulation {
    fn ground(&mut self) -> RigidBodyHandle {
        *self.joint.ground.get_or_insert_with(|| self.bodies.insert(RigidBodyBuilder::fixed()))
    }

    /// A joint between an ignored pair is what keeps the two from touching.
    fn review_ignored(&mut self, spec: &JointSpec) {
        if let Some(first) = spec.first.filter(|&first| self.rules.is_ignored(first, spec.second)) {
            self.review_pair(first, spec.second);
        }
    }

    pub(crate) fn set_joint(&mut self, slot: JointSlot, spec: &JointSpec) -> Result<()> {
        let entry = self.joint.joints.find_mut(slot)?;
        entry.spec =
            JointSpec::new(entry.spec.first, entry.spec.second, spec.frames, spec.constraint);
        entry.has_soft_limit = soft_limits::is_needed(&spec.constraint);
        self.joint.retargets |=
            entry.has_soft_limit || lock_without_leverage::locked_axis(&spec.constraint).is_some();
        if !entry.bodies.iter().all(|&body| self.bodies.contains(body)) {
            return Err(spec.second.vacant());
        }
        let is_in_tree = entry.is_in_tree;
        if !entry.has_soft_limit {
            self.set_part(slot, Part::Stop, None);
        }
        let mut main = build::main(spec);
        for axis in 0..6 {
            let alone =
                spec.constraint.may_be_redundant().then(|| build::split_off(&mut main, axis));
            self.set_part(slot, Part::Alone(axis), alone.flatten());
        }
        if !is_in_tree {
            wide_solver_order::keep_out_of_wide_solver(&mut main);
        }
        self.set_part(slot, Part::Main, Some(main));
        self.set_part(slot, Part::Turn, build::turn(spec));
        Ok(())
    }

    /// Sets the parts of a joint that follow from where its bodies are now.
    fn retarget_joint(&mut self, slot: JointSlot, dt: f32) {
        if let Some(entry) = self.joint.joints.get(slot).filter(|entry| entry.has_soft_limit) {
            self.set_part(slot, Part::Stop, Some(soft_limits::stop(self, entry, dt)));
        }
        let entry = self.joint.joints.get(slot);
        if let Some(locks) = entry.and_then(|entry| lock_without_leverage::locks(self, entry, dt)) {
            for (axis, lock) in (3..).zip(locks) {
                self.set_part(slot, Part::Alone(axis), lock);
            }
        }
    }

    /// Creates, changes or removes one of Rapier's joints, keeping the impulses that it has.
    fn set_part(&mut self, slot: JointSlot, part: Part, data: Option<GenericJoint>) {
        let Some(entry) = self.joint.joints.get_mut(slot) else { return };
        let handle = &mut entry.parts[match part {
            Part::Main => 0,
            Part::Turn => 1,
            Part::Stop => 2,
            Part::Alone(axis) => 3 + axis,
        }];
        match (*handle, data) {
            (None, None) => {}
            (None, Some(data)) => {
                let [first, second] = entry.bodies;
                *handle = Some(self.impulse_joints.insert(first, second, data, false));
            }
            (Some(old), None) => {
                self.impulse_joints.remove(old, false);
                *handle = None;
            }
            (Some(old), Some(mut data)) => {
                let Some(joint) = self.impulse_joints.get(old) else { return };
                data.contacts_enabled = joint.data.contacts_enabled;
                for axis in 0..6 {
                    data.limits[axis].impulse = joint.data.limits[axis].impulse;
                    data.motors[axis].impulse = joint.data.motors[axis].impulse;
                }
                // Any change makes Rapier assemble all joints again.
                if data != joint.data
                    && let Some(joint) = self.impulse_joints.get_mut(old, false)
                {
                    joint.data = data;
                }
            }
        }
    }
}

pub(crate) fn before_step(simulation: &mut Simulation, dt: f32) {
    simulation.joint.steps += 1;
    if simulation.joint.ground.is_none() && simulation.impulse_joints.is_empty() {
        return;
    }
    for index in 0..simulation.activity.awake().len() {
        let body = simulation.activity.awake()[index];
        let Some(jointed) = simulation.joint.bodies.get_mut(body) else { continue };
        let Some(entry) = simulation.body_entries.get(body) else { continue };
        jointed.last_step.begin(simulation.joint.steps, &simulation.bodies[entry.handle]);
        if simulation.joint.retargets {
            jointed.joints.clone().into_iter().for_each(|slot| simulation.retarget_joint(slot, dt));
        }
    }
}

pub(crate) fn after_step(simulation: &mut Simulation, dt: f32, output: &mut StepOutput) {
    let state = &mut simulation.joint;
    state.solved.clear();
    state.corrections = OnceLock::new();
    for motion in output.moved.iter().filter(|motion| !motion.sleeping) {
        if let Some(jointed) = state.bodies.get_mut(motion.body) {
            jointed.solved = (state.steps, dt);
            jointed.last_step.end(state.steps, motion);
            state.solved.push(motion.body);
        }
    }
}

pub(crate) fn shift_origin(simulation: &mut Simulation, offset: Vec3) {
    let specs = simulation.joint.joints.iter().map(|(slot, entry)| (slot, entry.spec));
    for (slot, spec) in specs.collect::<Vec<_>>() {
        // It fails only when a body was removed from under the joint, which is then gone too.
        let _ = simulation.set_joint(slot, &spec.shifted(offset));
    }
}
