//! A harbour to walk, drive, shoot and float in, on any of the three engines.

mod level;
mod player;

use bevy::prelude::*;
use bevy_anyphys::anyphys;
use bevy_anyphys::prelude::*;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, PhysicsPlugin::default(), PhysicsDebugPlugin))
        .add_plugins((level::plugin, player::plugin))
        .add_systems(Startup, toggle_colliders)
        .add_systems(Update, (switch_engine.run_if(pressed(KeyCode::Tab)), name_window))
        .add_systems(Update, toggle_colliders.run_if(pressed(KeyCode::KeyG)))
        .run()
}

fn pressed(key: KeyCode) -> impl Fn(Res<ButtonInput<KeyCode>>) -> bool {
    move |keys| keys.just_pressed(key)
}

fn switch_engine(mut physics: ResMut<Physics>) -> Result {
    let engines = anyphys::engines();
    let present = engines.iter().position(|&engine| engine == physics.engine()).unwrap_or(0);
    Ok(physics.switch_engine(engines[(present + 1) % engines.len()])?)
}

fn name_window(physics: Res<Physics>, mut window: Single<&mut Window>) {
    let keys = "WASD move, Space jumps, F shoots, E enters the car, Tab changes the engine";
    let title = format!("{}: {keys}", physics.engine());
    if window.title != title {
        window.title = title;
    }
}

fn toggle_colliders(mut store: ResMut<GizmoConfigStore>) {
    store.config_mut::<PhysicsGizmos>().0.enabled ^= true;
}
