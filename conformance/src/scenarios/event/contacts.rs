//! Contact events.

use super::{Log, first_collider};
use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "event/contact_begins",
        "A ball that fell 2 m lands at the square root of 2 g h, straight below its centre.",
        begins,
    ),
    Scenario::new(
        "event/contact_is_opt_in",
        "A pair has events when either of its colliders asks for them, and only then.",
        opt_in,
    ),
    Scenario::new(
        "event/contact_outlasts_sleep",
        "A cube that lands, sleeps and wakes has touched all along, until it is thrown up.",
        outlasts_sleep,
    ),
    Scenario::new(
        "event/every_begin_has_one_end",
        "However a resting pair is parted, there is one end, with the user data of both.",
        one_end,
    ),
    Scenario::new(
        "event/a_near_miss_is_no_contact",
        "A ball that passes 1.5 cm from a wall never touches it.",
        near_miss,
    ),
    Scenario::new(
        "event/each_bounce_is_one_contact",
        "A ball begins and ends one contact for each time that its fall turns into a rise.",
        bounces,
    ),
    Scenario::new(
        "event/impact_impulse",
        "The impulse of a collision is the momentum that it changes.",
        impact_impulse,
    )
    .needs(&[Capability::ContactImpulses]),
    Scenario::new(
        "event/forces_in_a_stack",
        "Each contact in a stack of three 10 kg cubes carries the weight above it.",
        stack_forces,
    )
    .needs(&[Capability::ContactImpulses]),
    Scenario::new(
        "event/impulse_through_sleep",
        "A resting crate's contact has the impulse m g dt, in whichever substep it falls asleep.",
        impulse_through_sleep,
    )
    .needs(&[Capability::ContactImpulses]),
    Scenario::new(
        "event/impulse_threshold",
        "A 1 kg ball that lands at 1.4 m/s stays under 3 N·s, and one at 6.3 m/s does not.",
        threshold,
    ),
    Scenario::new(
        "event/current_contacts",
        "A cube between the floor and another cube touches those two, awake or asleep.",
        current_contacts,
    ),
    Scenario::new(
        "event/names_the_collider",
        "Of a body's icy, grippy and sensor colliders, each has events of its own.",
        names_the_collider,
    ),
    Scenario::new(
        "event/sleep_and_wake",
        "A body reports each change between sleeping and waking once.",
        sleep_and_wake,
    ),
];

fn begins(context: &mut Context) -> Result {
    // Both orders, since an engine may swap a pair.
    for (name, ball_first) in [("floor first", false), ("ball first", true)] {
        let mut world = context.world()?;
        let falling = dynamic_at([1.0, 2.5, -2.0], ball(0.5)?.contact_events(true)).user_data(7);
        let mut descs = [fixed_at([0.0, -1.0, 0.0], block([20.0, 2.0, 20.0])?), falling];
        descs.rotate_left(ball_first.into());
        world.create_bodies(descs)?;
        let log = Log::of(&mut world, 1.5)?;
        log.expect_contacts(context, name, 1, 0);
        let contact = log.began.first().ok_or("no contact began")?;
        let (ball, normal) =
            if ball_first { (contact.first, -Vec3::Y) } else { (contact.second, Vec3::Y) };
        context.equal(format!("{name}: the ball's user data"), ball.user_data, 7);
        context.near_vector(format!("{name}: normal"), contact.normal, normal, 0.01);
        // The landing falls within a step, in which the ball gains g dt and moves v dt.
        let speed = (2.0 * GRAVITY * 2.0).sqrt();
        context.near(
            format!("{name}: approach speed"),
            contact.approach_speed,
            speed,
            1.5 * GRAVITY * DT,
        );
        context.near_vector(
            format!("{name}: point"),
            contact.points()[0].position,
            [1.0, 0.0, -2.0],
            speed * DT,
        );
    }
    Ok(())
}

fn opt_in(context: &mut Context) -> Result {
    for (name, on_floor, on_ball) in
        [("neither", false, false), ("floor", true, false), ("both", true, true)]
    {
        let mut world = context.world()?;
        let floor = add_floor(&mut world)?;
        world.collider_mut(first_collider(&world, floor)?)?.set_contact_events(on_floor)?;
        world.create_body(dynamic_at([0.0, 0.7, 0.0], ball(0.5)?.contact_events(on_ball)))?;
        let log = Log::of(&mut world, 0.5)?;
        log.expect_contacts(context, name, on_floor.into(), 0);
        context.equal(format!("{name}: persisted"), log.persisted.len(), 0);
    }
    let mut world = context.world()?;
    add_floor(&mut world)?;
    let body = add_cube(&mut world, 1.0, [0.0, 0.5, 0.0])?;
    run_for(&mut world, 3.0)?;
    world.collider_mut(first_collider(&world, body)?)?.set_persisted_events(true)?;
    let log = Log::of(&mut world, 5.0 * DT)?;
    log.expect_contacts(context, "switched on at rest", 1, 0);
    context.equal("persisted in the next four steps", log.persisted.len(), 4);
    Ok(())
}

fn outlasts_sleep(context: &mut Context) -> Result {
    let mut world = context.world()?;
    add_floor(&mut world)?;
    let body = world.create_body(dynamic_at([0.0, 0.6, 0.0], cube(1.0)?.contact_events(true)))?;
    Log::of(&mut world, 5.0)?.expect_contacts(context, "landing and sleeping", 1, 0);
    context.is_true("it sleeps", world.body(body)?.is_sleeping());
    world.body_mut(body)?.set_sleeping(false)?;
    Log::of(&mut world, 5.0)?.expect_contacts(context, "woken", 0, 0);
    world.create_body(dynamic_at([0.0, 1.6, 0.0], ball(0.2)?))?;
    Log::of(&mut world, 1.0)?.expect_contacts(context, "woken by a ball", 1, 0);
    world.body_mut(body)?.set_linear_velocity([0.0, 4.0, 0.0])?;
    Log::of(&mut world, 0.1)?.expect_contacts(context, "thrown up", 0, 1);
    Ok(())
}

fn one_end(context: &mut Context) -> Result {
    type Part = fn(&mut World, BodyId) -> Result;
    let ways: [(&str, Part); 6] = [
        ("removed", |world, body| Ok(world.remove_body(body)?)),
        ("disabled", |world, body| Ok(world.body_mut(body)?.set_enabled(false)?)),
        ("teleported", |world, body| Ok(world.body_mut(body)?.set_position([500.0, 0.0, 0.0])?)),
        (
            "collider removed",
            |world, body| Ok(world.remove_collider(first_collider(world, body)?)?),
        ),
        ("made a sensor", |world, body| {
            Ok(world.collider_mut(first_collider(world, body)?)?.set_sensor(true)?)
        }),
        ("replaced at once", |world, body| {
            world.remove_body(body)?;
            world.create_body(dynamic_at([900.0, 9.0, 0.0], ball(0.5)?.contact_events(true)))?;
            Ok(())
        }),
    ];
    for (way, part) in ways {
        for (side, seconds) in [(0, 0.1), (0, 3.0), (1, 0.1), (1, 3.0)] {
            let name = format!("{} {way} after {seconds} s", ["floor", "ball"][side]);
            let mut world = context.world()?;
            let floor =
                fixed_at([0.0, -0.5, 0.0], block([9.0, 1.0, 9.0])?.user_data(11)).user_data(1);
            let resting =
                dynamic_at([0.0, 0.5, 0.0], ball(0.5)?.contact_events(true).user_data(12));
            let bodies = world.create_bodies([floor, resting.user_data(2)])?;
            let before = Log::of(&mut world, seconds)?;
            part(&mut world, bodies[side])?;
            let after = Log::of(&mut world, 0.1)?;
            let matches = match (&before.began[..], &after.began[..], &after.ended[..]) {
                ([began], [], [end]) => {
                    (began.first, began.second) == (end.first, end.second)
                        && (end.second.user_data, end.second.collider_user_data) == (2, 12)
                }
                _ => false,
            };
            context.is_true(name, matches && before.ended.is_empty());
        }
    }
    Ok(())
}

fn near_miss(context: &mut Context) -> Result {
    let mut world = context.weightless_world()?;
    add_floor(&mut world)?;
    let passing = dynamic_at([0.0, 0.515, 0.0], ball(0.5)?.contact_events(true));
    world.create_body(passing.linear_velocity([5.0, 0.0, 0.0]))?;
    Log::of(&mut world, 1.0)?.expect_contacts(context, "passing", 0, 0);
    Ok(())
}

fn bounces(context: &mut Context) -> Result {
    let mut world = context.world()?;
    add_floor_of(&mut world, Material::default().restitution(0.9))?;
    let body = world.create_body(dynamic_at(
        [0.0, 2.5, 0.0],
        ball(0.5)?.restitution(0.9).contact_events(true),
    ))?;
    let (mut turns, mut began, mut ended) = (0, 0, 0);
    // Until the top of the fourth rise.
    for _ in 0..600 {
        let falling = velocity_of(&world, body)?.y <= 0.0;
        let log = Log::of(&mut world, DT)?;
        (began, ended) = (began + log.began.len(), ended + log.ended.len());
        let rising = velocity_of(&world, body)?.y > 0.0;
        turns += u32::from(falling && rising);
        if turns == 4 && !rising {
            break;
        }
    }
    context.equal("bounces", turns, 4);
    context.equal("began", began, 4);
    context.equal("ended", ended, 4);
    Ok(())
}

fn impact_impulse(context: &mut Context) -> Result {
    for (restitution, substeps) in [(0.0, 1), (0.0, 3), (0.5, 1), (0.5, 3)] {
        let mut world =
            context.world_with(context.desc().gravity(Vec3::ZERO).substeps(substeps))?;
        let collider = ball(0.5)?.restitution(restitution).persisted_events(true);
        world.create_body(
            dynamic_at([-1.53, 0.0, 0.0], collider.clone())
                .mass(2.0)
                .linear_velocity([3.0, 0.0, 0.0]),
        )?;
        world.create_body(dynamic_at(Vec3::ZERO, collider).mass(4.0))?;
        let log = Log::of(&mut world, 0.5)?;
        let impulse: f32 =
            log.began.iter().chain(&log.persisted).map(|contact| contact.impulse).sum();
        // The reduced mass of 4/3 kg, times the change of the closing speed.
        let exact = 4.0 * (1.0 + restitution);
        context.near(
            format!("restitution {restitution}, {substeps} substeps"),
            impulse,
            exact,
            exact * 0.02,
        );
    }
    Ok(())
}

fn stack_forces(context: &mut Context) -> Result {
    let finer = context
        .desc()
        .substeps(2)
        .jolt(anyphys::JoltTuning::default().velocity_iterations(20))
        .rapier(anyphys::RapierTuning::default().solver_iterations(7))
        .physx(anyphys::PhysXTuning::default().position_iterations(12));
    for (name, desc) in [("default solver", context.desc()), ("finer solver", finer)] {
        let mut world = context.world_with(desc.can_sleep(false))?;
        add_floor(&mut world)?;
        for height in [0.5, 1.5, 2.5] {
            world.create_body(
                dynamic_at([0.0, height, 0.0], cube(1.0)?.persisted_events(true)).mass(10.0),
            )?;
        }
        run_for(&mut world, 2.0)?;
        let contacts = Log::of(&mut world, DT)?.persisted;
        context.equal(format!("{name}: contacts"), contacts.len(), 3);
        for (contact, above) in contacts.iter().zip([3.0, 2.0, 1.0]) {
            let weight = above * 10.0 * GRAVITY;
            context.near(
                format!("{name}: force under {above} cubes"),
                contact.impulse / DT,
                weight,
                weight * 0.02,
            );
        }
    }
    Ok(())
}

fn threshold(context: &mut Context) -> Result {
    for (drop, reported) in [(0.1, 0), (2.0, 1)] {
        let mut world = context.world()?;
        add_floor(&mut world)?;
        let collider = ball(0.5)?.contact_events(true).impulse_threshold(3.0);
        let body = world.create_body(dynamic_at([0.0, 0.5 + drop, 0.0], collider).mass(1.0))?;
        Log::of(&mut world, 1.5)?.expect_contacts(
            context,
            &format!("dropped {drop} m"),
            reported,
            0,
        );
        world.remove_body(body)?;
        Log::of(&mut world, DT)?.expect_contacts(
            context,
            &format!("dropped {drop} m, removed"),
            0,
            reported,
        );
    }
    Ok(())
}

fn current_contacts(context: &mut Context) -> Result {
    for track_all in [false, true] {
        let mut world = context.world_with(context.desc().track_all_contacts(track_all))?;
        let floor = add_floor(&mut world)?;
        let middle = world
            .create_body(dynamic_at([0.0, 0.5, 0.0], cube(1.0)?.contact_events(!track_all)))?;
        let top = add_cube(&mut world, 1.0, [0.0, 1.5, 0.0])?;
        for (state, seconds) in [("awake", 0.1), ("asleep", 4.0)] {
            run_for(&mut world, seconds)?;
            let pairs = world
                .contacts_of(middle)?
                .map(|contact| [contact.first, contact.second].map(|side| side.target.body()));
            let right = pairs.eq([[Some(floor), Some(middle)], [Some(middle), Some(top)]]);
            context.is_true(format!("{state}, tracking all: {track_all}"), right);
        }
        if !track_all {
            context.is_error("a body that keeps none", world.contacts_of(top), &["contact_events"]);
        }
    }
    Ok(())
}

fn names_the_collider(context: &mut Context) -> Result {
    let mut world = context.world()?;
    let slab = |x: f32, number| {
        anyphys::Result::<_>::Ok(block([8.0, 1.0, 8.0])?.position([x, -0.5, 0.0]).user_data(number))
    };
    let ground = BodyDesc::kinematic()
        .collider(slab(0.0, 1)?.friction(0.0).contact_events(true))
        .collider(slab(10.0, 2)?.friction(1.0).contact_events(true))
        .collider(slab(20.0, 3)?.sensor(true));
    world.create_body(ground)?;
    let slider = |x: f32, number| {
        let body =
            dynamic_at([x, 0.1, 0.0], block([0.5, 0.2, 0.5])?.friction(0.0)).user_data(number);
        anyphys::Result::<_>::Ok(body.linear_velocity([0.0, 0.0, 4.0]))
    };
    let sliders = world.create_bodies([slider(0.0, 1)?, slider(10.0, 2)?, slider(20.0, 3)?])?;
    let log = Log::of(&mut world, 0.4)?;
    let named = |ground: anyphys::Participant, slider: anyphys::Participant| {
        ground.collider_user_data == slider.user_data
    };
    log.expect_contacts(context, "solid", 2, 0);
    log.expect_visits(context, "sensor", 1, 0);
    context.is_true(
        "contacts name their colliders",
        log.began.iter().all(|contact| named(contact.first, contact.second)),
    );
    context.is_true(
        "visits name their sensor",
        log.entered.iter().all(|visit| named(visit.sensor, visit.visitor)),
    );
    context.near("speed on ice", velocity_of(&world, sliders[0])?.z, 4.0, 0.01);
    context.near(
        "speed at friction 0.5",
        velocity_of(&world, sliders[1])?.z,
        4.0 - 0.5 * GRAVITY * 0.4,
        0.1,
    );
    context.near(
        "fall through the sensor",
        velocity_of(&world, sliders[2])?.y,
        -GRAVITY * 0.4,
        0.001,
    );
    Ok(())
}

fn sleep_and_wake(context: &mut Context) -> Result {
    let mut world = context.world()?;
    add_floor(&mut world)?;
    let body = world.create_body(dynamic_at([0.0, 0.5, 0.0], cube(1.0)?).user_data(5))?;
    let of_body = |log: Log| -> Vec<&str> {
        let names = log.others.iter().filter_map(|event| match event {
            Event::Slept(event) if (event.body, event.user_data) == (body, 5) => Some("slept"),
            Event::Woke(event) if (event.body, event.user_data) == (body, 5) => Some("woke"),
            _ => None,
        });
        names.collect()
    };
    context.is_true("left alone", of_body(Log::of(&mut world, 4.0)?) == ["slept"]);
    world.body_mut(body)?.apply_impulse([1000.0, 0.0, 0.0])?;
    context.is_true("pushed", of_body(Log::of(&mut world, 4.0)?) == ["woke", "slept"]);
    add_cube(&mut world, 0.5, [0.0, 2.0, 0.0])?;
    context.is_true("hit", of_body(Log::of(&mut world, 5.0)?) == ["woke", "slept"]);
    Ok(())
}

fn impulse_through_sleep(context: &mut Context) -> Result {
    for substeps in [1, 2, 4, 8] {
        // Each drop brings sleep at another moment.
        for millimetres in [0, 13, 26, 39] {
            let mut world = context.world_with(context.desc().substeps(substeps))?;
            add_floor(&mut world)?;
            let place = [0.0, 0.5 + 0.001 * millimetres as f32, 0.0];
            let body = dynamic_at(place, cube(1.0)?.contact_events(true)).mass(10.0);
            let body = world.create_body(body)?;
            run_for(&mut world, 2.0)?;
            let case = format!("after a drop of {millimetres} mm with {substeps} substeps");
            context.is_true(format!("it sleeps {case}"), world.body(body)?.is_sleeping());
            let points = world.contacts_of(body)?.flat_map(|contact| contact.points());
            let (impulse, ideal) =
                (points.map(|point| point.impulse).sum::<f32>(), 10.0 * GRAVITY * DT);
            context.near(format!("impulse {case}"), impulse, ideal, 0.03 * ideal);
        }
    }
    Ok(())
}
