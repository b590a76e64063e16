//! Vehicles.

mod desc;
mod parts;

use anyphys::{AntiRollBar, Differential};

use crate::boundary::{Buffer, ReadC};
use crate::{
    AnyphysBodyId, AnyphysCollisionFilter, AnyphysPose, AnyphysStatus, AnyphysVehicleId,
    AnyphysWorld, Enum, In, Out,
};

pub use self::desc::*;
pub use self::parts::*;

/// Creates a vehicle, and its chassis too unless that exists.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_create_vehicle(
    world: AnyphysWorld,
    desc: In<AnyphysVehicleDesc>,
    vehicle: Out<AnyphysVehicleId>,
) -> AnyphysStatus {
    world.write(|world| vehicle.fill("vehicle", || Ok(world.create_vehicle(desc.vehicle()?)?)))
}

/// Takes a vehicle's wheels off its chassis, which stays. Removing the chassis removes both.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_remove_vehicle(
    world: AnyphysWorld,
    vehicle: AnyphysVehicleId,
) -> AnyphysStatus {
    world.write(|world| Ok(world.remove_vehicle(vehicle.id()?)?))
}

/// Every vehicle, in the order of their ids.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_get_vehicles(
    world: AnyphysWorld,
    vehicles: Out<AnyphysVehicleId>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    world.read(|world| {
        Buffer::new("vehicles", vehicles, capacity, stride)?
            .put(count, world.vehicles().map(|view| view.id()))
    })
}

/// How many vehicles there are.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_get_vehicle_count(
    world: AnyphysWorld,
    count: Out<usize>,
) -> AnyphysStatus {
    world.read(|world| count.put("count", world.vehicle_count()))
}

/// The vehicle of which a body is the chassis, or else zero.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_get_vehicle_of(
    world: AnyphysWorld,
    body: AnyphysBodyId,
    vehicle: Out<AnyphysVehicleId>,
) -> AnyphysStatus {
    world.read(|world| vehicle.put("vehicle", world.vehicle_of(body.id()?)?))
}

/// Returns `ANYPHYS_STATUS_OK` if the id names a vehicle of this world.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_vehicle_check(
    world: AnyphysWorld,
    vehicle: AnyphysVehicleId,
) -> AnyphysStatus {
    world.read(|world| Ok(world.vehicle(vehicle.id()?).map(drop)?))
}

/// Its body, which is moved, pushed and removed as any other.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_vehicle_get_chassis(
    world: AnyphysWorld,
    vehicle: AnyphysVehicleId,
    chassis: Out<AnyphysBodyId>,
) -> AnyphysStatus {
    world.read(|world| chassis.put("chassis", world.vehicle(vehicle.id()?)?.chassis()))
}

/// The pose of its chassis, in world space.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_vehicle_get_pose(
    world: AnyphysWorld,
    vehicle: AnyphysVehicleId,
    pose: Out<AnyphysPose>,
) -> AnyphysStatus {
    world.read(|world| pose.put("pose", world.vehicle(vehicle.id()?)?.pose()))
}

/// How fast it goes over what it stands on, in m/s; negative in reverse.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_vehicle_get_speed(
    world: AnyphysWorld,
    vehicle: AnyphysVehicleId,
    speed: Out<f32>,
) -> AnyphysStatus {
    world.read(|world| speed.put("speed", world.vehicle(vehicle.id()?)?.speed()))
}

/// Its engine's speed, in revolutions a minute.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_vehicle_get_rpm(
    world: AnyphysWorld,
    vehicle: AnyphysVehicleId,
    rpm: Out<f32>,
) -> AnyphysStatus {
    world.read(|world| rpm.put("rpm", world.vehicle(vehicle.id()?)?.rpm()))
}

/// Its gear: from 1 up forward, 0 for neutral, -1 for reverse.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_vehicle_get_gear(
    world: AnyphysWorld,
    vehicle: AnyphysVehicleId,
    gear: Out<i32>,
) -> AnyphysStatus {
    world.read(|world| gear.put("gear", world.vehicle(vehicle.id()?)?.gear()))
}

/// Whether a shift is under way, so that the wheels get no torque.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_vehicle_is_shifting(
    world: AnyphysWorld,
    vehicle: AnyphysVehicleId,
    shifting: Out<bool>,
) -> AnyphysStatus {
    world.read(|world| shifting.put("shifting", world.vehicle(vehicle.id()?)?.is_shifting()))
}

/// What its driver does.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_vehicle_get_input(
    world: AnyphysWorld,
    vehicle: AnyphysVehicleId,
    input: Out<AnyphysVehicleInput>,
) -> AnyphysStatus {
    world.read(|world| input.put("input", world.vehicle(vehicle.id()?)?.input()))
}

/// What simulates it: never `ANYPHYS_VEHICLE_SOLVER_AUTOMATIC`.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_vehicle_get_solver(
    world: AnyphysWorld,
    vehicle: AnyphysVehicleId,
    solver: Out<Enum<AnyphysVehicleSolver>>,
) -> AnyphysStatus {
    world.read(|world| solver.put("solver", world.vehicle(vehicle.id()?)?.solver()))
}

/// How many wheels it has.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_vehicle_get_wheel_count(
    world: AnyphysWorld,
    vehicle: AnyphysVehicleId,
    count: Out<usize>,
) -> AnyphysStatus {
    world.read(|world| count.put("count", world.vehicle(vehicle.id()?)?.wheel_count()))
}

/// One wheel, by its index in the description.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_vehicle_get_wheel(
    world: AnyphysWorld,
    vehicle: AnyphysVehicleId,
    index: u32,
    wheel: Out<AnyphysWheel>,
) -> AnyphysStatus {
    world.read(|world| wheel.put("wheel", world.vehicle(vehicle.id()?)?.wheel(index)?))
}

/// Its wheels, in the order of the description.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_vehicle_get_wheels(
    world: AnyphysWorld,
    vehicle: AnyphysVehicleId,
    wheels: Out<AnyphysWheel>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    world.read(|world| {
        Buffer::new("wheels", wheels, capacity, stride)?
            .put(count, world.vehicle(vehicle.id()?)?.wheels())
    })
}

/// The game's own number.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_vehicle_get_user_data(
    world: AnyphysWorld,
    vehicle: AnyphysVehicleId,
    user_data: Out<u64>,
) -> AnyphysStatus {
    world.read(|world| user_data.put("user_data", world.vehicle(vehicle.id()?)?.user_data()))
}

/// Its settings and present state, from which it could be created again on its chassis. `desc` must
/// have its size already.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_vehicle_get_desc(
    world: AnyphysWorld,
    vehicle: AnyphysVehicleId,
    desc: Out<AnyphysVehicleDesc>,
) -> AnyphysStatus {
    world.read(|world| desc.put_descriptor("desc", world.vehicle(vehicle.id()?)?.desc()))
}

/// Sets what the driver does, until it is set again. The same input as before wakes nothing.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_vehicle_set_input(
    world: AnyphysWorld,
    vehicle: AnyphysVehicleId,
    input: AnyphysVehicleInput,
) -> AnyphysStatus {
    world.write(|world| Ok(world.vehicle_mut(vehicle.id()?)?.set_input(input.read("input")?)?))
}

/// Shifts a manual gearbox: from 1 up forward, 0 for neutral, -1 for reverse.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_vehicle_set_gear(
    world: AnyphysWorld,
    vehicle: AnyphysVehicleId,
    gear: i32,
) -> AnyphysStatus {
    world.write(|world| Ok(world.vehicle_mut(vehicle.id()?)?.set_gear(gear)?))
}

/// Replaces one wheel, by its index in the description. It keeps its spin.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_vehicle_set_wheel(
    world: AnyphysWorld,
    vehicle: AnyphysVehicleId,
    index: u32,
    wheel: In<AnyphysWheelDesc>,
) -> AnyphysStatus {
    world.write(|world| {
        Ok(world.vehicle_mut(vehicle.id()?)?.set_wheel(index, wheel.descriptor("wheel")?)?)
    })
}

/// Replaces the engine.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_vehicle_set_engine(
    world: AnyphysWorld,
    vehicle: AnyphysVehicleId,
    engine: In<AnyphysVehicleEngine>,
) -> AnyphysStatus {
    world
        .write(|world| Ok(world.vehicle_mut(vehicle.id()?)?.set_engine(engine.value("engine")?)?))
}

/// Replaces the gearbox. The gear stays, or becomes the new one's highest.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_vehicle_set_gearbox(
    world: AnyphysWorld,
    vehicle: AnyphysVehicleId,
    gearbox: In<AnyphysGearbox>,
) -> AnyphysStatus {
    world.write(|world| {
        Ok(world.vehicle_mut(vehicle.id()?)?.set_gearbox(gearbox.value("gearbox")?)?)
    })
}

/// Replaces the driven axles.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_vehicle_set_differentials(
    world: AnyphysWorld,
    vehicle: AnyphysVehicleId,
    differentials: In<AnyphysDifferential>,
    differential_count: usize,
) -> AnyphysStatus {
    world.write(|world| {
        Ok(world.vehicle_mut(vehicle.id()?)?.set_differentials(
            differentials.list::<Differential>(differential_count, "differentials")?,
        )?)
    })
}

/// Replaces the anti-roll bars.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_vehicle_set_anti_roll_bars(
    world: AnyphysWorld,
    vehicle: AnyphysVehicleId,
    bars: In<AnyphysAntiRollBar>,
    bar_count: usize,
) -> AnyphysStatus {
    world.write(|world| {
        Ok(world
            .vehicle_mut(vehicle.id()?)?
            .set_anti_roll_bars(bars.list::<AntiRollBar>(bar_count, "bars")?)?)
    })
}

/// Sets which colliders its wheels stand on.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_vehicle_set_filter(
    world: AnyphysWorld,
    vehicle: AnyphysVehicleId,
    filter: AnyphysCollisionFilter,
) -> AnyphysStatus {
    world.write(|world| Ok(world.vehicle_mut(vehicle.id()?)?.set_filter(filter.read("filter")?)?))
}

/// Sets the game's own number.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_vehicle_set_user_data(
    world: AnyphysWorld,
    vehicle: AnyphysVehicleId,
    user_data: u64,
) -> AnyphysStatus {
    world.write(|world| Ok(world.vehicle_mut(vehicle.id()?)?.set_user_data(user_data)?))
}
