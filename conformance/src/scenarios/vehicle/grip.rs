//! Steering, brakes and tyres.

use std::f32::consts::FRAC_PI_2;

use super::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "vehicle/slow_circle",
        "Slowly, its rear axle runs on a circle of wheelbase / tan(angle), to the right for positive steering.",
        slow_circle,
    ),
    Scenario::new(
        "vehicle/full_lock",
        "The default car takes a full-lock turn at 10 m/s without rolling over.",
        full_lock,
    ),
    Scenario::new(
        "vehicle/locked_brakes",
        "From 20 m/s on locked wheels of grip 0.8 it stops in v² / 2μg, heading 0° or 1°.",
        locked_brakes,
    ),
    Scenario::new(
        "vehicle/gentle_brakes",
        "Below the grip, the brakes slow it by their torque over the radius, and the wheels keep rolling.",
        gentle_brakes,
    ),
    Scenario::new(
        "vehicle/handbrake",
        "The handbrake locks the rear wheels alone, which slow it by the grip on their load.",
        handbrake,
    ),
    Scenario::new(
        "vehicle/ground_friction",
        "The braking distance doubles when the ground's friction halves, and ice lets it slide sideways.",
        ground_friction,
    ),
    Scenario::new(
        "vehicle/parked_on_slope",
        "Braked on 5° and 15°, along and across, it drifts less than 2 cm in 10 s without sleeping.",
        parked_on_slope,
    ),
    Scenario::new(
        "vehicle/on_a_ferry",
        "Asleep on a deck that starts to move, a braked car wakes and goes along.",
        on_a_ferry,
    ),
];

fn slow_circle(context: &mut Context) -> Result {
    for case in cases(RATES) {
        for steering in [0.5_f32, -1.0] {
            let mut drive = case.start(context, rolling(VehicleDesc::car(), 2.0))?;
            let rear_axle = |drive: &Drive| -> Result<(Vec3, Vec3)> {
                let pose = drive.vehicle()?.pose();
                Ok((pose.transform_point([0.0, 0.0, -1.4]), pose.rotation * Vec3::Z))
            };
            drive.cruise(2.0, steering, 0.5)?;
            let (start, heading) = rear_axle(&drive)?;
            drive.cruise(2.0, steering, 3.0)?;
            let (end, new_heading) = rear_axle(&drive)?;
            // Facing +Z, its right is -X: a negative turn about Y.
            let turn = -heading.cross(new_heading).y.atan2(heading.dot(new_heading));
            let radius = start.distance(end) / (2.0 * (turn / 2.0).sin());
            let (ideal, name) = (2.8 / (0.55 * steering).tan(), format!("at {steering} {case}"));
            context.near(format!("radius {name}"), radius, ideal, 0.1 * ideal.abs());
            let left_wheel = -(2.8 / (ideal + 0.8)).atan();
            context.near(
                format!("left wheel's angle {name}"),
                drive.wheel(0)?.steering_angle,
                left_wheel,
                0.001,
            );
        }
    }
    Ok(())
}

fn full_lock(context: &mut Context) -> Result {
    for case in cases(RATES) {
        let mut drive = case.start(context, rolling(VehicleDesc::car(), 10.0))?;
        for (name, steering) in [("right", 1.0), ("left", -1.0)] {
            context.at_most(
                format!("roll turning {name} {case}"),
                drive.cruise(10.0, steering, 4.0)?,
                0.15,
            );
            // Tyres at their limit bend its path by g / v, which is about 1 rad/s.
            let rate = -steering * drive.chassis()?.angular_velocity().y;
            context.at_least(format!("rate of turn {name} {case}"), rate, 0.7);
            context.at_least(format!("speed turning {name} {case}"), drive.speed()?, 8.0);
        }
    }
    Ok(())
}

/// How far a car with strong brakes slides from `speed`, on ground of `friction`.
fn braking_distance(
    context: &Context,
    case: Case,
    [speed, grip, friction, heading]: [f32; 4],
) -> Result<f32> {
    let turn = Quat::from_rotation_y(heading);
    let car = VehicleDesc::car()
        .rotation(turn)
        .map_chassis(|body| body.linear_velocity(turn * Vec3::Z * speed))
        .map_wheels(|wheel| wheel.grip(grip).brake_torque(10_000.0));
    let mut drive = case.start_on(context, floor(friction)?, car)?;
    drive.hold(braking(), 5.0)?;
    Ok(drive.position()?.length())
}

fn locked_brakes(context: &mut Context) -> Result {
    let ideal = 400.0 / (2.0 * 0.8 * GRAVITY);
    for case in cases(RATES) {
        let straight = braking_distance(context, case, [20.0, 0.8, 0.5, 0.0])?;
        let turned = braking_distance(context, case, [20.0, 0.8, 0.5, 1_f32.to_radians()])?;
        context.near(format!("distance {case}"), straight, ideal, 0.05 * ideal);
        context.near(format!("distance at 1° {case}"), turned, straight, 0.05 * straight);
    }
    Ok(())
}

fn gentle_brakes(context: &mut Context) -> Result {
    let car =
        VehicleDesc::car().differentials([]).map_wheels(|wheel| wheel.rolling_resistance(0.0));
    for case in cases(RATES) {
        for speed in [20.0, 5.0] {
            let mut drive = case.start(context, rolling(car.clone(), speed))?;
            drive.hold(VehicleInput::default().brake(0.4), 1.0)?;
            let (ideal, name) =
                (0.4 * 3300.0 / 0.3 / (MASS + 40.0), format!("from {speed} m/s {case}"));
            context.near(format!("loss {name}"), speed - drive.speed()?, ideal, 0.02 * ideal);
            context.near(format!("slip {name}"), drive.contact(0)?.slip_ratio, 0.0, 0.05);
        }
    }
    Ok(())
}

fn handbrake(context: &mut Context) -> Result {
    let car =
        VehicleDesc::car().differentials([]).map_wheels(|wheel| wheel.rolling_resistance(0.0));
    for case in cases(USUAL_RATE) {
        let mut drive = case.start(context, rolling(car.clone(), 15.0))?;
        drive.hold(VehicleInput::default().handbrake(1.0), 0.5)?;
        let before = drive.speed()?;
        drive.run(0.5)?;
        context.near(format!("rear slip {case}"), drive.contact(2)?.slip_ratio, -1.0, 0.01);
        context.near(format!("front slip {case}"), drive.contact(0)?.slip_ratio, 0.0, 0.02);
        // Braking moves load off the rear, by the height of the centre of mass over the wheelbase.
        let ideal = 0.5 * GRAVITY * 0.5 / (1.0 + 0.5 / 2.8);
        context.near(format!("loss {case}"), before - drive.speed()?, ideal, 0.05 * ideal);
    }
    Ok(())
}

fn ground_friction(context: &mut Context) -> Result {
    for case in cases(USUAL_RATE) {
        for (friction, grip) in [(1.0, 1.0), (0.5, 1.0), (0.25, 0.5), (0.125, 0.25)] {
            let distance = braking_distance(context, case, [10.0, 1.0, friction, 0.0])?;
            let ideal = 100.0 / (2.0 * grip * GRAVITY);
            context.near(format!("distance on {friction} {case}"), distance, ideal, 0.05 * ideal);
        }
        let car = VehicleDesc::car().map_chassis(|body| body.linear_velocity([4.0, 0.0, 0.0]));
        let mut drive = case.start_on(context, floor(0.05)?, car)?;
        drive.run(1.0)?;
        let speed = drive.chassis()?.linear_velocity().x;
        context.near(format!("sideways speed on ice {case}"), speed, 4.0 - 0.1 * GRAVITY, 0.05);
        context.near(
            format!("slip angle {case}"),
            drive.contact(0)?.slip_angle,
            speed.atan(),
            0.05,
        );
    }
    Ok(())
}

fn parked_on_slope(context: &mut Context) -> Result {
    for case in cases(RATES) {
        for degrees in [5.0_f32, 15.0] {
            for (name, heading) in [("along", 0.0), ("across", FRAC_PI_2)] {
                let slope = Quat::from_rotation_x(degrees.to_radians());
                let car = VehicleDesc::car()
                    .rotation(slope * Quat::from_rotation_y(heading))
                    .map_chassis(|body| body.can_sleep(false))
                    .input(braking());
                let mut drive = case.start_on(context, floor(0.5)?.rotation(slope), car)?;
                drive.run(1.0)?;
                let start = drive.position()?;
                drive.run(10.0)?;
                context.near_vector(
                    format!("drift {name} {degrees}° {case}"),
                    drive.position()?,
                    start,
                    0.02,
                );
            }
        }
    }
    Ok(())
}

fn on_a_ferry(context: &mut Context) -> Result {
    for case in cases(USUAL_RATE) {
        let deck = kinematic_at([0.0, -0.5, 0.0], block([20.0, 1.0, 20.0])?);
        let mut drive = case.start_on(context, deck, VehicleDesc::car().input(braking()))?;
        drive.run(3.0)?;
        context.is_true(format!("it sleeps {case}"), drive.chassis()?.is_sleeping());
        let velocity = Vec3::new(1.0, 0.2, 2.0);
        drive.world.body_mut(drive.ground)?.set_linear_velocity(velocity)?;
        drive.run(3.0)?;
        context.near_vector(
            format!("velocity {case}"),
            drive.chassis()?.linear_velocity(),
            velocity,
            0.01,
        );
        context.near(format!("speed over the deck {case}"), drive.speed()?, 0.0, 0.01);
    }
    Ok(())
}
