//! The solver alone, in a host of one fixed sphere.

use std::sync::Arc;

use anyphys_avbd::{Host, HostBody, HostCollider, Solver};
use anyphys_core::backend::{
    BodySlot, ColliderSlot, SoftBodyBackend, SoftBodySlot, SoftBodySpec, SoftModel,
};
use anyphys_core::{
    BodyKind, Bounds, Pose, Shape, SoftBodyDesc, SoftMaterial, SoftMesh, WorldDesc,
};
use glam::Vec3;

struct Sphere(Shape);

impl Host for Sphere {
    fn colliders_near(&self, _bounds: &Bounds, _dt: f32, found: &mut dyn FnMut(ColliderSlot)) {
        found(ColliderSlot(0));
    }

    fn collider(&self, _collider: ColliderSlot) -> Option<HostCollider<'_>> {
        let (pose, surface) = Default::default();
        Some(HostCollider { body: BodySlot(0), shape: &self.0, pose, surface })
    }

    fn body(&self, _body: BodySlot) -> Option<HostBody> {
        Some(HostBody {
            kind: BodyKind::Fixed,
            pose: Pose::from([0.0, -10.0, 0.0]),
            linear_velocity: Vec3::ZERO,
            angular_velocity: Vec3::ZERO,
            mass: Default::default(),
            locks: Default::default(),
            force: Vec3::ZERO,
            torque: Vec3::ZERO,
            sleeping: false,
        })
    }
}

/// A sheet on the sphere, with a rope, a balloon and a jelly on it.
fn heap() -> Solver {
    let mut solver = Solver::new(&WorldDesc::default().threads(1).can_sleep(false));
    let meshes = [
        (SoftMesh::cloth([2.0; 2], [8; 2]), Vec3::Y * 0.02, 0.0),
        (SoftMesh::rope(-Vec3::Z / 2.0, Vec3::Z / 2.0, 8), Vec3::Y * 0.1, 0.0),
        (SoftMesh::sphere(0.2, 1), Vec3::new(0.4, 0.3, 0.0), 200.0),
        (SoftMesh::cuboid([0.15; 3], [2; 3]), Vec3::new(-0.4, 0.3, 0.0), 0.0),
    ];
    for (slot, (mesh, place, pressure)) in (0..).zip(meshes) {
        let material = SoftMaterial::default().damping(4.0).bend_compliance(10.0);
        let desc = SoftBodyDesc::new(&mesh.unwrap()).material(material);
        let model = Arc::new(SoftModel::new(&desc.soft_collision(true).self_collision(true)));
        let positions: Vec<_> = model.mesh.vertices().iter().map(|point| point + place).collect();
        let velocities = vec![Vec3::ZERO; positions.len()];
        let mut spec = SoftBodySpec::new(SoftBodySlot(slot), &model, &positions, &velocities);
        spec.pressure = pressure;
        solver.create_soft_body(&spec).unwrap();
    }
    solver
}

fn run(solver: &mut Solver, host: &Sphere, steps: u32) {
    for _ in 0..steps {
        solver.step(1.0 / 60.0, Vec3::NEG_Y * 9.81, host);
    }
}

fn jelly(solver: &Solver) -> [Vec3; 27] {
    let (mut positions, mut velocities) = ([Vec3::ZERO; 27], [Vec3::ZERO; 27]);
    solver.read_soft_body(SoftBodySlot(3), &mut positions, &mut velocities).unwrap();
    positions
}

#[test]
fn a_steady_step_allocates_nothing() {
    let (mut solver, host) = (heap(), Sphere(Shape::sphere(10.0).unwrap()));
    run(&mut solver, &host, 90);
    let counted = allocation_counter::measure(|| run(&mut solver, &host, 30));
    assert_eq!(counted.count_total, 0);
    assert!(jelly(&solver).iter().all(|point| (0.0..0.4).contains(&point.y)), "it rests on top");
}

#[test]
fn a_clone_resumes_bit_for_bit() {
    let (mut solver, host) = (heap(), Sphere(Shape::sphere(10.0).unwrap()));
    run(&mut solver, &host, 15);
    let (mut clone, before) = (solver.clone(), jelly(&solver));
    run(&mut solver, &host, 15);
    run(&mut clone, &host, 15);
    assert_ne!(jelly(&solver), before);
    assert_eq!(jelly(&solver), jelly(&clone));
}

#[test]
fn wrong_slots_and_lists_are_refused() {
    let mut solver = heap();
    assert!(solver.remove_soft_body(SoftBodySlot(4)).is_err());
    assert!(solver.read_soft_body(SoftBodySlot(3), &mut [], &mut []).is_err());
}
