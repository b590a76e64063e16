//! Changing a body. Each change applies at once and wakes it.

use crate::boundary::ReadC;
use crate::{
    AnyphysBodyId, AnyphysBodyKind, AnyphysInertia, AnyphysPose, AnyphysQuat, AnyphysStatus,
    AnyphysVec3, AnyphysWorld, Enum, In,
};

/// Switches what moves it. It stops, unless it becomes dynamic. Its joints and contacts stay.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_set_kind(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    kind: Enum<AnyphysBodyKind>,
) -> AnyphysStatus {
    world.write(|world| Ok(world.body_mut(body.id()?)?.set_kind(kind.read("kind")?)?))
}

/// Takes it out of the simulation and of queries, or puts it back as it was. Its joints rest
/// meanwhile.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_set_enabled(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    enabled: bool,
) -> AnyphysStatus {
    world.write(|world| Ok(world.body_mut(body.id()?)?.set_enabled(enabled)?))
}

/// Teleports it. It keeps its velocity and pushes nothing on the way.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_set_pose(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    pose: AnyphysPose,
) -> AnyphysStatus {
    world.write(|world| Ok(world.body_mut(body.id()?)?.set_pose(pose)?))
}

/// Teleports its origin to `position`, in metres.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_set_position(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    position: AnyphysVec3,
) -> AnyphysStatus {
    world.write(|world| Ok(world.body_mut(body.id()?)?.set_position(position)?))
}

/// Turns it about its origin at once, to the quaternion `rotation`.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_set_rotation(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    rotation: AnyphysQuat,
) -> AnyphysStatus {
    world.write(|world| Ok(world.body_mut(body.id()?)?.set_rotation(rotation)?))
}

/// Makes the next step move this kinematic body to `target`, pushing and carrying what it touches.
/// There it stops, unless it gets another target or a velocity.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_set_target(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    target: AnyphysPose,
) -> AnyphysStatus {
    world.write(|world| Ok(world.body_mut(body.id()?)?.set_target(target)?))
}

/// Sets the velocity of its centre of mass, in m/s, within its locks and its cap. A fixed body
/// ignores it.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_set_linear_velocity(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    velocity: AnyphysVec3,
) -> AnyphysStatus {
    world.write(|world| Ok(world.body_mut(body.id()?)?.set_linear_velocity(velocity)?))
}

/// Sets its spin, in rad/s, within its locks and its cap. A fixed body ignores it.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_set_angular_velocity(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    velocity: AnyphysVec3,
) -> AnyphysStatus {
    world.write(|world| Ok(world.body_mut(body.id()?)?.set_angular_velocity(velocity)?))
}

/// Pushes its centre of mass during the next step, in newtons. Forces add up. Like torques and
/// impulses, they move only a dynamic body.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_apply_force(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    force: AnyphysVec3,
) -> AnyphysStatus {
    world.write(|world| Ok(world.body_mut(body.id()?)?.apply_force(force)?))
}

/// Pushes it at `point` during the next step, in newtons.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_apply_force_at(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    force: AnyphysVec3,
    point: AnyphysVec3,
) -> AnyphysStatus {
    world.write(|world| Ok(world.body_mut(body.id()?)?.apply_force_at(force, point)?))
}

/// Turns it during the next step, in newton metres.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_apply_torque(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    torque: AnyphysVec3,
) -> AnyphysStatus {
    world.write(|world| Ok(world.body_mut(body.id()?)?.apply_torque(torque)?))
}

/// Strikes its centre of mass, in N·s. The velocity changes at once.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_apply_impulse(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    impulse: AnyphysVec3,
) -> AnyphysStatus {
    world.write(|world| Ok(world.body_mut(body.id()?)?.apply_impulse(impulse)?))
}

/// Strikes it at `point`, in N·s.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_apply_impulse_at(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    impulse: AnyphysVec3,
    point: AnyphysVec3,
) -> AnyphysStatus {
    world.write(|world| Ok(world.body_mut(body.id()?)?.apply_impulse_at(impulse, point)?))
}

/// Changes its angular momentum at once, in N·m·s.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_apply_angular_impulse(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    impulse: AnyphysVec3,
) -> AnyphysStatus {
    world.write(|world| Ok(world.body_mut(body.id()?)?.apply_angular_impulse(impulse)?))
}

/// Sets its mass in kg, or with `ANYPHYS_UNSET` takes that of its colliders.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_set_mass(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    mass: f32,
) -> AnyphysStatus {
    world.write(|world| Ok(world.body_mut(body.id()?)?.set_mass(mass.read("mass")?)?))
}

/// Sets its centre of mass in its own frame, in metres, or with `ANYPHYS_UNSET_VEC3` takes that of
/// its colliders.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_set_center_of_mass(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    center: AnyphysVec3,
) -> AnyphysStatus {
    world.write(|world| {
        Ok(world.body_mut(body.id()?)?.set_center_of_mass(center.read("center")?)?)
    })
}

/// Sets its inertia, or with null takes that of its colliders.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_set_inertia(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    inertia: In<AnyphysInertia>,
) -> AnyphysStatus {
    world
        .write(|world| Ok(world.body_mut(body.id()?)?.set_inertia(inertia.optional("inertia")?)?))
}

/// Sets the rate `c`, in 1/s, at which its speed decays as `exp(-c t)`.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_set_linear_damping(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    rate: f32,
) -> AnyphysStatus {
    world.write(|world| Ok(world.body_mut(body.id()?)?.set_linear_damping(rate)?))
}

/// Sets the rate `c`, in 1/s, at which its spin decays as `exp(-c t)`.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_set_angular_damping(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    rate: f32,
) -> AnyphysStatus {
    world.write(|world| Ok(world.body_mut(body.id()?)?.set_angular_damping(rate)?))
}

/// Sets its factor on gravity, from -1000 to 1000.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_set_gravity_scale(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    scale: f32,
) -> AnyphysStatus {
    world.write(|world| Ok(world.body_mut(body.id()?)?.set_gravity_scale(scale)?))
}

/// Sets its `AnyphysAxisLocks`: the world axes along or about which it does not move.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_set_locks(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    locks: u32,
) -> AnyphysStatus {
    world.write(|world| Ok(world.body_mut(body.id()?)?.set_locks(locks.read("locks")?)?))
}

/// Sets a speed cap below the world's, in m/s. Pass `ANYPHYS_UNSET` for none.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_set_max_linear_speed(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    cap: f32,
) -> AnyphysStatus {
    world.write(|world| Ok(world.body_mut(body.id()?)?.set_max_linear_speed(cap.read("cap")?)?))
}

/// Sets a spin cap below the world's, in rad/s. Pass `ANYPHYS_UNSET` for none.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_set_max_angular_speed(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    cap: f32,
) -> AnyphysStatus {
    world.write(|world| Ok(world.body_mut(body.id()?)?.set_max_angular_speed(cap.read("cap")?)?))
}

/// Sets whether the gyroscopic force acts on it.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_set_gyroscopic(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    gyroscopic: bool,
) -> AnyphysStatus {
    world.write(|world| Ok(world.body_mut(body.id()?)?.set_gyroscopic(gyroscopic)?))
}

/// Sets whether continuous collision detection keeps it from passing through others.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_set_ccd(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    ccd: bool,
) -> AnyphysStatus {
    world.write(|world| Ok(world.body_mut(body.id()?)?.set_ccd(ccd)?))
}

/// Sets whether it falls asleep at rest.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_set_can_sleep(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    can_sleep: bool,
) -> AnyphysStatus {
    world.write(|world| Ok(world.body_mut(body.id()?)?.set_can_sleep(can_sleep)?))
}

/// Wakes a dynamic body, or stops it and puts it to sleep until something touches or changes it.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_set_sleeping(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    sleeping: bool,
) -> AnyphysStatus {
    world.write(|world| Ok(world.body_mut(body.id()?)?.set_sleeping(sleeping)?))
}

/// Wakes a dynamic body: short for `anyphys_body_set_sleeping` with false.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_wake(world: AnyphysWorld, body: AnyphysBodyId) -> AnyphysStatus {
    world.write(|world| Ok(world.body_mut(body.id()?)?.wake()?))
}

/// Sets the game's own number for it, without waking it.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_set_user_data(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    user_data: u64,
) -> AnyphysStatus {
    world.write(|world| Ok(world.body_mut(body.id()?)?.set_user_data(user_data)?))
}

/// Gives it a gravity of its own in m/s², or with `ANYPHYS_UNSET_VEC3` that of the world and
/// its fields. An `AnyphysBodyDesc` does not hold it.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_set_gravity(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    gravity: AnyphysVec3,
) -> AnyphysStatus {
    world.write(|world| Ok(world.body_mut(body.id()?)?.set_gravity(gravity.read("gravity")?)?))
}
