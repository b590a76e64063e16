//! Rapier sleeps by islands. Its own `sleep()` on one body of an awake island leaves that body
//! moving without its contacts, and a body created asleep wakes at its first touch. So a body that
//! should sleep *dozes*: for one step it is ready to, and sleeps before the solver runs unless
//! something awake holds its island.
//!
//! In `RigidBody::sleep`.
//! Fails without it: `body/sleep_and_wake_on_request`.

use rapier3d::prelude::RigidBodyActivation;

use crate::simulation::{Simulation, body_slot};
use crate::sleep::Wakefulness;

impl Simulation {
    /// Lets every body doze that only Rapier woke.
    pub(crate) fn doze_woken_bodies(&mut self) {
        let bodies = self.islands.active_bodies().map(|handle| &self.bodies[handle]);
        self.activity.dozing.extend(bodies.filter(|body| body.is_dynamic()).filter_map(body_slot));
    }

    pub(crate) fn begin_dozing(&mut self) {
        let Self { activity, body_entries, bodies, .. } = self;
        activity.dozing.retain(|&slot| {
            let Some(entry) = body_entries.get(slot) else { return false };
            let dozes =
                entry.wakefulness == Wakefulness::Asleep && bodies[entry.handle].is_dynamic();
            if dozes {
                bodies[entry.handle].activation_mut().time_until_sleep = 0.0;
            }
            dozes
        });
    }

    pub(crate) fn end_dozing(&mut self) {
        for slot in self.activity.dozing.drain(..) {
            if let Some(entry) = self.body_entries.get(slot) {
                self.bodies[entry.handle].activation_mut().time_until_sleep =
                    RigidBodyActivation::default_time_until_sleep();
            }
        }
    }
}
