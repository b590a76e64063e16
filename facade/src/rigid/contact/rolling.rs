//! Rolling resistance, which none of the engines has.

use glam::Vec3;

use super::tracker::TrackedContact;
use crate::rigid::{Rigid, RigidState};

impl Rigid {
    /// Loads the coming substep with a torque against the spin at each resisting contact.
    pub(crate) fn resist_rolling(&mut self, dt: f32) {
        for index in 0..self.state.contacts.rolling.len() {
            let contacts = &self.state.contacts;
            if let Some(kept) = contacts.get(contacts.rolling[index]) {
                let (torque, [first, second]) = (resistance(&self.state, kept, dt), kept.bodies);
                self.add_substep_load(first, Vec3::ZERO, torque);
                self.add_substep_load(second, Vec3::ZERO, -torque);
            }
        }
    }
}

/// The torque on the first body: the normal force times the arm, but no more than stops the spin.
fn resistance(state: &RigidState, kept: &TrackedContact, dt: f32) -> Vec3 {
    let bodies = kept.bodies.map(|id| &state.bodies.records[id]);
    let [first, second] = kept.colliders.map(|id| &state.colliders[id].desc.material);
    let (axis, spin) =
        (bodies[1].angular_velocity - bodies[0].angular_velocity).normalize_and_length();
    let mobility: f32 =
        bodies.iter().map(|body| body.angular_response(axis, &state.desc).dot(axis)).sum();
    if spin < 1e-6 || mobility <= 0.0 {
        return Vec3::ZERO;
    }
    let mut stopping = spin / mobility / dt;
    // A body that rolls on fixed ground also has to lose its travel, as far as friction lets it.
    if bodies[0].is_simulated() != bodies[1].is_simulated() {
        let body = if bodies[0].is_simulated() { bodies[0] } else { bodies[1] };
        let lever = (body.center_of_mass() - kept.contact.points[0].position).cross(axis).length();
        stopping += lever
            * (body.mass.mass * lever * spin / dt).min(first.friction_with(second) * kept.force);
    }
    axis * stopping.min(first.rolling_resistance.max(second.rolling_resistance) * kept.force)
}
