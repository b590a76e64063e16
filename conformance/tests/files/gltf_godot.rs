//! The OMI extensions, as Godot writes them and as their specification has them.

use anyphys::prelude::*;
use anyphys_conformance::scene::*;
use serde_json::{Value, json};

use crate::gltf::{assert_near, height_at, on_each_engine, read};

fn body(physics: Value, mut rest: Value) -> Value {
    rest["extensions"] = json!({"OMI_physics_body": physics});
    rest
}

fn file(nodes: Value, shapes: Value) -> Value {
    json!({"asset": {"version": "2.0"}, "nodes": nodes, "extensions": {"OMI_physics_shape": {"shapes": shapes}}})
}

#[test]
fn a_capsule_with_one_radius_includes_its_caps() {
    let cases = [
        (json!({"type": "capsule", "capsule": {"radius": 0.5, "height": 3}}), 1.5),
        (
            json!({"type": "capsule", "capsule": {"radiusTop": 0.5, "radiusBottom": 0.5, "height": 3}}),
            2.0,
        ),
        (json!({"type": "capsule"}), 1.0),
        (json!({"type": "cylinder", "cylinder": {"radius": 2}}), 1.0),
        (json!({"type": "box", "size": [1, 5, 1]}), 2.5),
    ];
    for (shape, top) in cases {
        let nodes = json!([body(json!({"collider": {"shape": 0}}), json!({}))]);
        on_each_engine(&read(&file(nodes, json!([shape]))), |world, _| {
            assert!((height_at(world, 0.0, 0.0).unwrap() - top).abs() < 1e-3, "{shape}");
        });
    }
}

#[test]
fn bodies_and_areas_take_the_shapes_under_them() {
    let shape = |role: &str| body(json!({role: {"shape": 0, "physicsMaterial": -1}}), json!({}));
    let motion =
        json!({"type": "dynamic", "inertiaDiagonal": [0, 0, 0], "linearVelocity": [0, -1, 0]});
    let nodes = json!([
        body(json!({"motion": {"type": "static"}}), json!({"name": "floor", "children": [1]})),
        shape("collider"),
        body(json!({"motion": motion}), json!({"name": "crate", "children": [3], "translation": [0, 4, 0], "rotation": [1, 0, 0, 0]})),
        shape("collider"),
        body(json!({"trigger": {"nodes": [5]}}), json!({"name": "area", "children": [5], "translation": [0, 2.2, 0]})),
        shape("trigger"),
        {"name": "old", "children": [7], "translation": [0, 5.5, 0], "extensions": {"OMI_physics_body": {"type": "rigid", "mass": 0.5}}},
        {"extensions": {"OMI_collider": {"collider": 0}}},
    ]);
    let scene = read(&file(nodes, json!([{"type": "box"}])));
    assert_eq!(scene.warnings(), [""; 0]);
    on_each_engine(&scene, |world, import| {
        let [floor, falling, area, old] =
            ["floor", "crate", "area", "old"].map(|name| import.body(name).unwrap());
        let view = |id| world.body(id).unwrap();
        assert_eq!((world.body_count(), view(floor).kind()), (4, BodyKind::Fixed));
        assert_eq!([view(falling).mass(), view(old).mass()], [1.0, 0.5]);
        assert_near(view(falling).linear_velocity(), [0.0, -1.0, 0.0], 1e-5);
        assert!(world.collider(view(area).colliders()[0]).unwrap().is_sensor());
        run_for(world, 2.0).unwrap();
        assert_near(position_of(world, old).unwrap(), [0.0, 2.0, 0.0], 0.03);
    });
}

#[test]
fn a_stiffness_is_a_spring_unless_it_is_the_bias_that_godot_writes() {
    for (generator, sag) in [("Godot Engine v4.4", 0.0), ("by hand", 0.01 * GRAVITY / 0.5)] {
        let nodes = json!([
            {"extensions": {"OMI_physics_joint": {"connectedNode": 1, "joint": 0}}},
            body(json!({"motion": {"type": "dynamic", "mass": 0.01}}), json!({"name": "bead"})),
        ]);
        let mut file = file(nodes, json!([]));
        let limit =
            json!({"linearAxes": [0, 1, 2], "min": 0, "max": 0, "stiffness": 0.5, "damping": 0.15});
        file["extensions"]["OMI_physics_joint"] = json!({"physicsJoints": [{"limits": [limit]}]});
        file["asset"]["generator"] = json!(generator);
        on_each_engine(&read(&file), |world, import| {
            run_for(world, 2.0).unwrap();
            assert_near(
                position_of(world, import.body("bead").unwrap()).unwrap(),
                [0.0, -sag, 0.0],
                0.01,
            );
        });
    }
}
