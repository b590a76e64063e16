//! The `anyphys` command, as a script sees it.

use std::fs;
use std::process::Command;

use anyphys::{Capability, Engine};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::some_engine;

struct Run {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Run {
    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).expect("standard output is JSON and nothing else")
    }
}

fn anyphys(arguments: &[&str]) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_anyphys"));
    let output = command.args(arguments).env_remove("CLICOLOR_FORCE").output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        code: output.status.code().unwrap(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

/// `anyphys check` of one quick scenario on one engine.
fn check(arguments: &[&str]) -> Run {
    let start = ["check", "--engine", some_engine().name(), "--filter", "body/free_fall"];
    anyphys(&[&start, arguments].concat())
}

fn ledger_folder(text: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(format!("{}.toml", some_engine().name())), text).unwrap();
    folder
}

/// A family that has a range and holds, and one that only compares engines.
const BAT: &str = "agreement/play/bat";
const THROW: &str = "agreement/play/thrown_crate";

/// Empty ledgers for all engines, and one that names `family`.
fn family_ledger_folder(family: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let write = |name, text| fs::write(folder.path().join(format!("{name}.toml")), text).unwrap();
    Engine::ALL.iter().for_each(|engine| write(engine.name(), String::new()));
    write("agreement", format!("[[family]]\nname = '{family}'\ncause = 'none'\n"));
    folder
}

const STALE_ENTRY: &str = "[[gap]]\nscenario = 'body/free_fall'\n\
    check = 'speed after 2 s at 60 Hz'\ncause = 'none'\nmin = 0\nmax = 1\n";

#[test]
fn json_has_the_fields_that_scripts_rely_on() {
    let run = anyphys(&["check", "--filter", "body/free_fall", "--format", "json"]);
    assert_eq!(run.code, 0, "{}", run.stdout);
    let report = run.json();
    let results = report["results"].as_array().unwrap();
    assert_eq!(results.len(), Engine::ALL.len());
    for engine in Engine::ALL {
        let result = results.iter().find(|result| result["engine"] == engine.name()).unwrap();
        assert_eq!([&result["scenario"], &result["area"]], ["body/free_fall", "body"]);
        if !anyphys::engines().contains(engine) {
            assert_eq!(result["outcome"], "not_built");
            continue;
        }
        assert_eq!(result["outcome"], "pass");
        let check = &result["checks"][0];
        assert_eq!(check["name"], "speed after 2 s at 30 Hz");
        assert_eq!([&check["expected"], &check["tolerance"]], [&json!(19.62), &json!(0.001)]);
        assert!((check["measured"].as_f64().unwrap() - 19.62).abs() <= 0.001);
        assert_eq!(result["traces"][0]["samples"].as_array().unwrap().len(), 120);
    }
}

#[test]
fn a_piped_table_has_no_colour_and_no_progress_bar() {
    let run = check(&[]);
    let row: Vec<&str> = run.stdout.lines().nth(1).unwrap().split_whitespace().collect();
    assert_eq!((run.code, row), (0, vec!["body/free_fall", "pass"]));
    assert!(!run.stdout.contains('\x1b'));
    assert_eq!(run.stderr, "");
    assert!(check(&["--verbose"]).stdout.contains("expected 19.62 ± 0.001"));
}

#[test]
fn markdown_and_junit_show_a_pass() {
    assert!(check(&["--format", "markdown"]).stdout.contains("| body/free_fall | pass |"));
    let xml = check(&["--format", "junit"]).stdout;
    assert!(xml.contains(r#"<testcase name="body/free_fall""#), "{xml}");
    assert!(xml.contains(r#"failures="0""#) && xml.contains(r#"errors="0""#), "{xml}");
}

#[test]
fn a_failure_exits_with_1_and_is_explained_in_every_format() {
    let folder = ledger_folder(STALE_ENTRY);
    for (format, mark) in [
        ("table", "fail: body/free_fall"),
        ("json", r#""outcome": "fail""#),
        ("markdown", "**fail**"),
        ("junit", "<failure"),
    ] {
        let run = check(&["--gaps", folder.path().to_str().unwrap(), "--format", format]);
        assert_eq!(run.code, 1);
        assert!(run.stdout.contains(mark) && run.stdout.contains("stale entry"), "{}", run.stdout);
    }
}

#[test]
fn running_out_of_time_is_a_crash_and_exits_with_1() {
    let run = check(&["--time-limit", "1e-9", "--format", "json"]);
    assert_eq!((run.code, &run.json()["results"][0]["outcome"]), (1, &json!("crash")));
    assert!(check(&["--time-limit", "1e-9", "--format", "junit"]).stdout.contains("<error"));
}

#[test]
fn a_wrong_call_exits_with_2_and_names_the_cause() {
    let (malformed, absent) = (ledger_folder("[[gap]"), tempfile::tempdir().unwrap());
    let orphaned = ledger_folder(&STALE_ENTRY.replace("free_fall", "gone"));
    let with_gaps = |folder: &TempDir| check(&["--gaps", folder.path().to_str().unwrap()]);
    let mut runs = vec![
        (anyphys(&[]), "Usage"),
        (anyphys(&["simulat"]), "simulat"),
        (anyphys(&["check", "--engine", "bullet"]), "bullet"),
        (anyphys(&["check", "--filter", "no such thing"]), "no such thing"),
        (anyphys(&["check", "--filter", "pile_of_1000"]), "--heavy"),
        (anyphys(&["check", "--engine", some_engine().name(), "--filter", THROW]), "two or more"),
        (anyphys(&["capabilities", "--format", "junit"]), "junit"),
        (check(&["--seed", "one"]), "--seed"),
        (check(&["--threads", "0"]), "--threads"),
        (check(&["--time-limit", "inf"]), "--time-limit"),
        (check(&["--list", "--format", "junit"]), "junit"),
        (with_gaps(&malformed), ".toml"),
        (with_gaps(&absent), ".toml"),
        (with_gaps(&orphaned), "body/gone"),
        (with_gaps(&family_ledger_folder("agreement/gone")), "agreement/gone"),
    ];
    for engine in Engine::ALL.iter().filter(|engine| !anyphys::engines().contains(engine)) {
        runs.push((anyphys(&["check", "--engine", engine.name()]), "is not built in"));
    }
    for (run, words) in runs {
        assert_eq!((run.code, run.stdout.as_str()), (2, ""), "{words}");
        assert!(run.stderr.contains(words), "{}", run.stderr);
    }
}

#[test]
fn a_family_gets_one_line_and_the_tally_comes_last() {
    let run = check(&["--filter", BAT]);
    let line = run.stdout.lines().find(|line| line.starts_with("play/bat")).unwrap();
    let words = ["pass", "12.800 ±0.000", "12.5 to 13.1", "m/s of the ball"];
    assert!(words.iter().all(|word| line.contains(word)), "{line}");
    for run in [run, check(&["--filter", BAT, "--format", "markdown"])] {
        assert!(run.stdout.contains("body/free_fall"));
        assert_eq!((run.code, run.stdout.lines().last()), (0, Some("1 of 1 families agree")));
    }
    let xml = check(&["--filter", BAT, "--format", "junit"]).stdout;
    assert!(xml.contains(&format!(r#"<testcase name="{BAT}""#)), "{xml}");
    assert_eq!(check(&["--filter", BAT, "--list"]).stdout, format!("body/free_fall\n{BAT}\n"));
}

#[test]
fn one_engine_plays_only_the_families_that_have_a_range() {
    let run = check(&["--filter", BAT, "--filter", THROW]);
    assert!(run.stdout.contains("1 of 1 families") && run.stderr.contains("need two engines: 1"));
}

#[test]
fn json_keeps_the_samples_which_follow_the_seed() {
    let agreement = |seed: &str| {
        let family = "agreement/rolling/ball_down_a_ramp";
        let report = anyphys(&["check", "--filter", family, "--seed", seed, "--format", "json"]);
        assert_eq!(report.json()["results"], json!([]));
        report.json()["agreement"].clone()
    };
    let [first, again, other] = ["7", "7", "8"].map(agreement);
    assert_eq!(
        [&first["seed"], &first["crowd"], &first["agree"]],
        [&json!(7), &json!(false), &json!(1)]
    );
    let family = &first["families"][0];
    assert_eq!(family["rule"], json!({ "kind": "mean", "min": 0.97, "max": 1.03 }));
    assert_eq!([&family["holds"], &family["outcome"]], [&json!(true), &json!("pass")]);
    for (index, engine) in anyphys::engines().iter().enumerate() {
        let samples = |run: &Value| run["families"][0]["engines"][index]["samples"].clone();
        assert_eq!(family["engines"][index]["engine"], engine.name());
        assert_eq!(samples(&first).as_array().unwrap().len(), 8);
        assert!(samples(&first) == samples(&again) && samples(&first) != samples(&other));
    }
}

#[test]
fn a_family_that_runs_out_of_time_is_a_crash_and_does_not_agree() {
    let run = anyphys(&["check", "--filter", BAT, "--time-limit", "1e-9"]);
    assert_eq!((run.code, run.stdout.lines().last()), (1, Some("0 of 1 families agree")));
    assert!(run.stdout.contains(&format!("crash: {BAT}")), "{}", run.stdout);
}

#[test]
#[cfg(all(feature = "jolt", feature = "physx", feature = "rapier"))]
fn a_stale_family_exits_with_1_and_is_explained_in_every_format() {
    let folder = family_ledger_folder(BAT);
    let gaps = folder.path().to_str().unwrap();
    for format in ["table", "json", "markdown", "junit"] {
        let run = anyphys(&["check", "--filter", BAT, "--gaps", gaps, "--format", format]);
        assert!(run.code == 1 && run.stdout.contains("stale entry"), "{}", run.stdout);
    }
}

#[test]
fn heavy_scenarios_are_chosen_by_the_option_or_by_their_whole_name() {
    let lists_the_pile = |arguments: &[&str]| {
        let run = anyphys(&[&["check", "--list"], arguments].concat());
        run.stdout.lines().any(|line| line == "world/pile_of_10000")
    };
    assert!(!lists_the_pile(&[]) && !lists_the_pile(&["--filter", "world/"]));
    assert!(lists_the_pile(&["--heavy"]) && lists_the_pile(&["--filter", "world/pile_of_10000"]));
    let listed = check(&["--list", "--format", "json"]).json();
    assert_eq!(listed["scenarios"][0]["scenario"], "body/free_fall");
}

#[test]
fn capabilities_gives_an_answer_for_every_engine_and_capability() {
    let report = anyphys(&["capabilities", "--format", "json"]).json();
    let entries = report["engines"].as_array().unwrap();
    assert_eq!(entries.len(), anyphys::engines().len());
    let table = anyphys(&["capabilities"]).stdout;
    for (entry, engine) in entries.iter().zip(anyphys::engines()) {
        assert_eq!(entry["engine"], engine.name());
        assert!(table.contains(&format!("{engine} {}", entry["version"].as_str().unwrap())));
        for capability in Capability::ALL {
            let answer = &entry["capabilities"][capability.name()];
            let (support, note) =
                (answer["support"].as_str().unwrap(), answer["note"].as_str().unwrap());
            assert!(["native", "emulated", "approximate", "unsupported"].contains(&support));
            assert!(
                support == "native" || !note.is_empty(),
                "{engine} has no note on {capability}"
            );
            assert!(table.contains(capability.name()));
        }
    }
}

#[test]
#[cfg(all(feature = "jolt", feature = "physx", feature = "rapier"))]
fn the_feature_page_is_up_to_date() {
    let page = fs::read_to_string("../docs/features.md").unwrap_or_default();
    assert!(
        page.lines().eq(anyphys(&["capabilities", "--format", "markdown"]).stdout.lines()),
        "docs/features.md is stale. Regenerate it:\n\n    \
         cargo xtask compare capabilities --format markdown > docs/features.md\n"
    );
}
