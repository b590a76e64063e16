//! Many episodes in a row.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

use super::session::wildness;
use super::{Summary, episode};
use crate::Subject;

const EPISODE: u64 = 500;
/// An episode takes seconds at most, so one that takes this long hangs.
const PATIENCE: Duration = Duration::from_secs(300);

/// Ends the process when no further seed is sent in time, and names the last.
fn watch_for_hangs(engine: anyphys::Engine) -> Sender<u64> {
    let (sender, seeds) = mpsc::channel();
    std::thread::spawn(move || {
        let mut last = 0;
        loop {
            match seeds.recv_timeout(PATIENCE) {
                Ok(seed) => last = seed,
                Err(RecvTimeoutError::Disconnected) => return,
                Err(RecvTimeoutError::Timeout) => {
                    eprintln!("{engine}: the episode of seed {last} hangs");
                    std::process::abort();
                }
            }
        }
    });
    sender
}

fn setting(name: &str, default: u64) -> u64 {
    let parse = |text: String| text.parse().unwrap_or_else(|_| panic!("{name} must be a number"));
    std::env::var(name).map_or(default, parse)
}

/// Plays episodes on an engine, and panics if any fails.
///
/// | Variable | Default | Meaning |
/// |---|---|---|
/// | `ANYPHYS_FUZZ_CALLS` | 4000 | calls, in episodes of 500 |
/// | `ANYPHYS_FUZZ_SEED` | 0 | the first episode's seed; each further one has the next |
/// | `ANYPHYS_FUZZ_ONLY` | unset | `ordinary` or `extreme`: only the episodes with such numbers |
/// | `ANYPHYS_FUZZ_TRACE` | unset | print every call before it is made |
pub fn survives(engine: anyphys::Engine) {
    let subject = Subject::built_in(engine);
    let (calls, first) = (setting("ANYPHYS_FUZZ_CALLS", 4000), setting("ANYPHYS_FUZZ_SEED", 0));
    let trace = std::env::var_os("ANYPHYS_FUZZ_TRACE").is_some();
    let (mut total, mut failures) = (Summary::default(), 0);
    let only = std::env::var("ANYPHYS_FUZZ_ONLY").ok().map(|kind| kind == "extreme");
    let seeds = (first..).filter(|&seed| only.is_none_or(|only| only == (wildness(seed) > 0.0)));
    let begun = watch_for_hangs(engine);
    for seed in seeds.take(calls.div_ceil(EPISODE) as usize) {
        _ = begun.send(seed);
        let mut watch = |call: &str| {
            if trace {
                eprintln!("{seed}: {call}");
            }
        };
        match episode(&subject, seed, EPISODE.min(calls), &mut watch) {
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
