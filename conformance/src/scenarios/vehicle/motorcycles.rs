//! Motorcycles.

use super::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "vehicle/motorcycle",
        "A motorcycle stays up at rest, drives straight, and leans into a turn by atan(v ω / g).",
        motorcycle,
    )
    .needs(&[Capability::Motorcycles]),
    Scenario::new(
        "vehicle/motorcycle_at_full_lock",
        "At any speed, full lock leans a motorcycle by max_lean, on a path that bends by g tan(lean) / v.",
        motorcycle_at_full_lock,
    )
    .needs(&[Capability::Motorcycles]),
    Scenario::new(
        "vehicle/motorcycle_keeps_its_balance",
        "A motorcycle rights itself after a shove, a drop and hard braking, and on the moon leans by atan(v ω / g).",
        motorcycle_keeps_its_balance,
    )
    .needs(&[Capability::Motorcycles]),
    Scenario::new(
        "vehicle/motorcycle_slalom",
        "Thrown from lock to lock, as by a keyboard, a motorcycle leans little past max_lean and rights itself.",
        motorcycle_slalom,
    )
    .needs(&[Capability::Motorcycles]),
];

fn motorcycle(context: &mut Context) -> Result {
    for case in cases(RATES) {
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

fn motorcycle_at_full_lock(context: &mut Context) -> Result {
    for case in cases(RATES) {
        for (speed, lean, steering) in [(6.0, 0.3, 1.0), (12.0, 0.6, -1.0), (25.0, 0.6, 1.0)] {
            let bike = rolling(VehicleDesc::motorcycle().max_lean(lean), speed);
            let mut drive = case.start(context, bike)?;
            drive.cruise(speed, steering, 5.0)?;
            let name = format!("at {speed} m/s {case}");
            context.near(format!("lean {name}"), drive.roll()?, steering * lean, 0.1 * lean);
            let rate = -steering * drive.chassis()?.angular_velocity().y;
            let ideal = GRAVITY * lean.tan() / drive.speed()?;
            context.near(format!("rate of turn {name}"), rate, ideal, 0.1 * ideal);
            drive.cruise(speed, 0.0, 1.0)?;
            context.near(format!("lean after the turn {name}"), drive.roll()?, 0.0, 0.03);
        }
    }
    Ok(())
}

fn motorcycle_keeps_its_balance(context: &mut Context) -> Result {
    let bike = rolling(VehicleDesc::motorcycle(), 10.0);
    for case in cases(RATES) {
        let mut drive = case.start(context, bike.clone())?;
        let shoulder = drive.position()? + Vec3::Y;
        drive.chassis()?.apply_impulse_at(Vec3::X * 100.0, shoulder)?;
        drive.cruise(10.0, 0.0, 2.0)?;
        context.near(format!("lean after a shove {case}"), drive.roll()?, 0.0, 0.03);
        drive.cruise(10.0, 0.2, 2.0)?;
        drive.hold(braking(), 4.0)?;
        context.near(format!("lean after braking {case}"), drive.roll()?, 0.0, 0.03);
        context.near(format!("speed after braking {case}"), drive.speed()?, 0.0, 0.05);

        let askew = bike.clone().position(Vec3::Y).rotation(Quat::from_rotation_z(0.3));
        let mut drive = case.start(context, askew)?;
        drive.cruise(10.0, 0.0, 3.0)?;
        context.near(format!("lean after a drop {case}"), drive.roll()?, 0.0, 0.03);

        let moon = GRAVITY / 6.0;
        let light = VehicleDesc::motorcycle().map_chassis(|body| body.gravity_scale(1.0 / 6.0));
        let mut drive = case.start(context, rolling(light, 4.0))?;
        drive.run(1.0)?;
        drive.hold(pedal(0.0).steering(0.1), 2.0)?;
        let rate = -drive.chassis()?.angular_velocity().y;
        let ideal = (drive.speed()? * rate / moon).atan();
        context.at_least(format!("the lean that the moon asks {case}"), ideal, 0.1);
        context.near(format!("lean on the moon {case}"), drive.roll()?, ideal, 0.05);
    }
    Ok(())
}

fn motorcycle_slalom(context: &mut Context) -> Result {
    let bike = VehicleDesc::motorcycle();
    for case in cases(RATES) {
        for speed in [5.0, 15.0, 30.0] {
            let mut drive = case.start(context, rolling(bike.clone(), speed))?;
            let (mut steering, mut most) = (1.0, 0.0_f32);
            for seconds in [1.5, 1.5, 0.7, 0.7, 0.7, 0.3, 0.3, 0.3, 0.1, 0.1, 1.0] {
                most = most.max(drive.cruise(speed, steering, seconds)?);
                steering = -steering;
            }
            let name = format!("at {speed} m/s {case}");
            context.at_most(format!("lean {name}"), most, 1.15 * bike.max_lean);
            drive.cruise(speed, 0.0, 2.0)?;
            context.near(format!("lean afterwards {name}"), drive.roll()?, 0.0, 0.03);
        }
    }
    Ok(())
}
