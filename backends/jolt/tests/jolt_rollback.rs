//! Rolls the backend back across random edits, and expects the same bits again.

use std::fmt::Write;

use anyphys_core::backend::*;
use anyphys_core::{BodyKind, Material, Pose, Ray, Result, Shape, WorldDesc};
use anyphys_jolt::JoltBackend;
use glam::{Quat, Vec3};

const BODIES: u32 = 24;
const FRAMES: u64 = 120;

struct Random(u64);

impl Random {
    fn below(&mut self, end: u32) -> u32 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as u32 % end
    }

    fn vector(&mut self, reach: f32) -> Vec3 {
        Vec3::from_array([(); 3].map(|()| (self.below(2001) as f32 / 1000.0 - 1.0) * reach))
    }

    fn pose(&mut self, reach: f32) -> Pose {
        Pose::new(self.vector(reach), Quat::from_scaled_axis(self.vector(1.0)))
    }

    fn body(&mut self) -> BodySlot {
        BodySlot(1 + self.below(BODIES))
    }

    fn collider(&mut self, slot: u32) -> Result<ColliderSpec> {
        let shape = match self.below(3) {
            0 => Shape::sphere(0.4)?,
            1 => Shape::capsule(0.3, 0.2)?,
            _ => Shape::cuboid([0.4, 0.3, 0.5])?,
        };
        let mut surface = ColliderSurface::default();
        surface.material = Material::default().friction(0.2 * self.below(5) as f32);
        surface.report_contacts = self.below(3) == 0;
        surface.sensor = self.below(12) == 0;
        surface.one_way = (self.below(12) == 0).then_some(Vec3::Y);
        Ok(ColliderSpec::new(ColliderSlot(slot), shape, self.pose(0.2), surface))
    }
}

/// One random call. Many name a slot that is not in use, and are refused.
fn edit(backend: &mut JoltBackend, random: &mut Random) -> Result<()> {
    let (body, other) = (random.body(), random.body());
    let collider = ColliderSlot(body.0 + BODIES * random.below(2));
    let joint = JointSlot(random.below(8));
    let mut spec = BodySpec::new(body, BodyKind::Dynamic, random.pose(1.5));
    spec.pose.position.y += 2.0;
    spec.linear_velocity = random.vector(3.0);
    spec.options.ccd = random.below(4) == 0;
    spec.mass.mass = [1.0, 2.0, 40.0][random.below(3) as usize];
    spec.mass.inertia.moments = Vec3::splat(0.1 * spec.mass.mass);
    spec.mass.center_of_mass = random.vector(0.1);
    match random.below(20) {
        0..=4 => {
            let colliders = [random.collider(body.0)?];
            spec.colliders = &colliders;
            spec.kind = if random.below(8) == 0 { BodyKind::Kinematic } else { spec.kind };
            backend.create_bodies(&[spec])
        }
        5 | 6 => backend.remove_bodies(&[body]),
        7 => backend.create_collider(body, &random.collider(collider.0)?),
        8 => backend.remove_collider(collider),
        9 => {
            backend.update_collider(collider, &ColliderChange::Surface(random.collider(0)?.surface))
        }
        10 => backend.update_body(body, &BodyChange::Mass(spec.mass)),
        11 => {
            spec.options.gravity_scale = 0.5 * random.below(4) as f32;
            spec.options.can_sleep = random.below(2) == 0;
            backend.update_body(body, &BodyChange::Options(spec.options))
        }
        12 => backend.update_body(body, &BodyChange::Pose(spec.pose)),
        13 => backend.update_body(body, &[BodyChange::Sleep, BodyChange::Wake][other.index() % 2]),
        14 => backend.set_pair_ignored(body, other, random.below(3) > 0),
        15..=17 => {
            let mut constraint = Constraint::new(ConstraintKind::Axes);
            constraint.axes = [AxisSpec::LOCKED; 6];
            constraint.axes[3..4 + 2 * random.below(2) as usize].fill(AxisSpec::FREE);
            let first = (random.below(4) > 0).then_some(other);
            let spec =
                JointSpec::new(first, body, [random.pose(0.8), random.pose(0.8)], constraint);
            backend.create_joint(joint, &spec).or_else(|_| backend.update_joint(joint, &spec))
        }
        18 => backend.remove_joint(joint),
        _ => backend.shift_origin(random.vector(0.01)),
    }
}

/// A step and then some edits, so that a state is saved with edits that no step has seen. Returns
/// all that could be observed.
fn frame(backend: &mut JoltBackend, seed: u64) -> Result<String> {
    let mut output = StepOutput::default();
    backend.step(1.0 / 60.0, &mut output)?;
    output.moved.sort_by_key(|motion| motion.body);
    let mut seen = format!("{output:?}");
    let mut random = Random(seed.wrapping_mul(0x9E37_79B9_7F4A_7C15));
    for _ in 0..3 {
        let accepted = edit(backend, &mut random).is_ok();
        write!(seen, "{accepted}{:?}", backend.joint_reaction(JointSlot(random.below(8)))).unwrap();
    }
    let mut hits = Vec::new();
    let ray = Ray::new(random.vector(1.0) + Vec3::Y * 9.0, Vec3::NEG_Y, 20.0);
    backend.cast_ray(&ray, Search::All, None, &mut |hit| hits.push(format!("{hit:?}")));
    hits.sort();
    Ok(seen + &hits.concat())
}

fn with_floor(threads: u32) -> Result<JoltBackend> {
    let desc = WorldDesc::default().threads(threads).max_bodies(2000).max_contacts(8192);
    let mut backend = JoltBackend::new(&desc)?;
    let floor =
        ColliderSpec::new(ColliderSlot(0), Shape::plane(), Pose::IDENTITY, Default::default());
    let floor = [floor];
    let mut spec = BodySpec::new(BodySlot(0), BodyKind::Fixed, Pose::IDENTITY);
    spec.colliders = &floor;
    backend.create_bodies(&[spec])?;
    Ok(backend)
}

#[test]
fn any_state_replays_alike_after_any_other() -> Result<()> {
    for episode in 0..8 {
        let seed = |frame| 1000 * episode + frame;
        let mut unsaved = with_floor(1)?;
        let mut backend = with_floor(1 + episode as u32 % 2)?;
        let (mut states, mut seen) = (Vec::new(), Vec::new());
        for number in 0..FRAMES {
            states.push(backend.save()?);
            seen.push(frame(&mut backend, seed(number))?);
            assert_eq!(frame(&mut unsaved, seed(number))?, seen[number as usize]);
        }
        assert!(seen.iter().filter(|seen| seen.contains("RawContact")).count() > 30);

        let mut random = Random(episode);
        for _ in 0..20 {
            let start = random.below(FRAMES as u32) as usize;
            backend.restore(&states[start])?;
            for (number, first_time) in seen.iter().enumerate().skip(start).take(15) {
                let again = frame(&mut backend, seed(number as u64))?;
                assert!(again == *first_time, "episode {episode}: {start} parts at {number}");
            }
            // Stray into a future that never was.
            for _ in 0..random.below(10) {
                frame(&mut backend, random.below(u32::MAX).into())?;
            }
        }
    }
    Ok(())
}

#[test]
fn a_state_outlives_its_world_and_fits_no_other() -> Result<()> {
    let state = with_floor(1)?.save()?;
    assert!(with_floor(1)?.restore(&state).is_err());
    Ok(())
}
