//! Waking, which no two engines do alike on their own.

use smallvec::SmallVec;

use super::body_slot;
use crate::backend::BodyChange;
use crate::rigid::{AsBackend, Notice, Observer, Rigid};
use crate::{BodyId, BodyKind, Bounds, ColliderId, Result};

/// How far from a collider a body may lie and still rest on it, in metres.
pub(crate) const RESTING_GAP: f32 = 0.05;

impl Rigid {
    /// Wakes a live body if it is dynamic, or restarts its countdown to sleep.
    pub(crate) fn wake_body(&mut self, id: BodyId) -> Result<()> {
        if self.state.bodies.records[id].is_simulated() {
            self.backend.get_mut().update_body(body_slot(id), &BodyChange::Wake)?;
            self.state.bodies.set_sleeping(id, false);
            self.state.changes.body_woken(id);
        }
        Ok(())
    }

    /// Wakes what lies near the solid colliders of an enabled body.
    pub(crate) fn wake_near_body(&mut self, observer: &mut dyn Observer, id: BodyId) -> Result<()> {
        for index in 0..self.state.bodies.records[id].colliders.len() {
            self.wake_near_collider(observer, self.state.bodies.records[id].colliders[index])?;
        }
        Ok(())
    }

    /// The boxes in which something could rest on a body.
    pub(super) fn solid_bounds(&self, id: BodyId) -> impl Iterator<Item = Bounds> {
        let colliders = self.state.bodies.records[id].colliders.iter().copied();
        let solid = colliders.filter(|&collider| !self.state.colliders[collider].desc.sensor);
        solid.map(|collider| self.state.collider_bounds(collider).grown(RESTING_GAP))
    }

    pub(crate) fn wake_near_collider(
        &mut self,
        observer: &mut dyn Observer,
        id: ColliderId,
    ) -> Result<()> {
        let collider = &self.state.colliders[id];
        let body = &self.state.bodies.records[collider.body];
        // A terrain wakes by the cells that changed, which are few of a collider's.
        if collider.desc.sensor || !body.enabled || body.owner.terrain().is_some() {
            return Ok(());
        }
        self.wake_within(
            observer,
            &self.state.collider_bounds(id).grown(RESTING_GAP),
            Some(collider.body),
        )
    }

    /// Wakes the dynamic bodies in `bounds`. Awake ones count too: one that is about to fall asleep
    /// would do so in mid-air.
    pub(crate) fn wake_within(
        &mut self,
        observer: &mut dyn Observer,
        bounds: &Bounds,
        except: Option<BodyId>,
    ) -> Result<()> {
        for body in self.movable_within(bounds, except) {
            self.wake_body(body)?;
        }
        observer.notify(self, Notice::WakeWithin(*bounds))
    }

    /// The enabled bodies that are not fixed and have a solid collider in `bounds`, in order.
    pub(crate) fn movable_within(
        &self,
        bounds: &Bounds,
        except: Option<BodyId>,
    ) -> SmallVec<[BodyId; 32]> {
        let (state, mut near) = (&self.state, SmallVec::<[BodyId; 32]>::new());
        self.backend.get().movable_colliders_near(bounds, except.map(body_slot), &mut |slot| {
            if let Some((id, collider)) = state.colliders.at(slot.0)
                && Some(collider.body) != except
                && state.bodies.records[collider.body].kind != BodyKind::Fixed
                && !collider.desc.sensor
                // The engine's broad phase is looser, and looser on some runs than on others.
                && state.collider_bounds(id).intersects(bounds)
            {
                near.push(collider.body);
            }
        });
        near.sort_unstable();
        near.dedup();
        near
    }

    /// Wakes what rests on a body or hangs from it.
    pub(crate) fn disturb(&mut self, observer: &mut dyn Observer, id: BodyId) -> Result<()> {
        self.wake_near_body(observer, id)?;
        observer.notify(self, Notice::Disturb(id))
    }
}
