//! Actions on fields and water, and explosions.

use super::session::Session;
use super::{Area, ensure};
use crate::prelude::*;

pub(super) const AREA: Area = Area { actions: &[(1, field), (1, water), (1, explode)], invariant };

fn invariant(session: &Session) -> Result {
    let world = &session.world;
    for body in world.bodies().filter(|body| body.is_enabled()) {
        let (share, gravity) = (world.submersion(body.id())?, world.gravity_at(body.position())?);
        ensure!(
            (0.0..=1.0).contains(&share) && gravity.is_finite(),
            "{body:?} has {share} and {gravity}"
        );
    }
    Ok(())
}

/// Creates one, replaces its settings or removes it, so that there are seldom more than two.
fn field(session: &mut Session) -> Result {
    let live = Vec::from_iter(session.world.fields().map(|field| field.id()));
    if live.len() > session.random.index(3) {
        let id = session.pick(&live);
        return session
            .call(format_args!("remove_field({id:?})"), |world| world.remove_field(id))
            .map(drop);
    }
    let mut desc = match session.random.index(3) {
        0 => FieldDesc::gravity(session.vector(-10.0..10.0)),
        1 => FieldDesc::planet(session.number(-5.0..15.0), session.number(0.5..5.0)),
        _ => FieldDesc::wind(session.vector(-20.0..20.0)),
    };
    (desc.pose, desc.fade) = (session.pose(), session.number(0.0..2.0));
    desc.priority = session.random.index(2) as i32;
    desc.region = session.flip().then(|| Shape::sphere(3.0)).transpose()?;
    match live.first().filter(|_| session.flip()) {
        Some(&id) => session.call(format!("field_mut({id:?}).set_desc({desc:?})"), |world| {
            world.field_mut(id)?.set_desc(desc)
        }),
        None => session
            .call(format!("create_field({desc:?})"), |world| world.create_field(desc).map(drop)),
    }
    .map(drop)
}

fn water(session: &mut Session) -> Result {
    let live = Vec::from_iter(session.world.waters().map(|water| water.id()));
    if live.len() > session.random.index(3) {
        let id = session.pick(&live);
        return session
            .call(format_args!("remove_water({id:?})"), |world| world.remove_water(id))
            .map(drop);
    }
    let mut desc =
        WaterDesc::default().density(session.number(100.0..3000.0)).flow(session.vector(-3.0..3.0));
    desc.pose = if session.flip() { session.pose() } else { session.place().into() };
    (desc.drag, desc.damping) = (session.number(0.0..2.0), session.number(0.0..2.0));
    desc.depth = session.maybe(0.5, |session| session.number(0.5..5.0));
    desc.half_extents =
        session.maybe(0.5, |session| [(); 2].map(|()| session.number(0.5..5.0)).into());
    desc.waves = session.maybe(0.5, |session| {
        Waves::new([3, 2], [1.0; 2])
            .heights([(); 6].map(|()| session.number(-0.5..0.5)))
            .repeats(session.flip())
    });
    match live.first().filter(|_| session.flip()) {
        Some(&id) => session.call(format!("water_mut({id:?}).set_desc({desc:?})"), |world| {
            world.water_mut(id)?.set_desc(desc)
        }),
        None => session
            .call(format!("create_water({desc:?})"), |world| world.create_water(desc).map(drop)),
    }
    .map(drop)
}

fn explode(session: &mut Session) -> Result {
    let explosion =
        Explosion::new(session.place(), session.number(0.5..8.0), session.number(-500.0..2000.0));
    session.call(format_args!("explode({explosion:?})"), |world| world.explode(explosion)).map(drop)
}
