//! A motorised door: it opens, is closed against a crate by a motor too weak to crush it, and shuts
//! once the crate is gone.

use anyphys::prelude::*;

fn main() -> anyphys::Result<()> {
    let mut world = World::new(WorldDesc::default())?;
    world.create_body(BodyDesc::fixed().collider(Shape::plane()))?;
    let leaf = BodyDesc::dynamic().collider(Shape::cuboid([0.45, 1.0, 0.025])?);
    let leaf = world.create_body(leaf.position([0.45, 1.02, 0.0]).mass(25.0))?;
    let swing = Freedom::limited(0.0, 100_f32.to_radians()).friction(0.5);
    let hinge = JointDesc::hinge(None, leaf, swing).anchor([0.0, 1.0, 0.0]).axis(Vec3::Y);
    let hinge = world.create_joint(hinge)?;

    move_door(&mut world, hinge, 90.0, "opening")?;
    let parcel = BodyDesc::dynamic().collider(Shape::cuboid([0.2; 3])?);
    let parcel = world.create_body(parcel.position([0.75, 0.2, -0.3]).mass(80.0))?;
    move_door(&mut world, hinge, 0.0, "closing on a crate")?;
    world.remove_body(parcel)?;
    move_door(&mut world, hinge, 0.0, "closing")
}

fn move_door(world: &mut World, hinge: JointId, degrees: f32, what: &str) -> anyphys::Result<()> {
    let motor = Motor::to_position(degrees.to_radians(), Spring::new(0.6, 1.0)).max_effort(30.0);
    world.joint_mut(hinge)?.set_motor(Some(motor))?;
    for _ in 0..240 {
        world.step(1.0 / 60.0)?;
    }
    let hinge = world.joint(hinge)?;
    let (angle, torque) = (hinge.position().to_degrees(), hinge.reaction().torque.y);
    println!("after {what}: at {angle:.0}°, pushing with {:.0} N·m", torque.abs());
    Ok(())
}
