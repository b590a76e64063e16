//! Ragdolls: bodies and joints built from a list of bones.

mod animation;
mod api;
mod binding;
mod humanoid;

use anyphys_core::internal::{Portable, unlisted};
use anyphys_core::setters;
use anyphys_core::validate::{self, Validate};
use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

pub use self::animation::RagdollDrive;
pub use self::binding::{RagdollBinding, SkeletonBone, SkeletonPose};
use crate::joint::frames_from_world;
use crate::{
    BodyDesc, BodyId, Error, JointDesc, JointEdit, JointId, JointKind, Motor, Pose, Result,
    RotationMotor, Spring, SwingTwist, World,
};

/// A body of a ragdoll, and the joint to its parent. All of it is given in the ragdoll's own frame
/// and rest pose.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct BoneDesc {
    /// The game's name for it. Default: empty.
    pub name: String,
    /// The index of an earlier bone. Default: none, for a bone with no joint.
    pub parent: Option<u32>,
    /// Its body.
    pub body: BodyDesc,
    /// Its joint: fixed, point, hinge or swing-twist. Default: a swing-twist with no limits.
    pub joint: JointKind,
    /// The joint's origin, in metres. Default: zero.
    pub anchor: Vec3,
    /// A hinge's axis, or the direction of the bone, about which it twists. Default: X.
    pub axis: Vec3,
    /// The middle of a swing-twist joint's cone. Default: none, which means `axis`.
    pub cone_axis: Option<Vec3>,
}

impl Default for BoneDesc {
    fn default() -> Self {
        Self::new("", BodyDesc::dynamic())
    }
}

impl BoneDesc {
    /// A bone with no parent.
    pub fn new(name: impl Into<String>, body: BodyDesc) -> Self {
        Self {
            name: name.into(),
            parent: None,
            body,
            joint: JointKind::SwingTwist(SwingTwist::default()),
            anchor: Vec3::ZERO,
            axis: Vec3::X,
            cone_axis: None,
        }
    }

    setters! {
        parent: (some u32),
        joint: JointKind,
        anchor: (vector),
        axis: (vector),
        cone_axis: (some vector),
    }

    /// The frames of its joint, given the rest poses of the bones before it and of itself.
    fn frames(&self, poses: &[Pose]) -> Result<Option<[Pose; 2]>> {
        let Some(parent) = self.parent else { return Ok(None) };
        let own = poses.len() - 1;
        validate::require(
            "parent",
            parent,
            (parent as usize) < own,
            "the index of an earlier bone",
        )?;
        let suits = matches!(
            self.joint,
            JointKind::Fixed | JointKind::Point | JointKind::Hinge(_) | JointKind::SwingTwist(_)
        );
        validate::require("joint", self.joint.name(), suits, "fixed, point, hinge or swingTwist")?;
        self.joint.clone().validated().map_err(|error| error.within("joint"))?;
        let anchor = validate::local_position("anchor", self.anchor)?;
        let axis = validate::direction("axis", self.axis)?;
        let cone = self.cone_axis.filter(|_| matches!(self.joint, JointKind::SwingTwist(_)));
        let axes = [validate::direction("cone_axis", cone.unwrap_or(axis))?, axis];
        let frames = frames_from_world([poses[parent as usize], poses[own]], [anchor; 2], axes);
        for frame in frames {
            validate::local_position("anchor", frame.position)?;
        }
        Ok(Some(frames))
    }
}

/// A skeleton, which any number of ragdolls may be made from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct RagdollDesc {
    /// The bones, each after its parent. A bone and its parent do not collide; all others do.
    pub bones: Vec<BoneDesc>,
    /// Where the ragdoll's frame is put in the world. Default: at the origin.
    pub pose: Pose,
}

impl RagdollDesc {
    /// Adds a bone.
    #[must_use]
    pub fn bone(mut self, bone: BoneDesc) -> Self {
        self.bones.push(bone);
        self
    }

    setters! { pose: (into Pose) }

    /// The index of the first bone with this name.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.bones.iter().position(|bone| bone.name == name)
    }
}

/// The bodies and joints of one ragdoll. They are ordinary ones, and this is only their list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Ragdoll {
    /// Each bone's body.
    pub bodies: Vec<BodyId>,
    /// Each bone's joint to its parent.
    pub joints: Vec<Option<JointId>>,
}

fn create(world: &mut World, desc: &RagdollDesc) -> Result<Ragdoll> {
    let place = validate::pose("pose", desc.pose)?;
    let (mut poses, mut bodies, mut frames) = (Vec::new(), Vec::new(), Vec::new());
    for (index, bone) in desc.bones.iter().enumerate() {
        let in_bone = |error: Error| error.within(format_args!("bones[{index}]"));
        let in_body = |error: Error| in_bone(error.within("body"));
        let body = bone.body.clone().validated().map_err(in_body)?;
        poses.push(Pose { position: body.position, rotation: body.rotation });
        let [linear, angular] =
            [body.linear_velocity, body.angular_velocity].map(|local| place.rotation * local);
        let body =
            body.pose(place * poses[index]).linear_velocity(linear).angular_velocity(angular);
        bodies.push(world.rigid().checked_body(body).map_err(in_body)?);
        frames.push(bone.frames(&poses).map_err(in_bone)?);
        bone.joint.capabilities().try_for_each(|capability| world.rigid().require(capability))?;
    }

    let bodies = world.create_bodies(bodies)?;
    let joints = desc.bones.iter().zip(frames).zip(&bodies).map(|((bone, frames), &body)| {
        let Some((parent, [first, second])) = bone.parent.zip(frames) else { return Ok(None) };
        let joint = JointDesc::new(bodies[parent as usize], body, bone.joint.clone());
        world.create_joint(joint.frames(first, second)).map(Some)
    });
    match joints.collect() {
        Ok(joints) => Ok(Ragdoll { bodies, joints }),
        Err(error) => world.remove_bodies(bodies).and(Err(error)),
    }
}

fn drive(
    world: &mut World,
    ragdoll: &Ragdoll,
    rotations: &[Quat],
    spring: Spring,
    max_torque: Option<f32>,
    strengths: &[f32],
) -> Result<()> {
    let count = ragdoll.bodies.len();
    if rotations.len() != count {
        let value = format_args!("a list of {}", rotations.len());
        return Err(Error::invalid(
            "rotations",
            value,
            format_args!("one for each of {count} bones"),
        ));
    }
    let rotations = rotations.iter().map(|&rotation| validate::rotation("rotations", rotation));
    let rotations = rotations.collect::<Result<Vec<_>>>()?;
    let spring = spring.validated().map_err(|error| error.within("spring"))?;
    max_torque.map(|torque| validate::non_negative("max_torque", torque)).transpose()?;

    let (parents, mut edits) = (parents_in(world, ragdoll)?, Vec::new());
    for (bone, (&id, &parent)) in ragdoll.joints.iter().zip(&parents).enumerate() {
        let Some((id, parent)) = id.zip(parent) else { continue };
        let joint = world.joint(id)?;
        let [first, second] = joint.frames().map(|frame| frame.rotation);
        let target =
            ((rotations[parent] * first).conjugate() * rotations[bone] * second).normalize();
        let inertia = || limb_inertia(world, ragdoll, &parents, bone);
        let spring = spring.mass(spring.mass.unwrap_or_else(inertia));
        let strength = strengths.get(bone).copied().unwrap_or(1.0);
        // The stiffness goes with the square of the frequency. At no strength there is no torque.
        let spring =
            spring.frequency((spring.frequency * strength.sqrt()).max(spring.frequency.min(0.01)));
        let max_torque =
            if strength == 0.0 { Some(0.0) } else { max_torque.map(|torque| torque * strength) };
        edits.extend(motor_edit(joint.kind(), target, spring, max_torque).map(|edit| (id, edit)));
    }
    edits.into_iter().try_for_each(|(id, edit)| world.joint_mut(id)?.edit(edit))
}

fn relax(world: &mut World, ragdoll: &Ragdoll) -> Result<()> {
    parents_in(world, ragdoll)?;
    for &id in ragdoll.joints.iter().flatten() {
        let mut joint = world.joint_mut(id)?;
        match joint.kind() {
            JointKind::Hinge(_) => joint.set_motor(None)?,
            JointKind::SwingTwist(_) => joint.set_rotation_motor(None)?,
            JointKind::Fixed
            | JointKind::Point
            | JointKind::Slider(_)
            | JointKind::Distance(_)
            | JointKind::SixDof(_)
            | JointKind::Gear { .. }
            | JointKind::RackAndPinion { .. }
            | JointKind::Pulley(_)
            | JointKind::Grab(_) => {}
            _ => unlisted(),
        }
    }
    Ok(())
}

/// Checks a ragdoll's ids, and returns the index of each bone's parent.
fn parents_in(world: &World, ragdoll: &Ragdoll) -> Result<Vec<Option<usize>>> {
    let count = ragdoll.joints.len();
    validate::require("joints.len()", count, count == ragdoll.bodies.len(), "that of `bodies`")?;
    let parent_of = |(bone, joint): (usize, &Option<JointId>)| {
        world.body(ragdoll.bodies[bone])?;
        let first =
            joint.map(|joint| world.joint(joint)).transpose()?.and_then(|joint| joint.first());
        Ok(ragdoll.bodies[..bone].iter().position(|&body| Some(body) == first))
    };
    ragdoll.joints.iter().enumerate().map(parent_of).collect()
}

/// The inertia about its joint of a bone and all that hangs from it, were that stretched out. It
/// does not change with the pose, so that a pose that stays lets the ragdoll sleep.
fn limb_inertia(world: &World, ragdoll: &Ragdoll, parents: &[Option<usize>], bone: usize) -> f32 {
    // For each bone of the limb: how far its joint is from the limb's, and where in the bone.
    let mut reaches: Vec<Option<(f32, Vec3)>> = vec![None; parents.len()];
    let mut inertia = 0.0;
    for other in bone..parents.len() {
        let Some(joint) = ragdoll.joints[other].and_then(|joint| world.joint(joint).ok()) else {
            continue;
        };
        let [in_parent, own] = joint.frames().map(|frame| frame.position);
        let reach = match parents[other].and_then(|parent| reaches[parent]) {
            Some((reach, anchor)) => reach + anchor.distance(in_parent),
            None if other == bone => 0.0,
            None => continue,
        };
        reaches[other] = Some((reach, own));
        let mass = &world.rigid().bodies()[ragdoll.bodies[other]].mass;
        let arm = reach + own.distance(mass.center_of_mass);
        inertia += mass.inertia.moments.max_element() + mass.mass * arm * arm;
    }
    inertia.min(validate::MAX_MAGNITUDE)
}

/// The change that makes a joint pull toward a rotation, if its kind has a motor.
fn motor_edit(
    kind: &JointKind,
    target: Quat,
    spring: Spring,
    max_torque: Option<f32>,
) -> Option<JointEdit> {
    match kind {
        JointKind::Hinge(freedom) => {
            let middle = freedom.limit.map_or(0.0, |limit| limit.min.midpoint(limit.max));
            let angle =
                middle + crate::joint::wrap(2.0 * target.x.portable_atan2(target.w) - middle);
            let mut motor = Motor::to_position(angle.clamp(-1e6, 1e6), spring);
            motor.max_effort = max_torque;
            Some(JointEdit::SetMotor(Some(motor)))
        }
        JointKind::SwingTwist(_) => {
            let mut motor = RotationMotor::new(target, spring);
            motor.max_torque = max_torque;
            Some(JointEdit::SetRotationMotor(Some(motor)))
        }
        JointKind::Fixed
        | JointKind::Point
        | JointKind::Slider(_)
        | JointKind::Distance(_)
        | JointKind::SixDof(_)
        | JointKind::Gear { .. }
        | JointKind::RackAndPinion { .. }
        | JointKind::Pulley(_)
        | JointKind::Grab(_) => None,
        _ => unlisted(),
    }
}
