//! Queries, whose answers must name live things and agree with the world's own record.

use anyphys::{DebugOptions, Geometry, Overlap};

use super::session::Session;
use super::{Area, ensure};
use crate::prelude::*;

pub(super) const AREA: Area = Area {
    actions: &[(4, ray), (3, cast), (3, overlap), (2, closest_point), (5, find), (1, draw)],
    invariant: |_| Ok(()),
};

fn filter(session: &mut Session) -> QueryFilter<'static> {
    let filter = QueryFilter::default().sensors(session.flip());
    let filter = filter.mask(session.pick(&[u32::MAX, u32::MAX, 1, 2]));
    // A stale id excludes nothing.
    let excluded = session.aside(Session::body);
    if session.flip() { filter.exclude(excluded) } else { filter }
}

fn check_hits(session: &mut Session, hits: &[Hit], filter: &QueryFilter, reach: f32) -> Result {
    ensure!(hits.is_sorted_by_key(|hit| hit.distance), "out of order: {hits:?}");
    for hit in hits {
        check_target(session, hit.target, [hit.user_data, hit.collider_user_data], filter)?;
        let is_sound = (0.0..=reach * 1.001 + 1e-3).contains(&hit.distance)
            && hit.point.is_finite()
            && (hit.normal.length() - 1.0).abs() < 1e-2;
        ensure!(is_sound, "unsound: {hit:?}");
    }
    Ok(())
}

fn check_overlaps(session: &mut Session, overlaps: &[Overlap], filter: &QueryFilter) -> Result {
    for found in overlaps {
        check_target(session, found.target, [found.user_data, found.collider_user_data], filter)?;
        let is_sound = (0.0..f32::INFINITY).contains(&found.depth)
            && found.point.is_finite()
            && (found.normal.length() - 1.0).abs() < 1e-2;
        ensure!(is_sound, "unsound: {found:?}");
    }
    Ok(())
}

fn check_target(
    session: &mut Session,
    target: Target,
    user_data: [u64; 2],
    filter: &QueryFilter,
) -> Result {
    session.summary.hits += 1;
    let is_sensor = session.model.active(target).is_some_and(|(_, collider)| collider.sensor);
    ensure!(filter.sensors || !is_sensor, "the sensor {target:?} was not asked for");
    session.model.check_named(target, user_data)
}

fn ray(session: &mut Session) -> Result {
    let ray = Ray::new(session.place(), session.direction(), session.number(0.0..30.0));
    let filter = filter(session);
    let found = session.call(format_args!("cast_ray*({ray:?}, {filter:?})"), |world| {
        let (closest, any) = (world.cast_ray(ray, &filter)?, world.cast_ray_any(ray, &filter)?);
        Ok((closest, any, world.cast_ray_all(ray, &filter)?))
    })?;
    let Some((closest, any, all)) = found else { return Ok(()) };
    for hits in [closest.as_slice(), any.as_slice(), &all] {
        check_hits(session, hits, &filter, ray.max_distance)?;
    }
    let agree = match (closest, any, all.first()) {
        (Some(closest), Some(_), Some(first)) => {
            (closest.distance - first.distance).abs() <= 0.005 + first.distance * 1e-4
        }
        (closest, any, first) => closest.is_none() && any.is_none() && first.is_none(),
    };
    ensure!(agree || session.is_wild(), "closest {closest:?}, any {any:?}, all {all:?}");
    Ok(())
}

fn cast(session: &mut Session) -> Result {
    let (shape, pose, filter) = (session.probe()?, session.pose(), filter(session));
    let (direction, reach) = (session.direction(), session.number(0.0..30.0));
    let text = format!("cast_shape*({shape:?}, {pose:?}, {direction}, {reach}, {filter:?})");
    let found = session.call(text, |world| {
        let closest = world.cast_shape(&shape, pose, direction, reach, &filter)?;
        Ok((closest, world.cast_shape_all(&shape, pose, direction, reach, &filter)?))
    })?;
    let Some((closest, all)) = found else { return Ok(()) };
    check_hits(session, closest.as_slice(), &filter, reach)?;
    check_hits(session, &all, &filter, reach)
}

fn overlap(session: &mut Session) -> Result {
    let (shape, pose, filter) = (session.probe()?, session.pose(), filter(session));
    let text = format!("overlap_shape({shape:?}, {pose:?}, {filter:?})");
    let found = session.call(text, |world| world.overlap_shape(&shape, pose, &filter))?;
    check_overlaps(session, &found.unwrap_or_default(), &filter)
}

fn closest_point(session: &mut Session) -> Result {
    let (point, reach, filter) = (session.place(), session.number(0.0..10.0), filter(session));
    let text = format!("closest_point({point}, {reach}, {filter:?})");
    let found = session.call(text, |world| world.closest_point(point, reach, &filter))?;
    check_hits(session, found.flatten().as_slice(), &filter, reach)
}

/// Looks for a collider where the world says that it is, which shows an engine that was not told.
fn find(session: &mut Session) -> Result {
    let id = session.aside(Session::collider);
    let Ok(collider) = session.world.collider(id) else { return Ok(()) };
    let (pose, shape) = (collider.world_pose(), collider.shape());
    let target = Target::Collider { body: collider.body(), collider: id };
    let half = shape.bounds().half_extents();
    let holds_its_origin =
        shape.is_convex() && !matches!(shape.geometry(), Geometry::ConvexHull(_));
    let is_ordinary = half.min_element() > 0.01
        && half.max_element() < 50.0
        && (collider.pose().position.abs() + pose.position.abs()).max_element() < 1e3
        // An engine keeps a body by its centre of mass.
        && session.world.body(collider.body())?.world_center_of_mass().abs().max_element() < 1e3;
    if !(holds_its_origin && is_ordinary) {
        return Ok(());
    }
    // A filter passes only colliders that have a category.
    let is_findable = session.model.active(target).is_some() && collider.filter().category != 0;
    let (point, filter) = (pose.position, QueryFilter::default().sensors(true));
    let found = session.call(format_args!("overlap_point({point}), in {id:?}"), |world| {
        let ray = Ray::new(point, Vec3::X, 0.005);
        Ok((world.overlap_point(point, &filter)?, world.cast_ray_all(ray, &filter)?))
    })?;
    let (overlaps, hits) = found.unwrap_or_default();
    check_overlaps(session, &overlaps, &filter)?;
    if is_findable {
        ensure!(overlaps.iter().any(|found| found.target == target), "no overlap with {target:?}");
        ensure!(hits.iter().any(|hit| hit.target == target), "no ray from inside {target:?}");
    }
    Ok(())
}

fn draw(session: &mut Session) -> Result {
    let mut lines = Vec::new();
    session.call("debug_lines()", |world| {
        world.debug_lines(&DebugOptions::default(), &mut lines);
        Ok(())
    })?;
    let odd = lines.iter().find(|line| !(line.start.is_finite() && line.end.is_finite()));
    ensure!(odd.is_none(), "unsound: {odd:?}");
    Ok(())
}
