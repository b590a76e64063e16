//! Actions on vehicles, whose chassis are any of the episode's bodies.

use anyphys::{AntiRollBar, Differential, Gearbox, VehicleEdit, VehicleEngine};

use super::session::Session;
use super::{Area, ensure};
use crate::prelude::*;

pub(super) const AREA: Area = Area { actions: &[(2, create), (1, remove), (4, edit)], invariant };

fn invariant(session: &Session) -> Result {
    for vehicle in session.world.vehicles() {
        let has_chassis = session.model.bodies.contains_key(&vehicle.chassis());
        ensure!(has_chassis, "{vehicle:?} outlived its chassis");
        ensure!((vehicle.rpm() + vehicle.speed()).is_finite(), "{vehicle:?} has no speed");
        for wheel in vehicle.wheels() {
            let is_sound = wheel.world_pose.position.is_finite()
                && wheel.world_pose.rotation.is_finite()
                && wheel.contact.is_none_or(|contact| contact.load >= 0.0);
            ensure!(is_sound, "unsound: {wheel:?}");
        }
    }
    Ok(())
}

fn any_vehicle(session: &mut Session) -> Option<VehicleId> {
    let live: Vec<_> = session.world.vehicles().map(|vehicle| vehicle.id()).collect();
    (!live.is_empty()).then(|| session.pick(&live))
}

fn input(session: &mut Session) -> VehicleInput {
    let input = VehicleInput::default().throttle(session.number(-1.0..1.0));
    let brake = session.maybe(0.3, |it| it.number(0.0..1.0)).unwrap_or_default();
    input.steering(session.number(-1.0..1.0)).brake(brake)
}

fn create(session: &mut Session) -> Result {
    let chassis = session.body();
    let is_taken = session.world.vehicles().any(|vehicle| vehicle.chassis() == chassis);
    session.refused_if(is_taken || session.model.links.contains_key(&chassis));
    let (name, preset): (_, fn() -> VehicleDesc) = match session.random.index(4) {
        0 => ("tank()", VehicleDesc::tank),
        1 => ("motorcycle()", VehicleDesc::motorcycle),
        _ => ("car()", VehicleDesc::car),
    };
    // Long travel, so that the wheels of a body of any shape reach the floor.
    let input = input(session);
    let desc = preset().chassis(chassis).input(input).map_wheels(|wheel| wheel.travel(1.5));
    let solver = session.pick(&[VehicleSolver::Automatic, VehicleSolver::Shared]);
    let text = format!("create_vehicle({name}.solver({solver:?}) on {chassis:?} with {input:?})");
    session.call(text, |world| world.create_vehicle(desc.solver(solver))).map(drop)
}

fn remove(session: &mut Session) -> Result {
    let Some(id) = any_vehicle(session).filter(|_| session.flip()) else { return Ok(()) };
    for is_stale in [false, true] {
        session.refused_if(is_stale);
        session.call(format_args!("remove_vehicle({id:?})"), |world| world.remove_vehicle(id))?;
    }
    Ok(())
}

fn edit(session: &mut Session) -> Result {
    use VehicleEdit::*;
    let Some(id) = any_vehicle(session) else { return Ok(()) };
    let desc = session.world.vehicle(id)?.desc();
    let edit = match session.random.index(9) {
        0..=2 => SetInput(input(session)),
        3 => {
            let gear = session.pick(&[-2, -1, 0, 1, 2, i32::MAX]);
            session.refused_if(desc.gearbox.automatic || !(-1..=2).contains(&gear));
            SetGear(gear)
        }
        4 => {
            let index = session.random.index(2);
            let wheel = desc.wheels[index].radius(session.number(0.1..0.6));
            let wheel = wheel.inertia(session.number(0.1..3.0)).grip(session.number(0.0..2.0));
            SetWheel(index as u32, wheel.frequency(session.number(0.5..5.0)))
        }
        5 => {
            let engine = VehicleEngine::default().max_torque(session.number(10.0..900.0));
            SetEngine(engine.inertia(session.number(0.05..1.0)))
        }
        6 => {
            let gearbox = Gearbox::default().automatic(session.flip()).ratios([3.0, 1.0]);
            SetGearbox(gearbox.final_ratio(session.number(1.0..9.0)))
        }
        7 => {
            let wheel = session.pick(&[0, 1, 1, u32::MAX]);
            session.refused_if(wheel != 1);
            SetDifferentials(vec![Differential::new([0, wheel])])
        }
        _ => SetAntiRollBars(vec![AntiRollBar::new([0, 1], session.number(0.0..5e4))]),
    };
    let text = format!("vehicle_mut({id:?}).edit({edit:?})");
    session.call(text, |world| world.vehicle_mut(id)?.edit(edit.clone())).map(drop)
}
