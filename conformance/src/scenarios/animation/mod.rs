//! Ragdolls that are bound to a skeleton with more bones.

mod figure;

use self::figure::Figure;
use crate::prelude::*;
use anyphys::{RagdollDrive, SkeletonBone};

pub(super) fn scenarios() -> Vec<Scenario> {
    SCENARIOS
        .iter()
        .map(|scenario| scenario.needs(&[Capability::SwingTwistJoints, Capability::JointMotors]))
        .collect()
}

const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "animation/pose_reads_back",
        "A ragdoll that is put into a frame of an animation gives that frame back, for the bones without a body too.",
        pose_reads_back,
    ),
    Scenario::new(
        "animation/follows_a_walk",
        "With the default drive, each joint stays within 5° of a walk of one stride a second.",
        follows_a_walk,
    ),
    Scenario::new(
        "animation/limp_arm",
        "An arm with no strength hangs down, while the other bones go on following.",
        limp_arm,
    ),
    Scenario::new(
        "animation/goes_limp_in_stride",
        "A figure that is let go keeps the velocities of its animation, so its centre flies on as a thrown body does.",
        goes_limp_in_stride,
    ),
    Scenario::new(
        "animation/bad_input",
        "A skeleton that does not fit is refused by name, and moves nothing.",
        bad_input,
    ),
];

fn pose_reads_back(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let (figure, mut random) = (Figure::new(&mut world)?, Random::new(2));
    let mut pose = figure.walk(0.2);
    pose.root = Pose::new([3.0, 1.0, -2.0], random.rotation());
    world.place_ragdoll(&figure.ragdoll, &figure.binding, &pose)?;
    let mut other = pose.clone();
    figure.binding.bones.iter().for_each(|&bone| other.bones[bone as usize] = Pose::IDENTITY);
    let read = world.read_ragdoll(&figure.ragdoll, &figure.binding, &other)?;
    let pairs = || read.bones.iter().zip(&pose.bones);
    context.at_most(
        "largest error of a position",
        largest(pairs().map(|(a, b)| a.position.distance(b.position))),
        1e-4,
    );
    context.at_most(
        "largest error of a rotation",
        largest(pairs().map(|(a, b)| turn_between(a.rotation, b.rotation))),
        1e-4,
    );
    let head = position_of(&world, figure.ragdoll.bodies[3])?;
    context.near_vector("its head", pose.root.inverse_transform_point(head), [0.0, 1.67, 0.0], 0.1);
    Ok(())
}

fn follows_a_walk(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let figure = Figure::new(&mut world)?;
    let errors = figure.follow(&mut world, &RagdollDrive::default())?;
    context.at_most("largest error of a joint, in degrees", largest(errors), 5.0);
    Ok(())
}

fn limp_arm(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let figure = Figure::new(&mut world)?;
    let strengths = (0..12).map(|bone| if bone == 4 || bone == 5 { 0.0 } else { 1.0 });
    let errors = figure.follow(&mut world, &RagdollDrive::default().strengths(strengths))?;
    context.at_most(
        "largest error of the others",
        largest(errors[..4].iter().chain(&errors[6..]).copied()),
        5.0,
    );
    let [limp, driven] = [5, 9].map(|bone| position_of(&world, figure.ragdoll.bodies[bone]));
    context.at_least("how far the limp forearm is below the other", driven?.y - limp?.y, 0.15);
    Ok(())
}

fn goes_limp_in_stride(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let figure = Figure::new(&mut world)?;
    let center = |world: &World| -> Result<Vec3> {
        let parts =
            figure.ragdoll.bodies.iter().map(|&id| {
                Ok(world.body(id)?.world_center_of_mass() * world.body(id)?.mass() / 80.0)
            });
        parts.sum()
    };
    world.place_ragdoll(&figure.ragdoll, &figure.binding, &figure.walk(0.0))?;
    let (mut before, mut shin) = (Vec3::ZERO, Vec3::ZERO);
    for step in 1..=40 {
        (before, shin) = (center(&world)?, position_of(&world, figure.ragdoll.bodies[7])?);
        world.animate_ragdoll(&figure.ragdoll, &figure.binding, &figure.walk(step as f32 * DT))?;
        world.step(DT)?;
    }
    world.release_ragdoll(&figure.ragdoll)?;
    let (start, moved) = (center(&world)?, position_of(&world, figure.ragdoll.bodies[7])? - shin);
    context.near_vector(
        "velocity of a shin",
        velocity_of(&world, figure.ragdoll.bodies[7])?,
        moved / DT,
        0.01,
    );
    context.near("speed of the figure", (start - before).z / DT, 1.4, 0.3);
    run_for(&mut world, 0.5)?;
    let (early, velocity) = (center(&world)?, (start - before) / DT);
    world.step(DT)?;
    context.near_vector(
        "its level way in 0.5 s",
        (early - start).with_y(0.0),
        0.5 * velocity.with_y(0.0),
        0.01,
    );
    context.near_vector(
        "its velocity then",
        (center(&world)? - early) / DT,
        velocity + Vec3::NEG_Y * GRAVITY * (0.5 + DT),
        0.1,
    );
    Ok(())
}

fn bad_input(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let (figure, desc) = (Figure::new(&mut world)?, RagdollDesc::humanoid(1.8, 80.0)?);
    let (hash, mut short) = (world.state_hash(), figure.walk(0.0));
    context.is_error(
        "a missing bone",
        desc.bind(&[SkeletonBone::new("pelvis", None, Vec3::ZERO)]),
        &["belly"],
    );
    context.is_error(
        "a loop",
        desc.bind(&[1, 0].map(|parent| SkeletonBone::new("", Some(parent), Vec3::ZERO))),
        &["loop"],
    );
    let strong = RagdollDrive::default().strengths([2.0; 12]);
    context.is_error(
        "too much strength",
        world.drive_ragdoll_to(&figure.ragdoll, &figure.binding, &short, &strong),
        &["strengths"],
    );
    short.bones[20].position.x = f32::NAN;
    context.is_error(
        "NaN",
        world.place_ragdoll(&figure.ragdoll, &figure.binding, &short),
        &["bones"],
    );
    short.bones.pop();
    context.is_error(
        "too few bones",
        world.animate_ragdoll(&figure.ragdoll, &figure.binding, &short),
        &["bones"],
    );
    context.is_true("nothing changed", world.state_hash() == hash);
    Ok(())
}
