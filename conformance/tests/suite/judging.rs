//! How checks, ledgers and capabilities become an outcome.

use anyphys::backend::create;
use anyphys_conformance::prelude::*;
use anyphys_conformance::{Ending, Ledger, Outcome, Record, Subject, Verdict, run};

use crate::some_engine;

type Script = fn(&mut Context) -> Result;

fn scenario(script: Script) -> Scenario {
    Scenario::new("body/test", "It is a test.", script)
}

fn judge(script: Script, ledger: &str) -> Verdict {
    let subject = Subject::built_in(some_engine()).with_ledger(Ledger::parse(ledger).unwrap());
    run(&scenario(script), &subject)
}

fn entry(check: &str, min: f64, max: f64) -> String {
    format!(
        "[[gap]]\nscenario = 'body/test'\ncheck = '{check}'\ncause = 'slop'\nmin = {min:?}\nmax = {max:?}\n"
    )
}

#[track_caller]
fn assert_fails(verdict: &Verdict, words: &str) {
    assert_eq!(verdict.outcome, Outcome::Fail);
    assert!(verdict.problems.iter().any(|line| line.contains(words)), "{:?}", verdict.problems);
}

fn too_low(context: &mut Context) -> Result {
    context.near("height", 0.48, 0.5, 0.005);
    context.at_most("speed", 0.0, 0.1);
    Ok(())
}

#[test]
fn each_kind_of_check_can_be_met_and_missed() {
    let script: Script = |context| {
        for value in [1.0, 3.0, f32::NAN] {
            context.near("near", value, 1.5, 0.5);
            context.at_most("at most", value, 1.0);
            context.at_least("at least", -value, -1.0);
            context.equal("equal", value, 1);
            context.near_vector("near vector", [0.0, value, 0.0], Vec3::Y, 0.1);
            context.is_true("true", value == 1.0);
        }
        context.at_least("infinite", f32::INFINITY, 0.0);
        context.at_most("largest of a NaN", largest([0.0, f32::NAN, 0.5]), 1.0);
        context.at_most("largest of none", largest([]), 1.0);
        context.is_error("accepted", Shape::sphere(1.0), &[]);
        context.is_error("another error", Shape::sphere(-1.0), &["radius", "mass"]);
        context.is_error("that error", Shape::sphere(-1.0), &["radius", "-1"]);
        Ok(())
    };
    let met: Vec<bool> = judge(script, "").checks.iter().map(|check| check.met).collect();
    assert_eq!(met, [&[true; 6][..], &[false; 17], &[true]].concat());
}

#[test]
fn a_miss_is_reported_with_measured_and_expected() {
    assert_fails(&judge(too_low, ""), "height: measured 0.48, expected 0.5 ± 0.005");
}

#[test]
fn a_scenario_with_no_check_fails() {
    assert_fails(&judge(|_| Ok(()), ""), "no check");
}

#[test]
fn an_error_fails_even_after_met_checks() {
    let script: Script = |context| {
        context.is_true("so far", true);
        Ok(Shape::sphere(-1.0).map(drop)?)
    };
    assert_fails(&judge(script, ""), "`radius` is -1");
}

#[test]
fn a_panic_is_a_crash_that_keeps_the_checks_before_it() {
    let script: Script = |context| {
        context.is_true("so far", true);
        panic!("on purpose")
    };
    let verdict = judge(script, "");
    assert_eq!((verdict.outcome, verdict.checks.len()), (Outcome::Crash, 1));
    assert_eq!(verdict.problems, ["panicked: on purpose"]);
}

#[test]
fn a_listed_miss_within_its_bounds_is_a_deviation() {
    let verdict = judge(too_low, &entry("height", 0.47, 0.49));
    assert_eq!((verdict.outcome, verdict.gaps[0].cause.as_str()), (Outcome::Deviation, "slop"));
}

#[test]
fn a_listed_miss_past_either_bound_fails() {
    assert_fails(&judge(too_low, &entry("height", 0.485, 0.49)), "excuses only 0.485 to 0.49");
    assert_fails(&judge(too_low, &entry("height", 0.4, 0.47)), "excuses only");
}

#[test]
fn an_entry_excuses_only_its_own_scenario() {
    let ledger = entry("height", 0.47, 0.49).replace("body/test", "body/other");
    assert_fails(&judge(too_low, &ledger), "height: measured");
}

#[test]
fn a_stale_entry_fails() {
    let listed = entry("height", 0.47, 0.49);
    assert_fails(
        &judge(too_low, &(listed.clone() + &entry("speed", 0.0, 1.0))),
        "\"speed\" is met",
    );
    assert_fails(&judge(too_low, &(listed + &entry("spin", 0.0, 1.0))), "\"spin\" was not made");
}

#[test]
fn a_malformed_ledger_is_refused() {
    let sound = entry("height", 0.0, 1.0);
    for (text, words) in [
        (entry("height", 1.0, 0.0), "min at most max"),
        (entry("height", 0.0, f64::INFINITY), "finite bounds"),
        (sound.replace("slop", " "), "no cause"),
        (sound.replace("max = 1.0", ""), "missing field `max`"),
        (sound.replace("[[gap]]", "[[gaps]]"), "unknown field"),
        (sound.repeat(2), "listed twice"),
    ] {
        let message = Ledger::parse(&text).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn unsupported_needs_both_the_claim_and_the_refusal() {
    let judge = |lacking: &[&str], ending| {
        let mut record = Record::ended(ending);
        record.lacking = lacking.iter().map(ToString::to_string).collect();
        Verdict::judge(&scenario(too_low), "any", record, &Ledger::default())
    };
    let refusal = || Ending::Unsupported(vec!["cloth".to_owned()]);
    assert_eq!(judge(&["cloth"], refusal()).outcome, Outcome::Unsupported);
    assert_fails(&judge(&["cloth"], Ending::Finished), "no call was refused");
    assert_fails(&judge(&[], refusal()), "refused for lack of cloth");
    assert_fails(&judge(&["rope"], refusal()), "refused for lack of cloth");
}

#[test]
fn a_real_refusal_is_unsupported_only_where_it_is_declared() {
    fn require_the_first_lacking(context: &mut Context) -> Result {
        let world = context.world()?;
        let lacking = Capability::ALL.iter().find(|one| !world.support(**one).is_usable());
        context.world_with(context.desc().require(*lacking.ok_or("the engine lacks nothing")?))?;
        Ok(())
    }
    let subject = Subject::custom("third party", |desc| create(some_engine(), desc));
    let undeclared = scenario(require_the_first_lacking);
    assert_fails(&run(&undeclared, &subject), "does not declare");
    assert_eq!(run(&undeclared.needs(Capability::ALL), &subject).outcome, Outcome::Unsupported);
}

#[test]
fn the_other_engines_are_all_but_the_one_under_test() {
    let others = Subject::built_in(some_engine()).others();
    assert_eq!(others.len(), anyphys::engines().len() - 1);
    assert!(others.iter().all(|other| other.name() != some_engine().name()));
}
