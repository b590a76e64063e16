//! Steps of one length from frames of any length.

use anyphys_core::validate;

use crate::{BodyId, CharacterId, Pose, Result, Step, Vec3, World};

/// Turns frame times into steps of one length, and smooths poses between them.
///
/// ```
/// # use anyphys::prelude::*;
/// # let mut world = World::new(WorldDesc::default())?;
/// # let ball = world.create_body(BodyDesc::dynamic())?;
/// let mut clock = FixedTimestep::new(1.0 / 60.0)?;
/// // Each frame:
/// clock.add_time(0.04)?;
/// while clock.is_due() {
///     world.body_mut(ball)?.apply_force([1.0, 0.0, 0.0])?;
///     clock.step(&mut world)?;
/// }
/// let drawn_at = clock.pose(&world, ball)?;
/// assert_eq!(world.step_count(), 2);
/// assert!(drawn_at.position.y > world.body(ball)?.position().y);
/// # anyphys::Result::<()>::Ok(())
/// ```
#[derive(Clone, Debug)]
pub struct FixedTimestep {
    dt: f32,
    max_steps: u32,
    owed: f64,
    /// The awake bodies before the last step, sorted by id.
    before: Vec<(BodyId, Pose)>,
    /// Likewise the characters.
    characters_before: Vec<(CharacterId, Vec3)>,
}

impl FixedTimestep {
    /// Steps of `dt` seconds, from 0.001 to 1.
    pub fn new(dt: f32) -> Result<Self> {
        let dt = validate::in_range("dt", dt, 0.001..=1.0)?;
        Ok(Self { dt, max_steps: 5, owed: 0.0, before: Vec::new(), characters_before: Vec::new() })
    }

    /// Sets the most steps that can be due at once, from 1 to 1000; the default is 5. Time beyond
    /// them is dropped, so a slow machine runs slowly and does not fall ever further behind.
    pub fn max_steps(mut self, max_steps: u32) -> Result<Self> {
        self.max_steps = validate::in_range("max_steps", max_steps, 1..=1000)?;
        Ok(self)
    }

    /// The length of a step, in seconds.
    pub fn dt(&self) -> f32 {
        self.dt
    }

    /// Adds a frame's time, in seconds, and returns how many steps are due.
    pub fn add_time(&mut self, elapsed: f32) -> Result<u32> {
        let dt = f64::from(self.dt);
        self.owed += f64::from(validate::non_negative("elapsed", elapsed)?);
        if self.owed >= dt * f64::from(self.max_steps + 1) {
            self.owed = dt * f64::from(self.max_steps) + self.owed % dt;
        }
        Ok((self.owed / dt) as u32)
    }

    /// Whether a step is due.
    pub fn is_due(&self) -> bool {
        self.owed >= f64::from(self.dt)
    }

    /// Takes one step if one is due.
    pub fn step(&mut self, world: &mut World) -> Result<Option<Step>> {
        if !self.is_due() {
            return Ok(None);
        }
        self.owed -= f64::from(self.dt);
        if !self.is_due() {
            self.skip_interpolation();
            self.before.extend(world.awake_bodies().map(|body| (body.id(), body.pose())));
            let characters = world.characters().map(|one| (one.id(), one.position()));
            self.characters_before.extend(characters);
        }
        world.step(self.dt).map(Some)
    }

    /// How far the frame lies between the last two steps, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        (self.owed / f64::from(self.dt)).min(1.0) as f32
    }

    /// Where to draw a body: between its poses before and after the last step.
    pub fn pose(&self, world: &World, body: BodyId) -> Result<Pose> {
        let now = world.body(body)?.pose();
        Ok(match self.before.binary_search_by_key(&body, |(id, _)| *id) {
            Ok(index) => self.before[index].1.interpolate(&now, self.fraction()),
            Err(_) => now,
        })
    }

    /// Where to draw a character: between its positions before and after the last step.
    pub fn character_position(&self, world: &World, character: CharacterId) -> Result<Vec3> {
        let now = world.character(character)?.position();
        Ok(match self.characters_before.binary_search_by_key(&character, |(id, _)| *id) {
            Ok(index) => self.characters_before[index].1.lerp(now, self.fraction()),
            Err(_) => now,
        })
    }

    /// Draws everything at its present pose until the next step. Call it after a teleport or an
    /// origin shift, which would otherwise be drawn as a streak.
    pub fn skip_interpolation(&mut self) {
        self.before.clear();
        self.characters_before.clear();
    }
}
