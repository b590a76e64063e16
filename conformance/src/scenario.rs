//! A scene with a right answer.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use anyphys::Capability;

use crate::{Context, Ending, Record, Subject};

/// The areas that scenarios are grouped by, in the order that reports show them.
pub const AREAS: &[&str] = &[
    "world",
    "body",
    "shape",
    "query",
    "event",
    "joint",
    "character",
    "vehicle",
    "soft_body",
    "field",
    "water",
    "terrain",
    "animation",
    "state",
    "network",
    "input",
];

/// What a scenario returns. `?` takes any error, and text too: `hit.ok_or("the ray missed")?`.
pub type Result<T = (), E = Box<dyn std::error::Error + Send + Sync>> = std::result::Result<T, E>;

/// A scene with a right answer, written once for all engines.
///
/// ```
/// use anyphys_conformance::prelude::*;
///
/// const FALL: Scenario = Scenario::new(
///     "body/fall",
///     "A body that only gravity acts on gains g of speed each second.",
///     |context| {
///         let mut world = context.world()?;
///         let body = add_ball(&mut world, 0.5, [0.0, 10.0, 0.0])?;
///         run_for(&mut world, 1.0)?;
///         let speed = -velocity_of(&world, body)?.y;
///         context.near("speed after 1 s", speed, GRAVITY, 0.001);
///         Ok(())
///     },
/// );
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Scenario {
    /// `area/name`, where the area is one of [`AREAS`].
    pub name: &'static str,
    /// A sentence that says why the expected answer is right.
    pub why: &'static str,
    /// The capabilities that the scenario exercises.
    pub capabilities: &'static [Capability],
    /// Whether it starts threads, which rules out running it on wasm32.
    pub threaded: bool,
    /// Whether it is too slow for a plain `anyphys check`.
    pub heavy: bool,
    script: fn(&mut Context) -> Result,
}

impl Scenario {
    /// A scenario that every engine must pass. It fails if `script` records no check.
    pub const fn new(
        name: &'static str,
        why: &'static str,
        script: fn(&mut Context) -> Result,
    ) -> Self {
        Self { name, why, capabilities: &[], threaded: false, heavy: false, script }
    }

    /// Declares the capabilities that the scenario exercises.
    ///
    /// It still runs on an engine that lacks one, and must then end by passing on that
    /// capability's `Error::Unsupported`. Where no call of the scenario would be refused, ask for
    /// the capability with `WorldDesc::require`.
    #[must_use]
    pub const fn needs(mut self, capabilities: &'static [Capability]) -> Self {
        self.capabilities = capabilities;
        self
    }

    /// Marks a scenario that starts threads or asks a world for several.
    #[must_use]
    pub const fn threaded(mut self) -> Self {
        self.threaded = true;
        self
    }

    /// Marks a scenario that takes more than about a second on one engine.
    #[must_use]
    pub const fn heavy(mut self) -> Self {
        self.heavy = true;
        self
    }

    /// The part of the name before the slash.
    pub fn area(&self) -> &'static str {
        self.name.split_once('/').map_or(self.name, |(area, _)| area)
    }

    /// Plays the scenario in this process and records what happened, without judging it.
    pub fn play(&self, subject: &Subject) -> Record {
        let mut context = Context::new(subject.clone(), self.capabilities);
        let ending = Ending::of(|| (self.script)(&mut context));
        context.finish(ending)
    }
}

impl Ending {
    /// Runs `script`, and says how it ended.
    pub(crate) fn of(script: impl FnOnce() -> Result) -> Self {
        match catch_unwind(AssertUnwindSafe(script)) {
            Ok(Ok(())) => Self::Finished,
            Ok(Err(error)) => match error.downcast_ref().map(unsupported_capabilities) {
                Some(capabilities) if !capabilities.is_empty() => Self::Unsupported(capabilities),
                _ => Self::Error(error.to_string()),
            },
            Err(panic) => Self::Crash(format!("panicked: {}", panic_message(&*panic))),
        }
    }
}

/// The names of the capabilities whose lack caused `error`.
fn unsupported_capabilities(error: &anyphys::Error) -> Vec<String> {
    match error {
        anyphys::Error::Unsupported { capability, .. } => vec![capability.name().to_owned()],
        anyphys::Error::MissingCapabilities { capabilities, .. } => {
            capabilities.iter().map(|capability| capability.name().to_owned()).collect()
        }
        _ => Vec::new(),
    }
}

fn panic_message(panic: &(dyn Any + Send)) -> &str {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    text.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or("no message")
}
