//! Colliders.

mod desc;
mod layers;

use anyphys::ColliderDesc;

use crate::boundary::{Buffer, ReadC};
use crate::{
    AnyphysBodyId, AnyphysBounds, AnyphysColliderId, AnyphysPose, AnyphysShape, AnyphysStatus,
    AnyphysVec3, AnyphysWorld, In, Out,
};

pub use self::desc::*;
pub use self::layers::*;

/// Adds a collider to a body. The body's mass follows.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_create_collider(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    desc: In<AnyphysColliderDesc>,
    collider: Out<AnyphysColliderId>,
) -> AnyphysStatus {
    world.write(|world| {
        collider.fill("collider", || {
            Ok(world.create_collider(body.id()?, desc.descriptor::<ColliderDesc>("desc")?)?)
        })
    })
}

/// Removes a collider from its body. Its contacts and sensor visits end in the next step's events,
/// and the body's mass follows.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_remove_collider(
    world: AnyphysWorld,
    collider: AnyphysColliderId,
) -> AnyphysStatus {
    world.write(|world| Ok(world.remove_collider(collider.id()?)?))
}

/// Every collider, in the order of their ids.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_get_colliders(
    world: AnyphysWorld,
    colliders: Out<AnyphysColliderId>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    world.read(|world| {
        Buffer::new("colliders", colliders, capacity, stride)?
            .put(count, world.colliders().map(|view| view.id()))
    })
}

/// How many colliders there are, on enabled bodies or not.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_get_collider_count(
    world: AnyphysWorld,
    count: Out<usize>,
) -> AnyphysStatus {
    world.read(|world| count.put("count", world.collider_count()))
}

/// Returns `ANYPHYS_STATUS_OK` if the id names a collider of this world.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_collider_check(
    world: AnyphysWorld,
    collider: AnyphysColliderId,
) -> AnyphysStatus {
    world.read(|world| Ok(world.collider(collider.id()?).map(drop)?))
}

/// Its body.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_collider_get_body(
    world: AnyphysWorld,
    collider: AnyphysColliderId,
    body: Out<AnyphysBodyId>,
) -> AnyphysStatus {
    world.read(|world| body.put("body", world.collider(collider.id()?)?.body()))
}

/// All its settings as they are now. `desc` must have its size already.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_collider_get_desc(
    world: AnyphysWorld,
    collider: AnyphysColliderId,
    desc: Out<AnyphysColliderDesc>,
) -> AnyphysStatus {
    world.read(|world| desc.put_descriptor("desc", world.collider(collider.id()?)?.desc()))
}

/// Its shape. The handle is a new one, which the caller destroys.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_collider_get_shape(
    world: AnyphysWorld,
    collider: AnyphysColliderId,
    shape: Out<AnyphysShape>,
) -> AnyphysStatus {
    world.read(|world| {
        shape.fill("shape", || {
            Ok(AnyphysShape::new(world.collider(collider.id()?)?.shape().clone()))
        })
    })
}

/// Its pose in its body's frame.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_collider_get_pose(
    world: AnyphysWorld,
    collider: AnyphysColliderId,
    pose: Out<AnyphysPose>,
) -> AnyphysStatus {
    world.read(|world| pose.put("pose", world.collider(collider.id()?)?.pose()))
}

/// Its pose in world space.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_collider_get_world_pose(
    world: AnyphysWorld,
    collider: AnyphysColliderId,
    world_pose: Out<AnyphysPose>,
) -> AnyphysStatus {
    world.read(|world| world_pose.put("world_pose", world.collider(collider.id()?)?.world_pose()))
}

/// A box around it, in world space.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_collider_get_bounds(
    world: AnyphysWorld,
    collider: AnyphysColliderId,
    bounds: Out<AnyphysBounds>,
) -> AnyphysStatus {
    world.read(|world| bounds.put("bounds", world.collider(collider.id()?)?.bounds()))
}

/// Its friction and restitution.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_collider_get_material(
    world: AnyphysWorld,
    collider: AnyphysColliderId,
    material: Out<AnyphysMaterial>,
) -> AnyphysStatus {
    world.read(|world| material.put("material", world.collider(collider.id()?)?.material()))
}

/// Which colliders it touches.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_collider_get_filter(
    world: AnyphysWorld,
    collider: AnyphysColliderId,
    filter: Out<AnyphysCollisionFilter>,
) -> AnyphysStatus {
    world.read(|world| filter.put("filter", world.collider(collider.id()?)?.filter()))
}

/// Whether it is a sensor.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_collider_is_sensor(
    world: AnyphysWorld,
    collider: AnyphysColliderId,
    sensor: Out<bool>,
) -> AnyphysStatus {
    world.read(|world| sensor.put("sensor", world.collider(collider.id()?)?.is_sensor()))
}

/// The game's own number for it.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_collider_get_user_data(
    world: AnyphysWorld,
    collider: AnyphysColliderId,
    user_data: Out<u64>,
) -> AnyphysStatus {
    world.read(|world| user_data.put("user_data", world.collider(collider.id()?)?.user_data()))
}

/// Replaces its shape.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_collider_set_shape(
    world: AnyphysWorld,
    collider: AnyphysColliderId,
    shape: AnyphysShape,
) -> AnyphysStatus {
    world.write(|world| Ok(world.collider_mut(collider.id()?)?.set_shape(&shape.read("shape")?)?))
}

/// Sets its pose in its body's frame.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_collider_set_pose(
    world: AnyphysWorld,
    collider: AnyphysColliderId,
    pose: AnyphysPose,
) -> AnyphysStatus {
    world.write(|world| Ok(world.collider_mut(collider.id()?)?.set_pose(pose)?))
}

/// Sets its friction and restitution.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_collider_set_material(
    world: AnyphysWorld,
    collider: AnyphysColliderId,
    material: In<AnyphysMaterial>,
) -> AnyphysStatus {
    world.write(|world| {
        Ok(world.collider_mut(collider.id()?)?.set_material(material.value("material")?)?)
    })
}

/// Sets its density, in kg/m³.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_collider_set_density(
    world: AnyphysWorld,
    collider: AnyphysColliderId,
    density: f32,
) -> AnyphysStatus {
    world.write(|world| Ok(world.collider_mut(collider.id()?)?.set_density(density)?))
}

/// Sets which colliders it touches.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_collider_set_filter(
    world: AnyphysWorld,
    collider: AnyphysColliderId,
    filter: AnyphysCollisionFilter,
) -> AnyphysStatus {
    world.write(|world| {
        Ok(world.collider_mut(collider.id()?)?.set_filter(filter.read("filter")?)?)
    })
}

/// Makes it a sensor, or solid.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_collider_set_sensor(
    world: AnyphysWorld,
    collider: AnyphysColliderId,
    sensor: bool,
) -> AnyphysStatus {
    world.write(|world| Ok(world.collider_mut(collider.id()?)?.set_sensor(sensor)?))
}

/// Sets the velocity of its surface in its own frame, in m/s.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_collider_set_surface_velocity(
    world: AnyphysWorld,
    collider: AnyphysColliderId,
    velocity: AnyphysVec3,
) -> AnyphysStatus {
    world.write(|world| Ok(world.collider_mut(collider.id()?)?.set_surface_velocity(velocity)?))
}

/// Sets the only side from which it blocks, as a direction in its own frame. Pass
/// `ANYPHYS_UNSET_VEC3` for none.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_collider_set_one_way(
    world: AnyphysWorld,
    collider: AnyphysColliderId,
    side: AnyphysVec3,
) -> AnyphysStatus {
    world.write(|world| Ok(world.collider_mut(collider.id()?)?.set_one_way(side.read("side")?)?))
}

/// Sets whether its contacts are reported when they begin and end.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_collider_set_contact_events(
    world: AnyphysWorld,
    collider: AnyphysColliderId,
    enabled: bool,
) -> AnyphysStatus {
    world.write(|world| Ok(world.collider_mut(collider.id()?)?.set_contact_events(enabled)?))
}

/// Sets whether its contacts are reported in every step.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_collider_set_persisted_events(
    world: AnyphysWorld,
    collider: AnyphysColliderId,
    enabled: bool,
) -> AnyphysStatus {
    world.write(|world| Ok(world.collider_mut(collider.id()?)?.set_persisted_events(enabled)?))
}

/// Sets the impulse, in N·s, below which no contact begins or persists for its events.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_collider_set_impulse_threshold(
    world: AnyphysWorld,
    collider: AnyphysColliderId,
    impulse: f32,
) -> AnyphysStatus {
    world.write(|world| Ok(world.collider_mut(collider.id()?)?.set_impulse_threshold(impulse)?))
}

/// Sets the game's own number for it, without waking anything.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_collider_set_user_data(
    world: AnyphysWorld,
    collider: AnyphysColliderId,
    user_data: u64,
) -> AnyphysStatus {
    world.write(|world| Ok(world.collider_mut(collider.id()?)?.set_user_data(user_data)?))
}
