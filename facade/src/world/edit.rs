//! Changes to a world as a whole.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::World;
use crate::recording::Call;
use crate::{BodyId, Explosion, Result};

/// A change to a world as a whole, as data. Each is the [`World`] method of its name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub enum WorldEdit {
    /// [`World::set_gravity`].
    SetGravity(Vec3),
    /// [`World::set_substeps`].
    SetSubsteps(u32),
    /// [`World::shift_origin`].
    ShiftOrigin(Vec3),
    /// [`World::set_pair_ignored`].
    SetPairIgnored(BodyId, BodyId, bool),
    /// [`World::explode`].
    Explode(Explosion),
}

impl World {
    /// Sets gravity, in m/s², and wakes every body.
    pub fn set_gravity(&mut self, gravity: impl Into<[f32; 3]>) -> Result<()> {
        self.edit(WorldEdit::SetGravity(gravity.into().into()))
    }

    /// Sets into how many equal parts each step is split, from 1 to 64.
    pub fn set_substeps(&mut self, substeps: u32) -> Result<()> {
        self.edit(WorldEdit::SetSubsteps(substeps))
    }

    /// Moves the origin to the point `offset`, which is subtracted from every position, so that a
    /// large world stays precise near the player. Nothing wakes and no contact ends. It is refused
    /// when it would put an object or a target beyond the world's extent. What is disabled gets at
    /// most 1e7 m away.
    pub fn shift_origin(&mut self, offset: impl Into<[f32; 3]>) -> Result<()> {
        self.edit(WorldEdit::ShiftOrigin(offset.into().into()))
    }

    /// Sets whether two bodies pass through each other and stay unseen by each other's sensors.
    /// It holds until it is unset or one of them is removed.
    pub fn set_pair_ignored(&mut self, first: BodyId, second: BodyId, ignored: bool) -> Result<()> {
        self.edit(WorldEdit::SetPairIgnored(first, second, ignored))
    }

    /// Strikes the dynamic bodies, soft bodies and pushable characters around a point, and wakes them.
    /// Velocities change at once; those of links, in the next step.
    #[doc(alias("AddExplosionForce", "blast"))]
    pub fn explode(&mut self, explosion: Explosion) -> Result<()> {
        self.edit(WorldEdit::Explode(explosion))
    }

    /// Makes a change that is given as data.
    pub fn edit(&mut self, edit: WorldEdit) -> Result<()> {
        self.recorded(edit, Call::EditWorld, Self::apply)
    }

    fn apply(&mut self, edit: WorldEdit) -> Result<()> {
        let Self { rigid, areas, corrections, .. } = self;
        match edit {
            WorldEdit::SetGravity(gravity) => rigid.set_gravity(areas, gravity),
            WorldEdit::Explode(explosion) => explosion.go_off(rigid, areas),
            WorldEdit::SetSubsteps(substeps) => rigid.set_substeps(substeps),
            WorldEdit::ShiftOrigin(offset) => {
                let occupied = areas.all().into_iter().filter_map(|area| area.occupied());
                rigid.shift_origin(offset, occupied.reduce(|all, one| all.union(&one)))?;
                corrections
                    .iter_mut()
                    .for_each(|corrections| corrections.shift_origin(rigid, offset));
                areas.all_mut().into_iter().for_each(|area| area.shift_origin(rigid, offset));
                Ok(())
            }
            WorldEdit::SetPairIgnored(first, second, ignored) => {
                rigid.ignore_pair(first, second, ignored)
            }
        }
    }
}
