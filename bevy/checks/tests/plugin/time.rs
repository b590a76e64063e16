use bevy_anyphys_checks::{STEP, headless};
use bevy_time::TimeUpdateStrategy;

use crate::prelude::*;

/// A game that draws three frames to a step, with a cube that coasts at 1 m/s.
fn coasting(engine: Engine) -> (Game, Entity) {
    let mut game = Game { app: headless(PhysicsPlugin::default().with_engine(engine), |_| {}) };
    game.app.insert_resource(TimeUpdateStrategy::ManualDuration(STEP / 3));
    let cube = game.spawn([0.0; 3], (unit_cube(), GravityScale(0.0), LinearVelocity(Vec3::X)));
    game.steps(7);
    (game, cube)
}

#[test]
fn motion_is_even_between_steps_and_true_within_them() {
    for engine in anyphys::engines() {
        let (mut game, cube) = coasting(engine);
        game.app.add_systems(FixedUpdate, move |all: Query<&Transform>, physics: Res<Physics>| {
            let body = physics.body(physics.body_id(cube).unwrap()).unwrap();
            assert_eq!(all.get(cube).unwrap().translation, body.position());
        });
        for _ in 0..30 {
            let before = game.position(cube);
            game.steps(1);
            assert_near(game.position(cube) - before, Vec3::X * DT / 3.0, 1e-5);
        }
    }
}

#[test]
fn a_write_between_steps_takes_only_what_was_written() {
    for engine in anyphys::engines() {
        let (mut game, cube) = coasting(engine);
        for _ in 0..30 {
            game.edit::<Transform>(cube).rotate_y(0.01);
            game.steps(1);
        }
        assert_near(game.body(cube).position(), Vec3::X * game.physics().time() as f32, 1e-4);
        assert!(
            (game.get::<Transform>(cube).rotation.angle_between(Quat::IDENTITY) - 0.3).abs() < 1e-3
        );
        game.edit::<Transform>(cube).translation = Vec3::Y * 50.0;
        for _ in 0..6 {
            game.steps(1);
            assert_near(game.position(cube), Vec3::Y * 50.0, 3.0 * DT);
        }
    }
}

#[test]
fn it_pauses_and_runs_slowly() {
    on_each_engine(|game| {
        let cube = game.spawn([0.0; 3], (unit_cube(), GravityScale(0.0), LinearVelocity(Vec3::X)));
        game.app.insert_resource(PhysicsTime { paused: true, ..Default::default() });
        game.seconds(1.0);
        assert_eq!(game.body(cube).position(), Vec3::ZERO);
        game.app.insert_resource(PhysicsTime { paused: false, speed: 0.25 });
        game.seconds(1.0);
        assert_near(game.position(cube), Vec3::X * 0.25, 1e-4);
    });
}

#[test]
fn what_rests_is_not_marked_as_changed() {
    on_each_engine(|game| {
        game.floor();
        game.spawn([0.0, 0.5, 0.0], unit_cube());
        game.seconds(2.0);
        let changed =
            game.app.register_system(|all: Query<(), Changed<Transform>>| all.iter().count());
        assert_eq!(game.app.world_mut().run_system(changed).unwrap(), 2);
        game.steps(5);
        assert_eq!(game.app.world_mut().run_system(changed).unwrap(), 0);
    });
}

#[test]
fn the_engine_can_change_in_flight() {
    on_each_engine(|game| {
        game.floor();
        let cube = game.spawn([0.0, 3.0, 0.0], unit_cube());
        for engine in anyphys::engines() {
            game.steps(10);
            game.app.world_mut().resource_mut::<Physics>().switch_engine(engine).unwrap();
            assert_eq!(game.physics().engine(), engine);
        }
        game.entity(cube).insert(Mass(2.0));
        game.seconds(2.0);
        assert_near(game.position(cube), [0.0, 0.5, 0.0], 0.025);
        assert_eq!(game.body(cube).mass(), 2.0);
    });
}
