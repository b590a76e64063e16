//! Rigid bodies, and how they move.

use anyphys::backend::{BodyBackend, BodyChange, BodyOptions, BodySlot, BodySpec, ColliderSlot};
use anyphys::glam::Mat3;
use anyphys::{BodyKind, MassProperties, Pose, Quat, Result, Vec3};

use crate::collider::Collider;
use crate::{Pebble, empty, unknown};

pub(crate) struct Body {
    pub(crate) kind: BodyKind,
    pub(crate) pose: Pose,
    /// Of the centre of mass, then the spin.
    pub(crate) velocity: [Vec3; 2],
    pub(crate) sleeping: bool,
    pub(crate) colliders: Vec<ColliderSlot>,
    mass: MassProperties,
    options: BodyOptions,
    /// The force and the torque of the next step.
    load: [Vec3; 2],
}

impl Body {
    fn new(spec: &BodySpec<'_>) -> Self {
        Self {
            kind: spec.kind,
            pose: spec.pose,
            velocity: [spec.linear_velocity, spec.angular_velocity],
            sleeping: spec.sleeping,
            colliders: Vec::new(),
            mass: spec.mass,
            options: spec.options,
            load: [Vec3::ZERO; 2],
        }
    }

    /// Whether forces move it.
    pub(crate) fn is_active(&self) -> bool {
        self.kind == BodyKind::Dynamic && !self.sleeping
    }

    pub(crate) fn center(&self) -> Vec3 {
        self.pose.transform_point(self.mass.center_of_mass)
    }

    pub(crate) fn velocity_at(&self, point: Vec3) -> Vec3 {
        self.velocity[0] + self.velocity[1].cross(point - self.center())
    }

    /// The inverse mass and inertia in world space, which are zero along locked axes.
    pub(crate) fn mobility(&self) -> [Mat3; 2] {
        if !self.is_active() {
            return [Mat3::ZERO; 2];
        }
        let (locks, inertia) = (self.options.locks, self.mass.inertia);
        let axes = Mat3::from_quat(self.pose.rotation * inertia.frame);
        let inverse = axes * Mat3::from_diagonal(inertia.moments.recip()) * axes.transpose();
        let free = Mat3::from_diagonal(locks.free_angular(Vec3::ONE));
        [Mat3::from_diagonal(locks.free_linear(Vec3::ONE) / self.mass.mass), free * inverse * free]
    }

    pub(crate) fn accelerate(&mut self, gravity: Vec3, dt: f32) {
        let [force, torque] = std::mem::take(&mut self.load);
        let [linear, angular] = self.mobility();
        let weight = gravity * self.options.gravity_scale * self.mass.mass;
        self.velocity[0] += linear * (force + weight) * dt;
        self.velocity[1] += angular * torque * dt;
    }

    /// Moves the centre of mass, and turns about it.
    pub(crate) fn advance(&mut self, [linear, angular]: [Vec3; 2], dt: f32) {
        if linear == Vec3::ZERO && angular == Vec3::ZERO {
            return;
        }
        let center = self.center() + linear * dt;
        let rotation = (Quat::from_scaled_axis(angular * dt) * self.pose.rotation).normalize();
        self.pose = Pose::new(center - rotation * self.mass.center_of_mass, rotation);
    }
}

impl BodyBackend for Pebble {
    fn create_bodies(&mut self, bodies: &[BodySpec<'_>]) -> Result<()> {
        // All that can fail comes first, so that a failure leaves nothing behind.
        let mut colliders = Vec::new();
        for body in bodies {
            for spec in body.colliders {
                colliders.push((spec, Collider::new(body.slot, &spec.shape, spec.pose)?));
            }
        }
        for spec in bodies {
            self.bodies.insert(spec.slot, Body::new(spec));
        }
        colliders.into_iter().try_for_each(|(spec, collider)| self.attach(spec, collider))
    }

    fn remove_bodies(&mut self, bodies: &[BodySlot]) -> Result<()> {
        for &slot in bodies {
            for collider in self.bodies.remove(slot).ok_or_else(|| empty(slot))?.colliders {
                self.colliders.remove(collider);
                self.rules.remove_collider(collider);
            }
            self.rules.remove_body(slot);
        }
        Ok(())
    }

    fn update_body(&mut self, slot: BodySlot, change: &BodyChange) -> Result<()> {
        let body = self.bodies.get_mut(slot).ok_or_else(|| empty(slot))?;
        match *change {
            BodyChange::Pose(pose) => body.pose = pose,
            BodyChange::Velocity { linear, angular } => body.velocity = [linear, angular],
            BodyChange::Load { force, torque } => body.load = [force, torque],
            BodyChange::Mass(mass) => body.mass = mass,
            BodyChange::Options(options) => body.options = options,
            BodyChange::Wake => body.sleeping = false,
            BodyChange::Sleep => (body.sleeping, body.velocity) = (true, [Vec3::ZERO; 2]),
            _ => return Err(unknown(change)),
        }
        Ok(())
    }

    fn set_pair_ignored(&mut self, first: BodySlot, second: BodySlot, ignored: bool) -> Result<()> {
        self.rules.set_pair_ignored(first, second, ignored);
        Ok(())
    }
}
