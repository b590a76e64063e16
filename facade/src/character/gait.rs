//! How a character gets about: walking with its slopes and stairs, and falling.

use anyphys_core::Result;
use anyphys_core::backend::RawTouch;
use glam::Vec3;

use super::footing::Below;
use super::mover::Mover;
use super::probe::skin;
use super::slide::leg_count;

/// A stride that ends less than this share of its length from its aim counts as unhindered.
const UNHINDERED: f32 = 0.01;

/// Where a character is, and what holds it there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stance {
    pub(super) feet: Vec3,
    pub(super) ground: Option<RawTouch>,
}

/// How far on the level `way` ends from where `stride` aims, as a share of the stride's length.
fn miss(way: Vec3, stride: Vec3, up: Vec3) -> f32 {
    (way - stride).reject_from_normalized(up).length() / stride.length()
}

impl Mover<'_> {
    /// Walks over the ground by a level `displacement`.
    pub(super) fn walk(&mut self, mut stance: Stance, displacement: Vec3) -> Result<Stance> {
        let count = leg_count(displacement, self.desc.radius);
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
        let miss = |end: Vec3| miss(end - feet, stride, up);
        let end = self.advance(feet, stride + up * climb.max(0.0))?;

        if self.touches.len() > known && miss(end) > UNHINDERED {
            let stepped = self.step_up(feet, ground, stride, known)?;
            if let Some(stance) =
                stepped.filter(|stance| miss(stance.feet) < miss(end) - 0.5 * UNHINDERED)
            {
                return Ok(stance);
            }
        }

        let tolerance = self.probe().tolerance();
        let fall = (end - feet).dot(up).max(0.0) + (-climb).max(0.0);
        let below = self.probe().step_down(end, fall + self.desc.snap_distance + tolerance)?;
        Ok(match self.settle(end, below)? {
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
            .filter(|touch| touch.normal.dot(stride) < 0.0)
            .filter(|touch| level(touch.point) < highest)
            .filter_map(|touch| probe.tread(feet, touch, highest - level(touch.point)));
        let Some(needed) = treads.map(|tread| level(tread.point)).reduce(f32::max) else {
            return Ok(None);
        };

        // The lower lift fits under a lintel; the higher clears the next stair too.
        let (blocked, mut best) = (self.touches.len(), None::<Stance>);
        let miss = |end: Vec3| miss(end - feet, stride, up);
        for lift in [needed, highest] {
            let lift = self.probe().headroom(feet, lift.max(0.0) + 0.5 * skin(self.desc))?;
            let end = self.advance(feet + up * lift, stride)?;
            if let Below::Ground(drop, ground) =
                self.probe().step_down(end, level(end) + tolerance)?
                && level(ground.point) <= highest
                && best.is_none_or(|best| miss(end) < miss(best.feet))
            {
                best = Some(Stance { feet: end - up * drop, ground: Some(ground) });
                if miss(end) <= UNHINDERED {
                    break;
                }
            }
        }
        self.touches.truncate(blocked);
        Ok(best)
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
        let below = self.probe().descend(feet, fall + self.probe().tolerance())?;
        let feet = match self.settle(feet, below)? {
            Below::Nothing if self.pressing.is_empty() => feet - up * fall,
            // What presses on it was left out of the search, and may have a floor too.
            Below::Nothing => self.slide(feet, -up * fall, &[])?,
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
                self.slide(feet - up * drop, -up * (fall - drop), &[])?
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
        let feet = self.slide(feet, displacement, &[])?;
        let probe = self.probe();
        Ok(match probe.descend(feet, probe.tolerance())? {
            Below::Ground(_, ground) => Stance { feet, ground: Some(ground) },
            Below::Steep(..) | Below::Nothing => Stance { feet, ground: None },
        })
    }
}
