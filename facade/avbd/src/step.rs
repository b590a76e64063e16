//! One step: who is awake, what touches what, and the substeps.

use anyphys_core::{BodyKind, Bounds};
use glam::{Vec3, Vec3A};

use crate::body::Body;
use crate::constraint::*;
use crate::rigid_contacts::{MARGIN, Search};
use crate::soft_contacts::PairSearch;
use crate::springs::BLOCKS_A_TASK;
use crate::{Host, Reaction, Solver};

impl Body {
    pub(crate) fn is_worth_threads(&self) -> bool {
        self.layout.colours.iter().any(|colour| colour.len() >= 2 * BLOCKS_A_TASK)
    }

    /// Around all that it can touch in a step.
    fn reach(&self, dt: f32) -> Bounds {
        self.bounds.grown(self.radius() + MARGIN + self.speed * dt)
    }

    fn may_touch(&self, other: &Self, dt: f32) -> bool {
        self.model.soft_collision
            && other.model.soft_collision
            && self.model.filter.allows(&other.model.filter)
            && self.reach(dt).intersects(&other.reach(dt))
    }
}

impl Solver {
    /// Advances the soft bodies by `dt` seconds under `gravity`, in m/s². The host then applies the
    /// reactions, and advances its own bodies by as much.
    pub fn step(&mut self, dt: f32, gravity: Vec3, host: &dyn Host) -> &[Reaction] {
        self.reactions.clear();
        self.rigids.begin_step();
        if dt > 0.0 && dt <= 1.0 && self.choose_awake(dt, host) {
            let skins = self.awake.iter().map(|&index| self.bodies[index as usize].skin_frequency);
            let rate =
                (GAS_RATE * skins.fold(0.0, f32::max)).clamp(SUBSTEP_RATE, 8.0 * SUBSTEP_RATE);
            let substeps = (dt * rate - 0.05).ceil().max(1.0);
            let rate = substeps / dt;
            for &index in &self.awake {
                self.bodies[index as usize].begin_step(dt, rate, false);
            }
            self.find_rigid_contacts(dt, host);
            self.find_soft_contacts(dt);

            let is_large = |&index: &u32| self.bodies[index as usize].is_worth_threads();
            let spread = self.threads > 1 && self.awake.iter().any(is_large);
            let pool = spread.then(|| self.workers.pool(self.threads)).flatten();
            let parallel = pool.is_some();
            let mut run =
                || (0..substeps as u32).for_each(|_| self.substep(gravity.into(), rate, parallel));
            match pool {
                Some(pool) => pool.run(run),
                None => run(),
            }

            for &index in &self.awake {
                self.bodies[index as usize].end_step(dt, self.can_sleep);
            }
            let bodies = &self.bodies;
            self.contacts.remember(|owner| {
                let found = bodies.binary_search_by_key(&owner, |body| body.slot);
                found.is_ok_and(|index| bodies[index].asleep)
            });
            self.rigids.end_step(dt, &mut self.reactions);
        }
        &self.reactions
    }

    /// A sleeper holds nothing up, so a body sleeps only with all that it could touch.
    fn choose_awake(&mut self, dt: f32, host: &dyn Host) -> bool {
        self.awake.clear();
        for index in 0..self.bodies.len() {
            let asleep = !self.bodies[index].is_restless() && !self.is_disturbed(index, dt, host);
            self.bodies[index].asleep = asleep;
            if !asleep {
                self.awake.push(index as u32);
            }
        }
        let mut next = 0;
        while let Some(&waker) = self.awake.get(next) {
            next += 1;
            let others = if self.bodies[waker as usize].model.soft_collision {
                self.bodies.len()
            } else {
                0
            };
            for index in 0..others {
                let body = &self.bodies[index];
                if body.asleep && body.may_touch(&self.bodies[waker as usize], dt) {
                    self.bodies[index].asleep = false;
                    self.awake.push(index as u32);
                }
            }
        }
        self.awake.sort_unstable();
        for body in self.bodies.iter_mut().filter(|body| body.asleep && body.speed > 0.0) {
            body.velocities.fill(Vec3A::ZERO);
            body.speed = 0.0;
        }
        !self.awake.is_empty()
    }

    /// Whether a rigid body that is attached or near is on the move.
    fn is_disturbed(&mut self, index: usize, dt: f32, host: &dyn Host) -> bool {
        let moves = |slot| {
            host.body(slot).is_some_and(|body| match body.kind {
                BodyKind::Dynamic => !body.sleeping,
                BodyKind::Fixed | BodyKind::Kinematic => {
                    body.linear_velocity != Vec3::ZERO || body.angular_velocity != Vec3::ZERO
                }
            })
        };
        self.gather_colliders(index, dt, host);
        let body = &self.bodies[index];
        let touched = self
            .colliders
            .iter()
            .filter_map(|&slot| host.collider(slot))
            .filter(|it| !it.surface.sensor && body.model.filter.allows(&it.surface.filter));
        let attached = body.attachments.iter().map(|attachment| attachment.body);
        touched.map(|collider| collider.body).chain(attached).any(moves)
    }

    /// Lists the colliders near a body, in an order that does not depend on the engine's.
    fn gather_colliders(&mut self, index: usize, dt: f32, host: &dyn Host) {
        self.colliders.clear();
        let reach = self.bodies[index].reach(dt);
        if reach.min.is_finite() && reach.max.is_finite() {
            host.colliders_near(&reach, dt, &mut |collider| self.colliders.push(collider));
        }
        self.colliders.sort_unstable();
        self.colliders.dedup();
    }

    fn find_rigid_contacts(&mut self, dt: f32, host: &dyn Host) {
        for rank in 0..self.awake.len() {
            let index = self.awake[rank];
            self.gather_colliders(index as usize, dt, host);
            let Self { bodies, rigids, contacts, .. } = self;
            let mut search = Search { host, bodies, index, rigids, contacts, dt };
            search.attach();
            self.colliders.iter().for_each(|&collider| search.collide(collider));
        }
        // A sleeper that a soft body has just let go of must notice.
        let mut last = None;
        for pair @ (owner, body) in self.contacts.pressed() {
            if last.replace(pair) != Some(pair)
                && self.find(owner).is_ok_and(|index| !self.bodies[index].asleep)
            {
                self.rigids.find(host, body);
            }
        }
    }

    fn find_soft_contacts(&mut self, dt: f32) {
        for &second in &self.awake {
            let model = &self.bodies[second as usize].model;
            if !(model.self_collision || model.soft_collision) {
                continue;
            }
            let mut is_fitted = false;
            for &first in &self.awake {
                let [own, other] = [first, second].map(|index| &self.bodies[index as usize]);
                if if first == second { own.model.self_collision } else { own.may_touch(other, dt) }
                {
                    if !std::mem::replace(&mut is_fitted, true) {
                        self.bodies[second as usize].refit_surface(dt);
                    }
                    let (contacts, candidates) = (&mut self.contacts, &mut self.candidates);
                    let (bodies, pair) = (&self.bodies, [first, second]);
                    PairSearch { bodies, pair, contacts, candidates, dt }.run();
                }
            }
        }
    }

    /// Advances by `1 / rate` seconds.
    fn substep(&mut self, gravity: Vec3A, rate: f32, parallel: bool) {
        let (bodies, rigids) = (&mut self.bodies[..], &mut self.rigids.list[..]);
        let (contacts, dt) = (&mut self.contacts.list, rate.recip());
        let each = |bodies: &mut [Body], action: &dyn Fn(&mut Body)| {
            self.awake.iter().for_each(|&index| action(&mut bodies[index as usize]));
        };
        each(bodies, &|body| body.predict(gravity, rate));
        rigids.iter_mut().for_each(|rigid| rigid.predict(dt));
        contacts.iter_mut().for_each(|contact| contact.begin(bodies, rigids, rate));
        for sweep in 0..=SWEEPS {
            let pass = match sweep {
                0 => Pass::First,
                SWEEPS => Pass::Last,
                _ => Pass::Between,
            };
            if pass == Pass::Last {
                contacts.iter().for_each(|contact| contact.load_wholes(bodies, rigids, true));
            }
            each(bodies, &|body| body.evaluate(rate, pass, parallel));
            contacts.iter_mut().for_each(|contact| contact.evaluate(bodies, rigids, rate, pass));
            if pass == Pass::Last {
                break;
            }
            each(bodies, &|body| body.sweep(parallel));
            contacts.iter().for_each(|contact| contact.load_wholes(bodies, rigids, false));
            each(bodies, &|body| body.move_as_a_whole(rate));
            if rigids.iter().any(|rigid| rigid.is_dynamic()) {
                contacts.iter().for_each(|contact| contact.load_partner(bodies, rigids));
                rigids.iter_mut().filter(|it| it.is_dynamic()).for_each(|rigid| rigid.solve(dt));
            }
        }
        each(bodies, &|body| body.end_substep(rate));
        rigids.iter_mut().for_each(|rigid| rigid.end_substep(dt));
    }
}
