//! What an articulation is made from.

use anyphys::{ArticulationDesc, BodyDesc, Freedom, LinkDesc, LinkJoint, Mimic, Pose, Tendon};

use crate::boundary::{
    Descriptor, FromC, Outcome, ReadC, ToC, descriptor, from_c, guard, lend_list, to_c,
};
use crate::{
    AnyphysBodyDesc, AnyphysFreedom, AnyphysPose, AnyphysStatus, AnyphysVec3, Enum, In, Out,
};

/// The ways in which a link can move on its parent.
#[derive(Clone, Copy, Debug)]
#[repr(u32)]
pub enum AnyphysLinkJointKind {
    /// Not at all.
    Fixed = 0,
    /// It turns about the axis. Without a limit, its position and its motor count whole turns.
    Hinge = 1,
    /// It moves along the axis.
    Slider = 2,
}

/// How a link moves on its parent. Its axis is the X of its frames, and its limits are hard.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysLinkJoint {
    /// Its kind. Default: fixed.
    pub kind: Enum<AnyphysLinkJointKind>,
    /// The limit, motor and friction of a hinge or a slider. Default: free.
    pub freedom: AnyphysFreedom,
}

impl FromC<AnyphysLinkJoint> for LinkJoint {
    fn from_c(joint: &AnyphysLinkJoint, name: &str) -> Outcome<Self> {
        let freedom = joint.freedom.read("joint.freedom")?;
        match joint.kind {
            kind if kind.0 == AnyphysLinkJointKind::Fixed as u32 => Ok(Self::Fixed),
            kind if kind.0 == AnyphysLinkJointKind::Hinge as u32 => Ok(Self::Hinge(freedom)),
            kind if kind.0 == AnyphysLinkJointKind::Slider as u32 => Ok(Self::Slider(freedom)),
            kind => Err(kind.refuse("kind").within(name)),
        }
    }
}

to_c! {
    LinkJoint => AnyphysLinkJoint {}
    other |joint| {
        kind: match joint {
            LinkJoint::Fixed => Enum::new(AnyphysLinkJointKind::Fixed as u32),
            LinkJoint::Hinge(_) => Enum::new(AnyphysLinkJointKind::Hinge as u32),
            LinkJoint::Slider(_) => Enum::new(AnyphysLinkJointKind::Slider as u32),
            _ => Enum::UNKNOWN,
        },
        freedom: joint.freedom().unwrap_or(&Freedom::FREE).to_c(),
    }
}

/// Holds one link's joint position at `ratio` times another's, plus `offset`. Force passes both
/// ways, as through gears.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysMimic {
    /// The index of a link that follows no other.
    pub leader: u32,
    /// The index of the link that follows.
    pub follower: u32,
    /// From -1,000 to 1,000.
    pub ratio: f32,
    /// In metres or radians, at most 1e6 in size. Default: 0.
    pub offset: f32,
}

from_c! {
    AnyphysMimic => Mimic, |_| Mimic::new(0, 0, 0.0),
    { leader, follower, ratio, offset }
}

to_c! {
    Mimic => AnyphysMimic
    { leader, follower, ratio, offset }
}

/// One joint's part in a tendon's length.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysTendonTerm {
    /// The index of the link.
    pub link: u32,
    /// The metres of length for each metre or radian of its joint, from -1,000 to 1,000.
    pub weight: f32,
}

impl FromC<AnyphysTendonTerm> for (u32, f32) {
    fn from_c(term: &AnyphysTendonTerm, _: &str) -> Outcome<Self> {
        Ok((term.link, term.weight))
    }
}

to_c! { (u32, f32) => AnyphysTendonTerm {} other |term| { link: term.0, weight: term.1 } }

/// A spring on a weighted sum of joint positions, which is the tendon's length.
///
/// Its links hang from one body, directly or through each other. Where one hangs from another, as
/// the bones of a finger do, both are hinges about the same direction.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysTendon {
    /// From 1 to 32 terms.
    pub terms: In<AnyphysTendonTerm>,
    /// How many there are in `terms`.
    pub term_count: usize,
    /// The length at which it pulls nothing, in metres, at most 1e6 in size. Default: 0.
    pub rest_length: f32,
    /// In N/m. Default: 0.
    pub stiffness: f32,
    /// In N·s/m. Default: 0.
    pub damping: f32,
}

from_c! {
    AnyphysTendon => Tendon, |_| Tendon::new(0.0, 0.0),
    { rest_length, stiffness, damping }
    lists { terms * term_count }
}

to_c! {
    Tendon => AnyphysTendon
    { rest_length, stiffness, damping }
    lists { terms * term_count }
}

/// A body of an articulation, and the joint to its parent.
///
/// Give the joint as `frames`, or place the body where it is when every joint position is zero and
/// give an anchor and an axis in world space.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysLinkDesc {
    /// The size of this struct in bytes, which its default sets.
    pub size: u32,
    /// The index of an earlier link. Default: `ANYPHYS_UNSET_INTEGER`, which is the root.
    pub parent: u32,
    /// A dynamic body with no locks. Its velocity comes from the joints, and so does its pose when
    /// `frames` is given. Default: one with no collider.
    pub body: In<AnyphysBodyDesc>,
    /// How it moves on its parent. Default: fixed.
    pub joint: AnyphysLinkJoint,
    /// Whether `frames` counts. Default: false.
    pub has_frames: bool,
    /// The frame in the parent and that in this link. It rules out an anchor and an axis.
    pub frames: [AnyphysPose; 2],
    /// The joint's origin, in world space and metres. Default: `ANYPHYS_UNSET_VEC3`, which means
    /// the body's origin.
    pub anchor: AnyphysVec3,
    /// The joint's axis, in world space. Default: `ANYPHYS_UNSET_VEC3`, which means the world's X.
    pub axis: AnyphysVec3,
    /// The joint position to start at, in metres or radians, at most 1e9 in size. Default: 0.
    pub position: f32,
    /// The joint velocity to start with, in m/s or rad/s, at most 1e5 in size. Default: 0.
    pub velocity: f32,
}

from_c! {
    AnyphysLinkDesc => LinkDesc, |desc| LinkDesc::fixed(None, desc.body.descriptor("body")?),
    { parent, joint, anchor, axis, position, velocity }
    optional { frames if has_frames }
}

to_c! {
    LinkDesc => AnyphysLinkDesc
    { parent, joint, anchor, axis, position, velocity }
    optional { frames if has_frames else [Pose::IDENTITY; 2].to_c() }
    other |rust| { size: size_of::<AnyphysLinkDesc>() as u32, body: lend_list(&[&rust.body]) }
}

descriptor!(AnyphysLinkDesc, LinkDesc::fixed(None, BodyDesc::dynamic()).to_c());

/// Writes the defaults of an `AnyphysLinkDesc` of `size` bytes.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_link_desc_init(desc: Out<AnyphysLinkDesc>, size: usize) -> AnyphysStatus {
    guard(|| desc.initialize("desc", size, Descriptor::initial()))
}

/// A tree of links on a fixed or a free root, such as a robot.
///
/// Links are named by their index in `links`, which is also their place in the lists of joint
/// positions and velocities.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysArticulationDesc {
    /// The size of this struct in bytes, which its default sets.
    pub size: u32,
    /// The base: a fixed body, or a dynamic one for a free base. Default: a fixed one with no
    /// collider.
    pub root: In<AnyphysBodyDesc>,
    /// From 1 to 63 links, each after its parent.
    pub links: In<AnyphysLinkDesc>,
    /// How many there are in `links`.
    pub link_count: usize,
    /// Joints that follow others. Default: none.
    pub mimics: In<AnyphysMimic>,
    /// How many there are in `mimics`.
    pub mimic_count: usize,
    /// Springs on sums of joint positions. Default: none.
    pub tendons: In<AnyphysTendon>,
    /// How many there are in `tendons`.
    pub tendon_count: usize,
    /// Whether its bodies collide with each other. A link and its parent never do. Default: true.
    pub self_collision: bool,
    /// Whether it is in the simulation; its bodies' own `enabled` is ignored. Default: true.
    pub enabled: bool,
    /// The game's own number. Default: 0.
    pub user_data: u64,
}

from_c! {
    AnyphysArticulationDesc => ArticulationDesc,
    |desc| ArticulationDesc::new(desc.root.descriptor("root")?),
    { self_collision, enabled, user_data }
    lists { mimics * mimic_count, tendons * tendon_count }
    descriptors { links * link_count }
}

to_c! {
    ArticulationDesc => AnyphysArticulationDesc
    { self_collision, enabled, user_data }
    lists { mimics * mimic_count, tendons * tendon_count, links * link_count }
    other |rust| {
        size: size_of::<AnyphysArticulationDesc>() as u32,
        root: lend_list(&[&rust.root]),
    }
}

descriptor!(AnyphysArticulationDesc, ArticulationDesc::default().to_c());

/// Writes the defaults of an `AnyphysArticulationDesc` of `size` bytes.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_articulation_desc_init(
    desc: Out<AnyphysArticulationDesc>,
    size: usize,
) -> AnyphysStatus {
    guard(|| desc.initialize("desc", size, Descriptor::initial()))
}
