//! What the facade itself allocates, counted over a backend that allocates nothing, and what a
//! checkpoint and the reading of a snapshot hold.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;

use anyphys::backend::{
    Accepts, Backend, BodyBackend, BodyChange, BodyMotion, BodySlot, BodySpec, ColliderBackend,
    ColliderChange, ColliderSlot, ColliderSpec, QueryBackend, RawContact, RawHit, RawOverlap,
    Search, StepOutput,
};
use anyphys::prelude::*;
use anyphys::{EngineInfo, Result, Support};

const DT: f32 = 1.0 / 60.0;

thread_local! {
    /// How often this thread allocated, and how many bytes it holds.
    static USED: Cell<(usize, isize)> = const { Cell::new((0, 0)) };
    /// The most bytes that it has held.
    static PEAK: Cell<isize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: it hands every call on to the system's allocator, and counting allocates nothing.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let (count, bytes) = USED.get();
        USED.set((count + 1, bytes + layout.size() as isize));
        PEAK.set(PEAK.get().max(USED.get().1));
        // SAFETY: the caller's promises are the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        let (count, bytes) = USED.get();
        USED.set((count, bytes - layout.size() as isize));
        // SAFETY: the caller's promises are the same.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// An engine in which the first bodies always move and touch in pairs, and every query hits.
struct Puppet {
    moving: u32,
}

impl Backend for Puppet {
    fn info(&self) -> EngineInfo {
        EngineInfo::custom("puppet", "1")
    }

    fn support(&self, _: Capability) -> Support {
        Support::NATIVE
    }

    fn set_gravity(&mut self, _: Vec3) {}

    fn shift_origin(&mut self, _: Vec3) -> Result<()> {
        Ok(())
    }

    fn step(&mut self, _: f32, output: &mut StepOutput) -> Result<()> {
        for slot in 0..self.moving {
            let pose = Pose::from(Vec3::X * slot as f32);
            output.moved.push(BodyMotion::new(BodySlot(slot), pose, Vec3::X, Vec3::Y, false));
        }
        for slot in (1..self.moving.min(50)).step_by(2) {
            let pair = [slot - 1, slot].map(ColliderSlot);
            output.contacts.push(RawContact::new(pair, Vec3::ZERO, Vec3::X, 0.0, 1.0));
        }
        Ok(())
    }
}

impl BodyBackend for Puppet {
    fn create_bodies(&mut self, _: &[BodySpec<'_>]) -> Result<()> {
        Ok(())
    }

    fn remove_bodies(&mut self, _: &[BodySlot]) -> Result<()> {
        Ok(())
    }

    fn update_body(&mut self, _: BodySlot, _: &BodyChange) -> Result<()> {
        Ok(())
    }

    fn set_pair_ignored(&mut self, _: BodySlot, _: BodySlot, _: bool) -> Result<()> {
        Ok(())
    }
}

impl ColliderBackend for Puppet {
    fn create_collider(&mut self, _: BodySlot, _: &ColliderSpec) -> Result<()> {
        Ok(())
    }

    fn remove_collider(&mut self, _: ColliderSlot) -> Result<()> {
        Ok(())
    }

    fn update_collider(&mut self, _: ColliderSlot, _: &ColliderChange) -> Result<()> {
        Ok(())
    }
}

impl QueryBackend for Puppet {
    fn cast_ray(&self, _: &Ray, _: Search, _: Accepts<'_>, found: &mut dyn FnMut(RawHit)) {
        found(RawHit::new(ColliderSlot(0), 1.0, Vec3::ZERO, Vec3::Y, None));
    }

    fn cast_shape(
        &self,
        _: &Shape,
        _: &Pose,
        _: Vec3,
        _: f32,
        _: Search,
        _: Accepts<'_>,
        _: &mut dyn FnMut(RawHit),
    ) -> Result<()> {
        Ok(())
    }

    fn overlap(
        &self,
        _: &Shape,
        _: &Pose,
        _: Accepts<'_>,
        found: &mut dyn FnMut(RawOverlap),
    ) -> Result<()> {
        found(RawOverlap::new(ColliderSlot(0), 0.1, Vec3::ZERO, Vec3::Y, None));
        Ok(())
    }

    fn closest_point(
        &self,
        _: Vec3,
        _: f32,
        _: Accepts<'_>,
        _: &mut dyn FnMut(RawHit),
    ) -> Result<()> {
        Ok(())
    }

    fn colliders_near(&self, _: &Bounds, found: &mut dyn FnMut(ColliderSlot)) {
        found(ColliderSlot(0));
    }
}

fn world(desc: WorldDesc, moving: u32) -> Result<World> {
    World::with_backend(desc.threads(1), |_| Ok(Box::new(Puppet { moving })))
}

#[test]
fn a_steady_frame_allocates_nothing() -> Result<()> {
    let mut world = world(WorldDesc::default().substeps(2), 200)?;
    let ball = ColliderDesc::new(&Shape::sphere(0.5)?);
    let busy = ball
        .clone()
        .contact_events(true)
        .persisted_events(true)
        .material(Material::default().rolling_resistance(0.01));
    let body = BodyDesc::dynamic().linear_damping(0.1).collider(busy);
    let bodies = world.create_bodies(vec![body; 200])?;
    let lift = world.create_body(BodyDesc::kinematic().collider(ball.clone()))?;
    let zone = ColliderDesc::new(&Shape::cuboid([30.0; 3])?).sensor(true);
    let zone = world.create_body(BodyDesc::fixed().collider(zone))?;

    // The game holds each step until it has the next.
    let mut last = Step::default();
    let mut frame = |world: &mut World| -> Result<()> {
        for &body in &bodies[..100] {
            world.body_mut(body)?.apply_force(Vec3::Y)?;
            world.body_mut(body)?.apply_impulse(Vec3::Z)?;
        }
        let height = world.time() as f32;
        world.body_mut(lift)?.set_target(Vec3::Y * height)?;
        last = world.step(DT)?;
        let ray = Ray::new(Vec3::Y, Vec3::NEG_Y, 10.0);
        black_box(world.cast_ray(ray, &QueryFilter::default().exclude(lift))?);
        Ok(())
    };
    (0..5).try_for_each(|_| frame(&mut world))?;
    let before = USED.get().0;
    (0..100).try_for_each(|_| frame(&mut world))?;
    assert_eq!(USED.get().0 - before, 0, "allocations in 100 frames");

    // The frames did all the work that they were meant to.
    assert_eq!(last.moved().len(), 201);
    assert_eq!(last.events().len(), 25);
    assert!(world.visitors_of(world.body(zone)?.colliders()[0])?.count() > 30);
    assert!(USED.get().0 > 0, "the allocator counts");
    Ok(())
}

/// The bytes that the facade holds for each of `count` bodies with one collider, after two steps.
fn bytes_per_body(count: u32, moving: u32) -> Result<f64> {
    let body = BodyDesc::dynamic().collider(Shape::sphere(0.5)?);
    let before = USED.get().1;
    let mut world = world(WorldDesc::default(), moving)?;
    world.create_bodies((0..count).map(|index| body.clone().sleeping(index >= moving)))?;
    world.step(DT)?;
    world.step(DT)?;
    Ok((USED.get().1 - before) as f64 / f64::from(count))
}

#[test]
fn a_body_with_one_collider_takes_at_most_512_bytes() -> Result<()> {
    let (asleep, awake) = (bytes_per_body(10_000, 0)?, bytes_per_body(10_000, 10_000)?);
    println!("{asleep:.0} bytes for a body asleep, {awake:.0} for one that moves");
    assert!((100.0..=512.0).contains(&asleep), "{asleep} bytes for a body asleep");
    assert!(awake <= 512.0, "{awake} bytes for a body that moves");
    Ok(())
}

/// What Jolt itself saves is not counted here. It is the contacts of the awake bodies.
#[test]
fn a_checkpoint_in_a_large_level_holds_under_a_megabyte() -> Result<()> {
    for engine in anyphys::engines() {
        let mut world = World::with_engine(engine, WorldDesc::default().threads(1))?;
        let cube = Shape::cuboid([0.5; 3])?;
        let place = |index: u32| Vec3::new((index % 250) as f32, 0.0, (index / 250) as f32) * 3.0;
        for stretch in (0..20).map(|number| number * 2500..(number + 1) * 2500) {
            let rider = BodyDesc::dynamic().position(place(stretch.start) + Vec3::Y);
            let fixed = |index| BodyDesc::fixed().position(place(index)).collider(&cube);
            world.create_bodies(stretch.map(fixed))?;
            world.create_body(rider.can_sleep(false).collider(&cube))?;
        }
        let mut checkpoints = Vec::new();
        for frame in 0..3 {
            world.step(DT)?;
            checkpoints.push(world.checkpoint()?);
            world
                .create_body(BodyDesc::fixed().position(place(frame) - Vec3::Y).collider(&cube))?;
        }
        let before = USED.get().1;
        checkpoints.remove(1);
        let held = before - USED.get().1;
        println!("{held} bytes on {engine}");
        assert!((1000..1_000_000).contains(&held), "{held} bytes on {engine}");
    }
    Ok(())
}

/// Each empty map is one byte of the file's contents, and would be hundreds as a link.
#[test]
fn a_snapshot_of_millions_of_empty_links_is_refused_in_little_memory() {
    const LINKS: u32 = 20_000_000;
    let mut contents = b"\x90\x81\xadarticulations\x91\x83\xa2id\xcf".to_vec();
    contents.extend((4_u64 << 49).to_be_bytes());
    contents.extend(b"\xa6bodies\x90\xa4desc\x81\xa5links\xdd");
    contents.extend(LINKS.to_be_bytes());
    contents.resize(contents.len() + LINKS as usize, 0x80);
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(&contents, 1);
    let length = (contents.len() as u64).to_le_bytes();
    let file = [b"\x89APHSNAP\x01\0\0\0".as_slice(), &length, &packed].concat();

    let before = USED.get().1;
    PEAK.set(before);
    let error = anyphys::Snapshot::from_bytes(&file).unwrap_err().to_string();
    assert!(error.contains("links"), "{error}");
    let peak = PEAK.get() - before;
    assert!(peak < 100_000_000, "{peak} bytes");
}
