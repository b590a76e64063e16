//! Colliders.

use anyphys::{ColliderDesc, ColliderEdit, ColliderId, Result, Shape};
use bevy_ecs::prelude::*;
use glam::Vec3;

use super::Pass;
use crate::hierarchy::{self, Placement};
use crate::links::MadeCollider;
use crate::{Collider, ColliderDisabled};

/// A change of scale or place below this share is rounding, from a parent that has turned.
const ROUNDING: f32 = 1e-5;

/// The collider that an entity's components ask for.
pub(super) struct Wanted {
    pub(super) desc: ColliderDesc,
    source: Collider,
    scale: Vec3,
}

impl Wanted {
    pub(super) fn made(&self, id: ColliderId) -> MadeCollider {
        MadeCollider { id, source: self.source.clone(), scale: self.scale }
    }
}

/// The shapes that were last made, so that like colliders which are spawned together share one.
#[derive(Default)]
pub(super) struct ShapeCache(Vec<(Collider, Vec3, Shape)>);

impl ShapeCache {
    const SIZE: usize = 32;

    fn get(&mut self, source: &Collider, scale: Vec3) -> Result<Shape> {
        if let Some((.., shape)) = self.0.iter().find(|it| it.0 == *source && it.1 == scale) {
            return Ok(shape.clone());
        }
        let shape = source.shape()?.scaled(scale)?;
        self.0.truncate(Self::SIZE - 1);
        self.0.insert(0, (source.clone(), scale, shape.clone()));
        Ok(shape)
    }
}

fn is_near(first: Vec3, second: Vec3) -> bool {
    first.abs_diff_eq(second, ROUNDING * first.abs().max_element())
}

impl Pass<'_> {
    pub(super) fn wanted_collider(&mut self, entity: Entity) -> Option<Result<Wanted>> {
        let own = self.entity(entity).filter(|own| !own.contains::<ColliderDisabled>())?;
        let source = own.get::<Collider>()?;
        let body = self.entity(hierarchy::body_of(self.world, entity))?;
        let Placement { pose, scale } = Placement::on_body(self.world, entity, body.id());

        let made = self.physics.links.get(entity).and_then(|link| link.collider.as_ref());
        let made = made.filter(|made| made.source == *source && is_near(made.scale, scale));
        let kept = made.and_then(|made| Some((self.physics.collider(made.id).ok()?, made.scale)));
        let (shape, scale) = match kept {
            Some((collider, scale)) => (Ok(collider.shape().clone()), scale),
            None => (self.shapes.get(source, scale), scale),
        };
        Some(shape.map(|shape| {
            let mut desc = Collider::describe(&shape, own, body);
            (desc.position, desc.rotation) = (pose.position, pose.rotation);
            Wanted { desc, source: source.clone(), scale }
        }))
    }

    pub(super) fn remove_collider(&mut self, entity: Entity) {
        if let Some(made) = self.physics.links.get_mut(entity).and_then(|link| link.collider.take())
        {
            // It fails if it has gone with its body.
            _ = self.physics.remove_collider(made.id);
        }
    }

    pub(super) fn sync_collider(&mut self, entity: Entity) {
        let body = self.physics.body_id(hierarchy::body_of(self.world, entity));
        let id = self.physics.collider_id(entity);
        let id = id.filter(|&id| self.physics.collider(id).is_ok_and(|it| Some(it.body()) == body));
        let (Some(wanted), Some(body)) = (self.wanted_collider(entity), body) else {
            return self.remove_collider(entity);
        };
        if id.is_none() {
            self.remove_collider(entity);
        }
        let outcome = wanted.and_then(|wanted| {
            let (id, edited) = match id {
                Some(id) => (id, self.edit_collider(id, &wanted.desc)),
                None => (self.physics.create_collider(body, wanted.desc.clone())?, Ok(())),
            };
            if *self.physics.collider(id)?.shape() == wanted.desc.shape {
                self.physics.links.entry(entity).collider = Some(wanted.made(id));
            }
            edited
        });
        self.report(entity, "collider", outcome);
    }

    /// Makes every edit that can be made, and returns the first error.
    fn edit_collider(&mut self, id: ColliderId, wanted: &ColliderDesc) -> Result<()> {
        let mut collider = self.physics.collider_mut(id)?;
        let (now, mut edits) = (collider.desc(), Vec::new());
        macro_rules! compare {
            ($($field:ident => $edit:ident,)*) => {$(
                if now.$field != wanted.$field {
                    edits.push(ColliderEdit::$edit(Clone::clone(&wanted.$field)));
                }
            )*};
        }
        compare! {
            shape => SetShape,
            material => SetMaterial,
            density => SetDensity,
            filter => SetFilter,
            sensor => SetSensor,
            surface_velocity => SetSurfaceVelocity,
            one_way => SetOneWay,
            contact_events => SetContactEvents,
        }
        if !is_near(now.position, wanted.position)
            || !now.rotation.abs_diff_eq(wanted.rotation, ROUNDING)
        {
            edits.push(ColliderEdit::SetPose(anyphys::Pose::new(wanted.position, wanted.rotation)));
        }
        edits.into_iter().map(|edit| collider.edit(edit)).fold(Ok(()), Result::and)
    }
}
