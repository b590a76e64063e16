use bevy_ecs::entity::MapEntities;

use crate::prelude::*;

fn take(game: &mut Game) -> PhysicsCheckpoint {
    PhysicsCheckpoint::take(&mut game.app.world_mut().resource_mut()).unwrap()
}

fn is_exact(game: &Game) -> bool {
    game.physics().support(anyphys::Capability::ExactCheckpoints).is_usable()
}

#[test]
fn a_rollback_repeats_the_run_across_spawns_and_despawns() {
    on_each_engine(|game| {
        game.floor();
        let mut tower = [0.5, 1.6, 2.7].map(|y| game.spawn([y * 0.1, y, 0.0], unit_cube()));
        let walker = game.spawn([-3.0, 0.0, 0.0], Character::default());
        game.edit::<CharacterInput>(walker).velocity = Vec3::X;
        game.steps(5);
        let (mut checkpoint, then) = (take(game), tower.map(|it| game.get::<Transform>(it)));
        let play = |game: &mut Game, doomed: Entity| {
            game.steps(5);
            let shot =
                game.spawn([4.0, 1.0, 0.0], (unit_cube(), LinearVelocity(Vec3::NEG_X * 9.0)));
            game.steps(20);
            game.entity(doomed).despawn();
            game.steps(40);
            (shot, game.physics().state_hash(), game.position(walker))
        };
        let (shot, hash, walked) = play(game, tower[1]);

        // As a rollback library would: the despawned one comes back under a new id.
        game.entity(shot).despawn();
        let reborn = game.spawn([0.0; 3], unit_cube());
        checkpoint.map_entities(&mut (std::mem::replace(&mut tower[1], reborn), reborn));
        checkpoint.restore(game.app.world_mut()).unwrap();
        assert_eq!(tower.map(|it| game.get::<Transform>(it)), then);
        assert_eq!(game.body(reborn).user_data(), reborn.to_bits());

        let (_, again, walked_again) = play(game, tower[1]);
        assert_near(walked_again, walked, 0.2);
        assert_eq!(game.physics().body_count(), 4);
        assert!(again == hash || !is_exact(game));
    });
}

#[test]
fn writing_every_component_back_as_it_was_changes_no_bit() {
    let run = |game: &mut Game, rewrites: bool| {
        game.floor();
        let group = game.spawn([1.0, 0.0, 0.3], ());
        game.edit::<Transform>(group).rotate_y(0.7);
        let cube =
            game.spawn([0.0, 2.0, 0.0], (unit_cube(), ChildOf(group), AngularVelocity(Vec3::ONE)));
        let part = game.spawn([0.5, 0.5, 0.0], (Collider::sphere(0.3), ChildOf(cube)));
        for _ in 0..100 {
            game.steps(1);
            if rewrites {
                let own: (Transform, RigidBody, LinearVelocity) =
                    (game.get(cube), game.get(cube), game.get(cube));
                let parts: (Transform, Collider) = (game.get(part), game.get(part));
                game.entity(cube).insert(own);
                game.entity(part).insert(parts);
                game.edit::<Transform>(group).set_changed();
            }
        }
        game.physics().state_hash()
    };
    for engine in anyphys::engines() {
        let hashes = [false, true].map(|rewrites| run(&mut Game::new(engine, |_| {}), rewrites));
        assert_eq!(hashes[0], hashes[1]);
    }
}
