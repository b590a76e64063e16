//! Contacts, sensors, filters and contact rules.

mod contacts;
mod filters;
mod order;
mod rules;
mod sensors;

use anyphys::{Contact, ContactEnd, SensorVisit};

use crate::prelude::*;

pub(super) fn scenarios() -> Vec<Scenario> {
    [
        contacts::SCENARIOS,
        sensors::SCENARIOS,
        filters::SCENARIOS,
        rules::SCENARIOS,
        order::SCENARIOS,
    ]
    .concat()
}

/// The events of some steps, by kind.
#[derive(Default)]
struct Log {
    began: Vec<Contact>,
    persisted: Vec<Contact>,
    ended: Vec<ContactEnd>,
    entered: Vec<SensorVisit>,
    exited: Vec<SensorVisit>,
    others: Vec<Event>,
}

impl Log {
    /// Runs `world` for about `seconds`, and at least one step.
    fn of(world: &mut World, seconds: f32) -> Result<Self> {
        let mut log = Self::default();
        for _ in 0..((seconds / DT).round() as u32).max(1) {
            for event in world.step(DT)?.events() {
                match event.clone() {
                    Event::ContactBegan(contact) => log.began.push(contact),
                    Event::ContactPersisted(contact) => log.persisted.push(contact),
                    Event::ContactEnded(end) => log.ended.push(end),
                    Event::SensorEntered(visit) => log.entered.push(visit),
                    Event::SensorExited(visit) => log.exited.push(visit),
                    other => log.others.push(other),
                }
            }
        }
        Ok(log)
    }

    fn expect_contacts(&self, context: &mut Context, name: &str, began: u32, ended: u32) {
        context.equal(format!("{name}: began"), self.began.len(), began);
        context.equal(format!("{name}: ended"), self.ended.len(), ended);
    }

    fn expect_visits(&self, context: &mut Context, name: &str, entered: u32, exited: u32) {
        context.equal(format!("{name}: entered"), self.entered.len(), entered);
        context.equal(format!("{name}: exited"), self.exited.len(), exited);
    }
}

fn first_collider(world: &World, body: BodyId) -> Result<ColliderId> {
    Ok(*world.body(body)?.colliders().first().ok_or("the body has no collider")?)
}
