//! How a character gets about: walking with its slopes and stairs, and falling.

use anyphys_core::Result;
use anyphys_core::backend::RawTouch;
use glam::Vec3;

use super::footing::Below;
use super::probe::{Mover, skin};

/// The most strides into which one substep's walk is cut.
const MOST_STRIDES: f32 = 16.0;
/// The share of a stride that must be made for it to count as unhindered.
const UNHINDERED: f32 = 0.99;

/// Where a character is, and what holds it there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stance {
    pub(super) feet: Vec3,
    pub(super) ground: Option<RawTouch>,
}

impl Mover<'_> {
    /// Walks over the ground by a level `displacement`.
    pub(super) fn walk(&mut self, mut stance: Stance, displacement: Vec3) -> Result<Stance> {
        // Short strides meet each stair by itself, whatever the speed and the length of the step.
        let count =
            (displacement.length() / (0.5 * self.desc.radius)).ceil().clamp(1.0, MOST_STRIDES);
        let stride = displacement / count;
        for _ in 0..count as u32 {
            stance = match stance.ground {
                Some(ground) => self.stride(stance.feet, &ground, stride)?,
                None => Stance { feet: self.advance(stance.feet, stride)?, ground: None },
            };
        }
        Ok(stance)
    }

    fn stride(&mut self, feet: Vec3, ground: &RawTouch, stride: Vec3) -> Result<Stance> {
        let (up, known) = (self.desc.up, self.touches.len());
        let climb = -stride.dot(ground.normal) / ground.normal.dot(up);
        let progress = |end: Vec3| (end - feet).dot(stride) / stride.length_squared();
        let end = self.advance(feet, stride + up * climb.max(0.0))?;

        if stride != Vec3::ZERO && progress(end) < UNHINDERED {
            let stepped = self.step_up(feet, ground, stride, known)?;
            if let Some(stance) =
                stepped.filter(|stance| progress(stance.feet) > progress(end) + 0.005)
            {
                return Ok(stance);
            }
        }

        let tolerance = self.probe().tolerance();
        let fall = (end - feet).dot(up).max(0.0) + (-climb).max(0.0);
        Ok(match self.settle(end, fall + self.desc.snap_distance + tolerance)? {
            Below::Ground(drop, ground) => {
                // One that stands still does not tremble with the noise of the sweep.
                let is_noise = stride == Vec3::ZERO && drop.abs() < 0.2 * tolerance;
                Stance { feet: if is_noise { end } else { end - up * drop }, ground: Some(ground) }
            }
            Below::Steep(..) | Below::Nothing => Stance { feet: end, ground: None },
        })
    }

    /// Takes the stride again over the top of what blocked it, which is in `touches[known..]`.
    fn step_up(
        &mut self,
        feet: Vec3,
        ground: &RawTouch,
        stride: Vec3,
        known: usize,
    ) -> Result<Option<Stance>> {
        let (up, probe) = (self.desc.up, self.probe());
        let (tolerance, level) = (probe.tolerance(), |point: Vec3| (point - feet).dot(up));
        // Measured from the ground and not from the feet, which sink below the edge of a stair.
        let highest = level(ground.point) + self.desc.step_height + tolerance;
        let treads = self.touches[known..]
            .iter()
            .filter(|touch| touch.normal.dot(stride) < -0.05 * stride.length())
            .filter(|touch| level(touch.point) < highest)
            .filter_map(|touch| probe.tread(feet, touch, highest - level(touch.point)));
        let Some(needed) = treads.map(|tread| level(tread.point)).reduce(f32::max) else {
            return Ok(None);
        };

        // The lower lift fits under a lintel; the higher clears the next stair too.
        let (blocked, mut best) = (self.touches.len(), None::<Stance>);
        let progress = |end: Vec3| (end - feet).dot(stride) / stride.length_squared();
        for lift in [needed, highest] {
            let lift = self.probe().headroom(feet, lift.max(0.0) + 0.5 * skin(self.desc))?;
            let end = self.advance(feet + up * lift, stride)?;
            if let Below::Ground(drop, ground) =
                self.probe().descend(end, level(end) + tolerance)?
                && level(ground.point) <= highest
                && best.is_none_or(|best| progress(end) > progress(best.feet))
            {
                best = Some(Stance { feet: end - up * drop, ground: Some(ground) });
                if progress(end) >= UNHINDERED {
                    break;
                }
            }
        }
        self.touches.truncate(blocked);
        Ok(best)
    }

    /// Slides, but takes whatever is too steep to walk up for an upright wall.
    fn advance(&mut self, mut feet: Vec3, mut displacement: Vec3) -> Result<Vec3> {
        let (up, radius) = (self.desc.up, self.desc.radius);
        for _ in 0..3 {
            let known = self.touches.len();
            let end = self.slide(feet, displacement, None)?;
            let probe = self.probe();
            let steep = self.touches[known..].iter().find(|touch| {
                touch.normal.dot(up) > 0.01
                    && !probe.is_walkable(touch.normal)
                    && probe.inward(touch.normal).dot(displacement) > 1e-3 * displacement.length()
            });
            let is_lifted = (end - feet).dot(up) > displacement.dot(up).max(0.0) + 1e-4;
            let Some(&steep) = steep.filter(|_| is_lifted) else { return Ok(end) };

            let inward = probe.inward(steep.normal);
            let gap = (feet + up * radius - steep.point).dot(steep.normal) - radius;
            let closing = -displacement.dot(steep.normal);
            let share = if closing > 0.0 { (gap / closing).clamp(0.0, 1.0) } else { 0.0 };
            feet = self.slide(feet, displacement * share, None)?;
            displacement = (displacement * (1.0 - share)).reject_from_normalized(inward);
        }
        Ok(feet)
    }

    /// Moves through the air, and lands unless it is leaving the ground at `velocity`. That is
    /// then cut down by what the character ran into.
    pub(super) fn fall(
        &mut self,
        feet: Vec3,
        displacement: Vec3,
        velocity: &mut Vec3,
    ) -> Result<Stance> {
        let (up, known) = (self.desc.up, self.touches.len());
        let fall = (-displacement.dot(up)).max(0.0);
        let feet = self.advance(feet, displacement + up * fall)?;
        let feet = match self.settle(feet, fall + self.probe().tolerance())? {
            Below::Nothing => feet - up * fall,
            Below::Ground(drop, ground) => {
                let ground_velocity = self.around.velocity_at(ground.collider, ground.point);
                if (*velocity - ground_velocity).dot(up) <= 0.0 {
                    return Ok(Stance { feet: feet - up * drop, ground: Some(ground) });
                }
                feet - up * drop.min(fall)
            }
            Below::Steep(drop, touch) => {
                self.touches.push(touch);
                let drop = drop.min(fall);
                self.slide(feet - up * drop, -up * (fall - drop), None)?
            }
        };
        let rising = velocity.dot(up).max(0.0);
        for touch in &self.touches[known..] {
            *velocity -= touch.normal * velocity.dot(touch.normal).min(0.0);
        }
        // A slope turns speed aside, but launches nobody.
        *velocity -= up * (velocity.dot(up) - rising).max(0.0);
        Ok(Stance { feet, ground: None })
    }

    /// Moves without gravity, slope limit or snapping.
    pub(super) fn fly(&mut self, feet: Vec3, displacement: Vec3) -> Result<Stance> {
        let feet = self.slide(feet, displacement, None)?;
        let probe = self.probe();
        Ok(match probe.descend(feet, probe.tolerance())? {
            Below::Ground(_, ground) => Stance { feet, ground: Some(ground) },
            Below::Steep(..) | Below::Nothing => Stance { feet, ground: None },
        })
    }
}
