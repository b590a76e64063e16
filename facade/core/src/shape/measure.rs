//! Bounds and mass of geometry.

use glam::{DMat3, DVec3, Vec3};
use parry3d::mass_properties::MassProperties as ParryMass;
use parry3d::mass_properties::details::{
    tetrahedron_unit_inertia_tensor_wrt_point, trimesh_signed_volume_and_center_of_mass,
};

use super::Geometry;
use crate::Bounds;
use crate::mass::MassSum;
use crate::portable::Portable;
use crate::validate::MAX_COORDINATE;

pub(super) fn bounds(geometry: &Geometry) -> Bounds {
    let centered = |half_extents: Vec3| Some(Bounds::new(-half_extents, half_extents));
    let bounds = match *geometry {
        Geometry::Cuboid { half_extents } => centered(half_extents),
        Geometry::Sphere { radius } => centered(Vec3::splat(radius)),
        Geometry::Capsule { half_height, radius } => centered(Vec3::Y * half_height + radius),
        Geometry::Cylinder { half_height, radius } | Geometry::Cone { half_height, radius } => {
            centered(Vec3::new(radius, half_height, radius))
        }
        Geometry::Plane => {
            Some(Bounds::new([-MAX_COORDINATE; 3], [MAX_COORDINATE, 0.0, MAX_COORDINATE]))
        }
        Geometry::ConvexHull(ref hull) => Bounds::around(hull.vertices().iter().copied()),
        Geometry::TriangleMesh(ref mesh) => Bounds::around(mesh.vertices().iter().copied()),
        Geometry::HeightField(ref field) => Bounds::around(field.vertices()),
        Geometry::Compound(ref parts) => parts
            .iter()
            .map(|part| part.shape.bounds().transformed(&part.pose))
            .reduce(|all, one| all.union(&one)),
    };
    bounds.unwrap_or_default()
}

/// The mass at a density of 1 kg/m³. Parry measures a copy of unit size, because in `f32` the fifth
/// power of a real size underflows or overflows.
pub(super) fn unit_mass(geometry: &Geometry) -> MassSum {
    let bounds = bounds(geometry);
    let size = bounds.half_extents().max_element();
    let primitive = |mass: ParryMass| {
        let tensor = mass.reconstruct_inertia_matrix().as_dmat3();
        enlarged(mass.mass(), mass.local_com, tensor, size)
    };
    match *geometry {
        Geometry::Cuboid { half_extents } => {
            primitive(ParryMass::from_cuboid(1.0, half_extents / size))
        }
        Geometry::Sphere { .. } => primitive(ParryMass::from_ball(1.0, 1.0)),
        Geometry::Capsule { half_height, radius } => {
            let end = Vec3::Y * half_height / size;
            primitive(ParryMass::from_capsule(1.0, -end, end, radius / size))
        }
        Geometry::Cylinder { half_height, radius } => {
            primitive(ParryMass::from_cylinder(1.0, half_height / size, radius / size))
        }
        Geometry::Cone { half_height, radius } => {
            primitive(ParryMass::from_cone(1.0, half_height / size, radius / size))
        }
        Geometry::Plane | Geometry::HeightField(_) => MassSum::default(),
        Geometry::ConvexHull(ref hull) => enclosed(hull.vertices(), hull.triangles(), &bounds),
        Geometry::TriangleMesh(ref mesh) => enclosed(mesh.vertices(), mesh.fronts(), &bounds),
        Geometry::Compound(ref parts) => parts.iter().fold(MassSum::default(), |mut sum, part| {
            sum.add(part.shape.unit_mass(), &part.pose, 1.0);
            sum
        }),
    }
}

fn enclosed(vertices: &[Vec3], triangles: &[[u32; 3]], bounds: &Bounds) -> MassSum {
    let size = bounds.half_extents().max_element();
    let unit: Vec<_> = vertices.iter().map(|vertex| (vertex - bounds.center()) / size).collect();
    let (volume, center) = trimesh_signed_volume_and_center_of_mass(&unit, triangles);
    let mut tensor = DMat3::ZERO;
    for triangle in triangles {
        let [a, b, c] = triangle.map(|vertex| unit[vertex as usize]);
        let share = (a - center).dot((b - center).cross(c - center)) / 6.0 * volume.signum();
        let part = tetrahedron_unit_inertia_tensor_wrt_point(center, center, a, b, c);
        tensor += part.as_dmat3() * f64::from(share);
    }
    // An open mesh can give any numbers.
    if volume.abs() > 1e-9 && center.abs().max_element() <= 1.0 && tensor.determinant() > 0.0 {
        enlarged(volume.abs(), center, tensor, size).offset(bounds.center())
    } else {
        MassSum::default()
    }
}

fn enlarged(mass: f32, center: Vec3, tensor: DMat3, size: f32) -> MassSum {
    let size = f64::from(size);
    MassSum::new(
        f64::from(mass) * size.cubed(),
        DVec3::from(center) * size,
        tensor * (size.cubed() * size.squared()),
    )
}
