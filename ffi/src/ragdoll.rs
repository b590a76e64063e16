//! Ragdolls.

use std::ffi::c_char;
use std::sync::Arc;

use anyphys::{BoneDesc, Freedom, JointKind, Quat, Ragdoll, RagdollDesc, SwingTwist};

use crate::boundary::{
    Buffer, Descriptor, Outcome, ReadC, ToC, descriptor, from_c, guard, handle, lend_list,
    lend_text, to_c,
};
use crate::{
    AnyphysBodyDesc, AnyphysBodyId, AnyphysFreedom, AnyphysJointDesc, AnyphysJointId,
    AnyphysJointKind, AnyphysPose, AnyphysQuat, AnyphysSpring, AnyphysStatus, AnyphysSwingTwist,
    AnyphysVec3, AnyphysWorld, Enum, In, Out,
};

/// A body of a ragdoll, and the joint to its parent. All of it is given in the ragdoll's own frame
/// and rest pose.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysBoneDesc {
    /// The size of this struct in bytes, which its default sets.
    pub size: u32,
    /// The game's name for it, in UTF-8, or null. Default: empty.
    pub name: In<c_char>,
    /// The index of an earlier bone. Default: `ANYPHYS_UNSET_INTEGER`, for a bone with no joint.
    pub parent: u32,
    /// Its body. Default: a dynamic one with no collider.
    pub body: In<AnyphysBodyDesc>,
    /// Its joint: fixed, point, hinge or swing-twist. Default: swing-twist.
    pub joint: Enum<AnyphysJointKind>,
    /// The limit, motor and friction of a hinge. Default: free.
    pub freedom: AnyphysFreedom,
    /// The settings of a swing-twist joint. Default: free.
    pub swing_twist: AnyphysSwingTwist,
    /// The joint's origin, in metres. Default: zero.
    pub anchor: AnyphysVec3,
    /// A hinge's axis, or the direction of the bone, about which it twists. Default: X.
    pub axis: AnyphysVec3,
    /// The middle of a swing-twist joint's cone. Default: `ANYPHYS_UNSET_VEC3`, which means `axis`.
    pub cone_axis: AnyphysVec3,
}

descriptor!(AnyphysBoneDesc, BoneDesc::default().to_c());

/// Writes the defaults of an `AnyphysBoneDesc` of `size` bytes.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_bone_desc_init(desc: Out<AnyphysBoneDesc>, size: usize) -> AnyphysStatus {
    guard(|| desc.initialize("desc", size, Descriptor::initial()))
}

from_c! {
    AnyphysBoneDesc => BoneDesc,
    |bone| {
        let name = if bone.name.is_null() { String::new() } else { bone.name.text("name")? };
        let joint = AnyphysJointDesc {
            kind: bone.joint,
            freedom: bone.freedom,
            swing_twist: bone.swing_twist,
            ..Descriptor::initial()
        };
        let kind = joint.read("").map_err(|failure| failure.within("joint"))?;
        BoneDesc::new(name, bone.body.descriptor("body")?).joint(kind)
    },
    { parent, anchor, axis, cone_axis }
}

to_c! {
    BoneDesc => AnyphysBoneDesc { parent, joint, anchor, axis, cone_axis }
    other |bone| {
        size: size_of::<AnyphysBoneDesc>() as u32,
        name: lend_text(&bone.name),
        body: lend_list(&[&bone.body]),
        freedom: match bone.joint {
            JointKind::Hinge(freedom) => freedom.to_c(),
            _ => Freedom::FREE.to_c(),
        },
        swing_twist: match bone.joint {
            JointKind::SwingTwist(settings) => settings.to_c(),
            _ => SwingTwist::default().to_c(),
        },
    }
}

/// A skeleton, which any number of ragdolls may be made from.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysRagdollDesc {
    /// The size of this struct in bytes, which its default sets.
    pub size: u32,
    /// The bones, each after its parent. A bone and its parent do not collide; all others do.
    pub bones: In<AnyphysBoneDesc>,
    /// How many there are in `bones`.
    pub bone_count: usize,
    /// Where the ragdoll's frame is put in the world. Default: at the origin.
    pub pose: AnyphysPose,
}

from_c! {
    AnyphysRagdollDesc => RagdollDesc, |_| RagdollDesc::default(),
    { pose }
    descriptors { bones * bone_count }
}

to_c! {
    RagdollDesc => AnyphysRagdollDesc
    { pose }
    lists { bones * bone_count }
    other |_| { size: size_of::<AnyphysRagdollDesc>() as u32 }
}

descriptor!(AnyphysRagdollDesc, RagdollDesc::default().to_c());

/// Writes the defaults of an `AnyphysRagdollDesc` of `size` bytes.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_ragdoll_desc_init(
    desc: Out<AnyphysRagdollDesc>,
    size: usize,
) -> AnyphysStatus {
    guard(|| desc.initialize("desc", size, Descriptor::initial()))
}

/// A human figure of 12 capsules, `height` metres tall (0.1 to 20) and of `mass` kg (0.01 to 1e6),
/// standing on the origin with its arms out along X, facing +Z.
///
/// Its bones are `pelvis`, `belly`, `chest` and `head`, then `upperArm`, `forearm`, `thigh` and
/// `shin` with `Left` appended, then the same with `Right`. At rest no body is rotated. `desc` must
/// have its size already.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_ragdoll_desc_make_humanoid(
    height: f32,
    mass: f32,
    desc: Out<AnyphysRagdollDesc>,
) -> AnyphysStatus {
    guard(|| desc.put_descriptor("desc", RagdollDesc::humanoid(height, mass)?))
}

/// The bodies and joints of one ragdoll. They are ordinary ones, and this is only their list.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysRagdoll {
    /// The handle as a number; 0 is none.
    pub bits: u64,
}

handle!(AnyphysRagdoll, RAGDOLLS: Arc<Ragdoll>, "ragdoll");

impl AnyphysRagdoll {
    pub(crate) fn get(self) -> Outcome<Arc<Ragdoll>> {
        self.read("ragdoll")
    }
}

/// Creates a body for each bone, and a joint for each that has a parent. The ragdoll is limp. The
/// caller destroys its handle.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_create_ragdoll(
    world: AnyphysWorld,
    desc: In<AnyphysRagdollDesc>,
    ragdoll: Out<AnyphysRagdoll>,
) -> AnyphysStatus {
    world.write(|world| {
        let desc = desc.descriptor("desc")?;
        ragdoll.fill("ragdoll", || Ok(AnyphysRagdoll::new(world.create_ragdoll(&desc)?.into())))
    })
}

/// Removes a ragdoll's bodies, and with them its joints. The handle stays.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_remove_ragdoll(
    world: AnyphysWorld,
    ragdoll: AnyphysRagdoll,
) -> AnyphysStatus {
    world.write(|world| Ok(world.remove_ragdoll(&*ragdoll.get()?)?))
}

/// Sets a ragdoll's motors to pull toward a pose: one rotation for each bone's body, all in any one
/// frame. Only how each lies to its parent counts, so nothing holds the ragdoll upright.
///
/// `spring` is measured against all the bones that hang from a joint, and `max_torque` is in newton
/// metres. Call it again whenever the pose changes. `max_torque` may be `ANYPHYS_UNSET`.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_drive_ragdoll(
    world: AnyphysWorld,
    ragdoll: AnyphysRagdoll,
    rotations: In<AnyphysQuat>,
    rotation_count: usize,
    spring: AnyphysSpring,
    max_torque: f32,
) -> AnyphysStatus {
    world.write(|world| {
        Ok(world.drive_ragdoll(
            &*ragdoll.get()?,
            &rotations.list::<Quat>(rotation_count, "rotations")?,
            spring.read("spring")?,
            max_torque.read("max_torque")?,
        )?)
    })
}

/// Switches a ragdoll's motors off.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_relax_ragdoll(
    world: AnyphysWorld,
    ragdoll: AnyphysRagdoll,
) -> AnyphysStatus {
    world.write(|world| Ok(world.relax_ragdoll(&*ragdoll.get()?)?))
}

/// Each bone's body.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_ragdoll_get_bodies(
    ragdoll: AnyphysRagdoll,
    bodies: Out<AnyphysBodyId>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    guard(|| Buffer::new("bodies", bodies, capacity, stride)?.put(count, &ragdoll.get()?.bodies))
}

/// Each bone's joint to its parent, or zero.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_ragdoll_get_joints(
    ragdoll: AnyphysRagdoll,
    joints: Out<AnyphysJointId>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    guard(|| Buffer::new("joints", joints, capacity, stride)?.put(count, &ragdoll.get()?.joints))
}

/// Destroys the list. The bodies and joints stay in their world.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_ragdoll_destroy(ragdoll: AnyphysRagdoll) -> AnyphysStatus {
    guard(|| ragdoll.remove().map(drop))
}
