//! What the tests and the benchmark of `bevy_anyphys` share.

use std::time::Duration;

use bevy_anyphys::prelude::*;
use bevy_app::prelude::*;
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/guide/bevy.md")]
mod guide {}

/// Stands in for Bevy's umbrella crate in the guide's snippets.
pub mod prelude {
    pub use bevy_app::prelude::*;
    pub use bevy_asset::prelude::*;
    pub use bevy_ecs::prelude::*;
    pub use bevy_transform::prelude::*;

    pub use anyphys::{Quat, Vec3};
}

/// The length of a fixed step, which an `f32` holds exactly.
pub const STEP: Duration = Duration::from_micros(15_625);

/// An app with no window, in which each update takes one fixed step. `before` adds what must come
/// before the physics.
pub fn headless(plugin: PhysicsPlugin, before: impl FnOnce(&mut App)) -> App {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin));
    app.insert_resource(Time::<Fixed>::from_duration(STEP));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(STEP));
    before(&mut app);
    app.add_plugins(plugin).finish();
    // The first update only starts the clock.
    app.update();
    app
}
