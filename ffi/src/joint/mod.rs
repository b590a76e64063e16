//! Joints.

mod desc;
mod freedom;

use crate::boundary::{Buffer, ReadC};
use crate::{
    AnyphysBodyId, AnyphysJointId, AnyphysPose, AnyphysStatus, AnyphysVec3, AnyphysWorld, Enum, In,
    Out,
};

pub use self::desc::*;
pub use self::freedom::*;

/// Creates a joint and wakes its bodies.
///
/// It rests while one of them is disabled or neither is dynamic, and is removed with either.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_create_joint(
    world: AnyphysWorld,
    desc: In<AnyphysJointDesc>,
    joint: Out<AnyphysJointId>,
) -> AnyphysStatus {
    world.write(|world| joint.fill("joint", || Ok(world.create_joint(desc.descriptor("desc")?)?)))
}

/// Removes a joint and wakes its bodies.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_remove_joint(
    world: AnyphysWorld,
    joint: AnyphysJointId,
) -> AnyphysStatus {
    world.write(|world| Ok(world.remove_joint(joint.id()?)?))
}

/// Every joint, enabled or not, in the order of their ids.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_get_joints(
    world: AnyphysWorld,
    joints: Out<AnyphysJointId>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    world.read(|world| {
        Buffer::new("joints", joints, capacity, stride)?
            .put(count, world.joints().map(|view| view.id()))
    })
}

/// How many joints there are, enabled or not.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_get_joint_count(
    world: AnyphysWorld,
    count: Out<usize>,
) -> AnyphysStatus {
    world.read(|world| count.put("count", world.joint_count()))
}

/// The joints of a body, in the order in which they were made.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_get_joints_of(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    joints: Out<AnyphysJointId>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    world.read(|world| {
        Buffer::new("joints", joints, capacity, stride)?.put(count, world.joints_of(body.id()?)?)
    })
}

/// Returns `ANYPHYS_STATUS_OK` if the id names a joint of this world.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_joint_check(world: AnyphysWorld, joint: AnyphysJointId) -> AnyphysStatus {
    world.read(|world| Ok(world.joint(joint.id()?).map(drop)?))
}

/// Its first body; zero for the world.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_joint_get_first(
    world: AnyphysWorld,
    joint: AnyphysJointId,
    first: Out<AnyphysBodyId>,
) -> AnyphysStatus {
    world.read(|world| first.put("first", world.joint(joint.id()?)?.first()))
}

/// Its second body.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_joint_get_second(
    world: AnyphysWorld,
    joint: AnyphysJointId,
    second: Out<AnyphysBodyId>,
) -> AnyphysStatus {
    world.read(|world| second.put("second", world.joint(joint.id()?)?.second()))
}

/// Its kind. The settings of that are in its descriptor.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_joint_get_kind(
    world: AnyphysWorld,
    joint: AnyphysJointId,
    kind: Out<Enum<AnyphysJointKind>>,
) -> AnyphysStatus {
    world.read(|world| kind.put("kind", world.joint(joint.id()?)?.kind()))
}

/// Its frame in each body, or for the world in world space. `frames` has room for two.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_joint_get_frames(
    world: AnyphysWorld,
    joint: AnyphysJointId,
    frames: Out<[AnyphysPose; 2]>,
) -> AnyphysStatus {
    world.read(|world| frames.put("frames", world.joint(joint.id()?)?.frames()))
}

/// Its frames in world space. `frames` has room for two.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_joint_get_world_frames(
    world: AnyphysWorld,
    joint: AnyphysJointId,
    frames: Out<[AnyphysPose; 2]>,
) -> AnyphysStatus {
    world.read(|world| frames.put("frames", world.joint(joint.id()?)?.world_frames()))
}

/// A hinge's angle or a swing-twist joint's twist, in radians; a slider's travel or the length of a
/// pulley's rope, in metres; for any other kind, the distance between its origins.
///
/// An angle lies within half a turn of the middle of its limit, or without one of zero.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_joint_get_position(
    world: AnyphysWorld,
    joint: AnyphysJointId,
    position: Out<f32>,
) -> AnyphysStatus {
    world.read(|world| position.put("position", world.joint(joint.id()?)?.position()))
}

/// The rate of `position`, in rad/s or m/s.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_joint_get_velocity(
    world: AnyphysWorld,
    joint: AnyphysJointId,
    velocity: Out<f32>,
) -> AnyphysStatus {
    world.read(|world| velocity.put("velocity", world.joint(joint.id()?)?.velocity()))
}

/// Where the second frame is on one degree of freedom of the first, in metres or radians.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_joint_get_position_of(
    world: AnyphysWorld,
    joint: AnyphysJointId,
    axis: Enum<AnyphysJointAxis>,
    position: Out<f32>,
) -> AnyphysStatus {
    world.read(|world| {
        position.put("position", world.joint(joint.id()?)?.position_of(axis.read("axis")?))
    })
}

/// How fast the second frame moves along or about an axis of the first, in m/s or rad/s.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_joint_get_velocity_of(
    world: AnyphysWorld,
    joint: AnyphysJointId,
    axis: Enum<AnyphysJointAxis>,
    velocity: Out<f32>,
) -> AnyphysStatus {
    world.read(|world| {
        velocity.put("velocity", world.joint(joint.id()?)?.velocity_of(axis.read("axis")?))
    })
}

/// The angle between the X axes of its frames, in radians from 0 to π.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_joint_get_swing(
    world: AnyphysWorld,
    joint: AnyphysJointId,
    swing: Out<f32>,
) -> AnyphysStatus {
    world.read(|world| swing.put("swing", world.joint(joint.id()?)?.swing()))
}

/// The force and torque that it put on its second body, motors and friction included, as the mean
/// over the last substep. Sleeping keeps them; a joint that is off or new has none.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_joint_get_reaction(
    world: AnyphysWorld,
    joint: AnyphysJointId,
    reaction: Out<AnyphysReaction>,
) -> AnyphysStatus {
    world.read(|world| reaction.put("reaction", world.joint(joint.id()?)?.reaction()))
}

/// Whether it is switched on. Breaking switches it off.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_joint_is_enabled(
    world: AnyphysWorld,
    joint: AnyphysJointId,
    enabled: Out<bool>,
) -> AnyphysStatus {
    world.read(|world| enabled.put("enabled", world.joint(joint.id()?)?.is_enabled()))
}

/// Whether its bodies collide with each other while it is on.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_joint_collides(
    world: AnyphysWorld,
    joint: AnyphysJointId,
    collides: Out<bool>,
) -> AnyphysStatus {
    world.read(|world| collides.put("collides", world.joint(joint.id()?)?.collides()))
}

/// The reaction force above which it breaks, in newtons. It is `ANYPHYS_UNSET` if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_joint_get_break_force(
    world: AnyphysWorld,
    joint: AnyphysJointId,
    break_force: Out<f32>,
) -> AnyphysStatus {
    world.read(|world| break_force.put("break_force", world.joint(joint.id()?)?.break_force()))
}

/// The reaction torque above which it breaks, in newton metres. It is `ANYPHYS_UNSET` if there is
/// none.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_joint_get_break_torque(
    world: AnyphysWorld,
    joint: AnyphysJointId,
    break_torque: Out<f32>,
) -> AnyphysStatus {
    world.read(|world| break_torque.put("break_torque", world.joint(joint.id()?)?.break_torque()))
}

/// The game's own number.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_joint_get_user_data(
    world: AnyphysWorld,
    joint: AnyphysJointId,
    user_data: Out<u64>,
) -> AnyphysStatus {
    world.read(|world| user_data.put("user_data", world.joint(joint.id()?)?.user_data()))
}

/// A description that creates a joint like this one as it is now. `desc` must have its size
/// already.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_joint_get_desc(
    world: AnyphysWorld,
    joint: AnyphysJointId,
    desc: Out<AnyphysJointDesc>,
) -> AnyphysStatus {
    world.read(|world| desc.put_descriptor("desc", world.joint(joint.id()?)?.desc()))
}

/// Replaces its kind and that kind's settings, such as a gear's ratio, with those in `desc`. The
/// other fields are not read, and the frames stay.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_joint_set_kind(
    world: AnyphysWorld,
    joint: AnyphysJointId,
    desc: In<AnyphysJointDesc>,
) -> AnyphysStatus {
    world.write(|world| Ok(world.joint_mut(joint.id()?)?.set_kind(desc.descriptor("desc")?)?))
}

/// Switches it on or off; switching it on also mends a broken one. While it is off its bodies
/// collide.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_joint_set_enabled(
    world: AnyphysWorld,
    joint: AnyphysJointId,
    enabled: bool,
) -> AnyphysStatus {
    world.write(|world| Ok(world.joint_mut(joint.id()?)?.set_enabled(enabled)?))
}

/// Sets its frame in each body, or for the world in world space.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_joint_set_frames(
    world: AnyphysWorld,
    joint: AnyphysJointId,
    first: AnyphysPose,
    second: AnyphysPose,
) -> AnyphysStatus {
    world.write(|world| Ok(world.joint_mut(joint.id()?)?.set_frames(first, second)?))
}

/// Sets the range of a hinge, a slider, a distance joint or the twist of a swing-twist joint. Pass
/// null for none.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_joint_set_limit(
    world: AnyphysWorld,
    joint: AnyphysJointId,
    limit: In<AnyphysLimit>,
) -> AnyphysStatus {
    world.write(|world| Ok(world.joint_mut(joint.id()?)?.set_limit(limit.optional("limit")?)?))
}

/// Sets the motor of a hinge or a slider. Pass null for none.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_joint_set_motor(
    world: AnyphysWorld,
    joint: AnyphysJointId,
    motor: In<AnyphysMotor>,
) -> AnyphysStatus {
    world.write(|world| Ok(world.joint_mut(joint.id()?)?.set_motor(motor.optional("motor")?)?))
}

/// Sets the friction of a slider, in newtons, or of a hinge or a swing-twist joint, in newton
/// metres.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_joint_set_friction(
    world: AnyphysWorld,
    joint: AnyphysJointId,
    friction: f32,
) -> AnyphysStatus {
    world.write(|world| Ok(world.joint_mut(joint.id()?)?.set_friction(friction)?))
}

/// Sets the largest swing of a swing-twist joint, in radians from 0 to π. Pass `ANYPHYS_UNSET` for
/// none.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_joint_set_swing(
    world: AnyphysWorld,
    joint: AnyphysJointId,
    swing: f32,
) -> AnyphysStatus {
    world.write(|world| Ok(world.joint_mut(joint.id()?)?.set_swing(swing.read("swing")?)?))
}

/// Sets the motor of a swing-twist joint. Pass null for none.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_joint_set_rotation_motor(
    world: AnyphysWorld,
    joint: AnyphysJointId,
    motor: In<AnyphysRotationMotor>,
) -> AnyphysStatus {
    world.write(|world| {
        Ok(world.joint_mut(joint.id()?)?.set_rotation_motor(motor.optional("motor")?)?)
    })
}

/// Sets one degree of freedom of a six-degree joint.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_joint_set_freedom(
    world: AnyphysWorld,
    joint: AnyphysJointId,
    axis: Enum<AnyphysJointAxis>,
    freedom: In<AnyphysFreedom>,
) -> AnyphysStatus {
    world.write(|world| {
        Ok(world
            .joint_mut(joint.id()?)?
            .set_freedom(axis.read("axis")?, freedom.value("freedom")?)?)
    })
}

/// Moves the target of a grab joint, in world space and metres.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_joint_set_target(
    world: AnyphysWorld,
    joint: AnyphysJointId,
    target: AnyphysVec3,
) -> AnyphysStatus {
    world.write(|world| Ok(world.joint_mut(joint.id()?)?.set_target(target)?))
}

/// Sets whether its two bodies collide with each other.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_joint_set_collide(
    world: AnyphysWorld,
    joint: AnyphysJointId,
    collide: bool,
) -> AnyphysStatus {
    world.write(|world| Ok(world.joint_mut(joint.id()?)?.set_collide(collide)?))
}

/// Sets the reaction force above which it breaks, in newtons. Pass `ANYPHYS_UNSET` for none.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_joint_set_break_force(
    world: AnyphysWorld,
    joint: AnyphysJointId,
    force: f32,
) -> AnyphysStatus {
    world.write(|world| Ok(world.joint_mut(joint.id()?)?.set_break_force(force.read("force")?)?))
}

/// Sets the reaction torque above which it breaks, in newton metres. Pass `ANYPHYS_UNSET` for none.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_joint_set_break_torque(
    world: AnyphysWorld,
    joint: AnyphysJointId,
    torque: f32,
) -> AnyphysStatus {
    world.write(|world| {
        Ok(world.joint_mut(joint.id()?)?.set_break_torque(torque.read("torque")?)?)
    })
}

/// Sets the game's own number. It wakes nothing.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_joint_set_user_data(
    world: AnyphysWorld,
    joint: AnyphysJointId,
    user_data: u64,
) -> AnyphysStatus {
    world.write(|world| Ok(world.joint_mut(joint.id()?)?.set_user_data(user_data)?))
}
