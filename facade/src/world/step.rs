//! The stages of a step, in order.

use anyphys_core::validate;

use super::World;
use crate::rigid::Owner;
use crate::{Result, Step, StepStatistics};

/// The longest step that an engine gets, in seconds: 1/30 and some room for rounding.
const LONGEST_SUBSTEP: f32 = 0.034;
/// The shortest. Solvers divide position errors by the step, so a shorter one knocks stacks over.
const SHORTEST_SUBSTEP: f32 = 0.000_999;

impl World {
    /// Advances by `dt` seconds, from 0 to 1, and returns what moved and what happened.
    ///
    /// A step of 0 does nothing. One longer than 1/30 s is split. One shorter than 1 ms moves
    /// nothing yet: its time is added to the next step. For the same result on every machine keep
    /// `dt` constant, with a [`FixedTimestep`](crate::FixedTimestep).
    ///
    /// It is refused while hundreds of bodies have been put into one another; see
    /// [`max_contacts`](crate::WorldDesc#structfield.max_contacts).
    #[doc(alias("Update", "simulate", "Simulate"))]
    pub fn step(&mut self, dt: f32) -> Result<Step> {
        validate::in_range("dt", dt, 0.0..=1.0)?;
        if dt > 0.0 {
            self.rigid.check_crowding(|| self.queried.raise())?;
        }
        self.recorder().into_iter().for_each(|recorder| recorder.begin_step(dt));
        self.rigid.begin_step();
        let statistics = if dt > 0.0 { self.advance(dt)? } else { StepStatistics::default() };
        let step = self.rigid.report(dt > 0.0, statistics);
        if let Some(hash) = self.is_recording().then(|| self.state_hash()) {
            self.recorder().into_iter().for_each(|recorder| recorder.end_step(&step, hash));
        }
        if cfg!(debug_assertions) && self.validates && statistics.substeps > 0 {
            self.validate();
        }
        Ok(step)
    }

    /// How many steps it has taken, not counting those of length 0.
    pub fn step_count(&self) -> u64 {
        self.rigid.clock().steps
    }

    /// The sum of their lengths, in seconds.
    pub fn time(&self) -> f64 {
        self.rigid.clock().time
    }

    /// Simulates `dt` seconds and the time carried over, or carries both on if they are too short.
    fn advance(&mut self, dt: f32) -> Result<StepStatistics> {
        let Self { rigid, areas, .. } = self;
        rigid.send_unsent_masses(areas)?;
        let owed = dt + rigid.clock().carried;
        let span = if owed < SHORTEST_SUBSTEP { 0.0 } else { owed };
        areas.all_mut().into_iter().for_each(|area| area.before_step(rigid, dt, span));
        let statistics = if span == 0.0 {
            rigid.turn_loads_into_impulses(dt)?;
            StepStatistics::default()
        } else {
            self.simulate(span, dt / span)?
        };
        self.rigid.end_step(dt, owed - span);
        if statistics.contacts_dropped {
            log::warn!(
                "{} left contacts out: the scene is past its limits or the memory",
                self.engine()
            );
        }
        Ok(statistics)
    }

    /// Simulates `span` seconds, of which the game's loads last the share `loaded`.
    fn simulate(&mut self, span: f32, loaded: f32) -> Result<StepStatistics> {
        let Self { rigid, areas, corrections, workspace, .. } = self;
        let wanted = rigid.desc().substeps.min((span / SHORTEST_SUBSTEP) as u32);
        let substeps = wanted.max((span / LONGEST_SUBSTEP).ceil() as u32);
        let (dt, mut contacts_dropped) = (span / substeps as f32, false);

        rigid.start_targets(areas, span)?;
        for _ in 0..substeps {
            rigid.begin_substep();
            areas.each(&mut |area, others| area.before_substep(rigid, others, dt))?;
            rigid.send_weights()?;
            rigid.resist_rolling(dt);
            rigid.damp(dt)?;
            rigid.send_loads(dt, loaded)?;
            contacts_dropped |= match corrections {
                Some(corrections) => corrections.step(rigid, areas, workspace, dt, span)?,
                None => rigid.step_engine(|engine| engine.backend.step(dt, engine.output))?,
            };
            rigid.track_contacts(dt);
            for escaped in rigid.read_back()? {
                if rigid.bodies()[escaped].owner == Owner::Game {
                    rigid.disable_escaped(areas, escaped)?;
                } else {
                    areas.each(&mut |area, others| area.body_escaped(rigid, others, escaped))?;
                }
            }
            areas.each(&mut |area, others| area.after_substep(rigid, others, dt))?;
        }
        rigid.finish_targets()?;
        areas.all_mut().into_iter().for_each(|area| area.after_step());
        rigid.report_contacts();
        rigid.update_sensors()?;
        Ok(StepStatistics { substeps, contacts_dropped, ..StepStatistics::default() })
    }
}
