//! Bounces, collisions and fast bodies.

use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "body/bounce",
        "A bounce keeps e of the speed, so a ball dropped 2 m rises to 2 e², and by default not \
         at all.",
        bounce,
    ),
    Scenario::new(
        "body/bounce_keeps_its_height",
        "At restitution 1 no energy is lost or gained, so every apex is the drop height.",
        bounce_keeps_its_height,
    ),
    Scenario::new(
        "body/flat_landing",
        "Nothing pushes sideways on a crate that falls flat, so it stays where it lands.",
        flat_landing,
    ),
    Scenario::new(
        "body/restitution_combines",
        "A ball leaves a wall at the combined restitution times its speed; of two rules, the later \
         of average, min, multiply and max applies.",
        restitution_combines,
    ),
    Scenario::new(
        "body/bounce_threshold",
        "Nothing bounces below the world's threshold, by default 1 m/s, and everything above it.",
        bounce_threshold,
    ),
    Scenario::new(
        "body/collision",
        "A collision keeps momentum, and the spheres part at e times their closing speed, which \
         keeps energy when e is 1.",
        collision,
    ),
    Scenario::new(
        "body/ccd_against_a_wall",
        "A body with CCD cannot pass a wall, though one step carries it 500 times its thickness.",
        ccd_against_a_wall,
    )
    .needs(&[Capability::Ccd]),
    Scenario::new(
        "body/ccd_head_on",
        "Two bodies with CCD on one line cannot swap sides.",
        ccd_head_on,
    )
    .needs(&[Capability::Ccd]),
    Scenario::new(
        "body/ccd_against_a_moving_body",
        "A body with CCD cannot pass a moving plate, whether that is kinematic or dynamic.",
        ccd_against_a_moving_body,
    )
    .needs(&[Capability::Ccd]),
];

/// A ball 2 m above a floor of the same material.
fn drop_ball(context: &Context, material: Material) -> Result<(World, BodyId)> {
    let mut world = context.world()?;
    add_floor_of(&mut world, material)?;
    let body = world.create_body(dynamic_at([0.0, 2.5, 0.0], ball(0.5)?.material(material)))?;
    Ok((world, body))
}

/// The greatest height of that ball's underside during the next `seconds`.
fn highest(world: &mut World, body: BodyId, seconds: f32) -> Result<f32> {
    let mut heights = Vec::new();
    for _ in 0..(seconds / DT) as u32 {
        world.step(DT)?;
        heights.push(position_of(world, body)?.y - 0.5);
    }
    Ok(largest(heights))
}

fn flat_landing(context: &mut Context) -> Result {
    let mut skids = Vec::new();
    for height in [1.0, 2.3, 2.8, 3.0, 3.5, 4.0, 5.0, 8.0] {
        let mut world = context.world()?;
        add_floor(&mut world)?;
        let body = world.create_body(dynamic_at(Vec3::Y * height, cube(1.0)?.friction(0.8)))?;
        run_for(&mut world, 2.5)?;
        skids.push(position_of(&world, body)?.with_y(0.0).length());
    }
    context.at_most("longest skid", largest(skids), 0.01);
    Ok(())
}

fn bounce(context: &mut Context) -> Result {
    let bouncy = [0.5, 0.8, 1.0].map(|restitution| Material::default().restitution(restitution));
    for (material, exact) in bouncy.into_iter().zip([0.5, 1.28, 2.0]) {
        let (mut world, body) = drop_ball(context, material)?;
        // The fall takes 0.64 s, and no rebound rises for longer.
        run_for(&mut world, 0.7)?;
        let name = format!("rebound at restitution {}", material.restitution);
        context.near(name, highest(&mut world, body, 0.8)?, exact, 0.12);
    }
    let (mut world, body) = drop_ball(context, Material::default())?;
    run_for(&mut world, 0.7)?;
    context.at_most("rebound by default", highest(&mut world, body, 0.8)?, 0.005);
    Ok(())
}

fn bounce_keeps_its_height(context: &mut Context) -> Result {
    let (mut world, body) = drop_ball(context, Material::default().restitution(1.0))?;
    let (mut apexes, mut was_rising) = (Vec::new(), false);
    for step in 1..=1200 {
        world.step(DT)?;
        let is_rising = velocity_of(&world, body)?.y > 0.0;
        if was_rising && !is_rising && apexes.len() < 10 {
            let height = position_of(&world, body)?.y - 0.5;
            context.trace("apex (m)", step as f32 * DT, height, 2.0);
            apexes.push(height);
        }
        was_rising = is_rising;
    }
    context.equal("apexes", apexes.len(), 10);
    let error = largest(apexes.iter().map(|apex| (apex - 2.0).abs()));
    context.at_most("furthest of ten apexes from 2 m", error, 0.2);
    Ok(())
}

/// The speed at which a weightless ball leaves the floor that it met at `speed`.
fn speed_after_impact(mut world: World, [floor, own]: [Material; 2], speed: f32) -> Result<f32> {
    add_floor_of(&mut world, floor)?;
    let desc = dynamic_at([0.0, 0.5 + speed * 0.21, 0.0], ball(0.5)?.material(own));
    let body = world.create_body(desc.linear_velocity([0.0, -speed, 0.0]))?;
    run_for(&mut world, 0.5)?;
    Ok(velocity_of(&world, body)?.y)
}

fn restitution_combines(context: &mut Context) -> Result {
    use CombineRule::{Average, Max, Min, Multiply};
    for (floor, floor_rule, own, own_rule, combined) in [
        (0.0, Average, 0.8, Average, 0.4),
        (0.8, Average, 0.0, Average, 0.4),
        (0.5, Min, 0.8, Average, 0.5),
        (0.5, Min, 0.8, Multiply, 0.4),
        (0.5, Max, 0.8, Multiply, 0.8),
    ] {
        let materials = [(floor, floor_rule), (own, own_rule)]
            .map(|(value, rule)| Material::default().restitution(value).restitution_combine(rule));
        let speed = speed_after_impact(context.weightless_world()?, materials, 5.0)?;
        let name = format!("restitution of {own} ({own_rule:?}) on {floor} ({floor_rule:?})");
        context.near(name, speed / 5.0, combined, 0.02);
    }
    Ok(())
}

fn bounce_threshold(context: &mut Context) -> Result {
    let usual = context.desc().gravity(Vec3::ZERO);
    let raised = usual.clone().bounce_threshold(3.0);
    for (name, desc, speed, exact) in [
        ("the default threshold", &usual, 0.8, 0.0),
        ("the default threshold", &usual, 1.2, 1.2),
        ("a threshold of 3 m/s", &raised, 2.5, 0.0),
        ("a threshold of 3 m/s", &raised, 3.5, 3.5),
    ] {
        let world = context.world_with(desc.clone())?;
        let after = speed_after_impact(world, [Material::default().restitution(1.0); 2], speed)?;
        context.near(format!("rebound from {speed} m/s at {name}"), after, exact, speed * 0.05);
    }
    Ok(())
}

fn collision(context: &mut Context) -> Result {
    for (name, restitution) in [("elastic", 1.0), ("inelastic", 0.0)] {
        let mut world = context.weightless_world()?;
        let mut add = |radius: f32, mass: f32, x: f32, speed: f32| {
            let desc = dynamic_at(Vec3::X * x, ball(radius)?.restitution(restitution));
            world.create_body(desc.mass(mass).linear_velocity(Vec3::X * speed))
        };
        let (light, heavy) = (add(0.3, 1.0, -1.5, 5.0)?, add(0.6, 3.0, 1.0, -1.0)?);
        run_for(&mut world, 1.0)?;
        let (light, heavy) = (velocity_of(&world, light)?, velocity_of(&world, heavy)?);
        context.near_vector(format!("{name}: momentum"), light + heavy * 3.0, Vec3::X * 2.0, 0.002);
        // Of the 14 J, the motion of the common centre holds 0.5.
        let exact = 0.5 + 13.5 * restitution * restitution;
        let energy = (light.length_squared() + 3.0 * heavy.length_squared()) / 2.0;
        context.near(format!("{name}: energy"), energy, exact, exact * 0.02);
        context.near(format!("{name}: parting speed"), heavy.x - light.x, 6.0 * restitution, 0.12);
    }
    Ok(())
}

fn bullet(collider: ColliderDesc, x: f32, speed: f32) -> BodyDesc {
    dynamic_at(Vec3::X * x, collider).linear_velocity(Vec3::X * speed).ccd(true)
}

/// How far `behind` ever gets past `ahead` along X in half a second; negative if it never does.
fn overtaking(world: &mut World, behind: BodyId, ahead: BodyId) -> Result<f32> {
    let mut leads = Vec::new();
    for _ in 0..30 {
        world.step(DT)?;
        leads.push(position_of(world, behind)?.x - position_of(world, ahead)?.x);
    }
    Ok(largest(leads))
}

fn ccd_against_a_wall(context: &mut Context) -> Result {
    let corners = [[0.0, -9.0, -9.0], [0.0, -9.0, 20.0], [0.0, 20.0, -9.0]];
    let triangle = ColliderDesc::new(&Shape::triangle_mesh(corners, [[0, 1, 2]])?);
    for (name, shot, wall) in [
        ("a sphere into a 1 cm wall", ball(0.05)?, block([0.01, 20.0, 20.0])?),
        ("a cube into a 1 cm wall", cube(0.1)?, block([0.01, 20.0, 20.0])?),
        ("a sphere into a triangle", ball(0.05)?, triangle),
    ] {
        let mut leads = Vec::new();
        // Each start meets the wall at another point of a step.
        for start in [-3.0, -7.3, -11.1] {
            let mut world = context.weightless_world()?;
            let wall = world.create_body(fixed_at(Vec3::ZERO, wall.clone()))?;
            let shot = world.create_body(bullet(shot.clone(), start, 300.0))?;
            leads.push(overtaking(&mut world, shot, wall)?);
        }
        // Stopping short of the wall would be as wrong as passing it.
        context.near(format!("furthest reach of {name}"), largest(leads), -0.05, 0.05);
    }
    Ok(())
}

fn ccd_head_on(context: &mut Context) -> Result {
    for gap in [2.0, 5.0, 7.7] {
        let mut world = context.weightless_world()?;
        let left = world.create_body(bullet(ball(0.05)?, -gap / 2.0, 100.0))?;
        let right = world.create_body(bullet(ball(0.05)?, gap / 2.0, -100.0))?;
        let lead = overtaking(&mut world, left, right)?;
        context.at_most(format!("how far they pass each other from {gap} m"), lead, 0.0);
    }
    Ok(())
}

fn ccd_against_a_moving_body(context: &mut Context) -> Result {
    for (kind, plate) in [("kinematic", BodyDesc::kinematic()), ("dynamic", BodyDesc::dynamic())] {
        let mut world = context.weightless_world()?;
        let plate = plate.collider(block([0.05, 4.0, 4.0])?).linear_velocity([-2.0, 0.0, 0.0]);
        let plate = world.create_body(plate)?;
        let shot = world.create_body(bullet(ball(0.05)?, -7.3, 200.0))?;
        let lead = overtaking(&mut world, shot, plate)?;
        context.at_most(format!("how far it passes a {kind} plate"), lead, 0.0);
    }
    Ok(())
}
