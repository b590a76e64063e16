//! Seeded random calls on each engine.
//!
//! | Variable | Default | Meaning |
//! |---|---|---|
//! | `ANYPHYS_FUZZ_CALLS` | 4000 | calls on each engine, in episodes of 500 |
//! | `ANYPHYS_FUZZ_SEED` | 0 | the first episode's seed; each further one has the next |
//! | `ANYPHYS_FUZZ_TRACE` | unset | print every call before it is made |

use anyphys_conformance::Subject;
use anyphys_conformance::fuzz::{self, Summary};

const EPISODE: u64 = 500;

fn setting(name: &str, default: u64) -> u64 {
    let parse = |text: String| text.parse().unwrap_or_else(|_| panic!("{name} must be a number"));
    std::env::var(name).map_or(default, parse)
}

fn survives(engine: anyphys::Engine) {
    let subject = Subject::built_in(engine);
    let (calls, first) = (setting("ANYPHYS_FUZZ_CALLS", 4000), setting("ANYPHYS_FUZZ_SEED", 0));
    let trace = std::env::var_os("ANYPHYS_FUZZ_TRACE").is_some();
    let (mut total, mut failures) = (Summary::default(), 0);
    for seed in (first..).take(calls.div_ceil(EPISODE) as usize) {
        let mut watch = |call: &str| {
            if trace {
                eprintln!("{seed}: {call}");
            }
        };
        match fuzz::episode(&subject, seed, EPISODE.min(calls), &mut watch) {
            Ok(summary) => total += summary,
            Err(failure) => {
                failures += 1;
                eprintln!("{engine}, {failure}");
            }
        }
    }
    eprintln!("{engine}: {total:?}");
    assert_eq!(failures, 0, "episodes failed");
    if calls >= 4 * EPISODE {
        let counts = [total.refused, total.contacts, total.visits, total.hits];
        assert!(counts.iter().all(|&count| count > 0), "too little happened: {total:?}");
    }
}

#[test]
#[cfg(feature = "jolt")]
fn jolt_survives_random_calls() {
    survives(anyphys::Engine::Jolt);
}

#[test]
#[cfg(feature = "physx")]
fn physx_survives_random_calls() {
    survives(anyphys::Engine::PhysX);
}

#[test]
#[cfg(feature = "rapier")]
fn rapier_survives_random_calls() {
    survives(anyphys::Engine::Rapier);
}

#[test]
fn an_episode_has_the_same_bits_on_one_thread_and_two() {
    for subject in Subject::all_built_in() {
        let [one, two] = [1, 2].map(|threads| {
            let subject = subject.clone().with_threads(threads);
            fuzz::episode(&subject, 1, EPISODE, &mut |_| {}).unwrap_or_else(|why| panic!("{why}"))
        });
        assert_eq!(one, two, "on {}", subject.name());
    }
}
