//! Spawns and removes every kind of object without end, and watches the process's memory.
//!
//! `ANYPHYS_SOAK_STEPS` sets the steps on each engine; the default is 4000. It is one test in a
//! program of its own, since any other thread's memory would be counted too.

#![cfg(all(target_os = "linux", target_env = "gnu", target_pointer_width = "64"))]

use std::collections::VecDeque;

use anyphys::Result;
use anyphys::prelude::*;
use anyphys_twins::process::resident_bytes;

type Removal = Box<dyn FnOnce(&mut World) -> Result<()>>;
type Spawn = fn(&mut World, Vec3) -> Result<Removal>;

const SPAWNS: [Spawn; 12] =
    [heap, terrain, sensor, chain, arm, ragdoll, character, car, tank, motorcycle, cloth, jelly];
/// How many steps each thing lives. One is spawned in every step.
const LIFE: usize = 30;
/// Allocators round and pools settle. By default this is a leak of 100 bytes a step.
const ALLOWED_GROWTH: u64 = 300_000;

fn noisy(place: Vec3, shape: Shape) -> BodyDesc {
    BodyDesc::dynamic().position(place).collider(ColliderDesc::new(&shape).contact_events(true))
}

fn remove_bodies(bodies: Vec<BodyId>) -> Result<Removal> {
    Ok(Box::new(|world| world.remove_bodies(bodies)))
}

fn heap(world: &mut World, place: Vec3) -> Result<Removal> {
    let corners = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z].map(|corner| corner * 0.4);
    let pair = [(Vec3::ZERO, Shape::sphere(0.2)?), (Vec3::X * 0.2, Shape::cuboid([0.1; 3])?)];
    let shapes = [
        Shape::capsule(0.1, 0.1)?,
        Shape::cylinder(0.2, 0.2)?,
        Shape::cone(0.2, 0.2)?,
        Shape::convex_hull(corners)?,
        Shape::compound(pair)?,
    ];
    let stacked = shapes.into_iter().zip(0u8..);
    let descs =
        stacked.map(|(shape, level)| noisy(place + Vec3::Y * 0.45 * f32::from(level), shape));
    let bodies = world.create_bodies(descs)?;
    world.create_collider(bodies[0], Shape::sphere(0.15)?)?;
    world.set_pair_ignored(bodies[0], bodies[4], true)?;
    remove_bodies(bodies)
}

fn terrain(world: &mut World, place: Vec3) -> Result<Removal> {
    let field = Shape::height_field([4, 4], [1.0, 1.0], [0.0; 16])?;
    let mesh = Shape::triangle_mesh([Vec3::ZERO, Vec3::Z, Vec3::X], [[0, 1, 2]])?;
    let ground = BodyDesc::fixed().position(place).collider(field).collider(mesh);
    let ball = noisy(place + Vec3::splat(0.3), Shape::sphere(0.2)?);
    remove_bodies(world.create_bodies([ground, ball])?)
}

fn sensor(world: &mut World, place: Vec3) -> Result<Removal> {
    let zone = ColliderDesc::new(&Shape::cuboid([1.0; 3])?).sensor(true);
    let zone = BodyDesc::kinematic().position(place).collider(zone);
    remove_bodies(world.create_bodies([zone, noisy(place, Shape::sphere(0.2)?).ccd(true)])?)
}

fn chain(world: &mut World, place: Vec3) -> Result<Removal> {
    let first = world.create_body(noisy(place, Shape::sphere(0.2)?))?;
    let second = world.create_body(noisy(place + Vec3::X, Shape::sphere(0.2)?))?;
    let hinge = JointDesc::hinge(None, first, Freedom::limited(-1.0, 1.0)).anchor(place);
    let hinge = world.create_joint(hinge)?;
    world.create_joint(JointDesc::rope(first, second, 1.0))?;
    Ok(Box::new(move |world| {
        world.remove_joint(hinge)?;
        world.remove_bodies([first, second])
    }))
}

fn arm(world: &mut World, place: Vec3) -> Result<Removal> {
    let link = noisy(place + Vec3::X, Shape::sphere(0.2)?);
    let link = LinkDesc::hinge(None, link, Freedom::limited(-1.0, 1.0)).anchor(place).axis(Vec3::Z);
    let root = BodyDesc::fixed().position(place);
    let mut desc = ArticulationDesc::new(root).link(link.clone()).link(link).self_collision(false);
    if world.support(Capability::MimicJoints).is_usable() {
        desc = desc.mimic(anyphys::Mimic::new(0, 1, -1.0));
    }
    if world.support(Capability::Tendons).is_usable() {
        desc = desc.tendon(anyphys::Tendon::new(100.0, 10.0).term(0, 1.0).term(1, 2.0));
    }
    let id = world.create_articulation(desc)?;
    Ok(Box::new(move |world| world.remove_articulation(id)))
}

fn ragdoll(world: &mut World, place: Vec3) -> Result<Removal> {
    let ragdoll = world.create_ragdoll(&RagdollDesc::humanoid(1.8, 80.0)?.pose(place))?;
    Ok(Box::new(move |world| world.remove_ragdoll(&ragdoll)))
}

fn character(world: &mut World, place: Vec3) -> Result<Removal> {
    let id = world
        .create_character(CharacterDesc::default().position(place).desired_velocity(Vec3::X))?;
    Ok(Box::new(move |world| world.remove_character(id)))
}

fn vehicle(world: &mut World, desc: VehicleDesc) -> Result<Removal> {
    let input = VehicleInput::default().throttle(1.0);
    let id = world.create_vehicle(desc.input(input))?;
    remove_bodies(vec![world.vehicle(id)?.chassis()])
}

fn car(world: &mut World, place: Vec3) -> Result<Removal> {
    vehicle(world, VehicleDesc::car().position(place))
}

fn tank(world: &mut World, place: Vec3) -> Result<Removal> {
    vehicle(world, VehicleDesc::tank().position(place))
}

fn motorcycle(world: &mut World, place: Vec3) -> Result<Removal> {
    vehicle(world, VehicleDesc::motorcycle().position(place))
}

fn soft_body(world: &mut World, desc: SoftBodyDesc) -> Result<Removal> {
    let id = world.create_soft_body(desc)?;
    Ok(Box::new(move |world| world.remove_soft_body(id)))
}

fn cloth(world: &mut World, place: Vec3) -> Result<Removal> {
    let mesh = SoftMesh::cloth([1.0, 1.0], [4, 4])?;
    soft_body(world, SoftBodyDesc::new(&mesh).position(place).pin([0]))
}

fn jelly(world: &mut World, place: Vec3) -> Result<Removal> {
    let mesh = SoftMesh::cuboid([0.2; 3], [1; 3])?;
    soft_body(world, SoftBodyDesc::new(&mesh).position(place).solver(SoftSolver::Shared))
}

/// The memory at the end of each quarter of the run.
fn soak(engine: Engine, steps: usize) -> Result<Vec<u64>> {
    let mut world = World::with_engine(engine, WorldDesc::default().threads(1))?;
    world.create_body(BodyDesc::fixed().collider(Shape::plane()))?;
    let (mut living, mut memory) = (VecDeque::new(), Vec::new());
    for step in 1..=steps {
        // The count of places is prime, so each kind comes to each.
        let place = Vec3::new((step % 37) as f32 * 6.0, 0.3, 0.0);
        living.push_back(SPAWNS[step % SPAWNS.len()](&mut world, place)?);
        if step > LIFE
            && let Some(remove) = living.pop_front()
        {
            remove(&mut world)?;
        }
        world.step(1.0 / 60.0)?;
        world.cast_ray(Ray::new(place + Vec3::Y, Vec3::NEG_Y, 5.0), &QueryFilter::default())?;
        if step % 500 == 0 {
            let checkpoint = world.checkpoint()?;
            world.restore(&checkpoint)?;
        }
        if step % (steps / 4) == 0 {
            memory.extend(resident_bytes());
        }
    }
    Ok(memory)
}

#[test]
fn memory_is_flat_while_every_kind_of_object_comes_and_goes() {
    let steps = std::env::var("ANYPHYS_SOAK_STEPS").map_or(4000, |text| text.parse().unwrap());
    let mut growing = Vec::new();
    for engine in anyphys::engines() {
        let memory = soak(engine, steps).unwrap();
        println!("{engine}: {memory:?} bytes after each quarter of {steps} steps");
        if memory[3] > memory[0] + ALLOWED_GROWTH {
            growing.push(engine);
        }
    }
    assert_eq!(growing, []);
}
