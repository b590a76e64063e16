//! What an engine does for characters.

use glam::Vec3;

use crate::Result;
use crate::backend::ColliderSlot;
use crate::validate::{self, Validate};

/// The character controller of an engine.
///
/// It keeps nothing between calls. The `World` owns each character and the kinematic body that
/// stands in for it, and does gravity, the slope limit, stairs, snapping, platforms and pushing,
/// in which the engines' own rules differ.
pub trait CharacterBackend {
    /// Moves a capsule as far as it can go, sliding along all that it meets whatever the slope, and
    /// returns its new centre. Bodies count as standing still, and none is changed. Each collider
    /// that turned it aside goes to `touched` at least once. Neither closure unwinds.
    fn slide_capsule(
        &mut self,
        slide: &CapsuleSlide,
        accepts: &dyn Fn(ColliderSlot) -> bool,
        touched: &mut dyn FnMut(RawTouch),
    ) -> Result<Vec3>;
}

/// A move of a capsule.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct CapsuleSlide {
    /// Where its centre starts, in metres.
    pub center: Vec3,
    /// Its unit axis.
    pub up: Vec3,
    /// Half the length of its cylinder, in metres; possibly 0.
    pub half_height: f32,
    /// Its radius in metres, skin included: where it comes to rest against a surface.
    pub radius: f32,
    /// The depth of its outer layer, in metres. It may start up to half of that inside a surface,
    /// and must end less than half inside any that it was clear of.
    pub skin: f32,
    /// How far it tries to move, in metres.
    pub displacement: Vec3,
}

impl CapsuleSlide {
    /// Gathers the fields.
    #[inline]
    pub fn new(
        center: Vec3,
        up: Vec3,
        half_height: f32,
        radius: f32,
        skin: f32,
        displacement: Vec3,
    ) -> Self {
        Self { center, up, half_height, radius, skin, displacement }
    }
}

impl Validate for CapsuleSlide {
    fn validated(mut self) -> Result<Self> {
        validate::position("center", self.center)?;
        self.up = validate::direction("up", self.up)?;
        validate::in_range("half_height", self.half_height, 0.0..=1e5)?;
        validate::size("radius", self.radius)?;
        validate::in_range("skin", self.skin, 1e-5..=0.5 * self.radius)?;
        validate::position("displacement", self.displacement)?;
        Ok(self)
    }
}

/// A place where a sliding capsule met a collider.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct RawTouch {
    /// The collider.
    pub collider: ColliderSlot,
    /// The point on it, in metres.
    pub point: Vec3,
    /// The unit normal, from that point toward the capsule's axis.
    pub normal: Vec3,
}

impl RawTouch {
    /// Gathers the fields.
    #[inline]
    pub fn new(collider: ColliderSlot, point: Vec3, normal: Vec3) -> Self {
        Self { collider, point, normal }
    }
}
