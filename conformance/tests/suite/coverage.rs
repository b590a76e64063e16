//! The suite as a whole is well formed, and leaves no claim untested.

use std::collections::BTreeSet;

use anyphys::{Capability, Engine};
use anyphys_conformance::agreement::{self, FamilyLedger};
use anyphys_conformance::{AREAS, Ledger, Subject, scenarios};

fn is_snake_case(word: &str) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'_';
    !word.is_empty() && word.bytes().all(is_plain)
}

#[test]
fn every_scenario_has_a_name_of_its_own_and_a_reason() {
    let mut names = BTreeSet::new();
    for scenario in scenarios::all() {
        let name = scenario.name;
        let (area, rest) = name.split_once('/').unwrap_or_default();
        assert!(AREAS.contains(&area), "{name} is in no known area");
        assert!(is_snake_case(rest), "{name} is not in snake case");
        assert!(names.insert(name), "two scenarios are called {name}");
        assert!(scenario.why.ends_with('.'), "{name} has no sentence on why it is right");
    }
}

#[test]
fn every_capability_that_an_engine_claims_has_a_scenario() {
    let exercised: BTreeSet<Capability> =
        scenarios::all().iter().flat_map(|scenario| scenario.capabilities).copied().collect();
    let mut untested = BTreeSet::new();
    for subject in Subject::all_built_in() {
        let world = subject.world(subject.desc()).unwrap();
        let claimed = Capability::ALL.iter().filter(|one| world.support(**one).is_usable());
        untested.extend(claimed.filter(|one| !exercised.contains(one)).map(|one| one.name()));
    }
    assert!(untested.is_empty(), "no scenario needs {untested:?}");
}

#[test]
fn every_ledger_entry_names_a_scenario() {
    for &engine in Engine::ALL {
        for gap in Ledger::embedded(engine).gaps() {
            let name = &gap.scenario;
            assert!(
                scenarios::find(name).is_some(),
                "{engine}'s ledger names {name}, which is gone"
            );
        }
    }
}

#[test]
fn every_family_has_a_name_of_its_own_and_a_reason() {
    let mut names = BTreeSet::new();
    for family in agreement::all() {
        let (name, words) = (family.name, Vec::from_iter(family.name.split('/')));
        assert!(matches!(words[..], ["agreement", _, _]), "{name} is not agreement/kind/name");
        assert!(words.into_iter().all(is_snake_case), "{name} is not in snake case");
        assert!(names.insert(name), "two families are called {name}");
        assert!(family.why.ends_with('.'), "{name} has no sentence on its scene");
    }
    for entry in FamilyLedger::embedded().entries() {
        assert!(
            names.contains(entry.name.as_str()),
            "the ledger names {}, which is gone",
            entry.name
        );
    }
}
