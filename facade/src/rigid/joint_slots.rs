//! The engine's slots for constraints, which joints and articulations share.

use super::{AsBackend, Rigid};
use crate::Result;
use crate::backend::{Backend, JointSlot};
use crate::store::SlotSet;

#[derive(Clone, Debug, Default)]
pub(super) struct JointSlots {
    free: Vec<JointSlot>,
    used: u32,
}

impl JointSlots {
    pub(super) fn held(&self) -> impl Iterator<Item = JointSlot> {
        let mut free = SlotSet::default();
        self.free.iter().for_each(|slot| free.set(slot.0, true));
        (0..self.used).filter(move |&slot| !free.contains(slot)).map(JointSlot)
    }
}

impl Rigid {
    /// Offers a free slot to `create`, and keeps it free if that fails.
    pub(crate) fn fill_joint_slot(
        &mut self,
        create: impl FnOnce(&mut dyn Backend, JointSlot) -> Result<()>,
    ) -> Result<JointSlot> {
        let JointSlots { free, used } = &mut self.state.joint_slots;
        let slot = free.last().copied().unwrap_or(JointSlot(*used));
        create(self.backend.get_mut(), slot)?;
        *used += u32::from(free.pop().is_none());
        Ok(slot)
    }

    pub(crate) fn release_joint_slot(&mut self, slot: JointSlot) {
        self.state.joint_slots.free.push(slot);
    }

    /// Checks that `held` are just the slots that are not free.
    pub(crate) fn validate_joint_slots(&self, held: impl Iterator<Item = JointSlot>) {
        let JointSlots { free, used } = &self.state.joint_slots;
        let mut all = Vec::from_iter(held.chain(free.iter().copied()).map(|slot| slot.0));
        all.sort_unstable();
        assert!(all.into_iter().eq(0..*used), "a constraint's slot is lost, or held twice");
    }
}
