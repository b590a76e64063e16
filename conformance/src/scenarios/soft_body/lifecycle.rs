//! Solvers, sleeping, moving and removing.

use super::{cloth, corners, settling, soft};
use crate::prelude::*;

pub(super) const SCENARIOS: &[&[Scenario]] = &[
    &[Scenario::new(
        "soft_body/engine_solver",
        "A body that asks for the engine's solver gets it or an error, and never another.",
        engine_solver,
    )
    .needs(&[Capability::EngineSoftBodies])],
    on_both!(sleep, "A soft body at rest sleeps, and wakes when it is hit or loses its support."),
    on_both!(removal, "What a soft body held up falls when that is removed."),
    on_both!(teleport, "Teleporting, disabling and shifting the origin change nothing else."),
    on_both!(leaving, "A soft body that leaves the world is disabled and reported once."),
    on_both!(recreation, "A body's descriptor, stored as text, creates it as it is."),
    on_both!(threads, "The same calls give the same bits on any number of threads.", threaded()),
];

fn engine_solver(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let own = world.create_soft_body(cloth(1.0, 3, SoftSolver::Engine)?)?;
    let automatic = world.create_soft_body(cloth(1.0, 3, SoftSolver::Automatic)?)?;
    let shared = world.create_soft_body(cloth(1.0, 3, SoftSolver::Shared)?)?;
    let solvers = [own, automatic, shared].map(|id| world.soft_body(id).map(|body| body.solver()));
    let expected = [SoftSolver::Engine, SoftSolver::Engine, SoftSolver::Shared];
    context.is_true("each has the solver that it asked for", solvers == expected.map(Ok));

    let body = world.create_body(BodyDesc::dynamic())?;
    let asking = [
        (Capability::SelfCollision, cloth(1.0, 3, SoftSolver::Engine)?.self_collision(true)),
        (Capability::SoftAgainstSoft, cloth(1.0, 3, SoftSolver::Engine)?.soft_collision(true)),
        (
            Capability::TwoWayAttachments,
            cloth(1.0, 3, SoftSolver::Engine)?.anchor(SoftAnchor::attach(0, body)),
        ),
    ];
    for (capability, desc) in asking {
        let is_native = world.support(capability).level == anyphys::SupportLevel::Native;
        let agrees = match world.create_soft_body(desc) {
            Ok(id) => is_native && world.soft_body(id)?.solver() == SoftSolver::Engine,
            Err(error) => !is_native && error.to_string().contains(capability.name()),
        };
        context.is_true(format!("`{capability}` is refused unless it is native"), agrees);
    }
    Ok(())
}

fn sleep(context: &mut Context, solver: SoftSolver) -> Result {
    let mut world = context.world()?;
    let floor = add_floor(&mut world)?;
    let desc = cloth(1.0, 5, solver)?.position([0.0, 0.05, 0.0]);
    let rug = world.create_soft_body(desc.clone())?;
    let restless = world.create_soft_body(desc.position([5.0, 0.05, 0.0]).can_sleep(false))?;
    run_for(&mut world, 3.0)?;
    context.is_true("it sleeps", world.soft_body(rug)?.is_sleeping());
    context.is_true("one that may not is awake", !world.soft_body(restless)?.is_sleeping());
    let guest = world.create_body(dynamic_at([0.0, 1.0, 0.0], ball(0.3)?).mass(0.5))?;
    run_for(&mut world, 0.5)?;
    context.is_true("a falling ball wakes it", !world.soft_body(rug)?.is_sleeping());
    world.remove_body(guest)?;
    run_for(&mut world, 3.0)?;
    context.is_true("it sleeps again", world.soft_body(rug)?.is_sleeping());
    world.remove_body(floor)?;
    run_for(&mut world, 0.5)?;
    context.near(
        "speed without the floor",
        -world.soft_body(rug)?.velocity().y,
        GRAVITY / 2.0,
        0.17,
    );
    Ok(())
}

fn removal(context: &mut Context, solver: SoftSolver) -> Result {
    let mut world = context.world()?;
    let net =
        world.create_soft_body(cloth(1.0, 8, solver)?.material(settling()).pin(corners(8)))?;
    let guest = world.create_body(dynamic_at([0.0, 0.25, 0.0], cube(0.45)?).mass(0.5))?;
    run_for(&mut world, 3.0)?;
    context.at_least("height of the box while held", position_of(&world, guest)?.y, 0.0);
    world.remove_soft_body(net)?;
    context.is_error("using the removed id", world.soft_body(net), &["stale"]);
    let before = velocity_of(&world, guest)?.y;
    run_for(&mut world, 0.5)?;
    context.near(
        "speed that it gains",
        before - velocity_of(&world, guest)?.y,
        GRAVITY / 2.0,
        0.17,
    );
    Ok(())
}

fn teleport(context: &mut Context, solver: SoftSolver) -> Result {
    let mut world = context.world()?;
    let mesh = SoftMesh::rope(Vec3::ZERO, Vec3::NEG_Y, 4)?;
    let rope = world.create_soft_body(soft(&mesh, solver).material(settling()).pin([0]))?;
    let mut check = |world: &mut World, name: &str, top: Vec3| -> Result {
        run_steps(world, 20)?;
        let middle = world.soft_body(rope)?.center_of_mass();
        context.near_vector(format!("its middle {name}"), middle, top - Vec3::Y / 2.0, 0.01);
        Ok(())
    };
    world.soft_body_mut(rope)?.translate([50.0, 0.0, 0.0])?;
    check(&mut world, "after a teleport", Vec3::X * 50.0)?;
    world.shift_origin([40.0, 0.0, 0.0])?;
    check(&mut world, "after a shift of the origin", Vec3::X * 10.0)?;
    world.soft_body_mut(rope)?.set_enabled(false)?;
    world.soft_body_mut(rope)?.release(0)?;
    check(&mut world, "while disabled", Vec3::X * 10.0)?;
    let hit = world.cast_ray(Ray::new([0.0, -0.5, 0.0], Vec3::X, 20.0), &Default::default())?;
    context.is_true("no ray hits it meanwhile", hit.is_none());
    world.soft_body_mut(rope)?.set_enabled(true)?;
    run_for(&mut world, 0.5)?;
    context.at_most("its height once enabled", world.soft_body(rope)?.center_of_mass().y, -1.0);
    Ok(())
}

fn leaving(context: &mut Context, solver: SoftSolver) -> Result {
    let mut world = context.world_with(context.desc().extent(3.0))?;
    let id = world.create_soft_body(cloth(1.0, 3, solver)?.user_data(9))?;
    let mut reports = 0;
    for _ in 0..90 {
        let step = world.step(DT)?;
        let names_it = |event: &&Event| matches!(event, Event::LeftWorld(left) if left.soft_body == Some(id) && left.user_data == 9);
        reports += step.events().iter().filter(names_it).count();
    }
    context.equal("reports", reports, 1);
    context.is_true("it is disabled", !world.soft_body(id)?.is_enabled());
    context.is_error(
        "enabling it out there",
        world.soft_body_mut(id)?.set_enabled(true),
        &["extent"],
    );
    Ok(())
}

fn recreation(context: &mut Context, solver: SoftSolver) -> Result {
    let mut world = context.world()?;
    let original = world.create_soft_body(cloth(1.0, 5, solver)?.pin(0..5))?;
    run_steps(&mut world, 15)?;
    let text = serde_json::to_string(&world.soft_body(original)?.desc())?;
    let copy = world.create_soft_body(serde_json::from_str(&text)?)?;
    run_steps(&mut world, 10)?;
    let (original, copy) = (world.soft_body(original)?, world.soft_body(copy)?);
    let gaps = original
        .vertex_positions()
        .iter()
        .zip(copy.vertex_positions())
        .map(|(a, b)| a.distance(*b));
    context.at_most("largest difference after 10 more steps", largest(gaps), 0.01);
    Ok(())
}

fn threads(context: &mut Context, solver: SoftSolver) -> Result {
    let mut hashes = Vec::new();
    for threads in [1, 3] {
        let mut world = context.world_with(context.desc().threads(threads))?;
        world.create_body(dynamic_at([0.0, 0.2, 0.0], ball(0.2)?).mass(1.0))?;
        // Large enough for every solver to split it.
        world.create_soft_body(cloth(2.0, 66, solver)?.pin(corners(66)))?;
        let before = world.state_hash();
        run_steps(&mut world, 4)?;
        hashes.extend([before, world.state_hash()]);
    }
    context.is_true("stepping changes the hash", hashes[0] != hashes[1]);
    context.is_true("1 and 3 threads agree", hashes[1] == hashes[3]);
    Ok(())
}
