//! Water and blasts.

use super::prelude::*;

pub(super) const FAMILIES: &[Family] = &[
    Family::new(
        "agreement/fluids/floating_debris",
        "Rocks of cork, planks and barrels that are tipped into a pool end up displacing their own mass.",
        "displaced mass over their own",
        Rule::each(0.99, 1.01),
        |world, random| {
            let debris = tip_debris(world, random)?;
            run_for(world, 12.0)?;
            let (mut displaced, mut own) = (0.0, 0.0);
            for (id, density) in debris {
                let mass = world.body(id)?.mass();
                (displaced, own) = (displaced + world.submersion(id)? * mass * 1000.0 / density, own + mass);
            }
            Ok(displaced / own)
        },
    ).seeds(4),
    Family::new(
        "agreement/fluids/debris_comes_to_rest",
        "The same debris falls asleep about as soon on each engine.",
        "s until half of it sleeps",
        Rule::alike(1.0),
        |world, random| {
            let debris = tip_debris(world, random)?;
            let sleeps = |world: &World, id| world.body(id).is_ok_and(|body| body.is_sleeping());
            time_until(world, 30.0, |world| Ok(2 * debris.iter().filter(|it| sleeps(world, it.0)).count() >= debris.len()))
        },
    ).seeds(4),
    Family::new(
        "agreement/fluids/blast_in_a_heap",
        "A blast inside an untidy heap of crates scatters it about as far on each engine.",
        "m that a crate moves",
        Rule::alike(0.2),
        |world, random| {
            add_floor(world)?;
            let mut crates = Vec::new();
            for at in 0..48 {
                let cell = Vec3::new((at % 4) as f32 - 1.5, (at / 16) as f32, (at / 4 % 4) as f32 - 1.5);
                let center = cell * Vec3::new(0.75, 0.5, 0.75) + Vec3::Y * 0.25 + random.vector(-0.02..0.02).with_y(0.0);
                crates.push(place(world, dynamic_at(center, cube(0.5)?).mass(20.0).rotation(any_heading(random)))?);
            }
            run_for(world, 1.0)?;
            world.explode(Explosion::new([0.0, 0.1, 0.0], 4.0, 600.0))?;
            run_for(world, 4.0)?;
            Ok(mean(&Vec::from_iter(shifts(world, &crates)?.iter().map(|shift| shift.length()))))
        },
    ),
];

/// Returns each body with its density.
fn tip_debris(world: &mut World, random: &mut Random) -> Result<Vec<(BodyId, f32)>> {
    world.create_water(WaterDesc::pool(Bounds::new([-30.0, -10.0, -30.0], [30.0, 0.0, 30.0])))?;
    let pieces = (0..18).map(|at| {
        let collider = match at % 3 {
            0 => rock(random, 0.4)?,
            1 => block([1.2, 0.08, 0.3])?,
            _ => ColliderDesc::new(&Shape::cylinder(0.4, 0.25)?),
        };
        let (density, center) = (
            random.number(200.0..800.0),
            Vec3::new((at % 3) as f32, (at / 9) as f32 + 0.7, (at / 3 % 3) as f32) * 1.4,
        );
        let body = dynamic_at(center, collider.density(density)).rotation(random.rotation());
        Ok((world.create_body(body.linear_velocity(random.vector(-2.0..2.0)))?, density))
    });
    pieces.collect()
}
