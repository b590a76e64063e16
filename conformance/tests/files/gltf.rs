//! glTF import, on small scenes whose right answers follow from the specification.

use std::f32::consts::{FRAC_1_SQRT_2, PI};
use std::fs;

use anyphys::prelude::*;
use anyphys::{GltfImport, GltfScene};
use anyphys_conformance::scene::*;
use serde_json::{Value, json};

use crate::{sample, small_world};

/// A node with these physics properties, and with `rest`.
pub(crate) fn node(physics: Value, mut rest: Value) -> Value {
    rest["extensions"] = json!({"KHR_physics_rigid_bodies": physics});
    rest
}

pub(crate) fn document(nodes: Value, shapes: Value, physics: Value) -> Value {
    let extensions =
        json!({"KHR_implicit_shapes": {"shapes": shapes}, "KHR_physics_rigid_bodies": physics});
    json!({"asset": {"version": "2.0"}, "nodes": nodes, "extensions": extensions})
}

/// A document whose one mesh is a square of 2 m facing up, and its buffer.
pub(crate) fn square(nodes: Value, uri: Option<&str>) -> (Value, Vec<u8>) {
    let corners = [[-1.0_f32, 0.0, -1.0], [-1.0, 0.0, 1.0], [1.0, 0.0, -1.0], [1.0, 0.0, 1.0]];
    let document = json!({
        "asset": {"version": "2.0"},
        "nodes": nodes,
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 48}],
        "buffers": [{"byteLength": 48, "uri": uri}],
        "images": [{"uri": "missing.png"}],
    });
    (document, corners.as_flattened().iter().flat_map(|number| number.to_le_bytes()).collect())
}

pub(crate) fn as_glb(json: &[u8], binary: &[u8]) -> Vec<u8> {
    let number = |number: usize| (number as u32).to_le_bytes();
    let json = [json, &b"   "[..json.len().wrapping_neg() % 4]].concat();
    let head =
        [*b"glTF", number(2), number(28 + json.len() + binary.len()), number(json.len()), *b"JSON"];
    [head.as_flattened(), &json, &number(binary.len()), b"BIN\0", binary].concat()
}

pub(crate) fn collider(shape: usize) -> Value {
    json!({"geometry": {"shape": shape}})
}

pub(crate) fn on_each_engine(scene: &GltfScene, check: impl Fn(&mut World, &GltfImport)) {
    for engine in anyphys::engines() {
        eprintln!("on {engine}");
        let mut world = small_world(engine);
        let import = world.import_gltf(scene).unwrap();
        check(&mut world, &import);
    }
}

pub(crate) fn read(document: &Value) -> GltfScene {
    GltfScene::from_bytes(document.to_string().as_bytes()).unwrap()
}

pub(crate) fn height_at(world: &World, x: f32, z: f32) -> Option<f32> {
    let hit = world.cast_ray(Ray::new([x, 50.0, z], -Vec3::Y, 100.0), &QueryFilter::default());
    hit.unwrap().map(|hit| hit.point.y)
}

#[track_caller]
pub(crate) fn assert_near(found: Vec3, expected: [f32; 3], tolerance: f32) {
    assert!(found.distance(expected.into()) <= tolerance, "{found} is not {expected:?}");
}

#[test]
fn the_playground_does_what_its_nodes_say() {
    on_each_engine(&GltfScene::load(sample("playground.gltf")).unwrap(), |world, import| {
        let mut visits = 0;
        for _ in 0..300 {
            let step = world.step(DT).unwrap();
            visits += step
                .events()
                .iter()
                .filter(|event| matches!(event, Event::SensorEntered(_)))
                .count();
        }
        let body = |name| world.body(import.body(name).unwrap()).unwrap();
        assert_eq!(visits, 1);
        assert_near(body("Kiste größer").position(), [0.0, 0.5, 0.0], 0.01);
        assert!(body("ghost").position().y < -100.0);
        assert!((body("trough").position().y).abs() < 0.03);
        assert_near(body("wheel").position(), [0.0, 3.0, 5.0], 0.005);
        assert_near(body("wheel").angular_velocity(), [0.0, 0.0, 2.0], 0.02);
        let decomposes = !world.support(Capability::DynamicMeshes).is_usable();
        assert_eq!(
            import.warnings.iter().any(|warning| warning.contains("decomposed")),
            decomposes
        );
    });
}

#[test]
fn scale_and_hierarchy_place_each_shape() {
    let shapes = json!([
        {"type": "box", "box": {}},
        {"type": "cylinder", "cylinder": {"height": 2, "radiusTop": 0, "radiusBottom": 1}},
        {"type": "capsule", "capsule": {"height": 2, "radiusTop": 0.5, "radiusBottom": 1}},
    ]);
    let nodes = json!([
        {"children": [1], "translation": [10, 0, 0], "scale": [2, 2, 2], "rotation": [0, 0, FRAC_1_SQRT_2, FRAC_1_SQRT_2]},
        node(json!({"collider": collider(0)}), json!({"translation": [1, 0, 0], "scale": [3, -1, 1]})),
        node(json!({"collider": collider(1)}), json!({"scale": [1, -1, 1]})),
        node(json!({"collider": collider(2)}), json!({"matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 20, 0, 0, 1]})),
        node(json!({"collider": collider(0)}), json!({"translation": [30, 0, 0], "scale": [0, 0, 0]})),
    ]);
    let scene = read(&document(nodes, shapes, json!({})));
    assert!(matches!(scene.warnings(), [warning] if warning.contains("nodes[3]: a tapered")));
    on_each_engine(&scene, |world, _| {
        // A box 6 m long, stood up, with its centre at a height of 2 m.
        assert!((height_at(world, 10.9, 0.9).unwrap() - 5.0).abs() < 1e-3);
        assert_eq!(height_at(world, 11.1, 0.0), None);
        // A negative scale does not turn a cone over.
        assert!(height_at(world, 0.5, 0.0).unwrap().abs() < 1e-3);
        assert!((height_at(world, 20.0, 0.0).unwrap() - 1.5).abs() < 1e-3);
        assert_eq!(height_at(world, 30.0, 0.0), None);
    });
}

#[test]
fn motion_is_in_the_nodes_frame_and_zero_means_infinite() {
    let moving =
        |motion: Value, rest| node(json!({"motion": motion, "collider": collider(0)}), rest);
    let nodes = json!([
        moving(
            json!({"linearVelocity": [1, 0, 0], "gravityFactor": 0, "mass": 3}),
            json!({"rotation": [0, FRAC_1_SQRT_2, 0, FRAC_1_SQRT_2], "children": [1]})
        ),
        moving(json!({"mass": 0, "angularVelocity": [0, 1, 0]}), json!({"translation": [0, 9, 0]})),
        moving(
            json!({"inertiaDiagonal": [0, 0, 0], "centerOfMass": [1, 0, 0]}),
            json!({"translation": [9, 0, 0], "scale": [2, 2, 2]})
        ),
        moving(
            json!({"isKinematic": true, "linearVelocity": [0, 2, 0]}),
            json!({"translation": [-9, 0, 0]})
        ),
    ]);
    on_each_engine(
        &read(&document(nodes, json!([{"type": "sphere"}]), json!({}))),
        |world, import| {
            let ids: Vec<_> = import.bodies.iter().map(|body| body.body).collect();
            assert_near(world.body(ids[2]).unwrap().world_center_of_mass(), [11.0, 0.0, 0.0], 1e-5);
            world.body_mut(ids[2]).unwrap().apply_angular_impulse([9.0; 3]).unwrap();
            run_for(world, 1.0).unwrap();
            let body = |index: usize| world.body(ids[index]).unwrap();
            assert_eq!(body(0).mass(), 3.0);
            assert_near(body(0).position(), [0.0, 0.0, -1.0], 1e-3);
            assert_near(body(1).position(), [0.0, 9.0, 0.0], 1e-3);
            assert_near(body(1).angular_velocity(), [0.0, 1.0, 0.0], 1e-3);
            assert_near(body(2).angular_velocity(), [0.0; 3], 1e-6);
            assert!((body(2).mass() - 4000.0 * PI / 3.0).abs() < 0.1);
            assert_near(body(3).position(), [-9.0, 2.0, 0.0], 1e-3);
        },
    );
}

#[test]
fn combine_rules_rank_as_gltf_says() {
    let cases = [
        ("average", "maximum", 0.5),
        ("minimum", "maximum", 0.2),
        ("maximum", "multiply", 0.8),
        ("minimum", "multiply", 0.2),
    ];
    for (first, second, expected) in cases {
        let with = |material: usize| json!({"geometry": {"shape": 0}, "physicsMaterial": material});
        let nodes = json!([
            node(json!({"collider": with(0), "motion": {}}), json!({})),
            node(json!({"collider": with(1)}), json!({}))
        ]);
        let materials = json!({"physicsMaterials": [
            {"restitution": 0.2, "restitutionCombine": first},
            {"restitution": 0.8, "restitutionCombine": second},
        ]});
        let scene = read(&document(nodes, json!([{"type": "sphere"}]), materials));
        assert_eq!(scene.warnings(), [""; 0]);
        on_each_engine(&scene, |world, _| {
            let materials: Vec<_> = world.colliders().map(|collider| collider.material()).collect();
            assert_eq!(
                materials[0].restitution_with(&materials[1]),
                expected,
                "{first} and {second}"
            );
        });
    }
}

#[test]
fn a_file_without_physics_is_a_level_however_it_is_saved() {
    let nodes =
        json!([{"mesh": 0, "translation": [0, 1, 0], "scale": [-3, 1, 3], "name": "Böden 床"}]);
    let (beside, buffer) = square(nodes.clone(), Some("data/b%C3%B6den%20.bin"));
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("data")).unwrap();
    fs::write(folder.path().join("data/böden .bin"), &buffer).unwrap();
    let windows = format!("\u{feff}{beside:#}").replace('\n', "\r\n");
    fs::write(folder.path().join("关卡.gltf"), windows).unwrap();
    let files = [("data/böden .bin".to_owned(), buffer.clone())];
    let scenes = [
        GltfScene::load(folder.path().join("关卡.gltf")),
        GltfScene::from_bytes_with_files(beside.to_string().as_bytes(), &files),
        GltfScene::from_bytes(&as_glb(square(nodes, None).0.to_string().as_bytes(), &buffer)),
    ];
    for scene in scenes {
        on_each_engine(&scene.unwrap(), |world, import| {
            assert!(import.body("Böden 床").is_some());
            // Both triangles of the mirrored strip still face up.
            let balls =
                [-2.0, 2.0].map(|place| add_ball(world, 0.5, [place, 2.0, -place]).unwrap());
            run_for(world, 1.0).unwrap();
            for ball in balls {
                assert!((position_of(world, ball).unwrap().y - 1.5).abs() < 0.005);
            }
        });
    }
}

#[test]
fn filters_take_any_shared_system() {
    let cases = [
        (json!({"collideWithSystems": ["b", "c"]}), true),
        (json!({"collideWithSystems": ["c"]}), false),
        (json!({"notCollideWithSystems": ["b"]}), false),
        (json!({"notCollideWithSystems": ["c"]}), true),
    ];
    for (floor, rests) in cases {
        let with = |filter: usize| json!({"geometry": {"shape": 0}, "collisionFilter": filter});
        let nodes = json!([
            node(json!({"collider": with(0)}), json!({})),
            node(
                json!({"collider": with(1), "motion": {}}),
                json!({"name": "crate", "translation": [0, 1, 0]})
            ),
        ]);
        let filters = json!({"collisionFilters": [floor, {"collisionSystems": ["a", "b"]}]});
        on_each_engine(
            &read(&document(nodes, json!([{"type": "box"}]), filters)),
            |world, import| {
                run_for(world, 0.5).unwrap();
                assert_eq!(
                    position_of(world, import.body("crate").unwrap()).unwrap().y > 0.99,
                    rests
                );
            },
        );
    }
}

#[test]
fn decimal_indices_and_a_listed_child_have_their_plain_meaning() {
    let part = json!({"collider": {"geometry": {"shape": 0.0}}});
    let nodes = json!([{"children": [1.0], "translation": [0, 2, 0]}, node(part.clone(), json!({})), node(part, json!({"name": "spare"}))]);
    let mut file = document(nodes, json!([{"type": "box"}]), json!({}));
    file["scenes"] = json!([{"nodes": [1, 0.0]}]);
    let scene = read(&file);
    assert!(matches!(scene.warnings(), [warning] if warning.starts_with("nodes[2] \"spare\": ")));
    on_each_engine(&scene, |world, _| {
        assert!(
            world.body_count() == 1 && (height_at(world, 0.0, 0.0).unwrap() - 2.5).abs() < 1e-3
        );
    });
}
