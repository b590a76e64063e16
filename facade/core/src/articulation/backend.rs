//! What an engine does for articulations.
//!
//! Links are bodies with slots, which take colliders, loads, masses, options and `Wake` as any
//! body does, and are listed among those that moved. The `World` reads joint positions from their
//! poses, and keeps neighbours from colliding.

use crate::backend::{ArticulationSlot, AxisSpec, BodyMotion, BodySpec, Constraint};
use crate::{BodyKind, Error, Mimic, Pose, Result, Tendon};

/// The articulations of an engine.
pub trait ArticulationBackend {
    /// Creates an articulation with its bodies, or nothing. Queries see them at once.
    fn create_articulation(
        &mut self,
        articulation: ArticulationSlot,
        spec: &ArticulationSpec<'_>,
    ) -> Result<()>;

    /// Removes an articulation with its bodies, whose joints were removed before.
    fn remove_articulation(&mut self, articulation: ArticulationSlot) -> Result<()>;

    /// Refuses an ordinary joint that the engine cannot hold on a link. It is asked when the game
    /// makes or changes the joint, also while that does not act.
    fn check_link_joint(&self, _constraint: &Constraint) -> Result<()> {
        Ok(())
    }

    /// Sets the limit and the drive of a link that is not fixed. It wakes nothing.
    fn update_link(
        &mut self,
        articulation: ArticulationSlot,
        link: usize,
        axis: &AxisSpec,
    ) -> Result<()>;

    /// Teleports an articulation and sets its velocities, given both ways: for each body, and as
    /// each link's joint position and speed. Queries see it at once.
    fn set_articulation_state(
        &mut self,
        articulation: ArticulationSlot,
        bodies: &[BodyMotion],
        positions: &[f32],
        speeds: &[f32],
    ) -> Result<()>;
}

/// An articulation to create.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ArticulationSpec<'a> {
    /// The root, fixed or dynamic, and then the dynamic body of each link. Their poses and
    /// velocities agree with the joints', and all dynamic ones are asleep or none is.
    pub bodies: &'a [BodySpec<'a>],
    /// The links, each after its parent.
    pub links: &'a [LinkSpec],
    /// Its mimic joints.
    pub mimics: &'a [Mimic],
    /// Its tendons.
    pub tendons: &'a [Tendon],
}

impl<'a> ArticulationSpec<'a> {
    /// Gathers the fields.
    pub fn new(
        bodies: &'a [BodySpec<'a>],
        links: &'a [LinkSpec],
        mimics: &'a [Mimic],
        tendons: &'a [Tendon],
    ) -> Self {
        Self { bodies, links, mimics, tendons }
    }

    /// Checks the shape of the tree, on which a backend's memory safety may rest.
    pub fn check(&self) -> Result<()> {
        let Self { bodies, links, .. } = self;
        let moves = |link: u32| {
            links.get(link as usize).is_some_and(|link| link.motion != LinkMotion::Fixed)
        };
        let sound = !links.is_empty()
            && bodies.len() == links.len() + 1
            && bodies[0].kind != BodyKind::Kinematic
            && bodies[1..].iter().all(|body| body.kind == BodyKind::Dynamic)
            && links.iter().enumerate().all(|(index, link)| link.parent <= index)
            && self.mimics.iter().all(|mimic| moves(mimic.leader) && moves(mimic.follower))
            && self.tendons.iter().all(|tendon| {
                tendon.terms.len() <= 32 && tendon.terms.iter().all(|&(link, _)| moves(link))
            });
        sound.then_some(()).ok_or_else(|| Error::invalid("spec", "no tree of links", "one"))
    }
}

/// How a link hangs from its parent.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct LinkSpec {
    /// The parent's index among the bodies, where the root is 0.
    pub parent: usize,
    /// The frame in the parent and that in the link, which coincide at position zero.
    pub frames: [Pose; 2],
    /// How it moves about or along their X.
    pub motion: LinkMotion,
    /// Its limit, which is hard and may lie anywhere, and its drive. Angles count whole turns.
    pub axis: AxisSpec,
    /// Its joint position, in metres or radians.
    pub position: f32,
    /// Its joint speed, in m/s or rad/s.
    pub speed: f32,
}

impl LinkSpec {
    /// A link at rest at position zero.
    pub fn new(parent: usize, frames: [Pose; 2], motion: LinkMotion, axis: AxisSpec) -> Self {
        Self { parent, frames, motion, axis, position: 0.0, speed: 0.0 }
    }
}

/// How a link moves on its parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
#[non_exhaustive]
pub enum LinkMotion {
    /// Not at all.
    Fixed,
    /// About X.
    Hinge,
    /// Along X.
    Slider,
}
