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
    for mut world in raw_worlds() {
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

#[test]
fn many_chains_that_land_roll_back_exactly() {
    for mut world in raw_worlds().filter(|it| it.support(Capability::ExactCheckpoints).is_usable())
    {
        add_floor(&mut world);
        for chain in 0..24 {
            let mut last = None;
            for link in 0..8 {
                let at = Vec3::new(link as f32 * 0.5, 0.3 + link as f32 * 0.3, chain as f32);
                let body = world.create_body(dynamic_at(at, ball(0.2).unwrap())).unwrap();
                if let Some(last) = last.replace(body) {
                    world.create_joint(JointDesc::point(last, body).anchor(at)).unwrap();
                }
            }
        }
        for _ in 0..6 {
            let checkpoint = world.checkpoint().unwrap();
            run(&mut world, 10);
            let first = world.state_hash();
            world.restore(&checkpoint).unwrap();
            run(&mut world, 10);
            assert_eq!(world.state_hash(), first, "{}", world.engine());
        }
    }
}

/// Each of a beam's two welds bears half of its weight. Enough beams fill a solver's lanes.
#[test]
fn many_welded_beams_report_their_reactions() {
    for mut world in raw_worlds() {
        let mut welds = Vec::new();
        for beam in 0..128 {
            let centre = Vec3::Z * beam as f32;
            let halves = [-0.5, 0.5].map(|x| {
                let half = dynamic_at(centre + Vec3::X * x, ball(0.4).unwrap());
                let half = world.create_body(half.mass(5.0).can_sleep(false)).unwrap();
                let weld = JointDesc::fixed(None, half).anchor(centre + Vec3::X * 2.0 * x);
                welds.push(world.create_joint(weld).unwrap());
                half
            });
            world.create_joint(JointDesc::point(halves[0], halves[1]).anchor(centre)).unwrap();
        }
        run(&mut world, 60);
        let weight = 5.0 * world.gravity().length();
        for weld in welds {
            let found = world.joint(weld).unwrap().reaction().force.y.abs();
            assert!((found - weight).abs() < 0.05 * weight, "{}: {found} N", world.engine());
        }
    }
}

#[test]
fn a_collider_begins_to_report_in_the_step_in_which_another_pair_ends() {
    for mut world in raw_worlds() {
        add_floor(&mut world);
        let crates = [0.0, 3.0, 6.0].map(|x| {
            let desc = dynamic_at([x, 0.5, 0.0], block([1.0; 3]).unwrap()).can_sleep(false);
            let body = world.create_body(desc).unwrap();
            run(&mut world, 5);
            body
        });
        let collider = world.body(crates[2]).unwrap().colliders()[0];
        world.collider_mut(collider).unwrap().set_contact_events(true).unwrap();
        world.body_mut(crates[0]).unwrap().set_position([0.0, 100.0, 0.0]).unwrap();
        let step = world.step(DT).unwrap();
        let began = step.events().iter().filter(|it| matches!(it, Event::ContactBegan(_)));
        assert_eq!(began.count(), 1, "{}", world.engine());
    }
}
