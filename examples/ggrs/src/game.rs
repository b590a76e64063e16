//! The game, which knows nothing of the network.

use std::collections::VecDeque;

use anyphys::prelude::*;
use anyphys::{Checkpoint, Result};
use serde::{Deserialize, Serialize};

const DT: f32 = 1.0 / 60.0;
pub(crate) const MOST_BALLS: usize = 4;
pub(crate) const GARAGE: Vec3 = Vec3::new(8.0, 0.0, 0.0);

/// A gamepad. The button throws a ball, or brakes.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Input {
    pub(crate) forward: i8,
    pub(crate) turn: i8,
    pub(crate) action: bool,
}

pub(crate) struct Game {
    pub(crate) world: World,
    pub(crate) walker: CharacterId,
    pub(crate) car: VehicleId,
    pub(crate) balls: VecDeque<BodyId>,
}

/// The world, and all else that changes. The ids in it are valid again when it is loaded.
#[derive(Clone)]
pub(crate) struct Saved {
    world: Checkpoint,
    balls: VecDeque<BodyId>,
}

impl Game {
    pub(crate) fn new(engine: Engine) -> Result<Self> {
        let desc = WorldDesc::default().require(Capability::ExactCheckpoints);
        let mut world = World::with_engine(engine, desc)?;
        world.create_body(BodyDesc::fixed().collider(Shape::plane()))?;
        let cube = Shape::cuboid([0.25; 3])?;
        for at in 0..24 {
            let position = [(at % 8) as f32 * 1.2, 0.25 + (at / 8) as f32 * 0.5, 7.0];
            world.create_body(BodyDesc::dynamic().position(position).collider(&cube).mass(5.0))?;
        }
        let walker = world.create_character(CharacterDesc::default())?;
        let car = world.create_vehicle(VehicleDesc::car().position(GARAGE))?;
        Ok(Self { world, walker, car, balls: VecDeque::new() })
    }

    pub(crate) fn save(&mut self) -> Result<Saved> {
        Ok(Saved { world: self.world.checkpoint()?, balls: self.balls.clone() })
    }

    pub(crate) fn load(&mut self, saved: Saved) -> Result<()> {
        self.balls = saved.balls;
        self.world.restore(&saved.world)
    }

    pub(crate) fn advance(&mut self, [walking, driving]: [Input; 2]) -> Result<()> {
        let axis = |value: i8| (f32::from(value) / 127.0).max(-1.0);
        let heading = Vec3::new(axis(walking.turn), 0.0, axis(walking.forward));
        self.world.character_mut(self.walker)?.set_desired_velocity(heading * 4.0)?;
        if walking.action {
            let hand = self.world.character(self.walker)?.position() + Vec3::new(0.0, 1.2, 0.8);
            let ball = BodyDesc::dynamic().position(hand).linear_velocity([0.0, 1.0, 12.0]);
            self.balls.push_back(self.world.create_body(ball.collider(Shape::sphere(0.15)?))?);
        }
        while self.balls.len() > MOST_BALLS {
            self.world.remove_bodies(self.balls.pop_front())?;
        }
        let input =
            VehicleInput::default().throttle(axis(driving.forward)).steering(axis(driving.turn));
        self.world.vehicle_mut(self.car)?.set_input(input.brake(f32::from(driving.action)))?;
        self.world.step(DT).map(drop)
    }
}
