//! Opening a snapshot. Everything is made by the calls that a game would use, so stored data passes
//! the same checks; only the ids that those calls return are laid down first.

use anyphys_core::internal::{Id, IdParts};
use anyphys_core::validate;

use super::contents::{Contents, OwnedBody, Pending, Unused};
use super::in_file;
use crate::backend::Backend;
use crate::body::{Drive, Owner, body_slot, limit_length};
use crate::store::Arena;
use crate::world::{Dispatch, default_engine};
use crate::{
    BodyEdit, BodyKind, ColliderId, Engine, Error, Event, Result, Snapshot, World, WorldDesc,
};

impl World {
    /// Opens a snapshot on an engine, which need not be the one that it came from; `None` is the
    /// one that [`new`](Self::new) takes. Every id of the source world is valid in the new one.
    ///
    /// If the engine lacks something that the snapshot holds, the error lists all of it.
    pub fn from_snapshot(engine: impl Into<Option<Engine>>, snapshot: &Snapshot) -> Result<Self> {
        let engine = engine.into().map_or_else(default_engine, Ok)?;
        Self::open(snapshot, |desc| Dispatch::new(engine, desc))
    }

    /// Opens a snapshot on a third party's backend, which `create` makes from the checked settings.
    pub fn from_snapshot_with_backend(
        snapshot: &Snapshot,
        create: impl FnOnce(&WorldDesc) -> Result<Box<dyn Backend>>,
    ) -> Result<Self> {
        Self::open(snapshot, |desc| create(desc).map(Dispatch::Custom))
    }

    fn open(
        snapshot: &Snapshot,
        create: impl FnOnce(&WorldDesc) -> Result<Dispatch>,
    ) -> Result<Self> {
        let contents = &*snapshot.contents;
        // What is required is checked below, together with all else that is needed.
        let mut settings = contents.settings.clone();
        let required = std::mem::take(&mut settings.required);
        let opened =
            at("settings", Self::assemble(settings, contents.tag % IdParts::WORLDS, create));
        let filled = opened.and_then(|mut world| {
            world.require_all(&contents.capabilities())?;
            world.state.desc.required = required;
            at("unused", world.lay_down_ids(contents))?;
            world.create_objects(contents)?;
            world.resume(contents)?;
            Ok(world)
        });
        filled.map_err(|error| match &snapshot.file {
            Some(file) => in_file(error, file),
            None => error,
        })
    }

    fn lay_down_ids(&mut self, contents: &Contents) -> Result<()> {
        fn lay<I: Id, T>(
            arena: &mut Arena<I, T>,
            live: impl Iterator<Item = I>,
            unused: &Unused<I>,
        ) -> Result<()> {
            let ids: Vec<_> = live.chain(unused.next.iter().copied()).collect();
            *arena = Arena::handing_out(arena.world(), &ids, &unused.retired)?;
            Ok(())
        }

        let (state, unused) = (&mut self.state, &contents.unused);
        let bodies = || {
            let owned = contents.owned_bodies().map(|body| (body.id, &body.colliders));
            contents.bodies.iter().map(|body| (body.id, &body.colliders)).chain(owned)
        };
        lay(&mut state.bodies.records, bodies().map(|(id, _)| id), &unused.bodies)?;
        lay(&mut state.colliders, bodies().flat_map(|(_, ids)| ids).copied(), &unused.colliders)?;
        let ids = contents.articulations.iter().map(|stored| stored.id);
        lay(&mut state.articulations.records, ids, &unused.articulations)?;
        let ids = contents.characters.iter().map(|stored| stored.id);
        lay(&mut state.characters.records, ids, &unused.characters)?;
        lay(
            &mut state.joints.records,
            contents.joints.iter().map(|stored| stored.id),
            &unused.joints,
        )?;
        let ids = contents.vehicles.iter().map(|stored| stored.id);
        lay(&mut state.vehicles.records, ids, &unused.vehicles)?;
        let ids = contents.soft_bodies.iter().map(|stored| stored.id);
        lay(&mut state.soft_bodies.records, ids, &unused.soft_bodies)
    }

    fn create_objects(&mut self, contents: &Contents) -> Result<()> {
        let mut descs = Vec::with_capacity(contents.bodies.len());
        each("bodies", &contents.bodies, |body| {
            let count = body.colliders.len();
            validate::require(
                "colliders.len()",
                count,
                count == body.desc.colliders.len(),
                "that of `desc`",
            )?;
            descs.push(self.checked_body(body.desc.clone())?);
            Ok(())
        })?;
        at(
            "bodies",
            self.create_owned_bodies(descs, Owner::Game, |engine, specs| {
                engine.create_bodies(specs)
            }),
        )?;
        each("articulations", &contents.articulations, |stored| {
            let id = self.add_articulation(stored.desc.clone(), true)?;
            self.check_owned(&stored.bodies, Owner::Articulation(id))
        })?;
        each("characters", &contents.characters, |stored| {
            let id = self.create_character(stored.desc.clone())?;
            self.check_owned(&stored.bodies, Owner::Character(id))
        })?;
        each("joints", &contents.joints, |stored| {
            self.create_joint(stored.desc.clone()).map(drop)
        })?;
        each("vehicles", &contents.vehicles, |stored| {
            self.create_vehicle(stored.desc.clone()).map(drop)
        })?;
        each("softBodies", &contents.soft_bodies, |stored| {
            self.create_soft_body(stored.desc.clone()).map(drop)
        })?;
        each("ignoredPairs", &contents.ignored_pairs, |&[first, second]| {
            self.set_pair_ignored(first, second, true)
        })
    }

    fn check_owned(&self, bodies: &[OwnedBody], owner: Owner) -> Result<()> {
        for stored in bodies {
            let body = self.state.bodies.records.get(stored.id)?;
            let matches = body.owner == owner && body.colliders[..] == stored.colliders[..];
            validate::require("bodies", stored.id, matches, "the bodies that `desc` creates")?;
        }
        Ok(())
    }

    /// Puts back what lies between two steps: sleep, touching pairs, loads and waiting events.
    fn resume(&mut self, contents: &Contents) -> Result<()> {
        // Joints and the like woke their bodies when they were made.
        let owned = contents.owned_bodies().map(|body| (body.id, body.sleeping));
        for (id, sleeping) in
            contents.bodies.iter().map(|body| (body.id, body.desc.sleeping)).chain(owned)
        {
            let body = &self.state.bodies.records[id];
            if sleeping && !body.sleeping && body.engine_options(self.desc()).can_sleep {
                self.edit_body(id, BodyEdit::SetSleeping(true))?;
            }
        }
        each("contacts", &contents.contacts, |stored| {
            self.check_pair(stored.colliders)?;
            self.state.adopt_contact(
                stored.colliders,
                stored.contact.clone(),
                stored.force,
                stored.announced,
            )
        })?;
        each("visits", &contents.visits, |&pair| {
            self.check_pair(pair)?;
            self.state.set_visit(pair, true);
            self.state.sensors.mark(self.state.colliders[pair[0]].body);
            Ok(())
        })?;
        self.state.events.waiting.clear();
        self.state.bodies.sleep_changed.clear();
        each("pending", &contents.pending, |pending| self.resume_pending(pending))?;
        at("clock", validate::in_range("carried", contents.clock.carried, 0.0..=0.001))?;
        self.state.clock = contents.clock;
        Ok(())
    }

    fn check_pair(&self, pair: [ColliderId; 2]) -> Result<()> {
        let bodies =
            [self.state.colliders.get(pair[0])?.body, self.state.colliders.get(pair[1])?.body];
        let enabled = bodies.iter().all(|&body| self.state.bodies.records[body].enabled);
        validate::require(
            "colliders[1]",
            pair[1],
            enabled && bodies[0] != bodies[1],
            "on another body, with both enabled",
        )
        .map(drop)
    }

    fn resume_pending(&mut self, pending: &Pending) -> Result<()> {
        match *pending {
            Pending::Load { body, force, torque } => {
                // A sum of loads may be beyond what one call takes, and no engine gets that much.
                let [force, torque] =
                    [force, torque].map(|load| limit_length(load, validate::MAX_MAGNITUDE));
                let mut body = self.body_mut(body)?;
                body.apply_force(force)?;
                body.apply_torque(torque)?;
            }
            Pending::Target { body, pose } => self.body_mut(body)?.set_target(pose)?,
            Pending::Stop(body) => {
                let view = self.body(body)?;
                validate::require("body", body, view.kind() == BodyKind::Kinematic, "kinematic")?;
                self.state.bodies.drives.insert(body_slot(body), Drive::Arrived);
            }
            Pending::SleepChanged(body) => {
                self.body(body)?;
                self.state.bodies.sleep_changed.set(body.index(), true);
            }
            Pending::ContactEnded(end) => self.state.events.push(Event::ContactEnded(end)),
            Pending::SensorExited(visit) => self.state.events.push(Event::SensorExited(visit)),
            Pending::Stride(id, ref stride) => self.state.characters.resume(id, stride)?,
            Pending::Treads(id, ref treads) => self.state.vehicles.resume(id, treads)?,
            Pending::SoftForces(id, ref forces) => self.state.soft_bodies.resume(id, forces)?,
        }
        Ok(())
    }
}

/// Names the place in the snapshot, in an error that is the data's fault.
fn at<T>(place: impl std::fmt::Display, result: Result<T>) -> Result<T> {
    result.map_err(|error| match error {
        Error::Unsupported { .. } | Error::EngineNotBuilt { .. } | Error::EngineFailed { .. } => {
            error
        }
        _ => Error::bad_data(None, Some(place.to_string()), error),
    })
}

fn each<T>(name: &str, items: &[T], mut open: impl FnMut(&T) -> Result<()>) -> Result<()> {
    items
        .iter()
        .enumerate()
        .try_for_each(|(index, item)| at(format_args!("{name}[{index}]"), open(item)))
}
