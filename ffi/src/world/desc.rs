//! The settings of a world.

use anyphys::{JoltTuning, PhysXSolver, PhysXTuning, RapierTuning, WorldDesc};

use crate::boundary::{Descriptor, ToC, choices, descriptor, from_c, guard, to_c};
use crate::{AnyphysCapability, AnyphysStatus, AnyphysVec3, Enum, In, Out};

/// A setting that may be left to the engine's backend.
#[derive(Clone, Copy, Debug)]
#[repr(u32)]
pub enum AnyphysSwitch {
    /// Off.
    Off = 0,
    /// On.
    On = 1,
    /// As the backend chooses.
    Default = 2,
}

choices!(Option<bool>, AnyphysSwitch {
    Off = Some(false),
    On = Some(true),
    Default = None::<bool>,
});

/// Jolt's solver settings. What is unset takes the backend's own choice.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysJoltTuning {
    /// Velocity iterations a step, from 2 to 255. Default: `ANYPHYS_UNSET_INTEGER`.
    pub velocity_iterations: u32,
    /// Position iterations a step, from 0 to 255. Default: `ANYPHYS_UNSET_INTEGER`.
    pub position_iterations: u32,
    /// Whether a step starts from the impulses of the one before. Default: the backend's choice.
    pub warm_start: Enum<AnyphysSwitch>,
}

from_c! {
    AnyphysJoltTuning => JoltTuning, |_| JoltTuning::default(),
    { velocity_iterations, position_iterations, warm_start }
}

to_c! {
    JoltTuning => AnyphysJoltTuning
    { velocity_iterations, position_iterations, warm_start }
}

/// Rapier's solver settings. What is unset takes the backend's own choice.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysRapierTuning {
    /// Solver iterations a step, each a small time step of its own, from 1 to 255. Default:
    /// `ANYPHYS_UNSET_INTEGER`.
    pub solver_iterations: u32,
    /// Gauss-Seidel sweeps in each of those, from 1 to 255. Default: `ANYPHYS_UNSET_INTEGER`.
    pub internal_iterations: u32,
    /// Whether a step starts from the impulses of the one before. Default: the backend's choice.
    pub warm_start: Enum<AnyphysSwitch>,
}

from_c! {
    AnyphysRapierTuning => RapierTuning, |_| RapierTuning::default(),
    { solver_iterations, internal_iterations, warm_start }
}

to_c! {
    RapierTuning => AnyphysRapierTuning
    { solver_iterations, internal_iterations, warm_start }
}

/// One of PhysX's two solvers.
#[derive(Clone, Copy, Debug)]
#[repr(u32)]
pub enum AnyphysPhysxSolver {
    /// Temporal Gauss-Seidel, which holds tall stacks.
    Tgs = 0,
    /// Projected Gauss-Seidel: a little faster, and softer.
    Pgs = 1,
}

choices!(PhysXSolver, AnyphysPhysxSolver: Tgs, Pgs);

/// PhysX's solver settings. What is unset takes the backend's own choice.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysPhysxTuning {
    /// The solver. Default: TGS.
    pub solver: Enum<AnyphysPhysxSolver>,
    /// Position iterations a step, from 1 to 255. Default: `ANYPHYS_UNSET_INTEGER`.
    pub position_iterations: u32,
    /// Velocity iterations a step, from 0 to 255. Default: `ANYPHYS_UNSET_INTEGER`.
    pub velocity_iterations: u32,
}

from_c! {
    AnyphysPhysxTuning => PhysXTuning, |_| PhysXTuning::default(),
    { solver, position_iterations, velocity_iterations }
}

to_c! {
    PhysXTuning => AnyphysPhysxTuning
    { solver, position_iterations, velocity_iterations }
}

/// The settings of a world.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysWorldDesc {
    /// The size of this struct in bytes, which its default sets.
    pub size: u32,
    /// Gravity in m/s², at most 1e6 on each axis. Default: (0, -9.81, 0).
    pub gravity: AnyphysVec3,
    /// Into how many equal parts each step is split, from 1 to 64. Each part finds contacts anew.
    /// Default: 1.
    pub substeps: u32,
    /// How many threads a step may use, from 1 to 256; 1 means no parallel work. Worlds with the
    /// same engine and count share a pool. Default: `ANYPHYS_UNSET_INTEGER`, which means the
    /// machine's cores.
    pub threads: u32,
    /// The most bodies, from 1 to 4,194,304. Default: 65,536.
    pub max_bodies: u32,
    /// How many contacts the game expects, from 1 to 4,194,304. Room for more is made as it is
    /// needed. A step is refused if the game has put so many bodies into one another that they make
    /// four times this many pairs, or four times the default. Default: 65,536.
    pub max_contacts: u32,
    /// How far from the origin a body may be on each axis, in metres from 1 to 1e6. One that goes
    /// further is disabled and reported. Default: 100,000.
    pub extent: f32,
    /// The approach speed below which nothing bounces, in m/s from 0.01 to 1e5. Default: 1.
    pub bounce_threshold: f32,
    /// The speed cap of every body, in m/s up to 1e5. Default: 500.
    pub max_linear_speed: f32,
    /// The spin cap of every body, in rad/s up to 1e4. Default: 200.
    pub max_angular_speed: f32,
    /// Whether bodies at rest fall asleep. Default: true.
    pub can_sleep: bool,
    /// Whether every body stays in its XY plane and turns only about Z. Default: false.
    pub planar: bool,
    /// Whether the contacts of all colliders can be read, not only of those with contact events. It
    /// costs time for each touching pair. Default: false.
    pub track_all_contacts: bool,
    /// Features without which creating the world fails. Default: none.
    pub required: In<Enum<AnyphysCapability>>,
    /// How many there are in `required`.
    pub required_count: usize,
    /// Settings that only Jolt reads.
    pub jolt: AnyphysJoltTuning,
    /// Settings that only Rapier reads.
    pub rapier: AnyphysRapierTuning,
    /// Settings that only PhysX reads.
    pub physx: AnyphysPhysxTuning,
    /// Unused. Its alignment puts what follows beyond the padding of the struct's first layout.
    pub reserved: usize,
    /// Whether anyphys corrects what the engines get wrong: tunnelling, seams, rolling, chains of
    /// bounces, sleep and more. Turn it off only to compare the raw engines. Default: true.
    pub corrections: bool,
}

from_c! {
    AnyphysWorldDesc => WorldDesc, |_| WorldDesc::default(),
    {
        gravity, substeps, threads, max_bodies, max_contacts, extent, bounce_threshold,
        max_linear_speed, max_angular_speed, can_sleep, planar, track_all_contacts, jolt, rapier,
        physx, corrections,
    }
    lists { required * required_count }
}

to_c! {
    WorldDesc => AnyphysWorldDesc
    {
        gravity, substeps, threads, max_bodies, max_contacts, extent, bounce_threshold,
        max_linear_speed, max_angular_speed, can_sleep, planar, track_all_contacts, jolt, rapier,
        physx, corrections,
    }
    lists { required * required_count }
    other |_| { size: size_of::<AnyphysWorldDesc>() as u32, reserved: 0 }
}

descriptor!(AnyphysWorldDesc, WorldDesc::default().to_c(), grew_at: [reserved]);

/// Writes the defaults of an `AnyphysWorldDesc` of `size` bytes.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_desc_init(
    desc: Out<AnyphysWorldDesc>,
    size: usize,
) -> AnyphysStatus {
    guard(|| desc.initialize("desc", size, Descriptor::initial()))
}
