//! Calls the backend without a `World` above it.

use anyphys_core::backend::*;
use anyphys_core::{BodyKind, Geometry, Material, Pose, Ray, Result, Shape, WorldDesc};
use anyphys_jolt::JoltBackend;
use glam::{Quat, Vec3};

const DT: f32 = 1.0 / 60.0;

fn at(x: f32, y: f32, z: f32) -> Pose {
    Pose::new([x, y, z], Quat::IDENTITY)
}

fn cuboid(slot: u32, half_extents: [f32; 3], pose: Pose) -> Result<ColliderSpec> {
    let shape = Shape::cuboid(half_extents)?;
    Ok(ColliderSpec::new(ColliderSlot(slot), shape, pose, ColliderSurface::default()))
}

fn body(slot: u32, kind: BodyKind, pose: Pose, colliders: &[ColliderSpec]) -> BodySpec<'_> {
    let mut spec = BodySpec::new(BodySlot(slot), kind, pose);
    spec.colliders = colliders;
    spec
}

fn step(backend: &mut JoltBackend, steps: u32) -> Result<StepOutput> {
    let mut output = StepOutput::default();
    for _ in 0..steps {
        output.clear();
        backend.step(DT, &mut output)?;
    }
    Ok(output)
}

/// The colliders under (x, z), each with its distance from y = 10.
fn below(backend: &JoltBackend, x: f32, z: f32) -> Vec<(u32, f32)> {
    let mut hits = Vec::new();
    let ray = Ray::new([x, 10.0, z], Vec3::NEG_Y, 100.0);
    backend.cast_ray(&ray, Search::All, None, &mut |hit| {
        hits.push((hit.collider.0, (hit.distance * 1000.0).round() / 1000.0));
    });
    hits
}

#[test]
fn wrong_slots_are_errors_and_a_failed_batch_leaves_nothing() -> Result<()> {
    let mut backend = JoltBackend::new(&WorldDesc::default().threads(1))?;
    let cube = [cuboid(0, [0.5; 3], Pose::IDENTITY)?];
    let first = body(0, BodyKind::Dynamic, Pose::IDENTITY, &cube);
    let same_collider = body(1, BodyKind::Dynamic, Pose::IDENTITY, &cube);
    assert!(backend.create_bodies(&[first.clone(), same_collider]).is_err());
    assert!(backend.create_bodies(&[first.clone(), first.clone()]).is_err());
    assert!(
        backend.create_bodies(&[body(u32::MAX, BodyKind::Fixed, Pose::IDENTITY, &[])]).is_err()
    );
    assert!(
        backend.create_bodies(&[body(2, BodyKind::Fixed, at(f32::NAN, 0.0, 0.0), &[])]).is_err()
    );
    assert_eq!(below(&backend, 0.0, 0.0), []);

    backend.create_bodies(&[first])?;
    assert!(backend.remove_bodies(&[BodySlot(0), BodySlot(7)]).is_err());
    assert!(backend.update_body(BodySlot(7), &BodyChange::Wake).is_err());
    assert!(backend.remove_collider(ColliderSlot(7)).is_err());
    assert!(backend.create_collider(BodySlot(0), &cube[0]).is_err());
    assert!(backend.set_pair_ignored(BodySlot(0), BodySlot(7), true).is_err());
    assert_eq!(below(&backend, 0.0, 0.0), [(0, 9.5)]);

    backend.remove_bodies(&[BodySlot(0), BodySlot(0)])?;
    assert!(backend.remove_bodies(&[BodySlot(0)]).is_err());
    assert!(step(&mut backend, 1)?.moved.is_empty());
    Ok(())
}

#[test]
fn sub_shapes_name_their_colliders_at_every_count() -> Result<()> {
    let mut backend = JoltBackend::new(&WorldDesc::default().threads(1))?;
    backend.create_bodies(&[body(0, BodyKind::Fixed, Pose::IDENTITY, &[])])?;
    for count in 1..=9 {
        let collider = cuboid(20 - count, [0.5; 3], at(2.0 * count as f32, 0.0, 0.0))?;
        backend.create_collider(BodySlot(0), &collider)?;
        for index in 1..=count {
            assert_eq!(below(&backend, 2.0 * index as f32, 0.0), [(20 - index, 9.5)]);
        }
    }
    for removed in 1..=9 {
        backend.remove_collider(ColliderSlot(20 - removed))?;
        assert_eq!(below(&backend, 2.0 * removed as f32, 0.0), []);
        for index in removed + 1..=9 {
            assert_eq!(below(&backend, 2.0 * index as f32, 0.0), [(20 - index, 9.5)]);
        }
    }
    Ok(())
}

#[test]
fn each_collider_has_its_own_friction_and_solved_impulses() -> Result<()> {
    let mut backend = JoltBackend::new(&WorldDesc::default().can_sleep(false))?;
    let mut lanes = [
        cuboid(0, [20.0, 0.5, 2.0], at(0.0, -0.5, 0.0))?,
        cuboid(1, [20.0, 0.5, 2.0], at(0.0, -0.5, 4.0))?,
    ];
    for (lane, friction) in lanes.iter_mut().zip([0.0, 0.4]) {
        lane.surface.material = Material::default().friction(friction);
        lane.surface.report_contacts = true;
    }
    backend.create_bodies(&[body(0, BodyKind::Fixed, Pose::IDENTITY, &lanes)])?;
    for lane in 0..2 {
        let slab = [cuboid(2 + lane, [0.5, 0.1, 0.5], Pose::IDENTITY)?];
        let mut spec = body(1 + lane, BodyKind::Dynamic, at(0.0, 0.1, 4.0 * lane as f32), &slab);
        spec.linear_velocity = Vec3::X * 5.0;
        backend.create_bodies(&[spec])?;
    }

    let output = step(&mut backend, 30)?;
    assert_eq!(output.moved.len(), 2);
    for motion in &output.moved {
        let lane = motion.body.0 - 1;
        let friction = [0.25, 0.45][lane as usize];
        assert!((motion.linear_velocity.x - (5.0 - friction * 9.81 * 0.5)).abs() < 0.02);
        let on_lane =
            output.contacts.iter().filter(|it| it.colliders.contains(&ColliderSlot(lane)));
        let weight = on_lane.map(|contact| contact.impulse).sum::<f32>() / DT;
        assert!((weight - 9.81).abs() < 0.05, "1 kg weighs {weight} N");
    }
    Ok(())
}

/// Jolt aborts when its broad phase runs out of nodes, and a small world has few.
#[test]
fn churn_does_not_exhaust_the_broad_phase() -> Result<()> {
    let mut backend = JoltBackend::new(&WorldDesc::default().threads(1).max_bodies(16))?;
    let colliders: Vec<_> =
        (0..16).map(|slot| Ok([cuboid(slot, [0.5; 3], Pose::IDENTITY)?])).collect::<Result<_>>()?;
    let slots: Vec<_> = (0..16).map(BodySlot).collect();
    for round in 0..3000 {
        let specs: Vec<_> = (0..16)
            .zip(&colliders)
            .map(|(slot, cube)| body(slot, BodyKind::Fixed, at(2.0 * slot as f32, 0.0, 0.0), cube))
            .collect();
        for batch in specs.chunks(1 + round % 3) {
            backend.create_bodies(batch)?;
        }
        assert_eq!(below(&backend, 6.0, 0.0), [(3, 9.5)]);
        backend.remove_bodies(&slots)?;
        if round >= 1500 {
            step(&mut backend, 1)?;
        }
    }
    Ok(())
}

/// Jolt's own test lets up to a tenth of these through.
#[test]
fn slanted_rays_do_not_slip_between_triangles() -> Result<()> {
    let field = Shape::height_field([11, 11], [0.3, 0.3], vec![0.0; 121])?;
    let Geometry::HeightField(grid) = field.geometry() else { unreachable!() };
    let mesh = Shape::triangle_mesh(grid.vertices(), grid.triangles())?;
    let direction = Vec3::new(0.3, -1.0, 0.12).normalize();
    for (shape, beside) in [(&field, 0), (&field, 1), (&mesh, 0), (&mesh, 1)] {
        let pose = at(0.0, beside as f32, 0.0);
        let colliders = [
            ColliderSpec::new(ColliderSlot(0), shape.clone(), pose, ColliderSurface::default()),
            cuboid(1, [0.5; 3], at(-5.0, 0.0, 0.0))?,
        ];
        let mut backend = JoltBackend::new(&WorldDesc::default().threads(1))?;
        backend.create_bodies(&[body(
            0,
            BodyKind::Fixed,
            Pose::IDENTITY,
            &colliders[..=beside],
        )])?;
        for (x, z) in (1..50).flat_map(|x| (1..50).map(move |z| (x, z))) {
            let target = pose.transform_point([0.06 * x as f32, 0.0, 0.06 * z as f32]);
            let ray = Ray::new(target - 5.0 * direction, direction, 100.0);
            let mut found = None;
            backend.cast_ray(&ray, Search::Closest, None, &mut |hit| found = Some(hit));
            let hit = found.unwrap_or_else(|| panic!("a ray slipped through at {target}"));
            assert!((hit.distance - 5.0).abs() < 1e-4 && hit.normal.y > 0.9999, "{hit:?}");
        }
    }
    Ok(())
}

#[test]
fn a_fast_plate_cannot_jump_over_a_body_with_ccd() -> Result<()> {
    for kind in [BodyKind::Kinematic, BodyKind::Dynamic] {
        for (gap, speed) in [(0.3, 0.0), (1.0, 0.0), (2.5, 0.0), (1.0, 100.0), (2.5, 100.0)] {
            let mut backend = JoltBackend::new(&WorldDesc::default().gravity(Vec3::ZERO))?;
            let cube = [cuboid(0, [0.05; 3], Pose::IDENTITY)?];
            let mut shot = body(0, BodyKind::Dynamic, Pose::IDENTITY, &cube);
            shot.options.ccd = true;
            shot.linear_velocity = Vec3::X * speed;
            shot.sleeping = speed == 0.0;
            let slab = [cuboid(1, [0.02, 2.0, 2.0], Pose::IDENTITY)?];
            let mut plate = body(1, kind, at(gap, 0.0, 0.0), &slab);
            plate.linear_velocity = Vec3::X * -100.0;
            (plate.mass.mass, plate.mass.inertia.moments) = (100.0, Vec3::splat(100.0));
            backend.create_bodies(&[shot, plate])?;

            let mut x = [0.0; 2];
            for motion in step(&mut backend, 10)?.moved {
                x[motion.body.index()] = motion.pose.position.x;
            }
            assert!(
                x[0] < x[1],
                "a {kind:?} plate from {gap} m passed a body at {speed} m/s: {x:?}"
            );
        }
    }
    Ok(())
}

/// Steps that run together on one of Jolt's thread pools can fill its queue and hang.
#[test]
fn worlds_on_many_threads_all_finish_alike() -> Result<()> {
    let fall = || -> Result<Pose> {
        let desc = WorldDesc::default().threads(2).max_bodies(1).max_contacts(1);
        let mut backend = JoltBackend::new(&desc)?;
        backend.create_bodies(&[body(0, BodyKind::Dynamic, Pose::IDENTITY, &[])])?;
        Ok(step(&mut backend, 500)?.moved[0].pose)
    };
    let alone = fall()?;
    std::thread::scope(|scope| {
        for run in [(); 12].map(|()| scope.spawn(fall)) {
            assert_eq!(run.join().unwrap(), Ok(alone));
        }
    });
    Ok(())
}

/// Jolt works out its sizes in 32 bits. Pages that no step reaches are never touched.
#[test]
fn the_largest_world_steps() {
    let desc = WorldDesc::default().threads(1).max_bodies(1 << 22).max_contacts(1 << 22);
    let mut backend = JoltBackend::new(&desc).unwrap();
    let body = BodySpec::new(BodySlot(0), BodyKind::Dynamic, Pose::IDENTITY);
    backend.create_bodies(&[body]).unwrap();
    let mut output = StepOutput::default();
    backend.step(0.01, &mut output).unwrap();
    assert!((output.moved[0].linear_velocity.y + 0.0981).abs() < 1e-5);
}
