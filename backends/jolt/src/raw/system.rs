//! One Jolt world: its layers, its memory and the upkeep of its broad phase.

use std::sync::{Mutex, PoisonError};

use anyphys_core::{Result, WorldDesc};
use glam::Vec3;
use oxijolt_sys::*;

use super::ids::BodyIds;
use super::jobs::Jobs;
use super::step::Stepper;
use crate::failure;

unsafe extern "C" {
    fn anyphys_jolt_can_allocate(bytes: u64) -> bool;
}

/// joltc lists its systems in a global map that has no lock of its own.
static LIFECYCLE: Mutex<()> = Mutex::new(());

/// Additions to the broad phase that are always allowed between two rebuilds.
const ADDITIONS: u32 = 1024;

/// The object layers. Each has a broad-phase tree of the same number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub(crate) enum Layer {
    /// Fixed bodies.
    Fixed,
    /// Kinematic, dynamic and soft bodies.
    Moving,
    /// Bodies with no collider but sensors: they touch nothing.
    Intangible,
}

/// A `PhysicsSystem` with all that a step needs. Dropping it frees the bodies still in it.
pub(crate) struct System {
    pointer: *mut JPH_PhysicsSystem,
    pub(super) stepper: Stepper,
    pub(super) jobs: Jobs,
    /// Every body, guests too, takes its id from here and releases it when it is destroyed.
    pub(crate) ids: BodyIds,
    /// Bodies put into the broad phase since its last full rebuild.
    added: u32,
    /// Separate additions since then or since the last step.
    pub(super) unbalanced: u32,
}

// SAFETY: Jolt keeps no state on the thread that made a system.
unsafe impl Send for System {}
// SAFETY: all that takes `&self` only reads the world.
unsafe impl Sync for System {}

impl System {
    /// `desc` must be validated.
    pub(crate) fn new(desc: &WorldDesc) -> Result<Self> {
        super::start::initialize()?;
        // The broad phase sizes its pool of nodes by this, and aborts when that runs out. The
        // spare quarter covers what `prepare_to_add` lets pile up; guests need ids too.
        let max_bodies = desc.max_bodies + desc.max_bodies / 4 + 4 * ADDITIONS;
        // SAFETY: Jolt is started.
        if !unsafe { anyphys_jolt_can_allocate((1 << 20) + 48 * u64::from(max_bodies)) } {
            return Err(failure(format_args!("there is no memory for {} bodies", desc.max_bodies)));
        }
        let pointer = create(max_bodies);
        let mut system = Self {
            pointer,
            // SAFETY: the system is alive for every step, since both are dropped together.
            stepper: unsafe { Stepper::new(pointer, desc) },
            jobs: Jobs::new(desc.thread_count()),
            ids: BodyIds::default(),
            added: 0,
            unbalanced: 0,
        };
        system.set_gravity(desc.gravity);
        Ok(system)
    }

    /// The system, for raw calls. Those that change it need `&mut` access to its owner.
    pub(crate) fn as_ptr(&self) -> *mut JPH_PhysicsSystem {
        self.pointer
    }

    pub(crate) fn set_gravity(&mut self, gravity: Vec3) {
        let gravity = JPH_Vec3 { x: gravity.x, y: gravity.y, z: gravity.z };
        // SAFETY: the system is alive and held exclusively.
        unsafe { JPH_PhysicsSystem_SetGravity(self.pointer, &gravity) }
    }

    /// Call before putting `count` bodies into the broad phase, or into another layer.
    ///
    /// Each addition deepens a tree and takes nodes that removal does not give back. A step
    /// rebalances trees, but not one that has been emptied. Counting, not timing, keeps runs equal.
    pub(crate) fn prepare_to_add(&mut self, count: u32) {
        let bodies = self.body_count();
        if self.added + count > ADDITIONS.max(bodies.saturating_sub(count) / 2)
            || self.unbalanced >= ADDITIONS.max(bodies / 16)
        {
            self.rebuild_broad_phase();
        }
        self.added += count;
        self.unbalanced += 1;
    }

    pub(crate) fn rebuild_broad_phase(&mut self) {
        // SAFETY: the system is alive and held exclusively.
        super::with_stack(|| unsafe { JPH_PhysicsSystem_OptimizeBroadPhase(self.pointer) });
        (self.added, self.unbalanced) = (0, 0);
    }

    /// With fewer awake bodies, waking other threads costs more than it saves.
    pub(super) fn is_worth_threads(&self) -> bool {
        // SAFETY: the system is alive.
        let awake = |kind| unsafe { JPH_PhysicsSystem_GetNumActiveBodies(self.pointer, kind) };
        awake(JPH_BodyType_Rigid) >= 32 || awake(JPH_BodyType_Soft) > 0
    }

    pub(super) fn body_count(&self) -> u32 {
        // SAFETY: the system is alive.
        unsafe { JPH_PhysicsSystem_GetNumBodies(self.pointer) }
    }
}

impl Drop for System {
    fn drop(&mut self) {
        let _guard = LIFECYCLE.lock().unwrap_or_else(PoisonError::into_inner);
        // SAFETY: it is owned and not used again, and the lock guards joltc's map.
        unsafe { JPH_PhysicsSystem_Destroy(self.pointer) }
    }
}

fn create(max_bodies: u32) -> *mut JPH_PhysicsSystem {
    const LAYERS: u32 = Layer::Intangible as u32 + 1;

    let _guard = LIFECYCLE.lock().unwrap_or_else(PoisonError::into_inner);
    // SAFETY: every layer is below `LAYERS`, the system takes over the three tables, and the lock
    // guards joltc's map.
    unsafe {
        let trees = JPH_BroadPhaseLayerInterfaceTable_Create(LAYERS, LAYERS);
        for layer in 0..LAYERS {
            JPH_BroadPhaseLayerInterfaceTable_MapObjectToBroadPhaseLayer(trees, layer, layer as u8);
        }
        let pairs = JPH_ObjectLayerPairFilterTable_Create(LAYERS);
        for other in [Layer::Fixed, Layer::Moving] {
            JPH_ObjectLayerPairFilterTable_EnableCollision(
                pairs,
                Layer::Moving as u32,
                other as u32,
            );
        }
        JPH_PhysicsSystem_Create(&JPH_PhysicsSystemSettings {
            maxBodies: max_bodies,
            // `cpp/workarounds/dropped_contacts.cpp` grows these.
            maxBodyPairs: 4,
            maxContactConstraints: 4,
            broadPhaseLayerInterface: trees,
            objectLayerPairFilter: pairs,
            objectVsBroadPhaseLayerFilter: JPH_ObjectVsBroadPhaseLayerFilterTable_Create(
                trees, LAYERS, pairs, LAYERS,
            ),
            ..std::mem::zeroed()
        })
    }
}
