//! Saving: whatever state the other actions reach can be stored, rolled back to and replayed.

use anyphys::Snapshot;

use super::session::Session;
use super::{Area, ensure};
use crate::Subject;
use crate::prelude::*;

pub(super) const AREA: Area =
    Area { actions: &[(1, roll_back), (1, roll_back_across_actions)], invariant: |_| Ok(()) };

/// Steps ahead and comes back, which the model need not know of.
fn roll_back(session: &mut Session) -> Result {
    if !session.world.support(Capability::Checkpoints).is_usable() {
        return Ok(());
    }
    let is_exact = session.world.support(Capability::ExactCheckpoints).is_usable();
    let before = session.world.state_hash();
    session.call("checkpoint(); step(); restore()", |world| {
        let checkpoint = world.checkpoint()?;
        world.step(DT)?;
        world.restore(&checkpoint)
    })?;
    ensure!(!is_exact || session.world.state_hash() == before, "the restored world differs");
    Ok(())
}

/// Whatever is done in between, the steps after a checkpoint repeat.
fn roll_back_across_actions(session: &mut Session) -> Result {
    let support = |capability| session.world.support(capability).is_usable();
    let is_exact = support(Capability::ExactCheckpoints);
    if !support(Capability::Checkpoints) {
        return Ok(());
    }
    let Some(checkpoint) = session.call("checkpoint()", World::checkpoint)? else { return Ok(()) };
    let look_ahead = |world: &mut World| {
        world.restore(&checkpoint)?;
        let states =
            [(); 3].map(|()| world.step(DT).map(|_| (world.state_hash(), world.snapshot())));
        world.restore(&checkpoint)?;
        states.into_iter().collect::<anyphys::Result<Vec<_>>>()
    };
    let first = session.call("restore(); step() three times; restore()", look_ahead)?;
    let (model, actions) = (session.model.clone(), super::lots());
    (0..12).try_for_each(|_| session.pick(&actions)(session))?;
    session.model = model;
    let second = session.call("restore(); step() three times; restore()", look_ahead)?;
    let pairs = first.iter().flatten().zip(second.iter().flatten()).filter(|_| is_exact);
    for (step, (first, second)) in (1..).zip(pairs) {
        let place = || first.1.first_difference(&second.1);
        ensure!(first.0 == second.0, "step {step} after a checkpoint differs: {:?}", place());
    }
    Ok(())
}

/// The episode's recording must lead to the same world, whose snapshot must open in both forms,
/// and whose checkpoint must restore.
pub(super) fn check_replay(subject: &Subject, session: &mut Session) -> Result {
    let mut replay = subject.replay(session.world.stop_recording()?)?;
    while let Some(replayed) = replay.step()? {
        ensure!(replayed.same_bits, "the replay parts at step {}", replayed.number);
    }
    ensure!(replay.world().state_hash() == session.world.state_hash(), "the replay ends otherwise");
    let ids = |world: &World| {
        Vec::from_iter(world.colliders().map(|collider| (collider.id(), collider.body())))
    };
    let snapshot = session.world.snapshot();
    for bytes in [snapshot.to_bytes()?, snapshot.to_json()?.into_bytes()] {
        let opened = subject.open(&Snapshot::from_bytes(&bytes)?)?;
        ensure!(ids(&opened) == ids(&session.world), "the opened snapshot has other colliders");
    }
    roll_back(session)
}
