//! Rays.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::validate::{self, Validate};

/// A stretch of a straight line, in world space.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Ray {
    /// Where it starts, in metres.
    pub origin: Vec3,
    /// Where it points; any length but zero, since queries normalise it.
    pub direction: Vec3,
    /// How far it reaches, in metres: zero or more, and finite.
    pub max_distance: f32,
}

impl Ray {
    /// A ray from `origin` along `direction` that reaches `max_distance` metres.
    #[inline]
    pub fn new(
        origin: impl Into<[f32; 3]>,
        direction: impl Into<[f32; 3]>,
        max_distance: f32,
    ) -> Self {
        Self { origin: origin.into().into(), direction: direction.into().into(), max_distance }
    }

    /// The point `distance` metres from the origin.
    #[inline]
    pub fn point_at(&self, distance: f32) -> Vec3 {
        self.origin + self.direction.normalize_or_zero() * distance
    }
}

impl Validate for Ray {
    #[inline]
    fn validated(self) -> Result<Self> {
        Ok(Self {
            origin: validate::position("origin", self.origin)?,
            direction: validate::direction("direction", self.direction)?,
            max_distance: validate::reach("max_distance", self.max_distance)?,
        })
    }
}
