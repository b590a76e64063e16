//! Seeded random calls on each engine.

use anyphys_conformance::Subject;
use anyphys_conformance::fuzz::{self, survives};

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
            fuzz::episode(&subject, 1, 500, &mut |_| {}).unwrap_or_else(|why| panic!("{why}"))
        });
        assert_eq!(one, two, "on {}", subject.name());
    }
}
