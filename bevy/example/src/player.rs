//! The walker, the car and the camera.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;
use bevy_anyphys::prelude::*;

use crate::level::Looks;
use crate::pressed;

pub fn plugin(app: &mut App) {
    app.init_resource::<Driving>().add_systems(Startup, spawn);
    let (shoot, change) =
        (shoot.run_if(pressed(KeyCode::KeyF)), change_seat.run_if(pressed(KeyCode::KeyE)));
    app.add_systems(Update, (change, walk, drive, shoot, follow).chain());
}

#[derive(Resource, Default)]
struct Driving(bool);

fn spawn(mut commands: Commands, mut looks: Looks) {
    commands.spawn((Camera3d::default(), Transform::from_xyz(0.0, 5.0, 12.0)));
    let figure = (
        looks.of(Capsule3d::new(0.3, 1.2), Color::srgb(0.15, 0.55, 0.3)),
        Transform::from_xyz(0.0, 0.9, 0.0),
    );
    commands.spawn((Character::default(), Visibility::default(), children![figure]));

    let place = Transform::from_xyz(5.0, 0.0, -2.0).with_rotation(Quat::from_rotation_y(PI));
    let paint = Color::srgb(0.15, 0.3, 0.8);
    let hull = (looks.of(Cuboid::new(1.8, 0.6, 4.2), paint), Transform::from_xyz(0.0, 0.65, 0.0));
    let cabin = (looks.of(Cuboid::new(1.5, 0.5, 1.8), paint), Transform::from_xyz(0.0, 1.2, -0.3));
    let car = commands
        .spawn((Vehicle::default(), place, Visibility::default(), children![hull, cabin]))
        .id();
    let tyre = looks.of(
        Mesh::from(Cylinder::new(0.3, 0.3)).rotated_by(Quat::from_rotation_z(FRAC_PI_2)),
        Color::BLACK,
    );
    for index in 0..4 {
        commands.spawn((VehicleWheel(index), tyre.clone(), ChildOf(car)));
    }
}

/// From -1 to 1: to the right, and forward.
fn stick(keys: &ButtonInput<KeyCode>) -> Vec2 {
    let axis = |more, less| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    Vec2::new(axis(KeyCode::KeyD, KeyCode::KeyA), axis(KeyCode::KeyW, KeyCode::KeyS))
}

fn walk(keys: Res<ButtonInput<KeyCode>>, walker: Single<(&mut CharacterInput, &CharacterOutput)>) {
    let (mut input, output) = walker.into_inner();
    let way = stick(&keys).normalize_or_zero() * 5.0;
    input.velocity = Vec3::new(way.x, 0.0, -way.y);
    if keys.just_pressed(KeyCode::Space) && (output.is_grounded || output.is_swimming) {
        input.jump = Some(5.5);
    }
}

fn drive(
    keys: Res<ButtonInput<KeyCode>>,
    driving: Res<Driving>,
    mut controls: Single<&mut VehicleControls>,
) {
    let way = if driving.0 { stick(&keys) } else { Vec2::ZERO };
    let handbrake = f32::from(!driving.0 || keys.pressed(KeyCode::Space));
    **controls = VehicleControls { throttle: way.y, steering: way.x, brake: 0.0, handbrake };
}

fn change_seat(
    mut driving: ResMut<Driving>,
    car: Single<&Transform, (With<Vehicle>, Without<Character>)>,
    walker: Single<(&mut Character, &mut Transform, &mut Visibility)>,
) {
    let (mut character, mut transform, mut visibility) = walker.into_inner();
    driving.0 ^= true;
    character.0.enabled = !driving.0;
    transform.translation = car.translation + car.right() * 2.0 + Vec3::Y;
    visibility.toggle_inherited_hidden();
}

fn shoot(camera: Single<&Transform, With<Camera3d>>, mut commands: Commands, mut looks: Looks) {
    let ahead = camera.forward().with_y(0.0).normalize();
    let ball = (
        looks.of(Sphere::new(0.25), Color::srgb(0.1, 0.1, 0.1)),
        Collider::sphere(0.25),
        Mass(25.0),
    );
    let muzzle = Transform::from_translation(camera.translation + ahead * 9.0 - Vec3::Y * 2.5);
    commands.spawn((
        ball,
        RigidBody::Dynamic,
        muzzle,
        LinearVelocity(ahead * 22.0 + Vec3::Y * 2.0),
    ));
}

fn follow(
    driving: Res<Driving>,
    actors: Query<(&GlobalTransform, Has<Vehicle>), Or<(With<Vehicle>, With<Character>)>>,
    mut camera: Single<&mut Transform, With<Camera3d>>,
) {
    for (actor, _) in actors.iter().filter(|&(_, is_car)| is_car == driving.0) {
        let place = Transform::from_translation(actor.translation() + Vec3::new(0.0, 4.0, 8.0));
        **camera = place.looking_at(actor.translation() + Vec3::new(0.0, 1.0, -4.0), Vec3::Y);
    }
}
