//! Actions on bodies.

use anyphys::{BodyEdit, Inertia};

use super::model::fits;
use super::session::{Expect, MAX_BODIES, Session};
use super::{Area, ensure};
use crate::prelude::*;

pub(super) const AREA: Area = Area {
    actions: &[(10, create), (1, create_many), (4, remove), (1, remove_many), (24, edit)],
    invariant,
};

fn invariant(session: &Session) -> Result {
    let Session { world, model, .. } = session;
    let listed = world.bodies().map(|body| body.id());
    ensure!(listed.eq(model.bodies.keys().copied()), "the world lists other bodies");
    for (&id, known) in &model.bodies {
        let body = world.body(id)?;
        let found = (body.kind(), body.is_enabled(), body.user_data());
        ensure!(found == (known.kind, known.enabled, known.user_data), "{id:?} is {found:?}");
        let motion = [body.position(), body.linear_velocity(), body.angular_velocity()];
        ensure!(motion.iter().all(|vector| vector.is_finite()), "{id:?} moves as {motion:?}");
        let rotation = body.rotation();
        ensure!((rotation.length() - 1.0).abs() < 1e-3, "{id:?} has the rotation {rotation}");
        ensure!(!body.is_sleeping() || motion[1..] == [Vec3::ZERO; 2], "{id:?} moves in its sleep");
    }
    let revived = model.dead_bodies.iter().find(|&&id| world.body(id).is_ok());
    ensure!(revived.is_none(), "{revived:?} is back");
    Ok(())
}

fn locks(session: &mut Session) -> AxisLocks {
    AxisLocks::from_bits_truncate(session.random.index(64) as u8)
}

fn inertia(session: &mut Session) -> Inertia {
    Inertia { moments: session.vector(50.0..100.0), frame: session.rotation() }
}

/// A random description, which leaves most fields at their defaults.
pub(super) fn desc(session: &mut Session) -> Result<BodyDesc> {
    let mut desc = BodyDesc::new(session.kind()).pose(session.pose());
    for _ in 0..session.pick(&[0, 1, 1, 1, 1, 1, 1, 2, 3]) {
        let collider = super::collider::desc(session)?;
        // Or nearly every plane and height field would be refused.
        if !fits(&collider.shape, desc.kind) && session.random.chance(0.9) {
            desc.kind = BodyKind::Fixed;
        }
        desc = desc.collider(collider);
    }
    session.refused_if(!desc.colliders.iter().all(|collider| fits(&collider.shape, desc.kind)));
    desc.linear_velocity = session.maybe(0.3, |it| it.vector(-4.0..4.0)).unwrap_or_default();
    desc.angular_velocity = session.maybe(0.3, |it| it.vector(-4.0..4.0)).unwrap_or_default();
    desc.mass = session.maybe(0.2, |it| it.number(1.0..1000.0));
    desc.center_of_mass = session.maybe(0.1, |it| it.vector(-0.5..0.5));
    desc.inertia = session.maybe(0.1, inertia);
    desc.linear_damping = session.maybe(0.2, |it| it.number(0.0..5.0)).unwrap_or_default();
    desc.gravity_scale = session.maybe(0.1, |it| it.number(-1.0..3.0)).unwrap_or(1.0);
    desc.locks = session.maybe(0.1, locks).unwrap_or_default();
    desc.max_angular_speed = session.maybe(0.1, |it| it.number(0.1..20.0));
    let [gyroscopic, ccd, sleeping, restless, disabled] =
        [0.2, 0.2, 0.15, 0.1, 0.05].map(|chance| session.random.chance(chance));
    let desc = desc.gyroscopic(gyroscopic).ccd(ccd).sleeping(sleeping).can_sleep(!restless);
    Ok(desc.enabled(!disabled).user_data(session.summary.calls))
}

fn create(session: &mut Session) -> Result {
    let desc = desc(session)?;
    session.refused_if(session.bodies_in_use() == MAX_BODIES as usize);
    let text = format!("create_body({desc:?})");
    match session.call(text, |world| world.create_body(desc.clone()))? {
        Some(id) => session.model.add_body(&session.world, id, &desc),
        None => Ok(()),
    }
}

fn create_many(session: &mut Session) -> Result {
    let descs = (0..session.random.index(5)).map(|_| desc(session)).collect::<Result<Vec<_>>>()?;
    session.refused_if(session.bodies_in_use() + descs.len() > MAX_BODIES as usize);
    let text = format!("create_bodies({descs:?})");
    let Some(ids) = session.call(text, |world| world.create_bodies(descs.clone()))? else {
        return Ok(());
    };
    ensure!(ids.len() == descs.len(), "{} bodies got the ids {ids:?}", descs.len());
    let mut created = ids.into_iter().zip(&descs);
    created.try_for_each(|(id, desc)| session.model.add_body(&session.world, id, desc))
}

fn remove(session: &mut Session) -> Result {
    let id = session.body();
    session.refused_if(session.model.links.contains_key(&id));
    if session.call(format_args!("remove_body({id:?})"), |world| world.remove_body(id))?.is_some() {
        session.model.remove_body(id);
    }
    Ok(())
}

fn remove_many(session: &mut Session) -> Result {
    let ids: Vec<_> = (0..session.random.index(5)).map(|_| session.body()).collect();
    session.refused_if((0..ids.len()).any(|index| ids[..index].contains(&ids[index])));
    session.refused_if(ids.iter().any(|id| session.model.links.contains_key(id)));
    let text = format!("remove_bodies({ids:?})");
    if session.call(text, |world| world.remove_bodies(ids.clone()))?.is_some() {
        ids.into_iter().for_each(|id| session.model.remove_body(id));
    }
    Ok(())
}

fn random_edit(session: &mut Session) -> BodyEdit {
    let (speeds, pushes) = (-6.0..6.0, -3000.0..3000.0);
    match session.random.index(30) {
        0 | 1 => BodyEdit::SetKind(session.kind()),
        2 | 3 => BodyEdit::SetEnabled(session.random.chance(0.7)),
        4..=6 => BodyEdit::SetPose(session.pose()),
        7 => BodyEdit::SetTarget(session.pose()),
        8 => BodyEdit::SetLinearVelocity(session.vector(speeds)),
        9 => BodyEdit::SetAngularVelocity(session.vector(speeds)),
        10 => BodyEdit::ApplyForce(session.vector(pushes)),
        11 => BodyEdit::ApplyForceAt(session.vector(pushes), session.place()),
        12 => BodyEdit::ApplyTorque(session.vector(pushes)),
        13 => BodyEdit::ApplyImpulse(session.vector(pushes)),
        14 => BodyEdit::ApplyImpulseAt(session.vector(pushes), session.place()),
        15 => BodyEdit::ApplyAngularImpulse(session.vector(pushes)),
        16 => BodyEdit::SetMass(session.maybe(0.7, |it| it.number(1.0..1000.0))),
        17 => BodyEdit::SetCenterOfMass(session.maybe(0.7, |it| it.vector(-0.5..0.5))),
        18 => BodyEdit::SetInertia(session.maybe(0.7, inertia)),
        19 => BodyEdit::SetLinearDamping(session.number(0.0..5.0)),
        20 => BodyEdit::SetAngularDamping(session.number(0.0..5.0)),
        21 => BodyEdit::SetGravityScale(session.number(-1.0..3.0)),
        22 => BodyEdit::SetLocks(locks(session)),
        23 => BodyEdit::SetMaxLinearSpeed(session.maybe(0.7, |it| it.number(0.1..20.0))),
        24 => BodyEdit::SetMaxAngularSpeed(session.maybe(0.7, |it| it.number(0.1..20.0))),
        25 => BodyEdit::SetGyroscopic(session.flip()),
        26 => BodyEdit::SetCcd(session.flip()),
        27 => BodyEdit::SetCanSleep(session.flip()),
        28 => BodyEdit::SetSleeping(session.random.chance(0.7)),
        _ => BodyEdit::SetUserData(session.summary.calls),
    }
}

/// What a live body's state means for an edit with sound arguments.
fn prospect(session: &Session, id: BodyId, edit: &BodyEdit) -> Option<Expect> {
    let (known, world) = (session.model.bodies.get(&id)?, session.world.desc());
    let moves_it = {
        use BodyEdit::*;
        matches!(
            edit,
            SetKind(_)
                | SetEnabled(_)
                | SetPose(_)
                | SetTarget(_)
                | SetLocks(_)
                | SetSleeping(true)
        ) || matches!(edit, SetLinearVelocity(_) | SetAngularVelocity(_))
            || matches!(edit, ApplyImpulse(_) | ApplyImpulseAt(..) | ApplyAngularImpulse(_))
    };
    let refused = match *edit {
        _ if moves_it && session.model.links.contains_key(&id) => true,
        BodyEdit::SetKind(kind) => {
            !session.model.colliders_of(id).all(|(_, collider)| fits(&collider.shape, kind))
        }
        BodyEdit::SetTarget(_) => known.kind != BodyKind::Kinematic || !known.enabled,
        BodyEdit::SetEnabled(true) => {
            let position = session.world.body(id).ok()?.position();
            !known.enabled && position.abs().max_element() > world.extent
        }
        BodyEdit::SetSleeping(true) => {
            known.kind == BodyKind::Dynamic
                && known.enabled
                && !(known.can_sleep && world.can_sleep)
        }
        _ => false,
    };
    refused.then_some(Expect::Refused)
}

fn edit(session: &mut Session) -> Result {
    let (id, edit) = (session.body(), random_edit(session));
    session.expect(prospect(session, id, &edit).unwrap_or(Expect::Accepted));
    let text = format!("body_mut({id:?}).edit({edit:?})");
    let done = session.call(text, |world| world.body_mut(id)?.edit(edit.clone()))?;
    if let (Some(()), Some(known)) = (done, session.model.bodies.get_mut(&id)) {
        match edit {
            BodyEdit::SetKind(kind) => known.kind = kind,
            BodyEdit::SetEnabled(enabled) => known.enabled = enabled,
            BodyEdit::SetCanSleep(can_sleep) => known.can_sleep = can_sleep,
            BodyEdit::SetUserData(user_data) => known.user_data = user_data,
            _ => {}
        }
    }
    Ok(())
}
