//! Actions on colliders.

use anyphys::ColliderEdit;

use super::model::fits;
use super::session::Session;
use super::{Area, ensure};
use crate::prelude::*;

pub(super) const AREA: Area =
    Area { actions: &[(3, create), (1, create_many), (2, remove), (10, edit)], invariant };

fn invariant(session: &Session) -> Result {
    let Session { world, model, .. } = session;
    let listed = world.colliders().map(|collider| collider.id());
    ensure!(listed.eq(model.colliders.keys().copied()), "the world lists other colliders");
    for (&id, known) in &model.colliders {
        let collider = world.collider(id)?;
        let found = (collider.body(), collider.is_sensor(), collider.user_data());
        ensure!(found == (known.body, known.sensor, known.user_data), "{id:?} is {found:?}");
        ensure!(*collider.shape() == known.shape, "{id:?} has another shape");
        ensure!(world.body(known.body)?.colliders().contains(&id), "its body has lost {id:?}");
    }
    let revived = model.dead_colliders.iter().find(|&&id| world.collider(id).is_ok());
    ensure!(revived.is_none(), "{revived:?} is back");
    Ok(())
}

fn material(session: &mut Session) -> Material {
    use CombineRule::{Average, Max, Min, Multiply};
    let mut material = Material::default().friction(session.number(0.0..1.5));
    material.static_friction = session.maybe(0.05, |_| material.friction);
    material.restitution = session.maybe(0.4, |it| it.number(0.0..1.0)).unwrap_or_default();
    material.rolling_resistance = session.maybe(0.2, |it| it.number(0.0..0.3)).unwrap_or_default();
    material.friction_combine = session.pick(&[Average, Min, Multiply, Max]);
    material.restitution_combine = session.pick(&[Average, Min, Multiply, Max]);
    material
}

fn filter(session: &mut Session) -> CollisionFilter {
    let category = session.pick(&[1, 2, 1 << 31, 0]);
    let mask = session.pick(&[u32::MAX, u32::MAX, 1, 2, 0]);
    CollisionFilter::new(category, mask).group(session.pick(&[0, 0, 1, -1, i32::MIN]))
}

fn local_pose(session: &mut Session) -> Pose {
    Pose::new(session.vector(-0.8..0.8), session.rotation())
}

/// A random description, which leaves most fields at their defaults.
pub(super) fn desc(session: &mut Session) -> Result<ColliderDesc> {
    let mut desc = ColliderDesc::from(session.shape()?);
    desc = desc.pose(session.maybe(0.3, local_pose).unwrap_or_default());
    desc.material = session.maybe(0.3, material).unwrap_or_default();
    desc.density = session.maybe(0.2, |it| it.number(100.0..5000.0)).unwrap_or(desc.density);
    desc.filter = session.maybe(0.15, filter).unwrap_or_default();
    desc.surface_velocity = session.maybe(0.1, |it| it.vector(-2.0..2.0)).unwrap_or_default();
    desc.one_way = session.maybe(0.1, Session::direction);
    desc.impulse_threshold = session.maybe(0.1, |it| it.number(0.0..200.0)).unwrap_or_default();
    [desc.sensor, desc.contact_events, desc.persisted_events] =
        [0.15, 0.6, 0.15].map(|chance| session.random.chance(chance));
    Ok(desc.user_data(session.summary.calls))
}

fn refuse_misfit(session: &mut Session, body: BodyId, shape: &Shape) {
    let misfit = session.model.bodies.get(&body).is_some_and(|known| !fits(shape, known.kind));
    session.refused_if(misfit);
}

fn create(session: &mut Session) -> Result {
    let (body, desc) = (session.body(), desc(session)?);
    refuse_misfit(session, body, &desc.shape);
    let text = format!("create_collider({body:?}, {desc:?})");
    match session.call(text, |world| world.create_collider(body, desc.clone()))? {
        Some(id) => session.model.add_collider(body, id, &desc),
        None => Ok(()),
    }
}

/// Engines and the facade treat a body with many colliders apart.
fn create_many(session: &mut Session) -> Result {
    let live: Vec<_> = session.model.bodies.keys().copied().collect();
    if live.is_empty() || session.model.colliders.len() > 30 {
        return Ok(());
    }
    let body = session.pick(&live);
    for _ in 0..17 {
        let desc = ball(0.1)?.position(session.vector(-1.0..1.0));
        let text = format!("create_collider({body:?}, {desc:?})");
        if let Some(id) = session.call(text, |world| world.create_collider(body, desc.clone()))? {
            session.model.add_collider(body, id, &desc)?;
        }
    }
    Ok(())
}

fn remove(session: &mut Session) -> Result {
    let id = session.collider();
    let text = format!("remove_collider({id:?})");
    if session.call(text, |world| world.remove_collider(id))?.is_some() {
        session.model.remove_collider(id);
    }
    Ok(())
}

fn edit(session: &mut Session) -> Result {
    let id = session.collider();
    let edit = match session.random.index(13) {
        0 | 1 => ColliderEdit::SetShape(session.shape()?),
        2 => ColliderEdit::SetPose(local_pose(session)),
        3 => ColliderEdit::SetMaterial(material(session)),
        4 => ColliderEdit::SetDensity(session.number(100.0..5000.0)),
        5 => ColliderEdit::SetFilter(filter(session)),
        6 => ColliderEdit::SetSensor(session.flip()),
        7 => ColliderEdit::SetSurfaceVelocity(session.vector(-2.0..2.0)),
        8 => ColliderEdit::SetOneWay(session.maybe(0.5, Session::direction)),
        9 => ColliderEdit::SetContactEvents(session.flip()),
        10 => ColliderEdit::SetPersistedEvents(session.flip()),
        11 => ColliderEdit::SetImpulseThreshold(session.number(0.0..200.0)),
        _ => ColliderEdit::SetUserData(session.summary.calls),
    };
    if let (ColliderEdit::SetShape(shape), Some(known)) = (&edit, session.model.colliders.get(&id))
    {
        refuse_misfit(session, known.body, shape);
    }
    let text = format!("collider_mut({id:?}).edit({edit:?})");
    let done = session.call(text, |world| world.collider_mut(id)?.edit(edit.clone()))?;
    if let (Some(()), Some(known)) = (done, session.model.colliders.get_mut(&id)) {
        match edit {
            ColliderEdit::SetShape(shape) => known.shape = shape,
            ColliderEdit::SetSensor(sensor) => known.sensor = sensor,
            ColliderEdit::SetUserData(user_data) => known.user_data = user_data,
            _ => {}
        }
    }
    Ok(())
}
