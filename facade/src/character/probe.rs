//! Asking the engine about a character's capsule: sweeps, overlaps and rays.
//!
//! The capsule rests with its full radius against surfaces. Sweeps use its core, which is thinner
//! by half its skin, so that they never start in touch with what it rests on.

use std::cmp::Reverse;

use anyphys_core::backend::{Backend, ColliderSlot, RawHit, RawOverlap, Search};
use anyphys_core::{BodyId, CharacterDesc, Pose, Ray, Result, Shape};
use glam::{Quat, Vec3};

use crate::rigid::keep_nearest;

/// The depth of a capsule's outer layer, in metres.
pub(super) fn skin(desc: &CharacterDesc) -> f32 {
    (desc.radius / 15.0).max(0.002)
}

/// A character's shapes, about its centre.
#[derive(Clone, Debug)]
pub(super) struct Shapes {
    pub(super) capsule: Shape,
    pub(super) core: Shape,
}

impl Shapes {
    pub(super) fn new(desc: &CharacterDesc) -> Result<Self> {
        Ok(Self {
            capsule: Shape::capsule(half_height(desc), desc.radius)?,
            core: Shape::capsule(half_height(desc), desc.radius - 0.5 * skin(desc))?,
        })
    }
}

/// The pose of the core of a character that stands at `feet`.
pub(super) fn core_pose(desc: &CharacterDesc, feet: Vec3) -> Pose {
    Pose::new(feet + desc.up * (0.5 * desc.height), Quat::from_rotation_arc(Vec3::Y, desc.up))
}

/// Half the length of the capsule's cylinder, in metres.
pub(super) fn half_height(desc: &CharacterDesc) -> f32 {
    (0.5 * desc.height - desc.radius).max(0.0)
}

/// What the world knows about the colliders around a character.
pub(super) trait Surroundings {
    /// Whether a collider blocks the character while it stands at `feet`.
    fn blocks(&self, collider: ColliderSlot, feet: Vec3) -> bool;
    /// Whether [`blocks`](Self::blocks) has let a character pass that this one stands in.
    fn is_in_crowd(&self) -> bool;
    fn is_dynamic(&self, collider: ColliderSlot) -> bool;
    fn body_of(&self, collider: ColliderSlot) -> Option<BodyId>;
    /// The velocity of a collider's surface at `point`, in m/s.
    fn velocity_at(&self, collider: ColliderSlot, point: Vec3) -> Vec3;

    /// Whether a collider blocks the character, and belongs to none of the bodies `except`.
    fn blocks_except(&self, collider: ColliderSlot, feet: Vec3, except: &[BodyId]) -> bool {
        self.blocks(collider, feet)
            && (except.is_empty() || self.body_of(collider).is_none_or(|it| !except.contains(&it)))
    }
}

/// The questions that need no change to the engine.
#[derive(Clone, Copy)]
pub(super) struct Probe<'a> {
    pub(super) backend: &'a dyn Backend,
    pub(super) around: &'a dyn Surroundings,
    pub(super) desc: &'a CharacterDesc,
    pub(super) shapes: &'a Shapes,
    /// Colliders that press on the character's core from above or beside.
    pub(super) pressing: &'a [ColliderSlot],
}

impl Probe<'_> {
    /// A depth, in metres, that counts as none at `feet`: queries are no more exact than this.
    pub(super) fn slop(&self, feet: Vec3) -> f32 {
        let skin = skin(self.desc);
        (2.0 * f32::EPSILON * feet.abs().max_element()).clamp(0.025 * skin, 0.125 * skin)
    }

    /// Finds what one of the character's shapes overlaps at `feet`.
    pub(super) fn overlaps(
        &self,
        shape: &Shape,
        feet: Vec3,
        accepts: &dyn Fn(ColliderSlot) -> bool,
        found: &mut dyn FnMut(RawOverlap),
    ) -> Result<()> {
        self.backend.overlap(shape, &core_pose(self.desc, feet), Some(accepts), &mut |overlap| {
            if (overlap.point + overlap.depth).is_finite() && overlap.normal.is_normalized() {
                found(overlap);
            }
        })
    }

    /// The deepest overlap of one of the character's shapes at `feet`.
    pub(super) fn deepest(&self, shape: &Shape, feet: Vec3) -> Result<Option<RawOverlap>> {
        let (mut deepest, accepts) = (None, |collider| self.around.blocks(collider, feet));
        self.overlaps(shape, feet, &accepts, &mut |overlap| keep_deepest(&mut deepest, overlap))?;
        Ok(deepest)
    }

    /// The first hit of the core on its way from `feet`, past what presses on it there.
    pub(super) fn sweep(&self, feet: Vec3, direction: Vec3, reach: f32) -> Result<Option<RawHit>> {
        let blocks = |collider| self.around.blocks(collider, feet);
        match self.sweep_among(feet, direction, reach, &blocks)? {
            Some(hit) if hit.distance <= 0.0 && !self.pressing.is_empty() => {
                let accepts = |collider| !self.pressing.contains(&collider) && blocks(collider);
                self.sweep_among(feet, direction, reach, &accepts)
            }
            hit => Ok(hit),
        }
    }

    /// The first hit of the core among the colliders that `accepts` chooses.
    pub(super) fn sweep_among(
        &self,
        feet: Vec3,
        direction: Vec3,
        reach: f32,
        accepts: &dyn Fn(ColliderSlot) -> bool,
    ) -> Result<Option<RawHit>> {
        let mut nearest = None;
        self.backend.cast_shape(
            &self.shapes.core,
            &core_pose(self.desc, feet),
            direction,
            reach.max(0.0),
            Search::Closest,
            Some(accepts),
            &mut |hit| keep_nearest(&mut nearest, hit),
        )?;
        // On the back of a triangle, an engine may give the normal of its front.
        nearest.iter_mut().for_each(|hit| hit.normal *= -hit.normal.dot(direction).signum());
        Ok(nearest)
    }

    /// The first surface below `origin`, unless that point is inside something.
    pub(super) fn below(&self, feet: Vec3, origin: Vec3, reach: f32) -> Option<RawHit> {
        let mut nearest = None;
        let ray = Ray::new(origin, -self.desc.up, reach.max(0.0));
        let accepts = |collider| self.around.blocks(collider, feet);
        let found = &mut |hit| keep_nearest(&mut nearest, hit);
        self.backend.cast_ray(&ray, Search::Closest, Some(&accepts), found);
        let mut hit = nearest.filter(|hit| hit.distance > 0.0)?;
        hit.point = origin - self.desc.up * hit.distance;
        hit.normal *= hit.normal.dot(self.desc.up).signum();
        Some(hit)
    }
}

/// Ties go to the lower slot, since engines report in any order.
pub(super) fn keep_deepest(deepest: &mut Option<RawOverlap>, overlap: RawOverlap) {
    let rank = |overlap: &RawOverlap| (overlap.depth, Reverse(overlap.collider));
    if deepest.is_none_or(|deepest| rank(&overlap) > rank(&deepest)) {
        *deepest = Some(overlap);
    }
}
