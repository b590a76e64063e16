//! Advancing a world.

mod fixed;
mod prepare;
mod read_back;
mod report;

use anyphys_core::validate;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

pub use self::fixed::FixedTimestep;
use self::report::Reports;
pub use self::report::{MovedBody, Step, StepStatistics};
use crate::backend::{BodySlot, StepOutput};
use crate::body::Load;
use crate::corrections::{Substep, Workspace};
use crate::store::{ColliderPair, SlotSet};
use crate::world::AsBackend;
use crate::{BodyId, Result, World};

/// The longest step that an engine gets, in seconds: 1/30 and some room for rounding.
const LONGEST_SUBSTEP: f32 = 0.034;
/// The shortest. Solvers divide position errors by the step, so a shorter one knocks stacks over.
const SHORTEST_SUBSTEP: f32 = 0.000_999;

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
pub(crate) struct Scratch {
    output: StepOutput,
    reports: Reports,
    workspace: Workspace,
    loads: FxHashMap<BodySlot, Load>,
    /// The bodies that moved in this step so far.
    pub(crate) moved: SlotSet,
    witnesses: SlotSet,
    pub(crate) bodies: Vec<BodyId>,
    pub(crate) pairs: Vec<ColliderPair>,
}

impl World {
    /// Advances by `dt` seconds, from 0 to 1, and returns what moved and what happened.
    ///
    /// A step of 0 does nothing. One longer than 1/30 s is split. One shorter than 1 ms moves
    /// nothing yet: its time is added to the next step. For the same result on every machine keep
    /// `dt` constant, with a [`FixedTimestep`].
    ///
    /// It is refused while hundreds of bodies have been put into one another; see
    /// [`max_contacts`](crate::WorldDesc#structfield.max_contacts).
    pub fn step(&mut self, dt: f32) -> Result<Step> {
        validate::in_range("dt", dt, 0.0..=1.0)?;
        if dt > 0.0 && !self.state.bodies.placed.is_empty() {
            self.state.bodies.placed.check(&self.state, || self.backend_to_query())?;
            self.state.bodies.placed.clear();
        }
        if self.is_recording() {
            return self.record_step(dt);
        }
        let mut statistics = StepStatistics::default();
        self.scratch.moved.clear();
        if dt > 0.0 {
            self.send_unsent_masses()?;
            let span = dt + self.state.clock.carried;
            let simulated = if span < SHORTEST_SUBSTEP { 0.0 } else { span };
            self.extensions(|extension, world| extension.before_step(world, dt, simulated))?;
            if simulated == 0.0 {
                self.turn_loads_into_impulses(dt)?;
                self.state.clock.carried = span;
            } else {
                self.state.clock.carried = 0.0;
                self.advance(span, dt / span, &mut statistics)?;
            }
            self.state.bodies.loads.clear();
            self.state.clock.steps = self.state.clock.steps.wrapping_add(1);
            self.state.clock.time += f64::from(dt);
        }
        Ok(self.report(dt > 0.0, statistics))
    }

    /// How many steps it has taken, not counting those of length 0.
    pub fn step_count(&self) -> u64 {
        self.state.clock.steps
    }

    /// The sum of their lengths, in seconds.
    pub fn time(&self) -> f64 {
        self.state.clock.time
    }

    /// Simulates `span` seconds, of which the game's loads last the share `loaded`.
    fn advance(&mut self, span: f32, loaded: f32, statistics: &mut StepStatistics) -> Result<()> {
        let wanted = self.state.desc.substeps.min((span / SHORTEST_SUBSTEP) as u32);
        statistics.substeps = wanted.max((span / LONGEST_SUBSTEP).ceil() as u32);
        let dt = span / statistics.substeps as f32;
        self.start_drives(span)?;
        for _ in 0..statistics.substeps {
            self.scratch.loads.clear();
            self.extensions(|extension, world| extension.before_substep(world, dt))?;
            self.resist_rolling(dt);
            self.damp(dt)?;
            self.send_loads(dt, loaded)?;
            self.step_engine(dt, span)?;
            statistics.contacts_dropped |= self.scratch.output.contacts_dropped;
            self.state.observe_contacts(&mut self.scratch.output.contacts, dt);
            self.read_back()?;
            self.extensions(|extension, world| extension.after_substep(world, dt))?;
        }
        if statistics.contacts_dropped {
            log::warn!(
                "{} left contacts out: the scene is past its limits or the memory",
                self.engine()
            );
        }
        self.finish_drives()?;
        self.extensions(|extension, world| extension.after_step(world, span))?;
        self.state.report_contacts(&self.scratch.witnesses);
        self.update_sensors()
    }

    /// Has the engine take a substep of `dt`, of a step of `span`, and corrects what it did.
    fn step_engine(&mut self, dt: f32, span: f32) -> Result<()> {
        let Scratch { output, loads, workspace, .. } = &mut self.scratch;
        let backend = self.backend.get_mut();
        output.clear();
        output.moved.reserve(self.state.bodies.awake().len());
        let Some(mut corrections) = self.state.corrections.take() else {
            return backend.step(dt, output);
        };
        let substep = Substep { state: &self.state, loads, dt, span };
        let outcome = corrections
            .before(substep, backend, workspace)
            .and_then(|()| backend.step(dt, output))
            .and_then(|()| corrections.after(substep, backend, workspace, output));
        self.state.corrections = Some(corrections);
        outcome.map(|()| workspace.book_reactions(&mut self.state.joints, backend))
    }
}
