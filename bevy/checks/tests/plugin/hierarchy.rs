use std::f32::consts::FRAC_PI_2;

use crate::prelude::*;

#[test]
fn child_colliders_take_their_place_scale_and_material_from_above() {
    on_each_engine(|game| {
        let body = game.spawn([0.0; 3], (RigidBody::Static, Friction::new(0.1)));
        game.edit::<Transform>(body).scale = Vec3::new(2.0, 1.0, 3.0);
        let arm = game.spawn([1.0, 0.0, 0.0], ChildOf(body));
        game.edit::<Transform>(arm).rotate_y(FRAC_PI_2);
        let hand = game.spawn([0.0, 1.0, 0.0], (ChildOf(arm), Collider::cuboid(1.0, 1.0, 4.0)));
        let collider = |game: &Game| {
            game.physics().collider(game.physics().collider_id(hand).unwrap()).unwrap().bounds()
        };
        game.steps(1);
        assert_near(collider(game).center(), [2.0, 1.0, 0.0], 1e-4);
        assert_near(collider(game).half_extents(), [4.0, 0.5, 1.5], 1e-4);
        assert_eq!(game.physics().colliders().next().unwrap().material().friction, 0.1);

        game.edit::<Transform>(arm).translation.y = 5.0;
        game.edit::<Transform>(body).scale = Vec3::ONE;
        game.steps(1);
        assert_near(collider(game).center(), [1.0, 6.0, 0.0], 1e-4);
        assert_near(collider(game).half_extents(), [2.0, 0.5, 0.5], 1e-4);
    });
}

#[test]
fn a_collider_goes_with_its_nearest_body_when_it_is_given_another_parent() {
    on_each_engine(|game| {
        let [first, second] = [0.0, 9.0].map(|x| game.spawn([x, 0.0, 0.0], RigidBody::Kinematic));
        let part = game.spawn([0.0, 1.0, 0.0], (ChildOf(first), Collider::sphere(0.5)));
        let counts = |game: &mut Game| {
            game.steps(1);
            [
                game.body(first).colliders().len(),
                game.body(second).colliders().len(),
                game.physics().body_count(),
            ]
        };
        assert_eq!(counts(game), [1, 0, 2]);
        game.entity(part).insert(ChildOf(second));
        assert_eq!(counts(game), [0, 1, 2]);
        game.entity(part).remove::<ChildOf>();
        assert_eq!(counts(game), [0, 0, 3]);
        game.entity(part).insert((ChildOf(first), RigidBody::Static));
        assert_eq!(counts(game), [0, 0, 3]);
        game.entity(part).remove::<RigidBody>();
        assert_eq!(counts(game), [1, 0, 2]);
        game.entity(first).despawn();
        game.steps(1);
        assert_eq!((game.physics().body_count(), game.physics().collider_count()), (1, 0));
    });
}

#[test]
fn a_body_under_a_turned_scaled_or_mirrored_parent_is_drawn_where_it_is() {
    for scale in [Vec3::splat(2.0), Vec3::new(1.0, 1.0, -1.0)] {
        for engine in anyphys::engines() {
            let game = &mut Game::new(engine, |app| _ = app.add_plugins(TransformPlugin));
            let parent = game.spawn([5.0, 0.0, 0.0], ());
            game.edit::<Transform>(parent).rotate_z(FRAC_PI_2);
            game.edit::<Transform>(parent).scale = scale;
            let cube = game
                .spawn([1.0, 0.0, 0.0], (unit_cube(), ChildOf(parent), AngularVelocity(Vec3::ONE)));
            game.seconds(1.0);
            let (_, rotation, position) =
                game.get::<GlobalTransform>(cube).to_scale_rotation_translation();
            assert_near(position, [5.0, scale.x - GRAVITY / 2.0, 0.0], 0.1);
            assert_near(position, game.body(cube).position(), 1e-4);
            assert!(rotation.dot(game.body(cube).rotation()).abs() > 0.99999);
        }
    }
}

#[test]
fn a_platform_under_a_moving_parent_carries_its_load() {
    on_each_engine(|game| {
        let rail = game.spawn([0.0; 3], ());
        let deck = (RigidBody::Kinematic, Collider::cuboid(4.0, 1.0, 4.0), ChildOf(rail));
        let deck = game.spawn([0.0, -0.5, 0.0], deck);
        let cube = game.spawn([0.0, 0.5, 0.0], unit_cube());
        game.steps(10);
        for _ in 0..192 {
            game.edit::<Transform>(rail).translation.x += DT;
            game.steps(1);
        }
        assert_eq!(game.position(deck), Vec3::new(0.0, -0.5, 0.0));
        // It slips by v² / (2 μ g) as it gets up to speed.
        assert_near(game.position(cube), [3.0 - 1.0 / GRAVITY, 0.5, 0.0], 0.05);
    });
}

#[test]
fn a_falling_parent_carries_a_static_child_and_leaves_a_dynamic_one() {
    for engine in anyphys::engines() {
        let game = &mut Game::new(engine, |app| _ = app.add_plugins(TransformPlugin));
        let parent = game.spawn([0.0; 3], unit_cube());
        let sign = game
            .spawn([5.0, 0.0, 0.0], (RigidBody::Static, Collider::sphere(0.5), ChildOf(parent)));
        let balloon =
            game.spawn([-5.0, 0.0, 0.0], (unit_cube(), GravityScale(0.0), ChildOf(parent)));
        game.seconds(1.0);
        assert_near(game.body(sign).position(), [5.0, -GRAVITY / 2.0, 0.0], 0.25);
        assert_eq!(game.body(balloon).position(), Vec3::new(-5.0, 0.0, 0.0));
        assert_near(game.get::<GlobalTransform>(balloon).translation(), [-5.0, 0.0, 0.0], 1e-4);
    }
}

#[test]
fn writing_a_transform_or_a_parents_teleports() {
    on_each_engine(|game| {
        game.floor();
        let group = game.spawn([0.0; 3], ());
        let cube = game.spawn([0.0, 0.5, 0.0], (unit_cube(), ChildOf(group)));
        game.seconds(2.0);
        game.edit::<Transform>(cube).translation.x = 10.0;
        game.steps(1);
        assert_near(game.body(cube).position(), [10.0, 0.5, 0.0], 0.025);
        game.edit::<Transform>(group).translation.z = 20.0;
        game.steps(1);
        assert_near(game.body(cube).position(), [10.0, 0.5, 20.0], 0.025);
        assert_near(game.get::<LinearVelocity>(cube).0, Vec3::ZERO, 0.2);
    });
}
