//! The part that soft bodies take in what a world does.

use glam::Vec3;

use super::{SoftBodies, SoftBodyRecord};
use crate::backend::SoftBodyChange;
use crate::extension::{Extension, Others};
use crate::hash::StateHasher;
use crate::rigid::{Notice, Observer, Rigid, body_slot, storable};
use crate::store::Arena;
use crate::{
    Area, BodyId, Bounds, Capability, DebugKind, DebugLine, DebugOptions, Result, SoftAnchor,
    Support,
};

impl Extension for SoftBodies {
    fn new(tag: u16) -> Self {
        let (stepping, shared, time_left, incoming, vertex_count) = Default::default();
        Self { records: Arena::new(tag), stepping, shared, time_left, incoming, vertex_count }
    }

    #[expect(
        clippy::wildcard_enum_match_arm,
        reason = "a test checks the answer for every capability"
    )]
    fn support(capability: Capability, native: &dyn Fn(Capability) -> Support) -> Option<Support> {
        match capability {
            Capability::RopeRayCasts => Some(Support::emulated("Each edge is hit as a capsule.")),
            Capability::EngineSoftBodies => None,
            _ if capability.area() != Area::SoftBody || native(capability).is_usable() => None,
            _ => Some(Support::emulated("A body that needs it runs on the shared solver.")),
        }
    }

    fn validate(&self, rigid: &Rigid) {
        self.records.validate();
        let mut vertices = 0;
        for (id, SoftBodyRecord { desc, model, .. }) in self.records.iter() {
            let lengths = [desc.vertex_positions.len(), desc.vertex_velocities.len()];
            assert_eq!(lengths, [model.masses.len(); 2], "the lists of {id:?} differ in length");
            assert!(
                desc.anchors.is_sorted_by(|a, b| a.vertex < b.vertex),
                "the anchors of {id:?} are out of order"
            );
            let mut bodies = desc.anchors.iter().filter_map(|anchor| anchor.body);
            assert!(
                bodies.all(|body| rigid.body(body).is_ok()),
                "{id:?} hangs from a removed body"
            );
            vertices += lengths[0];
        }
        assert_eq!(vertices, self.vertex_count, "the count of vertices is off");
    }

    fn hash(&self, hasher: &mut StateHasher) {
        for (id, record) in self.records.iter() {
            hasher.id(id);
            record.hash(hasher);
        }
    }

    fn shift_origin(&mut self, _: &Rigid, offset: Vec3) {
        self.shared.iter_mut().for_each(|shared| shared.shift_origin(offset));
        for record in self.records.values_mut() {
            let to_world = record.desc.anchors.iter_mut().filter(|anchor| anchor.body.is_none());
            let points = to_world.filter_map(|anchor| anchor.point.as_mut());
            let targets = record.pins.iter_mut().map(|(_, target)| target);
            for point in record.desc.vertex_positions.iter_mut().chain(points).chain(targets) {
                *point = storable(*point - offset);
            }
            record.refit();
        }
    }

    fn occupied(&self) -> Option<Bounds> {
        let records = self.records.iter().map(|(_, record)| record);
        let enabled = records.filter(|record| record.desc.enabled);
        Bounds::around(enabled.flat_map(|record| [record.bounds.min, record.bounds.max]))
    }

    fn before_step(&mut self, rigid: &Rigid, dt: f32, span: f32) {
        self.begin_step(rigid, dt, span);
    }

    fn before_substep(&mut self, rigid: &mut Rigid, others: &Others<'_>, dt: f32) -> Result<()> {
        self.stepping.map_or(Ok(()), |stepping| (stepping.before)(self, rigid, others, dt))
    }

    fn after_substep(&mut self, rigid: &mut Rigid, others: &mut Others<'_>, _: f32) -> Result<()> {
        self.stepping.map_or(Ok(()), |stepping| (stepping.after)(self, rigid, others))
    }

    fn after_step(&mut self) {
        self.records.values_mut().for_each(|record| record.forces.clear());
    }

    fn debug_lines(&self, _: &Rigid, options: &DebugOptions, lines: &mut Vec<DebugLine>) {
        let records = self.records.iter().map(|(_, record)| record);
        for record in records.filter(|record| options.shapes && record.desc.enabled) {
            lines.extend(record.desc.mesh.elements().edges.iter().map(|edge| {
                let [start, end] = edge.map(|vertex| record.positions()[vertex as usize]);
                DebugLine { start, end, kind: DebugKind::SoftBody }
            }));
        }
    }
}

impl Observer for SoftBodies {
    fn notify(&mut self, rigid: &mut Rigid, notice: Notice) -> Result<()> {
        match notice {
            Notice::Lift(..) => Ok(()),
            Notice::Detach(body) => self.detach(rigid, body),
            Notice::Attach(body) => {
                for record in self.records.values_mut() {
                    let pulls = |anchor: &SoftAnchor| anchor.two_way && anchor.body == Some(body);
                    record.anchors_changed |= record.desc.anchors.iter().any(pulls);
                }
                Ok(())
            }
            Notice::Remove(body) => {
                for record in self.records.values_mut() {
                    let count = record.desc.anchors.len();
                    record.desc.anchors.retain(|anchor| anchor.body != Some(body));
                    record.anchors_changed |= record.desc.anchors.len() < count;
                }
                Ok(())
            }
            Notice::Disturb(body) => self.wake_if(rigid, |record| {
                record.desc.anchors.iter().any(|anchor| anchor.body == Some(body))
            }),
            Notice::WakeWithin(bounds) | Notice::AirChanged(bounds) => {
                self.wake_if(rigid, |record| record.outer_bounds().intersects(&bounds))
            }
            Notice::GravityChanged => self.wake_if(rigid, |_| true),
        }
    }
}

impl SoftBodies {
    fn detach(&mut self, rigid: &mut Rigid, body: BodyId) -> Result<()> {
        if let Some(shared) = &mut self.shared {
            shared.forget_body(body_slot(body));
        }
        self.for_each(|all, id| {
            let mut attached = all.records[id].holds.iter().filter_map(|hold| hold.attachment);
            if attached.any(|(slot, _)| slot == body_slot(body)) {
                all.send_holds(rigid, id, Some(body))?;
            }
            Ok(())
        })
    }

    fn wake_if(
        &mut self,
        rigid: &mut Rigid,
        wakes: impl Fn(&SoftBodyRecord) -> bool,
    ) -> Result<()> {
        self.for_each(|all, id| {
            if wakes(&all.records[id]) {
                all.send(rigid, id, &SoftBodyChange::Wake)
            } else {
                Ok(())
            }
        })
    }
}
