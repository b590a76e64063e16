use anyphys::Snapshot;

use crate::prelude::*;
use crate::scenarios::Yard;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "network/late_joiner",
        "Two peers that resynchronise, and a third that opens the bytes sent to it, go on with the same bits.",
        late_joiner,
    )
    .needs(YARD),
    Scenario::new(
        "network/resynchronizing_mends_a_desync",
        "A peer that has gone wrong takes the host's snapshot, and its ids and bits are the host's from then on.",
        resynchronizing_mends_a_desync,
    )
    .needs(YARD),
    Scenario::new(
        "network/resynchronizing_and_rollback",
        "A checkpoint from before a resynchronisation is refused and changes nothing; one from after it works.",
        resynchronizing_and_rollback,
    )
    .needs(&[Capability::Checkpoints]),
    Scenario::new(
        "network/desync_is_named",
        "Peers that built the same world have no difference. After one edit, its object and field are named.",
        desync_is_named,
    )
    .needs(YARD),
];

const YARD: &[Capability] = &[
    Capability::Joints,
    Capability::Articulations,
    Capability::Characters,
    Capability::WheeledVehicles,
    Capability::Cloth,
];

fn late_joiner(context: &mut Context) -> Result {
    let mut host = context.world()?;
    let yard = Yard::build(&mut host)?;
    let mut guest = World::from_snapshot(host.engine(), &host.snapshot())?;
    host.resynchronize(&guest.snapshot())?;
    guest.resynchronize(&guest.snapshot())?;
    for peer in [&mut host, &mut guest] {
        yard.play_until(peer, 70)?;
    }
    let sent = host.snapshot().to_bytes()?;
    for peer in [&mut host, &mut guest] {
        peer.resynchronize(&peer.snapshot())?;
    }
    let mut joiner = World::from_snapshot(host.engine(), &Snapshot::from_bytes(&sent)?)?;
    let shown = yard.play_until(&mut host, 200)?;
    for (name, peer) in [("guest", &mut guest), ("joiner", &mut joiner)] {
        let own = yard.play_until(peer, 200)?;
        let unlike = own.iter().zip(&shown).filter(|(own, shown)| own != shown).count();
        context.equal(format!("steps in which the {name} differs"), unlike, 0);
    }
    Ok(())
}

fn resynchronizing_mends_a_desync(context: &mut Context) -> Result {
    let (mut host, mut guest) = (context.world()?, context.world()?);
    let yard = Yard::build(&mut host)?;
    let stray = add_cube(&mut guest, 1.0, [0.0; 3])?;
    yard.play_until(&mut host, 90)?;
    let truth = host.snapshot();
    host.resynchronize(&truth)?;
    guest.resynchronize(&truth)?;
    context.is_true("its own cube is gone", !guest.contains(stray));
    let is_alike = yard.play_until(&mut host, 150)? == yard.play_until(&mut guest, 150)?;
    context.is_true("they go on alike", is_alike);
    Ok(())
}

fn resynchronizing_and_rollback(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let cube = add_cube(&mut world, 1.0, [0.0; 3])?;
    let before = world.checkpoint()?;
    run_for(&mut world, 0.5)?;
    world.resynchronize(&world.snapshot())?;
    let after = world.checkpoint()?;
    run_for(&mut world, 0.5)?;
    context.is_error("the earlier checkpoint", world.restore(&before), &["resynchronis"]);
    context.near("speed after the refusal", -velocity_of(&world, cube)?.y, GRAVITY, 0.01);
    world.restore(&after)?;
    context.near("speed at the later one", -velocity_of(&world, cube)?.y, 0.5 * GRAVITY, 0.01);
    Ok(())
}

fn desync_is_named(context: &mut Context) -> Result {
    let (mut first, mut second) = (context.world()?, context.world()?);
    let yards = [Yard::build(&mut first)?, Yard::build(&mut second)?];
    // Too early for sleep, since an edit would wake the neighbours too.
    yards[0].play_until(&mut first, 10)?;
    yards[1].play_until(&mut second, 10)?;
    let ours = first.snapshot();
    let mut expect = |name: &str, peer: &World, object: Option<u64>, field: &str| -> Result {
        let found = ours.first_difference(&peer.snapshot())?;
        let found = found.map(|it| (it.object, it.field.ends_with(field)));
        let expected = (!field.is_empty()).then_some((object, true));
        context.is_true(format!("the right difference {name}"), found == expected);
        Ok(())
    };
    expect("at first", &second, None, "")?;
    let (later, earlier) = (yards[1].crates[9], yards[1].crates[4]);
    second.body_mut(later)?.set_linear_damping(0.5)?;
    expect("after a setting", &second, Some(yards[0].crates[9].into()), "linearDamping")?;
    let place = position_of(&second, earlier)?;
    second.body_mut(earlier)?.set_position(place.with_y(place.y.next_up()))?;
    expect("after the least move", &second, Some(yards[0].crates[4].into()), "position[1]")?;
    second.step(DT)?;
    let ahead = ours.first_difference(&second.snapshot())?.ok_or("a step made no difference")?;
    context.is_true("the clock is named first", ahead.field.starts_with("world.clock"));
    Ok(())
}
