//! Ragdolls that are bound to a game's skeleton.

use std::ffi::c_char;
use std::sync::Arc;

use anyphys::{RagdollBinding, RagdollDesc, RagdollDrive, SkeletonBone, SkeletonPose};

use crate::boundary::{
    Buffer, Descriptor, Outcome, ReadC, ToC, descriptor, from_c, guard, handle, to_c,
};
use crate::{
    AnyphysPose, AnyphysRagdoll, AnyphysRagdollDesc, AnyphysSpring, AnyphysStatus, AnyphysWorld,
    In, Out,
};

/// A bone of a game's skeleton.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysSkeletonBone {
    /// Its name, in UTF-8.
    pub name: In<c_char>,
    /// The index of its parent, before or after it in the list, or `ANYPHYS_UNSET_INTEGER`.
    pub parent: u32,
    /// Its rest pose in its parent's frame, or with no parent in the skeleton's.
    pub pose: AnyphysPose,
}

from_c! {
    AnyphysSkeletonBone => SkeletonBone, |bone| SkeletonBone::new(bone.name.text("name")?, None, bone.pose),
    { parent }
}

/// One frame of a skeleton's animation.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysSkeletonPose {
    /// The skeleton's frame in world space.
    pub root: AnyphysPose,
    /// Each bone in its parent's frame, or with no parent in the skeleton's.
    pub bones: In<AnyphysPose>,
    /// How many there are in `bones`.
    pub bone_count: usize,
}

from_c! {
    AnyphysSkeletonPose => SkeletonPose, |_| SkeletonPose::default(),
    { root }
    lists { bones * bone_count }
}

/// How a ragdoll's motors pull it toward an animation.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysRagdollDrive {
    /// The size of this struct in bytes, which its default sets.
    pub size: u32,
    /// At full strength, measured against all that hangs from a joint. Default: 30 Hz, critically
    /// damped, which lags by a hundredth of a second.
    pub spring: AnyphysSpring,
    /// The largest torque at full strength, in newton metres. Default: `ANYPHYS_UNSET`, for none.
    pub max_torque: f32,
    /// For each bone of the ragdoll, the share of that stiffness and torque in the joint to its
    /// parent, from 0 (limp) to 1. Default: none, which means 1 for all.
    pub strengths: In<f32>,
    /// How many there are in `strengths`.
    pub strength_count: usize,
    /// Whether the bones with no parent are kinematic and follow the animation exactly, which keeps
    /// the figure upright. Default: true.
    pub pins_root: bool,
}

from_c! {
    AnyphysRagdollDrive => RagdollDrive, |_| RagdollDrive::default(),
    { spring, max_torque, pins_root }
    lists { strengths * strength_count }
}

to_c! {
    RagdollDrive => AnyphysRagdollDrive
    { spring, max_torque, pins_root }
    lists { strengths * strength_count }
    other |_| { size: size_of::<AnyphysRagdollDrive>() as u32 }
}

descriptor!(AnyphysRagdollDrive, RagdollDrive::default().to_c());

/// Writes the defaults of an `AnyphysRagdollDrive` of `size` bytes.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_ragdoll_drive_init(
    desc: Out<AnyphysRagdollDrive>,
    size: usize,
) -> AnyphysStatus {
    guard(|| desc.initialize("desc", size, Descriptor::initial()))
}

/// Which bone of a skeleton each body of a ragdoll follows. It serves every ragdoll of its description.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysRagdollBinding {
    /// The handle as a number; 0 is none.
    pub bits: u64,
}

handle!(AnyphysRagdollBinding, BINDINGS: Arc<RagdollBinding>, "ragdoll binding");

impl AnyphysRagdollBinding {
    fn get(self) -> Outcome<Arc<RagdollBinding>> {
        self.read("binding")
    }
}

/// Binds each of its bones to the skeleton's bone of the same name. The skeleton's rest pose
/// must be the ragdoll's own, in the same frame; how each bone's axes lie does not matter. The
/// caller destroys the binding.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_ragdoll_desc_bind(
    desc: In<AnyphysRagdollDesc>,
    skeleton: In<AnyphysSkeletonBone>,
    bone_count: usize,
    binding: Out<AnyphysRagdollBinding>,
) -> AnyphysStatus {
    guard(|| {
        let made = desc
            .descriptor::<RagdollDesc>("desc")?
            .bind(&skeleton.list::<SkeletonBone>(bone_count, "skeleton")?)?;
        binding.fill("binding", || Ok(AnyphysRagdollBinding::new(made.into())))
    })
}

/// Destroys a binding.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_ragdoll_binding_destroy(binding: AnyphysRagdollBinding) -> AnyphysStatus {
    guard(|| binding.remove().map(drop))
}

/// Teleports a ragdoll into a skeleton's pose, at rest.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_place_ragdoll(
    world: AnyphysWorld,
    ragdoll: AnyphysRagdoll,
    binding: AnyphysRagdollBinding,
    pose: In<AnyphysSkeletonPose>,
) -> AnyphysStatus {
    world.write(|world| {
        Ok(world.place_ragdoll(&*ragdoll.get()?, &*binding.get()?, &pose.value("pose")?)?)
    })
}

/// Makes a ragdoll's bodies kinematic, and has the next step take them to a skeleton's pose.
/// They push what they meet, and nothing pushes them. Call it before each step.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_animate_ragdoll(
    world: AnyphysWorld,
    ragdoll: AnyphysRagdoll,
    binding: AnyphysRagdollBinding,
    pose: In<AnyphysSkeletonPose>,
) -> AnyphysStatus {
    world.write(|world| {
        Ok(world.animate_ragdoll(&*ragdoll.get()?, &*binding.get()?, &pose.value("pose")?)?)
    })
}

/// Makes a ragdoll's bodies dynamic, and has its motors pull it toward a skeleton's pose. It
/// gives way to what it meets. Call it before each step.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_drive_ragdoll_to(
    world: AnyphysWorld,
    ragdoll: AnyphysRagdoll,
    binding: AnyphysRagdollBinding,
    pose: In<AnyphysSkeletonPose>,
    drive: In<AnyphysRagdollDrive>,
) -> AnyphysStatus {
    world.write(|world| {
        let (pose, drive) = (pose.value("pose")?, drive.descriptor("drive")?);
        Ok(world.drive_ragdoll_to(&*ragdoll.get()?, &*binding.get()?, &pose, &drive)?)
    })
}

/// Lets an animated or driven ragdoll go limp. Each body keeps the velocity of the last step.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_release_ragdoll(
    world: AnyphysWorld,
    ragdoll: AnyphysRagdoll,
) -> AnyphysStatus {
    world.write(|world| Ok(world.release_ragdoll(&*ragdoll.get()?)?))
}

/// The skeleton as a ragdoll holds it, to draw. The root, and the bones that have no body, stay
/// as in `animated`, each in its parent's frame.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_read_ragdoll(
    world: AnyphysWorld,
    ragdoll: AnyphysRagdoll,
    binding: AnyphysRagdollBinding,
    animated: In<AnyphysSkeletonPose>,
    bones: Out<AnyphysPose>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    world.read(|world| {
        let read =
            world.read_ragdoll(&*ragdoll.get()?, &*binding.get()?, &animated.value("animated")?)?;
        Buffer::new("bones", bones, capacity, stride)?.put(count, &read.bones)
    })
}
