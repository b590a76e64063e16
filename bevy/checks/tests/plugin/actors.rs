use crate::prelude::*;

#[test]
fn a_character_walks_jumps_and_is_teleported() {
    on_each_engine(|game| {
        game.floor();
        let input = CharacterInput { velocity: Vec3::X * 2.0, jump: None };
        let walker = game.spawn([0.0; 3], (Character::default(), input));
        game.seconds(1.0);
        assert_near(game.position(walker), [2.0, 0.0, 0.0], 0.05);
        assert!(game.get::<CharacterOutput>(walker).is_grounded);
        *game.edit(walker) = CharacterInput { velocity: Vec3::ZERO, jump: Some(GRAVITY / 2.0) };
        game.seconds(0.5);
        assert_near(game.position(walker), [2.0, GRAVITY / 8.0, 0.0], 0.08);
        game.edit::<Transform>(walker).translation = Vec3::Z * 9.0;
        game.edit::<Character>(walker).0.radius = 0.2;
        game.seconds(0.5);
        assert_near(game.position(walker), [0.0, 0.0, 9.0], 0.05);
        assert_eq!(
            game.physics().characters().map(|it| it.desc().radius).collect::<Vec<_>>(),
            [0.2]
        );
    });
}

#[test]
fn a_car_gets_its_chassis_drives_and_places_its_wheels() {
    on_each_engine(|game| {
        game.floor();
        let controls = VehicleControls { throttle: 1.0, ..Default::default() };
        let car = game.spawn([3.0, 0.0, 0.0], (Vehicle::default(), controls));
        let wheel = game.spawn([0.0; 3], (VehicleWheel(0), ChildOf(car)));
        game.seconds(3.0);
        assert_eq!(game.body(car).mass(), 1200.0);
        assert!(game.position(car).z > 5.0 && (game.position(car).x - 3.0).abs() < 0.2);
        assert_near(game.position(wheel), [0.8, 0.3, 1.4], 0.1);
        game.edit::<Vehicle>(car).0.max_lean = 0.5;
        game.steps(1);
        assert_eq!(game.physics().vehicle_count(), 1);
        game.entity(car).remove::<Vehicle>();
        game.steps(1);
        assert_eq!((game.physics().vehicle_count(), game.physics().body_count()), (0, 2));
    });
}

#[test]
fn water_and_fields_act_where_their_entities_are() {
    on_each_engine(|game| {
        let sea = game.spawn([0.0, 2.0, 0.0], Water(WaterDesc::ocean(0.0)));
        let raft = (RigidBody::Dynamic, Collider::cuboid(2.0, 0.4, 2.0), ColliderDensity(500.0));
        let raft = game.spawn([0.0, 2.0, 0.0], raft);
        game.seconds(2.0);
        assert_near(game.position(raft), [0.0, 2.0, 0.0], 0.02);
        game.edit::<Transform>(sea).translation.y = 2.2;
        game.seconds(8.0);
        assert_near(game.position(raft), [0.0, 2.2, 0.0], 0.03);

        let lift = FieldDesc::gravity([0.0, 2.0, 0.0]).region(&Shape::sphere(5.0).unwrap());
        game.spawn([50.0, 20.0, 0.0], ForceField(lift));
        let cube = game.spawn([50.0, 20.0, 0.0], unit_cube());
        game.seconds(1.0);
        assert_near(game.position(cube), [50.0, 21.0, 0.0], 0.05);
        game.entity(sea).despawn();
        game.steps(1);
        assert_eq!(game.physics().waters().count(), 0);
    });
}
