//! Making, changing and removing vehicles, and what is refused.

use anyphys::{
    AntiRollBar, Differential, Gearbox, SupportLevel, VehicleEngine, VehicleKind, VehicleState,
};

use super::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "vehicle/solvers",
        "The shared vehicle can always be chosen, and is the default exactly where wheels are emulated.",
        solvers,
    ),
    Scenario::new(
        "vehicle/ground_changes",
        "A sleeping car falls when its ground is removed, and its wheels miss sensors and filtered ground.",
        ground_changes,
    ),
    Scenario::new(
        "vehicle/chassis_changes",
        "It drives on after its chassis is disabled, held or made heavier, and goes when that is removed.",
        chassis_changes,
    ),
    Scenario::new(
        "vehicle/recreated",
        "One made again from its description at speed, or moved with the origin, goes on the same.",
        recreated,
    ),
    Scenario::new(
        "vehicle/retuned",
        "A new wheel or engine takes effect on a vehicle that exists.",
        retuned,
    ),
    Scenario::new(
        "vehicle/accepted",
        "A car along -X, a toy and a truck of 30 t drive straight ahead.",
        accepted,
    ),
    Scenario::new(
        "vehicle/refused",
        "Bad numbers, indices and ids get an error that names them, and change nothing.",
        refused,
    ),
];

fn solvers(context: &mut Context) -> Result {
    for case in cases(USUAL_RATE) {
        let drive = case.start(context, VehicleDesc::car())?;
        let has_own =
            drive.world.support(Capability::WheeledVehicles).level != SupportLevel::Emulated;
        let is_native = has_own && case.solver != VehicleSolver::Shared;
        context.is_true(
            format!("the solver is as asked {case}"),
            (drive.vehicle()?.solver() == VehicleSolver::Engine) == is_native,
        );
    }
    let mut world = context.world()?;
    let has_own = world.support(Capability::EngineVehicles).is_usable();
    let as_told = match world.create_vehicle(VehicleDesc::car().solver(VehicleSolver::Engine)) {
        Ok(_) => has_own,
        Err(error) => !has_own && error.to_string().contains("engine_vehicles"),
    };
    context.is_true("the engine's own is refused exactly where there is none", as_told);
    Ok(())
}

fn ground_changes(context: &mut Context) -> Result {
    for case in cases(USUAL_RATE) {
        let mut drive = case.start(context, VehicleDesc::car())?;
        drive.world.create_body(fixed_at([0.0, 0.1, 0.0], block([9.0, 0.2, 9.0])?.sensor(true)))?;
        let ghost = block([9.0, 0.1, 9.0])?.filter(CollisionFilter::default().category(2));
        drive.controls()?.set_filter(CollisionFilter::default().mask(!2))?;
        let ghost = drive.world.create_body(fixed_at([0.0, 0.05, 0.0], ghost))?;
        drive.run(3.0)?;
        context.near(
            format!("height over a sensor and filtered ground {case}"),
            drive.position()?.y,
            0.0,
            0.005,
        );
        drive.controls()?.set_filter(CollisionFilter::default())?;
        drive.run(4.0)?;
        context.near(
            format!("height once the filter lets it {case}"),
            drive.position()?.y,
            0.1,
            0.005,
        );
        context.is_true(format!("it sleeps {case}"), drive.chassis()?.is_sleeping());
        drive.world.remove_bodies([drive.ground, ghost])?;
        drive.run(0.5)?;
        context.near(
            format!("speed of its fall {case}"),
            -drive.chassis()?.linear_velocity().y,
            GRAVITY / 2.0,
            0.17,
        );
    }
    Ok(())
}

fn chassis_changes(context: &mut Context) -> Result {
    for case in cases(USUAL_RATE) {
        let mut drive = case.start(context, VehicleDesc::car().input(pedal(1.0)))?;
        drive.chassis()?.set_enabled(false)?;
        drive.run(0.2)?;
        drive.chassis()?.set_kind(BodyKind::Kinematic)?;
        drive.chassis()?.set_enabled(true)?;
        drive.run(0.2)?;
        context.near_vector(
            format!("place while idle {case}"),
            drive.position()?,
            Vec3::ZERO,
            1e-6,
        );
        drive.chassis()?.set_kind(BodyKind::Dynamic)?;
        drive.chassis()?.set_mass(Some(2.0 * MASS))?;
        drive.run(2.0)?;
        context.at_least(format!("speed {case}"), drive.speed()?, 4.0);
        context.near(format!("height at twice the mass {case}"), drive.position()?.y, 0.0, 0.01);

        let (chassis, desc) = (drive.vehicle()?.chassis(), drive.vehicle()?.desc());
        drive.world.remove_vehicle(drive.id)?;
        drive.run(1.0)?;
        context.near(
            format!("height without wheels {case}"),
            position_of(&drive.world, chassis)?.y,
            -0.35,
            0.02,
        );
        drive.id = drive.world.create_vehicle(desc)?;
        drive.world.remove_body(chassis)?;
        drive.run(0.1)?;
        context.is_error(
            format!("its id once the chassis is gone {case}"),
            drive.vehicle(),
            &["stale"],
        );
    }
    Ok(())
}

fn recreated(context: &mut Context) -> Result {
    for case in cases(USUAL_RATE) {
        let car = VehicleDesc::car().input(pedal(1.0).steering(0.05));
        let (mut kept, mut remade) = (case.start(context, car.clone())?, case.start(context, car)?);
        kept.run(4.0)?;
        remade.run(4.0)?;
        let (desc, offset) = (remade.vehicle()?.desc(), Vec3::new(10.0, 3.0, 40.0));
        remade.world.remove_vehicle(remade.id)?;
        remade.id = remade.world.create_vehicle(desc)?;
        remade.world.shift_origin(offset)?;
        context.equal(format!("gear {case}"), remade.vehicle()?.gear(), 2);
        context.equal(format!("rpm {case}"), remade.vehicle()?.rpm(), kept.vehicle()?.rpm());
        kept.run(1.0)?;
        remade.run(1.0)?;
        context.near_vector(
            format!("end {case}"),
            remade.position()? + offset,
            kept.position()?,
            0.1,
        );
    }
    Ok(())
}

fn retuned(context: &mut Context) -> Result {
    for case in cases(USUAL_RATE) {
        let mut drive = case.start(context, VehicleDesc::car())?;
        for (index, wheel) in (0..).zip(VehicleDesc::car().wheels) {
            drive.controls()?.set_wheel(index, wheel.radius(0.4))?;
        }
        drive.run(2.0)?;
        context.near(format!("height on larger wheels {case}"), drive.position()?.y, 0.1, 0.005);
        // 4 N·m through the first gear is less than the rolling resistance.
        drive.controls()?.set_engine(VehicleEngine::default().max_torque(4.0))?;
        drive.hold(pedal(1.0), 1.0)?;
        context.near(format!("speed with a feeble engine {case}"), drive.speed()?, 0.0, 0.02);
    }
    Ok(())
}

/// The default car with lengths times `size`, and forces as its mass.
fn scaled_car(size: f32, mass: f32) -> Result<VehicleDesc> {
    let weight = mass / MASS;
    let shell = block(Vec3::new(1.8, 0.6, 4.2) * size)?.position(Vec3::Y * 0.65 * size);
    let engine = VehicleEngine::default()
        .max_torque(250.0 * weight * size)
        .inertia(0.25 * weight * size * size);
    Ok(VehicleDesc::car()
        .chassis(BodyDesc::dynamic().collider(shell).mass(mass))
        .engine(engine)
        .anti_roll_bars([])
        .map_wheels(|wheel| {
            let wheel = wheel.position(wheel.position * size).radius(0.3 * size).travel(0.3 * size);
            wheel.frequency(1.5 / size.sqrt()).inertia(0.9 * weight * size * size)
        }))
}

fn accepted(context: &mut Context) -> Result {
    let turn = Quat::from_rotation_y(-std::f32::consts::FRAC_PI_2);
    let shell = block([4.2, 0.6, 1.8])?.position(Vec3::Y * 0.65);
    let sideways = VehicleDesc::car()
        .chassis(BodyDesc::dynamic().collider(shell).mass(MASS))
        .forward([-2.0, 0.0, 0.0])
        .map_wheels(|wheel| wheel.position(turn * wheel.position));
    for case in cases(USUAL_RATE) {
        for (name, desc, forward) in [
            ("a car along -X", sideways.clone(), -Vec3::X),
            ("a toy", scaled_car(0.1, 1.5)?, Vec3::Z),
            ("a truck", scaled_car(2.0, 30e3)?, Vec3::Z),
        ] {
            let mut drive = case.start(context, desc)?;
            drive.hold(pedal(0.6), 2.0)?;
            context.at_least(format!("speed of {name} {case}"), drive.speed()?, 3.0);
            context.near_vector(
                format!("course of {name} {case}"),
                drive.position()?.normalize(),
                forward,
                0.05,
            );
        }
    }
    Ok(())
}

fn refused(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let id = world.create_vehicle(VehicleDesc::car())?;
    let (before, chassis, car) =
        (world.state_hash(), world.vehicle(id)?.chassis(), VehicleDesc::car);
    let twice = [Differential::new([0, 1]), Differential::new([1])];
    for (argument, desc) in [
        ("position", car().position([0.0, 1e6, 0.0])),
        ("chassis.mass", car().map_chassis(|body| body.mass(0.0))),
        ("another vehicle", car().chassis(chassis)),
        ("up", car().up(Vec3::Z)),
        ("wheels.len()", car().wheels([])),
        ("wheels[0].radius", car().map_wheels(|wheel| wheel.radius(0.0))),
        ("wheels[0].frequency", car().map_wheels(|wheel| wheel.frequency(f32::NAN))),
        ("wheels[0].max_steering_angle", car().map_wheels(|wheel| wheel.max_steering_angle(30.0))),
        ("engine.max_rpm", car().engine(VehicleEngine::default().max_rpm(500.0))),
        (
            "engine.torque_curve[1][0]",
            car().engine(VehicleEngine::default().torque_curve([[0.5, 1.0]; 2])),
        ),
        ("gearbox.ratios[1]", car().gearbox(Gearbox::default().ratios([1.0, 2.0]))),
        ("differentials[0].wheels[1]", car().differentials([Differential::new([0, 4])])),
        ("differentials[1].wheels[0]", car().differentials(twice)),
        ("anti_roll_bars[0].wheels[1]", car().anti_roll_bars([AntiRollBar::new([0, 9], 1.0)])),
        ("limited_slip", car().limited_slip(1.0)),
        ("state.wheels.len()", car().state(VehicleState::default())),
        ("2 on a motorcycle", car().kind(VehicleKind::Motorcycle)),
        ("two tracks", VehicleDesc::tank().map_wheels(|wheel| wheel.position(Vec3::X))),
    ] {
        context.is_error(format!("a bad {argument}"), world.create_vehicle(desc), &[argument]);
    }
    let mut vehicle = world.vehicle_mut(id)?;
    context.is_error("a throttle of 2", vehicle.set_input(pedal(2.0)), &["throttle", "2"]);
    context.is_error(
        "NaN steering",
        vehicle.set_input(pedal(1.0).steering(f32::NAN)),
        &["steering"],
    );
    context.is_error("shifting an automatic", vehicle.set_gear(1), &["automatic"]);
    context.is_error("a fifth wheel", vehicle.set_wheel(4, WheelDesc::default()), &["index", "4"]);
    context.is_error("reading a fifth wheel", vehicle.wheel(4), &["index", "4"]);
    context.is_error(
        "a negative grip",
        vehicle.set_wheel(0, WheelDesc::default().grip(-1.0)),
        &["grip"],
    );
    context.is_true("nothing changed", world.state_hash() == before);
    world.vehicle_mut(id)?.set_gearbox(Gearbox::default().automatic(false))?;
    context.is_error("a sixth gear", world.vehicle_mut(id)?.set_gear(6), &["gear", "6"]);
    Ok(())
}
