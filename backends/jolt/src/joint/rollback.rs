//! Brings the joints back to those of a saved state. Their impulses follow with Jolt's own state.

use std::sync::Arc;

use anyphys_core::Result;
use anyphys_core::backend::{
    BodySlot, CouplingBackend, CouplingSpec, JointBackend, JointSlot, JointSpec, SlotMap,
};

use super::coupling::bodies_of;
use crate::JoltBackend;

#[derive(Default)]
pub(crate) struct Saved {
    joints: SlotMap<JointSlot, JointSpec>,
    couplings: SlotMap<JointSlot, Arc<CouplingSpec>>,
}

pub(crate) fn save(backend: &JoltBackend) -> Saved {
    let mut saved = Saved::default();
    for (slot, joint) in backend.joints.joints.iter() {
        saved.joints.insert(slot, joint.spec);
    }
    for (slot, coupling) in backend.joints.couplings.iter() {
        saved.couplings.insert(slot, coupling.spec.clone());
    }
    saved
}

/// Removes the joints that differ from the saved ones, or whose bodies are about to go.
pub(crate) fn discard(
    backend: &mut JoltBackend,
    saved: &Saved,
    is_doomed: impl Fn(BodySlot) -> bool,
) -> Result<()> {
    let stale = backend.joints.joints.iter().filter(|(slot, joint)| {
        let spec = &joint.spec;
        saved.joints.get(*slot) != Some(spec)
            || spec.first.is_some_and(&is_doomed)
            || is_doomed(spec.second)
    });
    let stale: Vec<_> = stale.map(|(slot, _)| slot).collect();
    stale.into_iter().try_for_each(|slot| backend.remove_joint(slot))?;

    let stale = backend.joints.couplings.iter().filter(|(slot, coupling)| {
        saved.couplings.get(*slot) != Some(&coupling.spec)
            || bodies_of(&coupling.spec).any(&is_doomed)
    });
    let stale: Vec<_> = stale.map(|(slot, _)| slot).collect();
    stale.into_iter().try_for_each(|slot| backend.remove_coupling(slot))
}

/// Creates the saved joints that are missing.
pub(crate) fn remake(backend: &mut JoltBackend, saved: &Saved) -> Result<()> {
    for (slot, spec) in saved.joints.iter() {
        if !backend.joints.joints.contains(slot) {
            backend.create_joint(slot, spec)?;
        }
    }
    for (slot, spec) in saved.couplings.iter() {
        if !backend.joints.couplings.contains(slot) {
            backend.create_coupling(slot, spec)?;
        }
    }
    Ok(())
}
