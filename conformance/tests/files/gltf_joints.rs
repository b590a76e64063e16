//! The limits and drives of glTF's joints.

use anyphys::GltfScene;
use anyphys::prelude::*;
use anyphys_conformance::scene::*;
use serde_json::{Value, json};

use crate::gltf::{assert_near, collider, document, node, on_each_engine, read};

#[test]
fn limits_and_drives_hold_a_body_where_statics_says() {
    let locked = |linear: Value| {
        [
            json!({"linearAxes": linear, "min": 0, "max": 0}),
            json!({"angularAxes": [0, 1, 2], "min": 0, "max": 0}),
        ]
    };
    let drive = |mode| json!([{"type": "linear", "mode": mode, "axis": 1, "positionTarget": 1, "stiffness": 50, "damping": 20}]);
    let soft = json!({"linearAxes": [1], "min": -0.5, "stiffness": 100, "damping": 30});
    let cases = [
        (json!({"limits": locked(json!([0, 1, 2]))}), 0.0),
        (json!({"limits": [{"linearAxes": [0, 1, 2], "max": 1.5}]}), -1.5),
        (json!({"limits": [{"linearAxes": [1], "min": -0.5}]}), -0.5),
        (
            json!({"limits": [{"linearAxes": [1], "min": -0.5, "stiffness": 100, "damping": 30}]}),
            -0.5 - 2.0 * GRAVITY / 100.0,
        ),
        (
            json!({"limits": [{"linearAxes": [1], "min": -0.5}, {"linearAxes": [1], "max": 1}]}),
            -0.5,
        ),
        (
            json!({"limits": [{"linearAxes": [1], "min": -0.3}, {"linearAxes": [1], "min": -2, "max": 1}]}),
            -0.3,
        ),
        (json!({"limits": [soft.clone(), {"linearAxes": [1], "min": -0.6}]}), -0.6),
        (json!({"limits": [{"linearAxes": [1], "min": -2}, soft]}), -0.5 - 2.0 * GRAVITY / 100.0),
        (json!({"limits": [{"linearAxes": [0, 1], "max": 0.7}]}), -0.7),
        (
            json!({"limits": locked(json!([0, 2])), "drives": drive("force")}),
            1.0 - 2.0 * GRAVITY / 50.0,
        ),
        (
            json!({"limits": locked(json!([0, 2])), "drives": drive("acceleration")}),
            1.0 - GRAVITY / 50.0,
        ),
    ];
    for (joint, height) in cases {
        let nodes = json!([
            node(json!({"joint": {"connectedNode": 1, "joint": 0}}), json!({})),
            node(json!({"motion": {"mass": 2}, "collider": collider(0)}), json!({"name": "load"})),
        ]);
        let scene =
            read(&document(nodes, json!([{"type": "box"}]), json!({"physicsJoints": [joint]})));
        on_each_engine(&scene, |world, import| {
            let load = import.body("load").unwrap();
            world.body_mut(load).unwrap().set_can_sleep(false).unwrap();
            run_for(world, 4.0).unwrap();
            assert_near(position_of(world, load).unwrap(), [0.0, height, 0.0], 0.02);
        });
    }
}

#[test]
fn one_free_rotation_is_a_hinge_about_that_axis() {
    for (axis, others) in [(0, [1, 2]), (1, [0, 2]), (2, [0, 1])] {
        let joint = json!({"limits": [
            {"linearAxes": [0, 1, 2], "min": 0, "max": 0},
            {"angularAxes": others, "min": 0, "max": 0},
            {"angularAxes": [axis], "min": -0.1, "max": 0.5},
        ]});
        let nodes = json!([
            node(json!({"joint": {"connectedNode": 1, "joint": 0}}), json!({"name": "pin"})),
            node(json!({"motion": {"mass": 2}, "collider": collider(0)}), json!({"name": "flap"})),
        ]);
        let scene =
            read(&document(nodes, json!([{"type": "box"}]), json!({"physicsJoints": [joint]})));
        on_each_engine(&scene, |world, import| {
            let motor = Motor::to_position(1.0, Spring::new(2.0, 1.0)).max_effort(5.0);
            world.joint_mut(import.joint("pin").unwrap()).unwrap().set_motor(Some(motor)).unwrap();
            run_for(world, 2.0).unwrap();
            let turn = world.body(import.body("flap").unwrap()).unwrap().rotation();
            assert_near(turn.to_scaled_axis(), (Vec3::AXES[axis] * 0.5).into(), 0.02);
        });
    }
}

/// A cube of 2 kg named "load", jointed to the origin.
fn jointed(joint: Value, position: [f32; 3], velocity: [f32; 3]) -> GltfScene {
    let body = json!({"motion": {"mass": 2, "linearVelocity": velocity}, "collider": collider(0)});
    let nodes = json!([
        node(json!({"joint": {"connectedNode": 1, "joint": 0}}), json!({})),
        node(body, json!({"name": "load", "translation": position})),
    ]);
    read(&document(nodes, json!([{"type": "box"}]), json!({"physicsJoints": [joint]})))
}

fn ends_at(scene: &GltfScene, seconds: f32, expected: [f32; 3], tolerance: f32) {
    on_each_engine(scene, |world, import| {
        run_for(world, seconds).unwrap();
        assert_near(position_of(world, import.body("load").unwrap()).unwrap(), expected, tolerance);
    });
}

#[test]
fn a_drive_without_stiffness_pulls_only_toward_its_velocity() {
    let limits = json!([{"linearAxes": [1, 2], "max": 0}, {"angularAxes": [0, 1, 2], "max": 0}]);
    for (mode, damping, lag) in [
        ("force", 8.0, 0.25),
        ("force", 1e7, 0.0),
        ("force", 3e38, 0.0),
        ("acceleration", 4.0, 0.25),
        ("acceleration", 1e5, 0.0),
    ] {
        let drive = json!({"type": "linear", "mode": mode, "axis": 0, "velocityTarget": 2, "damping": damping});
        // It falls behind by the time that its speed takes to settle: mass over damping.
        let scene = jointed(json!({"limits": limits, "drives": [drive]}), [0.0; 3], [0.0; 3]);
        ends_at(&scene, 4.0, [2.0 * (4.0 - lag), 0.0, 0.0], 0.05);
    }
}

#[test]
fn a_distance_on_two_axes_is_one_from_the_third() {
    let (ring, level) = (
        json!({"linearAxes": [0, 2], "min": 2, "max": 2}),
        json!({"linearAxes": [1], "min": 0, "max": 0}),
    );
    let (start, speed) = ([2.0, 0.0, 0.0], [0.0, 0.0, -std::f32::consts::PI]);
    ends_at(&jointed(json!({"limits": [ring, level]}), start, speed), 1.0, [0.0, 0.0, -2.0], 0.05);
    // On a free axis it falls as well.
    ends_at(
        &jointed(json!({"limits": [ring]}), start, speed),
        1.0,
        [0.0, -GRAVITY / 2.0, -2.0],
        0.12,
    );
    let hole = json!({"limits": [{"linearAxes": [0, 2], "min": 1}, level]});
    ends_at(&jointed(hole, start, [-1.0, 0.0, 0.0]), 2.0, [1.0, 0.0, 0.0], 0.02);
}

#[test]
fn a_joint_in_a_fixed_compound_keeps_all_its_parts_from_colliding() {
    for (collide, height) in [(false, -3.0), (true, -1.0)] {
        let part = |rest| node(json!({"collider": collider(0)}), rest);
        let joint = json!({"connectedNode": 4, "joint": 0, "enableCollision": collide});
        let nodes = json!([
            part(json!({"children": [1, 2], "translation": [5, 0, 0]})),
            part(json!({"translation": [-5, -2, 0]})),
            part(json!({"children": [3], "translation": [0, 2, 0]})),
            node(json!({"joint": joint}), json!({"translation": [-5, -2, 0]})),
            node(json!({"motion": {}, "collider": collider(0)}), json!({"name": "load"})),
            part(json!({"translation": [0, -4, 0]})),
        ]);
        let rail = json!({"limits": [{"linearAxes": [0, 2], "max": 0}, {"angularAxes": [0, 1, 2], "max": 0}]});
        let file = document(nodes, json!([{"type": "box"}]), json!({"physicsJoints": [rail]}));
        ends_at(&read(&file), 2.0, [0.0, height, 0.0], 0.01);
    }
}
