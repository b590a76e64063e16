//! The results of `check` as JUnit XML: a test suite for each engine, and one for the families.

use junit_report::{Duration, TestCase, TestSuite};

use super::report::Report;
use super::{agreement, matrix};
use crate::agreement::Finding;
use crate::{Outcome, Result, Verdict};

pub(super) fn report(report: &Report) -> Result<String> {
    let mut junit = junit_report::Report::new();
    for (engine, verdicts) in report.matrix.iter().flat_map(|matrix| matrix.columns()) {
        let mut suite = TestSuite::new(engine);
        suite.add_testcases(verdicts.iter().map(scenario));
        junit.add_testsuite(suite);
    }
    if let Some(agreement) = &report.agreement {
        let mut suite = TestSuite::new("agreement");
        suite.add_testcases(agreement.findings().iter().map(family));
        junit.add_testsuite(suite);
    }
    let mut xml = Vec::new();
    junit.write_xml(&mut xml)?;
    Ok(String::from_utf8(xml)?)
}

fn scenario(verdict: &Verdict) -> TestCase {
    let (seconds, lines) = (verdict.seconds.unwrap_or(0.0), matrix::explanation(verdict));
    let mut case = test_case(verdict.scenario, verdict.outcome, seconds, &lines);
    case.set_classname(&format!("{}.{}", verdict.engine, verdict.area));
    case
}

fn family(finding: &Finding) -> TestCase {
    let seconds = finding.engines.iter().filter_map(|spread| spread.seconds).sum();
    let lines = agreement::explanation(finding);
    let mut case = test_case(finding.family, finding.outcome, seconds, &lines);
    case.set_classname("agreement");
    case
}

fn test_case(name: &str, outcome: Outcome, seconds: f64, explanation: &[String]) -> TestCase {
    let (time, kind) = (Duration::seconds_f64(seconds), outcome.name());
    let text = super::escape::printable(&explanation.join("\n"));
    let mut case = match outcome {
        Outcome::Pass | Outcome::Deviation => TestCase::success(name, time),
        Outcome::Unsupported | Outcome::NotBuilt => TestCase::skipped(name),
        Outcome::Fail => TestCase::failure(name, time, kind, &text),
        Outcome::Crash => TestCase::error(name, time, kind, &text),
    };
    if outcome.is_expected() && !text.is_empty() {
        // The library writes this into a CDATA section as it is.
        case.set_system_out(&text.replace("]]>", "]]]]><![CDATA[>"));
    }
    case
}
