//! Contacts that a body's locks forbid it to answer.
//!
//! A pawn whose height is locked with its foot in the floor cannot move along that contact's normal,
//! or only through a lever that is all rounding. A solver then asks for an impulse without bound,
//! and the friction that comes with it flings the body away.

use anyphys_core::AxisLocks;
use anyphys_core::backend::{ColliderSlot, ContactScreen, ScreenedPoint, Screening};
use glam::Vec3;

/// The share of a free body's answer to a push below which a body counts as held.
const LEAST_FREEDOM: f32 = 0.01;

/// Whether a body with these locks can give way along `normal`, at `lever` from its centre of mass.
pub(crate) fn can_yield(locks: AxisLocks, lever: Vec3, normal: Vec3) -> bool {
    let turn = locks.free_angular(lever.normalize_or_zero().cross(normal));
    locks.free_linear(normal).length_squared() + turn.length_squared() >= LEAST_FREEDOM
}

/// Drops the contacts in which a body with these locks cannot give way, and neither can the other.
#[derive(Debug)]
pub struct LockScreen(pub AxisLocks);

impl ContactScreen for LockScreen {
    fn judge(&self, contact: &ScreenedPoint, _: &dyn Fn(ColliderSlot, Vec3) -> bool) -> Screening {
        let lever = contact.points[0] - contact.centers[0];
        let yields = contact.dynamic[1] || can_yield(self.0, lever, contact.normal);
        if yields { Screening::Keep } else { Screening::Drop }
    }
}
