//! An untidy scene in seeded variants.

use anyphys::World;
use serde::Serialize;

use super::{Rule, crowd};
use crate::scene::Random;
use crate::{Ending, Number, Record, Result, Subject};

/// Builds one variant in an empty world, plays it, and returns the figure that a player sees.
type Scene = fn(&mut World, &mut Random) -> Result<f32>;

/// What a run changes about every family.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Conditions {
    /// The base seed. Each gives every family other variants.
    pub seed: u32,
    /// Whether each scene stands beside 300 unrelated awake bodies.
    pub crowd: bool,
}

/// A scene as a game would build it, at default settings, in seeded variants.
#[derive(Clone, Copy, Debug)]
pub struct Family {
    /// `agreement/kind/name`.
    pub name: &'static str,
    /// What the figure is, with its unit.
    pub figure: &'static str,
    /// What the scene is and, where the rule is a range, why that range is right.
    pub why: &'static str,
    /// How the figures are judged.
    pub rule: Rule,
    /// How many variants are played. At least 2, so that they have a spread.
    pub seeds: u32,
    /// Whether it is too slow for a plain `anyphys check`.
    pub heavy: bool,
    substeps: Option<u32>,
    crowd: bool,
    scene: Scene,
}

impl Family {
    /// A family of 8 variants.
    pub const fn new(
        name: &'static str,
        why: &'static str,
        figure: &'static str,
        rule: Rule,
        scene: Scene,
    ) -> Self {
        Self {
            name,
            figure,
            why,
            rule,
            seeds: 8,
            heavy: false,
            substeps: None,
            crowd: false,
            scene,
        }
    }

    /// Sets how many variants are played.
    #[must_use]
    pub const fn seeds(mut self, seeds: u32) -> Self {
        assert!(seeds >= 2, "one variant has no spread");
        self.seeds = seeds;
        self
    }

    /// Marks a family that takes more than about a second on one engine.
    #[must_use]
    pub const fn heavy(mut self) -> Self {
        self.heavy = true;
        self
    }

    /// Splits each step of its worlds into this many.
    #[must_use]
    pub const fn substeps(mut self, substeps: u32) -> Self {
        self.substeps = Some(substeps);
        self
    }

    /// Plays it beside 300 unrelated awake bodies, whatever the [`Conditions`].
    #[must_use]
    pub const fn beside_a_crowd(mut self) -> Self {
        self.crowd = true;
        self
    }

    /// Plays every variant in this process and records its figure, without judging it.
    ///
    /// A variant depends on the base seed and its own number alone, and gets a new world. So every
    /// engine plays the same variants, and a run repeats bit for bit whatever else it plays.
    pub fn play(&self, subject: &Subject, conditions: Conditions) -> Record {
        let mut samples = Vec::new();
        let ending = Ending::of(|| {
            for variant in 0..self.seeds {
                samples.push(self.play_variant(subject, conditions, variant)?.to_f64());
            }
            Ok(())
        });
        Record { samples, ..Record::ended(ending) }
    }

    fn play_variant(&self, subject: &Subject, conditions: Conditions, variant: u32) -> Result<f32> {
        let mut desc = subject.desc();
        desc.substeps = self.substeps.unwrap_or(desc.substeps);
        let mut world = subject.world(desc)?;
        if self.crowd || conditions.crowd {
            crowd::add(&mut world)?;
        }
        let seed = (u64::from(conditions.seed) << 32) | u64::from(variant);
        (self.scene)(&mut world, &mut Random::new(seed))
    }
}
