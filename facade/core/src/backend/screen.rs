//! Dropping the contacts that an engine finds and mechanics has no use for.

use std::fmt::Debug;
use std::sync::Arc;

use glam::Vec3;

use super::ColliderSlot;

/// Picks out the false contacts of one collider, such as those on a seam between two flush tiles.
/// The `World` makes it, and [`ContactRules::screen`](super::ContactRules::screen) asks it, from an
/// engine's worker threads.
pub trait ContactScreen: Debug + Send + Sync {
    /// Judges a contact point, in which its own collider is the first. `bears` says whether a third
    /// collider would stop the second on a face with a unit normal, which is given in the frame of
    /// that collider's body.
    fn judge(&self, point: &ScreenedPoint, bears: &dyn Fn(ColliderSlot, Vec3) -> bool)
    -> Screening;
}

/// What becomes of a contact point. A backend drops all but those to [`Keep`](Self::Keep).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Screening {
    /// It is a true contact.
    Keep,
    /// It is a false one.
    Drop,
    /// It is buried in a surface that has this unit normal, from the first collider to the second.
    /// An engine that merges points under one normal may give them this one instead.
    Buried(Vec3),
}

/// A screen, as a backend keeps it.
pub type SharedScreen = Arc<dyn ContactScreen>;

/// A contact point that an engine has found and not yet solved.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ScreenedPoint {
    /// The point on each collider's surface, in metres.
    pub points: [Vec3; 2],
    /// The unit normal, from the first collider to the second.
    pub normal: Vec3,
    /// Each body's centre of mass, in metres. Only a dynamic body's is read.
    pub centers: [Vec3; 2],
    /// Whether each body is dynamic.
    pub dynamic: [bool; 2],
    /// The radius of the largest ball in each collider, in metres. Only an engine that rounds the
    /// edges of boxes need set it. Default: `f32::MAX`.
    pub radii: [f32; 2],
}

impl ScreenedPoint {
    /// Gathers the fields.
    #[inline]
    pub fn new(points: [Vec3; 2], normal: Vec3, centers: [Vec3; 2], dynamic: [bool; 2]) -> Self {
        Self { points, normal, centers, dynamic, radii: [f32::MAX; 2] }
    }

    /// The same point, with the colliders the other way round.
    #[inline]
    pub(super) fn flipped(mut self) -> Self {
        self.points.reverse();
        self.centers.reverse();
        self.dynamic.reverse();
        self.radii.reverse();
        Self { normal: -self.normal, ..self }
    }
}
