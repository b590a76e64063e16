//! What the world keeps of a body.

use anyphys_core::internal::Id;
use glam::{Mat3, Vec3};
use smallvec::SmallVec;

use crate::backend::{BodyOptions, BodySlot};
use crate::hash::StateHasher;
use crate::rigid::RigidState;
use crate::{
    ArticulationId, AxisLocks, BodyDesc, BodyId, BodyKind, CharacterId, ColliderId, Error,
    IdProblem, Inertia, MassProperties, Pose, Result, TerrainId, WorldDesc,
};

/// Who may move and remove a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    Game,
    /// A link: the game sees it, but its motion belongs to the articulation.
    Articulation(ArticulationId),
    /// The capsule of a character, which the game never sees as a body.
    Character(CharacterId),
    /// A fixed piece of ground: the game sees it, but only the terrain changes it.
    Terrain(TerrainId),
}

impl Owner {
    pub(crate) fn articulation(self) -> Option<ArticulationId> {
        if let Self::Articulation(id) = self { Some(id) } else { None }
    }

    pub(crate) fn terrain(self) -> Option<TerrainId> {
        if let Self::Terrain(id) = self { Some(id) } else { None }
    }

    pub(crate) fn character(self) -> Option<CharacterId> {
        if let Self::Character(id) = self { Some(id) } else { None }
    }
}

/// The mass properties that the game gave in place of computed ones.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct GivenMass {
    pub(crate) mass: Option<f32>,
    pub(crate) center_of_mass: Option<Vec3>,
    pub(crate) inertia: Option<Inertia>,
}

/// A body. Its first cache line serves getters and hits, and the first two serve a step.
#[derive(Clone, Debug, PartialEq)]
#[repr(C, align(64))]
pub(crate) struct BodyRecord {
    pub(crate) owner: Owner,
    pub(crate) pose: Pose,
    pub(crate) user_data: u64,
    pub(crate) linear_velocity: Vec3,
    pub(crate) angular_velocity: Vec3,
    /// As the game gave them, with infinity for no cap; [`Self::engine_options`] adds the world's.
    pub(crate) options: BodyOptions,
    pub(crate) kind: BodyKind,
    /// Whether it is in the engine.
    pub(crate) enabled: bool,
    pub(crate) sleeping: bool,
    /// Whether the engine gives it no gravity, since it gets its weight as a load.
    pub(super) weight_is_load: bool,
    pub(crate) linear_damping: f32,
    pub(crate) angular_damping: f32,
    pub(crate) mass: MassProperties,
    /// Boxed, since few bodies have any.
    pub(crate) given_mass: Option<Box<GivenMass>>,
    pub(crate) colliders: SmallVec<[ColliderId; 2]>,
}

#[inline]
pub(crate) fn body_slot(body: BodyId) -> BodySlot {
    BodySlot(body.index())
}

/// `vector`, shortened to `limit`. In `f64`, where the square of no `f32` overflows.
#[inline]
pub(crate) fn limit_length(vector: Vec3, limit: f32) -> Vec3 {
    // The slack makes limiting twice the same as once.
    if vector.length_squared() <= limit * limit * 1.000_002 {
        return vector;
    }
    (vector.as_dvec3().normalize_or_zero() * f64::from(limit)).as_vec3()
}

impl BodyRecord {
    /// A body from a checked description, as yet without colliders and their mass.
    pub(super) fn new(desc: &BodyDesc, owner: Owner, world: &WorldDesc) -> Self {
        let mut options = BodyOptions::default();
        options.gravity_scale = desc.gravity_scale;
        options.locks = desc.locks;
        options.max_linear_speed = desc.max_linear_speed.unwrap_or(f32::INFINITY);
        options.max_angular_speed = desc.max_angular_speed.unwrap_or(f32::INFINITY);
        options.gyroscopic = desc.gyroscopic;
        options.ccd = desc.ccd;
        options.can_sleep = desc.can_sleep;
        let given = GivenMass {
            mass: desc.mass,
            center_of_mass: desc.center_of_mass,
            inertia: desc.inertia,
        };
        let mut body = Self {
            pose: Pose { position: desc.position, rotation: desc.rotation },
            linear_velocity: Vec3::ZERO,
            angular_velocity: Vec3::ZERO,
            user_data: desc.user_data,
            owner,
            options,
            kind: desc.kind,
            enabled: desc.enabled,
            sleeping: false,
            weight_is_load: false,
            linear_damping: desc.linear_damping,
            angular_damping: desc.angular_damping,
            mass: MassProperties::default(),
            given_mass: (given != GivenMass::default()).then(|| Box::new(given)),
            colliders: SmallVec::new(),
        };
        body.sleeping = desc.sleeping && body.is_simulated() && desc.can_sleep && world.can_sleep;
        if !body.sleeping {
            body.set_velocity(desc.linear_velocity, desc.angular_velocity, world);
        }
        body
    }

    /// Whether the engine moves it: dynamic and enabled, awake or not.
    #[inline]
    pub(crate) fn is_simulated(&self) -> bool {
        self.kind == BodyKind::Dynamic && self.enabled
    }

    #[inline]
    pub(crate) fn is_moving(&self) -> bool {
        self.linear_velocity != Vec3::ZERO || self.angular_velocity != Vec3::ZERO
    }

    /// Whether the game knows it as a body.
    #[inline]
    pub(crate) fn is_visible(&self) -> bool {
        !matches!(self.owner, Owner::Character(_))
    }

    /// Whether the game may change it as it likes.
    #[inline]
    pub(crate) fn is_games(&self) -> bool {
        self.owner == Owner::Game
    }

    #[inline]
    pub(crate) fn is_link(&self) -> bool {
        matches!(self.owner, Owner::Articulation(_))
    }

    #[inline]
    pub(crate) fn center_of_mass(&self) -> Vec3 {
        self.pose.transform_point(self.mass.center_of_mass)
    }

    #[inline]
    pub(crate) fn velocity_at(&self, point: Vec3) -> Vec3 {
        self.linear_velocity + self.angular_velocity.cross(point - self.center_of_mass())
    }

    /// The locks that act on it now.
    #[inline]
    pub(crate) fn locks(&self, world: &WorldDesc) -> AxisLocks {
        let planar = if world.planar { AxisLocks::PLANAR } else { AxisLocks::empty() };
        match self.kind {
            BodyKind::Fixed => AxisLocks::all(),
            BodyKind::Kinematic => planar,
            BodyKind::Dynamic => planar | self.options.locks,
        }
    }

    #[inline]
    pub(crate) fn speed_caps(&self, world: &WorldDesc) -> (f32, f32) {
        (
            self.options.max_linear_speed.min(world.max_linear_speed),
            self.options.max_angular_speed.min(world.max_angular_speed),
        )
    }

    pub(crate) fn engine_options(&self, world: &WorldDesc) -> BodyOptions {
        let mut options = self.options;
        if self.kind == BodyKind::Dynamic {
            options.locks = self.locks(world);
        }
        (options.max_linear_speed, options.max_angular_speed) = self.speed_caps(world);
        options.can_sleep &= world.can_sleep;
        options.gravity_scale = self.engine_gravity_scale();
        options
    }

    /// Stores a velocity, within the body's locks and caps.
    pub(crate) fn set_velocity(&mut self, linear: Vec3, angular: Vec3, world: &WorldDesc) {
        let (locks, (speed, spin)) = (self.locks(world), self.speed_caps(world));
        self.linear_velocity = limit_length(locks.free_linear(linear), speed);
        self.angular_velocity = limit_length(locks.free_angular(angular), spin);
    }

    /// The inertia tensor in world space.
    pub(crate) fn inertia(&self) -> Mat3 {
        let axes = Mat3::from_quat(self.pose.rotation * self.mass.inertia.frame);
        axes * Mat3::from_diagonal(self.mass.inertia.moments) * axes.transpose()
    }

    /// The change of velocity from an impulse at the centre of mass; zero unless it is dynamic.
    pub(crate) fn linear_response(&self, impulse: Vec3, world: &WorldDesc) -> Vec3 {
        if self.kind != BodyKind::Dynamic {
            return Vec3::ZERO;
        }
        self.locks(world).free_linear(impulse) / self.mass.mass
    }

    /// The change of spin from an angular impulse; zero unless it is dynamic.
    pub(crate) fn angular_response(&self, impulse: Vec3, world: &WorldDesc) -> Vec3 {
        if self.kind != BodyKind::Dynamic {
            return Vec3::ZERO;
        }
        let locks = self.locks(world);
        locks.free_angular(self.mass.inertia.inverse_under(self.pose.rotation, locks) * impulse)
    }

    pub(super) fn hash(&self, hasher: &mut StateHasher) {
        let Self {
            pose,
            linear_velocity,
            angular_velocity,
            options,
            kind,
            enabled,
            sleeping,
            linear_damping,
            angular_damping,
            mass,
            given_mass,
            // Each collider and each owner hashes the link.
            colliders: _,
            owner: _,
            user_data: _,
            // Each substep decides it anew.
            weight_is_load: _,
        } = self;
        // Adding zero makes -0 and 0 one value.
        hasher
            .value(&[pose.position, *linear_velocity, *angular_velocity].map(|it| it + Vec3::ZERO));
        hasher.value(&(pose.rotation, options, kind, enabled, sleeping, mass));
        let GivenMass { mass, center_of_mass, inertia } =
            given_mass.as_deref().copied().unwrap_or_default();
        hasher.value(&(linear_damping, angular_damping, mass, center_of_mass, inertia));
    }
}

impl RigidState {
    /// A body that the game knows of.
    #[inline]
    pub(crate) fn body(&self, id: BodyId) -> Result<&BodyRecord> {
        let body = Some(self.bodies.records.get(id)?).filter(|body| body.is_visible());
        body.ok_or_else(|| Error::invalid_id("body", id.to_bits(), IdProblem::Stale))
    }

    /// The present description of a live body, whoever owns it.
    pub(crate) fn body_desc(&self, id: BodyId) -> BodyDesc {
        let body = &self.bodies.records[id];
        let given = body.given_mass.as_deref().copied().unwrap_or_default();
        let colliders = body.colliders.iter().map(|&id| self.colliders[id].desc.clone());
        BodyDesc {
            kind: body.kind,
            position: body.pose.position,
            rotation: body.pose.rotation,
            linear_velocity: body.linear_velocity,
            angular_velocity: body.angular_velocity,
            colliders: colliders.collect(),
            mass: given.mass,
            center_of_mass: given.center_of_mass,
            inertia: given.inertia,
            linear_damping: body.linear_damping,
            angular_damping: body.angular_damping,
            gravity_scale: body.options.gravity_scale,
            gravity: self.bodies.gravities.own(id),
            locks: body.options.locks,
            max_linear_speed: Some(body.options.max_linear_speed).filter(|cap| cap.is_finite()),
            max_angular_speed: Some(body.options.max_angular_speed).filter(|cap| cap.is_finite()),
            gyroscopic: body.options.gyroscopic,
            ccd: body.options.ccd,
            can_sleep: body.options.can_sleep,
            sleeping: body.sleeping,
            enabled: body.enabled,
            user_data: body.user_data,
        }
    }
}
