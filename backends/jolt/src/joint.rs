//! Joints: the Rust side of `cpp/joint.cpp`.

mod coupling;
pub(crate) mod rollback;

use std::ffi::c_void;
use std::ptr::{NonNull, null_mut};

use anyphys_core::backend::{BodySlot, Constraint, JointBackend, JointSlot, JointSpec, SlotMap};
use anyphys_core::{Capability, Reaction, Result, Support};
use glam::Vec3;
use oxijolt_sys::{JPH_Body, JPH_PhysicsSystem};
use smallvec::SmallVec;

use self::coupling::Coupling;
use crate::body::check_pose;
use crate::raw::RawPose;
use crate::{JoltBackend, failure};

#[repr(C)]
struct RawSpec {
    frames: [RawPose; 2],
    constraint: Constraint,
}

impl From<&JointSpec> for RawSpec {
    fn from(spec: &JointSpec) -> Self {
        Self { frames: spec.frames.each_ref().map(RawPose::from), constraint: spec.constraint }
    }
}

type Handle = NonNull<c_void>;

#[expect(improper_ctypes, reason = "the C++ is compiled against these very types")]
unsafe extern "C" {
    fn anyphys_jolt_create_joint(
        world: *mut JPH_PhysicsSystem,
        slot: u32,
        first: *mut JPH_Body,
        second: *mut JPH_Body,
        spec: &RawSpec,
        adapts_iterations: bool,
    ) -> Handle;
    fn anyphys_jolt_update_joint(joint: Handle, spec: &RawSpec);
    fn anyphys_jolt_refresh_joint(joint: Handle);
    fn anyphys_jolt_destroy_joint(world: *mut JPH_PhysicsSystem, joint: Handle);
    fn anyphys_jolt_joint_reaction(joint: Handle, force: &mut Vec3, torque: &mut Vec3);
}

/// A constraint that the system owns. Its bodies outlive it: see [`holds_body`].
struct Joint {
    handle: Handle,
    spec: JointSpec,
}

// SAFETY: a constraint belongs to no thread.
unsafe impl Send for Joint {}
// SAFETY: it is changed only through `&mut`.
unsafe impl Sync for Joint {}

impl Joint {
    fn set(&mut self, spec: JointSpec) {
        self.spec = JointSpec::new(self.spec.first, self.spec.second, spec.frames, spec.constraint);
        // SAFETY: the constraint and its bodies are alive, and no step is running.
        unsafe { anyphys_jolt_update_joint(self.handle, &RawSpec::from(&spec)) };
    }
}

/// The joints of one world.
#[derive(Default)]
pub(crate) struct Joints {
    joints: SlotMap<JointSlot, Joint>,
    couplings: SlotMap<JointSlot, Coupling>,
    /// The joints and couplings of each body that has any.
    of_body: SlotMap<BodySlot, SmallVec<[JointSlot; 4]>>,
}

impl Joints {
    fn check_free(&self, slot: JointSlot) -> Result<()> {
        self.joints.check_free(slot).and_then(|()| self.couplings.check_free(slot))
    }

    fn hold(&mut self, bodies: impl Iterator<Item = BodySlot>, slot: JointSlot) {
        for body in bodies {
            let mut slots = self.of_body.remove(body).unwrap_or_default();
            slots.push(slot);
            self.of_body.insert(body, slots);
        }
    }

    fn release(&mut self, bodies: impl Iterator<Item = BodySlot>, slot: JointSlot) {
        for body in bodies {
            let mut slots = self.of_body.remove(body).unwrap_or_default();
            slots.retain(|other| *other != slot);
            if !slots.is_empty() {
                self.of_body.insert(body, slots);
            }
        }
    }
}

#[expect(clippy::wildcard_enum_match_arm, reason = "a test checks the answer for every capability")]
pub(crate) fn support(capability: Capability) -> Support {
    match capability {
        Capability::Joints
        | Capability::JointMotors
        | Capability::SoftJointLimits
        | Capability::MinimumDistance
        | Capability::SwingTwistJoints
        | Capability::SixDofJoints
        | Capability::PulleyJoints => Support::NATIVE,
        Capability::GearJoints | Capability::RackAndPinionJoints => Support::native(
            "The backend gives Jolt's solver the row, since Jolt's own gear passes torque on at 1:1.",
        ),
        Capability::MimicJoints | Capability::Tendons => Support::emulated(
            "The backend gives Jolt's solver one row across the bodies of all the joints.",
        ),
        Capability::Articulations => {
            Support::unsupported("Jolt has no solver in reduced coordinates.")
        }
        _ => Support::unsupported("The Jolt backend does not provide it."),
    }
}

impl JointBackend for JoltBackend {
    fn create_joint(&mut self, slot: JointSlot, spec: &JointSpec) -> Result<()> {
        self.joints.check_free(slot)?;
        if spec.first == Some(spec.second) {
            return Err(failure("a joint needs two bodies"));
        }
        spec.frames.iter().try_for_each(check_pose)?;
        let first = spec.first.map(|first| self.tables.body(first)).transpose()?;
        let first = first.map_or(null_mut(), |body| body.raw.as_ptr());
        let second = self.tables.body(spec.second)?.raw.as_ptr();
        // SAFETY: the bodies are alive and of this system, and no step is running.
        let handle = unsafe {
            anyphys_jolt_create_joint(
                self.system.as_ptr(),
                slot.0,
                first,
                second,
                &spec.into(),
                self.adapts_iterations,
            )
        };
        self.joints.joints.insert(slot, Joint { handle, spec: *spec });
        self.joints.hold(spec.first.into_iter().chain([spec.second]), slot);
        Ok(())
    }

    fn update_joint(&mut self, slot: JointSlot, spec: &JointSpec) -> Result<()> {
        spec.frames.iter().try_for_each(check_pose)?;
        self.joints.joints.find_mut(slot)?.set(*spec);
        Ok(())
    }

    fn remove_joint(&mut self, slot: JointSlot) -> Result<()> {
        let Joint { handle, spec } = self.joints.joints.take(slot)?;
        // SAFETY: the constraint is in this system, and nothing else names it.
        unsafe { anyphys_jolt_destroy_joint(self.system.as_ptr(), handle) };
        self.joints.release(spec.first.into_iter().chain([spec.second]), slot);
        Ok(())
    }

    fn joint_reaction(&self, slot: JointSlot) -> Reaction {
        let (mut force, mut torque) = (Vec3::ZERO, Vec3::ZERO);
        if let Some(joint) = self.joints.joints.get(slot) {
            // SAFETY: the constraint and its bodies are alive, and the call only reads them.
            unsafe { anyphys_jolt_joint_reaction(joint.handle, &mut force, &mut torque) };
        }
        Reaction::new(force, torque)
    }
}

/// Whether something here points to the body, which then must not be removed.
pub(crate) fn holds_body(backend: &JoltBackend, body: BodySlot) -> bool {
    backend.joints.of_body.contains(body)
}

/// Builds a body's constraints anew, since they follow from its mass and its centre of mass.
pub(crate) fn rebuild_on(backend: &mut JoltBackend, body: BodySlot) {
    let Joints { joints, of_body, .. } = &backend.joints;
    for joint in of_body.get(body).into_iter().flatten().filter_map(|&slot| joints.get(slot)) {
        // SAFETY: the constraint and its bodies are alive, and no step is running.
        unsafe { anyphys_jolt_refresh_joint(joint.handle) };
    }
}

/// The rigid bodies have been moved by `-offset` already.
pub(crate) fn shift_origin(backend: &mut JoltBackend, offset: Vec3) {
    for (_, joint) in backend.joints.joints.iter_mut() {
        joint.set(joint.spec.shifted(offset));
    }
}
