//! Which colliders touch.

use anyphys::LayerMatrix;

use super::{Log, first_collider};
use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "event/filters",
        "A cube stays on a slab if their filters let them touch, and falls through it if not.",
        filters,
    ),
    Scenario::new(
        "event/filter_per_collider",
        "A body rests on whichever of its colliders the floor's mask accepts.",
        per_collider,
    ),
    Scenario::new(
        "event/filter_changed_at_rest",
        "A cube whose support stops touching it falls freely from that step on, awake or asleep.",
        changed_at_rest,
    ),
    Scenario::new(
        "event/filter_changed_in_overlap",
        "A cube that overlaps a slab is held as soon as the two may touch again.",
        changed_in_overlap,
    ),
    Scenario::new(
        "event/ignored_pair_lasts",
        "An ignored pair outlasts disabling and a change of kind, and ends with either body.",
        ignored_pair_lasts,
    ),
];

/// A slab with its top at `y = 0`, and a cube on it.
fn add_pair(world: &mut World, filters: [CollisionFilter; 2]) -> Result<[BodyId; 2]> {
    let slab = fixed_at([0.0, -0.5, 0.0], block([9.0, 1.0, 9.0])?.filter(filters[0]));
    let cube = dynamic_at([0.0, 0.5, 0.0], cube(1.0)?.filter(filters[1]).contact_events(true));
    Ok([world.create_body(slab)?, world.create_body(cube)?])
}

fn expect_held(
    context: &mut Context,
    name: &str,
    world: &mut World,
    body: BodyId,
    held: bool,
) -> Result<Log> {
    let log = Log::of(world, 0.25)?;
    let speed = if held { 0.0 } else { GRAVITY * 0.25 };
    context.near(format!("{name}: falling speed"), -velocity_of(world, body)?.y, speed, 0.05);
    Ok(log)
}

fn filters(context: &mut Context) -> Result {
    let (filter, all) = (CollisionFilter::new, CollisionFilter::default());
    let mut layers = LayerMatrix::all();
    layers.set(3, 20, false)?;
    let cases = [
        ("both accept", [filter(1, 2), filter(2, 1)], true),
        ("the slab refuses", [filter(1, 4), filter(2, 1)], false),
        ("the cube refuses", [filter(1, 2), filter(2, 4)], false),
        ("the top bits agree", [filter(1 << 31, 1 << 30), filter(1 << 30, 1 << 31)], true),
        ("bits 16 apart", [filter(1 << 17, !0), filter(1, 1 << 1)], false),
        ("a negative group", [all.group(-3), all.group(-3)], false),
        ("two negative groups", [all.group(-3), all.group(-4)], true),
        ("a positive group over masks", [filter(1, 0).group(5), filter(0, 0).group(5)], true),
        ("two positive groups", [filter(1, 0).group(5), all.group(6)], false),
        ("layers that touch", [layers.filter(3)?, layers.filter(21)?], true),
        ("layers that do not", [layers.filter(20)?, layers.filter(3)?], false),
    ];
    for (name, filters, held) in cases {
        let mut world = context.world()?;
        let [_, body] = add_pair(&mut world, filters)?;
        expect_held(context, name, &mut world, body, held)?.expect_contacts(
            context,
            name,
            held.into(),
            0,
        );
    }
    Ok(())
}

fn per_collider(context: &mut Context) -> Result {
    for (mask, height) in [(0b11, 1.1), (0b01, 0.1)] {
        let mut world = context.world()?;
        world.create_body(fixed_at(
            [0.0, -2.0, 0.0],
            cube(4.0)?.filter(CollisionFilter::new(1, mask)),
        ))?;
        let plate = block([1.0, 0.2, 1.0])?;
        let lower = plate.clone().position([0.0, -1.0, 0.0]).filter(CollisionFilter::new(2, !0));
        let body = world.create_body(
            dynamic_at([0.0, 1.2, 0.0], plate).collider(lower).locks(AxisLocks::ROTATION),
        )?;
        run_for(&mut world, 2.0)?;
        context.near(
            format!("height under mask {mask}"),
            position_of(&world, body)?.y,
            height,
            0.005,
        );
    }
    Ok(())
}

type Switch = fn(&mut World, [BodyId; 2], bool) -> Result;

/// The ways to set whether two bodies touch.
const SWITCHES: [(&str, Switch); 4] = [
    ("the slab's mask", |world, [slab, _], on| {
        refilter(world, slab, CollisionFilter::new(1, on.into()))
    }),
    ("the cube's category", |world, [_, cube], on| {
        refilter(world, cube, CollisionFilter::new(on.into(), !0))
    }),
    ("a group", |world, bodies, on| {
        let filter = CollisionFilter::default().group(if on { 0 } else { -1 });
        bodies.into_iter().try_for_each(|body| refilter(world, body, filter))
    }),
    ("an ignored pair", |world, [slab, cube], on| Ok(world.set_pair_ignored(slab, cube, !on)?)),
];

fn refilter(world: &mut World, body: BodyId, filter: CollisionFilter) -> Result {
    Ok(world.collider_mut(first_collider(world, body)?)?.set_filter(filter)?)
}

fn changed_at_rest(context: &mut Context) -> Result {
    for (way, switch) in SWITCHES {
        for (state, seconds) in [("awake", 0.2), ("asleep", 3.0)] {
            let mut world = context.world()?;
            let bodies = add_pair(&mut world, [CollisionFilter::default(); 2])?;
            run_for(&mut world, seconds)?;
            switch(&mut world, bodies, false)?;
            let name = format!("{way}, {state}");
            expect_held(context, &name, &mut world, bodies[1], false)?
                .expect_contacts(context, &name, 0, 1);
        }
    }
    Ok(())
}

fn changed_in_overlap(context: &mut Context) -> Result {
    for (way, switch) in SWITCHES {
        let mut world = context.world()?;
        let bodies = add_pair(&mut world, [CollisionFilter::default(); 2])?;
        switch(&mut world, bodies, false)?;
        run_steps(&mut world, 3)?;
        switch(&mut world, bodies, true)?;
        Log::of(&mut world, 1.0)?.expect_contacts(context, way, 1, 0);
        context.near(format!("{way}: height"), position_of(&world, bodies[1])?.y, 0.5, 0.005);
    }
    Ok(())
}

fn ignored_pair_lasts(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let [slab, body] = add_pair(&mut world, [CollisionFilter::default(); 2])?;
    world.set_pair_ignored(body, slab, true)?;
    world.body_mut(body)?.set_enabled(false)?;
    world.body_mut(slab)?.set_kind(BodyKind::Kinematic)?;
    world.body_mut(body)?.set_enabled(true)?;
    context.is_true("it can be read", world.is_pair_ignored(slab, body)?);
    let other = add_cube(&mut world, 1.0, [3.0, 0.5, 0.0])?;
    expect_held(context, "the ignored cube", &mut world, body, false)?;
    context.near("height of another cube", position_of(&world, other)?.y, 0.5, 0.005);
    world.remove_body(body)?;
    let successor = add_cube(&mut world, 1.0, [0.0, 0.5, 0.0])?;
    expect_held(context, "its successor", &mut world, successor, true).map(drop)
}
