//! Checks of arguments. Each returns the value, normalised where that has a meaning, or an error
//! that names the argument. No part of the stable API.

use std::fmt::Display;
use std::ops::RangeInclusive;

use glam::{Quat, Vec3};

use crate::{Error, Pose, Result};

/// The largest coordinate of any point, in metres. Engines square distances in `f32`, and PhysX's
/// query tree breaks for all bodies when one lies at 1e9 m.
pub const MAX_COORDINATE: f32 = 1e7;
/// The largest magnitude of any other quantity: its square still fits an `f32`.
pub const MAX_MAGNITUDE: f32 = 1e15;
/// The range of a shape's radius or half extent, in metres.
pub const SIZES: RangeInclusive<f32> = 1e-4..=1e5;

/// A value that can be checked as a whole.
pub trait Validate: Sized {
    /// The value in the form that backends receive, or the first thing wrong with it.
    fn validated(self) -> Result<Self>;
}

/// A number inside `range`, which rules out NaN.
#[inline]
pub fn in_range<T: PartialOrd + Display>(
    name: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<T> {
    if range.contains(&value) {
        return Ok(value);
    }
    Err(Error::invalid(name, value, format_args!("from {} to {}", range.start(), range.end())))
}

/// A number of either sign.
#[inline]
pub fn finite(name: &str, value: f32) -> Result<f32> {
    require(name, value, value.abs() <= MAX_MAGNITUDE, "finite and at most 1e15 in size")
}

/// A number that is zero or more.
#[inline]
pub fn non_negative(name: &str, value: f32) -> Result<f32> {
    require(name, value, (0.0..=MAX_MAGNITUDE).contains(&value), "from 0 to 1e15")
}

/// A number above zero.
#[inline]
pub fn positive(name: &str, value: f32) -> Result<f32> {
    require(name, value, value > 0.0 && value <= MAX_MAGNITUDE, "above 0 and at most 1e15")
}

/// A radius or half extent.
#[inline]
pub fn size(name: &str, value: f32) -> Result<f32> {
    in_range(name, value, SIZES)
}

/// The length of a query. `f32::MAX` is a common way to say "any distance", so lengths beyond any
/// world are shortened.
#[inline]
pub fn reach(name: &str, value: f32) -> Result<f32> {
    require(name, value, value >= 0.0 && value.is_finite(), "finite, and zero or more")
        .map(|distance| distance.min(4.0 * MAX_COORDINATE))
}

/// A velocity, force or the like.
#[inline]
pub fn vector(name: &str, value: impl Into<[f32; 3]>) -> Result<Vec3> {
    let value = Vec3::from(value.into());
    require(name, value, within(value, MAX_MAGNITUDE), "finite and at most 1e15 on each axis")
}

/// An acceleration such as gravity.
#[inline]
pub fn acceleration(name: &str, value: impl Into<[f32; 3]>) -> Result<Vec3> {
    let value = Vec3::from(value.into());
    require(name, value, within(value, 1e6), "finite and at most 1e6 m/s² on each axis")
}

/// A point.
#[inline]
pub fn position(name: &str, value: impl Into<[f32; 3]>) -> Result<Vec3> {
    let value = Vec3::from(value.into());
    require(name, value, within(value, MAX_COORDINATE), "finite and at most 1e7 m on each axis")
}

/// A point in the frame of a shape or a body.
#[inline]
pub fn local_position(name: &str, value: impl Into<[f32; 3]>) -> Result<Vec3> {
    let value = Vec3::from(value.into());
    require(name, value, within(value, *SIZES.end()), "finite and at most 1e5 m on each axis")
}

/// A pose in the frame of a shape or a body.
#[inline]
pub fn local_pose(name: &str, value: impl Into<Pose>) -> Result<Pose> {
    let value = value.into();
    local_position("position", value.position).map_err(|error| error.within(name))?;
    pose(name, value)
}

/// A direction, scaled to unit length.
#[inline]
pub fn direction(name: &str, value: impl Into<[f32; 3]>) -> Result<Vec3> {
    let value = Vec3::from(value.into());
    if is_unit(value.length_squared()) {
        return Ok(value);
    }
    // Dividing first keeps the square of a tiny or huge vector in range.
    let unit = (value / value.abs().max_element()).try_normalize();
    unit.ok_or_else(|| Error::invalid(name, value, "finite and not zero"))
}

/// A rotation, scaled to unit length.
#[inline]
pub fn rotation(name: &str, value: impl Into<[f32; 4]>) -> Result<Quat> {
    let value = Quat::from_array(value.into());
    let length_squared = value.length_squared();
    if is_unit(length_squared) {
        return Ok(value);
    }
    let usable = (1e-12..=1e12).contains(&length_squared);
    require(name, value, usable, "a finite quaternion that is not zero").map(Quat::normalize)
}

/// A position and a rotation.
#[inline]
pub fn pose(name: &str, value: impl Into<Pose>) -> Result<Pose> {
    value.into().validated().map_err(|error| error.within(name))
}

impl Validate for Pose {
    #[inline]
    fn validated(self) -> Result<Self> {
        Ok(Self {
            position: position("position", self.position)?,
            rotation: rotation("rotation", self.rotation)?,
        })
    }
}

/// `value` if `holds`, else an error that says it must be `allowed`.
#[inline]
pub fn require<T: Display>(name: &str, value: T, holds: bool, allowed: &str) -> Result<T> {
    if holds { Ok(value) } else { Err(Error::invalid(name, value, allowed)) }
}

#[inline]
fn within(value: Vec3, limit: f32) -> bool {
    value.abs().cmple(Vec3::splat(limit)).all()
}

// Leaving unit values alone makes checking idempotent, so that stored values keep their bits.
#[inline]
fn is_unit(length_squared: f32) -> bool {
    (length_squared - 1.0).abs() <= 1e-6
}
