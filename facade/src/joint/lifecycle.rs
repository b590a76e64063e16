//! Creating and removing joints, and keeping the engine's constraints in step with them.

use anyphys_core::internal::Id;
use anyphys_core::internal::unlisted;
use anyphys_core::validate::{self, Validate};
use glam::{Quat, Vec3};

use super::{JointData, JointRecord, Joints, lower};
use crate::rigid::{Rigid, body_slot};
use crate::{BodyId, JointDesc, JointId, JointKind, Pose, Result};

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

impl Joints {
    pub(crate) fn create(&mut self, rigid: &mut Rigid, desc: JointDesc) -> Result<JointId> {
        let id = self.insert(rigid, desc)?;
        self.wake(rigid, id)?;
        Ok(id)
    }

    pub(crate) fn remove(&mut self, rigid: &mut Rigid, id: JointId) -> Result<()> {
        self.records.get(id)?;
        self.send(rigid, id, false)?;
        self.wake(rigid, id)?;
        let record = self.records.remove(id)?;
        for body in record.data.bodies().map(body_slot) {
            let mut joints = self.of_body.remove(body).unwrap_or_default();
            joints.retain(|other| *other != id);
            if !joints.is_empty() {
                self.of_body.insert(body, joints);
            }
        }
        hold_pair(rigid, record.held_pair(), false)
    }

    /// Creates a joint without waking anything.
    fn insert(&mut self, rigid: &mut Rigid, desc: JointDesc) -> Result<JointId> {
        let desc = desc.validated()?;
        let frames = resolved_frames(rigid, &desc)?;
        let JointDesc {
            first, second, collide, enabled, break_force, break_torque, user_data, ..
        } = desc;
        let mut data = JointData::new(first, second, frames, desc.kind);
        complete(rigid, &mut data)?;
        let record = JointRecord { data, collide, enabled, break_force, break_torque, user_data };
        let (bodies, pair) = (record.data.bodies(), record.held_pair());

        let id = self.records.insert(record)?;
        if let Err(error) = self.send(rigid, id, true) {
            self.send(rigid, id, false)?;
            self.records.retract(id);
            return Err(error);
        }
        for body in bodies.map(body_slot) {
            let mut joints = self.of_body.remove(body).unwrap_or_default();
            joints.push(id);
            self.of_body.insert(body, joints);
        }
        hold_pair(rigid, pair, true)?;
        Ok(id)
    }

    /// Brings the engine up to date with a joint, or takes the joint out of it.
    pub(super) fn send(&mut self, rigid: &mut Rigid, id: JointId, present: bool) -> Result<()> {
        let record = &mut self.records[id];
        record.data.send(rigid, present && record.enabled)?;
        self.watched.set(id.index(), record.needs_watching());
        Ok(())
    }

    pub(super) fn wake(&self, rigid: &mut Rigid, id: JointId) -> Result<()> {
        self.records[id].data.bodies().try_for_each(|body| rigid.wake_body(body))
    }
}

/// Checks that the engine has all that a joint needs, and measures a pulley's rope.
pub(super) fn complete(rigid: &Rigid, data: &mut JointData) -> Result<()> {
    data.kind.capabilities().try_for_each(|capability| rigid.require(capability))?;
    let (measured, _) = data.coordinate(rigid.bodies());
    if let JointKind::Pulley(pulley) = &mut data.kind {
        pulley.length.get_or_insert(measured);
    }
    let (bodies, desc) = (rigid.bodies(), rigid.desc());
    let is_on_link = data.bodies().any(|body| bodies[body].is_link());
    let Some(links) = rigid.native_articulations().filter(|_| is_on_link) else { return Ok(()) };
    let specs = lower::lower(data, bodies, desc, None).into_iter().flatten();
    specs.map(|spec| spec.constraint).try_for_each(|part| links.check_link_joint(&part))
}

fn resolved_frames(rigid: &Rigid, desc: &JointDesc) -> Result<[Pose; 2]> {
    let first = desc.first.map_or(Ok(Pose::IDENTITY), |id| rigid.body(id).map(|body| body.pose))?;
    let second = rigid.body(desc.second)?.pose;
    if let Some(frames) = desc.frames {
        return Ok(frames);
    }
    let apart = match desc.kind {
        JointKind::Distance(_)
        | JointKind::Gear { .. }
        | JointKind::RackAndPinion { .. }
        | JointKind::Pulley(_) => true,
        JointKind::Fixed
        | JointKind::Point
        | JointKind::Hinge(_)
        | JointKind::Slider(_)
        | JointKind::SwingTwist(_)
        | JointKind::SixDof(_)
        | JointKind::Grab(_) => false,
        _ => unlisted(),
    };
    let anchor = desc.anchor.unwrap_or(if apart { first } else { second }.position);
    let second_anchor = desc.second_anchor.unwrap_or(if apart { second.position } else { anchor });
    let axis = desc.axis.unwrap_or(Vec3::X);
    let axes = [axis, desc.second_axis.unwrap_or(axis)];
    let frames = frames_from_world([first, second], [anchor, second_anchor], axes);
    for frame in &frames[usize::from(desc.first.is_none())..] {
        validate::local_position("anchor", frame.position)?;
    }
    Ok(frames)
}

pub(super) fn hold_pair(rigid: &mut Rigid, pair: Option<[BodyId; 2]>, hold: bool) -> Result<()> {
    pair.map_or(Ok(()), |[first, second]| rigid.disable_collision(first, second, hold))
}
