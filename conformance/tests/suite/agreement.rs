//! How the figures of a family, its rule and the ledger become an outcome.

use anyphys_conformance::agreement::*;
use anyphys_conformance::prelude::*;
use anyphys_conformance::{Ending, Outcome, Record, Subject};

use crate::some_engine;

const NAME: &str = "agreement/test/family";
const ENTRY: &str = "[[family]]\nname = 'agreement/test/family'\ncause = 'slop'\n";

fn family(rule: Rule, scene: fn(&mut World, &mut Random) -> Result<f32>) -> Family {
    Family::new(NAME, "It is a test.", "m", rule, scene)
}

fn record(samples: &[f64], ending: Ending) -> Record {
    let mut record = Record::ended(ending);
    record.samples = samples.to_vec();
    record
}

/// Judges the samples of as many engines as there are rows.
fn judge_with(judge: &Judge, rule: Rule, rows: &[&[f64]]) -> Finding {
    let spreads = (Engine::ALL.iter().zip(rows))
        .map(|(engine, samples)| Spread::new(engine.name(), record(samples, Ending::Finished)));
    judge.judge(&family(rule, |_, _| Ok(0.0)), spreads.collect())
}

fn holds(rule: Rule, rows: &[&[f64]]) -> bool {
    let finding = judge_with(&Judge::default(), rule, rows);
    assert_eq!(finding.outcome, if finding.holds { Outcome::Pass } else { Outcome::Fail });
    assert_eq!(finding.holds, finding.problems.is_empty());
    finding.holds
}

fn with_entry(entry: &str, conditions: Conditions) -> Judge {
    Judge::new(FamilyLedger::parse(entry).unwrap(), conditions)
}

fn play(family: Family, conditions: Conditions) -> Record {
    family.play(&Subject::built_in(some_engine()), conditions)
}

#[test]
fn a_spread_has_the_mean_and_the_standard_deviation() {
    let spread = Spread::new("any", record(&[1.0, 3.0, 5.0], Ending::Finished));
    assert_eq!((spread.mean, spread.deviation), (3.0, 2.0));
}

#[test]
fn every_engines_mean_must_lie_in_a_range() {
    let rule = Rule::mean(1.0, 2.0);
    assert!(holds(rule, &[&[0.0, 2.0], &[2.0, 2.0], &[1.5, 1.5]]));
    assert!(!holds(rule, &[&[1.5, 1.5], &[1.5, 1.5], &[2.0, 2.1]]));
    assert!(!holds(rule, &[&[0.9, 0.9], &[0.9, 0.9]]), "to be wrong alike is not to hold");
    assert!(!holds(Rule::NEVER, &[&[0.0, 0.0, 0.0, 1.0]]));
}

#[test]
fn a_range_for_each_figure_names_the_worst_variant() {
    let (rule, samples) = (Rule::each(1.0, 2.0), [1.5, 2.2, 0.5, 1.8]);
    assert!(holds(rule, &[&[1.0, 2.0]]) && holds(Rule::mean(1.0, 2.0), &[&samples]));
    let problem = &judge_with(&Judge::default(), rule, &[&samples]).problems[0];
    assert!(problem.contains("2 of 4") && problem.contains("variant 2 gives 0.5"), "{problem}");
}

#[test]
fn means_are_alike_within_15_percent_or_the_floor() {
    let apart = |floor, low, high| !holds(Rule::alike(floor), &[&[low; 2], &[high; 2]]);
    assert!(!apart(0.0, 8.6, 10.0) && apart(0.0, 8.4, 10.0));
    assert!(!apart(0.0, -10.0, -8.6) && apart(0.0, -10.0, -8.4));
    assert!(!apart(0.1, 0.0, 0.09) && apart(0.1, 0.0, 0.11));
    let ends_apart: [&[f64]; 3] = [&[8.0; 2], &[9.0; 2], &[10.0; 2]];
    assert!(!holds(Rule::alike(0.0), &ends_apart), "every pair counts");
}

#[test]
fn noise_is_that_of_the_differences_between_the_same_variants() {
    let (rule, first) = (Rule::alike(0.0), [1.0, 5.0, 1.0, 5.0]);
    // The differences are 1 ± 4 in turn, so their standard error is 2.3.
    assert!(holds(rule, &[&first, &[6.0, 2.0, 6.0, 2.0]]));
    // The same figures in another order: each variant is 1 higher.
    assert!(!holds(rule, &[&first, &[2.0, 6.0, 2.0, 6.0]]));
    // The differences are 3 ± 1.5 and 3 ± 2, which is 3.5 and 2.6 standard errors.
    assert!(!holds(rule, &[&[0.0; 4], &[1.5, 4.5, 1.5, 4.5]]));
    assert!(holds(rule, &[&[0.0; 4], &[1.0, 5.0, 1.0, 5.0]]));
}

#[test]
fn one_engine_cannot_agree_with_itself() {
    assert!(!holds(Rule::alike(1.0), &[&[1.0, 1.0]]));
    assert!(!holds(Rule::NEVER, &[]));
}

#[test]
fn the_ledger_excuses_a_miss_which_still_does_not_hold() {
    for seed in [0, 1] {
        let judge = with_entry(ENTRY, Conditions { seed, crowd: false });
        let Finding { outcome, holds, cause, .. } = judge_with(&judge, Rule::NEVER, &[&[1.0; 2]]);
        assert_eq!((outcome, holds, cause.as_deref()), (Outcome::Deviation, false, Some("slop")));
    }
    let judge = with_entry(&ENTRY.replace("test/family", "test/other"), Conditions::default());
    assert_eq!(judge_with(&judge, Rule::NEVER, &[&[1.0; 2]]).outcome, Outcome::Fail);
}

#[test]
fn an_entry_is_stale_only_in_the_run_that_it_describes() {
    let finding = |entry: &str, seed, crowd, engines| {
        let rows = vec![&[0.0; 2][..]; engines];
        judge_with(&with_entry(entry, Conditions { seed, crowd }), Rule::NEVER, &rows)
    };
    let seeded = format!("{ENTRY}seed = 2\n");
    for stale in [finding(ENTRY, 0, false, 3), finding(&seeded, 2, false, 3)] {
        assert_eq!((stale.outcome, stale.holds), (Outcome::Fail, true));
        assert!(stale.problems[0].contains("stale entry"));
    }
    for other in [
        finding(ENTRY, 1, false, 3),
        finding(ENTRY, 0, true, 3),
        finding(ENTRY, 0, false, 2),
        finding(&seeded, 0, false, 3),
    ] {
        assert_eq!((other.outcome, other.cause), (Outcome::Pass, None));
    }
}

#[test]
fn the_ledger_excuses_no_breakdown() {
    let judge = with_entry(ENTRY, Conditions::default());
    let scenes: [(Family, Outcome, &str); 3] = [
        (family(Rule::NEVER, |_, _| Ok(f32::NAN)), Outcome::Fail, "not finite"),
        (family(Rule::NEVER, |_, _| Err("no wall".into())), Outcome::Fail, "no wall"),
        (family(Rule::NEVER, |_, _| panic!("on purpose")), Outcome::Crash, "on purpose"),
    ];
    for (family, outcome, words) in scenes {
        // By way of JSON, as from a child process.
        let sent = serde_json::to_string(&play(family, Conditions::default())).unwrap();
        let spread = Spread::new("any", serde_json::from_str(&sent).unwrap());
        let finding = judge.judge(&family, vec![spread]);
        assert_eq!((finding.outcome, finding.holds), (outcome, false));
        assert!(finding.problems[0].contains(words), "{:?}", finding.problems);
    }
}

#[test]
fn a_malformed_ledger_is_refused() {
    for (text, words) in [
        (ENTRY.replace("slop", " "), "no cause"),
        (ENTRY.repeat(2), "listed twice"),
        (format!("{ENTRY}engine = 'jolt'\n"), "engine"),
    ] {
        let error = FamilyLedger::parse(&text).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_record_without_samples_opens() {
    let text = r#"{"checks": [], "traces": [], "lacking": [], "ending": "Finished"}"#;
    assert!(serde_json::from_str::<Record>(text).unwrap().samples.is_empty());
}

#[test]
fn variants_repeat_and_no_two_base_seeds_share_one() {
    let drawn = family(Rule::NEVER, |_, random| Ok(random.number(0.0..1.0))).seeds(5);
    let samples = |seed| play(drawn, Conditions { seed, crowd: false }).samples;
    assert_eq!(samples(1), samples(1));
    let mut all = [0, 1, 2].map(samples).concat();
    all.sort_by(f64::total_cmp);
    all.dedup();
    assert_eq!(all.len(), 15);
}

#[test]
fn a_crowd_stays_awake() {
    let awake = family(Rule::NEVER, |world, _| {
        run_for(world, 1.5)?;
        Ok(world.awake_bodies().count() as f32)
    });
    let (awake, alone) = (awake.seeds(2), Conditions::default());
    assert_eq!(play(awake, alone).samples, [0.0; 2]);
    assert_eq!(play(awake.beside_a_crowd(), alone).samples, [300.0; 2]);
    assert_eq!(play(awake, Conditions { crowd: true, ..alone }).samples, [300.0; 2]);
}
