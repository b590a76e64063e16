//! Characters. Unless a scenario says otherwise, one has a radius of 0.3 m and is 1.8 m tall.

mod air;
mod bodies;
mod input;
mod knocks;
mod platforms;
mod pushed;
mod stairs;
mod walking;
mod walls;

use crate::prelude::*;

pub(super) fn scenarios() -> Vec<Scenario> {
    let lists = [
        walking::SCENARIOS,
        walls::SCENARIOS,
        stairs::SCENARIOS,
        air::SCENARIOS,
        platforms::SCENARIOS,
        pushed::SCENARIOS,
        bodies::SCENARIOS,
        knocks::SCENARIOS,
        input::SCENARIOS,
    ];
    lists.concat().into_iter().map(|scenario| scenario.needs(&[Capability::Characters])).collect()
}

/// The step rates, in Hz, on which an answer must not depend.
const RATES: [f32; 3] = [30.0, 60.0, 144.0];

/// How close a capsule comes to where geometry puts it, in metres: half its skin.
const FIT: f32 = 0.01;

/// A world with one character to watch, stepped at one rate.
struct Walk {
    world: World,
    id: CharacterId,
    rate: f32,
}

impl Walk {
    fn new(mut world: World, desc: CharacterDesc, rate: f32) -> Result<Self> {
        let id = world.create_character(desc)?;
        Ok(Self { world, id, rate })
    }

    fn character(&mut self) -> Result<anyphys::CharacterMut<'_>> {
        Ok(self.world.character_mut(self.id)?)
    }

    fn position(&self) -> Result<Vec3> {
        Ok(self.world.character(self.id)?.position())
    }

    /// Steps for `seconds`, and returns what each step left.
    fn run(&mut self, seconds: f32) -> Result<Path> {
        let mut path = Path::default();
        for _ in 0..(seconds * self.rate).round() as u32 {
            self.world.step(1.0 / self.rate)?;
            let character = self.world.character(self.id)?;
            path.positions.push(character.position());
            path.steps_in_air += u32::from(!character.is_grounded());
        }
        Ok(path)
    }

    /// How deep the deepest thing is in the capsule of a character of the default size, in metres.
    fn deepest_intrusion(&self) -> Result<f32> {
        let (capsule, center) = (Shape::capsule(0.6, 0.3)?, self.position()? + Vec3::Y * 0.9);
        let others = QueryFilter::default().exclude_character(self.id);
        let overlaps = self.world.overlap_shape(&capsule, Pose::from(center), &others)?;
        Ok(overlaps.iter().map(|overlap| overlap.depth).fold(0.0, f32::max))
    }

    /// Walks at `velocity` for `seconds`.
    fn go(&mut self, velocity: impl Into<[f32; 3]>, seconds: f32) -> Result<Path> {
        self.character()?.set_desired_velocity(velocity)?;
        self.run(seconds)
    }
}

#[derive(Default)]
struct Path {
    positions: Vec<Vec3>,
    steps_in_air: u32,
}

impl Path {
    fn highest(&self) -> f32 {
        largest(self.positions.iter().map(|position| position.y))
    }

    /// The move of each step but the first, in metres.
    fn strides(&self) -> impl Iterator<Item = Vec3> {
        self.positions.windows(2).map(|ends| ends[1] - ends[0])
    }

    fn end(&self) -> Vec3 {
        self.positions.last().copied().unwrap_or(Vec3::NAN)
    }
}

fn standing_at(position: impl Into<[f32; 3]>) -> CharacterDesc {
    CharacterDesc::default().position(position)
}

fn world_with_floor(context: &Context) -> Result<World> {
    let mut world = context.world()?;
    add_floor(&mut world)?;
    Ok(world)
}

/// A fixed box between two corners.
fn slab(min: impl Into<[f32; 3]>, max: impl Into<[f32; 3]>) -> Result<BodyDesc> {
    let bounds = Bounds::new(min, max);
    Ok(fixed_at(bounds.center(), block(bounds.half_extents() * 2.0)?))
}

/// A box about the origin as a mesh of twelve triangles.
fn mesh_box(size: impl Into<Vec3>) -> Result<Shape> {
    let size = size.into();
    let corner = |at: u32| Vec3::from([at & 1, (at >> 1) & 1, at >> 2].map(|side| side as f32));
    let faces =
        [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];
    let triangles = faces.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
    Ok(Shape::triangle_mesh((0..8).map(|at| (corner(at) - 0.5) * size), triangles)?)
}

/// A fixed ramp 6 m wide, whose top rises along +X from `foot` over a level `run`.
fn ramp(foot: impl Into<[f32; 3]>, angle: f32, run: f32) -> Result<BodyDesc> {
    let top = block([run / angle.cos(), 0.5, 6.0])?.position([0.5 * run / angle.cos(), -0.25, 0.0]);
    Ok(fixed_at(foot, top).rotation(Quat::from_rotation_z(angle)))
}

/// Adds `count` stairs that rise along +X from `x`. The top one reaches on for `landing` metres.
fn add_stairs(
    world: &mut World,
    x: f32,
    count: u32,
    [tread, rise]: [f32; 2],
    landing: f32,
) -> Result {
    let end = x + (count - 1) as f32 * tread + landing;
    for stair in 0..count {
        let (front, bottom) = (x + stair as f32 * tread, stair as f32 * rise);
        world.create_body(slab([front, bottom, -3.0], [end, bottom + rise, 3.0])?)?;
    }
    Ok(())
}

/// A strip of triangles 6 m wide, along a profile of points `[x, y]` with the solid to its right.
fn strip(profile: &[[f32; 2]]) -> Result<Shape> {
    let vertices = profile.iter().flat_map(|&[x, y]| [[x, y, -3.0], [x, y, 3.0]]);
    let corners = (0..profile.len() as u32 - 1).map(|segment| 2 * segment);
    let triangles = corners.flat_map(|at| [[at, at + 1, at + 2], [at + 1, at + 3, at + 2]]);
    Ok(Shape::triangle_mesh(vertices, triangles)?)
}
