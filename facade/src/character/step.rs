//! A character's part in a substep.

use anyphys_core::internal::Portable;
use glam::Vec3;
use smallvec::SmallVec;

use super::footing::Below;
use super::gait::Stance;
use super::mover::Mover;
use super::probe::{Probe, core_pose};
use super::shove::Shove;
use super::surroundings::{Around, belt_velocity};
use super::{CharacterHit, CharacterRecord, Characters, Footing, Push};
use crate::backend::RawTouch;
use crate::extension::Others;
use crate::rigid::{Rigid, RigidState, collider_slot, limit_length};
use crate::{BodyKind, CharacterDesc, CharacterId, Departure, Event, Result};

/// Slower than this, in m/s, a character keeps no dynamic body awake.
const RESTING_SPEED: f32 = 0.05;
/// The most with which a character weighs on a body, in times that body's mass. More would only
/// squirt a light thing out from under it.
const MOST_WEIGHT: f32 = 20.0;

impl Characters {
    /// Before the engine steps: sets the hidden body going, and loads dynamic bodies.
    pub(super) fn prepare(&mut self, rigid: &mut Rigid, id: CharacterId, dt: f32) -> Result<()> {
        let record = &mut self.records[id];
        if record.hits_since != rigid.clock().steps {
            record.hits.clear();
            record.hits_since = rigid.clock().steps;
        }

        let record = &self.records[id];
        let (own_body, mass) = (record.body, record.desc.mass);
        // Its body goes along with a platform, so that it is no obstacle to what else rides there.
        let velocity = record.riding_velocity(rigid) + record.shove.way / dt;
        if let Some(Footing { ground, collider, .. }) = record.footing {
            let id = rigid.colliders()[collider].body;
            let body = &rigid.bodies()[id];
            if body.kind == BodyKind::Dynamic {
                let mass = mass.min(MOST_WEIGHT * body.mass.mass);
                let weight = record.ambience.gravity * mass;
                let torque = (ground.point - body.center_of_mass()).cross(weight);
                rigid.add_substep_load(id, weight, torque);
            }
        }
        if rigid.bodies()[own_body].linear_velocity != velocity {
            rigid.send_velocity(own_body, velocity, Vec3::ZERO)?;
        }
        self.push_bodies(rigid, id, dt)
    }

    /// Speeds up what the character ran into, at most to its own speed and with its force.
    fn push_bodies(&mut self, rigid: &mut Rigid, id: CharacterId, dt: f32) -> Result<()> {
        let record = &mut self.records[id];
        let carried = record.footing.map_or(record.desc.air_velocity, |on| on.ground.velocity);
        let velocity = record.desc.desired_velocity + carried + record.knock;
        // One that gives way does not also push back what runs into it.
        let (stride, yields) = (record.desc.desired_velocity, record.desc.pushable);
        let (pushes, push_force) = (std::mem::take(&mut record.pushes), record.desc.push_force);
        for &Push { body: id, point, direction } in &pushes {
            let (bodies, world) = (rigid.bodies(), rigid.desc());
            let Some(body) = bodies.contains(id).then(|| &bodies[id]) else { continue };
            let moment = (point - body.center_of_mass()).cross(direction);
            let response = body.linear_response(direction, world).dot(direction)
                + body.angular_response(moment, world).dot(moment);
            let lag = (velocity - body.velocity_at(point)).dot(direction);
            let force = (lag / (response * dt)).min(push_force / pushes.len() as f32);
            if response > 0.0 && force > 0.0 && (!yields || stride.dot(direction) > 0.0) {
                rigid.wake_body(id)?;
                rigid.add_substep_load(id, direction * force, moment * force);
            }
        }
        let record = &mut self.records[id];
        record.pushes = pushes;
        record.pushes.clear();
        Ok(())
    }

    /// After the engine has stepped: moves the character.
    pub(super) fn advance(
        &mut self,
        rigid: &mut Rigid,
        others: &mut Others<'_>,
        id: CharacterId,
        dt: f32,
    ) -> Result<()> {
        self.records[id].absorb(rigid, dt);
        let shove = std::mem::take(&mut self.records[id].shove);
        let (stance, air_velocity) = self.with_mover(rigid, id, |mover, state, characters| {
            travel(mover, state, characters, id, &shove, dt)
        })?;
        let footing = stance.ground.and_then(|touch| Footing::on(rigid, &touch));
        let record = &mut self.records[id];
        record.velocity = (stance.feet - record.desc.position) / dt;
        (record.desc.position, record.desc.air_velocity) = (stance.feet, air_velocity);
        record.footing = footing;
        self.touches.iter().for_each(|touch| record.note_touch(rigid, touch));
        self.place_body(rigid, others, id)
    }

    /// Puts the hidden body where the character is.
    fn place_body(
        &mut self,
        rigid: &mut Rigid,
        others: &mut Others<'_>,
        id: CharacterId,
    ) -> Result<()> {
        let CharacterRecord { ref desc, body, velocity, .. } = self.records[id];
        let pose = core_pose(desc, desc.position);
        if pose == rigid.bodies()[body].pose {
            return Ok(());
        }
        if desc.position.abs().max(pose.position.abs()).max_element() > rigid.desc().extent {
            return self.disable_escaped(rigid, others, id);
        }
        if velocity.length() > RESTING_SPEED {
            rigid.wake_near_body(&mut others.and(self), body)?;
        }
        rigid.move_body(body, pose)
    }

    pub(super) fn disable_escaped(
        &mut self,
        rigid: &mut Rigid,
        others: &mut Others<'_>,
        id: CharacterId,
    ) -> Result<()> {
        let record = &mut self.records[id];
        (record.desc.enabled, record.desc.air_velocity) = (false, Vec3::ZERO);
        (record.knock, record.is_swimming) = (Vec3::ZERO, false);
        (record.footing, record.velocity, record.shove) = (None, Vec3::ZERO, Shove::default());
        let left = Departure { character: Some(id), ..Departure::with(record.desc.user_data) };
        let body = record.body;
        rigid.push_event(Event::LeftWorld(left));
        rigid.set_body_enabled(&mut others.and(self), body, false)
    }

    /// Runs `ask` with the queries of a character.
    pub(super) fn probe<T>(
        &self,
        rigid: &Rigid,
        id: CharacterId,
        ask: impl FnOnce(Probe<'_>) -> T,
    ) -> T {
        let CharacterRecord { desc, shapes, .. } = &self.records[id];
        let around = &Around::new(rigid, self, id);
        ask(Probe { backend: rigid.backend(), around, desc, shapes, pressing: &[] })
    }

    /// Runs `work` with a character's mover. What that meets is left in the area's `touches`.
    fn with_mover<T>(
        &mut self,
        rigid: &mut Rigid,
        id: CharacterId,
        work: impl FnOnce(&mut Mover<'_>, &RigidState, &Self) -> T,
    ) -> T {
        let mut touches = std::mem::take(&mut self.touches);
        touches.clear();
        let ((state, backend), record) = (rigid.state_and_backend(), &self.records[id]);
        let mover = &mut Mover {
            backend,
            around: &Around::new(state, self, id),
            desc: &record.desc,
            shapes: &record.shapes,
            uses_controller: !state.desc().corrections,
            pressing: SmallVec::new(),
            touches: &mut touches,
        };
        let result = work(mover, state, self);
        self.touches = touches;
        result
    }

    /// Finds what a character that was put somewhere stands on, without moving it.
    pub(super) fn find_footing(&mut self, rigid: &mut Rigid, id: CharacterId) -> Result<()> {
        let below =
            self.with_mover(rigid, id, |mover, _, all| mover.stand(all.records[id].desc.position))?;
        let desc = &self.records[id].desc;
        let footing = match below {
            Below::Ground(_, touch) if desc.enabled => Footing::on(rigid, &touch),
            Below::Nothing | Below::Ground(..) | Below::Steep(..) => None,
        };
        let stays = |footing: &Footing| {
            let leaving = desc.air_velocity - footing.ground.velocity;
            desc.air_velocity == Vec3::ZERO || leaving.dot(desc.up) <= 0.0
        };
        let footing = footing.filter(stays);
        let record = &mut self.records[id];
        record.footing = footing;
        if record.footing.is_some() {
            record.desc.air_velocity = Vec3::ZERO;
        }
        Ok(())
    }
}

/// Where a substep takes a character, and its air velocity then.
fn travel(
    mover: &mut Mover<'_>,
    state: &RigidState,
    characters: &Characters,
    id: CharacterId,
    shove: &Shove,
    dt: f32,
) -> Result<(Stance, Vec3)> {
    let record = &characters.records[id];
    let CharacterDesc { position, up, desired_velocity, air_velocity, gravity_scale, .. } =
        record.desc;
    let (mut feet, mut belt, mut ground) = (position, Vec3::ZERO, None);
    // The ground may have left the world during the substep.
    let footing = record.footing.and_then(|before| Some((before, before.renewed(state)?)));
    if let Some((before, now)) = &footing {
        let slot = collider_slot(now.collider);
        let mut point = before.ground.point;
        if now.body_pose != before.body_pose && now.ground.target.body().is_some() {
            let carry = |point| {
                now.body_pose.transform_point(before.body_pose.inverse_transform_point(point))
            };
            feet =
                mover.slide(feet, carry(feet) - feet, &[state.colliders()[now.collider].body])?;
            point = carry(point);
        }
        belt = belt_velocity(state, now.collider, now.ground.normal);
        ground = Some(RawTouch::new(slot, point, now.ground.normal));
    }
    let carried = feet;
    mover.touches.extend(&shove.touches);
    let feet = mover.slide(carried, shove.way, &shove.bodies)?;
    let mut feet = mover.come_free(feet)?;
    if mover.around.is_in_crowd() {
        feet = mover.leave_crowd(state, characters, id, feet)?;
    }

    if gravity_scale == 0.0 {
        return Ok((mover.fly(feet, (desired_velocity + belt) * dt)?, Vec3::ZERO));
    }
    if let Some(water) = &record.ambience.water {
        return mover.swim(feet, water, dt);
    }
    let walk = (desired_velocity + belt).reject_from_normalized(up);
    if let Some((_, now)) = footing {
        let stance = mover.walk(Stance { feet, ground }, walk * dt)?;
        let left_with = limit_length(now.ground.velocity, 0.999 * CharacterDesc::MAX_SPEED);
        return Ok((stance, if stance.ground.is_some() { Vec3::ZERO } else { left_with }));
    }

    let top_speed = state.desc().max_linear_speed.min(0.999 * CharacterDesc::MAX_SPEED);

    let mut velocity =
        limit_length(air_velocity + record.ambience.gain(&record.desc, dt), top_speed);
    // The mean velocity gives the same arc at any length of step.
    let mut displacement = (walk + 0.5 * (air_velocity + velocity)) * dt;
    // What a rising lift has pushed it already is part of that way, not an addition to it.
    let (pushed, distance) = (feet - carried).normalize_and_length();
    displacement -= pushed * displacement.dot(pushed).clamp(0.0, distance);
    let stance = mover.fall(feet, displacement, &mut velocity)?;
    Ok((stance, if stance.ground.is_some() { Vec3::ZERO } else { velocity }))
}

impl CharacterRecord {
    /// Whether its ground is still there, and has not moved since it was found.
    pub(super) fn has_firm_footing(&self, state: &RigidState) -> bool {
        self.footing.is_some_and(|footing| {
            footing.renewed(state).is_some_and(|now| now.body_pose == footing.body_pose)
        })
    }

    /// The velocity at which its hidden body goes along with its ground, in m/s.
    pub(super) fn riding_velocity(&self, state: &RigidState) -> Vec3 {
        let Some(Footing { ground, collider, .. }) = self.footing else { return Vec3::ZERO };
        let (body, up) = (&state.bodies()[state.colliders()[collider].body], self.desc.up);
        let riding = body.velocity_at(ground.point);
        if body.kind != BodyKind::Dynamic {
            return if body.is_visible() { riding } else { Vec3::ZERO };
        }
        // Nothing stops a kinematic body, so it must not follow dynamic ground down.
        let riding = riding - up * riding.dot(up).min(0.0);
        if riding.length() < RESTING_SPEED { Vec3::ZERO } else { riding }
    }

    /// Records a hit, once for each face, and a push if it is the side of a dynamic body.
    fn note_touch(&mut self, state: &RigidState, touch: &RawTouch) {
        let Some((collider, owner)) = state.colliders().at(touch.collider.0) else { return };
        let (body_id, met) = (owner.body, state.participant(collider));
        let up = self.desc.up;
        let is_wall = touch.normal.dot(up).abs() < self.desc.max_slope.portable_cos() - 1e-3;

        let is_known =
            |hit: &CharacterHit| hit.target == met.target && hit.normal.dot(touch.normal) > 0.99;
        // Whether an engine reports the ground that a capsule glides over is a matter of rounding.
        let is_underfoot = !is_wall && touch.normal.dot(up) > 0.0;
        if !is_underfoot && !self.hits.iter().any(is_known) {
            self.hits.push(CharacterHit {
                target: met.target,
                user_data: met.user_data,
                collider_user_data: met.collider_user_data,
                point: touch.point,
                normal: touch.normal,
            });
        }

        let body = &state.bodies()[body_id];
        if is_wall && body.is_simulated() && self.pushes.iter().all(|push| push.body != body_id) {
            // Engines differ in where on a capsule's side they put the touch, so the push is level
            // with the centre of mass: it turns a door, and topples no crate.
            let point = touch.point + up * (body.center_of_mass() - touch.point).dot(up);
            let direction = -touch.normal.reject_from_normalized(up).normalize_or_zero();
            self.pushes.push(Push { body: body_id, point, direction });
        }
    }
}
