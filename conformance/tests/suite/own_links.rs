//! Articulations without corrections, where an engine may solve them in its own way.

use anyphys_conformance::prelude::*;

fn raw_world(engine: Engine) -> World {
    World::with_engine(engine, WorldDesc::default().corrections(false)).unwrap()
}

/// A free root and one link, whose hinge has a limit and a motor.
fn arm(world: &mut World, masses: [f32; 2]) -> (ArticulationId, BodyId) {
    let part = |x: f32| dynamic_at([x, 0.0, 0.0], block([0.5; 3]).unwrap());
    let hinge = Freedom::limited(-0.5, 0.5).motor(Motor::at_velocity(1.0));
    let link = LinkDesc::hinge(None, part(1.0).mass(masses[1]), hinge).axis(Vec3::Z);
    let arm = world
        .create_articulation(ArticulationDesc::new(part(0.0).mass(masses[0])).link(link))
        .unwrap();
    (arm, world.articulation(arm).unwrap().links()[0])
}

#[test]
fn a_joint_that_is_accepted_on_a_disabled_link_lets_the_link_be_enabled() {
    for engine in anyphys::engines() {
        let mut world = raw_world(engine);
        let (arm, link) = arm(&mut world, [1.0; 2]);
        world.articulation_mut(arm).unwrap().set_enabled(false).unwrap();
        let before = world.state_hash();
        if world.create_joint(JointDesc::fixed(None, link)).is_err() {
            assert_eq!(world.state_hash(), before, "{engine}");
        }
        world.articulation_mut(arm).unwrap().set_enabled(true).unwrap();
    }
}

#[test]
fn a_link_that_blows_up_does_not_panic_or_take_a_kinematic_body_with_it() {
    for engine in anyphys::engines() {
        let mut world = raw_world(engine);
        let (_, link) = arm(&mut world, [1e-9, 1e12]);
        let crane = BodyDesc::kinematic().position([0.0, 5.0, 0.0]).collider(ball(0.5).unwrap());
        let crane = world.create_body(crane.linear_velocity(Vec3::X)).unwrap();
        let torn = JointDesc::point(crane, link).frames(Vec3::splat(10.0), Vec3::splat(-10.0));
        world.create_joint(torn).unwrap();
        for _ in 0..60 {
            world.step(DT).unwrap();
        }
        let found = world.overlap_point([1.0, 5.0, 0.0], &QueryFilter::default()).unwrap();
        assert!(found.iter().any(|overlap| overlap.target.body() == Some(crane)), "{engine}");
    }
}
