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
