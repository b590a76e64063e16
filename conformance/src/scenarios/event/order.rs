//! The order and the pairing of many events.

use std::collections::BTreeSet;

use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "event/sorted_and_paired",
        "In a tumbling heap, each step's events are sorted, and begins and ends alternate until \
         nothing is left.",
        sorted_and_paired,
    ),
    Scenario::new(
        "event/same_on_any_threads",
        "The events of a tumbling heap do not depend on the number of threads.",
        same_on_any_threads,
    )
    .threaded(),
];

/// The events of each step, as 60 bodies fall through a sensor into a heap and are then removed.
fn heap(context: &Context, threads: u32) -> Result<Vec<Vec<Event>>> {
    let mut world = context.world_with(context.desc().threads(threads))?;
    let mut random = Random::new(4);
    add_floor(&mut world)?;
    world.create_body(fixed_at([0.0, 1.0, 0.0], cube(1.5)?.sensor(true)))?;
    let mut bodies = Vec::new();
    for index in 0..60 {
        let collider = if index % 2 == 0 { cube(0.5)? } else { ball(0.3)? }.contact_events(true);
        let place =
            Vec3::new((index % 3) as f32, (index / 9) as f32 + 1.0, (index / 3 % 3) as f32) * 0.9;
        let body =
            dynamic_at(place + random.vector(-0.05..0.05), collider).rotation(random.rotation());
        bodies.push(world.create_body(body.user_data(index + 1))?);
    }
    let mut steps = Vec::new();
    for step in 0..120 {
        if step >= 60 {
            world.remove_body(bodies.swap_remove(random.index(bodies.len())))?;
        }
        steps.push(world.step(DT)?.events().to_vec());
    }
    Ok(steps)
}

/// Whether it is a sensor's, and its two colliders.
type Pair = (bool, [Option<ColliderId>; 2]);

/// An event's pair, and whether it is a begin.
fn pairing(event: &Event) -> Option<(Pair, bool)> {
    let (sensor, sides, begins) = match event {
        Event::ContactBegan(contact) => (false, [contact.first, contact.second], true),
        Event::ContactEnded(end) => (false, [end.first, end.second], false),
        Event::SensorEntered(visit) => (true, [visit.sensor, visit.visitor], true),
        Event::SensorExited(visit) => (true, [visit.sensor, visit.visitor], false),
        _ => return None,
    };
    Some(((sensor, sides.map(|side| side.target.collider())), begins))
}

fn sorted_and_paired(context: &mut Context) -> Result {
    let steps = heap(context, 1)?;
    let (mut open, mut begins, mut unpaired) = (BTreeSet::new(), 0, 0);
    for (pair, is_begin) in steps.iter().flatten().filter_map(pairing) {
        begins += u32::from(is_begin);
        unpaired += u32::from(!if is_begin { open.insert(pair) } else { open.remove(&pair) });
    }
    context.at_least("begins", begins, 60);
    context.equal("events out of turn", unpaired, 0);
    context.equal("begins without an end", open.len(), 0);
    let sorted =
        |events: &Vec<Event>| events.iter().filter_map(pairing).is_sorted_by_key(|(pair, _)| pair);
    context.is_true("every step is sorted", steps.iter().all(sorted));
    Ok(())
}

fn same_on_any_threads(context: &mut Context) -> Result {
    // An id's debug form leaves out its world, and a float's keeps all its bits.
    let one = format!("{:?}", heap(context, 1)?);
    for threads in [2, 4] {
        let same = format!("{:?}", heap(context, threads)?) == one;
        context.is_true(format!("{threads} threads"), same);
    }
    Ok(())
}
