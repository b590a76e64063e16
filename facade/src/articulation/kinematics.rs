//! From joint space to the poses and velocities of bodies, and to what an engine is told.

use anyphys_core::internal::unlisted;
use glam::{Quat, Vec3};

use super::{Link, Tree};
use crate::backend::{AxisSpec, LinkMotion, LinkSpec, Travel};
use crate::joint::{drive, effective_limit, wrap};
use crate::{Freedom, JointKind, Limit, LinkJoint, MassProperties, Pose};

/// A body's pose, the velocity of its origin, and its spin.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub(super) pose: Pose,
    velocity: Vec3,
    pub(super) spin: Vec3,
}

impl Placement {
    /// From the velocity of the centre of mass at the local point `center`.
    pub(super) fn new(pose: Pose, center: Vec3, velocity: Vec3, spin: Vec3) -> Self {
        Self { pose, velocity: velocity - spin.cross(pose.rotation * center), spin }
    }

    /// The velocity of a point in the body's frame.
    pub(super) fn velocity_of(&self, point: Vec3) -> Vec3 {
        self.velocity + self.spin.cross(self.pose.rotation * point)
    }
}

impl Link {
    pub(super) fn turns(&self) -> bool {
        matches!(self.joint, LinkJoint::Hinge(_))
    }

    pub(super) fn motion(&self) -> LinkMotion {
        match self.joint {
            LinkJoint::Hinge(_) => LinkMotion::Hinge,
            LinkJoint::Slider(_) => LinkMotion::Slider,
            LinkJoint::Fixed => LinkMotion::Fixed,
            _ => unlisted(),
        }
    }

    pub(super) fn limit(&self) -> Option<Limit> {
        effective_limit(self.joint.freedom()?.limit, self.turns())
    }

    fn place(&self, parent: &Placement, position: f32, speed: f32) -> Placement {
        let frame = parent.pose * self.frames[0];
        let rate = frame.rotation * Vec3::X * speed;
        let (moved, slide, turn) = match self.turns() {
            true => (Pose::new(Vec3::ZERO, Quat::from_rotation_x(position)), Vec3::ZERO, rate),
            false => (Pose::from(Vec3::X * position), rate, Vec3::ZERO),
        };
        let mut pose = frame * moved * self.frames[1].inverse();
        pose.rotation = pose.rotation.normalize();
        let carried = parent.velocity + parent.spin.cross(pose.position - parent.pose.position);
        let velocity = carried + slide + turn.cross(pose.position - frame.position);
        Placement { pose, velocity, spin: parent.spin + turn }
    }

    /// Its freedom, with its motor's spring measured against `load`.
    fn loaded_freedom(&self, load: f32) -> Freedom {
        let mut freedom = self.joint.freedom().copied().unwrap_or_default();
        if let Some(motor) = &mut freedom.motor {
            motor.spring.mass.get_or_insert(load);
        }
        freedom
    }

    /// The ordinary joint that does what it does.
    pub(super) fn kind(&self, load: f32) -> JointKind {
        match self.joint {
            LinkJoint::Hinge(_) => JointKind::Hinge(self.loaded_freedom(load)),
            LinkJoint::Slider(_) => JointKind::Slider(self.loaded_freedom(load)),
            LinkJoint::Fixed => JointKind::Fixed,
            _ => unlisted(),
        }
    }

    pub(super) fn axis(&self, load: f32) -> AxisSpec {
        let mut axis = drive(&self.loaded_freedom(load), self.turns(), || load);
        if let Some(limit) = self.limit() {
            (axis.travel, axis.min, axis.max) = (Travel::Limited, limit.min, limit.max);
        }
        axis
    }
}

impl Tree {
    /// Makes the joint positions and velocities ones that the joints can have.
    pub(super) fn settle(&mut self) {
        for (index, link) in self.links.iter().enumerate() {
            let position = &mut self.positions[index];
            if link.joint == LinkJoint::Fixed {
                (*position, self.velocities[index]) = (0.0, 0.0);
            } else if let Some(limit) = link.limit().filter(|_| link.turns()) {
                let from_middle = *position - limit.min.midpoint(limit.max);
                *position += wrap(from_middle) - from_middle;
            }
        }
        for mimic in &self.mimics {
            let [leader, follower] = [mimic.leader, mimic.follower].map(|link| link as usize);
            self.positions[follower] = self.positions[leader] * mimic.ratio + mimic.offset;
            self.velocities[follower] = self.velocities[leader] * mimic.ratio;
        }
    }

    /// Every body's placement, root first.
    pub(super) fn place(&self, root: Placement) -> Vec<Placement> {
        let mut placed = vec![root];
        for (index, link) in self.links.iter().enumerate() {
            placed.push(link.place(
                &placed[link.parent],
                self.positions[index],
                self.velocities[index],
            ));
        }
        placed
    }

    /// For each link, the mass or the inertia of all that hangs from its joint, with the hinges
    /// below it stretched away from its axis. With a free root the rest gives way too, so the two
    /// count in series.
    pub(super) fn loads(&self, masses: &[MassProperties], free_root: bool) -> Vec<f32> {
        let mut poses = vec![Pose::IDENTITY];
        for link in &self.links {
            poses.push(poses[link.parent] * link.frames[0] * link.frames[1].inverse());
        }
        let load_of = |(index, link): (usize, &Link)| {
            let frame = poses[link.parent] * link.frames[0];
            let from_axis = |point: Vec3| frame.inverse_transform_point(point).with_x(0.0).length();
            let mut hangs = vec![false; masses.len()];
            // For a body below a further hinge: the furthest its joint can be from the axis, and
            // where that joint is.
            let mut reaches: Vec<Option<(f32, Vec3)>> = vec![None; masses.len()];
            let mut sums = [0.0; 2];
            for (body, (mass, pose)) in masses.iter().zip(&poses).enumerate() {
                hangs[body] = body == index + 1;
                if let Some(own) =
                    self.links.get(body.wrapping_sub(1)).filter(|own| hangs[own.parent])
                {
                    let joint = pose.transform_point(own.frames[1].position);
                    let reach =
                        reaches[own.parent].map(|(reach, last)| reach + last.distance(joint));
                    let reach = reach.or_else(|| own.turns().then(|| from_axis(joint)));
                    (hangs[body], reaches[body]) = (true, reach.map(|reach| (reach, joint)));
                }
                let center = pose.transform_point(mass.center_of_mass);
                let axis = pose.rotation.conjugate() * frame.rotation * Vec3::X;
                let (moment, arm) = match reaches[body] {
                    Some((reach, joint)) => {
                        (mass.inertia.moments.max_element(), reach + joint.distance(center))
                    }
                    None => (axis.dot(mass.inertia.tensor() * axis), from_axis(center)),
                };
                sums[usize::from(hangs[body])] +=
                    if link.turns() { moment + mass.mass * arm * arm } else { mass.mass };
            }
            if free_root { 1.0 / (1.0 / sums[0] + 1.0 / sums[1]) } else { sums[1] }
        };
        self.links.iter().enumerate().map(load_of).collect()
    }

    pub(super) fn link_specs(&self, loads: &[f32]) -> Vec<LinkSpec> {
        let spec_of = |(index, link): (usize, &Link)| {
            let axis = link.axis(loads[index]);
            let mut spec = LinkSpec::new(link.parent, link.frames, link.motion(), axis);
            (spec.position, spec.speed) = (self.positions[index], self.velocities[index]);
            spec
        };
        self.links.iter().enumerate().map(spec_of).collect()
    }
}
