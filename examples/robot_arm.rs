//! A six-link arm, as an articulation, picks a crate up and swings it round.

use anyphys::prelude::*;

/// Each link's axis and length, with the arm pointing straight up.
const LINKS: [(Vec3, f32); 6] = [
    (Vec3::Y, 0.3),
    (Vec3::Z, 0.6),
    (Vec3::Z, 0.5),
    (Vec3::Y, 0.2),
    (Vec3::Z, 0.2),
    (Vec3::Y, 0.1),
];

fn main() -> anyphys::Result<()> {
    let mut world = World::new(WorldDesc::default())?;
    println!("articulations are {}", world.support(Capability::Articulations).level.name());

    let mut desc = ArticulationDesc::new(BodyDesc::fixed()).self_collision(false);
    let mut height = 0.0;
    for (index, (axis, length)) in (0_u32..).zip(LINKS) {
        let body = BodyDesc::dynamic().collider(Shape::cuboid([0.08, 0.5 * length, 0.08])?);
        let body = body.position([0.0, height + 0.5 * length, 0.0]);
        let link = LinkDesc::hinge(index.checked_sub(1), body, Freedom::limited(-3.0, 3.0));
        desc = desc.link(link.anchor([0.0, height, 0.0]).axis(axis));
        height += length;
    }
    let arm = world.create_articulation(desc)?;
    let hand = world.articulation(arm)?.links()[5];

    move_to(&mut world, arm, [0.0, -0.8, -1.2, 0.0, -1.14, 0.0])?;
    let below = world.body(hand)?.position() - Vec3::Y * 0.15;
    let parcel = BodyDesc::dynamic().collider(Shape::cuboid([0.1; 3])?).mass(4.0);
    let parcel = world.create_body(parcel.position(below))?;
    world.create_joint(JointDesc::fixed(hand, parcel))?;
    println!("picked the crate up at {below:.2}");

    move_to(&mut world, arm, [1.57, -0.4, -0.9, 0.0, -1.84, 0.5])?;
    println!("holding it at {:.2}", world.body(parcel)?.position());
    Ok(())
}

/// Moves the motors' targets to a pose in two seconds, and waits for one more.
fn move_to(world: &mut World, arm: ArticulationId, pose: [f32; 6]) -> anyphys::Result<()> {
    let start = world.articulation(arm)?.joint_positions().to_vec();
    for step in 1..=180 {
        let progress = (step as f32 / 120.0).min(1.0);
        for (link, (from, to)) in (0..).zip(start.iter().zip(pose)) {
            let motor = Motor::to_position(from + (to - from) * progress, Spring::new(8.0, 1.0));
            world.articulation_mut(arm)?.set_motor(link, Some(motor.max_effort(600.0)))?;
        }
        world.step(1.0 / 60.0)?;
    }
    println!("joints at {:.2?}", world.articulation(arm)?.joint_positions());
    Ok(())
}
