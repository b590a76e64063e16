//! Exact rollback. Jolt restores only motion and caches, onto the very objects that it saved. So a
//! state also says what those were, and restoring first remakes whichever now differ.

mod images;

use std::sync::Arc;

use anyphys_core::backend::{BodySlot, CheckpointBackend, ContactRules, SavedState};
use anyphys_core::{CollisionFilter, Error, Pose, Result};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub(crate) use self::images::Journal;
use self::images::{Image, Images};
use crate::collider::balanced;
use crate::edits::OpenBodies;
use crate::raw::{BodyIds, RawState};
use crate::tables::{Body, Makeup};
use crate::{JoltBackend, failure, joint, soft_body, vehicle};

/// From this many bodies on, a pass over the whole world is worth its time.
const MANY: usize = 32;

struct Saved {
    world: Arc<()>,
    bodies: Images,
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
        Ok(Arc::new(Saved {
            world: self.identity.clone(),
            bodies: self.tables.journal.save(&self.tables.bodies, &self.system),
            ids: self.system.ids.clone(),
            open: self.open.share(),
            rules: self.tables.rules.clone(),
            guest_filters: self.tables.guest_filters.clone(),
            listeners: self.listeners,
            swept: self.swept,
            joints: joint::rollback::save(self),
            vehicles: vehicle::rollback::save(self),
            soft_bodies: soft_body::rollback::save(self),
            motion: self.system.save(&soft_body::rollback::ids(self)),
        }))
    }

    fn restore(&mut self, state: &SavedState) -> Result<()> {
        let saved = state.downcast_ref::<Saved>();
        let saved = saved.filter(|saved| Arc::ptr_eq(&saved.world, &self.identity));
        let saved =
            saved.ok_or_else(|| Error::invalid("state", "another world's", "this one's"))?;

        self.system.prepare_to_restore()?;

        let differing = self.tables.journal.differing(&saved.bodies, &self.system);
        // All that must go goes first, since its ids may be those of what comes back.
        let stays = |slot, body: &Body| {
            let saved = saved.bodies.get(slot);
            saved.is_some_and(|image| image.id == body.raw.id() && image.kind == body.kind)
        };
        let bodies =
            differing.iter().filter_map(|&slot| Some((slot, self.tables.bodies.get(slot)?)));
        let doomed: Vec<_> =
            bodies.filter(|(slot, body)| !stays(*slot, body)).map(|(slot, _)| slot).collect();
        let is_doomed = |slot| doomed.binary_search(&slot).is_ok();
        joint::rollback::discard(self, &saved.joints, is_doomed)?;
        vehicle::rollback::discard(self, &saved.vehicles, is_doomed)?;
        soft_body::rollback::discard(self, &saved.soft_bodies)?;
        let removed = doomed.len();
        let doomed = doomed.iter().filter_map(|&slot| self.tables.bodies.remove(slot));
        self.system.destroy_bodies(doomed.map(|body| body.raw).collect::<SmallVec<_>>());

        let images = differing.iter().filter_map(|&slot| Some((slot, &**saved.bodies.get(slot)?)));
        let images = Vec::from_iter(images);
        let returning = images.iter().filter(|(slot, _)| !self.tables.bodies.contains(*slot));
        let returning = Vec::from_iter(returning.map(|(_, image)| image.id));
        // It goes through all of Jolt's bodies, which takes longer than a few short searches.
        if removed + returning.len() > MANY {
            self.system
                .expect_ids(&Vec::from_iter(returning.into_iter().chain(saved.ids.upcoming())));
        }
        let created = self.remake_bodies(&images)?;
        soft_body::rollback::remake(self, &saved.soft_bodies)?;
        vehicle::rollback::remake(self, &saved.vehicles)?;
        joint::rollback::remake(self, &saved.joints)?;
        self.system.ids.clone_from(&saved.ids);
        self.open.clone_from(&saved.open);
        self.tables.rules.clone_from(&saved.rules);
        self.tables.guest_filters.clone_from(&saved.guest_filters);
        (self.listeners, self.swept) = (saved.listeners, saved.swept);

        // Asked again, since remaking a constraint may have woken others.
        for slot in self.tables.journal.differing(&saved.bodies, &self.system) {
            if let Some(image) = saved.bodies.get(slot) {
                // SAFETY: the body is of the kind that was saved.
                unsafe { self.system.restore_body(&self.tables.body(slot)?.raw, &image.state) };
            }
        }
        // SAFETY: every body and constraint is now as it was when the state was saved.
        if !unsafe { self.system.restore(&saved.motion) } {
            return Err(failure("it could not read its own state"));
        }
        self.tables.journal.restored(&saved.bodies);
        // They entered the broad phase at the origin, and their bounds there reach back to it.
        if created > MANY {
            self.system.rebuild_broad_phase();
        }
        Ok(())
    }
}

impl JoltBackend {
    /// Gives the bodies that exist their saved makeup, creates the others, and counts those.
    fn remake_bodies(&mut self, saved: &[(BodySlot, &Image)]) -> Result<usize> {
        let mut created = Vec::new();
        let outcome = saved.iter().try_for_each(|&(slot, &Image { id, kind, ref makeup, .. })| {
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
