//! What the world should hold, kept as plainly as possible.

use std::collections::{BTreeMap, BTreeSet};

use anyphys::{Geometry, Participant};

use super::ensure;
use crate::prelude::*;

#[derive(Clone)]
pub(super) struct BodyModel {
    pub(super) kind: BodyKind,
    pub(super) enabled: bool,
    pub(super) can_sleep: bool,
    pub(super) user_data: u64,
}

#[derive(Clone)]
pub(super) struct ColliderModel {
    pub(super) body: BodyId,
    pub(super) shape: Shape,
    pub(super) sensor: bool,
    pub(super) user_data: u64,
}

#[derive(Clone, Default)]
pub(super) struct Model {
    pub(super) bodies: BTreeMap<BodyId, BodyModel>,
    pub(super) colliders: BTreeMap<ColliderId, ColliderModel>,
    /// The bodies that belong to an articulation, roots too.
    pub(super) links: BTreeMap<BodyId, ArticulationId>,
    pub(super) dead_bodies: Vec<BodyId>,
    pub(super) dead_colliders: Vec<ColliderId>,
    /// The pairs that began and have not ended.
    pub(super) contacts: BTreeSet<[Target; 2]>,
    /// Each sensor with a visitor that entered and has not exited.
    pub(super) visits: BTreeSet<[Target; 2]>,
}

impl Model {
    pub(super) fn add_body(&mut self, world: &World, id: BodyId, desc: &BodyDesc) -> Result {
        let BodyDesc { kind, enabled, can_sleep, user_data, .. } = *desc;
        let old = self.bodies.insert(id, BodyModel { kind, enabled, can_sleep, user_data });
        ensure!(old.is_none() && !self.dead_bodies.contains(&id), "{id:?} was handed out twice");
        let colliders = world.body(id)?.colliders().to_vec();
        ensure!(colliders.len() == desc.colliders.len(), "{id:?} has the colliders {colliders:?}");
        let mut pairs = colliders.into_iter().zip(&desc.colliders);
        pairs.try_for_each(|(collider, desc)| self.add_collider(id, collider, desc))
    }

    pub(super) fn add_collider(
        &mut self,
        body: BodyId,
        id: ColliderId,
        desc: &ColliderDesc,
    ) -> Result {
        let ColliderDesc { shape, sensor, user_data, .. } = desc.clone();
        let old = self.colliders.insert(id, ColliderModel { body, shape, sensor, user_data });
        ensure!(old.is_none() && !self.dead_colliders.contains(&id), "{id:?} was handed out twice");
        Ok(())
    }

    pub(super) fn remove_body(&mut self, id: BodyId) {
        self.bodies.remove(&id);
        self.dead_bodies.push(id);
        let colliders: Vec<_> = self.colliders_of(id).map(|(id, _)| id).collect();
        colliders.into_iter().for_each(|collider| self.remove_collider(collider));
    }

    pub(super) fn enable_links(&mut self, articulation: ArticulationId, enabled: bool) {
        for (link, _) in self.links.iter().filter(|(_, owner)| **owner == articulation) {
            self.bodies.entry(*link).and_modify(|known| known.enabled = enabled);
        }
    }

    pub(super) fn remove_collider(&mut self, id: ColliderId) {
        self.colliders.remove(&id);
        self.dead_colliders.push(id);
    }

    pub(super) fn colliders_of(
        &self,
        body: BodyId,
    ) -> impl Iterator<Item = (ColliderId, &ColliderModel)> {
        let colliders = self.colliders.iter().map(|(&id, collider)| (id, collider));
        colliders.filter(move |(_, collider)| collider.body == body)
    }

    /// The collider that a target names, if that is alive and its body enabled.
    pub(super) fn active(&self, target: Target) -> Option<(&BodyModel, &ColliderModel)> {
        let collider = self.colliders.get(&target.collider()?)?;
        let body = self.bodies.get(&target.body()?)?;
        (body.enabled && target.body() == Some(collider.body)).then_some((body, collider))
    }

    /// Checks that a hit or a new event names an active collider, with the right user data.
    pub(super) fn check_named(&self, target: Target, user_data: [u64; 2]) -> Result {
        if target.collider().is_some() {
            let known = self.active(target).map(|(body, own)| [body.user_data, own.user_data]);
            ensure!(known == Some(user_data), "{target:?} has {user_data:?}, and not {known:?}");
        }
        Ok(())
    }

    pub(super) fn check_participant(&self, named: &Participant) -> Result {
        self.check_named(named.target, [named.user_data, named.collider_user_data])
    }
}

/// Whether the contract lets a body of `kind` have `shape`.
pub(super) fn fits(shape: &Shape, kind: BodyKind) -> bool {
    match shape.geometry() {
        Geometry::Plane => kind == BodyKind::Fixed,
        Geometry::HeightField(_) => kind != BodyKind::Dynamic,
        _ => true,
    }
}
