//! Copying what the engine moved.

use anyphys_core::validate;
use glam::Vec3;
use smallvec::SmallVec;

use crate::rigid::{Observer, Rigid};
use crate::{BodyId, BodyKind, Departure, Event, Result};

impl Rigid {
    /// Copies a substep's poses and velocities, caps speeds, and returns the bodies that left the world
    /// or became non-finite, in order.
    pub(crate) fn read_back(&mut self) -> Result<SmallVec<[BodyId; 4]>> {
        let (state, scratch) = (&mut self.state, &mut self.scratch);
        let extent = Vec3::splat(state.desc.extent);
        let tracks_contacts = state.contacts.len() > 0;
        let mut escaped = SmallVec::<[BodyId; 4]>::new();
        scratch.stayed_awake.clear();
        scratch.bodies.clear();
        for motion in &scratch.output.moved {
            let Some((id, body)) = state.bodies.records.at_mut(motion.body.0) else { continue };
            let dynamic = body.kind == BodyKind::Dynamic;
            if !dynamic && !body.is_moving() {
                continue;
            }
            scratch.moved.set(motion.body.0, true);
            let (speed, spin) =
                (motion.linear_velocity.length_squared(), motion.angular_velocity.length_squared());
            let finite = (speed + spin + motion.pose.rotation.length_squared()).is_finite();
            if !(finite && motion.pose.position.abs().cmple(extent).all()) {
                // A snapshot with a pose beyond this could not be opened again.
                let farthest = Vec3::splat(validate::MAX_COORDINATE);
                if finite && motion.pose.position.abs().cmple(farthest).all() {
                    body.pose = motion.pose;
                }
                (body.linear_velocity, body.angular_velocity) = (Vec3::ZERO, Vec3::ZERO);
                escaped.push(id);
                continue;
            }
            body.pose = motion.pose;
            if !dynamic {
                continue;
            }
            if motion.sleeping {
                (body.linear_velocity, body.angular_velocity) = (Vec3::ZERO, Vec3::ZERO);
            } else {
                body.linear_velocity = motion.linear_velocity;
                body.angular_velocity = motion.angular_velocity;
                let (speed_cap, spin_cap) = body.speed_caps(&state.desc);
                if speed > speed_cap * speed_cap * 1.0001 || spin > spin_cap * spin_cap * 1.0001 {
                    scratch.bodies.push(id);
                }
            }
            if body.sleeping != motion.sleeping {
                state.bodies.set_sleeping(id, motion.sleeping);
            } else if tracks_contacts && !motion.sleeping {
                scratch.stayed_awake.set(motion.body.0, true);
            }
        }
        for index in 0..self.scratch.bodies.len() {
            let id = self.scratch.bodies[index];
            let body = &self.state.bodies.records[id];
            self.send_velocity(id, body.linear_velocity, body.angular_velocity)?;
        }
        escaped.sort_unstable();
        Ok(escaped)
    }

    /// Disables and reports a body of the game's that has left the world.
    pub(crate) fn disable_escaped(
        &mut self,
        observer: &mut dyn Observer,
        id: BodyId,
    ) -> Result<()> {
        let left = Departure { body: Some(id), ..Departure::with(self.state.bodies[id].user_data) };
        self.state.events.push(Event::LeftWorld(left));
        self.set_body_enabled(observer, id, false)
    }
}
