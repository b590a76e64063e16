//! Engine, gearbox and differentials.

use anyphys::{Differential, Gearbox, VehicleEngine};

use super::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "vehicle/out_of_the_box",
        "The default car passes 10 m/s in 5 s within 0.5 m of its line, then stops and backs up.",
        out_of_the_box,
    ),
    Scenario::new(
        "vehicle/zero_to_twenty",
        "The default car reaches 20 m/s in the time that its torque, gears and inertia give.",
        zero_to_twenty,
    ),
    Scenario::new(
        "vehicle/torque_curve",
        "In one gear it speeds up by the curve's torque times the ratio, over its mass and inertia.",
        torque_curve,
    ),
    Scenario::new(
        "vehicle/automatic",
        "An automatic goes up through its gears in turn, at its shift speed, and down again as it stops.",
        automatic,
    ),
    Scenario::new(
        "vehicle/manual",
        "A manual stands still in neutral, and in a gear runs up to the speed of its engine's limit.",
        manual,
    ),
    Scenario::new(
        "vehicle/driven_axles",
        "On ice only the wheels of the driven axles spin.",
        driven_axles,
    ),
    Scenario::new(
        "vehicle/limited_slip",
        "With one driven wheel on ice, an open differential strands it and a limited slip does not.",
        limited_slip,
    ),
    Scenario::new(
        "vehicle/coasting",
        "In neutral it slows by its rolling resistance, and in gear by its engine's drag too.",
        coasting,
    ),
    Scenario::new("vehicle/hill_start", "From rest it drives up a slope of 20°.", hill_start),
];

fn with_manual(desc: VehicleDesc) -> VehicleDesc {
    desc.gearbox(Gearbox::default().automatic(false))
}

/// The mass that the default car's engine must speed up through an overall `ratio`, in kg.
fn inertial_mass(ratio: f32) -> f32 {
    MASS + (4.0 * 0.9 + 0.25 * ratio * ratio) / 0.09
}

fn out_of_the_box(context: &mut Context) -> Result {
    for case in cases(RATES) {
        let mut drive = case.start(context, VehicleDesc::car())?;
        drive.hold(pedal(1.0), 5.0)?;
        context.at_least(format!("speed {case}"), drive.speed()?, 10.0);
        context.near(format!("off its line {case}"), drive.position()?.x, 0.0, 0.5);
        drive.hold(pedal(-1.0), 5.0)?;
        context.at_most(format!("speed in reverse {case}"), drive.speed()?, -5.0);
        context.equal(format!("gear {case}"), drive.vehicle()?.gear(), -1);
    }
    Ok(())
}

/// The default car's time to 20 m/s as a point mass, in seconds, by steps of 1 ms.
fn ideal_time() -> f32 {
    let VehicleDesc { engine, gearbox, .. } = VehicleDesc::car();
    let (mut speed, mut time, mut gear) = (0.0, 0.0, 1);
    let resistance = 0.015 * MASS * GRAVITY;
    while speed < 20.0 {
        let ratio = gearbox.ratio(gear);
        // Under load the clutch slips by about 3% of the engine's range.
        let wheel_rpm = speed / 0.3 * ratio / VehicleEngine::RPM;
        let rpm = (wheel_rpm + 0.03 * engine.max_rpm).max(engine.idle_rpm);
        if rpm >= gearbox.shift_up * engine.max_rpm {
            (gear, time) = (gear + 1, time + gearbox.shift_time);
            speed -= resistance / inertial_mass(0.0) * gearbox.shift_time;
            continue;
        }
        // At idle the engine neither speeds up nor loses to drag.
        let is_idling = rpm == engine.idle_rpm;
        let drag = engine.drag * engine.max_torque * rpm / engine.max_rpm;
        let torque = engine.torque_at(rpm) - if is_idling { 0.0 } else { drag };
        let mass = inertial_mass(if is_idling { 0.0 } else { ratio });
        speed += (torque * ratio / 0.3 - resistance) / mass * 0.001;
        time += 0.001;
    }
    time
}

fn zero_to_twenty(context: &mut Context) -> Result {
    let ideal = ideal_time();
    for case in cases(RATES) {
        let mut drive = case.start(context, VehicleDesc::car().input(pedal(1.0)))?;
        let (mut time, mut before) = (0.0, 0.0);
        while drive.speed()? < 20.0 && time < 10.0 {
            before = drive.speed()?;
            drive.run(1.0 / case.rate)?;
            time += 1.0 / case.rate;
        }
        time -= (drive.speed()? - 20.0) / (drive.speed()? - before) / case.rate;
        // Within half of the promised 3% and 15% of one time, any two engines agree within them.
        let share = if case.solver == VehicleSolver::Shared { 0.0147 } else { 0.069 };
        context.near(format!("time {case}"), time, ideal, share * ideal);
    }
    Ok(())
}

fn torque_curve(context: &mut Context) -> Result {
    // In third gear, 10 m/s is 23% of the engine's range, and 30 m/s is 70%.
    let engine = VehicleEngine::default().drag(0.0).torque_curve([[0.4, 0.4], [0.6, 1.0]]);
    let car = with_manual(VehicleDesc::car())
        .engine(engine)
        .map_wheels(|wheel| wheel.rolling_resistance(0.0));
    let ratio = 1.4 * 3.4;
    for case in cases(RATES) {
        for (speed, throttle, share) in [(10.0, 1.0, 0.4), (30.0, 1.0, 1.0), (30.0, 0.5, 0.5)] {
            let mut drive = case.start(context, rolling(car.clone(), speed))?;
            drive.controls()?.set_gear(3)?;
            drive.hold(pedal(throttle), 1.0)?;
            let before = drive.speed()?;
            drive.run(1.0)?;
            let ideal = 250.0 * share * ratio / 0.3 / inertial_mass(ratio);
            let name = format!("gain from {speed} m/s at throttle {throttle} {case}");
            context.near(name, drive.speed()? - before, ideal, 0.03 * ideal);
        }
    }
    Ok(())
}

fn automatic(context: &mut Context) -> Result {
    for case in cases(USUAL_RATE) {
        let mut drive = case.start(context, VehicleDesc::car().input(pedal(1.0)))?;
        let (mut gears, mut shift_speeds) = (vec![0], Vec::new());
        for _ in 0..12 * 60 {
            let rpm = drive.vehicle()?.rpm();
            drive.run(DT)?;
            let gear = drive.vehicle()?.gear();
            if gears.last() != Some(&gear) {
                gears.push(gear);
                shift_speeds.extend((gear > 1).then_some((rpm - 5850.0).abs()));
            }
        }
        context.is_true(format!("it takes gears 1 to 4 in turn {case}"), gears == [0, 1, 2, 3, 4]);
        context.at_most(format!("error of the shift speed {case}"), largest(shift_speeds), 60.0);
        drive.hold(braking(), 7.0)?;
        context.equal(format!("gear at rest {case}"), drive.vehicle()?.gear(), 1);
        context.near(format!("rpm at rest {case}"), drive.vehicle()?.rpm(), 900.0, 20.0);
    }
    Ok(())
}

fn manual(context: &mut Context) -> Result {
    for case in cases(USUAL_RATE) {
        let mut drive = case.start(context, with_manual(VehicleDesc::car()))?;
        drive.hold(pedal(1.0), 1.5)?;
        context.near(format!("speed in neutral {case}"), drive.speed()?, 0.0, 0.01);
        context.near(format!("rpm in neutral {case}"), drive.vehicle()?.rpm(), 6500.0, 1.0);
        for (gear, ratio) in [(1, 3.2), (2, 2.0), (-1, -3.2)] {
            if gear < 0 {
                drive.hold(braking(), 4.0)?;
            }
            drive.controls()?.set_gear(gear)?;
            drive.hold(pedal(1.0), 5.0)?;
            // The limit is applied after each step's torque, which is worth 2% of it.
            let ideal = 6500.0 * VehicleEngine::RPM * 0.3 / (ratio * 3.4);
            context.near(
                format!("top speed in gear {gear} {case}"),
                drive.speed()?,
                ideal,
                0.03 * ideal.abs(),
            );
        }
    }
    Ok(())
}

fn driven_axles(context: &mut Context) -> Result {
    let layouts = [
        ("front", DrivenAxles::Front, [true, false]),
        ("rear", DrivenAxles::Rear, [false, true]),
        ("all-wheel", DrivenAxles::All, [true, true]),
    ];
    for case in cases(USUAL_RATE) {
        for (name, axles, driven) in layouts {
            let mut drive =
                case.start_on(context, floor(0.05)?, VehicleDesc::car().drive(axles))?;
            drive.hold(pedal(1.0), 2.0)?;
            for (axle, wheel, is_driven) in [("front", 0, driven[0]), ("rear", 2, driven[1])] {
                let (slip, ideal) =
                    (drive.contact(wheel)?.slip_ratio, if is_driven { 0.9 } else { 0.0 });
                context.near(format!("{axle} slip with {name} drive {case}"), slip, ideal, 0.1);
            }
            // Each spinning axle pushes with a tenth of half the weight, and the other drags.
            let axles = driven.iter().filter(|&&is_driven| is_driven).count() as f32;
            let ideal = 2.0 * GRAVITY * (0.05 * axles - 0.0075 * (2.0 - axles));
            context.near(
                format!("speed with {name} drive {case}"),
                drive.speed()?,
                ideal,
                0.08 * ideal,
            );
        }
    }
    Ok(())
}

fn limited_slip(context: &mut Context) -> Result {
    let half = |x: f32, friction| -> Result<ColliderDesc> {
        Ok(block([50.0, 2.0, 200.0])?.position([x, -1.0, 0.0]).friction(friction))
    };
    let ground = BodyDesc::fixed().collider(half(25.0, 0.0)?).collider(half(-25.0, 0.5)?);
    let car = VehicleDesc::car().differentials([Differential::new([2, 3])]);
    for case in cases(USUAL_RATE) {
        let mut speeds = [0.0; 2];
        for (speed, limit) in speeds.iter_mut().zip([None, Some(2.0)]) {
            let mut drive =
                case.start_on(context, ground.clone(), car.clone().limited_slip(limit))?;
            drive.hold(pedal(0.3), 2.0)?;
            *speed = drive.speed()?;
        }
        // Open, the gripping wheel gets only the torque that speeds up the other: 0.3 m/s at most.
        context.at_most(format!("speed with an open differential {case}"), speeds[0], 0.3);
        context.at_least(format!("speed with a limited slip {case}"), speeds[1], 2.0);
    }
    Ok(())
}

fn coasting(context: &mut Context) -> Result {
    for case in cases(RATES) {
        for (gear, ratio) in [(0, 0.0), (2, 6.8)] {
            let mut drive = case.start(context, rolling(with_manual(VehicleDesc::car()), 20.0))?;
            drive.controls()?.set_gear(gear)?;
            drive.run(1.0)?;
            let before = drive.speed()?;
            drive.run(1.0)?;
            let rpm = 0.5 * (before + drive.speed()?) / 0.3 * ratio / VehicleEngine::RPM;
            let drag = 0.15 * 250.0 * rpm / 6500.0 * ratio / 0.3;
            let ideal = (0.015 * MASS * GRAVITY + drag) / inertial_mass(ratio);
            context.near(
                format!("loss in gear {gear} {case}"),
                before - drive.speed()?,
                ideal,
                0.05 * ideal,
            );
        }
    }
    Ok(())
}

fn hill_start(context: &mut Context) -> Result {
    let slope = Quat::from_rotation_x(-20_f32.to_radians());
    for case in cases(RATES) {
        let mut drive = case.start_on(
            context,
            floor(0.5)?.rotation(slope),
            VehicleDesc::car().rotation(slope),
        )?;
        drive.hold(braking(), 1.0)?;
        drive.hold(pedal(1.0), 3.0)?;
        // At idle the wheels push with 7.5 kN against 4.2 kN, on 1570 kg of mass and inertia.
        context.at_least(format!("speed {case}"), drive.speed()?, 5.0);
    }
    Ok(())
}
