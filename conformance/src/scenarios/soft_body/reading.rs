//! Rays, and what a renderer reads.

use super::{cloth, soft};
use crate::prelude::*;

pub(super) const SCENARIOS: &[&[Scenario]] = &[
    on_both!(rays, "A ray hits a soft body's faces where they are now, from either side."),
    on_both!(
        rope_rays,
        "A ray hits a rope half its thickness from its axis.",
        needs(&[Capability::RopeRayCasts])
    ),
    on_both!(render_mesh, "A welded mesh moves as one, and maps back to its source's numbers."),
];

fn rays(context: &mut Context, solver: SoftSolver) -> Result {
    let mut world = context.weightless_world()?;
    let desc = cloth(2.0, 9, solver)?.velocity(Vec3::Y).filter(CollisionFilter::new(2, !0));
    let sheet = world.create_soft_body(desc.user_data(7))?;
    let (all, down) = (QueryFilter::default(), Ray::new([-0.95, 3.0, -0.8], Vec3::NEG_Y, 9.0));
    let hit = world.cast_ray(down, &all)?.ok_or("the ray missed before any step")?;
    context.near("distance before any step", hit.distance, 3.0, 1e-4);
    context
        .is_true("it names the body", hit.target.soft_body() == Some(sheet) && hit.user_data == 7);
    context.is_true("it names the first triangle", hit.triangle == Some(0));

    run_for(&mut world, 1.0)?;
    let up = Ray::new([0.3, -1.0, 0.4], Vec3::Y, 9.0);
    let hit = world.cast_ray(up, &all)?.ok_or("the ray missed from below")?;
    context.near_vector("point from below", hit.point, [0.3, 1.0, 0.4], 0.005);
    context.near_vector("normal from below", hit.normal, Vec3::NEG_Y, 0.005);
    let mut misses = 0;
    for (x, z) in (-7..=7).flat_map(|x| (-7..=7).map(move |z| (x, z))) {
        let seam = Ray::new([x as f32 / 8.0, 3.0, z as f32 / 8.0], Vec3::NEG_Y, 9.0);
        misses += u32::from(world.cast_ray(seam, &all)?.is_none());
    }
    context.equal("misses on seams and vertices", misses, 0);
    let blind = [
        ("beside it", Ray::new([1.05, 3.0, 0.0], Vec3::NEG_Y, 9.0), all.clone()),
        ("that is too short", Ray::new(up.origin, Vec3::Y, 1.9), all.clone()),
        ("of another mask", down, all.clone().mask(1)),
        ("that excludes it", down, all.clone().exclude_soft_body(sheet)),
    ];
    for (name, ray, filter) in blind {
        context.is_true(format!("a ray {name} misses"), world.cast_ray(ray, &filter)?.is_none());
    }
    Ok(())
}

fn rope_rays(context: &mut Context, solver: SoftSolver) -> Result {
    let mut world = context.world()?;
    let desc = soft(&SoftMesh::rope(Vec3::ZERO, Vec3::X, 5)?, solver);
    world.create_soft_body(desc.material(SoftMaterial::default().thickness(0.1)))?;
    let cast = |z| world.cast_ray(Ray::new([0.5, 1.0, z], Vec3::NEG_Y, 9.0), &Default::default());
    let hit = cast(0.03)?.ok_or("the ray missed")?;
    context.near("distance", hit.distance, 0.96, 0.001);
    context.near_vector("normal", hit.normal, [0.0, 0.8, 0.6], 0.02);
    context.is_true("a ray beside it misses", cast(0.06)?.is_none());
    Ok(())
}

fn render_mesh(context: &mut Context, solver: SoftSolver) -> Result {
    // An octahedron with three vertices of its own for each triangle, after one with no area.
    let mut vertices = Vec::new();
    for octant in 0..8_u32 {
        let sign = |bit: u32| if octant >> bit & 1 == 0 { 1.0 } else { -1.0 };
        let [x, y, z] = [Vec3::X * sign(0), Vec3::Y * sign(1), Vec3::Z * sign(2)];
        let rounding = Vec3::splat(1e-6 * octant as f32);
        let corners = if octant.count_ones() % 2 == 0 { [x, y, z] } else { [x, z, y] };
        vertices.extend(corners.map(|corner| corner + rounding));
    }
    let triangles =
        [[0, 0, 1]].into_iter().chain((0..8).map(|at| [3 * at, 3 * at + 1, 3 * at + 2]));
    let mesh = SoftMesh::triangle_mesh(vertices.clone(), triangles)?;
    context.equal("welded vertices", mesh.vertices().len(), 6);

    let mut world = context.weightless_world()?;
    let id = world.create_soft_body(soft(&mesh, solver).velocity(Vec3::X))?;
    run_for(&mut world, 1.0)?;
    let (body, mut positions, mut normals) = (world.soft_body(id)?, [0.0; 72], [0.0; 72]);
    body.copy_vertices(&mut positions, &mut normals)?;
    for (name, floats, offset) in
        [("position", positions, Vec3::X), ("normal", normals, Vec3::ZERO)]
    {
        let pairs = floats.chunks(3).map(Vec3::from_slice).zip(&vertices);
        let errors = pairs.map(|(copied, source)| copied.distance(source + offset));
        context.at_most(format!("largest error of a {name}"), largest(errors), 0.005);
    }
    context.near("volume", body.volume(), 4.0 / 3.0, 0.01);
    context.near_vector("corner of its bounds", body.bounds().max, [2.0, 1.0, 1.0], 0.005);
    let hit = world.cast_ray(Ray::new([1.2, 3.0, 0.2], Vec3::NEG_Y, 9.0), &Default::default())?;
    context
        .is_true("a hit names the source's triangle", hit.and_then(|hit| hit.triangle) == Some(1));
    Ok(())
}
