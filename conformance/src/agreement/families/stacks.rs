//! Stacks that statics says stand, and weight on what is light.

use super::prelude::*;

pub(super) const FAMILIES: &[Family] = &[
    Family::new(
        "agreement/stacks/heavy_on_light",
        "A tonne rests on a cube of 1 kg and 20 cm, on a mesh. Rigid bodies do not sink; a \
         quarter of the cube is allowed for the ratio of masses.",
        "m sunk",
        Rule::each(0.0, 0.05),
        |world, random| heavy_on_light(world, random, Terrain::level(10, 2.0).mesh()?),
    )
    .seeds(24),
    Family::new(
        "agreement/stacks/heavy_on_light_on_a_box",
        "A tonne rests on a cube of 1 kg and 20 cm, on a box. Rigid bodies do not sink; a \
         quarter of the cube is allowed for the ratio of masses.",
        "m sunk",
        Rule::each(0.0, 0.05),
        |world, random| heavy_on_light(world, random, slab(20.0, 1.0)?),
    )
    .seeds(4),
    Family::new(
        "agreement/stacks/jenga",
        "Each of the 18 layers of a Jenga tower lies on the one below, so no block moves. A \
         tenth of the height allows for settling.",
        "share of height moved",
        Rule::each(0.0, 0.1),
        jenga,
    )
    .seeds(2),
    Family::new(
        "agreement/stacks/tower_on_a_pallet",
        "Fifteen cubes on a pallet at a steady speed are a tower at rest: 5 mm a layer of \
         settling, and as much again of lean.",
        "m shifted",
        Rule::each(0.0, 0.15),
        tower_on_a_pallet,
    )
    .seeds(3),
    Family::new(
        "agreement/stacks/untidy_crates",
        "Twelve crates of different sizes are stacked askew, each with its centre well inside \
         every face below it. A tenth of the height allows for settling.",
        "share of height moved",
        Rule::mean(0.0, 0.1),
        |world, random| CRATES.settling(world, random),
    )
    .seeds(6),
    Family::new(
        "agreement/stacks/crates_beside_a_crowd",
        "Twelve untidy crates stand, whatever else is awake.",
        "share of height moved",
        Rule::mean(0.0, 0.1),
        |world, random| CRATES.settling(world, random),
    )
    .seeds(2)
    .beside_a_crowd(),
    Family::new(
        "agreement/stacks/tall_crates",
        "Twenty-four untidy crates stand, since their centres are within 2 cm of one line.",
        "share of height moved",
        Rule::mean(0.0, 0.1),
        |world, random| Stack { layers: 24, offset: 0.02, ..CRATES }.settling(world, random),
    )
    .seeds(3),
    Family::new(
        "agreement/stacks/books",
        "Fifteen untidy books of about 3 cm stand: each centre is above every face below it.",
        "share of height moved",
        Rule::mean(0.0, 0.1),
        |world, random| BOOKS.settling(world, random),
    )
    .seeds(4),
    Family::new(
        "agreement/stacks/boards",
        "Twenty untidy boards of about 2 cm stand: each centre is above every face below it.",
        "share of height moved",
        Rule::mean(0.0, 0.1),
        |world, random| BOARDS.settling(world, random),
    )
    .seeds(4),
    Family::new(
        "agreement/stacks/plates",
        "Twelve untidy discs of about 15 mm stand: each centre is above every face below it.",
        "share of height moved",
        Rule::mean(0.0, 0.1),
        |world, random| PLATES.settling(world, random),
    )
    .seeds(4),
    Family::new(
        "agreement/stacks/top_heavy",
        "Five untidy crates stand, although the highest is fifty times as dense as the others.",
        "share of height moved",
        Rule::mean(0.0, 0.1),
        |world, random| Stack { layers: 5, top_load: 50.0, ..CRATES }.settling(world, random),
    )
    .seeds(6),
    Family::new(
        "agreement/stacks/resting_speed",
        "Eight untidy crates that are kept awake are at rest after 3 s, and must say so. 1 cm/s \
         is a sixth of a millimetre in a step.",
        "m/s of the fastest",
        Rule::mean(0.0, 0.01),
        resting_speed,
    )
    .seeds(4),
    Family::new(
        "agreement/stacks/brick_wall",
        "Each brick of a dry wall of eight courses lies on two below it, or wholly on the \
         floor.",
        "share of height moved",
        Rule::mean(0.0, 0.1),
        brick_wall,
    )
    .seeds(2),
];

/// A column of things that are each turned at random, a little off centre and of their own size.
#[derive(Clone, Copy)]
struct Stack {
    layers: u32,
    /// The full size of a layer in metres, which varies by 15% either way.
    size: Vec3,
    /// Makes a layer of a full size.
    layer: fn(Vec3) -> Result<ColliderDesc>,
    /// How far a centre may be from the axis along X and along Z, as a share of the size along Z.
    /// At 0.06, two centres are at most 0.17 apart, and the nearest edge is 0.42 away.
    offset: f32,
    /// The density of the top layer, as a multiple of the others'.
    top_load: f32,
    can_sleep: bool,
}

const CRATES: Stack = Stack {
    layers: 12,
    size: Vec3::new(0.7, 0.45, 0.6),
    layer: |size| Ok(block(size)?),
    offset: 0.06,
    top_load: 1.0,
    can_sleep: true,
};
const BOOKS: Stack = Stack { layers: 15, size: Vec3::new(0.24, 0.03, 0.17), ..CRATES };
const BOARDS: Stack = Stack { layers: 20, size: Vec3::new(1.2, 0.02, 0.8), ..CRATES };
const PLATES: Stack = Stack {
    size: Vec3::new(0.24, 0.015, 0.24),
    layer: |size| Ok(Shape::cylinder(size.y / 2.0, size.z / 2.0)?.into()),
    ..CRATES
};

impl Stack {
    /// Builds it on a floor. Returns its bodies and its height in metres.
    fn build(self, world: &mut World, random: &mut Random) -> Result<(Vec<Placed>, f32)> {
        add_floor(world)?;
        let (mut bodies, mut height) = (Vec::new(), 0.0);
        for layer in 1..=self.layers {
            let size = self.size * random.vector(0.85..1.15);
            let aside = random.vector(-self.offset..self.offset) * self.size.z;
            let mut collider = (self.layer)(size)?;
            if layer == self.layers {
                collider.density *= self.top_load;
            }
            let body = dynamic_at(aside.with_y(height + size.y / 2.0), collider);
            bodies
                .push(place(world, body.rotation(any_heading(random)).can_sleep(self.can_sleep))?);
            height += size.y;
        }
        Ok((bodies, height))
    }

    fn settling(self, world: &mut World, random: &mut Random) -> Result<f32> {
        let (bodies, height) = self.build(world, random)?;
        Ok(furthest_move(world, &bodies)? / height)
    }
}

/// How far the body that moves most is from its place after 6 s, in metres.
fn furthest_move(world: &mut World, bodies: &[Placed]) -> Result<f32> {
    run_for(world, 6.0)?;
    Ok(largest(shifts(world, bodies)?.into_iter().map(Vec3::length)))
}

fn heavy_on_light(world: &mut World, random: &mut Random, ground: ColliderDesc) -> Result<f32> {
    add_ground(world, ground)?;
    // Near a corner of the mesh, so that the small cube often lies across an edge.
    let spot = random.vector(-0.4..0.4);
    let light = world.create_body(dynamic_at(spot.with_y(0.1), cube(0.2)?).mass(1.0))?;
    world.create_body(dynamic_at(spot.with_y(0.7), cube(1.0)?).mass(1000.0))?;
    peak(world, 3.0, |world| Ok((0.1 - position_of(world, light)?.y).max(0.0)))
}

fn jenga(world: &mut World, random: &mut Random) -> Result<f32> {
    add_floor(world)?;
    let (wood, heading, mut blocks) =
        (block([0.075, 0.015, 0.024])?, any_heading(random), Vec::new());
    for layer in 0..18 {
        let turn = heading * Quat::from_rotation_y(FRAC_PI_2 * layer as f32);
        for across in [-0.025, 0.0, 0.025] {
            let spot = turn * Vec3::new(0.0, 0.015 * (layer as f32 + 0.5), across);
            blocks.push(place(world, dynamic_at(spot, wood.clone()).rotation(turn))?);
        }
    }
    Ok(furthest_move(world, &blocks)? / 0.27)
}

fn tower_on_a_pallet(world: &mut World, random: &mut Random) -> Result<f32> {
    let (velocity, layer) = (any_heading(random) * Vec3::X * 2.0, cube(0.5)?);
    let pallet = kinematic_at(Vec3::ZERO, slab(3.0, 0.2)?).linear_velocity(velocity);
    let pallet = world.create_body(pallet)?;
    let spots = (0..15).map(|level| Vec3::Y * 0.5 * (level as f32 + 0.5));
    let tower = spots.map(|spot| dynamic_at(spot, layer.clone()).linear_velocity(velocity));
    let top = world.create_bodies(tower)?[14];
    let seat = position_of(world, top)?;
    peak(world, 15.0, |world| {
        Ok((position_of(world, top)? - position_of(world, pallet)?).distance(seat))
    })
}

fn resting_speed(world: &mut World, random: &mut Random) -> Result<f32> {
    let (crates, _) = Stack { layers: 8, can_sleep: false, ..CRATES }.build(world, random)?;
    run_for(world, 3.0)?;
    peak(world, 1.0, |world| top_speed(world, &crates))
}

fn brick_wall(world: &mut World, random: &mut Random) -> Result<f32> {
    add_floor(world)?;
    let (brick, mut bricks) = (block([0.215, 0.065, 0.1])?, Vec::new());
    for course in 0..8 {
        for seat in 0..9 - course {
            // Joints of 1 cm leave room for 2 mm of play and a turn of 0.03 rad.
            let along = 0.225 * (seat as f32 + course as f32 / 2.0);
            let spot = random.vector(-0.002..0.002).with_y(0.065 * (course as f32 + 0.5));
            let turn = Quat::from_rotation_y(random.number(-0.03..0.03));
            bricks.push(place(
                world,
                dynamic_at(spot + Vec3::X * along, brick.clone()).rotation(turn),
            )?);
        }
    }
    Ok(furthest_move(world, &bricks)? / (8.0 * 0.065))
}
