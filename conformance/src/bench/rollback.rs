//! A rollback of a few bodies in a large level, beside the steps that it replays.

use anyphys::Checkpoint;
use anyphys::prelude::*;
use anyphys_twins::{Plan, Role};

use super::Quality;
use super::entrants::{Entrant, Side};
use super::plans::{Draft, lattice};
use crate::Result;
use crate::scene::{largest, run_steps};

const MOVING: usize = 20;
const REPLAYED_STEPS: u32 = 8;

/// Fixed blocks 3 m apart. A few, spread over the level, have an awake crate.
pub(super) fn level(count: usize) -> anyphys::Result<Plan> {
    let mut draft = Draft::new(count);
    let cube = draft.shape(Shape::cuboid([0.5; 3])?);
    for (index, place) in lattice(count, 1, 3.0).enumerate() {
        draft.add(Role::Fixed, cube, place.with_y(-0.5));
        if index % (count / MOVING) == 0 {
            draft.add(Role::Awake, cube, place.with_y(0.5));
        }
    }
    Ok(draft.0)
}

pub(super) fn enter<'a>(world: World, side: Side) -> Box<dyn Entrant + 'a> {
    Box::new(Replaying { world, rolls_back: side == Side::Facade, saved: None })
}

struct Replaying {
    world: World,
    rolls_back: bool,
    saved: Option<Checkpoint>,
}

impl Entrant for Replaying {
    /// The steps that were taken on a guess.
    fn prepare(&mut self) -> Result {
        Ok(run_steps(&mut self.world, REPLAYED_STEPS)?)
    }

    fn sample(&mut self) -> Result {
        self.saved.iter().try_for_each(|saved| self.world.restore(saved))?;
        run_steps(&mut self.world, REPLAYED_STEPS)?;
        self.saved = self.rolls_back.then(|| self.world.checkpoint()).transpose()?;
        Ok(())
    }

    /// Each crate is still on its block.
    fn quality(&self) -> Result<Quality> {
        let drift = largest(self.world.awake_bodies().map(|body| (body.position().y - 0.5).abs()));
        Ok(Quality { drift: Some(drift), ..Quality::default() })
    }
}
