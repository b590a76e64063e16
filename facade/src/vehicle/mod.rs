//! Vehicles: wheels on a dynamic body.
//!
//! The ground under the wheels, the springs' rates, the steering, the lean and the gearbox are
//! worked out here for every vehicle. Then either the engine's own vehicle or [`shared`] solves the step.

mod desc;
mod edit;
mod gears;
mod ground;
mod layout;
mod lean;
mod presets;
mod shared;
mod step;
mod stored;
mod view;

use std::f32::consts::TAU;

use anyphys_core::internal::Id;
use anyphys_core::validate::Validate;
use glam::Vec3;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub use self::desc::{Chassis, DrivenAxles, VehicleDesc, VehicleState, WheelSpin};
pub use self::edit::VehicleEdit;
use self::gears::Gears;
pub(crate) use self::stored::Tread;
pub use self::view::{Vehicle, VehicleMut, VehicleView, Wheel, WheelContact};
use crate::backend::{VehicleBackend, VehicleSlot, VehicleSpec, WheelDrive, WheelMotion};
use crate::body::body_slot;
use crate::recording::Call;
use crate::store::{Arena, BoundsTree, SlotSet};
use crate::world::{AsBackend, Dispatch, Extension, StateHasher};
use crate::{
    BodyId, Bounds, Capability, DebugKind, DebugLine, DebugOptions, Error, Pose, Result, Support,
    VehicleId, VehicleSolver, World,
};

/// This area's part of a world's state.
#[derive(Clone, Debug)]
pub(crate) struct Vehicles {
    pub(crate) records: Arena<VehicleId, VehicleRecord>,
    pub(crate) by_chassis: FxHashMap<BodyId, VehicleId>,
    /// Where the wheels of each may be.
    wheels: BoundsTree<VehicleSlot>,
    /// The bodies that a vehicle of the engine's own bears on in this substep.
    borne: SlotSet,
    /// Memory that substeps reuse.
    tyres: Vec<shared::Tyre>,
}

impl Vehicles {
    pub(crate) fn new(world: u16) -> Self {
        let (by_chassis, wheels, borne, tyres) = Default::default();
        Self { records: Arena::new(world), by_chassis, wheels, borne, tyres }
    }

    /// Whether a body is the chassis of a vehicle of the engine's own, or has a wheel of one on it.
    pub(crate) fn engine_bears_on(&self, body: BodyId) -> bool {
        self.borne.contains(body.index())
    }

    fn list_borne_bodies(&mut self) {
        self.borne.clear();
        for (_, record) in self.records.iter().filter(|(_, record)| record.is_native) {
            let grounds = record.contacts.iter().flatten().filter_map(|wheel| wheel.target.body());
            grounds.chain([record.chassis]).for_each(|body| self.borne.set(body.index(), true));
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct VehicleRecord {
    /// With an existing chassis, and no state.
    desc: VehicleDesc,
    chassis: BodyId,
    state: VehicleState,
    /// Whether the engine's own vehicle simulates it.
    is_native: bool,
    /// Whether the engine holds that vehicle now.
    pub(crate) is_attached: bool,
    /// Whether the ground may have changed while it slept.
    is_disturbed: bool,
    // Each has an entry for each wheel.
    drives: Vec<WheelDrive>,
    motions: Vec<WheelMotion>,
    contacts: Vec<Option<WheelContact>>,
}

impl VehicleDesc {
    fn gears(&self) -> Gears<'_> {
        Gears { engine: &self.engine, gearbox: &self.gearbox }
    }
}

impl VehicleRecord {
    /// What the engine is told in order to create it.
    pub(crate) fn spec(&self, id: VehicleId) -> VehicleSpec<'_> {
        let (desc, chassis) = (&self.desc, body_slot(self.chassis));
        let mut spec = VehicleSpec::new(vehicle_slot(id), chassis, &desc.wheels, &desc.engine);
        (spec.kind, spec.forward, spec.up) = (desc.kind, desc.forward, desc.up);
        spec.differentials = &desc.differentials;
        (spec.limited_slip, spec.max_lean) = (desc.limited_slip, desc.max_lean);
        spec
    }
}

fn vehicle_slot(id: VehicleId) -> VehicleSlot {
    VehicleSlot(id.index())
}

fn native(backend: &mut Dispatch) -> Result<&mut dyn VehicleBackend> {
    let (capability, engine) = (Capability::WheeledVehicles, backend.get().info().engine);
    backend.get_mut().vehicles_mut().ok_or(Error::Unsupported { capability, engine })
}

impl World {
    /// Creates a vehicle, and its chassis too unless that exists.
    pub fn create_vehicle(&mut self, desc: VehicleDesc) -> Result<VehicleId> {
        if self.is_recording() {
            return self.record_with(Call::CreateVehicle(desc.clone()), |world| {
                world.create_vehicle(desc)
            });
        }
        let mut desc = desc.validated()?;
        desc.capabilities().try_for_each(|capability| self.require(capability))?;
        let (capability, backend) = (desc.kind.capability(), self.backend.get());
        let is_native =
            desc.solver != VehicleSolver::Shared && backend.support(capability).is_usable();
        if desc.solver == VehicleSolver::Engine && !is_native {
            return Err(Error::Unsupported { capability, engine: backend.info().engine });
        }
        self.state.vehicles.records.next_id()?;
        let (chassis, is_new) = match &desc.chassis {
            Chassis::Body(body) => (self.check_chassis(*body)?, false),
            Chassis::New(body) => {
                let place = Pose { position: desc.position, rotation: desc.rotation };
                let body = body.clone().validated().map_err(|error| error.within("chassis"))?;
                let pose = place * Pose { position: body.position, rotation: body.rotation };
                self.check_inside("position", pose.position)?;
                (self.create_body(body.pose(pose)).map_err(|error| error.within("chassis"))?, true)
            }
        };
        desc.chassis = chassis.into();
        (desc.position, desc.rotation) = Default::default();

        let count = desc.wheels.len();
        let mut state = desc.state.take().unwrap_or_else(|| self.rolling_state(&desc, chassis));
        state.rpm = desc.gears().clamp(state.rpm);
        let id = self.state.vehicles.records.insert(VehicleRecord {
            desc,
            chassis,
            state,
            is_native,
            is_attached: false,
            is_disturbed: true,
            drives: vec![WheelDrive::default(); count],
            motions: vec![WheelMotion::default(); count],
            contacts: vec![None; count],
        })?;
        if let Err(error) = self.attach_vehicle(id) {
            self.state.vehicles.records.retract(id);
            if is_new {
                self.remove_body(chassis)?;
            }
            return Err(error);
        }
        self.state.vehicles.by_chassis.insert(chassis, id);
        self.find_ground(id);
        Ok(id)
    }

    /// Takes a vehicle's wheels off its chassis, which stays. Removing the chassis removes both.
    pub fn remove_vehicle(&mut self, id: VehicleId) -> Result<()> {
        if self.is_recording() {
            return self.record(Call::RemoveVehicle(id));
        }
        let chassis = self.state.vehicles.records.get(id)?.chassis;
        self.detach_vehicle(id)?;
        self.state.vehicles.records.remove(id)?;
        self.state.vehicles.by_chassis.remove(&chassis);
        self.state.vehicles.wheels.unfile(vehicle_slot(id));
        self.wake_body(chassis)
    }

    fn check_chassis(&self, body: BodyId) -> Result<BodyId> {
        self.body(body)?;
        let reason = if self.state.bodies.records[body].is_link() {
            "it is a link of an articulation"
        } else if self.state.vehicles.by_chassis.contains_key(&body) {
            "it is the chassis of another vehicle"
        } else {
            return Ok(body);
        };
        Err(Error::not_allowed("put wheels on the body", reason))
    }

    /// The state of a vehicle that rolls along with its chassis.
    fn rolling_state(&self, desc: &VehicleDesc, chassis: BodyId) -> VehicleState {
        let body = &self.state.bodies.records[chassis];
        let speed = body.linear_velocity.dot(body.pose.rotation * desc.forward);
        let limit = WheelSpin::MAX_SPIN;
        let spins = desc.wheels.iter().map(|wheel| (speed / wheel.radius).clamp(-limit, limit));
        let wheels: Vec<_> = spins.map(|spin| WheelSpin::default().spin(spin)).collect();
        let (gears, spin) = (desc.gears(), wheels[0].spin);
        let gear = if desc.gearbox.automatic && speed > 0.0 { gears.gear_for(spin) } else { 0 };
        VehicleState { gear, rpm: gears.rpm_in(gear, spin), shift_time_left: 0.0, wheels }
    }

    /// Gives a native vehicle to the engine, if its chassis is simulated.
    fn attach_vehicle(&mut self, id: VehicleId) -> Result<()> {
        let record = &mut self.state.vehicles.records[id];
        let is_simulated = self.state.bodies.records[record.chassis].is_simulated();
        if record.is_native && !record.is_attached && is_simulated {
            native(&mut self.backend)?.create_vehicle(&record.spec(id))?;
            record.is_attached = true;
        }
        record.is_disturbed = true;
        self.state.file_wheels(id);
        Ok(())
    }

    fn detach_vehicle(&mut self, id: VehicleId) -> Result<()> {
        let record = &mut self.state.vehicles.records[id];
        if record.is_attached {
            native(&mut self.backend)?.remove_vehicle(vehicle_slot(id))?;
            record.is_attached = false;
        }
        Ok(())
    }

    /// Visits the vehicles whose chassis is dynamic and enabled.
    fn for_each_vehicle(
        &mut self,
        visit: impl Fn(&mut Self, VehicleId) -> Result<()>,
    ) -> Result<()> {
        let mut next = 0;
        while let Some(id) = self.state.vehicles.records.next_from(next) {
            if self.state.bodies.records[self.state.vehicles.records[id].chassis].is_simulated() {
                visit(self, id)?;
            }
            next = id.index() + 1;
        }
        Ok(())
    }

    fn with_vehicle_of(
        &mut self,
        chassis: BodyId,
        visit: fn(&mut Self, VehicleId) -> Result<()>,
    ) -> Result<()> {
        self.state.vehicles.by_chassis.get(&chassis).copied().map_or(Ok(()), |id| visit(self, id))
    }
}

/// This area's part in what a world does.
pub(crate) struct Hooks;

impl Extension for Hooks {
    fn support(
        &self,
        capability: Capability,
        native: &dyn Fn(Capability) -> Support,
    ) -> Option<Support> {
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

    fn before_substep(&self, world: &mut World, dt: f32) -> Result<()> {
        world.for_each_vehicle(|world, id| world.drive_vehicle(id, dt))?;
        world.state.vehicles.list_borne_bodies();
        Ok(())
    }

    fn after_substep(&self, world: &mut World, dt: f32) -> Result<()> {
        world.for_each_vehicle(|world, id| {
            world.state.file_wheels(id);
            world.read_vehicle(id, dt)
        })
    }

    fn detach_body(&self, world: &mut World, body: BodyId) -> Result<()> {
        world.with_vehicle_of(body, World::detach_vehicle)
    }

    fn attach_body(&self, world: &mut World, body: BodyId) -> Result<()> {
        world.with_vehicle_of(body, World::attach_vehicle)
    }

    fn remove_body(&self, world: &mut World, body: BodyId) -> Result<()> {
        world.with_vehicle_of(body, World::remove_vehicle)
    }

    fn disturb_body(&self, world: &mut World, body: BodyId) -> Result<()> {
        world.with_vehicle_of(body, |world, id| {
            world.state.vehicles.records[id].is_disturbed = true;
            world.state.file_wheels(id);
            Ok(())
        })
    }

    fn wake_within(&self, world: &mut World, bounds: &Bounds) -> Result<()> {
        let (vehicles, mut near) = (&world.state.vehicles, SmallVec::<[VehicleId; 8]>::new());
        vehicles
            .wheels
            .near(bounds, |slot| near.extend(vehicles.records.at(slot).map(|(id, _)| id)));
        near.sort_unstable();
        near.into_iter().try_for_each(|id| world.wake_wheels_within(id, bounds))
    }

    fn shift_origin(&self, world: &mut World, offset: Vec3) -> Result<()> {
        for record in world.state.vehicles.records.values_mut() {
            record.contacts.iter_mut().flatten().for_each(|contact| contact.point -= offset);
            let grounds = record.drives.iter_mut().filter_map(|drive| drive.ground.as_mut());
            grounds.for_each(|ground| ground.point -= offset);
        }
        world.for_each_vehicle(|world, id| {
            world.state.file_wheels(id);
            Ok(())
        })
    }

    fn hash(&self, world: &World, hasher: &mut StateHasher) {
        world.state.vehicles.hash(hasher);
    }

    fn debug_lines(&self, world: &World, options: &DebugOptions, lines: &mut Vec<DebugLine>) {
        const SEGMENTS: u32 = 16;
        for vehicle in world.vehicles().filter(|_| options.shapes) {
            let VehicleRecord { desc, chassis, .. } = vehicle.record();
            let body = &world.state.bodies.records[*chassis];
            let kind = if body.sleeping { DebugKind::Sleeping } else { DebugKind::Dynamic };
            for wheel in vehicle.wheels().filter(|_| body.enabled) {
                let rim = |segment: u32| {
                    let (sine, cosine) = (TAU * segment as f32 / SEGMENTS as f32).sin_cos();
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
