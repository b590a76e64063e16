//! Tests of the suite itself. They are one program, because each program links three engines.

#![cfg(any(feature = "jolt", feature = "physx", feature = "rapier"))]

mod agreement;
mod broken;
mod command;
mod coverage;
mod faults;
mod judging;
mod locked_axes;
mod own_links;
mod own_solvers;
mod raw;
mod task_pools;
mod workers;

/// An engine for tests in which any would do.
fn some_engine() -> anyphys::Engine {
    *anyphys::engines().last().expect("an engine is built in")
}
