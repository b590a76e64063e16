//! What PhysX counts in 16 bits or keeps in arrays of a fixed length, without checking.

use anyphys_core::backend::{
    ArticulationBackend, ArticulationSlot, ArticulationSpec, AxisSpec, ColliderBackend, LinkMotion,
    LinkSpec,
};

use super::*;

/// `count` balls at one point.
fn cluster(count: usize) -> Shape {
    let ball = Shape::sphere(0.5).unwrap();
    Shape::compound((0..count).map(|_| (Pose::IDENTITY, ball.clone()))).unwrap()
}

#[test]
fn two_bodies_with_too_many_touching_pairs_drop_some_and_say_so() {
    let mut rig = Rig::new();
    let shape = cluster(260);
    let floor = rig.fixed(&shape, Pose::IDENTITY);
    let body = rig.dynamic(&shape, at(0.0, 0.999, 0.0), |_| {});
    rig.step(1);
    let dropped = rig.output.contacts_dropped;
    rig.backend.remove_bodies(&[BodySlot(body as u32)]).unwrap();

    // These take their records of touching actors from the pool that the others returned to.
    rig.fixed(&Shape::plane(), at(0.0, -5.0, 0.0));
    let ball = Shape::sphere(0.5).unwrap();
    let balls: Vec<_> =
        (0..200).map(|x| rig.dynamic(&ball, at(2.0 * x as f32, -4.5, 0.0), |_| {})).collect();
    rig.step(10);
    assert!(balls.iter().all(|&ball| (rig.motions[ball].pose.position.y + 4.5).abs() < 0.005));
    rig.backend.remove_bodies(&[BodySlot(floor as u32)]).unwrap();
    drop(rig);
    assert!(dropped);
}

#[test]
fn pairs_that_end_make_room_for_others() {
    let mut rig = Rig::new();
    rig.fixed(&cluster(300), Pose::IDENTITY);
    let body = rig.dynamic(&Shape::sphere(0.5).unwrap(), at(0.0, 0.999, 0.0), |_| {});
    rig.step(1);
    // Each round adds 39,000 pairs, and the first begins to count those that were there.
    let more = ColliderSpec::new(ColliderSlot(9), cluster(130), Pose::IDENTITY, rig.surface);
    for _ in 0..2 {
        rig.backend.create_collider(BodySlot(body as u32), &more).unwrap();
        rig.step(1);
        assert!(!rig.output.contacts_dropped);
        rig.backend.remove_collider(more.slot).unwrap();
    }
    rig.step(10);
    assert!((rig.motions[body].pose.position.y - 1.0).abs() < 0.005);
}

#[test]
fn an_articulation_has_at_most_64_bodies() {
    for (count, fits) in [(64, true), (65, false)] {
        let body = |slot| BodySpec::new(BodySlot(slot), BodyKind::Dynamic, Pose::IDENTITY);
        let link =
            |parent| LinkSpec::new(parent, [Pose::IDENTITY; 2], LinkMotion::Hinge, AxisSpec::FREE);
        let bodies: Vec<_> = (0..count).map(body).collect();
        let links: Vec<_> = (0..bodies.len() - 1).map(link).collect();
        let spec = ArticulationSpec::new(&bodies, &links, &[], &[]);
        let made = Rig::new().backend.create_articulation(ArticulationSlot(0), &spec);
        assert_eq!(made.is_ok(), fits, "{made:?}");
    }
}
