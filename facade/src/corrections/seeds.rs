//! The bodies that need the stage in a substep, from which its islands grow.

use anyphys_core::internal::Id;

use super::Substep;
use super::gather::stage_body;
use super::movers::Movers;
use super::near::{self, body_bounds};
use super::pace::{FAST, Need};
use super::watch::Watches;
use crate::backend::{Backend, BodySlot};
use crate::rigid::{BodyRecord, body_slot};
use crate::store::SlotSet;
use crate::{BodyId, BodyKind, ColliderId};

#[derive(Debug, Default)]
pub(super) struct Seeds {
    /// Each with how far it will move, in metres.
    pub(super) all: Vec<(f32, BodyId, Need)>,
    pub(super) set: SlotSet,
    pub(super) movers: Movers,
    near: Vec<ColliderId>,
}

impl Seeds {
    pub(super) fn find(
        &mut self,
        substep: Substep<'_>,
        backend: &dyn Backend,
        watches: &mut Watches,
    ) {
        let state = substep.state;
        self.all.clear();
        self.set.clear();
        self.movers.clear();
        watches.expect(substep);
        for slot in state.bodies().awake().iter() {
            if watches.calm.contains(slot)
                && (!substep.areas.joints.has_any(BodySlot(slot)) || watches.nets.contains(slot))
            {
                continue;
            }
            let Some((id, body)) = state.bodies().at(slot) else { continue };
            if body.kind == BodyKind::Dynamic {
                match watches.need(substep, id, body) {
                    Some((Need::Landing, _))
                        if !self.lands_alone(substep, backend, watches, id) => {}
                    need => self.all.extend(need.map(|(need, travel)| (travel, id, need))),
                }
            } else if body.is_moving() {
                self.add_kinematic(substep, backend, watches, id, body);
            }
        }
        // The fastest first, since it reaches furthest for the others.
        self.all.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        for &(_, id, need) in &self.all {
            let body = &state.bodies()[id];
            self.set.set(id.index(), true);
            if let Some(bounds) = body_bounds(state, body) {
                let path = stage_body(substep, watches, id).sweep(&bounds, substep.dt);
                // So far out, rounding eats into the margin of a query.
                if need == Need::Precision {
                    self.movers.add(id, path);
                } else {
                    self.movers.add_from(id, &bounds, path);
                }
            }
        }
        if !self.all.is_empty() {
            self.movers.sort();
        }
    }

    fn lands_alone(
        &mut self,
        substep: Substep<'_>,
        backend: &dyn Backend,
        watches: &Watches,
        id: BodyId,
    ) -> bool {
        let state = substep.state;
        let Some(bounds) = body_bounds(state, &state.bodies()[id]) else { return false };
        let path = stage_body(substep, watches, id).sweep(&bounds, substep.dt);
        near::find(state, backend, &path, Some(id), &mut self.near);
        let is_level = |&collider: &ColliderId| {
            state.bodies()[state.colliders()[collider].body].kind != BodyKind::Dynamic
        };
        !self.near.is_empty() && self.near.iter().all(is_level)
    }

    /// Notes a kinematic body's path, and takes as seeds the bodies that it is fast for.
    fn add_kinematic(
        &mut self,
        substep: Substep<'_>,
        backend: &dyn Backend,
        watches: &Watches,
        id: BodyId,
        body: &BodyRecord,
    ) {
        let (state, size) = (substep.state, watches.get(body_slot(id)).size);
        let Some(bounds) = body_bounds(state, body) else { return };
        let path = stage_body(substep, watches, id).sweep(&bounds, substep.dt);
        self.movers.add(id, path);
        let speed = body.linear_velocity.length() + body.angular_velocity.length() * size.arm;
        // A character pushes by rules of its own.
        if speed * substep.dt <= FAST * watches.thinnest || !body.is_visible() {
            return;
        }
        near::find(state, backend, &path, Some(id), &mut self.near);
        for other in self.near.iter().map(|&collider| state.colliders()[collider].body) {
            let (record, watch) = (&state.bodies()[other], watches.get(body_slot(other)));
            let travel = body.velocity_at(record.center_of_mass()).distance(record.linear_velocity)
                * substep.dt;
            if watch.is_solid() && travel > FAST * watch.size.inner {
                self.all.push((travel, other, Need::Contacts));
            }
        }
    }
}
