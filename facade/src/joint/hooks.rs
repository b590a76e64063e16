//! The part that joints take in what a world does.

use anyphys_core::internal::Id;
use glam::Vec3;
use smallvec::SmallVec;

use super::{JointBreak, JointEdit, JointRecord, Tie};
use crate::backend::BodySlot;
use crate::body::Bodies;
use crate::world::{AsBackend, Extension, StateHasher, storable};
use crate::{
    BodyId, Capability, DebugKind, DebugLine, DebugOptions, Event, JointId, JointKind, Result,
    Support, World,
};

/// The length of the line that shows a joint's axis, in metres.
const AXIS_LENGTH: f32 = 0.2;

pub(crate) struct Hooks;

impl Extension for Hooks {
    fn support(
        &self,
        capability: Capability,
        native: &dyn Fn(Capability) -> Support,
    ) -> Option<Support> {
        (capability == Capability::JointBreaking).then(|| match native(Capability::Joints) {
            joints if joints.is_usable() => {
                Support::emulated("Reactions are compared with the thresholds after each substep.")
            }
            none => none,
        })
    }

    fn before_substep(&self, world: &mut World, dt: f32) -> Result<()> {
        world.for_each_active_joint(|world, id| {
            let (tie, bodies) = (&mut world.state.joints.records[id].tie, &world.state.bodies);
            let (steer, wake) = (tie.needs_steering(bodies), tie.is_at_work(bodies, dt));
            if steer {
                world.send_joint(id, true)?;
            }
            if wake { world.wake_joint(id) } else { Ok(()) }
        })
    }

    fn after_substep(&self, world: &mut World, _dt: f32) -> Result<()> {
        // All are judged before any is taken out, which could change what the engine reports.
        let first_event = world.state.events.waiting.len();
        world.for_each_active_joint(|world, joint| {
            let record = &world.state.joints.records[joint];
            if record.can_break() {
                let reaction = record.reaction(&world.state, world.backend.get());
                let over =
                    |load: Vec3, most: Option<f32>| most.is_some_and(|most| load.length() > most);
                if over(reaction.force, record.break_force)
                    || over(reaction.torque, record.break_torque)
                {
                    let event = JointBreak { joint, user_data: record.user_data, reaction };
                    world.state.events.push(Event::JointBroke(event));
                }
            }
            Ok(())
        })?;
        for index in first_event..world.state.events.waiting.len() {
            if let Event::JointBroke(event) = world.state.events.waiting[index] {
                world.edit_joint(event.joint, JointEdit::SetEnabled(false))?;
            }
        }
        Ok(())
    }

    fn detach_body(&self, world: &mut World, body: BodyId) -> Result<()> {
        world.for_each_joint_of(body, |world, id| world.send_joint(id, false))
    }

    fn attach_body(&self, world: &mut World, body: BodyId) -> Result<()> {
        world.for_each_joint_of(body, |world, id| world.send_joint(id, true))
    }

    fn remove_body(&self, world: &mut World, body: BodyId) -> Result<()> {
        world.for_each_joint_of(body, World::discard_joint)
    }

    fn disturb_body(&self, world: &mut World, body: BodyId) -> Result<()> {
        world.for_each_joint_of(body, |world, id| {
            if world.state.joints.records[id].enabled { world.wake_joint(id) } else { Ok(()) }
        })
    }

    fn shift_origin(&self, world: &mut World, offset: Vec3) -> Result<()> {
        for record in world.state.joints.records.values_mut() {
            if record.tie.first.is_none() {
                record.tie.frames[0].position = storable(record.tie.frames[0].position - offset);
            }
            if let JointKind::Pulley(pulley) = &mut record.tie.kind {
                pulley.points = pulley.points.map(|point| storable(point - offset));
            }
        }
        Ok(())
    }

    fn hash(&self, world: &World, hasher: &mut StateHasher) {
        for (id, record) in world.state.joints.records.iter() {
            let JointRecord { tie, collide, enabled, break_force, break_torque, user_data: _ } =
                record;
            hasher.id(id);
            tie.hash(hasher);
            hasher.value(&(collide, enabled, break_force, break_torque));
        }
    }

    fn debug_lines(&self, world: &World, options: &DebugOptions, lines: &mut Vec<DebugLine>) {
        let bodies = &world.state.bodies;
        for (_, record) in world.state.joints.records.iter().filter(|_| options.joints) {
            if record.enabled && record.tie.bodies().all(|body| bodies.records[body].enabled) {
                draw_frames(&record.tie, bodies, lines);
            }
        }
    }
}

impl World {
    fn for_each_joint_of(
        &mut self,
        body: BodyId,
        visit: impl Fn(&mut Self, JointId) -> Result<()>,
    ) -> Result<()> {
        let joints = SmallVec::<[JointId; 8]>::from_slice(self.state.joints.of_body(body));
        joints.into_iter().try_for_each(|id| visit(self, id))
    }

    /// Visits the watched joints that have an awake dynamic body, in the order of their ids.
    fn for_each_active_joint(
        &mut self,
        visit: impl Fn(&mut Self, JointId) -> Result<()>,
    ) -> Result<()> {
        let (joints, bodies) = (&mut self.state.joints, &self.state.bodies);
        if joints.watched.len() == 0 {
            return Ok(());
        }
        let mut active = std::mem::take(&mut joints.active);
        if joints.watched.len() <= bodies.awake().len() {
            active
                .extend(joints.watched.iter().filter_map(|slot| Some(joints.records.at(slot)?.0)));
        } else {
            let of_awake =
                bodies.awake().iter().filter_map(|slot| joints.of_body.get(BodySlot(slot)));
            active.extend(of_awake.flatten().filter(|id| joints.watched.contains(id.index())));
            active.sort_unstable();
            active.dedup();
        }
        let is_awake = |body| bodies.records[body].is_simulated() && !bodies.records[body].sleeping;
        active.retain(|&id| joints.records[id].tie.bodies().any(is_awake));
        let visited = active.drain(..).try_for_each(|id| visit(self, id));
        self.state.joints.active = active;
        visited
    }
}

/// Draws the way from one body's origin through the joint to the other's, and the joint's axis.
pub(crate) fn draw_frames(tie: &Tie, bodies: &Bodies, lines: &mut Vec<DebugLine>) {
    let mut line = |start: Vec3, end: Vec3| {
        if start != end {
            lines.push(DebugLine { start, end, kind: DebugKind::Joint });
        }
    };
    let [first, second] = tie.world_frames(bodies);
    let origin = |body: BodyId| bodies.records[body].pose.position;
    let pulley = if let JointKind::Pulley(pulley) = &tie.kind { &pulley.points[..] } else { &[] };
    let mut last = tie.first.map_or(first.position, origin);
    for &point in
        [first.position].iter().chain(pulley).chain(&[second.position, origin(tie.second)])
    {
        line(last, point);
        last = point;
    }
    line(second.position, second.transform_point(Vec3::X * AXIS_LENGTH));
}
