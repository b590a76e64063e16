//! A bridge of planks on breakable hinges carries a crate, and gives way under a boulder.

use anyphys::prelude::*;

const PLANKS: u64 = 10;

fn main() -> anyphys::Result<()> {
    let mut world = World::new(WorldDesc::default())?;
    world.create_body(BodyDesc::fixed().position([0.0, -6.0, 0.0]).collider(Shape::plane()))?;

    // The planks hang in an arc: a level bridge would need an endless pull at its ends.
    let pin = |index: u64| {
        let x = index as f32 - 0.5 * PLANKS as f32;
        Vec3::new(x, 0.04 * x * x - 1.0, 0.0)
    };
    let hinge = |first: Option<BodyId>, second, index| {
        let hinge = JointDesc::hinge(first, second, Freedom::FREE.friction(5.0));
        hinge.anchor(pin(index)).axis(Vec3::Z).break_force(20_000.0).user_data(index)
    };
    let mut last = None;
    for index in 0..PLANKS {
        let (from, to) = (pin(index), pin(index + 1));
        let plank = BodyDesc::dynamic()
            .collider(Shape::cuboid([0.48, 0.05, 1.0])?)
            .position(from.midpoint(to))
            .rotation(Quat::from_rotation_arc(Vec3::X, (to - from).normalize()))
            .mass(40.0);
        let plank = world.create_body(plank)?;
        world.create_joint(hinge(last, plank, index))?;
        if index + 1 == PLANKS {
            world.create_joint(hinge(None, plank, PLANKS))?;
        }
        last = Some(plank);
    }

    for (name, mass, height) in [("crate", 30.0, -0.6), ("boulder", 1500.0, 3.0)] {
        println!("dropping a {name} of {mass} kg");
        let load = BodyDesc::dynamic().collider(Shape::cuboid([0.3; 3])?);
        world.create_body(load.position([0.4, height, 0.0]).mass(mass))?;
        for _ in 0..180 {
            for event in world.step(1.0 / 60.0)?.events() {
                if let Event::JointBroke(broken) = event {
                    let force = broken.reaction.force.length();
                    println!("  hinge {} broke under {force:.0} N", broken.user_data);
                }
            }
        }
        let whole = world.joints().filter(|joint| joint.is_enabled()).count();
        println!("  {whole} of {} hinges hold", world.joint_count());
    }
    Ok(())
}
