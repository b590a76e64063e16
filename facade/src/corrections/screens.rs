//! Giving the engine a screen for each collider with false contacts: a fixed one with a seam, or one
//! on a body that may not move along some axis.

use std::sync::Arc;

use anyphys_core::internal::{Id, SharedSlotMap};
use anyphys_stage::{LockScreen, SeamScreen};

use super::near::{self, solid};
use crate::backend::{Backend, ColliderSlot, SharedScreen};
use crate::rigid::RigidState;
use crate::rigid::collider_slot;
use crate::store::SlotSet;
use crate::{AxisLocks, BodyKind, ColliderId, Result};

/// A collider that shares a seam with another.
#[derive(Clone, Copy, Debug)]
struct Link {
    other: ColliderId,
    /// Whether the other carries this one's surface on, and not only the other way round.
    buries: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Screens {
    links: SharedSlotMap<ColliderSlot, Vec<Link>>,
    /// The colliders whose screen must be made anew.
    stale: SlotSet,
    /// Those that may have one.
    screened: SlotSet,
}

impl Screens {
    pub(super) fn is_stale(&self) -> bool {
        self.stale.len() > 0
    }

    pub(super) fn renew_all(&mut self) {
        self.links.iter().for_each(|(collider, _)| self.stale.set(collider.0, true));
    }

    /// Takes a collider out of all its seams.
    pub(super) fn forget(&mut self, collider: ColliderId) {
        for link in self.links.remove(collider_slot(collider)).unwrap_or_default() {
            if let Some(others) = self.links.get_mut(collider_slot(link.other)) {
                others.retain(|back| back.other != collider);
                self.stale.set(link.other.index(), true);
            }
        }
    }

    /// Finds the seams of changed bodies, and sends the screens that are out of date.
    pub(super) fn renew(
        &mut self,
        state: &RigidState,
        changed: &SlotSet,
        backend: &mut dyn Backend,
        near: &mut Vec<ColliderId>,
    ) -> Result<()> {
        let bodies = || changed.iter().filter_map(|slot| Some(state.bodies().at(slot)?.1));
        for body in bodies() {
            for &collider in &body.colliders {
                self.forget(collider);
                if self.screened.contains(collider.index())
                    || needs_lock_screen(body.locks(state.desc())) && body.is_simulated()
                {
                    self.stale.set(collider.index(), true);
                }
            }
        }
        for body in bodies().filter(|body| body.enabled && body.kind == BodyKind::Fixed) {
            for (id, _) in near::solid_colliders(state, body) {
                near::find(
                    state,
                    backend,
                    &state.collider_bounds(id).grown(SeamScreen::REACH),
                    None,
                    near,
                );
                for &other in near.iter() {
                    let owner = state.colliders()[other].body;
                    // Of two changed colliders, the later finds their seam.
                    let is_due = other <= id || !changed.contains(owner.index());
                    if is_due && state.bodies()[owner].kind == BodyKind::Fixed {
                        self.link(state, id, other);
                    }
                }
            }
        }
        for (id, collider) in self.stale.iter().filter_map(|slot| state.colliders().at(slot)) {
            if state.bodies()[collider.body].enabled {
                let screen = self.screen(state, id);
                let had = self.screened.contains(id.index());
                self.screened.set(id.index(), screen.is_some());
                if had || screen.is_some() {
                    backend.set_screen(collider_slot(id), screen)?;
                }
            }
        }
        self.stale.clear();
        Ok(())
    }

    fn link(&mut self, state: &RigidState, first: ColliderId, second: ColliderId) {
        let (one, other) = (solid(state, first), solid(state, second));
        let buries = match first == second {
            true => [SeamScreen::is_needed(&one, &one), false],
            false => [SeamScreen::is_needed(&one, &other), SeamScreen::is_needed(&other, &one)],
        };
        if buries != [false; 2] {
            for (own, other, buries) in [(first, second, buries[0]), (second, first, buries[1])] {
                let links = self.links.entry(collider_slot(own)).get_or_insert_default();
                links.push(Link { other, buries });
                self.stale.set(own.index(), true);
            }
        }
    }

    fn screen(&self, state: &RigidState, id: ColliderId) -> Option<SharedScreen> {
        let body = &state.bodies()[state.colliders()[id].body];
        if body.kind == BodyKind::Dynamic {
            let locks = body.locks(state.desc());
            return needs_lock_screen(locks).then(|| Arc::new(LockScreen(locks)) as _);
        }
        let mut neighbours =
            self.links.get(collider_slot(id))?.iter().filter(|link| link.buries).peekable();
        neighbours.peek()?;
        let mut screen = SeamScreen::new(solid(state, id));
        for &Link { other, .. } in neighbours {
            let rotation = state.bodies()[state.colliders()[other].body].pose.rotation;
            screen.add(collider_slot(other), solid(state, other), rotation);
        }
        Some(Arc::new(screen))
    }
}

/// A body in a plane meets nothing along its locked axis, and there are many of those.
fn needs_lock_screen(locks: AxisLocks) -> bool {
    locks.intersects(AxisLocks::TRANSLATION) && locks != AxisLocks::PLANAR
}
