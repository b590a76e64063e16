//! Mass, centre of mass and inertia, computed once for all engines.

use std::ops::RangeInclusive;

use glam::{DMat3, DQuat, DVec3, Mat3, Quat, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::portable::Portable;
use crate::validate::{self, Validate};
use crate::{AxisLocks, Pose, Result};

/// A body's resistance to turning, about its centre of mass.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Inertia {
    /// The principal moments, in kg·m², each from 1e-12 to 1e18.
    pub moments: Vec3,
    /// The rotation from the principal axes to the body's frame. Default: none.
    #[serde(default)]
    pub frame: Quat,
}

impl Inertia {
    const MOMENTS: RangeInclusive<f32> = 1e-12..=1e18;

    /// Moments in kg·m² about the body's own axes.
    pub fn new(moments: impl Into<[f32; 3]>) -> Self {
        Self { moments: moments.into().into(), frame: Quat::IDENTITY }
    }

    /// The inertia tensor in the body's frame, in kg·m².
    pub fn tensor(&self) -> Mat3 {
        let axes = Mat3::from_quat(self.frame);
        axes * Mat3::from_diagonal(self.moments) * axes.transpose()
    }

    /// The inertia that a body with this `rotation` shows under `locks`: each locked world axis is
    /// a principal one, with a moment of zero that stands for infinity.
    ///
    /// Masking the inverse tensor instead leaves in the coupling to the locked axis, which changes
    /// as the body turns, and so feeds it energy.
    #[doc(hidden)]
    #[must_use]
    pub fn under_locks(&self, rotation: Quat, locks: AxisLocks) -> Self {
        let free = locks.free_angular(Vec3::ONE);
        if free == Vec3::ONE || free == Vec3::ZERO {
            return Self { moments: self.moments * free, frame: self.frame };
        }
        let tensor = self.tensor();
        let moment = |first: Vec3, second: Vec3| first.dot(tensor * second);
        let to_body = |axis: Vec3| (rotation.inverse() * axis).normalize();
        if free.element_sum() == 1.0 {
            let axis = to_body(free);
            let frame = Quat::from_rotation_arc(Vec3::Z, axis);
            return Self { moments: Vec3::Z * moment(axis, axis), frame };
        }
        // The principal axes within the plane of the two free ones: the larger is an eigenvector.
        let locked = to_body(Vec3::ONE - free);
        let across = locked.any_orthonormal_vector();
        let along = locked.cross(across);
        let half = 0.5 * (moment(across, across) - moment(along, along));
        let coupling = moment(across, along);
        let spread = Vec2::new(half, coupling).as_dvec2().length() as f32;
        let x = if half >= 0.0 {
            across * (half + spread) + along * coupling
        } else {
            across * coupling + along * (spread - half)
        };
        let x = x.as_dvec3().normalize_or(across.into()).as_vec3();
        let y = locked.cross(x);
        let frame = Quat::from_mat3(&Mat3::from_cols(x, y, locked)).normalize();
        Self { moments: Vec3::new(moment(x, x), moment(y, y), 0.0), frame }
    }

    /// The change of spin for each angular impulse, in world space, of a body with this `rotation`
    /// under `locks`, in 1/(kg·m²).
    #[doc(hidden)]
    pub fn inverse_under(&self, rotation: Quat, locks: AxisLocks) -> Mat3 {
        let Self { moments, frame } = self.under_locks(rotation, locks);
        let inverse = Vec3::select(moments.cmpgt(Vec3::ZERO), moments.recip(), Vec3::ZERO);
        let axes = Mat3::from_quat(rotation * frame);
        axes * Mat3::from_diagonal(inverse) * axes.transpose()
    }
}

impl From<[f32; 3]> for Inertia {
    fn from(moments: [f32; 3]) -> Self {
        Self::new(moments)
    }
}

impl From<Vec3> for Inertia {
    fn from(moments: Vec3) -> Self {
        Self::new(moments)
    }
}

impl Validate for Inertia {
    fn validated(self) -> Result<Self> {
        let usable = self.moments.to_array().iter().all(|moment| Self::MOMENTS.contains(moment));
        Ok(Self {
            moments: validate::require("inertia", self.moments, usable, "from 1e-12 to 1e18")?,
            frame: validate::rotation("inertia.frame", self.frame)?,
        })
    }
}

/// How a body resists forces and torques.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct MassProperties {
    /// The mass, in kg.
    pub mass: f32,
    /// The centre of mass in the body's frame, in metres.
    pub center_of_mass: Vec3,
    /// The inertia about that centre.
    pub inertia: Inertia,
}

impl MassProperties {
    /// The masses that a body may have, in kg. A computed mass is kept within them.
    pub const MASSES: RangeInclusive<f32> = 1e-9..=1e12;
}

/// 1 kg and 1 kg·m² at the origin: what a body without a solid collider has.
impl Default for MassProperties {
    fn default() -> Self {
        Self { mass: 1.0, center_of_mass: Vec3::ZERO, inertia: Inertia::new(Vec3::ONE) }
    }
}

/// Adds up the mass of parts, in `f64` so that small parts far from the origin keep their inertia.
#[derive(Clone, Copy, Debug)]
pub struct MassSum {
    mass: f64,
    center: DVec3,
    /// About `center`.
    tensor: DMat3,
}

impl Default for MassSum {
    fn default() -> Self {
        Self::new(0.0, DVec3::ZERO, DMat3::ZERO)
    }
}

impl MassSum {
    pub(crate) fn new(mass: f64, center: DVec3, tensor: DMat3) -> Self {
        Self { mass, center, tensor }
    }

    /// In kg.
    pub fn mass(&self) -> f64 {
        self.mass
    }

    pub(crate) fn offset(mut self, offset: Vec3) -> Self {
        self.center += offset.as_dvec3();
        self
    }

    /// Adds `part`, placed at `pose`, with its mass multiplied by `factor`. A negative factor takes
    /// a part away again.
    pub fn add(&mut self, part: &Self, pose: &Pose, factor: f32) {
        let mass = part.mass * f64::from(factor);
        if part.mass <= 0.0 || mass == 0.0 {
            return;
        }
        // Most bodies have one collider, at their origin.
        if self.mass == 0.0 && *pose == Pose::IDENTITY {
            *self = Self::new(mass, part.center, part.tensor * f64::from(factor));
            return;
        }
        let axes = DMat3::from_quat(pose.rotation.as_dquat().normalize());
        let arm = pose.position.as_dvec3() + axes * part.center - self.center;
        let total = self.mass + mass;
        let outer = DMat3::from_cols(arm * arm.x, arm * arm.y, arm * arm.z);
        let apart = DMat3::from_diagonal(DVec3::splat(arm.length_squared())) - outer;
        self.tensor += axes * part.tensor * axes.transpose() * f64::from(factor)
            + apart * (self.mass * mass / total);
        self.center += arm * (mass / total);
        self.mass = total;
    }

    /// The sum, scaled to `mass` kg when that is given.
    pub fn finish(&self, mass: Option<f32>) -> MassProperties {
        let sum =
            if self.mass > 0.0 { *self } else { Self::new(1.0, DVec3::ZERO, DMat3::IDENTITY) };
        let masses = MassProperties::MASSES;
        let mass = mass.unwrap_or(sum.mass as f32).clamp(*masses.start(), *masses.end());
        let (moments, frame) = principal_axes(sum.tensor * (f64::from(mass) / sum.mass));
        // Solvers invert the tensor in `f32`, which a needle's would not survive.
        let moments = moments.max(DVec3::splat(moments.max_element() * 1e-5)).as_vec3();
        let limits = Inertia::MOMENTS;
        let moments = moments.clamp(Vec3::splat(*limits.start()), Vec3::splat(*limits.end()));
        let inertia = Inertia { moments, frame: frame.as_quat().normalize() };
        MassProperties { mass, center_of_mass: sum.center.as_vec3(), inertia }
    }
}

/// Diagonalises by Jacobi rotations. Unlike a closed-form solver, they stay exact when two moments
/// are equal, as on every round shape, and they leave a diagonal tensor's axes alone.
fn principal_axes(tensor: DMat3) -> (DVec3, DQuat) {
    let mut frame = DQuat::IDENTITY;
    let mut turned = tensor;
    let diagonal = |matrix: &DMat3| DVec3::new(matrix.x_axis.x, matrix.y_axis.y, matrix.z_axis.z);
    let negligible = diagonal(&tensor).max_element() * 1e-7;
    for _ in 0..32 {
        let off_diagonal = DVec3::new(turned.y_axis.z, turned.z_axis.x, turned.x_axis.y);
        let axis = off_diagonal.abs().max_position();
        if off_diagonal[axis].abs() <= negligible {
            break;
        }
        let difference = diagonal(&turned)[(axis + 1) % 3] - diagonal(&turned)[(axis + 2) % 3];
        let angle = 0.5 * (2.0 * off_diagonal[axis] / difference).portable_atan();
        frame = (frame * DQuat::from_axis_angle(DVec3::AXES[axis], angle)).normalize();
        let axes = DMat3::from_quat(frame);
        turned = axes.transpose() * tensor * axes;
    }
    (diagonal(&turned), frame)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Shape;

    #[test]
    fn a_turned_cylinder_keeps_its_tensor() {
        let cylinder = Shape::cylinder(1.0, 0.25).unwrap();
        let mass = 1000.0 * std::f32::consts::PI * 0.0625 * 2.0;
        let across = mass * (3.0 * 0.0625 + 4.0) / 12.0;
        let moments = Vec3::new(across, mass * 0.0625 / 2.0, across);
        for turn in 0..50 {
            let turn = turn as f32;
            let frame = Quat::from_scaled_axis(Vec3::new(turn.sin(), turn * 0.1, turn.cos()));
            let mut sum = MassSum::default();
            sum.add(cylinder.unit_mass(), &Pose::new([30.0, 0.0, 0.0], frame), 1000.0);
            let found = sum.finish(None);
            assert!((found.mass - mass).abs() < 0.01);
            assert!(found.inertia.tensor().abs_diff_eq(Inertia { moments, frame }.tensor(), 0.01));
        }
    }

    #[test]
    fn a_dumbbell_follows_the_parallel_axis_theorem() {
        let ball = Shape::sphere(0.5).unwrap();
        let mut sum = MassSum::default();
        for x in [1.0, 5.0] {
            sum.add(ball.unit_mass(), &[x, 0.0, 0.0].into(), 1.0);
        }
        let found = sum.finish(Some(2.0));
        assert!(found.center_of_mass.abs_diff_eq(Vec3::X * 3.0, 1e-6));
        assert!(found.inertia.moments.abs_diff_eq(Vec3::new(0.2, 8.2, 8.2), 1e-5));
    }
}
