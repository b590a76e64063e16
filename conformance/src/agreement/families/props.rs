//! Things that several families throw, drop and roll. Lengths are in metres.

use std::f32::consts::{FRAC_PI_2, TAU};

use crate::prelude::*;

/// A hull of 14 points at `radius` from its origin.
pub(super) fn rock(random: &mut Random, radius: f32) -> Result<ColliderDesc> {
    let points = [(); 14].map(|()| random.vector(-1.0..1.0).normalize() * radius);
    Ok(ColliderDesc::new(&Shape::convex_hull(points)?))
}

/// `collider` with this restitution against everything less lively.
pub(super) fn bouncy(collider: impl Into<ColliderDesc>, restitution: f32) -> ColliderDesc {
    collider.into().material(lively(restitution))
}

/// The same, with no friction against anything.
pub(super) fn slick(collider: impl Into<ColliderDesc>, restitution: f32) -> ColliderDesc {
    collider.into().material(lively(restitution).friction(0.0).friction_combine(CombineRule::Min))
}

fn lively(restitution: f32) -> Material {
    Material::default().restitution(restitution).restitution_combine(CombineRule::Max)
}

/// A turn about the vertical by any angle.
pub(super) fn any_heading(random: &mut Random) -> Quat {
    Quat::from_rotation_y(random.number(0.0..TAU))
}

/// The seconds in `steps` steps and any part of one more, so that a result does not depend on when
/// in a step two bodies meet.
pub(super) fn some_time_after(random: &mut Random, steps: u32) -> f32 {
    (steps as f32 + random.number(0.0..1.0)) * DT
}

/// A round body that lies on the XZ plane of `frame`, with its own Y along the frame's Z, and rolls
/// along the frame's X at `speed` m/s.
pub(super) fn roller(shape: &Shape, radius: f32, frame: Pose, speed: f32) -> BodyDesc {
    let Pose { position, rotation } = frame;
    dynamic_at(position + rotation * Vec3::Y * radius, shape)
        .rotation(rotation * Quat::from_rotation_x(FRAC_PI_2))
        .linear_velocity(rotation * Vec3::X * speed)
        .angular_velocity(rotation * Vec3::NEG_Z * speed / radius)
}
