//! What snapshots and the state hash take from a vehicle.

use anyphys_core::validate;
use serde::{Deserialize, Serialize};

use super::{VehicleDesc, VehicleRecord, Vehicles, WheelContact};
use crate::{Result, VehicleId};

/// What a wheel carries from one step to the next, beside its spin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Tread {
    steering_angle: f32,
    /// Zero in the air, as the slips are.
    load: f32,
    slip_ratio: f32,
    slip_angle: f32,
}

impl VehicleRecord {
    /// A new field must be named here: it goes into one of the two unless it follows from the rest.
    pub(super) fn stored(&self) -> (VehicleDesc, Vec<Tread>) {
        let Self {
            desc,
            state,
            drives,
            contacts,
            // These follow from the descriptor and the engine.
            chassis: _,
            is_native: _,
            is_attached: _,
            // Working memory.
            is_disturbed: _,
            motions: _,
        } = self;
        let treads = drives.iter().zip(contacts).map(|(drive, contact)| {
            let steering_angle = drive.steering_angle;
            let Some(WheelContact {
                load,
                slip_ratio,
                slip_angle,
                // A ray finds these anew.
                target: _,
                user_data: _,
                collider_user_data: _,
                point: _,
                normal: _,
                friction: _,
            }) = *contact
            else {
                return Tread { steering_angle, ..Tread::default() };
            };
            Tread { steering_angle, load, slip_ratio, slip_angle }
        });
        (desc.clone().state(state.clone()), treads.collect())
    }
}

impl Vehicles {
    pub(crate) fn treads(&self) -> impl Iterator<Item = (VehicleId, Vec<Tread>)> {
        let treads = self.records.iter().map(|(id, record)| (id, record.stored().1));
        treads.filter(|(_, treads)| treads.iter().any(|tread| *tread != Tread::default()))
    }

    pub(crate) fn resume(&mut self, id: VehicleId, treads: &[Tread]) -> Result<()> {
        let count = self.records.get(id)?.drives.len();
        validate::in_range("treads.len()", treads.len(), count..=count)?;
        let VehicleRecord { drives, contacts, .. } = &mut self.records[id];
        for ((drive, contact), tread) in drives.iter_mut().zip(contacts).zip(treads) {
            drive.steering_angle =
                validate::in_range("steering_angle", tread.steering_angle, -4.0..=4.0)?;
            if let Some(contact) = contact {
                contact.load = validate::in_range("load", tread.load, 0.0..=f32::MAX)?;
                contact.slip_ratio =
                    validate::in_range("slip_ratio", tread.slip_ratio, -2.1..=2.1)?;
                contact.slip_angle =
                    validate::in_range("slip_angle", tread.slip_angle, -2.0..=2.0)?;
            }
        }
        Ok(())
    }
}
