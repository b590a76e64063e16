//! Changing a vehicle.

use anyphys_core::internal::metered;
use anyphys_core::validate::{self, Validate};
use serde::{Deserialize, Serialize};

use super::{VehicleDesc, Vehicles};
use crate::rigid::Rigid;
use crate::{
    AntiRollBar, CollisionFilter, Differential, Error, Gearbox, Result, VehicleEngine, VehicleId,
    VehicleInput, VehicleState, WheelDesc,
};

/// A change to a vehicle, as data. Each is the [`VehicleMut`](crate::VehicleMut) method of its
/// name, with the same arguments.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant is documented as its method")]
pub enum VehicleEdit {
    SetInput(VehicleInput),
    SetGear(i32),
    SetWheel(u32, WheelDesc),
    SetEngine(VehicleEngine),
    SetGearbox(Gearbox),
    SetDifferentials(#[serde(deserialize_with = "metered")] Vec<Differential>),
    SetAntiRollBars(#[serde(deserialize_with = "metered")] Vec<AntiRollBar>),
    SetFilter(CollisionFilter),
    SetUserData(u64),
    SetState(VehicleState),
}

impl Vehicles {
    pub(super) fn edit(
        &mut self,
        rigid: &mut Rigid,
        id: VehicleId,
        edit: VehicleEdit,
    ) -> Result<()> {
        use VehicleEdit::*;
        let record = &mut self.records[id];
        let chassis = record.chassis;
        match edit {
            // A game sets the input in every frame, and a parked vehicle must still sleep.
            SetInput(input) if input == record.desc.input => return Ok(()),
            SetInput(input) => record.desc.input = input.validated()?,
            SetGear(_) if record.desc.gearbox.automatic => {
                let reason = "the gearbox is automatic; set one with `automatic` off first";
                return Err(Error::not_allowed("set the gear", reason));
            }
            SetGear(gear) => {
                record.desc.gears().shift(&mut record.state, record.desc.check_gear(gear)?);
            }
            SetState(state) if state == record.state => return Ok(()),
            SetState(state) => {
                record.desc.check_state(&state)?;
                record.state = VehicleState { rpm: record.desc.gears().clamp(state.rpm), ..state };
            }
            SetWheel(index, wheel) => {
                validate::in_range("index", index, 0..=record.desc.wheels.len() as u32 - 1)?;
                self.rebuild(rigid, id, |desc| desc.wheels[index as usize] = wheel)?;
            }
            SetEngine(engine) => self.rebuild(rigid, id, |desc| desc.engine = engine)?,
            SetGearbox(gearbox) => self.rebuild(rigid, id, |desc| desc.gearbox = gearbox)?,
            SetDifferentials(axles) => {
                self.rebuild(rigid, id, |desc| desc.differentials = axles)?
            }
            SetAntiRollBars(bars) => self.rebuild(rigid, id, |desc| desc.anti_roll_bars = bars)?,
            SetFilter(filter) => record.desc.filter = filter,
            SetUserData(user_data) => {
                record.desc.user_data = user_data;
                return Ok(());
            }
        }
        rigid.wake_body(chassis)
    }

    pub(crate) fn check_state(&self, id: VehicleId, state: &VehicleState) -> Result<()> {
        self.records[id].desc.check_state(state)
    }

    /// Changes a vehicle's parts, and keeps its state as far as they allow.
    fn rebuild(
        &mut self,
        rigid: &mut Rigid,
        id: VehicleId,
        change: impl FnOnce(&mut VehicleDesc),
    ) -> Result<()> {
        let mut desc = self.records[id].desc.clone();
        change(&mut desc);
        let desc = desc.validated()?;
        self.detach(rigid, id)?;
        let before = std::mem::replace(&mut self.records[id].desc, desc);
        if let Err(error) = self.attach(rigid, id) {
            self.records[id].desc = before;
            self.attach(rigid, id)?;
            return Err(error);
        }
        let record = &mut self.records[id];
        record.state.gear = record.state.gear.min(record.desc.gearbox.ratios.len() as i32);
        record.state.rpm = record.desc.gears().clamp(record.state.rpm);
        self.find_ground(rigid, id);
        Ok(())
    }
}
