//! Opening a snapshot. Everything is made by the calls that serve a game, so stored data passes the
//! same checks; only the ids that those calls return are reserved first.

use anyphys_core::internal::IdParts;
use anyphys_core::validate;

use super::contents::{Contents, OwnedBody, Pending, Unused};
use super::in_file;
use crate::areas::Areas;
use crate::articulation::Articulations;
use crate::character::Characters;
use crate::field::Fields;
use crate::rigid::{Owner, Rigid, limit_length};
use crate::store::IdOrder;
use crate::terrain::Terrains;
use crate::vehicle::Vehicles;
use crate::water::Waters;
use crate::{BodyEdit, BodyId, Error, Event, Result, Snapshot, WorldDesc};

impl Snapshot {
    /// The rigid bodies and the areas of its world. `empty` makes the former from settings and a tag.
    pub(crate) fn open(
        &self,
        empty: impl FnOnce(WorldDesc, u16) -> Result<Rigid>,
    ) -> Result<(Rigid, Areas)> {
        let tag = self.contents.tag % IdParts::WORLDS;
        // What is required is checked later, together with all else that is needed.
        let mut settings = self.contents.settings.clone();
        settings.required.clear();
        let opened = at("settings", empty(settings, tag))
            .and_then(|rigid| Opening { rigid, areas: Areas::new(tag) }.fill(&self.contents));
        opened.map_err(|error| match &self.file {
            Some(file) => in_file(error, file),
            None => error,
        })
    }
}

/// The parts of a world while a snapshot fills them.
struct Opening {
    rigid: Rigid,
    areas: Areas,
}

impl Opening {
    fn fill(mut self, contents: &Contents) -> Result<(Rigid, Areas)> {
        self.rigid.require_all(&contents.capabilities())?;
        self.rigid.resume_required(contents.settings.required.clone());
        at("unused", self.reserve_ids(contents))?;
        self.create_objects(contents)?;
        self.resume(contents)?;
        Ok((self.rigid, self.areas))
    }

    fn reserve_ids(&mut self, contents: &Contents) -> Result<()> {
        fn order<I: Copy>(live: impl Iterator<Item = I>, unused: &Unused<I>) -> IdOrder<I> {
            IdOrder {
                ids: live.chain(unused.next.iter().copied()).collect(),
                retired: unused.retired.clone(),
            }
        }

        let (areas, unused) = (&mut self.areas, &contents.unused);
        let bodies = || {
            let owned = contents.owned_bodies().map(|body| (body.id, &body.colliders));
            contents.bodies.iter().map(|body| (body.id, &body.colliders)).chain(owned)
        };
        self.rigid.reserve_ids(
            &order(bodies().map(|(id, _)| id), &unused.bodies),
            &order(bodies().flat_map(|(_, ids)| ids).copied(), &unused.colliders),
        )?;
        let ids = contents.articulations.iter().map(|stored| stored.id);
        areas.articulations.reserve_ids(&order(ids, &unused.articulations))?;
        let ids = contents.characters.iter().map(|stored| stored.id);
        areas.characters.reserve_ids(&order(ids, &unused.characters))?;
        let ids = contents.joints.iter().map(|stored| stored.id);
        areas.joints.reserve_ids(&order(ids, &unused.joints))?;
        let ids = contents.vehicles.iter().map(|stored| stored.id);
        areas.vehicles.reserve_ids(&order(ids, &unused.vehicles))?;
        let ids = contents.fields.iter().map(|stored| stored.id);
        areas.fields.reserve_ids(&order(ids, &unused.fields))?;
        let ids = contents.waters.iter().map(|stored| stored.id);
        areas.waters.reserve_ids(&order(ids, &unused.waters))?;
        let ids = contents.terrains.iter().map(|stored| stored.id);
        areas.terrains.reserve_ids(&order(ids, &unused.terrains))?;
        let ids = contents.soft_bodies.iter().map(|stored| stored.id);
        areas.soft_bodies.reserve_ids(&order(ids, &unused.soft_bodies))
    }

    fn create_objects(&mut self, contents: &Contents) -> Result<()> {
        let Self { rigid, areas } = self;
        let mut descs = Vec::with_capacity(contents.bodies.len());
        each("bodies", &contents.bodies, |body| {
            let count = body.colliders.len();
            let matches = count == body.desc.colliders.len();
            validate::require("colliders.len()", count, matches, "that of `desc`")?;
            descs.push(rigid.checked_body(body.desc.clone())?);
            Ok(())
        })?;
        at("bodies", rigid.create_checked_bodies(areas, descs))?;
        each("terrains", &contents.terrains, |stored| {
            let id = areas.with(|area: &mut Terrains, others| {
                area.create(rigid, others, stored.desc.clone())
            })?;
            let count = stored.bodies.len();
            validate::require(
                "bodies.len()",
                count,
                count == areas.terrains.bodies(id).count(),
                "that which `desc` creates",
            )?;
            check_owned(rigid, &stored.bodies, Owner::Terrain(id))
        })?;
        each("articulations", &contents.articulations, |stored| {
            let id = areas.with(|area: &mut Articulations, others| {
                area.create(rigid, others, stored.desc.clone(), true)
            })?;
            check_owned(rigid, &stored.bodies, Owner::Articulation(id))
        })?;
        each("characters", &contents.characters, |stored| {
            let id = areas.with(|area: &mut Characters, others| {
                area.create(rigid, others, stored.desc.clone())
            })?;
            check_owned(rigid, &stored.bodies, Owner::Character(id))
        })?;
        each("fields", &contents.fields, |stored| {
            areas
                .with(|area: &mut Fields, others| area.create(rigid, others, stored.desc.clone()))
                .map(drop)
        })?;
        each("waters", &contents.waters, |stored| {
            areas
                .with(|area: &mut Waters, others| area.create(rigid, others, stored.desc.clone()))
                .map(drop)
        })?;
        each("joints", &contents.joints, |stored| {
            areas.joints.create(rigid, stored.desc.clone()).map(drop)
        })?;
        each("vehicles", &contents.vehicles, |stored| {
            areas
                .with(|area: &mut Vehicles, others| area.create(rigid, others, stored.desc.clone()))
                .map(drop)
        })?;
        each("softBodies", &contents.soft_bodies, |stored| {
            areas.soft_bodies.create(rigid, stored.desc.clone()).map(drop)
        })?;
        each("ignoredPairs", &contents.ignored_pairs, |&[first, second]| {
            rigid.ignore_pair(first, second, true)
        })
    }

    /// Puts back what lies between two steps: sleep, touching pairs, loads and waiting events.
    fn resume(&mut self, contents: &Contents) -> Result<()> {
        let Self { rigid, areas } = self;
        // Joints and the like woke their bodies when they were made.
        let owned = contents.owned_bodies().map(|body| (body.id, body.sleeping));
        for (id, sleeping) in
            contents.bodies.iter().map(|body| (body.id, body.desc.sleeping)).chain(owned)
        {
            let body = &rigid.bodies()[id];
            if sleeping && !body.sleeping && body.engine_options(rigid.desc()).can_sleep {
                rigid.edit_body(areas, id, BodyEdit::SetSleeping(true))?;
            }
        }
        each("contacts", &contents.contacts, |stored| {
            rigid.resume_contact(
                stored.colliders,
                stored.contact.clone(),
                stored.force,
                stored.announced,
            )
        })?;
        each("visits", &contents.visits, |&pair| rigid.resume_visit(pair))?;
        rigid.clear_events();
        each("pending", &contents.pending, |pending| self.resume_pending(pending))?;
        at("clock", self.rigid.resume_clock(contents.clock))
    }

    fn resume_pending(&mut self, pending: &Pending) -> Result<()> {
        match *pending {
            Pending::Load { body, force, torque } => {
                // A sum of loads may be beyond what one call takes, and no engine gets that much.
                let [force, torque] =
                    [force, torque].map(|load| limit_length(load, validate::MAX_MAGNITUDE));
                self.edit_body(body, BodyEdit::ApplyForce(force))?;
                self.edit_body(body, BodyEdit::ApplyTorque(torque))?;
            }
            Pending::Target { body, pose } => self.edit_body(body, BodyEdit::SetTarget(pose))?,
            Pending::Kick { body, impulse, turning } => {
                self.rigid.body(body)?;
                let kick =
                    [validate::vector("impulse", impulse)?, validate::vector("turning", turning)?];
                self.areas.fields.kick(body, kick[0], kick[1]);
            }
            Pending::Stop(body) => self.rigid.resume_arrival(body)?,
            Pending::SleepChanged(body) => self.rigid.resume_sleep_change(body)?,
            Pending::ContactEnded(end) => self.rigid.push_event(Event::ContactEnded(end)),
            Pending::SensorExited(visit) => self.rigid.push_event(Event::SensorExited(visit)),
            Pending::Stride(id, ref stride) => self.areas.characters.resume(id, stride)?,
            Pending::Treads(id, ref treads) => self.areas.vehicles.resume(id, treads)?,
            Pending::SoftForces(id, ref forces) => self.areas.soft_bodies.resume(id, forces)?,
        }
        Ok(())
    }

    fn edit_body(&mut self, id: BodyId, edit: BodyEdit) -> Result<()> {
        self.rigid.body(id)?;
        self.rigid.edit_visible_body(&mut self.areas, id, edit)
    }
}

fn check_owned(rigid: &Rigid, bodies: &[OwnedBody], owner: Owner) -> Result<()> {
    for stored in bodies {
        let body = rigid.bodies().get(stored.id)?;
        let matches = body.owner == owner && body.colliders[..] == stored.colliders[..];
        validate::require("bodies", stored.id, matches, "the bodies that `desc` creates")?;
    }
    Ok(())
}

/// Names the place in the snapshot, in an error that is the data's fault.
#[expect(clippy::wildcard_enum_match_arm, reason = "other errors pass unchanged")]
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
