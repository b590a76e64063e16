//! Reading a vehicle.

use std::fmt::{self, Debug};
use std::ops::Deref;

use anyphys_core::validate;
use glam::{Quat, Vec3};
use serde::Serialize;

use super::{VehicleDesc, VehicleRecord};
use crate::{
    BodyId, Pose, Result, Target, VehicleId, VehicleInput, VehicleSolver, VehicleState, World,
};

/// A wheel as it is now.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Wheel {
    /// Its hub in world space, steered and turned. Unsteered and unturned it has the chassis' axes,
    /// so with the default ones its axle is X.
    pub world_pose: Pose,
    /// The same in the chassis' frame.
    pub local_pose: Pose,
    /// Its radius, in metres.
    pub radius: f32,
    /// In rad/s; positive when it rolls forward.
    pub spin: f32,
    /// Its angle about the chassis' up, in radians; positive to the left.
    pub steering_angle: f32,
    /// How far its suspension is compressed, in metres from 0 to its travel.
    pub compression: f32,
    /// What it stands on; none in the air.
    pub contact: Option<WheelContact>,
}

/// Where a wheel meets the ground. Vectors are in world space.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct WheelContact {
    /// The body and collider.
    pub target: Target,
    /// The user data of that body.
    pub user_data: u64,
    /// The user data of the collider.
    pub collider_user_data: u64,
    /// The point under the hub, in metres.
    pub point: Vec3,
    /// The ground's unit normal there.
    pub normal: Vec3,
    /// The tyre's friction coefficient on this ground.
    pub friction: f32,
    /// The force with which the ground held it up in the last substep, in newtons.
    pub load: f32,
    /// The rim's speed less the ground's, over the larger of the two or 1 m/s: 0 when it rolls, 1
    /// when it spins on the spot and -1 when it is locked while going forward.
    pub slip_ratio: f32,
    /// The angle between where it points and where it goes, in radians; positive when it slides to
    /// its left.
    pub slip_angle: f32,
}

/// A vehicle whose id was checked: a [`Vehicle`] to read, or a [`VehicleMut`] to read and change.
#[derive(Clone, Copy)]
pub struct VehicleView<W> {
    pub(super) world: W,
    pub(super) id: VehicleId,
}

/// A vehicle to read, from [`World::vehicle`].
pub type Vehicle<'world> = VehicleView<&'world World>;
/// A vehicle to read and change, from [`World::vehicle_mut`].
pub type VehicleMut<'world> = VehicleView<&'world mut World>;

impl<W: Deref<Target = World>> VehicleView<W> {
    fn record(&self) -> &VehicleRecord {
        &self.world.areas().vehicles.records[self.id]
    }

    /// Its id.
    pub fn id(&self) -> VehicleId {
        self.id
    }

    /// Its body, which is moved, pushed and removed as any other.
    pub fn chassis(&self) -> BodyId {
        self.record().chassis
    }

    /// The pose of its chassis, in world space.
    pub fn pose(&self) -> Pose {
        self.world.rigid().bodies()[self.chassis()].pose
    }

    /// How fast it goes over what it stands on, in m/s; negative in reverse.
    pub fn speed(&self) -> f32 {
        self.record().speed(self.world.rigid().bodies())
    }

    /// Its engine's speed, in revolutions a minute.
    pub fn rpm(&self) -> f32 {
        self.record().state.rpm
    }

    /// What changes inside it as it drives. Its place and speed are those of its chassis.
    pub fn state(&self) -> VehicleState {
        self.record().state.clone()
    }

    /// Its gear: from 1 up forward, 0 for neutral, -1 for reverse.
    pub fn gear(&self) -> i32 {
        self.record().state.gear
    }

    /// Whether a shift is under way, so that the wheels get no torque.
    pub fn is_shifting(&self) -> bool {
        self.record().state.shift_time_left > 0.0
    }

    /// What its driver does.
    pub fn input(&self) -> VehicleInput {
        self.record().desc.input
    }

    /// What simulates it: never [`VehicleSolver::Automatic`].
    pub fn solver(&self) -> VehicleSolver {
        if self.record().is_native { VehicleSolver::Engine } else { VehicleSolver::Shared }
    }

    /// How many wheels it has.
    pub fn wheel_count(&self) -> usize {
        self.record().desc.wheels.len()
    }

    /// One wheel, by its index in the description.
    pub fn wheel(&self, index: u32) -> Result<Wheel> {
        validate::in_range("index", index, 0..=self.wheel_count() as u32 - 1)?;
        Ok(self.record().wheel(index as usize, self.pose()))
    }

    /// Its wheels, in the order of the description.
    pub fn wheels(&self) -> impl Iterator<Item = Wheel> {
        (0..self.wheel_count()).map(|index| self.record().wheel(index, self.pose()))
    }

    /// The game's own number.
    pub fn user_data(&self) -> u64 {
        self.record().desc.user_data
    }

    /// Its settings and present state, from which it could be created again on its chassis.
    pub fn desc(&self) -> VehicleDesc {
        self.record().stored().0
    }
}

impl<W: Deref<Target = World>> Debug for VehicleView<W> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Vehicle");
        fields.field("id", &self.id).field("chassis", &self.chassis()).finish_non_exhaustive()
    }
}

impl VehicleRecord {
    pub(super) fn wheel(&self, index: usize, chassis: Pose) -> Wheel {
        let VehicleRecord { desc, state, drives, contacts, .. } = self;
        let (wheel, drive, turning) = (&desc.wheels[index], &drives[index], state.wheels[index]);
        let extension = drive.ground.map_or(wheel.travel, |ground| ground.extension.max(0.0));
        let local_pose = Pose {
            position: wheel.position - desc.up * extension,
            rotation: Quat::from_axis_angle(desc.up, drive.steering_angle)
                * Quat::from_axis_angle(desc.left(), turning.angle),
        };
        Wheel {
            world_pose: chassis * local_pose,
            local_pose,
            radius: wheel.radius,
            spin: turning.spin,
            steering_angle: drive.steering_angle,
            compression: wheel.travel - extension,
            contact: contacts[index],
        }
    }
}
