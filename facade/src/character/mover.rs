//! One character on the move: what slides its capsule, and what that has met.

use anyphys_core::backend::{Backend, CapsuleSlide, ColliderSlot, RawOverlap, RawTouch};
use anyphys_core::{Capability, Error, Result};
use glam::Vec3;
use smallvec::SmallVec;

use super::probe::{Probe, Shapes, Surroundings, core_pose, half_height, keep_deepest, skin};
use super::slide::{Slide, Slopes};
use crate::{BodyId, CharacterDesc};

/// The most overlaps that a character leaves in one substep.
const MOST_PUSHES: u32 = 4;

/// One character during one substep.
pub(super) struct Mover<'a> {
    pub(super) backend: &'a mut dyn Backend,
    pub(super) around: &'a dyn Surroundings,
    pub(super) desc: &'a CharacterDesc,
    pub(super) shapes: &'a Shapes,
    /// Whether the engine's own controller slides the capsule, in place of [`Slide`].
    pub(super) uses_controller: bool,
    pub(super) pressing: SmallVec<[ColliderSlot; 4]>,
    /// What it has met so far.
    pub(super) touches: &'a mut Vec<RawTouch>,
}

impl Mover<'_> {
    pub(super) fn probe(&self) -> Probe<'_> {
        let Self { around, desc, shapes, .. } = *self;
        Probe { backend: &*self.backend, around, desc, shapes, pressing: &self.pressing }
    }

    /// Slides the capsule along all that it meets, and through the bodies `except`.
    pub(super) fn slide(&mut self, feet: Vec3, way: Vec3, except: &[BodyId]) -> Result<Vec3> {
        if self.uses_controller {
            return self.slide_by_controller(feet, way, except);
        }
        self.with_slide(feet, except, |slide| slide.by(feet, way, Slopes::Deflect))
    }

    /// Slides, but takes whatever is too steep to walk up for an upright wall.
    pub(super) fn advance(&mut self, feet: Vec3, way: Vec3) -> Result<Vec3> {
        if self.uses_controller {
            return self.advance_by_controller(feet, way);
        }
        self.with_slide(feet, &[], |slide| slide.by(feet, way, Slopes::Walk))
    }

    /// Moves out of whatever has come to overlap the capsule, but never through anything else.
    pub(super) fn come_free(&mut self, mut feet: Vec3) -> Result<Vec3> {
        let mut intruder = self.find_intruder(feet)?;
        for _ in 0..MOST_PUSHES {
            let Some(RawOverlap { collider, point, normal, depth, .. }) = intruder else { break };
            self.touches.push(RawTouch::new(collider, point, normal));
            let (start, body) = (feet, self.around.body_of(collider));
            feet =
                self.with_slide(feet, body.as_slice(), |it| it.ahead_of(feet, normal * depth))?;
            intruder = if feet == start { None } else { self.find_intruder(feet)? };
        }
        Ok(feet)
    }

    /// Notes what presses on the core at `feet`. Returns what the capsule must get away from most,
    /// with the length of that move as its depth.
    pub(super) fn find_intruder(&mut self, feet: Vec3) -> Result<Option<RawOverlap>> {
        let Self { around, desc, shapes, .. } = *self;
        let probe = Probe { backend: &*self.backend, around, desc, shapes, pressing: &[] };
        let (to_core, mut deepest) = (0.5 * skin(desc), None);
        self.pressing.clear();
        probe.overlaps(
            &shapes.capsule,
            feet,
            &|slot| around.blocks(slot, feet),
            &mut |mut it| {
                // A sweep may take a core that is just clear of a collider to be inside it.
                if it.depth < 0.9 * to_core {
                    return;
                }
                if it.normal.dot(desc.up) < 0.5 {
                    self.pressing.push(it.collider);
                    // A dynamic body rests against the core. If the character made room for it, the
                    // body would follow, and so drive the character before it.
                    if around.is_dynamic(it.collider) {
                        it.depth -= to_core;
                        if it.depth < 0.5 * to_core {
                            return;
                        }
                    }
                }
                keep_deepest(&mut deepest, it);
            },
        )?;
        Ok(deepest)
    }

    fn with_slide(
        &mut self,
        feet: Vec3,
        except: &[BodyId],
        run: impl FnOnce(Slide<'_>) -> Result<Vec3>,
    ) -> Result<Vec3> {
        let Self { around, desc, shapes, .. } = *self;
        let probe = Probe { backend: &*self.backend, around, desc, shapes, pressing: &[] };
        run(Slide::new(probe, &|slot| around.blocks_except(slot, feet, except), self.touches))
    }

    fn slide_by_controller(&mut self, feet: Vec3, way: Vec3, except: &[BodyId]) -> Result<Vec3> {
        if way.length_squared() < 1e-10 {
            return Ok(feet);
        }
        let Self { around, desc, .. } = *self;
        let (center, engine) = (core_pose(desc, feet).position, self.backend.info().engine);
        let slide =
            CapsuleSlide::new(center, desc.up, half_height(desc), desc.radius, skin(desc), way);
        let accepts = |slot| around.blocks_except(slot, feet, except);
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

    /// A controller slides up any slope, so a move that a steep one has lifted is made again.
    fn advance_by_controller(&mut self, mut feet: Vec3, mut way: Vec3) -> Result<Vec3> {
        let (up, radius) = (self.desc.up, self.desc.radius);
        for _ in 0..3 {
            let known = self.touches.len();
            let end = self.slide_by_controller(feet, way, &[])?;
            let probe = self.probe();
            let steep = self.touches[known..].iter().find(|touch| {
                touch.normal.dot(up) > 0.01
                    && !probe.is_walkable(touch.normal)
                    && probe.inward(touch.normal).dot(way) > 1e-3 * way.length()
            });
            let is_lifted = (end - feet).dot(up) > way.dot(up).max(0.0) + 1e-4;
            let Some(&steep) = steep.filter(|_| is_lifted) else { return Ok(end) };

            let inward = probe.inward(steep.normal);
            let gap = (feet + up * radius - steep.point).dot(steep.normal) - radius;
            let closing = -way.dot(steep.normal);
            let share = if closing > 0.0 { (gap / closing).clamp(0.0, 1.0) } else { 0.0 };
            feet = self.slide_by_controller(feet, way * share, &[])?;
            way = (way * (1.0 - share)).reject_from_normalized(inward);
        }
        Ok(feet)
    }
}
