//! The results of `check` as JUnit XML: a test suite for each engine.

use junit_report::{Duration, Report, TestCase, TestSuite};

use super::matrix::{Matrix, explanation};
use crate::{Outcome, Result, Verdict};

pub(super) fn report(matrix: &Matrix) -> Result<String> {
    let mut report = Report::new();
    for (engine, verdicts) in matrix.columns() {
        let mut suite = TestSuite::new(engine);
        suite.add_testcases(verdicts.iter().map(test_case));
        report.add_testsuite(suite);
    }
    let mut xml = Vec::new();
    report.write_xml(&mut xml)?;
    Ok(String::from_utf8(xml)?)
}

fn test_case(verdict: &Verdict) -> TestCase {
    let (name, kind) = (verdict.scenario, verdict.outcome.name());
    let time = Duration::seconds_f64(verdict.seconds.unwrap_or(0.0));
    // A dying engine may print anything, and XML has no way to hold most control characters.
    let mut text = explanation(verdict).join("\n");
    text.retain(|character| character == '\n' || !character.is_control());
    let mut case = match verdict.outcome {
        Outcome::Pass | Outcome::Deviation => TestCase::success(name, time),
        Outcome::Unsupported | Outcome::NotBuilt => TestCase::skipped(name),
        Outcome::Fail => TestCase::failure(name, time, kind, &text),
        Outcome::Crash => TestCase::error(name, time, kind, &text),
    };
    case.set_classname(&format!("{}.{}", verdict.engine, verdict.area));
    if verdict.outcome.is_expected() && !text.is_empty() {
        case.set_system_out(&text);
    }
    case
}
