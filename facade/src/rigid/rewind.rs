//! Going back to an earlier state on an engine that cannot save its own: the bodies that differ are
//! removed and created anew, and the rest of the level stays where it is.

use anyphys_core::internal::Id;

use super::{AsBackend, Rigid, RigidState, body_slot};
use crate::Result;
use crate::store::SlotSet;

impl Rigid {
    /// Whether the engine holds nothing but bodies and their joints.
    pub(crate) fn can_rewind(&mut self) -> bool {
        let has_links = self.native_articulations().is_some();
        let backend = self.backend.get_mut();
        let has_others = backend.vehicles().is_some() || backend.soft_bodies().is_some();
        !(has_links || has_others || backend.couplings_mut().is_some())
    }

    /// Takes on `saved`. The engine is left with no constraint, though the saved ones hold their
    /// slots. `renewed` names bodies to create anew even if they are unchanged.
    pub(crate) fn rewind(&mut self, saved: &RigidState, mut renewed: SlotSet) -> Result<()> {
        let (state, backend) = (&mut self.state, self.backend.get_mut());
        state.add_differing_bodies(saved, &mut renewed);
        if let Some(joints) = backend.joints_mut() {
            state.joint_slots.held().try_for_each(|slot| joints.remove_joint(slot))?;
        }

        let enabled = |state: &RigidState| {
            let bodies = renewed.iter().filter_map(|slot| state.bodies.at(slot));
            Vec::from_iter(bodies.filter(|(_, body)| body.enabled).map(|(id, _)| id))
        };
        // The caches of the corrections stay, and follow this as they do any other change.
        let mut changes = std::mem::take(&mut state.changes);
        let leaving = enabled(state);
        for &id in &leaving {
            changes.body_changed(id);
            state.bodies[id].colliders.iter().for_each(|&it| changes.collider_left(it));
        }
        backend.remove_bodies(&Vec::from_iter(leaving.into_iter().map(body_slot)))?;
        if state.desc.gravity != saved.desc.gravity {
            backend.set_gravity(saved.desc.gravity);
        }

        *state = RigidState { changes, ..saved.clone() };
        let entering = enabled(state);
        self.give_to_engine(&entering, |backend, specs| backend.create_bodies(specs))?;
        entering.into_iter().try_for_each(|id| self.send_ignored_pairs(id))
    }
}

impl RigidState {
    /// Adds the bodies that the engine would hold otherwise in `other`, a clone at another time.
    fn add_differing_bodies(&self, other: &Self, bodies: &mut SlotSet) {
        for slot in self.bodies.changed_from(&other.bodies) {
            if self.bodies.at(slot) != other.bodies.at(slot) {
                bodies.set(slot, true);
            }
        }
        for slot in self.colliders.changed_from(&other.colliders) {
            let both = [self, other].map(|state| state.colliders.at(slot));
            if both[0] != both[1] {
                both.iter().flatten().for_each(|(_, it)| bodies.set(it.body.index(), true));
            }
        }
        for [first, second] in [[self, other], [other, self]] {
            first.ignored.without(&second.ignored).for_each(|body| bodies.set(body.0, true));
        }
        self.bodies.with_unsent_mass().into_iter().for_each(|body| bodies.set(body.index(), true));
    }
}
