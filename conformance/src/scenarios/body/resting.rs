//! Bodies at rest, alone and in stacks.

use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "body/rest_height",
        "A dropped cube comes to rest with its centre half a side above the floor, within 5 mm.",
        rest_height,
    ),
    Scenario::new(
        "body/tower_of_10",
        "A straight tower is in equilibrium: it stands, loses at most 5 mm a layer, and sleeps.",
        |context| tower(context, 10),
    ),
    Scenario::new(
        "body/tower_of_20",
        "A straight tower is in equilibrium: it stands, loses at most 5 mm a layer, and sleeps.",
        |context| tower(context, 20),
    ),
    Scenario::new(
        "body/heavy_on_light",
        "A rigid cube carries one a hundred times its mass.",
        heavy_on_light,
    ),
    Scenario::new(
        "body/overlap_is_pushed_out",
        "A cube created half inside the floor ends on top of it, and is not shot into the air.",
        overlap_is_pushed_out,
    ),
];

fn rest_height(context: &mut Context) -> Result {
    let mut world = context.world()?;
    add_floor(&mut world)?;
    let mut bodies = Vec::new();
    for (side, x) in [(0.1, -10.0), (1.0, 0.0), (5.0, 10.0)] {
        bodies.push((side, add_cube(&mut world, side, [x, side / 2.0 + 1.0, 0.0])?));
    }
    run_for(&mut world, 3.0)?;
    for (side, body) in bodies {
        let height = position_of(&world, body)?.y;
        context.near(format!("height of a {side} m cube"), height, side / 2.0, 0.005);
    }
    Ok(())
}

/// Runs a stack of 1 m cubes for 20 s and checks that it stands and sleeps.
fn stands(context: &mut Context, world: &mut World, stack: &[BodyId]) -> Result {
    run_for(world, 20.0)?;
    let layers = stack.len() as f32;
    let (mut leans, mut awake) = (Vec::new(), 0);
    for &body in stack {
        leans.push(position_of(world, body)?.with_y(0.0).length());
        awake += u32::from(!world.body(body)?.is_sleeping());
    }
    let top = position_of(world, stack[stack.len() - 1])?;
    context.near("height of the top cube", top.y, layers - 0.5, 0.005 * layers);
    // A tenth of a side: a lean that a player would notice, long before a fall.
    context.at_most("furthest a cube is from the axis", largest(leans), 0.1);
    context.equal("cubes awake after 20 s", awake, 0);
    Ok(())
}

fn tower(context: &mut Context, height: u32) -> Result {
    let mut world = context.world()?;
    add_floor(&mut world)?;
    let tower = add_tower(&mut world, height)?;
    stands(context, &mut world, &tower)
}

fn heavy_on_light(context: &mut Context) -> Result {
    let mut world = context.world()?;
    add_floor(&mut world)?;
    let light = world.create_body(dynamic_at([0.0, 0.5, 0.0], cube(1.0)?).mass(10.0))?;
    let heavy = world.create_body(dynamic_at([0.0, 1.5, 0.0], cube(1.0)?).mass(1000.0))?;
    stands(context, &mut world, &[light, heavy])
}

fn overlap_is_pushed_out(context: &mut Context) -> Result {
    let mut world = context.world()?;
    add_floor(&mut world)?;
    let body = add_cube(&mut world, 1.0, Vec3::ZERO)?;
    let mut heights = Vec::new();
    for _ in 0..180 {
        world.step(DT)?;
        heights.push(position_of(&world, body)?.y);
    }
    context.near("final height", position_of(&world, body)?.y, 0.5, 0.005);
    // No higher above its place than it started below.
    context.at_most("greatest height", largest(heights), 1.0);
    Ok(())
}
