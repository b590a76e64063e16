//! A ragdoll that follows an animation, and a skeleton that follows a ragdoll.

use anyphys_core::setters;
use anyphys_core::validate;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Ragdoll, RagdollBinding, SkeletonPose, parents_in};
use crate::{BodyId, BodyKind, Pose, Result, Spring, World};

/// How a ragdoll's motors pull it toward an animation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct RagdollDrive {
    /// At full strength, measured against all that hangs from a joint. Default: 30 Hz, critically
    /// damped, which lags by a hundredth of a second.
    pub spring: Spring,
    /// The largest torque at full strength, in newton metres. Default: none.
    pub max_torque: Option<f32>,
    /// For each bone of the ragdoll, the share of that stiffness and torque in the joint to its parent,
    /// from 0 (limp) to 1. Default: none, which means 1 for all.
    pub strengths: Vec<f32>,
    /// Whether the bones with no parent are kinematic and follow the animation exactly, which keeps the
    /// figure upright. Default: true.
    pub pins_root: bool,
}

impl Default for RagdollDrive {
    fn default() -> Self {
        Self {
            spring: Spring::new(30.0, 1.0),
            max_torque: None,
            strengths: Vec::new(),
            pins_root: true,
        }
    }
}

impl RagdollDrive {
    setters! { spring: Spring, max_torque: (some f32), pins_root: bool }

    /// Sets [`strengths`](#structfield.strengths).
    #[must_use]
    pub fn strengths(mut self, strengths: impl IntoIterator<Item = f32>) -> Self {
        self.strengths = strengths.into_iter().collect();
        self
    }
}

/// Where an animation has each body, once all is checked that could be refused later.
fn targets(
    world: &World,
    ragdoll: &Ragdoll,
    binding: &RagdollBinding,
    pose: &SkeletonPose,
) -> Result<Vec<Pose>> {
    check_movable(world, ragdoll)?;
    binding.check(ragdoll.bodies.len())?;
    let bones = binding.walk(pose, &mut |_, _, pose| pose)?;
    let targets = binding.bones.iter().zip(&binding.offsets).map(|(&bone, &offset)| {
        let target = validate::pose("pose", bones[bone as usize] * offset)?;
        world.rigid().check_inside("pose", target.position).map(|()| target)
    });
    targets.collect()
}

fn check_movable(world: &World, ragdoll: &Ragdoll) -> Result<()> {
    parents_in(world, ragdoll)?;
    ragdoll.bodies.iter().try_for_each(|&id| {
        let body = world.rigid().body(id)?;
        validate::require(
            "bodies",
            id,
            body.is_games() && body.kind != BodyKind::Fixed,
            "the bodies of a ragdoll, and not fixed",
        )?;
        body.colliders.iter().try_for_each(|&it| {
            world
                .rigid()
                .check_shape_on(&world.rigid().colliders()[it].desc.shape, BodyKind::Dynamic)
        })
    })
}

/// Makes a body kinematic with a target, or with none dynamic.
fn lead(world: &mut World, id: BodyId, target: Option<Pose>) -> Result<()> {
    let (mut body, kind) =
        (world.body_mut(id)?, target.map_or(BodyKind::Dynamic, |_| BodyKind::Kinematic));
    if body.kind() != kind {
        body.set_kind(kind)?;
    }
    target.filter(|_| body.is_enabled()).map_or(Ok(()), |target| body.set_target(target))
}

pub(super) fn place(
    world: &mut World,
    ragdoll: &Ragdoll,
    binding: &RagdollBinding,
    pose: &SkeletonPose,
) -> Result<()> {
    for (&id, target) in ragdoll.bodies.iter().zip(targets(world, ragdoll, binding, pose)?) {
        let mut body = world.body_mut(id)?;
        body.set_pose(target)?;
        body.set_linear_velocity(Vec3::ZERO)?;
        body.set_angular_velocity(Vec3::ZERO)?;
    }
    Ok(())
}

pub(super) fn animate(
    world: &mut World,
    ragdoll: &Ragdoll,
    binding: &RagdollBinding,
    pose: &SkeletonPose,
) -> Result<()> {
    let targets = targets(world, ragdoll, binding, pose)?;
    ragdoll.bodies.iter().zip(targets).try_for_each(|(&id, target)| lead(world, id, Some(target)))
}

pub(super) fn drive(
    world: &mut World,
    ragdoll: &Ragdoll,
    binding: &RagdollBinding,
    pose: &SkeletonPose,
    drive: &RagdollDrive,
) -> Result<()> {
    let (targets, count) = (targets(world, ragdoll, binding, pose)?, drive.strengths.len());
    validate::require(
        "strengths.len()",
        count,
        [0, targets.len()].contains(&count),
        "0, or the number of the ragdoll's bones",
    )?;
    drive
        .strengths
        .iter()
        .try_for_each(|&it| validate::in_range("strengths", it, 0.0..=1.0).map(drop))?;
    let rotations = Vec::from_iter(targets.iter().map(|target| target.rotation));
    super::drive(world, ragdoll, &rotations, drive.spring, drive.max_torque, &drive.strengths)?;
    for ((&id, joint), target) in ragdoll.bodies.iter().zip(&ragdoll.joints).zip(targets) {
        lead(world, id, (drive.pins_root && joint.is_none()).then_some(target))?;
    }
    Ok(())
}

pub(super) fn release(world: &mut World, ragdoll: &Ragdoll) -> Result<()> {
    check_movable(world, ragdoll)?;
    super::relax(world, ragdoll)?;
    ragdoll.bodies.iter().try_for_each(|&id| lead(world, id, None))
}

pub(super) fn read(
    world: &World,
    ragdoll: &Ragdoll,
    binding: &RagdollBinding,
    animated: &SkeletonPose,
) -> Result<SkeletonPose> {
    binding.check(ragdoll.bodies.len())?;
    let mut bound = vec![None; binding.parents.len()];
    for ((&id, &bone), offset) in ragdoll.bodies.iter().zip(&binding.bones).zip(&binding.offsets) {
        bound[bone as usize] = Some(world.body(id)?.pose() * offset.inverse());
    }
    let mut read = animated.clone();
    binding.walk(animated, &mut |bone, parent, pose| {
        bound[bone].inspect(|&own| read.bones[bone] = parent.inverse() * own).unwrap_or(pose)
    })?;
    Ok(read)
}
