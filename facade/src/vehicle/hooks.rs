//! The part that vehicles take in what a world does.

use std::f32::consts::TAU;

use anyphys_core::internal::{Id, Portable};
use glam::Vec3;
use smallvec::SmallVec;

use super::{Chassis, VehicleRecord, Vehicles};
use crate::extension::{Extension, Others};
use crate::hash::StateHasher;
use crate::rigid::{Notice, Observer, Rigid};
use crate::store::Arena;
use crate::{BodyDesc, Capability, DebugKind, DebugLine, DebugOptions, Result, Support, VehicleId};

impl Extension for Vehicles {
    fn new(tag: u16) -> Self {
        let (by_chassis, wheels, borne, tyres) = Default::default();
        Self { records: Arena::new(tag), by_chassis, wheels, borne, tyres }
    }

    #[expect(
        clippy::wildcard_enum_match_arm,
        reason = "a test checks the answer for every capability"
    )]
    fn support(capability: Capability, native: &dyn Fn(Capability) -> Support) -> Option<Support> {
        use Capability::{EngineVehicles, Motorcycles, TrackedVehicles, WheeledVehicles};
        match capability {
            EngineVehicles if native(WheeledVehicles).is_usable() => Some(Support::NATIVE),
            EngineVehicles => Some(native(WheeledVehicles)),
            WheeledVehicles | TrackedVehicles | Motorcycles if !native(capability).is_usable() => {
                Some(Support::emulated(
                    "The ray-cast vehicle of anyphys, on the engine's queries and forces.",
                ))
            }
            _ => None,
        }
    }

    fn validate(&self, rigid: &Rigid) {
        self.records.validate();
        let counts = [self.by_chassis.len(), self.wheels.slots().count()];
        assert_eq!(counts, [self.records.len(); 2], "an index of the vehicles is out of date");
        for (id, record) in self.records.iter() {
            let VehicleRecord { desc, state, drives, motions, contacts, .. } = record;
            let lengths = [state.wheels.len(), drives.len(), motions.len(), contacts.len()];
            assert_eq!(lengths, [desc.wheels.len(); 4], "the lists of {id:?} differ in length");
            assert_eq!(self.of_chassis(record.chassis), Some(id));
            let is_engines =
                rigid.body(record.chassis).map(|it| it.is_simulated() && record.is_native);
            assert_eq!(is_engines.ok(), Some(record.is_attached), "whether the engine has {id:?}");
        }
    }

    fn hash(&self, hasher: &mut StateHasher) {
        for (id, record) in self.records.iter() {
            let (mut desc, treads) = record.stored();
            // An id's number has its world's tag.
            (desc.chassis, desc.user_data) = (Chassis::from(BodyDesc::default()), 0);
            hasher.id(id);
            hasher.id(record.chassis);
            hasher.value(&(desc, treads));
        }
    }

    fn shift_origin(&mut self, rigid: &Rigid, offset: Vec3) {
        for record in self.records.values_mut() {
            record.contacts.iter_mut().flatten().for_each(|contact| contact.point -= offset);
            let grounds = record.drives.iter_mut().filter_map(|drive| drive.ground.as_mut());
            grounds.for_each(|ground| ground.point -= offset);
        }
        let mut next = 0;
        while let Some(id) = self.next_simulated(rigid, &mut next) {
            self.update_wheel_bounds(rigid, id);
        }
    }

    fn before_substep(&mut self, rigid: &mut Rigid, _: &Others<'_>, dt: f32) -> Result<()> {
        let mut next = 0;
        while let Some(id) = self.next_simulated(rigid, &mut next) {
            self.drive(rigid, id, dt)?;
        }
        self.list_borne_bodies();
        Ok(())
    }

    fn after_substep(&mut self, rigid: &mut Rigid, _: &mut Others<'_>, dt: f32) -> Result<()> {
        let mut next = 0;
        while let Some(id) = self.next_simulated(rigid, &mut next) {
            self.update_wheel_bounds(rigid, id);
            self.read_back(rigid, id, dt)?;
        }
        Ok(())
    }

    fn debug_lines(&self, rigid: &Rigid, options: &DebugOptions, lines: &mut Vec<DebugLine>) {
        const SEGMENTS: u32 = 16;
        for (_, record) in self.records.iter().filter(|_| options.shapes) {
            let (desc, body) = (&record.desc, &rigid.bodies()[record.chassis]);
            let kind = if body.sleeping { DebugKind::Sleeping } else { DebugKind::Dynamic };
            for index in (0..desc.wheels.len()).filter(|_| body.enabled) {
                let wheel = record.wheel(index, body.pose);
                let rim = |segment: u32| {
                    let (sine, cosine) =
                        (TAU * segment as f32 / SEGMENTS as f32).portable_sin_cos();
                    wheel
                        .world_pose
                        .transform_point((desc.forward * sine + desc.up * cosine) * wheel.radius)
                };
                let line = |start, end| DebugLine { start, end, kind };
                lines.extend((0..SEGMENTS).map(|segment| line(rim(segment), rim(segment + 1))));
                lines.push(line(wheel.world_pose.position, rim(0)));
            }
        }
    }
}

impl Observer for Vehicles {
    fn notify(&mut self, rigid: &mut Rigid, notice: Notice) -> Result<()> {
        match notice {
            Notice::Lift(..) | Notice::AirChanged(_) => Ok(()),
            Notice::Detach(body) => {
                self.of_chassis(body).map_or(Ok(()), |id| self.detach(rigid, id))
            }
            Notice::Attach(body) => {
                self.of_chassis(body).map_or(Ok(()), |id| self.attach(rigid, id))
            }
            Notice::Remove(body) => {
                self.of_chassis(body).map_or(Ok(()), |id| self.remove(rigid, id))
            }
            Notice::Disturb(body) => {
                if let Some(id) = self.of_chassis(body) {
                    self.records[id].is_disturbed = true;
                    self.update_wheel_bounds(rigid, id);
                }
                Ok(())
            }
            Notice::WakeWithin(bounds) => {
                let mut near = SmallVec::<[VehicleId; 8]>::new();
                self.wheels
                    .near(&bounds, |slot| near.extend(self.records.at(slot).map(|(id, _)| id)));
                near.sort_unstable();
                near.into_iter().try_for_each(|id| self.wake_wheels_within(rigid, id, &bounds))
            }
            Notice::GravityChanged => Ok(()),
        }
    }
}

impl Vehicles {
    /// The first vehicle from slot `next` on whose chassis is dynamic and enabled. It moves `next`
    /// past that one.
    fn next_simulated(&self, rigid: &Rigid, next: &mut u32) -> Option<VehicleId> {
        loop {
            let id = self.records.next_from(*next)?;
            *next = id.index() + 1;
            if rigid.bodies()[self.records[id].chassis].is_simulated() {
                return Some(id);
            }
        }
    }
}
