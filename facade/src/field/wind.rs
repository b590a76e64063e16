//! The drag of air on a rigid body.

use glam::Vec3;

use crate::fluid::{for_each_part, silhouette, spin_drag};
use crate::rigid::{BodyRecord, Load, RigidState};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Air {
    /// In world space, in m/s.
    pub(crate) velocity: Vec3,
    /// Half its density times the drag coefficient, in kg/m³; zero where there is none.
    pub(crate) resistance: f32,
}

impl Air {
    pub(super) fn new(velocity: Vec3, density: f32, drag: f32) -> Self {
        Self { velocity, resistance: 0.5 * density * drag }
    }

    pub(super) fn plus(self, other: Self, weight: f32) -> Self {
        Self {
            velocity: self.velocity + other.velocity * weight,
            resistance: self.resistance + other.resistance * weight,
        }
    }

    /// The drag on each part acts at its middle, so a vane turns. Within `dt` seconds it at most
    /// brings the body to the air's velocity, which keeps a feather stable.
    pub(super) fn load_on(&self, state: &RigidState, body: &BodyRecord, dt: f32) -> Load {
        let (center, spin) = (body.center_of_mass(), body.angular_velocity);
        let (mut load, mut rate, mut turning) = (Load::default(), 0.0, 0.0);
        for_each_part(state, body, |_, shape, pose| {
            let middle = pose.transform_point(shape.bounds().center());
            let (direction, speed) =
                (self.velocity - body.velocity_at(middle)).normalize_and_length();
            let friction =
                self.resistance * silhouette(shape, pose.rotation.conjugate() * direction) * speed;
            let lever = (middle - center).cross(direction);
            load.add(direction * (friction * speed), lever * (friction * speed));
            rate += friction / body.mass.mass;
            if lever.length_squared() > 1e-8 {
                rate += friction * body.angular_response(lever, state.desc()).dot(lever);
            }
            turning += self.resistance * spin_drag(shape) * spin.length();
        });
        let most = 0.5 * body.mass.inertia.moments.min_element() / dt;
        let share = (rate * dt).recip().min(1.0);
        Load { force: load.force * share, torque: load.torque * share - spin * turning.min(most) }
    }
}
