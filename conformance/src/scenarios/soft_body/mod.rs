//! Soft bodies.

/// Two scenarios of one script: `soft_body/NAME` on the solver that the engine gets by default, and
/// `soft_body/shared_NAME` on the shared one.
macro_rules! on_both {
    ($script:ident, $why:literal $(, $method:ident $arguments:tt)*) => {
        &[
            Scenario::new(concat!("soft_body/", stringify!($script)), $why, |context| {
                $script(context, SoftSolver::Automatic)
            })$(.$method $arguments)*,
            Scenario::new(concat!("soft_body/shared_", stringify!($script)), $why, |context| {
                $script(context, SoftSolver::Shared)
            })$(.$method $arguments)*,
        ]
    };
}

mod anchors;
mod collision;
mod elasticity;
mod input;
mod lifecycle;
mod motion;
mod reading;
mod shared;

use crate::prelude::*;

pub(super) fn scenarios() -> Vec<Scenario> {
    let files = [
        motion::SCENARIOS,
        elasticity::SCENARIOS,
        anchors::SCENARIOS,
        collision::SCENARIOS,
        reading::SCENARIOS,
        lifecycle::SCENARIOS,
        input::SCENARIOS,
        shared::SCENARIOS,
    ];
    files.concat().concat()
}

/// The default material, without its damping.
fn undamped() -> SoftMaterial {
    SoftMaterial::default().damping(0.0)
}

/// The default material, with damping that brings a swing to rest in about two seconds.
fn settling() -> SoftMaterial {
    SoftMaterial::default().damping(5.0)
}

/// An undamped body of 1 kg.
fn soft(mesh: &SoftMesh, solver: SoftSolver) -> SoftBodyDesc {
    SoftBodyDesc::new(mesh).material(undamped()).solver(solver)
}

/// A level square of undamped cloth, of 1 kg and `count` by `count` vertices.
fn cloth(side: f32, count: u32, solver: SoftSolver) -> Result<SoftBodyDesc> {
    Ok(soft(&SoftMesh::cloth([side; 2], [count; 2])?, solver))
}

/// The corners of a square of cloth.
fn corners(count: u32) -> [u32; 4] {
    [0, count - 1, count * (count - 1), count * count - 1]
}

fn vertex_of(world: &World, body: SoftBodyId, vertex: u32) -> Result<Vec3> {
    Ok(world.soft_body(body)?.vertex_positions()[vertex as usize])
}

/// The speed of the fastest vertex, in m/s.
fn top_speed(world: &World, body: SoftBodyId) -> Result<f32> {
    Ok(largest(world.soft_body(body)?.vertex_velocities().iter().map(|velocity| velocity.length())))
}

/// Its kinetic energy and that of its height, in joules.
fn energy_of(world: &World, body: SoftBodyId) -> Result<f32> {
    let body = world.soft_body(body)?;
    let vertices =
        body.vertex_positions().iter().zip(body.vertex_velocities()).zip(body.vertex_masses());
    let parts = vertices.map(|((position, velocity), mass)| {
        mass * (GRAVITY * position.y + velocity.length_squared() / 2.0)
    });
    Ok(parts.sum())
}
