//! The description of a field.

use anyphys_core::setters;
use anyphys_core::validate::{self, Validate};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{Error, Geometry, Pose, Result, Shape};

/// The density of air at sea level, in kg/m³.
const AIR: f32 = 1.225;

/// What a field does. Vectors are in the field's frame.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub enum FieldKind {
    /// Gravity in one direction.
    Gravity {
        /// In m/s², up to 1e6 on each axis.
        acceleration: Vec3,
    },
    /// Gravity toward the field's origin, as of a planet.
    PointGravity {
        /// At the distance `radius`, in m/s² from -1e6 to 1e6. Below zero it repels.
        strength: f32,
        /// In metres. Further in, the pull shrinks to zero at the origin, unless `falloff` is 0.
        radius: f32,
        /// The power of the distance by which it weakens further out, from 0 to 8. At 2 it is
        /// Newton's law, and at 0 it is the same everywhere.
        falloff: f32,
    },
    /// Air, which drags with `density * drag * area * speed² / 2`, where the area is that of the shadow.
    Wind {
        /// In m/s, up to 1000. Zero is still air.
        velocity: Vec3,
        /// In kg/m³, from 0 to 1e5.
        #[serde(default = "air")]
        density: f32,
        /// The drag coefficient, from 0 to 100.
        #[serde(default = "one")]
        drag: f32,
    },
}

fn air() -> f32 {
    AIR
}

fn one() -> f32 {
    1.0
}

/// A zone of gravity or wind to create. It acts on whatever has its centre of mass inside, and on each
/// vertex of a soft body.
///
/// ```
/// # use anyphys::prelude::*;
/// let moon = FieldDesc::planet(1.6, 20.0).pose([0.0, 100.0, 0.0]).region(&Shape::sphere(60.0)?);
/// # anyphys::Result::<()>::Ok(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
#[doc(alias("Area3D", "WindZone", "ConstantForce"))]
pub struct FieldDesc {
    /// What it does. Default: no gravity.
    pub kind: FieldKind,
    /// Its frame in world space. Default: the world's.
    pub pose: Pose,
    /// Where it acts in full, in its frame: a convex shape, a compound or a plane. Default: none,
    /// which means everywhere.
    pub region: Option<Shape>,
    /// How far outside the region it has faded away, in metres from 0 to 1e5. Default: 0.
    pub fade: f32,
    /// A gravity replaces the world's and those of lower priority, and a wind the winds. Within one
    /// priority, gravities toward points add up and all else is averaged. Default: 0.
    pub priority: i32,
    /// The [categories](crate::CollisionFilter#structfield.category) that it acts on. Default: all.
    pub mask: u32,
    /// Whether it acts. Default: true.
    pub enabled: bool,
    /// A number of the game's own. Default: 0.
    pub user_data: u64,
}

impl Default for FieldDesc {
    fn default() -> Self {
        Self::gravity(Vec3::ZERO)
    }
}

impl FieldDesc {
    /// A field that acts everywhere.
    pub fn new(kind: FieldKind) -> Self {
        Self {
            kind,
            pose: Pose::IDENTITY,
            region: None,
            fade: 0.0,
            priority: 0,
            mask: u32::MAX,
            enabled: true,
            user_data: 0,
        }
    }

    /// Gravity in one direction, in m/s².
    pub fn gravity(acceleration: impl Into<[f32; 3]>) -> Self {
        Self::new(FieldKind::Gravity { acceleration: acceleration.into().into() })
    }

    /// Newton's gravity of a planet of `radius` metres, with `strength` m/s² on its surface.
    pub fn planet(strength: f32, radius: f32) -> Self {
        Self::new(FieldKind::PointGravity { strength, radius, falloff: 2.0 })
    }

    /// Air of 1.225 kg/m³ that moves at `velocity`, in m/s, with a drag coefficient of 1.
    pub fn wind(velocity: impl Into<[f32; 3]>) -> Self {
        Self::new(FieldKind::Wind { velocity: velocity.into().into(), density: AIR, drag: 1.0 })
    }

    /// Sets [`region`](#structfield.region).
    #[must_use]
    pub fn region(mut self, region: &Shape) -> Self {
        self.region = Some(region.clone());
        self
    }

    setters! { kind: FieldKind, pose: (into Pose), fade: f32, priority: i32, mask: u32, enabled: bool, user_data: u64 }
}

impl Validate for FieldDesc {
    fn validated(mut self) -> Result<Self> {
        match self.kind {
            FieldKind::Gravity { acceleration } => {
                _ = validate::acceleration("acceleration", acceleration)?
            }
            FieldKind::PointGravity { strength, radius, falloff } => {
                validate::in_range("strength", strength, -1e6..=1e6)?;
                validate::in_range("radius", radius, 1e-4..=validate::MAX_COORDINATE)?;
                validate::in_range("falloff", falloff, 0.0..=8.0)?;
            }
            FieldKind::Wind { velocity, density, drag } => {
                validate::require(
                    "velocity",
                    velocity,
                    velocity.length() <= 1000.0,
                    "finite and at most 1000 m/s",
                )?;
                validate::in_range("density", density, 0.0..=1e5)?;
                validate::in_range("drag", drag, 0.0..=100.0)?;
            }
        }
        self.pose = validate::pose("pose", self.pose)?;
        validate::in_range("fade", self.fade, 0.0..=1e5)?;
        if let Some(hollow @ (Geometry::TriangleMesh(_) | Geometry::HeightField(_))) =
            self.region.as_ref().map(Shape::geometry)
        {
            return Err(Error::invalid(
                "region",
                hollow.noun(),
                "a convex shape, a compound or a plane",
            ));
        }
        Ok(self)
    }
}

/// A change to a field, as data. Each is the [`FieldMut`](crate::FieldMut) method of its name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant is documented as its method")]
pub enum FieldEdit {
    SetDesc(FieldDesc),
    SetKind(FieldKind),
    SetPose(Pose),
    SetEnabled(bool),
}
