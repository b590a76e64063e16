//! Explosions: an impulse by exposed area and distance.

mod blast;

use anyphys_core::setters;
use anyphys_core::validate::{self, Validate};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use self::blast::Blast;
use crate::areas::Areas;
use crate::rigid::{Owner, Rigid, limit_length};
use crate::{BodyKinds, Bounds, Capability, Result};

/// A blast, for [`World::explode`](crate::World::explode). Each square metre of shadow that a thing
/// would cast, with a light at the blast, gets an impulse away from there.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct Explosion {
    /// Its centre in world space, in metres. Default: zero.
    pub position: Vec3,
    /// At full strength, in N·s for each m², from -1e9 to 1e9. Below zero it pulls. Default: 1000.
    pub impulse: f32,
    /// How far it reaches, in metres from 0.001 to 1e5. Default: 5.
    pub radius: f32,
    /// How far it has its full strength, in metres up to `radius`. From there it falls off evenly to
    /// nothing. Default: 0.
    pub core_radius: f32,
    /// The [categories](crate::CollisionFilter#structfield.category) that it strikes, and that shield.
    /// Default: all.
    pub mask: u32,
    /// The kinds of body that shield what is behind them. Default: fixed and kinematic ones.
    pub shields: BodyKinds,
}

impl Default for Explosion {
    fn default() -> Self {
        Self::new(Vec3::ZERO, 5.0, 1000.0)
    }
}

impl Explosion {
    /// One that reaches `radius` metres, with `impulse` N·s for each m² at its centre.
    pub fn new(position: impl Into<[f32; 3]>, radius: f32, impulse: f32) -> Self {
        let shields = BodyKinds::FIXED | BodyKinds::KINEMATIC;
        Self {
            position: position.into().into(),
            impulse,
            radius,
            core_radius: 0.0,
            mask: u32::MAX,
            shields,
        }
    }

    setters! { position: (vector), impulse: f32, radius: f32, core_radius: f32, mask: u32, shields: BodyKinds }

    pub(crate) fn go_off(self, rigid: &mut Rigid, areas: &mut Areas) -> Result<()> {
        rigid.require(Capability::Fields)?;
        let blast = Blast::new(self.validated()?, rigid)?;
        let reach = Bounds::new(blast.center, blast.center).grown(self.radius);
        for id in rigid.movable_within(&reach, None) {
            let body = &rigid.bodies()[id];
            let (owner, character) = (body.owner, body.owner.character());
            if !body.is_simulated() && !character.is_some_and(|it| areas.characters.is_pushable(it))
            {
                continue;
            }
            let load = blast.on_body(rigid, id)?;
            let [impulse, turning] =
                [load.force, load.torque].map(|it| limit_length(it, 0.5 * validate::MAX_MAGNITUDE));
            match owner {
                _ if impulse == Vec3::ZERO => {}
                Owner::Character(character) => areas.characters.strike(character, impulse),
                Owner::Articulation(_) => {
                    rigid.wake_body(id)?;
                    areas.fields.kick(id, impulse, turning);
                }
                Owner::Game | Owner::Terrain(_) => rigid.apply_impulse(id, impulse, turning)?,
            }
        }
        areas
            .soft_bodies
            .strike(rigid, &reach, self.mask, &|rigid, point| blast.on_point(rigid, point, None))
    }
}

impl Validate for Explosion {
    fn validated(self) -> Result<Self> {
        validate::position("position", self.position)?;
        validate::in_range("impulse", self.impulse, -1e9..=1e9)?;
        validate::in_range("radius", self.radius, 0.001..=1e5)?;
        validate::in_range("core_radius", self.core_radius, 0.0..=self.radius)?;
        Ok(self)
    }
}
