//! What the joint scenarios build with: bodies that share no axis with the world or each other.

use crate::prelude::*;

pub(super) const DEGREE: f32 = std::f32::consts::PI / 180.0;

/// A body of `mass` kg with its centre of mass at `center`, at a random rotation, with its origin
/// elsewhere and three different moments of inertia. It has no collider and never sleeps.
pub(super) fn tumbled(random: &mut Random, center: impl Into<[f32; 3]>, mass: f32) -> BodyDesc {
    let (rotation, offset) = (random.rotation(), random.vector(-0.3..0.3));
    BodyDesc::dynamic()
        .position(Vec3::from(center.into()) - rotation * offset)
        .rotation(rotation)
        .center_of_mass(offset)
        .mass(mass)
        .inertia(random.vector(0.08..0.14) * mass)
        .can_sleep(false)
}

/// A fixed body at a random pose near the origin.
pub(super) fn add_post(world: &mut World, random: &mut Random) -> Result<BodyId> {
    Ok(world.create_body(tumbled(random, Vec3::ZERO, 1.0).kind(BodyKind::Fixed))?)
}

pub(super) fn center_of(world: &World, body: BodyId) -> Result<Vec3> {
    Ok(world.body(body)?.world_center_of_mass())
}

/// A body's inertia about the line through `point` along the unit vector `axis`.
pub(super) fn inertia_about(world: &World, body: BodyId, point: Vec3, axis: Vec3) -> Result<f32> {
    let body = world.body(body)?;
    let local = body.rotation().inverse() * axis;
    let arm = (body.world_center_of_mass() - point).cross(axis);
    Ok(local.dot(body.mass_properties().inertia.tensor() * local)
        + body.mass() * arm.length_squared())
}

/// The distance between a joint's two origins.
pub(super) fn opening(world: &World, joint: JointId) -> Result<f32> {
    let [first, second] = world.joint(joint)?.world_frames();
    Ok(first.position.distance(second.position))
}

/// A 5 kg body on a hinge to a post, with its centre of mass 0.5 m from the axis.
pub(super) struct Door {
    pub(super) body: BodyId,
    pub(super) joint: JointId,
    pub(super) axis: Vec3,
    /// About the hinge, which passes through the origin.
    pub(super) inertia: f32,
    start: Quat,
}

impl Door {
    pub(super) fn new(world: &mut World, seed: u64, freedom: Freedom) -> Result<Self> {
        let random = &mut Random::new(seed);
        let axis = random.direction();
        let post = add_post(world, random)?;
        let body = world.create_body(tumbled(random, axis.any_orthonormal_vector() * 0.5, 5.0))?;
        let hinge = JointDesc::hinge(post, body, freedom).anchor(Vec3::ZERO).axis(axis);
        let joint = world.create_joint(hinge)?;
        let inertia = inertia_about(world, body, Vec3::ZERO, axis)?;
        Ok(Self { body, joint, axis, inertia, start: world.body(body)?.rotation() })
    }

    pub(super) fn angle(&self, world: &World) -> Result<f32> {
        Ok(world.joint(self.joint)?.position())
    }

    /// Its spin about the axis, from the body and not from the joint.
    pub(super) fn spin(&self, world: &World) -> Result<f32> {
        Ok(spin_of(world, self.body)?.dot(self.axis))
    }

    /// How far the body's rotation is from a turn of `angle` about the axis.
    pub(super) fn miss(&self, world: &World, angle: f32) -> Result<f32> {
        let expected = Quat::from_axis_angle(self.axis, angle) * self.start;
        Ok(turn_between(world.body(self.body)?.rotation(), expected))
    }

    /// Takes steps under a torque about the axis.
    pub(super) fn push(&self, world: &mut World, torque: f32, seconds: f32) -> Result {
        for _ in 0..(seconds / DT).round() as u32 {
            world.body_mut(self.body)?.apply_torque(self.axis * torque)?;
            world.step(DT)?;
        }
        Ok(())
    }
}

/// The mean time between the moments at which `value` rises through zero, over `seconds`.
pub(super) fn period_of(
    world: &mut World,
    seconds: f32,
    value: impl Fn(&World) -> Result<f32>,
) -> Result<f32> {
    let (mut rises, mut last) = (Vec::new(), value(world)?);
    for step in 0..(seconds / DT) as u32 {
        world.step(DT)?;
        let now = value(world)?;
        if last < 0.0 && now >= 0.0 {
            rises.push((step as f32 + last / (last - now)) * DT);
        }
        last = now;
    }
    let [first, .., last] = rises[..] else { return Err("it did not swing twice".into()) };
    Ok((last - first) / (rises.len() - 1) as f32)
}
