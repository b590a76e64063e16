//! Reading a body.

use std::fmt::{self, Debug};
use std::ops::Deref;

use glam::{Quat, Vec3};

use super::BodyRecord;
use crate::{
    AxisLocks, BodyDesc, BodyId, BodyKind, BodyState, Bounds, ColliderId, MassProperties, Pose,
    TerrainId, World,
};

/// A body whose id was checked: a [`Body`] to read, or a [`BodyMut`] to read and change.
///
/// Reading never calls the engine. Vectors are in world space unless a method says otherwise.
#[derive(Clone, Copy)]
pub struct BodyView<W> {
    pub(in crate::rigid) world: W,
    pub(in crate::rigid) id: BodyId,
}

/// A body to read, from [`World::body`].
pub type Body<'world> = BodyView<&'world World>;
/// A body to read and change, from [`World::body_mut`].
pub type BodyMut<'world> = BodyView<&'world mut World>;

impl<W: Deref<Target = World>> BodyView<W> {
    #[inline]
    fn record(&self) -> &BodyRecord {
        &self.world.rigid().bodies()[self.id]
    }

    /// Its id.
    #[inline]
    pub fn id(&self) -> BodyId {
        self.id
    }

    /// What moves it.
    pub fn kind(&self) -> BodyKind {
        self.record().kind
    }

    /// The pose of its origin.
    #[inline]
    pub fn pose(&self) -> Pose {
        self.record().pose
    }

    /// All that changes about it as it moves.
    pub fn state(&self) -> BodyState {
        self.record().state()
    }

    /// The position of its origin, in metres.
    #[inline]
    pub fn position(&self) -> Vec3 {
        self.record().pose.position
    }

    /// Its rotation.
    #[inline]
    pub fn rotation(&self) -> Quat {
        self.record().pose.rotation
    }

    /// The velocity of its centre of mass, in m/s.
    #[inline]
    pub fn linear_velocity(&self) -> Vec3 {
        self.record().linear_velocity
    }

    /// Its spin, in rad/s.
    #[inline]
    pub fn angular_velocity(&self) -> Vec3 {
        self.record().angular_velocity
    }

    /// The velocity, in m/s, of the point of it that is at `point`.
    pub fn velocity_at(&self, point: impl Into<[f32; 3]>) -> Vec3 {
        self.record().velocity_at(point.into().into())
    }

    /// Its mass in kg, which it has also while it is not dynamic.
    pub fn mass(&self) -> f32 {
        self.record().mass.mass
    }

    /// Its centre of mass in world space, in metres.
    pub fn world_center_of_mass(&self) -> Vec3 {
        self.record().center_of_mass()
    }

    /// Its mass, and its centre of mass and inertia in its own frame.
    pub fn mass_properties(&self) -> MassProperties {
        self.record().mass
    }

    /// Its energy of motion, in joules.
    pub fn kinetic_energy(&self) -> f32 {
        let body = self.record();
        let turning = body.angular_velocity.dot(body.inertia() * body.angular_velocity);
        0.5 * (body.mass.mass * body.linear_velocity.length_squared() + turning)
    }

    /// The rate at which its speed decays, in 1/s.
    pub fn linear_damping(&self) -> f32 {
        self.record().linear_damping
    }

    /// The rate at which its spin decays, in 1/s.
    pub fn angular_damping(&self) -> f32 {
        self.record().angular_damping
    }

    /// Its factor on gravity.
    pub fn gravity_scale(&self) -> f32 {
        self.record().options.gravity_scale
    }

    /// Its own gravity in m/s², if it has one.
    pub fn gravity(&self) -> Option<Vec3> {
        self.world.rigid().bodies().gravities().own(self.id)
    }

    /// The terrain that it is a piece of, if any.
    pub fn terrain(&self) -> Option<TerrainId> {
        self.record().owner.terrain()
    }

    /// Its own axis locks, without those of a planar world.
    pub fn locks(&self) -> AxisLocks {
        self.record().options.locks
    }

    /// Its own speed cap, in m/s.
    pub fn max_linear_speed(&self) -> Option<f32> {
        Some(self.record().options.max_linear_speed).filter(|cap| cap.is_finite())
    }

    /// Its own spin cap, in rad/s.
    pub fn max_angular_speed(&self) -> Option<f32> {
        Some(self.record().options.max_angular_speed).filter(|cap| cap.is_finite())
    }

    /// Whether the gyroscopic force acts on it.
    pub fn is_gyroscopic(&self) -> bool {
        self.record().options.gyroscopic
    }

    /// Whether it has continuous collision detection.
    pub fn has_ccd(&self) -> bool {
        self.record().options.ccd
    }

    /// Whether it falls asleep at rest, if its world lets it.
    pub fn can_sleep(&self) -> bool {
        self.record().options.can_sleep
    }

    /// Whether it is asleep. Only an enabled dynamic body ever is.
    pub fn is_sleeping(&self) -> bool {
        self.record().sleeping
    }

    /// Whether it takes part in the simulation and in queries.
    pub fn is_enabled(&self) -> bool {
        self.record().enabled
    }

    /// The game's own number for it.
    #[inline]
    pub fn user_data(&self) -> u64 {
        self.record().user_data
    }

    /// Its colliders, in the order in which they were added.
    pub fn colliders(&self) -> &[ColliderId] {
        &self.record().colliders
    }

    /// A box around its colliders, if it has any.
    pub fn bounds(&self) -> Option<Bounds> {
        let each = self.colliders().iter().map(|&id| self.world.rigid().collider_bounds(id));
        each.reduce(|all, one| all.union(&one))
    }

    /// A description that creates a body like this one as it is now.
    pub fn desc(&self) -> BodyDesc {
        self.world.rigid().body_desc(self.id)
    }
}

impl<W: Deref<Target = World>> Debug for BodyView<W> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:?}: {:?} at {}", self.id, self.kind(), self.position())
    }
}
