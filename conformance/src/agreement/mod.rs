//! The area `agreement`: does a game play the same on every engine?
//!
//! A [`Scenario`](crate::Scenario) is one tidy scene, judged on each engine alone. A [`Family`] is
//! an untidy scene in many seeded variants, each of which gives one figure. Its [`Rule`] judges the
//! figures of all engines together, and the result is a [`Finding`].

mod crowd;
mod families;
mod family;
mod finding;
mod ledger;
mod rule;
mod spread;

pub use families::{all, find};
pub use family::{Conditions, Family};
pub use finding::{Finding, Judge};
pub use ledger::{Disagreement, FamilyLedger};
pub use rule::Rule;
pub use spread::Spread;
