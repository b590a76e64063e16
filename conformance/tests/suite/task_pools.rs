//! Calls from the tasks of a game's own rayon pool. A fault here hangs or overflows the stack.

use std::sync::Mutex;

use anyphys_conformance::prelude::*;
use rayon::prelude::*;

fn in_a_game_pool(work: impl FnOnce() + Send) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).stack_size(512 << 10);
    pool.build().unwrap().install(work);
}

fn falling(engine: Engine, count: u16) -> World {
    let desc = WorldDesc::default().threads(2).max_bodies(u32::from(count));
    let mut world = World::with_engine(engine, desc).unwrap();
    let pebble = ball(0.4).unwrap();
    world
        .create_bodies((0..count).map(|x| dynamic_at([x.into(), 0.0, 0.0], pebble.clone())))
        .unwrap();
    world
}

fn assert_fell_for(world: &World, steps: f32) {
    let speed = world.bodies().next().unwrap().linear_velocity().y;
    assert!((speed + GRAVITY * DT * steps).abs() < 1e-2, "{speed} m/s on {}", world.engine());
}

#[test]
fn many_worlds_step_in_parallel_tasks() {
    for engine in anyphys::engines() {
        let count = if engine == Engine::Rapier { 4000 } else { 100 };
        let mut worlds: Vec<_> = (0..count).map(|_| falling(engine, 1)).collect();
        in_a_game_pool(|| {
            worlds.par_iter_mut().with_max_len(1).for_each(|world| drop(world.step(DT).unwrap()));
        });
        worlds.iter().for_each(|world| assert_fell_for(world, 1.0));
    }
}

#[test]
fn tasks_that_lock_one_world_step_it_and_cast_rays() {
    for engine in anyphys::engines() {
        let world = Mutex::new(falling(engine, 200));
        let rays = vec![Ray::new([0.0, 1.0, 0.0], Vec3::NEG_Y, 100.0); 600];
        in_a_game_pool(|| {
            (0..60).into_par_iter().with_max_len(1).for_each(|_| {
                let (mut world, mut hits) = (world.lock().unwrap(), vec![None; rays.len()]);
                world.step(DT).unwrap();
                world.cast_rays(&rays, &QueryFilter::default(), &mut hits).unwrap();
                assert!(hits.iter().all(Option::is_some));
            });
        });
        assert_fell_for(&world.into_inner().unwrap(), 60.0);
    }
}
