//! The description of an articulation.

use anyphys_core::internal::metered;
use anyphys_core::setters;
use anyphys_core::validate::{self, Validate};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Link, Tree};
use crate::joint::frames_from_world;
use crate::{
    BodyDesc, BodyKind, Capability, Error, Freedom, LinkJoint, Mimic, Pose, Result, Tendon,
};

/// A tree of links on a fixed or a free root, such as a robot.
///
/// Links are named by their index in [`links`](#structfield.links), which is also their place in
/// the lists of joint positions and velocities.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
#[doc(alias("Multibody", "PxArticulationReducedCoordinate", "ArticulationBody"))]
pub struct ArticulationDesc {
    /// The base: a fixed body, or a dynamic one for a free base. Default: a fixed one with no
    /// collider.
    pub root: BodyDesc,
    /// From 1 to [`MAX_LINKS`](Self::MAX_LINKS) links, each after its parent.
    #[serde(deserialize_with = "metered")]
    pub links: Vec<LinkDesc>,
    /// Joints that follow others. Default: none.
    #[serde(deserialize_with = "metered")]
    pub mimics: Vec<Mimic>,
    /// Springs on sums of joint positions. Default: none.
    #[serde(deserialize_with = "metered")]
    pub tendons: Vec<Tendon>,
    /// Whether its bodies collide with each other. A link and its parent never do. Default: true.
    pub self_collision: bool,
    /// Whether it is in the simulation; its bodies' own `enabled` is ignored. Default: true.
    pub enabled: bool,
    /// The game's own number. Default: 0.
    pub user_data: u64,
}

impl Default for ArticulationDesc {
    fn default() -> Self {
        Self::new(BodyDesc::fixed())
    }
}

impl ArticulationDesc {
    /// The most links that an articulation may have.
    pub const MAX_LINKS: usize = 63;

    /// An articulation on `root`, as yet without links.
    pub fn new(root: BodyDesc) -> Self {
        let (links, mimics, tendons) = Default::default();
        Self { root, links, mimics, tendons, self_collision: true, enabled: true, user_data: 0 }
    }

    /// Adds a link.
    #[must_use]
    pub fn link(mut self, link: LinkDesc) -> Self {
        self.links.push(link);
        self
    }

    /// Adds a mimic joint.
    #[must_use]
    pub fn mimic(mut self, mimic: Mimic) -> Self {
        self.mimics.push(mimic);
        self
    }

    /// Adds a tendon.
    #[must_use]
    pub fn tendon(mut self, tendon: Tendon) -> Self {
        self.tendons.push(tendon);
        self
    }

    setters! { self_collision: bool, enabled: bool, user_data: u64 }

    /// The features that an engine needs for it, apart from those of its bodies.
    pub fn capabilities(&self) -> impl Iterator<Item = Capability> + use<> {
        let mimics = (!self.mimics.is_empty()).then_some(Capability::MimicJoints);
        let tendons = (!self.tendons.is_empty()).then_some(Capability::Tendons);
        [Some(Capability::Articulations), mimics, tendons].into_iter().flatten()
    }

    /// Checks all but the bodies' colliders, and returns the tree and the bodies, root first.
    pub(super) fn into_parts(self) -> Result<(Tree, Vec<BodyDesc>)> {
        validate::in_range("links.len()", self.links.len(), 1..=Self::MAX_LINKS)?;
        let mut bodies = vec![checked_body(self.root, true).map_err(|error| error.within("root"))?];
        let mut tree = Tree {
            links: Vec::new(),
            positions: Vec::new(),
            velocities: Vec::new(),
            mimics: self.mimics,
            tendons: self.tendons,
        };
        // Where each body is at joint position zero.
        let mut rest = vec![pose_of(&bodies[0])];
        for (index, desc) in self.links.into_iter().enumerate() {
            tree.add_link(desc, &mut bodies, &mut rest)
                .map_err(|error| error.within(format_args!("links[{index}]")))?;
        }
        for (index, mimic) in tree.mimics.iter().enumerate() {
            tree.check_mimic(mimic)
                .map_err(|error| error.within(format_args!("mimics[{index}]")))?;
        }
        for (index, tendon) in tree.tendons.iter().enumerate() {
            tree.check_tendon(tendon)
                .map_err(|error| error.within(format_args!("tendons[{index}]")))?;
        }
        Ok((tree, bodies))
    }
}

/// A body of an articulation, and the joint to its parent.
///
/// Give the joint as [`frames`](#structfield.frames), or place the body where it is when every
/// joint position is zero and give an anchor and an axis in world space.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct LinkDesc {
    /// The index of an earlier link. Default: none, which is the root.
    pub parent: Option<u32>,
    /// A dynamic body with no locks. Its velocity comes from the joints, and so does its pose when
    /// `frames` is given.
    pub body: BodyDesc,
    /// How it moves on its parent. Default: fixed.
    pub joint: LinkJoint,
    /// The frame in the parent and that in this link. It rules out an anchor and an axis. Default:
    /// none.
    pub frames: Option<[Pose; 2]>,
    /// The joint's origin, in world space and metres. Default: none, which means the body's origin.
    pub anchor: Option<Vec3>,
    /// The joint's axis, in world space. Default: none, which means the world's X.
    pub axis: Option<Vec3>,
    /// The joint position to start at, in metres or radians, at most 1e9 in size. Default: 0.
    pub position: f32,
    /// The joint velocity to start with, in m/s or rad/s, at most 1e5 in size. Default: 0.
    pub velocity: f32,
}

impl LinkDesc {
    /// A link on any joint. A `parent` of `None` is the root.
    pub fn new(parent: impl Into<Option<u32>>, body: BodyDesc, joint: LinkJoint) -> Self {
        Self { parent: parent.into(), body, joint, ..Self::default() }
    }

    /// A link that is welded to its parent.
    pub fn fixed(parent: impl Into<Option<u32>>, body: BodyDesc) -> Self {
        Self::new(parent, body, LinkJoint::Fixed)
    }

    /// A link that turns about the axis.
    pub fn hinge(parent: impl Into<Option<u32>>, body: BodyDesc, freedom: Freedom) -> Self {
        Self::new(parent, body, LinkJoint::Hinge(freedom))
    }

    /// A link that moves along the axis.
    pub fn slider(parent: impl Into<Option<u32>>, body: BodyDesc, freedom: Freedom) -> Self {
        Self::new(parent, body, LinkJoint::Slider(freedom))
    }

    /// Sets [`frames`](#structfield.frames).
    #[must_use]
    pub fn frames(mut self, in_parent: impl Into<Pose>, in_link: impl Into<Pose>) -> Self {
        self.frames = Some([in_parent.into(), in_link.into()]);
        self
    }

    setters! { anchor: (some vector), axis: (some vector), position: f32, velocity: f32 }

    fn resolved_frames(&self, parent: Pose, own: Pose) -> Result<[Pose; 2]> {
        let (name, frames) = match (self.frames, self.anchor.or(self.axis)) {
            (Some(_), Some(value)) => {
                let name = if self.anchor.is_some() { "anchor" } else { "axis" };
                return Err(Error::invalid(name, value, "left out when `frames` is given"));
            }
            (Some(frames), None) => ("frames", frames),
            (None, _) => {
                let anchor = validate::position("anchor", self.anchor.unwrap_or(own.position))?;
                let axis = validate::direction("axis", self.axis.unwrap_or(Vec3::X))?;
                ("anchor", frames_from_world([parent, own], [anchor; 2], [axis; 2]))
            }
        };
        Ok([validate::local_pose(name, frames[0])?, validate::local_pose(name, frames[1])?])
    }
}

pub(super) fn pose_of(body: &BodyDesc) -> Pose {
    Pose { position: body.position, rotation: body.rotation }
}

/// The largest joint position, in metres or radians: more than a wheel ever turns.
pub(super) const MAX_POSITION: f32 = 1e9;
/// The largest joint speed, in m/s or rad/s.
pub(super) const MAX_SPEED: f32 = 1e5;

pub(super) fn coordinate(name: &str, value: f32, largest: f32) -> Result<f32> {
    validate::in_range(name, value, -largest..=largest)
}

fn checked_body(body: BodyDesc, is_root: bool) -> Result<BodyDesc> {
    if body.kind != BodyKind::Dynamic && !(is_root && body.kind == BodyKind::Fixed) {
        let allowed = if is_root { "Fixed or Dynamic" } else { "Dynamic" };
        return Err(Error::invalid("kind", format_args!("{:?}", body.kind), allowed));
    }
    if !body.locks.is_empty() {
        let value = format_args!("{:?}", body.locks);
        return Err(Error::invalid("locks", value, "empty in an articulation"));
    }
    body.validated()
}

impl Tree {
    fn add_link(
        &mut self,
        desc: LinkDesc,
        bodies: &mut Vec<BodyDesc>,
        rest: &mut Vec<Pose>,
    ) -> Result<()> {
        let parent = match desc.parent {
            Some(index) if index as usize >= self.links.len() => {
                return Err(Error::invalid("parent", index, "the index of an earlier link"));
            }
            other => other.map_or(0, |index| index as usize + 1),
        };
        let body = checked_body(desc.body.clone(), false).map_err(|error| error.within("body"))?;
        let frames = desc.resolved_frames(rest[parent], pose_of(&body))?;
        let joint = desc.joint.validated().map_err(|error| error.within("joint"))?;
        self.positions.push(coordinate("position", desc.position, MAX_POSITION)?);
        self.velocities.push(coordinate("velocity", desc.velocity, MAX_SPEED)?);
        self.links.push(Link { parent, frames, joint });
        rest.push(rest[parent] * frames[0] * frames[1].inverse());
        bodies.push(body);
        Ok(())
    }

    /// The link with this index, which must not be fixed.
    pub(super) fn moving_link(&self, name: &str, index: u32) -> Result<&Link> {
        let link = self.links.get(index as usize).filter(|link| link.joint != LinkJoint::Fixed);
        link.ok_or_else(|| {
            let allowed =
                format_args!("the index of a hinge or a slider among {} links", self.links.len());
            Error::invalid(name, index, allowed)
        })
    }

    fn check_mimic(&self, mimic: &Mimic) -> Result<()> {
        mimic.validated()?;
        self.moving_link("leader", mimic.leader)?;
        self.moving_link("follower", mimic.follower)?;
        let leaders_of = |link| self.mimics.iter().filter(|other| other.follower == link).count();
        validate::require(
            "leader",
            mimic.leader,
            leaders_of(mimic.leader) == 0,
            "a link that follows none",
        )?;
        validate::require(
            "follower",
            mimic.follower,
            leaders_of(mimic.follower) == 1,
            "a link that follows only one",
        )?;
        Ok(())
    }

    fn check_tendon(&self, tendon: &Tendon) -> Result<()> {
        tendon.clone().validated()?;
        let uses =
            |body: usize| tendon.terms.iter().filter(|term| term.0 as usize + 1 == body).count();
        let mut base = None;
        for &(index, _) in &tendon.terms {
            let link = self.moving_link("terms", index)?;
            validate::require("terms", index, uses(index as usize + 1) == 1, "named once")?;
            let fits = if uses(link.parent) == 0 {
                *base.get_or_insert(link.parent) == link.parent
            } else {
                let parent = &self.links[link.parent - 1];
                let axes = [parent.frames[1], link.frames[0]].map(|frame| frame.rotation * Vec3::X);
                matches!([parent.joint, link.joint], [LinkJoint::Hinge(_), LinkJoint::Hinge(_)])
                    && axes[0].distance(axes[1]) < 1e-3
            };
            let allowed = "a link on the same body as the tendon's first, or a hinge on one of its \
                           hinges with the same axis";
            validate::require("terms", index, fits, allowed)?;
        }
        Ok(())
    }
}
