//! Proves that refused calls change nothing, against a twin world that never got them.

use std::fmt::Debug;

use crate::prelude::*;

/// The numbers that no argument takes.
pub(super) const NOT_FINITE: [f32; 3] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY];
/// The numbers that no size, mass or density takes.
pub(super) const NOT_POSITIVE: [f32; 6] =
    [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 0.0, -0.0, -1.0];
/// The numbers that no rate, coefficient or distance takes.
pub(super) const NEGATIVE: [f32; 4] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -1.0];

/// Each number that is not finite, on each axis.
pub(super) fn bad_vectors() -> impl Iterator<Item = Vec3> {
    let on_each_axis = |bad| [[bad, 1.0, 1.0], [1.0, bad, 1.0], [1.0, 1.0, bad]];
    NOT_FINITE.into_iter().flat_map(on_each_axis).map(Vec3::from)
}

pub(super) fn bad_directions() -> impl Iterator<Item = Vec3> {
    bad_vectors().chain([Vec3::ZERO])
}

pub(super) fn bad_rotations() -> impl Iterator<Item = Quat> {
    let bad = NOT_FINITE.into_iter().chain([0.0]);
    bad.flat_map(|bad| [[bad, 0.0, 0.0, 0.0], [0.0, 0.0, 0.0, bad]]).map(Quat::from_array)
}

/// A small world in motion, with something of each kind to misuse.
pub(super) struct Stage {
    pub(super) world: World,
    pub(super) floor: BodyId,
    pub(super) lift: BodyId,
    /// A dynamic body that is asleep, so that a call which only wakes it shows too.
    pub(super) sleeper: BodyId,
    /// The collider of `sleeper`.
    pub(super) collider: ColliderId,
}

impl Stage {
    /// How many bodies it starts with.
    pub(super) const BODIES: u32 = 7;

    fn new(mut world: World) -> Result<Self> {
        let floor = add_floor(&mut world)?;
        let lift = kinematic_at([4.0, 1.0, 0.0], cube(1.0)?).linear_velocity([0.0, 0.2, 0.0]);
        let lift = world.create_body(lift)?;
        let sleeper = dynamic_at([-4.0, 0.5, 0.0], cube(1.0)?).sleeping(true);
        let sleeper = world.create_body(sleeper)?;
        let collider = world.body(sleeper)?.colliders()[0];
        world.create_body(fixed_at([0.0, 0.5, 0.0], cube(1.5)?.sensor(true)))?;
        for layer in [0.0, 1.0, 2.0] {
            let place = [0.3 * layer, 0.55 + 1.2 * layer, 0.0];
            world.create_body(dynamic_at(place, cube(1.0)?.contact_events(true)))?;
        }
        run_steps(&mut world, 10)?;
        Ok(Self { world, floor, lift, sleeper, collider })
    }

    /// The hash and the number of events after each step, once one more body was made. Hidden
    /// damage shows here: in the engine's state, in waiting events, or in the next id.
    fn future(&mut self) -> Result<Vec<(u64, usize)>> {
        if self.world.body_count() < self.world.desc().max_bodies as usize {
            add_ball(&mut self.world, 0.3, [-4.0, 1.5, 0.1])?;
        }
        let mut future = Vec::new();
        for _ in 0..40 {
            let events = self.world.step(DT)?.events().len();
            future.push((self.world.state_hash(), events));
        }
        Ok(future)
    }
}

/// Makes calls that must be refused on one of two equal stages.
pub(super) struct Trial<'a> {
    context: &'a mut Context,
    stage: Stage,
    twin: Stage,
    changes: u32,
}

impl<'a> Trial<'a> {
    pub(super) fn new(context: &'a mut Context) -> Result<Self> {
        let desc = context.desc();
        Self::with(context, desc)
    }

    pub(super) fn with(context: &'a mut Context, desc: WorldDesc) -> Result<Self> {
        let stage = Stage::new(context.world_with(desc.clone())?)?;
        let twin = Stage::new(context.world_with(desc)?)?;
        Ok(Self { context, stage, twin, changes: 0 })
    }

    /// Does something allowed on both stages. Returns what it gave on the one under trial.
    pub(super) fn prepare<T>(&mut self, call: impl Fn(&mut Stage) -> Result<T>) -> Result<T> {
        call(&mut self.twin)?;
        call(&mut self.stage)
    }

    /// Checks that `call` refuses each of `values` with an error that contains `word`.
    pub(super) fn refuses<Value: Debug + Clone, T>(
        &mut self,
        name: &str,
        word: &str,
        values: impl IntoIterator<Item = Value>,
        mut call: impl FnMut(&mut Stage, Value) -> anyphys::Result<T>,
    ) {
        let (stage, before, mut changes) = (&mut self.stage, self.twin.world.state_hash(), 0);
        refuses(self.context, name, word, values, |value| {
            let result = call(stage, value);
            changes += u32::from(stage.world.state_hash() != before);
            result
        });
        self.changes += changes;
    }

    /// Checks that the two stages are still alike, and stay so.
    pub(super) fn finish(mut self) -> Result {
        self.context.equal("refused calls after which the hash differed", self.changes, 0);
        let (future, expected) = (self.stage.future()?, self.twin.future()?);
        let differing = future.iter().zip(&expected).filter(|(a, b)| a != b).count();
        self.context.equal("later steps that differ from an untouched world's", differing, 0);
        Ok(())
    }
}

/// One check: that `call` refuses each of `values` with an error that contains `word`.
pub(super) fn refuses<Value: Debug + Clone, T>(
    context: &mut Context,
    name: &str,
    word: &str,
    values: impl IntoIterator<Item = Value>,
    mut call: impl FnMut(Value) -> anyphys::Result<T>,
) {
    let mut outcome = Ok(());
    for value in values {
        outcome = call(value.clone()).map(drop).map_err(|error| error.to_string());
        if !outcome.as_ref().is_err_and(|message| message.contains(word)) {
            return context.is_error(format!("{name}: {value:?}"), outcome, &[word]);
        }
    }
    context.is_error(name, outcome, &[word]);
}
