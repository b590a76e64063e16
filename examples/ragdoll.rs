//! A ragdoll falls limp, and then its motors curl it up.

use anyphys::prelude::*;

fn main() -> anyphys::Result<()> {
    let mut world = World::new(WorldDesc::default())?;
    world.create_body(BodyDesc::fixed().collider(Shape::plane()))?;
    let leaning = Pose::new([0.0, 0.5, 0.0], Quat::from_rotation_x(-1.0));
    let skeleton = RagdollDesc::humanoid(1.8, 80.0)?.pose(leaning);
    let ragdoll = world.create_ragdoll(&skeleton)?;
    report(&mut world, &skeleton, &ragdoll, "limp")?;

    // A pose is a rotation for each bone, as an animation gives it.
    let bend = |bone: &BoneDesc| match bone.name.trim_end_matches("Left").trim_end_matches("Right")
    {
        "chest" | "head" => 0.4,
        "thigh" => -1.4,
        "shin" => 0.3,
        _ => 0.0,
    };
    let pose: Vec<_> =
        skeleton.bones.iter().map(|bone| Quat::from_rotation_x(bend(bone))).collect();
    world.drive_ragdoll(&ragdoll, &pose, Spring::new(3.0, 1.0), Some(150.0))?;
    report(&mut world, &skeleton, &ragdoll, "curled up")
}

fn report(
    world: &mut World,
    skeleton: &RagdollDesc,
    ragdoll: &Ragdoll,
    what: &str,
) -> anyphys::Result<()> {
    for _ in 0..240 {
        world.step(1.0 / 60.0)?;
    }
    println!("{what}:");
    for (bone, joint) in skeleton.bones.iter().zip(&ragdoll.joints) {
        if let (Some(joint), JointKind::Hinge(_)) = (joint, &bone.joint) {
            let angle = world.joint(*joint)?.position().to_degrees();
            println!("  {:12} is bent by {angle:4.0}°", bone.name);
        }
    }
    Ok(())
}
