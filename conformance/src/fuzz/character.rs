//! Actions on characters.

use anyphys::CharacterEdit;

use super::session::{Expect, MAX_BODIES, Session};
use super::{Area, ensure};
use crate::prelude::*;

pub(super) const AREA: Area = Area { actions: &[(1, create), (1, remove), (4, edit)], invariant };

impl Session<'_> {
    /// How many count toward the world's limit of bodies.
    pub(super) fn bodies_in_use(&self) -> usize {
        self.model.bodies.len() + self.world.character_count()
    }
}

fn invariant(session: &Session) -> Result {
    for character in session.world.characters() {
        let ground = character.ground();
        let is_sound = character.position().is_finite()
            && character.velocity().is_finite()
            && character.air_velocity().length() <= CharacterDesc::MAX_SPEED
            && character.hits().iter().all(|hit| hit.normal.is_normalized())
            && ground.is_none_or(|ground| ground.point.is_finite() && ground.normal.is_finite());
        ensure!(is_sound, "unsound: {:?} on {ground:?}", character.desc());
    }
    Ok(())
}

fn any_character(session: &mut Session) -> Option<CharacterId> {
    let live: Vec<_> = session.world.characters().map(|character| character.id()).collect();
    (!live.is_empty()).then(|| session.pick(&live))
}

fn create(session: &mut Session) -> Result {
    let mut desc = CharacterDesc::default().position(session.place());
    desc.up = session.maybe(0.1, Session::direction).unwrap_or(desc.up);
    desc.radius = session.number(0.1..0.5);
    desc.height = session.number(1.0..2.0);
    (desc.pushable, desc.turns_with_gravity) = (session.flip(), session.flip());
    desc.step_height = session.number(0.0..0.6);
    desc.desired_velocity = session.vector(-2.0..2.0);
    session.refused_if(session.bodies_in_use() == MAX_BODIES as usize);
    let text = format!("create_character({desc:?})");
    session.call(text, |world| world.create_character(desc)).map(drop)
}

fn remove(session: &mut Session) -> Result {
    let Some(id) = any_character(session).filter(|_| session.flip()) else { return Ok(()) };
    for is_stale in [false, true] {
        session.refused_if(is_stale);
        session
            .call(format_args!("remove_character({id:?})"), |world| world.remove_character(id))?;
    }
    Ok(())
}

fn edit(session: &mut Session) -> Result {
    use CharacterEdit::*;
    let Some(id) = any_character(session) else { return Ok(()) };
    let edit = match session.random.index(17) {
        0 | 1 => SetDesiredVelocity(session.vector(-4.0..4.0)),
        2 => Jump(session.number(0.0..6.0)),
        3 => SetAirVelocity(session.vector(-5.0..5.0)),
        4 => SetPosition(session.place()),
        5 => SetHeight(session.number(1.0..2.5)),
        6 => SetUp(session.direction()),
        7 => SetMaxSlope(session.number(0.0..1.5)),
        8 => SetSnapDistance(session.number(0.0..1.0)),
        9 => SetGravityScale(if session.flip() { 0.0 } else { session.number(0.0..2.0) }),
        10 => SetMass(session.number(0.0..200.0)),
        11 => SetPushForce(session.number(0.0..5000.0)),
        12 | 13 => SetPushable(session.flip()),
        14 => SetTurnsWithGravity(session.flip()),
        15 => ApplyImpulse(session.vector(-500.0..500.0)),
        _ => SetEnabled(session.flip()),
    };
    // Whether there is room, above it or inside the world, depends on where it has got to.
    let desc = session.world.character(id)?.desc();
    let is_far = desc.position.abs().max_element() + desc.height > session.world.desc().extent;
    let needs_mass = desc.mass < 1e-3 || matches!(edit, SetMass(mass) if mass < 1e-3);
    if is_far || needs_mass || matches!(edit, SetHeight(_)) {
        session.expect(Expect::Either);
    }
    let text = format!("character_mut({id:?}).edit({edit:?})");
    session.call(text, |world| world.character_mut(id)?.edit(edit)).map(drop)
}
