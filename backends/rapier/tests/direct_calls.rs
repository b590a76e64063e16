//! The backend's traits, called with no `World` in front of them.

use anyphys_core::backend::{
    Backend, BodyBackend, BodyChange, BodySlot, BodySpec, CheckpointBackend, ColliderBackend,
    ColliderChange, ColliderSlot, ColliderSpec, ColliderSurface, QueryBackend, Search, StepOutput,
};
use anyphys_core::{BodyKind, Pose, Ray, Result, Shape, WorldDesc};
use anyphys_rapier::RapierBackend;
use glam::Vec3;

fn cube(slot: u32) -> Result<ColliderSpec> {
    let shape = Shape::cuboid([0.5; 3])?;
    Ok(ColliderSpec::new(ColliderSlot(slot), shape, Pose::IDENTITY, ColliderSurface::default()))
}

fn add(backend: &mut RapierBackend, slot: u32, kind: BodyKind, at: Vec3) -> Result<()> {
    let colliders = [cube(slot)?];
    let mut body = BodySpec::new(BodySlot(slot), kind, at.into());
    (body.colliders, body.sleeping) = (&colliders, true);
    backend.create_bodies(&[body])
}

fn step(backend: &mut RapierBackend) -> Result<StepOutput> {
    let mut output = StepOutput::default();
    backend.step(1.0 / 60.0, &mut output)?;
    Ok(output)
}

fn hits(backend: &RapierBackend, above: Vec3) -> Vec<u32> {
    let mut hits = Vec::new();
    let ray = Ray::new(above + Vec3::Y * 10.0, Vec3::NEG_Y, 100.0);
    backend.cast_ray(&ray, Search::All, None, &mut |hit| hits.push(hit.collider.0));
    hits
}

#[test]
fn wrong_slots_are_errors_that_change_nothing() -> Result<()> {
    let mut backend = RapierBackend::new(&WorldDesc::default())?;
    add(&mut backend, 0, BodyKind::Dynamic, Vec3::ZERO)?;
    for slot in [1, 1 << 22, u32::MAX] {
        let (body, collider) = (BodySlot(slot), ColliderSlot(slot));
        let surface = ColliderChange::Surface(ColliderSurface::default());
        assert!(backend.remove_bodies(&[BodySlot(0), body]).is_err());
        assert!(backend.update_body(body, &BodyChange::Wake).is_err());
        assert!(backend.set_pair_ignored(BodySlot(0), body, true).is_err());
        assert!(backend.create_collider(body, &cube(1)?).is_err());
        assert!(backend.update_collider(collider, &surface).is_err());
        assert!(backend.remove_collider(collider).is_err());
    }
    for slot in [0, u32::MAX] {
        assert!(add(&mut backend, slot, BodyKind::Fixed, Vec3::ZERO).is_err());
        assert!(backend.create_collider(BodySlot(0), &cube(slot)?).is_err());
    }
    let twin = BodySpec::new(BodySlot(1), BodyKind::Fixed, Pose::IDENTITY);
    assert!(backend.create_bodies(&[twin.clone(), twin]).is_err());
    assert!(backend.step(f32::NAN, &mut StepOutput::default()).is_err());
    step(&mut backend)?;
    assert_eq!(hits(&backend, Vec3::ZERO), [0]);
    backend.remove_bodies(&[BodySlot(0), BodySlot(0)])?;
    assert_eq!(hits(&backend, Vec3::ZERO), [0; 0]);
    Ok(())
}

#[test]
fn queries_follow_small_moves_between_steps() -> Result<()> {
    let mut backend = RapierBackend::new(&WorldDesc::default())?;
    for slot in 0..40 {
        add(&mut backend, slot, BodyKind::Fixed, Vec3::Z * 2.0 * slot as f32)?;
    }
    step(&mut backend)?;
    for nudge in 1..100 {
        let at = Vec3::X * 0.013 * nudge as f32;
        backend.update_body(BodySlot(0), &BodyChange::Pose(at.into()))?;
        assert_eq!(hits(&backend, at + Vec3::X * 0.499), [0], "after {nudge} nudges");
    }
    Ok(())
}

#[test]
fn sleepers_sleep_through_new_neighbours_and_an_origin_shift() -> Result<()> {
    let mut backend = RapierBackend::new(&WorldDesc::default())?;
    add(&mut backend, 0, BodyKind::Fixed, Vec3::ZERO)?;
    for slot in 1..4 {
        add(&mut backend, slot, BodyKind::Dynamic, Vec3::Y * slot as f32)?;
        assert_eq!(step(&mut backend)?.moved.len(), 0, "with {slot} stacked");
    }
    backend.shift_origin(Vec3::new(100.0, 10.0, 0.0))?;
    assert_eq!(step(&mut backend)?.moved.len(), 0);

    backend.update_body(BodySlot(3), &BodyChange::Wake)?;
    for _ in 0..20 {
        let moved = step(&mut backend)?.moved;
        assert_eq!(moved.len(), 3);
        for motion in moved {
            let place = Vec3::new(-100.0, motion.body.0 as f32 - 10.0, 0.0);
            assert!(motion.pose.position.distance(place) < 0.015, "{motion:?}");
        }
    }
    Ok(())
}

#[test]
fn a_restored_state_plays_on_with_the_same_bits() -> Result<()> {
    let mut backend = RapierBackend::new(&WorldDesc::default())?;
    add(&mut backend, 0, BodyKind::Fixed, Vec3::ZERO)?;
    for slot in 1..9 {
        add(&mut backend, slot, BodyKind::Dynamic, Vec3::new(0.2, 1.05, 0.1) * slot as f32)?;
        backend.update_body(BodySlot(slot), &BodyChange::Wake)?;
    }
    let play = |backend: &mut RapierBackend| -> Result<Vec<Pose>> {
        let steps = (0..30).map(|_| step(backend)).collect::<Result<Vec<_>>>()?;
        Ok(steps.iter().flat_map(|step| &step.moved).map(|motion| motion.pose).collect())
    };
    play(&mut backend)?;
    let saved = backend.save()?;
    let first = play(&mut backend)?;
    assert_eq!(first.len(), 30 * 8);
    backend.remove_bodies(&[BodySlot(2)])?;
    add(&mut backend, 9, BodyKind::Dynamic, Vec3::Y)?;
    backend.restore(&saved)?;
    assert_eq!(play(&mut backend)?, first);
    assert!(backend.restore(&(std::sync::Arc::new(()) as _)).is_err());
    Ok(())
}

/// Rapier reports a pair in the order in which it searches it, so the search was not the floor's.
#[test]
fn a_floor_comes_second_in_the_pairs_of_a_crowd() -> Result<()> {
    for kind in [BodyKind::Fixed, BodyKind::Kinematic] {
        let mut backend = RapierBackend::new(&WorldDesc::default())?;
        let mut floor = [cube(0)?];
        floor[0].shape = Shape::cuboid([100.0, 0.5, 100.0])?;
        floor[0].surface.report_contacts = true;
        let mut body = BodySpec::new(BodySlot(0), kind, Pose::IDENTITY);
        body.colliders = &floor;
        backend.create_bodies(&[body])?;
        let place = |slot: u32| Vec3::new((slot % 60) as f32 * 1.5, 1.0, (slot / 60) as f32 * 1.5);
        // In waves, so that the floor moves from under sleepers.
        for wave in [1..10, 10..1500, 1500..3600] {
            for slot in wave.clone() {
                add(&mut backend, slot, BodyKind::Dynamic, place(slot))?;
            }
            let moved = step(&mut backend)?.moved;
            assert!(moved.iter().all(|it| it.body == BodySlot(0)), "{kind:?}, {wave:?}");
            assert_eq!(hits(&backend, Vec3::NEG_X * 50.0), [0]);
        }
        (1..3600).try_for_each(|slot| backend.update_body(BodySlot(slot), &BodyChange::Wake))?;
        let output = step(&mut backend)?;
        assert_eq!(output.contacts.len(), 4 * 3599);
        assert!(output.contacts.iter().all(|it| it.colliders[1] == ColliderSlot(0)));
        assert!(output.moved.iter().all(|it| it.linear_velocity.length() < 0.1));
    }
    Ok(())
}
