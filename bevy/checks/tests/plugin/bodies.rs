use anyphys::{BodyDesc, ColliderDesc, JointDesc, Pose};
use bevy_ecs::entity_disabling::Disabled;

use crate::prelude::*;

#[test]
fn a_scene_ends_with_the_same_poses_as_on_the_world_directly() {
    on_each_engine(|game| {
        let mut world =
            anyphys::World::with_engine(game.physics().engine(), WorldDesc::default()).unwrap();
        let floor = BodyDesc::fixed().position([0.0, -1.0, 0.0]);
        let mut descs = vec![floor.collider(Shape::cuboid([100.0, 1.0, 100.0]).unwrap())];
        let mut entities = vec![game.floor()];
        let kinds =
            [Collider::cuboid(0.8, 0.6, 0.4), Collider::sphere(0.4), Collider::capsule(0.2, 0.5)];
        for index in 0..30 {
            let at = [(index % 3) as f32 * 0.9, 1.0 + (index / 3) as f32, index as f32 * 0.02];
            let (collider, spin) = (kinds[index % 3].clone(), Vec3::X * index as f32 * 0.1);
            let shape = ColliderDesc::new(&collider.shape().unwrap()).restitution(0.3);
            descs.push(BodyDesc::dynamic().position(at).angular_velocity(spin).collider(shape));
            let parts =
                (RigidBody::Dynamic, collider, Restitution::new(0.3), AngularVelocity(spin));
            entities.push(game.spawn(at, parts));
        }
        let ids = world.create_bodies(descs).unwrap();
        let rope = JointDesc::new(ids[1], ids[4], JointKind::Distance(Limit::new(0.0, 1.5)));
        world.create_joint(rope.frames(Pose::IDENTITY, Pose::IDENTITY)).unwrap();
        game.spawn([0.0; 3], Joint::distance(entities[1], entities[4], 0.0, 1.5));

        game.steps(200);
        (0..200).for_each(|_| drop(world.step(DT).unwrap()));
        for (entity, id) in entities.iter().zip(ids) {
            let Transform { translation, rotation, .. } = game.get(*entity);
            assert_eq!(Pose::new(translation, rotation), world.body(id).unwrap().pose());
        }
        assert_eq!(game.physics().state_hash(), world.state_hash());
        assert!(game.position(entities[30]).y < 3.0, "the heap has come down");
    });
}

#[test]
fn settings_follow_their_components_as_they_come_change_and_go() {
    on_each_engine(|game| {
        let cube = game.spawn([0.0; 3], unit_cube());
        game.steps(1);
        assert!((game.body(cube).mass() - 1000.0).abs() < 0.01);
        game.entity(cube).insert((
            Mass(5.0),
            GravityScale(0.0),
            LockedAxes::ROTATION_LOCKED,
            SweptCcd,
        ));
        game.steps(1);
        let body = game.body(cube);
        assert_eq!((body.mass(), body.gravity_scale(), body.has_ccd()), (5.0, 0.0, true));
        game.edit::<Mass>(cube).0 = 7.0;
        game.steps(1);
        assert_eq!(game.body(cube).mass(), 7.0);
        game.entity(cube).remove::<(Mass, LockedAxes)>().insert(ColliderDensity(10.0));
        *game.edit(cube) = Collider::cuboid(2.0, 1.0, 1.0);
        game.steps(1);
        assert!((game.body(cube).mass() - 20.0).abs() < 0.01);
        assert_eq!(game.body(cube).locks(), AxisLocks::empty());
    });
}

#[test]
fn parts_may_be_added_and_removed_in_any_order() {
    let adders: [fn(&mut EntityWorldMut<'_>); 3] = [
        |it| _ = it.insert(RigidBody::Dynamic),
        |it| _ = it.insert(Collider::sphere(0.5)),
        |it| _ = it.insert(Mass(3.0)),
    ];
    let removers: [fn(&mut EntityWorldMut<'_>); 3] = [
        |it| _ = it.remove::<RigidBody>(),
        |it| _ = it.remove::<Collider>(),
        |it| _ = it.remove::<Mass>(),
    ];
    on_each_engine(|game| {
        for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
            let entity = game.spawn([0.0; 3], ());
            for part in order {
                adders[part](&mut game.entity(entity));
                game.steps(1);
            }
            let body = game.body(entity);
            assert_eq!(
                (body.kind(), body.colliders().len(), body.mass()),
                (anyphys::BodyKind::Dynamic, 1, 3.0)
            );
            for part in order {
                removers[part](&mut game.entity(entity));
                game.steps(1);
            }
            assert_eq!((game.physics().body_count(), game.physics().collider_count()), (0, 0));
        }
    });
}

#[test]
fn what_is_despawned_or_disabled_leaves_the_world() {
    on_each_engine(|game| {
        let floor = game.floor();
        let cube = game.spawn([0.0, 0.5, 0.0], unit_cube());
        let fleeting = game.spawn([5.0, 0.5, 0.0], unit_cube());
        game.entity(fleeting).despawn();
        game.seconds(2.0);
        assert_eq!(game.physics().body_count(), 2);
        assert!(game.has::<Sleeping>(cube));
        game.entity(floor).insert(Disabled);
        game.seconds(1.0);
        assert_near(game.position(cube), [0.0, 0.5 - GRAVITY / 2.0, 0.0], 0.15);
        assert!(!game.has::<Sleeping>(cube));
        game.entity(floor).remove::<Disabled>();
        game.entity(cube).despawn();
        game.steps(1);
        assert_eq!(
            game.physics().bodies().map(|it| it.user_data()).collect::<Vec<_>>(),
            [floor.to_bits()]
        );
    });
}

#[test]
fn velocities_forces_and_impulses_obey_newton() {
    on_each_engine(|game| {
        game.app.insert_resource(Gravity(Vec3::ZERO));
        let force = ExternalForce { force: Vec3::X * 4.0, ..Default::default() };
        let kick = ExternalImpulse { impulse: Vec3::Z * 6.0, ..Default::default() };
        let cube = game.spawn([0.0; 3], (unit_cube(), Mass(2.0), force, kick));
        game.seconds(1.0);
        assert_near(game.get::<LinearVelocity>(cube).0, [2.0, 0.0, 3.0], 1e-3);
        game.entity(cube).remove::<ExternalForce>();
        game.edit::<LinearVelocity>(cube).0 = Vec3::Y;
        let start = game.position(cube);
        game.seconds(1.0);
        assert_near(game.position(cube) - start, Vec3::Y, 1e-3);
    });
}

#[test]
fn layers_choose_what_touches() {
    on_each_engine(|game| {
        game.floor();
        let ghost = game.spawn([0.0, 0.5, 0.0], (unit_cube(), CollisionLayers::new(2, 2)));
        let solid = game.spawn([3.0, 0.5, 0.0], (unit_cube(), CollisionLayers::new(2, 1)));
        game.seconds(1.0);
        assert!(game.position(ghost).y < -4.0);
        assert_near(game.position(solid), [3.0, 0.5, 0.0], 0.025);
    });
}

#[test]
fn a_joint_waits_for_its_bodies_and_outlasts_their_return() {
    on_each_engine(|game| {
        let bob = game.spawn([2.0, 0.0, 0.0], Collider::sphere(0.1));
        let joint = Joint::spherical(None, bob).with_anchors(Vec3::ZERO, Vec3::NEG_X * 2.0);
        game.entity(bob).remove::<Collider>();
        let joint = game.spawn([0.0; 3], joint);
        for _ in 0..2 {
            game.steps(2);
            assert_eq!(game.physics().joint_count(), 0);
            game.entity(bob).insert((RigidBody::Dynamic, Collider::sphere(0.1)));
            game.seconds(0.5);
            assert!(
                (game.position(bob).length() - 2.0).abs() < 0.01 && game.position(bob).y < -0.5
            );
            game.entity(bob).remove::<(RigidBody, Collider)>();
        }
        game.entity(bob).insert((RigidBody::Dynamic, Collider::sphere(0.1)));
        game.edit::<Joint>(joint).break_force = Some(1.0);
        game.steps(3);
        assert!(!game.has::<Joint>(joint), "it has broken");
        assert_eq!(game.physics().joint_count(), 0);
    });
}

#[test]
fn components_can_be_edited_through_reflection() {
    use bevy_reflect::GetPath;
    on_each_engine(|game| {
        let cube = game.spawn([0.0; 3], (unit_cube(), Friction::new(0.2)));
        game.steps(1);
        let registry = game.app.world().resource::<AppTypeRegistry>().clone();
        let registry = registry.read();
        let reflected = |name| {
            registry.get_with_short_type_path(name).unwrap().data::<ReflectComponent>().unwrap()
        };
        for name in
            ["RigidBody", "Collider", "LinearVelocity", "Joint", "Character", "Vehicle", "Water"]
        {
            reflected(name);
        }
        let mut friction = reflected("Friction").reflect_mut(game.entity(cube)).unwrap();
        *friction.path_mut("dynamic_coefficient").unwrap() = 0.9_f32;
        game.steps(1);
        let collider = game.physics().collider(game.physics().collider_id(cube).unwrap()).unwrap();
        assert_eq!(collider.material().friction, 0.9);
    });
}
