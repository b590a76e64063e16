//! A check that each area shares: its world outlasts a snapshot, a rollback and a replay.

use anyphys::Snapshot;

use crate::prelude::*;

/// `play` changes and steps a world that `build` has filled, and is played twice.
pub(super) fn survives_saving<T>(
    context: &mut Context,
    build: impl Fn(&mut World) -> Result<T>,
    play: impl Fn(&mut World, &T) -> Result,
) -> Result {
    let mut world = context.world()?;
    world.start_recording()?;
    let made = build(&mut world)?;
    play(&mut world, &made)?;
    let (snapshot, hash) = (world.snapshot(), world.state_hash());
    for (form, bytes) in
        [("binary", snapshot.to_bytes()?), ("JSON", snapshot.to_json()?.into_bytes())]
    {
        let opened = context.subject().open(&Snapshot::from_bytes(&bytes)?)?;
        context.is_true(
            format!("the {form} snapshot opens with the same state"),
            opened.state_hash() == hash,
        );
    }

    let checkpoint = world.checkpoint()?;
    play(&mut world, &made)?;
    let (first, places) =
        (world.state_hash(), Vec::from_iter(world.bodies().map(|body| body.position())));
    world.restore(&checkpoint)?;
    context.is_true("a rollback brings the state back", world.state_hash() == hash);
    play(&mut world, &made)?;
    let is_exact = world.support(Capability::ExactCheckpoints).is_usable();
    context
        .is_true("an exact rollback repeats bit for bit", !is_exact || world.state_hash() == first);
    let apart = world.bodies().zip(places).map(|(body, place)| body.position().distance(place));
    context.at_most("how far a body ends from where it did", largest(apart), 0.05);

    let mut replay = context.subject().replay(world.stop_recording()?)?;
    let mut differing = 0;
    while let Some(step) = replay.step()? {
        differing += u32::from(!step.same_bits);
    }
    context.equal("replayed steps that differ", differing, 0);
    Ok(())
}
