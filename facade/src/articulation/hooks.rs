//! The part that articulations take in what a world does.

use anyphys_core::internal::SharedSlotMap;
use glam::Vec3;

use super::desc::{MAX_POSITION, MAX_SPEED};
use super::{ArticulationRecord, Articulations, Link, Tree};
use crate::backend::BodySlot;
use crate::extension::{Extension, Others};
use crate::hash::StateHasher;
use crate::joint::{draw_frames, wrap};
use crate::rigid::{Notice, Observer, Owner, Rigid, body_slot};
use crate::store::{Arena, SlotSet};
use crate::{
    BodyId, Capability, DebugLine, DebugOptions, Departure, Event, LinkJoint, Result, Support,
};

impl Extension for Articulations {
    fn new(tag: u16) -> Self {
        Self { records: Arena::new(tag), link_of: SharedSlotMap::default(), active: Vec::new() }
    }

    fn support(capability: Capability, native: &dyn Fn(Capability) -> Support) -> Option<Support> {
        let stands_in = capability == Capability::Articulations
            && !native(capability).is_usable()
            && native(Capability::JointMotors).is_usable();
        stands_in.then_some(Support::emulated(
            "The links are bodies on ordinary joints, which give a little under a heavy load.",
        ))
    }

    fn validate(&self, rigid: &Rigid) {
        self.records.validate();
        let mut links = 0;
        for (id, ArticulationRecord { bodies, tree, joints, enabled, .. }) in self.records.iter() {
            let lengths =
                [bodies.len() - 1, tree.positions.len(), tree.velocities.len(), joints.len()];
            assert_eq!(lengths, [tree.links.len(); 4], "the lists of {id:?} differ in length");
            for &body in bodies {
                let found = rigid.bodies().get(body).map(|body| (body.owner, body.enabled)).ok();
                assert_eq!(found, Some((Owner::Articulation(id), *enabled)), "{body:?} in {id:?}");
            }
            for (index, data) in joints.iter().enumerate() {
                data.validate(rigid, *enabled);
                assert_eq!(self.link_of.get(body_slot(data.second)), Some(&(id, index)));
            }
            links += joints.len();
        }
        assert_eq!(self.link_of.iter().count(), links, "a removed link is still listed");
    }

    fn hash(&self, hasher: &mut StateHasher) {
        for (id, record) in self.records.iter() {
            let ArticulationRecord {
                tree: Tree { links, positions, velocities, mimics, tendons },
                self_collision,
                enabled,
                // These follow from the tree and the engine.
                bodies: _,
                joints: _,
                loads: _,
                couplings: _,
                emulated: _,
                is_stage_alone: _,
                user_data: _,
            } = record;
            hasher.id(id);
            hasher.value(&(positions, velocities, mimics, tendons, self_collision, enabled));
            for Link { parent, frames, joint } in links {
                hasher.value(&(parent, frames, joint));
            }
        }
    }

    /// Its frames are relative to its bodies.
    fn shift_origin(&mut self, _: &Rigid, _: Vec3) {}

    fn before_substep(&mut self, rigid: &mut Rigid, _: &Others<'_>, dt: f32) -> Result<()> {
        self.list_active(rigid.bodies().awake());
        for index in 0..self.active.len() {
            let (id, link) = self.active[index];
            let (data, bodies) = (&mut self.records[id].joints[link], rigid.bodies());
            let (body, retarget, wake) =
                (data.second, data.needs_new_target(bodies), data.is_at_work(bodies, dt));
            if retarget {
                self.send_link(rigid, id, link, true)?;
            }
            if wake {
                rigid.wake_body(body)?;
            }
        }
        Ok(())
    }

    fn after_substep(&mut self, rigid: &mut Rigid, _: &mut Others<'_>, dt: f32) -> Result<()> {
        self.list_active(rigid.moved());
        for &(id, link) in &self.active {
            self.records[id].measure_link(rigid, link, dt);
        }
        Ok(())
    }

    fn body_escaped(
        &mut self,
        rigid: &mut Rigid,
        others: &mut Others<'_>,
        body: BodyId,
    ) -> Result<()> {
        let Some(id) = rigid.bodies()[body].owner.articulation() else { return Ok(()) };
        let record = &mut self.records[id];
        if record.enabled {
            let root = record.bodies[0];
            let user_data = rigid.bodies()[root].user_data;
            rigid.push_event(Event::LeftWorld(Departure {
                body: Some(root),
                ..Departure::with(user_data)
            }));
            record.tree.velocities.fill(0.0);
        }
        self.set_enabled(rigid, others, id, false)
    }

    fn debug_lines(&self, rigid: &Rigid, options: &DebugOptions, lines: &mut Vec<DebugLine>) {
        let records = self.records.iter().map(|(_, record)| record);
        for record in records.filter(|record| options.joints && record.enabled) {
            record.joints.iter().for_each(|data| draw_frames(data, rigid.bodies(), lines));
        }
    }
}

impl Observer for Articulations {
    fn notify(&mut self, rigid: &mut Rigid, notice: Notice) -> Result<()> {
        let owner = |body: BodyId| rigid.bodies()[body].owner.articulation();
        match notice {
            Notice::Lift(..) | Notice::AirChanged(_) => Ok(()),
            Notice::Detach(body) => {
                let Some(id) = owner(body) else { return Ok(()) };
                for link in 0..self.records[id].joints.len() {
                    if self.records[id].joints[link].bodies().any(|joined| joined == body) {
                        self.send_link(rigid, id, link, false)?;
                    }
                }
                self.send_couplings(rigid, id, false)
            }
            Notice::Attach(body) => match owner(body) {
                Some(id) if self.records[id].enabled => self.send_links(rigid, id),
                _ => Ok(()),
            },
            Notice::Remove(_)
            | Notice::Disturb(_)
            | Notice::WakeWithin(_)
            | Notice::GravityChanged => Ok(()),
        }
    }
}

impl Articulations {
    /// Lists the links whose bodies are in a set.
    fn list_active(&mut self, bodies: &SlotSet) {
        self.active.clear();
        if !self.records.is_empty() {
            self.active.extend(bodies.iter().filter_map(|slot| self.link_of.get(BodySlot(slot))));
        }
    }
}

impl ArticulationRecord {
    /// Reads a link's joint position and speed from its bodies, after a substep of `dt` seconds.
    fn measure_link(&mut self, rigid: &Rigid, index: usize, dt: f32) {
        let (link, data) = (&self.tree.links[index], &mut self.joints[index]);
        if link.joint == LinkJoint::Fixed || !self.enabled {
            return;
        }
        let (mut position, speed) = data.coordinate(rigid.bodies());
        if link.turns() && link.limit().is_none() {
            let expected = self.tree.positions[index] + speed * dt;
            position = expected + wrap(position - expected);
        }
        // A link that is flung out of the world keeps the last place that a snapshot can open.
        let reach = if link.turns() { MAX_POSITION } else { 4.0 * rigid.desc().extent };
        if !(-reach..=reach).contains(&position) || speed.is_nan() {
            return;
        }
        let speed = speed.clamp(-MAX_SPEED, MAX_SPEED);
        data.counted_angle = link.turns().then_some(position);
        (self.tree.positions[index], self.tree.velocities[index]) = (position, speed);
    }
}
