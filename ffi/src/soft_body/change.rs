//! Changing a soft body. Each change wakes it, and pinned vertices ignore forces and velocities.

use anyphys::Vec3;

use crate::boundary::ReadC;
use crate::{
    AnyphysBodyId, AnyphysCollisionFilter, AnyphysSoftAnchor, AnyphysSoftBodyId,
    AnyphysSoftMaterial, AnyphysStatus, AnyphysVec3, AnyphysWorld, In,
};

/// Holds a vertex, in place of whatever held it.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_body_set_anchor(
    world: AnyphysWorld,
    soft_body: AnyphysSoftBodyId,
    anchor: In<AnyphysSoftAnchor>,
) -> AnyphysStatus {
    world.write(|world| {
        Ok(world.soft_body_mut(soft_body.id()?)?.set_anchor(anchor.value("anchor")?)?)
    })
}

/// Pins a vertex to the world, where it is.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_body_pin(
    world: AnyphysWorld,
    soft_body: AnyphysSoftBodyId,
    vertex: u32,
) -> AnyphysStatus {
    world.write(|world| Ok(world.soft_body_mut(soft_body.id()?)?.pin(vertex)?))
}

/// Pins a vertex to a point of the world, in metres. It moves there evenly during the next step,
/// and drags the body along.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_body_move_pin(
    world: AnyphysWorld,
    soft_body: AnyphysSoftBodyId,
    vertex: u32,
    point: AnyphysVec3,
) -> AnyphysStatus {
    world.write(|world| Ok(world.soft_body_mut(soft_body.id()?)?.move_pin(vertex, point)?))
}

/// Pins a vertex, where it is, to a body that carries it and does not feel it.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_body_pin_to(
    world: AnyphysWorld,
    soft_body: AnyphysSoftBodyId,
    vertex: u32,
    body: AnyphysBodyId,
) -> AnyphysStatus {
    world.write(|world| Ok(world.soft_body_mut(soft_body.id()?)?.pin_to(vertex, body.id()?)?))
}

/// Attaches a vertex, where it is, to a body, so that each pulls on the other.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_body_attach(
    world: AnyphysWorld,
    soft_body: AnyphysSoftBodyId,
    vertex: u32,
    body: AnyphysBodyId,
) -> AnyphysStatus {
    world.write(|world| Ok(world.soft_body_mut(soft_body.id()?)?.attach(vertex, body.id()?)?))
}

/// Frees a vertex from its pin or attachment, if it has one. It keeps its velocity.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_body_release(
    world: AnyphysWorld,
    soft_body: AnyphysSoftBodyId,
    vertex: u32,
) -> AnyphysStatus {
    world.write(|world| Ok(world.soft_body_mut(soft_body.id()?)?.release(vertex)?))
}

/// Adds a force in newtons for the next step, spread over the vertices by their mass.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_body_apply_force(
    world: AnyphysWorld,
    soft_body: AnyphysSoftBodyId,
    force: AnyphysVec3,
) -> AnyphysStatus {
    world.write(|world| Ok(world.soft_body_mut(soft_body.id()?)?.apply_force(force)?))
}

/// Adds a force in newtons on one vertex for the next step.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_body_apply_vertex_force(
    world: AnyphysWorld,
    soft_body: AnyphysSoftBodyId,
    vertex: u32,
    force: AnyphysVec3,
) -> AnyphysStatus {
    world.write(|world| {
        Ok(world.soft_body_mut(soft_body.id()?)?.apply_vertex_force(vertex, force)?)
    })
}

/// Applies an impulse in N·s at once, spread over the vertices by their mass.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_body_apply_impulse(
    world: AnyphysWorld,
    soft_body: AnyphysSoftBodyId,
    impulse: AnyphysVec3,
) -> AnyphysStatus {
    world.write(|world| Ok(world.soft_body_mut(soft_body.id()?)?.apply_impulse(impulse)?))
}

/// Applies an impulse in N·s to one vertex at once.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_body_apply_vertex_impulse(
    world: AnyphysWorld,
    soft_body: AnyphysSoftBodyId,
    vertex: u32,
    impulse: AnyphysVec3,
) -> AnyphysStatus {
    world.write(|world| {
        Ok(world.soft_body_mut(soft_body.id()?)?.apply_vertex_impulse(vertex, impulse)?)
    })
}

/// Gives every vertex this velocity, in m/s.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_body_set_velocity(
    world: AnyphysWorld,
    soft_body: AnyphysSoftBodyId,
    velocity: AnyphysVec3,
) -> AnyphysStatus {
    world.write(|world| Ok(world.soft_body_mut(soft_body.id()?)?.set_velocity(velocity)?))
}

/// Teleports each vertex, in metres, with any pin that it has to the world. The velocities and the
/// rest shape stay. It costs as much as creating the body.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_body_set_vertex_positions(
    world: AnyphysWorld,
    soft_body: AnyphysSoftBodyId,
    positions: In<AnyphysVec3>,
    position_count: usize,
) -> AnyphysStatus {
    world.write(|world| {
        Ok(world
            .soft_body_mut(soft_body.id()?)?
            .set_vertex_positions(&positions.list::<Vec3>(position_count, "positions")?)?)
    })
}

/// Teleports every vertex by `offset` metres, as `anyphys_soft_body_set_vertex_positions` does.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_body_translate(
    world: AnyphysWorld,
    soft_body: AnyphysSoftBodyId,
    offset: AnyphysVec3,
) -> AnyphysStatus {
    world.write(|world| Ok(world.soft_body_mut(soft_body.id()?)?.translate(offset)?))
}

/// Sets the pressure of the gas inside at the rest volume, in Pa from 0 to 1e9.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_body_set_pressure(
    world: AnyphysWorld,
    soft_body: AnyphysSoftBodyId,
    pressure: f32,
) -> AnyphysStatus {
    world.write(|world| Ok(world.soft_body_mut(soft_body.id()?)?.set_pressure(pressure)?))
}

/// Sets its material. It costs as much as creating the body.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_body_set_material(
    world: AnyphysWorld,
    soft_body: AnyphysSoftBodyId,
    material: In<AnyphysSoftMaterial>,
) -> AnyphysStatus {
    world.write(|world| {
        Ok(world.soft_body_mut(soft_body.id()?)?.set_material(material.value("material")?)?)
    })
}

/// Sets what it touches. It costs as much as creating the body.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_body_set_filter(
    world: AnyphysWorld,
    soft_body: AnyphysSoftBodyId,
    filter: AnyphysCollisionFilter,
) -> AnyphysStatus {
    world.write(|world| {
        Ok(world.soft_body_mut(soft_body.id()?)?.set_filter(filter.read("filter")?)?)
    })
}

/// Takes it out of the simulation and of queries, or puts it back as it was.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_body_set_enabled(
    world: AnyphysWorld,
    soft_body: AnyphysSoftBodyId,
    enabled: bool,
) -> AnyphysStatus {
    world.write(|world| Ok(world.soft_body_mut(soft_body.id()?)?.set_enabled(enabled)?))
}

/// Sets the game's number for it. This wakes nothing.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_body_set_user_data(
    world: AnyphysWorld,
    soft_body: AnyphysSoftBodyId,
    user_data: u64,
) -> AnyphysStatus {
    world.write(|world| Ok(world.soft_body_mut(soft_body.id()?)?.set_user_data(user_data)?))
}

/// Wakes it, or restarts its countdown to sleep.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_body_wake(
    world: AnyphysWorld,
    soft_body: AnyphysSoftBodyId,
) -> AnyphysStatus {
    world.write(|world| Ok(world.soft_body_mut(soft_body.id()?)?.wake()?))
}
