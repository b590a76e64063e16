//! Times a frame of one pile in `bevy_anyphys`, Avian and bevy_rapier, each at its default settings, in turns.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;

const STEP: Duration = Duration::from_micros(15_625);
const SIDE: u32 = 20;
const LAYERS: u32 = 10;
const WARM_UP: usize = 60;
const SAMPLES: usize = 40;

#[derive(Component)]
struct Loose;

/// A floor and four walls, as whole sizes with their places.
fn pit() -> [(Vec3, Vec3); 5] {
    let reach = SIDE as f32 * 0.525 + 1.0;
    let wall = |side: Vec3| {
        (Vec3::new(30.0, 16.0, 30.0) - side.abs() * 28.0, side * reach + Vec3::Y * 8.0)
    };
    [
        (Vec3::new(30.0, 2.0, 30.0), Vec3::NEG_Y),
        wall(Vec3::X),
        wall(Vec3::NEG_X),
        wall(Vec3::Z),
        wall(Vec3::NEG_Z),
    ]
}

/// An app with the pile. `fixed` and `loose` make the components of a box of a size, or with none of a ball.
fn pile<F: Bundle, L: Bundle>(
    add_physics: impl FnOnce(&mut App),
    fixed: impl Fn(Vec3) -> F,
    loose: impl Fn(Option<Vec3>) -> L,
) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin));
    app.insert_resource(Time::<Fixed>::from_duration(STEP));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(STEP));
    add_physics(&mut app);
    app.finish();
    for (size, place) in pit() {
        app.world_mut().spawn((fixed(size), Transform::from_translation(place)));
    }
    for index in 0..SIDE * SIDE * LAYERS {
        let cell = UVec3::new(index % SIDE, index / (SIDE * SIDE), index / SIDE % SIDE).as_vec3();
        let jitter =
            Vec3::new(index as f32 * 1.7, index as f32 * 2.3, index as f32 * 3.1).map(f32::sin);
        let place = (cell - Vec3::new(9.5, -0.55, 9.5)) * 1.05 + jitter * 0.02;
        let transform =
            Transform::from_translation(place).with_rotation(Quat::from_scaled_axis(jitter * 3.0));
        app.world_mut().spawn((
            loose((jitter.x > 0.0).then_some(Vec3::splat(0.57))),
            transform,
            Loose,
        ));
    }
    app
}

fn ours(engine: bevy_anyphys::Engine) -> App {
    use bevy_anyphys::prelude::*;
    pile(
        |app| _ = app.add_plugins(PhysicsPlugin::default().with_engine(engine)),
        Collider::Cuboid,
        |size| {
            (
                RigidBody::Dynamic,
                SleepingDisabled,
                size.map_or(Collider::sphere(0.5), Collider::Cuboid),
            )
        },
    )
}

fn avian() -> App {
    use avian3d::prelude::*;
    let cuboid = |size: Vec3| Collider::cuboid(size.x, size.y, size.z);
    pile(
        |app| _ = app.add_plugins(PhysicsPlugins::default()),
        |size| (RigidBody::Static, cuboid(size)),
        |size| (RigidBody::Dynamic, SleepingDisabled, size.map_or(Collider::sphere(0.5), cuboid)),
    )
}

fn rapier() -> App {
    use bevy_rapier3d::prelude::*;
    let cuboid = |size: Vec3| Collider::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0);
    pile(
        |app| _ = app.add_plugins(RapierPhysicsPlugin::<NoUserData>::default()),
        |size| (RigidBody::Fixed, cuboid(size)),
        |size| (RigidBody::Dynamic, Sleeping::disabled(), size.map_or(Collider::ball(0.5), cuboid)),
    )
}

fn main() {
    let engines = bevy_anyphys::anyphys::engines().into_iter();
    let mut sides =
        Vec::from_iter(engines.map(|it| (format!("bevy_anyphys on {it}"), ours(it), Vec::new())));
    sides.push(("avian3d".into(), avian(), Vec::new()));
    sides.push(("bevy_rapier3d".into(), rapier(), Vec::new()));
    for _ in 0..WARM_UP + SAMPLES {
        for (_, app, times) in &mut sides {
            let start = Instant::now();
            app.update();
            times.push(start.elapsed());
        }
    }
    for (name, mut app, mut times) in sides {
        times[WARM_UP..].sort();
        // It shows that each side has simulated the same heap.
        let mut loose = app.world_mut().query_filtered::<&Transform, With<Loose>>();
        let height = loose.iter(app.world()).map(|it| it.translation.y).sum::<f32>()
            / (SIDE * SIDE * LAYERS) as f32;
        println!("{name}: {:.1?} a frame, mean height {height:.2} m", times[WARM_UP + SAMPLES / 2]);
    }
}
