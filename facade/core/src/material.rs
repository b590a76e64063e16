//! How surfaces grip and bounce.

use serde::{Deserialize, Serialize};

use crate::validate::{self, Validate};
use crate::{Result, setters};

/// How two colliders' values become the one of their contact. When their rules differ, the later
/// in this list wins.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum CombineRule {
    /// Their mean.
    #[default]
    Average,
    /// The smaller.
    Min,
    /// Their product.
    Multiply,
    /// The larger.
    Max,
}

impl CombineRule {
    /// Combines two values.
    #[inline]
    pub fn apply(self, first: f32, second: f32) -> f32 {
        match self {
            Self::Average => (first + second) * 0.5,
            Self::Min => first.min(second),
            Self::Multiply => first * second,
            Self::Max => first.max(second),
        }
    }
}

/// The surface of a collider.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
#[doc(alias("PxMaterial", "PhysicsMaterial"))]
pub struct Material {
    /// The friction coefficient, from 0 to 1000. Default: 0.5.
    pub friction: f32,
    /// The friction coefficient at rest, from `friction` to 1000. It needs the capability
    /// `static_friction`. Default: none, which means `friction`.
    pub static_friction: Option<f32>,
    /// The share of its approach speed that a body keeps in a bounce, from 0 to 1. Default: 0.
    pub restitution: f32,
    /// The arm, in metres from 0 to 100, at which a contact's normal force resists rolling and
    /// spinning. A contact takes the larger of its two. Default: 0.
    pub rolling_resistance: f32,
    /// How both kinds of friction combine. Default: average.
    pub friction_combine: CombineRule,
    /// How restitution combines. Default: average.
    pub restitution_combine: CombineRule,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            friction: 0.5,
            static_friction: None,
            restitution: 0.0,
            rolling_resistance: 0.0,
            friction_combine: CombineRule::Average,
            restitution_combine: CombineRule::Average,
        }
    }
}

impl Material {
    setters! {
        friction: f32,
        static_friction: (some f32),
        restitution: f32,
        rolling_resistance: f32,
        friction_combine: CombineRule,
        restitution_combine: CombineRule,
    }

    /// The friction coefficient of a contact between the two.
    #[inline]
    pub fn friction_with(&self, other: &Self) -> f32 {
        self.friction_combine.max(other.friction_combine).apply(self.friction, other.friction)
    }

    /// The restitution of a contact between the two.
    #[inline]
    pub fn restitution_with(&self, other: &Self) -> f32 {
        let rule = self.restitution_combine.max(other.restitution_combine);
        rule.apply(self.restitution, other.restitution)
    }
}

impl Validate for Material {
    fn validated(self) -> Result<Self> {
        validate::in_range("friction", self.friction, 0.0..=1000.0)?;
        if let Some(at_rest) = self.static_friction {
            validate::in_range("static_friction", at_rest, self.friction..=1000.0)?;
        }
        validate::in_range("restitution", self.restitution, 0.0..=1.0)?;
        validate::in_range("rolling_resistance", self.rolling_resistance, 0.0..=100.0)?;
        Ok(self)
    }
}
