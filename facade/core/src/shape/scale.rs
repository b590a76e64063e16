//! Scaling, which is baked into the geometry so that no engine needs its own.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Mat3, Vec3};

use super::{Geometry, Shape};
use crate::portable::Portable;
use crate::{Error, Pose, Result, validate};

impl Shape {
    /// A copy stretched by `scale` along its own axes. Each factor lies from 1e-4 to 1e4 in size,
    /// and a negative one mirrors.
    ///
    /// Boxes, hulls, meshes and height fields stay exact, and so do round shapes that stay round.
    /// One that would not (an egg, an oval cylinder) becomes a hull whose corners lie on the true
    /// surface.
    pub fn scaled(&self, scale: impl Into<[f32; 3]>) -> Result<Self> {
        let scale = Vec3::from(scale.into());
        let usable = scale.to_array().iter().all(|factor| (1e-4..=1e4).contains(&factor.abs()));
        validate::require("scale", scale, usable, "from 1e-4 to 1e4 in size on each axis")?;
        if scale == Vec3::ONE {
            return Ok(self.clone());
        }
        self.mapped(Mat3::from_diagonal(scale)).map_err(|error| error.within("scale"))
    }

    fn mapped(&self, map: Mat3) -> Result<Self> {
        let scale = Vec3::new(map.x_axis.x, map.y_axis.y, map.z_axis.z);
        let size = scale.abs();
        let shape = if map.abs_diff_eq(Mat3::from_diagonal(scale), size.min_element() * 1e-5) {
            self.stretched(scale)?
        } else {
            self.hull_through(map)?
        };
        match self.center_of_mass_offset() {
            Vec3::ZERO => Ok(shape),
            offset => shape.with_center_of_mass_offset(map * offset),
        }
    }

    fn stretched(&self, scale: Vec3) -> Result<Self> {
        let size = scale.abs();
        let same = |a: f32, b: f32| (a - b).abs() <= a * 1e-5;
        let round = same(size.x, size.z);
        let even = round && same(size.x, size.y);
        match *self.geometry() {
            Geometry::Cuboid { half_extents } => Self::cuboid(half_extents * size),
            Geometry::Sphere { radius } if even => Self::sphere(radius * size.x),
            Geometry::Capsule { half_height, radius } if even => {
                Self::capsule(half_height * size.y, radius * size.x)
            }
            Geometry::Cylinder { half_height, radius } if round => {
                Self::cylinder(half_height * size.y, radius * size.x)
            }
            Geometry::Cone { half_height, radius } if round => {
                let cone = Self::cone(half_height * size.y, radius * size.x)?;
                let upside_down = Pose::new(Vec3::ZERO, [1.0, 0.0, 0.0, 0.0]);
                if scale.y > 0.0 { Ok(cone) } else { Self::compound([(upside_down, cone)]) }
            }
            Geometry::Plane if scale.y > 0.0 => Ok(Self::plane()),
            Geometry::Plane => Err(Error::invalid("y", scale.y, "positive for a plane")),
            Geometry::TriangleMesh(ref mesh) => {
                let front = mesh_stretched(
                    mesh.vertices().iter().copied(),
                    mesh.source_triangles(),
                    scale,
                )?;
                if mesh.is_double_sided() { front.double_sided() } else { Ok(front) }
            }
            Geometry::HeightField(ref field) if scale.min_element() > 0.0 => {
                Self::height_field_with_holes(
                    field.samples(),
                    [field.spacing().x * scale.x, field.spacing().y * scale.z],
                    field.heights().iter().map(|height| height * scale.y),
                    field.holes().iter().copied(),
                )
            }
            Geometry::HeightField(ref field) => {
                mesh_stretched(field.vertices(), field.triangles().collect(), scale)
            }
            Geometry::Compound(ref parts) => {
                let parts = parts.iter().map(|part| {
                    let axes = Mat3::from_quat(part.pose.rotation);
                    let local = axes.transpose() * Mat3::from_diagonal(scale) * axes;
                    let pose = Pose::new(part.pose.position * scale, part.pose.rotation);
                    Ok((pose, part.shape.mapped(local)?))
                });
                Self::compound(parts.collect::<Result<Vec<_>>>()?)
            }
            Geometry::Sphere { .. }
            | Geometry::Capsule { .. }
            | Geometry::Cylinder { .. }
            | Geometry::Cone { .. }
            | Geometry::ConvexHull(_) => self.hull_through(Mat3::from_diagonal(scale)),
        }
    }

    /// The hull of this convex shape after a linear map.
    fn hull_through(&self, map: Mat3) -> Result<Self> {
        let points: Vec<Vec3> = match *self.geometry() {
            Geometry::Cuboid { half_extents } => (0..8)
                .map(|corner| Vec3::from([1, 2, 4].map(|bit| f32::from(corner & bit != 0))))
                .map(|corner| (corner * 2.0 - 1.0) * half_extents)
                .collect(),
            Geometry::Sphere { radius } => globe(0.0, radius, 4, 16),
            Geometry::Capsule { half_height, radius } => globe(half_height, radius, 3, 16),
            Geometry::Cylinder { half_height, radius } => {
                ring(half_height, radius, 32).chain(ring(-half_height, radius, 32)).collect()
            }
            Geometry::Cone { half_height, radius } => {
                ring(-half_height, radius, 32).chain([Vec3::Y * half_height]).collect()
            }
            Geometry::ConvexHull(ref hull) => hull.vertices().to_vec(),
            Geometry::Plane
            | Geometry::TriangleMesh(_)
            | Geometry::HeightField(_)
            | Geometry::Compound(_) => {
                return Err(Error::invalid("shape", self.geometry().noun(), "convex"));
            }
        };
        Self::convex_hull(points.into_iter().map(|point| map * point))
    }
}

fn mesh_stretched(
    vertices: impl Iterator<Item = Vec3>,
    mut triangles: Vec<[u32; 3]>,
    scale: Vec3,
) -> Result<Shape> {
    // A mirror image would face inward.
    if scale.element_product() < 0.0 {
        triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
    }
    Shape::triangle_mesh(vertices.map(|vertex| vertex * scale), triangles)
}

fn ring(y: f32, radius: f32, count: u32) -> impl Iterator<Item = Vec3> {
    (0..count).map(move |index| {
        let (sine, cosine) = (index as f32 / count as f32 * TAU).portable_sin_cos();
        Vec3::new(radius * cosine, y, radius * sine)
    })
}

/// Points on a capsule: both poles, and `rings` circles on each half.
fn globe(half_height: f32, radius: f32, rings: u32, count: u32) -> Vec<Vec3> {
    let mut points = Vec::new();
    for side in [1.0, -1.0] {
        points.push(Vec3::Y * side * (half_height + radius));
        for index in 0..rings {
            let (sine, cosine) = (index as f32 / rings as f32 * FRAC_PI_2).portable_sin_cos();
            points.extend(ring(side * (half_height + radius * sine), radius * cosine, count));
        }
    }
    points
}
