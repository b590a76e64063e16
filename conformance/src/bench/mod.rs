//! Benchmarks: the speed of a scene through anyphys, beside the raw engine and beside its quality.
//!
//! ```
//! use std::time::Instant;
//! use anyphys_conformance::bench::{self, Settings};
//!
//! let start = Instant::now();
//! let now = || start.elapsed().as_secs_f64() * 1e3;
//! let scene = bench::scenes().into_iter().find(|scene| scene.name == "vehicles").unwrap();
//! let mut settings = Settings::new(&now);
//! settings.repeats = Some(1);
//! let row = scene.measure(anyphys::engines()[0], &settings)?;
//! assert!(row.healthy, "{:?}", row.problems);
//! # anyphys_conformance::Result::<()>::Ok(())
//! ```

mod catalogue;
mod entrants;
mod environment;
mod facade;
mod health;
mod measure;
mod moving;
mod plans;
mod ragdolls;
mod result;
mod rigs;
mod rollback;

pub use self::catalogue::{Scene, scenes};
pub use self::measure::{Settings, Twins};
pub use self::result::{Alternative, Quality, Report, Row};
