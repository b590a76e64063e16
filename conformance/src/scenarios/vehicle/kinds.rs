//! What holds for every kind of vehicle, and the choice of solver.

use std::f32::consts::FRAC_PI_2;

use super::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "vehicle/every_kind_parks",
        "Braked on 15°, a tank and a motorcycle drift less than 2 cm in 10 s, and sleep if they may.",
        every_kind_parks,
    )
    .needs(&[Capability::TrackedVehicles, Capability::Motorcycles]),
    Scenario::new(
        "vehicle/every_kind_rolls_back",
        "From a checkpoint in a turn, a tank and a motorcycle give the same bits, also after removal.",
        every_kind_rolls_back,
    )
    .needs(&[Capability::TrackedVehicles, Capability::Motorcycles, Capability::ExactCheckpoints]),
    Scenario::new(
        "vehicle/engine_solver",
        "A car that insists on the engine's own vehicle gets it, and its snapshot needs it too.",
        engine_solver,
    )
    .needs(&[Capability::EngineVehicles]),
];

fn every_kind_parks(context: &mut Context) -> Result {
    let slope = Quat::from_rotation_x(15_f32.to_radians());
    let across = Quat::from_rotation_y(FRAC_PI_2);
    for case in cases(RATES) {
        for (name, desc) in [
            ("a tank along", VehicleDesc::tank().rotation(slope)),
            ("a tank across", VehicleDesc::tank().rotation(slope * across)),
            ("a motorcycle along", VehicleDesc::motorcycle().rotation(slope)),
            ("a motorcycle across", VehicleDesc::motorcycle().rotation(across)),
        ] {
            let desc = desc.map_chassis(|body| body.can_sleep(false)).input(braking());
            let mut drive = case.start_on(context, floor(0.5)?.rotation(slope), desc)?;
            drive.run(2.0)?;
            let start = drive.position()?;
            drive.run(10.0)?;
            context.near_vector(format!("drift of {name} {case}"), drive.position()?, start, 0.02);
            context.is_true(format!("{name} stands {case}"), drive.wheel(0)?.contact.is_some());
            drive.chassis()?.set_can_sleep(true)?;
            drive.run(3.0)?;
            context.is_true(format!("{name} sleeps {case}"), drive.chassis()?.is_sleeping());
        }
    }
    Ok(())
}

fn every_kind_rolls_back(context: &mut Context) -> Result {
    for case in cases(USUAL_RATE) {
        for (name, desc) in
            [("tank", VehicleDesc::tank()), ("motorcycle", VehicleDesc::motorcycle())]
        {
            let world = context.world_with(context.desc().require(Capability::ExactCheckpoints))?;
            let mut drive = case.start_in(world, floor(0.5)?, desc)?;
            drive.hold(pedal(0.5), 2.0)?;
            drive.hold(pedal(0.5).steering(0.3), 0.1)?;
            let checkpoint = drive.world.checkpoint()?;
            drive.run(2.0)?;
            let expected = drive.world.state_hash();
            for is_removed in [false, true] {
                if is_removed {
                    drive.world.remove_vehicle(drive.id)?;
                }
                drive.world.restore(&checkpoint)?;
                drive.run(2.0)?;
                let name = format!("the same bits of a {name}, removed: {is_removed} {case}");
                context.is_true(name, drive.world.state_hash() == expected);
            }
        }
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
