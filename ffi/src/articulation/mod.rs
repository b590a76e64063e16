//! Articulations.

mod desc;

use crate::boundary::Buffer;
use crate::{
    AnyphysArticulationId, AnyphysBodyId, AnyphysLimit, AnyphysMotor, AnyphysPose, AnyphysStatus,
    AnyphysVec3, AnyphysWorld, In, Out,
};

pub use self::desc::*;

/// Creates an articulation and its bodies.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_create_articulation(
    world: AnyphysWorld,
    desc: In<AnyphysArticulationDesc>,
    articulation: Out<AnyphysArticulationId>,
) -> AnyphysStatus {
    world.write(|world| {
        articulation
            .fill("articulation", || Ok(world.create_articulation(desc.descriptor("desc")?)?))
    })
}

/// Removes an articulation with its bodies and their joints.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_remove_articulation(
    world: AnyphysWorld,
    articulation: AnyphysArticulationId,
) -> AnyphysStatus {
    world.write(|world| Ok(world.remove_articulation(articulation.id()?)?))
}

/// Every articulation, enabled or not, in the order of their ids.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_get_articulations(
    world: AnyphysWorld,
    articulations: Out<AnyphysArticulationId>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    world.read(|world| {
        Buffer::new("articulations", articulations, capacity, stride)?
            .put(count, world.articulations().map(|view| view.id()))
    })
}

/// How many articulations there are, enabled or not.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_get_articulation_count(
    world: AnyphysWorld,
    count: Out<usize>,
) -> AnyphysStatus {
    world.read(|world| count.put("count", world.articulation_count()))
}

/// The articulation of which a body is the root or a link, or else zero.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_get_articulation_of(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    articulation: Out<AnyphysArticulationId>,
) -> AnyphysStatus {
    world.read(|world| articulation.put("articulation", world.articulation_of(body.id()?)?))
}

/// Returns `ANYPHYS_STATUS_OK` if the id names an articulation of this world.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_articulation_check(
    world: AnyphysWorld,
    articulation: AnyphysArticulationId,
) -> AnyphysStatus {
    world.read(|world| Ok(world.articulation(articulation.id()?).map(drop)?))
}

/// The body of its root.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_articulation_get_root(
    world: AnyphysWorld,
    articulation: AnyphysArticulationId,
    root: Out<AnyphysBodyId>,
) -> AnyphysStatus {
    world.read(|world| root.put("root", world.articulation(articulation.id()?)?.root()))
}

/// The body of each link.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_articulation_get_links(
    world: AnyphysWorld,
    articulation: AnyphysArticulationId,
    links: Out<AnyphysBodyId>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    world.read(|world| {
        Buffer::new("links", links, capacity, stride)?
            .put(count, world.articulation(articulation.id()?)?.links())
    })
}

/// The joint of the link with this index.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_articulation_get_link_joint(
    world: AnyphysWorld,
    articulation: AnyphysArticulationId,
    link: u32,
    joint: Out<AnyphysLinkJoint>,
) -> AnyphysStatus {
    world
        .read(|world| joint.put("joint", world.articulation(articulation.id()?)?.link_joint(link)?))
}

/// Each link's joint position, in metres or radians; zero for a fixed one.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_articulation_get_joint_positions(
    world: AnyphysWorld,
    articulation: AnyphysArticulationId,
    positions: Out<f32>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    world.read(|world| {
        Buffer::new("positions", positions, capacity, stride)?
            .put(count, world.articulation(articulation.id()?)?.joint_positions())
    })
}

/// Each link's joint velocity, in m/s or rad/s.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_articulation_get_joint_velocities(
    world: AnyphysWorld,
    articulation: AnyphysArticulationId,
    velocities: Out<f32>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    world.read(|world| {
        Buffer::new("velocities", velocities, capacity, stride)?
            .put(count, world.articulation(articulation.id()?)?.joint_velocities())
    })
}

/// Whether it is in the simulation.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_articulation_is_enabled(
    world: AnyphysWorld,
    articulation: AnyphysArticulationId,
    enabled: Out<bool>,
) -> AnyphysStatus {
    world.read(|world| enabled.put("enabled", world.articulation(articulation.id()?)?.is_enabled()))
}

/// The game's own number.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_articulation_get_user_data(
    world: AnyphysWorld,
    articulation: AnyphysArticulationId,
    user_data: Out<u64>,
) -> AnyphysStatus {
    world.read(|world| {
        user_data.put("user_data", world.articulation(articulation.id()?)?.user_data())
    })
}

/// A description that creates an articulation like this one as it is now. `desc` must have its size
/// already.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_articulation_get_desc(
    world: AnyphysWorld,
    articulation: AnyphysArticulationId,
    desc: Out<AnyphysArticulationDesc>,
) -> AnyphysStatus {
    world.read(|world| desc.put_descriptor("desc", world.articulation(articulation.id()?)?.desc()))
}

/// Takes it and its bodies out of the simulation and of queries, or puts them back.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_articulation_set_enabled(
    world: AnyphysWorld,
    articulation: AnyphysArticulationId,
    enabled: bool,
) -> AnyphysStatus {
    world.write(|world| Ok(world.articulation_mut(articulation.id()?)?.set_enabled(enabled)?))
}

/// Teleports the root, and the links with it.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_articulation_set_root_pose(
    world: AnyphysWorld,
    articulation: AnyphysArticulationId,
    pose: AnyphysPose,
) -> AnyphysStatus {
    world.write(|world| Ok(world.articulation_mut(articulation.id()?)?.set_root_pose(pose)?))
}

/// Sets the velocity of a free root's centre of mass, in m/s, and its spin, in rad/s.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_articulation_set_root_velocity(
    world: AnyphysWorld,
    articulation: AnyphysArticulationId,
    linear: AnyphysVec3,
    angular: AnyphysVec3,
) -> AnyphysStatus {
    world.write(|world| {
        Ok(world.articulation_mut(articulation.id()?)?.set_root_velocity(linear, angular)?)
    })
}

/// Teleports the links to one joint position each, in metres or radians, at most 1e9 in size. The
/// values for fixed links and for those that mimic others are ignored.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_articulation_set_joint_positions(
    world: AnyphysWorld,
    articulation: AnyphysArticulationId,
    positions: In<f32>,
    position_count: usize,
) -> AnyphysStatus {
    world.write(|world| {
        Ok(world
            .articulation_mut(articulation.id()?)?
            .set_joint_positions(&positions.list::<f32>(position_count, "positions")?)?)
    })
}

/// Sets one joint velocity for each link, in m/s or rad/s, in the same manner.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_articulation_set_joint_velocities(
    world: AnyphysWorld,
    articulation: AnyphysArticulationId,
    velocities: In<f32>,
    velocity_count: usize,
) -> AnyphysStatus {
    world.write(|world| {
        Ok(world
            .articulation_mut(articulation.id()?)?
            .set_joint_velocities(&velocities.list::<f32>(velocity_count, "velocities")?)?)
    })
}

/// Drives a link's joint during the next step, with a force in newtons or a torque in newton
/// metres. Its parent gets the opposite.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_articulation_apply_joint_effort(
    world: AnyphysWorld,
    articulation: AnyphysArticulationId,
    link: u32,
    effort: f32,
) -> AnyphysStatus {
    world.write(|world| {
        Ok(world.articulation_mut(articulation.id()?)?.apply_joint_effort(link, effort)?)
    })
}

/// Sets a link's limit, which is hard. Pass null for none.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_articulation_set_limit(
    world: AnyphysWorld,
    articulation: AnyphysArticulationId,
    link: u32,
    limit: In<AnyphysLimit>,
) -> AnyphysStatus {
    world.write(|world| {
        Ok(world.articulation_mut(articulation.id()?)?.set_limit(link, limit.optional("limit")?)?)
    })
}

/// Sets a link's motor. Its spring is measured against all that hangs from the joint. Pass null for
/// none.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_articulation_set_motor(
    world: AnyphysWorld,
    articulation: AnyphysArticulationId,
    link: u32,
    motor: In<AnyphysMotor>,
) -> AnyphysStatus {
    world.write(|world| {
        Ok(world.articulation_mut(articulation.id()?)?.set_motor(link, motor.optional("motor")?)?)
    })
}

/// Sets a link's friction, in newtons or newton metres.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_articulation_set_friction(
    world: AnyphysWorld,
    articulation: AnyphysArticulationId,
    link: u32,
    friction: f32,
) -> AnyphysStatus {
    world.write(|world| {
        Ok(world.articulation_mut(articulation.id()?)?.set_friction(link, friction)?)
    })
}

/// Sets the game's own number. It wakes nothing.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_articulation_set_user_data(
    world: AnyphysWorld,
    articulation: AnyphysArticulationId,
    user_data: u64,
) -> AnyphysStatus {
    world.write(|world| Ok(world.articulation_mut(articulation.id()?)?.set_user_data(user_data)?))
}
