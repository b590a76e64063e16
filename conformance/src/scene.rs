//! Pieces that many scenes share. Lengths are in metres, and a box is given by its full size.

use std::f32::consts::TAU;
use std::ops::Range;

use anyphys::Result;
use anyphys::prelude::*;

/// The usual step, in seconds.
pub const DT: f32 = 1.0 / 60.0;

/// The strength of the default gravity, in m/s².
pub const GRAVITY: f32 = 9.81;

/// A box collider of this full size.
pub fn block(size: impl Into<[f32; 3]>) -> Result<ColliderDesc> {
    Ok(ColliderDesc::new(&Shape::cuboid(Vec3::from(size.into()) / 2.0)?))
}

/// A cube collider with edges of length `side`.
pub fn cube(side: f32) -> Result<ColliderDesc> {
    block([side; 3])
}

/// A sphere collider.
pub fn ball(radius: f32) -> Result<ColliderDesc> {
    Ok(ColliderDesc::new(&Shape::sphere(radius)?))
}

/// A dynamic body with one collider.
pub fn dynamic_at(position: impl Into<[f32; 3]>, collider: impl Into<ColliderDesc>) -> BodyDesc {
    BodyDesc::dynamic().position(position).collider(collider)
}

/// A kinematic body with one collider.
pub fn kinematic_at(position: impl Into<[f32; 3]>, collider: impl Into<ColliderDesc>) -> BodyDesc {
    BodyDesc::kinematic().position(position).collider(collider)
}

/// A fixed body with one collider.
pub fn fixed_at(position: impl Into<[f32; 3]>, collider: impl Into<ColliderDesc>) -> BodyDesc {
    BodyDesc::fixed().position(position).collider(collider)
}

/// Adds a fixed floor, 200 m square and 2 m thick, with its top at `y = 0`.
pub fn add_floor(world: &mut World) -> Result<BodyId> {
    add_floor_of(world, Material::default())
}

/// Adds such a floor of this material.
pub fn add_floor_of(world: &mut World, material: Material) -> Result<BodyId> {
    world.create_body(fixed_at([0.0, -1.0, 0.0], block([200.0, 2.0, 200.0])?.material(material)))
}

/// Adds a dynamic cube with every default.
pub fn add_cube(world: &mut World, side: f32, position: impl Into<[f32; 3]>) -> Result<BodyId> {
    world.create_body(dynamic_at(position, cube(side)?))
}

/// Adds a dynamic sphere with every default.
pub fn add_ball(world: &mut World, radius: f32, position: impl Into<[f32; 3]>) -> Result<BodyId> {
    world.create_body(dynamic_at(position, ball(radius)?))
}

/// Adds a tower of 1 m cubes on the origin. Returns them from the bottom up.
pub fn add_tower(world: &mut World, height: u32) -> Result<Vec<BodyId>> {
    (0..height).map(|layer| add_cube(world, 1.0, [0.0, layer as f32 + 0.5, 0.0])).collect()
}

/// Takes `steps` steps of [`DT`].
pub fn run_steps(world: &mut World, steps: u32) -> Result<()> {
    (0..steps).try_for_each(|_| world.step(DT).map(drop))
}

/// Takes the steps of [`DT`] that come nearest to `seconds`.
pub fn run_for(world: &mut World, seconds: f32) -> Result<()> {
    run_steps(world, (seconds / DT).round() as u32)
}

/// Where a body's origin is.
pub fn position_of(world: &World, body: BodyId) -> Result<Vec3> {
    Ok(world.body(body)?.position())
}

/// A body's linear velocity, in m/s.
pub fn velocity_of(world: &World, body: BodyId) -> Result<Vec3> {
    Ok(world.body(body)?.linear_velocity())
}

/// A body's angular velocity, in rad/s.
pub fn spin_of(world: &World, body: BodyId) -> Result<Vec3> {
    Ok(world.body(body)?.angular_velocity())
}

/// The angle between two rotations, in radians. Unlike `Quat::angle_between`, it is exact near 0.
pub fn turn_between(first: Quat, second: Quat) -> f32 {
    let turn = first.inverse() * second;
    2.0 * turn.xyz().length().atan2(turn.w.abs())
}

/// The largest of `values`. It is NaN, which meets no check, if any is or if there are none.
pub fn largest(values: impl IntoIterator<Item = f32>) -> f32 {
    let larger = |most: f32, value: f32| {
        if value > most || value.is_nan() { value } else { most }
    };
    values.into_iter().reduce(larger).unwrap_or(f32::NAN)
}

/// Seeded random numbers: the same sequence on every run and every platform.
#[derive(Clone, Debug)]
pub struct Random(fastrand::Rng);

impl Random {
    /// The sequence for `seed`.
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    /// A number in `range`.
    pub fn number(&mut self, range: Range<f32>) -> f32 {
        range.start + (range.end - range.start) * self.0.f32()
    }

    /// An index below `count`, which must not be 0.
    pub fn index(&mut self, count: usize) -> usize {
        self.0.u64(..count as u64) as usize
    }

    /// True with this probability, from 0 to 1.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.0.f32() < probability
    }

    /// A vector with each component in `range`.
    pub fn vector(&mut self, range: Range<f32>) -> Vec3 {
        Vec3::from([(); 3].map(|()| self.number(range.clone())))
    }

    /// A unit vector, with all directions equally likely.
    pub fn direction(&mut self) -> Vec3 {
        let y = self.number(-1.0..1.0);
        let (sine, cosine) = self.number(0.0..TAU).sin_cos();
        let radius = (1.0 - y * y).sqrt();
        Vec3::new(radius * cosine, y, radius * sine)
    }

    /// A turn by any angle about any axis.
    pub fn rotation(&mut self) -> Quat {
        Quat::from_axis_angle(self.direction().normalize(), self.number(0.0..TAU))
    }
}
