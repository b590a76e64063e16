//! The sides that a scene times, and what one sample of each is.

use anyphys::prelude::*;
use anyphys_twins::{DT, Motion, Plan, Simulation, Strike};

use super::facade::{Facade, strike};
use super::health::{Place, judge, widest_gap};
use super::{Quality, Scene, Settings, environment, moving, plans, rollback};
use crate::Result;
use crate::scene::largest;

/// Into how many samples the rays of a scene are cut.
pub(super) const RAY_SAMPLES: usize = 10;

/// After so many steps a pile has all its contacts.
pub(super) const SETTLING_STEPS: u32 = 50;

/// Who does the work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Facade,
    Raw,
    /// Anyphys, with all the rays in one call.
    Batch,
    /// The twin, adding one by one with no upkeep of the broad phase.
    NaiveRaw,
    /// Anyphys, on the engine's own soft-body solver.
    EngineSolver,
    /// Anyphys, on the smaller scene that this one is measured against.
    Lesser,
    /// Anyphys, with no water.
    FreeFlight,
    /// Anyphys, making the whole height field anew.
    Rebuilt,
    /// Anyphys, neither saving nor restoring.
    StepsAlone,
    /// Box3D, at its defaults.
    Peer,
    /// Box3D, in as many substeps as keep its joints as tight.
    TightPeer,
}

impl Side {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Facade => "anyphys",
            Self::Raw => "raw",
            Self::Batch => "batch",
            Self::NaiveRaw => "raw, no broad-phase rebuild",
            Self::EngineSolver => "engine's solver",
            Self::Lesser => "smaller scene",
            Self::FreeFlight => "free flight",
            Self::Rebuilt => "rebuilt whole",
            Self::StepsAlone => "steps alone",
            Self::Peer => "Box3D",
            Self::TightPeer => "Box3D, as tight",
        }
    }
}

/// What a scene times.
#[derive(Clone, Copy, Debug)]
pub(super) enum Work {
    /// A step, and reading what it moved.
    Steps {
        twinned: bool,
        place: Option<Place>,
    },
    /// A step, for which the twin takes as many substeps as keep its joints as tight.
    Rigs,
    /// A step, beside one of the smaller plan that this makes from the scene's size.
    Against(fn(usize) -> anyphys::Result<Plan>),
    Rays,
    Poses,
    Load,
    Checkpoint,
    Characters,
    Vehicles,
    Cloth,
    Floating,
    Digging,
    Rollback,
}

impl Work {
    /// Anyphys comes first.
    pub(super) fn sides(self) -> &'static [Side] {
        match self {
            Self::Steps { twinned: true, .. } | Self::Rigs | Self::Poses | Self::Checkpoint => {
                &[Side::Facade, Side::Raw]
            }
            Self::Against(_) => &[Side::Facade, Side::Lesser],
            Self::Rays => &[Side::Facade, Side::Raw, Side::Batch],
            Self::Load => &[Side::Facade, Side::Raw, Side::NaiveRaw],
            Self::Floating => &[Side::Facade, Side::FreeFlight],
            Self::Digging => &[Side::Facade, Side::Rebuilt],
            Self::Rollback => &[Side::Facade, Side::StepsAlone],
            Self::Cloth => &[Side::Facade, Side::EngineSolver],
            Self::Steps { .. } | Self::Characters | Self::Vehicles => &[Side::Facade],
        }
    }

    pub(super) fn samples_in_unit(self) -> f64 {
        if matches!(self, Self::Rays) { RAY_SAMPLES as f64 } else { 1.0 }
    }
}

/// One side of one repeat.
pub(super) trait Entrant {
    /// What must come before each sample, and is not timed.
    fn prepare(&mut self) -> Result {
        Ok(())
    }

    fn sample(&mut self) -> Result;

    fn quality(&self) -> Result<Quality>;

    /// Lengths in metres that every side must find alike.
    fn answers(&self) -> Vec<f32> {
        Vec::new()
    }
}

/// Makes one side's empty worlds.
#[derive(Clone, Copy)]
struct Maker<'a> {
    side: Side,
    engine: Engine,
    plan: &'a Plan,
    settings: &'a Settings<'a>,
}

impl<'a> Maker<'a> {
    fn make(&self) -> Result<Option<Box<dyn Simulation + 'a>>> {
        let Self { side, engine, plan, settings } = *self;
        Ok(match (side, settings.twins) {
            (Side::Raw | Side::NaiveRaw, Some(twins)) => twins(engine, plan, settings.threads)?,
            (Side::Raw | Side::NaiveRaw, None) => None,
            (Side::Peer | Side::TightPeer, _) => anyphys_twins::box3d(plan, settings.threads),
            _ => Some(Box::new(Facade::new(engine, plan, settings.threads)?)),
        })
    }

    /// The widest that any joint opens in `steps` steps of so many substeps, in metres.
    fn widest_gap(&self, steps: u32, substeps: u32) -> Result<f32> {
        let mut world = self.make()?.ok_or("the twin was there a moment ago")?;
        let (mut poses, mut gaps) = (vec![Pose::IDENTITY; self.plan.bodies.len()], Vec::new());
        world.populate()?;
        for _ in 0..steps {
            (0..substeps).try_for_each(|_| world.advance(DT / substeps as f32))?;
            world.read_poses(&mut poses)?;
            gaps.push(widest_gap(self.plan, &poses));
        }
        Ok(largest(gaps))
    }

    /// The fewest substeps, doubling up to 16, with which its joints stay as tight as through anyphys.
    fn substeps_needed(&self, steps: u32) -> Result<u32> {
        let goal = Self { side: Side::Facade, ..*self }.widest_gap(steps, 1)?;
        for substeps in [1, 2, 4, 8] {
            if self.widest_gap(steps, substeps)? <= goal {
                return Ok(substeps);
            }
        }
        Ok(16)
    }
}

impl Scene {
    /// A side that is warmed up; none if it does not exist on this engine.
    pub(super) fn enter<'a>(
        &self,
        side: Side,
        engine: Engine,
        plan: &'a Plan,
        settings: &'a Settings<'a>,
    ) -> Result<Option<Box<dyn Entrant + 'a>>> {
        let maker = Maker { side, engine, plan, settings };
        let populated = || -> Result<Facade<'a>> {
            let mut facade = Facade::new(engine, plan, settings.threads)?;
            facade.populate()?;
            Ok(facade)
        };
        let entrant = match self.work {
            Work::Characters => Some(moving::characters(populated()?.world, self.size)?),
            Work::Vehicles => Some(moving::vehicles(populated()?.world, self.size)?),
            Work::Floating => Some(environment::crates(populated()?.world, self.size, side)?),
            Work::Digging => Some(environment::digging(populated()?.world, self.size, side)?),
            Work::Rollback => Some(rollback::enter(populated()?.world, side)),
            Work::Cloth => moving::cloth(populated()?.world, self.size, side)?,
            Work::Rays if side == Side::Batch => {
                let mut facade = populated()?;
                facade.step()?;
                let (volley, hits) = (Volley::new(plan, self.size), Vec::new());
                Some(Box::new(Batch { world: facade.world, volley, hits }) as _)
            }
            _ => maker.make()?.map(|world| self.enter_world(maker, world)).transpose()?.flatten(),
        };
        let Some(mut entrant) = entrant else { return Ok(None) };
        for _ in 0..self.warm_up {
            entrant.prepare()?;
            entrant.sample()?;
        }
        Ok(Some(entrant))
    }

    fn enter_world<'a>(
        &self,
        maker: Maker<'a>,
        mut world: Box<dyn Simulation + 'a>,
    ) -> Result<Option<Box<dyn Entrant + 'a>>> {
        if maker.side == Side::NaiveRaw && !world.needs_upkeep() {
            return Ok(None);
        }
        if !matches!(self.work, Work::Load) {
            world.populate()?;
        }
        let poses = || maker.plan.bodies.iter().map(|body| body.pose);
        let motions = poses().map(|pose| Motion { pose, ..Motion::default() }).collect();
        let is_substepped =
            matches!(self.work, Work::Rigs) && matches!(maker.side, Side::Raw | Side::TightPeer);
        let substeps = is_substepped.then(|| maker.substeps_needed(self.warm_up)).transpose()?;
        let stepping =
            |world, place| Stepping { maker, world, place, motions, substeps, steps: 0, moved: 0 };
        Ok(Some(match self.work {
            Work::Rays => {
                world.step()?;
                Box::new(Casting { world, volley: Volley::new(maker.plan, self.size) })
            }
            Work::Poses => Box::new(Reading { maker, world, poses: poses().collect() }),
            Work::Checkpoint => {
                (0..SETTLING_STEPS).try_for_each(|_| world.step())?;
                if !world.save()? {
                    return Ok(None);
                }
                Box::new(Rewinding(Reading { maker, world, poses: poses().collect() }))
            }
            Work::Steps { place, .. } => Box::new(stepping(world, place)),
            Work::Rigs | Work::Against(_) => Box::new(stepping(world, None)),
            _ => Box::new(Loading(stepping(world, Some(plans::falling)))),
        }))
    }
}

struct Stepping<'a> {
    maker: Maker<'a>,
    world: Box<dyn Simulation + 'a>,
    place: Option<Place>,
    motions: Vec<Motion>,
    substeps: Option<u32>,
    steps: u32,
    moved: usize,
}

impl Entrant for Stepping<'_> {
    fn sample(&mut self) -> Result {
        let substeps = self.substeps.unwrap_or(1);
        (0..substeps).try_for_each(|_| self.world.advance(DT / substeps as f32))?;
        self.moved = self.world.read_moved(&mut self.motions);
        self.steps += 1;
        Ok(())
    }

    fn quality(&self) -> Result<Quality> {
        let Maker { engine, plan, .. } = self.maker;
        let poses: Vec<_> = self.motions.iter().map(|motion| motion.pose).collect();
        let quality = judge(engine, plan, &poses, self.place, self.steps as f32 * DT)?;
        let moved = (self.maker.side != Side::Lesser).then_some(self.moved);
        Ok(Quality { moved, substeps: self.substeps, ..quality })
    }
}

struct Loading<'a>(Stepping<'a>);

impl Entrant for Loading<'_> {
    fn prepare(&mut self) -> Result {
        self.0.world = self.0.maker.make()?.ok_or("the twin was there a moment ago")?;
        self.0.steps = 0;
        Ok(())
    }

    fn sample(&mut self) -> Result {
        match self.0.maker.side {
            Side::NaiveRaw => self.0.world.populate_naively()?,
            _ => self.0.world.populate()?,
        }
        self.0.sample()?;
        self.0.sample()
    }

    fn quality(&self) -> Result<Quality> {
        self.0.quality()
    }
}

struct Reading<'a> {
    maker: Maker<'a>,
    world: Box<dyn Simulation + 'a>,
    poses: Vec<Pose>,
}

impl Entrant for Reading<'_> {
    fn prepare(&mut self) -> Result {
        Ok(self.world.step()?)
    }

    fn sample(&mut self) -> Result {
        Ok(self.world.read_poses(&mut self.poses)?)
    }

    fn quality(&self) -> Result<Quality> {
        judge(self.maker.engine, self.maker.plan, &self.poses, None, 0.0)
    }
}

/// Goes back a step and saves again, as a game with rollback does.
struct Rewinding<'a>(Reading<'a>);

impl Entrant for Rewinding<'_> {
    fn prepare(&mut self) -> Result {
        self.0.sample()?;
        self.0.prepare()
    }

    fn sample(&mut self) -> Result {
        self.0.world.restore()?;
        Ok(self.0.world.save().map(drop)?)
    }

    /// It is where it was before the last step.
    fn quality(&self) -> Result<Quality> {
        let mut restored = self.0.poses.clone();
        self.0.world.read_poses(&mut restored)?;
        let pairs = restored.iter().zip(&self.0.poses);
        let drift = largest(pairs.map(|(now, then)| now.position.distance(then.position)));
        Ok(Quality { drift: Some(drift), ..self.0.quality()? })
    }
}

/// Rays and their answers, taken a sample at a time, round and round.
struct Volley {
    rays: Vec<Ray>,
    strikes: Vec<Option<Strike>>,
    taken: usize,
}

impl Volley {
    fn new(plan: &Plan, count: usize) -> Self {
        Self { rays: plans::rays(plan, count), strikes: vec![None; count], taken: 0 }
    }

    fn next_sample(&mut self) -> (&[Ray], &mut [Option<Strike>]) {
        let length = self.rays.len() / RAY_SAMPLES;
        let start = self.taken % RAY_SAMPLES * length;
        self.taken += 1;
        (&self.rays[start..][..length], &mut self.strikes[start..][..length])
    }

    fn distances(&self) -> Vec<f32> {
        let cast = self.rays.len() / RAY_SAMPLES * self.taken.min(RAY_SAMPLES);
        self.strikes[..cast].iter().map(|hit| hit.map_or(-1.0, |hit| hit.distance)).collect()
    }
}

struct Casting<'a> {
    world: Box<dyn Simulation + 'a>,
    volley: Volley,
}

impl Entrant for Casting<'_> {
    fn sample(&mut self) -> Result {
        let (rays, strikes) = self.volley.next_sample();
        Ok(self.world.cast_rays(rays, strikes)?)
    }

    fn quality(&self) -> Result<Quality> {
        Ok(Quality::default())
    }

    fn answers(&self) -> Vec<f32> {
        self.volley.distances()
    }
}

struct Batch {
    world: World,
    volley: Volley,
    hits: Vec<Option<Hit>>,
}

impl Entrant for Batch {
    fn sample(&mut self) -> Result {
        let (rays, strikes) = self.volley.next_sample();
        self.hits.resize(rays.len(), None);
        self.world.cast_rays(rays, &QueryFilter::default(), &mut self.hits)?;
        strikes.iter_mut().zip(&self.hits).for_each(|(found, hit)| *found = hit.map(strike));
        Ok(())
    }

    fn quality(&self) -> Result<Quality> {
        Ok(Quality::default())
    }

    fn answers(&self) -> Vec<f32> {
        self.volley.distances()
    }
}
