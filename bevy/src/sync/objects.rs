//! Characters, vehicles, soft bodies, fields and water.

use std::sync::Arc;

use anyphys::{
    BodyId, CharacterId, Chassis, FieldId, JointId, Pose, Result, SoftBodyId, VehicleId, WaterId,
};
use bevy_ecs::prelude::*;

use super::{Change, Pass};
use crate::hierarchy::Placement;
use crate::{Character, ForceField, Joint, SoftBody, Vehicle, Water};

/// An object, with the component that it was made from.
type Made<C> = Option<(<C as Object>::Id, C)>;

/// What an entity has in the world, other than a body and a collider.
#[derive(Clone, Default)]
pub(crate) struct Objects {
    pub(crate) joint: Option<(JointId, Joint)>,
    pub(crate) character: Made<Character>,
    pub(crate) vehicle: Made<Vehicle>,
    pub(crate) soft_body: Made<SoftBody>,
    pub(crate) field: Made<ForceField>,
    pub(crate) water: Made<Water>,
}

impl Objects {
    pub(super) fn are_wanted(entity: EntityRef<'_>) -> bool {
        entity.contains::<Character>()
            || entity.contains::<Vehicle>()
            || entity.contains::<SoftBody>()
            || entity.contains::<ForceField>()
            || entity.contains::<Water>()
    }
}

/// Where an entity's object goes.
pub(crate) struct Site {
    pose: Pose,
    change: Change,
    body: Option<BodyId>,
    user_data: u64,
}

/// A component that stands for one object.
pub(crate) trait Object: Component + Clone + PartialEq {
    type Id: Copy + Into<u64>;
    const NAME: &'static str;

    fn made(objects: &mut Objects) -> &mut Made<Self>;

    /// Makes it, going on from the one in `earlier`. None means that it must wait.
    fn create(
        &self,
        world: &mut anyphys::World,
        site: &Site,
        earlier: Option<Self::Id>,
    ) -> Result<Option<Self::Id>>;

    /// Changes it in place, or returns false if it has to be made anew.
    fn edit(
        &self,
        before: &Self,
        world: &mut anyphys::World,
        id: Self::Id,
        site: &Site,
    ) -> Result<bool>;

    fn remove(world: &mut anyphys::World, id: Self::Id) -> Result<()>;
}

impl Pass<'_> {
    pub(super) fn sync_objects(&mut self, entity: Entity, change: Change) {
        let Some(link) = self.physics.links.get(entity) else { return };
        if link.objects.is_none() && !self.entity(entity).is_some_and(Objects::are_wanted) {
            return;
        }
        let pose = Placement::in_world(self.world, entity).pose;
        let site = Site { pose, change, body: link.body, user_data: entity.to_bits() };
        self.sync_object::<Character>(entity, &site);
        self.sync_object::<Vehicle>(entity, &site);
        self.sync_object::<SoftBody>(entity, &site);
        self.sync_object::<ForceField>(entity, &site);
        self.sync_object::<Water>(entity, &site);
    }

    fn sync_object<C: Object>(&mut self, entity: Entity, site: &Site) {
        let wanted = self.entity(entity).and_then(|own| own.get::<C>());
        let crate::Physics { world, links, .. } = &mut *self.physics;
        let made = C::made(Arc::make_mut(links.entry(entity).objects.get_or_insert_default()));
        made.take_if(|(id, _)| !world.contains(*id));
        let mut sync = || {
            let Some(wanted) = wanted else {
                return made.take().map_or(Ok(()), |(id, _)| C::remove(world, id));
            };
            if let Some((id, before)) = made
                && wanted.edit(before, world, *id, site)?
            {
                *before = wanted.clone();
                return Ok(());
            }
            let earlier = made.as_ref().map(|(id, _)| *id);
            *made = wanted.create(world, site, earlier)?.map(|id| (id, wanted.clone()));
            earlier.filter(|&id| world.contains(id)).map_or(Ok(()), |id| C::remove(world, id))
        };
        let outcome = sync();
        self.report(entity, C::NAME, outcome);
    }
}

impl Object for Character {
    type Id = CharacterId;
    const NAME: &'static str = "character";

    fn made(objects: &mut Objects) -> &mut Made<Self> {
        &mut objects.character
    }

    fn create(
        &self,
        world: &mut anyphys::World,
        site: &Site,
        earlier: Option<CharacterId>,
    ) -> Result<Option<CharacterId>> {
        let mut desc = self.0.clone().position(site.pose.position).user_data(site.user_data);
        if let Some(earlier) = earlier {
            desc.air_velocity = world.character(earlier)?.air_velocity();
        }
        world.create_character(desc).map(Some)
    }

    fn edit(
        &self,
        before: &Self,
        world: &mut anyphys::World,
        id: CharacterId,
        site: &Site,
    ) -> Result<bool> {
        let mut character = world.character_mut(id)?;
        if site.change == Change::Moved && character.position() != site.pose.position {
            character.set_position(site.pose.position)?;
        }
        let (mut edited, wanted) = (before.0.clone(), &self.0);
        macro_rules! compare {
            ($($field:ident => $setter:ident,)*) => {$(
                if std::mem::replace(&mut edited.$field, wanted.$field) != wanted.$field {
                    character.$setter(wanted.$field)?;
                }
            )*};
        }
        compare! {
            up => set_up,
            max_slope => set_max_slope,
            step_height => set_step_height,
            snap_distance => set_snap_distance,
            gravity_scale => set_gravity_scale,
            mass => set_mass,
            push_force => set_push_force,
            filter => set_filter,
            pushable => set_pushable,
            turns_with_gravity => set_turns_with_gravity,
            rise_speed => set_rise_speed,
            enabled => set_enabled,
            height => set_height,
        }
        Ok(edited == *wanted)
    }

    fn remove(world: &mut anyphys::World, id: CharacterId) -> Result<()> {
        world.remove_character(id)
    }
}

impl Object for Vehicle {
    type Id = VehicleId;
    const NAME: &'static str = "vehicle";

    fn made(objects: &mut Objects) -> &mut Made<Self> {
        &mut objects.vehicle
    }

    fn create(
        &self,
        world: &mut anyphys::World,
        site: &Site,
        earlier: Option<VehicleId>,
    ) -> Result<Option<VehicleId>> {
        let Some(body) = site.body else { return Ok(None) };
        let mut desc = self.0.clone().user_data(site.user_data);
        (desc.chassis, desc.position, desc.rotation) =
            (Chassis::Body(body), Default::default(), Default::default());
        // A body has one vehicle at a time.
        if let Some(earlier) = earlier {
            let vehicle = world.vehicle(earlier)?;
            let is_alike = vehicle.wheel_count() == desc.wheels.len()
                && vehicle.desc().gearbox == desc.gearbox;
            desc.state = is_alike.then(|| vehicle.state());
            world.remove_vehicle(earlier)?;
        }
        world.create_vehicle(desc).map(Some)
    }

    fn edit(&self, before: &Self, _: &mut anyphys::World, _: VehicleId, _: &Site) -> Result<bool> {
        Ok(self == before)
    }

    fn remove(world: &mut anyphys::World, id: VehicleId) -> Result<()> {
        world.remove_vehicle(id)
    }
}

impl Object for SoftBody {
    type Id = SoftBodyId;
    const NAME: &'static str = "soft body";

    fn made(objects: &mut Objects) -> &mut Made<Self> {
        &mut objects.soft_body
    }

    fn create(
        &self,
        world: &mut anyphys::World,
        site: &Site,
        _: Option<SoftBodyId>,
    ) -> Result<Option<SoftBodyId>> {
        let mut desc = self.0.clone().user_data(site.user_data);
        let pose = site.pose * Pose::new(desc.position, desc.rotation);
        (desc.position, desc.rotation) = (pose.position, pose.rotation);
        world.create_soft_body(desc).map(Some)
    }

    fn edit(
        &self,
        before: &Self,
        world: &mut anyphys::World,
        id: SoftBodyId,
        site: &Site,
    ) -> Result<bool> {
        let (mut body, mut edited, wanted) = (world.soft_body_mut(id)?, before.0.clone(), &self.0);
        macro_rules! compare {
            ($($field:ident => $setter:ident,)*) => {$(
                if std::mem::replace(&mut edited.$field, wanted.$field) != wanted.$field {
                    body.$setter(wanted.$field)?;
                }
            )*};
        }
        compare! {
            material => set_material,
            pressure => set_pressure,
            filter => set_filter,
            enabled => set_enabled,
        }
        Ok(edited == *wanted && site.change < Change::Moved)
    }

    fn remove(world: &mut anyphys::World, id: SoftBodyId) -> Result<()> {
        world.remove_soft_body(id)
    }
}

/// Fields and water are alike but for their names.
macro_rules! zone {
    ($component:ty, $id:ty, $name:literal, $field:ident, $create:ident, $view:ident, $remove:ident) => {
        impl Object for $component {
            type Id = $id;
            const NAME: &'static str = $name;

            fn made(objects: &mut Objects) -> &mut Made<Self> {
                &mut objects.$field
            }

            fn create(
                &self,
                world: &mut anyphys::World,
                site: &Site,
                _: Option<$id>,
            ) -> Result<Option<$id>> {
                let desc = self.0.clone().pose(site.pose * self.0.pose);
                world.$create(desc.user_data(site.user_data)).map(Some)
            }

            fn edit(
                &self,
                before: &Self,
                world: &mut anyphys::World,
                id: $id,
                site: &Site,
            ) -> Result<bool> {
                let (mut zone, pose) = (world.$view(id)?, site.pose * self.0.pose);
                if self != before {
                    zone.set_desc(self.0.clone().pose(pose).user_data(site.user_data))?;
                } else if site.change > Change::Settings {
                    zone.set_pose(pose)?;
                }
                Ok(true)
            }

            fn remove(world: &mut anyphys::World, id: $id) -> Result<()> {
                world.$remove(id)
            }
        }
    };
}

zone!(ForceField, FieldId, "field", field, create_field, field_mut, remove_field);
zone!(Water, WaterId, "water", water, create_water, water_mut, remove_water);
