//! Tracked vehicles. The tank weighs 4000 kg, and has ten wheels of radius 0.3 m, 2.8 m apart.

use anyphys::{Gearbox, VehicleEngine};

use super::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "vehicle/tracked",
        "A tank drives straight, turns toward its slower track, pivots on the spot and brakes.",
        tracked,
    )
    .needs(&[Capability::TrackedVehicles]),
    Scenario::new(
        "vehicle/tracks_share_the_torque",
        "A tank gains speed by its engine's torque less drag, over its mass and all that turns.",
        tracks_share_the_torque,
    )
    .needs(&[Capability::TrackedVehicles]),
    Scenario::new(
        "vehicle/tracks_brake",
        "A tank slows by its brakes' torque, or with locked tracks by its grip; sideways, by 0.35 of that.",
        tracks_brake,
    )
    .needs(&[Capability::TrackedVehicles]),
];

fn tracked(context: &mut Context) -> Result {
    for case in cases(RATES) {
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

fn tracks_share_the_torque(context: &mut Context) -> Result {
    let engine = VehicleEngine::default().max_torque(200.0).torque_curve([[0.0, 1.0]]).drag(0.5);
    let gearbox = Gearbox::default().automatic(false).ratios([4.0]).final_ratio(4.0);
    let tank = VehicleDesc::tank().engine(engine).gearbox(gearbox);
    let mass = 4000.0 + (10.0 * 3.0 + 0.25 * 16.0 * 16.0) / 0.09;
    for case in cases(RATES) {
        for throttle in [1.0, 0.0] {
            let mut drive = case.start(context, rolling(tank.clone(), 6.0))?;
            drive.controls()?.set_gear(1)?;
            drive.hold(pedal(throttle), 0.5)?;
            let before = drive.speed()?;
            drive.run(1.0)?;
            let rpm = 0.5 * (before + drive.speed()?) / 0.3 * 16.0 / VehicleEngine::RPM;
            let torque = 200.0 * (throttle - 0.5 * rpm / 6500.0);
            let ideal = (torque * 16.0 / 0.3 - 0.04 * 4000.0 * GRAVITY) / mass;
            let name = format!("gain at throttle {throttle} {case}");
            context.near(name, drive.speed()? - before, ideal, 0.05 * ideal.abs());
        }
    }
    Ok(())
}

fn tracks_brake(context: &mut Context) -> Result {
    let in_neutral = VehicleDesc::tank().gearbox(Gearbox::default().automatic(false));
    let tank = in_neutral.map_wheels(|wheel| wheel.rolling_resistance(0.0).grip(0.6));
    let gentle = 0.2 * 10.0 * 1500.0 / 0.3 / (4000.0 + 10.0 * 3.0 / 0.09);
    for case in cases(RATES) {
        for (name, direction, brake, ideal) in [
            ("rolling", Vec3::Z, 0.2, gentle),
            ("locked", Vec3::Z, 1.0, 0.6 * GRAVITY),
            ("sideways", Vec3::X, 0.0, 0.35 * 0.6 * GRAVITY),
        ] {
            let moving = tank.clone().map_chassis(|body| body.linear_velocity(direction * 12.0));
            let mut drive = case.start(context, moving)?;
            drive.hold(VehicleInput::default().brake(brake), 0.5)?;
            let before = drive.chassis()?.linear_velocity();
            drive.run(1.0)?;
            let loss = (before - drive.chassis()?.linear_velocity()).dot(direction);
            context.near(format!("loss {name} {case}"), loss, ideal, 0.05 * ideal);
        }
    }
    Ok(())
}
