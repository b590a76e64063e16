//! Rigid bodies: static, kinematic and dynamic actors, and the links of articulations.

use std::ptr::NonNull;

use anyphys_core::backend::{
    BodyBackend, BodyChange, BodyOptions, BodySlot, BodySpec, ColliderBackend, ColliderSlot,
};
use anyphys_core::{AxisLocks, Error, MassProperties, Pose, Result};
use glam::{Quat, Vec3};
use physx_sys::PxArticulationLink;
use smallvec::SmallVec;

use crate::actor::{Actor, Class};
use crate::convert::{finite, finite_pose};
use crate::workarounds::leaking_locks::only_locked_rotation;
use crate::{PhysXBackend, articulation, failure};

/// What every step touches comes first, to share a cache line.
#[repr(C)]
pub(crate) struct Body {
    pub(crate) actor: Actor,
    /// Linear and angular, as last set or read. PhysX keeps none for a kinematic body, and
    /// callbacks cannot read an actor during a step.
    pub(crate) velocity: (Vec3, Vec3),
    /// The last step after which PhysX listed it as awake.
    pub(crate) last_awake: u64,
    pub(crate) colliders: SmallVec<[ColliderSlot; 4]>,
    /// At least as many as its actor has shapes. See `cpp/workarounds/sixteen_bit_counts.h`.
    pub(crate) shape_bound: u32,
    /// As given. PhysX has other values for a body with locked axes.
    pub(crate) mass: MassProperties,
    pub(crate) options: BodyOptions,
    /// Its rotation when PhysX last got its mass properties.
    rotation_at_mass: Quat,
    /// A kinematic body's pose, which would gather rounding errors on its way through PhysX.
    kinematic_pose: Option<Box<Pose>>,
}

impl Body {
    /// The velocity of the world point `point`, with the body at `pose`.
    pub(crate) fn velocity_at(&self, pose: &Pose, point: Vec3) -> Vec3 {
        let (linear, angular) = self.velocity;
        linear + angular.cross(point - pose.transform_point(self.mass.center_of_mass))
    }

    /// Aims a kinematic body at where its velocity takes it, and returns that pose.
    pub(crate) fn drive(&mut self, dt: f32) -> Option<Pose> {
        let (pose, (linear, angular)) = (self.kinematic_pose.as_deref_mut()?, self.velocity);
        let mut travel = linear * dt;
        if angular != Vec3::ZERO {
            let turned = (Quat::from_scaled_axis(angular * dt) * pose.rotation).normalize();
            travel += pose.rotation * self.mass.center_of_mass - turned * self.mass.center_of_mass;
            pose.rotation = turned;
        }
        pose.position += travel;
        self.actor.set_target(pose);
        Some(*pose)
    }

    pub(crate) fn shift_origin(&mut self, offset: Vec3) {
        if let Some(pose) = &mut self.kinematic_pose {
            pose.position -= offset;
        }
    }

    /// Hands PhysX the mass properties, as the locks change them.
    fn apply_mass(&mut self) {
        let dynamic = self.actor.class() == Class::Dynamic;
        let locks = if dynamic { self.options.locks } else { AxisLocks::empty() };
        let mass = if locks.contains(AxisLocks::TRANSLATION) { 0.0 } else { self.mass.mass };
        if locks.intersects(AxisLocks::ROTATION) {
            self.rotation_at_mass = self.actor.pose().rotation;
        }
        let inertia = self.mass.inertia.under_locks(self.rotation_at_mass, locks);
        let frame = Pose { position: self.mass.center_of_mass, rotation: inertia.frame };
        self.actor.set_mass(mass, inertia.moments, &frame);
    }

    /// Renews the inertia of a body with one locked rotation, once it has turned by about 0.1°.
    /// Not sooner, since a new frame costs a resting body its friction anchors.
    pub(crate) fn follow_lock(&mut self) {
        if !self.actor.pose().rotation.abs_diff_eq(self.rotation_at_mass, 1e-3) {
            self.apply_mass();
        }
    }
}

impl PhysXBackend {
    pub(crate) fn body(&self, slot: BodySlot) -> Result<&Body> {
        self.bodies.find(slot)
    }

    /// Makes a link, before its articulation enters the scene, the body `spec.slot`, with the
    /// spec's mass, options and colliders. Its pose and velocity are the articulation's business.
    ///
    /// # Safety
    /// `link` must stay alive until [`disown_link`](Self::disown_link), or until the backend drops.
    pub(crate) unsafe fn adopt_link(
        &mut self,
        link: NonNull<PxArticulationLink>,
        spec: &BodySpec<'_>,
    ) -> Result<()> {
        self.check_spec(spec)?;
        // SAFETY: the caller keeps the link alive.
        self.insert_body(unsafe { Actor::of_link(link, spec.slot) }, spec)
    }

    /// Frees a link's slot and colliders. Call it before releasing the articulation.
    pub(crate) fn disown_link(&mut self, slot: BodySlot) {
        let Some(body) = self.bodies.get_mut(slot) else { return };
        if body.actor.class() == Class::Link {
            body.actor.forget_slot();
            self.discard_body(slot);
        }
    }

    fn check_spec(&self, spec: &BodySpec<'_>) -> Result<()> {
        self.bodies.check_free(spec.slot)?;
        finite_pose(&spec.pose)?;
        finite("linear_velocity", spec.linear_velocity)?;
        finite("angular_velocity", spec.angular_velocity)?;
        check_mass(&spec.mass)
    }

    /// Gives an actor that is in no scene its slot, settings and colliders, or leaves nothing.
    fn insert_body(&mut self, actor: Actor, spec: &BodySpec<'_>) -> Result<()> {
        let kinematic_pose = (actor.class() == Class::Kinematic).then(|| Box::new(spec.pose));
        let mut body = Body {
            actor,
            colliders: SmallVec::new(),
            shape_bound: 1,
            mass: spec.mass,
            options: spec.options,
            velocity: Default::default(),
            last_awake: 0,
            rotation_at_mass: Quat::IDENTITY,
            kinematic_pose,
        };
        body.actor.set_options(&spec.options, &self.settings);
        body.apply_mass();
        if body.actor.simulated().is_some() {
            self.awake.set(spec.slot, !spec.sleeping);
        }
        self.bodies.insert(spec.slot, body);
        self.enlist(spec.slot);

        let mut colliders = spec.colliders.iter();
        colliders
            .try_for_each(|collider| self.create_collider(spec.slot, collider))
            .inspect_err(|_| self.discard_body(spec.slot))
    }

    /// Notes whether a body's options need work before each step.
    fn enlist(&mut self, slot: BodySlot) {
        let Some(Body { actor, options, .. }) = self.bodies.get(slot) else { return };
        let scaled = options.gravity_scale != 1.0 && options.gravity_scale != 0.0;
        self.scaled_gravity.set(slot, scaled && actor.simulated().is_some());
        let singly_locked = only_locked_rotation(options.locks).is_some();
        self.singly_locked.set(slot, singly_locked && actor.class() == Class::Dynamic);
    }

    /// Makes a body that is not yet in the scene.
    fn create_body(&mut self, spec: &BodySpec<'_>) -> Result<()> {
        self.check_spec(spec)?;
        self.insert_body(Actor::new(self.sdk, spec.slot, spec.kind, &spec.pose)?, spec)?;
        let body = self.bodies.find_mut(spec.slot)?;
        let sleeping = spec.sleeping && body.actor.class() == Class::Dynamic;
        if sleeping {
            body.actor.sleep();
        } else {
            self.set_velocity(spec.slot, spec.linear_velocity, spec.angular_velocity);
        }
        Ok(())
    }

    fn discard_body(&mut self, slot: BodySlot) {
        let Some(Body { actor, colliders, .. }) = self.bodies.remove(slot) else { return };
        if actor.class() == Class::Link {
            // The link outlives its shapes.
            for collider in colliders.iter().filter_map(|&collider| self.colliders.get(collider)) {
                collider.detach(&actor);
            }
        } else {
            self.scene.remove(&actor);
        }
        drop(actor);
        for collider in colliders {
            self.colliders.remove(collider);
            self.rules.remove_collider(collider);
        }
        self.rules.remove_body(slot);
        for set in
            [&mut self.awake, &mut self.driven, &mut self.scaled_gravity, &mut self.singly_locked]
        {
            set.remove(slot);
        }
    }

    #[inline]
    fn set_velocity(&mut self, slot: BodySlot, linear: Vec3, angular: Vec3) {
        let Some(body) = self.bodies.get_mut(slot) else { return };
        let moves = linear != Vec3::ZERO || angular != Vec3::ZERO;
        match body.actor.class() {
            Class::Kinematic => self.driven.set(slot, moves),
            Class::Dynamic => {
                body.actor.set_velocity(linear, angular);
                if moves {
                    self.awake.insert(slot);
                }
            }
            Class::Static | Class::Link => return,
        }
        body.velocity = (linear, angular);
    }
}

impl BodyBackend for PhysXBackend {
    fn create_bodies(&mut self, bodies: &[BodySpec<'_>]) -> Result<()> {
        crate::collider::check_memory(bodies.iter().flat_map(|body| body.colliders))?;
        self.bodies.reserve(bodies.len());
        self.colliders.reserve(bodies.len());
        let mut made = 0;
        let created = bodies.iter().try_for_each(|spec| self.create_body(spec).map(|()| made += 1));
        let actors = bodies.iter().filter_map(|spec| Some(&self.bodies.get(spec.slot)?.actor));
        created.and_then(|()| self.scene.add(actors)).inspect_err(|_| {
            bodies[..made].iter().rev().for_each(|spec| self.discard_body(spec.slot));
        })
    }

    fn remove_bodies(&mut self, bodies: &[BodySlot]) -> Result<()> {
        for &slot in bodies {
            if self.body(slot)?.actor.class() == Class::Link {
                return Err(failure("a link is removed only with its articulation"));
            }
            if crate::joint::holds_body(self, slot) {
                return Err(failure("a body is removed only after its joints"));
            }
        }
        bodies.iter().for_each(|&slot| self.discard_body(slot));
        Ok(())
    }

    fn update_body(&mut self, slot: BodySlot, change: &BodyChange) -> Result<()> {
        use BodyChange as Change;
        let body = self.bodies.find_mut(slot)?;
        let class = body.actor.class();
        match *change {
            Change::Pose(_) | Change::Velocity { .. } | Change::Wake | Change::Sleep
                if class == Class::Link =>
            {
                articulation::update_link(self, slot, change)?;
            }
            Change::Pose(pose) => {
                finite_pose(&pose)?;
                body.actor.set_pose(&pose);
                if let Some(kept) = &mut body.kinematic_pose {
                    **kept = pose;
                } else if body.options.locks.intersects(AxisLocks::ROTATION) {
                    body.apply_mass();
                }
            }
            Change::Velocity { linear, angular } => {
                finite("linear", linear)?;
                finite("angular", angular)?;
                self.set_velocity(slot, linear, angular);
            }
            Change::Load { force, torque } => {
                finite("force", force)?;
                finite("torque", torque)?;
                body.actor.load(force, torque);
            }
            Change::Mass(mass) => {
                check_mass(&mass)?;
                body.mass = mass;
                body.apply_mass();
                articulation::renew_joint_frames(self, slot);
            }
            Change::Options(options) => {
                let old = std::mem::replace(&mut body.options, options);
                body.actor.set_options(&options, &self.settings);
                if options.locks != old.locks {
                    body.apply_mass();
                }
                self.enlist(slot);
                if options.ccd != old.ccd || options.ccd && options.locks != old.locks {
                    self.refilter_body(slot);
                }
            }
            Change::Wake if class == Class::Dynamic => {
                body.actor.wake();
                self.awake.insert(slot);
            }
            Change::Sleep if class == Class::Dynamic => {
                body.actor.sleep();
                body.velocity = Default::default();
                self.awake.remove(slot);
                self.told_to_sleep.insert(slot);
            }
            Change::Wake | Change::Sleep => {}
            _ => return Err(failure(format_args!("the backend does not know {change:?}"))),
        }
        Ok(())
    }

    fn set_pair_ignored(&mut self, first: BodySlot, second: BodySlot, ignored: bool) -> Result<()> {
        // Either side's pairs will do, and a static actor or a large body may have thousands.
        let cost = |slot| {
            self.body(slot).map(|body| {
                (
                    body.actor.simulated().is_none(),
                    self.rules.ignored_by(slot).len() + body.colliders.len(),
                )
            })
        };
        let refiltered = if cost(first)? <= cost(second)? { first } else { second };
        self.rules.set_pair_ignored(first, second, ignored);
        self.refilter_body(refiltered);
        Ok(())
    }
}

fn check_mass(mass: &MassProperties) -> Result<()> {
    finite_pose(&Pose { position: mass.center_of_mass, rotation: mass.inertia.frame })?;
    let values = mass.inertia.moments.extend(mass.mass);
    if values.is_finite() && values.min_element() >= 0.0 {
        Ok(())
    } else {
        Err(Error::invalid("mass", format_args!("{mass:?}"), "finite and not negative"))
    }
}
