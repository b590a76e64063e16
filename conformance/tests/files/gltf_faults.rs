//! glTF files that must be refused.

use std::fs;

use anyphys::GltfScene;
use serde_json::{Value, json};

use crate::gltf::{as_glb, document, node, square};
use crate::{assert_refused, some_world};

fn read(document: &Value) -> anyphys::Result<GltfScene> {
    GltfScene::from_bytes(document.to_string().as_bytes())
}

#[test]
fn the_nodes_must_form_trees() {
    let with = |nodes| read(&document(nodes, json!([]), json!({})));
    assert_refused(with(json!([{"children": [1]}, {"children": [0]}])), &["nodes[0]", "cycle"]);
    assert_refused(with(json!([{"children": [0]}])), &["nodes[0]", "cycle"]);
    assert_refused(
        with(json!([{"children": [2]}, {"children": [2]}, {}])),
        &["nodes[1]", "another parent"],
    );
    assert_refused(with(json!([{"children": [7]}])), &["nodes[0]", "7"]);
    let deep: Vec<_> =
        (1..50_000).map(|child| json!({"children": [child]})).chain([json!({})]).collect();
    assert_eq!(with(deep.into()).unwrap().body_count(), 0);
}

#[test]
fn values_pass_the_checks_of_calls() {
    let with = |physics, shape| {
        read(&document(json!([node(physics, json!({}))]), json!([shape]), json!({})))
    };
    let (ball, collider) = (json!({"type": "sphere"}), json!({"geometry": {"shape": 0}}));
    let flat = json!({"type": "sphere", "sphere": {"radius": 0}});
    assert_refused(with(json!({"collider": collider}), flat), &["nodes[0]", "shapes[0]", "radius"]);
    assert_refused(
        with(json!({"motion": {"mass": -2}}), ball.clone()),
        &["nodes[0]", "mass", "-2"],
    );
    assert_refused(
        with(json!({"motion": {"mass": "heavy"}}), ball.clone()),
        &["nodes[0]", "motion.mass"],
    );
    assert_refused(
        with(json!({"collider": {"geometry": {"shape": 4}}}), ball),
        &["nodes[0]", "shape", "4"],
    );
}

#[test]
fn a_refused_import_leaves_the_world_as_it_was() {
    let at = |x: f32| node(json!({"motion": {}}), json!({"translation": [x, 0, 0]}));
    let scene = read(&document(json!([at(0.0), at(1e6)]), json!([]), json!({}))).unwrap();
    let mut world = some_world();
    assert_refused(world.import_gltf(&scene), &["nodes[1]", "extent"]);
    assert_eq!(world.state_hash(), some_world().state_hash());
}

#[test]
fn buffers_come_only_from_beside_or_below() {
    let folder = tempfile::tempdir().unwrap();
    let (inner, secret) = (folder.path().join("level"), folder.path().join("secret.bin"));
    fs::create_dir(&inner).unwrap();
    fs::write(&secret, square(json!([]), None).1).unwrap();
    let absolute = secret.display().to_string();
    let mut uris = vec![
        "../secret.bin",
        "%2e%2e%2fsecret.bin",
        "..\\secret.bin",
        &absolute,
        "https://example.invalid/a.bin",
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&secret, inner.join("link.bin")).unwrap();
        uris.push("link.bin");
    }
    for uri in uris {
        fs::write(inner.join("a.gltf"), square(json!([{"mesh": 0}]), Some(uri)).0.to_string())
            .unwrap();
        assert_refused(
            GltfScene::load(inner.join("a.gltf")),
            &["a.gltf", "buffers[0]", "beside or below"],
        );
    }
}

#[test]
fn counts_are_checked_before_anything_is_allocated() {
    let with = |change: fn(&mut Value)| {
        let (mut document, buffer) = square(json!([{"mesh": 0}]), None);
        change(&mut document);
        GltfScene::from_bytes(&as_glb(document.to_string().as_bytes(), &buffer))
    };
    assert_refused(
        with(|file| file["accessors"][0]["count"] = json!(5)),
        &["accessors[0]", "count", "5"],
    );
    assert_refused(
        with(|file| file["accessors"][0]["count"] = json!(u32::MAX)),
        &["accessors[0]", "48000000"],
    );
    assert_refused(
        with(|file| file["bufferViews"][0]["byteOffset"] = json!(u32::MAX)),
        &["bufferViews[0]", "beyond"],
    );
    assert_refused(
        with(|file| {
            let draco = json!({"bufferView": 0, "attributes": {"POSITION": 0}});
            file["meshes"][0]["primitives"][0]["extensions"] =
                json!({"KHR_draco_mesh_compression": draco});
        }),
        &["primitives[0]", "Draco"],
    );
    assert_refused(
        with(|file| {
            let packed = json!({"buffer": 0, "byteLength": 48, "byteStride": 12, "count": u32::MAX, "mode": "ATTRIBUTES"});
            file["bufferViews"][0]["extensions"] = json!({"EXT_meshopt_compression": packed});
        }),
        &["buffers", "512"],
    );
    assert_refused(with(|file| file["nodes"][0]["mesh"] = json!(0.5)), &["nodes[0].mesh", "whole"]);
    assert_refused(with(|file| file["asset"]["version"] = json!("3.0")), &["asset.version"]);
    assert_refused(GltfScene::from_bytes(&as_glb(b"{}", &[])[..21]), &["byte 21", "cut short"]);
}
