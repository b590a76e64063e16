//! A humanoid in a skeleton of twice as many bones, each with axes of its own.

use std::f32::consts::TAU;

use anyphys::{RagdollBinding, RagdollDrive, SkeletonBone, SkeletonPose};

use crate::prelude::*;

pub(super) struct Figure {
    pub(super) ragdoll: Ragdoll,
    pub(super) binding: RagdollBinding,
    skeleton: Vec<SkeletonBone>,
    /// The rest pose of each bone that has a body, in the skeleton's frame.
    rests: Vec<Pose>,
}

impl Figure {
    /// Each bone with a body hangs from one without, which comes later in the list.
    pub(super) fn new(world: &mut World) -> Result<Self> {
        let (desc, mut random) = (RagdollDesc::humanoid(1.8, 80.0)?, Random::new(5));
        let rests =
            Vec::from_iter(desc.bones.iter().map(|bone| Pose::new(bone.anchor, random.rotation())));
        let (mut skeleton, mut between) = (Vec::new(), Vec::new());
        for (index, bone) in desc.bones.iter().enumerate() {
            let parent = bone.parent.map_or(Pose::IDENTITY, |parent| rests[parent as usize]);
            let own = Pose::new(random.vector(-0.1..0.1), random.rotation());
            skeleton.push(SkeletonBone::new(
                &bone.name,
                Some(12 + index as u32),
                (parent * own).inverse() * rests[index],
            ));
            between.push(SkeletonBone::new("between", bone.parent, own));
        }
        skeleton.extend(between);
        Ok(Self {
            binding: desc.bind(&skeleton)?,
            ragdoll: world.create_ragdoll(&desc)?,
            skeleton,
            rests,
        })
    }

    /// A walk along +Z at 1.4 m/s, with hips that swing by 25° and knees that bend by up to 60°.
    pub(super) fn walk(&self, time: f32) -> SkeletonPose {
        let mut pose =
            SkeletonPose::new([0.0, 0.0, 1.4 * time], self.skeleton.iter().map(|bone| bone.pose));
        let mut turn = |bone: usize, axis: Vec3, degrees: f32| {
            pose.bones[bone].rotation *= Quat::from_axis_angle(
                self.rests[bone].rotation.inverse() * axis,
                degrees.to_radians(),
            );
        };
        let (sine, cosine) = (TAU * time).sin_cos();
        turn(2, Vec3::Y, 8.0 * sine);
        for (arm, side) in [(4, 1.0), (8, -1.0)] {
            turn(arm, Vec3::Y, -15.0 * side + 20.0 * sine);
            turn(arm + 1, Vec3::NEG_Y * side, 30.0 + 15.0 * sine * side);
            turn(arm + 2, Vec3::X, -10.0 + 25.0 * sine * side);
            turn(arm + 3, Vec3::X, 32.0 + 28.0 * cosine * side);
        }
        pose
    }

    /// Drives it through three strides. Returns each bone's largest error against its parent, in degrees.
    pub(super) fn follow(&self, world: &mut World, drive: &RagdollDrive) -> Result<[f32; 12]> {
        world.place_ragdoll(&self.ragdoll, &self.binding, &self.walk(0.0))?;
        let mut errors = [0.0; 12];
        for step in 1..=180 {
            let pose = self.walk(step as f32 * DT);
            world.drive_ragdoll_to(&self.ragdoll, &self.binding, &pose, drive)?;
            world.step(DT)?;
            let read = world.read_ragdoll(&self.ragdoll, &self.binding, &pose)?;
            for (bone, error) in errors.iter_mut().enumerate() {
                *error = largest([
                    *error,
                    turn_between(read.bones[bone].rotation, pose.bones[bone].rotation).to_degrees(),
                ]);
            }
        }
        Ok(errors)
    }
}
