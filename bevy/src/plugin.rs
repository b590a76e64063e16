//! The plugin and its schedule.

use anyphys::{Engine, WorldDesc};
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_tasks::ComputeTaskPool;

use crate::{Gravity, Physics, PhysicsTime, events, input, motion, sync};

/// The stages of a step, in order, in the plugin's schedule.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PhysicsSystems {
    /// Changed components and transforms go to the world.
    Sync,
    /// Loads and controls are applied, and the world steps.
    Step,
    /// Poses, velocities and events come back.
    Writeback,
}

/// Steps the physics in `FixedPostUpdate`, and eases each `Transform` between steps. Add it after
/// Bevy's own plugins.
///
/// # Panics
/// When it is added, if its world cannot be made: no engine is built in, or a setting is bad.
#[derive(Clone, Debug)]
pub struct PhysicsPlugin {
    engine: Option<Engine>,
    desc: WorldDesc,
    schedule: InternedScheduleLabel,
    interpolates: bool,
}

impl Default for PhysicsPlugin {
    fn default() -> Self {
        let schedule = FixedPostUpdate.intern();
        Self { engine: None, desc: WorldDesc::default(), schedule, interpolates: true }
    }
}

impl PhysicsPlugin {
    /// Starts on this engine, where several are built in.
    #[must_use]
    pub fn with_engine(self, engine: Engine) -> Self {
        Self { engine: Some(engine), ..self }
    }

    /// The world's settings. Unless they give a number of threads, it is that of Bevy's compute pool.
    #[must_use]
    pub fn with_desc(self, desc: WorldDesc) -> Self {
        Self { desc, ..self }
    }

    /// Steps in another schedule, by its `Time`, with no interpolation.
    #[must_use]
    pub fn in_schedule(self, schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern(), interpolates: false, ..self }
    }

    /// Leaves each `Transform` at the last step's pose, as a server wants it.
    #[must_use]
    pub fn without_interpolation(self) -> Self {
        Self { interpolates: false, ..self }
    }
}

impl Plugin for PhysicsPlugin {
    fn build(&self, app: &mut App) {
        let mut desc = self.desc.clone();
        let pool = ComputeTaskPool::try_get().map(|pool| pool.thread_num().clamp(1, 256) as u32);
        desc.threads = desc.threads.or(pool);
        let world = match self.engine {
            Some(engine) => anyphys::World::with_engine(engine, desc),
            None => anyphys::World::new(desc),
        };
        let world = world.unwrap_or_else(|error| panic!("the physics cannot start: {error}"));
        if !app.world().contains_resource::<Gravity>() {
            app.insert_resource(Gravity(world.gravity()));
        }
        app.insert_resource(Physics::new(world)).init_resource::<PhysicsTime>();
        app.register_type::<Gravity>().register_type::<PhysicsTime>();

        let stages = (PhysicsSystems::Sync, PhysicsSystems::Step, PhysicsSystems::Writeback);
        app.configure_sets(self.schedule, stages.chain());
        sync::install(app, self.schedule);
        input::install(app, self.schedule);
        events::install(app);
        let write_back = (motion::write_back, motion::place_wheels, events::send).chain();
        app.add_systems(self.schedule, write_back.in_set(PhysicsSystems::Writeback));
        if self.interpolates {
            app.add_systems(FixedFirst, motion::settle);
            let after_steps = RunFixedMainLoopSystems::AfterFixedMainLoop;
            app.add_systems(RunFixedMainLoop, motion::ease.in_set(after_steps));
        }
        #[cfg(feature = "mesh")]
        crate::mesh::install(app, self.schedule);
        #[cfg(feature = "gltf")]
        crate::gltf::install(app, self.schedule);
    }
}
