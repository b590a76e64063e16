//! Contacts of cylinders and cones.

use std::f32::consts::FRAC_PI_2;

use super::*;

#[test]
fn cylinders_and_cones_come_to_rest_on_their_caps() {
    let mut misses = Misses::default();
    for (floor, pose) in floors(1.0).into_iter().chain(floors(0.08).into_iter().skip(4)) {
        for shape in &solids()[4..] {
            let mut rig = Rig::new();
            rig.fixed(&floor, pose);
            let body = rig.dynamic(shape, at(1.0, 0.4, 2.1), |_| {});
            rig.step(90);
            let (motion, case) = (rig.motions[body], case(shape, &floor));
            let off = motion.pose.position.distance(Vec3::new(1.0, 0.25, 2.1));
            misses.near(&case, "the distance from its place", off, 0.0, 0.005);
            misses.near(&case, "sleeping", f32::from(u8::from(motion.sleeping)), 1.0, 0.0);
        }
    }
    misses.assert_none();
}

#[test]
fn a_cylinder_rolls_straight_without_losing_speed() {
    let shape = Shape::cylinder(0.4, 0.3).unwrap();
    let mut misses = Misses::default();
    for (floor, pose) in floors(0.5) {
        let mut rig = Rig::new();
        rig.fixed(&floor, pose);
        let lying = Pose::new([-3.0, 0.3, 0.2], Quat::from_rotation_x(FRAC_PI_2));
        let body = rig.dynamic(&shape, lying, |spec| {
            spec.linear_velocity = Vec3::X * 3.0;
            spec.angular_velocity = Vec3::NEG_Z * 10.0;
        });
        let mut hop = 0.0_f32;
        for _ in 0..120 {
            rig.step(1);
            hop = hop.max((rig.motions[body].pose.position.y - 0.3).abs());
        }
        let (end, case) = (rig.motions[body].pose.position, case(&shape, &floor));
        misses.near(&case, "x", end.x, 3.0, 0.03);
        misses.near(&case, "z", end.z, 0.2, 0.01);
        misses.near(&case, "the hop", hop, 0.0, 0.002);
    }
    misses.assert_none();
}

#[test]
fn a_cap_slides_over_inner_edges() {
    let shape = Shape::cylinder(0.1, 0.2).unwrap();
    let mut misses = Misses::default();
    for (floor, pose) in floors(1.0) {
        let mut rig = Rig::new();
        rig.surface.material.friction = 0.0;
        rig.fixed(&floor, pose);
        let velocity = Vec3::new(3.0, 0.0, 1.0);
        let body = rig.dynamic(&shape, at(-3.0, 0.1, 0.0), |spec| spec.linear_velocity = velocity);
        rig.step(120);
        let off = rig.motions[body].pose.position.distance(Vec3::new(3.0, 0.1, 2.0));
        misses.near(&case(&shape, &floor), "the distance from its line", off, 0.0, 0.01);
    }
    misses.assert_none();
}

#[test]
fn a_cone_lies_on_its_side() {
    let (half_height, radius) = (0.5_f32, 0.3_f32);
    let shape = Shape::cone(half_height, radius).unwrap();
    let half_angle = radius.atan2(2.0 * half_height);
    let mut misses = Misses::default();
    for (floor, pose) in floors(0.5) {
        let mut rig = Rig::new();
        rig.fixed(&floor, pose);
        let level = Pose::new([0.1, 0.35, 0.2], Quat::from_rotation_z(FRAC_PI_2));
        let body = rig.dynamic(&shape, level, |_| {});
        rig.step(120);
        let height = rig.motions[body].pose.position.y;
        misses.near(&case(&shape, &floor), "y", height, half_height * half_angle.sin(), 0.005);
    }
    misses.assert_none();
}

#[test]
fn a_stack_of_barrels_stands_and_sleeps() {
    let mut rig = Rig::new();
    rig.fixed(&Shape::plane(), Pose::IDENTITY);
    let barrel = Shape::cylinder(0.45, 0.3).unwrap();
    let place = |layer: usize| at(0.02 * (layer % 2) as f32, 0.45 + 0.9 * layer as f32, 0.0);
    let top = (0..5).map(|layer| rig.dynamic(&barrel, place(layer), |_| {})).max().unwrap();
    rig.step(300);
    let motion = rig.motions[top];
    assert!(motion.pose.position.distance(place(4).position) < 0.025, "{motion:?}");
    assert!(motion.sleeping, "{motion:?}");
}

#[test]
fn a_mesh_lets_a_cylinder_through_from_behind() {
    for (floor, pose) in floors(1.0).into_iter().skip(4) {
        let mut rig = Rig::with(&WorldDesc::default().gravity(Vec3::ZERO));
        rig.fixed(&floor, pose);
        let body = rig.dynamic(&solids()[4], at(0.3, -1.0, 0.4), |spec| {
            spec.linear_velocity = Vec3::Y * 4.0;
        });
        rig.step(30);
        assert!(rig.motions[body].pose.position.y > 0.99, "{:?}", rig.motions[body]);
    }
}
