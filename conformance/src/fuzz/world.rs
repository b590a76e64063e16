//! Actions on the world as a whole: above all steps, with their events.

use std::collections::BTreeSet;

use anyphys::Contact;

use super::session::{Expect, Session};
use super::{Area, ensure};
use crate::prelude::*;

pub(super) const AREA: Area = Area {
    actions: &[
        (28, step),
        (1, set_gravity),
        (1, set_substeps),
        (1, shift_origin),
        (2, ignore_pair),
    ],
    invariant,
};

fn invariant(session: &Session) -> Result {
    for contact in session.world.contacts() {
        let sides = [contact.first.target, contact.second.target];
        let gone =
            |&side: &Target| side.collider().is_some() && session.model.active(side).is_none();
        ensure!(!sides.iter().any(gone), "the contact of {sides:?} outlived one of them");
    }
    Ok(())
}

fn step(session: &mut Session) -> Result {
    let dt = match session.random.index(20) {
        0 => session.pick(&[0.0, 1e-6, 1e-3, 0.1, 0.3]),
        1..=3 => session.number(0.0..0.05),
        _ => DT,
    };
    step_by(session, dt)
}

fn step_by(session: &mut Session, dt: f32) -> Result {
    let poses: Vec<_> = session.world.bodies().map(|body| (body.id(), body.pose())).collect();
    let Some(step) = session.call(format_args!("step({dt})"), |world| world.step(dt))? else {
        return Ok(());
    };
    let mut listed = BTreeSet::new();
    for moved in step.moved() {
        ensure!(listed.insert(moved.body), "{:?} moved twice", moved.body);
        ensure!(session.world.body(moved.body)?.pose() == moved.pose, "{moved:?} is not there");
    }
    for (id, before) in poses {
        let body = session.world.body(id)?;
        let is_told = listed.contains(&id) || body.pose() == before || !body.is_enabled();
        ensure!(is_told, "{id:?} moved, and is not listed");
    }
    step.events().iter().try_for_each(|event| follow(session, event))?;
    // A step too short to run looks for no contacts and visitors.
    if step.statistics().substeps > 0 { check_open_pairs(session) } else { Ok(()) }
}

/// Takes an event into the model. Bodies come last, so one that is lost may still begin a contact.
fn follow(session: &mut Session, event: &Event) -> Result {
    let Session { model, summary, .. } = session;
    let is_in_turn = match event {
        Event::ContactBegan(contact) => {
            summary.contacts += 1;
            check_contact(contact)?;
            model.check_participant(&contact.first)?;
            model.check_participant(&contact.second)?;
            model.contacts.insert([contact.first.target, contact.second.target])
        }
        Event::ContactPersisted(contact) => {
            check_contact(contact)?;
            model.contacts.contains(&[contact.first.target, contact.second.target])
        }
        Event::ContactEnded(end) => model.contacts.remove(&[end.first.target, end.second.target]),
        Event::SensorEntered(visit) => {
            summary.visits += 1;
            model.check_participant(&visit.sensor)?;
            model.check_participant(&visit.visitor)?;
            model.visits.insert([visit.sensor.target, visit.visitor.target])
        }
        Event::SensorExited(visit) => {
            model.visits.remove(&[visit.sensor.target, visit.visitor.target])
        }
        Event::LeftWorld(lost) => {
            summary.lost_bodies += 1;
            lost.body.is_none_or(|body| {
                let known = model.bodies.get_mut(&body);
                let was_enabled =
                    known.is_some_and(|known| std::mem::replace(&mut known.enabled, false));
                model.links.get(&body).copied().inspect(|&owner| model.enable_links(owner, false));
                was_enabled
            })
        }
        _ => true,
    };
    ensure!(is_in_turn, "out of turn: {event:?}");
    Ok(())
}

fn check_contact(contact: &Contact) -> Result {
    let is_sound = contact.first.target.body() != contact.second.target.body()
        && !contact.points().is_empty()
        && contact.points().iter().all(|point| point.position.is_finite())
        && (contact.normal.length() - 1.0).abs() < 1e-2
        && contact.impulse >= 0.0
        && contact.approach_speed >= 0.0;
    ensure!(is_sound, "unsound: {contact:?}");
    Ok(())
}

/// Every pair that the events left open must be one that the world still knows, and may exist.
fn check_open_pairs(session: &Session) -> Result {
    let Session { world, model, .. } = session;
    let touching = Vec::from_iter(world.contacts());
    for pair in &model.contacts {
        let is_kept = touching.iter().any(|kept| [kept.first.target, kept.second.target] == *pair);
        ensure!(is_kept, "the contact of {pair:?} is gone, with no end");
        if let [Some(first), Some(second)] = pair.map(|side| model.active(side)) {
            let has_dynamic = [first.0.kind, second.0.kind].contains(&BodyKind::Dynamic);
            ensure!(has_dynamic && !first.1.sensor && !second.1.sensor, "{pair:?} cannot touch");
        }
    }
    let mut visits = BTreeSet::new();
    for (&collider, known) in model.colliders.iter().filter(|(_, known)| known.sensor) {
        let sensor = Target::Collider { body: known.body, collider };
        for visitor in world.visitors_of(collider)? {
            model.check_participant(&visitor)?;
            let is_seen = model.active(visitor.target);
            let is_seen =
                is_seen.is_none_or(|(body, own)| body.kind != BodyKind::Fixed && !own.sensor);
            ensure!(is_seen && model.active(sensor).is_some(), "{sensor:?} holds {visitor:?}");
            visits.insert([sensor, visitor.target]);
        }
    }
    let unpaired: Vec<_> = visits.symmetric_difference(&model.visits).collect();
    ensure!(unpaired.is_empty(), "events and visitors differ in {unpaired:?}");
    Ok(())
}

/// Removes every body, which must end every contact and visit.
pub(super) fn empty(session: &mut Session) -> Result {
    while let Some((_, &owner)) = session.model.links.first_key_value() {
        super::articulation::remove(session, owner)?;
    }
    let ids: Vec<_> = session.model.bodies.keys().copied().collect();
    session.call("remove_bodies(all)", |world| world.remove_bodies(ids.clone()))?;
    ids.into_iter().for_each(|id| session.model.remove_body(id));
    step_by(session, DT)
}

fn set_gravity(session: &mut Session) -> Result {
    let gravity = session.vector(-1.0..1.0) - Vec3::Y * GRAVITY;
    let text = format!("set_gravity({gravity})");
    session.call(text, |world| world.set_gravity(gravity)).map(drop)
}

fn set_substeps(session: &mut Session) -> Result {
    let count = session.pick(&[1, 1, 1, 2, 3, 0, u32::MAX]);
    session.refused_if(count == 0 || count == u32::MAX);
    session.call(format_args!("set_substeps({count})"), |world| world.set_substeps(count)).map(drop)
}

fn shift_origin(session: &mut Session) -> Result {
    let offset = session.vector(-0.5..0.5);
    let limit = session.world.desc().extent - 1.0;
    let heads = session.world.characters().map(|one| one.position().abs() + one.height());
    let places = session.world.bodies().map(|body| body.position().abs()).chain(heads);
    let boxes = session.world.soft_bodies().map(|body| body.bounds());
    let places = places.chain(boxes.map(|bounds| bounds.min.abs().max(bounds.max.abs())));
    if largest(places.map(Vec3::max_element)) > limit || session.is_wild() {
        session.expect(Expect::Either);
    }
    let text = format!("shift_origin({offset})");
    session.call(text, |world| world.shift_origin(offset)).map(drop)
}

fn ignore_pair(session: &mut Session) -> Result {
    let (first, second, ignored) = (session.body(), session.body(), session.random.chance(0.7));
    session.refused_if(first == second);
    let text = format!("set_pair_ignored({first:?}, {second:?}, {ignored})");
    if session.call(text, |world| world.set_pair_ignored(first, second, ignored))?.is_some() {
        ensure!(session.world.is_pair_ignored(second, first)? == ignored, "it did not take");
    }
    Ok(())
}
