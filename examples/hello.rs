//! Drops a ball on a floor. The same source runs on every engine:
//!
//! ```text
//! cargo run --example hello
//! cargo run --example hello --features jolt
//! cargo run --example hello --features physx
//! ```

use anyphys::prelude::*;

fn main() -> anyphys::Result<()> {
    let mut world = World::new(WorldDesc::default())?;
    let engine = world.engine_info();
    println!("running on {} {}", engine.name, engine.version);

    let floor = Shape::cuboid([50.0, 0.5, 50.0])?;
    world.create_body(BodyDesc::fixed().position([0.0, -0.5, 0.0]).collider(&floor))?;
    let bouncy = ColliderDesc::new(&Shape::sphere(0.5)?).restitution(0.8).contact_events(true);
    let ball = world.create_body(BodyDesc::dynamic().position([0.0, 4.0, 0.0]).collider(bouncy))?;

    for _ in 0..300 {
        for event in world.step(1.0 / 60.0)?.events() {
            match event {
                Event::ContactBegan(contact) => {
                    println!("{:.2} s: thud at {:.1} m/s", world.time(), contact.approach_speed);
                }
                Event::Slept(_) => println!("{:.2} s: asleep", world.time()),
                _ => {}
            }
        }
    }
    println!("the ball rests {:.2} m above the floor", world.body(ball)?.position().y);
    Ok(())
}
