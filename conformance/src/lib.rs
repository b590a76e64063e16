//! The conformance suite of anyphys: scenes with a right answer, played on any engine.
//!
//! The `anyphys` command runs the suite on the engines that are built in. As a library it runs
//! anywhere, in a browser too, and on any [`Backend`](anyphys::backend::Backend):
//!
//! ```
//! use anyphys_conformance::{Subject, run, scenarios};
//!
//! let free_fall = scenarios::find("body/free_fall").expect("the suite has this scenario");
//! for subject in Subject::all_built_in() {
//!     let verdict = run(&free_fall, &subject);
//!     assert!(verdict.outcome.is_expected(), "{:?}", verdict.problems);
//! }
//! ```
//!
//! [`Scenario`] shows how to write one, and [`Subject::custom`] how to test your own backend.

// For this project's own command, pages and tests, and no part of the stable API.
#[doc(hidden)]
pub mod agreement;
#[doc(hidden)]
pub mod bench;
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub mod command;
mod context;
#[doc(hidden)]
pub mod fuzz;
mod ledger;
mod record;
mod scenario;
pub mod scenarios;
pub mod scene;
mod subject;
mod verdict;
#[cfg(not(target_family = "wasm"))]
pub mod worker;

pub use context::{Context, Number};
pub use ledger::{Gap, Ledger, LedgerError};
pub use record::{Check, Ending, Record, Relation, Sample, Trace};
pub use scenario::{AREAS, Result, Scenario};
pub use subject::Subject;
pub use verdict::{Outcome, Verdict};

/// All that a file of scenarios needs: the facade's prelude, the harness and the scene helpers.
pub mod prelude {
    pub use anyphys::prelude::*;

    pub use crate::scene::*;
    pub use crate::{Context, Result, Scenario};
}

/// Plays one scenario in this process and judges it against the subject's embedded ledger.
///
/// A panic becomes [`Outcome::Crash`] where panics unwind. To survive an abort or a hang as well,
/// use the `worker` module, which plays scenarios in a child process.
pub fn run(scenario: &Scenario, subject: &Subject) -> Verdict {
    Verdict::judge(scenario, subject.name(), scenario.play(subject), &subject.ledger())
}
