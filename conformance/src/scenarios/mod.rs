//! The scenarios of the suite, a folder for each area.

mod animation;
mod body;
mod character;
mod event;
mod field;
mod input;
mod joint;
mod network;
mod query;
mod saving;
mod shape;
mod soft_body;
mod state;
mod terrain;
mod vehicle;
mod water;
mod world;

#[doc(hidden)] // For this project's tests of stored files.
pub use self::state::Yard;
use crate::Scenario;

/// Every scenario, area by area. On wasm32, those that need threads are left out.
pub fn all() -> Vec<Scenario> {
    let areas = [
        world::scenarios(),
        body::scenarios(),
        shape::scenarios(),
        query::scenarios(),
        event::scenarios(),
        joint::scenarios(),
        character::scenarios(),
        vehicle::scenarios(),
        soft_body::scenarios(),
        field::scenarios(),
        water::scenarios(),
        terrain::scenarios(),
        animation::scenarios(),
        state::scenarios(),
        network::scenarios(),
        input::scenarios(),
    ];
    let can_run = |scenario: &Scenario| !(scenario.threaded && cfg!(target_family = "wasm"));
    areas.into_iter().flatten().filter(can_run).collect()
}

/// The scenario with exactly this name.
pub fn find(name: &str) -> Option<Scenario> {
    all().into_iter().find(|scenario| scenario.name == name)
}
