//! Brings the soft bodies back to those of a saved state. Their vertices follow with Jolt's own.

use std::sync::Arc;

use anyphys_core::Result;
use anyphys_core::backend::{SlotMap, SoftBodyBackend, SoftBodySlot, SoftModel};

use super::{RawSoftBody, SOFT, SoftBody};
use crate::{JoltBackend, failure};

pub(crate) type Saved = SlotMap<SoftBodySlot, SavedBody>;

pub(crate) struct SavedBody {
    id: u32,
    model: Arc<SoftModel>,
    pressure: f32,
    first_inverse_masses: Arc<[f32]>,
    inverse_masses: Arc<[f32]>,
}

pub(crate) fn save(backend: &JoltBackend) -> Saved {
    let mut saved = Saved::default();
    for (slot, body) in backend.soft_bodies.0.iter() {
        let body = SavedBody {
            id: body.raw.id(),
            model: body.model.clone(),
            pressure: body.pressure,
            first_inverse_masses: body.first_inverse_masses.clone(),
            inverse_masses: body.inverse_masses.clone(),
        };
        saved.insert(slot, body);
    }
    saved
}

/// Jolt's ids of the soft bodies.
pub(crate) fn ids(backend: &JoltBackend) -> Vec<u32> {
    backend.soft_bodies.0.iter().map(|(_, body)| body.raw.id()).collect()
}

/// Removes the soft bodies that are not the saved ones.
pub(crate) fn discard(backend: &mut JoltBackend, saved: &Saved) -> Result<()> {
    // Each creation allocates its own first inverse masses, so they identify it.
    let stale = backend.soft_bodies.0.iter().filter(|(slot, body)| {
        let first = saved.get(*slot).map(|saved| &saved.first_inverse_masses);
        !first.is_some_and(|first| Arc::ptr_eq(first, &body.first_inverse_masses))
    });
    let stale: Vec<_> = stale.map(|(slot, _)| slot).collect();
    stale.into_iter().try_for_each(|slot| backend.remove_soft_body(slot))
}

/// Creates the saved soft bodies that are missing, and gives all their saved holds and pressure.
pub(crate) fn remake(backend: &mut JoltBackend, saved: &Saved) -> Result<()> {
    for (slot, saved) in saved.iter() {
        let mut body = match backend.soft_bodies.0.remove(slot) {
            Some(body) => body,
            None => create(backend, slot, saved)?,
        };
        body.pressure = saved.pressure;
        if !Arc::ptr_eq(&body.inverse_masses, &saved.inverse_masses) {
            body.inverse_masses = saved.inverse_masses.clone();
            body.raw.set_inverse_masses(&body.inverse_masses);
        }
        backend.soft_bodies.0.insert(slot, body);
    }
    Ok(())
}

fn create(backend: &mut JoltBackend, slot: SoftBodySlot, saved: &SavedBody) -> Result<SoftBody> {
    let (model, first) = (saved.model.clone(), &saved.first_inverse_masses);
    let user_data = SOFT | u64::from(slot.0);
    backend.system.ids.put_back(saved.id);
    let raw =
        RawSoftBody::new(&mut backend.system, &model, model.mesh.vertices(), first, user_data);
    Ok(SoftBody {
        raw: raw.ok_or_else(|| failure("it could not bring a soft body back"))?,
        model,
        pressure: saved.pressure,
        first_inverse_masses: first.clone(),
        inverse_masses: first.clone(),
    })
}
