//! Reading a collider.

use std::fmt::{self, Debug};
use std::ops::Deref;

use crate::{
    BodyId, Bounds, ColliderDesc, ColliderId, CollisionFilter, Material, Pose, Shape, World,
};

/// A collider whose id was checked: a [`Collider`] to read, or a [`ColliderMut`] to read and change.
#[derive(Clone, Copy)]
pub struct ColliderView<W> {
    pub(in crate::rigid) world: W,
    pub(in crate::rigid) id: ColliderId,
}

/// A collider to read, from [`World::collider`].
pub type Collider<'world> = ColliderView<&'world World>;
/// A collider to read and change, from [`World::collider_mut`].
pub type ColliderMut<'world> = ColliderView<&'world mut World>;

impl<W: Deref<Target = World>> ColliderView<W> {
    fn stored(&self) -> &ColliderDesc {
        &self.world.rigid().colliders()[self.id].desc
    }

    /// Its id.
    pub fn id(&self) -> ColliderId {
        self.id
    }

    /// Its body.
    pub fn body(&self) -> BodyId {
        self.world.rigid().colliders()[self.id].body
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
        self.world.rigid().collider_pose(self.id)
    }

    /// A box around it, in world space.
    pub fn bounds(&self) -> Bounds {
        self.world.rigid().collider_bounds(self.id)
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
