//! Digging, raising and painting.

use std::collections::BTreeMap;

use super::*;
use crate::scenarios::saving::survives_saving;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "terrain/crater",
        "A crater wakes and drops what lay on it. What lies beside it, on the same chunk, sleeps on and keeps its contact.",
        crater,
    ),
    Scenario::new(
        "terrain/edit_is_local",
        "An edit replaces the shapes of the chunks that it touches and no others, so it costs by its own size.",
        edit_is_local,
    ),
    Scenario::new(
        "terrain/rising_ground",
        "Ground that is raised lifts the crate and the character that stood on it.",
        rising_ground,
    ),
    Scenario::new(
        "terrain/painting",
        "A crate that rock holds on a slope slides with g (sin a - μ cos a) once its cells are ice, and drops once they are empty.",
        painting,
    ),
    Scenario::new(
        "terrain/random_edits",
        "After each of many seeded edits, rays find the heights, surfaces and holes that plain arrays hold.",
        random_edits,
    ),
    Scenario::new(
        "terrain/saved",
        "Terrains and their edits outlast snapshots, rollbacks and replays, with the ids of their bodies.",
        saved,
    ),
    Scenario::new(
        "terrain/bad_input",
        "An edit out of range, or of a terrain's own bodies, is refused and changes nothing.",
        bad_input,
    ),
];

fn crater(context: &mut Context) -> Result {
    let voxels =
        TerrainDesc::voxels([1.0; 3]).block(CellBlock::filled([0, -4, 0], [64, 4, 64], Some(0)));
    for (name, desc) in [("height field", level(65, 1.0)?), ("voxels", voxels)] {
        let mut world = context.world()?;
        let terrain = world.create_terrain(desc)?;
        let collider = cube(0.8)?.contact_events(true);
        let crates = world.create_bodies(
            [32.0, 24.0, 40.0].map(|x| dynamic_at([x, 0.4, 20.0], collider.clone())),
        )?;
        run_for(&mut world, 2.0)?;
        match name {
            "voxels" => world.terrain_mut(terrain)?.set_cells(CellBlock::filled(
                [29, -2, 17],
                [6, 2, 6],
                None,
            ))?,
            _ => world.terrain_mut(terrain)?.set_heights(HeightPatch::new(
                [29, 17],
                [7, 7],
                [-2.0; 49],
            ))?,
        }
        context.near(
            format!("{name}: the ground at once"),
            ground_at(&world, 31.0, 20.0)?.ok_or("the ray missed")?.point.y,
            -2.0,
            0.001,
        );
        let mut stirred = 0;
        for _ in 0..120 {
            let step = world.step(DT)?;
            stirred += step.moved().iter().filter(|it| it.body != crates[0]).count();
        }
        context.near(
            format!("{name}: height of the crate over it"),
            position_of(&world, crates[0])?.y,
            -1.6,
            0.005,
        );
        context.equal(format!("{name}: moves of the others"), stirred, 0);
        context.equal(
            format!("{name}: contacts of one of those"),
            world.contacts_of(crates[1])?.count(),
            1,
        );
        world.body_mut(crates[1])?.wake()?;
        run_for(&mut world, 0.3)?;
        context.near(
            format!("{name}: its height once woken"),
            position_of(&world, crates[1])?.y,
            0.4,
            0.005,
        );
    }
    Ok(())
}

fn edit_is_local(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let terrain = world.create_terrain(level(257, 1.0)?)?;
    let shapes = |world: &World| Vec::from_iter(world.colliders().map(|it| it.shape().clone()));
    for (first, chunks) in [([8, 8], 1), ([56, 88], 4)] {
        let before = shapes(&world);
        world.terrain_mut(terrain)?.set_heights(HeightPatch::new(first, [16, 16], [1.0; 256]))?;
        context.equal(
            format!("new shapes after an edit at {first:?}"),
            shapes(&world).iter().zip(&before).filter(|(new, old)| new != old).count(),
            chunks,
        );
    }
    context.equal("chunks in all", world.body_count(), 64);
    Ok(())
}

fn rising_ground(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let terrain = world.create_terrain(level(33, 1.0)?)?;
    let crate_ = add_cube(&mut world, 0.5, [12.0, 0.25, 12.0])?;
    let walker = world.create_character(CharacterDesc::default().position([15.0, 0.0, 15.0]))?;
    run_for(&mut world, 1.0)?;
    world.terrain_mut(terrain)?.set_heights(HeightPatch::new([10, 10], [8, 8], [3.0; 64]))?;
    run_for(&mut world, 1.0)?;
    context.near_vector("the crate", position_of(&world, crate_)?, [12.0, 3.25, 12.0], 0.01);
    context.near_vector(
        "the character",
        world.character(walker)?.position(),
        [15.0, 3.0, 15.0],
        0.01,
    );
    Ok(())
}

fn painting(context: &mut Context) -> Result {
    for (name, desc) in grounds()? {
        let (mut world, slope) = (context.world()?, Quat::from_rotation_z(-0.3));
        let terrain = world.create_terrain(desc.pose(Pose::new(Vec3::ZERO, slope)))?;
        let crate_ =
            dynamic_at(slope * Vec3::new(5.0, 0.2, 5.0), block([1.0, 0.4, 1.0])?.friction(0.0));
        let crate_ = world.create_body(crate_.rotation(slope))?;
        run_for(&mut world, 2.0)?;
        context.is_true(format!("{name}: it sleeps on rock"), world.body(crate_)?.is_sleeping());
        let block = |surface| match name {
            "mesh" => CellBlock::filled([0; 3], [96 * 5, 1, 1], surface),
            "voxels" => CellBlock::filled([0, -2, 0], [20, 2, 5], surface),
            _ => CellBlock::filled([0; 3], [20, 1, 5], surface),
        };
        world.terrain_mut(terrain)?.set_cells(block(Some(1)))?;
        run_for(&mut world, 1.0)?;
        let (sine, cosine) = 0.3_f32.sin_cos();
        context.near(
            format!("{name}: its speed on ice"),
            velocity_of(&world, crate_)?.length(),
            GRAVITY * (sine - 0.05 * cosine),
            0.05,
        );
        let before = velocity_of(&world, crate_)?;
        world.terrain_mut(terrain)?.set_cells(block(None))?;
        run_for(&mut world, 0.5)?;
        context.near_vector(
            format!("{name}: its gain with no ground"),
            velocity_of(&world, crate_)? - before,
            [0.0, -0.5 * GRAVITY, 0.0],
            0.02,
        );
    }
    Ok(())
}

fn random_edits(context: &mut Context) -> Result {
    let (mut world, mut random) = (context.world()?, Random::new(9));
    let kinds = [0, 1, 2].map(|mark| TerrainSurface::new(Material::default(), mark));
    let field = world.create_terrain(level(71, 0.5)?.surfaces(kinds))?;
    let voxels = world
        .create_terrain(TerrainDesc::voxels([0.5; 3]).surfaces(kinds).pose([-30.0, 0.0, 0.0]))?;
    let (mut heights, mut cells, mut solid) =
        (vec![0.0; 71 * 71], vec![Some(0); 70 * 70], BTreeMap::new());
    let mut wrong = [0; 2];
    for _ in 0..40 {
        let ([x, z], [nx, nz]) =
            ([(); 2].map(|()| random.index(60)), [(); 2].map(|()| 1 + random.index(10)));
        let (surface, height) =
            ([None, Some(0), Some(1), Some(2)][random.index(4)], random.number(-3.0..3.0));
        let block = |first: [usize; 2], y, back: i32| {
            CellBlock::filled(
                [first[0] as i32 - back, y, first[1] as i32 - back],
                [nx as u32, 1, nz as u32],
                surface,
            )
        };
        let (y, places) = (
            random.index(4) as i32 - 2,
            (0..nz).flat_map(|row| (0..nx).map(move |column| (x + column, z + row))),
        );
        if random.chance(0.5) {
            world.terrain_mut(field)?.set_cells(block([x, z], 0, 0))?;
            places.clone().for_each(|(x, z)| cells[z * 70 + x] = surface);
        } else {
            let patch = HeightPatch::new(
                [x as u32, z as u32],
                [nx as u32, nz as u32],
                vec![height; nx * nz],
            );
            world.terrain_mut(field)?.set_heights(patch)?;
            places.clone().for_each(|(x, z)| heights[z * 71 + x] = height);
        }
        world.terrain_mut(voxels)?.set_cells(block([x, z], y, 35))?;
        solid.extend(places.clone().map(|(x, z)| ((x, z, y), surface)));
        world.step(DT)?;
        for (x, z) in places.chain((0..50).map(|_| (random.index(70), random.index(70)))) {
            let mut check = |index: usize, hit: Option<Hit>, expected: Option<(f32, u8)>| {
                let is_right = hit.zip(expected).map_or(
                    hit.is_none() && expected.is_none(),
                    |(hit, (y, mark))| {
                        (hit.point.y - y).abs() < 0.01 && hit.collider_user_data == u64::from(mark)
                    },
                );
                wrong[index] += u32::from(!is_right);
            };
            // The middle of a cell is on its diagonal.
            let middle = 0.5 * (heights[z * 71 + x] + heights[z * 71 + x + 72]);
            let [across, along] = [x, z].map(|at| 0.5 * at as f32 + 0.25);
            check(
                0,
                ground_at(&world, across, along)?,
                cells[z * 70 + x].map(|mark| (middle, mark)),
            );
            let top = (-2..2)
                .rev()
                .find_map(|y| Some((0.5 * (y + 1) as f32, (*solid.get(&(x, z, y))?)?)));
            check(1, ground_at(&world, across - 47.5, along - 17.5)?, top);
        }
    }
    context.equal("wrong hits on the height field", wrong[0], 0);
    context.equal("wrong hits on the voxels", wrong[1], 0);
    context.is_true(
        "the heights read back",
        world.terrain(field)?.heights([0, 0], [71, 71])?.heights == heights,
    );
    let read = world.terrain(field)?;
    context.is_true(
        "and the surfaces",
        (0..4900).all(|at| read.surface_of([at % 70, 0, at / 70]) == cells[at as usize]),
    );
    context.is_true(
        "a point's cell is found",
        world.terrain(voxels)?.cell_at([-30.1, 0.6, 1.2])? == Some([-1, 1, 2]),
    );
    Ok(())
}

fn saved(context: &mut Context) -> Result {
    let build = |world: &mut World| -> Result<Vec<TerrainId>> {
        let mut terrains = Vec::new();
        for (level, (_, desc)) in (0..).zip(grounds()?) {
            let y = 10.0 * f32::from(level as u8);
            terrains.push(world.create_terrain(desc.pose([0.0, y, 0.0]))?);
            world.create_body(dynamic_at([9.0, y + 0.5, 9.0], cube(1.0)?.contact_events(true)))?;
            world.create_character(CharacterDesc::default().position([30.0, y, 30.0]))?;
        }
        Ok(terrains)
    };
    survives_saving(context, build, |world, terrains| {
        let turn = world.step_count() as i32;
        world.terrain_mut(terrains[0])?.set_heights(HeightPatch::new(
            [3, 3],
            [4, 4],
            [-0.01 * turn as f32; 16],
        ))?;
        world.terrain_mut(terrains[0])?.set_cell([turn, 0, 1], Some(1))?;
        world.terrain_mut(terrains[1])?.set_cell([turn, 0, 0], None)?;
        world.terrain_mut(terrains[2])?.set_cell([2 * turn, 40, 0], Some(1))?;
        world.terrain_mut(terrains[2])?.set_cell([2 * turn - 20, 40, 0], None)?;
        world
            .terrain_mut(terrains[2])?
            .set_surface(2, TerrainSurface::new(Material::default(), turn as u64))?;
        world.shift_origin([0.1, 0.0, 0.0])?;
        Ok(run_steps(world, 10)?)
    })?;
    Ok(())
}

fn bad_input(context: &mut Context) -> Result {
    let mut world = context.world_with(context.desc().max_bodies(8))?;
    let field = world.create_terrain(level(9, 1.0)?)?;
    let voxels = world.create_terrain(TerrainDesc::default())?;
    let (hash, target) =
        (world.state_hash(), ground_at(&world, 1.0, 1.0)?.ok_or("the ray missed")?.target);
    let (body, collider) = target.body().zip(target.collider()).ok_or("no body was hit")?;
    let mut ground = world.terrain_mut(field)?;
    context.is_error(
        "past the rim",
        ground.set_heights(HeightPatch::new([8, 0], [2, 1], [0.0; 2])),
        &["first"],
    );
    context.is_error(
        "too few heights",
        ground.set_heights(HeightPatch::new([0, 0], [2, 2], [0.0])),
        &["heights"],
    );
    context.is_error(
        "NaN",
        ground.set_heights(HeightPatch::new([0, 0], [2, 1], [1.0, f32::NAN])),
        &["heights"],
    );
    context.is_error("no such surface", ground.set_cell([0; 3], Some(1)), &["surfaces"]);
    context.is_error("no such cell", ground.set_cell([0, 1, 0], None), &["first"]);
    let mut blocks = world.terrain_mut(voxels)?;
    context.is_error(
        "heights of voxels",
        blocks.set_heights(HeightPatch::default()),
        &["height field"],
    );
    context.is_error(
        "too many chunks",
        blocks.set_cells(CellBlock::filled([0; 3], [200, 1, 1], Some(0))),
        &["max_bodies"],
    );
    context.is_error(
        "too many cells",
        blocks.set_cells(CellBlock::filled([0; 3], [9000; 3], Some(0))),
        &["cells"],
    );
    context.is_error(
        "a box",
        world.create_terrain(TerrainDesc::new(&Shape::cuboid([1.0; 3])?)),
        &["shape", "box"],
    );
    context.is_error("removing a chunk", world.remove_body(body), &["terrain"]);
    context.is_error("moving a chunk", world.body_mut(body)?.set_position([1.0; 3]), &["terrain"]);
    context.is_error("removing its collider", world.remove_collider(collider), &["terrain"]);
    context.is_true("nothing changed", world.state_hash() == hash);
    world.remove_terrain(field)?;
    context.equal("bodies after its removal", world.body_count(), 0);
    Ok(())
}
