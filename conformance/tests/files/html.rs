//! The pages that `--html` writes.

use std::fs;
use std::process::Command;

use crate::sample;

fn page(arguments: &[&str]) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut program = Command::new(env!("CARGO_BIN_EXE_anyphys"));
    let output = program.args(arguments).arg("--html").arg(file.path()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let page = fs::read_to_string(file.path()).unwrap();
    for outside in ["<script", "<link", "<img", "url(", "://", "NaN"] {
        assert!(!page.contains(outside), "the page has {outside}");
    }
    page
}

#[test]
fn check_shows_each_check_its_curve_and_each_gaps_cause() {
    let page = page(&["check", "--filter", "body/free_fall", "--filter", "joint/mimic"]);
    assert!(page.contains("speed after 2 s at 60 Hz") && page.contains("19.62\u{a0}±"));
    assert!(page.contains("curve reference") && page.contains("curve series-"));
    for engine in anyphys::engines() {
        let support = anyphys::engine_support(engine, anyphys::Capability::MimicJoints).unwrap();
        let start = support.note.split('\'').next().unwrap();
        assert!(support.is_usable() || page.contains(start), "{start}");
    }
}

#[test]
fn check_plots_each_engines_spread_in_a_family() {
    let page = page(&["check", "--filter", "agreement/play/bat"]);
    let count = |class: &str| page.matches(&format!("class={class}")).count();
    let engines = anyphys::engines().len();
    assert_eq!([count("range"), count("mean"), count("sample")], [1, engines, 12 * engines]);
    assert!(page.contains("1 of 1 families agree") && page.contains("12.5 to 13.1"));
}

#[test]
fn bench_plots_speed_against_quality() {
    let page = page(&["bench", "--filter", "convex_vs_mesh", "--repeats", "1", "--samples", "1"]);
    // One in the chart and one in its legend.
    assert_eq!(page.matches("class='point").count(), 2 * anyphys::engines().len());
}

#[test]
fn names_from_a_file_stay_text() {
    let folder = tempfile::tempdir().unwrap();
    let scene = fs::read_to_string(sample("playground.gltf")).unwrap();
    let path = folder.path().join("a&b's.gltf");
    fs::write(&path, scene.replace("\"name\": \"", "\"name\": \"<script>")).unwrap();
    let page = page(&["compare", path.to_str().unwrap(), "--steps", "700", "--tolerance", "0"]);
    assert!(page.contains("<h1>a&amp;b&#39;s.gltf") && page.contains("Divergence"));
    assert_eq!(page.contains("&lt;script&gt;"), anyphys::engines().len() > 1);
}

#[test]
fn an_opened_scenario_gives_each_gaps_reason_and_plots_each_miss() {
    let page =
        page(&["check", "--filter", "soft_body/hammock", "--filter", "joint/mimic_rolls_back"]);
    let (_, opened) = page.split_once("<details").unwrap();
    assert_eq!(opened.contains("class=miss"), opened.contains("deviation"));
    assert_eq!(opened.contains(": it lacks "), opened.contains("unsupported"));
    assert!(
        anyphys::engines().len() < 3
            || opened.contains("class=miss") && opened.contains(": it lacks ")
    );
}

#[test]
fn compare_opens_with_a_verdict_and_calls_no_approximation_whole() {
    let folder = tempfile::tempdir().unwrap();
    // A file without physics is imported with a warning.
    let (level, buffer) = crate::gltf::square(serde_json::json!([{"mesh": 0}]), None);
    let path = folder.path().join("level.glb");
    fs::write(&path, crate::gltf::as_glb(level.to_string().as_bytes(), &buffer)).unwrap();
    let page = page(&["compare", path.to_str().unwrap(), "--steps", "3"]);
    assert!(page.contains("</h1>\n<p class=verdict>Try "));
    assert!(page.contains("approximated") && !page.contains(" whole<"));
    let (_, divergence) = page.split_once("Divergence").unwrap();
    assert!(!divergence.split("</figure>").next().unwrap().contains("series-"));
}
