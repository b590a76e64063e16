//! Recording and replay.

use super::Yard;
use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "state/replay_is_exact",
        "A recording from a new world holds every call, so its replay has the same bits at every \
         step, through refused calls and rollbacks.",
        is_exact,
    )
    .needs(&[Capability::Checkpoints]),
    Scenario::new(
        "state/replay_after_queries",
        "Queries between the calls leave a replay exact, even that of a character wedged among \
         many colliders, whose way out may depend on the order in which an engine finds them.",
        after_queries,
    )
    .needs(&[Capability::Characters]),
    Scenario::new(
        "state/replay_up_to_a_cut",
        "A recording that is cut anywhere replays each step that it holds whole.",
        up_to_a_cut,
    ),
    Scenario::new(
        "state/replay_elsewhere",
        "On any engine a replayed fall stays within g t dt of the recording, since each engine is \
         within half that of the exact fall.",
        elsewhere,
    ),
];

fn is_exact(context: &mut Context) -> Result {
    let mut world = context.world()?;
    world.start_recording()?;
    let yard = Yard::build(&mut world)?;
    yard.play_until(&mut world, 90)?;
    let checkpoint = world.checkpoint()?;
    let mut recording = world.take_recorded()?;
    context.is_error(
        "a refused call",
        world.body_mut(yard.pusher)?.set_mass(Some(-1.0)),
        &["mass"],
    );
    yard.play_until(&mut world, 120)?;
    world.restore(&checkpoint)?;
    yard.play_until(&mut world, 200)?;
    recording.extend(world.stop_recording()?);

    let mut replay = context.subject().replay(recording)?;
    let mut alike = 0;
    while replay.step()?.is_some_and(|replayed| replayed.same_bits && replayed.furthest.is_none()) {
        alike += 1;
    }
    context.equal("steps with the same bits", alike, 230);
    context.is_true("it is exact and whole", replay.is_exact() && !replay.is_cut_short());
    context.is_true("the same end", replay.world().state_hash() == world.state_hash());
    Ok(())
}

/// Records a character in a heap of fixed balls, with a `query` after each ball is made.
fn wedged(context: &Context, query: Query) -> Result<Vec<u8>> {
    let (mut world, mut random) = (context.world()?, Random::new(1));
    world.start_recording()?;
    let ball = Shape::sphere(0.5)?;
    for _ in 0..40 {
        world.create_body(BodyDesc::fixed().position(random.vector(-1.0..1.0)).collider(&ball))?;
        query(&world, &ball, &QueryFilter::default())?;
    }
    world.create_character(CharacterDesc::default().desired_velocity(Vec3::X))?;
    for _ in 0..10 {
        world.step(DT)?;
    }
    Ok(world.stop_recording()?)
}

type Query = fn(&World, &Shape, &QueryFilter<'_>) -> anyphys::Result<()>;

fn after_queries(context: &mut Context) -> Result {
    let queries: [(&str, Query); 4] = [
        ("rays", |world, _, all| world.cast_ray(Ray::new(Vec3::ZERO, Vec3::X, 1.0), all).map(drop)),
        ("sweeps", |world, ball, all| {
            world.cast_shape(ball, Vec3::ZERO, Vec3::X, 1.0, all).map(drop)
        }),
        ("overlaps", |world, ball, all| world.overlap_shape(ball, Vec3::ZERO, all).map(drop)),
        ("closest points", |world, _, all| world.closest_point(Vec3::ZERO, 1.0, all).map(drop)),
    ];
    for (name, query) in queries {
        let mut replay = context.subject().replay(wedged(context, query)?)?;
        let mut alike = 0;
        while replay.step()?.is_some_and(|replayed| replayed.same_bits) {
            alike += 1;
        }
        context.equal(format!("steps with the same bits after {name}"), alike, 10);
    }
    Ok(())
}

/// A recording of a ball that falls for 30 steps, and its length after each.
fn fall(context: &Context) -> Result<(Vec<u8>, Vec<usize>)> {
    let mut world = context.world()?;
    world.start_recording()?;
    add_ball(&mut world, 0.5, Vec3::ZERO)?;
    let (mut recording, mut lengths) = (Vec::new(), Vec::new());
    for _ in 0..30 {
        world.step(DT)?;
        recording.extend(world.take_recorded()?);
        lengths.push(recording.len());
    }
    Ok((recording, lengths))
}

fn up_to_a_cut(context: &mut Context) -> Result {
    let (recording, lengths) = fall(context)?;
    let mut wrong = 0;
    for cut in (lengths[9]..lengths[11]).step_by(5) {
        let mut replay = context.subject().replay(recording[..cut].to_vec())?;
        let mut steps = 0;
        while replay.step()?.is_some_and(|replayed| replayed.same_bits) {
            steps += 1;
        }
        let whole = lengths.iter().filter(|&&length| length <= cut).count();
        wrong += u32::from(steps != whole || replay.is_cut_short() == lengths.contains(&cut));
    }
    context.equal("cuts that replay wrongly", wrong, 0);
    Ok(())
}

fn elsewhere(context: &mut Context) -> Result {
    let (recording, _) = fall(context)?;
    for subject in [context.subject().clone()].into_iter().chain(context.subject().others()) {
        let mut replay = subject.replay(recording.clone())?;
        let mut distances = Vec::new();
        while let Some(replayed) = replay.step()? {
            distances.push(replayed.furthest.map_or(0.0, |difference| difference.distance));
        }
        context.equal(format!("on {}: steps", subject.name()), distances.len(), 30);
        context.at_most(
            format!("on {}: distance", subject.name()),
            largest(distances),
            GRAVITY * 0.5 * DT,
        );
    }
    Ok(())
}
