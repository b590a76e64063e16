//! Times a frame of the plugin beside `World::step` on the same scene, in turns.
//! `cargo xtask bench bevy` runs it optimised.

use std::time::Instant;

use anyphys::{BodyDesc, Quat, Vec3};
use bevy_anyphys::prelude::*;
use bevy_anyphys_checks::{STEP, headless};
use bevy_time::TimeUpdateStrategy;
use bevy_transform::prelude::*;

const MOVING: u32 = 5000;
const FIXED: u32 = 45_000;
const WARM_UP: usize = 20;
const SAMPLES: usize = 60;

/// Blocks 3 m apart, of which every ninth has a crate `height` metres above it.
fn places(height: f32) -> impl Iterator<Item = (Vec3, bool)> {
    let block = |index: u32| Vec3::new((index % 213) as f32, 0.0, (index / 213) as f32) * 3.0;
    let crates = (0..MOVING).map(move |index| (block(index * 9) + Vec3::Y * height, true));
    (0..FIXED).map(move |index| (block(index), false)).chain(crates)
}

fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn measure(engine: Engine, height: f32) -> anyphys::Result<[f64; 3]> {
    let desc = WorldDesc::default().threads(1);
    let mut world = anyphys::World::with_engine(engine, desc.clone())?;
    let cube = Shape::cuboid([0.5; 3])?;
    world.create_bodies(places(height).map(|(place, moves)| {
        let body = if moves { BodyDesc::dynamic().can_sleep(false) } else { BodyDesc::fixed() };
        body.position(place).rotation(Quat::IDENTITY).collider(&cube)
    }))?;

    let mut app = headless(PhysicsPlugin::default().with_engine(engine).with_desc(desc), |_| {});
    for (place, moves) in places(height) {
        let collider = (Collider::cuboid(1.0, 1.0, 1.0), Transform::from_translation(place));
        let mut entity = app.world_mut().spawn((collider, RigidBody::Static));
        if moves {
            entity.insert((RigidBody::Dynamic, SleepingDisabled));
        }
    }
    // Half a step ahead, so that each frame has poses to ease.
    app.insert_resource(TimeUpdateStrategy::ManualDuration(STEP / 2)).update();
    app.insert_resource(TimeUpdateStrategy::ManualDuration(STEP));

    let mut pairs = Vec::new();
    for _ in 0..WARM_UP + SAMPLES {
        let mut stepped = Ok(0);
        let step =
            milliseconds(|| stepped = world.step(STEP.as_secs_f32()).map(|it| it.moved().len()));
        let frame = milliseconds(|| app.update());
        let moved = [stepped?, app.world().resource::<Physics>().last_step().moved().len()];
        assert_eq!(moved, [MOVING as usize; 2], "both sides must move every crate");
        pairs.push([step, frame, frame / step]);
    }
    Ok([0, 1, 2].map(|column| median(pairs[WARM_UP..].iter().map(|it| it[column]).collect())))
}

fn main() -> anyphys::Result<()> {
    println!("{MOVING} moving entities among {}, on one thread", MOVING + FIXED);
    for (scene, height) in [("resting", 1.0), ("falling", 50.0)] {
        for engine in anyphys::engines() {
            let [step, frame, ratio] = measure(engine, height)?;
            println!(
                "{scene} on {engine}: step {step:.2} ms, frame {frame:.2} ms, ratio {ratio:.2}"
            );
        }
    }
    Ok(())
}
