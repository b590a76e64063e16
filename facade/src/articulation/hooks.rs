//! The part that articulations take in what a world does.

use super::desc::{MAX_POSITION, MAX_SPEED};
use super::{ArticulationRecord, Link, Tree};
use crate::backend::BodySlot;
use crate::body::Owner;
use crate::joint::{draw_frames, wrap};
use crate::store::SlotSet;
use crate::world::{Extension, StateHasher};
use crate::{
    ArticulationId, BodyId, Capability, DebugLine, DebugOptions, Departure, Event, LinkJoint,
    Result, Support, World,
};

pub(crate) struct Hooks;

impl Extension for Hooks {
    fn support(
        &self,
        capability: Capability,
        native: &dyn Fn(Capability) -> Support,
    ) -> Option<Support> {
        let stands_in = capability == Capability::Articulations
            && !native(capability).is_usable()
            && native(Capability::JointMotors).is_usable();
        stands_in.then_some(Support::emulated(
            "The links are bodies on ordinary joints, which give a little under a heavy load.",
        ))
    }

    fn before_substep(&self, world: &mut World, dt: f32) -> Result<()> {
        world.for_each_link(
            |world| world.state.bodies.awake(),
            |world, id, link| {
                let (tie, bodies) =
                    (&mut world.state.articulations.records[id].ties[link], &world.state.bodies);
                let (body, steer, wake) =
                    (tie.second, tie.needs_steering(bodies), tie.is_at_work(bodies, dt));
                if steer {
                    world.send_link(id, link, true)?;
                }
                if wake { world.wake_body(body) } else { Ok(()) }
            },
        )
    }

    fn after_substep(&self, world: &mut World, dt: f32) -> Result<()> {
        world.for_each_link(
            |world| &world.scratch.moved,
            |world, id, index| {
                let record = &mut world.state.articulations.records[id];
                let (link, tie) = (&record.tree.links[index], &mut record.ties[index]);
                if link.joint == LinkJoint::Fixed || !record.enabled {
                    return Ok(());
                }
                let (mut position, speed) = tie.coordinate(&world.state.bodies);
                if link.turns() && link.limit().is_none() {
                    let expected = record.tree.positions[index] + speed * dt;
                    position = expected + wrap(position - expected);
                }
                // A link that is flung out of the world keeps the last place that a snapshot can open.
                let reach = if link.turns() { MAX_POSITION } else { 4.0 * world.state.desc.extent };
                if !(-reach..=reach).contains(&position) || speed.is_nan() {
                    return Ok(());
                }
                let speed = speed.clamp(-MAX_SPEED, MAX_SPEED);
                tie.counted_angle = link.turns().then_some(position);
                (record.tree.positions[index], record.tree.velocities[index]) = (position, speed);
                Ok(())
            },
        )
    }

    fn detach_body(&self, world: &mut World, body: BodyId) -> Result<()> {
        let Some(id) = world.owning_articulation(body) else { return Ok(()) };
        for link in 0..world.state.articulations.records[id].ties.len() {
            if world.state.articulations.records[id].ties[link].bodies().any(|tied| tied == body) {
                world.send_link(id, link, false)?;
            }
        }
        world.send_couplings(id, false)
    }

    fn attach_body(&self, world: &mut World, body: BodyId) -> Result<()> {
        match world.owning_articulation(body) {
            Some(id) if world.state.articulations.records[id].enabled => world.send_links(id),
            _ => Ok(()),
        }
    }

    fn body_escaped(&self, world: &mut World, body: BodyId) -> Result<()> {
        let Some(id) = world.owning_articulation(body) else { return Ok(()) };
        let record = &world.state.articulations.records[id];
        if record.enabled {
            let root = record.bodies[0];
            let user_data = world.state.bodies.records[root].user_data;
            world.state.events.push(Event::LeftWorld(Departure {
                body: Some(root),
                ..Departure::with(user_data)
            }));
            world.state.articulations.records[id].tree.velocities.fill(0.0);
        }
        world.set_articulation_enabled(id, false)
    }

    fn hash(&self, world: &World, hasher: &mut StateHasher) {
        for (id, record) in world.state.articulations.records.iter() {
            let ArticulationRecord {
                tree: Tree { links, positions, velocities, mimics, tendons },
                self_collision,
                enabled,
                // These follow from the tree and the engine.
                bodies: _,
                ties: _,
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

    fn debug_lines(&self, world: &World, options: &DebugOptions, lines: &mut Vec<DebugLine>) {
        let records = world.state.articulations.records.iter().map(|(_, record)| record);
        for record in records.filter(|record| options.joints && record.enabled) {
            record.ties.iter().for_each(|tie| draw_frames(tie, &world.state.bodies, lines));
        }
    }
}

impl World {
    fn owning_articulation(&self, body: BodyId) -> Option<ArticulationId> {
        match self.state.bodies.records[body].owner {
            Owner::Articulation(id) => Some(id),
            _ => None,
        }
    }

    /// Visits the links whose bodies are in a set.
    fn for_each_link(
        &mut self,
        bodies: impl Fn(&Self) -> &SlotSet,
        visit: impl Fn(&mut Self, ArticulationId, usize) -> Result<()>,
    ) -> Result<()> {
        if self.state.articulations.records.is_empty() {
            return Ok(());
        }
        let mut active = std::mem::take(&mut self.state.articulations.active);
        let link_of = &self.state.articulations.link_of;
        active.extend(bodies(self).iter().filter_map(|slot| link_of.get(BodySlot(slot))));
        let visited = active.drain(..).try_for_each(|(id, link)| visit(self, id, link));
        self.state.articulations.active = active;
        visited
    }
}
