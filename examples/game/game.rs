//! The game's rules, and all of its physics.

use std::f32::consts::FRAC_PI_2;

use anyphys::prelude::*;
use anyphys::{GltfScene, SensorVisit, Snapshot};
use serde::{Deserialize, Serialize};

use crate::Result;

const WALKING_SPEED: f32 = 3.0;
const EYE_HEIGHT: f32 = 1.6;
const BULLET_IMPULSE: f32 = 20.0;
/// How near to the car the player must be to get in, in metres.
const REACH: f32 = 3.0;
const WIND_FORCE: Vec3 = Vec3::new(3.0, 0.0, 0.5);

/// What the player does in one frame.
#[derive(Clone, Copy, Default)]
pub(crate) struct Input {
    /// Where to walk, at most 1 long.
    pub(crate) walk: Vec3,
    pub(crate) drive: VehicleInput,
    /// A point to shoot at.
    pub(crate) shoot: Option<Vec3>,
    /// Gets into the car, or out of it.
    pub(crate) use_car: bool,
}

/// What the game keeps beside its world. Ids stay valid in a loaded world.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct State {
    pub(crate) player: CharacterId,
    pub(crate) car: VehicleId,
    pub(crate) flag: SoftBodyId,
    pub(crate) hinge: JointId,
    pub(crate) target: BodyId,
    pub(crate) coins: u32,
    pub(crate) is_driving: bool,
}

pub(crate) struct Game {
    pub(crate) world: World,
    pub(crate) state: State,
    clock: FixedTimestep,
}

impl Game {
    pub(crate) fn new(mut world: World) -> Result<Self> {
        let level = world.import_gltf(&GltfScene::from_bytes(include_bytes!("level.gltf"))?)?;
        let hinge = level.joint("Hinge").ok_or("the level has no hinge")?;
        let target = level.body("Crate").ok_or("the level has no crate")?;
        let pole = level.body("Flagpole").ok_or("the level has no flagpole")?;

        let closer = Motor::to_position(0.0, Spring::new(0.5, 1.0)).max_effort(30.0);
        world.joint_mut(hinge)?.set_motor(Some(closer))?;

        let cloth = SoftBodyDesc::new(&SoftMesh::cloth([1.5, 1.0], [9, 6])?)
            .position(world.body(pole)?.position() + Vec3::new(0.85, 1.4, 0.0))
            .rotation(Quat::from_rotation_x(FRAC_PI_2))
            .mass(0.2)
            .material(SoftMaterial::default().damping(1.0))
            .pin((0..6).map(|row| row * 9));
        let flag = world.create_soft_body(cloth)?;

        let player = world.create_character(CharacterDesc::default())?;
        let parked = VehicleInput::default().handbrake(1.0);
        let car =
            world.create_vehicle(VehicleDesc::car().position([0.0, 0.0, 14.0]).input(parked))?;
        Self::resume(world, State { player, car, flag, hinge, target, coins: 0, is_driving: false })
    }

    fn resume(world: World, state: State) -> Result<Self> {
        Ok(Self { world, state, clock: FixedTimestep::new(1.0 / 60.0)? })
    }

    pub(crate) fn save(&self) -> Result<String> {
        Ok(serde_json::to_string(&(self.state, self.world.snapshot()))?)
    }

    /// Opens a saved game on any engine.
    pub(crate) fn load(engine: Engine, saved: &str) -> Result<Self> {
        let (state, snapshot): (State, Snapshot) = serde_json::from_str(saved)?;
        Self::resume(World::from_snapshot(engine, &snapshot)?, state)
    }

    /// Plays one frame of `elapsed` seconds.
    pub(crate) fn update(&mut self, input: Input, elapsed: f32) -> Result {
        if input.use_car {
            self.use_car()?;
        }
        if let Some(point) = input.shoot {
            self.shoot(point)?;
        }
        if self.state.is_driving {
            self.world.vehicle_mut(self.state.car)?.set_input(input.drive)?;
        } else {
            let mut player = self.world.character_mut(self.state.player)?;
            player.set_desired_velocity(input.walk * WALKING_SPEED)?;
        }

        self.clock.add_time(elapsed)?;
        while self.clock.is_due() {
            // A force lasts one step, so it is applied for each and not once a frame.
            self.world.soft_body_mut(self.state.flag)?.apply_force(WIND_FORCE)?;
            let Some(step) = self.clock.step(&mut self.world)? else { break };
            for event in step.events() {
                if let Event::SensorEntered(visit) = event {
                    self.collect(visit)?;
                }
            }
        }
        Ok(())
    }

    /// Where to draw the player in this frame.
    pub(crate) fn position(&self) -> Result<Vec3> {
        Ok(if self.state.is_driving {
            self.clock.pose(&self.world, self.chassis()?)?.position
        } else {
            self.clock.character_position(&self.world, self.state.player)?
        })
    }

    fn chassis(&self) -> Result<BodyId> {
        Ok(self.world.vehicle(self.state.car)?.chassis())
    }

    fn collect(&mut self, visit: &SensorVisit) -> Result {
        let visitor = visit.visitor.target;
        let is_player = visitor.character() == Some(self.state.player)
            || visitor.body() == Some(self.chassis()?);
        // Two of the car's colliders can enter in one step.
        let coin = visit.sensor.target.body().filter(|&coin| self.world.contains(coin));
        if let Some(coin) = coin.filter(|_| is_player) {
            self.world.remove_body(coin)?;
            self.state.coins += 1;
        }
        Ok(())
    }

    fn shoot(&mut self, point: Vec3) -> Result {
        let eye = self.position()? + Vec3::Y * EYE_HEIGHT;
        let direction = (point - eye).normalize();
        let others = QueryFilter::default().exclude_character(self.state.player);
        let Some(hit) = self.world.cast_ray(Ray::new(eye, direction, 100.0), &others)? else {
            return Ok(());
        };
        if let Some(body) = hit.target.body() {
            self.world.body_mut(body)?.apply_impulse_at(direction * BULLET_IMPULSE, hit.point)?;
        }
        Ok(())
    }

    fn use_car(&mut self) -> Result {
        let car = self.world.vehicle(self.state.car)?.pose();
        let mut player = self.world.character_mut(self.state.player)?;
        if self.state.is_driving {
            player.set_position(car.transform_point(Vec3::X * 2.0))?;
        } else if player.position().distance(car.position) > REACH {
            return Ok(());
        }
        player.set_enabled(self.state.is_driving)?;
        self.state.is_driving = !self.state.is_driving;
        self.clock.skip_interpolation();
        let parked = VehicleInput::default().handbrake(1.0);
        Ok(self.world.vehicle_mut(self.state.car)?.set_input(parked)?)
    }
}
