//! Each query, for every pair of geometry types.

use anyphys_core::Ray;
use anyphys_core::backend::{QueryBackend, RawHit, Search};

use super::*;

fn nearest(query: impl FnOnce(&mut dyn FnMut(RawHit))) -> Option<RawHit> {
    let mut hits = Vec::new();
    query(&mut |hit| hits.push(hit));
    hits.into_iter().min_by(|a, b| a.distance.total_cmp(&b.distance))
}

fn check_hit(misses: &mut Misses, case: &str, hit: Option<RawHit>, distance: f32) {
    misses.near(case, "the distance", hit.map_or(f32::NAN, |hit| hit.distance), distance, 0.001);
    misses.near(case, "the point's y", hit.map_or(0.0, |hit| hit.point.y), 0.0, 0.002);
}

#[test]
fn every_shape_is_cast_onto_every_floor() {
    let mut misses = Misses::default();
    for (floor, pose) in floors(1.0) {
        let mut rig = Rig::new();
        rig.fixed(&floor, pose);
        let cast = |shape: &Shape, height: f32, direction: Vec3, reach: f32, search| {
            let from = at(0.3, height, 0.4);
            nearest(|found| {
                rig.backend
                    .cast_shape(shape, &from, direction, reach, search, None, found)
                    .unwrap();
            })
        };
        for shape in solids() {
            let case = case(&shape, &floor);
            for search in [Search::Closest, Search::Any, Search::All] {
                let hit = cast(&shape, 3.0, Vec3::NEG_Y, 1e6, search);
                if search != Search::Any {
                    check_hit(&mut misses, &case, hit, 2.75);
                    let up = hit.map_or(1.0, |hit| hit.normal.y);
                    misses.near(&case, "the normal's y", up, 1.0, 1e-3);
                }
                assert!(hit.is_some(), "{case}");
                assert!(cast(&shape, 3.0, Vec3::NEG_Y, 2.7, search).is_none(), "{case}");
            }
            for reach in [0.0, 5.0] {
                let leaving = cast(&shape, 0.2, Vec3::Y, reach, Search::Closest);
                check_hit(&mut misses, &format!("{case}, leaving by {reach}"), leaving, 0.0);
            }
            if !floor.is_convex() && pose.position.x != 0.0 {
                let behind = cast(&shape, -3.0, Vec3::Y, 5.0, Search::Closest);
                check_hit(&mut misses, &format!("{case}, from behind"), behind, 2.75);
            }
        }
    }
    misses.assert_none();
}

#[test]
fn every_shape_overlaps_every_floor_by_its_depth() {
    let mut misses = Misses::default();
    for (floor, pose) in floors(1.0) {
        let mut rig = Rig::new();
        rig.fixed(&floor, pose);
        for shape in solids() {
            let overlap = |height| {
                let mut found = None;
                let pose = at(0.3, height, 0.6);
                rig.backend.overlap(&shape, &pose, None, &mut |hit| found = Some(hit)).unwrap();
                found
            };
            let case = case(&shape, &floor);
            assert!(overlap(0.252).is_none(), "{case}");
            assert!(overlap(0.0).is_some(), "{case}");
            let hit = overlap(0.2).expect(&case);
            misses.near(&case, "the depth", hit.depth, 0.05, 0.001);
            misses.near(&case, "the normal's y", hit.normal.y, 1.0, 0.001);
            misses.near(&case, "the point's y", hit.point.y, 0.0, 0.001);
        }
    }
    misses.assert_none();
}

#[test]
fn the_closest_point_of_every_floor_is_straight_below() {
    let mut misses = Misses::default();
    for (floor, pose) in floors(1.0) {
        let mut rig = Rig::new();
        rig.fixed(&floor, pose);
        let point = Vec3::new(0.3, 6.0, 0.6);
        let find =
            |reach| nearest(|found| rig.backend.closest_point(point, reach, None, found).unwrap());
        check_hit(&mut misses, floor.geometry().noun(), find(1e9), 6.0);
        assert!(find(5.9).is_none(), "{floor:?}");
    }
    misses.assert_none();
}

#[test]
fn rays_meet_a_cone_where_geometry_says() {
    let mut rig = Rig::new();
    rig.fixed(&Shape::cone(1.0, 2.0).unwrap(), Pose::IDENTITY);
    let cast = |origin: [f32; 3], direction: Vec3| {
        let ray = Ray::new(origin, direction.normalize(), 100.0);
        nearest(|found| rig.backend.cast_ray(&ray, Search::Closest, None, found))
    };
    let slant = Vec3::new(1.0, 1.0, 0.0).normalize();
    for (origin, direction, distance, normal) in [
        ([5.0, 0.0, 0.0], Vec3::NEG_X, 4.0, slant),
        ([1.0, 5.0, 0.0], Vec3::NEG_Y, 5.0, slant),
        ([1.0, -5.0, 0.0], Vec3::Y, 4.0, Vec3::NEG_Y),
        // Parallel to the far side, where the quadratic is only linear.
        ([3.0, 2.0, 0.0], -slant, 8.0_f32.sqrt(), slant),
        ([0.5, 0.0, 0.0], Vec3::X, 0.0, Vec3::NEG_X),
    ] {
        let hit = cast(origin, direction).unwrap();
        assert!((hit.distance - distance).abs() < 1e-4, "{origin:?}: {hit:?}");
        assert!(hit.normal.distance(normal) < 1e-4, "{origin:?}: {hit:?}");
    }
    // The quadratic also describes a second cone, upside down on the tip.
    assert!(cast([5.0, 1.5, 0.0], Vec3::NEG_X).is_none());
    assert!(cast([5.0, 0.0, 0.0], Vec3::X).is_none());
}

#[test]
fn small_and_thin_hulls_keep_their_size() {
    for half in [Vec3::splat(5e-4), Vec3::new(2.0, 5e-3, 1.0), Vec3::new(10.0, 0.05, 0.05)] {
        let corners = [Vec3::X, Vec3::Y, Vec3::Z].into_iter().flat_map(|axis| [axis, -axis]);
        let mut rig = Rig::new();
        rig.fixed(&Shape::convex_hull(corners.map(|axis| axis * half)).unwrap(), Pose::IDENTITY);
        let ray = Ray::new(half * Vec3::new(0.25, 2.0, 0.25), Vec3::NEG_Y, 1.0);
        let hit = nearest(|found| rig.backend.cast_ray(&ray, Search::Closest, None, found));
        assert!((hit.unwrap().distance / half.y - 1.5).abs() < 1e-3, "{half}: {hit:?}");
    }
}
