//! The moving state of a body, a character and a vehicle, as plain data.

use anyphys::{BodyState, CharacterState};

use crate::boundary::{ReadC, from_c, to_c};
use crate::{
    AnyphysBodyId, AnyphysCharacterId, AnyphysPose, AnyphysStatus, AnyphysVec3, AnyphysVehicleId,
    AnyphysVehicleState, AnyphysWorld, Out,
};

/// All that changes about a body as it moves, in world space. A ragdoll's is that of its bodies.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysBodyState {
    /// The pose of its origin.
    pub pose: AnyphysPose,
    /// The velocity of its centre of mass, in m/s.
    pub linear_velocity: AnyphysVec3,
    /// Its spin, in rad/s.
    pub angular_velocity: AnyphysVec3,
    /// Whether it sleeps, and so has no velocity.
    pub sleeping: bool,
}

from_c! {
    AnyphysBodyState => BodyState, |_| BodyState::default(),
    { pose, linear_velocity, angular_velocity, sleeping }
}

to_c! {
    BodyState => AnyphysBodyState { pose, linear_velocity, angular_velocity, sleeping }
}

/// All that changes about a character as it moves, in world space.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysCharacterState {
    /// Where its feet are, in metres.
    pub position: AnyphysVec3,
    /// Its unit up.
    pub up: AnyphysVec3,
    /// In metres.
    pub height: f32,
    /// How it moved in the last step, in m/s.
    pub velocity: AnyphysVec3,
    /// In m/s.
    pub desired_velocity: AnyphysVec3,
    /// In m/s.
    pub air_velocity: AnyphysVec3,
    /// In m/s.
    pub knock_velocity: AnyphysVec3,
    /// Whether it stands on the ground, if there is any under it.
    pub grounded: bool,
    /// Whether it swims.
    pub swimming: bool,
}

from_c! {
    AnyphysCharacterState => CharacterState, |_| CharacterState::default(),
    { position, up, height, velocity, desired_velocity, air_velocity, knock_velocity, grounded, swimming }
}

to_c! {
    CharacterState => AnyphysCharacterState
    { position, up, height, velocity, desired_velocity, air_velocity, knock_velocity, grounded, swimming }
}

/// All that changes about a body as it moves.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_get_state(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    state: Out<AnyphysBodyState>,
) -> AnyphysStatus {
    world.read(|world| state.put("state", world.body(body.id()?)?.state()))
}

/// Sets a body's pose, its velocities and whether it sleeps. The state that it has already wakes nothing.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_body_set_state(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    state: AnyphysBodyState,
) -> AnyphysStatus {
    world.write(|world| Ok(world.body_mut(body.id()?)?.set_state(state.read("state")?)?))
}

/// All that changes about a character as it moves.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_character_get_state(
    world: AnyphysWorld,
    character: AnyphysCharacterId,
    state: Out<AnyphysCharacterState>,
) -> AnyphysStatus {
    world.read(|world| state.put("state", world.character(character.id()?)?.state()))
}

/// Sets all that changes about a character as it moves, also a height for which there is no room.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_character_set_state(
    world: AnyphysWorld,
    character: AnyphysCharacterId,
    state: AnyphysCharacterState,
) -> AnyphysStatus {
    world
        .write(|world| Ok(world.character_mut(character.id()?)?.set_state(state.read("state")?)?))
}

/// What changes inside a vehicle as it drives. Its wheels are lent, as a descriptor's lists are.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_vehicle_get_state(
    world: AnyphysWorld,
    vehicle: AnyphysVehicleId,
    state: Out<AnyphysVehicleState>,
) -> AnyphysStatus {
    world.read(|world| state.put_lent("state", world.vehicle(vehicle.id()?)?.state()))
}

/// Sets a vehicle's gear, its engine's speed and how its wheels turn.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_vehicle_set_state(
    world: AnyphysWorld,
    vehicle: AnyphysVehicleId,
    state: AnyphysVehicleState,
) -> AnyphysStatus {
    world.write(|world| Ok(world.vehicle_mut(vehicle.id()?)?.set_state(state.read("state")?)?))
}
