//! Several colliders on one body, and changing them while it lives.

use std::f32::consts::FRAC_PI_2;

use super::{height_at, look_down};
use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "shape/friction_per_collider",
        "Each collider of one body has its own friction, even where they lie flush side by side.",
        friction_per_collider,
    ),
    Scenario::new(
        "shape/friction_of_a_sled",
        "A sled on two runners, equally loaded, slows at g times the mean of their frictions.",
        friction_of_a_sled,
    ),
    Scenario::new(
        "shape/restitution_per_collider",
        "A body bounces by the restitution of whichever of its colliders it lands on.",
        restitution_per_collider,
    ),
    Scenario::new(
        "shape/add_and_remove_colliders",
        "A body's mass and surface are those of its present colliders, and its origin stays put \
         when they change.",
        add_and_remove_colliders,
    ),
    Scenario::new(
        "shape/colliders_keep_their_identity",
        "Removing some of a body's colliders leaves each other with its own place and user data.",
        colliders_keep_their_identity,
    ),
    Scenario::new(
        "shape/change_shape_and_pose",
        "A resting body settles at the height of its collider's new shape and pose.",
        change_shape_and_pose,
    ),
    Scenario::new(
        "shape/change_material",
        "A new friction acts on contacts that already exist: a cube asleep on a slope slides at \
         g sin once it is zero.",
        change_material,
    ),
];

fn friction_per_collider(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let frictions = [0.0, 0.3, 0.8];
    let mut lanes = BodyDesc::fixed();
    let mut sliders = Vec::new();
    for (lane, friction) in frictions.into_iter().enumerate() {
        let z = lane as f32 * 2.0;
        lanes =
            lanes.collider(block([40.0, 1.0, 2.0])?.position([0.0, -0.5, z]).friction(friction));
        let material = Material::default().friction(1.0).friction_combine(CombineRule::Min);
        let slider = dynamic_at([0.0, 0.25, z], block([1.0, 0.5, 1.0])?.material(material));
        sliders.push(world.create_body(slider.linear_velocity([8.0, 0.0, 0.0]))?);
    }
    world.create_body(lanes)?;
    run_for(&mut world, 0.5)?;
    for (slider, friction) in sliders.into_iter().zip(frictions) {
        let measured = (8.0 - velocity_of(&world, slider)?.x) / (GRAVITY * 0.5);
        context.near(format!("friction on the lane of {friction}"), measured, friction, 0.02);
    }
    Ok(())
}

fn friction_of_a_sled(context: &mut Context) -> Result {
    let mut world = context.world()?;
    add_floor_of(&mut world, Material::default().friction(1.0).friction_combine(CombineRule::Min))?;
    // Side by side, so that braking shifts no load from one to the other, and narrow, since a
    // rigid runner may bear anywhere across its width: the answer lies from 0.397 to 0.403.
    let runner = block([2.0, 0.1, 0.02])?;
    let sled = BodyDesc::dynamic()
        .collider(runner.clone().position([0.0, 0.05, -1.0]).friction(0.1))
        .collider(runner.position([0.0, 0.05, 1.0]).friction(0.7));
    let sled =
        world.create_body(sled.locks(AxisLocks::ROTATION_Y).linear_velocity([8.0, 0.0, 0.0]))?;
    run_for(&mut world, 1.0)?;
    context.near("friction of the sled", (8.0 - velocity_of(&world, sled)?.x) / GRAVITY, 0.4, 0.02);
    Ok(())
}

fn restitution_per_collider(context: &mut Context) -> Result {
    for (name, angle, exact) in [("dead", FRAC_PI_2, 0.0), ("bouncy", -FRAC_PI_2, 4.0)] {
        let mut world = context.weightless_world()?;
        add_floor_of(&mut world, Material::default().restitution_combine(CombineRule::Max))?;
        let body = dynamic_at([0.0, 2.0, 0.0], ball(0.5)?.position([-0.5, 0.0, 0.0]))
            .collider(ball(0.5)?.position([0.5, 0.0, 0.0]).restitution(0.8))
            .rotation(Quat::from_rotation_z(angle));
        let body = world.create_body(body.linear_velocity([0.0, -5.0, 0.0]))?;
        run_for(&mut world, 0.5)?;
        context.near(
            format!("rebound on its {name} end"),
            velocity_of(&world, body)?.y,
            exact,
            0.1,
        );
    }
    Ok(())
}

fn add_and_remove_colliders(context: &mut Context) -> Result {
    let mut world = context.world()?;
    add_floor(&mut world)?;
    let body = add_cube(&mut world, 1.0, [0.0, 1.5, 0.0])?;
    world.step(DT)?;
    let before = position_of(&world, body)?;
    let stilt = world.create_collider(body, block([1.0, 0.5, 1.0])?.position([0.0, -0.75, 0.0]))?;
    context.near("mass with a second collider", world.body(body)?.mass(), 1500.0, 0.2);
    world.step(DT)?;
    context.near_vector("its origin a step later", position_of(&world, body)?, before, 0.01);
    run_for(&mut world, 3.0)?;
    context.near("height on the second collider", position_of(&world, body)?.y, 1.0, 0.005);

    world.remove_collider(stilt)?;
    context.near("mass without it", world.body(body)?.mass(), 1000.0, 0.2);
    run_for(&mut world, 3.0)?;
    context.near("height without it", position_of(&world, body)?.y, 0.5, 0.005);

    let last = world.body(body)?.colliders()[0];
    world.remove_collider(last)?;
    run_for(&mut world, 0.5)?;
    context.near("speed 0.5 s after losing its last", -velocity_of(&world, body)?.y, 4.905, 0.01);
    Ok(())
}

fn colliders_keep_their_identity(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let body = world.create_body(BodyDesc::fixed())?;
    let mut colliders = Vec::new();
    for index in 0..40 {
        let stair = cube(0.8)?.position([index as f32, index as f32 * 0.1, 0.0]).user_data(index);
        colliders.push(world.create_collider(body, stair)?);
    }
    for &collider in colliders.iter().step_by(3) {
        world.remove_collider(collider)?;
    }
    let mut wrong = 0;
    for (index, &collider) in (0..).zip(&colliders) {
        let is_right = match look_down(&world, index as f32, 0.0)? {
            None => index % 3 == 0,
            Some(hit) => {
                hit.target.collider() == Some(collider)
                    && world.collider(collider)?.user_data() == index
                    && (hit.point.y - (index as f32 * 0.1 + 0.4)).abs() < 0.005
            }
        };
        wrong += u32::from(!is_right);
    }
    context.equal("of 40 rays, those that find the wrong thing", wrong, 0);
    Ok(())
}

fn change_shape_and_pose(context: &mut Context) -> Result {
    let mut world = context.world()?;
    add_floor(&mut world)?;
    let body = add_cube(&mut world, 1.0, [0.0, 0.5, 0.0])?;
    let collider = world.body(body)?.colliders()[0];
    run_for(&mut world, 3.0)?;

    world.collider_mut(collider)?.set_shape(&Shape::cuboid([0.5, 0.25, 0.5])?)?;
    context.near("top at once after a new shape", height_at(&world, 0.0, 0.0)?, 0.75, 0.005);
    context.near("mass after a new shape", world.body(body)?.mass(), 500.0, 0.1);
    run_for(&mut world, 3.0)?;
    context.near("height after a new shape", position_of(&world, body)?.y, 0.25, 0.005);

    world.collider_mut(collider)?.set_pose(Pose::new([2.0, 1.0, 0.0], Quat::IDENTITY))?;
    context.near("top at once after a new pose", height_at(&world, 2.0, 0.0)?, 1.5, 0.005);
    run_for(&mut world, 3.0)?;
    context.near_vector(
        "origin after a new pose",
        position_of(&world, body)?,
        [0.0, -0.75, 0.0],
        0.01,
    );

    // In the air, where only the force and gravity act on its 5 kg.
    world.collider_mut(collider)?.set_density(10.0)?;
    world.body_mut(body)?.set_position([0.0, 5.0, 0.0])?;
    world.body_mut(body)?.apply_force([5.0 / DT, 0.0, 0.0])?;
    world.step(DT)?;
    context.near("speed from 5 N·s after a new density", velocity_of(&world, body)?.x, 1.0, 0.001);
    Ok(())
}

fn change_material(context: &mut Context) -> Result {
    let gravity = Quat::from_rotation_z(0.2) * Vec3::Y * -GRAVITY;
    for changed in ["cube", "floor"] {
        let mut world = context.world_with(context.desc().gravity(gravity))?;
        let floor = add_floor(&mut world)?;
        let body = add_cube(&mut world, 1.0, [0.0, 0.5, 0.0])?;
        run_for(&mut world, 3.0)?;
        let collider = world.body(if changed == "cube" { body } else { floor })?.colliders()[0];
        let ice = Material::default().friction(0.0).friction_combine(CombineRule::Min);
        world.collider_mut(collider)?.set_material(ice)?;
        run_for(&mut world, 1.0)?;
        let speed = velocity_of(&world, body)?.x;
        context.near(
            format!("speed 1 s after the {changed} turns to ice"),
            speed,
            gravity.x,
            gravity.x * 0.03,
        );
    }
    Ok(())
}
