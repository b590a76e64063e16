//! A crash or a hang in a child process costs one scenario.

use std::process::Command;
use std::time::Duration;
use std::{env, process, thread};

use anyphys_conformance::prelude::*;
use anyphys_conformance::worker::{Worker, serve};
use anyphys_conformance::{Ending, Subject};

use crate::some_engine;

const IS_CHILD: &str = "ANYPHYS_TEST_IS_CHILD";
const PATIENT: Duration = Duration::from_secs(120);

const SOUND: Scenario = Scenario::new("body/sound", "", |context| {
    print!("an engine's chatter, with no end of line");
    context.equal("process", process::id(), 0);
    context.equal("not a number", f32::NAN, 0);
    Ok(())
});
const ABORTS: Scenario = Scenario::new("body/aborts", "", |_| {
    eprintln!("Out of nodes!");
    process::abort()
});
const EXITS: Scenario = Scenario::new("body/exits", "", |_| process::exit(0));
const PANICS: Scenario = Scenario::new("body/panics", "", |_| panic!("on purpose"));
const HANGS: Scenario = Scenario::new("body/hangs", "", |_| {
    loop {
        println!("still here");
        thread::sleep(Duration::from_millis(5));
    }
});

/// Plays `SOUND`, and returns the id of the process that did.
fn child_id(worker: &mut Worker) -> f64 {
    let record = worker.play(&SOUND, PATIENT).unwrap();
    assert_eq!(record.ending, Ending::Finished);
    assert!(record.checks[1].measured.is_nan());
    assert!(worker.printed().any(|line| line.contains("chatter")));
    record.checks[0].measured
}

#[test]
fn a_crash_or_a_hang_is_one_cell() {
    // The child is this program, running this test.
    if env::var_os(IS_CHILD).is_some() {
        let subject = Subject::built_in(some_engine());
        return serve(&[SOUND, ABORTS, EXITS, PANICS, HANGS], &subject).unwrap();
    }
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["--exact", "workers::a_crash_or_a_hang_is_one_cell", "--nocapture"]);
    command.env(IS_CHILD, "1");
    let mut worker = Worker::new(command);

    let mut child = child_id(&mut worker);
    assert_eq!(child_id(&mut worker), child, "a healthy child is kept");
    for (scenario, limit, words) in [
        (ABORTS, PATIENT, "Out of nodes!"),
        (EXITS, PATIENT, "the process died"),
        (PANICS, PATIENT, "panicked: on purpose"),
        (HANGS, Duration::from_millis(200), "no answer within the limit of 0.2 s"),
    ] {
        match worker.play(&scenario, limit).unwrap().ending {
            Ending::Crash(message) => assert!(message.contains(words), "{message}"),
            other => panic!("{} ended as {other:?}", scenario.name),
        }
        let next = child_id(&mut worker);
        assert_ne!(next, child, "the child is replaced after {}", scenario.name);
        child = next;
    }
}

#[test]
fn a_child_that_cannot_start_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let mut worker = Worker::new(Command::new(folder.path().join("absent")));
    assert!(worker.play(&SOUND, PATIENT).is_err());
}
