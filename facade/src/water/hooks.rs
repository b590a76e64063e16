//! The part that water takes in what a world does.

use std::sync::Arc;

use glam::Vec3;

use super::light::LightBodies;
use super::{WaterDesc, Waters};
use crate::extension::{Extension, Others};
use crate::hash::StateHasher;
use crate::rigid::{Notice, Observer, Rigid, body_slot, storable};
use crate::store::{Arena, Regions};
use crate::{Capability, Result, Support};

impl Extension for Waters {
    fn new(tag: u16) -> Self {
        Self {
            records: Arena::new(tag),
            regions: Regions::default(),
            light: LightBodies::default(),
        }
    }

    fn support(capability: Capability, _: &dyn Fn(Capability) -> Support) -> Option<Support> {
        (capability == Capability::Water)
            .then_some(Support::emulated("The engine gets buoyancy and drag as loads."))
    }

    fn validate(&self, _: &Rigid) {
        self.records.validate();
        assert_eq!(
            self.records.len(),
            self.regions.len(),
            "the regions of the water are out of date"
        );
    }

    fn hash(&self, hasher: &mut StateHasher) {
        for (id, record) in self.records.iter() {
            let WaterDesc {
                pose,
                half_extents,
                depth,
                waves,
                density,
                drag,
                damping,
                flow,
                mask,
                user_data: _,
            } = &*record.desc;
            hasher.id(id);
            hasher.value(&(pose, half_extents, depth, waves, density, drag, damping, flow, mask));
        }
    }

    fn shift_origin(&mut self, _: &Rigid, offset: Vec3) {
        for id in Vec::from_iter(self.records.iter().map(|(id, _)| id)) {
            let position = &mut Arc::make_mut(&mut self.records[id].desc).pose.position;
            *position = storable(*position - offset);
            self.place(id);
        }
    }

    fn before_substep(&mut self, rigid: &mut Rigid, _: &Others<'_>, dt: f32) -> Result<()> {
        self.light.begin_substep();
        if self.is_empty() {
            return Ok(());
        }
        rigid.for_each_awake(|rigid, id| {
            let (body, around) = (&rigid.bodies()[id], rigid.gravity_around(body_slot(id)));
            let gravity = around * body.options.gravity_scale;
            let Some(water) = self.load_on(rigid, body, gravity, dt) else { return };
            let mut load = self.light.steady(id, body, water, gravity, dt);
            if !rigid.bodies().gravities().is_weighed(id) {
                load.force += gravity * body.mass.mass;
                rigid.take_over_weight(id, around);
            }
            rigid.add_finite_load(id, load.force, load.torque);
        });
        Ok(())
    }
}

/// Water holds on to no body.
impl Observer for Waters {
    fn notify(&mut self, _: &mut Rigid, _: Notice) -> Result<()> {
        Ok(())
    }
}
