//! Drawing the world with gizmos.

use anyphys::{DebugKind, DebugLine, DebugOptions};
use bevy_app::prelude::*;
use bevy_color::Srgba;
use bevy_color::palettes::css;
use bevy_ecs::prelude::*;
use bevy_gizmos::prelude::*;
use bevy_reflect::Reflect;
use bevy_reflect::std_traits::ReflectDefault;

use crate::Physics;

/// Draws the world as the last step left it. [`PhysicsGizmos`] chooses what.
#[derive(Clone, Copy, Debug, Default)]
#[doc(alias = "RapierDebugRenderPlugin")]
pub struct PhysicsDebugPlugin;

/// The group of [`PhysicsDebugPlugin`] in the `GizmoConfigStore`.
#[derive(GizmoConfigGroup, Reflect, Clone, Debug)]
#[reflect(Default)]
pub struct PhysicsGizmos {
    /// Colliders, characters, wheels and soft bodies. Default: true.
    pub shapes: bool,
    /// The box around each collider. Default: false.
    pub bounds: bool,
    /// The normals of reported contacts. Default: false.
    pub contacts: bool,
    /// The frames of joints. Default: true.
    pub joints: bool,
}

impl Default for PhysicsGizmos {
    fn default() -> Self {
        Self { shapes: true, bounds: false, contacts: false, joints: true }
    }
}

impl Plugin for PhysicsDebugPlugin {
    fn build(&self, app: &mut App) {
        app.init_gizmo_group::<PhysicsGizmos>().add_systems(Update, draw);
    }
}

fn draw(
    physics: If<Res<Physics>>,
    mut gizmos: Gizmos<PhysicsGizmos>,
    mut lines: Local<Vec<DebugLine>>,
) {
    if !gizmos.config.enabled {
        return;
    }
    let (mut options, wanted) = (DebugOptions::default(), gizmos.config_ext);
    (options.shapes, options.bounds) = (wanted.shapes, wanted.bounds);
    (options.contacts, options.joints) = (wanted.contacts, wanted.joints);
    physics.debug_lines(&options, &mut lines);
    lines.iter().for_each(|line| gizmos.line(line.start, line.end, color(line.kind)));
}

fn color(kind: DebugKind) -> Srgba {
    match kind {
        DebugKind::Dynamic => css::ORANGE,
        DebugKind::Sleeping => css::SADDLE_BROWN,
        DebugKind::Kinematic => css::DEEP_SKY_BLUE,
        DebugKind::Sensor => css::YELLOW,
        DebugKind::Contact => css::RED,
        DebugKind::Joint => css::MAGENTA,
        DebugKind::SoftBody => css::LIME,
        _ => css::GRAY,
    }
}
