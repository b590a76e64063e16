//! Creating and removing joints, and keeping the engine's constraints in step with them.

use anyphys_core::internal::Id;
use anyphys_core::validate::{self, Validate};
use glam::{Quat, Vec3};

use super::{Handling, JointRecord, Tie};
use crate::body::body_slot;
use crate::recording::Call;
use crate::world::AsBackend;
use crate::{BodyId, JointDesc, JointId, JointKind, Pose, Result, World};

/// The frames in two bodies at `poses` that lie at `anchors` and point along `axes`, with no twist
/// between them.
pub(crate) fn frames_from_world(
    poses: [Pose; 2],
    anchors: [Vec3; 2],
    axes: [Vec3; 2],
) -> [Pose; 2] {
    let first = arc(Vec3::X, axes[0]);
    let rotations = [first, arc(axes[0], axes[1]) * first];
    [0, 1].map(|side| Pose {
        position: poses[side].inverse_transform_point(anchors[side]),
        rotation: (poses[side].rotation.conjugate() * rotations[side]).normalize(),
    })
}

/// In `f32`, glam gives up on directions within a milliradian of each other.
fn arc(from: Vec3, to: Vec3) -> Quat {
    let [from, to] = [from, to].map(|direction| direction.as_dvec3().normalize());
    glam::DQuat::from_rotation_arc(from, to).as_quat()
}

impl World {
    /// Creates a joint and wakes its bodies.
    ///
    /// It rests while one of them is disabled or neither is dynamic, and is removed with either.
    ///
    /// ```
    /// use anyphys::prelude::*;
    ///
    /// let mut world = World::new(WorldDesc::default())?;
    /// let door = BodyDesc::dynamic().collider(Shape::cuboid([0.5, 1.0, 0.03])?);
    /// let door = world.create_body(door.position([0.5, 1.0, 0.0]))?;
    /// let opening = Freedom::limited(0.0, 1.5).motor(Motor::at_velocity(1.0));
    /// let hinge = JointDesc::hinge(None, door, opening).anchor([0.0, 1.0, 0.0]).axis(Vec3::Y);
    /// let hinge = world.create_joint(hinge)?;
    /// for _ in 0..120 {
    ///     world.step(1.0 / 60.0)?;
    /// }
    /// assert!((world.joint(hinge)?.position() - 1.5).abs() < 0.02);
    /// # anyphys::Result::<()>::Ok(())
    /// ```
    pub fn create_joint(&mut self, desc: JointDesc) -> Result<JointId> {
        if self.is_recording() {
            return self
                .record_with(Call::CreateJoint(desc.clone()), |world| world.create_joint(desc));
        }
        let id = self.insert_joint(desc)?;
        self.wake_joint(id)?;
        Ok(id)
    }

    /// Removes a joint and wakes its bodies.
    pub fn remove_joint(&mut self, id: JointId) -> Result<()> {
        if self.is_recording() {
            return self.record(Call::RemoveJoint(id));
        }
        self.state.joints.records.get(id)?;
        self.discard_joint(id)
    }

    /// Creates a joint without waking anything.
    fn insert_joint(&mut self, desc: JointDesc) -> Result<JointId> {
        let desc = desc.validated()?;
        let frames = self.resolved_frames(&desc)?;
        let JointDesc {
            first, second, collide, enabled, break_force, break_torque, user_data, ..
        } = desc;
        let mut tie = Tie::new(first, second, frames, desc.kind);
        self.complete(&mut tie)?;
        let record = JointRecord { tie, collide, enabled, break_force, break_torque, user_data };
        let (bodies, pair) = (record.tie.bodies(), record.held_pair());

        let id = self.state.joints.records.insert(record)?;
        if let Err(error) = self.send_joint(id, true) {
            self.send_joint(id, false)?;
            self.state.joints.records.retract(id);
            return Err(error);
        }
        for body in bodies.map(body_slot) {
            let mut joints = self.state.joints.of_body.remove(body).unwrap_or_default();
            joints.push(id);
            self.state.joints.of_body.insert(body, joints);
        }
        self.hold_pair(pair, true)?;
        Ok(id)
    }

    /// Checks that the engine has all that a joint needs, and measures a pulley's rope.
    pub(super) fn complete(&self, tie: &mut Tie) -> Result<()> {
        tie.kind.capabilities().try_for_each(|capability| self.require(capability))?;
        let (measured, _) = tie.coordinate(&self.state.bodies);
        if let JointKind::Pulley(pulley) = &mut tie.kind {
            pulley.length.get_or_insert(measured);
        }
        let (bodies, desc) = (&self.state.bodies, &self.state.desc);
        let is_on_link = tie.bodies().any(|body| bodies.records[body].is_link());
        let Some(links) = self.native_links().filter(|_| is_on_link) else { return Ok(()) };
        let specs = super::lower::lower(tie, bodies, desc, None).into_iter().flatten();
        specs.map(|spec| spec.constraint).try_for_each(|part| links.check_link_joint(&part))
    }

    fn resolved_frames(&self, desc: &JointDesc) -> Result<[Pose; 2]> {
        let first =
            desc.first.map_or(Ok(Pose::IDENTITY), |id| self.body(id).map(|body| body.pose()))?;
        let second = self.body(desc.second)?.pose();
        if let Some(frames) = desc.frames {
            return Ok(frames);
        }
        let apart = matches!(
            desc.kind,
            JointKind::Distance(_)
                | JointKind::Gear { .. }
                | JointKind::RackAndPinion { .. }
                | JointKind::Pulley(_)
        );
        let anchor = desc.anchor.unwrap_or(if apart { first } else { second }.position);
        let second_anchor =
            desc.second_anchor.unwrap_or(if apart { second.position } else { anchor });
        let axis = desc.axis.unwrap_or(Vec3::X);
        let axes = [axis, desc.second_axis.unwrap_or(axis)];
        let frames = frames_from_world([first, second], [anchor, second_anchor], axes);
        for frame in &frames[usize::from(desc.first.is_none())..] {
            validate::local_position("anchor", frame.position)?;
        }
        Ok(frames)
    }

    pub(super) fn discard_joint(&mut self, id: JointId) -> Result<()> {
        self.send_joint(id, false)?;
        self.wake_joint(id)?;
        let record = self.state.joints.records.remove(id)?;
        for body in record.tie.bodies().map(body_slot) {
            let mut joints = self.state.joints.of_body.remove(body).unwrap_or_default();
            joints.retain(|other| *other != id);
            if !joints.is_empty() {
                self.state.joints.of_body.insert(body, joints);
            }
        }
        self.hold_pair(record.held_pair(), false)
    }

    /// Brings the engine up to date with a joint, or takes the joint out of it.
    pub(super) fn send_joint(&mut self, id: JointId, present: bool) -> Result<()> {
        let (joints, bodies) = (&mut self.state.joints, &self.state.bodies);
        let record = &mut joints.records[id];
        let wanted = present && record.enabled;
        record.tie.send(
            wanted,
            bodies,
            &self.state.desc,
            &mut joints.slots,
            self.backend.get_mut(),
        )?;
        let needs_care = record.can_break() || record.tie.has_motor();
        joints.watched.set(id.index(), needs_care && record.tie.handling != Handling::Idle);
        Ok(())
    }

    pub(super) fn wake_joint(&mut self, id: JointId) -> Result<()> {
        self.state.joints.records[id].tie.bodies().try_for_each(|body| self.wake_body(body))
    }

    pub(super) fn hold_pair(&mut self, pair: Option<[BodyId; 2]>, hold: bool) -> Result<()> {
        pair.map_or(Ok(()), |[first, second]| self.hold_pair_apart(first, second, hold))
    }
}
