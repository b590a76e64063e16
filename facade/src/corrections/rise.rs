//! Taking out of a resting body's velocity the rise that its pose does not show.
//!
//! A solver that undoes overlap in parts of a step ends on the speed of the last part, which gravity
//! takes back in the next step.

use glam::Vec3;

use super::Substep;
use super::near::body_bounds;
use crate::BodyKind;
use crate::backend::BodyMotion;
use crate::rigid::BodyRecord;

/// Measures upward speeds in units of what gravity takes in one substep.
#[derive(Clone, Copy)]
pub(super) struct Rise {
    fall: Vec3,
    measure: Vec3,
}

impl Rise {
    /// `fall` is the velocity that gravity gives in a substep, in m/s.
    pub(super) fn new(fall: Vec3) -> Self {
        Self { fall, measure: -fall / fall.length_squared().max(1e-20) }
    }

    #[inline]
    pub(super) fn under(self, fall: Vec3) -> Self {
        if fall == self.fall { self } else { Self::new(fall) }
    }

    #[inline]
    pub(super) fn is_suspect(&self, motion: &BodyMotion) -> bool {
        (0.03..1.5).contains(&self.measure.dot(motion.linear_velocity))
    }

    #[inline]
    pub(super) fn steady(&self, substep: Substep<'_>, body: &BodyRecord, motion: &mut BodyMotion) {
        if !self.is_suspect(motion) || body.kind != BodyKind::Dynamic {
            return;
        }
        let (state, center) =
            (substep.state, motion.pose.transform_point(body.mass.center_of_mass));
        let rounding = f32::EPSILON * center.abs().dot(self.measure.abs());
        let shown = (self.measure.dot(center - body.center_of_mass()) + rounding) / substep.dt;
        let reported = self.measure.dot(motion.linear_velocity);
        // On a soft body of the engine's own, that speed is what bears it in the next step.
        let is_on_cloth =
            || body_bounds(state, body).is_some_and(|it| substep.areas.soft_bodies.reach_into(&it));
        if shown < 0.5 * reported && !is_on_cloth() {
            motion.linear_velocity += self.fall * (reported - shown.max(0.0));
        }
    }
}
