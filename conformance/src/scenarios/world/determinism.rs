//! The same calls give the same bits.

use std::thread;

use crate::Subject;
use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "world/same_calls_same_bits",
        "Two worlds given the same calls have the same hash after every step, and a millimetre's \
         difference shows in it.",
        same_calls_same_bits,
    ),
    Scenario::new(
        "world/same_bits_on_any_threads",
        "The thread count changes who does the work, not its result.",
        same_bits_on_any_threads,
    )
    .needs(&[Capability::ParallelStep])
    .threaded(),
    Scenario::new(
        "world/many_worlds",
        "Worlds share nothing: stepped in turn, each falls at its own gravity onto its own floor.",
        many_worlds,
    ),
    Scenario::new(
        "world/many_worlds_on_many_threads",
        "Worlds created, stepped and dropped on many threads at once each give the bits of one \
         run alone.",
        many_worlds_on_many_threads,
    )
    .threaded(),
];

/// Drops a seeded heap of bodies, replaces some on the way, and returns the hash after each step.
fn tumble(subject: &Subject, desc: WorldDesc, count: usize, nudge: f32) -> Result<Vec<u64>> {
    let mut world = subject.world(desc)?;
    add_floor(&mut world)?;
    let mut random = Random::new(3);
    let hull = Shape::convex_hull((0..16).map(|_| random.direction() * 0.45))?;
    let shapes = [Shape::cuboid([0.28; 3])?, Shape::sphere(0.4)?, Shape::capsule(0.25, 0.2)?, hull];
    let mut bodies = Vec::new();
    for index in 0..count {
        let place = Vec3::from([index % 6, index / 36, index / 6 % 6].map(|at| at as f32));
        let desc = dynamic_at(place + Vec3::new(nudge, 0.6, 0.0), &shapes[random.index(4)]);
        let desc = desc.rotation(random.rotation()).linear_velocity(random.vector(-2.0..2.0));
        bodies.push(world.create_body(desc)?);
    }
    let mut hashes = Vec::new();
    for step in 0..60 {
        if step % 10 == 9 {
            world.remove_body(bodies.swap_remove(random.index(bodies.len())))?;
            bodies.push(add_ball(&mut world, 0.3, [step as f32 / 10.0, 7.0, 2.0])?);
        }
        world.step(DT)?;
        hashes.push(world.state_hash());
    }
    Ok(hashes)
}

fn differences(first: &[u64], second: &[u64]) -> usize {
    first.iter().zip(second).filter(|(first, second)| first != second).count()
}

fn same_calls_same_bits(context: &mut Context) -> Result {
    let run = |nudge| tumble(context.subject(), context.desc(), 72, nudge);
    let (first, second, nudged) = (run(0.0)?, run(0.0)?, run(0.001)?);
    context.equal("steps at which equal runs differ", differences(&first, &second), 0);
    context.equal("steps at which a nudged run differs", differences(&first, &nudged), 60);
    Ok(())
}

fn same_bits_on_any_threads(context: &mut Context) -> Result {
    let (subject, desc) =
        (context.subject().clone(), context.desc().require(Capability::ParallelStep));
    let run = |threads| tumble(&subject, desc.clone().threads(threads), 200, 0.0);
    let alone = run(1)?;
    for threads in [2, 4] {
        let name = format!("steps at which {threads} threads differ from 1");
        context.equal(name, differences(&alone, &run(threads)?), 0);
    }
    let by_default = WorldDesc::default().thread_count();
    context.equal("threads by default", by_default, thread::available_parallelism()?.get());
    Ok(())
}

fn many_worlds(context: &mut Context) -> Result {
    let shared = ball(0.5)?;
    let mut worlds = Vec::new();
    for index in 0..16 {
        let level = index as f32;
        let mut world = context.world_with(context.desc().gravity([0.0, -5.0 - level, 0.0]))?;
        world.create_body(fixed_at([0.0, level - 1.0, 0.0], block([10.0, 2.0, 10.0])?))?;
        let body = world.create_body(dynamic_at([0.0, level + 1.5, 0.0], shared.clone()))?;
        worlds.push((level, world, body));
    }
    let (mut speed_errors, mut height_errors) = (Vec::new(), Vec::new());
    for step in 1..=120 {
        if step == 20 {
            worlds.drain(..8);
        }
        for (level, world, body) in &mut worlds {
            world.step(DT)?;
            match step {
                12 => {
                    speed_errors.push((velocity_of(world, *body)?.y + (5.0 + *level) * 0.2).abs())
                }
                120 => height_errors.push((position_of(world, *body)?.y - *level - 0.5).abs()),
                _ => {}
            }
        }
    }
    context.at_most("largest error in speed among 16 worlds", largest(speed_errors), 0.001);
    context.at_most("largest error in height among the 8 kept", largest(height_errors), 0.005);
    Ok(())
}

fn many_worlds_on_many_threads(context: &mut Context) -> Result {
    let subject = &context.subject().clone();
    let alone = tumble(subject, subject.desc().threads(1), 24, 0.0)?;
    // More worlds than a shared pool has room for at once, and some that use no pool.
    let counts = [2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 1, 1];
    let runs = thread::scope(|scope| {
        let start =
            |count| scope.spawn(move || tumble(subject, subject.desc().threads(count), 24, 0.0));
        counts.map(start).map(thread::ScopedJoinHandle::join)
    });
    let mut differing = 0;
    for run in runs {
        differing +=
            u32::from(run.unwrap_or_else(|panic| std::panic::resume_unwind(panic))? != alone);
    }
    context.equal("of 12 worlds, those that differ from the run alone", differing, 0);
    Ok(())
}
