//! Actions on soft bodies.

use anyphys::SoftBodyEdit;

use super::session::{Expect, Session};
use super::{Area, ensure};
use crate::prelude::*;

pub(super) const AREA: Area = Area { actions: &[(1, create), (4, edit)], invariant };

/// Few, since each costs as much as many rigid bodies.
const MOST: usize = 2;

fn invariant(session: &Session) -> Result {
    for body in session.world.soft_bodies() {
        let is_finite =
            body.vertex_positions().iter().chain(body.vertex_velocities()).all(|it| it.is_finite());
        ensure!(is_finite, "{body:?} is not finite");
        for holder in body.anchors().iter().filter_map(|anchor| anchor.body) {
            ensure!(session.world.body(holder).is_ok(), "{body:?} hangs from the dead {holder:?}");
        }
    }
    Ok(())
}

fn material(session: &mut Session) -> SoftMaterial {
    let mut material = SoftMaterial::default();
    material.stretch_compliance = session.maybe(0.5, |it| it.number(0.0..0.01)).unwrap_or(0.0);
    material.bend_compliance = session.maybe(0.3, |it| it.number(0.0..10.0));
    material.damping(session.number(0.0..2.0)).thickness(session.number(0.01..0.1))
}

/// A vertex of a mesh with `count`, or now and then one too many.
fn vertex(session: &mut Session, count: usize) -> u32 {
    let is_beyond = session.random.chance(0.02);
    session.refused_if(is_beyond);
    (if is_beyond { count } else { session.random.index(count) }) as u32
}

fn anchor(session: &mut Session, count: usize) -> SoftAnchor {
    let vertex = vertex(session, count);
    match session.random.index(4) {
        0 => SoftAnchor::pin(vertex),
        1 => SoftAnchor::pin(vertex).point(session.place()),
        kind => {
            let body = session.body();
            // The point may lie too far from a body that has strayed.
            session.expect(Expect::Either);
            if kind == 2 {
                SoftAnchor::pin_to(vertex, body)
            } else {
                SoftAnchor::attach(vertex, body)
            }
        }
    }
}

fn create(session: &mut Session) -> Result {
    let live: Vec<_> = session.world.soft_bodies().map(|body| body.id()).collect();
    if live.len() >= MOST {
        let id = session.pick(&live);
        session
            .call(format_args!("remove_soft_body({id:?})"), |world| world.remove_soft_body(id))?;
        session.refused_if(true);
        return session.call("the same again", |world| world.remove_soft_body(id)).map(drop);
    }
    let mesh = match session.random.index(4) {
        0 => SoftMesh::cloth([1.0; 2], [3, 4]),
        1 => SoftMesh::rope(Vec3::ZERO, Vec3::X, 5),
        2 => SoftMesh::sphere(0.4, 0),
        _ => SoftMesh::cuboid([0.3; 3], [1, 1, 2]),
    }?;
    let mut desc = SoftBodyDesc::new(&mesh)
        .position(session.place())
        .rotation(session.rotation())
        .velocity(session.vector(-2.0..2.0))
        .mass(session.number(0.5..20.0))
        .material(material(session))
        .self_collision(session.random.chance(0.2))
        .soft_collision(session.random.chance(0.3))
        .solver(session.pick(&[SoftSolver::Automatic, SoftSolver::Automatic, SoftSolver::Shared]));
    if mesh.is_closed() && session.flip() {
        desc.pressure = session.number(0.0..200.0);
    }
    desc.anchors.extend(session.maybe(0.4, |session| anchor(session, mesh.vertices().len())));
    let text = format!("create_soft_body({desc:?})");
    session.call(text, |world| world.create_soft_body(desc)).map(drop)
}

fn edit(session: &mut Session) -> Result {
    use SoftBodyEdit::*;
    let live: Vec<_> = session.world.soft_bodies().map(|body| body.id()).collect();
    if live.is_empty() {
        return Ok(());
    }
    let id = session.pick(&live);
    let body = session.world.soft_body(id)?;
    let (count, is_closed, bounds) = (body.vertex_count(), body.mesh().is_closed(), body.bounds());
    if bounds.min.abs().max(bounds.max.abs()).max_element() > session.world.desc().extent - 2.0 {
        session.expect(Expect::Either);
    }
    let edit = match session.random.index(12) {
        0..=2 => SetAnchor(anchor(session, count)),
        3 => Release(vertex(session, count)),
        4 => ApplyForce(session.vector(-50.0..50.0)),
        5 => ApplyVertexImpulse(vertex(session, count), session.vector(-0.5..0.5)),
        6 => SetVelocity(session.vector(-3.0..3.0)),
        7 => Translate(session.vector(-1.0..1.0)),
        8 if is_closed => SetPressure(session.number(0.0..200.0)),
        9 => SetMaterial(material(session)),
        10 => SetEnabled(session.random.chance(0.7)),
        _ => ApplyVertexForce(vertex(session, count), session.vector(-5.0..5.0)),
    };
    let text = format!("soft_body_mut({id:?}).edit({edit:?})");
    session.call(text, |world| world.soft_body_mut(id)?.edit(edit)).map(drop)
}
