//! Springs, loads and where the wheels are.

use std::f32::consts::TAU;

use anyphys::AntiRollBar;

use super::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "vehicle/at_rest",
        "At rest each spring sags by g / ω², the loads sum to the weight, and the car falls asleep.",
        at_rest,
    ),
    Scenario::new(
        "vehicle/off_center_load",
        "With its centre of mass forward, the axles carry the weight by the lever rule and it sits level.",
        off_center_load,
    ),
    Scenario::new(
        "vehicle/bounce",
        "Let go with slack springs, it overshoots its rest as its frequency and damping ratio say.",
        bounce,
    ),
    Scenario::new(
        "vehicle/hard_landing",
        "Dropped from 3 m, it bottoms out, is not thrown back up, and settles on its wheels.",
        hard_landing,
    ),
    Scenario::new(
        "vehicle/anti_roll",
        "A roll torque leans it by that torque over the roll stiffness of its springs and bars.",
        anti_roll,
    ),
    Scenario::new(
        "vehicle/wheel_counts",
        "With three, six or eight wheels it carries its weight and drives.",
        wheel_counts,
    ),
    Scenario::new(
        "vehicle/wheel_poses",
        "A rolling wheel is drawn a radius above the ground and turns by the distance over its radius.",
        wheel_poses,
    ),
    Scenario::new(
        "vehicle/rough_ground",
        "The default car crosses a rolling height field upright.",
        rough_ground,
    ),
    Scenario::new(
        "vehicle/loads_the_ground",
        "On a weightless raft of ten times its mass, both sink at g / 11.",
        loads_the_ground,
    ),
];

fn sag(frequency: f32) -> f32 {
    GRAVITY / (TAU * frequency).powi(2)
}

fn total_load(drive: &Drive) -> Result<f32> {
    Ok(drive.vehicle()?.wheels().filter_map(|wheel| wheel.contact).map(|on| on.load).sum())
}

fn at_rest(context: &mut Context) -> Result {
    for case in cases(RATES) {
        for frequency in [1.2, 2.0] {
            let car = VehicleDesc::car().map_wheels(|wheel| wheel.frequency(frequency));
            let mut drive = case.start(context, car)?;
            drive.run(4.0)?;
            let (name, ideal) = (format!("on {frequency} Hz springs {case}"), sag(frequency));
            let errors = drive
                .vehicle()?
                .wheels()
                .map(|wheel| (wheel.compression - ideal).abs())
                .collect::<Vec<_>>();
            context.at_most(format!("error of the sag {name}"), largest(errors), 0.1 * ideal);
            context.near(
                format!("loads {name}"),
                total_load(&drive)?,
                MASS * GRAVITY,
                0.02 * MASS * GRAVITY,
            );
            context.is_true(format!("it sleeps {name}"), drive.chassis()?.is_sleeping());
        }
    }
    Ok(())
}

fn off_center_load(context: &mut Context) -> Result {
    for case in cases(USUAL_RATE) {
        let car = VehicleDesc::car().map_chassis(|body| body.center_of_mass([0.0, 0.5, 0.7]));
        let mut drive = case.start(context, car)?;
        drive.run(2.0)?;
        for (name, wheel, share) in [("front", 0, 0.375), ("rear", 3, 0.125)] {
            let weight = MASS * GRAVITY;
            context.near(
                format!("{name} load {case}"),
                drive.contact(wheel)?.load,
                share * weight,
                0.01 * weight,
            );
            context.near(
                format!("{name} sag {case}"),
                drive.wheel(wheel)?.compression,
                sag(1.5),
                0.005,
            );
        }
    }
    Ok(())
}

fn bounce(context: &mut Context) -> Result {
    // Implicit springs add a damping ratio of about ω dt / 2, so the step is short.
    for case in cases(&[480.0]) {
        for ratio in [0.2_f32, 0.5] {
            let car = VehicleDesc::car().map_wheels(|wheel| wheel.damping_ratio(ratio));
            let mut drive = case.start(context, car.position(Vec3::Y * (sag(1.5) - 1e-4)))?;
            let (mut lowest, mut when) = (f32::MAX, 0.0);
            for step in 1..=288 {
                drive.run(1.0 / case.rate)?;
                if drive.position()?.y < lowest {
                    (lowest, when) = (drive.position()?.y, step as f32 / case.rate);
                }
            }
            let (damped, name) =
                ((1.0 - ratio * ratio).sqrt(), format!("at a ratio of {ratio} {case}"));
            let overshoot = (-0.5 * TAU * ratio / damped).exp();
            context.near(format!("overshoot {name}"), -lowest / sag(1.5), overshoot, 0.03);
            context.near(format!("half period {name}"), when, 0.5 / (1.5 * damped), 0.01);
        }
    }
    Ok(())
}

fn hard_landing(context: &mut Context) -> Result {
    for case in cases(RATES) {
        let mut drive = case.start(context, VehicleDesc::car().position([0.0, 3.0, 0.0]))?;
        drive.run(0.5)?;
        let hanging = drive.wheel(0)?;
        context.is_true(
            format!("a wheel in the air hangs free {case}"),
            hanging.contact.is_none() && hanging.compression == 0.0,
        );
        drive.run(0.3)?;
        let mut heights = Vec::new();
        for _ in 0..90 {
            drive.run(1.0 / 30.0)?;
            heights.push(drive.position()?.y);
        }
        context.at_most(format!("rebound {case}"), largest(heights), 0.3);
        context.near(format!("height at rest {case}"), drive.position()?.y, 0.0, 0.01);
    }
    Ok(())
}

fn anti_roll(context: &mut Context) -> Result {
    let (torque, spring) = (2000.0, MASS / 4.0 * (TAU * 1.5).powi(2));
    for case in cases(RATES) {
        for bar in [0.0, 20e3] {
            let bars = [AntiRollBar::new([0, 1], bar), AntiRollBar::new([2, 3], bar)];
            let mut drive = case.start(context, VehicleDesc::car().anti_roll_bars(bars))?;
            for _ in 0..(2.0 * case.rate) as u32 {
                drive.chassis()?.apply_torque([0.0, 0.0, torque])?;
                drive.run(1.0 / case.rate)?;
            }
            // Leaning moves the centre of mass, 0.5 m up, over the wheels: that softens it.
            let ideal = torque / (4.0 * 0.64 * (spring + 2.0 * bar) - MASS * GRAVITY * 0.5);
            context.near(
                format!("roll with bars of {bar} N/m {case}"),
                drive.roll()?,
                ideal,
                0.05 * ideal,
            );
        }
    }
    Ok(())
}

fn wheel_counts(context: &mut Context) -> Result {
    let wheel = VehicleDesc::car().wheels[2];
    let at = |left: f32, ahead: f32| wheel.position([left, wheel.position.y, ahead]);
    let axles = |places: &[f32]| -> Vec<_> {
        places.iter().flat_map(|&ahead| [at(0.8, ahead), at(-0.8, ahead)]).collect()
    };
    let tricycle = vec![at(0.0, 1.8), at(0.8, -0.9), at(-0.8, -0.9)];
    for case in cases(USUAL_RATE) {
        for wheels in [tricycle.clone(), axles(&[1.5, 0.0, -1.5]), axles(&[1.8, 0.6, -0.6, -1.8])] {
            let (count, weight) = (wheels.len(), MASS * GRAVITY);
            let desc = VehicleDesc::car().wheels(wheels).anti_roll_bars([]).drive(DrivenAxles::All);
            let mut drive = case.start(context, desc)?;
            drive.run(0.5)?;
            let name = format!("on {count} wheels {case}");
            context.near(
                format!("load {name}"),
                drive.contact(0)?.load,
                weight / count as f32,
                0.01 * weight,
            );
            drive.hold(pedal(1.0), 3.0)?;
            context.at_least(format!("speed {name}"), drive.speed()?, 10.0);
        }
    }
    Ok(())
}

fn wheel_poses(context: &mut Context) -> Result {
    for case in cases(RATES) {
        let mut drive = case.start(context, rolling(VehicleDesc::car(), 1.0))?;
        drive.run(0.5)?;
        let (way, wheel, contact) = (drive.position()?.z, drive.wheel(1)?, drive.contact(1)?);
        context.near_vector(
            format!("hub {case}"),
            wheel.world_pose.position,
            [-0.8, 0.3, 1.4 + way],
            0.005,
        );
        let turn = turn_between(wheel.world_pose.rotation, Quat::from_rotation_x(way / 0.3));
        context.at_most(format!("error of the turn {case}"), turn, 0.03);
        context.near(format!("spin {case}"), wheel.spin, drive.speed()? / 0.3, 0.05);
        context.near_vector(
            format!("contact {case}"),
            contact.point,
            [-0.8, 0.0, 1.4 + way],
            0.005,
        );
        context.near_vector(format!("normal {case}"), contact.normal, Vec3::Y, 0.001);
        context.is_true(
            format!("it names the ground {case}"),
            contact.target.body() == Some(drive.ground),
        );
        context.near(format!("slip {case}"), contact.slip_ratio, 0.0, 0.02);
    }
    Ok(())
}

fn rough_ground(context: &mut Context) -> Result {
    let height = |x: f32, z: f32| 0.5 * (0.25 * z).sin() * (0.2 * x).cos();
    let samples = (0..33 * 97).map(|at| height((at % 33) as f32 - 16.0, (at / 33) as f32 - 8.0));
    let field = fixed_at([-16.0, 0.0, -8.0], Shape::height_field([33, 97], [1.0, 1.0], samples)?);
    for case in cases(RATES) {
        let mut drive =
            case.start_on(context, field.clone(), VehicleDesc::car().position([2.0, 0.4, 0.0]))?;
        // The ground itself leans by up to 0.1 rad.
        context.at_most(format!("roll {case}"), drive.cruise(10.0, 0.0, 7.0)?, 0.2);
        let end = drive.position()?;
        context.at_least(format!("distance {case}"), end.z, 50.0);
        context.near(format!("height over the ground {case}"), end.y, height(end.x, end.z), 0.15);
    }
    Ok(())
}

fn loads_the_ground(context: &mut Context) -> Result {
    for case in cases(USUAL_RATE) {
        let raft = dynamic_at([0.0, -0.25, 0.0], block([8.0, 0.5, 8.0])?).mass(10.0 * MASS);
        let mut drive = case.start_on(context, raft.gravity_scale(0.0), VehicleDesc::car())?;
        drive.run(2.0)?;
        let speed = -velocity_of(&drive.world, drive.ground)?.y;
        context.near(format!("speed of the raft {case}"), speed, 2.0 * GRAVITY / 11.0, 0.03);
    }
    Ok(())
}
