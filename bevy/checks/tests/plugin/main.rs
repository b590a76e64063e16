//! The plugin in an app with no window, on each engine.

mod actors;
mod assets;
mod bodies;
mod errors;
mod events;
mod hierarchy;
mod rollback;
mod time;

mod prelude {
    pub(crate) use bevy_anyphys::prelude::*;
    pub(crate) use bevy_anyphys_checks::prelude::*;

    pub(crate) use super::{DT, GRAVITY, Game, assert_near, on_each_engine, unit_cube};
}

use bevy_anyphys_checks::{STEP, headless};

use self::prelude::*;

const DT: f32 = STEP.as_secs_f32();
const GRAVITY: f32 = 9.81;

struct Game {
    app: App,
}

impl Game {
    fn new(engine: Engine, before: impl FnOnce(&mut App)) -> Self {
        println!("on {engine}");
        let plugin = PhysicsPlugin::default().with_engine(engine).without_interpolation();
        Self { app: headless(plugin, before) }
    }

    fn spawn(&mut self, at: [f32; 3], bundle: impl Bundle) -> Entity {
        self.app.world_mut().spawn((Transform::from_translation(at.into()), bundle)).id()
    }

    /// A slab with its top at `y = 0`.
    fn floor(&mut self) -> Entity {
        self.spawn([0.0, -1.0, 0.0], Collider::cuboid(200.0, 2.0, 200.0))
    }

    fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.app.world_mut().entity_mut(entity)
    }

    fn get<C: Component + Clone>(&self, entity: Entity) -> C {
        self.app.world().get::<C>(entity).unwrap().clone()
    }

    fn has<C: Component>(&self, entity: Entity) -> bool {
        self.app.world().get::<C>(entity).is_some()
    }

    fn edit<C: Component<Mutability = bevy_ecs::component::Mutable>>(
        &mut self,
        entity: Entity,
    ) -> Mut<'_, C> {
        self.app.world_mut().get_mut(entity).unwrap()
    }

    fn position(&self, entity: Entity) -> Vec3 {
        self.get::<Transform>(entity).translation
    }

    fn physics(&self) -> &Physics {
        self.app.world().resource()
    }

    fn body(&self, entity: Entity) -> anyphys::Body<'_> {
        self.physics().body(self.physics().body_id(entity).unwrap()).unwrap()
    }

    fn steps(&mut self, count: u32) {
        (0..count).for_each(|_| self.app.update());
    }

    fn seconds(&mut self, seconds: f32) {
        self.steps((seconds / DT).round() as u32);
    }
}

fn on_each_engine(test: impl Fn(&mut Game)) {
    assert!(!anyphys::engines().is_empty());
    anyphys::engines().into_iter().for_each(|engine| test(&mut Game::new(engine, |_| {})));
}

/// A dynamic cube of 1 m, which weighs 1000 kg.
fn unit_cube() -> impl Bundle {
    (RigidBody::Dynamic, Collider::cuboid(1.0, 1.0, 1.0))
}

#[track_caller]
fn assert_near(measured: impl Into<Vec3>, expected: impl Into<Vec3>, tolerance: f32) {
    let (measured, expected) = (measured.into(), expected.into());
    assert!(
        measured.distance(expected) <= tolerance,
        "{measured} is not within {tolerance} of {expected}"
    );
}
