//! Ids that name nothing in the world they are used on.

use super::trial::{Trial, refuses};
use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "input/stale_ids",
        "A removed object's id is refused by every call, also once another object has its place.",
        stale,
    ),
    Scenario::new(
        "input/ids_of_another_world",
        "Another world's id is refused, even when this world has an object in the same place.",
        foreign,
    ),
    Scenario::new(
        "input/ids_of_another_kind",
        "A number becomes an id only if it came from an id of that kind.",
        other_kind,
    ),
    Scenario::new(
        "input/ids_while_they_live",
        "A world contains and counts an object of each kind from its creation to its removal.",
        living,
    ),
];

/// Tries every call that takes a body's or a collider's id.
fn misuse(trial: &mut Trial, when: &str, word: &str, body: BodyId, collider: ColliderId) -> Result {
    let (name, shape) = (|call| format!("{call} {when}"), cube(1.0)?);
    trial.refuses(&name("body"), word, [body], |on, id| on.world.body(id).map(drop));
    trial.refuses(&name("body_mut"), word, [body], |on, id| on.world.body_mut(id).map(drop));
    trial.refuses(&name("contacts_of"), word, [body], |on, id| on.world.contacts_of(id).map(drop));
    trial.refuses(&name("vehicle_of"), word, [body], |on, id| on.world.vehicle_of(id).map(drop));
    trial.refuses(&name("remove_body"), word, [body], |on, id| on.world.remove_body(id));
    trial.refuses(&name("remove_bodies"), word, [body], |on, id| {
        on.world.remove_bodies([on.floor, id])
    });
    trial.refuses(&name("create_collider"), word, [body], |on, id| {
        on.world.create_collider(id, shape.clone())
    });
    trial.refuses(&name("set_pair_ignored"), word, [false, true], |on, first| {
        let [first, second] = if first { [body, on.floor] } else { [on.floor, body] };
        on.world.set_pair_ignored(first, second, true)
    });
    let id = [collider];
    trial.refuses(&name("collider"), word, id, |on, id| on.world.collider(id).map(drop));
    trial.refuses(&name("collider_mut"), word, id, |on, id| on.world.collider_mut(id).map(drop));
    trial.refuses(&name("visitors_of"), word, id, |on, id| on.world.visitors_of(id).map(drop));
    trial.refuses(&name("remove_collider"), word, id, |on, id| on.world.remove_collider(id));
    Ok(())
}

fn stale(context: &mut Context) -> Result {
    let mut trial = Trial::new(context)?;
    let (body, collider) = trial.prepare(|on| {
        let body = add_cube(&mut on.world, 1.0, [8.0, 0.5, 0.0])?;
        let collider = on.world.body(body)?.colliders()[0];
        on.world.step(DT)?;
        on.world.remove_body(body)?;
        Ok((body, collider))
    })?;
    misuse(&mut trial, "after the removal", "stale", body, collider)?;
    trial.prepare(|on| Ok(add_cube(&mut on.world, 1.0, [8.0, 0.5, 0.0])?))?;
    misuse(&mut trial, "after the next creation", "stale", body, collider)?;
    trial.refuses("one id twice in a removal", "ids", [2], |on, count| {
        on.world.remove_bodies(vec![on.floor; count])
    });
    trial.finish()
}

fn foreign(context: &mut Context) -> Result {
    let mut other = context.world()?;
    let body = add_floor(&mut other)?;
    let collider = other.body(body)?.colliders()[0];
    let mut trial = Trial::new(context)?;
    misuse(&mut trial, "with it", "another world", body, collider)?;
    trial.finish()
}

fn other_kind(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let body = add_floor(&mut world)?;
    let collider = world.body(body)?.colliders()[0];
    let numbers = [collider.to_bits(), 0, 1, u64::MAX];
    refuses(context, "other numbers as a body's id", "kind", numbers, BodyId::from_bits);
    refuses(context, "a body's as a collider's", "kind", [body.to_bits()], ColliderId::from_bits);
    context.is_true("an id survives being a number", BodyId::from_bits(body.to_bits())? == body);
    // Whatever one changed bit makes of it, this world has no second body to name.
    let changed = (0..64).filter_map(|bit| BodyId::from_bits(body.to_bits() ^ 1 << bit).ok());
    let accepted = changed.filter(|&id| world.body(id).is_ok()).count();
    context.equal("ids accepted with one bit changed", accepted, 0);
    Ok(())
}

fn living(context: &mut Context) -> Result {
    let (mut world, other) = (context.world()?, context.world()?);
    let has = |world: &World, capability| world.support(capability).is_usable();
    let body = add_cube(&mut world, 1.0, [0.0, 5.0, 0.0])?;
    let mut with_body = vec![body.to_bits(), world.body(body)?.colliders()[0].to_bits()];
    let car = world.create_vehicle(VehicleDesc::car().chassis(body))?;
    with_body.push(car.into());
    context.is_true("the chassis knows its vehicle", world.vehicle_of(body)? == Some(car));
    if has(&world, Capability::Joints) {
        with_body.push(world.create_joint(JointDesc::fixed(None, body))?.into());
    }
    let rope = SoftMesh::rope([3.0, 0.0, 0.0], [4.0, 0.0, 0.0], 2)?;
    let mut apart = vec![world.create_soft_body(SoftBodyDesc::new(&rope))?.to_bits()];
    if has(&world, Capability::Characters) {
        apart.push(world.create_character(CharacterDesc::default())?.into());
    }
    if has(&world, Capability::Articulations) {
        let link = LinkDesc::hinge(None, BodyDesc::dynamic(), Freedom::FREE);
        apart.push(world.create_articulation(ArticulationDesc::default().link(link))?.into());
    }

    let all = [&with_body[..], &apart].concat();
    let found = |world: &World, ids: &[u64]| ids.iter().filter(|&&id| world.contains(id)).count();
    context.equal("found", found(&world, &all), all.len());
    context.equal("found in another world", found(&other, &all), 0);
    context.equal("other numbers found", found(&world, &[0, 1, u64::MAX]), 0);
    context.equal("colliders", world.collider_count(), 1);
    world.remove_body(body)?;
    context.equal("found of what went with the body", found(&world, &with_body), 0);
    context.equal("found of the rest", found(&world, &apart), apart.len());
    context.equal("colliders afterwards", world.collider_count(), 0);
    Ok(())
}
