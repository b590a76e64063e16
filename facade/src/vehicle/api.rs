//! The calls of [`World`] for vehicles.

use super::Vehicles;
use crate::recording::Call;
use crate::{
    BodyId, Result, Vehicle, VehicleDesc, VehicleEdit, VehicleId, VehicleMut, VehicleView, World,
};

impl World {
    /// Creates a vehicle, and its chassis too unless that exists.
    pub fn create_vehicle(&mut self, desc: VehicleDesc) -> Result<VehicleId> {
        self.change(desc, Call::CreateVehicle, Vehicles::create)
    }

    /// Takes a vehicle's wheels off its chassis, which stays. Removing the chassis removes both.
    pub fn remove_vehicle(&mut self, id: VehicleId) -> Result<()> {
        self.change(id, Call::RemoveVehicle, |area: &mut Vehicles, rigid, _, id| {
            area.remove(rigid, id)
        })
    }

    /// A vehicle, to read.
    pub fn vehicle(&self, id: VehicleId) -> Result<Vehicle<'_>> {
        self.areas().vehicles.records.get(id).map(|_| VehicleView { world: self, id })
    }

    /// A vehicle, to read and change.
    pub fn vehicle_mut(&mut self, id: VehicleId) -> Result<VehicleMut<'_>> {
        self.vehicle(id).map(drop).map(|()| VehicleView { world: self, id })
    }

    /// Every vehicle, in the order of their ids.
    pub fn vehicles(&self) -> impl Iterator<Item = Vehicle<'_>> {
        self.areas().vehicles.records.iter().map(move |(id, _)| VehicleView { world: self, id })
    }

    /// How many vehicles there are.
    pub fn vehicle_count(&self) -> usize {
        self.areas().vehicles.records.len()
    }

    /// The vehicle of which a body is the chassis, if any.
    pub fn vehicle_of(&self, body: BodyId) -> Result<Option<VehicleId>> {
        self.body(body).map(|_| self.areas().vehicles.of_chassis(body))
    }

    /// For [`VehicleMut::edit`].
    pub(super) fn edit_vehicle(&mut self, id: VehicleId, edit: VehicleEdit) -> Result<()> {
        self.change(
            edit,
            |edit| Call::EditVehicle(id, edit),
            |area: &mut Vehicles, rigid, _, edit| area.edit(rigid, id, edit),
        )
    }
}
