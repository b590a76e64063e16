//! Finds the part of a reaction that Rapier forgets.
//!
//! It keeps only the impulses of a step's last substep, and a blow is over by then. But each body's
//! change of momentum, less its loads and contacts, is what its joints did in the whole step. What
//! the stored impulses leave unexplained is passed from joint to joint toward the ground. That is
//! exact for a tree; where joints form a loop, the shortest ways share it.
//!
//! In `JointConstraint::writeback_impulses`.
//! Fails without it: `joint/reaction_to_a_blow`, with the corrections off.

use anyphys_core::Reaction;
use anyphys_core::backend::{BodyMotion, BodySlot, ConstraintKind, JointSlot, Travel};
use anyphys_core::internal::Portable;
use glam::{Mat3, Vec3};
use rapier3d::prelude::{RigidBody, RigidBodyHandle};
use rustc_hash::FxHashMap;

use crate::Simulation;
use crate::joint::{Entry, reaction, soft_limits};

/// How far from its end, in metres or radians, a limit may still have acted during a step.
const NEAR_LIMIT: f32 = 0.02;
/// How often the joints of one body take their share of what is left.
const ROUNDS: usize = 8;

/// What a step did to a body.
#[derive(Clone, Copy, Default)]
pub(crate) struct BodyStep {
    begun: u64,
    load: Reaction,
    before: [Vec3; 2],
    after: [Vec3; 2],
}

impl BodyStep {
    pub(crate) fn begin(&mut self, step: u64, body: &RigidBody) {
        self.begun = step;
        self.load = Reaction::new(body.user_force(), body.user_torque());
        self.before = [body.linvel(), body.angvel()];
    }

    pub(crate) fn end(&mut self, step: u64, motion: &BodyMotion) {
        if self.begun != step {
            // It woke during the step.
            *self = Self::default();
        }
        self.after = [motion.linear_velocity, motion.angular_velocity];
    }
}

/// A body whose joints must explain a force at its centre of mass and a torque.
struct Node<'a> {
    body: &'a RigidBody,
    joints: &'a [JointSlot],
    open: Reaction,
    /// How far it turned in the second half of the step.
    half_turn: Vec3,
    /// The fewest joints between it and the ground.
    depth: Option<u32>,
}

impl Node<'_> {
    fn explain(&mut self, reaction: &Reaction, point: Vec3, sign: f32) {
        self.open.force -= reaction.force * sign;
        self.open.torque -= (reaction.torque + self.arm(point).cross(reaction.force)) * sign;
    }

    /// From the centre of mass to a point of the body, halfway through the step.
    fn arm(&self, point: Vec3) -> Vec3 {
        let arm = point - self.body.center_of_mass();
        arm - self.half_turn.cross(arm)
    }
}

/// A joint of a body, seen from that body.
struct Link<'a> {
    slot: JointSlot,
    entry: &'a Entry,
    other: Option<BodySlot>,
    /// 1 from the second body, -1 from the first.
    sign: f32,
    /// Where it acts on this body and on the other.
    points: [Vec3; 2],
}

fn links<'a>(
    simulation: &'a Simulation,
    body: BodySlot,
    joints: &'a [JointSlot],
) -> impl Iterator<Item = Link<'a>> {
    joints.iter().filter_map(move |&slot| {
        let entry = simulation.joint.joints.get(slot)?;
        let [first, second] = soft_limits::frames(simulation, entry)?.map(|frame| frame.position);
        let apart = entry.spec.constraint.kind == ConstraintKind::Distance;
        let first = if apart { first } else { second };
        Some(if entry.spec.second == body {
            Link { slot, entry, other: entry.spec.first, sign: 1.0, points: [second, first] }
        } else {
            Link {
                slot,
                entry,
                other: Some(entry.spec.second),
                sign: -1.0,
                points: [first, second],
            }
        })
    })
}

/// What to add to the last substep's reaction of each joint of the bodies that were last `solved`
/// in a `step`.
pub(crate) fn solve(
    simulation: &Simulation,
    solved: &[BodySlot],
    step: u64,
) -> FxHashMap<JointSlot, Reaction> {
    let mut nodes: FxHashMap<_, _> =
        solved.iter().filter_map(|&body| Some((body, node(simulation, body, step)?))).collect();
    let mut corrections: FxHashMap<JointSlot, Reaction> = FxHashMap::default();
    for body in from_the_ground(simulation, solved, &mut nodes, step).into_iter().rev() {
        let Some(mut node) = nodes.remove(&body) else { continue };
        let depth_of = |other: Option<BodySlot>| match other {
            Some(other) if nodes.contains_key(&other) => nodes[&other].depth,
            // Deeper bodies are done, and gone from `nodes`.
            Some(other) if is_node(simulation, other, step) => Some(u32::MAX),
            _ => Some(0),
        };
        let supports: Vec<_> = links(simulation, body, node.joints)
            .filter(|link| depth_of(link.other) < node.depth)
            .collect();
        let rounds = if supports.len() > 1 { ROUNDS } else { 1 };
        for _ in 0..rounds {
            let share = 1.0 / supports.len() as f32;
            let open = free_part(node.body, &node.open);
            for link in &supports {
                let torque = open.torque - node.arm(link.points[0]).cross(open.force);
                let wanted =
                    free_part(node.body, &Reaction::new(open.force * share, torque * share));
                let taken = carried(simulation, link.entry, &wanted);
                node.explain(&taken, link.points[0], 1.0);
                if let Some(other) = link.other.and_then(|other| nodes.get_mut(&other)) {
                    other.explain(&taken, link.points[1], -1.0);
                }
                let correction = corrections.entry(link.slot).or_default();
                correction.force += taken.force * link.sign;
                correction.torque += taken.torque * link.sign;
            }
        }
    }
    corrections
}

/// The engine's body, if joints alone answer for its momentum. A link's answer is its tree's.
fn balanced_body(simulation: &Simulation, slot: BodySlot, step: u64) -> Option<RigidBodyHandle> {
    let handle = simulation.body_entries.get(slot)?.handle;
    let moved = simulation.joint.bodies.get(slot)?.solved.0 == step && step > 0;
    let free = simulation.bodies[handle].is_dynamic() && !reaction::is_link(simulation, handle);
    (moved && free).then_some(handle)
}

fn is_node(simulation: &Simulation, slot: BodySlot, step: u64) -> bool {
    balanced_body(simulation, slot, step).is_some()
}

fn node(simulation: &Simulation, slot: BodySlot, step: u64) -> Option<Node<'_>> {
    let body = &simulation.bodies[balanced_body(simulation, slot, step)?];
    let jointed = simulation.joint.bodies.get(slot)?;
    let (BodyStep { load, before, after, .. }, dt) = (jointed.last_step, jointed.solved.1);
    // It has fallen asleep since.
    let [before, after] =
        if step < simulation.joint.steps { Default::default() } else { [before, after] };
    let mass = &body.mass_properties().local_mprops;
    let axes = Mat3::from_quat(*body.rotation() * mass.principal_inertia_local_frame);
    let inertia = axes * Mat3::from_diagonal(mass.principal_inertia()) * axes.transpose();
    let spin = before[1].midpoint(after[1]);

    let acceleration = (after[0] - before[0]) / dt - simulation.gravity * body.gravity_scale();
    let mut open = Reaction::new(
        acceleration * body.mass() - load.force,
        inertia * (after[1] - before[1]) / dt - load.torque,
    );
    if body.gyroscopic_forces_enabled() {
        open.torque += spin.cross(inertia * spin);
    }
    let contacts = contact_impulses(simulation, body);
    open.force -= contacts.force / dt;
    open.torque -= contacts.torque / dt;

    let joints = &jointed.joints;
    let mut node = Node { body, joints, open, half_turn: spin * (0.5 * dt), depth: None };
    for link in links(simulation, slot, joints) {
        node.explain(&reaction::of_last_substep(simulation, link.entry), link.points[0], link.sign);
    }
    Some(node)
}

/// The impulse and its moment that contacts gave a body. Of friction, too, only the last substep's
/// is kept; it is taken for all of them.
fn contact_impulses(simulation: &Simulation, body: &RigidBody) -> Reaction {
    let substeps = simulation.parameters.num_solver_iterations as f32;
    let mut sum = Reaction::default();
    for &own in body.colliders() {
        for pair in simulation.narrow_phase.contact_pairs_with(own) {
            let sign = if pair.collider1 == own { 1.0 } else { -1.0 };
            for manifold in pair.solver_manifolds() {
                let contacts = &manifold.data.solver_contacts;
                let points = contacts.iter().map(|contact| contact.contact_indices()[0] as usize);
                for data in points.filter_map(|index| Some(&manifold.points.get(index)?.data)) {
                    // Each point holds the friction of the whole manifold.
                    let share = substeps / contacts.len() as f32;
                    let push = -manifold.data.normal * sign;
                    let impulse = push * data.impulse + data.warmstart_tangent_world * share * sign;
                    let arm = if sign > 0.0 { data.solver_dp1 } else { data.solver_dp2 };
                    sum.force += impulse;
                    sum.torque +=
                        arm.cross(impulse) + push * (data.warmstart_twist_impulse * share);
                }
            }
        }
    }
    sum
}

/// The bodies, nearest to the ground first. A group that floats counts from one of its bodies.
fn from_the_ground(
    simulation: &Simulation,
    solved: &[BodySlot],
    nodes: &mut FxHashMap<BodySlot, Node<'_>>,
    step: u64,
) -> Vec<BodySlot> {
    let is_grounded = |body: BodySlot, node: &Node<'_>| {
        let mut others = links(simulation, body, node.joints).map(|link| link.other);
        others.any(|other| other.is_none_or(|other| !is_node(simulation, other, step)))
    };
    let mut order = Vec::with_capacity(nodes.len());
    for &body in solved {
        if let Some(node) = nodes.get_mut(&body).filter(|node| is_grounded(body, node)) {
            node.depth = Some(1);
            order.push(body);
        }
    }
    let mut roots = solved.iter();
    for next in 0..nodes.len() {
        if next == order.len() {
            let is_new =
                |body: &&BodySlot| nodes.get(*body).is_some_and(|node| node.depth.is_none());
            let Some(&root) = roots.find(is_new) else { break };
            nodes.entry(root).and_modify(|node| node.depth = Some(1));
            order.push(root);
        }
        let Node { joints, depth, .. } = nodes[&order[next]];
        for other in links(simulation, order[next], joints).filter_map(|link| link.other) {
            if let Some(node) = nodes.get_mut(&other).filter(|node| node.depth.is_none()) {
                node.depth = depth.map(|depth| depth + 1);
                order.push(other);
            }
        }
    }
    order
}

/// A body's own locks take the rest.
fn free_part(body: &RigidBody, all: &Reaction) -> Reaction {
    let bits = !body.locked_axes().bits();
    let free = |shift: u8| Vec3::from([0, 1, 2].map(|axis| f32::from(bits >> (shift + axis) & 1)));
    Reaction::new(all.force * free(0), all.torque * free(3))
}

/// The part of a reaction that a joint's rows could have given.
fn carried(simulation: &Simulation, entry: &Entry, all: &Reaction) -> Reaction {
    let mut part = Reaction::default();
    let Some([first, second]) = soft_limits::frames(simulation, entry) else { return part };
    let constraint = &entry.spec.constraint;
    let offset = second.position - first.position;
    let near_end = |index: usize, position: f32| {
        let axis = &constraint.axes[index];
        !(axis.min + NEAR_LIMIT..axis.max - NEAR_LIMIT).contains(&position)
    };
    if constraint.kind == ConstraintKind::Distance {
        if near_end(0, offset.length()) {
            part.force = all.force.project_onto_normalized(offset.normalize_or(Vec3::X));
        }
        return part;
    }
    let turn = first.rotation.inverse() * second.rotation;
    let turn = if turn.w < 0.0 { -turn } else { turn };
    let swing = 2.0 * turn.y.portable_hypot(turn.z).min(1.0).portable_asin();
    for (index, axis) in constraint.axes.iter().enumerate() {
        let direction = first.rotation * Vec3::AXES[index % 3];
        let acts = match axis.travel {
            Travel::Locked => true,
            Travel::Limited if index < 3 => near_end(index, offset.dot(direction)),
            Travel::Limited => near_end(index, 2.0 * turn.xyz()[index - 3].portable_atan2(turn.w)),
            Travel::Free => index > 3 && swing > constraint.cone - NEAR_LIMIT,
        };
        // A drive can add no more than its largest effort.
        let most = if acts { f32::MAX } else { axis.max_effort.max(0.0) };
        let (whole, sum) =
            if index < 3 { (all.force, &mut part.force) } else { (all.torque, &mut part.torque) };
        *sum += direction * whole.dot(direction).max(-most).min(most);
    }
    part
}
