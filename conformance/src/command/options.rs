//! Options that several sub-commands take.

use anyphys::Engine;
use clap::{Args, ValueEnum};

use crate::Result;
use crate::agreement::Conditions;

#[derive(Args)]
pub(super) struct Engines {
    /// An engine to use: jolt, physx or rapier. Repeatable [default: all that are built in]
    #[arg(long = "engine", value_name = "ENGINE")]
    named: Vec<Engine>,
}

impl Engines {
    /// The engines to use, each once: at least one, and all built in.
    pub(super) fn chosen(&self) -> Result<Vec<Engine>> {
        let built = anyphys::engines();
        if let Some(engine) = self.named.iter().find(|engine| !built.contains(engine)) {
            let name = engine.name();
            let advice = format!("build with `--features {name}`, or use `cargo xtask compare`");
            return Err(format!("the engine {name} is not built in: {advice}").into());
        }
        if built.is_empty() {
            return Err("no engine is built in: turn on the feature rapier, jolt or physx".into());
        }
        let mut chosen = Vec::new();
        for &engine in if self.named.is_empty() { &built } else { &self.named } {
            if !chosen.contains(&engine) {
                chosen.push(engine);
            }
        }
        Ok(chosen)
    }

    /// The engines that the call named.
    pub(super) fn named(&self) -> &[Engine] {
        &self.named
    }

    /// The engines that would have been used too, were they built in.
    pub(super) fn not_built(&self) -> Vec<Engine> {
        let is_left_out = |engine: &Engine| !anyphys::engines().contains(engine);
        let all = Engine::ALL.iter().copied();
        all.filter(|engine| self.named.is_empty() && is_left_out(engine)).collect()
    }
}

/// The formats that every sub-command prints.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    Table,
    Json,
    Markdown,
}

#[derive(Args)]
pub(super) struct Threads {
    /// Threads of each world
    #[arg(long = "threads", value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=256))]
    pub(super) count: u32,
}

#[derive(Args)]
pub(super) struct Variation {
    /// The base seed of the area `agreement`. Each gives every family other variants
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u32,
    /// Play every family of the area `agreement` beside 300 unrelated awake bodies
    #[arg(long)]
    crowd: bool,
}

impl Variation {
    pub(super) fn conditions(&self) -> Conditions {
        Conditions { seed: self.seed, crowd: self.crowd }
    }
}

pub(super) fn parse_distance(text: &str) -> Result<f32, &'static str> {
    let distance = text.parse().ok().filter(|metres: &f32| metres.is_finite() && *metres >= 0.0);
    distance.ok_or("it must be a finite number of metres, zero or more")
}

impl Format {
    /// Text from a user's file, as one line that this format shows as it is.
    pub(super) fn escape(self, text: &str) -> String {
        match self {
            Self::Markdown => super::escape::markdown(text),
            _ => super::escape::printable(&super::output::one_line(text)),
        }
    }
}
