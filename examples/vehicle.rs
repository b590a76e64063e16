//! The default car drives over a height field: it speeds up, turns, and brakes.

use anyphys::prelude::*;

const DT: f32 = 1.0 / 60.0;
const SAMPLES: u32 = 201;
const SPACING: f32 = 2.0;

fn main() -> anyphys::Result<()> {
    let mut world = World::new(WorldDesc::default())?;

    let heights = (0..SAMPLES * SAMPLES).map(|index| {
        let [x, z] = [index % SAMPLES, index / SAMPLES].map(|sample| sample as f32 * SPACING);
        1.5 * (0.06 * (x - 200.0)).sin() * (0.08 * (z - 200.0)).sin()
    });
    let hills = Shape::height_field([SAMPLES; 2], [SPACING; 2], heights)?;
    world.create_body(BodyDesc::fixed().position([-200.0, 0.0, -200.0]).collider(hills))?;

    let car = world.create_vehicle(VehicleDesc::car().position([0.0, 0.3, 0.0]))?;
    println!("running on {} with the solver {:?}", world.engine(), world.vehicle(car)?.solver());

    let idle = VehicleInput::default();
    let script =
        [(5, idle.throttle(1.0)), (4, idle.throttle(0.3).steering(0.1)), (4, idle.brake(1.0))];
    for (seconds, input) in script {
        world.vehicle_mut(car)?.set_input(input)?;
        for _ in 0..seconds {
            for _ in 0..60 {
                world.step(DT)?;
            }
            let car = world.vehicle(car)?;
            let grounded = car.wheels().filter(|wheel| wheel.contact.is_some()).count();
            println!(
                "{:2.0} s: at {:.1}, {:4.1} m/s in gear {} at {:.0} rpm, {grounded} wheels down",
                world.time(),
                car.pose().position,
                car.speed(),
                car.gear(),
                car.rpm(),
            );
        }
    }
    Ok(())
}
