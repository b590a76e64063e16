//! Stands in for a player: it looks at the game and works the controls.

use anyphys::prelude::*;

use crate::Result;
use crate::game::{Game, Input};

/// Frames are shorter than steps, as on a fast monitor.
const FRAME: f32 = 1.0 / 144.0;
const PATIENCE_IN_FRAMES: u32 = 144 * 20;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Action {
    WalkTo([f32; 3]),
    ShootCrate,
    /// For this many seconds.
    Wait(f64),
    UseCar,
    /// Along the road, to this Z.
    DriveTo(f32),
    Brake,
}

pub(crate) const ON_FOOT: &[Action] =
    &[Action::WalkTo([0.0, 0.0, 8.0]), Action::ShootCrate, Action::Wait(2.0)];

pub(crate) const BY_CAR: &[Action] = &[
    Action::WalkTo([2.0, 0.0, 10.0]),
    Action::WalkTo([2.0, 0.0, 14.0]),
    Action::UseCar,
    Action::DriveTo(42.0),
    Action::Brake,
    Action::UseCar,
    Action::Wait(0.5),
];

pub(crate) fn play(game: &mut Game, actions: &[Action]) -> Result {
    for action in actions {
        let start = game.world.time();
        let mut frame = 0;
        while let Some(input) = action.input(game, frame, game.world.time() - start)? {
            game.update(input, FRAME)?;
            frame += 1;
            if frame == PATIENCE_IN_FRAMES {
                return Err(format!("{action:?} is stuck at {}", game.position()?).into());
            }
        }
        let (time, coins) = (game.world.time(), game.state.coins);
        println!("{time:5.1} s: {action:?}, at {:.1} with {coins} coins", game.position()?);
    }
    Ok(())
}

impl Action {
    /// The controls for this frame, or nothing once the action is done.
    fn input(self, game: &Game, frame: u32, seconds: f64) -> Result<Option<Input>> {
        let (position, mut input) = (game.position()?, Input::default());
        let is_done = match self {
            Self::WalkTo(place) => {
                let way = Vec3::from(place) - position;
                input.walk = way.normalize_or_zero();
                way.length() < 0.15
            }
            Self::ShootCrate => {
                input.shoot = Some(game.world.body(game.state.target)?.position());
                frame > 0
            }
            Self::Wait(duration) => seconds >= duration,
            Self::UseCar => {
                input.use_car = true;
                frame > 0
            }
            Self::DriveTo(end) => {
                input.drive = VehicleInput::default().throttle(1.0);
                position.z >= end
            }
            Self::Brake => {
                input.drive = VehicleInput::default().brake(1.0);
                game.world.vehicle(game.state.car)?.speed().abs() < 0.05
            }
        };
        Ok((!is_done).then_some(input))
    }
}
