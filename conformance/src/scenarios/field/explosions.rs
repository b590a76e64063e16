//! Explosions.

use std::f32::consts::PI;

use super::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "field/blast_by_area_and_distance",
        "The impulse is the strength times the shadow, falls off evenly past the core, and points away.",
        blast_by_area_and_distance,
    ),
    Scenario::new(
        "field/walls_shield",
        "A wall takes all of a blast from what it hides, and half from what it half hides, also when the blast is on it.",
        walls_shield,
    ),
    Scenario::new(
        "field/grenade_on_the_floor",
        "A blast that lies on the floor wakes and throws what lies there too, links and cloth among it.",
        grenade_on_the_floor,
    ),
];

fn blast_by_area_and_distance(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    let cases = [
        ("crate", cube(1.0)?, Vec3::X * 10.5, 1.0),
        ("ball", ball(0.5)?, Vec3::NEG_X * 10.0, PI * 0.25),
        ("plate seen edge on", block([1.0, 0.1, 1.0])?, Vec3::Z * 10.5, 0.1),
        ("crate halfway out", cube(1.0)?, Vec3::Y * 20.5, 0.5),
        ("crate out of reach", cube(1.0)?, Vec3::NEG_Y * 26.0, 0.0),
    ];
    let bodies =
        world.create_bodies(cases.iter().map(|it| dynamic_at(it.2, it.1.clone()).mass(10.0)))?;
    world.explode(Explosion::new(Vec3::ZERO, 25.0, 100.0).core_radius(15.0))?;
    for ((name, _, place, area), body) in cases.into_iter().zip(bodies) {
        context.near_vector(
            format!("velocity of a {name}"),
            velocity_of(&world, body)?,
            place.normalize() * 10.0 * area,
            0.1 * area + 1e-6,
        );
        context.at_most(format!("spin of a {name}"), spin_of(&world, body)?.length(), 0.01);
    }
    Ok(())
}

fn walls_shield(context: &mut Context) -> Result {
    for (name, x) in [("before the wall", 0.0), ("on the wall", 4.9)] {
        let mut world = context.weightless_world()?;
        world.create_body(fixed_at([5.0, 0.0, -10.0], block([0.2, 20.0, 20.0])?))?;
        let hidden = world.create_body(dynamic_at([8.5, 0.0, -5.0], cube(1.0)?).mass(100.0))?;
        let open = world.create_body(dynamic_at([-8.5, 0.0, -5.0], cube(1.0)?).mass(100.0))?;
        world.explode(Explosion::new([x, 0.0, -5.0], 20.0, 100.0).core_radius(20.0))?;
        context.equal(
            format!("{name}: speed behind it"),
            velocity_of(&world, hidden)?.length(),
            0.0,
        );
        context.near(
            format!("{name}: speed in the open"),
            velocity_of(&world, open)?.length(),
            1.0,
            0.01,
        );
    }
    let mut world = context.weightless_world()?;
    world.create_body(fixed_at([5.0, 0.0, -10.0], block([0.2, 20.0, 20.0])?))?;
    let peeping = world.create_body(dynamic_at([8.5, 0.0, 0.0], cube(1.0)?).mass(100.0))?;
    world.explode(Explosion::new(Vec3::ZERO, 20.0, 100.0).core_radius(20.0))?;
    context.near("speed of a half hidden crate", velocity_of(&world, peeping)?.x, 0.5, 0.01);
    // Half the impulse on an arm of 0.25 m, less what the rays' spread gives back.
    context.near(
        "its spin",
        spin_of(&world, peeping)?.y,
        50.0 * (0.25 + 0.5 * 0.25 / 8.0) / (100.0 / 6.0),
        0.02,
    );
    Ok(())
}

fn grenade_on_the_floor(context: &mut Context) -> Result {
    let mut world = context.world()?;
    add_floor(&mut world)?;
    let crate_ = world.create_body(dynamic_at([4.5, 0.5, 0.0], cube(1.0)?).mass(50.0))?;
    let tip = LinkDesc::hinge(None, dynamic_at([-6.0, 0.01, 0.0], cube(0.02)?), Freedom::FREE);
    let root = dynamic_at([-4.5, 0.5, 0.0], cube(1.0)?).mass(50.0);
    let arm = world.create_articulation(ArticulationDesc::new(root).link(tip))?;
    let link = world.articulation(arm)?.root();
    run_for(&mut world, 2.0)?;
    let cloth = SoftBodyDesc::new(&SoftMesh::cloth([0.5, 0.5], [5, 5])?)
        .position([0.0, 6.0, 0.0])
        .mass(10.0);
    let cloth = world.create_soft_body(cloth)?;
    world.explode(Explosion::new(Vec3::ZERO, 10.0, 200.0).core_radius(10.0))?;
    context.near(
        "speed of the cloth",
        world.soft_body(cloth)?.velocity().y,
        200.0 * 0.25 / 10.0,
        0.1,
    );
    // A link takes its impulse in the next step, which a snapshot must know.
    let mut world = context.subject().open(&world.snapshot())?;
    world.step(DT)?;
    context.near("speed of the crate", velocity_of(&world, crate_)?.x, 4.0, 0.4);
    context.near("speed of the link", -velocity_of(&world, link)?.x, 4.0, 0.4);
    Ok(())
}
