//! Vehicles. The car weighs 1200 kg, and has wheels of radius 0.3 m, a wheelbase of 2.8 m and a
//! track of 1.6 m. Each scenario runs the engine's own vehicle, if it has one, and the shared one.

mod drivetrain;
mod grip;
mod kinds;
mod lifecycle;
mod motorcycles;
mod suspension;
mod tracks;

use anyphys::{Vehicle, VehicleMut, Wheel, WheelContact};

use crate::prelude::*;

pub(super) fn scenarios() -> Vec<Scenario> {
    let wheeled =
        [suspension::SCENARIOS, drivetrain::SCENARIOS, grip::SCENARIOS, lifecycle::SCENARIOS];
    let wheeled = wheeled.concat().into_iter();
    let wheeled = wheeled.map(|scenario| scenario.needs(&[Capability::WheeledVehicles]));
    wheeled.chain([tracks::SCENARIOS, motorcycles::SCENARIOS, kinds::SCENARIOS].concat()).collect()
}

const MASS: f32 = 1200.0;

/// The step rates, in Hz, on which an answer must not depend.
const RATES: &[f32] = &[30.0, 60.0, 144.0];
const USUAL_RATE: &[f32] = &[60.0];

/// One way to run a scene.
#[derive(Clone, Copy)]
struct Case {
    solver: VehicleSolver,
    rate: f32,
}

/// Both solvers at each rate. Where they are the same code, both run, so that every engine makes
/// the same checks.
fn cases(rates: &'static [f32]) -> impl Iterator<Item = Case> {
    let solvers = [VehicleSolver::Automatic, VehicleSolver::Shared].into_iter();
    solvers.flat_map(move |solver| rates.iter().map(move |&rate| Case { solver, rate }))
}

impl std::fmt::Display for Case {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let solver = if self.solver == VehicleSolver::Shared { "shared" } else { "default" };
        write!(formatter, "({solver} solver, {} Hz)", self.rate)
    }
}

impl Case {
    /// `desc` on a level floor of the default friction.
    fn start(self, context: &Context, desc: VehicleDesc) -> Result<Drive> {
        self.start_on(context, floor(0.5)?, desc)
    }

    fn start_on(self, context: &Context, ground: BodyDesc, desc: VehicleDesc) -> Result<Drive> {
        self.start_in(context.world()?, ground, desc)
    }

    fn start_in(self, mut world: World, ground: BodyDesc, desc: VehicleDesc) -> Result<Drive> {
        let ground = world.create_body(ground)?;
        let id = world.create_vehicle(desc.solver(self.solver))?;
        Ok(Drive { world, id, ground, rate: self.rate })
    }
}

/// A fixed floor 2 km square, with its top at `y = 0`.
fn floor(friction: f32) -> Result<BodyDesc> {
    let top = block([2000.0, 2.0, 2000.0])?.position(-Vec3::Y).friction(friction);
    Ok(BodyDesc::fixed().collider(top))
}

/// `desc`, rolling forward at `speed`.
fn rolling(desc: VehicleDesc, speed: f32) -> VehicleDesc {
    desc.map_chassis(|body| body.linear_velocity([0.0, 0.0, speed]))
}

fn pedal(throttle: f32) -> VehicleInput {
    VehicleInput::default().throttle(throttle)
}

fn braking() -> VehicleInput {
    VehicleInput::default().brake(1.0)
}

/// A world with one vehicle to watch, stepped at one rate.
struct Drive {
    world: World,
    id: VehicleId,
    ground: BodyId,
    rate: f32,
}

impl Drive {
    fn vehicle(&self) -> Result<Vehicle<'_>> {
        Ok(self.world.vehicle(self.id)?)
    }

    fn controls(&mut self) -> Result<VehicleMut<'_>> {
        Ok(self.world.vehicle_mut(self.id)?)
    }

    fn chassis(&mut self) -> Result<anyphys::BodyMut<'_>> {
        let chassis = self.vehicle()?.chassis();
        Ok(self.world.body_mut(chassis)?)
    }

    fn position(&self) -> Result<Vec3> {
        Ok(self.vehicle()?.pose().position)
    }

    fn speed(&self) -> Result<f32> {
        Ok(self.vehicle()?.speed())
    }

    fn wheel(&self, index: u32) -> Result<Wheel> {
        Ok(self.vehicle()?.wheel(index)?)
    }

    fn contact(&self, index: u32) -> Result<WheelContact> {
        Ok(self.wheel(index)?.contact.ok_or("a wheel is off the ground")?)
    }

    /// How far the chassis leans to its right, in radians.
    fn roll(&self) -> Result<f32> {
        Ok((self.vehicle()?.pose().rotation * Vec3::X).y.asin())
    }

    fn run(&mut self, seconds: f32) -> Result {
        for _ in 0..(seconds * self.rate).round() as u32 {
            self.world.step(1.0 / self.rate)?;
        }
        Ok(())
    }

    /// Holds `input` for `seconds`.
    fn hold(&mut self, input: VehicleInput, seconds: f32) -> Result {
        self.controls()?.set_input(input)?;
        self.run(seconds)
    }

    /// Steers for `seconds` at a steady `speed`, and returns the largest roll on the way.
    fn cruise(&mut self, speed: f32, steering: f32, seconds: f32) -> Result<f32> {
        let mut rolls = Vec::new();
        for _ in 0..(seconds * self.rate).round() as u32 {
            let throttle = (0.5 * (speed - self.speed()?)).clamp(0.0, 1.0);
            self.hold(pedal(throttle).steering(steering), 1.0 / self.rate)?;
            rolls.push(self.roll()?.abs());
        }
        Ok(largest(rolls))
    }
}
