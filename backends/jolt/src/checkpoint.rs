//! Exact rollback. Jolt restores only motion and caches, onto the very objects that it saved. So a
//! state also says what those were, and restoring first remakes whichever now differ.

use std::sync::Arc;

use anyphys_core::backend::{BodySlot, CheckpointBackend, ContactRules, SavedState, SlotMap};
use anyphys_core::{BodyKind, CollisionFilter, Error, Pose, Result};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::collider::balanced;
use crate::edits::OpenBodies;
use crate::raw::{BodyIds, RawState};
use crate::tables::{Body, Makeup};
use crate::{JoltBackend, failure, joint, soft_body, vehicle};

struct Saved {
    world: Arc<()>,
    /// Each with its Jolt id.
    bodies: SlotMap<BodySlot, (u32, BodyKind, Makeup)>,
    ids: BodyIds,
    open: OpenBodies,
    rules: ContactRules,
    guest_filters: FxHashMap<u64, CollisionFilter>,
    listeners: u32,
    swept: u32,
    joints: joint::rollback::Saved,
    vehicles: vehicle::rollback::Saved,
    soft_bodies: soft_body::rollback::Saved,
    motion: RawState,
}

impl CheckpointBackend for JoltBackend {
    fn save(&mut self) -> Result<SavedState> {
        let mut bodies = SlotMap::default();
        for (slot, body) in self.tables.bodies.iter() {
            bodies.insert(slot, (body.raw.id(), body.kind, body.makeup.clone()));
        }
        Ok(Arc::new(Saved {
            world: self.identity.clone(),
            bodies,
            ids: self.system.ids.clone(),
            open: self.open.share(),
            rules: self.tables.rules.clone(),
            guest_filters: self.tables.guest_filters.clone(),
            listeners: self.listeners,
            swept: self.swept,
            joints: joint::rollback::save(self),
            vehicles: vehicle::rollback::save(self),
            soft_bodies: soft_body::rollback::save(self),
            motion: self.system.save(),
        }))
    }

    fn restore(&mut self, state: &SavedState) -> Result<()> {
        let saved = state.downcast_ref::<Saved>();
        let saved = saved.filter(|saved| Arc::ptr_eq(&saved.world, &self.identity));
        let saved =
            saved.ok_or_else(|| Error::invalid("state", "another world's", "this one's"))?;

        self.system.prepare_to_restore()?;

        // All that must go goes first, since its ids may be those of what comes back.
        let stays = |slot, body: &Body| {
            let saved = saved.bodies.get(slot);
            saved.is_some_and(|&(id, kind, _)| id == body.raw.id() && kind == body.kind)
        };
        let bodies = self.tables.bodies.iter();
        let doomed: Vec<_> =
            bodies.filter(|(slot, body)| !stays(*slot, body)).map(|(slot, _)| slot).collect();
        let is_doomed = |slot| doomed.binary_search(&slot).is_ok();
        joint::rollback::discard(self, &saved.joints, is_doomed)?;
        vehicle::rollback::discard(self, &saved.vehicles, is_doomed)?;
        soft_body::rollback::discard(self, &saved.soft_bodies)?;
        let doomed = doomed.iter().filter_map(|&slot| self.tables.bodies.remove(slot));
        self.system.destroy_bodies(doomed.map(|body| body.raw).collect::<SmallVec<_>>());

        let returning = saved.bodies.iter().filter(|(slot, _)| !self.tables.bodies.contains(*slot));
        let ids: Vec<_> = returning.map(|(_, &(id, ..))| id).chain(saved.ids.upcoming()).collect();
        self.system.expect_ids(&ids);
        let created = self.remake_bodies(&saved.bodies)?;
        soft_body::rollback::remake(self, &saved.soft_bodies)?;
        vehicle::rollback::remake(self, &saved.vehicles)?;
        joint::rollback::remake(self, &saved.joints)?;
        self.system.ids.clone_from(&saved.ids);
        self.open.clone_from(&saved.open);
        self.tables.rules.clone_from(&saved.rules);
        self.tables.guest_filters.clone_from(&saved.guest_filters);
        (self.listeners, self.swept) = (saved.listeners, saved.swept);

        // SAFETY: every body and constraint is now as it was when the state was saved.
        if !unsafe { self.system.restore(&saved.motion) } {
            return Err(failure("it could not read its own state"));
        }
        // They entered the broad phase at the origin, and their bounds there reach back to it.
        if created > 32 {
            self.system.rebuild_broad_phase();
        }
        Ok(())
    }
}

impl JoltBackend {
    /// Gives the bodies that exist their saved makeup, creates the others, and counts those.
    fn remake_bodies(
        &mut self,
        saved: &SlotMap<BodySlot, (u32, BodyKind, Makeup)>,
    ) -> Result<usize> {
        let mut created = Vec::new();
        let outcome = saved.iter().try_for_each(|(slot, &(id, kind, ref makeup))| {
            if self.tables.bodies.contains(slot) {
                return self.revert_body(slot, makeup);
            }
            let shape = balanced(&makeup.shape, kind, &makeup.mass)?;
            self.system.ids.put_back(id);
            let raw = self.system.create_body(kind, &shape, &Pose::IDENTITY, &makeup.traits);
            let raw = raw.ok_or_else(|| failure("it could not bring a body back"))?;
            self.system.set_dynamics(&raw, &makeup.dynamics());
            self.tables.bodies.insert(slot, Body { raw, kind, makeup: makeup.clone() });
            created.push(slot);
            Ok(())
        });
        // Also after a failure: every body in the tables must be in the broad phase.
        let bodies = created.iter().filter_map(|&slot| self.tables.bodies.get(slot));
        self.system.add_bodies(bodies.map(|body| &body.raw));
        outcome.map(|()| created.len())
    }

    fn revert_body(&mut self, slot: BodySlot, saved: &Makeup) -> Result<()> {
        let now = &self.tables.body(slot)?.makeup;
        if now == saved {
            return Ok(());
        }
        if now.shape != saved.shape {
            self.reshape(slot, saved.shape.clone(), now.mass)?;
        }
        self.set_dynamics(slot, saved.mass, saved.options)?;
        let body = self.tables.body_mut(slot)?;
        self.system.set_traits(&mut body.raw, &saved.traits);
        body.makeup = saved.clone();
        Ok(())
    }
}
