//! Four vectors side by side, and symmetric matrices.

use std::ops::{Mul, Sub};

use glam::{Mat3A, Vec3A, Vec3Swizzles, Vec4};
use wide::f32x4;

pub(crate) const LANES: usize = 4;

/// A vector in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Vectors(pub(crate) [f32x4; 3]);

impl Vectors {
    #[inline(always)]
    pub(crate) fn gather(vectors: [Vec3A; LANES]) -> Self {
        let row = |lane: usize| f32x4::from_array(vectors[lane].extend(0.0).to_array());
        let [x, y, z, _] = f32x4::transpose([row(0), row(1), row(2), row(3)]);
        Self([x, y, z])
    }

    #[inline(always)]
    pub(crate) fn gather_at(vectors: &[Vec3A], [a, b, c, d]: [u32; LANES]) -> Self {
        let at = |index: u32| vectors[index as usize];
        Self::gather([at(a), at(b), at(c), at(d)])
    }

    #[inline(always)]
    pub(crate) fn scatter(self) -> [Vec3A; LANES] {
        let [x, y, z] = self.0;
        let rows = f32x4::transpose([x, y, z, f32x4::ZERO]);
        let row = |lane: usize| Vec3A::from_vec4(Vec4::from_array(rows[lane].to_array()));
        [row(0), row(1), row(2), row(3)]
    }

    #[inline(always)]
    pub(crate) fn length(self) -> f32x4 {
        let [x, y, z] = self.0;
        // The addend keeps the inverse finite where two vertices meet.
        (x * x + y * y + z * z + 1e-20).sqrt()
    }
}

impl Sub for Vectors {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self([self.0[0] - other.0[0], self.0[1] - other.0[1], self.0[2] - other.0[2]])
    }
}

impl Mul<f32x4> for Vectors {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32x4) -> Self {
        Self([self.0[0] * factor, self.0[1] * factor, self.0[2] * factor])
    }
}

/// Solves a positive definite system in each lane, by LDLᵀ. `sides` holds xy, yz and zx.
#[inline(always)]
pub(crate) fn solve(diagonal: Vectors, sides: Vectors, right: Vectors) -> Vectors {
    let (Vectors([xx, yy, zz]), Vectors([xy, yz, zx]), Vectors([x, y, z])) =
        (diagonal, sides, right);
    // Rounding can leave nothing of a pivot when one direction is far stiffer than the others.
    let least = (xx + yy + zz) * 1e-6;
    let first = f32x4::ONE / xx.fast_max(least);
    let (below, lowest) = (xy * first, zx * first);
    let second = f32x4::ONE / (yy - below * xy).fast_max(least);
    let reduced = yz - lowest * xy;
    let middle = reduced * second;
    let third = (zz - lowest * zx - middle * reduced).fast_max(least);
    let y = y - below * x;
    let z = (z - lowest * x - middle * y) / third;
    let y = y * second - middle * z;
    Vectors([x * first - below * y - lowest * z, y, z])
}

/// A symmetric 3 by 3 matrix.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Symmetric {
    pub(crate) diagonal: Vec3A,
    /// The entries xy, yz and zx.
    pub(crate) sides: Vec3A,
}

impl Symmetric {
    /// `along * axis * axisᵀ`, plus `all` on the diagonal.
    #[inline]
    pub(crate) fn new(axis: Vec3A, along: f32, all: f32) -> Self {
        let scaled = axis * along;
        Self { diagonal: scaled * axis + all, sides: scaled * axis.yzx() }
    }

    #[inline]
    pub(crate) fn add_scaled(&mut self, other: &Self, factor: f32) {
        self.diagonal += other.diagonal * factor;
        self.sides += other.sides * factor;
    }

    #[inline]
    pub(crate) fn times(&self, vector: Vec3A) -> Vec3A {
        self.diagonal * vector + self.sides * vector.yzx() + self.sides.zxy() * vector.zxy()
    }

    pub(crate) fn matrix(&self) -> Mat3A {
        Mat3A::from_cols(self.times(Vec3A::X), self.times(Vec3A::Y), self.times(Vec3A::Z))
    }

    pub(crate) fn solve(&self, right: Vec3A) -> Vec3A {
        let spread = |vector| Vectors::gather([vector; LANES]);
        solve(spread(self.diagonal), spread(self.sides), spread(right)).scatter()[0]
    }
}
