//! Pins and attachments.

use super::{cloth, settling, soft, vertex_of};
use crate::prelude::*;

pub(super) const SCENARIOS: &[&[Scenario]] = &[
    on_both!(carried_pins, "A pinned vertex is where its body's point is, after every step."),
    on_both!(pinning, "A pin holds its vertex, takes it where it is moved, and lets it go."),
    on_both!(
        shaken,
        "A jelly that is shaken by a corner until its cells turn inside out regains its volume.",
        needs(&[Capability::SoftVolumes])
    ),
    on_both!(one_way_pin, "A body carries the vertices pinned to it and does not feel them."),
    on_both!(
        attachment,
        "A body that hangs from an edge stretches it by its weight, and falls when it is let go.",
        needs(&[Capability::TwoWayAttachments])
    ),
    on_both!(
        attached_body_changes,
        "An attachment outlasts its body's change of kind or mass, and ends with its removal.",
        needs(&[Capability::TwoWayAttachments])
    ),
];

fn carried_pins(context: &mut Context, solver: SoftSolver) -> Result {
    let mut world = context.world()?;
    let moving = BodyDesc::kinematic().linear_velocity([6.0, 0.0, 0.0]);
    let carrier = world.create_body(moving.angular_velocity([0.0, 1.0, 0.0]))?;
    let desc = cloth(1.0, 8, solver)?;
    let points = [0, 7].map(|vertex| desc.mesh.vertices()[vertex]);
    let desc = desc.anchor(SoftAnchor::pin_to(0, carrier)).anchor(SoftAnchor::pin_to(7, carrier));
    let cape = world.create_soft_body(desc)?;
    let mut gaps = Vec::new();
    for _ in 0..90 {
        world.step(DT)?;
        for (vertex, point) in [0, 7].into_iter().zip(points) {
            let held = world.body(carrier)?.pose().transform_point(point);
            gaps.push(vertex_of(&world, cape, vertex)?.distance(held));
        }
    }
    context.at_most("largest gap at a pin", largest(gaps), 0.001);
    let behind = world.soft_body(cape)?.center_of_mass().distance(position_of(&world, carrier)?);
    context.at_most("distance of the cloth from the body", behind, 1.2);
    Ok(())
}

fn pinning(context: &mut Context, solver: SoftSolver) -> Result {
    let mut world = context.world_with(context.desc().substeps(2))?;
    let mesh = SoftMesh::rope([0.0; 3], [0.0, -1.0, 0.0], 4)?;
    let rope = world.create_soft_body(soft(&mesh, solver))?;
    world.soft_body_mut(rope)?.pin(0)?;
    world.soft_body_mut(rope)?.apply_vertex_impulse(0, [1.0, 0.0, 0.0])?;
    run_for(&mut world, 1.0)?;
    context.near_vector("the pinned end", vertex_of(&world, rope, 0)?, Vec3::ZERO, 1e-4);
    for step in 1..=60 {
        world.soft_body_mut(rope)?.move_pin(0, [0.0, step as f32 * DT, 0.0])?;
        world.step(DT)?;
    }
    context.near_vector("the moved pin", vertex_of(&world, rope, 0)?, Vec3::Y, 0.001);
    context.near_vector(
        "its velocity",
        world.soft_body(rope)?.vertex_velocities()[0],
        Vec3::Y,
        0.01,
    );
    context.near_vector("the free end", vertex_of(&world, rope, 4)?, Vec3::ZERO, 0.02);
    world.soft_body_mut(rope)?.release(0)?;
    run_for(&mut world, 0.5)?;
    let velocity = world.soft_body(rope)?.velocity().y;
    context.near("velocity 0.5 s after its release", velocity, 1.0 - GRAVITY / 2.0, 0.1);
    Ok(())
}

fn one_way_pin(context: &mut Context, solver: SoftSolver) -> Result {
    let mut world = context.world()?;
    let weightless = BodyDesc::dynamic().gravity_scale(0.0).linear_velocity(Vec3::X);
    let carrier = world.create_body(weightless)?;
    let mesh = SoftMesh::rope([0.0; 3], [0.0, -1.0, 0.0], 4)?;
    let rope = world.create_soft_body(soft(&mesh, solver).mass(100.0))?;
    world.soft_body_mut(rope)?.pin_to(0, carrier)?;
    run_for(&mut world, 1.0)?;
    context.near_vector("the body's velocity", velocity_of(&world, carrier)?, Vec3::X, 1e-4);
    context.near_vector("the pinned end", vertex_of(&world, rope, 0)?, Vec3::X, 0.001);
    Ok(())
}

/// An edge from the origin, with a 1 kg end that is attached to the top of a 2 kg body.
fn hang(world: &mut World, solver: SoftSolver) -> Result<(SoftBodyId, BodyId)> {
    let weight = world.create_body(dynamic_at([0.0, -1.3, 0.0], ball(0.2)?).mass(2.0))?;
    let mesh = SoftMesh::rope([0.0; 3], [0.0, -1.0, 0.0], 1)?;
    let desc = soft(&mesh, solver).material(settling().damping(15.0).stretch_compliance(0.005));
    let rope = world.create_soft_body(desc.mass(2.0).pin([0]))?;
    world.soft_body_mut(rope)?.attach(1, weight)?;
    Ok((rope, weight))
}

fn attachment(context: &mut Context, solver: SoftSolver) -> Result {
    let mut world = context.world()?;
    let (rope, weight) = hang(&mut world, solver)?;
    run_for(&mut world, 4.0)?;
    let (height, expected) = (position_of(&world, weight)?.y, 3.0 * GRAVITY * 0.005);
    context.near("drop of the body", -1.3 - height, expected, 0.05 * expected);
    context.near(
        "its distance from the vertex",
        vertex_of(&world, rope, 1)?.y - height,
        0.3,
        0.005,
    );
    world.soft_body_mut(rope)?.release(1)?;
    run_for(&mut world, 0.5)?;
    context.near(
        "its speed 0.5 s after release",
        -velocity_of(&world, weight)?.y,
        GRAVITY / 2.0,
        0.1,
    );
    Ok(())
}

fn attached_body_changes(context: &mut Context, solver: SoftSolver) -> Result {
    let mut world = context.world()?;
    let (rope, weight) = hang(&mut world, solver)?;
    world.step(DT)?;
    world.body_mut(weight)?.set_kind(BodyKind::Kinematic)?;
    world.body_mut(weight)?.set_pose([0.0, -1.8, 0.0])?;
    run_steps(&mut world, 5)?;
    context.near("the vertex on a kinematic body", vertex_of(&world, rope, 1)?.y, -1.5, 0.001);
    world.body_mut(weight)?.set_kind(BodyKind::Dynamic)?;
    world.body_mut(weight)?.set_mass(Some(1.0))?;
    run_for(&mut world, 3.0)?;
    let (drop, expected) = (-1.3 - position_of(&world, weight)?.y, 2.0 * GRAVITY * 0.005);
    context.near("drop of the lighter body", drop, expected, 0.05 * expected);
    world.remove_body(weight)?;
    run_for(&mut world, 2.0)?;
    context.equal("anchors left", world.soft_body(rope)?.anchors().len(), 1);
    let stretch = -1.0 - vertex_of(&world, rope, 1)?.y;
    context.near("stretch without the body", stretch, expected / 2.0, 0.025 * expected);
    Ok(())
}

fn shaken(context: &mut Context, solver: SoftSolver) -> Result {
    let mesh = SoftMesh::cuboid([0.35; 3], [3; 3])?;
    let material = SoftMaterial::default().stretch_compliance(0.004).shear_compliance(0.004);
    for (reach, frequency) in [(1.0, 30.0), (2.0, 40.0)] {
        let mut world = context.world()?;
        let desc = soft(&mesh, solver).mass(8.0).material(material.volume_compliance(1e-5));
        let jelly = world.create_soft_body(desc.pin([0]))?;
        let mut speeds = Vec::new();
        for step in 0..120 {
            let phases = Vec3::new(1.0, 1.3, 0.7) * (frequency * DT * step as f32);
            let offset = phases.map(f32::sin) * Vec3::new(1.0, 0.4, 0.5) * reach;
            world.soft_body_mut(jelly)?.move_pin(0, mesh.vertices()[0] + offset)?;
            world.step(DT)?;
            speeds.push(super::top_speed(&world, jelly)?);
        }
        // A free end moves at twice the speed of the wave that reaches it.
        let hand = reach * frequency * Vec3::new(1.0, 0.52, 0.35).length();
        context.at_most(format!("top speed when shaken by {reach} m"), largest(speeds), 2.0 * hand);
        run_for(&mut world, 3.0)?;
        let share = world.soft_body(jelly)?.volume() / mesh.volume();
        context.near(format!("share of its volume after {reach} m"), share, 1.0, 0.05);
    }
    Ok(())
}
