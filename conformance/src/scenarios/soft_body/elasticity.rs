//! What each compliance, and pressure, means.

use anyphys::SoftElements;

use super::{settling, soft, top_speed, vertex_of};
use crate::prelude::*;

pub(super) const SCENARIOS: &[&[Scenario]] = &[
    on_both!(stretch, "A weight stretches a stretch or shear edge by m g times its compliance."),
    on_both!(
        bend,
        "A plate's curvature is its compliance times the bending moment for each metre of width."
    ),
    on_both!(
        volume_compliance,
        "A tetrahedron loses the share pressure times compliance of its volume.",
        needs(&[Capability::SoftVolumes])
    ),
    on_both!(
        gas_law,
        "An icosahedron of springs swells until their work balances that of an isothermal gas.",
        needs(&[Capability::Pressure])
    ),
    on_both!(catenary, "A limp rope hangs as a catenary.", needs(&[Capability::Rope])),
    on_both!(
        dropped_ball,
        "A taut ball keeps its volume, and comes to rest on the floor.",
        needs(&[Capability::Pressure])
    ),
    on_both!(
        dropped_cube,
        "An incompressible cube keeps its volume, and comes to rest on the floor.",
        needs(&[Capability::SoftVolumes])
    ),
];

fn stretch(context: &mut Context, solver: SoftSolver) -> Result {
    let mut world = context.world()?;
    let points = [[0.0, 0.0, 0.0], [0.0, -1.0, 0.0], [1.0, 0.0, 0.0], [1.0, -1.0, 0.0]];
    let mesh = SoftMesh::new(SoftElements::new(points).edges([[0, 1]]).shear_edges([[2, 3]]))?;
    let material = settling().stretch_compliance(0.002).shear_compliance(0.005);
    let desc = soft(&mesh, solver).material(material).vertex_masses([1.0, 2.0, 1.0, 2.0]);
    let pair = world.create_soft_body(desc.can_sleep(false).pin([0]))?;
    // Pinning later must not change what the compliance means.
    world.soft_body_mut(pair)?.pin(2)?;
    run_for(&mut world, 3.0)?;
    for (name, vertex, compliance) in [("stretch", 1, 0.002), ("shear", 3, 0.005)] {
        let (stretch, expected) =
            (-1.0 - vertex_of(&world, pair, vertex)?.y, 2.0 * GRAVITY * compliance);
        context.near(format!("stretch of the {name} edge"), stretch, expected, 0.05 * expected);
    }
    world.soft_body_mut(pair)?.set_material(material.stretch_compliance(0.004))?;
    run_for(&mut world, 3.0)?;
    let (stretch, expected) = (-1.0 - vertex_of(&world, pair, 1)?.y, 2.0 * GRAVITY * 0.004);
    context.near("stretch with a new material", stretch, expected, 0.05 * expected);
    Ok(())
}

/// A flap on a hinge 1 m wide. Its two faces have 0.5 m², so the curvature acts over 0.5 m.
fn bend(context: &mut Context, solver: SoftSolver) -> Result {
    let mut world = context.world()?;
    let points = [[0.0, 0.0, -0.5], [0.0, 0.0, 0.5], [-0.5, 0.0, 0.0], [0.5, 0.0, 0.0]];
    let mesh = SoftMesh::new(SoftElements::new(points).triangles([[0, 2, 1], [0, 1, 3]]))?;
    let desc = soft(&mesh, solver).material(settling().bend_compliance(0.08));
    let flap = world.create_soft_body(desc.vertex_masses([1.0; 4]).can_sleep(false).pin(0..3))?;
    run_for(&mut world, 3.0)?;
    let tip = vertex_of(&world, flap, 3)?;
    let expected = 0.08 * (GRAVITY * tip.x) * 0.5;
    context.near("angle of the flap", (-tip.y).atan2(tip.x), expected, 0.05 * expected);
    Ok(())
}

/// The tip's weight works on a third of the base's area, and the edges are too soft to matter.
fn volume_compliance(context: &mut Context, solver: SoftSolver) -> Result {
    let mut world = context.world()?;
    let points = [[0.0, 0.0, 0.0], [0.0, 0.0, 1.0], [1.0, 0.0, 0.0], [0.3, 1.0, 0.3]];
    let mesh = SoftMesh::new(SoftElements::new(points).tetrahedra([[0, 1, 2, 3]]))?;
    let material = settling().stretch_compliance(1000.0).volume_compliance(0.002);
    let desc = soft(&mesh, solver).material(material).vertex_masses([1.0; 4]);
    let wedge = world.create_soft_body(desc.can_sleep(false).pin(0..3))?;
    run_for(&mut world, 3.0)?;
    let (lost, expected) = (1.0 - world.soft_body(wedge)?.volume() * 6.0, 0.002 * GRAVITY * 6.0);
    context.near("share of the volume lost", lost, expected, 0.05 * expected);
    Ok(())
}

/// With 30 edges of length `l` and a growth `s`, `30 l² (s - 1) / compliance = 3 p V / s`.
fn gas_law(context: &mut Context, solver: SoftSolver) -> Result {
    let mut world = context.weightless_world()?;
    let mesh = SoftMesh::sphere(0.5, 0)?;
    let [start, end] = mesh.elements().edges[0].map(|vertex| mesh.vertices()[vertex as usize]);
    let pressure_for = |growth: f32| {
        10.0 * start.distance_squared(end) * growth * (growth - 1.0) / (0.02 * mesh.volume())
    };
    let desc = soft(&mesh, solver).material(settling().stretch_compliance(0.02)).can_sleep(false);
    let ball = world.create_soft_body(desc.pressure(pressure_for(1.2)))?;
    for growth in [1.2, 1.4, 1.0] {
        world.soft_body_mut(ball)?.set_pressure(pressure_for(growth))?;
        run_for(&mut world, 2.5)?;
        let measured = (world.soft_body(ball)?.volume() / mesh.volume()).cbrt();
        context.near(format!("growth to {growth}"), measured, growth, 0.01);
    }
    Ok(())
}

fn catenary(context: &mut Context, solver: SoftSolver) -> Result {
    // The curve `y = cosh x` from -1 to 1.
    let (length, sag) = (2.0 * 1.0_f32.sinh(), 1.0_f32.cosh() - 1.0);
    let mut world = context.world()?;
    let mesh = SoftMesh::rope([-length / 2.0, 0.0, 0.0], [length / 2.0, 0.0, 0.0], 30)?;
    let start = mesh.vertices().iter().map(|point| {
        let along = point.x / (length / 2.0);
        [along, (along.abs() - 1.0) * (length * length / 4.0 - 1.0).sqrt(), 0.0]
    });
    let desc = soft(&mesh, solver).material(settling()).vertex_positions(start);
    let rope = world.create_soft_body(desc.pin([0, 30]))?;
    run_for(&mut world, 3.0)?;
    context.near("sag", -vertex_of(&world, rope, 15)?.y, sag, 0.05 * sag);
    Ok(())
}

fn dropped_ball(context: &mut Context, solver: SoftSolver) -> Result {
    drop_on_floor(context, soft(&SoftMesh::sphere(0.5, 2)?, solver).pressure(300.0))
}

fn dropped_cube(context: &mut Context, solver: SoftSolver) -> Result {
    drop_on_floor(context, soft(&SoftMesh::cuboid([0.5; 3], [3; 3])?, solver).mass(10.0))
}

fn drop_on_floor(context: &mut Context, desc: SoftBodyDesc) -> Result {
    let mut world = context.world()?;
    add_floor(&mut world)?;
    let desc = desc.material(SoftMaterial::default().damping(2.0)).position([0.0, 1.0, 0.0]);
    let id = world.create_soft_body(desc)?;
    // Even a perfect bounce decays as exp(-damping t / 2), here to 2 cm/s.
    run_for(&mut world, 5.0)?;
    let body = world.soft_body(id)?;
    context.near("share of its volume", body.volume() / body.mesh().volume(), 1.0, 0.1);
    context.near("height of its underside", body.bounds().min.y, 0.01, 0.005);
    context.at_most("speed of its fastest vertex", top_speed(&world, id)?, 0.05);
    Ok(())
}
