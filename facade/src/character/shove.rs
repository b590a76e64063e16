//! Kinematic bodies that run into characters.
//!
//! Nothing stops such a body, so the character must give way. How far is worked out before the
//! engine steps, by sliding the capsule against the body in that body's own frame, which no speed
//! or thinness defeats. The character's hidden body then makes that move during the step, and so
//! pushes dynamic bodies out of the way.

use glam::{Quat, Vec3};
use smallvec::SmallVec;

use super::Characters;
use super::probe::{Probe, core_pose, keep_deepest, skin};
use super::slide::{Slide, Slopes};
use super::surroundings::character_at;
use crate::backend::RawTouch;
use crate::rigid::{BodyRecord, Owner, Rigid, RigidState};
use crate::{BodyId, BodyKind, Bounds, CharacterId, Result};

/// The most characters to which one push is passed on.
const LONGEST_QUEUE: usize = 32;

/// How a character gives way in the present substep.
#[derive(Clone, Debug, Default)]
pub(super) struct Shove {
    /// In metres, beyond what its ground carries it.
    pub(super) way: Vec3,
    /// The bodies that it gives way to. They may end the substep beyond its old place.
    pub(super) bodies: SmallVec<[BodyId; 2]>,
    /// Where it meets each of them.
    pub(super) touches: SmallVec<[RawTouch; 2]>,
}

/// The kinematic bodies that move in a substep, each with bounds around all of its way.
#[derive(Clone, Debug, Default)]
pub(super) struct Pushers(Vec<(BodyId, Bounds)>);

impl Pushers {
    fn gather(&mut self, state: &RigidState, dt: f32) {
        let bodies = state.bodies().awake().iter().filter_map(|slot| state.bodies().at(slot));
        let moving = bodies.filter(|(_, body)| {
            body.kind == BodyKind::Kinematic && body.owner == Owner::Game && body.is_moving()
        });
        self.0.clear();
        self.0.extend(moving.filter_map(|(id, body)| {
            let parts = body.colliders.iter().map(|&collider| state.collider_bounds(collider));
            let bounds = parts.reduce(|all, part| all.union(&part))?;
            let arm =
                bounds.half_extents().length() + bounds.center().distance(body.center_of_mass());
            let speed = body.linear_velocity.length() + body.angular_velocity.length() * arm;
            Some((id, bounds.grown(speed * dt)))
        }));
    }
}

impl Characters {
    /// Works out every character's [`Shove`] for a substep of `dt` seconds.
    pub(super) fn plan_shoves(&mut self, rigid: &Rigid, dt: f32) -> Result<()> {
        if self.records.is_empty() {
            return Ok(());
        }
        let mut pushers = std::mem::take(&mut self.pushers);
        pushers.gather(rigid, dt);
        let mut touches = std::mem::take(&mut self.touches);
        let result = self.for_each(|all, id| {
            let record = &all.records[id];
            let ground = record.footing.map(|footing| rigid.colliders()[footing.collider].body);
            let riding = record.riding_velocity(rigid) * dt;
            let reach = skin(&record.desc) + riding.length();
            let reach = rigid.collider_bounds(record.collider).grown(reach);
            for &(body, _) in pushers.0.iter().filter(|(_, bounds)| bounds.intersects(&reach)) {
                if Some(body) != ground {
                    all.give_way(rigid, id, body, riding, dt, &mut touches)?;
                }
            }
            Ok(())
        });
        (self.pushers, self.touches) = (pushers, touches);
        result
    }

    /// Has a character, which its ground carries by `riding` metres, give way to one body.
    fn give_way(
        &mut self,
        rigid: &Rigid,
        id: CharacterId,
        body: BodyId,
        riding: Vec3,
        dt: f32,
        touches: &mut Vec<RawTouch>,
    ) -> Result<()> {
        let way = riding + self.records[id].shove.way;
        let found = self.probe(rigid, id, |probe| {
            push_from(probe, (body, &rigid.bodies()[body]), way, dt, touches)
        })?;
        let Some((push, touch)) = found else { return Ok(()) };
        let shove = &mut self.records[id].shove;
        shove.bodies.push(body);
        shove.touches.push(touch);

        let mut queue = SmallVec::<[_; LONGEST_QUEUE]>::from_slice(&[(id, shove.way + push)]);
        for next in 0..LONGEST_QUEUE {
            let Some(&(id, wanted)) = queue.get(next) else { break };
            let way = self.room_for(rigid, id, wanted, touches)?;
            self.records[id].shove.way = way;
            for (other, push) in self.characters_in_the_way(rigid, id, way, touches)? {
                if queue.len() < LONGEST_QUEUE && queue.iter().all(|&(known, _)| known != other) {
                    // It may be making way already.
                    let own = self.records[other].shove.way;
                    let (normal, depth) = push.normalize_and_length();
                    queue.push((other, own + normal * (depth - own.dot(normal)).max(0.0)));
                }
            }
        }
        Ok(())
    }

    /// How a character that is pushed by `push` metres gets along what will not yield to it.
    pub(super) fn room_for(
        &self,
        rigid: &Rigid,
        id: CharacterId,
        push: Vec3,
        touches: &mut Vec<RawTouch>,
    ) -> Result<Vec3> {
        let pushers = &self.records[id].shove.bodies;
        self.probe(rigid, id, |probe| {
            let (feet, around) = (probe.desc.position, probe.around);
            let is_firm = |slot| {
                around.blocks_except(slot, feet, pushers)
                    && !around.is_dynamic(slot)
                    && character_at(rigid, slot).is_none()
            };
            Ok(Slide::new(probe, &is_firm, touches).ahead_of(feet, push)? - feet)
        })
    }

    /// The characters that one which moves by `way` runs into, and how far it pushes each.
    pub(super) fn characters_in_the_way(
        &self,
        rigid: &Rigid,
        id: CharacterId,
        way: Vec3,
        touches: &mut Vec<RawTouch>,
    ) -> Result<SmallVec<[(CharacterId, Vec3); 4]>> {
        touches.clear();
        let lost = self.probe(rigid, id, |probe| {
            let feet = probe.desc.position;
            let accepts =
                |slot| probe.around.blocks(slot, feet) && character_at(rigid, slot).is_some();
            let end = Slide::new(probe, &accepts, touches).by(feet, way, Slopes::Deflect);
            end.map(|end| feet + way - end)
        })?;
        let pushes = touches.iter().filter_map(|touch| {
            let push = touch.normal * lost.dot(touch.normal).min(0.0);
            Some((character_at(rigid, touch.collider)?, push))
        });
        Ok(pushes.collect())
    }
}

/// How far a body pushes a capsule that moves by `way` in the next `dt` seconds, and where they meet.
pub(super) fn push_from(
    probe: Probe<'_>,
    (id, body): (BodyId, &BodyRecord),
    way: Vec3,
    dt: f32,
    touches: &mut Vec<RawTouch>,
) -> Result<Option<(Vec3, RawTouch)>> {
    let (feet, around) = (probe.desc.position, probe.around);
    let (turn, travel) =
        (Quat::from_scaled_axis(body.angular_velocity * dt), body.linear_velocity * dt);
    let arm = core_pose(probe.desc, feet).position - body.center_of_mass();
    let relative = turn.inverse() * (arm + way - travel) - arm;

    touches.clear();
    let accepts = |slot| around.body_of(slot) == Some(id) && around.blocks(slot, feet);
    let end = Slide::new(probe, &accepts, touches).by(feet, relative, Slopes::Deflect)?;
    let Some(touch) = touches.last() else { return Ok(None) };
    let mut push = end - feet - relative;

    // A slide goes no deeper into what it began inside. The character also has to get out again.
    let mut left = None;
    probe.overlaps(&probe.shapes.capsule, end, &accepts, &mut |it| keep_deepest(&mut left, it))?;
    if let Some(left) = left.filter(|left| left.depth > 2.0 * probe.slop(feet)) {
        push += left.normal * left.depth.min(skin(probe.desc).max(push.length()));
    }
    let point = body.center_of_mass() + travel + turn * (touch.point - body.center_of_mass());
    Ok(Some((turn * push, RawTouch::new(touch.collider, point, turn * touch.normal))))
}
