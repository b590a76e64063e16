//! Carries a running world from engine to engine, once a second. Build in all three:
//!
//! ```text
//! cargo run --example switch_engines --features jolt,physx
//! ```

use anyphys::prelude::*;

fn main() -> anyphys::Result<()> {
    let mut world = World::new(WorldDesc::default())?;
    let bob = BodyDesc::dynamic().position([1.0, -1.7, 0.0]).collider(Shape::sphere(0.2)?);
    let bob = world.create_body(bob.mass(1.0))?;
    let hinge = JointDesc::hinge(None, bob, Freedom::default()).anchor(Vec3::ZERO).axis(Vec3::Z);
    world.create_joint(hinge)?;

    for engine in anyphys::engines().into_iter().cycle().take(6) {
        // The id `bob` stays valid.
        world = World::from_snapshot(engine, &world.snapshot())?;
        for _ in 0..60 {
            world.step(1.0 / 60.0)?;
        }
        let body = world.body(bob)?;
        let energy = body.kinetic_energy() + 9.81 * (body.position().y + 2.0);
        println!(
            "{:.0} s on {engine:<6}  x = {:+.2} m  {energy:.2} J",
            world.time(),
            body.position().x
        );
    }
    Ok(())
}
