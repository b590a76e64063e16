//! Reading a body. Vectors are in world space unless a function says otherwise.

use crate::boundary::Buffer;
use crate::{
    AnyphysBodyDesc, AnyphysBodyId, AnyphysBodyKind, AnyphysBounds, AnyphysColliderId,
    AnyphysMassProperties, AnyphysPose, AnyphysQuat, AnyphysStatus, AnyphysTerrainId, AnyphysVec3,
    AnyphysWorld, Enum, Out,
};

/// Returns `ANYPHYS_STATUS_OK` if the id names a body of this world.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_check(world: AnyphysWorld, body: AnyphysBodyId) -> AnyphysStatus {
    world.read(|world| Ok(world.body(body.id()?).map(drop)?))
}

/// What moves it.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_get_kind(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    kind: Out<Enum<AnyphysBodyKind>>,
) -> AnyphysStatus {
    world.read(|world| kind.put("kind", world.body(body.id()?)?.kind()))
}

/// The pose of its origin.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_get_pose(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    pose: Out<AnyphysPose>,
) -> AnyphysStatus {
    world.read(|world| pose.put("pose", world.body(body.id()?)?.pose()))
}

/// The position of its origin, in metres.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_get_position(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    position: Out<AnyphysVec3>,
) -> AnyphysStatus {
    world.read(|world| position.put("position", world.body(body.id()?)?.position()))
}

/// Its rotation.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_get_rotation(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    rotation: Out<AnyphysQuat>,
) -> AnyphysStatus {
    world.read(|world| rotation.put("rotation", world.body(body.id()?)?.rotation()))
}

/// The velocity of its centre of mass, in m/s.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_get_linear_velocity(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    linear_velocity: Out<AnyphysVec3>,
) -> AnyphysStatus {
    world.read(|world| {
        linear_velocity.put("linear_velocity", world.body(body.id()?)?.linear_velocity())
    })
}

/// Its spin, in rad/s.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_get_angular_velocity(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    angular_velocity: Out<AnyphysVec3>,
) -> AnyphysStatus {
    world.read(|world| {
        angular_velocity.put("angular_velocity", world.body(body.id()?)?.angular_velocity())
    })
}

/// The velocity, in m/s, of the point of it that is at `point`.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_get_velocity_at(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    point: AnyphysVec3,
    velocity: Out<AnyphysVec3>,
) -> AnyphysStatus {
    world.read(|world| velocity.put("velocity", world.body(body.id()?)?.velocity_at(point)))
}

/// Its mass in kg, which it has also while it is not dynamic.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_get_mass(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    mass: Out<f32>,
) -> AnyphysStatus {
    world.read(|world| mass.put("mass", world.body(body.id()?)?.mass()))
}

/// Its centre of mass in world space, in metres.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_get_world_center_of_mass(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    world_center_of_mass: Out<AnyphysVec3>,
) -> AnyphysStatus {
    world.read(|world| {
        world_center_of_mass
            .put("world_center_of_mass", world.body(body.id()?)?.world_center_of_mass())
    })
}

/// Its mass, and its centre of mass and inertia in its own frame.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_get_mass_properties(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    mass_properties: Out<AnyphysMassProperties>,
) -> AnyphysStatus {
    world.read(|world| {
        mass_properties.put("mass_properties", world.body(body.id()?)?.mass_properties())
    })
}

/// Its energy of motion, in joules.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_get_kinetic_energy(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    kinetic_energy: Out<f32>,
) -> AnyphysStatus {
    world.read(|world| {
        kinetic_energy.put("kinetic_energy", world.body(body.id()?)?.kinetic_energy())
    })
}

/// The rate at which its speed decays, in 1/s.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_get_linear_damping(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    linear_damping: Out<f32>,
) -> AnyphysStatus {
    world.read(|world| {
        linear_damping.put("linear_damping", world.body(body.id()?)?.linear_damping())
    })
}

/// The rate at which its spin decays, in 1/s.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_get_angular_damping(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    angular_damping: Out<f32>,
) -> AnyphysStatus {
    world.read(|world| {
        angular_damping.put("angular_damping", world.body(body.id()?)?.angular_damping())
    })
}

/// Its factor on gravity.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_get_gravity_scale(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    gravity_scale: Out<f32>,
) -> AnyphysStatus {
    world.read(|world| gravity_scale.put("gravity_scale", world.body(body.id()?)?.gravity_scale()))
}

/// Its own `AnyphysAxisLocks`, without those of a planar world.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_get_locks(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    locks: Out<u32>,
) -> AnyphysStatus {
    world.read(|world| locks.put("locks", world.body(body.id()?)?.locks()))
}

/// Its own speed cap, in m/s. It is `ANYPHYS_UNSET` if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_get_max_linear_speed(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    max_linear_speed: Out<f32>,
) -> AnyphysStatus {
    world.read(|world| {
        max_linear_speed.put("max_linear_speed", world.body(body.id()?)?.max_linear_speed())
    })
}

/// Its own spin cap, in rad/s. It is `ANYPHYS_UNSET` if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_get_max_angular_speed(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    max_angular_speed: Out<f32>,
) -> AnyphysStatus {
    world.read(|world| {
        max_angular_speed.put("max_angular_speed", world.body(body.id()?)?.max_angular_speed())
    })
}

/// Whether the gyroscopic force acts on it.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_is_gyroscopic(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    gyroscopic: Out<bool>,
) -> AnyphysStatus {
    world.read(|world| gyroscopic.put("gyroscopic", world.body(body.id()?)?.is_gyroscopic()))
}

/// Whether it has continuous collision detection.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_has_ccd(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    ccd: Out<bool>,
) -> AnyphysStatus {
    world.read(|world| ccd.put("ccd", world.body(body.id()?)?.has_ccd()))
}

/// Whether it falls asleep at rest, if its world lets it.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_can_sleep(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    can_sleep: Out<bool>,
) -> AnyphysStatus {
    world.read(|world| can_sleep.put("can_sleep", world.body(body.id()?)?.can_sleep()))
}

/// Whether it is asleep. Only an enabled dynamic body ever is.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_is_sleeping(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    sleeping: Out<bool>,
) -> AnyphysStatus {
    world.read(|world| sleeping.put("sleeping", world.body(body.id()?)?.is_sleeping()))
}

/// Whether it takes part in the simulation and in queries.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_is_enabled(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    enabled: Out<bool>,
) -> AnyphysStatus {
    world.read(|world| enabled.put("enabled", world.body(body.id()?)?.is_enabled()))
}

/// The game's own number for it.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_get_user_data(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    user_data: Out<u64>,
) -> AnyphysStatus {
    world.read(|world| user_data.put("user_data", world.body(body.id()?)?.user_data()))
}

/// Its colliders, in the order in which they were added.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_get_colliders(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    colliders: Out<AnyphysColliderId>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    world.read(|world| {
        Buffer::new("colliders", colliders, capacity, stride)?
            .put(count, world.body(body.id()?)?.colliders())
    })
}

/// A box around its colliders, if it has any.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_get_bounds(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    bounds: Out<AnyphysBounds>,
    found: Out<bool>,
) -> AnyphysStatus {
    world.read(|world| bounds.put_some("bounds", found, world.body(body.id()?)?.bounds()))
}

/// A description that creates a body like this one as it is now. `desc` must have its size already.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_get_desc(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    desc: Out<AnyphysBodyDesc>,
) -> AnyphysStatus {
    world.read(|world| desc.put_descriptor("desc", world.body(body.id()?)?.desc()))
}

/// Its own gravity in m/s², if it has one. Otherwise it is `ANYPHYS_UNSET_VEC3`.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_get_gravity(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    gravity: Out<AnyphysVec3>,
) -> AnyphysStatus {
    world.read(|world| gravity.put("gravity", world.body(body.id()?)?.gravity()))
}

/// The terrain that it is a piece of, if any. Otherwise it is zero.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_get_terrain(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    terrain: Out<AnyphysTerrainId>,
) -> AnyphysStatus {
    world.read(|world| terrain.put("terrain", world.body(body.id()?)?.terrain()))
}
