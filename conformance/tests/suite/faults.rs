//! Backends broken on purpose must each be caught. Each row of the table is a test.

use std::sync::atomic::{AtomicU32, Ordering};

use anyphys::Geometry;
use anyphys::backend::{BodyChange, ColliderChange};
use anyphys::prelude::*;
use anyphys_conformance::agreement::{self, Conditions, Family, Judge, Spread};
use anyphys_conformance::{Outcome, Subject, run, scenarios};

use crate::broken::Fault;

fn holds(family: &Family, subject: &Subject) -> bool {
    let spread = Spread::new(subject.name(), family.play(subject, Conditions::default()));
    Judge::default().judge(family, vec![spread]).holds
}

/// Asserts, on each engine, that a scenario or a family whose name starts with `prefix` fails with
/// the fault and not without it.
fn assert_caught(prefix: &str, fault: Fault) {
    for engine in anyphys::engines() {
        let pair = || [fault, Fault::NONE].map(|fault| fault.in_engine(engine));
        // The stages put some faults right, and only the bare engine then shows them.
        let is_caught = tells_apart(prefix, &pair())
            || tells_apart(prefix, &pair().map(Subject::without_corrections));
        assert!(is_caught, "no scenario named {prefix}* notices the fault in {engine}");
    }
}

fn tells_apart(prefix: &str, [broken, sound]: &[Subject; 2]) -> bool {
    let by_scenario = (scenarios::all().iter())
        .filter(|scenario| scenario.name.starts_with(prefix) && !scenario.heavy)
        .filter(|scenario| run(scenario, broken).outcome == Outcome::Fail)
        .any(|scenario| run(scenario, sound).outcome.is_expected());
    by_scenario
        || (agreement::all().iter())
            .filter(|family| family.name.starts_with(prefix) && !family.heavy)
            .any(|family| !holds(family, broken) && holds(family, sound))
}

macro_rules! faults {
    ($($name:ident, caught by $prefix:literal, $hook:ident: $tamper:expr;)*) => {$(
        #[test]
        fn $name() {
            assert_caught($prefix, Fault { $hook: $tamper, ..Fault::NONE });
        }
    )*};
}

faults! {
    a_clock_that_runs_fast, caught by "world/", step: |broken, dt, output| {
        broken.engine.step(dt * 1.01, output)
    };
    results_that_depend_on_threads, caught by "world/same_bits", world: |desc| {
        desc.gravity.y += desc.thread_count() as f32 * 1e-4;
    };
    state_shared_between_worlds, caught by "world/same_calls", world: |desc| {
        static WORLDS: AtomicU32 = AtomicU32::new(0);
        desc.gravity.y += WORLDS.fetch_add(1, Ordering::Relaxed) as f32 * 1e-4;
    };

    gravity_off_by_5_percent, caught by "body/", world: |desc| desc.gravity *= 1.05;
    a_force_that_persists, caught by "body/force", step: |broken, dt, output| {
        broken.engine.step(dt, output)?;
        broken.loads.iter().try_for_each(|(body, load)| broken.engine.update_body(*body, load))
    };
    mass_off_by_1_percent, caught by "body/mass", body: |body| body.mass.mass *= 1.01;
    a_lost_center_of_mass, caught by "body/center", body: |body| {
        body.mass.center_of_mass = Vec3::ZERO;
    };
    friction_off_by_10_percent, caught by "body/sl", collider: |collider| {
        collider.surface.material.friction *= 0.9;
    };
    restitution_always_the_larger, caught by "body/restitution", collider: |collider| {
        collider.surface.material.restitution_combine = CombineRule::Max;
    };
    no_bounce_threshold, caught by "body/bounce", world: |desc| desc.bounce_threshold = 0.01;
    a_spin_cap_of_47, caught by "body/", step: |broken, dt, output| {
        broken.engine.step(dt, output)?;
        for body in &mut output.moved {
            body.angular_velocity = body.angular_velocity.clamp_length_max(47.0);
        }
        Ok(())
    };
    gyroscopic_force_always_on, caught by "body/gyro", body: |body| body.options.gyroscopic = true;
    ccd_ignored, caught by "body/ccd", body: |body| body.options.ccd = false;
    locks_ignored, caught by "body/locks", body: |body| body.options.locks = AxisLocks::empty();
    nothing_ever_sleeps, caught by "body/falls", body: |body| body.options.can_sleep = false;
    new_options_ignored, caught by "body/changing", body_change: |change| {
        !matches!(change, BodyChange::Options(_))
    };
    new_mass_ignored, caught by "body/changing", body_change: |change| {
        !matches!(change, BodyChange::Mass(_))
    };
    sleepers_never_woken, caught by "body/sleep", body_change: |change| {
        !matches!(change, BodyChange::Wake)
    };

    gravity_that_cannot_be_turned_off, caught by "field/own", body_change: |change| {
        !matches!(change, BodyChange::Options(_))
    };
    loads_ignored, caught by "water/ratio", body_change: |change| {
        !matches!(change, BodyChange::Load { .. })
    };
    one_friction_for_all, caught by "terrain/ice", collider: |collider| {
        collider.surface.material.friction = 0.5;
    };
    velocities_never_reported, caught by "animation/goes", step: |broken, dt, output| {
        broken.engine.step(dt, output)?;
        output.moved.iter_mut().for_each(|body| body.linear_velocity = Vec3::ZERO);
        Ok(())
    };
    peers_that_step_apart, caught by "network/desync", step: |broken, dt, output| {
        static STEPS: AtomicU32 = AtomicU32::new(0);
        broken.engine.step(dt * (1.0 + STEPS.fetch_add(1, Ordering::Relaxed) as f32 * 1e-4), output)
    };

    boxes_1_cm_too_small, caught by "shape/box", collider: |collider| {
        if let Geometry::Cuboid { half_extents } = *collider.shape.geometry() {
            collider.shape = Shape::cuboid(half_extents - 0.01).unwrap();
        }
    };
    capsules_along_x, caught by "shape/capsule", collider: |collider| {
        if let Geometry::Capsule { .. } = collider.shape.geometry() {
            collider.pose.rotation *= Quat::from_rotation_z(std::f32::consts::FRAC_PI_2);
        }
    };
    height_fields_centered, caught by "shape/height_field", collider: |collider| {
        if let Geometry::HeightField(_) = collider.shape.geometry() {
            collider.pose.position -= collider.shape.bounds().center().with_y(0.0);
        }
    };
    triangles_renumbered, caught by "shape/triangle", hit: |hit| {
        hit.triangle = hit.triangle.map(|index| index ^ 1);
    };
    new_materials_ignored, caught by "shape/change", collider_change: |change| {
        !matches!(change, ColliderChange::Surface(_))
    };

    loads_from_soft_bodies_ignored, caught by "soft_body/shared_strike", body_change: |change| {
        !matches!(change, BodyChange::Load { .. })
    };
    sleepers_created_awake, caught by "state/carry_a_tower", body: |body| body.sleeping = false;
    small_shapes_made_larger, caught by "input/", collider: |collider| {
        if collider.shape.bounds().half_extents().max_element() < 0.05 {
            collider.shape = Shape::sphere(0.05).unwrap();
        }
    };

    hits_1_percent_too_far, caught by "query/", hit: |hit| hit.distance *= 1.01;
    // The `World` turns a hit's normal to face the cast, so flipping that would be no fault.
    a_tilted_hit_normal, caught by "query/", hit: |hit| {
        hit.normal = Quat::from_rotation_z(0.05) * hit.normal;
    };
    a_flipped_overlap_normal, caught by "query/", overlap: |overlap| {
        overlap.normal = -overlap.normal;
    };

    inertia_off_by_10_percent, caught by "joint/motor_effort", body: |body| {
        body.mass.inertia.moments *= 1.1;
    };
    a_character_that_sinks, caught by "character/", hit: |hit| hit.distance += 0.01;
    wheels_that_sink, caught by "vehicle/wheel_poses", hit: |hit| hit.distance += 0.01;

    restitution_off_by_10_percent, caught by "agreement/play/bat", collider: |collider| {
        collider.surface.material.restitution *= 0.9;
    };
    balls_that_roll_as_if_hollow, caught by "agreement/rolling/ball", body: |body| {
        body.mass.inertia.moments *= 5.0 / 3.0;
    };

    a_flipped_contact_normal, caught by "event/", step: |broken, dt, output| {
        broken.engine.step(dt, output)?;
        output.contacts.iter_mut().for_each(|contact| contact.normal = -contact.normal);
        Ok(())
    };
    a_lost_contact_end, caught by "event/", step: |broken, dt, output| {
        broken.engine.step(dt, output)?;
        match output.contacts.is_empty() {
            true => output.contacts.clone_from(&broken.contacts),
            false => broken.contacts.clone_from(&output.contacts),
        }
        Ok(())
    };
}
