//! Snapshots in both forms.

use std::fs;

use anyphys::prelude::*;
use anyphys::{Decomposition, Snapshot};
use anyphys_conformance::scenarios::Yard;
use anyphys_conformance::scene::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::{assert_refused, some_world};

fn yard() -> World {
    let mut world = some_world();
    Yard::build(&mut world).unwrap().play_until(&mut world, 115).unwrap();
    world
}

fn one_ball() -> Value {
    let mut world = some_world();
    add_ball(&mut world, 0.5, Vec3::ZERO).unwrap();
    serde_json::from_str(&world.snapshot().to_json().unwrap()).unwrap()
}

fn open(document: &Value) -> anyphys::Result<World> {
    World::from_snapshot(some_world().engine(), &Snapshot::from_json(&document.to_string())?)
}

fn random_shape(random: &mut Random) -> anyphys::Result<Shape> {
    let size = random.vector(0.1..1.0);
    let shape = match random.index(7) {
        0 => Shape::cuboid(size)?,
        1 => Shape::capsule(size.x, size.y)?,
        2 => Shape::cylinder(size.x, size.y)?,
        3 => Shape::cone(size.x, size.y)?,
        4 => Shape::convex_hull((0..300).map(|_| random.direction() * size))?,
        5 => Shape::sphere(0.5)?.scaled(size)?,
        _ => {
            let part = random_shape(random)?;
            Shape::compound([
                (Pose::new(size, random.rotation()), part.clone()),
                (Pose::IDENTITY, part),
            ])?
        }
    };
    if random.chance(0.2) { shape.with_center_of_mass_offset(size * 0.1) } else { Ok(shape) }
}

fn random_world(seed: u64) -> anyphys::Result<World> {
    let (mut world, mut random) = (some_world(), Random::new(seed));
    let heights: Vec<_> = (0..12).map(|_| random.number(-0.2..0.2)).collect();
    let ground = Shape::height_field_with_holes([4, 3], [3.0, 4.0], heights, [11])?;
    world.create_body(fixed_at([-4.0, -2.0, -4.0], ground))?;
    let mut bodies = Vec::new();
    for _ in 0..12 {
        let kind =
            [BodyKind::Fixed, BodyKind::Kinematic, BodyKind::Dynamic][random.index(4).min(2)];
        let collider = ColliderDesc::new(&random_shape(&mut random)?)
            .friction(random.number(0.0..2.0))
            .sensor(random.chance(0.2))
            .contact_events(true);
        let desc = BodyDesc::new(kind)
            .pose(Pose::new(random.vector(-2.0..2.0), random.rotation()))
            .collider(collider)
            .linear_velocity(random.vector(-1.0..1.0))
            .locks(AxisLocks::from_bits_truncate(random.index(64) as u8))
            .enabled(random.chance(0.9))
            .user_data(u64::MAX - random.index(9) as u64);
        bodies.push(world.create_body(desc)?);
        if random.chance(0.3) {
            world.step(DT)?;
            world.remove_body(bodies.swap_remove(random.index(bodies.len())))?;
        }
    }
    Ok(world)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_random_world_survives_both_forms(seed: u64) {
        let world = random_world(seed).unwrap();
        let json = world.snapshot().to_json().unwrap();
        let by_bytes = Snapshot::from_bytes(&world.snapshot().to_bytes().unwrap()).unwrap();
        prop_assert_eq!(&by_bytes.to_json().unwrap(), &json);
        let opened = World::from_snapshot(world.engine(), &Snapshot::from_json(&json).unwrap()).unwrap();
        prop_assert_eq!(opened.body_count(), world.body_count());
        for body in world.bodies() {
            let twin = opened.body(body.id()).unwrap();
            prop_assert_eq!(twin.mass_properties(), body.mass_properties());
            prop_assert_eq!(twin.position(), body.position());
            prop_assert_eq!(twin.colliders(), body.colliders());
            prop_assert_eq!(twin.user_data(), body.user_data());
            prop_assert!(twin.linear_velocity().abs_diff_eq(body.linear_velocity(), 1e-3));
        }
        prop_assert_eq!(opened.contacts().count(), world.contacts().count());
    }
}

#[test]
fn a_shape_is_stored_once() {
    let (mut world, mut random) = (some_world(), Random::new(1));
    let hull = Shape::convex_hull((0..100).map(|_| random.direction())).unwrap();
    let pair = Shape::compound([(Vec3::ZERO, hull.clone()), (Vec3::X, hull.clone())]).unwrap();
    for shape in [&hull, &pair, &hull, &pair] {
        world.create_body(fixed_at(Vec3::ZERO, shape)).unwrap();
    }
    let json = world.snapshot().to_json().unwrap();
    assert_eq!((json.matches("convexHull").count(), json.matches("compound").count()), (1, 1));
    let opened =
        World::from_snapshot(world.engine(), &Snapshot::from_json(&json).unwrap()).unwrap();
    let shapes: Vec<_> = opened.colliders().map(|collider| collider.shape().clone()).collect();
    assert!(shapes[0] == shapes[2] && shapes[1].parts().all(|(_, part)| *part == shapes[0]));
}

#[test]
fn a_decomposed_shape_keeps_its_parts() {
    let corners = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z];
    let faces = [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]];
    let shape =
        Shape::convex_decomposition(corners, faces, Decomposition::default().resolution(16))
            .unwrap();
    let again: Shape = serde_json::from_str(&serde_json::to_string(&shape).unwrap()).unwrap();
    assert_eq!(again.mass_properties(1.0), shape.mass_properties(1.0));
}

#[test]
fn json_as_people_save_it_reads_the_same() {
    let clean = yard().snapshot().to_json().unwrap();
    // `Value` sorts its keys, which puts the format and the version among the rest.
    let sorted: Value = serde_json::from_str(&clean).unwrap();
    let (shapes, world) = (&sorted["shapes"], &sorted["world"]);
    let variants = [
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        serde_json::to_string_pretty(&sorted).unwrap(),
        format!(
            r#"{{"world": {world}, "shapes": {shapes}, "version": 1, "format": "anyphys snapshot"}}"#
        ),
    ];
    for variant in variants {
        assert!(Snapshot::from_json(&variant).unwrap().to_json().unwrap() == clean);
    }
}

#[test]
fn it_nests_in_a_games_own_serde_types() {
    let snapshot = yard().snapshot();
    let saved = serde_json::to_string(&("level 3", &snapshot)).unwrap();
    let (_, again): (String, Snapshot) = serde_json::from_str(&saved).unwrap();
    assert!(again.to_json() == snapshot.to_json());
}

#[test]
fn files_are_replaced_whole_under_any_name() {
    let (folder, snapshot) = (tempfile::tempdir().unwrap(), yard().snapshot());
    for name in ["größe 保存.json", "größe 保存.snapshot"] {
        let path = folder.path().join(name);
        fs::write(&path, "an older save").unwrap();
        snapshot.save(&path).unwrap();
        assert_eq!(fs::read(&path).unwrap()[0] == b'{', name.ends_with("json"));
        assert!(Snapshot::load(&path).unwrap().to_json() == snapshot.to_json());
    }
    fs::create_dir(folder.path().join("a folder")).unwrap();
    assert_refused(snapshot.save(folder.path().join("a folder")), &["a folder"]);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3, "a temporary file is left");
}

#[test]
fn a_broken_file_is_named_with_the_place_and_the_cause() {
    let (folder, snapshot) = (tempfile::tempdir().unwrap(), yard().snapshot());
    let (bytes, json) = (snapshot.to_bytes().unwrap(), snapshot.to_json().unwrap());
    let changed = |at: usize, to: &[u8]| [&bytes[..at], to, &bytes[at + to.len()..]].concat();
    let cases: [(Vec<u8>, &[&str]); 9] = [
        (bytes[..bytes.len() / 2].to_vec(), &["byte", "cut short"]),
        (changed(200, b"garbage"), &["byte", "garbled"]),
        (changed(8, &[2]), &["version", "newer"]),
        (changed(12, &[0xff; 8]), &["512 MiB"]),
        (json.as_bytes()[..json.len() / 2].to_vec(), &["EOF", "line"]),
        (json.replace("\"version\":1", "\"version\":2, \"more\":0").into(), &["version", "newer"]),
        (
            json.replacen("\"density\"", "\"densty\"", 1).into(),
            &["world.bodies[0].desc.colliders[0]", "densty"],
        ),
        (b"{\"asset\": {}}".to_vec(), &["not an anyphys snapshot"]),
        (b"\xff\xfe{\0}\0".to_vec(), &["UTF-16"]),
    ];
    for (content, words) in cases {
        let path = folder.path().join("broken");
        fs::write(&path, content).unwrap();
        assert_refused(Snapshot::load(&path), &[&["broken"], words].concat());
    }
    assert_refused(Snapshot::load(folder.path().join("absent")), &["absent"]);
}

#[test]
fn stored_values_pass_the_checks_of_calls() {
    let cases: [(&str, Value, &[&str]); 7] = [
        ("/shapes/0/sphere/radius", json!(-1), &["shapes[0]", "radius", "-1"]),
        ("/world/bodies/0/desc/mass", json!(0), &["bodies[0]", "mass"]),
        ("/world/bodies/0/desc/rotation", json!([0, 0, 0, 0]), &["bodies[0]", "rotation"]),
        ("/world/bodies/0/desc/colliders/0/shape/shared", json!(9), &["colliders[0].shape", "9"]),
        ("/world/bodies/0/colliders", json!([]), &["bodies[0]", "colliders"]),
        ("/world/settings/substeps", json!(0), &["settings", "substeps"]),
        ("/world/unused/bodies/retired", json!([4_000_000]), &["unused", "body"]),
    ];
    for (pointer, value, words) in cases {
        let mut document = one_ball();
        *document.pointer_mut(pointer).unwrap() = value;
        assert_refused(open(&document), words);
    }
}

#[test]
fn a_small_file_cannot_ask_for_endless_nesting_or_parts() {
    let nested = r#"{"compound":{"parts":[{"shape":"#.repeat(10_000);
    let text = format!(
        r#"{{"format":"anyphys snapshot","version":1,"world":{{}},"shapes":[{nested}0{}]}}"#,
        "}]}}".repeat(10_000)
    );
    assert_refused(Snapshot::from_json(&text), &["recursion limit"]);

    let mut document = one_ball();
    let doubled = |index| json!({"compound": {"parts": [{"shape": {"shared": index}}, {"shape": {"shared": index}}]}});
    document["shapes"].as_array_mut().unwrap().extend((0..40).map(doubled));
    assert_refused(open(&document), &["shapes[15]", "16384"]);
}
