//! A file of each stored format and version. Users have such files, so none here is ever rewritten
//! or removed: a new version adds its own.

use anyphys::prelude::*;
use anyphys::{Replay, Snapshot};
use anyphys_conformance::scene::run_steps;

use crate::sample;

#[test]
fn snapshots_of_version_1_open_whole_on_every_engine() {
    for name in ["yard-1.json", "yard-1.snapshot"] {
        let snapshot = Snapshot::load(sample(name)).unwrap();
        for engine in anyphys::engines() {
            let mut world = World::from_snapshot(engine, &snapshot).unwrap();
            let counts = [
                world.body_count(),
                world.joints().count(),
                world.articulations().count(),
                world.characters().count(),
                world.vehicles().count(),
                world.soft_bodies().count(),
            ];
            assert_eq!(counts, [35, 1, 1, 1, 1, 1]);
            assert_eq!(world.step_count(), 115);
            assert!(world.contacts().count() > 20);
            // The pusher left x = -3.3 at 2 m/s.
            run_steps(&mut world, 5).unwrap();
            let pusher = world.bodies().find(|body| body.kind() == BodyKind::Kinematic).unwrap();
            assert!((pusher.position().x - 0.7).abs() < 1e-3);
        }
    }
}

#[test]
fn with_no_engine_named_a_snapshot_opens_where_a_new_world_would() {
    let snapshot = Snapshot::load(sample("yard-1.snapshot")).unwrap();
    let new = World::new(WorldDesc::default()).unwrap();
    assert_eq!(World::from_snapshot(None, &snapshot).unwrap().engine(), new.engine());
}

#[test]
fn a_recording_of_version_1_replays_whole_on_every_engine() {
    for engine in anyphys::engines() {
        let mut replay = Replay::load(engine, sample("yard-1.recording")).unwrap();
        let steps = std::iter::from_fn(|| replay.step().unwrap()).count();
        assert_eq!((steps, replay.is_cut_short()), (190, false));
        assert_eq!((replay.world().step_count(), replay.world().body_count()), (185, 33));
    }
}

#[test]
fn a_recording_of_version_2_replays_whole_on_every_engine() {
    for engine in anyphys::engines() {
        let mut replay = Replay::load(engine, sample("hinge-2.recording")).unwrap();
        let steps = std::iter::from_fn(|| replay.step().unwrap()).count();
        assert_eq!((steps, replay.is_cut_short(), replay.world().body_count()), (2, false, 2));
    }
}
