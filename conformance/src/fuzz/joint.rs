//! Actions on joints.

use anyphys::JointEdit;

use super::session::{Expect, Session};
use super::{Area, ensure};
use crate::prelude::*;

pub(super) const AREA: Area = Area { actions: &[(5, create), (1, remove), (6, edit)], invariant };

fn invariant(session: &Session) -> Result {
    let Session { world, model, .. } = session;
    let mut ends = 0;
    for joint in world.joints() {
        for body in joint.first().into_iter().chain([joint.second()]) {
            ensure!(model.bodies.contains_key(&body), "{joint:?} has outlived {body:?}");
            ensure!(world.joints_of(body)?.contains(&joint.id()), "{body:?} has lost {joint:?}");
            ends += 1;
        }
        let reaction = joint.reaction();
        ensure!(joint.is_enabled() || reaction.force == Vec3::ZERO, "{joint:?} is off, yet pulls");
    }
    let lists = model.bodies.keys().map(|&body| Ok(world.joints_of(body)?.len()));
    ensure!(lists.sum::<Result<usize>>()? == ends, "a body lists a joint that is gone");
    Ok(())
}

fn spring(session: &mut Session) -> Spring {
    Spring::new(session.number(0.2..20.0), session.number(0.0..2.0))
}

pub(super) fn limit(session: &mut Session) -> Limit {
    let min = session.number(0.0..1.0);
    let max = if session.random.chance(0.2) { min } else { session.number(1.0..3.0) };
    Limit::new(min, max)
}

pub(super) fn motor(session: &mut Session) -> Motor {
    let mut motor = Motor::at_velocity(session.number(-3.0..3.0)).spring(spring(session));
    motor.position = session.maybe(0.5, |it| it.number(-4.0..4.0));
    motor.max_effort = session.maybe(0.7, |it| it.number(0.0..5000.0));
    motor
}

pub(super) fn freedom(session: &mut Session, may_be_soft: bool) -> Freedom {
    let mut freedom = Freedom::FREE;
    freedom.limit = session.maybe(0.5, limit);
    if let Some(limit) = freedom.limit.as_mut().filter(|_| may_be_soft) {
        limit.spring = session.maybe(0.3, spring);
    }
    freedom.motor = session.maybe(0.4, motor);
    freedom.friction(session.maybe(0.3, |it| it.number(0.0..500.0)).unwrap_or_default())
}

fn kind(session: &mut Session) -> JointKind {
    match session.random.index(12) {
        0 => JointKind::Fixed,
        1 => JointKind::Point,
        2 | 3 => JointKind::Hinge(freedom(session, true)),
        4 => JointKind::Slider(freedom(session, true)),
        5 => {
            let mut range = limit(session);
            range.spring = session.maybe(0.4, spring);
            JointKind::Distance(range)
        }
        6 => {
            let mut joint = SwingTwist::default();
            joint.swing = session.maybe(0.7, |it| it.number(0.0..3.0));
            joint.twist = session.maybe(0.5, limit);
            joint.motor = session.maybe(0.4, |it| RotationMotor::new(it.rotation(), spring(it)));
            JointKind::SwingTwist(joint)
        }
        7 => {
            let mut joint = SixDof::default();
            for (index, slot) in joint.freedoms.iter_mut().enumerate() {
                *slot = session.maybe(0.5, |it| freedom(it, index < 3)).unwrap_or(Freedom::LOCKED);
            }
            JointKind::SixDof(Box::new(joint))
        }
        8 => JointKind::Gear { ratio: session.number(-3.0..-0.3) },
        9 => JointKind::RackAndPinion { ratio: session.number(0.1..2.0) },
        10 => JointKind::Pulley(Pulley::new(session.place(), session.place())),
        _ => JointKind::Grab(Grab::default().spring(spring(session))),
    }
}

fn refuse_lone_coupling(session: &mut Session, first: Option<BodyId>, kind: &JointKind) {
    let couples = ["gear", "rackAndPinion", "pulley"].contains(&kind.name());
    session.refused_if(couples && first.is_none());
}

/// Without corrections, an engine may hold only some kinds of joint on a link.
fn allow_for_raw_links(session: &mut Session, first: Option<BodyId>, second: BodyId) {
    let has_link =
        first.into_iter().chain([second]).any(|it| session.model.links.contains_key(&it));
    if has_link && !session.world.desc().corrections {
        session.expect(Expect::Either);
    }
}

fn create(session: &mut Session) -> Result {
    let (first, second) = (session.maybe(0.8, Session::body), session.body());
    let mut desc = JointDesc::new(first, second, kind(session)).collide(session.flip());
    session.refused_if(first == Some(second));
    refuse_lone_coupling(session, first, &desc.kind);
    allow_for_raw_links(session, first, second);
    if session.random.chance(0.2) {
        desc = desc.frames(session.pose(), session.pose());
    } else {
        desc.anchor = session.maybe(0.7, Session::place);
        desc.axis = session.maybe(0.7, Session::direction);
        // An anchor may lie too far from a body that has flown off.
        let far = |body| session.world.body(body).is_ok_and(|body| body.position().length() > 4e4);
        if first.into_iter().chain([second]).any(far) {
            session.expect(Expect::Either);
        }
    }
    desc.break_force = session.maybe(0.3, |it| it.number(0.0..1e5));
    session.call(format!("create_joint({desc:?})"), |world| world.create_joint(desc)).map(drop)
}

fn any_joint(session: &mut Session) -> Option<JointId> {
    let live: Vec<_> = session.world.joints().map(|joint| joint.id()).collect();
    (!live.is_empty()).then(|| session.pick(&live))
}

fn remove(session: &mut Session) -> Result {
    let Some(id) = any_joint(session) else { return create(session) };
    session.call(format!("remove_joint({id:?})"), |world| world.remove_joint(id))?;
    ensure!(session.world.remove_joint(id).is_err(), "{id:?} was removed twice");
    Ok(())
}

fn edit(session: &mut Session) -> Result {
    let Some(id) = any_joint(session) else { return create(session) };
    let joint = session.world.joint(id)?;
    let (first, second, name) = (joint.first(), joint.second(), joint.kind().name());
    allow_for_raw_links(session, first, second);
    let (edit, suits): (_, &[&str]) = match session.random.index(9) {
        0 => (JointEdit::SetEnabled(session.flip()), &[]),
        1 => (JointEdit::SetCollide(session.flip()), &[]),
        2 => (JointEdit::SetFrames(session.pose(), session.pose()), &[]),
        3 => (JointEdit::SetBreakTorque(session.maybe(0.7, |it| it.number(0.0..1e4))), &[]),
        4 => {
            let kind = kind(session);
            refuse_lone_coupling(session, first, &kind);
            (JointEdit::SetKind(kind), &[])
        }
        5 => (
            JointEdit::SetLimit(Some(limit(session))),
            &["hinge", "slider", "distance", "swingTwist"],
        ),
        6 => (JointEdit::SetMotor(session.maybe(0.8, motor)), &["hinge", "slider"]),
        7 => {
            (JointEdit::SetFriction(session.number(0.0..100.0)), &["hinge", "slider", "swingTwist"])
        }
        _ => {
            session.expect(if first.is_some() { Expect::Either } else { Expect::Accepted });
            (JointEdit::SetTarget(session.place()), &["grab"])
        }
    };
    session.refused_if(!suits.is_empty() && !suits.contains(&name));
    session.call(format!("{id:?}: {edit:?}"), |world| world.joint_mut(id)?.edit(edit)).map(drop)
}
