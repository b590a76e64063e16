//! Mass, centre of mass and inertia. Each is read back, then weighed in the engine with a load.

use std::f32::consts::PI;

use anyphys::Inertia;

use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "body/mass_from_density",
        "At the default 1,000 kg/m³, each solid has its textbook mass, centre and inertia.",
        mass_from_density,
    ),
    Scenario::new(
        "body/mass_of_several_colliders",
        "Masses add, the centre is their weighted mean, and inertia follows the parallel axis \
         theorem.",
        mass_of_several_colliders,
    ),
    Scenario::new(
        "body/given_mass",
        "A given mass scales the shape's inertia, and a given centre and inertia replace the \
         shape's.",
        given_mass,
    ),
    Scenario::new(
        "body/inertia_turns_with_the_body",
        "A torque T gives the spin R I⁻¹ Rᵀ T dt, where R turns the principal axes into the world.",
        inertia_turns_with_the_body,
    ),
    Scenario::new(
        "body/center_of_mass_decides_tipping",
        "A box on a ledge stays while its centre of mass is over the ledge, and falls otherwise.",
        center_of_mass_decides_tipping,
    ),
];

/// Checks an unturned body at rest whose principal axes are its own, in a world with no gravity.
fn weigh(
    context: &mut Context,
    name: &str,
    (world, body): (&mut World, BodyId),
    (mass, center, moments): (f32, Vec3, Vec3),
) -> Result {
    let read = world.body(body)?.mass_properties();
    let tensor = read.inertia.tensor();
    let diagonal = Vec3::new(tensor.x_axis.x, tensor.y_axis.y, tensor.z_axis.z);
    context.near(format!("{name}: mass"), read.mass, mass, mass * 1e-4);
    context.near_vector(format!("{name}: centre of mass"), read.center_of_mass, center, 1e-4);
    context.near_vector(format!("{name}: inertia"), diagonal, moments, moments.length() * 1e-3);

    // Loads that should give 1 m/s and 0.1 rad/s on each axis: too slow a turn to matter.
    world.body_mut(body)?.apply_force(Vec3::splat(mass / DT))?;
    world.body_mut(body)?.apply_torque(moments * 0.1 / DT)?;
    world.step(DT)?;
    context.near_vector(format!("{name}: pushed"), velocity_of(world, body)?, Vec3::ONE, 0.001);
    context.near_vector(format!("{name}: twisted"), spin_of(world, body)?, [0.1; 3], 0.001);
    Ok(())
}

fn mass_from_density(context: &mut Context) -> Result {
    let upright = |across: f32, along: f32| Vec3::new(across, along, across);
    // The round shapes have a radius of 0.5 and a straight part 2 m long.
    let (sphere, cylinder) = (1000.0 * PI / 6.0, 1000.0 * PI / 2.0);
    let cone = cylinder / 3.0;
    let cylinder_moments = upright((0.75 + 4.0) / 12.0, 0.125) * cylinder;
    let caps_moments = upright(0.1 + 1.0 + 0.375, 0.1) * sphere;
    let cone_moments = upright(0.15 * 0.25 + 0.0375 * 4.0, 0.075) * cone;
    let octahedron = [Vec3::AXES, Vec3::AXES.map(|axis| -axis)].concat();
    for (name, shape, mass, center, moments) in [
        ("2 m cube", Shape::cuboid([1.0; 3])?, 8000.0, 0.0, Vec3::splat(16_000.0 / 3.0)),
        ("box", Shape::cuboid([0.5, 1.0, 1.5])?, 6000.0, 0.0, Vec3::new(6500.0, 5000.0, 2500.0)),
        ("sphere", Shape::sphere(0.5)?, sphere, 0.0, Vec3::splat(0.1 * sphere)),
        ("cylinder", Shape::cylinder(1.0, 0.5)?, cylinder, 0.0, cylinder_moments),
        (
            "capsule",
            Shape::capsule(1.0, 0.5)?,
            cylinder + sphere,
            0.0,
            cylinder_moments + caps_moments,
        ),
        ("cone", Shape::cone(1.0, 0.5)?, cone, -0.5, cone_moments),
        (
            "octahedron",
            Shape::convex_hull(octahedron)?,
            4000.0 / 3.0,
            0.0,
            Vec3::splat(800.0 / 3.0),
        ),
    ] {
        let mut world = context.weightless_world()?;
        let body = world.create_body(dynamic_at(Vec3::ZERO, &shape))?;
        weigh(context, name, (&mut world, body), (mass, Vec3::Y * center, moments))?;
    }
    Ok(())
}

fn mass_of_several_colliders(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    let light = cube(1.0)?.density(100.0).position([-2.0, 0.0, 0.0]);
    let heavy = cube(1.0)?.density(300.0).position([2.0, 0.0, 0.0]);
    let body = world.create_body(dynamic_at(Vec3::ZERO, light).collider(heavy))?;
    // 100 kg at 3 m from the centre and 300 kg at 1 m.
    let moments = 400.0 / 6.0 + Vec3::new(0.0, 1200.0, 1200.0);
    weigh(context, "dumbbell", (&mut world, body), (400.0, Vec3::X, moments))
}

fn given_mass(context: &mut Context) -> Result {
    let plain = dynamic_at(Vec3::ZERO, cube(1.0)?);
    let mut world = context.weightless_world()?;
    let body = world.create_body(plain.clone().mass(12.0))?;
    weigh(context, "mass given", (&mut world, body), (12.0, Vec3::ZERO, Vec3::splat(2.0)))?;

    let (center, moments) = (Vec3::new(0.1, -0.2, 0.3), Vec3::new(2.0, 3.0, 4.0));
    let mut world = context.weightless_world()?;
    let desc = plain.clone().mass(5.0).center_of_mass(center).inertia(Inertia::new(moments));
    let body = world.create_body(desc)?;
    weigh(context, "all given", (&mut world, body), (5.0, center, moments))?;

    let mut world = context.weightless_world()?;
    let body = world.create_body(plain)?;
    world.step(DT)?;
    world.body_mut(body)?.set_mass(Some(3.0))?;
    weigh(context, "mass changed", (&mut world, body), (3.0, Vec3::ZERO, Vec3::splat(0.5)))
}

fn inertia_turns_with_the_body(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    let in_body = Quat::from_axis_angle(Vec3::new(1.0, 1.0, 0.0).normalize(), 0.7);
    let in_world = Quat::from_axis_angle(Vec3::new(0.0, 1.0, 2.0).normalize(), 1.9);
    let collider = block([1.0, 2.0, 3.0])?.rotation(in_body);
    let desc = dynamic_at(Vec3::ZERO, collider).rotation(in_world).mass(12.0);
    let body = world.create_body(desc)?;
    let impulse = Vec3::new(0.5, -0.3, 0.4);
    world.body_mut(body)?.apply_torque(impulse / DT)?;
    world.step(DT)?;
    let axes = in_world * in_body;
    let expected = axes * (axes.inverse() * impulse / Vec3::new(13.0, 10.0, 5.0));
    let tolerance = expected.length() * 0.005;
    context.near_vector("spin after a torque", spin_of(&world, body)?, expected, tolerance);
    world.body_mut(body)?.apply_angular_impulse(-impulse)?;
    context.at_most("spin after the opposite impulse", spin_of(&world, body)?.length(), tolerance);
    Ok(())
}

fn center_of_mass_decides_tipping(context: &mut Context) -> Result {
    let mut world = context.world()?;
    world.create_body(fixed_at([-5.0, -0.5, 0.0], block([10.0, 1.0, 10.0])?))?;
    let plank = block([2.0, 0.2, 1.0])?;
    let mut add_plank = |x: f32, z: f32, center: f32| {
        let desc = dynamic_at([x, 0.1, z], plank.clone());
        world.create_body(desc.center_of_mass([center, 0.0, 0.0]))
    };
    let (held, tipped) = (add_plank(0.3, -2.0, -0.6)?, add_plank(-0.3, 2.0, 0.6)?);
    run_for(&mut world, 2.0)?;
    let position = position_of(&world, held)?;
    context.near_vector("plank weighted towards the ledge", position, [0.3, 0.1, -2.0], 0.005);
    context.at_most("height of one weighted away from it", position_of(&world, tipped)?.y, -1.0);
    Ok(())
}
