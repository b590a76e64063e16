//! What a soft body is made from.

use anyphys::{SoftAnchor, SoftBodyDesc, SoftMaterial, SoftMesh, SoftSolver, Vec3};

use crate::boundary::{Descriptor, ReadC, ToC, choices, descriptor, from_c, guard, to_c};
use crate::{
    AnyphysBodyId, AnyphysCollisionFilter, AnyphysQuat, AnyphysSoftMesh, AnyphysStatus,
    AnyphysVec3, Enum, In, Out,
};

/// What simulates a soft body. Soft bodies on different solvers pass through each other.
#[derive(Clone, Copy, Debug)]
#[repr(u32)]
pub enum AnyphysSoftSolver {
    /// The engine's own, until the body needs something that only the shared one has.
    Automatic = 0,
    /// The engine's own. What that lacks is an `ANYPHYS_STATUS_UNSUPPORTED`.
    Engine = 1,
    /// The solver of anyphys, which behaves the same on every engine.
    Shared = 2,
}

choices!(SoftSolver, AnyphysSoftSolver: Automatic, Engine, Shared);

/// How a soft body gives way, and how its surface behaves.
///
/// A compliance is the inverse of a stiffness, from 0 to 1e9. Zero is as stiff as the solver can
/// make it.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysSoftMaterial {
    /// How far each edge stretches under a pull, in m/N. Default: 0.
    pub stretch_compliance: f32,
    /// The same for each shear edge, in m/N. Default: 0.01.
    pub shear_compliance: f32,
    /// How much a surface curves under a bending moment for each metre of its width, in 1/(N·m):
    /// the inverse of its flexural rigidity. Ropes are always limp. Default: `ANYPHYS_UNSET`, which
    /// is limp.
    pub bend_compliance: f32,
    /// The share of its volume that each tetrahedron loses under pressure, in 1/Pa. Default: 0.
    pub volume_compliance: f32,
    /// The rate `c` in 1/s, from 0 to 1000, at which every vertex's speed decays as `exp(-c t)`.
    /// Default: 0.1.
    pub damping: f32,
    /// The friction coefficient, from 0 to 1000. It combines with a collider's by that collider's
    /// rule. Default: 0.5.
    pub friction: f32,
    /// The thickness in metres, from 0.001 to 10: vertices keep half of it from what they touch.
    /// Default: 0.02.
    pub thickness: f32,
}

from_c! {
    AnyphysSoftMaterial => SoftMaterial, |_| SoftMaterial::default(),
    {
        stretch_compliance, shear_compliance, bend_compliance, volume_compliance, damping, friction,
        thickness,
    }
}

to_c! {
    SoftMaterial => AnyphysSoftMaterial
    {
        stretch_compliance, shear_compliance, bend_compliance, volume_compliance, damping, friction,
        thickness,
    }
}

/// Writes the defaults of an `AnyphysSoftMaterial`.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_material_init(value: Out<AnyphysSoftMaterial>) -> AnyphysStatus {
    guard(|| value.put("value", SoftMaterial::default()))
}

/// Holds one vertex to a point of the world or of a rigid body.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysSoftAnchor {
    /// The vertex.
    pub vertex: u32,
    /// The body that holds it. Default: zero, which means the world.
    pub body: AnyphysBodyId,
    /// The point in the frame of that body's origin, or of the world, in metres. The vertex moves
    /// there during the next step. Default: `ANYPHYS_UNSET_VEC3`, which means where the vertex is
    /// now.
    pub point: AnyphysVec3,
    /// Whether the vertex pulls on the body in turn, while that is dynamic. It needs a body, and
    /// the capability `two_way_attachments`. Default: false.
    pub two_way: bool,
}

from_c! {
    AnyphysSoftAnchor => SoftAnchor, |_| SoftAnchor::pin(0),
    { vertex, body, point, two_way }
}

to_c! {
    SoftAnchor => AnyphysSoftAnchor
    { vertex, body, point, two_way }
}

/// Writes the defaults of an `AnyphysSoftAnchor`.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_anchor_init(value: Out<AnyphysSoftAnchor>) -> AnyphysStatus {
    guard(|| value.put("value", SoftAnchor::pin(0)))
}

/// A soft body to create: cloth, rope, a balloon or jelly.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysSoftBodyDesc {
    /// The size of this struct in bytes, which its default sets.
    pub size: u32,
    /// Its rest shape, which must be set.
    pub mesh: AnyphysSoftMesh,
    /// Where the mesh's origin starts, in metres. Default: zero.
    pub position: AnyphysVec3,
    /// How the mesh starts turned. Default: none.
    pub rotation: AnyphysQuat,
    /// The velocity that every vertex starts with, in m/s. Default: zero.
    pub velocity: AnyphysVec3,
    /// Its mass in kg, from 1e-6 to 1e9, spread by volume, area or length. Default: 1.
    pub mass: f32,
    /// A mass for each vertex in place of `mass`, in kg from 1e-9 to 1e9. Default: none.
    pub vertex_masses: In<f32>,
    /// How many there are in `vertex_masses`.
    pub vertex_mass_count: usize,
    /// A start for each vertex in place of `position` and `rotation`, in world space and metres.
    /// The rest shape stays the mesh's. Default: none.
    pub vertex_positions: In<AnyphysVec3>,
    /// How many there are in `vertex_positions`.
    pub vertex_position_count: usize,
    /// A velocity for each vertex in place of `velocity`, in m/s. Default: none.
    pub vertex_velocities: In<AnyphysVec3>,
    /// How many there are in `vertex_velocities`.
    pub vertex_velocity_count: usize,
    /// Its compliances and its surface.
    pub material: AnyphysSoftMaterial,
    /// The pressure of the gas inside at the rest volume, in Pa from 0 to 1e9. It varies inversely
    /// with the volume, and there is none outside. It needs a closed mesh. Default: 0.
    pub pressure: f32,
    /// The factor on gravity, from -1000 to 1000. Default: 1.
    pub gravity_scale: f32,
    /// Which colliders and soft bodies it touches, and which queries see it.
    pub filter: AnyphysCollisionFilter,
    /// Whether it collides with itself. Default: false.
    pub self_collision: bool,
    /// Whether it collides with other soft bodies that have this set. Default: false.
    pub soft_collision: bool,
    /// What holds its vertices, at most one for each. Default: none.
    pub anchors: In<AnyphysSoftAnchor>,
    /// How many there are in `anchors`.
    pub anchor_count: usize,
    /// Whether it may fall asleep. Default: true.
    pub can_sleep: bool,
    /// Whether it takes part in steps and queries. Default: true.
    pub enabled: bool,
    /// What simulates it. Default: automatic.
    pub solver: Enum<AnyphysSoftSolver>,
    /// A number of the game's, which hits and events carry. Default: 0.
    pub user_data: u64,
}

from_c! {
    AnyphysSoftBodyDesc => SoftBodyDesc, |desc| SoftBodyDesc::new(&desc.mesh.read("mesh")?),
    {
        position, rotation, velocity, mass, material, pressure, gravity_scale, filter,
        self_collision, soft_collision, can_sleep, enabled, solver, user_data,
    }
    lists {
        vertex_masses * vertex_mass_count,
        vertex_positions * vertex_position_count,
        vertex_velocities * vertex_velocity_count,
        anchors * anchor_count,
    }
}

to_c! {
    SoftBodyDesc => AnyphysSoftBodyDesc
    {
        position, rotation, velocity, mass, material, pressure, gravity_scale, filter,
        self_collision, soft_collision, can_sleep, enabled, solver, user_data,
    }
    lists {
        vertex_masses * vertex_mass_count,
        vertex_positions * vertex_position_count,
        vertex_velocities * vertex_velocity_count,
        anchors * anchor_count,
    }
    other |rust| { size: size_of::<AnyphysSoftBodyDesc>() as u32, mesh: rust.mesh.to_c() }
}

descriptor!(AnyphysSoftBodyDesc, {
    let mesh = SoftMesh::rope(Vec3::ZERO, Vec3::X, 1).expect("a rope of 1 m is sound");
    AnyphysSoftBodyDesc { mesh: AnyphysSoftMesh { bits: 0 }, ..SoftBodyDesc::new(&mesh).to_c() }
});

/// Writes the defaults of an `AnyphysSoftBodyDesc` of `size` bytes.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_soft_body_desc_init(
    desc: Out<AnyphysSoftBodyDesc>,
    size: usize,
) -> AnyphysStatus {
    guard(|| desc.initialize("desc", size, Descriptor::initial()))
}
