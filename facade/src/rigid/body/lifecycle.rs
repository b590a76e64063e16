//! Creating and removing bodies, and taking them in and out of the engine.

use glam::Vec3;

use super::{BodyRecord, Owner, body_slot};
use crate::backend::{Backend, BodySlot, BodySpec, ColliderSpec};
use crate::rigid::{AsBackend, ColliderRecord, Notice, Observer, Rigid};
use crate::{BodyDesc, BodyId, BodyKind, Capability, Error, Result};

impl Rigid {
    pub(crate) fn create_body(
        &mut self,
        observer: &mut dyn Observer,
        desc: BodyDesc,
    ) -> Result<BodyId> {
        let desc = self.checked_body(desc)?;
        Ok(self.create_checked_bodies(observer, vec![desc])?[0])
    }

    /// The descriptions as a list, which is cut off where it is too long for any call to take.
    pub(crate) fn collect_bodies(
        &self,
        descs: impl IntoIterator<Item = BodyDesc>,
    ) -> Vec<BodyDesc> {
        descs.into_iter().take(self.state.desc.max_bodies as usize + 1).collect()
    }

    pub(crate) fn create_bodies(
        &mut self,
        observer: &mut dyn Observer,
        mut descs: Vec<BodyDesc>,
    ) -> Result<Vec<BodyId>> {
        for (index, desc) in descs.iter_mut().enumerate() {
            self.check_body(desc).map_err(|error| error.within(format_args!("descs[{index}]")))?;
        }
        self.create_checked_bodies(observer, descs)
    }

    pub(crate) fn remove_bodies(
        &mut self,
        observer: &mut dyn Observer,
        ids: Vec<BodyId>,
    ) -> Result<()> {
        for &id in &ids {
            self.body(id)?;
            self.refuse_on_link(id, "remove a link alone")?;
            self.refuse_on_terrain(id)?;
        }
        let mut sorted = ids.clone();
        sorted.sort_unstable();
        if let Some(twice) = sorted.windows(2).find(|pair| pair[0] == pair[1]) {
            let value = format_args!("a list with {} twice", twice[0]);
            return Err(Error::invalid("ids", value, "distinct"));
        }
        self.remove_owned_bodies(observer, &ids, |backend, slots| backend.remove_bodies(slots))
    }

    pub(super) fn refuse_on_link(&self, id: BodyId, operation: &str) -> Result<()> {
        if !self.state.bodies.records[id].is_link() {
            return Ok(());
        }
        let reason = "it belongs to an articulation; apply forces to it, or use the articulation's \
                      root pose, root velocity and joint-space calls, or `remove_articulation`";
        Err(Error::not_allowed(operation, reason))
    }

    pub(crate) fn refuse_on_terrain(&self, id: BodyId) -> Result<()> {
        if self.body(id)?.owner.terrain().is_none() {
            return Ok(());
        }
        let reason = "it is a piece of a terrain; use `terrain_mut` or `remove_terrain`";
        Err(Error::not_allowed("change the body", reason))
    }

    /// The description in the form that [`create_owned_bodies`](Self::create_owned_bodies) takes.
    pub(crate) fn checked_body(&self, mut desc: BodyDesc) -> Result<BodyDesc> {
        self.check_body(&mut desc).map(|()| desc)
    }

    fn check_body(&self, desc: &mut BodyDesc) -> Result<()> {
        desc.check()?;
        if desc.enabled {
            self.check_inside("position", desc.position)?;
        }
        self.require_options(desc.ccd, desc.gyroscopic)?;
        for (index, collider) in desc.colliders.iter_mut().enumerate() {
            self.check_collider(collider, desc.kind)
                .map_err(|error| error.within(format_args!("colliders[{index}]")))?;
        }
        Ok(())
    }

    pub(super) fn require_options(&self, ccd: bool, gyroscopic: bool) -> Result<()> {
        if ccd {
            self.require(Capability::Ccd)?;
        }
        if gyroscopic {
            self.require(Capability::GyroscopicForce)?;
        }
        Ok(())
    }

    pub(crate) fn create_checked_bodies(
        &mut self,
        observer: &mut dyn Observer,
        descs: Vec<BodyDesc>,
    ) -> Result<Vec<BodyId>> {
        self.create_owned_bodies(observer, descs, Owner::Game, |backend, specs| {
            backend.create_bodies(specs)
        })
    }

    pub(crate) fn check_room_for(&self, bodies: usize) -> Result<()> {
        let limit = self.state.desc.max_bodies;
        if self.state.bodies.records.len() + bodies > limit as usize {
            return Err(Error::limit_reached("max_bodies", limit.into()));
        }
        Ok(())
    }

    /// Creates bodies from checked descriptions, all or none. `create` gives the enabled ones to
    /// the engine.
    pub(crate) fn create_owned_bodies(
        &mut self,
        observer: &mut dyn Observer,
        mut descs: Vec<BodyDesc>,
        owner: Owner,
        create: impl FnOnce(&mut dyn Backend, &[BodySpec<'_>]) -> Result<()>,
    ) -> Result<Vec<BodyId>> {
        self.check_room_for(descs.len())?;
        let had_sleepers = self.state.bodies.sleeping_count() > 0;
        let mut ids = Vec::with_capacity(descs.len());
        let recorded =
            descs.iter_mut().try_for_each(|desc| self.record_body(desc, owner, &mut ids));
        drop(descs);
        if let Err(error) = recorded.and_then(|()| self.give_to_engine(&ids, create)) {
            for &id in ids.iter().rev() {
                self.state.bodies.gravities.set_own(id, None);
                let colliders = self.state.bodies.records.retract(id).map(|body| body.colliders);
                for collider in colliders.into_iter().flatten().rev() {
                    self.state.colliders.retract(collider);
                }
            }
            return Err(error);
        }
        for &id in &ids {
            self.state.bodies.update_sets(id);
            self.state.update_sensor_bounds_of(id);
        }
        // An awake body wakes what it touches by itself. Bodies that came together stay as given.
        if had_sleepers && let [id] = ids[..] {
            let body = &self.state.bodies.records[id];
            if body.kind != BodyKind::Dynamic {
                self.wake_near_body(observer, id)?;
            }
        }
        Ok(ids)
    }

    fn record_body(
        &mut self,
        desc: &mut BodyDesc,
        owner: Owner,
        ids: &mut Vec<BodyId>,
    ) -> Result<()> {
        let state = &mut self.state;
        let body = state.bodies.records.insert(BodyRecord::new(desc, owner, &state.desc))?;
        ids.push(body);
        state.bodies.gravities.set_own(body, desc.gravity);
        for desc in desc.colliders.drain(..) {
            let record = ColliderRecord::new(body, &state.bodies[body], desc);
            let collider = state.colliders.insert(record)?;
            state.bodies.records[body].colliders.push(collider);
        }
        state.bodies.records[body].mass = state.computed_mass(body);
        Ok(())
    }

    /// Hands `create` the engine's form of those of `ids` that are enabled, if there are any.
    pub(in crate::rigid) fn give_to_engine(
        &mut self,
        ids: &[BodyId],
        create: impl FnOnce(&mut dyn Backend, &[BodySpec<'_>]) -> Result<()>,
    ) -> Result<()> {
        let state = &self.state;
        let bodies =
            || ids.iter().map(|&id| (id, &state.bodies.records[id])).filter(|b| b.1.enabled);
        let colliders: Vec<ColliderSpec> = bodies()
            .flat_map(|(_, body)| &body.colliders)
            .map(|&collider| state.colliders[collider].spec(collider, &state.desc))
            .collect();
        let mut rest = colliders.as_slice();
        let mut specs = Vec::with_capacity(ids.len());
        for (id, body) in bodies() {
            let mut spec = BodySpec::new(body_slot(id), body.kind, body.pose);
            spec.linear_velocity = body.linear_velocity;
            spec.angular_velocity = body.angular_velocity;
            spec.mass = body.mass;
            spec.options = body.engine_options(&state.desc);
            spec.sleeping = body.sleeping;
            (spec.colliders, rest) = rest.split_at(body.colliders.len());
            specs.push(spec);
        }
        if !specs.is_empty() {
            create(self.backend.get_mut(), &specs)?;
        }
        for &id in ids {
            self.state.bodies.placed.add(id);
            self.state.changes.body_entered(id);
        }
        Ok(())
    }

    /// Removes distinct live bodies. `remove` takes the enabled ones out of the engine.
    pub(crate) fn remove_owned_bodies(
        &mut self,
        observer: &mut dyn Observer,
        ids: &[BodyId],
        remove: impl FnOnce(&mut dyn Backend, &[BodySlot]) -> Result<()>,
    ) -> Result<()> {
        self.disable_bodies(observer, ids, remove)?;
        for &id in ids {
            observer.notify(self, Notice::Remove(id))?;
        }
        for &id in ids {
            self.state.ignored.remove_body(id);
            for collider in self.state.bodies.records.remove(id)?.colliders {
                self.state.colliders.remove(collider)?;
            }
            self.state.bodies.update_sets(id);
        }
        Ok(())
    }

    /// Disables those of `ids` that are enabled. `remove` takes them out of the engine.
    pub(crate) fn disable_bodies(
        &mut self,
        observer: &mut dyn Observer,
        ids: &[BodyId],
        remove: impl FnOnce(&mut dyn Backend, &[BodySlot]) -> Result<()>,
    ) -> Result<()> {
        let records = &self.state.bodies.records;
        let ids: Vec<_> = ids.iter().copied().filter(|&id| records[id].enabled).collect();
        self.take_from_engine(observer, &ids, remove)?;
        for id in ids {
            self.state.end_contacts(id, |_, _| true);
            self.state.end_visits(id, |_| true);
            self.state.update_sensor_bounds_of(id);
            self.state.bodies.update_sets(id);
        }
        Ok(())
    }

    /// Takes enabled bodies out of the engine, and leaves their contacts and visits as they are.
    pub(super) fn take_from_engine(
        &mut self,
        observer: &mut dyn Observer,
        ids: &[BodyId],
        remove: impl FnOnce(&mut dyn Backend, &[BodySlot]) -> Result<()>,
    ) -> Result<()> {
        if ids.is_empty() {
            return Ok(());
        }
        for &id in ids {
            observer.notify(self, Notice::Disturb(id))?;
            observer.notify(self, Notice::Detach(id))?;
        }
        remove(self.backend.get_mut(), &ids.iter().copied().map(body_slot).collect::<Vec<_>>())?;
        let mut gaps = Vec::new();
        for &id in ids {
            gaps.extend(self.solid_bounds(id));
            let body = &mut self.state.bodies.records[id];
            (body.enabled, body.sleeping) = (false, false);
            self.state.changes.body_changed(id);
            body.colliders.iter().for_each(|&collider| self.state.changes.collider_left(collider));
        }
        // Only now, so that a thousand bodies removed together do not wake each other first.
        gaps.iter().try_for_each(|bounds| self.wake_within(observer, bounds, None))
    }

    /// Enables disabled bodies. `create` gives them to the engine.
    pub(crate) fn enable_bodies(
        &mut self,
        observer: &mut dyn Observer,
        ids: &[BodyId],
        create: impl FnOnce(&mut dyn Backend, &[BodySpec<'_>]) -> Result<()>,
    ) -> Result<()> {
        ids.iter().for_each(|&id| self.state.bodies.records[id].enabled = true);
        if let Err(error) = self.give_to_engine(ids, create) {
            ids.iter().for_each(|&id| self.state.bodies.records[id].enabled = false);
            return Err(error);
        }
        for &id in ids {
            self.state.bodies.update_sets(id);
            self.state.update_sensor_bounds_of(id);
            self.send_ignored_pairs(id)?;
        }
        for &id in ids {
            observer.notify(self, Notice::Attach(id))?;
            self.disturb(observer, id)?;
        }
        Ok(())
    }

    pub(crate) fn set_body_enabled(
        &mut self,
        observer: &mut dyn Observer,
        id: BodyId,
        enabled: bool,
    ) -> Result<()> {
        let body = &self.state.bodies.records[id];
        match (body.enabled, enabled) {
            (true, false) => {
                self.disable_bodies(observer, &[id], |engine, slots| engine.remove_bodies(slots))
            }
            (false, true) => {
                self.check_inside("position", body.pose.position)?;
                self.enable_bodies(observer, &[id], |engine, specs| engine.create_bodies(specs))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn set_body_kind(
        &mut self,
        observer: &mut dyn Observer,
        id: BodyId,
        kind: BodyKind,
    ) -> Result<()> {
        let before = self.state.bodies.records[id].clone();
        if before.kind == kind {
            return Ok(());
        }
        for &collider in &before.colliders {
            self.check_shape_on(&self.state.colliders[collider].desc.shape, kind)?;
        }
        if before.enabled {
            self.take_from_engine(observer, &[id], |engine, slots| engine.remove_bodies(slots))?;
        }
        let body = &mut self.state.bodies.records[id];
        body.kind = kind;
        // A body that the game takes hold of must not drift off at the speed that it had.
        if kind != BodyKind::Dynamic {
            (body.linear_velocity, body.angular_velocity) = (Vec3::ZERO, Vec3::ZERO);
        }
        body.set_velocity(body.linear_velocity, body.angular_velocity, &self.state.desc);
        if !before.enabled {
            return Ok(());
        }
        if let Err(error) =
            self.enable_bodies(observer, &[id], |engine, specs| engine.create_bodies(specs))
        {
            self.state.bodies.records[id] =
                BodyRecord { enabled: false, sleeping: false, ..before };
            self.enable_bodies(observer, &[id], |engine, specs| engine.create_bodies(specs))?;
            return Err(error);
        }
        self.state.end_contacts(id, |_, dynamic| !dynamic);
        Ok(())
    }
}
