//! Creating and removing vehicles, and giving the engine its own.

use anyphys_core::validate::Validate;

use super::{
    Chassis, VehicleDesc, VehicleRecord, VehicleState, Vehicles, WheelSpin, native, vehicle_slot,
};
use crate::backend::{WheelDrive, WheelMotion};
use crate::extension::Others;
use crate::rigid::{BodyRecord, Rigid};
use crate::{BodyId, Error, Pose, Result, VehicleId, VehicleSolver};

impl Vehicles {
    pub(crate) fn create(
        &mut self,
        rigid: &mut Rigid,
        others: &mut Others<'_>,
        desc: VehicleDesc,
    ) -> Result<VehicleId> {
        let mut desc = desc.validated()?;
        desc.capabilities().try_for_each(|capability| rigid.require(capability))?;
        let (capability, backend) = (desc.kind.capability(), rigid.backend());
        let is_native =
            desc.solver != VehicleSolver::Shared && backend.support(capability).is_usable();
        if desc.solver == VehicleSolver::Engine && !is_native {
            return Err(Error::Unsupported { capability, engine: backend.info().engine });
        }
        self.records.next_id()?;
        let (chassis, is_new) = match &desc.chassis {
            Chassis::Body(body) => (self.check_chassis(rigid, *body)?, false),
            Chassis::New(body) => {
                let place = Pose { position: desc.position, rotation: desc.rotation };
                let body = body.clone().validated().map_err(|error| error.within("chassis"))?;
                let pose = place * Pose { position: body.position, rotation: body.rotation };
                rigid.check_inside("position", pose.position)?;
                (
                    rigid
                        .create_body(&mut others.and(self), body.pose(pose))
                        .map_err(|error| error.within("chassis"))?,
                    true,
                )
            }
        };
        desc.chassis = chassis.into();
        (desc.position, desc.rotation) = Default::default();

        let count = desc.wheels.len();
        let mut state =
            desc.state.take().unwrap_or_else(|| rolling_state(&desc, &rigid.bodies()[chassis]));
        state.rpm = desc.gears().clamp(state.rpm);
        let id = self.records.insert(VehicleRecord {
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
        if let Err(error) = self.attach(rigid, id) {
            self.records.retract(id);
            if is_new {
                rigid.remove_bodies(&mut others.and(self), vec![chassis])?;
            }
            return Err(error);
        }
        self.by_chassis.insert(chassis, id);
        self.find_ground(rigid, id);
        Ok(id)
    }

    pub(crate) fn remove(&mut self, rigid: &mut Rigid, id: VehicleId) -> Result<()> {
        let chassis = self.records.get(id)?.chassis;
        self.detach(rigid, id)?;
        self.records.remove(id)?;
        self.by_chassis.remove(&chassis);
        self.wheels.remove(vehicle_slot(id));
        rigid.wake_body(chassis)
    }

    fn check_chassis(&self, rigid: &Rigid, body: BodyId) -> Result<BodyId> {
        rigid.body(body)?;
        let reason = if rigid.bodies()[body].is_link() {
            "it is a link of an articulation"
        } else if self.by_chassis.contains_key(&body) {
            "it is the chassis of another vehicle"
        } else {
            return Ok(body);
        };
        Err(Error::not_allowed("put wheels on the body", reason))
    }

    /// Gives a native vehicle to the engine, if its chassis is simulated.
    pub(super) fn attach(&mut self, rigid: &mut Rigid, id: VehicleId) -> Result<()> {
        let record = &mut self.records[id];
        let is_simulated = rigid.bodies()[record.chassis].is_simulated();
        if record.is_native && !record.is_attached && is_simulated {
            native(rigid.backend_mut())?.create_vehicle(&record.spec(id))?;
            record.is_attached = true;
        }
        record.is_disturbed = true;
        self.update_wheel_bounds(rigid, id);
        Ok(())
    }

    pub(super) fn detach(&mut self, rigid: &mut Rigid, id: VehicleId) -> Result<()> {
        let record = &mut self.records[id];
        if record.is_attached {
            native(rigid.backend_mut())?.remove_vehicle(vehicle_slot(id))?;
            record.is_attached = false;
        }
        Ok(())
    }
}

/// The state of a vehicle that rolls along with its chassis.
fn rolling_state(desc: &VehicleDesc, body: &BodyRecord) -> VehicleState {
    let speed = body.linear_velocity.dot(body.pose.rotation * desc.forward);
    let limit = WheelSpin::MAX_SPIN;
    let spins = desc.wheels.iter().map(|wheel| (speed / wheel.radius).clamp(-limit, limit));
    let wheels: Vec<_> = spins.map(|spin| WheelSpin::default().spin(spin)).collect();
    let (gears, spin) = (desc.gears(), wheels[0].spin);
    let gear = if desc.gearbox.automatic && speed > 0.0 { gears.gear_for(spin) } else { 0 };
    VehicleState { gear, rpm: gears.rpm_in(gear, spin), shift_time_left: 0.0, wheels }
}
