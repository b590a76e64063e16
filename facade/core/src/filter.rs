//! Which colliders may touch.

use serde::{Deserialize, Serialize};

use crate::{Result, setters, validate};

/// Decides which colliders touch each other, and which a sensor sees.
///
/// Two colliders of one group other than 0 always touch when it is positive and never when it is
/// negative. Any others touch when each one's category shares a bit with the other's mask.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[doc(alias("InteractionGroups", "ObjectLayer", "PxFilterData", "layer", "collision_layer"))]
pub struct CollisionFilter {
    /// What this collider is, as bits. Default: 1.
    pub category: u32,
    /// The categories that it touches. Default: all.
    pub mask: u32,
    /// Its group, or 0 for none. Default: 0.
    pub group: i32,
}

impl Default for CollisionFilter {
    fn default() -> Self {
        Self::new(1, u32::MAX)
    }
}

impl CollisionFilter {
    /// A filter in no group.
    pub const fn new(category: u32, mask: u32) -> Self {
        Self { category, mask, group: 0 }
    }

    setters! { category: u32, mask: u32, group: i32 }

    /// Whether colliders with these two filters touch.
    #[inline]
    pub fn allows(&self, other: &Self) -> bool {
        if self.group != 0 && self.group == other.group {
            return self.group > 0;
        }
        self.category & other.mask != 0 && other.category & self.mask != 0
    }
}

/// A table of which of 32 layers touch, that makes a [`CollisionFilter`] for each.
///
/// ```
/// # use anyphys_core::LayerMatrix;
/// let (level, player, debris) = (0, 1, 2);
/// let mut layers = LayerMatrix::all();
/// layers.set(player, debris, false)?;
/// assert!(layers.filter(debris)?.allows(&layers.filter(level)?));
/// assert!(!layers.filter(debris)?.allows(&layers.filter(player)?));
/// # anyphys_core::Result::<()>::Ok(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LayerMatrix {
    masks: [u32; 32],
}

impl LayerMatrix {
    /// Every layer touches every layer.
    pub fn all() -> Self {
        Self { masks: [u32::MAX; 32] }
    }

    /// No layer touches any.
    pub fn none() -> Self {
        Self { masks: [0; 32] }
    }

    /// Sets whether two layers, each from 0 to 31, touch.
    pub fn set(&mut self, first: u32, second: u32, touch: bool) -> Result<()> {
        validate::in_range("first", first, 0..=31)?;
        validate::in_range("second", second, 0..=31)?;
        for (row, column) in [(first, second), (second, first)] {
            let mask = &mut self.masks[row as usize];
            *mask = *mask & !(1 << column) | u32::from(touch) << column;
        }
        Ok(())
    }

    /// The filter of a collider on `layer`, from 0 to 31.
    pub fn filter(&self, layer: u32) -> Result<CollisionFilter> {
        validate::in_range("layer", layer, 0..=31)?;
        Ok(CollisionFilter::new(1 << layer, self.masks[layer as usize]))
    }
}
