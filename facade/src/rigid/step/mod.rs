//! What a step does to rigid bodies, stage by stage. [`World::step`](crate::World::step) has the order.

mod forces;
mod read_back;
mod report;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use self::report::Reports;
pub use self::report::{MovedBody, Step, StepStatistics};
use super::{AsBackend, Load, Rigid, RigidState};
use crate::backend::{Backend, BodySlot, StepOutput};
use crate::store::{ColliderPair, SlotSet};
use crate::{BodyId, Result};

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Clock {
    /// The time of steps that were too short to run, which the next step adds to its own.
    pub(crate) carried: f32,
    pub(crate) steps: u64,
    pub(crate) time: f64,
}

/// Memory that steps reuse. Nothing in it outlasts a step.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    output: StepOutput,
    reports: Reports,
    /// The loads of the present substep.
    loads: FxHashMap<BodySlot, Load>,
    loaded: SlotSet,
    /// The bodies that moved in this step so far.
    pub(super) moved: SlotSet,
    /// The bodies that were awake all through the last substep.
    stayed_awake: SlotSet,
    pub(super) bodies: Vec<BodyId>,
    pub(super) pairs: Vec<ColliderPair>,
}

/// What it takes to run one substep of the engine, or to correct it.
pub(crate) struct EngineStep<'a> {
    pub(crate) state: &'a RigidState,
    pub(crate) loads: &'a FxHashMap<BodySlot, Load>,
    pub(crate) backend: &'a mut dyn Backend,
    /// Empty, for what the substep moves and finds.
    pub(crate) output: &'a mut StepOutput,
    /// The bodies that the shared stage, and not the engine, stepped when they last moved.
    pub(crate) on_stage: &'a mut SlotSet,
}

impl Rigid {
    /// Refuses a step in which too many bodies lie in one another. `on_query` is told before the
    /// engine is asked.
    pub(crate) fn check_crowding(&mut self, on_query: impl Fn()) -> Result<()> {
        if !self.state.bodies.placed.is_empty() {
            let backend = || {
                on_query();
                self.backend.get()
            };
            self.state.bodies.placed.check(&self.state, backend)?;
            self.state.bodies.placed.clear();
        }
        Ok(())
    }

    pub(crate) fn begin_step(&mut self) {
        self.scratch.moved.clear();
    }

    pub(crate) fn begin_substep(&mut self) {
        self.scratch.loads.clear();
        self.state.bodies.gravities.begin_substep();
    }

    /// The bodies that moved in this step so far.
    pub(crate) fn moved(&self) -> &SlotSet {
        &self.scratch.moved
    }

    /// Hands `step` what it needs to fill in a substep's output. Returns whether the engine left
    /// contacts out.
    pub(crate) fn step_engine(
        &mut self,
        step: impl FnOnce(EngineStep<'_>) -> Result<()>,
    ) -> Result<bool> {
        let Scratch { output, loads, .. } = &mut self.scratch;
        output.clear();
        output.moved.reserve(self.state.bodies.awake().len());
        let mut on_stage = std::mem::take(&mut self.state.on_stage);
        let (state, backend) = (&self.state, self.backend.get_mut());
        let stepped = step(EngineStep { state, loads, backend, output, on_stage: &mut on_stage });
        self.state.on_stage = on_stage;
        stepped.map(|()| output.contacts_dropped)
    }

    /// Takes in the contact points of a substep of `dt` seconds, before it is read back.
    pub(crate) fn track_contacts(&mut self, dt: f32) {
        self.state.observe_contacts(&mut self.scratch.output.contacts, dt);
    }

    /// Raises the contact events of the step.
    pub(crate) fn report_contacts(&mut self) {
        self.state.report_contacts(&self.scratch.stayed_awake);
    }

    /// Counts a step of `dt` seconds, of which `carried` wait for the next one.
    pub(crate) fn end_step(&mut self, dt: f32, carried: f32) {
        self.state.bodies.loads.clear();
        let Clock { steps, time, .. } = self.state.clock;
        self.state.clock =
            Clock { carried, steps: steps.wrapping_add(1), time: time + f64::from(dt) };
    }
}
