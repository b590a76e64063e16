//! Shapes from triangles.

use glam::Vec3;
use rustc_hash::FxHashSet;

use super::meshes::Triangles;
use super::warnings::Notes;
use crate::{Bounds, Decomposition, Geometry, Result, Shape, TriangleMesh};

/// What a shape is for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Role {
    Fixed,
    Kinematic,
    Dynamic,
    Trigger,
}

/// One shape, or two for a mesh of which only a part is double-sided.
pub(super) fn shapes(
    triangles: Triangles,
    as_hull: bool,
    role: Role,
    notes: &mut Notes,
) -> Result<Vec<Shape>> {
    let Triangles { vertices, one_sided, double_sided, loose } = triangles;
    let all = || one_sided.iter().chain(&double_sided).copied();
    if as_hull {
        // Meshes may share their vertices, each using some.
        let mut is_used = vec![false; vertices.len()];
        all().flatten().chain(loose).for_each(|index| is_used[index as usize] = true);
        let points =
            vertices.iter().zip(is_used).filter_map(|(&point, is_used)| is_used.then_some(point));
        return Ok(vec![hull(&points.collect::<Vec<_>>(), role)?]);
    }
    if !loose.is_empty() {
        notes.add("the points and lines of its mesh are left out");
    }
    let mesh_of = |triangles: &mut dyn Iterator<Item = [u32; 3]>| {
        Shape::triangle_mesh(vertices.iter().copied(), triangles)
    };
    if matches!(role, Role::Fixed | Role::Kinematic) {
        let both = mesh_of(&mut double_sided.iter().copied()).and_then(|mesh| mesh.double_sided());
        return match (mesh_of(&mut one_sided.iter().copied()), both) {
            (Err(error), Err(_)) if double_sided.is_empty() => Err(error),
            (Err(_), both) => Ok(vec![both?]),
            (fronts, both) => Ok(fronts.into_iter().chain(both).collect()),
        };
    }
    let shape = mesh_of(&mut all())?;
    let Geometry::TriangleMesh(mesh) = shape.geometry() else { return Ok(vec![shape]) };
    let hull = hull(mesh.vertices(), role);
    let fills = |share: f32| {
        hull.as_ref()
            .is_ok_and(|hull| (hull.volume() - shape.volume()).abs() <= share * hull.volume())
    };
    Ok(vec![match role {
        Role::Trigger if is_closed(mesh) && !fills(0.02) => {
            notes.add("its concave trigger is decomposed into hulls");
            decomposed(mesh)?
        }
        Role::Trigger => hull?,
        // Every engine moves a hull, and faster and more steadily than a mesh.
        _ if fills(1e-4) => hull?,
        _ if !double_sided.is_empty() && !is_closed(mesh) => shape.double_sided()?,
        Role::Fixed | Role::Kinematic | Role::Dynamic => shape.clone(),
    }])
}

#[expect(clippy::disallowed_methods, reason = "the order does not matter")]
fn is_closed(mesh: &TriangleMesh) -> bool {
    let edges = mesh.triangles().iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
    let edges: FxHashSet<_> = edges.collect();
    edges.iter().all(|&[from, to]| edges.contains(&[to, from]))
}

/// Hulls that follow a mesh, or one around it.
pub(super) fn decomposed(mesh: &TriangleMesh) -> Result<Shape> {
    let (vertices, triangles) = (mesh.vertices().iter().copied(), mesh.fronts().iter().copied());
    Shape::convex_decomposition(vertices, triangles, Decomposition::default())
        .or_else(|_| hull(mesh.vertices(), Role::Dynamic))
}

/// Of flat points, that is their outline: a sheet if it stays put, else a thin slab.
fn hull(points: &[Vec3], role: Role) -> Result<Shape> {
    Shape::convex_hull(points.iter().copied()).or_else(|error| {
        let Some((normal, width)) = plane_of(points) else { return Err(error) };
        let level = points[0].dot(normal);
        let flat = |point: Vec3| point - normal * (point.dot(normal) - level);
        let slab = |half: f32| {
            Shape::convex_hull(
                points.iter().flat_map(|&it| [-half, half].map(|by| flat(it) + normal * by)),
            )
        };
        if matches!(role, Role::Dynamic | Role::Trigger) {
            return slab((width / 5000.0).max(5e-4));
        }
        let prism = slab(width / 4.0).map_err(|_| error.clone())?;
        let Geometry::ConvexHull(prism) = prism.geometry() else { return Err(error) };
        let is_on_top = |corner: &u32| prism.vertices()[*corner as usize].dot(normal) > level;
        let lid = prism.triangles().iter().copied().filter(|face| face.iter().all(is_on_top));
        Shape::triangle_mesh(prism.vertices().iter().copied().map(flat), lid)?.double_sided()
    })
}

/// The normal of the plane through three points that lie far apart, and the size of them all.
fn plane_of(points: &[Vec3]) -> Option<(Vec3, f32)> {
    let &first = points.first()?;
    let longest = |a: &Vec3, b: &Vec3| a.length_squared().total_cmp(&b.length_squared());
    let along = points.iter().map(|&point| point - first).max_by(longest)?;
    let normal = points.iter().map(|&point| along.cross(point - first)).max_by(longest)?;
    let width = 2.0 * Bounds::around(points.iter().copied())?.half_extents().length();
    Some((normal.try_normalize()?, width))
}
