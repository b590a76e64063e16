//! The part of a shape that lies below a plane.

use std::f32::consts::PI;
use std::ops::{AddAssign, Mul, Sub};

use anyphys_core::internal::{Portable, unlisted};
use glam::{Vec2, Vec3, Vec3A, Vec3Swizzles};

use super::reach_along;
use crate::{Geometry, Shape};

/// A box's faces, with bit 0, 1 and 2 of a corner set for +X, +Y and +Z.
const BOX: [[u32; 3]; 12] = [
    [0, 4, 6],
    [0, 6, 2],
    [1, 3, 7],
    [1, 7, 5],
    [0, 1, 5],
    [0, 5, 4],
    [2, 6, 7],
    [2, 7, 3],
    [0, 2, 3],
    [0, 3, 1],
    [4, 5, 7],
    [4, 7, 6],
];
/// The places and weights of Gauss's rule of five points, from -1 to 1.
const GAUSS: [(f32, f32); 5] = [
    (-0.906_179_85, 0.236_926_88),
    (-0.538_469_3, 0.478_628_67),
    (0.0, 0.568_888_9),
    (0.538_469_3, 0.478_628_67),
    (0.906_179_85, 0.236_926_88),
];

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Immersion {
    /// In m³.
    pub(crate) volume: f32,
    /// The volume times its centroid in the shape's frame, in m⁴.
    pub(crate) moment: Vec3,
}

impl AddAssign for Immersion {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = Self { volume: self.volume + other.volume, moment: self.moment + other.moment };
    }
}

impl Sub for Immersion {
    type Output = Self;

    fn sub(mut self, other: Self) -> Self {
        self += other * -1.0;
        self
    }
}

impl Mul<f32> for Immersion {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f32) -> Self {
        Self { volume: self.volume * factor, moment: self.moment * factor }
    }
}

/// The points `p` of a convex shape or a closed mesh with `up · p` below `level`, all in its frame.
#[inline]
pub(crate) fn immerse(shape: &Shape, up: Vec3, level: f32) -> Immersion {
    if level <= -reach_along(shape, -up) || shape.volume() == 0.0 {
        return Immersion::default();
    }
    // From far above, the sums would be mostly rounding.
    let level = level.min(reach_along(shape, up));
    let listed = |vertices: &[Vec3], triangles| {
        polyhedron(|at| vertices[at as usize].into(), triangles, up, level)
    };
    let round = Round { up, level };
    match *shape.geometry() {
        Geometry::Cuboid { half_extents } => {
            let corners: [Vec3A; 8] = std::array::from_fn(|at| {
                Vec3A::from([1, 2, 4].map(|bit| if at & bit == 0 { -1.0 } else { 1.0 }))
                    * Vec3A::from(half_extents)
            });
            polyhedron(|at| corners[at as usize & 7], &BOX, up, level)
        }
        Geometry::Sphere { radius } => {
            let depth = level + radius;
            let volume = PI * depth * depth * (radius - depth / 3.0);
            let disc = depth * (2.0 * radius - depth);
            Immersion { volume, moment: up * (-0.25 * PI * disc * disc) }
        }
        Geometry::Capsule { half_height, radius } => {
            let mut sum = round.frustum(half_height, radius, radius);
            sum += round.hemisphere(-half_height, radius);
            sum += round.hemisphere(half_height, radius);
            sum
        }
        Geometry::Cylinder { half_height, radius } => round.frustum(half_height, radius, radius),
        Geometry::Cone { half_height, radius } => round.frustum(half_height, radius, 0.0),
        Geometry::ConvexHull(ref hull) => listed(hull.vertices(), hull.triangles()),
        Geometry::TriangleMesh(ref mesh) => listed(mesh.vertices(), mesh.fronts()),
        Geometry::Plane | Geometry::HeightField(_) | Geometry::Compound(_) => Immersion::default(),
        _ => unlisted(),
    }
}

/// Sums tetrahedra from a point of the plane to the clipped faces. The cut itself then adds nothing.
#[inline]
fn polyhedron(
    vertex: impl Fn(u32) -> Vec3A,
    triangles: &[[u32; 3]],
    up: Vec3,
    level: f32,
) -> Immersion {
    let (up, first) = (Vec3A::from(up), vertex(0));
    let apex = first + up * (level - first.dot(up));
    let (mut volume, mut moment) = (0.0, Vec3A::ZERO);
    let mut add = |a: Vec3A, b: Vec3A, c: Vec3A| {
        let own = a.dot(b.cross(c));
        (volume, moment) = (volume + own, moment + (a + b + c) * own);
    };
    for triangle in triangles {
        let corners = triangle.map(|at| vertex(at) - apex);
        let heights = corners.map(|corner| corner.dot(up));
        let is_under = heights.map(|height| height < 0.0);
        let lone = match is_under {
            [false, false, false] => continue,
            [true, true, true] => {
                add(corners[0], corners[1], corners[2]);
                continue;
            }
            [_, second, third] if second == third => [0, 1, 2],
            [first, _, third] if first == third => [1, 2, 0],
            _ => [2, 0, 1],
        };
        let ([a, b, c], [from, to_b, to_c]) =
            (lone.map(|at| corners[at]), lone.map(|at| heights[at]));
        let (on_b, on_c) = (a.lerp(b, from / (from - to_b)), a.lerp(c, from / (from - to_c)));
        if from < 0.0 {
            add(a, on_b, on_c);
        } else {
            add(on_b, b, c);
            add(on_b, c, on_c);
        }
    }
    // A mesh may face inward.
    Immersion { volume, moment: (moment / 4.0 + apex * volume).into() } * (volume.signum() / 6.0)
}

/// A plane that cuts a solid of revolution about Y, which is summed disc by disc.
struct Round {
    up: Vec3,
    level: f32,
}

impl Round {
    fn slant(&self) -> f32 {
        self.up.xz().length().max(1e-6)
    }

    fn frustum(&self, half_height: f32, bottom: f32, top: f32) -> Immersion {
        let (middle, slope) = (0.5 * (bottom + top), 0.5 * (top - bottom) / half_height);
        let rims = [self.slant(), -self.slant()]
            .map(|side| (self.level - side * middle) / (self.up.y + side * slope));
        self.discs([-half_height, half_height], rims, &|y| middle + slope * y)
    }

    /// The half of a ball that is further from the origin.
    fn hemisphere(&self, center: f32, radius: f32) -> Immersion {
        let level = self.level - self.up.y * center;
        let spread = self.slant() * (radius * radius - level * level).max(0.0).sqrt();
        let rims = [-spread, spread].map(|it| center + level * self.up.y + it);
        let end = center + radius.copysign(center);
        let radius_at = |y: f32| (radius * radius - (y - center) * (y - center)).max(0.0).sqrt();
        self.discs([center.min(end), center.max(end)], rims, &radius_at)
    }

    /// The sum is smooth but at `rims`, the heights where the plane touches a disc's rim.
    fn discs(
        &self,
        [low, high]: [f32; 2],
        rims: [f32; 2],
        radius_at: &dyn Fn(f32) -> f32,
    ) -> Immersion {
        let [first, second] = rims.map(|rim| rim.max(low).min(high));
        let uphill = self.up.xz().normalize_or(Vec2::X);
        let mut sum = Immersion::default();
        for ends in
            [low, first.min(second), first.max(second), high].windows(2).filter(|it| it[0] < it[1])
        {
            let (middle, half) = (0.5 * (ends[0] + ends[1]), 0.5 * (ends[1] - ends[0]));
            for (place, weight) in GAUSS {
                let y = middle + half * place;
                let radius = radius_at(y).max(1e-9);
                let chord =
                    ((self.level - self.up.y * y) / (self.slant() * radius)).clamp(-1.0, 1.0);
                let width = (1.0 - chord * chord).sqrt();
                let area = radius * radius * ((-chord).portable_acos() + chord * width);
                let aside = uphill * (-2.0 / 3.0 * (radius * width).cubed());
                sum += Immersion { volume: area, moment: Vec3::new(aside.x, area * y, aside.y) }
                    * (weight * half);
            }
        }
        sum
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fluid::silhouette;
    use crate::{Pose, Ray};

    fn shapes() -> Vec<Shape> {
        let corners = [[0.4, 0.0, 0.1], [-0.3, 0.1, 0.3], [0.0, 0.6, -0.1], [0.1, -0.4, -0.5]];
        [
            Shape::cuboid([0.2, 0.5, 0.3]),
            Shape::sphere(0.5),
            Shape::capsule(0.3, 0.25),
            Shape::cylinder(0.5, 0.3),
            Shape::cone(0.5, 0.4),
            Shape::convex_hull(corners),
        ]
        .into_iter()
        .map(Result::unwrap)
        .collect()
    }

    /// Rays from below and from above measure each column of the shape.
    #[test]
    fn volumes_centroids_and_shadows_agree_with_a_grid_of_rays() {
        let ups = [Vec3::Y, Vec3::X, Vec3::new(0.02, -1.0, 0.0), Vec3::new(0.5, 0.6, -0.3)];
        for (shape, up) in shapes().iter().flat_map(|shape| ups.map(|up| (shape, up.normalize()))) {
            let (across, step) = (up.any_orthonormal_pair(), 0.01);
            let feet = (0..140 * 140).map(|at| {
                (across.0 * (at % 140) as f32 + across.1 * (at / 140) as f32
                    - (across.0 + across.1) * 69.5)
                    * step
            });
            let enter = |foot: Vec3, side: f32| {
                let hit =
                    shape.cast_ray(Pose::IDENTITY, Ray::new(foot + up * side, up * -side, 2.0));
                hit.unwrap().map(|hit| hit.point.dot(up))
            };
            let columns = Vec::from_iter(
                feet.filter_map(|foot| Some((foot, enter(foot, -1.0)?, enter(foot, 1.0)?))),
            );
            let shadow = columns.len() as f32 * step * step;
            assert!((silhouette(shape, up) / shadow - 1.0).abs() < 0.02, "{shape:?} along {up}");
            for level in [-0.15, 0.0, 0.2, 5.0] {
                let mut sum = Immersion::default();
                for &(foot, low, high) in &columns {
                    let high = high.min(level).max(low);
                    sum += Immersion { volume: 1.0, moment: foot + up * (0.5 * (low + high)) }
                        * ((high - low) * step * step);
                }
                let error = (immerse(shape, up, level) - sum) * shape.volume().recip();
                assert!(
                    error.volume.abs() < 0.01 && error.moment.length() < 0.005,
                    "{shape:?} below {level} along {up}: {error:?}"
                );
            }
        }
    }
}
