//! Which bodies are awake, and putting them to sleep.

use anyphys_core::Pose;
use anyphys_core::backend::{BodyMotion, BodySlot, StepOutput};
use glam::Vec3;
use rapier3d::prelude::RigidBody;

use crate::simulation::{Simulation, body_slot, from_engine};

/// What the `World` believes of a body.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wakefulness {
    Asleep,
    Awake,
    /// Awake and in the output already, while that is being written.
    Reported,
}

/// The lists that keep a step's cost to what moved. They may name a body twice, or a removed one.
#[derive(Clone, Default)]
pub(crate) struct Activity {
    awake: Vec<BodySlot>,
    /// See `workarounds/woken_sleepers.rs`.
    pub(crate) dozing: Vec<BodySlot>,
    /// Whether `awake` may name a body that counts as asleep.
    has_dozed: bool,
    /// Whether Rapier is about to wake sleepers for a change that should not.
    disturbed: bool,
}

impl Activity {
    pub(crate) fn awake(&self) -> &[BodySlot] {
        &self.awake
    }

    pub(crate) fn awake_count(&self) -> usize {
        self.awake.len()
    }

    pub(crate) fn disturb(&mut self) {
        self.disturbed = true;
    }

    pub(crate) fn take_disturbed(&mut self) -> bool {
        std::mem::take(&mut self.disturbed)
    }
}

impl Simulation {
    /// Wakes a body with its island, and restarts its countdown to sleep.
    pub(crate) fn wake(&mut self, body: BodySlot) {
        let Some(entry) = self.body_entries.get_mut(body) else { return };
        if self.bodies[entry.handle].is_fixed() {
            return;
        }
        self.islands.wake_up(&mut self.bodies, entry.handle, true);
        if entry.wakefulness == Wakefulness::Asleep {
            entry.wakefulness = Wakefulness::Awake;
            self.activity.awake.push(body);
        }
    }

    pub(crate) fn put_to_sleep(&mut self, body: BodySlot) {
        let Some(entry) = self.body_entries.get_mut(body) else { return };
        let engine_body = &mut self.bodies[entry.handle];
        if engine_body.is_dynamic() {
            engine_body.set_linvel(Vec3::ZERO, false);
            engine_body.set_angvel(Vec3::ZERO, false);
            entry.wakefulness = Wakefulness::Asleep;
            self.activity.dozing.push(body);
            self.activity.has_dozed = true;
        }
    }

    /// Lists the bodies that are awake, and those that were until this step.
    pub(crate) fn report_motion(&mut self, output: &mut StepOutput) {
        let awake = &mut self.activity.awake;
        let (start, mut is_same) = (output.moved.len(), true);
        for body in self.islands.active_bodies().map(|handle| &self.bodies[handle]) {
            if let Some(slot) = body_slot(body) {
                is_same &= awake.get(output.moved.len() - start) == Some(&slot);
                output.moved.push(motion(slot, body));
            }
        }
        // In most steps nothing wakes or falls asleep, and no entry need be touched.
        if is_same && awake.len() == output.moved.len() - start && !self.activity.has_dozed {
            return;
        }
        self.activity.has_dozed = false;
        let still_awake = start..output.moved.len();
        for motion in &output.moved[still_awake.clone()] {
            self.set_wakefulness(motion.body, Wakefulness::Reported);
        }
        for index in 0..self.activity.awake.len() {
            let slot = self.activity.awake[index];
            let Some(entry) = self.body_entries.get(slot) else { continue };
            if entry.wakefulness == Wakefulness::Awake {
                output.moved.push(motion(slot, &self.bodies[entry.handle]));
                self.set_wakefulness(slot, Wakefulness::Asleep);
            }
        }
        self.activity.awake.clear();
        for motion in &output.moved[still_awake] {
            self.activity.awake.push(motion.body);
            self.set_wakefulness(motion.body, Wakefulness::Awake);
        }
    }

    fn set_wakefulness(&mut self, body: BodySlot, wakefulness: Wakefulness) {
        if let Some(entry) = self.body_entries.get_mut(body) {
            entry.wakefulness = wakefulness;
        }
    }
}

#[inline]
fn motion(slot: BodySlot, body: &RigidBody) -> BodyMotion {
    // Rapier disables a body that became non-finite, and hides that behind its last good pose.
    if !body.is_enabled() {
        return BodyMotion::new(slot, Pose::from(Vec3::NAN), Vec3::NAN, Vec3::NAN, false);
    }
    let pose = from_engine(body.position());
    BodyMotion::new(slot, pose, body.linvel(), body.angvel(), body.is_sleeping())
}
