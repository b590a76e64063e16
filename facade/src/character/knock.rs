//! Characters with a finite mass.
//!
//! To an engine the hidden body is immovable. What is light may meet it so: the contact's impulse is
//! passed on to the character afterwards. A heavy body would be stopped dead, so before the engine
//! steps, the two share their momentum as in an inelastic hit, and the hidden body then moves off at
//! the common speed. The character keeps what it got as its *knock*, until its feet have braked that.

use glam::Vec3;
use smallvec::SmallVec;

use super::ambience::WATER_DRAG;
use super::shove::push_from;
use super::{CharacterRecord, Characters};
use crate::backend::RawTouch;
use crate::rigid::{Rigid, RigidState, limit_length};
use crate::{BodyId, CharacterDesc, CharacterId, Result};

/// A body is heavy from this share of the character's mass.
const HEAVY: f32 = 0.1;
/// The upward speed, in m/s, from which a blow takes a character off its ground.
const LIFT_OFF: f32 = 0.3;

impl CharacterRecord {
    fn inverse_mass(&self) -> f32 {
        if self.desc.pushable { self.desc.mass.recip() } else { 0.0 }
    }

    fn level(&self, vector: Vec3) -> Vec3 {
        vector.reject_from_normalized(self.desc.up)
    }

    /// How it would move if it did not walk, in m/s.
    fn drift(&self) -> Vec3 {
        self.knock + self.footing.map_or(self.desc.air_velocity, |on| on.ground.velocity)
    }

    fn pace(&self) -> Vec3 {
        self.drift() + self.level(self.desc.desired_velocity)
    }

    /// Changes its velocity by `gain`, in m/s.
    pub(super) fn knock_by(&mut self, gain: Vec3) {
        let (rise, most) = (gain.dot(self.desc.up), 0.999 * CharacterDesc::MAX_SPEED);
        if !gain.is_finite() {
            return;
        }
        self.knock = limit_length(self.knock + self.level(gain), most);
        if self.footing.is_none() || rise > LIFT_OFF {
            let before =
                self.footing.take().map_or(self.desc.air_velocity, |on| on.ground.velocity);
            self.desc.air_velocity = limit_length(before + self.desc.up * rise, most);
        }
    }

    /// Walking into another leaves a knock against its own stride, which must end with that stride.
    pub(super) fn slow_down(&mut self, desired_velocity: Vec3) {
        let (direction, lost) =
            self.level(self.desc.desired_velocity - desired_velocity).normalize_and_length();
        let stride = self.desc.desired_velocity.dot(direction).clamp(0.0, lost);
        self.knock += direction * (-self.knock.dot(direction)).clamp(0.0, stride);
    }

    fn brake(&mut self, state: &RigidState, dt: f32) {
        let speed = self.knock.length();
        let lost = match self.footing {
            _ if self.is_swimming || self.desc.gravity_scale == 0.0 => {
                (speed + 0.01) * WATER_DRAG * dt
            }
            Some(on) => {
                state.colliders()[on.collider].desc.material.friction
                    * self.ambience.gravity.length()
                    * dt
            }
            None => 0.0,
        };
        self.knock = limit_length(self.knock, (speed - lost).max(0.0));
    }

    /// After the engine has stepped: takes the impulses of the hidden body's contacts.
    pub(super) fn absorb(&mut self, state: &RigidState, dt: f32) {
        if self.desc.pushable {
            self.knock_by(self.level(state.contacts().force_on(self.body)) * (dt / self.desc.mass));
        }
    }
}

impl Characters {
    pub(crate) fn is_pushable(&self, id: CharacterId) -> bool {
        self.records[id].desc.pushable
    }

    /// Gives a pushable character an impulse, in N·s.
    pub(crate) fn strike(&mut self, id: CharacterId, impulse: Vec3) {
        let record = &mut self.records[id];
        record.knock_by(impulse * record.inverse_mass());
    }

    /// Shares momentum with what each character is about to meet, and plans its move for `dt` seconds.
    pub(super) fn plan_knocks(&mut self, rigid: &mut Rigid, dt: f32) -> Result<()> {
        if self.records.iter().all(|(_, it)| !it.desc.pushable && it.knock == Vec3::ZERO) {
            return Ok(());
        }
        self.records
            .values_mut()
            .filter(|it| it.desc.enabled)
            .for_each(|record| record.brake(rigid, dt));
        let awake = rigid.bodies().awake().iter().filter_map(|slot| rigid.bodies().at(slot));
        let speeds =
            awake.map(|(_, body)| body.linear_velocity.length() + body.angular_velocity.length());
        let (top_speed, touches) = (speeds.fold(0.0, f32::max), &mut Vec::new());
        self.for_each(|all, id| {
            let record = &all.records[id];
            if record.desc.pushable {
                let reach = (top_speed + record.pace().length()) * dt + 0.1 * record.desc.radius;
                for body in
                    rigid.movable_within(&rigid.collider_bounds(record.collider).grown(reach), None)
                {
                    all.meet_body(rigid, id, body, dt, touches)?;
                }
            }
            all.meet_characters(rigid, id, dt, touches)
        })?;
        self.for_each(|all, id| {
            let wanted = all.records[id].knock * dt;
            if wanted != Vec3::ZERO {
                let way = all.room_for(rigid, id, wanted, touches)?;
                let record = &mut all.records[id];
                // What a wall takes is lost, but not what rounding does.
                if way.distance(wanted) > 1e-3 {
                    record.knock = limit_length(record.level(way) / dt, record.knock.length());
                }
                record.shove.way = way;
            }
            Ok(())
        })
    }

    fn meet_body(
        &mut self,
        rigid: &mut Rigid,
        id: CharacterId,
        other: BodyId,
        dt: f32,
        touches: &mut Vec<RawTouch>,
    ) -> Result<()> {
        let (record, body) = (&self.records[id], &rigid.bodies()[other]);
        let is_ground =
            record.footing.is_some_and(|on| rigid.colliders()[on.collider].body == other);
        let is_still = !body.is_moving() && record.knock == Vec3::ZERO;
        if !body.is_simulated()
            || is_ground
            || is_still
            || body.mass.mass < HEAVY * record.desc.mass
        {
            return Ok(());
        }
        // With what its loads will add, so that a steady push never gets as far as the engine.
        let coming =
            record.level(body.linear_response(rigid.outside_load(other).force * dt, rigid.desc()));
        let found = self.probe(rigid, id, |probe| {
            push_from(probe, (other, body), (record.pace() - coming) * dt, dt, touches)
        })?;
        let Some((_, touch)) = found else { return Ok(()) };
        let (normal, levelness) = record.level(touch.normal).normalize_and_length();
        // Level with the centre of mass, as a character's own pushes are.
        let arm = record.level(touch.point - body.center_of_mass() - body.linear_velocity * dt);
        let fleeing = record.desc.desired_velocity.dot(normal).max(0.0);

        let closing = (body.linear_velocity + coming + body.angular_velocity.cross(arm)
            - record.drift())
        .dot(normal)
            - fleeing;
        if levelness < 0.5 || closing <= 0.0 {
            return Ok(());
        }
        let moment = arm.cross(normal);
        let response = body.linear_response(normal, rigid.desc()).dot(normal)
            + body.angular_response(moment, rigid.desc()).dot(moment);
        let impulse = closing / (response + record.inverse_mass());
        if body.is_link() {
            rigid.wake_body(other)?;
            rigid.add_finite_load(other, -normal * impulse / dt, -moment * impulse / dt);
        } else if (moment * impulse).is_finite() {
            rigid.apply_impulse(other, -normal * impulse, -moment * impulse)?;
        }
        self.strike(id, normal * impulse);
        let shove = &mut self.records[id].shove;
        shove.bodies.push(other);
        shove.touches.push(touch);
        Ok(())
    }

    fn meet_characters(
        &mut self,
        rigid: &Rigid,
        id: CharacterId,
        dt: f32,
        touches: &mut Vec<RawTouch>,
    ) -> Result<()> {
        let record = &self.records[id];
        let way = (record.knock + record.level(record.desc.desired_velocity)) * dt;
        let met = if way == Vec3::ZERO {
            SmallVec::new()
        } else {
            self.characters_in_the_way(rigid, id, way, touches)?
        };
        for (other_id, push) in met {
            let (own, other) = (&self.records[id], &self.records[other_id]);
            let normal = own.level(push).normalize_or_zero();
            let (closing, response) = (
                (own.pace() - other.pace()).dot(normal),
                own.inverse_mass() + other.inverse_mass(),
            );
            if closing > 0.0 && response > 0.0 {
                self.strike(id, -normal * (closing / response));
                self.strike(other_id, normal * (closing / response));
            }
        }
        Ok(())
    }
}
