//! Materials, which PhysX keeps in one table for the whole process.
//!
//! The table holds 65,535, so equal materials are shared. PhysX reallocates it while other threads
//! may read it, so whatever reads it holds [`lock_table`]: making, releasing or changing a shape,
//! and starting a step.

use std::collections::BTreeMap;
use std::ptr::NonNull;
use std::sync::{Arc, PoisonError, RwLock, Weak};

use anyphys_core::validate::Validate;
use anyphys_core::{CombineRule, Material, Result};
use physx_sys::{self as px, PxCombineMode, PxMaterial, PxMaterialFlag};

use crate::failure;
use crate::sdk::Sdk;

/// Friction, static friction and restitution as bits, and their two rules.
type Key = ([u32; 3], [CombineRule; 2]);

static TABLE: RwLock<BTreeMap<Key, Weak<SharedMaterial>>> = RwLock::new(BTreeMap::new());

/// Keeps PhysX's table of materials in place. Drop no [`SharedMaterial`] while holding it.
pub(crate) fn lock_table() -> impl Sized {
    TABLE.read().unwrap_or_else(PoisonError::into_inner)
}

/// A material that never changes. It must outlive the shapes that use it.
pub(crate) struct SharedMaterial {
    raw: NonNull<PxMaterial>,
    key: Key,
}

// SAFETY: the material is only read, and it is released under the table's lock.
unsafe impl Send for SharedMaterial {}
// SAFETY: as for `Send`.
unsafe impl Sync for SharedMaterial {}

impl SharedMaterial {
    pub(crate) fn get(sdk: &Sdk, material: &Material) -> Result<Arc<Self>> {
        let Material { friction, restitution, friction_combine, restitution_combine, .. } =
            material.validated()?;
        let at_rest = material.static_friction.unwrap_or(friction);
        let key = (
            [friction, at_rest, restitution].map(f32::to_bits),
            [friction_combine, restitution_combine],
        );
        let find = |table: &BTreeMap<Key, Weak<Self>>| table.get(&key).and_then(Weak::upgrade);
        if let Some(shared) = find(&TABLE.read().unwrap_or_else(PoisonError::into_inner)) {
            return Ok(shared);
        }
        let mut table = TABLE.write().unwrap_or_else(PoisonError::into_inner);
        if let Some(shared) = find(&table) {
            return Ok(shared);
        }

        let modes = [mode(friction_combine)?, mode(restitution_combine)?];
        // SAFETY: the table is locked for writing, and the material is checked before its use.
        let raw = unsafe {
            let raw =
                px::PxPhysics_createMaterial_mut(sdk.physics(), at_rest, friction, restitution);
            let raw = NonNull::new(raw).ok_or_else(|| {
                failure("it holds 65,535 different materials, and all are in use")
            })?;
            px::PxMaterial_setFrictionCombineMode_mut(raw.as_ptr(), modes[0]);
            px::PxMaterial_setRestitutionCombineMode_mut(raw.as_ptr(), modes[1]);
            // Without it a patch with two friction anchors grips twice as hard.
            px::PxMaterial_setFlag_mut(raw.as_ptr(), PxMaterialFlag::ImprovedPatchFriction, true);
            raw
        };
        let shared = Arc::new(Self { raw, key });
        table.insert(key, Arc::downgrade(&shared));
        Ok(shared)
    }

    #[inline]
    pub(crate) fn raw(&self) -> *mut PxMaterial {
        self.raw.as_ptr()
    }
}

impl Drop for SharedMaterial {
    fn drop(&mut self) {
        let mut table = TABLE.write().unwrap_or_else(PoisonError::into_inner);
        // Another thread may have put a new material under this key already.
        if table.get(&self.key).is_some_and(|entry| entry.strong_count() == 0) {
            table.remove(&self.key);
        }
        // SAFETY: this gives up the reference from its creation, with the table locked for writing.
        unsafe { px::PxRefCounted_release_mut(self.raw().cast()) };
    }
}

/// PhysX ranks its modes in the same order.
fn mode(rule: CombineRule) -> Result<PxCombineMode> {
    Ok(match rule {
        CombineRule::Average => PxCombineMode::Average,
        CombineRule::Min => PxCombineMode::Min,
        CombineRule::Multiply => PxCombineMode::Multiply,
        CombineRule::Max => PxCombineMode::Max,
        _ => return Err(failure(format_args!("the backend does not know {rule:?}"))),
    })
}
