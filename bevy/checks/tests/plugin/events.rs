use bevy_ecs::system::RunSystemOnce;

use crate::prelude::*;

#[derive(Resource)]
struct Seen<T>(Vec<T>);

fn keep_messages<M: Message + Clone>(game: &mut Game) {
    game.app.insert_resource(Seen::<M>(Vec::new()));
    game.app.add_systems(Update, |mut new: MessageReader<M>, mut seen: ResMut<Seen<M>>| {
        seen.0.extend(new.read().cloned());
    });
}

fn seen<T: Send + Sync + 'static>(game: &Game) -> &[T] {
    &game.app.world().resource::<Seen<T>>().0
}

#[test]
fn a_contact_is_a_message_and_reaches_an_observer_on_each_side() {
    on_each_engine(|game| {
        keep_messages::<CollisionStart>(game);
        keep_messages::<CollisionEnd>(game);
        game.app.insert_resource(Seen::<[Entity; 2]>(Vec::new()));
        let floor = game.floor();
        let body = game.spawn([0.0, 1.5, 0.0], (RigidBody::Dynamic, CollisionEventsEnabled));
        let part = game.spawn([0.0; 3], (Collider::sphere(0.5), ChildOf(body)));
        for (entity, normal) in [(floor, Vec3::Y), (part, Vec3::NEG_Y)] {
            game.entity(entity).observe(
                move |it: On<CollisionStart>, mut seen: ResMut<Seen<[Entity; 2]>>| {
                    assert_near(it.normal, normal, 1e-3);
                    seen.0.push([it.collider1, it.body2]);
                },
            );
        }
        game.seconds(1.0);
        let [start] = seen::<CollisionStart>(game) else { panic!("one contact began") };
        assert!((start.approach_speed - (2.0 * GRAVITY).sqrt()).abs() < 0.25);
        let observed = seen::<[Entity; 2]>(game);
        assert!(
            observed.len() == 2
                && observed.contains(&[floor, body])
                && observed.contains(&[part, floor])
        );

        game.entity(body).despawn();
        game.steps(1);
        let [end] = seen::<CollisionEnd>(game) else { panic!("one contact ended") };
        assert!([end.collider1, end.collider2].contains(&part));
    });
}

#[test]
fn a_sensor_reports_a_body_that_falls_through_it() {
    on_each_engine(|game| {
        keep_messages::<SensorEntered>(game);
        keep_messages::<SensorExited>(game);
        let sensor = game.spawn([0.0, -2.0, 0.0], (Collider::cuboid(2.0, 1.0, 2.0), Sensor));
        let cube = game.spawn([0.0; 3], unit_cube());
        game.seconds(1.5);
        assert_eq!(
            seen::<SensorEntered>(game),
            [SensorEntered { sensor, visitor: cube, body: cube }]
        );
        assert_eq!(
            seen::<SensorExited>(game),
            [SensorExited { sensor, visitor: cube, body: cube }]
        );
    });
}

#[test]
fn queries_name_entities() {
    on_each_engine(|game| {
        let floor = game.floor();
        let body = game.spawn([0.0, 3.0, 0.0], RigidBody::Static);
        let part = game.spawn([0.0; 3], (Collider::sphere(0.5), ChildOf(body)));
        game.steps(1);
        let ask = move |query: SpatialQuery| -> Result {
            let (from, all, ball) =
                (Vec3::Y * 10.0, SpatialFilter::default(), Collider::sphere(1.0));
            let hit = query.cast_ray(from, Vec3::NEG_Y, 20.0, &all)?.unwrap();
            assert_eq!((hit.entity, hit.body), (part, body));
            assert_near(hit.point, [0.0, 3.5, 0.0], 1e-3);
            let others = SpatialFilter::excluding([body]);
            let hit =
                query.cast_shape(&ball, from, Quat::IDENTITY, Vec3::NEG_Y, 20.0, &others)?.unwrap();
            assert!(hit.entity == floor && (hit.distance - 9.0).abs() < 1e-2);
            assert_eq!(query.ray_hits(from, Vec3::NEG_Y, 20.0, &all)?.len(), 2);
            assert_eq!(
                query.shape_intersections(&ball, Vec3::Y * 2.0, Quat::IDENTITY, &all)?[0].entity,
                part
            );
            assert_eq!(query.point_intersections(Vec3::NEG_Y, &all)?[0].entity, floor);
            assert_eq!(query.project_point(Vec3::Y, 5.0, &all)?.unwrap().entity, floor);
            assert!(query.cast_ray(Vec3::NAN, Vec3::Y, 1.0, &all).is_err());
            Ok(())
        };
        game.app.world_mut().run_system_once::<_, Result, _>(ask).unwrap().unwrap();
    });
}
