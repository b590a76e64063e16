//! Mass, forces, impulses, damping and energy.

use super::{cloth, energy_of, undamped};
use crate::prelude::*;

pub(super) const SCENARIOS: &[&[Scenario]] = &[
    on_both!(
        force,
        "1 N on 1 kg for 1 s gives 1 m/s, however many vertices share the mass.",
        needs(&[Capability::Cloth])
    ),
    on_both!(
        vertex_loads,
        "Momentum grows by each impulse at once, and by a force for one step, wherever they act."
    ),
    on_both!(fall, "A free body gains g of speed each second, times its gravity scale."),
    on_both!(damping, "Damping c leaves exp(-c t) of the speed."),
    on_both!(energy, "Nothing drives a cloth that swings from one edge, so it gains no energy."),
    on_both!(
        energy_of_fine_cloth,
        "Nothing drives a cloth that swings from one edge, so it gains no energy.",
        heavy()
    ),
    on_both!(
        swing_from_corners,
        "A cloth that swings from two corners gains no energy, and goes on swinging as a pendulum."
    ),
    on_both!(far_away, "The laws of motion are the same everywhere."),
];

fn force(context: &mut Context, solver: SoftSolver) -> Result {
    for count in [10, 50] {
        let mut world = context.weightless_world()?;
        let sheet = world.create_soft_body(cloth(2.0, count, solver)?)?;
        for _ in 0..60 {
            world.soft_body_mut(sheet)?.apply_force(Vec3::Y)?;
            world.step(DT)?;
        }
        let sheet = world.soft_body(sheet)?;
        context.near(format!("mass of {count} by {count}"), sheet.mass(), 1.0, 1e-4);
        context.near_vector(
            format!("velocity of {count} by {count}"),
            sheet.velocity(),
            Vec3::Y,
            0.01,
        );
    }
    Ok(())
}

fn vertex_loads(context: &mut Context, solver: SoftSolver) -> Result {
    let mut world = context.weightless_world()?;
    let masses = [0.5, 0.25, 0.25, 1.0];
    let sheet = world.create_soft_body(cloth(1.0, 2, solver)?.vertex_masses(masses))?;
    world.soft_body_mut(sheet)?.apply_impulse([2.0, 0.0, 0.0])?;
    world.soft_body_mut(sheet)?.apply_vertex_impulse(1, [0.0, 0.5, 0.0])?;
    let kicked = world.soft_body(sheet)?.vertex_velocities()[1];
    context.near_vector("the kicked vertex's velocity", kicked, [1.0, 2.0, 0.0], 1e-5);
    world.soft_body_mut(sheet)?.apply_vertex_force(3, [0.0, 0.0, 60.0])?;
    run_steps(&mut world, 10)?;
    let momentum = world.soft_body(sheet)?.velocity() * 2.0;
    context.near_vector("momentum after 10 steps", momentum, [2.0, 0.5, 1.0], 0.01);

    for _ in 0..100 {
        world.soft_body_mut(sheet)?.apply_force([-50.0, 0.0, 0.0])?;
        world.step(0.0004)?;
    }
    let momentum = world.soft_body(sheet)?.velocity() * 2.0;
    context.near_vector("momentum after 100 short steps", momentum, [0.0, 0.5, 1.0], 0.02);
    Ok(())
}

fn fall(context: &mut Context, solver: SoftSolver) -> Result {
    let mut world = context.world()?;
    let plain = world.create_soft_body(cloth(1.0, 4, solver)?)?;
    let light = world.create_soft_body(cloth(1.0, 4, solver)?.gravity_scale(0.5))?;
    run_for(&mut world, 1.0)?;
    let (plain, light) = (world.soft_body(plain)?, world.soft_body(light)?);
    context.near("speed after 1 s", -plain.velocity().y, GRAVITY, 0.01 * GRAVITY);
    context.near("drop", -plain.center_of_mass().y, GRAVITY / 2.0, GRAVITY * DT / 2.0);
    context.near("speed at half gravity", -light.velocity().y, GRAVITY / 2.0, 0.005 * GRAVITY);
    Ok(())
}

fn damping(context: &mut Context, solver: SoftSolver) -> Result {
    for rate in [30, 240] {
        let mut world = context.weightless_world()?;
        let desc = cloth(1.0, 3, solver)?.material(undamped().damping(2.0));
        let sheet = world.create_soft_body(desc.velocity([0.0, 5.0, 0.0]))?;
        (0..rate).try_for_each(|_| world.step(1.0 / rate as f32).map(drop))?;
        let (speed, expected) = (world.soft_body(sheet)?.velocity().y, 5.0 * (-2.0_f32).exp());
        context.near(format!("speed after 1 s at {rate} Hz"), speed, expected, 0.01 * expected);
    }
    Ok(())
}

fn energy(context: &mut Context, solver: SoftSolver) -> Result {
    swing(context, solver, 10)
}

fn energy_of_fine_cloth(context: &mut Context, solver: SoftSolver) -> Result {
    swing(context, solver, 50)
}

fn swing(context: &mut Context, solver: SoftSolver, count: u32) -> Result {
    let mut world = context.world()?;
    let id = world.create_soft_body(cloth(2.0, count, solver)?.pin(0..count))?;
    let (mut energies, mut depths) = (Vec::new(), Vec::new());
    for _ in 0..600 {
        world.step(DT)?;
        energies.push(energy_of(&world, id)?);
        depths.push(-world.soft_body(id)?.center_of_mass().y);
    }
    context.is_true("it stayed finite", world.soft_body(id)?.is_enabled());
    context.at_most("most energy gained", largest(energies), 1.0);
    context.near("lowest swing of its middle", largest(depths), 1.0, 0.1);
    Ok(())
}

fn swing_from_corners(context: &mut Context, solver: SoftSolver) -> Result {
    for (side, count) in [(2.0, 14), (1.0, 8)] {
        let mut world = context.world()?;
        let id = world.create_soft_body(cloth(side, count, solver)?.pin([0, count - 1]))?;
        let (mut energies, mut asides) = (Vec::new(), Vec::new());
        for _ in 0..300 {
            world.step(DT)?;
            energies.push(energy_of(&world, id)? / (GRAVITY * side / 2.0));
            asides.push(world.soft_body(id)?.center_of_mass().z / (side / 2.0) + 1.0);
        }
        context.at_most(format!("share of m g l gained at {side} m"), largest(energies), 0.02);
        // A hanging chain's lowest mode has the period 4π √(l / g) / 2.405. The sag lengthens it.
        let turns = (1..asides.len()).filter(|&at| asides[at - 1] * asides[at] < 0.0);
        let turns: Vec<_> = turns.map(|step| step as f32 * DT).collect();
        let period = turns.get(3).map_or(f32::NAN, |last| last - turns[1]);
        let ideal = 4.0 * std::f32::consts::PI * (side / GRAVITY).sqrt() / 2.405;
        context.near(format!("period at {side} m"), period, ideal, 0.12 * ideal);
        let last_swing = asides.split_off(300 - (ideal / DT) as usize);
        context.at_least(format!("last swing at {side} m"), largest(last_swing), 0.5);
    }
    Ok(())
}

fn far_away(context: &mut Context, solver: SoftSolver) -> Result {
    let mut shapes = Vec::new();
    for place in [Vec3::ZERO, Vec3::new(1000.0, -200.0, 500.0)] {
        let mut world = context.world()?;
        let desc = cloth(2.0, 8, solver)?.material(undamped().damping(1.0));
        let id = world.create_soft_body(desc.position(place).pin(0..8))?;
        run_for(&mut world, 0.75)?;
        let sheet = world.soft_body(id)?;
        shapes.push(
            sheet.vertex_positions().iter().map(|position| position - place).collect::<Vec<_>>(),
        );
    }
    let gaps = shapes[0].iter().zip(&shapes[1]).map(|(near, far)| near.distance(*far));
    context.at_most("largest difference in mid-swing", largest(gaps), 0.02);
    context.at_most("height of a free corner", shapes[1][63].y, -1.0);
    Ok(())
}
