//! `anyphys simulate`, `compare` and `replay`, as a script sees them.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyphys::prelude::*;
use anyphys_conformance::scene::*;
use serde_json::{Value, json};

use crate::{sample, small_world, some_world};

/// The exit status, standard output as JSON, and standard error.
fn anyphys(command: &str, file: &Path, options: &[&str]) -> (i32, Value, String) {
    let mut program = Command::new(env!("CARGO_BIN_EXE_anyphys"));
    let output =
        program.arg(command).arg(file).args(["--format", "json"]).args(options).output().unwrap();
    let json = serde_json::from_slice(&output.stdout).unwrap_or_default();
    (output.status.code().unwrap(), json, String::from_utf8(output.stderr).unwrap())
}

#[test]
fn simulate_prints_where_each_node_ends() {
    for engine in anyphys::engines() {
        let options =
            ["--engine", engine.name(), "--steps", "50", "--dt", "1/100", "--gravity", "-2,0,0"];
        let (status, report, _) = anyphys("simulate", &sample("playground.gltf"), &options);
        assert_eq!(
            (status, &report["engine"], &report["steps"]),
            (0, &json!(engine.name()), &json!(50))
        );
        let bodies = report["bodies"].as_array().unwrap();
        let ghost = bodies.iter().find(|body| body["name"] == "ghost").unwrap();
        assert_eq!(
            (&ghost["node"], &ghost["kind"], &ghost["mass"]),
            (&json!(2), &json!("dynamic"), &json!(1.0))
        );
        assert!((ghost["linear_velocity"][0].as_f64().unwrap() + 1.0).abs() < 1e-3);
        assert_eq!(ghost["sleeping"], false);
    }
    let (status, report, _) = anyphys("simulate", &sample("yard-1.snapshot"), &["--steps", "1"]);
    assert_eq!((status, report["bodies"].as_array().unwrap().len()), (0, 35));
}

#[test]
fn an_unreadable_file_or_a_wrong_option_is_status_2() {
    for command in ["simulate", "compare", "replay"] {
        let (status, report, message) = anyphys(command, Path::new("absent.glb"), &[]);
        assert!(status == 2 && report.is_null() && message.contains("absent.glb"), "{message}");
    }
    let (status, _, message) = anyphys("replay", &sample("yard-1.snapshot"), &[]);
    assert!(status == 2 && message.contains("not an anyphys recording"), "{message}");
    for option in [["--dt", "0"], ["--gravity", "0,-9"], ["--steps", "many"]] {
        let (status, _, message) = anyphys("simulate", &sample("playground.gltf"), &option);
        assert!(status == 2 && message.contains(option[0]), "{message}");
    }
}

#[test]
fn compare_names_what_each_lacks_and_where_they_part() {
    let engines = anyphys::engines();
    let (status, report, _) =
        anyphys("compare", &sample("playground.gltf"), &["--steps", "30", "--tolerance", "1"]);
    assert_eq!(
        (status, report["pairs"].as_array().unwrap().len()),
        (0, engines.len() * (engines.len() - 1) / 2)
    );
    for (engine, column) in engines.iter().zip(report["engines"].as_array().unwrap()) {
        let lacks = column["lacking"]
            .as_array()
            .unwrap()
            .iter()
            .any(|lack| lack["capability"] == "dynamic_meshes");
        assert_eq!(
            lacks,
            !anyphys::engine_support(*engine, Capability::DynamicMeshes).unwrap().is_usable()
        );
        assert!(column["ran"] == true && column["median_ms"].as_f64().unwrap() > 0.0);
    }
    assert!(report["pairs"].as_array().unwrap().iter().all(|pair| pair["first_step"].is_null()));
    let (_, report, _) =
        anyphys("compare", &sample("playground.gltf"), &["--steps", "90", "--tolerance", "0"]);
    for pair in report["pairs"].as_array().unwrap() {
        let apart = pair["distances"]
            .as_array()
            .unwrap()
            .iter()
            .position(|distance| distance.as_f64() > Some(0.0));
        assert_eq!(pair["first_step"], json!(apart.unwrap() + 1));
        assert!(pair["first_body"]["node"].is_u64());
    }
}

#[test]
fn compare_sees_soft_bodies() {
    let mut world = some_world();
    add_floor(&mut world).unwrap();
    let jelly = SoftBodyDesc::new(&SoftMesh::cuboid([0.5; 3], [2; 3]).unwrap()).mass(2.0);
    world.create_soft_body(jelly.position([0.0, 0.6, 0.0]).velocity([3.0, 0.0, 0.0])).unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, world.snapshot().to_bytes().unwrap()).unwrap();
    let (_, report, _) = anyphys("compare", file.path(), &["--steps", "40", "--tolerance", "0"]);
    for column in report["engines"].as_array().unwrap() {
        assert!((column["kinetic_energy"][0].as_f64().unwrap() - 9.0).abs() < 0.5, "{column}");
    }
    let pairs = report["pairs"].as_array().unwrap();
    assert!(
        pairs.len() < 3 || pairs.iter().any(|pair| pair["first_body"]["name"] == "soft body 0")
    );
}

#[test]
fn a_file_of_another_kind_is_told_what_it_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n";
    for (name, kind) in [("a.glb", "not a glTF file"), ("a.obj", "not an anyphys snapshot")] {
        for (content, cause) in
            [("", "empty"), (pointer, "Git LFS"), ("v 0 0 0", "JSON"), ("\0\0", "JSON")]
        {
            fs::write(folder.path().join(name), content).unwrap();
            let (status, _, message) = anyphys("simulate", &folder.path().join(name), &[]);
            assert!(status == 2 && message.contains(kind) && message.contains(cause), "{message}");
        }
    }
}

#[test]
fn a_buffer_is_found_by_its_bare_name_unless_two_have_that() {
    let (mut level, buffer) = crate::gltf::square(json!([{"mesh": 0}]), Some("buffers/level.bin"));
    let files = [("level.bin".to_owned(), buffer)];
    let open = |level: &Value| {
        anyphys::GltfScene::from_bytes_with_files(level.to_string().as_bytes(), &files)
    };
    assert_eq!(open(&level).unwrap().body_count(), 1);
    level["buffers"].as_array_mut().unwrap().push(json!({"uri": "old/level.bin", "byteLength": 4}));
    assert!(open(&level).unwrap_err().to_string().contains("\"buffers/level.bin\" was not given"));
}

#[test]
fn replay_is_exact_on_the_recording_engine_also_after_a_crash() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.recording");
    for engine in anyphys::engines() {
        let mut world = small_world(engine);
        world.start_recording_to(&path).unwrap();
        add_floor(&mut world).unwrap();
        add_tower(&mut world, 3).unwrap();
        run_steps(&mut world, 20).unwrap();
        // What a crash in step 20 would leave.
        let crashed = fs::read(&path).unwrap();
        drop(world);
        let (status, report, _) = anyphys("replay", &path, &[]);
        let expected = json!({"engine": engine.name(), "recorded_engine": engine.name(), "steps": 20, "exact": true, "other_build": false, "cut_short": false, "first_step": null, "body": null});
        assert_eq!((status, &report["results"][0]), (0, &expected));
        fs::write(&path, crashed).unwrap();
        let (status, report, warning) = anyphys("replay", &path, &[]);
        assert!(
            status == 0 && report["results"][0]["steps"] == 19 && warning.contains("cut short")
        );
    }
}

#[test]
fn replay_names_the_first_step_and_body_that_part() {
    // Recorded with twice the gravity that its snapshot states: the drop differs by g t² / 2,
    // which passes 0.1 m at 0.143 s, give or take a step.
    let engine = some_world().engine();
    let heavier = |desc: &WorldDesc| {
        anyphys::backend::create(engine, &desc.clone().gravity(desc.gravity * 2.0))
    };
    let mut world = World::with_backend(WorldDesc::default().max_bodies(8), heavier).unwrap();
    add_floor(&mut world).unwrap();
    world.start_recording().unwrap();
    world.create_body(dynamic_at([0.0, 50.0, 0.0], ball(0.5).unwrap()).user_data(7)).unwrap();
    run_steps(&mut world, 30).unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, world.stop_recording().unwrap()).unwrap();
    for engine in anyphys::engines() {
        let (status, report, _) = anyphys("replay", file.path(), &["--engine", engine.name()]);
        let result = &report["results"][0];
        assert_eq!((status, &result["body"]["user_data"]), (1, &json!(7)));
        assert!((8..=10).contains(&result["first_step"].as_u64().unwrap()), "{result}");
    }
}

#[test]
fn a_recording_of_another_build_plays_to_its_end_and_is_judged_by_poses() {
    for engine in anyphys::engines() {
        for (tolerance, expected) in [("1000", 0), ("0.0001", 1)] {
            let options = ["--engine", engine.name(), "--tolerance", tolerance];
            let (status, report, warning) =
                anyphys("replay", &sample("yard-1.recording"), &options);
            let result = &report["results"][0];
            assert_eq!(
                (status, &result["steps"], &result["exact"]),
                (expected, &json!(190), &json!(false))
            );
            assert!(result["other_build"] == true && warning.contains("another build"));
        }
    }
}

#[test]
fn text_from_a_file_stays_text_in_every_output() {
    let folder = tempfile::tempdir().unwrap();
    let printed = |arguments: &[&str]| {
        let mut program = Command::new(env!("CARGO_BIN_EXE_anyphys"));
        let output = program
            .current_dir(&folder)
            .env("CLICOLOR_FORCE", "1")
            .args(arguments)
            .output()
            .unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(
            !text.contains("\u{1b}[35m") && !text.contains(['\u{202e}', '\u{ffff}']),
            "{text:?}"
        );
        text
    };
    let name = "<i>ä</i> [a](b) |c\u{1b}[35m \u{202e}d";
    let (level, buffer) = crate::gltf::square(json!([{"mesh": 0, "name": name}]), None);
    fs::write(
        folder.path().join("[x](y).glb"),
        crate::gltf::as_glb(level.to_string().as_bytes(), &buffer),
    )
    .unwrap();
    let run =
        |command, format| printed(&[command, "[x](y).glb", "--steps", "1", "--format", format]);
    assert!(run("simulate", "table").contains(r"<i>ä</i> [a](b) |c\u{1b}[35m \u{202e}d"));
    assert!(run("simulate", "markdown").contains(r"| \<i\>ä\</i\> \[a\]\(b\) \|c\\u{1b}"));
    assert!(run("compare", "markdown").contains(r"\[x\]\(y\)"));

    let level = crate::gltf::square(json!([{"mesh": 0}]), Some("%1B[35m.bin")).0;
    fs::write(folder.path().join("a.gltf"), level.to_string()).unwrap();
    assert!(printed(&["simulate", "a.gltf"]).contains(r"\u{1b}[35m.bin"));
    assert!(printed(&["simulate", "\u{1b}[35m.gltf"]).contains(r"\u{1b}[35m.gltf"));

    let gap = "[[gap]]\nscenario = 'body/free_fall'\ncheck = \"\\uFFFF\"\ncause = 'why'\nmin = 0.0\nmax = 1.0";
    let engine = some_world().engine().name();
    fs::write(folder.path().join(format!("{engine}.toml")), gap).unwrap();
    let check = [
        "check",
        "--filter",
        "body/free_fall",
        "--engine",
        engine,
        "--gaps",
        ".",
        "--format",
        "junit",
    ];
    assert!(printed(&check).contains(r"\u{ffff}"));
}
