//! Rigid bodies.

mod change;
mod desc;
mod read;

use anyphys::{BodyDesc, BodyId, World};

use crate::boundary::{Buffer, Outcome};
use crate::{AnyphysBodyId, AnyphysPose, AnyphysStatus, AnyphysVec3, AnyphysWorld, In, Out};

pub use self::change::*;
pub use self::desc::*;
pub use self::read::*;

/// Creates a body with its colliders. Queries see it at once.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_create_body(
    world: AnyphysWorld,
    desc: In<AnyphysBodyDesc>,
    body: Out<AnyphysBodyId>,
) -> AnyphysStatus {
    world.write(|world| body.fill("body", || Ok(world.create_body(desc.descriptor("desc")?)?)))
}

/// Creates `count` bodies and writes their ids, or creates none if one is refused. It is much
/// faster than one by one.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_create_bodies(
    world: AnyphysWorld,
    descs: In<AnyphysBodyDesc>,
    count: usize,
    bodies: Out<AnyphysBodyId>,
    stride: usize,
) -> AnyphysStatus {
    world.write(|world| {
        let buffer = Buffer::new("bodies", bodies, count, stride)?;
        buffer.write(world.create_bodies(descs.descriptors::<BodyDesc>(count, "descs")?)?);
        Ok(())
    })
}

/// Removes a body with its colliders and joints, and wakes what rested on it. Its contacts and
/// sensor visits end in the next step's events.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_remove_body(
    world: AnyphysWorld,
    body: AnyphysBodyId,
) -> AnyphysStatus {
    world.write(|world| Ok(world.remove_body(body.id()?)?))
}

/// Removes many bodies, or none if one id is refused or stands twice.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_remove_bodies(
    world: AnyphysWorld,
    bodies: In<AnyphysBodyId>,
    body_count: usize,
) -> AnyphysStatus {
    world.write(|world| Ok(world.remove_bodies(bodies.list::<BodyId>(body_count, "bodies")?)?))
}

/// Every body, enabled or not, in the order of their ids.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_get_bodies(
    world: AnyphysWorld,
    bodies: Out<AnyphysBodyId>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    world.read(|world| {
        Buffer::new("bodies", bodies, capacity, stride)?
            .put(count, world.bodies().map(|view| view.id()))
    })
}

/// The awake dynamic bodies and the enabled kinematic ones, in the order of their ids.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_get_awake_bodies(
    world: AnyphysWorld,
    bodies: Out<AnyphysBodyId>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    world.read(|world| {
        Buffer::new("bodies", bodies, capacity, stride)?
            .put(count, world.awake_bodies().map(|view| view.id()))
    })
}

/// How many bodies there are, enabled or not.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_get_body_count(
    world: AnyphysWorld,
    count: Out<usize>,
) -> AnyphysStatus {
    world.read(|world| count.put("count", world.body_count()))
}

/// Writes the poses of `count` bodies, or none if one id is refused.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_get_body_poses(
    world: AnyphysWorld,
    bodies: In<AnyphysBodyId>,
    count: usize,
    poses: Out<AnyphysPose>,
    stride: usize,
) -> AnyphysStatus {
    world.read(|world| {
        let buffer = Buffer::new("poses", poses, count, stride)?;
        buffer.write(views(world, bodies, count)?.iter().map(|body| body.pose()));
        Ok(())
    })
}

/// Writes the velocities of `count` bodies, in m/s and rad/s, or none if one id is refused.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_get_body_velocities(
    world: AnyphysWorld,
    bodies: In<AnyphysBodyId>,
    count: usize,
    linear: Out<AnyphysVec3>,
    angular: Out<AnyphysVec3>,
    stride: usize,
) -> AnyphysStatus {
    world.read(|world| {
        let linear = Buffer::new("linear", linear, count, stride)?;
        let angular = Buffer::new("angular", angular, count, stride)?;
        let bodies = views(world, bodies, count)?;
        linear.write(bodies.iter().map(|body| body.linear_velocity()));
        angular.write(bodies.iter().map(|body| body.angular_velocity()));
        Ok(())
    })
}

fn views(
    world: &World,
    bodies: In<AnyphysBodyId>,
    count: usize,
) -> Outcome<Vec<anyphys::Body<'_>>> {
    bodies.list(count, "bodies")?.into_iter().map(|body| Ok(world.body(body)?)).collect()
}
