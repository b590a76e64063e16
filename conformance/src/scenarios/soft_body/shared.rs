//! What the shared solver does beyond the contract of all solvers.

use super::{soft, undamped};
use crate::prelude::*;

pub(super) const SCENARIOS: &[&[Scenario]] = &[&[
    Scenario::new(
        "soft_body/shared_heavy_load",
        "A rope of no compliance keeps its length under a thousand times its mass.",
        heavy_load,
    ),
    Scenario::new(
        "soft_body/shared_crushed",
        "Only the right way out has a tetrahedron's signed volume, so a crushed cube recovers.",
        crushed,
    ),
    Scenario::new(
        "soft_body/shared_small_ball",
        "Faces stop a ball that would fit between their vertices.",
        small_ball,
    ),
    Scenario::new(
        "soft_body/shared_crossed_ropes",
        "A rope that falls across another hangs from it, also between their vertices.",
        crossed_ropes,
    ),
    Scenario::new(
        "soft_body/shared_stack",
        "Jelly on a crate on the floor comes to rest, though two solvers share the stack.",
        stack,
    ),
    Scenario::new(
        "soft_body/shared_rollback",
        "A checkpoint holds the solver's multipliers too, so the same steps give the same bits.",
        rollback,
    )
    .needs(&[Capability::ExactCheckpoints]),
    Scenario::new(
        "soft_body/shared_tumble",
        "Nothing drives a jelly that lands on its edge, so it gains no energy, however slack it is.",
        tumble,
    ),
]];

fn heavy_load(context: &mut Context) -> Result {
    for (name, is_body, speed) in [
        ("end", false, 0.0),
        ("swinging end", false, 1.0),
        ("body", true, 0.0),
        ("swinging body", true, 1.0),
    ] {
        let mut world = context.world()?;
        let mut desc = soft(&SoftMesh::rope(Vec3::ZERO, [0.0, -5.0, 0.0], 50)?, SoftSolver::Shared);
        if is_body {
            let load = dynamic_at([0.0, -5.5, 0.0], ball(0.4)?).mass(1000.0);
            let load = world.create_body(load.linear_velocity(Vec3::X * speed))?;
            desc = desc.anchor(SoftAnchor::attach(50, load));
        } else {
            desc.vertex_masses = [vec![0.02; 50], vec![1000.0]].concat();
        }
        let swing = (0..=50).map(|vertex| Vec3::X * speed * vertex as f32 / 50.0);
        let id = world.create_soft_body(desc.vertex_velocities(swing).pin([0]))?;
        let mut strains = Vec::new();
        for _ in 0..240 {
            world.step(DT)?;
            let rope = world.soft_body(id)?;
            let length: f32 =
                rope.vertex_positions().windows(2).map(|ends| ends[0].distance(ends[1])).sum();
            strains.push((length / 5.0 - 1.0).abs());
        }
        context.at_most(format!("largest strain under a heavy {name}"), largest(strains), 0.01);
    }
    Ok(())
}

fn crushed(context: &mut Context) -> Result {
    let mesh = SoftMesh::cuboid([0.5; 3], [3; 3])?;
    for (name, height) in [("flat", 0.0), ("inside out", -0.5)] {
        let mut world = context.weightless_world()?;
        let start = mesh.vertices().iter().map(|point| point * Vec3::new(1.0, height, 1.0));
        let material = undamped().damping(2.0).stretch_compliance(0.01);
        let desc = soft(&mesh, SoftSolver::Shared).material(material).vertex_positions(start);
        let id = world.create_soft_body(desc)?;
        run_for(&mut world, 2.0)?;
        context.near(
            format!("volume after being {name}"),
            world.soft_body(id)?.volume(),
            1.0,
            0.05,
        );
    }
    Ok(())
}

fn small_ball(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let rim = [0, 1, 2, 3, 5, 6, 7, 8];
    world.create_soft_body(super::cloth(2.0, 3, SoftSolver::Shared)?.pin(rim))?;
    let guest = world.create_body(dynamic_at([0.3, 0.5, 0.2], ball(0.05)?))?;
    run_for(&mut world, 1.0)?;
    context.near("height of the ball", position_of(&world, guest)?.y, 0.03, 0.05);
    Ok(())
}

fn crossed_ropes(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let rope = |axis: Vec3| -> Result<SoftBodyDesc> {
        let desc = soft(&SoftMesh::rope(-axis, axis, 9)?, SoftSolver::Shared);
        Ok(desc.material(undamped().damping(2.0).thickness(0.04)).soft_collision(true))
    };
    world.create_soft_body(rope(Vec3::X)?.pin([0, 9]))?;
    let upper = world.create_soft_body(rope(Vec3::Z)?.position([0.0, 0.2, 0.0]).mass(0.2))?;
    run_for(&mut world, 2.0)?;
    context.near(
        "height of the upper rope's top",
        world.soft_body(upper)?.bounds().max.y,
        0.0,
        0.15,
    );
    Ok(())
}

fn stack(context: &mut Context) -> Result {
    let mut world = context.world()?;
    add_floor(&mut world)?;
    let support = world.create_body(dynamic_at([0.0, 0.5, 0.0], cube(1.0)?).mass(2.0))?;
    let jelly = soft(&SoftMesh::cuboid([0.3; 3], [2; 3])?, SoftSolver::Shared).mass(5.0);
    let material = undamped().damping(2.0).shear_compliance(0.001);
    let jelly = world.create_soft_body(jelly.material(material).position([0.1, 1.4, 0.0]))?;
    run_for(&mut world, 6.0)?;
    context.near_vector("the crate", position_of(&world, support)?, [0.0, 0.5, 0.0], 0.01);
    context.near("the jelly's underside", world.soft_body(jelly)?.bounds().min.y, 1.01, 0.006);
    context.is_true(
        "both sleep",
        world.soft_body(jelly)?.is_sleeping() && world.body(support)?.is_sleeping(),
    );
    Ok(())
}

fn rollback(context: &mut Context) -> Result {
    let mut world = context.world_with(context.desc().require(Capability::ExactCheckpoints))?;
    world.create_body(dynamic_at([0.0, 0.4, 0.0], ball(0.3)?).mass(2.0))?;
    let net = super::cloth(2.0, 8, SoftSolver::Shared)?.pin(super::corners(8));
    let net = world.create_soft_body(net)?;
    run_steps(&mut world, 30)?;
    let checkpoint = world.checkpoint()?;
    run_steps(&mut world, 30)?;
    let first = world.state_hash();
    world.remove_soft_body(net)?;
    world.restore(&checkpoint)?;
    context.is_true("restoring goes back", world.state_hash() != first);
    run_steps(&mut world, 30)?;
    context.is_true("the second run ends as the first", world.state_hash() == first);
    Ok(())
}

fn tumble(context: &mut Context) -> Result {
    for (cells, mass, compliance) in [(3, 8.0, 0.004), (2, 1.0, 1.0)] {
        let mut world = context.world()?;
        add_floor(&mut world)?;
        let material = undamped().stretch_compliance(compliance).shear_compliance(compliance);
        let desc = soft(&SoftMesh::cuboid([0.35; 3], [cells; 3])?, SoftSolver::Shared);
        let desc = desc.mass(mass).material(material).rotation(Quat::from_rotation_z(0.5));
        let id = world.create_soft_body(desc.position([0.0, 2.0, 0.0]))?;
        let mut shares = Vec::new();
        for _ in 0..180 {
            world.step(DT)?;
            shares.push(super::energy_of(&world, id)? / (mass * GRAVITY * 2.0));
        }
        context.at_most(format!("share of its first energy at {mass} kg"), largest(shares), 1.01);
    }
    Ok(())
}
