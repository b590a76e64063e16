//! Carrying a world to the same engine and to each other one.

use anyphys::Snapshot;

use super::Yard;
use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "state/carry_a_tower",
        "A sleeping tower that is carried to any engine sleeps on, stands when woken, and begins no \
         contact or visit a second time.",
        tower,
    ),
    Scenario::new(
        "state/carry_a_pendulum",
        "A pendulum that is carried to any engine in mid-swing keeps its energy.",
        pendulum,
    )
    .needs(&[Capability::Joints]),
    Scenario::new(
        "state/carry_a_car",
        "A coasting car that is carried to any engine keeps its speed.",
        car,
    )
    .needs(&[Capability::WheeledVehicles]),
    Scenario::new(
        "state/carry_everything",
        "A world with one of everything, opened on any engine, has the same ids and places, and \
         hands out the same ids next.",
        everything,
    ),
    Scenario::new(
        "state/carry_what_is_pending",
        "A force, a target and an end event from between two steps take effect in the opened world.",
        pending,
    ),
    Scenario::new(
        "state/carry_what_is_left_behind",
        "Disabled things stay behind as the origin moves on, but never so far that the world's \
         snapshot does not open.",
        left_behind,
    )
    .needs(&[Capability::OriginShift, Capability::Characters, Capability::Joints]),
    Scenario::new(
        "state/queries_after_opening",
        "A world that was never stepped answers rays the same once it is saved and opened.",
        queries,
    ),
    Scenario::new(
        "state/lists_all_that_is_missing",
        "An engine opens a snapshot unless it lacks something in it, and then names all that it \
         lacks.",
        missing,
    ),
];

/// The world on this engine and on each other one, by way of the binary form.
fn carried(context: &Context, world: &World) -> Result<Vec<(String, World)>> {
    let snapshot = Snapshot::from_bytes(&world.snapshot().to_bytes()?)?;
    let mut worlds = vec![("on itself".to_owned(), context.subject().open(&snapshot)?)];
    for other in context.subject().others() {
        worlds.push((format!("on {}", other.name()), other.open(&snapshot)?));
    }
    Ok(worlds)
}

fn tower(context: &mut Context) -> Result {
    let mut source = context.world()?;
    add_floor(&mut source)?;
    source.create_body(fixed_at([0.0, 2.0, 0.0], cube(1.5)?.sensor(true)))?;
    let collider = cube(1.0)?.contact_events(true);
    let tower = source.create_bodies(
        (0..6).map(|layer| dynamic_at([0.0, layer as f32 + 0.5, 0.0], collider.clone())),
    )?;
    run_for(&mut source, 5.0)?;
    for (name, mut world) in carried(context, &source)? {
        let step = world.step(DT)?;
        context.equal(
            format!("{name}: events and moves at first"),
            step.events().len() + step.moved().len(),
            0,
        );
        world.body_mut(tower[5])?.set_sleeping(false)?;
        let mut touches = 0;
        for _ in 0..120 {
            let step = world.step(DT)?;
            touches += step
                .events()
                .iter()
                .filter(|event| !matches!(event, Event::Slept(_) | Event::Woke(_)))
                .count();
        }
        context.equal(format!("{name}: begins and ends once woken"), touches, 0);
        context.near_vector(
            format!("{name}: the top"),
            position_of(&world, tower[5])?,
            [0.0, 5.5, 0.0],
            0.03,
        );
        world.remove_body(tower[5])?;
        let ends = world
            .step(DT)?
            .events()
            .iter()
            .filter(|event| matches!(event, Event::ContactEnded(_)))
            .count();
        context.equal(format!("{name}: ends when the top is removed"), ends, 1);
    }
    Ok(())
}

fn pendulum(context: &mut Context) -> Result {
    let mut source = context.world()?;
    let (sine, cosine) = 0.5_f32.sin_cos();
    let bob = source
        .create_body(dynamic_at(Vec3::new(sine, -cosine, 0.0) * 2.0, ball(0.2)?).mass(1.0))?;
    source.create_joint(
        JointDesc::hinge(None, bob, Freedom::default()).anchor(Vec3::ZERO).axis(Vec3::Z),
    )?;
    // A quarter of its period. At the bottom a solver's lag between height and speed counts least.
    run_for(&mut source, 0.72)?;
    let energy = |world: &World| -> Result<f32> {
        let body = world.body(bob)?;
        Ok(body.kinetic_energy() + GRAVITY * (body.position().y + 2.0))
    };
    let before = energy(&source)?;
    for (name, mut world) in carried(context, &source)? {
        run_steps(&mut world, 3)?;
        context.near(format!("{name}: energy"), energy(&world)?, before, before * 0.02);
        run_for(&mut world, 1.0)?;
        context.near(format!("{name}: length"), position_of(&world, bob)?.length(), 2.0, 0.005);
    }
    Ok(())
}

fn car(context: &mut Context) -> Result {
    let mut source = context.world()?;
    add_floor(&mut source)?;
    let car =
        source.create_vehicle(VehicleDesc::car().input(VehicleInput::default().throttle(1.0)))?;
    run_for(&mut source, 3.0)?;
    source.vehicle_mut(car)?.set_input(VehicleInput::default())?;
    let speed = source.vehicle(car)?.speed();
    context.at_least("speed", speed, 5.0);
    for (name, mut world) in carried(context, &source)? {
        context.equal(
            format!("{name}: gear"),
            world.vehicle(car)?.gear(),
            source.vehicle(car)?.gear(),
        );
        run_for(&mut world, 0.25)?;
        context.near(format!("{name}: speed"), world.vehicle(car)?.speed(), speed, speed * 0.05);
    }
    Ok(())
}

/// Every id in the world, with a place for those that have one.
fn inventory(world: &World) -> Vec<(u64, Vec3)> {
    // What is stored of a link is its joint's position and speed.
    let bodies = world.bodies().map(|body| {
        let is_link = world.articulation_of(body.id()).is_ok_and(|owner| owner.is_some());
        (
            body.id().to_bits(),
            if is_link { Vec3::ZERO } else { body.position() + body.linear_velocity() },
        )
    });
    let arms = world.articulations().flat_map(|arm| {
        let joints = arm.joint_positions().iter().zip(arm.joint_velocities());
        Vec::from_iter(
            joints.map(|(&position, &speed)| (arm.id().to_bits(), Vec3::new(position, speed, 0.0))),
        )
    });
    let colliders =
        world.colliders().map(|collider| (collider.id().to_bits(), collider.pose().position));
    let joints = world.joints().map(|joint| (joint.id().to_bits(), Vec3::ZERO));
    let characters =
        world.characters().map(|character| (character.id().to_bits(), character.position()));
    let vehicles =
        world.vehicles().map(|vehicle| (vehicle.id().to_bits(), vehicle.pose().position));
    let soft = world.soft_bodies().map(|body| (body.id().to_bits(), body.center_of_mass()));
    bodies
        .chain(arms)
        .chain(colliders)
        .chain(joints)
        .chain(characters)
        .chain(vehicles)
        .chain(soft)
        .collect()
}

fn everything(context: &mut Context) -> Result {
    let mut source = context.world()?;
    let yard = Yard::build(&mut source)?;
    yard.play_until(&mut source, 115)?;
    let (before, opened) = (inventory(&source), carried(context, &source)?);
    yard.play_until(&mut source, 158)?;
    for (name, mut world) in opened {
        let after = inventory(&world);
        let ids = |list: &[(u64, Vec3)]| list.iter().map(|(id, _)| *id).collect::<Vec<_>>();
        context.is_true(format!("{name}: the same ids"), ids(&after) == ids(&before));
        let apart = before.iter().zip(&after).map(|(before, after)| before.1.distance(after.1));
        context.at_most(format!("{name}: difference of places"), largest(apart), 1e-4);
        yard.play_until(&mut world, 158)?;
        context.is_true(
            format!("{name}: the same ids later"),
            ids(&inventory(&world)) == ids(&inventory(&source)),
        );
    }
    Ok(())
}

fn pending(context: &mut Context) -> Result {
    let mut source = context.world()?;
    let floor = add_floor(&mut source)?;
    let removed = source
        .create_body(dynamic_at([0.0, 0.5, 0.0], cube(1.0)?.contact_events(true)).user_data(9))?;
    let ghost = add_cube(&mut source, 1.0, [9.0, 0.5, 0.0])?;
    let lift = source.create_body(kinematic_at([-9.0, 3.0, 0.0], cube(1.0)?))?;
    run_steps(&mut source, 3)?;
    source.remove_body(removed)?;
    source.set_pair_ignored(floor, ghost, true)?;
    source.body_mut(ghost)?.apply_force([60_000.0, 0.0, 0.0])?;
    source.body_mut(lift)?.set_target([-9.0, 3.1, 0.0])?;
    for (name, mut world) in carried(context, &source)? {
        let step = world.step(DT)?;
        let is_the_end =
            matches!(step.events(), [Event::ContactEnded(end)] if end.second.user_data == 9);
        context.is_true(format!("{name}: the end event"), is_the_end);
        context.is_error(format!("{name}: the removed id"), world.body(removed), &["stale"]);
        world.step(DT)?;
        context.near_vector(
            format!("{name}: pushed and falling"),
            velocity_of(&world, ghost)?,
            [1.0, -2.0 * GRAVITY * DT, 0.0],
            0.02,
        );
        context.near(
            format!("{name}: height of the lift"),
            position_of(&world, lift)?.y,
            3.1,
            1e-4,
        );
    }
    Ok(())
}

fn left_behind(context: &mut Context) -> Result {
    let mut source = context.world()?;
    let door = source.create_body(dynamic_at(Vec3::ZERO, cube(1.0)?).enabled(false))?;
    source.create_joint(JointDesc::hinge(None, door, Freedom::default()))?;
    if source.support(Capability::PulleyJoints).is_usable() {
        let weight = source.create_body(dynamic_at(Vec3::X, cube(1.0)?).enabled(false))?;
        let pulley = anyphys::Pulley::new(Vec3::Y, Vec3::X + Vec3::Y);
        source.create_joint(JointDesc::pulley(door, weight, pulley))?;
    }
    let walker = source.create_character(CharacterDesc::default().enabled(false))?;
    for _ in 0..2 {
        source.shift_origin([8e6, -8e6, 0.0])?;
    }
    let placed = source.create_character(CharacterDesc::default().enabled(false))?;
    source.character_mut(placed)?.set_position([0.0, 1e7, 0.0])?;

    let world = context.subject().open(&source.snapshot())?;
    let limit = Vec3::new(-1e7, 1e7, 0.0);
    for (name, position) in
        [("door", world.body(door)?.position()), ("walker", world.character(walker)?.position())]
    {
        context.near(
            format!("the {name}'s distance from the limit"),
            position.distance(limit),
            0.0,
            0.0,
        );
    }
    Ok(())
}

fn queries(context: &mut Context) -> Result {
    let mut source = context.world()?;
    let body = source.create_body(fixed_at(Vec3::ZERO, cube(2.0)?))?;
    source.body_mut(body)?.set_position([0.0, 1.0, 0.0])?;
    // The first triangle has no area, and must keep its number all the same.
    let mesh = Shape::triangle_mesh(
        [[9.0, 0.0, -1.0], [9.0, 0.0, 1.0], [12.0, 0.0, 0.0]],
        [[0, 0, 1], [0, 1, 2]],
    )?;
    source.create_body(fixed_at(Vec3::ZERO, mesh))?;
    for (name, mut world) in carried(context, &source)? {
        let down = |world: &World, x: f32| {
            world.cast_ray(Ray::new([x, 5.0, 0.0], -Vec3::Y, 9.0), &QueryFilter::default())
        };
        context.near(
            format!("{name}: distance"),
            down(&world, 0.0)?.ok_or("the ray missed")?.distance,
            3.0,
            0.001,
        );
        context.is_true(
            format!("{name}: triangle"),
            down(&world, 10.0)?.and_then(|hit| hit.triangle) == Some(1),
        );
        world.remove_body(body)?;
        context.is_true(format!("{name}: a miss once it is removed"), down(&world, 0.0)?.is_none());
    }
    Ok(())
}

fn missing(context: &mut Context) -> Result {
    let mut source = context.world()?;
    let grippy = Material::default().static_friction(1.0);
    let corners = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z];
    let mesh = Shape::triangle_mesh(corners, [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]])?;
    let own_car = VehicleDesc::car().solver(VehicleSolver::Engine);
    // Whichever of these this engine can hold.
    let held = [
        (
            Capability::StaticFriction,
            source.create_body(fixed_at(Vec3::ZERO, cube(1.0)?.material(grippy))).is_ok(),
        ),
        (Capability::DynamicMeshes, source.create_body(dynamic_at([5.0, 0.0, 0.0], mesh)).is_ok()),
        (Capability::EngineVehicles, source.create_vehicle(own_car).is_ok()),
    ];
    let snapshot = source.snapshot();
    for subject in [context.subject().clone()].into_iter().chain(context.subject().others()) {
        let target = subject.world(subject.desc())?;
        let lacking = held
            .iter()
            .filter(|&&(capability, is_held)| is_held && !target.support(capability).is_usable());
        let named = match subject.open(&snapshot) {
            Err(anyphys::Error::MissingCapabilities { capabilities, .. }) => capabilities,
            other => other.map(|_| Vec::new())?,
        };
        context.is_true(
            format!("on {}", subject.name()),
            lacking.map(|&(capability, _)| capability).eq(named),
        );
    }
    Ok(())
}
