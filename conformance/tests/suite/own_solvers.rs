//! Faults of the engines' own solvers that show only in scenes too particular for a scenario.

use anyphys_conformance::prelude::*;

fn raw_worlds() -> impl Iterator<Item = World> {
    let desc = WorldDesc::default().corrections(false);
    anyphys::engines().into_iter().map(move |it| World::with_engine(it, desc.clone()).unwrap())
}

fn add_floor(world: &mut World) {
    let slab = Shape::cuboid([50.0, 0.5, 50.0]).unwrap();
    world.create_body(BodyDesc::fixed().position([0.0, -0.5, 0.0]).collider(slab)).unwrap();
}

fn run(world: &mut World, steps: u32) {
    (0..steps).for_each(|_| _ = world.step(DT).unwrap());
}

#[test]
fn a_slow_ball_gains_no_speed() {
    for engine in anyphys::engines() {
        let mut world = World::with_engine(engine, WorldDesc::default()).unwrap();
        add_floor(&mut world);
        let (radius, speed) = (0.1, 0.01);
        let desc = dynamic_at([0.0, radius, 0.0], ball(radius).unwrap()).can_sleep(false);
        let desc =
            desc.linear_velocity(Vec3::X * speed).angular_velocity(-Vec3::Z * speed / radius);
        let rolling = world.create_body(desc.linear_damping(0.0).angular_damping(0.0)).unwrap();
        run(&mut world, 600);
        let found = world.body(rolling).unwrap().linear_velocity().length();
        assert!(found < 1.05 * speed, "{}: {found} m/s", world.engine());
    }
}

/// A beam of two welded halves hangs by its ends, so the weld bears a torque and no force. Enough
/// beams fill a solver's lanes.
#[test]
fn many_welded_beams_report_their_reactions() {
    for mut world in raw_worlds() {
        let mut welds = Vec::new();
        for beam in 0..128 {
            let center = Vec3::Z * beam as f32;
            let halves = [-0.5, 0.5].map(|x| {
                let half = dynamic_at(center + Vec3::X * x, ball(0.4).unwrap());
                let half = world.create_body(half.mass(5.0).can_sleep(false)).unwrap();
                let end = center + Vec3::X * 2.0 * x;
                let rope =
                    JointDesc::rope(None, half, 1.0).anchor(end + Vec3::Y).second_anchor(end);
                world.create_joint(rope).unwrap();
                half
            });
            let weld = JointDesc::fixed(halves[0], halves[1]).anchor(center + Vec3::Y * 0.5);
            welds.push(world.create_joint(weld).unwrap());
        }
        run(&mut world, 120);
        let (engine, torque) = (world.engine(), 0.5 * 5.0 * world.gravity().length());
        for weld in welds {
            let found = world.joint(weld).unwrap().reaction();
            assert!((found.torque.length() - torque).abs() < 0.05 * torque, "{engine}: {found:?}");
            assert!(found.force.length() < 1.0, "{engine}: {found:?}");
        }
    }
}

/// Its links touch and part while it stays one island.
#[test]
fn a_coiling_chain_rolls_back_exactly() {
    for mut world in raw_worlds().filter(|it| it.support(Capability::ExactCheckpoints).is_usable())
    {
        add_floor(&mut world);
        let mut last = None;
        for link in 0..30 {
            let at = Vec3::new(
                (link % 3) as f32 * 0.1,
                0.3 + link as f32 * 0.4,
                (link % 4) as f32 * 0.05,
            );
            let body =
                world.create_body(dynamic_at(at, ball(0.25).unwrap()).can_sleep(false)).unwrap();
            if let Some(last) = last.replace(body) {
                world
                    .create_joint(JointDesc::point(last, body).anchor(at - Vec3::Y * 0.2))
                    .unwrap();
            }
        }
        for _ in 0..60 {
            let checkpoint = world.checkpoint().unwrap();
            run(&mut world, 2);
            let first = world.state_hash();
            world.restore(&checkpoint).unwrap();
            run(&mut world, 2);
            assert_eq!(world.state_hash(), first, "{}", world.engine());
            run(&mut world, 3);
        }
    }
}

/// The engines notice after different delays that a pair has ended.
#[test]
fn a_collider_begins_to_report_in_the_step_in_which_another_pair_ends() {
    for (delay, reporting) in (0..4).flat_map(|delay| [(delay, 1), (delay, 2)]) {
        for mut world in raw_worlds() {
            add_floor(&mut world);
            let crates = [0.0, 3.0, 6.0].map(|x| {
                let desc = dynamic_at([x, 0.5, 0.0], block([1.0; 3]).unwrap()).can_sleep(false);
                let body = world.create_body(desc).unwrap();
                run(&mut world, 30);
                body
            });
            world.body_mut(crates[0]).unwrap().set_linear_velocity(Vec3::Y * 100.0).unwrap();
            run(&mut world, delay);
            let collider = world.body(crates[reporting]).unwrap().colliders()[0];
            world.collider_mut(collider).unwrap().set_contact_events(true).unwrap();
            run(&mut world, 1);
            assert_eq!(world.contacts().count(), 1, "{} after {delay}", world.engine());
        }
    }
}

/// The first has CCD, and its path crosses those of the two others within one step.
#[test]
fn queries_find_what_a_ccd_body_held_back() {
    for mut world in raw_worlds() {
        let crates = [(2.0, -120.0), (1.0, -60.0), (-0.5, 90.0)].map(|(x, speed)| {
            let desc = dynamic_at([x, 0.25, 0.0], cube(0.4).unwrap()).ccd(x == 2.0);
            world.create_body(desc.linear_velocity(Vec3::X * speed)).unwrap()
        });
        run(&mut world, 1);
        for id in crates {
            let (place, filter) = (world.body(id).unwrap().position(), QueryFilter::default());
            let found = world.overlap_point(place, &filter).unwrap();
            assert!(found.iter().any(|it| it.target.body() == Some(id)), "{}", world.engine());
        }
    }
}

#[test]
fn a_hull_with_one_far_corner_is_refused_or_fits_every_engine() {
    let near = [
        [0.4, 0.0, 0.0],
        [0.0, 0.4, 0.0],
        [0.0, 0.0, 0.4],
        [-0.3, -0.3, -0.3],
        [0.124_052_644, -0.794_302_34, -0.527_873_5],
        [0.506_727_5, 0.588_746_7, 0.083_755_67],
        [-0.207_724_45, -0.192_210_56, -0.546_688_7],
        [-0.400_077_73, -0.608_610_5, -0.193_788_41],
    ];
    let other = [
        [-0.436_709_17, 0.187_997_64, -0.760_872_5],
        [0.076_478_18, -0.385_634_4, -0.191_566_82],
        [0.052_735_33, 0.571_182_9, 0.617_394_86],
        [0.182_050_23, 0.670_821_85, 0.334_012_93],
        [0.686_702_9, -0.502_188_1, 0.509_963_45],
        [0.119_871_02, 0.299_365_22, 0.652_307_57],
    ];
    let [spike, sliver] = [&near[4..], &other].map(|more| {
        Shape::convex_hull(near[..4].iter().chain(more).copied().chain([[90_000.0; 3]]))
    });
    assert!(sliver.is_err_and(|error| error.to_string().contains("no volume")));
    let spike = spike.unwrap();
    for mut world in raw_worlds() {
        let made = world.create_body(BodyDesc::fixed().collider(&spike));
        assert!(made.is_ok(), "{}: {made:?}", world.engine());
    }
}

/// A ball is welded to the side of a heavy block, so the weld bears its weight and that weight's
/// moment.
#[test]
fn many_cantilevers_report_their_reactions_awake_and_asleep() {
    for mut world in raw_worlds() {
        add_floor(&mut world);
        let mut welds = Vec::new();
        for index in 0..144 {
            let center = Vec3::new((index % 12) as f32 * 4.0, 0.5, (index / 12) as f32 * 2.0);
            let base = dynamic_at(center, cube(1.0).unwrap()).mass(50.0);
            let tip = dynamic_at(center + Vec3::X * 1.5, ball(0.3).unwrap()).mass(5.0);
            let [base, tip] = [base, tip].map(|desc| world.create_body(desc).unwrap());
            let weld = JointDesc::fixed(base, tip).anchor(center + Vec3::new(0.5, 0.5, 0.0));
            welds.push((world.create_joint(weld).unwrap(), tip));
        }
        let (engine, weight) = (world.engine(), 5.0 * world.gravity().length());
        for (steps, is_asleep) in [(20, false), (200, true)] {
            run(&mut world, steps);
            for &(weld, tip) in &welds {
                assert_eq!(world.body(tip).unwrap().is_sleeping(), is_asleep, "{engine}");
                let found = world.joint(weld).unwrap().reaction();
                let errors = [found.force.length() - weight, found.torque.length() - weight];
                assert!(errors.iter().all(|it| it.abs() < 0.05 * weight), "{engine}: {found:?}");
            }
        }
    }
}
