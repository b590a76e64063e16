//! Joints.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyphys::{JointDesc, JointId, Result};
use bevy_ecs::entity::{EntityHashMap, EntityIndexSet};
use bevy_ecs::prelude::*;

use super::Pass;
use crate::Joint;

/// Which entities each joint names, whether or not they have bodies yet.
#[derive(Default)]
pub(super) struct JointEnds {
    of_joint: EntityHashMap<[Option<Entity>; 2]>,
    /// The bits of a body's entity, and of a joint's.
    by_body: BTreeSet<(u64, u64)>,
}

impl JointEnds {
    /// The entities whose joints may have to change with `changed`.
    pub(super) fn affected(
        &mut self,
        world: &World,
        changed: impl Iterator<Item = Entity>,
    ) -> EntityIndexSet {
        let (mut own, mut attached) = (EntityIndexSet::default(), Vec::new());
        for entity in changed {
            let (bits, before) = (entity.to_bits(), self.of_joint.remove(&entity));
            for body in before.into_iter().flatten().flatten() {
                self.by_body.remove(&(body.to_bits(), bits));
            }
            let now = world.get::<Joint>(entity).map(|joint| [joint.first, Some(joint.second)]);
            self.by_body
                .extend(now.into_iter().flatten().flatten().map(|body| (body.to_bits(), bits)));
            self.of_joint.extend(now.map(|ends| (entity, ends)));
            own.extend(before.or(now).map(|_| entity));
            attached.extend(self.by_body.range((bits, 0)..=(bits, u64::MAX)).map(|pair| pair.1));
        }
        own.extend(attached.into_iter().map(Entity::from_bits));
        own
    }
}

impl Pass<'_> {
    pub(super) fn sync_joint(&mut self, entity: Entity) {
        let Some(link) = self.physics.links.get(entity) else { return };
        let made = link.objects.as_ref().and_then(|objects| objects.joint.clone());
        let wanted = self.entity(entity).and_then(|own| own.get::<Joint>());
        let wanted = wanted.and_then(|joint| Some((joint, self.joint_desc(entity, joint)?)));
        let kept = made.as_ref().filter(|(id, _)| {
            let now = self.physics.joint(*id).ok().map(|it| (it.first(), it.second()));
            now.is_some() && now == wanted.as_ref().map(|(_, desc)| (desc.first, desc.second))
        });
        let outcome = match (kept, wanted) {
            (Some((_, before)), Some((joint, _))) if before == joint => return,
            (Some((id, before)), Some((joint, _))) => {
                self.edit_joint(*id, before, joint).map(|()| Some((*id, joint.clone())))
            }
            (_, None) if made.is_none() => return,
            (_, wanted) => {
                // It fails if it has gone with a body.
                made.into_iter().for_each(|(id, _)| _ = self.physics.remove_joint(id));
                let create = |(joint, desc): (&Joint, _)| {
                    Ok((self.physics.create_joint(desc)?, joint.clone()))
                };
                wanted.map(create).transpose()
            }
        };
        let objects = &mut self.physics.links.entry(entity).objects;
        let outcome =
            outcome.map(|made| Arc::make_mut(objects.get_or_insert_default()).joint = made);
        self.report(entity, "joint", outcome);
    }

    /// None while a body is missing.
    fn joint_desc(&self, entity: Entity, joint: &Joint) -> Option<JointDesc> {
        let first = match joint.first {
            Some(first) => Some(self.physics.body_id(first)?),
            None => None,
        };
        let mut desc =
            JointDesc::new(first, self.physics.body_id(joint.second)?, joint.kind.clone());
        (desc.frames, desc.collide) = (Some(joint.frames()), joint.collide);
        (desc.break_force, desc.break_torque) = (joint.break_force, joint.break_torque);
        Some(desc.user_data(entity.to_bits()))
    }

    fn edit_joint(&mut self, id: JointId, before: &Joint, wanted: &Joint) -> Result<()> {
        let mut joint = self.physics.joint_mut(id)?;
        if *joint.kind() != wanted.kind {
            joint.set_kind(wanted.kind.clone())?;
        }
        if before.frames() != wanted.frames() {
            joint.set_frames(wanted.frames()[0], wanted.frames()[1])?;
        }
        if joint.collides() != wanted.collide {
            joint.set_collide(wanted.collide)?;
        }
        joint.set_break_force(wanted.break_force)?;
        joint.set_break_torque(wanted.break_torque)
    }
}
