//! A character's part in a substep.

use glam::Vec3;
use smallvec::SmallVec;

use super::footing::Below;
use super::gait::Stance;
use super::mover::Mover;
use super::probe::{Probe, core_pose};
use super::shove::Shove;
use super::surroundings::Around;
use super::{CharacterHit, CharacterRecord, Footing, Push};
use crate::backend::{BodyChange, RawTouch};
use crate::body::limit_length;
use crate::collider::collider_slot;
use crate::world::{AsBackend, State};
use crate::{BodyKind, CharacterDesc, CharacterId, Departure, Event, Result, World};

/// Slower than this, in m/s, a character keeps no dynamic body awake.
const RESTING_SPEED: f32 = 0.05;
/// The most with which a character weighs on a body, in times that body's mass. More would only
/// squirt a light thing out from under it.
const MOST_WEIGHT: f32 = 20.0;

impl World {
    /// Before the engine steps: sets the hidden body going, and loads dynamic bodies.
    pub(super) fn prepare_character(&mut self, id: CharacterId, dt: f32) -> Result<()> {
        let state = &mut self.state;
        let record = &mut state.characters.records[id];
        if record.hits_since != state.clock.steps {
            record.hits.clear();
            record.hits_since = state.clock.steps;
        }

        let record = &state.characters.records[id];
        let (own_body, CharacterDesc { mass, gravity_scale, .. }) = (record.body, &record.desc);
        // Its body goes along with a platform, so that it is no obstacle to what else rides there.
        let velocity = state.riding_velocity(record) + record.shove.way / dt;
        if let Some(Footing { ground, collider, .. }) = record.footing {
            let id = state.colliders[collider].body;
            let body = &state.bodies.records[id];
            if body.kind == BodyKind::Dynamic {
                let mass = mass.min(MOST_WEIGHT * body.mass.mass);
                let weight = state.desc.gravity * gravity_scale * mass;
                let torque = (ground.point - body.center_of_mass()).cross(weight);
                self.add_substep_load(id, weight, torque);
            }
        }
        if self.state.bodies.records[own_body].linear_velocity != velocity {
            self.send_velocity(own_body, velocity, Vec3::ZERO)?;
        }
        self.push_bodies(id, dt)
    }

    /// Speeds up what the character ran into, at most to its own speed and with its force.
    fn push_bodies(&mut self, id: CharacterId, dt: f32) -> Result<()> {
        let record = &mut self.state.characters.records[id];
        let carried = record.footing.map_or(record.desc.air_velocity, |on| on.ground.velocity);
        let velocity = record.desc.desired_velocity + carried;
        let (pushes, push_force) = (std::mem::take(&mut record.pushes), record.desc.push_force);
        for &Push { body: id, point, direction } in &pushes {
            let (bodies, world) = (&self.state.bodies.records, &self.state.desc);
            let Some(body) = bodies.contains(id).then(|| &bodies[id]) else { continue };
            let moment = (point - body.center_of_mass()).cross(direction);
            let response = body.linear_response(direction, world).dot(direction)
                + body.angular_response(moment, world).dot(moment);
            let lag = (velocity - body.velocity_at(point)).dot(direction);
            let force = (lag / (response * dt)).min(push_force / pushes.len() as f32);
            if response > 0.0 && force > 0.0 {
                self.wake_body(id)?;
                self.add_substep_load(id, direction * force, moment * force);
            }
        }
        let record = &mut self.state.characters.records[id];
        record.pushes = pushes;
        record.pushes.clear();
        Ok(())
    }

    /// After the engine has stepped: moves the character.
    pub(super) fn move_character(&mut self, id: CharacterId, dt: f32) -> Result<()> {
        let shove = std::mem::take(&mut self.state.characters.records[id].shove);
        let (stance, air_velocity) =
            self.with_mover(id, |mover, state, _| travel(mover, state, id, &shove, dt))?;
        let touches = std::mem::take(&mut self.state.characters.touches);

        let footing = stance.ground.and_then(|touch| self.state.footing(&touch));
        let record = &mut self.state.characters.records[id];
        record.velocity = (stance.feet - record.desc.position) / dt;
        (record.desc.position, record.desc.air_velocity) = (stance.feet, air_velocity);
        record.footing = footing;
        touches.iter().for_each(|touch| self.state.note_touch(id, touch));
        self.state.characters.touches = touches;
        self.place_body(id)
    }

    /// Puts the hidden body where the character is.
    fn place_body(&mut self, id: CharacterId) -> Result<()> {
        let CharacterRecord { ref desc, body, velocity, .. } = self.state.characters.records[id];
        let pose = core_pose(desc, desc.position);
        if pose == self.state.bodies.records[body].pose {
            return Ok(());
        }
        if desc.position.abs().max(pose.position.abs()).max_element() > self.state.desc.extent {
            return self.expel_character(id);
        }
        if velocity.length() > RESTING_SPEED {
            self.wake_near_body(body)?;
        }
        self.send(body, &BodyChange::Pose(pose))?;
        self.state.bodies.records[body].pose = pose;
        self.state.sensors.mark(body);
        Ok(())
    }

    pub(super) fn expel_character(&mut self, id: CharacterId) -> Result<()> {
        let record = &mut self.state.characters.records[id];
        (record.desc.enabled, record.desc.air_velocity) = (false, Vec3::ZERO);
        (record.footing, record.velocity, record.shove) = (None, Vec3::ZERO, Shove::default());
        let left = Departure { character: Some(id), ..Departure::with(record.desc.user_data) };
        let body = record.body;
        self.state.events.push(Event::LeftWorld(left));
        self.set_body_enabled(body, false)
    }

    /// Runs `ask` with the queries of a character.
    pub(super) fn probe_character<T>(
        &self,
        id: CharacterId,
        ask: impl FnOnce(Probe<'_>) -> T,
    ) -> T {
        let CharacterRecord { desc, shapes, body, .. } = &self.state.characters.records[id];
        let around = &Around::new(&self.state, desc, *body);
        ask(Probe { backend: self.backend.get(), around, desc, shapes, pressing: &[] })
    }

    /// Runs `work` with a character's mover. What that meets is left in the area's `touches`.
    fn with_mover<T>(
        &mut self,
        id: CharacterId,
        work: impl FnOnce(&mut Mover<'_>, &State, &CharacterRecord) -> T,
    ) -> T {
        let mut touches = std::mem::take(&mut self.state.characters.touches);
        touches.clear();
        let (state, record) = (&self.state, &self.state.characters.records[id]);
        let mover = &mut Mover {
            backend: self.backend.get_mut(),
            around: &Around::new(state, &record.desc, record.body),
            desc: &record.desc,
            shapes: &record.shapes,
            uses_controller: !state.desc.corrections,
            pressing: SmallVec::new(),
            touches: &mut touches,
        };
        let result = work(mover, state, record);
        self.state.characters.touches = touches;
        result
    }

    /// Finds what a character that was put somewhere stands on, without moving it.
    pub(super) fn find_footing(&mut self, id: CharacterId) -> Result<()> {
        let below = self.with_mover(id, |mover, _, record| mover.stand(record.desc.position))?;
        let desc = &self.state.characters.records[id].desc;
        let footing = match below {
            Below::Ground(_, touch) if desc.enabled => self.state.footing(&touch),
            _ => None,
        };
        let stays = |footing: &Footing| {
            let leaving = desc.air_velocity - footing.ground.velocity;
            desc.air_velocity == Vec3::ZERO || leaving.dot(desc.up) <= 0.0
        };
        let footing = footing.filter(stays);
        let record = &mut self.state.characters.records[id];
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
    state: &State,
    id: CharacterId,
    shove: &Shove,
    dt: f32,
) -> Result<(Stance, Vec3)> {
    let record = &state.characters.records[id];
    let CharacterDesc { position, up, desired_velocity, air_velocity, gravity_scale, .. } =
        record.desc;
    let (mut feet, mut belt, mut ground) = (position, Vec3::ZERO, None);
    // The ground may have left the world during the substep.
    let footing = record.footing.and_then(|before| Some((before, state.renewed(&before)?)));
    if let Some((before, now)) = &footing {
        let slot = collider_slot(now.collider);
        let mut point = before.ground.point;
        if now.body_pose != before.body_pose && now.ground.target.body().is_some() {
            let carry = |point| {
                now.body_pose.transform_point(before.body_pose.inverse_transform_point(point))
            };
            feet = mover.slide(feet, carry(feet) - feet, &[state.colliders[now.collider].body])?;
            point = carry(point);
        }
        belt = state.belt_velocity(now.collider, now.ground.normal);
        ground = Some(RawTouch::new(slot, point, now.ground.normal));
    }
    let carried = feet;
    mover.touches.extend(&shove.touches);
    let feet = mover.slide(carried, shove.way, &shove.bodies)?;
    let mut feet = mover.come_free(feet)?;
    if mover.around.is_in_crowd() {
        feet = mover.leave_crowd(state, id, feet)?;
    }

    if gravity_scale == 0.0 {
        return Ok((mover.fly(feet, (desired_velocity + belt) * dt)?, Vec3::ZERO));
    }
    let walk = (desired_velocity + belt).reject_from_normalized(up);
    if let Some((_, now)) = footing {
        let stance = mover.walk(Stance { feet, ground }, walk * dt)?;
        let left_with = limit_length(now.ground.velocity, 0.999 * CharacterDesc::MAX_SPEED);
        return Ok((stance, if stance.ground.is_some() { Vec3::ZERO } else { left_with }));
    }

    let top_speed = state.desc.max_linear_speed.min(0.999 * CharacterDesc::MAX_SPEED);
    let gravity = state.desc.gravity * gravity_scale;
    let mut velocity = limit_length(air_velocity + gravity * dt, top_speed);
    // The mean velocity gives the same arc at any length of step.
    let mut displacement = (walk + 0.5 * (air_velocity + velocity)) * dt;
    // What a rising lift has pushed it already is part of that way, not an addition to it.
    let (pushed, distance) = (feet - carried).normalize_and_length();
    displacement -= pushed * displacement.dot(pushed).clamp(0.0, distance);
    let stance = mover.fall(feet, displacement, &mut velocity)?;
    Ok((stance, if stance.ground.is_some() { Vec3::ZERO } else { velocity }))
}

impl State {
    /// Whether a character's ground is still there, and has not moved since it was found.
    pub(super) fn has_firm_footing(&self, id: CharacterId) -> bool {
        self.characters.records[id].footing.is_some_and(|footing| {
            self.renewed(&footing).is_some_and(|now| now.body_pose == footing.body_pose)
        })
    }

    /// Notes where a character's ground is as a substep begins.
    pub(super) fn renew_footing(&mut self, id: CharacterId) {
        let footing = self.characters.records[id].footing;
        self.characters.records[id].footing = footing.and_then(|footing| self.renewed(&footing));
    }

    /// The velocity at which a character's hidden body goes along with its ground, in m/s.
    pub(super) fn riding_velocity(&self, record: &CharacterRecord) -> Vec3 {
        let Some(Footing { ground, collider, .. }) = record.footing else { return Vec3::ZERO };
        let (body, up) = (&self.bodies.records[self.colliders[collider].body], record.desc.up);
        let riding = body.velocity_at(ground.point);
        if body.kind != BodyKind::Dynamic {
            return if body.is_visible() { riding } else { Vec3::ZERO };
        }
        // Nothing stops a kinematic body, so it must not follow dynamic ground down.
        let riding = riding - up * riding.dot(up).min(0.0);
        if riding.length() < RESTING_SPEED { Vec3::ZERO } else { riding }
    }

    /// A footing with its body's present pose and velocity, unless its collider is gone.
    fn renewed(&self, footing: &Footing) -> Option<Footing> {
        let Footing { collider, ground, .. } = *footing;
        let is_live = self.colliders.contains(collider)
            && self.bodies.records[self.colliders[collider].body].enabled;
        let touch = RawTouch::new(collider_slot(collider), ground.point, ground.normal);
        is_live.then(|| self.footing(&touch)).flatten()
    }

    /// Records a hit, once for each face, and a push if it is the side of a dynamic body.
    fn note_touch(&mut self, id: CharacterId, touch: &RawTouch) {
        let Some((collider, owner)) = self.colliders.at(touch.collider.0) else { return };
        let (body_id, met) = (owner.body, self.participant(collider));
        let record = &mut self.characters.records[id];
        let up = record.desc.up;
        let is_wall = touch.normal.dot(up).abs() < record.desc.max_slope.cos() - 1e-3;

        let is_known =
            |hit: &CharacterHit| hit.target == met.target && hit.normal.dot(touch.normal) > 0.99;
        // Whether an engine reports the ground that a capsule glides over is a matter of rounding.
        let is_underfoot = !is_wall && touch.normal.dot(up) > 0.0;
        if !is_underfoot && !record.hits.iter().any(is_known) {
            record.hits.push(CharacterHit {
                target: met.target,
                user_data: met.user_data,
                collider_user_data: met.collider_user_data,
                point: touch.point,
                normal: touch.normal,
            });
        }

        let body = &self.bodies.records[body_id];
        if is_wall && body.is_simulated() && record.pushes.iter().all(|push| push.body != body_id) {
            // Engines differ in where on a capsule's side they put the touch, so the push is level
            // with the centre of mass: it turns a door, and topples no crate.
            let point = touch.point + up * (body.center_of_mass() - touch.point).dot(up);
            let direction = -touch.normal.reject_from_normalized(up).normalize_or_zero();
            record.pushes.push(Push { body: body_id, point, direction });
        }
    }
}
