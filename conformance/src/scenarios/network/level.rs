//! Rollback in a level of many fixed bodies, which checkpoints share with the world.

use anyphys::SoftMesh;

use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "network/rollback_across_a_level",
        "Balls cross a level that is edited as they go. From each checkpoint, in any order, the same \
         calls give the same bits.",
        across,
    )
    .needs(&[Capability::ExactCheckpoints]),
    Scenario::new(
        "network/level_comes_back",
        "A restore undoes each kind of change to a level: rays find it as it was, and it bears, lets \
         through and holds what it did.",
        comes_back,
    )
    .needs(&[Capability::Checkpoints]),
    Scenario::new(
        "network/far_parts_of_a_level_bear",
        "A piece of a large level bears what lands on it, what sleeps on it until it is struck, and a \
         cloth, also after others have long been busy elsewhere.",
        bears,
    ),
];

const SIDE: usize = 24;

/// Tiles of 2 m with their tops at `y = 0`. Tile `[x, z]` is centred on twice those.
struct Tiles(Vec<BodyId>);

impl Tiles {
    fn lay(world: &mut World) -> Result<Self> {
        let tile = block([2.0, 1.0, 2.0])?;
        let places = (0..SIDE * SIDE).map(|at| Self::top([at % SIDE, at / SIDE]) - Vec3::Y * 0.5);
        Ok(Self(world.create_bodies(places.map(|place| fixed_at(place, tile.clone())))?))
    }

    fn top([x, z]: [usize; 2]) -> Vec3 {
        Vec3::new(2.0 * x as f32, 0.0, 2.0 * z as f32)
    }

    fn at(&self, [x, z]: [usize; 2]) -> BodyId {
        self.0[z * SIDE + x]
    }

    /// Makes each kind of change, to tiles 4 to 8 of a row.
    fn edit(&self, world: &mut World, row: usize) -> Result {
        world.remove_body(self.at([4, row]))?;
        world.body_mut(self.at([5, row]))?.set_position(Self::top([5, row]) - Vec3::Y * 0.6)?;
        let collider = world.body(self.at([6, row]))?.colliders()[0];
        world.collider_mut(collider)?.set_shape(&Shape::sphere(0.4)?)?;
        world.create_body(fixed_at(Self::top([7, row]), cube(0.5)?))?;
        Ok(world.body_mut(self.at([8, row]))?.set_kind(BodyKind::Dynamic)?)
    }
}

/// Balls that roll along every second row.
fn bowl(world: &mut World) -> Result {
    for row in (0..SIDE).step_by(2) {
        let ball = dynamic_at(Tiles::top([0, row]) + Vec3::Y * 0.3, ball(0.3)?);
        world.create_body(ball.linear_velocity([14.0, 0.0, 0.0]))?;
    }
    Ok(())
}

fn across(context: &mut Context) -> Result {
    const STEPS: u64 = 200;
    let mut world = context.world_with(context.desc().require(Capability::ExactCheckpoints))?;
    let tiles = Tiles::lay(&mut world)?;
    bowl(&mut world)?;
    let play = |world: &mut World| -> Result<u64> {
        if let step @ (20 | 40 | 60) = world.step_count() {
            tiles.edit(world, step as usize / 5 + 4)?;
        }
        world.step(DT)?;
        Ok(world.state_hash())
    };
    let (mut checkpoints, mut hashes) = (Vec::new(), Vec::new());
    for step in 0..STEPS {
        if [0, 30, 61, 150].contains(&step) {
            checkpoints.push((step, world.checkpoint()?));
        }
        hashes.push(play(&mut world)?);
    }
    for (step, checkpoint) in [2, 0, 3, 1].map(|index| &checkpoints[index]) {
        world.restore(checkpoint)?;
        let again = (*step..STEPS).map(|_| play(&mut world)).collect::<Result<Vec<_>>>()?;
        let alike = again.iter().zip(&hashes[*step as usize..]).take_while(|(a, b)| a == b);
        context.equal(format!("steps alike from {step}"), alike.count(), STEPS - step);
    }
    Ok(())
}

fn comes_back(context: &mut Context) -> Result {
    const ROW: usize = 12;
    let mut world = context.world()?;
    let tiles = Tiles::lay(&mut world)?;
    let above = |x: usize, height: f32| Tiles::top([x, ROW]) + Vec3::Y * height;
    let crates = [4, 5, 6, 8, 10].map(|x| add_cube(&mut world, 0.5, above(x, 1.0)));
    let crates = crates.into_iter().collect::<anyphys::Result<Vec<_>>>()?;
    let ghost = add_cube(&mut world, 0.5, above(12, 1.0))?;
    world.set_pair_ignored(ghost, tiles.at([12, ROW]), true)?;
    let lamp = add_ball(&mut world, 0.2, above(14, 2.0))?;
    let stand = JointDesc::fixed(tiles.at([14, ROW]), lamp);
    let stand = world.create_joint(stand)?;
    run_steps(&mut world, 2)?;

    let checkpoint = world.checkpoint()?;
    tiles.edit(&mut world, ROW)?;
    world.set_pair_ignored(crates[4], tiles.at([10, ROW]), true)?;
    world.set_pair_ignored(ghost, tiles.at([12, ROW]), false)?;
    world.remove_joint(stand)?;
    run_for(&mut world, 0.5)?;
    world.restore(&checkpoint)?;

    for x in 4..=8 {
        let ray = Ray::new(above(x, 0.6), Vec3::NEG_Y, 5.0);
        let hit = world.cast_ray(ray, &QueryFilter::default())?.ok_or("a ray found no tile")?;
        context.near(format!("top of tile {x}"), hit.point.y, 0.0, 1e-4);
    }
    run_for(&mut world, 1.5)?;
    for (index, &body) in crates.iter().enumerate() {
        context.near(format!("height of crate {index}"), position_of(&world, body)?.y, 0.25, 0.025);
    }
    context.at_most(
        "height of the crate that ignores its tile",
        position_of(&world, ghost)?.y,
        -5.0,
    );
    context.near_vector("the lamp", position_of(&world, lamp)?, above(14, 2.0), 0.01);
    Ok(())
}

fn bears(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let sleeper = dynamic_at(Tiles::top([20, 21]) + Vec3::Y * 0.25, cube(0.5)?).sleeping(true);
    let sleeper = world.create_body(sleeper)?;
    Tiles::lay(&mut world)?;
    bowl(&mut world)?;
    run_for(&mut world, 3.0)?;

    let hammer = dynamic_at(Tiles::top([20, 21]) + Vec3::Y * 4.0, cube(0.5)?);
    let hammer = world.create_body(hammer.linear_velocity([0.0, -8.0, 0.0]))?;
    let bullet = dynamic_at(Tiles::top([16, 19]) + Vec3::Y * 30.0, ball(0.05)?).ccd(true);
    let bullet = world.create_body(bullet.linear_velocity([0.0, -200.0, 0.0]))?;
    let cloth = SoftBodyDesc::new(&SoftMesh::cloth([1.0, 1.0], [5, 5])?);
    let cloth = world.create_soft_body(cloth.position(Tiles::top([10, 17]) + Vec3::Y * 2.0))?;
    let mut lowest = f32::MAX;
    for _ in 0..120 {
        world.step(DT)?;
        lowest = lowest.min(position_of(&world, sleeper)?.y);
    }
    context.at_least("least height of the struck crate", lowest, 0.2);
    context.near("height of the one on it", position_of(&world, hammer)?.y, 0.75, 0.05);
    context.at_least("height of the bullet", position_of(&world, bullet)?.y, 0.025);
    let depth = largest(world.soft_body(cloth)?.vertex_positions().iter().map(|vertex| -vertex.y));
    context.at_most("depth of the cloth", depth, 0.02);
    Ok(())
}
