//! glTF's meshes: flat, double-sided, instanced, deformed and compressed.

use anyphys::GltfScene;
use anyphys::prelude::*;
use anyphys_conformance::scene::*;
use serde_json::{Value, json};

use crate::gltf::{as_glb, height_at, node, on_each_engine, square};
use crate::sample;

/// A document whose mesh is a square of 2 m facing up, and its buffer.
struct File(Value, Vec<u8>);

impl File {
    fn new(nodes: Value) -> Self {
        let (document, buffer) = square(nodes, None);
        Self(document, buffer)
    }

    /// Adds an accessor of floats, and returns its index.
    fn floats(&mut self, kind: &str, width: usize, numbers: &[f32]) -> usize {
        let view =
            json!({"buffer": 0, "byteOffset": self.1.len(), "byteLength": 4 * numbers.len()});
        self.1.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
        self.0["bufferViews"].as_array_mut().unwrap().push(view);
        let accessors = self.0["accessors"].as_array_mut().unwrap();
        let index = accessors.len();
        accessors.push(json!({"bufferView": index, "componentType": 5126, "count": numbers.len() / width, "type": kind}));
        index
    }

    fn primitive(&mut self) -> &mut Value {
        &mut self.0["meshes"][0]["primitives"][0]
    }

    fn scene(&self) -> GltfScene {
        GltfScene::from_bytes(&as_glb(self.0.to_string().as_bytes(), &self.1)).unwrap()
    }
}

/// Balls that are dropped at each `[x, z]` rest on a floor at that height, or with `None` find none.
#[track_caller]
fn assert_floors(scene: &GltfScene, floors: &[([f32; 2], Option<f32>)]) {
    on_each_engine(scene, |world, _| {
        let drop = |&([x, z], floor): &([f32; 2], Option<f32>)| {
            add_ball(world, 0.1, [x, floor.unwrap_or(2.0) + 0.5, z]).unwrap()
        };
        let balls: Vec<_> = floors.iter().map(drop).collect();
        run_for(world, 1.0).unwrap();
        for (ball, (place, floor)) in balls.into_iter().zip(floors) {
            let bottom = position_of(world, ball).unwrap().y - 0.1;
            assert!(
                floor.map_or(bottom < -2.0, |floor| (bottom - floor).abs() < 0.006),
                "{bottom} at {place:?}"
            );
        }
    });
}

fn own_mesh(as_hull: bool) -> Value {
    json!({"geometry": {"node": 0, "convexHull": as_hull}})
}

#[test]
fn a_flat_hull_or_a_flattened_shape_is_a_floor() {
    for scale in [[1.0, 1.0, 1.0], [500.0, 0.0, 1.0], [-2.0, 0.0, 1.0]] {
        for (as_hull, motion) in
            [(true, json!(null)), (false, json!(null)), (true, json!({"isKinematic": true}))]
        {
            let physics = json!({"collider": own_mesh(as_hull), "motion": motion});
            let file = File::new(json!([node(
                physics,
                json!({"mesh": 0, "translation": [0, 1, 0], "scale": scale})
            )]));
            assert_floors(&file.scene(), &[([0.8, 0.7], Some(1.0)), ([0.0, 1.3], None)]);
        }
    }
    for kind in ["box", "cylinder", "sphere"] {
        // Turned, its own Z is the level one.
        let rest = json!({"scale": [8, 8, 0], "rotation": [0.5_f32.sqrt(), 0, 0, 0.5_f32.sqrt()]});
        let mut file =
            File::new(json!([node(json!({"collider": {"geometry": {"shape": 0}}}), rest)]));
        file.0["extensions"] = json!({"KHR_implicit_shapes": {"shapes": [{"type": kind}]}});
        assert_floors(&file.scene(), &[([0.3, 0.2], Some(0.0))]);
    }
    let card = node(
        json!({"collider": own_mesh(true), "motion": {}}),
        json!({"mesh": 0, "translation": [0, 1, 0], "name": "card"}),
    );
    on_each_engine(&File::new(json!([card])).scene(), |world, import| {
        add_floor(world).unwrap();
        run_for(world, 1.5).unwrap();
        assert!(position_of(world, import.body("card").unwrap()).unwrap().y.abs() < 0.006);
    });
}

#[test]
fn only_a_double_sided_primitive_stops_a_body_from_behind() {
    let mut file = File::new(json!([{"mesh": 0, "rotation": [1, 0, 0, 0]}]));
    let beside = file.floats("VEC3", 3, &[4., 0., -1., 4., 0., 1., 6., 0., -1., 6., 0., 1.]);
    let second = json!({"attributes": {"POSITION": beside}, "mode": 5, "material": 0});
    file.0["meshes"][0]["primitives"].as_array_mut().unwrap().push(second);
    file.0["materials"] = json!([{"doubleSided": true}]);
    assert_floors(&file.scene(), &[([0.3, 0.1], None), ([5.3, 0.1], Some(0.0))]);
}

#[test]
fn tiny_scales_that_differ_give_shapes_that_differ() {
    let at = |x: f32, scale: f32| json!({"mesh": 0, "translation": [x, 0, 0], "scale": [1e-5, scale, 1e-5]});
    let mut file = File::new(json!([at(0.0, 1.0e-5), at(5.0, 1.2e-5)]));
    let corners = [-1., 1., -1., -1., 1., 1., 1., 1., -1., 1., 1., 1.].map(|it| it * 1e5);
    file.primitive()["attributes"]["POSITION"] = json!(file.floats("VEC3", 3, &corners));
    assert_floors(&file.scene(), &[([0.3, 0.1], Some(1.0)), ([5.3, 0.1], Some(1.2))]);
}

#[test]
fn only_the_instances_of_a_node_exist() {
    for physics in [
        json!(null),
        json!({"collider": own_mesh(false)}),
        json!({"collider": own_mesh(true), "motion": {"isKinematic": true}}),
    ] {
        let mut file =
            File::new(json!([node(physics, json!({"mesh": 0, "translation": [0, 1, 0]}))]));
        let attributes = json!({
            "TRANSLATION": file.floats("VEC3", 3, &[5., 0., 0., 0., 1., 10.]),
            "SCALE": file.floats("VEC3", 3, &[1., 1., 1., 4., 1., 1.]),
        });
        file.0["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"] =
            json!({"attributes": attributes});
        assert_floors(
            &file.scene(),
            &[([0.3, 0.1], None), ([5.3, 0.1], Some(1.0)), ([3.5, 10.2], Some(2.0))],
        );
    }
}

#[test]
fn a_mesh_is_where_its_skin_and_morph_weights_put_it() {
    let skinned = json!({"mesh": 0, "skin": 0, "weights": [0.5], "translation": [9, 9, 9], "scale": [0.01, 0.01, 0.01]});
    let mut file =
        File::new(json!([skinned, {"translation": [0, 1, 0]}, {"translation": [0, 4, 0]}]));
    file.primitive()["attributes"]["JOINTS_0"] =
        json!(file.floats("VEC4", 4, &[0., 1., 0., 0.].repeat(4)));
    file.primitive()["attributes"]["WEIGHTS_0"] =
        json!(file.floats("VEC4", 4, &[0.75, 0.25, 0., 0.].repeat(4)));
    file.primitive()["targets"] =
        json!([{"POSITION": file.floats("VEC3", 3, &[0., 0.4, 0.].repeat(4))}]);
    let bind = |height: f32| [1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1., 0., 0., -height, 0., 1.];
    let binds = file.floats("MAT4", 16, &[bind(0.0), bind(2.0)].concat());
    file.0["skins"] = json!([{"joints": [1, 2], "inverseBindMatrices": binds}]);
    assert_floors(
        &file.scene(),
        &[([0.3, 0.1], Some(0.5 * 0.4 + 0.75 * 1.0 + 0.25 * (4.0 - 2.0)))],
    );
}

#[test]
fn a_trigger_with_a_mesh_is_the_volume_inside_it() {
    // Two closed tetrahedra, 10 m apart.
    let corners = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z].map(|corner| corner * 4.0);
    let faces = [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3];
    let points = [0.0, 10.0].map(|x| faces.map(|at| (corners[at] + Vec3::X * x).to_array()));
    for count in [1, 2] {
        let mut file =
            File::new(json!([node(json!({"trigger": own_mesh(false)}), json!({"mesh": 0}))]));
        let positions = file.floats("VEC3", 3, points[..count].as_flattened().as_flattened());
        *file.primitive() = json!({"attributes": {"POSITION": positions}});
        on_each_engine(&file.scene(), |world, _| {
            for (x, is_inside) in [(0.8, true), (7.0, false), (10.8, count == 2)] {
                let speck = dynamic_at([x, 0.8, 0.8], ball(0.05).unwrap()).gravity_scale(0.0);
                world.create_body(speck).unwrap();
                let step = world.step(DT).unwrap();
                assert_eq!(
                    step.events().iter().any(|it| matches!(it, Event::SensorEntered(_))),
                    is_inside
                );
            }
        });
    }
}

/// `hills.glb` has ground of `y = 0.5 sin x cos z` with vertices every 0.5 m, and four steps that
/// share a mesh. The others are what gltfpack and glTF-Transform made of it.
#[test]
fn a_level_is_the_same_however_it_is_packed() {
    for name in [
        "hills",
        "hills-quantized",
        "hills-meshopt",
        "hills-meshopt-1",
        "hills-instanced",
        "hills-draco",
    ] {
        let scene = GltfScene::load(sample(&format!("{name}.glb"))).unwrap();
        on_each_engine(&scene, |world, _| {
            let ground = [(-2.0_f32, 1.5_f32), (0.5, -0.5), (1.5, 0.0)]
                .map(|(x, z)| (x, z, 0.5 * x.sin() * z.cos()));
            let steps = [1.0, 2.0, 3.0, 4.0].map(|step| (3.0 + step, 0.1, 0.25 * step));
            for (x, z, height) in ground.into_iter().chain(steps) {
                assert!(
                    (height_at(world, x, z).unwrap() - height).abs() < 0.002,
                    "{name} at {x}, {z}"
                );
            }
        });
    }
}
