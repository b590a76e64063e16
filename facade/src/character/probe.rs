//! Asking the engine about a character's capsule: slides, sweeps, overlaps and rays.
//!
//! The capsule rests with its full radius against surfaces. Sweeps and overlaps use its core, which
//! is thinner by half its skin, so that they never start in touch with what it rests on.

use anyphys_core::backend::{
    Backend, CapsuleSlide, ColliderSlot, RawHit, RawOverlap, RawTouch, Search,
};
use anyphys_core::{Capability, CharacterDesc, Error, Pose, Ray, Result, Shape};
use glam::{Quat, Vec3};
use smallvec::SmallVec;

/// The depth of a capsule's outer layer, in metres.
pub(super) fn skin(desc: &CharacterDesc) -> f32 {
    (desc.radius / 15.0).max(0.002)
}

/// The shape of a character's core, about its centre.
pub(super) fn core_shape(desc: &CharacterDesc) -> Result<Shape> {
    Shape::capsule(half_height(desc), desc.radius - 0.5 * skin(desc))
}

/// The pose of the core of a character that stands at `feet`.
pub(super) fn core_pose(desc: &CharacterDesc, feet: Vec3) -> Pose {
    Pose::new(feet + desc.up * (0.5 * desc.height), Quat::from_rotation_arc(Vec3::Y, desc.up))
}

fn half_height(desc: &CharacterDesc) -> f32 {
    (0.5 * desc.height - desc.radius).max(0.0)
}

/// What the world knows about the colliders around a character.
pub(super) trait Surroundings {
    /// Whether a collider blocks the character while it stands at `feet`.
    fn blocks(&self, collider: ColliderSlot, feet: Vec3) -> bool;
    fn is_dynamic(&self, collider: ColliderSlot) -> bool;
    fn share_body(&self, first: ColliderSlot, second: ColliderSlot) -> bool;
    /// The velocity of a collider's surface at `point`, in m/s.
    fn velocity_at(&self, collider: ColliderSlot, point: Vec3) -> Vec3;
}

/// The questions that need no change to the engine.
#[derive(Clone, Copy)]
pub(super) struct Probe<'a> {
    pub(super) backend: &'a dyn Backend,
    pub(super) around: &'a dyn Surroundings,
    pub(super) desc: &'a CharacterDesc,
    pub(super) core: &'a Shape,
    /// Colliders that press on the character from above or beside and that it could not leave.
    pub(super) pressing: &'a [ColliderSlot],
}

impl Probe<'_> {
    /// The deepest overlap of the core at `feet`.
    pub(super) fn deepest(&self, feet: Vec3) -> Result<Option<RawOverlap>> {
        let mut deepest: Option<RawOverlap> = None;
        let pose = core_pose(self.desc, feet);
        let accepts = |collider| self.accepts(collider, feet);
        self.backend.overlap(self.core, &pose, Some(&accepts), &mut |found| {
            let rank = |overlap: &RawOverlap| (overlap.depth, overlap.collider);
            if deepest.is_none_or(|deepest| rank(&found) > rank(&deepest)) {
                deepest = Some(found);
            }
        })?;
        Ok(deepest)
    }

    /// The first hit of the core on its way from `feet`.
    pub(super) fn sweep(&self, feet: Vec3, direction: Vec3, reach: f32) -> Result<Option<RawHit>> {
        let mut nearest = None;
        self.backend.cast_shape(
            self.core,
            &core_pose(self.desc, feet),
            direction,
            reach,
            Search::Closest,
            Some(&|collider| self.accepts(collider, feet)),
            &mut |hit| keep_nearest(&mut nearest, hit),
        )?;
        Ok(nearest)
    }

    /// The first surface below `origin`, unless that point is inside something.
    pub(super) fn below(&self, feet: Vec3, origin: Vec3, reach: f32) -> Option<RawHit> {
        let mut nearest = None;
        let ray = Ray::new(origin, -self.desc.up, reach.max(0.0));
        let accepts = |collider| self.accepts(collider, feet);
        let found = &mut |hit| keep_nearest(&mut nearest, hit);
        self.backend.cast_ray(&ray, Search::Closest, Some(&accepts), found);
        let mut hit = nearest.filter(|hit| hit.distance > 0.0)?;
        hit.point = origin - self.desc.up * hit.distance;
        hit.normal *= hit.normal.dot(self.desc.up).signum();
        Some(hit)
    }

    fn accepts(&self, collider: ColliderSlot, feet: Vec3) -> bool {
        !self.pressing.contains(&collider) && self.around.blocks(collider, feet)
    }
}

/// Ties go to the lower slot, since engines report in any order.
pub(crate) fn keep_nearest(nearest: &mut Option<RawHit>, hit: RawHit) {
    let rank = |hit: &RawHit| (hit.distance, hit.collider);
    if nearest.is_none_or(|nearest| rank(&hit) < rank(&nearest)) {
        *nearest = Some(hit);
    }
}

/// One character during one substep.
pub(super) struct Mover<'a> {
    pub(super) backend: &'a mut dyn Backend,
    pub(super) around: &'a dyn Surroundings,
    pub(super) desc: &'a CharacterDesc,
    pub(super) core: &'a Shape,
    pub(super) pressing: SmallVec<[ColliderSlot; 4]>,
    /// What it has met so far.
    pub(super) touches: &'a mut Vec<RawTouch>,
}

impl Mover<'_> {
    pub(super) fn probe(&self) -> Probe<'_> {
        let Self { around, desc, core, .. } = *self;
        Probe { backend: &*self.backend, around, desc, core, pressing: &self.pressing }
    }

    /// Has the engine's controller slide the capsule, past the body of the collider `except`.
    pub(super) fn slide(
        &mut self,
        feet: Vec3,
        displacement: Vec3,
        except: Option<ColliderSlot>,
    ) -> Result<Vec3> {
        if displacement.length_squared() < 1e-10 {
            return Ok(feet);
        }
        let Self { around, desc, .. } = *self;
        let (center, engine) = (core_pose(desc, feet).position, self.backend.info().engine);
        let slide = CapsuleSlide::new(
            center,
            desc.up,
            half_height(desc),
            desc.radius,
            skin(desc),
            displacement,
        );
        let accepts = |collider| {
            around.blocks(collider, feet)
                && except.is_none_or(|except| !around.share_body(collider, except))
        };
        let capability = Capability::Characters;
        let controller =
            self.backend.characters_mut().ok_or(Error::Unsupported { capability, engine })?;
        let end = controller.slide_capsule(&slide, &accepts, &mut |touch| {
            if touch.point.is_finite() && touch.normal.is_normalized() {
                self.touches.push(touch);
            }
        })?;
        Ok(if end.is_finite() { feet + (end - center) } else { feet })
    }

    /// Moves out of whatever has come to overlap the capsule, but never through anything else.
    pub(super) fn come_free(&mut self, mut feet: Vec3) -> Result<Vec3> {
        const PUSHES: u32 = 4;
        for push in 0..2 * PUSHES {
            let Some(overlap) = self.probe().deepest(feet)? else { break };
            self.touches.push(RawTouch::new(overlap.collider, overlap.point, overlap.normal));
            if push < PUSHES {
                let distance = overlap.depth + 0.5 * skin(self.desc);
                feet = self.slide(feet, overlap.normal * distance, Some(overlap.collider))?;
            } else if overlap.normal.dot(self.desc.up) < 0.5 {
                self.pressing.push(overlap.collider);
            } else {
                break;
            }
        }
        Ok(feet)
    }
}
