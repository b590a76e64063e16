//! What a vehicle is made from.

use anyphys::{
    BodyDesc, BodyId, Chassis, DrivenAxles, VehicleDesc, VehicleKind, VehicleSolver, VehicleState,
};

use crate::boundary::{
    Descriptor, Outcome, Permanent, ReadC, ToC, choices, descriptor, from_c, guard, lend_list, to_c,
};
use crate::{
    AnyphysAntiRollBar, AnyphysBodyDesc, AnyphysBodyId, AnyphysCollisionFilter,
    AnyphysDifferential, AnyphysGearbox, AnyphysQuat, AnyphysStatus, AnyphysVec3,
    AnyphysVehicleEngine, AnyphysVehicleInput, AnyphysVehicleState, AnyphysWheelDesc, Enum, In,
    Out,
};

/// How a vehicle steers and stays upright.
#[derive(Clone, Copy, Debug)]
#[repr(u32)]
pub enum AnyphysVehicleKind {
    /// It steers by turning wheels.
    Wheeled = 0,
    /// The wheels on each side carry one driven track, and it steers by slowing the inner one,
    /// which at full lock runs backward. It has no use for differentials.
    Tracked = 1,
    /// It has two wheels in line, keeps its balance, and leans into turns.
    Motorcycle = 2,
}

choices!(VehicleKind, AnyphysVehicleKind: Wheeled, Tracked, Motorcycle);

/// What simulates a vehicle.
#[derive(Clone, Copy, Debug)]
#[repr(u32)]
pub enum AnyphysVehicleSolver {
    /// The engine's own vehicle where it has one, else the shared one.
    Automatic = 0,
    /// The engine's own. Where it has none, that is `ANYPHYS_STATUS_UNSUPPORTED`.
    Engine = 1,
    /// The ray-cast vehicle of anyphys, which handles the same on every engine.
    Shared = 2,
}

choices!(VehicleSolver, AnyphysVehicleSolver: Automatic, Engine, Shared);

/// Which axles the engine drives. Wheels that are abreast, to within half a radius, make an axle.
#[derive(Clone, Copy, Debug)]
#[repr(u32)]
pub enum AnyphysDrivenAxles {
    /// Those in `differentials`.
    Listed = 0,
    /// The foremost.
    Front = 1,
    /// All but the foremost, unless there is only that one.
    Rear = 2,
    /// Every one.
    All = 3,
}

choices!(Option<DrivenAxles>, AnyphysDrivenAxles {
    Listed = None::<DrivenAxles>,
    Front = Some(DrivenAxles::Front),
    Rear = Some(DrivenAxles::Rear),
    All = Some(DrivenAxles::All),
});

/// A vehicle to create.
///
/// The default is a car of 1200 kg with all-wheel drive and an automatic gearbox: wheelbase 2.8 m,
/// track 1.6 m and wheels of radius 0.3 m. It faces +Z, and its origin is on the ground below its
/// middle. The default's lists are shared and read-only: to change one, point to a copy.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysVehicleDesc {
    /// The size of this struct in bytes, which its default sets.
    pub size: u32,
    /// How it steers and stays upright. Default: wheeled.
    pub kind: Enum<AnyphysVehicleKind>,
    /// What simulates it. Default: automatic.
    pub solver: Enum<AnyphysVehicleSolver>,
    /// A body that exists and has no wheels yet. Default: zero, which means `new_chassis`.
    pub chassis: AnyphysBodyId,
    /// The body to create along with the vehicle. Default: one of 1200 kg.
    pub new_chassis: In<AnyphysBodyDesc>,
    /// Where a new chassis is put, in world space and metres: its description's own pose counts
    /// from here. Default: zero.
    pub position: AnyphysVec3,
    /// How a new chassis is turned about `position`. Default: not at all.
    pub rotation: AnyphysQuat,
    /// The way that it drives, in the chassis' frame. Default: +Z.
    pub forward: AnyphysVec3,
    /// The axis of its suspension, in the chassis' frame and square to `forward`. Default: +Y.
    pub up: AnyphysVec3,
    /// From 1 to 256 wheels. Default: front left, front right, rear left, rear right.
    pub wheels: In<AnyphysWheelDesc>,
    /// How many there are in `wheels`.
    pub wheel_count: usize,
    /// Its engine.
    pub engine: AnyphysVehicleEngine,
    /// Its gearbox.
    pub gearbox: AnyphysGearbox,
    /// Its driven axles; none on a trailer. Default: both.
    pub differentials: In<AnyphysDifferential>,
    /// How many there are in `differentials`.
    pub differential_count: usize,
    /// The ratio of speeds, from 1.05 to 1000, at which a differential gives all torque to its
    /// slower wheel, or the engine to the slower axle; `ANYPHYS_UNSET` for open differentials.
    /// Default: 2.
    pub limited_slip: f32,
    /// Its anti-roll bars, at most 256. Default: one on each axle.
    pub anti_roll_bars: In<AnyphysAntiRollBar>,
    /// How many there are in `anti_roll_bars`.
    pub anti_roll_bar_count: usize,
    /// How far a motorcycle leans, in radians from 0.01 to 1.4. Default: 0.7.
    pub max_lean: f32,
    /// Which colliders its wheels stand on.
    pub filter: AnyphysCollisionFilter,
    /// What its driver does at first. Default: nothing.
    pub input: AnyphysVehicleInput,
    /// Whether `state` counts. Default: false.
    pub has_state: bool,
    /// Its gear and the speeds of its parts. Without it, the wheels roll with the chassis, in
    /// neutral or the gear that an automatic picks.
    pub state: AnyphysVehicleState,
    /// A number for the game's own use. Default: 0.
    pub user_data: u64,
    /// Which axles get equal differentials, in place of `differentials`. Default: listed.
    pub driven_axles: Enum<AnyphysDrivenAxles>,
}

from_c! {
    AnyphysVehicleDesc => VehicleDesc, |_| VehicleDesc::default(),
    {
        kind, solver, position, rotation, forward, up, engine, gearbox, limited_slip, max_lean,
        filter, input, user_data,
    }
    optional { state if has_state }
    lists { differentials * differential_count, anti_roll_bars * anti_roll_bar_count }
    descriptors { wheels * wheel_count }
}

to_c! {
    VehicleDesc => AnyphysVehicleDesc
    {
        kind, solver, position, rotation, forward, up, engine, gearbox, limited_slip, max_lean,
        filter, input, user_data,
    }
    optional { state if has_state else VehicleState::default().to_c() }
    lists {
        differentials * differential_count,
        anti_roll_bars * anti_roll_bar_count,
        wheels * wheel_count,
    }
    other |rust| {
        size: size_of::<AnyphysVehicleDesc>() as u32,
        chassis: match rust.chassis {
            Chassis::Body(body) => body.to_c(),
            _ => AnyphysBodyId { bits: 0 },
        },
        new_chassis: match &rust.chassis {
            Chassis::New(body) => lend_list(&[&**body]),
            _ => In::NULL,
        },
        driven_axles: None::<DrivenAxles>.to_c(),
    }
}

descriptor!(AnyphysVehicleDesc, VehicleDesc::default().to_c());

/// Writes the defaults of an `AnyphysVehicleDesc` of `size` bytes.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_vehicle_desc_init(
    desc: Out<AnyphysVehicleDesc>,
    size: usize,
) -> AnyphysStatus {
    guard(|| desc.initialize("desc", size, Descriptor::initial()))
}

impl In<AnyphysVehicleDesc> {
    pub(super) fn vehicle(self) -> Outcome<VehicleDesc> {
        let given = self.whole("desc")?;
        let mut desc: VehicleDesc = given.read("desc")?;
        desc.chassis = match given.chassis.read::<Option<BodyId>>("desc.chassis")? {
            Some(body) => body.into(),
            None => given.new_chassis.descriptor::<BodyDesc>("desc.new_chassis")?.into(),
        };
        Ok(match given.driven_axles.read("desc.driven_axles")? {
            Some(driven) => desc.drive(driven),
            None => desc,
        })
    }
}

/// Describes a tracked vehicle of 4000 kg with five wheels on each side, placed as the default car
/// is.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_vehicle_desc_init_tank(
    desc: Out<AnyphysVehicleDesc>,
    size: usize,
) -> AnyphysStatus {
    static PRESET: Permanent<AnyphysVehicleDesc> = Permanent::new(|| VehicleDesc::tank().to_c());
    guard(|| desc.initialize("desc", size, PRESET.get()))
}

/// Describes a motorcycle of 240 kg with its rider, placed as the default car is.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_vehicle_desc_init_motorcycle(
    desc: Out<AnyphysVehicleDesc>,
    size: usize,
) -> AnyphysStatus {
    static PRESET: Permanent<AnyphysVehicleDesc> =
        Permanent::new(|| VehicleDesc::motorcycle().to_c());
    guard(|| desc.initialize("desc", size, PRESET.get()))
}
