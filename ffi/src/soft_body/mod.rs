//! Soft bodies.

mod change;
mod desc;
mod mesh;

use crate::boundary::Buffer;
use crate::{
    AnyphysBounds, AnyphysCollisionFilter, AnyphysSoftBodyId, AnyphysStatus, AnyphysVec3,
    AnyphysWorld, Enum, In, Out,
};

pub use self::change::*;
pub use self::desc::*;
pub use self::mesh::*;

/// Creates a soft body.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_create_soft_body(
    world: AnyphysWorld,
    desc: In<AnyphysSoftBodyDesc>,
    soft_body: Out<AnyphysSoftBodyId>,
) -> AnyphysStatus {
    world.write(|world| {
        soft_body.fill("soft_body", || Ok(world.create_soft_body(desc.descriptor("desc")?)?))
    })
}

/// Removes a soft body, and wakes what lay on it or hung from it.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_remove_soft_body(
    world: AnyphysWorld,
    soft_body: AnyphysSoftBodyId,
) -> AnyphysStatus {
    world.write(|world| Ok(world.remove_soft_body(soft_body.id()?)?))
}

/// Every soft body, enabled or not, in the order of their ids.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_get_soft_bodies(
    world: AnyphysWorld,
    soft_bodies: Out<AnyphysSoftBodyId>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    world.read(|world| {
        Buffer::new("soft_bodies", soft_bodies, capacity, stride)?
            .put(count, world.soft_bodies().map(|view| view.id()))
    })
}

/// How many soft bodies there are, enabled or not.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_get_soft_body_count(
    world: AnyphysWorld,
    count: Out<usize>,
) -> AnyphysStatus {
    world.read(|world| count.put("count", world.soft_body_count()))
}

/// Returns `ANYPHYS_STATUS_OK` if the id names a soft body of this world.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_body_check(
    world: AnyphysWorld,
    soft_body: AnyphysSoftBodyId,
) -> AnyphysStatus {
    world.read(|world| Ok(world.soft_body(soft_body.id()?).map(drop)?))
}

/// Fills a renderer's buffer with a position in metres and a unit normal for each vertex that the
/// mesh was made from, repeated ones included. A vertex with no triangle has a zero normal. Both
/// lists have the same capacity and stride, and `normals` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_body_copy_vertices(
    world: AnyphysWorld,
    soft_body: AnyphysSoftBodyId,
    positions: Out<AnyphysVec3>,
    normals: Out<AnyphysVec3>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    world.read(|world| {
        let buffer = Buffer::new("positions", positions, capacity, stride)?;
        count.check("count")?;
        let body = world.soft_body(soft_body.id()?)?;
        let (mesh, points) = (body.mesh(), body.vertex_positions());
        let sources = mesh.source_vertices().iter().map(|&vertex| vertex as usize);
        if !normals.is_null() {
            let values = sources.clone().map(|vertex| mesh.normal_at(points, vertex));
            Buffer::new("normals", normals, capacity, stride)?.write(values.take(capacity));
        }
        buffer.put(count, sources.map(|vertex| points[vertex]))
    })
}

/// The game's number for it.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_body_get_user_data(
    world: AnyphysWorld,
    soft_body: AnyphysSoftBodyId,
    user_data: Out<u64>,
) -> AnyphysStatus {
    world.read(|world| user_data.put("user_data", world.soft_body(soft_body.id()?)?.user_data()))
}

/// What simulates it: never `ANYPHYS_SOFT_SOLVER_AUTOMATIC`.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_body_get_solver(
    world: AnyphysWorld,
    soft_body: AnyphysSoftBodyId,
    solver: Out<Enum<AnyphysSoftSolver>>,
) -> AnyphysStatus {
    world.read(|world| solver.put("solver", world.soft_body(soft_body.id()?)?.solver()))
}

/// Its rest shape. The handle is a new one, which the caller destroys.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_body_get_mesh(
    world: AnyphysWorld,
    soft_body: AnyphysSoftBodyId,
    mesh: Out<AnyphysSoftMesh>,
) -> AnyphysStatus {
    world.read(|world| {
        mesh.fill("mesh", || {
            Ok(AnyphysSoftMesh::new(world.soft_body(soft_body.id()?)?.mesh().clone()))
        })
    })
}

/// How many vertices it has.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_body_get_vertex_count(
    world: AnyphysWorld,
    soft_body: AnyphysSoftBodyId,
    count: Out<usize>,
) -> AnyphysStatus {
    world.read(|world| count.put("count", world.soft_body(soft_body.id()?)?.vertex_count()))
}

/// Where each vertex is, in metres.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_body_get_vertex_positions(
    world: AnyphysWorld,
    soft_body: AnyphysSoftBodyId,
    positions: Out<AnyphysVec3>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    world.read(|world| {
        Buffer::new("positions", positions, capacity, stride)?
            .put(count, world.soft_body(soft_body.id()?)?.vertex_positions())
    })
}

/// Each vertex's velocity, in m/s.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_body_get_vertex_velocities(
    world: AnyphysWorld,
    soft_body: AnyphysSoftBodyId,
    velocities: Out<AnyphysVec3>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    world.read(|world| {
        Buffer::new("velocities", velocities, capacity, stride)?
            .put(count, world.soft_body(soft_body.id()?)?.vertex_velocities())
    })
}

/// Each vertex's mass, in kg.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_body_get_vertex_masses(
    world: AnyphysWorld,
    soft_body: AnyphysSoftBodyId,
    masses: Out<f32>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    world.read(|world| {
        Buffer::new("masses", masses, capacity, stride)?
            .put(count, world.soft_body(soft_body.id()?)?.vertex_masses())
    })
}

/// Its mass, in kg.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_body_get_mass(
    world: AnyphysWorld,
    soft_body: AnyphysSoftBodyId,
    mass: Out<f32>,
) -> AnyphysStatus {
    world.read(|world| mass.put("mass", world.soft_body(soft_body.id()?)?.mass()))
}

/// Its centre of mass, in metres.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_body_get_center_of_mass(
    world: AnyphysWorld,
    soft_body: AnyphysSoftBodyId,
    center_of_mass: Out<AnyphysVec3>,
) -> AnyphysStatus {
    world.read(|world| {
        center_of_mass.put("center_of_mass", world.soft_body(soft_body.id()?)?.center_of_mass())
    })
}

/// The velocity of its centre of mass, in m/s.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_body_get_velocity(
    world: AnyphysWorld,
    soft_body: AnyphysSoftBodyId,
    velocity: Out<AnyphysVec3>,
) -> AnyphysStatus {
    world.read(|world| velocity.put("velocity", world.soft_body(soft_body.id()?)?.velocity()))
}

/// The volume of its tetrahedra, or else inside its closed surface, in m³; otherwise 0.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_body_get_volume(
    world: AnyphysWorld,
    soft_body: AnyphysSoftBodyId,
    volume: Out<f32>,
) -> AnyphysStatus {
    world.read(|world| volume.put("volume", world.soft_body(soft_body.id()?)?.volume()))
}

/// The box around its vertices.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_body_get_bounds(
    world: AnyphysWorld,
    soft_body: AnyphysSoftBodyId,
    bounds: Out<AnyphysBounds>,
) -> AnyphysStatus {
    world.read(|world| bounds.put("bounds", world.soft_body(soft_body.id()?)?.bounds()))
}

/// The pressure of its gas at the rest volume, in Pa.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_body_get_pressure(
    world: AnyphysWorld,
    soft_body: AnyphysSoftBodyId,
    pressure: Out<f32>,
) -> AnyphysStatus {
    world.read(|world| pressure.put("pressure", world.soft_body(soft_body.id()?)?.pressure()))
}

/// Its material.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_body_get_material(
    world: AnyphysWorld,
    soft_body: AnyphysSoftBodyId,
    material: Out<AnyphysSoftMaterial>,
) -> AnyphysStatus {
    world.read(|world| material.put("material", world.soft_body(soft_body.id()?)?.material()))
}

/// What it touches.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_body_get_filter(
    world: AnyphysWorld,
    soft_body: AnyphysSoftBodyId,
    filter: Out<AnyphysCollisionFilter>,
) -> AnyphysStatus {
    world.read(|world| filter.put("filter", world.soft_body(soft_body.id()?)?.filter()))
}

/// Its pins and attachments in the order of their vertices, each with its point.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_body_get_anchors(
    world: AnyphysWorld,
    soft_body: AnyphysSoftBodyId,
    anchors: Out<AnyphysSoftAnchor>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    world.read(|world| {
        Buffer::new("anchors", anchors, capacity, stride)?
            .put(count, world.soft_body(soft_body.id()?)?.anchors())
    })
}

/// Whether it is asleep.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_body_is_sleeping(
    world: AnyphysWorld,
    soft_body: AnyphysSoftBodyId,
    sleeping: Out<bool>,
) -> AnyphysStatus {
    world.read(|world| sleeping.put("sleeping", world.soft_body(soft_body.id()?)?.is_sleeping()))
}

/// Whether it takes part in steps and queries.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_body_is_enabled(
    world: AnyphysWorld,
    soft_body: AnyphysSoftBodyId,
    enabled: Out<bool>,
) -> AnyphysStatus {
    world.read(|world| enabled.put("enabled", world.soft_body(soft_body.id()?)?.is_enabled()))
}

/// A descriptor that creates it as it is now, but awake. `desc` must have its size already.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_body_get_desc(
    world: AnyphysWorld,
    soft_body: AnyphysSoftBodyId,
    desc: Out<AnyphysSoftBodyDesc>,
) -> AnyphysStatus {
    world.read(|world| desc.put_descriptor("desc", world.soft_body(soft_body.id()?)?.desc()))
}
