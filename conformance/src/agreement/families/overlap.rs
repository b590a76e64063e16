//! Bodies that are made inside each other. Mechanics says nothing of them.

use super::prelude::*;

pub(super) const FAMILIES: &[Family] = &[
    Family::new(
        "agreement/overlap/crates",
        "Eight crates are made in one spot above the floor.",
        "m scattered",
        Rule::alike(0.1),
        |world, random| heap(world, random, |_| Ok(cube(0.5)?)),
    )
    .seeds(12),
    Family::new(
        "agreement/overlap/rocks",
        "Eight rocks are made in one spot above the floor.",
        "m scattered",
        Rule::alike(0.1),
        |world, random| heap(world, random, |random| rock(random, 0.35)),
    )
    .seeds(12),
    Family::new(
        "agreement/overlap/crate_in_floor",
        "A crate of 1 m is made 20 to 40 cm deep in the floor.",
        "m popped up",
        Rule::alike(0.03),
        |world, random| popped_up(world, random, slab(200.0, 2.0)?),
    )
    .seeds(6),
    Family::new(
        "agreement/overlap/crate_in_mesh",
        "A crate of 1 m is made 20 to 40 cm deep in a level mesh.",
        "m popped up",
        Rule::alike(0.03),
        |world, random| popped_up(world, random, Terrain::level(10, 2.0).mesh()?),
    )
    .seeds(6),
    Family::new(
        "agreement/overlap/way_out",
        "A crate that is made 20 to 40 cm deep in the floor rises to within 2 cm of its place.",
        "s until it is out",
        Rule::alike(0.05),
        way_out,
    )
    .seeds(6),
    Family::new(
        "agreement/overlap/pair_in_space",
        "Two crates are made half inside each other, with no gravity to hide what that leaves \
         them.",
        "m/s after 2 s",
        Rule::alike(0.05),
        pair_in_space,
    )
    .seeds(12),
    Family::new(
        "agreement/overlap/balls_in_space",
        "Ten balls of 20 cm are made 15 cm from one point, with no gravity.",
        "m scattered in 2 s",
        Rule::alike(0.1),
        balls_in_space,
    ),
];

fn heap(
    world: &mut World,
    random: &mut Random,
    thing: fn(&mut Random) -> Result<ColliderDesc>,
) -> Result<f32> {
    add_floor(world)?;
    let mut bodies = Vec::new();
    for _ in 0..8 {
        let body = dynamic_at(Vec3::Y * 0.6 + random.vector(-0.3..0.3), thing(random)?);
        bodies.push(place(world, body.rotation(random.rotation()))?);
    }
    run_for(world, 3.0)?;
    scatter(world, &bodies)
}

fn sunken_crate(world: &mut World, random: &mut Random, ground: ColliderDesc) -> Result<BodyId> {
    add_ground(world, ground)?;
    Ok(add_cube(world, 1.0, Vec3::Y * random.number(0.1..0.3))?)
}

fn popped_up(world: &mut World, random: &mut Random, ground: ColliderDesc) -> Result<f32> {
    let body = sunken_crate(world, random, ground)?;
    peak(world, 1.5, |world| Ok((position_of(world, body)?.y - 0.5).max(0.0)))
}

fn way_out(world: &mut World, random: &mut Random) -> Result<f32> {
    let body = sunken_crate(world, random, slab(200.0, 2.0)?)?;
    time_until(world, 3.0, |world| Ok(position_of(world, body)?.y > 0.48))
}

/// Makes `number` bodies `reach` m from the origin, with no gravity, and plays 2 s.
fn burst(
    world: &mut World,
    random: &mut Random,
    collider: &ColliderDesc,
    number: u32,
    reach: f32,
) -> Result<Vec<Placed>> {
    world.set_gravity(Vec3::ZERO)?;
    let bodies = (0..number).map(|_| {
        let body = dynamic_at(random.direction() * reach, collider.clone());
        place(world, body.rotation(random.rotation()))
    });
    let bodies = bodies.collect::<Result<_>>()?;
    run_for(world, 2.0)?;
    Ok(bodies)
}

fn pair_in_space(world: &mut World, random: &mut Random) -> Result<f32> {
    let crates = burst(world, random, &cube(0.5)?, 2, 0.15)?;
    top_speed(world, &crates)
}

fn balls_in_space(world: &mut World, random: &mut Random) -> Result<f32> {
    let balls = burst(world, random, &ball(0.1)?, 10, 0.15)?;
    scatter(world, &balls)
}
