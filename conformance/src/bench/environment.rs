//! The scenes of water and terrain, each beside the same work without the feature.

use anyphys::prelude::*;
use anyphys_twins::{DT, Plan};

use super::Quality;
use super::entrants::{Entrant, Side};
use super::plans::{Draft, lattice};
use crate::Result;
use crate::scene::{cube, dynamic_at, largest};

/// The side of a patch of heights, in samples.
const PATCH: u32 = 16;

/// Nothing but room for the crates, or for the chunks of two terrains.
pub(super) fn empty(_size: usize) -> anyphys::Result<Plan> {
    Ok(Draft::new(4096).0)
}

/// Tilted crates that bob in a river, or that coast as fast without water and gravity.
pub(super) fn crates<'a>(
    mut world: World,
    count: usize,
    side: Side,
) -> Result<Box<dyn Entrant + 'a>> {
    if side == Side::Facade {
        world.create_water(WaterDesc::ocean(0.0).flow(Vec3::X))?;
    } else {
        world.set_gravity(Vec3::ZERO)?;
    }
    let collider = cube(1.0)?.density(500.0);
    let tilted = |place: Vec3| {
        let body = dynamic_at(place.with_y(0.0), collider.clone()).linear_velocity(Vec3::X);
        body.rotation(Quat::from_scaled_axis(place * 0.1))
    };
    world.create_bodies(lattice(count, 1, 4.0).map(tilted))?;
    Ok(Box::new(Drifting(world)))
}

struct Drifting(World);

impl Entrant for Drifting {
    fn sample(&mut self) -> Result {
        Ok(self.0.step(DT).map(drop)?)
    }

    /// At half the water's density, a crate's middle stays at the surface.
    fn quality(&self) -> Result<Quality> {
        let drift = largest(self.0.bodies().map(|body| body.position().y.abs()));
        Ok(Quality {
            drift: Some(drift),
            lost: self.0.body_count() - self.0.awake_bodies().count(),
            ..Quality::default()
        })
    }
}

/// A terrain that is dug into, or one height field that is made anew for each change.
pub(super) fn digging<'a>(
    mut world: World,
    samples: usize,
    side: Side,
) -> Result<Box<dyn Entrant + 'a>> {
    let width = samples.isqrt() as u32;
    let heights = Vec::from_iter(
        (0..width * width)
            .map(|at| ((at % width) as f32 * 0.1).sin() + ((at / width) as f32 * 0.07).cos()),
    );
    let field = Shape::height_field([width; 2], [1.0; 2], heights.iter().copied())?;
    let ground = if side == Side::Facade {
        Ground::Terrain(world.create_terrain(TerrainDesc::new(&field))?)
    } else {
        let body = world.create_body(BodyDesc::fixed())?;
        Ground::Whole(world.create_collider(body, field)?)
    };
    Ok(Box::new(Digging { world, ground, width, heights, first: [0; 2] }))
}

enum Ground {
    Terrain(TerrainId),
    Whole(ColliderId),
}

struct Digging {
    world: World,
    ground: Ground,
    width: u32,
    heights: Vec<f32>,
    /// The corner of the last patch.
    first: [u32; 2],
}

impl Entrant for Digging {
    fn sample(&mut self) -> Result {
        self.first = [
            (self.first[0] + 37) % (self.width - PATCH),
            (self.first[1] + 59) % (self.width - PATCH),
        ];
        let places = (0..PATCH * PATCH).map(|at| {
            ((self.first[1] + at / PATCH) * self.width + self.first[0] + at % PATCH) as usize
        });
        places.clone().for_each(|at| self.heights[at] -= 0.5);
        match self.ground {
            Ground::Terrain(id) => {
                let patch =
                    HeightPatch::new(self.first, [PATCH; 2], places.map(|at| self.heights[at]));
                self.world.terrain_mut(id)?.set_heights(patch)?;
            }
            Ground::Whole(id) => {
                let field =
                    Shape::height_field([self.width; 2], [1.0; 2], self.heights.iter().copied())?;
                self.world.collider_mut(id)?.set_shape(&field)?;
            }
        }
        Ok(self.world.step(DT).map(drop)?)
    }

    /// A ray finds the floor of the last pit.
    fn quality(&self) -> Result<Quality> {
        let [x, z] = self.first.map(|first| first + PATCH / 2);
        let ray = Ray::new([x as f32, 50.0, z as f32], Vec3::NEG_Y, 100.0);
        let found =
            self.world.cast_ray(ray, &QueryFilter::default())?.map_or(f32::NAN, |hit| hit.point.y);
        Ok(Quality {
            drift: Some((found - self.heights[(z * self.width + x) as usize]).abs()),
            ..Quality::default()
        })
    }
}
