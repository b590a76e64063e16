//! Mimic joints and tendons: the Rust side of `cpp/coupling.cpp`.

use std::ffi::c_void;
use std::ptr::NonNull;
use std::sync::Arc;

use anyphys_core::backend::{
    BodySlot, CouplingBackend, CouplingSpec, CouplingTerm, Gains, JointSlot, LinkMotion,
};
use anyphys_core::internal::unlisted;
use anyphys_core::{Result, validate};
use oxijolt_sys::{JPH_Body, JPH_PhysicsSystem};

use super::Handle;
use crate::body::check_pose;
use crate::raw::RawPose;
use crate::{JoltBackend, failure};

#[repr(C)]
struct RawTerm {
    bodies: [*mut JPH_Body; 2],
    frames: [RawPose; 2],
    position: f32,
    weight: f32,
    slides: bool,
}

#[expect(improper_ctypes, reason = "the C++ is compiled against these very types")]
unsafe extern "C" {
    fn anyphys_jolt_create_coupling(
        world: *mut JPH_PhysicsSystem,
        slot: u32,
        terms: *const RawTerm,
        count: u32,
        rest: f32,
        spring: Option<&Gains>,
    ) -> NonNull<c_void>;
    fn anyphys_jolt_destroy_coupling(world: *mut JPH_PhysicsSystem, coupling: NonNull<c_void>);
}

/// A constraint that the system owns. Its bodies outlive it, as those of a joint do.
pub(super) struct Coupling {
    handle: Handle,
    pub(super) spec: Arc<CouplingSpec>,
}

// SAFETY: a constraint belongs to no thread.
unsafe impl Send for Coupling {}
// SAFETY: it is changed only through `&mut`.
unsafe impl Sync for Coupling {}

pub(super) fn bodies_of(spec: &CouplingSpec) -> impl Iterator<Item = BodySlot> {
    spec.terms.iter().flat_map(|term| term.bodies)
}

impl CouplingBackend for JoltBackend {
    fn create_coupling(&mut self, slot: JointSlot, spec: &CouplingSpec) -> Result<()> {
        self.joints.check_free(slot)?;
        let count = validate::in_range("terms.len()", spec.terms.len(), 1..=32)? as u32;
        let terms = spec.terms.iter().map(|term| self.raw_term(term));
        let terms = terms.collect::<Result<Vec<_>>>()?;
        let (world, spring) = (self.system.as_ptr(), spec.spring.as_ref());
        // SAFETY: there are `count` terms, on live bodies of this system, and no step is running.
        let handle = unsafe {
            anyphys_jolt_create_coupling(world, slot.0, terms.as_ptr(), count, spec.rest, spring)
        };
        self.joints.couplings.insert(slot, Coupling { handle, spec: Arc::new(spec.clone()) });
        self.joints.hold(bodies_of(spec), slot);
        Ok(())
    }

    fn remove_coupling(&mut self, slot: JointSlot) -> Result<()> {
        let Coupling { handle, spec } = self.joints.couplings.take(slot)?;
        // SAFETY: the constraint is in this system, and nothing else names it.
        unsafe { anyphys_jolt_destroy_coupling(self.system.as_ptr(), handle) };
        self.joints.release(bodies_of(&spec), slot);
        Ok(())
    }
}

impl JoltBackend {
    fn raw_term(&self, term: &CouplingTerm) -> Result<RawTerm> {
        term.frames.iter().try_for_each(check_pose)?;
        let slides = match term.motion {
            LinkMotion::Hinge => false,
            LinkMotion::Slider => true,
            LinkMotion::Fixed => return Err(failure("it couples only hinges and sliders")),
            _ => unlisted(),
        };
        let [parent, link] = term.bodies.map(|body| self.tables.body(body));
        Ok(RawTerm {
            bodies: [parent?.raw.as_ptr(), link?.raw.as_ptr()],
            frames: term.frames.each_ref().map(RawPose::from),
            position: term.position,
            weight: term.weight,
            slides,
        })
    }
}
