//! The description of a vehicle.

use anyphys_core::internal::metered;
use anyphys_core::internal::sort_compactly;
use anyphys_core::setters;
use anyphys_core::validate::{self, Validate};
use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::{
    AntiRollBar, BodyDesc, BodyId, Capability, CollisionFilter, Differential, Gearbox, Pose,
    Result, VehicleEngine, VehicleInput, VehicleKind, VehicleSolver, WheelDesc,
};

/// The body that a vehicle's wheels are on. They work while it is dynamic and enabled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub enum Chassis {
    /// One that exists, and has no wheels yet.
    Body(BodyId),
    /// One that is created along with the vehicle.
    New(Box<BodyDesc>),
}

impl From<BodyId> for Chassis {
    fn from(body: BodyId) -> Self {
        Self::Body(body)
    }
}

impl From<BodyDesc> for Chassis {
    fn from(desc: BodyDesc) -> Self {
        Self::New(Box::new(desc))
    }
}

/// Which axles [`VehicleDesc::drive`] connects to the engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum DrivenAxles {
    /// The foremost.
    Front,
    /// All but the foremost, unless there is only that one.
    Rear,
    /// Every one.
    All,
}

/// A vehicle to create. The default is [`VehicleDesc::car`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
#[doc(alias(
    "DynamicRayCastVehicleController",
    "VehicleConstraint",
    "WheelCollider",
    "VehicleBody3D"
))]
pub struct VehicleDesc {
    /// How it steers and stays upright. Default: wheeled.
    pub kind: VehicleKind,
    /// What simulates it. Default: automatic.
    pub solver: VehicleSolver,
    /// Its body. Default: a new one of 1200 kg.
    pub chassis: Chassis,
    /// Where a new chassis is put, in world space and metres: its description's own pose counts
    /// from here. Default: zero.
    pub position: Vec3,
    /// How a new chassis is turned about `position`. Default: not at all.
    pub rotation: Quat,
    /// The way that it drives, in the chassis' frame. Default: +Z.
    pub forward: Vec3,
    /// The axis of its suspension, in the chassis' frame and square to `forward`. Default: +Y.
    pub up: Vec3,
    /// From 1 to 256 wheels. Default: front left, front right, rear left, rear right.
    #[serde(deserialize_with = "metered")]
    pub wheels: Vec<WheelDesc>,
    /// Its engine.
    pub engine: VehicleEngine,
    /// Its gearbox.
    pub gearbox: Gearbox,
    /// Its driven axles; none on a trailer. Default: both.
    #[serde(deserialize_with = "metered")]
    pub differentials: Vec<Differential>,
    /// The ratio of speeds, from 1.05 to 1000, at which a differential gives all torque to its
    /// slower wheel, or the engine to the slower axle; none for open differentials. Default: 2.
    pub limited_slip: Option<f32>,
    /// Its anti-roll bars, at most 256. Default: one on each axle.
    #[serde(deserialize_with = "metered")]
    pub anti_roll_bars: Vec<AntiRollBar>,
    /// How far a motorcycle leans, in radians from 0.01 to 1.4. Default: 0.7.
    pub max_lean: f32,
    /// Which colliders its wheels stand on.
    pub filter: CollisionFilter,
    /// What its driver does at first. Default: nothing.
    pub input: VehicleInput,
    /// Its gear and the speeds of its parts. Default: none, which means wheels that roll with the
    /// chassis, and neutral or the gear that an automatic picks.
    pub state: Option<VehicleState>,
    /// A number for the game's own use. Default: 0.
    pub user_data: u64,
}

/// What changes inside a vehicle as it drives.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct VehicleState {
    /// Its gear: from 1 up forward, 0 for neutral, -1 for reverse. Default: 0.
    pub gear: i32,
    /// Its engine's speed, in revolutions a minute; it is kept in the engine's range. Default: 0.
    pub rpm: f32,
    /// How much longer the present shift takes, in seconds from 0 to 10. Default: 0.
    pub shift_time_left: f32,
    /// One for each wheel.
    #[serde(deserialize_with = "metered")]
    pub wheels: Vec<WheelSpin>,
}

impl VehicleState {
    setters! { gear: i32, rpm: f32, shift_time_left: f32, wheels: (into Vec<WheelSpin>) }
}

/// How a wheel turns about its axle. Positive rolls it forward.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct WheelSpin {
    /// In rad/s, at most 1e5 either way. Default: 0.
    pub spin: f32,
    /// How far it has turned, in radians. Default: 0.
    pub angle: f32,
}

impl WheelSpin {
    pub(super) const MAX_SPIN: f32 = 1e5;

    setters! { spin: f32, angle: f32 }
}

impl VehicleDesc {
    setters! {
        kind: VehicleKind,
        solver: VehicleSolver,
        chassis: (into Chassis),
        position: (vector),
        rotation: (quaternion),
        forward: (vector),
        up: (vector),
        wheels: (into Vec<WheelDesc>),
        engine: VehicleEngine,
        gearbox: Gearbox,
        differentials: (into Vec<Differential>),
        limited_slip: (into Option<f32>),
        anti_roll_bars: (into Vec<AntiRollBar>),
        max_lean: f32,
        filter: CollisionFilter,
        input: VehicleInput,
        state: (some VehicleState),
        user_data: u64,
    }

    /// Sets the position and the rotation.
    #[must_use]
    pub fn pose(self, pose: impl Into<Pose>) -> Self {
        let Pose { position, rotation } = pose.into();
        Self { position, rotation, ..self }
    }

    /// The features that an engine needs for it, apart from those of its chassis.
    pub fn capabilities(&self) -> impl Iterator<Item = Capability> + use<> {
        let own = (self.solver == VehicleSolver::Engine).then_some(Capability::EngineVehicles);
        own.into_iter().chain([self.kind.capability()])
    }

    /// Changes every wheel in the same way.
    #[must_use]
    pub fn map_wheels(mut self, change: impl FnMut(WheelDesc) -> WheelDesc) -> Self {
        self.wheels = self.wheels.into_iter().map(change).collect();
        self
    }

    /// Changes the description of a new chassis; it leaves an existing one alone.
    #[must_use]
    pub fn map_chassis(mut self, change: impl FnOnce(BodyDesc) -> BodyDesc) -> Self {
        if let Chassis::New(desc) = self.chassis {
            self.chassis = change(*desc).into();
        }
        self
    }

    /// Replaces the differentials with equal ones for the present wheels. Wheels that are abreast,
    /// to within half a radius, make an axle.
    #[must_use]
    pub fn drive(mut self, driven: DrivenAxles) -> Self {
        let ahead = |wheel: u32| self.wheels[wheel as usize].position.dot(self.forward.normalize());
        let mut order: Vec<_> = (0..self.wheels.len() as u32).collect();
        sort_compactly(&mut order, |&first, &second| ahead(second).total_cmp(&ahead(first)));
        let abreast = |&first: &u32, &second: &u32| {
            ahead(first) - ahead(second) < 0.5 * self.wheels[first as usize].radius
        };
        let mut axles: Vec<_> = order.chunk_by(abreast).collect();
        match driven {
            DrivenAxles::Front => axles.truncate(1),
            DrivenAxles::Rear if axles.len() > 1 => drop(axles.remove(0)),
            DrivenAxles::Rear | DrivenAxles::All => {}
        }
        self.differentials =
            axles.iter().flat_map(|axle| axle.chunks(2)).map(Differential::new).collect();
        self
    }

    pub(super) fn check_gear(&self, gear: i32) -> Result<i32> {
        validate::in_range("gear", gear, -1..=self.gearbox.ratios.len() as i32)
    }

    fn check_wheel_indices(&self) -> Result<()> {
        let indices = 0..=self.wheels.len() as u32 - 1;
        let mut driven = vec![false; self.wheels.len()];
        for (axle, differential) in self.differentials.iter().enumerate() {
            for (place, &wheel) in differential.wheels.iter().enumerate() {
                let name = format!("differentials[{axle}].wheels[{place}]");
                validate::in_range(&name, wheel, indices.clone())?;
                let is_taken = std::mem::replace(&mut driven[wheel as usize], true);
                validate::require(&name, wheel, !is_taken, "a wheel that nothing else drives")?;
            }
        }
        for (index, bar) in self.anti_roll_bars.iter().enumerate() {
            for (place, wheel) in bar.wheels.into_iter().enumerate() {
                let name = format!("anti_roll_bars[{index}].wheels[{place}]");
                validate::in_range(&name, wheel, indices.clone())?;
            }
        }
        Ok(())
    }

    fn check_kind(&self) -> Result<()> {
        let count = self.wheels.len();
        if self.kind == VehicleKind::Motorcycle {
            validate::require("wheels.len()", count, count == 2, "2 on a motorcycle")?;
        }
        if self.kind == VehicleKind::Tracked {
            let left = self.wheels.iter().filter(|wheel| self.plan(wheel.position).x > 0.0).count();
            let both = 0 < left && left < count;
            validate::require("wheels", "all on one side", both, "on both sides, for two tracks")?;
        }
        Ok(())
    }

    pub(super) fn check_state(&self, state: &VehicleState) -> Result<()> {
        self.check_gear(state.gear)?;
        validate::non_negative("rpm", state.rpm)?;
        validate::in_range("shift_time_left", state.shift_time_left, 0.0..=10.0)?;
        let (count, limit) = (state.wheels.len(), WheelSpin::MAX_SPIN);
        validate::require("wheels.len()", count, count == self.wheels.len(), "one for each wheel")?;
        for (index, wheel) in state.wheels.iter().enumerate() {
            validate::in_range(&format!("wheels[{index}].spin"), wheel.spin, -limit..=limit)?;
            validate::finite(&format!("wheels[{index}].angle"), wheel.angle)?;
        }
        Ok(())
    }
}

/// Checks each item of a list, and names it in an error.
fn each_validated<T: Validate>(name: &str, items: Vec<T>) -> Result<Vec<T>> {
    validate::in_range(&format!("{name}.len()"), items.len(), 0..=256)?;
    let checked = items.into_iter().enumerate().map(|(index, item)| {
        item.validated().map_err(|error| error.within(format_args!("{name}[{index}]")))
    });
    checked.collect()
}

/// The world checks the chassis.
impl Validate for VehicleDesc {
    fn validated(mut self) -> Result<Self> {
        validate::position("position", self.position)?;
        self.rotation = validate::rotation("rotation", self.rotation)?;
        self.forward = validate::direction("forward", self.forward)?;
        self.up = validate::direction("up", self.up)?;
        let is_square = self.up.dot(self.forward).abs() < 1e-3;
        validate::require("up", self.up, is_square, "at a right angle to `forward`")?;
        validate::in_range("wheels.len()", self.wheels.len(), 1..=256)?;
        self.wheels = each_validated("wheels", self.wheels)?;
        self.differentials = each_validated("differentials", self.differentials)?;
        self.anti_roll_bars = each_validated("anti_roll_bars", self.anti_roll_bars)?;
        self.engine = self.engine.validated().map_err(|error| error.within("engine"))?;
        self.gearbox = self.gearbox.validated().map_err(|error| error.within("gearbox"))?;
        self.input = self.input.validated().map_err(|error| error.within("input"))?;
        if let Some(ratio) = self.limited_slip {
            validate::in_range("limited_slip", ratio, 1.05..=1000.0)?;
        }
        validate::in_range("max_lean", self.max_lean, 0.01..=1.4)?;
        self.check_wheel_indices()?;
        self.check_kind()?;
        if let Some(state) = &self.state {
            self.check_state(state).map_err(|error| error.within("state"))?;
        }
        Ok(self)
    }
}
