//! Reading an articulation.

use std::fmt::{self, Debug};
use std::ops::Deref;

use anyphys_core::validate;

use super::ArticulationRecord;
use crate::rigid::Rigid;
use crate::{ArticulationDesc, ArticulationId, BodyId, LinkDesc, LinkJoint, Result, World};

/// An articulation whose id was checked: an [`Articulation`] to read, or an [`ArticulationMut`] to
/// read and change.
#[derive(Clone, Copy)]
pub struct ArticulationView<W> {
    pub(super) world: W,
    pub(super) id: ArticulationId,
}

/// An articulation to read, from [`World::articulation`].
pub type Articulation<'world> = ArticulationView<&'world World>;
/// An articulation to read and change, from [`World::articulation_mut`].
pub type ArticulationMut<'world> = ArticulationView<&'world mut World>;

impl<W: Deref<Target = World>> ArticulationView<W> {
    fn record(&self) -> &ArticulationRecord {
        &self.world.areas().articulations.records[self.id]
    }

    /// Its id.
    pub fn id(&self) -> ArticulationId {
        self.id
    }

    /// The body of its root.
    pub fn root(&self) -> BodyId {
        self.record().bodies[0]
    }

    /// The body of each link.
    pub fn links(&self) -> &[BodyId] {
        &self.record().bodies[1..]
    }

    /// The joint of the link with this index.
    pub fn link_joint(&self, link: u32) -> Result<LinkJoint> {
        let links = &self.record().tree.links;
        Ok(links[validate::in_range("link", link as usize, 0..=links.len() - 1)?].joint)
    }

    /// Each link's joint position, in metres or radians; zero for a fixed one.
    pub fn joint_positions(&self) -> &[f32] {
        &self.record().tree.positions
    }

    /// Each link's joint velocity, in m/s or rad/s.
    pub fn joint_velocities(&self) -> &[f32] {
        &self.record().tree.velocities
    }

    /// Whether it is in the simulation.
    pub fn is_enabled(&self) -> bool {
        self.record().enabled
    }

    /// The game's own number.
    pub fn user_data(&self) -> u64 {
        self.record().user_data
    }

    /// A description that creates an articulation like this one as it is now.
    pub fn desc(&self) -> ArticulationDesc {
        self.record().desc(self.world.rigid())
    }
}

impl<W: Deref<Target = World>> Debug for ArticulationView<W> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:?} at {:?}", self.id, self.joint_positions())
    }
}

impl ArticulationRecord {
    pub(super) fn desc(&self, rigid: &Rigid) -> ArticulationDesc {
        let ArticulationRecord { bodies, tree, self_collision, enabled, user_data, .. } = self;
        let links = tree.links.iter().enumerate().map(|(index, link)| {
            let parent = (link.parent as u32).checked_sub(1);
            LinkDesc::new(parent, rigid.body_desc(bodies[index + 1]), link.joint)
                .frames(link.frames[0], link.frames[1])
                .position(tree.positions[index])
                .velocity(tree.velocities[index])
        });
        ArticulationDesc {
            root: rigid.body_desc(bodies[0]),
            links: links.collect(),
            mimics: tree.mimics.clone(),
            tendons: tree.tendons.clone(),
            self_collision: *self_collision,
            enabled: *enabled,
            user_data: *user_data,
        }
    }
}
