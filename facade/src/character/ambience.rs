//! What fields and water do to a character.

use std::f32::consts::{PI, TAU};

use anyphys_core::internal::Portable;
use glam::{Quat, Vec3};

use super::CharacterRecord;
use super::gait::Stance;
use super::mover::Mover;
use super::probe::half_height;
use crate::field::{Air, Fields};
use crate::rigid::{RigidState, limit_length};
use crate::water::Waters;
use crate::{CharacterDesc, Result, WaterSample};

/// The rate at which water takes a swimmer's speed, in 1/s.
pub(super) const WATER_DRAG: f32 = 8.0;
/// The rate at which a swimmer closes on its depth at the surface, in 1/s.
const SURFACING: f32 = 4.0;
/// By what share of its height a swimmer may rise above that depth before it falls.
const FREEBOARD: f32 = 0.1;

/// What is around a character in the present substep.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ambience {
    /// With its own factor, in m/s².
    pub(super) gravity: Vec3,
    air: Air,
    /// At its feet, if it swims.
    pub(super) water: Option<WaterSample>,
}

impl Ambience {
    /// What gravity and wind add to its air velocity in `dt` seconds, in m/s.
    pub(super) fn gain(&self, desc: &CharacterDesc, dt: f32) -> Vec3 {
        if self.air.resistance == 0.0 || desc.mass == 0.0 {
            return self.gravity * dt;
        }
        let stream = self.air.velocity - desc.air_velocity;
        let shadow = desc.radius
            * (PI * desc.radius * stream.length()
                + 4.0 * half_height(desc) * stream.cross(desc.up).length());
        self.gravity * dt + stream * (self.air.resistance * shadow * dt / desc.mass).min(1.0)
    }
}

impl CharacterRecord {
    /// Looks around before a substep of `dt` seconds, and leaves the ground if that no longer holds it.
    pub(super) fn sense(&mut self, state: &RigidState, fields: &Fields, waters: &Waters, dt: f32) {
        let (desc, usual) = (&self.desc, state.desc().gravity);
        let (mut gravity, mut air, mut water) = (usual, Air::default(), None);
        if !fields.is_idle() {
            let sample = fields.at(
                desc.position + desc.up * (0.5 * desc.height),
                desc.filter.category,
                usual,
            );
            (gravity, air) = (sample.gravity.unwrap_or(usual), sample.air);
        }
        if !waters.is_empty() && desc.gravity_scale > 0.0 {
            let least = desc.swim_depth - if self.footing.is_some() { 0.0 } else { FREEBOARD };
            water = waters
                .at(desc.position, desc.filter.category, desc.radius)
                .filter(|it| it.depth > least * desc.height);
        }
        self.ambience = Ambience { gravity: gravity * desc.gravity_scale, air, water };
        self.is_swimming = water.is_some();
        if (self.is_swimming
            || self.ambience.gain(desc, dt).dot(desc.up) > 1e-6 && desc.gravity_scale > 0.0)
            && let Some(footing) = self.footing.take()
        {
            self.desc.air_velocity =
                limit_length(footing.ground.velocity, 0.999 * CharacterDesc::MAX_SPEED);
        }
        if self.desc.turns_with_gravity && gravity.length() > 1e-3 {
            self.turn_toward(-gravity.normalize(), TAU * dt);
        }
    }

    /// Turns `up` by at most `angle` radians: about its round foot on the ground, else about its middle.
    fn turn_toward(&mut self, target: Vec3, angle: f32) {
        let (old, desc) = (self.desc.up, &mut self.desc);
        if old.distance(target) < 1e-6 {
            return;
        }
        desc.up = match old.distance(target) <= angle {
            true => target,
            false => (Quat::from_axis_angle(
                old.cross(target).normalize_or(old.any_orthonormal_vector()),
                angle,
            ) * old)
                .normalize(),
        };
        desc.position +=
            (old - desc.up) * if self.footing.is_some() { desc.radius } else { 0.5 * desc.height };
        // The shortest turn from the old up to the new, in a form that is exact for tiny angles.
        let sum = old + desc.up;
        for velocity in [&mut desc.desired_velocity, &mut self.knock] {
            let turned = *velocity - sum * (velocity.dot(sum) * 2.0 / sum.length_squared())
                + desc.up * (2.0 * velocity.dot(old));
            *velocity = limit_length(turned, 0.999 * CharacterDesc::MAX_SPEED);
        }
    }
}

impl Mover<'_> {
    /// Where `dt` seconds of swimming take a character, and its air velocity then.
    pub(super) fn swim(
        &mut self,
        feet: Vec3,
        water: &WaterSample,
        dt: f32,
    ) -> Result<(Stance, Vec3)> {
        let CharacterDesc {
            up,
            height,
            swim_depth,
            rise_speed,
            desired_velocity,
            air_velocity,
            ..
        } = *self.desc;
        let surfacing = SURFACING * (water.depth - swim_depth * height);
        let drift = water.flow + up * surfacing.min(rise_speed);
        let mut velocity = drift + (air_velocity - drift) * (-WATER_DRAG * dt).portable_exp();
        // No stroke lifts it out of the water.
        let stroke =
            desired_velocity - up * (desired_velocity.dot(up) - surfacing.max(0.0)).max(0.0);
        let known = self.touches.len();
        let feet = self.slide(feet, (stroke + velocity) * dt, &[])?;
        for touch in &self.touches[known..] {
            velocity -= touch.normal * velocity.dot(touch.normal).min(0.0);
        }
        Ok((
            Stance { feet, ground: None },
            limit_length(velocity, 0.999 * CharacterDesc::MAX_SPEED),
        ))
    }
}
