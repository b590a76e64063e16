//! Fast bodies without CCD, against fixed and kinematic ones.

use super::prelude::*;

pub(super) const FAMILIES: &[Family] = &[
    Family::new(
        "agreement/tunnelling/football_wall",
        "A football at 20 to 35 m/s cannot pass a wall of 10 cm.",
        "share through",
        Rule::NEVER,
        |world, random| football(world, random, slab(10.0, 0.1)?),
    )
    .seeds(24),
    Family::new(
        "agreement/tunnelling/football_mesh",
        "A football at 20 to 35 m/s cannot pass the front of a triangle mesh.",
        "share through",
        Rule::NEVER,
        |world, random| football(world, random, Terrain::level(4, 4.0).mesh()?),
    )
    .seeds(24),
    Family::new(
        "agreement/tunnelling/football_height_field",
        "A football at 20 to 35 m/s cannot pass a height field.",
        "share through",
        Rule::NEVER,
        |world, random| football(world, random, Terrain::level(4, 4.0).height_field()?),
    )
    .seeds(24),
    Family::new(
        "agreement/tunnelling/props_on_terrain",
        "Small boxes that are dropped from 3 to 10 m stay on a hilly mesh.",
        "share lost",
        Rule::NEVER,
        |world, random| props_on(world, random, HILLS.mesh()?),
    )
    .seeds(6),
    Family::new(
        "agreement/tunnelling/props_on_height_field",
        "Small boxes that are dropped from 3 to 10 m stay on a hilly height field.",
        "share lost",
        Rule::NEVER,
        |world, random| props_on(world, random, HILLS.height_field()?),
    )
    .seeds(6),
    Family::new(
        "agreement/tunnelling/props_beside_a_crowd",
        "Small boxes that are dropped on a hilly mesh stay on it, whatever else is awake.",
        "share lost",
        Rule::NEVER,
        |world, random| props_on(world, random, HILLS.mesh()?),
    )
    .seeds(3)
    .beside_a_crowd(),
    Family::new(
        "agreement/tunnelling/plank_at_wall",
        "A tumbling plank, 2 cm thick, cannot pass a wall of 5 cm.",
        "share through",
        Rule::NEVER,
        |world, random| thrown(world, random, thin_wall()?, block([1.2, 0.02, 0.15])?),
    )
    .seeds(24),
    Family::new(
        "agreement/tunnelling/rod_at_wall",
        "A tumbling capsule, 3 cm thick, cannot pass a wall of 5 cm.",
        "share through",
        Rule::NEVER,
        |world, random| thrown(world, random, thin_wall()?, Shape::capsule(0.5, 0.015)?.into()),
    )
    .seeds(240),
    Family::new(
        "agreement/tunnelling/stone_at_wall",
        "A tumbling hull of 6 to 20 cm cannot pass a wall of 5 cm.",
        "share through",
        Rule::NEVER,
        stone_at_wall,
    )
    .seeds(24),
    Family::new(
        "agreement/tunnelling/hammer_at_wall",
        "A tumbling compound of a head and a thin handle cannot pass a wall of 5 cm.",
        "share through",
        Rule::NEVER,
        |world, random| thrown(world, random, thin_wall()?, hammer()?),
    )
    .seeds(24),
    Family::new(
        "agreement/tunnelling/plate_at_mesh",
        "A tumbling cylinder, 1 cm thick, cannot pass the front of a mesh.",
        "share through",
        Rule::NEVER,
        |world, random| thrown(world, random, mesh_wall()?, Shape::cylinder(0.005, 0.12)?.into()),
    )
    .seeds(24),
    Family::new(
        "agreement/tunnelling/plank_at_mesh",
        "A tumbling plank, 2 cm thick, cannot pass the front of a mesh.",
        "share through",
        Rule::NEVER,
        |world, random| thrown(world, random, mesh_wall()?, block([1.2, 0.02, 0.15])?),
    )
    .seeds(24),
    Family::new(
        "agreement/tunnelling/crate_at_kinematic_wall",
        "A small crate cannot pass a kinematic wall of 5 cm that stands still.",
        "share through",
        Rule::NEVER,
        |world, random| thrown(world, random, thin_wall()?.kind(BodyKind::Kinematic), cube(0.15)?),
    )
    .seeds(24),
    Family::new(
        "agreement/tunnelling/bullet_at_wall",
        "A ball of 1 cm at 100 to 400 m/s cannot pass a wall of 5 cm.",
        "share through",
        Rule::NEVER,
        bullet_at_wall,
    )
    .seeds(24),
    Family::new(
        "agreement/tunnelling/blasted_at_wall",
        "A force takes a small crate from rest to 25 to 50 m/s within one step. It cannot pass \
         the wall just behind it, although it was slow when that step began.",
        "share through",
        Rule::NEVER,
        blasted_at_wall,
    )
    .seeds(24),
    Family::new(
        "agreement/tunnelling/squash_court",
        "A lively ball at 30 to 50 m/s stays in a closed room with walls of 5 cm, corners too.",
        "share escaped",
        Rule::NEVER,
        squash_court,
    )
    .seeds(12),
    Family::new(
        "agreement/tunnelling/fast_bounce",
        "A fast ball leaves a thick wall at its restitution times the speed at which it came.",
        "share of e v",
        Rule::mean(0.95, 1.05),
        |world, random| Ok(glance(world, random, false)?.y),
    )
    .seeds(24),
    Family::new(
        "agreement/tunnelling/fast_glance",
        "A wall with no friction takes none of a fast ball's speed along it.",
        "share of the speed along the wall",
        Rule::mean(0.98, 1.02),
        |world, random| Ok(glance(world, random, false)?.x),
    )
    .seeds(24),
];

const HILLS: Terrain =
    Terrain { cells: 24, cell: 1.0, height: |x, z| 0.2 * (x.sin() + (0.7 * z).cos()) };

fn football(world: &mut World, random: &mut Random, wall: ColliderDesc) -> Result<f32> {
    world.set_gravity(Vec3::ZERO)?;
    add_ground(world, wall)?;
    let ball = dynamic_at([0.3, random.number(2.0..3.0), 0.2], ball(0.11)?);
    let ball = world.create_body(ball.linear_velocity([0.0, -random.number(20.0..35.0), 0.0]))?;
    run_for(world, 0.5)?;
    Ok(count(position_of(world, ball)?.y < 0.0))
}

fn props_on(world: &mut World, random: &mut Random, ground: ColliderDesc) -> Result<f32> {
    const LINES: [f32; 4] = [-3.0, -1.0, 1.0, 3.0];
    add_ground(world, ground)?;
    let mut props = Vec::new();
    for [x, z] in LINES.into_iter().flat_map(|z| LINES.map(|x| [x, z])) {
        let prop = dynamic_at([x, random.number(3.0..10.0), z], block([0.2, 0.08, 0.12])?);
        props.push(world.create_body(prop.rotation(random.rotation()))?);
    }
    run_for(world, 3.0)?;
    let lost = props.iter().map(|&prop| Ok(count(position_of(world, prop)?.y < -1.0)));
    Ok(mean(&lost.collect::<Result<Vec<_>>>()?))
}

/// Too wide, at 80 m, for anything to get round it in the time.
fn thin_wall() -> Result<BodyDesc> {
    Ok(fixed_at(Vec3::ZERO, slab(80.0, 0.05)?))
}

fn mesh_wall() -> Result<BodyDesc> {
    Ok(fixed_at(Vec3::ZERO, Terrain::level(20, 4.0).mesh()?))
}

fn hammer() -> Result<ColliderDesc> {
    let handle = (Vec3::ZERO, Shape::capsule(0.16, 0.012)?);
    let head = (Vec3::Y * 0.17, Shape::cuboid([0.06, 0.02, 0.02])?);
    Ok(Shape::compound([handle, head])?.into())
}

/// Throws a tumbling `prop` at 15 to 40 m/s, up to 35° off square, at a wall that faces any way.
/// One that is stuck with its centre behind the face counts as through.
fn thrown(
    world: &mut World,
    random: &mut Random,
    wall: BodyDesc,
    prop: ColliderDesc,
) -> Result<f32> {
    world.set_gravity(Vec3::ZERO)?;
    let facing = random.rotation();
    world.create_body(wall.rotation(facing))?;
    let aim = random.vector(-0.5..0.5).with_y(-1.0).normalize();
    let prop = dynamic_at(facing * Vec3::Y * random.number(1.5..2.5), prop)
        .rotation(random.rotation())
        .linear_velocity(facing * aim * random.number(15.0..40.0))
        .angular_velocity(random.vector(-15.0..15.0));
    let prop = world.create_body(prop)?;
    run_for(world, 0.6)?;
    Ok(count(world.body(prop)?.world_center_of_mass().dot(facing * Vec3::Y) < 0.0))
}

fn stone_at_wall(world: &mut World, random: &mut Random) -> Result<f32> {
    let radius = random.number(0.03..0.1);
    let stone = rock(random, radius)?;
    thrown(world, random, thin_wall()?, stone)
}

fn bullet_at_wall(world: &mut World, random: &mut Random) -> Result<f32> {
    world.set_gravity(Vec3::ZERO)?;
    world.create_body(thin_wall()?)?;
    let velocity = random.vector(-0.2..0.2).with_y(-1.0).normalize() * random.number(100.0..400.0);
    let bullet = dynamic_at(-velocity * some_time_after(random, 1), ball(0.005)?);
    let bullet = world.create_body(bullet.linear_velocity(velocity))?;
    run_for(world, 0.1)?;
    Ok(count(position_of(world, bullet)?.y < 0.0))
}

fn blasted_at_wall(world: &mut World, random: &mut Random) -> Result<f32> {
    world.set_gravity(Vec3::ZERO)?;
    world.create_body(thin_wall()?)?;
    let target = dynamic_at(Vec3::Y * random.number(0.1..0.3), cube(0.08)?);
    let target = world.create_body(target.rotation(random.rotation()))?;
    run_steps(world, 2)?;
    let force = world.body(target)?.mass() * random.number(25.0..50.0) / DT;
    world.body_mut(target)?.apply_force(Vec3::NEG_Y * force)?;
    run_for(world, 0.3)?;
    Ok(count(position_of(world, target)?.y < 0.0))
}

fn squash_court(world: &mut World, random: &mut Random) -> Result<f32> {
    add_room(world, 4.0, 0.05)?;
    let ball = dynamic_at(random.vector(-1.0..1.0), bouncy(ball(0.02)?, 0.9));
    let velocity = random.direction() * random.number(30.0..50.0);
    let ball = world.create_body(ball.linear_velocity(velocity))?;
    run_for(world, 2.0)?;
    Ok(count(position_of(world, ball)?.abs().max_element() > 2.05))
}

/// A ball with no friction strikes a wall 2 m thick at a slant. Returns its velocity along the wall
/// (X) and off it (Y), each as a share of what mechanics gives.
pub(super) fn glance(world: &mut World, random: &mut Random, ccd: bool) -> Result<Vec3> {
    world.set_gravity(Vec3::ZERO)?;
    add_floor(world)?;
    let (radius, restitution) = (random.number(0.03..0.15), random.number(0.4..0.9));
    let velocity = Vec3::new(random.number(10.0..30.0), -random.number(15.0..35.0), 0.0);
    let start = Vec3::Y * radius - velocity * some_time_after(random, 3);
    let ball = dynamic_at(start, slick(ball(radius)?, restitution)).ccd(ccd);
    let ball = world.create_body(ball.linear_velocity(velocity))?;
    run_for(world, 0.3)?;
    Ok(velocity_of(world, ball)? / Vec3::new(velocity.x, -restitution * velocity.y, 1.0))
}
