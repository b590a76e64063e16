//! The kinds of joint.

use std::f32::consts::PI;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::freedom::{effort, optional, part};
use crate::validate::{self, Validate};
use crate::{Capability, Error, Freedom, Limit, Result, RotationMotor, Spring, setters};

/// How a joint ties its two frames. Its axis is the frames' X.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub enum JointKind {
    /// The frames coincide.
    #[doc(alias("FixedJoint", "FixedConstraint", "PxFixedJoint"))]
    Fixed,
    /// The origins coincide, and the bodies turn freely.
    #[doc(alias("SphericalJoint", "PointConstraint", "PxSphericalJoint", "PinJoint3D"))]
    Point,
    /// The second frame only turns about the axis.
    #[doc(alias(
        "RevoluteJoint",
        "HingeConstraint",
        "PxRevoluteJoint",
        "HingeJoint",
        "HingeJoint3D"
    ))]
    Hinge(Freedom),
    /// The second frame only moves along the axis.
    #[doc(alias("PrismaticJoint", "SliderConstraint", "PxPrismaticJoint", "SliderJoint3D"))]
    Slider(Freedom),
    /// The distance between the origins stays in a range, which starts at zero or more.
    #[doc(alias("RopeJoint", "DistanceConstraint", "PxDistanceJoint", "SpringJoint"))]
    Distance(Limit),
    /// The origins coincide, and the second axis stays in a cone around the first.
    #[doc(alias("SwingTwistConstraint", "CharacterJoint", "ConeTwistJoint3D"))]
    SwingTwist(SwingTwist),
    /// Each of the six degrees of freedom is free, limited or locked.
    #[doc(alias(
        "GenericJoint",
        "SixDOFConstraint",
        "PxD6Joint",
        "ConfigurableJoint",
        "Generic6DOFJoint3D"
    ))]
    SixDof(Box<SixDof>),
    /// Couples the spin of each body about its own frame's axis. Other joints must hold the two.
    Gear {
        /// The second spin over the first: from 0.001 to 1,000 in size, and negative for wheels
        /// that mesh on the outside.
        ratio: f32,
    },
    /// Couples the first body's spin about its axis to the second's speed along its own. Other
    /// joints must hold the two.
    RackAndPinion {
        /// Metres of the rack for each radian of the pinion: from 0.001 to 1,000 in size.
        ratio: f32,
    },
    /// The origins hang on one rope over two fixed points.
    Pulley(Pulley),
    /// A spring pulls the second origin toward the first, which the game moves.
    Grab(Grab),
}

impl JointKind {
    /// The stable name, such as `"swingTwist"`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Fixed => "fixed",
            Self::Point => "point",
            Self::Hinge(_) => "hinge",
            Self::Slider(_) => "slider",
            Self::Distance(_) => "distance",
            Self::SwingTwist(_) => "swingTwist",
            Self::SixDof(_) => "sixDof",
            Self::Gear { .. } => "gear",
            Self::RackAndPinion { .. } => "rackAndPinion",
            Self::Pulley(_) => "pulley",
            Self::Grab(_) => "grab",
        }
    }

    /// The features that an engine needs for this joint.
    pub fn capabilities(&self) -> impl Iterator<Item = Capability> + use<> {
        let freedoms = match self {
            Self::Hinge(freedom) | Self::Slider(freedom) => std::slice::from_ref(freedom),
            Self::SixDof(joint) => &joint.freedoms[..],
            Self::Fixed
            | Self::Point
            | Self::Distance(_)
            | Self::SwingTwist(_)
            | Self::Gear { .. }
            | Self::RackAndPinion { .. }
            | Self::Pulley(_)
            | Self::Grab(_) => &[],
        };
        let mut driven = freedoms.iter().any(|freedom| freedom.motor.is_some());
        let mut soft = freedoms.iter().any(|one| one.limit.is_some_and(|end| end.spring.is_some()));
        let special = match self {
            Self::Distance(limit) => {
                soft = limit.spring.is_some();
                (limit.min > 0.0).then_some(Capability::MinimumDistance)
            }
            Self::SwingTwist(joint) => {
                driven = joint.motor.is_some();
                Some(Capability::SwingTwistJoints)
            }
            Self::SixDof(_) => Some(Capability::SixDofJoints),
            Self::Gear { .. } => Some(Capability::GearJoints),
            Self::RackAndPinion { .. } => Some(Capability::RackAndPinionJoints),
            Self::Pulley(_) => Some(Capability::PulleyJoints),
            Self::Grab(_) => Some(Capability::JointMotors),
            Self::Fixed | Self::Point | Self::Hinge(_) | Self::Slider(_) => None,
        };
        let driven = driven.then_some(Capability::JointMotors);
        let soft = soft.then_some(Capability::SoftJointLimits);
        [Some(Capability::Joints), special, driven, soft].into_iter().flatten()
    }
}

impl Validate for JointKind {
    fn validated(mut self) -> Result<Self> {
        let name = self.name();
        let checked = match &mut self {
            Self::Fixed | Self::Point => Ok(()),
            Self::Hinge(freedom) | Self::Slider(freedom) => freedom.validated().map(drop),
            Self::Distance(limit) => {
                limit.validated().and_then(|_| validate::non_negative("min", limit.min).map(drop))
            }
            Self::SwingTwist(joint) => joint.validated().map(|valid| *joint = valid),
            Self::SixDof(joint) => joint.validated().map(drop),
            Self::Gear { ratio } | Self::RackAndPinion { ratio } => {
                let usable = (0.001..=1000.0).contains(&ratio.abs());
                validate::require("ratio", *ratio, usable, "from 0.001 to 1000 in size").map(drop)
            }
            Self::Pulley(pulley) => pulley.validated().map(drop),
            Self::Grab(grab) => grab.validated().map(drop),
        };
        checked.map(|()| self).map_err(|error| error.within(name))
    }
}

/// A ball joint with limits, such as a shoulder. Without a twist limit it is a cone joint.
///
/// The second frame is the first, twisted about X and then swung the shortest way to its own axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SwingTwist {
    /// The largest angle between the two axes, in radians from 0 to π. Default: none.
    pub swing: Option<f32>,
    /// The range of the twist, which is hard. Default: none.
    pub twist: Option<Limit>,
    /// Its motor. Default: none.
    pub motor: Option<RotationMotor>,
    /// The torque that resists turning about each axis, in newton metres. Default: 0.
    pub friction: f32,
}

impl SwingTwist {
    setters! { swing: (some f32), twist: (some Limit), motor: (some RotationMotor), friction: f32 }
}

impl Validate for SwingTwist {
    fn validated(self) -> Result<Self> {
        optional(self.swing, |swing| validate::in_range("swing", swing, 0.0..=PI))?;
        hard("twist", part("twist", self.twist)?)?;
        validate::non_negative("friction", self.friction)?;
        Ok(Self { motor: part("motor", self.motor)?, ..self })
    }
}

/// One of the six degrees of freedom of a joint's second frame within its first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum JointAxis {
    /// Along X, as a slider moves.
    TranslationX,
    /// Along Y.
    TranslationY,
    /// Along Z.
    TranslationZ,
    /// About X, as a hinge turns.
    RotationX,
    /// About Y.
    RotationY,
    /// About Z.
    RotationZ,
}

impl JointAxis {
    /// All six, in order.
    pub const ALL: [Self; 6] = [
        Self::TranslationX,
        Self::TranslationY,
        Self::TranslationZ,
        Self::RotationX,
        Self::RotationY,
        Self::RotationZ,
    ];
}

/// A joint described one degree of freedom at a time. By default all six are locked.
///
/// One rotation that is not locked acts as a hinge's does. Two are a swing without twist; three are
/// a twist about X and a swing. Limits of rotations are hard, and those of a swing lie within ±π.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SixDof {
    /// The degrees of freedom, in the order of [`JointAxis::ALL`].
    pub freedoms: [Freedom; 6],
}

impl Default for SixDof {
    fn default() -> Self {
        Self { freedoms: [Freedom::LOCKED; 6] }
    }
}

impl SixDof {
    /// Sets one degree of freedom.
    #[must_use]
    pub fn with(mut self, axis: JointAxis, freedom: Freedom) -> Self {
        self.freedoms[axis as usize] = freedom;
        self
    }

    /// Which rotation is the twist, from 0 for X to 2 for Z: the one that alone is locked at zero
    /// or alone is not, else X.
    #[doc(hidden)]
    pub fn twist_axis(&self) -> usize {
        let locked = [3, 4, 5].map(|axis| self.freedoms[axis].limit == Freedom::LOCKED.limit);
        match locked {
            [x, y, z] if x == z && x != y => 1,
            [x, y, z] if x == y && x != z => 2,
            _ => 0,
        }
    }
}

impl Validate for SixDof {
    fn validated(self) -> Result<Self> {
        let twist = 3 + self.twist_axis();
        for (axis, freedom) in self.freedoms.iter().enumerate() {
            let checked = freedom.validated().and_then(|freedom| match freedom.limit {
                Some(limit) if axis >= 3 => {
                    hard("limit", Some(limit))?;
                    if axis != twist && limit.max - limit.min < 2.0 * PI {
                        validate::in_range("limit.min", limit.min, -PI..=PI)?;
                        validate::in_range("limit.max", limit.max, -PI..=PI)?;
                    }
                    Ok(())
                }
                _ => Ok(()),
            });
            checked.map_err(|error| error.within(format_args!("freedoms[{axis}]")))?;
        }
        Ok(self)
    }
}

fn hard(name: &str, limit: Option<Limit>) -> Result<()> {
    match limit.and_then(|limit| limit.spring) {
        None => Ok(()),
        Some(spring) => Err(Error::invalid(
            format_args!("{name}.spring"),
            format_args!("a spring of {} Hz", spring.frequency),
            "none: of all rotations only a hinge's can have a soft limit",
        )),
    }
}

/// A rope from the first origin over two fixed points to the second origin. It can go slack.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Pulley {
    /// The point from which each body hangs, in world space and metres.
    pub points: [Vec3; 2],
    /// How many strands hold the second body, from 0.001 to 1,000. Default: 1.
    #[serde(default = "one")]
    pub ratio: f32,
    /// The most that the first side plus `ratio` times the second may measure, in metres. Default:
    /// none, which means what they measure at creation.
    #[serde(default)]
    pub length: Option<f32>,
}

fn one() -> f32 {
    1.0
}

impl Pulley {
    /// A rope over two points in world space, in metres.
    pub fn new(first: impl Into<[f32; 3]>, second: impl Into<[f32; 3]>) -> Self {
        Self { points: [first.into().into(), second.into().into()], ratio: 1.0, length: None }
    }

    setters! { ratio: f32, length: (some f32) }
}

impl Validate for Pulley {
    fn validated(self) -> Result<Self> {
        validate::position("points[0]", self.points[0])?;
        validate::position("points[1]", self.points[1])?;
        validate::in_range("ratio", self.ratio, 0.001..=1000.0)?;
        optional(self.length, |length| validate::non_negative("length", length))?;
        Ok(self)
    }
}

/// How a grab joint pulls.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct Grab {
    /// The spring, measured against the body's mass. Default: 5 Hz with a damping ratio of 0.7.
    pub spring: Spring,
    /// The largest force along each axis, in newtons. Default: none.
    pub max_force: Option<f32>,
}

impl Default for Grab {
    fn default() -> Self {
        Self { spring: Spring::new(5.0, 0.7), max_force: None }
    }
}

impl Grab {
    setters! { spring: Spring, max_force: (some f32) }
}

impl Validate for Grab {
    fn validated(self) -> Result<Self> {
        part("spring", Some(self.spring))?;
        effort("max_force", self.max_force)?;
        Ok(self)
    }
}
