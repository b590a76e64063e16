//! Terrains: surfaces, edits and voxels.

mod edits;
mod surfaces;

use crate::prelude::*;

pub(super) fn scenarios() -> Vec<Scenario> {
    let lists = [edits::SCENARIOS, surfaces::SCENARIOS];
    lists.concat().into_iter().map(|scenario| scenario.needs(&[Capability::Terrain])).collect()
}

/// The user data of surface 0 and of surface 1.
const ROCK: u64 = 10;
const ICE: u64 = 11;

/// Level rock at `y = 0`, from the origin to 96 m along X and Z, with ice on the half beyond `z = 50`:
/// as a height field, a mesh and voxels.
fn grounds() -> Result<[(&'static str, TerrainDesc); 3]> {
    let field = Shape::height_field([49; 2], [2.0; 2], vec![0.0; 49 * 49])?;
    let anyphys::Geometry::HeightField(grid) = field.geometry() else {
        return Err("not a height field".into());
    };
    let mesh = Shape::triangle_mesh(grid.vertices(), grid.triangles())?;
    let icy = CellBlock::triangles((0..2 * 48 * 48).map(|triangle| u8::from(triangle / 96 >= 25)));
    let ice = |y| CellBlock::filled([0, y, 25], [48, 1, 23], Some(1));
    let voxels =
        TerrainDesc::voxels([2.0; 3]).block(CellBlock::filled([0, -2, 0], [48, 2, 48], Some(0)));
    let kinds = [(0.8, ROCK), (0.05, ICE)].map(|(friction, mark)| {
        TerrainSurface::new(
            Material::default().friction(friction).friction_combine(CombineRule::Max),
            mark,
        )
    });
    let all = [
        ("height field", TerrainDesc::new(&field).block(ice(0))),
        ("mesh", TerrainDesc::new(&mesh).block(icy)),
        ("voxels", voxels.block(ice(-1))),
    ];
    Ok(all.map(|(name, desc)| (name, desc.surfaces(kinds).user_data(5))))
}

fn level(samples: u32, spacing: f32) -> Result<TerrainDesc> {
    Ok(TerrainDesc::new(&Shape::height_field(
        [samples; 2],
        [spacing; 2],
        vec![0.0; (samples * samples) as usize],
    )?))
}

/// What a ray from above meets.
fn ground_at(world: &World, x: f32, z: f32) -> Result<Option<Hit>> {
    let filter = QueryFilter::default().kinds(BodyKinds::FIXED);
    Ok(world.cast_ray(Ray::new([x, 20.0, z], Vec3::NEG_Y, 40.0), &filter)?)
}
