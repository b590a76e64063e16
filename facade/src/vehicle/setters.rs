//! The methods that change a vehicle.

use crate::{
    AntiRollBar, CollisionFilter, Differential, Gearbox, Result, VehicleEdit, VehicleEngine,
    VehicleInput, VehicleMut, VehicleState, WheelDesc,
};

/// Each change applies at once and wakes the chassis.
impl VehicleMut<'_> {
    /// Makes a change that is given as data.
    pub fn edit(&mut self, edit: VehicleEdit) -> Result<()> {
        self.world.edit_vehicle(self.id, edit)
    }

    /// Sets what the driver does, until it is set again. The same input as before wakes nothing.
    pub fn set_input(&mut self, input: VehicleInput) -> Result<()> {
        self.edit(VehicleEdit::SetInput(input))
    }

    /// Sets its gear, its engine's speed and how its wheels turn. The same state as before wakes nothing.
    pub fn set_state(&mut self, state: VehicleState) -> Result<()> {
        self.edit(VehicleEdit::SetState(state))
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
