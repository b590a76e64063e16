//! The part that fields take in what a world does.

use glam::Vec3;

use super::{FieldDesc, Fields};
use crate::extension::{Extension, Others};
use crate::hash::StateHasher;
use crate::rigid::{Notice, Observer, Rigid, storable};
use crate::store::{Arena, Regions};
use crate::{Capability, Result, Support};

impl Extension for Fields {
    fn new(tag: u16) -> Self {
        Self { records: Arena::new(tag), regions: Regions::default(), kicks: Vec::new() }
    }

    fn support(capability: Capability, _: &dyn Fn(Capability) -> Support) -> Option<Support> {
        (capability == Capability::Fields)
            .then_some(Support::emulated("The engine gets them as loads and impulses."))
    }

    fn validate(&self, rigid: &Rigid) {
        self.records.validate();
        let enabled = self.records.iter().filter(|(_, record)| record.desc.enabled);
        assert_eq!(
            enabled.count(),
            self.regions.len(),
            "the regions of the fields are out of date"
        );
        assert!(self.kicks.iter().all(|kick| rigid.body(kick.0).is_ok()), "a kick has no body");
    }

    fn hash(&self, hasher: &mut StateHasher) {
        for (id, record) in self.records.iter() {
            let FieldDesc { kind, pose, region, fade, priority, mask, enabled, user_data: _ } =
                &record.desc;
            hasher.id(id);
            let region = region.as_ref().map(|it| (it.bounds(), it.volume()));
            hasher.value(&(kind, pose, region, fade, priority, mask, enabled));
        }
        for (link, impulse, turning) in &self.kicks {
            hasher.id(*link);
            hasher.value(&(impulse, turning));
        }
    }

    fn shift_origin(&mut self, _: &Rigid, offset: Vec3) {
        for id in Vec::from_iter(self.records.iter().map(|(id, _)| id)) {
            let position = &mut self.records[id].desc.pose.position;
            *position = storable(*position - offset);
            self.place(id);
        }
    }

    fn before_substep(&mut self, rigid: &mut Rigid, _: &Others<'_>, dt: f32) -> Result<()> {
        for (link, impulse, turning) in self.kicks.drain(..) {
            rigid.add_substep_load(link, impulse / dt, turning / dt);
        }
        if self.is_idle() && !rigid.bodies().gravities().has_own() {
            return Ok(());
        }
        rigid.for_each_awake(|rigid, id| {
            let body = &rigid.bodies()[id];
            let sample =
                self.at(body.center_of_mass(), rigid.categories(body), rigid.desc().gravity);
            let weight = body.mass.mass * body.options.gravity_scale;
            if sample.air.resistance > 0.0 {
                let drag = sample.air.load_on(rigid, body, dt);
                rigid.add_finite_load(id, drag.force, drag.torque);
            }
            if let Some(gravity) = rigid.bodies().gravities().own(id).or(sample.gravity) {
                rigid.take_over_weight(id, gravity);
                rigid.add_finite_load(id, gravity * weight, Vec3::ZERO);
            }
        });
        Ok(())
    }
}

impl Observer for Fields {
    fn notify(&mut self, _: &mut Rigid, notice: Notice) -> Result<()> {
        if let Notice::Remove(body) = notice {
            self.kicks.retain(|kick| kick.0 != body);
        }
        Ok(())
    }
}
