//! What the conformance suite cannot see: the backend called directly, and each path through the
//! geometry code that stands in for PhysX's own.

mod direct;
mod fast;
mod limits;
mod queries;
mod round;

use anyphys_core::backend::{
    Backend, BodyBackend, BodyMotion, BodySlot, BodySpec, ColliderSlot, ColliderSpec,
    ColliderSurface, StepOutput,
};
use anyphys_core::{BodyKind, Pose, Shape, WorldDesc};
use anyphys_physx::PhysXBackend;
use glam::{Quat, Vec3};

const DT: f32 = 1.0 / 60.0;

/// A backend whose bodies have one collider each, in the slot of the same number.
struct Rig {
    backend: PhysXBackend,
    output: StepOutput,
    motions: Vec<BodyMotion>,
    surface: ColliderSurface,
}

impl Rig {
    fn new() -> Self {
        Self::with(&WorldDesc::default().threads(1))
    }

    fn with(desc: &WorldDesc) -> Self {
        Self {
            backend: PhysXBackend::new(desc).unwrap(),
            output: StepOutput::default(),
            motions: Vec::new(),
            surface: ColliderSurface::default(),
        }
    }

    fn fixed(&mut self, shape: &Shape, pose: Pose) -> usize {
        self.add(BodyKind::Fixed, shape, pose, |_| {})
    }

    fn dynamic(&mut self, shape: &Shape, pose: Pose, edit: impl FnOnce(&mut BodySpec)) -> usize {
        self.add(BodyKind::Dynamic, shape, pose, edit)
    }

    fn add(
        &mut self,
        kind: BodyKind,
        shape: &Shape,
        pose: Pose,
        edit: impl FnOnce(&mut BodySpec),
    ) -> usize {
        let number = self.motions.len() as u32;
        let colliders =
            [ColliderSpec::new(ColliderSlot(number), shape.clone(), Pose::IDENTITY, self.surface)];
        let mut spec = BodySpec::new(BodySlot(number), kind, pose);
        spec.colliders = &colliders;
        if kind == BodyKind::Dynamic {
            spec.mass = shape.mass_properties(1000.0).unwrap();
        }
        edit(&mut spec);
        self.motions.push(BodyMotion::new(spec.slot, pose, Vec3::ZERO, Vec3::ZERO, false));
        self.backend.create_bodies(&[spec]).unwrap();
        number as usize
    }

    fn step(&mut self, count: usize) {
        for _ in 0..count {
            self.output.clear();
            self.backend.step(DT, &mut self.output).unwrap();
            for motion in &self.output.moved {
                self.motions[motion.body.0 as usize] = *motion;
            }
        }
    }
}

fn at(x: f32, y: f32, z: f32) -> Pose {
    Pose::new([x, y, z], Quat::IDENTITY)
}

/// Every kind of floor, 20 m wide with its top at y = 0. Grids have cells of `cell` metres.
fn floors(cell: f32) -> Vec<(Shape, Pose)> {
    let count = (20.0 / cell) as u32 + 1;
    let heights = vec![0.0; (count * count) as usize];
    let field = Shape::height_field([count; 2], [cell; 2], heights).unwrap();
    let anyphys_core::Geometry::HeightField(grid) = field.geometry() else { unreachable!() };
    let mesh = Shape::triangle_mesh(grid.vertices(), grid.triangles()).unwrap();
    let corners =
        (0..8).map(|bits: i32| [1, 2, 4].map(|bit| if bits & bit == 0 { -1.0 } else { 1.0 }));
    let hull = Shape::convex_hull(corners.map(|c| Vec3::from(c) * Vec3::new(10.0, 0.5, 10.0)));
    vec![
        (Shape::plane(), Pose::IDENTITY),
        (Shape::cuboid([10.0, 0.5, 10.0]).unwrap(), at(0.0, -0.5, 0.0)),
        (hull.unwrap(), at(0.0, -0.5, 0.0)),
        (Shape::cylinder(0.5, 10.0).unwrap(), at(0.0, -0.5, 0.0)),
        (mesh, at(-10.0, 0.0, -10.0)),
        (field, at(-10.0, 0.0, -10.0)),
    ]
}

/// Every kind of convex shape, reaching 0.25 m below its origin.
fn solids() -> Vec<Shape> {
    let diamond = [Vec3::X, Vec3::Y, Vec3::Z].into_iter().flat_map(|axis| [axis, -axis]);
    [
        Shape::sphere(0.25),
        Shape::cuboid([0.25; 3]),
        Shape::capsule(0.1, 0.15),
        Shape::convex_hull(diamond.map(|corner| corner * 0.25)),
        Shape::cylinder(0.25, 0.3),
        Shape::cone(0.25, 0.3),
    ]
    .map(Result::unwrap)
    .into()
}

/// Gathers misses, so that one run names every combination that is off.
#[derive(Default)]
struct Misses(Vec<String>);

impl Misses {
    fn near(&mut self, case: &str, what: &str, measured: f32, expected: f32, tolerance: f32) {
        if (measured - expected).abs() > tolerance || measured.is_nan() {
            self.0.push(format!("{case}: {what} is {measured}, not {expected} ± {tolerance}"));
        }
    }

    #[track_caller]
    fn assert_none(self) {
        assert!(self.0.is_empty(), "\n{}", self.0.join("\n"));
    }
}

fn case(shape: &Shape, floor: &Shape) -> String {
    format!("{} on {}", shape.geometry().noun(), floor.geometry().noun())
}
