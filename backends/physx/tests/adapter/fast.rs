//! Continuous collision detection, for every pair of geometry types.

use super::*;

#[test]
fn no_fast_shape_passes_any_floor() {
    let mut misses = Misses::default();
    for (floor, pose) in floors(1.0) {
        for shape in solids() {
            let mut rig = Rig::new();
            rig.fixed(&floor, pose);
            let body = rig.dynamic(&shape, at(0.3, 7.0, 0.4), |spec| {
                spec.options.ccd = true;
                spec.linear_velocity = Vec3::NEG_Y * 300.0;
            });
            rig.step(2);
            let height = rig.motions[body].pose.position.y;
            misses.near(&case(&shape, &floor), "y after the hit", height, 0.25, 0.01);
        }
    }
    misses.assert_none();
}

#[test]
fn a_slow_shape_with_ccd_slides_like_any_other() {
    let mut misses = Misses::default();
    for (floor, pose) in floors(1.0) {
        let shape = &solids()[4];
        let mut rig = Rig::new();
        rig.surface.material.friction = 0.0;
        rig.fixed(&floor, pose);
        let body = rig.dynamic(shape, at(0.0, 0.25, 0.4), |spec| {
            spec.options.ccd = true;
            spec.linear_velocity = Vec3::X * 3.0;
        });
        rig.step(60);
        misses.near(&case(shape, &floor), "x", rig.motions[body].pose.position.x, 3.0, 0.01);
    }
    misses.assert_none();
}
