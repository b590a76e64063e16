//! What a save does to the file that was there, and what a small file may unfold into.

use std::fs;

use anyphys::Snapshot;
use anyphys::prelude::*;

use crate::{assert_refused, some_world};

#[test]
#[cfg(unix)]
fn a_save_goes_through_links_and_keeps_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [target, link] = ["target", "link"].map(|name| folder.path().join(name));
    symlink("target", &link).unwrap();
    let mut world = some_world();
    world.snapshot().save(&link).unwrap();
    fs::set_permissions(&target, fs::Permissions::from_mode(0o600)).unwrap();
    world.create_body(BodyDesc::dynamic()).unwrap();
    world.snapshot().save(&link).unwrap();

    let opened = World::from_snapshot(world.engine(), &Snapshot::load(&target).unwrap());
    assert_eq!(opened.unwrap().body_count(), 1);
    assert!(link.is_symlink());
    assert_eq!(target.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

/// A second name for the old file shows whether it was written over or replaced.
#[test]
fn a_recording_never_writes_into_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let [path, old] = ["run", "old"].map(|name| folder.path().join(name));
    fs::write(&path, "precious").unwrap();
    fs::hard_link(&path, &old).unwrap();
    let mut world = some_world();
    world.start_recording_to(&path).unwrap();
    world.step(0.01).unwrap();
    world.stop_recording().unwrap();
    assert_eq!(fs::read_to_string(old).unwrap(), "precious");
    assert!(anyphys::Replay::load(None, path).unwrap().step().unwrap().is_some());
}

#[test]
#[cfg(target_os = "linux")]
fn a_report_that_does_not_fit_leaves_the_old_one() {
    let folder = tempfile::tempdir().unwrap();
    some_world().snapshot().save(folder.path().join("scene.json")).unwrap();
    fs::write(folder.path().join("page.html"), "precious").unwrap();
    let script =
        "trap '' XFSZ; ulimit -f 1; exec \"$0\" compare scene.json --steps 2 --html page.html";
    let mut shell = std::process::Command::new("sh");
    shell.current_dir(&folder).args(["-c", script, env!("CARGO_BIN_EXE_anyphys")]);
    let output = shell.output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("page.html"));
    assert_eq!(fs::read_to_string(folder.path().join("page.html")).unwrap(), "precious");
}

fn document(shapes: &str, world: &str) -> anyphys::Result<Snapshot> {
    Snapshot::from_json(&format!(
        r#"{{"format":"anyphys snapshot","version":1,"shapes":[{shapes}],"world":{{{world}}}}}"#
    ))
}

#[test]
fn repeats_and_defaults_cannot_unfold_without_bound() {
    let heights = vec!["0"; 256 * 256].join(",");
    let field = format!(
        r#"{{"heightField":{{"samples":[256,256],"spacing":[1,1],"heights":[{heights}],"holes":[]}}}}"#
    );
    let copies = |count| {
        let copy = r#",{"centerOfMassOffset":{"offset":[0,1,0],"shape":{"shared":0}}}"#;
        document(&(field.clone() + &copy.repeat(count)), "")
    };
    copies(10).unwrap();
    assert_refused(copies(1000), &["shapes[", "unfolds"]);

    let links = vec!["{}"; 400_000].join(",");
    let id = 4_u64 << 49;
    let arm =
        format!(r#""articulations":[{{"id":{id},"bodies":[],"desc":{{"links":[{links}]}}}}]"#);
    assert_refused(document("", &arm), &["links", "unfolds"]);
}

/// Ids and lists of numbers are the shortest for what they become.
#[test]
fn the_densest_data_that_is_written_opens() {
    let mut world = some_world();
    let mut triangles = vec![[0; 3]; 4_000_000];
    triangles.push([0, 1, 2]);
    let mesh = Shape::triangle_mesh([Vec3::ZERO, Vec3::Z, Vec3::X], triangles).unwrap();
    world.create_body(BodyDesc::fixed().collider(mesh)).unwrap();
    Snapshot::from_bytes(&world.snapshot().to_bytes().unwrap()).unwrap();
}
