//! Characters, vehicles, soft bodies, fields and water. Each holds the descriptor of anyphys, and
//! takes its place and its user data from its entity.

use anyphys::{CharacterDesc, FieldDesc, SoftBodyDesc, VehicleDesc, WaterDesc};
use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use bevy_reflect::std_traits::ReflectDefault;
use glam::Vec3;

use crate::links::Followed;

components! {
    /// A capsule that walks, climbs stairs and swims, with its feet at the entity's origin. The
    /// entity's rotation stays the game's. It needs neither a body nor a collider.
    #[derive(Default)]
    #[reflect(opaque, Default)]
    #[require(Followed, CharacterInput, CharacterOutput)]
    #[doc(alias = "KinematicCharacterController")]
    pub struct Character(pub CharacterDesc);

    /// What a [`Character`] is asked to do.
    #[derive(Copy, Default)]
    #[reflect(Default)]
    pub struct CharacterInput {
        /// The velocity that it walks at, in m/s. Gravity comes on top.
        pub velocity: Vec3,
        /// A speed to jump at, in m/s, also in the air. The next step takes it.
        pub jump: Option<f32>,
    }

    /// What a [`Character`] did in the last step.
    #[derive(Copy, Default)]
    #[reflect(Default)]
    pub struct CharacterOutput {
        /// In m/s.
        pub velocity: Vec3,
        /// Whether it stands on something.
        pub is_grounded: bool,
        /// Whether it swims.
        pub is_swimming: bool,
    }

    /// Wheels and an engine on this entity's body. If it is added to an entity with no
    /// [`RigidBody`](crate::RigidBody), that gets the descriptor's chassis. Default: a car that faces +Z.
    #[derive(Default)]
    #[reflect(opaque, Default)]
    #[require(Followed, VehicleControls)]
    pub struct Vehicle(pub VehicleDesc);

    /// How a [`Vehicle`] is driven.
    #[derive(Copy, Default)]
    #[reflect(Default)]
    pub struct VehicleControls {
        /// From -1, which reverses, to 1.
        pub throttle: f32,
        /// From -1 to 1.
        pub steering: f32,
        /// From 0 to 1.
        pub brake: f32,
        /// From 0 to 1.
        pub handbrake: f32,
    }

    /// Puts a child of a [`Vehicle`] where the wheel with this index is, with X as its axle.
    #[derive(Copy)]
    #[require(bevy_transform::components::Transform)]
    pub struct VehicleWheel(pub u32);

    /// Cloth, rope or jelly, which starts at the entity's pose. With the feature `mesh`, it moves the
    /// vertices of the entity's mesh, which must be those that it was made from. Moving the
    /// entity makes it anew, as does a change of anything but its material, pressure, filter or `enabled`.
    #[reflect(opaque)]
    #[require(Followed)]
    pub struct SoftBody(pub SoftBodyDesc);

    /// A zone of gravity or wind, whose pose is in the entity's frame.
    #[reflect(opaque)]
    #[require(Followed)]
    pub struct ForceField(pub FieldDesc);

    /// A volume of water, whose pose is in the entity's frame.
    #[reflect(opaque)]
    #[require(Followed)]
    pub struct Water(pub WaterDesc);
}
