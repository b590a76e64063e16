//! Joints: the Rust side of `cpp/joint.cpp`.

use std::ffi::c_void;
use std::ptr::{NonNull, null_mut};

use anyphys_core::backend::{BodySlot, Constraint, JointBackend, JointSlot, JointSpec};
use anyphys_core::backend::{SlotMap, StepOutput};
use anyphys_core::{Capability, Reaction, Result, Support};
use glam::Vec3;
use physx_sys::{PxRigidActor, PxScene, PxSolverType, PxTransform};

use crate::convert::{finite_pose, to_transform};
use crate::{PhysXBackend, failure};

#[repr(C)]
struct RawSpec {
    frames: [PxTransform; 2],
    constraint: Constraint,
    may_be_redundant: bool,
}

impl RawSpec {
    fn new(spec: &JointSpec) -> Result<Self> {
        spec.frames.iter().try_for_each(finite_pose)?;
        Ok(Self {
            frames: spec.frames.each_ref().map(to_transform),
            constraint: spec.constraint,
            may_be_redundant: spec.constraint.may_be_redundant(),
        })
    }
}

type Handle = NonNull<c_void>;

#[expect(improper_ctypes, reason = "the C++ is compiled against these very types")]
unsafe extern "C" {
    fn anyphys_physx_create_joint(
        scene: *mut PxScene,
        first: *mut PxRigidActor,
        second: *mut PxRigidActor,
        spec: &RawSpec,
        damping_share: f32,
    ) -> Option<Handle>;
    fn anyphys_physx_update_joint(joint: Handle, spec: &RawSpec);
    fn anyphys_physx_destroy_joint(joint: Handle);
    fn anyphys_physx_joint_reaction(joint: Handle, force: &mut Vec3, torque: &mut Vec3);
}

/// A live constraint of an idle scene. Its actors outlive it: see [`holds_body`].
struct Joint {
    handle: Handle,
    bodies: [Option<BodySlot>; 2],
}

impl Drop for Joint {
    fn drop(&mut self) {
        // SAFETY: the constraint is alive and owned here.
        unsafe { anyphys_physx_destroy_joint(self.handle) };
    }
}

/// The joints of a scene.
#[derive(Default)]
pub(crate) struct Joints {
    joints: SlotMap<JointSlot, Joint>,
    /// How many joints hold each body.
    holders: SlotMap<BodySlot, u32>,
    /// The length of the scene's last step, by which PhysX divides every stored impulse.
    last_dt: f32,
    /// For each jointed body, the length of the last step in which it moved.
    solved_dt: SlotMap<BodySlot, (u64, f32)>,
    steps: u64,
}

#[expect(clippy::wildcard_enum_match_arm, reason = "a test checks the answer for every capability")]
pub(crate) fn support(capability: Capability) -> Support {
    match capability {
        Capability::Joints => Support::native("Each is a `PxConstraint` with the backend's rows."),
        Capability::JointMotors
        | Capability::SoftJointLimits
        | Capability::MinimumDistance
        | Capability::SwingTwistJoints
        | Capability::SixDofJoints
        | Capability::GearJoints
        | Capability::RackAndPinionJoints => Support::NATIVE,
        Capability::PulleyJoints => {
            Support::native("PhysX ships none; the backend gives its solver the row.")
        }
        _ => Support::unsupported("The PhysX backend does not provide it."),
    }
}

impl JointBackend for PhysXBackend {
    fn create_joint(&mut self, slot: JointSlot, spec: &JointSpec) -> Result<()> {
        self.joints.joints.check_free(slot)?;
        let raw = RawSpec::new(spec)?;
        let first = spec.first.map(|first| self.body(first)).transpose()?.map(|body| &body.actor);
        let second = &self.body(spec.second)?.actor;
        let simulated = first.into_iter().chain([second]).any(|actor| actor.simulated().is_some());
        if !simulated || spec.first == Some(spec.second) {
            return Err(failure("a joint needs two bodies, one of them dynamic"));
        }
        let first = first.map_or(null_mut(), |actor| actor.raw());
        let share = moving_share(self, self.settings.position_iterations);
        // SAFETY: the actors are alive and in this scene, which is idle.
        let handle = unsafe {
            anyphys_physx_create_joint(self.scene.raw(), first, second.raw(), &raw, share)
        };
        let handle = handle.ok_or_else(|| failure("it could not make a joint"))?;
        let bodies = [spec.first, Some(spec.second)];
        for body in bodies.into_iter().flatten() {
            let holders = self.joints.holders.get(body).map_or(1, |count| count + 1);
            self.joints.holders.insert(body, holders);
        }
        self.joints.joints.insert(slot, Joint { handle, bodies });
        Ok(())
    }

    fn update_joint(&mut self, slot: JointSlot, spec: &JointSpec) -> Result<()> {
        let joint = self.joints.joints.find(slot)?;
        // SAFETY: the constraint and its actors are alive, and the scene is idle.
        unsafe { anyphys_physx_update_joint(joint.handle, &RawSpec::new(spec)?) };
        Ok(())
    }

    fn remove_joint(&mut self, slot: JointSlot) -> Result<()> {
        let joint = self.joints.joints.take(slot)?;
        for body in joint.bodies.into_iter().flatten() {
            match self.joints.holders.remove(body) {
                Some(count @ 2..) => drop(self.joints.holders.insert(body, count - 1)),
                _ => drop(self.joints.solved_dt.remove(body)),
            }
        }
        Ok(())
    }

    fn joint_reaction(&self, slot: JointSlot) -> Reaction {
        let Joints { joints, solved_dt, last_dt, .. } = &self.joints;
        let Some(joint) = joints.get(slot) else { return Reaction::default() };
        let solves = joint.bodies.into_iter().filter_map(|body| solved_dt.get(body?));
        let Some((_, dt)) = solves.max_by_key(|(step, _)| step) else { return Reaction::default() };
        let (mut force, mut torque) = (Vec3::ZERO, Vec3::ZERO);
        // SAFETY: the constraint and its actors are alive, and the call only reads them.
        unsafe { anyphys_physx_joint_reaction(joint.handle, &mut force, &mut torque) };
        Reaction::new(force * (last_dt / dt), torque * (last_dt / dt))
    }
}

/// The share of TGS's iterations that move the bodies, or 1 for PGS. TGS applies a spring's damping
/// once more in each of the others, and this factor undoes that.
pub(crate) fn moving_share(backend: &PhysXBackend, position_iterations: u32) -> f32 {
    // SAFETY: the scene is alive, and the call only reads it.
    let solver = unsafe { physx_sys::PxScene_getSolverType(backend.scene.raw()) };
    let all = position_iterations + backend.settings.velocity_iterations;
    if solver == PxSolverType::Tgs { position_iterations as f32 / all as f32 } else { 1.0 }
}

/// Whether a joint points to the body, which then must not be removed.
pub(crate) fn holds_body(backend: &PhysXBackend, body: BodySlot) -> bool {
    backend.joints.holders.contains(body)
}

/// Runs once `output` is complete.
pub(crate) fn after_step(backend: &mut PhysXBackend, dt: f32, output: &mut StepOutput) {
    let joints = &mut backend.joints;
    joints.last_dt = dt;
    joints.steps += 1;
    for motion in output.moved.iter().filter(|motion| joints.holders.contains(motion.body)) {
        joints.solved_dt.insert(motion.body, (joints.steps, dt));
    }
}

/// Runs before the scene, the actors and the shapes are released.
pub(crate) fn release(backend: &mut PhysXBackend) {
    backend.joints = Joints::default();
}
