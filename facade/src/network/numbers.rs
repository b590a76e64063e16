//! The state of a body, a character or a vehicle as a list of rounded numbers.

use glam::{Quat, Vec3};

use crate::{
    BodyId, BodyState, CharacterId, CharacterState, Result, VehicleId, VehicleState, World,
};

// How many steps of rounding make a metre, a unit of a direction, a m/s or rad/s, and a count.
const LENGTH: f32 = 4096.0;
const UNIT: f32 = 16_384.0;
const SPEED: f32 = 512.0;
const WHOLE: f32 = 1.0;

type Visit<'a> = &'a mut dyn FnMut(&mut f32, f32);

pub(super) enum State {
    Body(BodyId, BodyState),
    Character(CharacterId, CharacterState),
    Vehicle(VehicleId, VehicleState),
}

impl State {
    /// That of the object with this id, if it is of a kind that is sent.
    pub(super) fn of(world: &World, id: u64) -> Option<Self> {
        if let Ok(id) = BodyId::from_bits(id) {
            let body = world
                .rigid()
                .body(id)
                .ok()
                .filter(|body| !body.is_link() && body.owner.terrain().is_none())?;
            return Some(Self::Body(id, body.state()));
        }
        if let Ok(id) = CharacterId::from_bits(id) {
            return Some(Self::Character(id, world.character(id).ok()?.state()));
        }
        let id = VehicleId::from_bits(id).ok()?;
        Some(Self::Vehicle(id, world.vehicle(id).ok()?.state()))
    }

    pub(super) fn is_kind_of(&self, id: u64) -> bool {
        match self {
            Self::Body(..) => BodyId::from_bits(id).is_ok(),
            Self::Character(..) => CharacterId::from_bits(id).is_ok(),
            Self::Vehicle(..) => VehicleId::from_bits(id).is_ok(),
        }
    }

    pub(super) fn rounded(&mut self) -> Vec<i64> {
        let mut words = Vec::with_capacity(24);
        self.visit(&mut |number, steps| words.push(round(*number, steps)));
        words
    }

    /// Takes one word for each number, and says whether any changed. A number that rounds to its word
    /// stays, with all its digits.
    pub(super) fn take(&mut self, words: &[i64]) -> bool {
        let (mut words, mut is_changed) = (words.iter(), false);
        self.visit(&mut |number, steps| {
            // Normalising what was rounded can move a part by a step.
            let (own, slack) = (round(*number, steps), u64::from(steps == UNIT));
            if let Some(&word) = words.next().filter(|word| word.abs_diff(own) > slack) {
                (*number, is_changed) = (word as f32 / steps, true);
            }
        });
        is_changed
    }

    pub(super) fn check(&self, world: &World) -> Result<()> {
        let (rigid, areas) = (world.rigid(), world.areas());
        match self {
            Self::Body(id, state) => rigid.check_body_state(*id, state),
            Self::Character(id, state) => areas.characters.check_state(rigid, *id, state).map(drop),
            Self::Vehicle(id, state) => areas.vehicles.check_state(*id, state),
        }
    }

    pub(super) fn write(&self, world: &mut World) -> Result<()> {
        match self {
            Self::Body(id, state) => world.body_mut(*id)?.set_state(*state),
            Self::Character(id, state) => world.character_mut(*id)?.set_state(*state),
            Self::Vehicle(id, state) => world.vehicle_mut(*id)?.set_state(state.clone()),
        }
    }

    /// The order of the numbers, and their steps, are the format of a delta.
    fn visit(&mut self, visit: Visit<'_>) {
        match self {
            Self::Body(_, BodyState { pose, linear_velocity, angular_velocity, sleeping }) => {
                vector(&mut pose.position, LENGTH, visit);
                let mut rotation = pose.rotation.to_array();
                rotation.iter_mut().for_each(|part| visit(part, UNIT));
                pose.rotation = Quat::from_array(rotation);
                vector(linear_velocity, SPEED, visit);
                vector(angular_velocity, SPEED, visit);
                flag(sleeping, visit);
            }
            Self::Character(_, state) => {
                let CharacterState {
                    position,
                    up,
                    height,
                    velocity,
                    desired_velocity,
                    air_velocity,
                    knock_velocity,
                    grounded,
                    swimming,
                } = state;
                vector(position, LENGTH, visit);
                vector(up, UNIT, visit);
                visit(height, LENGTH);
                for velocity in [velocity, desired_velocity, air_velocity, knock_velocity] {
                    vector(velocity, SPEED, visit);
                }
                flag(grounded, visit);
                flag(swimming, visit);
            }
            Self::Vehicle(_, VehicleState { gear, rpm, shift_time_left, wheels }) => {
                let mut number = *gear as f32;
                visit(&mut number, WHOLE);
                *gear = number as i32;
                visit(rpm, WHOLE);
                visit(shift_time_left, UNIT);
                for wheel in wheels {
                    visit(&mut wheel.spin, SPEED);
                    visit(&mut wheel.angle, SPEED);
                }
            }
        }
    }
}

fn round(number: f32, steps: f32) -> i64 {
    (number * steps).round() as i64
}

fn vector(vector: &mut Vec3, steps: f32, visit: Visit<'_>) {
    vector.as_mut().iter_mut().for_each(|part| visit(part, steps));
}

fn flag(flag: &mut bool, visit: Visit<'_>) {
    let mut number = f32::from(*flag);
    visit(&mut number, WHOLE);
    *flag = number != 0.0;
}

/// The ids of all that is sent, in order: what is enabled and not fixed.
pub(super) fn movers(world: &World) -> Vec<u64> {
    let bodies = world.rigid().bodies();
    let slots = bodies.awake().iter().chain(bodies.sleeping().iter());
    let mut ids = Vec::from_iter(slots.filter_map(|slot| Some(bodies.at(slot)?.0.to_bits())));
    ids.extend(world.characters().map(|character| character.id().to_bits()));
    ids.extend(world.vehicles().map(|vehicle| vehicle.id().to_bits()));
    ids.sort_unstable();
    ids
}
