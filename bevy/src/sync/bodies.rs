//! Bodies.

use anyphys::{BodyDesc, BodyEdit, BodyId, BodyKind, Result};
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_time::Time;

use super::colliders::Wanted;
use super::{Change, Pass};
use crate::hierarchy::{self, Placement};
use crate::{Collider, RigidBody};

/// A kinematic body whose `Transform` moves faster than this, in m/s, is teleported.
const FASTEST_SWEEP: f32 = 100.0;

/// A body that is about to be made, with the entities of its colliders.
struct Birth {
    entity: Entity,
    desc: BodyDesc,
    colliders: Vec<(Entity, Wanted)>,
}

impl Pass<'_> {
    pub(super) fn sync_bodies(&mut self, changes: &[(Entity, Change)]) {
        let (mut births, mut places) = (Vec::new(), EntityHashMap::default());
        for &(entity, change) in changes {
            let id = self.physics.body_id(entity).filter(|&id| self.physics.contains(id));
            match (self.wanted_body(entity), id) {
                (None, _) => self.remove_body(entity),
                (Some(desc), Some(id)) => {
                    let edited = self.edit_body(id, &desc);
                    let placed = self.place_body(entity, id, change);
                    self.report(entity, "body", edited.and(placed));
                }
                (Some(desc), None) => {
                    let desc = desc.pose(Placement::in_world(self.world, entity).pose);
                    places.insert(entity, births.len());
                    births.push(Birth { entity, desc, colliders: Vec::new() });
                }
            }
        }
        for &(entity, _) in changes.iter().filter(|_| !places.is_empty()) {
            if let Some(&place) = places.get(&hierarchy::body_of(self.world, entity)) {
                self.remove_collider(entity);
                let wanted = self.wanted_collider(entity).and_then(Result::ok);
                births[place].colliders.extend(wanted.map(|wanted| (entity, wanted)));
            }
        }
        self.create_bodies(&births);
    }

    pub(super) fn remove_body(&mut self, entity: Entity) {
        if let Some(id) = self.physics.links.get_mut(entity).and_then(|link| link.body.take()) {
            // It fails only if the game has removed it from the world already.
            _ = self.physics.remove_body(id);
        }
    }

    fn wanted_body(&self, entity: Entity) -> Option<BodyDesc> {
        let own = self.entity(entity)?;
        let is_lone =
            || own.contains::<Collider>() && hierarchy::body_of(self.world, entity) == entity;
        let kind = own.get().copied().or_else(|| is_lone().then_some(RigidBody::Static))?;
        Some(kind.describe(own))
    }

    /// An engine takes many at once far faster. A batch that is refused is halved until the fault is alone.
    fn create_bodies(&mut self, births: &[Birth]) {
        let whole = |birth: &Birth| {
            let mut desc = birth.desc.clone();
            desc.colliders.extend(birth.colliders.iter().map(|(_, wanted)| wanted.desc.clone()));
            desc
        };
        match (self.physics.create_bodies(births.iter().map(whole)), births) {
            (Ok(ids), _) => births.iter().zip(ids).for_each(|(birth, id)| self.adopt(birth, id)),
            // Its colliders are then added one by one, and each is blamed for itself.
            (Err(_), [birth]) => {
                let made = self.physics.create_body(birth.desc.clone());
                let made = made.map(|id| self.adopt(birth, id));
                self.report(birth.entity, "body", made);
            }
            (Err(_), []) => {}
            (Err(_), _) => {
                births.chunks(births.len().div_ceil(2)).for_each(|it| self.create_bodies(it))
            }
        }
    }

    fn adopt(&mut self, birth: &Birth, id: BodyId) {
        let crate::Physics { world, links, .. } = &mut *self.physics;
        let link = links.entry(birth.entity);
        (link.body, link.is_driven) = (Some(id), false);
        if let Ok(body) = world.body(id) {
            for ((entity, wanted), &id) in birth.colliders.iter().zip(body.colliders()) {
                links.entry(*entity).collider = Some(wanted.made(id));
            }
        }
        self.report(birth.entity, "body", Ok(()));
    }

    /// Makes every edit that can be made, and returns the first error.
    fn edit_body(&mut self, id: BodyId, wanted: &BodyDesc) -> Result<()> {
        let mut body = self.physics.body_mut(id)?;
        let (now, mut edits) = (body.desc(), Vec::new());
        macro_rules! compare {
            ($($field:ident => $edit:ident,)*) => {$(
                edits.extend((now.$field != wanted.$field).then_some(BodyEdit::$edit(wanted.$field)));
            )*};
        }
        compare! {
            kind => SetKind,
            mass => SetMass,
            center_of_mass => SetCenterOfMass,
            inertia => SetInertia,
            linear_damping => SetLinearDamping,
            angular_damping => SetAngularDamping,
            gravity_scale => SetGravityScale,
            locks => SetLocks,
            max_linear_speed => SetMaxLinearSpeed,
            max_angular_speed => SetMaxAngularSpeed,
            gyroscopic => SetGyroscopic,
            ccd => SetCcd,
            can_sleep => SetCanSleep,
            enabled => SetEnabled,
        }
        if now.kind != wanted.kind && wanted.kind != BodyKind::Fixed {
            edits.push(BodyEdit::SetLinearVelocity(wanted.linear_velocity));
            edits.push(BodyEdit::SetAngularVelocity(wanted.angular_velocity));
        }
        edits.into_iter().map(|edit| body.edit(edit)).fold(Ok(()), Result::and)
    }

    fn place_body(&mut self, entity: Entity, id: BodyId, change: Change) -> Result<()> {
        let crate::Physics { world, links, .. } = &mut *self.physics;
        let (mut body, link) = (world.body_mut(id)?, links.entry(entity));
        link.is_driven &= body.kind() == BodyKind::Kinematic;
        let least = if body.kind() == BodyKind::Dynamic { Change::Moved } else { Change::Carried };
        let pose = Placement::in_world(self.world, entity).pose;
        if change < least || pose == body.pose() {
            return Ok(());
        }
        let dt = self.world.get_resource::<Time>().map_or(0.0, Time::delta_secs);
        let is_paused = self.world.resource::<crate::PhysicsTime>().paused;
        link.is_driven = body.kind() == BodyKind::Kinematic
            && body.is_enabled()
            && !is_paused
            && pose.position.distance(body.position()) <= FASTEST_SWEEP * dt;
        if link.is_driven { body.set_target(pose) } else { body.set_pose(pose) }
    }
}
