//! Changing a vehicle.

use anyphys_core::internal::metered;
use anyphys_core::validate::{self, Validate};
use serde::{Deserialize, Serialize};

use super::{VehicleDesc, VehicleMut};
use crate::recording::Call;
use crate::{
    AntiRollBar, CollisionFilter, Differential, Error, Gearbox, Result, VehicleEngine, VehicleId,
    VehicleInput, WheelDesc, World,
};

/// A change to a vehicle, as data. Each is the [`VehicleMut`] method of its name, with the same
/// arguments.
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
}

impl World {
    fn edit_vehicle(&mut self, id: VehicleId, edit: VehicleEdit) -> Result<()> {
        use VehicleEdit::*;
        let record = &mut self.state.vehicles.records[id];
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
            SetWheel(index, wheel) => {
                validate::in_range("index", index, 0..=record.desc.wheels.len() as u32 - 1)?;
                self.rebuild_vehicle(id, |desc| desc.wheels[index as usize] = wheel)?;
            }
            SetEngine(engine) => self.rebuild_vehicle(id, |desc| desc.engine = engine)?,
            SetGearbox(gearbox) => self.rebuild_vehicle(id, |desc| desc.gearbox = gearbox)?,
            SetDifferentials(axles) => {
                self.rebuild_vehicle(id, |desc| desc.differentials = axles)?
            }
            SetAntiRollBars(bars) => self.rebuild_vehicle(id, |desc| desc.anti_roll_bars = bars)?,
            SetFilter(filter) => record.desc.filter = filter,
            SetUserData(user_data) => {
                record.desc.user_data = user_data;
                return Ok(());
            }
        }
        self.wake_body(chassis)
    }

    /// Changes a vehicle's parts, and keeps its state as far as they allow.
    fn rebuild_vehicle(
        &mut self,
        id: VehicleId,
        change: impl FnOnce(&mut VehicleDesc),
    ) -> Result<()> {
        let mut desc = self.state.vehicles.records[id].desc.clone();
        change(&mut desc);
        let desc = desc.validated()?;
        self.detach_vehicle(id)?;
        let before = std::mem::replace(&mut self.state.vehicles.records[id].desc, desc);
        if let Err(error) = self.attach_vehicle(id) {
            self.state.vehicles.records[id].desc = before;
            self.attach_vehicle(id)?;
            return Err(error);
        }
        let record = &mut self.state.vehicles.records[id];
        record.state.gear = record.state.gear.min(record.desc.gearbox.ratios.len() as i32);
        record.state.rpm = record.desc.gears().clamp(record.state.rpm);
        self.find_ground(id);
        Ok(())
    }
}

/// Each change applies at once and wakes the chassis.
impl VehicleMut<'_> {
    /// Makes a change that is given as data.
    pub fn edit(&mut self, edit: VehicleEdit) -> Result<()> {
        if self.world.is_recording() {
            return self.world.record(Call::EditVehicle(self.id, edit));
        }
        self.world.edit_vehicle(self.id, edit)
    }

    /// Sets what the driver does, until it is set again. The same input as before wakes nothing.
    pub fn set_input(&mut self, input: VehicleInput) -> Result<()> {
        self.edit(VehicleEdit::SetInput(input))
    }

    /// Shifts a manual gearbox: from 1 up forward, 0 for neutral, -1 for reverse.
    pub fn set_gear(&mut self, gear: i32) -> Result<()> {
        self.edit(VehicleEdit::SetGear(gear))
    }

    /// Replaces one wheel, by its index in the description. It keeps its spin.
    pub fn set_wheel(&mut self, index: u32, wheel: WheelDesc) -> Result<()> {
        self.edit(VehicleEdit::SetWheel(index, wheel))
    }

    /// Replaces the engine.
    pub fn set_engine(&mut self, engine: VehicleEngine) -> Result<()> {
        self.edit(VehicleEdit::SetEngine(engine))
    }

    /// Replaces the gearbox. The gear stays, or becomes the new one's highest.
    pub fn set_gearbox(&mut self, gearbox: Gearbox) -> Result<()> {
        self.edit(VehicleEdit::SetGearbox(gearbox))
    }

    /// Replaces the driven axles.
    pub fn set_differentials(&mut self, differentials: Vec<Differential>) -> Result<()> {
        self.edit(VehicleEdit::SetDifferentials(differentials))
    }

    /// Replaces the anti-roll bars.
    pub fn set_anti_roll_bars(&mut self, bars: Vec<AntiRollBar>) -> Result<()> {
        self.edit(VehicleEdit::SetAntiRollBars(bars))
    }

    /// Sets which colliders its wheels stand on.
    pub fn set_filter(&mut self, filter: CollisionFilter) -> Result<()> {
        self.edit(VehicleEdit::SetFilter(filter))
    }

    /// Sets the game's own number.
    pub fn set_user_data(&mut self, user_data: u64) -> Result<()> {
        self.edit(VehicleEdit::SetUserData(user_data))
    }
}
