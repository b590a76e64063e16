//! Reading a collider.

use std::fmt::{self, Debug};
use std::ops::Deref;

use crate::{
    BodyId, Bounds, ColliderDesc, ColliderId, CollisionFilter, Error, IdProblem, Material, Pose,
    Result, Shape, World,
};

/// A collider whose id was checked: a [`Collider`] to read, or a [`ColliderMut`] to read and change.
#[derive(Clone, Copy)]
pub struct ColliderView<W> {
    pub(super) world: W,
    pub(super) id: ColliderId,
}

/// A collider to read, from [`World::collider`].
pub type Collider<'world> = ColliderView<&'world World>;
/// A collider to read and change, from [`World::collider_mut`].
pub type ColliderMut<'world> = ColliderView<&'world mut World>;

impl World {
    /// A collider, to read.
    pub fn collider(&self, id: ColliderId) -> Result<Collider<'_>> {
        if self.state.bodies.records[self.state.colliders.get(id)?.body].is_visible() {
            return Ok(ColliderView { world: self, id });
        }
        Err(Error::invalid_id("collider", id.to_bits(), IdProblem::Stale))
    }

    /// A collider, to read and change.
    pub fn collider_mut(&mut self, id: ColliderId) -> Result<ColliderMut<'_>> {
        self.collider(id)?;
        Ok(ColliderView { world: self, id })
    }

    /// Every collider, in the order of their ids.
    pub fn colliders(&self) -> impl Iterator<Item = Collider<'_>> {
        self.state.colliders.iter().filter_map(|(id, _)| self.collider(id).ok())
    }

    /// How many colliders there are, on enabled bodies or not.
    pub fn collider_count(&self) -> usize {
        // Each character has one that the game never sees.
        self.state.colliders.len() - self.character_count()
    }
}

impl<W: Deref<Target = World>> ColliderView<W> {
    fn stored(&self) -> &ColliderDesc {
        &self.world.state.colliders[self.id].desc
    }

    /// Its id.
    pub fn id(&self) -> ColliderId {
        self.id
    }

    /// Its body.
    pub fn body(&self) -> BodyId {
        self.world.state.colliders[self.id].body
    }

    /// A descriptor that creates a collider like this one as it is now.
    pub fn desc(&self) -> ColliderDesc {
        self.stored().clone()
    }

    /// Its shape.
    pub fn shape(&self) -> &Shape {
        &self.stored().shape
    }

    /// Its pose in its body's frame.
    pub fn pose(&self) -> Pose {
        self.stored().local_pose()
    }

    /// Its pose in world space.
    pub fn world_pose(&self) -> Pose {
        self.world.state.collider_pose(self.id)
    }

    /// A box around it, in world space.
    pub fn bounds(&self) -> Bounds {
        self.world.state.collider_bounds(self.id)
    }

    /// Its friction and restitution.
    pub fn material(&self) -> Material {
        self.stored().material
    }

    /// Which colliders it touches.
    pub fn filter(&self) -> CollisionFilter {
        self.stored().filter
    }

    /// Whether it is a sensor.
    pub fn is_sensor(&self) -> bool {
        self.stored().sensor
    }

    /// The game's own number for it.
    pub fn user_data(&self) -> u64 {
        self.stored().user_data
    }
}

impl<W: Deref<Target = World>> Debug for ColliderView<W> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:?}: {} on {:?}", self.id, self.shape().geometry().noun(), self.body())
    }
}
