//! What a character can stand on.

use anyphys_core::Result;
use anyphys_core::backend::{RawHit, RawTouch};
use anyphys_core::internal::Portable;
use glam::Vec3;

use super::mover::Mover;
use super::probe::{Probe, skin};

/// Slopes this close to the limit count as within it, as a cosine.
const SLOPE_SLACK: f32 = 1e-4;
/// A face whose normal has a smaller cosine to `up` than this counts as a stair's riser.
const UPRIGHT: f32 = 0.05;

/// What a character meets on its way down.
#[derive(Clone, Copy, Debug)]
pub(super) enum Below {
    Nothing,
    /// Ground, after dropping this far in metres. The normal is that of the surface.
    Ground(f32, RawTouch),
    /// Something too steep to hold it, after dropping this far.
    Steep(f32, RawTouch),
}

impl Probe<'_> {
    pub(super) fn is_walkable(&self, normal: Vec3) -> bool {
        normal.dot(self.desc.up) >= self.desc.max_slope.portable_cos() - SLOPE_SLACK
    }

    /// How far from the ground a character still counts as on it, in metres.
    pub(super) fn tolerance(&self) -> f32 {
        0.25 * skin(self.desc)
    }

    /// Lowers the capsule from `feet` by up to `reach` metres.
    pub(super) fn descend(&self, feet: Vec3, reach: f32) -> Result<Below> {
        let (up, skin) = (self.desc.up, skin(self.desc));
        let Some(hit) = self.sweep(feet, -up, reach + 2.0 * skin)? else {
            return Ok(Below::Nothing);
        };
        if hit.distance <= 0.0 {
            // Crushed from below: it stays where it is.
            return Ok(Below::Ground(0.0, RawTouch::new(hit.collider, feet, up)));
        }
        let touch = RawTouch::new(hit.collider, hit.point, hit.normal);
        let cosine = hit.normal.dot(up);
        let on_edge = hit.distance - self.edge_clearance(cosine);
        let below = if self.is_walkable(hit.normal) {
            // On an edge the contact's normal leans, and the surface's does not.
            let surface = if cosine < 0.9999 { self.surface_by(feet, &touch) } else { None };
            match surface.filter(|surface| surface.normal.dot(hit.normal) < 0.999) {
                Some(surface) => {
                    Below::Ground(on_edge, RawTouch::new(hit.collider, hit.point, surface.normal))
                }
                None => Below::Ground(hit.distance - 0.5 * skin / cosine, touch),
            }
        } else if let Some(tread) = self.stair_at(feet - up * hit.distance, &touch) {
            Below::Ground(on_edge, RawTouch::new(hit.collider, hit.point, tread.normal))
        } else {
            Below::Steep(on_edge.max(0.0), touch)
        };
        Ok(match below {
            Below::Ground(drop, _) | Below::Steep(drop, _) if drop > reach => Below::Nothing,
            below @ (Below::Nothing | Below::Ground(..) | Below::Steep(..)) => below,
        })
    }

    /// As [`descend`](Self::descend), but the edge of a stair holds the capsule also where only its
    /// skin is over it. A short stride gets no further than that.
    pub(super) fn step_down(&self, feet: Vec3, reach: f32) -> Result<Below> {
        let below = self.descend(feet, reach)?;
        let drop = match below {
            Below::Ground(drop, _) if drop > self.tolerance() => drop - self.tolerance(),
            Below::Nothing => reach,
            Below::Ground(..) | Below::Steep(..) => return Ok(below),
        };
        Ok(self.edge_under_skin(feet, drop)?.unwrap_or(below))
    }

    /// The edge of a stair that the capsule meets as it drops from `feet` by up to `reach` metres.
    fn edge_under_skin(&self, feet: Vec3, reach: f32) -> Result<Option<Below>> {
        let (up, radius) = (self.desc.up, self.desc.radius);
        let Some(overlap) = self.deepest(&self.shapes.capsule, feet - up * reach)? else {
            return Ok(None);
        };
        let mut touch = RawTouch::new(overlap.collider, overlap.point, overlap.normal);
        let center = feet + up * radius;
        if overlap.normal.dot(up) < UPRIGHT {
            // It is on the riser, at any height.
            let rise = (center - touch.point).dot(up) + self.tolerance();
            let tread = (rise > 0.0).then(|| self.tread(feet, &touch, rise)).flatten();
            let Some(tread) = tread else { return Ok(None) };
            touch.point += up * (tread.point - touch.point).dot(up);
        }
        let aside = (center - touch.point).reject_from_normalized(up).length_squared();
        let drop = (center - touch.point).dot(up) - (radius * radius - aside).max(0.0).sqrt();
        let drop = drop.clamp(0.0, reach);
        Ok(self.stair_at(feet - up * drop, &touch).map(|tread| {
            Below::Ground(drop, RawTouch::new(touch.collider, touch.point, tread.normal))
        }))
    }

    /// How far the capsule can rise from `feet`, up to `reach` metres.
    pub(super) fn headroom(&self, feet: Vec3, reach: f32) -> Result<f32> {
        let up = self.desc.up;
        let hit = self.sweep(feet, up, reach + skin(self.desc))?;
        let room = hit.map(|hit| hit.distance - self.edge_clearance(-hit.normal.dot(up)));
        Ok(room.map_or(reach, |room| room.clamp(0.0, reach)))
    }

    /// How much earlier than its core the whole capsule meets a point, when it moves at an angle
    /// with this `cosine` to the contact's normal.
    fn edge_clearance(&self, cosine: f32) -> f32 {
        let (radius, core) = (self.desc.radius, self.desc.radius - 0.5 * skin(self.desc));
        let along = core * cosine.max(0.0);
        (along * along + radius * radius - core * core).sqrt() - along
    }

    /// The level direction from the capsule into what it touches.
    pub(super) fn inward(&self, normal: Vec3) -> Vec3 {
        -normal.reject_from_normalized(self.desc.up).normalize_or_zero()
    }

    /// The walkable surface just beyond a touch.
    fn surface_by(&self, feet: Vec3, touch: &RawTouch) -> Option<RawHit> {
        let skin = skin(self.desc);
        let origin = touch.point + self.inward(touch.normal) * skin + self.desc.up * (3.0 * skin);
        self.below(feet, origin, 5.0 * skin).filter(|hit| self.is_walkable(hit.normal))
    }

    /// The walkable top of what `touch` is on, if it is at most `rise` metres above that point.
    pub(super) fn tread(&self, feet: Vec3, touch: &RawTouch, rise: f32) -> Option<RawHit> {
        let (skin, radius) = (skin(self.desc), self.desc.radius);
        // Looking further in finds the top of a bevelled or round kerb. A ball is to be kicked.
        let depths = [skin, radius / 3.0, radius / 1.5];
        let count = if self.around.is_dynamic(touch.collider) { 1 } else { depths.len() };
        let above = touch.point + self.desc.up * rise;
        depths[..count].iter().find_map(|&depth| {
            let origin = above + self.inward(touch.normal) * depth;
            self.below(feet, origin, rise + 2.0 * skin).filter(|hit| self.is_walkable(hit.normal))
        })
    }

    /// The tread of the stair whose edge the capsule at `feet` rests on. An edge with no floor near
    /// below it is that of a cliff, and holds nothing.
    fn stair_at(&self, feet: Vec3, touch: &RawTouch) -> Option<RawHit> {
        let (desc, skin) = (self.desc, skin(self.desc));
        let tread = self.tread(feet, touch, desc.step_height + skin)?;
        let depth = desc.step_height.max(desc.snap_distance) + skin;
        let reach = depth - (tread.point - touch.point).dot(desc.up);
        let axis = feet + desc.up * (touch.point - feet).dot(desc.up);
        let outside = touch.point - self.inward(touch.normal) * skin;
        [axis, outside].iter().find_map(|&origin| self.below(feet, origin, reach)).map(|_| tread)
    }
}

impl Mover<'_> {
    /// What holds a capsule that is put at `feet`.
    pub(super) fn stand(&mut self, feet: Vec3) -> Result<Below> {
        self.find_intruder(feet)?;
        let below = self.probe().step_down(feet, self.probe().tolerance())?;
        self.settle(feet, below)
    }

    /// Takes a steep face `below` the capsule for ground where it cannot slide down that: at its
    /// foot, or in a crevice.
    pub(super) fn settle(&mut self, feet: Vec3, below: Below) -> Result<Below> {
        let Below::Steep(drop, touch) = below else { return Ok(below) };
        let (up, test) = (self.desc.up, 5.0 * skin(self.desc));
        let (start, known) = (feet - up * drop, self.touches.len());
        let slid = (start - self.slide(start, -up * test, &[])?).dot(up);
        let flattest = self.touches.drain(known..).fold(touch, |best, other| {
            if other.normal.dot(up) > best.normal.dot(up) { other } else { best }
        });
        let unhindered = test * (1.0 - touch.normal.dot(up).squared());
        if slid >= 0.25 * unhindered {
            return Ok(below);
        }
        let normal = if self.probe().is_walkable(flattest.normal) { flattest.normal } else { up };
        Ok(Below::Ground(drop, RawTouch::new(flattest.collider, flattest.point, normal)))
    }
}
