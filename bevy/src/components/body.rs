//! The components of a rigid body.

use anyphys::{AxisLocks, BodyDesc, BodyKind, Inertia};
use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use bevy_reflect::std_traits::ReflectDefault;
use glam::{Quat, Vec3};

use crate::links::Followed;

components! {
    /// A body, with the colliders of its entity and of those below it.
    ///
    /// Writing its `Transform`, or one above it, teleports it. A kinematic body instead moves there
    /// within the step, and pushes and carries what it touches, unless that takes over 100 m/s.
    #[derive(Copy, Default, Eq)]
    #[reflect(Default)]
    #[require(Followed, LinearVelocity, AngularVelocity)]
    pub enum RigidBody {
        /// Forces and contacts move it.
        #[default]
        Dynamic,
        /// Its velocity or its `Transform` moves it, and nothing stops it.
        Kinematic,
        /// It does not move.
        #[doc(alias = "Fixed")]
        Static,
    }

    /// The velocity of the centre of mass, in m/s. A step updates it without marking it as changed.
    #[derive(Copy, Default)]
    #[reflect(Default)]
    pub struct LinearVelocity(pub Vec3);

    /// In rad/s. A step updates it without marking it as changed.
    #[derive(Copy, Default)]
    #[reflect(Default)]
    pub struct AngularVelocity(pub Vec3);

    /// A load that acts in every step.
    #[derive(Copy, Default)]
    #[reflect(Default)]
    #[doc(alias("ConstantForce", "ConstantTorque"))]
    pub struct ExternalForce {
        /// At the centre of mass, in newtons.
        pub force: Vec3,
        /// In newton metres.
        pub torque: Vec3,
    }

    /// A kick for a body or a pushable character. The next step applies it, and sets it to zero.
    #[derive(Copy, Default)]
    #[reflect(Default)]
    pub struct ExternalImpulse {
        /// At the centre of mass, in N·s.
        pub impulse: Vec3,
        /// In N·m·s.
        pub torque_impulse: Vec3,
    }

    /// In kg. Without it, the mass comes from the colliders' volumes and densities.
    #[derive(Copy)]
    pub struct Mass(pub f32);

    /// In the body's frame, in metres. Without it, it comes from the colliders.
    #[derive(Copy)]
    pub struct CenterOfMass(pub Vec3);

    /// The inertia about the centre of mass. Without it, it comes from the colliders and the mass.
    #[derive(Copy)]
    pub struct AngularInertia {
        /// The principal moments, in kg·m².
        pub moments: Vec3,
        /// Their axes, in the body's frame.
        pub frame: Quat,
    }

    /// The rate at which the velocity decays, in 1/s. Without it, 0.
    #[derive(Copy)]
    pub struct LinearDamping(pub f32);

    /// The rate at which the spin decays, in 1/s. Without it, 0.
    #[derive(Copy)]
    pub struct AngularDamping(pub f32);

    /// What its gravity is multiplied by. Without it, 1.
    #[derive(Copy)]
    pub struct GravityScale(pub f32);

    /// The world's axes along or about which it cannot move.
    #[derive(Copy)]
    #[reflect(opaque)]
    pub struct LockedAxes(pub AxisLocks);

    /// In m/s. Without it, the world's cap holds.
    #[derive(Copy)]
    pub struct MaxLinearSpeed(pub f32);

    /// In rad/s. Without it, the world's cap holds.
    #[derive(Copy)]
    pub struct MaxAngularSpeed(pub f32);

    /// Has the engine sweep it too. At default settings no body needs this to be stopped by the level.
    #[doc(alias = "Ccd")]
    pub struct SweptCcd;

    /// Gives it the gyroscopic force, so that it tumbles and precesses.
    pub struct Gyroscopic;

    /// Keeps it awake.
    pub struct SleepingDisabled;

    /// Takes it and its colliders out of the simulation, and keeps its joints for when it returns.
    pub struct RigidBodyDisabled;

    /// Keeps the `Transform` at the last step's pose, where it is otherwise eased between steps.
    pub struct NoInterpolation;

    /// The plugin puts this on a body that sleeps. A body that is spawned with it starts asleep.
    pub struct Sleeping;
}

impl LockedAxes {
    /// It cannot turn.
    pub const ROTATION_LOCKED: Self = Self(AxisLocks::ROTATION);
    /// It can only turn.
    pub const TRANSLATION_LOCKED: Self = Self(AxisLocks::TRANSLATION);
}

impl RigidBody {
    /// The body that an entity's components ask for, with no pose and no colliders.
    pub(crate) fn describe(self, entity: EntityRef<'_>) -> BodyDesc {
        let mut desc = BodyDesc::dynamic().user_data(entity.id().to_bits());
        desc.kind = match self {
            Self::Dynamic => BodyKind::Dynamic,
            Self::Kinematic => BodyKind::Kinematic,
            Self::Static => BodyKind::Fixed,
        };
        if self != Self::Static {
            desc.linear_velocity = entity.get().map_or(Vec3::ZERO, |&LinearVelocity(it)| it);
            desc.angular_velocity = entity.get().map_or(Vec3::ZERO, |&AngularVelocity(it)| it);
        }
        desc.mass = entity.get().map(|&Mass(it)| it);
        desc.center_of_mass = entity.get().map(|&CenterOfMass(it)| it);
        desc.inertia =
            entity.get().map(|&AngularInertia { moments, frame }| Inertia { moments, frame });
        desc.linear_damping = entity.get().map_or(0.0, |&LinearDamping(it)| it);
        desc.angular_damping = entity.get().map_or(0.0, |&AngularDamping(it)| it);
        desc.gravity_scale = entity.get().map_or(1.0, |&GravityScale(it)| it);
        desc.locks = entity.get().map_or(AxisLocks::empty(), |&LockedAxes(it)| it);
        desc.max_linear_speed = entity.get().map(|&MaxLinearSpeed(it)| it);
        desc.max_angular_speed = entity.get().map(|&MaxAngularSpeed(it)| it);
        desc.ccd = entity.contains::<SweptCcd>();
        desc.gyroscopic = entity.contains::<Gyroscopic>();
        desc.can_sleep = !entity.contains::<SleepingDisabled>();
        desc.enabled = !entity.contains::<RigidBodyDisabled>();
        desc.sleeping = entity.contains::<Sleeping>();
        desc
    }
}
