//! Contacts with rigid bodies, with other soft bodies, and with itself.

use anyphys::SoftElements;

use super::{cloth, corners, settling, soft, undamped};
use crate::prelude::*;

pub(super) const SCENARIOS: &[&[Scenario]] = &[
    on_both!(drape, "A sphere keeps out the cloth that falls on it."),
    on_both!(hammock, "A cloth that is pinned at its rim stops a ball and holds it."),
    on_both!(thickness, "Cloth and rope rest half their thickness above any shape."),
    on_both!(
        friction,
        "A sliding cloth stops after v² / (2 μ g), with the mean of both frictions."
    ),
    on_both!(
        friction_of_each_collider,
        "On one body's slope, a cloth stays where μ exceeds tan θ and slides by g sin θ t² / 2 on ice."
    ),
    on_both!(filter, "A soft body passes through sensors and what its filter rules out."),
    on_both!(pushed, "A kinematic body pushes a soft one ahead of it."),
    on_both!(carried, "Friction brings a cloth to the speed of the platform under it."),
    on_both!(turntable, "A cloth on a turntable turns with it, and one on a lift rises with it."),
    on_both!(
        tassel,
        "A body with faces and a rope rests on both, and a ball pushes its face aside."
    ),
    on_both!(strike, "A ball and the free soft body that it strikes keep their total momentum."),
    on_both!(
        soft_against_soft,
        "Soft bodies stop each other if both ask for it, and otherwise pass.",
        needs(&[Capability::SoftAgainstSoft])
    ),
    on_both!(
        folded,
        "The upper half of a folded cloth comes to lie on the lower, if it collides with itself.",
        needs(&[Capability::SelfCollision])
    ),
];

fn drape(context: &mut Context, solver: SoftSolver) -> Result {
    let mut world = context.world()?;
    world.create_body(fixed_at(Vec3::ZERO, ball(0.5)?))?;
    let id = world.create_soft_body(cloth(1.6, 15, solver)?.position([0.0, 0.8, 0.0]))?;
    let mut depths = Vec::new();
    for _ in 0..90 {
        world.step(DT)?;
        depths.push(largest(
            world.soft_body(id)?.vertex_positions().iter().map(|at| 0.5 - at.length()),
        ));
    }
    context.at_most("depth of the deepest vertex once draped", largest(depths.split_off(60)), 0.01);
    context.at_most("depth of the deepest vertex while it falls", largest(depths), 0.01);
    let bounds = world.soft_body(id)?.bounds();
    context.near("height of its top", bounds.max.y, 0.51, 0.03);
    context.at_most("height of its hem", bounds.min.y, 0.0);
    Ok(())
}

fn hammock(context: &mut Context, solver: SoftSolver) -> Result {
    let mut world = context.world()?;
    let rim = (0..144).filter(|at| [at % 12, at / 12].iter().any(|line| line % 11 == 0));
    let desc = cloth(2.0, 12, solver)?.material(settling().stretch_compliance(0.002));
    world.create_soft_body(desc.pin(rim))?;
    let guest =
        world.create_body(dynamic_at([0.0, 0.8, 0.0], ball(0.3)?).mass(2.0).linear_damping(3.0))?;
    run_for(&mut world, 3.0)?;
    // A membrane of radius a and stiffness k sags by about a (P / k a)^(1/3), which is 0.34 m.
    context.near("height of the ball", position_of(&world, guest)?.y, 0.31 - 0.34, 0.1);
    let before = position_of(&world, guest)?.y;
    run_for(&mut world, 0.5)?;
    context.near("its height 0.5 s later", position_of(&world, guest)?.y, before, 0.02);
    context.at_most("its vertical speed", velocity_of(&world, guest)?.y.abs(), 0.1);
    Ok(())
}

fn thickness(context: &mut Context, solver: SoftSolver) -> Result {
    let square = [[-2.0, 0.0, -2.0], [-2.0, 0.0, 2.0], [2.0, 0.0, 2.0], [2.0, 0.0, -2.0]];
    let slab = Shape::cuboid([2.0, 0.5, 2.0])?;
    let floors = [
        ("box", Vec3::NEG_Y / 2.0, slab.clone()),
        ("plane", Vec3::ZERO, Shape::plane()),
        ("mesh", Vec3::ZERO, Shape::triangle_mesh(square, [[0, 1, 2], [0, 2, 3]])?),
        (
            "height field",
            Vec3::new(-2.0, 0.0, -2.0),
            Shape::height_field([3; 2], [2.0; 2], vec![0.0; 9])?,
        ),
        ("compound", Vec3::ZERO, Shape::compound([(Vec3::NEG_Y / 2.0, slab)])?),
    ];
    let rope = SoftMesh::rope([-0.5, 0.0, 1.2], [0.5, 0.0, 1.2], 4)?;
    for (name, position, shape) in floors {
        let mut world = context.world()?;
        world.create_body(fixed_at(position, &shape))?;
        let mut bodies = Vec::new();
        for (kind, desc) in [("cloth", cloth(1.0, 3, solver)?), ("rope", soft(&rope, solver))] {
            let desc = desc.material(undamped().thickness(0.08)).position([0.1, 0.3, 0.0]);
            bodies.push((kind, world.create_soft_body(desc)?));
        }
        run_for(&mut world, 0.75)?;
        for (kind, id) in bodies {
            let height = world.soft_body(id)?.center_of_mass().y;
            context.near(format!("height of {kind} on a {name}"), height, 0.04, 0.005);
        }
    }
    Ok(())
}

fn friction(context: &mut Context, solver: SoftSolver) -> Result {
    let mut world = context.world()?;
    add_floor_of(&mut world, Material::default().friction(0.8))?;
    let desc = cloth(1.0, 4, solver)?.material(undamped().friction(0.2));
    let rug = world.create_soft_body(desc.position([0.0, 0.01, 0.0]).velocity([3.0, 0.0, 0.0]))?;
    run_for(&mut world, 1.0)?;
    let (distance, expected) = (world.soft_body(rug)?.center_of_mass().x, 9.0 / GRAVITY);
    context.near("distance", distance, expected, 0.05 * expected);
    Ok(())
}

fn filter(context: &mut Context, solver: SoftSolver) -> Result {
    let mut world = context.world()?;
    let shelves = [
        (3.0, block([4.0, 0.2, 4.0])?.sensor(true)),
        (2.0, block([4.0, 0.2, 4.0])?.filter(CollisionFilter::new(2, !0))),
        (1.0, block([4.0, 0.2, 4.0])?.filter(CollisionFilter::default().group(-7))),
        (0.0, block([4.0, 0.2, 4.0])?),
    ];
    for (top, shelf) in shelves {
        world.create_body(fixed_at([0.0, top - 0.1, 0.0], shelf))?;
    }
    let id = world.create_soft_body(cloth(1.0, 3, solver)?.position([0.0, 3.3, 0.0]))?;
    let masked = CollisionFilter::new(1, !2);
    let stages =
        [("sensor", CollisionFilter::default()), ("mask", masked), ("group", masked.group(-7))];
    for ((name, filter), top) in stages.into_iter().zip([2.0, 1.0, 0.0]) {
        world.soft_body_mut(id)?.set_filter(filter)?;
        run_for(&mut world, 1.0)?;
        let height = world.soft_body(id)?.center_of_mass().y;
        context.near(format!("height past the {name}"), height, top + 0.01, 0.005);
    }
    Ok(())
}

fn pushed(context: &mut Context, solver: SoftSolver) -> Result {
    let mut world = context.weightless_world()?;
    let id = world.create_soft_body(cloth(1.0, 3, solver)?)?;
    let lift = kinematic_at([0.0, -1.5, 0.0], block([2.0, 1.0, 2.0])?).linear_velocity(Vec3::Y);
    world.create_body(lift)?;
    run_for(&mut world, 2.0)?;
    context.at_least("height of the cloth", world.soft_body(id)?.bounds().min.y, 1.0);
    context.at_most("its speed", world.soft_body(id)?.velocity().y, 2.0);
    Ok(())
}

fn carried(context: &mut Context, solver: SoftSolver) -> Result {
    let mut world = context.world()?;
    let platform = kinematic_at([0.0, -0.5, 0.0], block([6.0, 1.0, 6.0])?);
    world.create_body(platform.linear_velocity(Vec3::X))?;
    let rug = world.create_soft_body(cloth(1.0, 3, solver)?.position([0.0, 0.01, 0.0]))?;
    run_for(&mut world, 1.0)?;
    context.near("speed of the cloth", world.soft_body(rug)?.velocity().x, 1.0, 0.02);
    Ok(())
}

fn turntable(context: &mut Context, solver: SoftSolver) -> Result {
    for (name, linear, angular) in
        [("turntable", Vec3::ZERO, Vec3::Y), ("lift", Vec3::Y * 0.5, Vec3::ZERO)]
    {
        let mut world = context.world()?;
        let platform = kinematic_at([0.0, -0.5, 0.0], block([6.0, 1.0, 6.0])?);
        // The cloth must not ride on this.
        let platform = platform.collider(block([6.0, 2.0, 6.0])?.sensor(true));
        let platform =
            world.create_body(platform.linear_velocity(linear).angular_velocity(angular))?;
        let rug = world.create_soft_body(cloth(1.0, 3, solver)?.position([1.0, 0.01, 0.0]))?;
        run_for(&mut world, 1.5)?;
        let rug = world.soft_body(rug)?;
        let center = rug.center_of_mass();
        let exact = linear + angular.cross(center);
        context.near_vector(format!("velocity on the {name}"), rug.velocity(), exact, 0.1);
        let height = center.y - position_of(&world, platform)?.y;
        context.near(format!("height on the {name}"), height, 0.51, 0.015);
    }
    Ok(())
}

fn tassel(context: &mut Context, solver: SoftSolver) -> Result {
    let corners =
        [[0.0, 0.0, 0.0], [0.0, 0.0, 1.0], [1.0, 0.0, 0.0], [-0.5, 0.0, 0.0], [-1.0, 0.0, 0.0]];
    let elements = SoftElements::new(corners).triangles([[0, 1, 2]]).edges([[0, 3], [3, 4]]);
    let desc = soft(&SoftMesh::new(elements)?, solver).material(settling().thickness(0.08));
    let mut world = context.world()?;
    add_floor(&mut world)?;
    let id = world.create_soft_body(desc.clone().position([3.0, 0.3, 2.0]))?;
    run_for(&mut world, 1.0)?;
    let body = world.soft_body(id)?;
    let misses = body.vertex_positions().iter().map(|at| (at.y - 0.04).abs());
    context.at_most("largest miss of half the thickness", largest(misses), 0.005);

    // Only the face has the vertex that the ball meets.
    let mut world = context.weightless_world()?;
    let id = world.create_soft_body(desc)?;
    let shot = dynamic_at([1.0, 0.5, 0.0], ball(0.3)?).mass(5.0).linear_velocity(Vec3::NEG_Y);
    world.create_body(shot)?;
    run_for(&mut world, 0.35)?;
    context.at_most(
        "height of the struck corner",
        world.soft_body(id)?.vertex_positions()[2].y,
        -0.1,
    );
    Ok(())
}

fn strike(context: &mut Context, solver: SoftSolver) -> Result {
    let mut world = context.weightless_world()?;
    let jelly = soft(&SoftMesh::cuboid([0.5; 3], [4; 3])?, solver).mass(4.0);
    let jelly = world.create_soft_body(jelly)?;
    let shot = dynamic_at([-1.2, 0.1, 0.0], ball(0.3)?).mass(2.0).linear_velocity([4.0, 0.0, 0.0]);
    let shot = world.create_body(shot)?;
    run_for(&mut world, 0.75)?;
    let given = world.soft_body(jelly)?.velocity() * 4.0;
    let total = given + velocity_of(&world, shot)? * 2.0;
    context.near_vector("total momentum", total, [8.0, 0.0, 0.0], 0.16);
    // An inelastic blow hands over two thirds, and a little less when it is off centre.
    context.at_least("momentum of the soft body", given.x, 4.8);
    Ok(())
}

fn soft_against_soft(context: &mut Context, solver: SoftSolver) -> Result {
    for asks in [true, false] {
        let mut world = context.world()?;
        let net = cloth(2.0, 6, solver)?.material(settling()).soft_collision(true);
        world.create_soft_body(net.pin(corners(6)))?;
        let block = soft(&SoftMesh::cuboid([0.25; 3], [2; 3])?, solver).mass(0.5);
        let block =
            world.create_soft_body(block.position([0.03, 0.4, 0.05]).soft_collision(asks))?;
        run_for(&mut world, 1.5)?;
        let height = world.soft_body(block)?.center_of_mass().y;
        if asks {
            context.near("height of a block that asks", height, 0.0, 0.3);
        } else {
            context.at_most("height of one that does not", height, -5.0);
        }
    }
    Ok(())
}

/// A strip whose lower layer is pinned flat at its rim, and whose upper starts 0.1 m above.
fn folded(context: &mut Context, solver: SoftSolver) -> Result {
    let mesh = SoftMesh::cloth([1.7, 0.5], [18, 6])?;
    let start = (0..18 * 6).map(|vertex| match (vertex % 18, (vertex / 18) as f32 * 0.1) {
        (column @ 0..10, z) => [column as f32 * 0.1, 0.0, z],
        (column, z) => [(19 - column) as f32 * 0.1, 0.1, z],
    });
    let start: Vec<_> = start.collect();
    let inner = |vertex: &u32| (1..5).contains(&(vertex / 18));
    let upper = || (0..18 * 6).filter(inner).filter(|vertex| vertex % 18 >= 12);
    for collides in [true, false] {
        let mut world = context.world()?;
        let rim = (0..18 * 6).filter(|at| at % 18 < 10 && (!inner(at) || at % 18 % 9 == 0));
        let desc = soft(&mesh, solver).material(undamped().damping(1.0)).self_collision(collides);
        let id = world.create_soft_body(desc.vertex_positions(start.clone()).pin(rim))?;
        run_for(&mut world, 1.5)?;
        let strip = world.soft_body(id)?;
        let depth = largest(upper().map(|vertex| -strip.vertex_positions()[vertex as usize].y));
        if collides {
            // The lower layer sags a little between its pins.
            context.near("depth of the upper layer", depth, 0.0, 0.03);
        } else {
            context.at_least("its depth without self-collision", depth, 0.2);
        }
    }
    Ok(())
}

fn friction_of_each_collider(context: &mut Context, solver: SoftSolver) -> Result {
    let (angle, slab) = (0.45_f32, block([20.0, 1.0, 4.0])?);
    let slope = Quat::from_rotation_z(-angle);
    let ice = Material::default().friction(0.0).friction_combine(CombineRule::Min);
    for kind in [BodyKind::Fixed, BodyKind::Kinematic, BodyKind::Dynamic] {
        let mut world = context.world()?;
        let body = BodyDesc::fixed().kind(kind).rotation(slope).gravity_scale(0.0);
        let body = body.collider(slab.clone().material(ice).position([0.0, -0.51, 2.0]));
        world
            .create_body(body.collider(slab.clone().friction(1.0).position([0.0, -0.51, -2.0])))?;
        let mut sheets = Vec::new();
        for (name, z, way) in
            [("ice", 0.6, 0.5 * GRAVITY * angle.sin()), ("rough ground", -0.6, 0.0)]
        {
            let desc = cloth(1.0, 6, solver)?.rotation(slope).position([0.0, 0.0, z]);
            sheets.push((name, world.create_soft_body(desc)?, way));
        }
        run_for(&mut world, 1.0)?;
        for (name, sheet, way) in sheets {
            let slid = world.soft_body(sheet)?.center_of_mass().dot(slope * Vec3::X);
            context.near(format!("way on the {name} of a {kind:?} body"), slid, way, 0.05);
        }
    }
    Ok(())
}
