//! What a joint is made from.

use anyphys::{
    BodyId, Freedom, Grab, JointDesc, JointKind, Limit, Pose, Pulley, SixDof, SwingTwist, Vec3,
};

use crate::boundary::{Descriptor, FromC, Outcome, ReadC, ToC, descriptor, from_c, guard, to_c};
use crate::{
    AnyphysBodyId, AnyphysFreedom, AnyphysGrab, AnyphysLimit, AnyphysPose, AnyphysPulley,
    AnyphysSixDof, AnyphysStatus, AnyphysSwingTwist, AnyphysVec3, Enum, Out,
};

/// How a joint ties its two frames. Its axis is the frames' X.
#[derive(Clone, Copy, Debug)]
#[repr(u32)]
pub enum AnyphysJointKind {
    /// The frames coincide.
    Fixed = 0,
    /// The origins coincide, and the bodies turn freely.
    Point = 1,
    /// The second frame only turns about the axis.
    Hinge = 2,
    /// The second frame only moves along the axis.
    Slider = 3,
    /// The distance between the origins stays in a range, which starts at zero or more.
    Distance = 4,
    /// The origins coincide, and the second axis stays in a cone around the first.
    SwingTwist = 5,
    /// Each of the six degrees of freedom is free, limited or locked.
    SixDof = 6,
    /// Couples the spin of each body about its own frame's axis. Other joints must hold the two.
    Gear = 7,
    /// Couples the first body's spin about its axis to the second's speed along its own. Other
    /// joints must hold the two.
    RackAndPinion = 8,
    /// The origins hang on one rope over two fixed points.
    Pulley = 9,
    /// A spring pulls the second origin toward the first, which the game moves.
    Grab = 10,
}

/// A joint between two bodies, or between the world and a body.
///
/// A joint is a frame in each body. Give those as `frames`, or let them be worked out at creation
/// from an anchor and an axis in world space; angles and positions then count from how the bodies
/// lie at that moment.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysJointDesc {
    /// The size of this struct in bytes, which its default sets.
    pub size: u32,
    /// The first body. Default: zero, which is the world.
    pub first: AnyphysBodyId,
    /// The second body, which must be set.
    pub second: AnyphysBodyId,
    /// How the two are tied. It chooses which of the next seven fields counts. Default: fixed.
    pub kind: Enum<AnyphysJointKind>,
    /// The limit, motor and friction of a hinge or a slider. Default: free.
    pub freedom: AnyphysFreedom,
    /// The distances that a distance joint allows, in metres. Equal ends make a rod, or with a
    /// spring a spring; a `min` of 0 makes a rope. Default: 0 to 0.
    pub range: AnyphysLimit,
    /// The settings of a swing-twist joint. Default: free.
    pub swing_twist: AnyphysSwingTwist,
    /// The settings of a six-degree joint. Default: all locked.
    pub six_dof: AnyphysSixDof,
    /// For a gear, the second spin over the first; for a rack and pinion, metres of the rack for
    /// each radian of the pinion. From 0.001 to 1,000 in size. Default: 1.
    pub ratio: f32,
    /// The settings of a pulley.
    pub pulley: AnyphysPulley,
    /// The settings of a grab joint, whose `first` is zero and whose `anchor` is the point picked
    /// up.
    pub grab: AnyphysGrab,
    /// Whether `frames` counts. Default: false.
    pub has_frames: bool,
    /// The frame in each body, or for the world in world space. It rules out anchors and axes.
    pub frames: [AnyphysPose; 2],
    /// The origin of both frames, in world space and metres. Default: `ANYPHYS_UNSET_VEC3`, which
    /// means the second body's origin; for a distance, gear, rack or pulley joint, each body's own.
    pub anchor: AnyphysVec3,
    /// Another origin for the second frame, in world space and metres. Default:
    /// `ANYPHYS_UNSET_VEC3`, for none.
    pub second_anchor: AnyphysVec3,
    /// The X axis of both frames, in world space. Default: `ANYPHYS_UNSET_VEC3`, which means the
    /// world's X.
    pub axis: AnyphysVec3,
    /// Another X axis for the second frame, in world space. Default: `ANYPHYS_UNSET_VEC3`, for
    /// none.
    pub second_axis: AnyphysVec3,
    /// Whether the two bodies collide with each other. Default: false.
    pub collide: bool,
    /// Whether it acts. Default: true.
    pub enabled: bool,
    /// The reaction force above which it breaks, in newtons. Default: `ANYPHYS_UNSET`, for none.
    pub break_force: f32,
    /// The reaction torque above which it breaks, in newton metres. Default: `ANYPHYS_UNSET`, for
    /// none.
    pub break_torque: f32,
    /// The game's own number. Default: 0.
    pub user_data: u64,
}

descriptor!(
    AnyphysJointDesc,
    AnyphysJointDesc {
        second: AnyphysBodyId { bits: 0 },
        ..JointDesc::fixed(None, any_body()).to_c()
    }
);

/// Writes the defaults of an `AnyphysJointDesc` of `size` bytes.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_joint_desc_init(
    desc: Out<AnyphysJointDesc>,
    size: usize,
) -> AnyphysStatus {
    guard(|| desc.initialize("desc", size, Descriptor::initial()))
}

/// An id for where Rust needs one and C has none yet.
fn any_body() -> BodyId {
    use anyphys_core::internal::{Id, IdParts};
    BodyId::from_parts(IdParts { world: 0, index: 0, generation: 0 })
}

from_c! {
    AnyphysJointDesc => JointDesc, |desc| JointDesc::new(None, desc.second.id()?, desc.read("")?),
    {
        first, anchor, second_anchor, axis, second_axis, collide, enabled, break_force,
        break_torque, user_data,
    }
    optional { frames if has_frames }
}

/// The value that `$pattern` finds in a kind, or else the default.
macro_rules! setting {
    ($kind:expr, $pattern:pat => $value:expr, $default:expr) => {
        match &$kind {
            $pattern => $value.to_c(),
            _ => $default.to_c(),
        }
    };
}

to_c! {
    JointDesc => AnyphysJointDesc
    {
        first, second, kind, anchor, second_anchor, axis, second_axis, collide, enabled,
        break_force, break_torque, user_data,
    }
    optional { frames if has_frames else [Pose::IDENTITY; 2].to_c() }
    other |desc| {
        size: size_of::<AnyphysJointDesc>() as u32,
        freedom: setting!(
            desc.kind, JointKind::Hinge(found) | JointKind::Slider(found) => found, Freedom::FREE
        ),
        range: setting!(desc.kind, JointKind::Distance(found) => found, Limit::new(0.0, 0.0)),
        swing_twist:
            setting!(desc.kind, JointKind::SwingTwist(found) => found, SwingTwist::default()),
        six_dof: setting!(desc.kind, JointKind::SixDof(found) => found, SixDof::default()),
        ratio: setting!(
            desc.kind,
            JointKind::Gear { ratio } | JointKind::RackAndPinion { ratio } => ratio,
            1.0_f32
        ),
        pulley: setting!(
            desc.kind, JointKind::Pulley(found) => found, Pulley::new(Vec3::ZERO, Vec3::ZERO)
        ),
        grab: setting!(desc.kind, JointKind::Grab(found) => found, Grab::default()),
    }
}

impl FromC<AnyphysJointDesc> for JointKind {
    fn from_c(desc: &AnyphysJointDesc, _: &str) -> Outcome<Self> {
        use AnyphysJointKind as Kind;
        let is = |kind: Kind| desc.kind.0 == kind as u32;
        Ok(match desc.ratio {
            _ if is(Kind::Fixed) => Self::Fixed,
            _ if is(Kind::Point) => Self::Point,
            _ if is(Kind::Hinge) => Self::Hinge(desc.freedom.read("freedom")?),
            _ if is(Kind::Slider) => Self::Slider(desc.freedom.read("freedom")?),
            _ if is(Kind::Distance) => Self::Distance(desc.range.read("range")?),
            _ if is(Kind::SwingTwist) => Self::SwingTwist(desc.swing_twist.read("swing_twist")?),
            _ if is(Kind::SixDof) => Self::SixDof(Box::new(desc.six_dof.read("six_dof")?)),
            ratio if is(Kind::Gear) => Self::Gear { ratio },
            ratio if is(Kind::RackAndPinion) => Self::RackAndPinion { ratio },
            _ if is(Kind::Pulley) => Self::Pulley(desc.pulley.read("pulley")?),
            _ if is(Kind::Grab) => Self::Grab(desc.grab.read("grab")?),
            _ => return Err(desc.kind.refuse("kind")),
        })
    }
}

impl ToC<Enum<AnyphysJointKind>> for JointKind {
    fn to_c(&self) -> Enum<AnyphysJointKind> {
        let kind = match self {
            Self::Fixed => AnyphysJointKind::Fixed,
            Self::Point => AnyphysJointKind::Point,
            Self::Hinge { .. } => AnyphysJointKind::Hinge,
            Self::Slider { .. } => AnyphysJointKind::Slider,
            Self::Distance { .. } => AnyphysJointKind::Distance,
            Self::SwingTwist { .. } => AnyphysJointKind::SwingTwist,
            Self::SixDof { .. } => AnyphysJointKind::SixDof,
            Self::Gear { .. } => AnyphysJointKind::Gear,
            Self::RackAndPinion { .. } => AnyphysJointKind::RackAndPinion,
            Self::Pulley { .. } => AnyphysJointKind::Pulley,
            Self::Grab { .. } => AnyphysJointKind::Grab,
            _ => return Enum::UNKNOWN,
        };
        Enum::new(kind as u32)
    }
}
