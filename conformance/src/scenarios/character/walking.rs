//! Level ground, walls and slopes.

use std::f32::consts::FRAC_PI_2;

use super::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "character/walk",
        "On a box, a hull, a plane, a mesh and a height field, it covers its desired velocity times the time.",
        walk,
    ),
    Scenario::new(
        "character/wall_slide",
        "A wall stops it a radius away, keeps the part of its velocity along the wall, and is reported.",
        wall_slide,
    ),
    Scenario::new(
        "character/corner",
        "Walking into a corner, it comes to rest a radius from both walls.",
        corner,
    ),
    Scenario::new(
        "character/thin_wall",
        "At 200 m/s it does not pass through a wall 1 cm thick.",
        thin_wall,
    ),
    Scenario::new(
        "character/round_obstacles",
        "Upright and lying cylinders, and a ball, stop it at their true surfaces.",
        round_obstacles,
    ),
    Scenario::new(
        "character/gentle_slope",
        "With a limit of 45° it walks up 40° at its level speed, and stands still there.",
        gentle_slope,
    ),
    Scenario::new(
        "character/steep_slope",
        "With a limit of 45° it cannot walk up 50°, and slides down when put there.",
        steep_slope,
    ),
    Scenario::new(
        "character/crevice",
        "Wedged between two steep faces it counts as grounded, so that it can jump out.",
        crevice,
    ),
    Scenario::new(
        "character/hills",
        "Over a rolling height field it keeps its level velocity and never leaves the ground.",
        hills,
    ),
    Scenario::new(
        "character/other_up",
        "With up and gravity along X, it falls onto a wall and walks along it.",
        other_up,
    ),
    Scenario::new(
        "character/course",
        "Over flat ground, stairs, a ramp, a slanted wall and a lift, it ends where geometry says.",
        course,
    ),
];

fn walk(context: &mut Context) -> Result {
    let profile: Vec<_> = (-2..8).map(|x| [x as f32, 0.0]).collect();
    let field = Shape::height_field([11, 11], [1.0, 1.0], [0.0; 121])?;
    let corners = (0..8).map(|at| [at & 1, (at >> 1) & 1, at >> 2].map(|side| side as f32 * 60.0));
    let floors = [
        ("hull", fixed_at([-30.0, -60.0, -30.0], Shape::convex_hull(corners)?)),
        ("box", slab([-100.0, -2.0, -100.0], [100.0, 0.0, 100.0])?),
        ("plane", fixed_at(Vec3::ZERO, Shape::plane())),
        ("mesh", fixed_at(Vec3::ZERO, strip(&profile)?)),
        ("height field", fixed_at([-2.0, 0.0, -5.0], field)),
    ];
    for (name, floor) in floors {
        for rate in RATES {
            let mut world = context.world()?;
            let floor = world.create_body(floor.clone())?;
            let mut walk = Walk::new(world, standing_at(Vec3::ZERO), rate)?;
            let path = walk.go([4.0, 0.0, 1.0], 1.0)?;
            let case = format!("on a {name} at {rate} Hz");
            context.near_vector(format!("end {case}"), path.end(), [4.0, 0.0, 1.0], FIT);
            context.equal(format!("steps in the air {case}"), path.steps_in_air, 0);
            let ground = walk.character()?.ground().ok_or("it has no ground")?;
            context.near_vector(format!("normal {case}"), ground.normal, Vec3::Y, 0.02);
            context.is_true(
                format!("the ground is the floor {case}"),
                ground.target.body() == Some(floor),
            );
            context.equal(format!("hits {case}"), walk.character()?.hits().len(), 0);
        }
    }
    Ok(())
}

fn wall_slide(context: &mut Context) -> Result {
    for rate in RATES {
        let mut world = world_with_floor(context)?;
        let wall = world.create_body(slab([1.0, 0.0, -9.0], [2.0, 3.0, 9.0])?.user_data(7))?;
        let mut walk = Walk::new(world, standing_at(Vec3::ZERO), rate)?;
        let path = walk.go([2.0, 0.0, 2.0], 2.0)?;
        context.near_vector(format!("end at {rate} Hz"), path.end(), [0.7, 0.0, 4.0], 2.0 * FIT);
        let character = walk.character()?;
        context.near_vector(
            format!("velocity at {rate} Hz"),
            character.velocity(),
            [0.0, 0.0, 2.0],
            0.1,
        );
        let hits = character.hits().to_vec();
        context.equal(format!("hits at {rate} Hz"), hits.len(), 1);
        let hit = hits.first().ok_or("it reports no hit")?;
        let is_wall = hit.target.body() == Some(wall) && hit.user_data == 7;
        context.is_true(format!("the hit names the wall at {rate} Hz"), is_wall);
        context.near_vector(format!("normal at {rate} Hz"), hit.normal, -Vec3::X, 0.02);
        context.near(format!("point at {rate} Hz"), hit.point.x, 1.0, FIT);
        walk.go([-1.0, 0.0, 0.0], 0.1)?;
        context.equal(
            format!("hits after leaving at {rate} Hz"),
            walk.character()?.hits().len(),
            0,
        );
    }
    Ok(())
}

fn corner(context: &mut Context) -> Result {
    for rate in RATES {
        let mut world = world_with_floor(context)?;
        world.create_body(slab([1.0, 0.0, -5.0], [2.0, 3.0, 5.0])?)?;
        world.create_body(slab([-5.0, 0.0, 2.0], [5.0, 3.0, 3.0])?)?;
        let mut walk = Walk::new(world, standing_at(Vec3::ZERO), rate)?;
        let end = walk.go([3.0, 0.0, 3.0], 1.0)?.end();
        context.near_vector(format!("end at {rate} Hz"), end, [0.7, 0.0, 1.7], FIT);
        let tremble = largest(walk.run(0.5)?.positions.iter().map(|at| at.distance(end)));
        context.at_most(format!("trembling at {rate} Hz"), tremble, 0.5 * FIT);
    }
    Ok(())
}

fn thin_wall(context: &mut Context) -> Result {
    let mut world = world_with_floor(context)?;
    world.create_body(slab([5.0, 0.0, -5.0], [5.01, 9.0, 5.0])?)?;
    for (name, height) in [("walking", 0.0), ("in the air", 5.0)] {
        let desc = standing_at([0.0, height, height / 2.0]).desired_velocity([200.0, 0.0, 0.0]);
        let id = world.create_character(desc)?;
        run_steps(&mut world, 5)?;
        context.near(format!("stop {name}"), world.character(id)?.position().x, 4.7, FIT);
    }
    Ok(())
}

fn round_obstacles(context: &mut Context) -> Result {
    let cylinder = Shape::cylinder(2.0, 0.5)?;
    let obstacles = [
        ("an upright cylinder", cylinder.clone(), Quat::IDENTITY, 0.5),
        ("the side of a lying cylinder", cylinder.clone(), Quat::from_rotation_x(FRAC_PI_2), 0.5),
        ("the end of a lying cylinder", cylinder, Quat::from_rotation_z(FRAC_PI_2), 2.0),
        ("a ball", Shape::sphere(0.5)?, Quat::IDENTITY, 0.5),
    ];
    for (name, shape, rotation, reach) in obstacles {
        let mut world = world_with_floor(context)?;
        world.create_body(fixed_at([4.0, 0.9, 0.0], shape).rotation(rotation))?;
        let mut walk = Walk::new(world, standing_at(Vec3::ZERO), 60.0)?;
        // It is there a few steps before the end: too few to slip round a curve.
        let stop = 4.0 - reach - 0.3;
        let end = walk.go([stop, 0.0, 0.0], 1.05)?.end();
        context.near(format!("stop at {name}"), end.x, stop, FIT);
    }
    Ok(())
}

/// A floor with a slope that rises from `x = 1`, as a box and as one mesh.
fn slopes(context: &Context, angle: f32) -> Result<[(&'static str, World); 2]> {
    let mut boxes = world_with_floor(context)?;
    boxes.create_body(ramp([1.0, 0.0, 0.0], angle, 8.0)?)?;
    let mut mesh = context.world()?;
    let profile = [[-20.0, 0.0], [1.0, 0.0], [9.0, 8.0 * angle.tan()]];
    mesh.create_body(fixed_at(Vec3::ZERO, strip(&profile)?))?;
    Ok([("box", boxes), ("mesh", mesh)])
}

/// The height of the feet at `x` on such a slope: the capsule rests on it beside its lowest point.
fn height_on_slope(x: f32, angle: f32) -> f32 {
    (x - 1.0) * angle.tan() + 0.3 * (1.0 / angle.cos() - 1.0)
}

fn gentle_slope(context: &mut Context) -> Result {
    let angle = 40_f32.to_radians();
    for rate in RATES {
        for (name, world) in slopes(context, angle)? {
            let case = format!("on a {name} at {rate} Hz");
            let mut walk = Walk::new(world, standing_at(Vec3::ZERO), rate)?;
            let path = walk.go([2.0, 0.0, 0.0], 2.0)?;
            // The stride that meets the slope may be lost.
            context.near(format!("level distance {case}"), path.end().x, 4.0, 2.0 / 30.0);
            let height = height_on_slope(path.end().x, angle);
            context.near(format!("height {case}"), path.end().y, height, FIT);
            let rest = walk.go(Vec3::ZERO, 1.0)?;
            context.near_vector(format!("creep {case}"), rest.end(), path.end(), 0.002);
            context.equal(
                format!("steps in the air {case}"),
                path.steps_in_air + rest.steps_in_air,
                0,
            );
            let ground = walk.character()?.ground().ok_or("it has no ground")?;
            let normal = [-angle.sin(), angle.cos(), 0.0];
            context.near_vector(format!("normal {case}"), ground.normal, normal, 0.02);
        }
    }
    Ok(())
}

fn steep_slope(context: &mut Context) -> Result {
    let angle = 50_f32.to_radians();
    let foot = 1.0 - 0.3 * (angle / 2.0).tan();
    for rate in RATES {
        for (name, world) in slopes(context, angle)? {
            let case = format!("on a {name} at {rate} Hz");
            let mut walk = Walk::new(world, standing_at([0.0, 0.0, -1.0]), rate)?;
            let path = walk.go([3.0, 0.0, 1.0], 1.5)?;
            context.at_most(format!("height gained {case}"), path.highest(), FIT);
            context.near_vector(format!("end {case}"), path.end(), [foot, 0.0, 0.5], 3.0 * FIT);
            context.equal(format!("steps in the air {case}"), path.steps_in_air, 0);

            walk.character()?.set_position([3.0, height_on_slope(3.0, angle), 0.0])?;
            let path = walk.go(Vec3::ZERO, 0.5)?;
            context.is_true(format!("it has no footing {case}"), !walk.character()?.is_grounded());
            // Without friction it sinks by g sin² t² / 2; a step's share of that is the margin.
            let sunk = height_on_slope(3.0, angle) - path.end().y;
            let ideal = GRAVITY * angle.sin().powi(2) * 0.125;
            context.near(format!("sliding down {case}"), sunk, ideal, 0.15 * ideal);
        }
    }
    Ok(())
}

fn crevice(context: &mut Context) -> Result {
    let mut world = context.world()?;
    world.create_body(fixed_at(Vec3::ZERO, strip(&[[-2.0, 4.0], [0.0, 0.0], [2.0, 4.0]])?))?;
    let mut walk = Walk::new(world, standing_at([0.4, 2.0, 0.0]), 60.0)?;
    let rest = walk.run(2.0)?.end();
    context.near_vector("rest", rest, [0.0, 0.3 * 5_f32.sqrt() - 0.3, 0.0], 3.0 * FIT);
    context.equal("steps in the air", walk.run(0.5)?.steps_in_air, 0);
    walk.character()?.jump(5.0)?;
    context.near("jump", walk.run(1.0)?.highest() - rest.y, 25.0 / (2.0 * GRAVITY), 3.0 * FIT);
    Ok(())
}

fn hills(context: &mut Context) -> Result {
    let height = |x: f32, z: f32| 0.6 * (0.7 * x).sin() * (0.5 * z).cos();
    let samples = (0..33 * 33).map(|at| height((at % 33) as f32 * 0.5, (at / 33) as f32 * 0.5));
    let field = Shape::height_field([33, 33], [0.5, 0.5], samples)?;
    for rate in RATES {
        let mut world = context.world()?;
        world.create_body(fixed_at(Vec3::ZERO, &field))?;
        let mut walk = Walk::new(world, standing_at([1.0, 1.0, 1.0]), rate)?;
        let start = walk.run(0.5)?.end();
        let path = walk.go([4.0, 0.0, 3.0], 3.0)?;
        let end = path.end();
        let level = (end - start).with_y(0.0);
        context.near_vector(format!("level way at {rate} Hz"), level, [12.0, 0.0, 9.0], 0.15);
        context.near(format!("height at {rate} Hz"), end.y, height(end.x, end.z), 0.05);
        context.equal(format!("steps in the air at {rate} Hz"), path.steps_in_air, 0);
    }
    Ok(())
}

fn other_up(context: &mut Context) -> Result {
    let mut world = context.world_with(context.desc().gravity([-GRAVITY, 0.0, 0.0]))?;
    world.create_body(slab([-1.0, -9.0, -9.0], [0.0, 9.0, 9.0])?)?;
    world.create_body(slab([0.0, 1.0, -9.0], [0.2, 9.0, 9.0])?)?;
    let mut walk = Walk::new(world, standing_at([1.0, 0.0, 0.0]), 60.0)?;
    walk.character()?.set_up(Vec3::X)?;
    context.near_vector("landing", walk.run(1.0)?.end(), Vec3::ZERO, FIT);
    let end = walk.go([0.0, 2.0, 0.0], 1.0)?.end();
    context.near_vector("over a stair", end, [0.2, 2.0, 0.0], 3.0 * FIT);
    Ok(())
}

/// Where the course leaves a character.
fn run_course(mut world: World, rate: f32) -> Result<Vec3> {
    add_floor(&mut world)?;
    add_stairs(&mut world, 2.0, 5, [0.3, 0.2], 1.8)?;
    let angle = 0.5_f32.atan();
    world.create_body(ramp([5.0, 1.0, 0.0], angle, 2.0)?)?;
    world.create_body(slab([7.0, 0.0, -3.0], [12.0, 2.0, 3.0])?)?;
    // A wall at 45° from (8, -1) to (10, 1), which turns it aside to a radius beyond its end.
    let wall = block([8_f32.sqrt(), 3.0, 0.2])?.position([0.0, 1.5, -0.1]);
    world.create_body(
        fixed_at([9.0, 2.0, 0.0], wall).rotation(Quat::from_rotation_y(-FRAC_PI_2 / 2.0)),
    )?;
    let lift = world.create_body(kinematic_at([15.0, 1.75, 0.0], block([6.0, 0.5, 6.0])?))?;

    let mut walk = Walk::new(world, standing_at(Vec3::ZERO), rate)?;
    walk.go([3.0, 0.0, 0.0], 5.0)?;
    walk.world.body_mut(lift)?.set_linear_velocity([0.0, 1.0, 0.0])?;
    Ok(walk.go([-1.0, 0.0, 0.0], 1.0)?.end())
}

fn course(context: &mut Context) -> Result {
    // Along the wall it gains X at half speed, until it is a radius from the wall's end on the wall's
    // normal. On its way round that end it gains `r sin 45°` over a path worth `r ln(1 + √2)`.
    let (radius, sine) = (0.3, 0.5_f32.sqrt());
    let lost = (1.0 + radius * sine) + radius * ((1.0 + 2_f32.sqrt()).ln() - sine);
    let expected = [15.0 - lost - 1.0, 3.0, 1.0 + radius];
    for rate in RATES {
        let end = run_course(context.world()?, rate)?;
        // Any two engines end within 0.25 m of each other if each is within half that of this.
        context.near_vector(format!("end at {rate} Hz"), end, expected, 0.125);
    }
    Ok(())
}
