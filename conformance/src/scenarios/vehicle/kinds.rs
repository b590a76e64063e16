//! Tracked vehicles and motorcycles.

use super::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "vehicle/tracked",
        "A tank drives straight, turns toward its slower track, pivots on the spot and brakes.",
        tracked,
    )
    .needs(&[Capability::TrackedVehicles]),
    Scenario::new(
        "vehicle/motorcycle",
        "A motorcycle stays up at rest, drives straight, and leans into a turn by atan(v ω / g).",
        motorcycle,
    )
    .needs(&[Capability::Motorcycles]),
    Scenario::new(
        "vehicle/engine_solver",
        "A car that insists on the engine's own vehicle gets it, and its snapshot needs it too.",
        engine_solver,
    )
    .needs(&[Capability::EngineVehicles]),
];

fn native_cases() -> impl Iterator<Item = Case> {
    cases(RATES).filter(|case| case.solver == VehicleSolver::Automatic)
}

fn tracked(context: &mut Context) -> Result {
    for case in native_cases() {
        let mut drive = case.start(context, VehicleDesc::tank())?;
        drive.hold(pedal(1.0), 4.0)?;
        context.at_least(format!("speed {case}"), drive.speed()?, 5.0);
        context.near(format!("off its line {case}"), drive.position()?.x, 0.0, 0.5);
        drive.hold(braking(), 3.0)?;
        context.near(format!("speed after braking {case}"), drive.speed()?, 0.0, 0.05);
        // From rest: at speed, so sharp a turn is a skid.
        drive.hold(pedal(0.5).steering(0.25), 1.5)?;
        let (left, right) = (0.3 * drive.wheel(0)?.spin, 0.3 * drive.wheel(1)?.spin);
        context.near(format!("right track over left {case}"), right / left, 0.5, 0.05);
        context.at_least(format!("speed of the left track {case}"), left, 1.0);
        let (rate, ideal) = (-drive.chassis()?.angular_velocity().y, (left - right) / 2.8);
        context.near(format!("rate of turn {case}"), rate, ideal, 0.2 * ideal);
        drive.hold(braking(), 1.0)?;
        let start = drive.position()?;
        drive.hold(pedal(1.0).steering(-1.0), 2.0)?;
        context.at_least(
            format!("rate of the pivot {case}"),
            drive.chassis()?.angular_velocity().y,
            0.5,
        );
        context.near_vector(format!("place of the pivot {case}"), drive.position()?, start, 0.5);
    }
    Ok(())
}

fn motorcycle(context: &mut Context) -> Result {
    for case in native_cases() {
        let tilted = VehicleDesc::motorcycle().rotation(Quat::from_rotation_z(0.1));
        let mut drive = case.start(context, tilted)?;
        drive.run(2.0)?;
        context.near(format!("lean at rest {case}"), drive.roll()?, 0.0, 0.03);
        context.at_most(format!("lean going straight {case}"), drive.cruise(10.0, 0.0, 5.0)?, 0.05);
        context.near(format!("speed {case}"), drive.speed()?, 10.0, 0.5);
        drive.cruise(10.0, 0.12, 4.0)?;
        let rate = -drive.chassis()?.angular_velocity().y;
        context.at_least(format!("rate of turn {case}"), rate, 0.2);
        context.near(
            format!("lean {case}"),
            drive.roll()?,
            (drive.speed()? * rate / GRAVITY).atan(),
            0.05,
        );
        context.at_most(format!("lean at full lock {case}"), drive.cruise(10.0, -1.0, 4.0)?, 0.9);
    }
    Ok(())
}

fn engine_solver(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let car = world.create_vehicle(VehicleDesc::car().solver(VehicleSolver::Engine))?;
    context.is_true("the solver", world.vehicle(car)?.solver() == VehicleSolver::Engine);
    let needed = world.snapshot().capabilities();
    context.is_true("the snapshot needs it", needed.contains(&Capability::EngineVehicles));
    Ok(())
}
