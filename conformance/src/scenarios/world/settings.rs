//! The settings of a world.

use anyphys::{Inertia, JoltTuning, PhysXSolver, PhysXTuning, RapierTuning};

use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "world/gravity",
        "Gravity is (0, -9.81, 0) unless set, and a change reaches sleeping bodies too.",
        gravity,
    ),
    Scenario::new(
        "world/substeps",
        "n substeps divide the error of a fall by n, and a force still acts for the whole step.",
        substeps,
    ),
    Scenario::new(
        "world/tuning",
        "Solver settings change how an answer is reached, not the answer: a tower still stands.",
        tuning,
    ),
    Scenario::new(
        "world/require",
        "Requiring capabilities fails exactly when some are unsupported, and names them all.",
        require,
    ),
    Scenario::new(
        "world/bounds",
        "A body that leaves the bounds, by default 100 km out, is disabled and reported once, and \
         no other is affected.",
        bounds,
    ),
    Scenario::new(
        "world/overflow",
        "Loads too large for 32-bit floats leave their body finite or disabled and reported, and \
         no other is affected.",
        overflow,
    ),
    Scenario::new(
        "world/no_room_for_contacts",
        "With too little room for contacts, either the floor holds every cube or a step says that \
         contacts were dropped.",
        no_room_for_contacts,
    ),
    Scenario::new(
        "world/planar",
        "In a planar world no push or contact moves a body along Z or turns it about X or Y.",
        planar,
    )
    .needs(&[Capability::PlanarWorlds]),
    Scenario::new(
        "world/origin_shift",
        "Mechanics does not depend on the origin: after a shift, every position differs by the \
         offset and nothing else changes.",
        origin_shift,
    )
    .needs(&[Capability::OriginShift]),
];

fn gravity(context: &mut Context) -> Result {
    let mut world = context.world()?;
    add_floor(&mut world)?;
    let body = add_cube(&mut world, 1.0, [0.0, 0.5, 0.0])?;
    context.near_vector("default gravity", world.gravity(), [0.0, -9.81, 0.0], 0.0);
    run_for(&mut world, 3.0)?;
    context.is_true("the cube is asleep", world.body(body)?.is_sleeping());
    let gravity = Vec3::new(1.0, 4.0, -2.0);
    world.set_gravity(gravity)?;
    run_for(&mut world, 1.0)?;
    context.near_vector("velocity 1 s after a change", velocity_of(&world, body)?, gravity, 0.02);
    Ok(())
}

fn substeps(context: &mut Context) -> Result {
    for substeps in [2, 8] {
        let mut world = context.world_with(context.desc().substeps(substeps))?;
        let body = world.create_body(dynamic_at(Vec3::ZERO, ball(0.5)?).mass(2.0))?;
        world.body_mut(body)?.apply_force([120.0, 0.0, 0.0])?;
        run_for(&mut world, 1.0)?;
        let (drop, velocity) = (-position_of(&world, body)?.y, velocity_of(&world, body)?);
        let tolerance = GRAVITY * DT / substeps as f32 / 2.0 + 0.001;
        context.near(format!("drop with {substeps} substeps"), drop, GRAVITY / 2.0, tolerance);
        let name = format!("velocity with {substeps} substeps");
        context.near_vector(name, velocity, [1.0, -GRAVITY, 0.0], 0.001);
    }
    Ok(())
}

fn tuning(context: &mut Context) -> Result {
    // Every section is set, and each engine reads its own.
    let physx = PhysXTuning::default().solver(PhysXSolver::Pgs);
    let desc = (context.desc())
        .jolt(JoltTuning::default().velocity_iterations(20).position_iterations(4))
        .rapier(RapierTuning::default().solver_iterations(12).internal_iterations(2))
        .physx(physx.position_iterations(24).velocity_iterations(4));
    let mut world = context.world_with(desc)?;
    add_floor(&mut world)?;
    let tower = add_tower(&mut world, 5)?;
    run_for(&mut world, 3.0)?;
    context.near_vector("the top cube", position_of(&world, tower[4])?, [0.0, 4.5, 0.0], 0.025);
    Ok(())
}

fn require(context: &mut Context) -> Result {
    let world = context.world()?;
    let (usable, lacking): (Vec<Capability>, Vec<Capability>) =
        Capability::ALL.iter().partition(|capability| world.support(**capability).is_usable());
    let requiring =
        |wanted: &[Capability]| wanted.iter().copied().fold(context.desc(), WorldDesc::require);
    let (usable, all) = (requiring(&usable), requiring(Capability::ALL));
    context.is_true("requiring all that is supported works", context.world_with(usable).is_ok());
    let named = match context.world_with(all) {
        Ok(_) => Vec::new(),
        Err(anyphys::Error::MissingCapabilities { capabilities, .. }) => capabilities,
        Err(other) => return Err(other.into()),
    };
    context.is_true("requiring everything names what is unsupported", named == lacking);
    Ok(())
}

/// Takes `steps` steps and counts how often `body` is reported as lost.
fn count_losses(world: &mut World, body: BodyId, steps: u32) -> Result<usize> {
    let mut count = 0;
    for _ in 0..steps {
        let is_loss =
            |event: &&Event| matches!(event, Event::LeftWorld(left) if left.body == Some(body));
        count += world.step(DT)?.events().iter().filter(is_loss).count();
    }
    Ok(count)
}

/// A world with a floor and a cube that is kept awake on it.
fn with_bystander(context: &Context, desc: WorldDesc) -> Result<(World, BodyId)> {
    let mut world = context.world_with(desc)?;
    add_floor(&mut world)?;
    let body = world.create_body(dynamic_at([0.0, 0.5, 0.0], cube(1.0)?).can_sleep(false))?;
    Ok((world, body))
}

fn check_bystander(context: &mut Context, name: &str, world: &World, body: BodyId) -> Result {
    context.near_vector(
        format!("{name}: bystander"),
        position_of(world, body)?,
        Vec3::Y * 0.5,
        0.005,
    );
    let ray = Ray::new([0.0, 5.0, 0.0], Vec3::NEG_Y, 10.0);
    let hit = world.cast_ray(ray, &QueryFilter::default())?.ok_or("a ray missed the bystander")?;
    context.near(format!("{name}: ray to the bystander"), hit.distance, 4.0, 0.005);
    Ok(())
}

fn bounds(context: &mut Context) -> Result {
    let cases =
        [("default", context.desc(), 100_000.0), ("500 m", context.desc().extent(500.0), 500.0)];
    for (name, desc, extent) in cases {
        let (mut world, bystander) = with_bystander(context, desc)?;
        let desc = dynamic_at([extent - 50.0, 10.0, 0.0], ball(0.5)?);
        let body = world.create_body(desc.linear_velocity([100.0, 0.0, 0.0]))?;
        context.equal(format!("{name}: reports inside"), count_losses(&mut world, body, 28)?, 0);
        context.equal(format!("{name}: reports outside"), count_losses(&mut world, body, 32)?, 1);
        context.is_true(format!("{name}: it is disabled"), !world.body(body)?.is_enabled());
        check_bystander(context, name, &world, bystander)?;
    }
    Ok(())
}

fn overflow(context: &mut Context) -> Result {
    let (mut world, bystander) = with_bystander(context, context.desc())?;
    let speck = dynamic_at([20.0, 20.0, 20.0], ball(0.01)?).mass(1e-9);
    let speck = world.create_body(speck.inertia(Inertia::new([1e-12; 3])))?;
    // The square of the resulting speed is beyond any 32-bit float.
    world.body_mut(speck)?.apply_force([1e15, 1e15, 1e15])?;
    world.body_mut(speck)?.apply_torque([1e15, -1e15, 1e15])?;
    let reports = count_losses(&mut world, speck, 30)?;
    let speck = world.body(speck)?;
    context.equal(
        "reports, less 1 if it is disabled",
        reports as i32 - i32::from(!speck.is_enabled()),
        0,
    );
    let vectors = [speck.position(), speck.linear_velocity(), speck.angular_velocity()];
    let is_finite = vectors.iter().all(|vector| vector.is_finite()) && speck.rotation().is_finite();
    context.is_true("it reads as finite", is_finite);
    check_bystander(context, "afterwards", &world, bystander)
}

fn no_room_for_contacts(context: &mut Context) -> Result {
    for room in [16, 8192] {
        let mut world = context.world_with(context.desc().max_contacts(room))?;
        add_floor(&mut world)?;
        let small = cube(1.0)?;
        let place = |index: u32| [(index % 12) as f32 * 2.0, 0.5, (index / 12) as f32 * 2.0];
        let bodies =
            world.create_bodies((0..144).map(|index| dynamic_at(place(index), small.clone())))?;
        let mut was_said = false;
        for _ in 0..30 {
            was_said |= world.step(DT)?.statistics().contacts_dropped;
        }
        let mut all_held = true;
        for body in bodies {
            all_held &= position_of(&world, body)?.y > 0.49;
        }
        if room < 144 {
            context
                .is_true("with too little room, all are held or it is said", all_held || was_said);
        } else {
            context.is_true("with room, all are held and nothing is said", all_held && !was_said);
        }
    }
    Ok(())
}

fn planar(context: &mut Context) -> Result {
    let mut world = context.world_with(context.desc().planar(true))?;
    add_floor(&mut world)?;
    // Off the plane, so that it would knock the cube aside.
    world.create_body(fixed_at([0.3, 0.5, 0.4], ball(0.5)?))?;
    let body = add_cube(&mut world, 1.0, [-0.5, 2.5, 0.0])?;
    world.body_mut(body)?.apply_impulse_at([0.0, 0.0, 500.0], [0.0, 3.0, 0.0])?;
    run_for(&mut world, 4.0)?;
    let pose = world.body(body)?.pose();
    context.near("z", pose.position.z, 0.0, 1e-4);
    context.near_vector("its own Z axis", pose.rotation * Vec3::Z, Vec3::Z, 1e-4);
    context.at_most("height after the fall", pose.position.y, 0.75);
    Ok(())
}

fn origin_shift(context: &mut Context) -> Result {
    let mut world = context.world()?;
    add_floor(&mut world)?;
    let sleeper = add_cube(&mut world, 1.0, [0.0, 0.5, 0.0])?;
    run_for(&mut world, 3.0)?;
    let flier = dynamic_at([5.0, 3.0, 0.0], ball(0.5)?).linear_velocity([0.0, 0.0, 2.0]);
    let flier = world.create_body(flier.gravity_scale(0.0))?;
    let dropped = add_cube(&mut world, 1.0, [-5.0, 2.0, 0.0])?;
    run_for(&mut world, 0.25)?;
    let offset = Vec3::new(300.0, 20.0, -100.0);
    world.shift_origin(offset)?;
    let ray = Ray::new(Vec3::Y * 5.0 - offset, Vec3::NEG_Y, 10.0);
    let hit = world.cast_ray(ray, &QueryFilter::default())?.ok_or("a ray missed the cube")?;
    context.near("ray to the cube before any step", hit.distance, 4.0, 0.005);
    world.step(DT)?;
    context.is_true("the sleeper is still asleep", world.body(sleeper)?.is_sleeping());
    run_steps(&mut world, 104)?;
    for (name, body, place) in [
        ("the sleeper", sleeper, [0.0, 0.5, 0.0]),
        ("the flier", flier, [5.0, 3.0, 4.0]),
        ("the dropped cube", dropped, [-5.0, 0.5, 0.0]),
    ] {
        context.near_vector(name, position_of(&world, body)? + offset, place, 0.01);
    }
    Ok(())
}
