//! Rolling resistance, which none of the engines has.

use glam::Vec3;

use super::tracker::Touch;
use crate::World;
use crate::world::State;

impl World {
    /// Loads the coming substep with a torque against the spin at each resisting contact.
    pub(crate) fn resist_rolling(&mut self, dt: f32) {
        for index in 0..self.state.contacts.rolling.len() {
            let contacts = &self.state.contacts;
            if let Some(touch) = contacts.get(contacts.rolling[index]) {
                let (torque, [first, second]) = (resistance(&self.state, touch, dt), touch.bodies);
                self.add_substep_load(first, Vec3::ZERO, torque);
                self.add_substep_load(second, Vec3::ZERO, -torque);
            }
        }
    }
}

/// The torque on the first body: the normal force times the arm, but no more than stops the spin.
fn resistance(state: &State, touch: &Touch, dt: f32) -> Vec3 {
    let bodies = touch.bodies.map(|id| &state.bodies.records[id]);
    let [first, second] = touch.colliders.map(|id| &state.colliders[id].desc.material);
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
        let lever = (body.center_of_mass() - touch.contact.points[0].position).cross(axis).length();
        stopping += lever
            * (body.mass.mass * lever * spin / dt).min(first.friction_with(second) * touch.force);
    }
    axis * stopping.min(first.rolling_resistance.max(second.rolling_resistance) * touch.force)
}
