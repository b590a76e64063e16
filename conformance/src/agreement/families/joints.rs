//! Ragdolls, chains and other jointed things.

use super::prelude::*;

pub(super) const FAMILIES: &[Family] = &[
    Family::new(
        "agreement/joints/ragdoll_slide",
        "A ragdoll is thrown at the floor at 9 m/s.",
        "m travelled",
        Rule::alike(0.2),
        |world, random| Ok(Tumble::play(world, random)?.travel),
    )
    .seeds(10),
    Family::new(
        "agreement/joints/ragdoll_rest",
        "A ragdoll that is thrown at the floor at 9 m/s comes to rest.",
        "s until it sleeps",
        Rule::alike(0.5),
        |world, random| Ok(Tumble::play(world, random)?.seconds),
    )
    .seeds(10),
    Family::new(
        "agreement/joints/ragdoll_gap",
        "The joints of a thrown ragdoll do not open as it lands. Under 3 cm hides in a limb.",
        "m that a joint opens",
        Rule::mean(0.0, 0.03),
        |world, random| Ok(Tumble::play(world, random)?.gap),
    )
    .seeds(10),
    Family::new(
        "agreement/joints/chain_light",
        "A swinging chain of twelve links of 1 kg does not stretch under 5 kg. 1% of its 3.8 m \
         is allowed.",
        "m of stretch",
        Rule::mean(0.0, 0.04),
        |world, random| chain(world, random, 5.0),
    )
    .seeds(4),
    Family::new(
        "agreement/joints/chain_heavy",
        "A swinging chain of twelve links of 1 kg does not stretch under 100 kg. 3% of its 3.8 \
         m is allowed.",
        "m of stretch",
        Rule::mean(0.0, 0.11),
        |world, random| chain(world, random, 100.0),
    )
    .seeds(4),
    Family::new(
        "agreement/joints/bridge",
        "A taut bridge of 8 m sags under 100 kg only as far as its hinges open. 30 cm is a \
         stretch of 0.3%.",
        "m of sag",
        Rule::mean(0.0, 0.3),
        bridge,
    )
    .seeds(4),
    Family::new(
        "agreement/joints/welded_beam",
        "Ten welded cubes are one rigid beam. It may droop by 2% of its 5 m.",
        "m of droop",
        Rule::mean(-0.01, 0.1),
        welded_beam,
    )
    .seeds(4),
    Family::new(
        "agreement/joints/pendulum",
        "A hinge with no friction does no work on a pendulum that is let go level.",
        "share of energy after 10 s",
        Rule::mean(0.9, 1.02),
        pendulum,
    )
    .seeds(4),
    Family::new(
        "agreement/joints/tetherball",
        "A taut rope does no work on a ball that circles its pole.",
        "share of speed after 3 s",
        Rule::mean(0.9, 1.02),
        tetherball,
    )
    .seeds(4),
];

/// What became of a thrown ragdoll.
struct Tumble {
    /// How far its pelvis went along the throw, in metres.
    travel: f32,
    /// How long it took to fall asleep, up to 15 s.
    seconds: f32,
    /// The widest that any joint opened, in metres.
    gap: f32,
}

impl Tumble {
    fn play(world: &mut World, random: &mut Random) -> Result<Self> {
        add_floor(world)?;
        let pose = Pose::new(Vec3::Y * 2.5, random.rotation());
        let doll = world.create_ragdoll(&RagdollDesc::humanoid(1.8, 80.0)?.pose(pose))?;
        for &bone in &doll.bodies {
            world.body_mut(bone)?.set_linear_velocity([8.0, -4.0, 0.0])?;
        }
        let (start, mut gaps) = (position_of(world, doll.bodies[0])?, Vec::new());
        let seconds = time_until(world, 15.0, |world| {
            for &joint in doll.joints.iter().flatten() {
                let [first, second] = world.joint(joint)?.world_frames();
                gaps.push(first.position.distance(second.position));
            }
            Ok(is_asleep(world))
        })?;
        let travel = position_of(world, doll.bodies[0])?.x - start.x;
        Ok(Self { travel, seconds, gap: largest(gaps) })
    }
}

/// Creates `links` in turn, each joined to the one before and the first to the world.
fn string(
    world: &mut World,
    links: impl Iterator<Item = BodyDesc>,
    joint: impl Fn(Option<BodyId>, BodyId, f32) -> JointDesc,
) -> Result<Vec<BodyId>> {
    let mut bodies = Vec::new();
    for link in links {
        let body = world.create_body(link)?;
        world.create_joint(joint(bodies.last().copied(), body, bodies.len() as f32))?;
        bodies.push(body);
    }
    Ok(bodies)
}

/// `load` is in kg.
fn chain(world: &mut World, random: &mut Random, load: f32) -> Result<f32> {
    let (lean, link) = (Quat::from_rotation_z(random.number(0.6..1.0)), Shape::capsule(0.1, 0.04)?);
    let down = lean * Vec3::NEG_Y;
    let links = (0..12)
        .map(|index| dynamic_at(down * 0.3 * (index as f32 + 0.5), &link).rotation(lean).mass(1.0))
        .chain([dynamic_at(down * 3.8, ball(0.2)?).mass(load)]);
    let bodies = string(world, links, |above, link, index| {
        JointDesc::point(above, link).anchor(down * 0.3 * index)
    })?;
    peak(world, 4.0, |world| Ok((position_of(world, bodies[12])?.length() - 3.8).max(0.0)))
}

/// A level row of `number` bodies along X, one for each half metre, of `mass` kg each.
fn row(number: u32, collider: ColliderDesc, mass: f32) -> impl Iterator<Item = BodyDesc> {
    let spots = (0..number).map(|index| Vec3::X * 0.5 * (index as f32 + 0.5));
    spots.map(move |spot| dynamic_at(spot, collider.clone()).mass(mass))
}

/// A free hinge about Z, `x` m from the origin.
fn hinge(first: Option<BodyId>, second: BodyId, x: f32) -> JointDesc {
    JointDesc::hinge(first, second, Freedom::FREE).anchor(Vec3::X * x).axis(Vec3::Z)
}

fn bridge(world: &mut World, random: &mut Random) -> Result<f32> {
    let planks = row(16, block([0.44, 0.08, 1.2])?, 8.0);
    let planks = string(world, planks, |last, plank, index| hinge(last, plank, 0.5 * index))?;
    world.create_joint(hinge(None, planks[15], 8.0))?;
    world.create_body(dynamic_at([random.number(3.9..4.1), 0.45, 0.0], cube(0.8)?).mass(100.0))?;
    run_for(world, 4.0)?;
    Ok(-position_of(world, planks[8])?.y)
}

fn welded_beam(world: &mut World, random: &mut Random) -> Result<f32> {
    let cubes = row(10, cube(0.5)?, random.number(9.0..11.0));
    let cubes = string(world, cubes, |last, next, index| {
        JointDesc::fixed(last, next).anchor(Vec3::X * 0.5 * index)
    })?;
    run_for(world, 3.0)?;
    Ok(mean(&readings(world, 1.0, |world| Ok(-position_of(world, cubes[9])?.y))?))
}

fn pendulum(world: &mut World, random: &mut Random) -> Result<f32> {
    let length = random.number(0.9..1.1);
    let bob = add_ball(world, 0.1, Vec3::X * length)?;
    world.create_joint(hinge(None, bob, 0.0))?;
    run_for(world, 10.0)?;
    peak(world, 2.5, |world| Ok(1.0 + position_of(world, bob)?.y / length))
}

fn tetherball(world: &mut World, random: &mut Random) -> Result<f32> {
    world.set_gravity(Vec3::ZERO)?;
    let speed = random.number(7.0..9.0);
    let ball =
        world.create_body(dynamic_at(Vec3::X, ball(0.1)?).linear_velocity(Vec3::Z * speed))?;
    world.create_joint(JointDesc::rope(None, ball, 1.0).frames(Vec3::ZERO, Vec3::ZERO))?;
    run_for(world, 3.0)?;
    Ok(velocity_of(world, ball)?.length() / speed)
}
