//! Changing an articulation.

use anyphys_core::internal::metered;
use anyphys_core::validate::{self, Validate};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::desc::coordinate;
use super::kinematics::Placement;
use super::lifecycle::{native, slot_of};
use super::{Articulations, Tree};
use crate::backend::BodyChange;
use crate::extension::Others;
use crate::rigid::{Rigid, limit_length};
use crate::{
    ArticulationId, BodyEdit, BodyKind, Error, Freedom, Limit, LinkJoint, Motor, Pose, Result,
};

/// A change to an articulation, as data. Each is the [`ArticulationMut`](crate::ArticulationMut)
/// method of its name, with the same arguments.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant is documented as its method")]
pub enum ArticulationEdit {
    SetEnabled(bool),
    SetRootPose(Pose),
    SetRootVelocity(Vec3, Vec3),
    SetJointPositions(#[serde(deserialize_with = "metered")] Vec<f32>),
    SetJointVelocities(#[serde(deserialize_with = "metered")] Vec<f32>),
    ApplyJointEffort(u32, f32),
    SetLimit(u32, Option<Limit>),
    SetMotor(u32, Option<Motor>),
    SetFriction(u32, f32),
    SetUserData(u64),
}

impl Articulations {
    /// Changes a live articulation.
    pub(crate) fn edit(
        &mut self,
        rigid: &mut Rigid,
        others: &mut Others<'_>,
        id: ArticulationId,
        edit: ArticulationEdit,
    ) -> Result<()> {
        use ArticulationEdit::*;
        let record = &self.records[id];
        let root = &rigid.bodies()[record.bodies[0]];
        let placed =
            |pose, linear, angular| Placement::new(pose, root.mass.center_of_mass, linear, angular);
        let for_each_link = |name: &str, values: Vec<f32>, largest: f32| -> Result<Vec<f32>> {
            let count = record.tree.links.len();
            if values.len() != count {
                let value = format_args!("a list of {}", values.len());
                return Err(Error::invalid(
                    name,
                    value,
                    format_args!("one for each of {count} links"),
                ));
            }
            values.into_iter().map(|value| coordinate(name, value, largest)).collect()
        };
        match edit {
            SetEnabled(enabled) => self.set_enabled(rigid, others, id, enabled),
            SetRootPose(pose) => {
                let root = placed(
                    validate::pose("pose", pose)?,
                    root.linear_velocity,
                    root.angular_velocity,
                );
                self.place(rigid, others, id, record.tree.clone(), root)
            }
            SetRootVelocity(..) if root.kind == BodyKind::Fixed => {
                Err(Error::not_allowed("set the root's velocity", "the root is fixed"))
            }
            SetRootVelocity(linear, angular) => {
                let (speed, spin) = root.speed_caps(rigid.desc());
                let linear = limit_length(validate::vector("linear", linear)?, speed);
                let angular = limit_length(validate::vector("angular", angular)?, spin);
                self.place(
                    rigid,
                    others,
                    id,
                    record.tree.clone(),
                    placed(root.pose, linear, angular),
                )
            }
            SetJointPositions(positions) => {
                let tree = Tree {
                    positions: for_each_link("positions", positions, super::desc::MAX_POSITION)?,
                    ..record.tree.clone()
                };
                self.place(rigid, others, id, tree, self.root_placement(rigid, id))
            }
            SetJointVelocities(velocities) => {
                let tree = Tree {
                    velocities: for_each_link("velocities", velocities, super::desc::MAX_SPEED)?,
                    ..record.tree.clone()
                };
                self.place(rigid, others, id, tree, self.root_placement(rigid, id))
            }
            ApplyJointEffort(link, effort) => {
                self.apply_joint_effort(rigid, others, id, link, effort)
            }
            SetLimit(link, limit) => {
                self.set_link_freedom(rigid, others, id, link, |freedom| freedom.limit = limit)
            }
            SetMotor(link, motor) => {
                self.set_link_freedom(rigid, others, id, link, |freedom| freedom.motor = motor)
            }
            SetFriction(link, friction) => {
                self.set_link_freedom(rigid, others, id, link, |freedom| {
                    freedom.friction = friction
                })
            }
            SetUserData(user_data) => {
                self.records[id].user_data = user_data;
                Ok(())
            }
        }
    }

    fn apply_joint_effort(
        &mut self,
        rigid: &mut Rigid,
        others: &mut Others<'_>,
        id: ArticulationId,
        link: u32,
        effort: f32,
    ) -> Result<()> {
        let record = &self.records[id];
        let turns = record.tree.moving_link("link", link)?.turns();
        let data = &record.joints[link as usize];
        let [_, frame] = data.world_frames(rigid.bodies());
        let load = frame.rotation * Vec3::X * validate::in_range("effort", effort, -1e14..=1e14)?;
        for (body, load) in data.bodies().zip([-load, load]) {
            let edit = if turns {
                BodyEdit::ApplyTorque(load)
            } else {
                BodyEdit::ApplyForceAt(load, frame.position)
            };
            rigid.edit_body(&mut others.and(self), body, edit)?;
        }
        Ok(())
    }

    fn set_link_freedom(
        &mut self,
        rigid: &mut Rigid,
        others: &mut Others<'_>,
        id: ArticulationId,
        link: u32,
        change: impl FnOnce(&mut Freedom),
    ) -> Result<()> {
        let record = &mut self.records[id];
        let old = *record.tree.moving_link("link", link)?;
        let (index, mut joint) = (link as usize, old.joint);
        if let LinkJoint::Hinge(freedom) | LinkJoint::Slider(freedom) = &mut joint {
            change(freedom);
        }
        if joint.validated()? == old.joint {
            return Ok(());
        }
        record.tree.links[index].joint = joint;
        let body = record.bodies[index + 1];
        if record.tree.links[index].limit() != old.limit() {
            // A hinge with a limit counts its angle within the turn of that limit.
            let mut tree = record.tree.clone();
            tree.settle();
            if (tree.positions[index] - record.tree.positions[index]).abs() > 1.0 {
                self.place(rigid, others, id, tree, self.root_placement(rigid, id))
                    .inspect_err(|_| self.records[id].tree.links[index] = old)?;
            }
        }
        self.send_link(rigid, id, index, true)?;
        rigid.wake_body(body)
    }

    pub(super) fn root_placement(&self, rigid: &Rigid, id: ArticulationId) -> Placement {
        let root = &rigid.bodies()[self.records[id].bodies[0]];
        Placement::new(
            root.pose,
            root.mass.center_of_mass,
            root.linear_velocity,
            root.angular_velocity,
        )
    }

    /// Puts an articulation's bodies where `root` and the joint positions of `tree` say.
    pub(super) fn place(
        &mut self,
        rigid: &mut Rigid,
        others: &mut Others<'_>,
        id: ArticulationId,
        mut tree: Tree,
        root: Placement,
    ) -> Result<()> {
        tree.settle();
        let placed = tree.place(root);
        placed
            .iter()
            .try_for_each(|body| rigid.check_inside("a link's position", body.pose.position))?;
        let record = &self.records[id];
        let (bodies, in_own_solver) = (record.bodies.clone(), record.enabled && !record.emulated);
        let mut motions = Vec::with_capacity(bodies.len());
        for (&id, placement) in bodies.iter().zip(placed) {
            rigid.wake_near_body(&mut others.and(self), id)?;
            rigid.wake_body(id)?;
            let linear = placement.velocity_of(rigid.bodies()[id].mass.center_of_mass);
            motions.push(rigid.place_link(id, placement.pose, linear, placement.spin));
        }
        if in_own_solver {
            native(rigid.backend_mut())?.set_articulation_state(
                slot_of(id),
                &motions,
                &tree.positions,
                &tree.velocities,
            )?;
        }
        self.records[id].tree = tree;
        for (&body, motion) in bodies.iter().zip(&motions).filter(|_| !in_own_solver) {
            rigid.send(body, &BodyChange::Pose(motion.pose))?;
            if rigid.bodies()[body].kind == BodyKind::Dynamic {
                let (linear, angular) = (motion.linear_velocity, motion.angular_velocity);
                rigid.send(body, &BodyChange::Velocity { linear, angular })?;
            }
        }
        for (index, body) in bodies.into_iter().enumerate() {
            if index > 0 {
                self.send_link(rigid, id, index - 1, true)?;
            }

            rigid.disturb(&mut others.and(self), body)?;
        }
        self.send_couplings(rigid, id, true)
    }
}
