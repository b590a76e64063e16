//! Characters that stand in one another, as at a spawn point. Such a pair does not block, or each
//! would hold the others in; instead each goes to the nearest free place that it can reach.

use anyphys_core::internal::sort_compactly;
use anyphys_core::internal::{Id, Portable};
use glam::Vec3;

use super::Characters;
use super::mover::Mover;
use super::probe::half_height;
use super::slide::{Slide, Slopes};
use super::surroundings::character_at;
use crate::backend::{Backend, ColliderSlot};
use crate::rigid::RigidState;
use crate::{Bounds, CharacterDesc, CharacterId, Result};

/// Two characters stand in one another when their axes are nearer than this share of their radii.
const ENTANGLED: f32 = 0.8;
/// How many others a character goes past on its way out.
const MOST_PASSED: u32 = 64;

/// How far apart the axes of two characters are, across `up` and along it, if they stand alike.
fn offset(own: &CharacterDesc, feet: Vec3, other: &CharacterDesc) -> Option<(Vec3, f32)> {
    let apart =
        feet + own.up * (0.5 * own.height) - other.position - other.up * (0.5 * other.height);
    let rise = (apart.dot(own.up).abs() - half_height(own) - half_height(other)).max(0.0);
    (own.up.dot(other.up) > 0.99).then_some((apart.reject_from_normalized(own.up), rise))
}

pub(super) fn is_entangled(own: &CharacterDesc, other: &CharacterDesc) -> bool {
    offset(own, own.position, other).is_some_and(|(across, rise)| {
        across.length_squared() + rise * rise < (ENTANGLED * (own.radius + other.radius)).squared()
    })
}

/// One character among others.
struct Crowd<'a> {
    state: &'a RigidState,
    characters: &'a Characters,
    backend: &'a dyn Backend,
    id: CharacterId,
    desc: &'a CharacterDesc,
}

impl Crowd<'_> {
    /// Visits each other character that would overlap it at `feet`, with how far it is from that
    /// one's axis and how far it would have to be.
    fn overlaps(&self, feet: Vec3, visit: &mut dyn FnMut(CharacterId, Vec3, f32)) {
        let head = feet + self.desc.up * self.desc.height;
        let bounds = Bounds::new(feet.min(head), feet.max(head)).grown(1.1 * self.desc.radius);
        self.backend.colliders_near(&bounds, &mut |slot| {
            let Some(id) = character_at(self.state, slot).filter(|&id| id != self.id) else {
                return;
            };
            let other = &self.characters.records[id].desc;
            let Some((across, rise)) = offset(self.desc, feet, other) else { return };
            let room = ((self.desc.radius + other.radius).squared() - rise * rise).max(0.0).sqrt();
            if other.filter.allows(&self.desc.filter) && across.length() < 0.995 * room {
                visit(id, across, room);
            }
        });
    }

    /// How far along a level `direction` the first free place is, in metres.
    fn way_out(&self, feet: Vec3, direction: Vec3) -> f32 {
        let mut distance = 0.0;
        for _ in 0..MOST_PASSED {
            let mut further = 0.0_f32;
            self.overlaps(feet + direction * distance, &mut |_, across, room| {
                let ahead = across.dot(direction);
                let half_chord =
                    (room * room - across.length_squared() + ahead * ahead).max(0.0).sqrt();
                further = further.max(half_chord - ahead);
            });
            if further == 0.0 {
                break;
            }
            distance += further;
        }
        distance
    }

    /// Eight level ways out, the shortest first.
    fn ways_out(&self, feet: Vec3) -> [Vec3; 8] {
        let mut nearest = (f32::MAX, self.id, Vec3::ZERO);
        self.overlaps(feet, &mut |id, across, _| {
            if (across.length(), id) < (nearest.0, nearest.1) {
                nearest = (across.length(), id, across);
            }
        });
        let (x, y) = self.desc.up.any_orthonormal_pair();
        // The golden ratio gives those at the very same point directions that differ.
        let turn = (f64::from(self.id.index()) * 0.618_034).fract() as f32;
        let away = if nearest.2.length() > 1e-3 { nearest.2 } else { x + y * turn }.normalize();
        let aside = self.desc.up.cross(away);
        let mut ways =
            [(1, 0), (1, 1), (1, -1), (0, 1), (0, -1), (-1, 1), (-1, -1), (-1, 0)].map(|(a, b)| {
                let direction = (away * a as f32 + aside * b as f32).normalize();
                direction * self.way_out(feet, direction)
            });
        let millimetres = |way: &Vec3| (way.length() * 1000.0) as u32;
        sort_compactly(&mut ways, |a, b| millimetres(a).cmp(&millimetres(b)));
        ways
    }
}

impl Mover<'_> {
    /// Where the feet are once the character has left those that it stands in. Walls may keep it there.
    pub(super) fn leave_crowd(
        &mut self,
        state: &RigidState,
        characters: &Characters,
        id: CharacterId,
        feet: Vec3,
    ) -> Result<Vec3> {
        let accepts = |slot: ColliderSlot| {
            character_at(state, slot).is_none() && self.around.blocks(slot, feet)
        };
        let crowd = Crowd { state, characters, backend: &*self.backend, id, desc: self.desc };
        for way in crowd.ways_out(feet) {
            let end =
                Slide::new(self.probe(), &accepts, &mut Vec::new()).by(feet, way, Slopes::Walk)?;
            let mut is_free = true;
            crowd.overlaps(end, &mut |_, across, room| is_free &= across.length() > 0.95 * room);
            if is_free {
                return Ok(end);
            }
        }
        Ok(feet)
    }
}
