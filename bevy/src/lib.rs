//! Physics for [Bevy](https://bevy.org) on Jolt, Rapier or PhysX, chosen by a cargo feature.
//!
//! ```
//! use bevy_anyphys::prelude::*;
//! # use {bevy_app::prelude::*, bevy_ecs::prelude::*, bevy_transform::prelude::*};
//!
//! fn setup(mut commands: Commands) {
//!     commands.spawn(Collider::Plane);
//!     commands.spawn((RigidBody::Dynamic, Collider::sphere(0.5), Transform::from_xyz(0.0, 4.0, 0.0)));
//! }
//!
//! App::new().add_plugins(PhysicsPlugin::default()).add_systems(Startup, setup);
//! ```
//!
//! The components mirror an [`anyphys::World`], which [`Physics`] holds. Lengths are in metres, and
//! vectors in world space unless they say otherwise.

#![forbid(unsafe_code)]

mod components;
#[cfg(feature = "gizmos")]
mod debug;
mod events;
#[cfg(feature = "gltf")]
mod gltf;
mod hierarchy;
mod input;
mod links;
#[cfg(feature = "mesh")]
mod mesh;
mod motion;
mod physics;
mod plugin;
mod query;
mod rollback;
mod sync;

pub use anyphys;

pub use self::prelude::*;

/// All that a game needs, with no name that Bevy's prelude has.
pub mod prelude {
    pub use anyphys::{
        AxisLocks, CharacterDesc, Engine, Explosion, FieldDesc, Freedom, JointKind, Limit, Motor,
        Shape, SoftAnchor, SoftBodyDesc, SoftMesh, VehicleDesc, WaterDesc, WorldDesc,
    };

    pub use crate::components::*;
    #[cfg(feature = "gizmos")]
    pub use crate::debug::{PhysicsDebugPlugin, PhysicsGizmos};
    pub use crate::events::{
        CollisionEnd, CollisionStart, JointBroken, LeftWorld, SensorEntered, SensorExited,
    };
    #[cfg(feature = "gltf")]
    pub use crate::gltf::{GltfPhysics, PhysicsScene};
    #[cfg(feature = "mesh")]
    pub use crate::mesh::{ColliderConstructor, ColliderConstructorHierarchy};
    pub use crate::physics::{Gravity, Physics, PhysicsTime};
    pub use crate::plugin::{PhysicsPlugin, PhysicsSystems};
    pub use crate::query::{SpatialFilter, SpatialHit, SpatialQuery};
    pub use crate::rollback::PhysicsCheckpoint;
}
