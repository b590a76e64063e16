//! Actions on articulations. Their links are among the episode's bodies, so the other areas put
//! joints, colliders and soft bodies on them.

use anyphys::{ArticulationEdit, Mimic, Tendon};

use super::joint::{freedom, limit, motor};
use super::session::{Expect, MAX_BODIES, Session};
use super::{Area, ensure};
use crate::prelude::*;

pub(super) const AREA: Area = Area { actions: &[(1, create), (4, edit)], invariant };

/// Few, or they would take all the room for bodies.
const MOST: usize = 2;

fn invariant(session: &Session) -> Result {
    for view in session.world.articulations() {
        let mut values = view.joint_positions().iter().chain(view.joint_velocities());
        ensure!(values.all(|value| value.is_finite()), "{view:?} is not finite");
    }
    Ok(())
}

fn live(session: &Session) -> Vec<ArticulationId> {
    session.world.articulations().map(|view| view.id()).collect()
}

fn create(session: &mut Session) -> Result {
    let live = live(session);
    if live.len() >= MOST {
        let id = session.pick(&live);
        return remove(session, id);
    }
    let body = |session: &mut Session| -> Result<_> {
        let desc = dynamic_at(session.place(), cube(0.4)?).rotation(session.rotation());
        Ok(desc.mass(session.number(1.0..20.0)))
    };
    let root = body(session)?.kind(session.pick(&[BodyKind::Fixed, BodyKind::Dynamic]));
    let mut desc = ArticulationDesc::new(root).self_collision(session.flip());
    let count = 1 + session.random.index(4);
    for index in 0..count {
        let joint = match session.random.index(5) {
            0 => LinkJoint::Fixed,
            1 => LinkJoint::Slider(freedom(session, false)),
            _ => LinkJoint::Hinge(freedom(session, false)),
        };
        let parent = (session.random.index(index + 1) as u32).checked_sub(1);
        let link = LinkDesc::new(parent, body(session)?, joint);
        desc = desc.link(link.anchor(session.place()).axis(session.direction()));
    }
    if session.random.chance(0.3) {
        // Whether the links suit it is for the scenarios to check.
        session.expect(Expect::Either);
        desc = match session.flip() {
            true => desc.mimic(Mimic::new(0, 1, session.number(-2.0..2.0))),
            false => {
                desc.tendon(Tendon::new(session.number(0.0..1e3), 1.0).term(0, 1.0).term(1, 2.0))
            }
        };
    }
    session.refused_if(session.bodies_in_use() + count + 1 > MAX_BODIES as usize);
    let text = format!("create_articulation({desc:?})");
    let Some(id) = session.call(text, |world| world.create_articulation(desc.clone()))? else {
        return Ok(());
    };
    let Session { world, model, .. } = session;
    let view = world.articulation(id)?;
    let links = view.links().iter().copied().zip(desc.links.iter().map(|link| &link.body));
    for (body, desc) in links.chain([(view.root(), &desc.root)]) {
        model.add_body(world, body, desc)?;
        model.links.insert(body, id);
    }
    Ok(())
}

pub(super) fn remove(session: &mut Session, id: ArticulationId) -> Result {
    session.call(format!("remove_articulation({id:?})"), |world| world.remove_articulation(id))?;
    let links: Vec<_> = session.model.links.extract_if(.., |_, owner| *owner == id).collect();
    links.into_iter().for_each(|(link, _)| session.model.remove_body(link));
    Ok(())
}

fn edit(session: &mut Session) -> Result {
    let live = live(session);
    if live.is_empty() {
        return Ok(());
    }
    let id = session.pick(&live);
    let count = session.world.articulation(id)?.links().len();
    let link = session.random.index(count + 1) as u32;
    let joint = session.world.articulation(id)?.link_joint(link).ok();
    let values = |session: &mut Session| (0..count).map(|_| session.number(-2.0..2.0)).collect();
    let choice = session.random.index(9);
    let edit = match choice {
        0 => ArticulationEdit::SetMotor(link, session.maybe(0.8, motor)),
        1 => ArticulationEdit::SetLimit(link, session.maybe(0.8, limit)),
        2 => ArticulationEdit::SetFriction(link, session.number(0.0..50.0)),
        3 => ArticulationEdit::ApplyJointEffort(link, session.number(-50.0..50.0)),
        4 => ArticulationEdit::SetEnabled(session.random.chance(0.7)),
        5 => ArticulationEdit::SetRootPose(session.pose()),
        6 => {
            ArticulationEdit::SetRootVelocity(session.vector(-3.0..3.0), session.vector(-3.0..3.0))
        }
        7 => ArticulationEdit::SetJointPositions(values(session)),
        _ => ArticulationEdit::SetJointVelocities(values(session)),
    };
    session.refused_if(choice < 4 && joint.is_none_or(|joint| joint == LinkJoint::Fixed));
    // The root may be fixed, or a move may end outside the world.
    session.expect(if choice == 0 { Expect::Accepted } else { Expect::Either });
    let text = format!("{id:?}: {edit:?}");
    let done = session.call(text, |world| world.articulation_mut(id)?.edit(edit.clone()))?;
    if let (Some(()), ArticulationEdit::SetEnabled(enabled)) = (done, edit) {
        session.model.enable_links(id, enabled);
    }
    Ok(())
}
