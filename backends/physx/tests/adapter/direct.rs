//! The backend without a `World` to protect it, and what its worlds share.

use anyphys_core::backend::{BodyChange, ColliderBackend, ColliderChange, QueryBackend};
use anyphys_core::{AxisLocks, Bounds};

use super::*;

fn colliders(rig: &Rig) -> Vec<u32> {
    let mut found = Vec::new();
    let everywhere = Bounds::new([-100.0; 3], [100.0; 3]);
    rig.backend.colliders_near(&everywhere, &mut |slot| found.push(slot.0));
    found.sort_unstable();
    found
}

#[test]
fn wrong_slots_and_values_are_errors() {
    let mut rig = Rig::new();
    let ball = &solids()[0];
    rig.fixed(&Shape::plane(), Pose::IDENTITY);
    let body = rig.dynamic(ball, at(0.0, 0.25, 0.0), |_| {});
    let spec = |slot, shape: &Shape| {
        ColliderSpec::new(ColliderSlot(slot), shape.clone(), Pose::IDENTITY, rig.surface)
    };

    let backend = &mut rig.backend;
    for slot in [2, u32::MAX] {
        assert!(backend.remove_bodies(&[BodySlot(1), BodySlot(slot)]).is_err());
        assert!(backend.update_body(BodySlot(slot), &BodyChange::Wake).is_err());
        assert!(backend.set_pair_ignored(BodySlot(1), BodySlot(slot), true).is_err());
        assert!(backend.create_collider(BodySlot(slot), &spec(2, ball)).is_err());
        assert!(backend.remove_collider(ColliderSlot(slot)).is_err());
        let change = ColliderChange::Surface(rig.surface);
        assert!(backend.update_collider(ColliderSlot(slot), &change).is_err());
    }
    for slot in [1, u32::MAX] {
        let taken = BodySpec::new(BodySlot(slot), BodyKind::Dynamic, Pose::IDENTITY);
        assert!(backend.create_bodies(&[taken]).is_err());
        assert!(backend.create_collider(BodySlot(1), &spec(slot, ball)).is_err());
    }
    for (floor, _) in floors(5.0).into_iter().filter(|(floor, _)| !floor.is_convex()) {
        assert!(backend.create_collider(BodySlot(1), &spec(2, &floor)).is_err());
        let change = ColliderChange::Shape(floor, Pose::IDENTITY);
        assert!(backend.update_collider(ColliderSlot(1), &change).is_err());
    }
    assert!(backend.update_body(BodySlot(1), &BodyChange::Pose(at(f32::NAN, 0.0, 0.0))).is_err());
    assert!(backend.step(f32::NAN, &mut StepOutput::default()).is_err());
    for change in [BodyChange::Wake, BodyChange::Load { force: Vec3::Y, torque: Vec3::Y }] {
        backend.update_body(BodySlot(0), &change).unwrap();
    }

    rig.step(30);
    assert!((rig.motions[body].pose.position.y - 0.25).abs() < 0.005);
    rig.backend.remove_bodies(&[BodySlot(1), BodySlot(1)]).unwrap();
    assert_eq!(colliders(&rig), [0]);
}

#[test]
fn a_batch_that_fails_leaves_nothing() {
    let mut rig = Rig::new();
    let collider =
        [ColliderSpec::new(ColliderSlot(0), solids()[0].clone(), Pose::IDENTITY, rig.surface)];
    let specs = [0, 1].map(|slot| {
        let mut spec = BodySpec::new(BodySlot(slot), BodyKind::Dynamic, Pose::IDENTITY);
        spec.colliders = &collider;
        spec
    });
    assert!(rig.backend.create_bodies(&specs).is_err());
    rig.step(1);
    assert!(colliders(&rig).is_empty() && rig.output.moved.is_empty());
    rig.backend.create_bodies(&specs[1..]).unwrap();
}

/// Enough materials to make PhysX reallocate its table while the other worlds step.
#[test]
fn worlds_on_many_threads_keep_their_own_materials() {
    let slide = |world: usize| {
        let mut rig = Rig::new();
        rig.surface.material.friction = 0.2 + 0.1 * world as f32;
        let friction = rig.surface.material.friction;
        rig.fixed(&Shape::plane(), Pose::IDENTITY);
        let cube = &solids()[1];
        let body = rig.dynamic(cube, at(0.0, 0.25, 0.0), |spec| spec.linear_velocity.x = 5.0);
        for index in 0..300 {
            rig.surface.material.friction += 1e-4;
            rig.fixed(cube, at(0.0, 10.0 + index as f32, 0.0));
            rig.step(usize::from(index % 10 == 0));
        }
        let speed = rig.motions[body].linear_velocity.x;
        assert!((speed - (5.0 - friction * 9.81 * 0.5)).abs() < 0.05, "{friction}: {speed}");
    };
    std::thread::scope(|scope| {
        for world in 0..4 {
            scope.spawn(move || slide(world));
        }
    });
}

/// A heap of every shape, large enough to be handed to the pool.
#[test]
fn the_thread_count_changes_no_bit() {
    let run = |threads| {
        let mut rig = Rig::with(&WorldDesc::default().threads(threads));
        rig.surface.report_contacts = true;
        let (floor, pose) = floors(1.0).remove(4);
        rig.fixed(&floor, pose);
        let solids = solids();
        for index in 0..400 {
            let cell = Vec3::new((index % 8) as f32, (index / 64) as f32, (index / 8 % 8) as f32);
            let place = cell * 0.55 + Vec3::new(0.01 * cell.y, 0.3, 0.0);
            rig.dynamic(&solids[index % 6], Pose::new(place, Quat::IDENTITY), |spec| {
                spec.options.ccd = index % 7 == 0;
            });
        }
        rig.step(60);
        let poses: Vec<_> = rig.motions.iter().map(|motion| motion.pose).collect();
        assert!(poses[1..].iter().all(|pose| pose.position.y > 0.0));
        (poses, rig.output.contacts.len())
    };
    let alone = run(1);
    assert!(alone == run(2) && alone == run(5));
}

#[test]
fn a_tilted_body_turns_only_about_its_free_axes() {
    let plank = Shape::cuboid([1.0, 0.1, 0.3]).unwrap();
    let tilted = Pose::new([0.0, 1.5, 0.0], Quat::from_scaled_axis(Vec3::new(0.4, 0.7, 0.5)));
    for locks in [AxisLocks::ROTATION_X | AxisLocks::ROTATION_Y, AxisLocks::ROTATION_X] {
        let mut rig = Rig::new();
        rig.fixed(&Shape::plane(), Pose::IDENTITY);
        let body = rig.dynamic(&plank, tilted, |spec| spec.options.locks = locks);
        let (mut locked, mut free) = (0.0_f32, 0.0_f32);
        for _ in 0..90 {
            let before = rig.motions[body].pose.rotation;
            rig.step(1);
            let turn = rig.motions[body].pose.rotation * before.inverse();
            let spin = turn.xyz() * 2.0 / DT;
            locked = locked.max((spin - locks.free_angular(spin)).length());
            free = free.max(spin.length());
        }
        assert!(free > 1.0 && locked < 0.02 * free, "{locks:?}: {locked} of {free} rad/s");
    }
}

/// PhysX lists the shapes of a pair in another order once an actor has several.
#[test]
fn contact_normals_point_from_the_first_collider_to_the_second() {
    let mut rig = Rig::new();
    rig.surface.report_contacts = true;
    for (floor, pose) in floors(1.0) {
        rig.fixed(&floor, Pose::new(pose.position + Vec3::X * 30.0, pose.rotation));
    }
    let grounds = rig.motions.len() as u32;
    let parts = solids().into_iter().zip(0..).map(|(shape, i)| (at(i as f32, 0.0, 0.0), shape));
    let rack = Shape::compound(parts).unwrap();
    rig.dynamic(&rack, at(30.3, 0.25, 0.4), |_| {});
    rig.dynamic(&rack, at(32.3, 0.75, 0.4), |_| {});
    rig.step(2);
    let level = |collider: ColliderSlot| collider.0.saturating_sub(grounds - 1);
    let level_contacts = rig.output.contacts.iter().filter(|contact| contact.normal.y.abs() > 0.9);
    assert!(level_contacts.clone().count() > 36);
    for contact in level_contacts {
        let [first, second] = contact.colliders.map(level);
        assert_eq!(contact.normal.y > 0.0, first < second, "{contact:?}");
        let on_mesh = contact.colliders.map(|collider| collider.0 == 4);
        assert_eq!(contact.triangles.map(|triangle| triangle.is_some()), on_mesh, "{contact:?}");
    }
}
