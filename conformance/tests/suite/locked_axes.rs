//! Contacts that a body's locks leave almost no leverage.

use anyphys_conformance::prelude::*;

#[test]
fn a_pinned_box_stays_finite_on_a_floor_that_is_level_but_for_rounding() {
    let tilts = || (5..16).map(|power| 0.1_f32.powi(power));
    for engine in anyphys::engines() {
        for (x, z) in tilts().flat_map(|x| tilts().map(move |z| (x, z))) {
            let desc = WorldDesc::default().corrections(false);
            let mut world = World::with_engine(engine, desc).unwrap();
            let floor = BodyDesc::fixed().collider(Shape::plane());
            world.create_body(floor.rotation(Quat::from_xyzw(x, 0.0, z, 1.0))).unwrap();
            let pinned = dynamic_at([0.0, 0.49, 0.0], block([1.0; 3]).unwrap())
                .locks(AxisLocks::TRANSLATION | AxisLocks::ROTATION_Z)
                .angular_velocity([0.0, 0.1, 0.0]);
            let pinned = world.create_body(pinned).unwrap();
            for _ in 0..3 {
                world.step(DT).unwrap();
            }
            assert!(world.body(pinned).unwrap().is_enabled(), "{engine}, tilted by {x} and {z}");
        }
    }
}
