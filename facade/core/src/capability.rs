//! The features in which engines may differ.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Error;

/// A part of the API.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Area {
    /// Stepping and the world's settings.
    World,
    /// Rigid bodies and their materials.
    Body,
    /// Shapes and colliders.
    Shape,
    /// Rays, casts and overlaps.
    Query,
    /// Contacts, sensors and contact rules.
    Event,
    /// Joints and articulations.
    Joint,
    /// Character controllers.
    Character,
    /// Vehicles.
    Vehicle,
    /// Cloth, rope and jelly.
    SoftBody,
    /// Saving and restoring.
    State,
}

/// A stable sort.
const fn by_area<const N: usize>(mut all: [Capability; N]) -> [Capability; N] {
    let mut index = 1;
    while index < N {
        if index > 0 && all[index - 1].area() as u8 > all[index].area() as u8 {
            all.swap(index - 1, index);
            index -= 1;
        } else {
            index += 1;
        }
    }
    all
}

macro_rules! capabilities {
    ($($area:ident { $($(#[doc = $doc:literal])+ $variant:ident = $name:literal,)* })*) => {
        /// A feature that an engine may have, approximate or lack.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Capability {
            $($($(#[doc = $doc])+ #[serde(rename = $name)] $variant,)*)*
        }

        impl Capability {
            /// Every capability, by area.
            pub const ALL: &'static [Self] = &by_area([$($(Self::$variant,)*)*]);

            /// The stable name, such as `"joint_motors"`.
            pub fn name(self) -> &'static str {
                match self { $($(Self::$variant => $name,)*)* }
            }

            /// What the feature is, in a sentence.
            pub fn description(self) -> &'static str {
                match self { $($(Self::$variant => concat!($($doc),+).trim_start(),)*)* }
            }

            /// The part of the API that it belongs to.
            pub const fn area(self) -> Area {
                match self { $($(Self::$variant => Area::$area,)*)* }
            }
        }
    };
}

// Programs can see a variant's number, so a new one goes at the end.
capabilities! {
    World {
        /// A step uses several threads.
        ParallelStep = "parallel_step",
        /// The origin can be moved under a running world.
        OriginShift = "origin_shift",
        /// Every body is kept in the XY plane.
        PlanarWorlds = "planar_worlds",
    }
    Body {
        /// Fast bodies do not pass through fixed or moving ones.
        Ccd = "ccd",
        /// Spinning bodies precess and tumble.
        GyroscopicForce = "gyroscopic_force",
        /// A material can hold harder at rest than when it slides.
        StaticFriction = "static_friction",
    }
    Shape {
        /// Exact cylinders.
        Cylinders = "cylinders",
        /// Exact cones.
        Cones = "cones",
        /// A triangle mesh can be the shape of a dynamic body.
        DynamicMeshes = "dynamic_meshes",
    }
    Event {
        /// Colliders that report what is inside them.
        Sensors = "sensors",
        /// A contact reports the impulse that the solver applied.
        ContactImpulses = "contact_impulses",
        /// A surface can move like a conveyor belt.
        SurfaceVelocity = "surface_velocity",
        /// A collider can block from one side only.
        OneWayColliders = "one_way_colliders",
        /// Rolling bodies slow down and stop.
        RollingResistance = "rolling_resistance",
    }
    Joint {
        /// Fixed, point, hinge, slider and distance joints, with limits.
        Joints = "joints",
        /// Velocity and position motors with a largest effort.
        JointMotors = "joint_motors",
        /// Limits that give like a spring.
        SoftJointLimits = "soft_joint_limits",
        /// A joint breaks above a force or torque.
        JointBreaking = "joint_breaking",
        /// A distance joint keeps a smallest distance, as a rod does.
        MinimumDistance = "minimum_distance",
        /// Cone and swing-twist joints.
        SwingTwistJoints = "swing_twist_joints",
        /// Joints with each of six degrees of freedom free, limited or locked.
        SixDofJoints = "six_dof_joints",
        /// Two rotations coupled by a ratio.
        GearJoints = "gear_joints",
        /// A rotation coupled to a translation.
        RackAndPinionJoints = "rack_and_pinion_joints",
        /// Two bodies on one rope over fixed points.
        PulleyJoints = "pulley_joints",
        /// Trees of links that are driven and read in joint space.
        Articulations = "articulations",
        /// One joint of an articulation follows another.
        MimicJoints = "mimic_joints",
        /// A spring acts on a weighted sum of an articulation's joints.
        Tendons = "tendons",
    }
    Character {
        /// Kinematic character controllers.
        Characters = "characters",
    }
    Vehicle {
        /// The engine has a vehicle of its own.
        EngineVehicles = "engine_vehicles",
        /// Cars with suspension and a drivetrain.
        WheeledVehicles = "wheeled_vehicles",
        /// Vehicles that run and steer on two tracks.
        TrackedVehicles = "tracked_vehicles",
        /// Two-wheeled vehicles that keep their balance.
        Motorcycles = "motorcycles",
    }
    SoftBody {
        /// The engine has a soft-body solver of its own.
        EngineSoftBodies = "engine_soft_bodies",
        /// Soft surfaces that stretch and bend.
        Cloth = "cloth",
        /// Soft chains of edges.
        Rope = "rope",
        /// Closed soft surfaces filled with gas.
        Pressure = "pressure",
        /// Soft solids of tetrahedra.
        SoftVolumes = "soft_volumes",
        /// A vertex attached to a dynamic body pulls on that body.
        TwoWayAttachments = "two_way_attachments",
        /// Soft bodies collide with each other.
        SoftAgainstSoft = "soft_against_soft",
        /// A soft body collides with itself.
        SelfCollision = "self_collision",
        /// Rays hit soft bodies that have no faces.
        RopeRayCasts = "rope_ray_casts",
    }
    State {
        /// A world can be rolled back to an earlier state.
        Checkpoints = "checkpoints",
        /// After a rollback, the same calls give the same bits as the first time.
        ExactCheckpoints = "exact_checkpoints",
    }
    Body {
        /// Nothing tunnels, catches on a seam or gains energy, and only what is at rest sleeps.
        ContactCorrections = "contact_corrections",
    }
    Joint {
        /// Joints hold under any load, keep their energy, and pass on no more than breaks them.
        JointCorrections = "joint_corrections",
    }
    World {
        /// Zones of gravity and wind, a gravity for one body, and explosions.
        Fields = "fields",
        /// Fluids in which bodies float and characters swim.
        Water = "water",
    }
    Shape {
        /// Ground with a material for each cell, which can be edited in place.
        Terrain = "terrain",
    }
}

impl Display for Capability {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Capability {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::ALL.iter().find(|capability| capability.name() == name);
        found.copied().ok_or_else(|| {
            Error::invalid("capability", format!("{name:?}"), "a name from the feature table")
        })
    }
}

/// How well an engine has a [`Capability`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum SupportLevel {
    /// The engine does it.
    Native,
    /// anyphys does it, written once above the engines.
    Emulated,
    /// It works, but less exactly than the contract asks.
    Approximate,
    /// Using it is an [`Error::Unsupported`].
    Unsupported,
}

impl SupportLevel {
    /// The stable lower-case name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Native => "native",
            Self::Emulated => "emulated",
            Self::Approximate => "approximate",
            Self::Unsupported => "unsupported",
        }
    }
}

/// An engine's answer about a [`Capability`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Support {
    /// How well it has the feature.
    pub level: SupportLevel,
    /// A sentence on how or why; empty where there is nothing to add to `Native`.
    pub note: &'static str,
}

impl Support {
    /// The engine does it, and there is no more to say.
    pub const NATIVE: Self = Self::native("");

    /// The engine does it, in the way that `note` says.
    pub const fn native(note: &'static str) -> Self {
        Self { level: SupportLevel::Native, note }
    }

    /// It is written above the engine, in the way that `note` says.
    pub const fn emulated(note: &'static str) -> Self {
        Self { level: SupportLevel::Emulated, note }
    }

    /// It works within the limits that `note` gives.
    pub const fn approximate(note: &'static str) -> Self {
        Self { level: SupportLevel::Approximate, note }
    }

    /// It is missing, for the reason that `note` gives.
    pub const fn unsupported(note: &'static str) -> Self {
        Self { level: SupportLevel::Unsupported, note }
    }

    /// Whether the feature can be used at all.
    pub fn is_usable(self) -> bool {
        self.level != SupportLevel::Unsupported
    }
}
