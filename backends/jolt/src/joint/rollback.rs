//! Brings the joints back to those of a saved state. Their impulses follow with Jolt's own state.

use anyphys_core::Result;
use anyphys_core::backend::{BodySlot, JointBackend, JointSlot, JointSpec, SlotMap};

use crate::JoltBackend;

pub(crate) type Saved = SlotMap<JointSlot, JointSpec>;

pub(crate) fn save(backend: &JoltBackend) -> Saved {
    let mut saved = Saved::default();
    for (slot, joint) in backend.joints.joints.iter() {
        saved.insert(slot, joint.spec);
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
        saved.get(*slot) != Some(spec)
            || spec.first.is_some_and(&is_doomed)
            || is_doomed(spec.second)
    });
    let stale: Vec<_> = stale.map(|(slot, _)| slot).collect();
    stale.into_iter().try_for_each(|slot| backend.remove_joint(slot))
}

/// Creates the saved joints that are missing.
pub(crate) fn remake(backend: &mut JoltBackend, saved: &Saved) -> Result<()> {
    for (slot, spec) in saved.iter() {
        if !backend.joints.joints.contains(slot) {
            backend.create_joint(slot, spec)?;
        }
    }
    Ok(())
}
