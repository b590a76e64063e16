//! Changing an articulation.

use anyphys_core::internal::metered;
use anyphys_core::validate::{self, Validate};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Tree;
use super::desc::coordinate;
use super::kinematics::Placement;
use super::lifecycle::{native, slot_of};
use crate::backend::{BodyChange, BodyMotion};
use crate::body::{body_slot, limit_length};
use crate::recording::Call;
use crate::world::AsBackend;
use crate::{
    ArticulationId, ArticulationMut, BodyEdit, BodyKind, Error, Freedom, Limit, LinkJoint, Motor,
    Pose, Result, World,
};

/// A change to an articulation, as data. Each is the [`ArticulationMut`] method of its name, with
/// the same arguments.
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

/// Each change applies at once and wakes the articulation. A `link` is an index among its links.
impl ArticulationMut<'_> {
    /// Makes a change that is given as data.
    pub fn edit(&mut self, edit: ArticulationEdit) -> Result<()> {
        if self.world.is_recording() {
            return self.world.record(Call::EditArticulation(self.id, edit));
        }
        self.world.edit_articulation(self.id, edit)
    }

    /// Takes it and its bodies out of the simulation and of queries, or puts them back.
    pub fn set_enabled(&mut self, enabled: bool) -> Result<()> {
        self.edit(ArticulationEdit::SetEnabled(enabled))
    }

    /// Teleports the root, and the links with it.
    pub fn set_root_pose(&mut self, pose: impl Into<Pose>) -> Result<()> {
        self.edit(ArticulationEdit::SetRootPose(pose.into()))
    }

    /// Sets the velocity of a free root's centre of mass, in m/s, and its spin, in rad/s.
    pub fn set_root_velocity(
        &mut self,
        linear: impl Into<[f32; 3]>,
        angular: impl Into<[f32; 3]>,
    ) -> Result<()> {
        self.edit(ArticulationEdit::SetRootVelocity(linear.into().into(), angular.into().into()))
    }

    /// Teleports the links to one joint position each, in metres or radians, at most 1e9 in size.
    /// The values for fixed links and for those that mimic others are ignored.
    pub fn set_joint_positions(&mut self, positions: &[f32]) -> Result<()> {
        self.edit(ArticulationEdit::SetJointPositions(positions.to_vec()))
    }

    /// Sets one joint velocity for each link, in m/s or rad/s, in the same manner.
    pub fn set_joint_velocities(&mut self, velocities: &[f32]) -> Result<()> {
        self.edit(ArticulationEdit::SetJointVelocities(velocities.to_vec()))
    }

    /// Drives a link's joint during the next step, with a force in newtons or a torque in newton
    /// metres. Its parent gets the opposite.
    pub fn apply_joint_effort(&mut self, link: u32, effort: f32) -> Result<()> {
        self.edit(ArticulationEdit::ApplyJointEffort(link, effort))
    }

    /// Sets a link's limit, which is hard.
    pub fn set_limit(&mut self, link: u32, limit: Option<Limit>) -> Result<()> {
        self.edit(ArticulationEdit::SetLimit(link, limit))
    }

    /// Sets a link's motor. Its spring is measured against all that hangs from the joint.
    pub fn set_motor(&mut self, link: u32, motor: Option<Motor>) -> Result<()> {
        self.edit(ArticulationEdit::SetMotor(link, motor))
    }

    /// Sets a link's friction, in newtons or newton metres.
    pub fn set_friction(&mut self, link: u32, friction: f32) -> Result<()> {
        self.edit(ArticulationEdit::SetFriction(link, friction))
    }

    /// Sets the game's own number. It wakes nothing.
    pub fn set_user_data(&mut self, user_data: u64) -> Result<()> {
        self.edit(ArticulationEdit::SetUserData(user_data))
    }
}

impl World {
    /// Changes a live articulation.
    pub(crate) fn edit_articulation(
        &mut self,
        id: ArticulationId,
        edit: ArticulationEdit,
    ) -> Result<()> {
        use ArticulationEdit::*;
        let record = &self.state.articulations.records[id];
        let root = &self.state.bodies.records[record.bodies[0]];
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
            SetEnabled(enabled) => self.set_articulation_enabled(id, enabled),
            SetRootPose(pose) => {
                let root = placed(
                    validate::pose("pose", pose)?,
                    root.linear_velocity,
                    root.angular_velocity,
                );
                self.move_articulation(id, record.tree.clone(), root)
            }
            SetRootVelocity(..) if root.kind == BodyKind::Fixed => {
                Err(Error::not_allowed("set the root's velocity", "the root is fixed"))
            }
            SetRootVelocity(linear, angular) => {
                let (speed, spin) = root.speed_caps(&self.state.desc);
                let linear = limit_length(validate::vector("linear", linear)?, speed);
                let angular = limit_length(validate::vector("angular", angular)?, spin);
                self.move_articulation(id, record.tree.clone(), placed(root.pose, linear, angular))
            }
            SetJointPositions(positions) => {
                let tree = Tree {
                    positions: for_each_link("positions", positions, super::desc::MAX_POSITION)?,
                    ..record.tree.clone()
                };
                self.move_articulation(id, tree, self.root_placement(id))
            }
            SetJointVelocities(velocities) => {
                let tree = Tree {
                    velocities: for_each_link("velocities", velocities, super::desc::MAX_SPEED)?,
                    ..record.tree.clone()
                };
                self.move_articulation(id, tree, self.root_placement(id))
            }
            ApplyJointEffort(link, effort) => self.apply_joint_effort(id, link, effort),
            SetLimit(link, limit) => {
                self.set_link_freedom(id, link, |freedom| freedom.limit = limit)
            }
            SetMotor(link, motor) => {
                self.set_link_freedom(id, link, |freedom| freedom.motor = motor)
            }
            SetFriction(link, friction) => {
                self.set_link_freedom(id, link, |freedom| freedom.friction = friction)
            }
            SetUserData(user_data) => {
                self.state.articulations.records[id].user_data = user_data;
                Ok(())
            }
        }
    }

    fn apply_joint_effort(&mut self, id: ArticulationId, link: u32, effort: f32) -> Result<()> {
        let record = &self.state.articulations.records[id];
        let turns = record.tree.moving_link("link", link)?.turns();
        let tie = &record.ties[link as usize];
        let [_, frame] = tie.world_frames(&self.state.bodies);
        let load = frame.rotation * Vec3::X * validate::in_range("effort", effort, -1e14..=1e14)?;
        for (body, load) in tie.bodies().zip([-load, load]) {
            let edit = if turns {
                BodyEdit::ApplyTorque(load)
            } else {
                BodyEdit::ApplyForceAt(load, frame.position)
            };
            self.edit_body(body, edit)?;
        }
        Ok(())
    }

    fn set_link_freedom(
        &mut self,
        id: ArticulationId,
        link: u32,
        change: impl FnOnce(&mut Freedom),
    ) -> Result<()> {
        let record = &mut self.state.articulations.records[id];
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
                self.move_articulation(id, tree, self.root_placement(id)).inspect_err(|_| {
                    self.state.articulations.records[id].tree.links[index] = old
                })?;
            }
        }
        self.send_link(id, index, true)?;
        self.wake_body(body)
    }

    pub(super) fn root_placement(&self, id: ArticulationId) -> Placement {
        let root = &self.state.bodies.records[self.state.articulations.records[id].bodies[0]];
        Placement::new(
            root.pose,
            root.mass.center_of_mass,
            root.linear_velocity,
            root.angular_velocity,
        )
    }

    /// Puts an articulation's bodies where `root` and the joint positions of `tree` say.
    pub(super) fn move_articulation(
        &mut self,
        id: ArticulationId,
        mut tree: Tree,
        root: Placement,
    ) -> Result<()> {
        tree.settle();
        let placed = tree.place(root);
        placed
            .iter()
            .try_for_each(|body| self.check_inside("a link's position", body.pose.position))?;
        let record = &self.state.articulations.records[id];
        let (bodies, in_own_solver) = (record.bodies.clone(), record.enabled && !record.emulated);
        let mut motions = Vec::with_capacity(bodies.len());
        for (&id, placement) in bodies.iter().zip(placed) {
            self.wake_near_body(id)?;
            self.wake_body(id)?;
            let body = &mut self.state.bodies.records[id];
            body.pose = placement.pose;
            body.set_velocity(
                placement.velocity_of(body.mass.center_of_mass),
                placement.spin,
                &self.state.desc,
            );
            motions.push(BodyMotion::new(
                body_slot(id),
                body.pose,
                body.linear_velocity,
                body.angular_velocity,
                false,
            ));
        }
        if in_own_solver {
            native(self.backend.get_mut())?.set_articulation_state(
                slot_of(id),
                &motions,
                &tree.positions,
                &tree.velocities,
            )?;
        }
        self.state.articulations.records[id].tree = tree;
        for (&body, motion) in bodies.iter().zip(&motions).filter(|_| !in_own_solver) {
            self.send(body, &BodyChange::Pose(motion.pose))?;
            if self.state.bodies.records[body].kind == BodyKind::Dynamic {
                let (linear, angular) = (motion.linear_velocity, motion.angular_velocity);
                self.send(body, &BodyChange::Velocity { linear, angular })?;
            }
        }
        for (index, body) in bodies.into_iter().enumerate() {
            if index > 0 {
                self.send_link(id, index - 1, true)?;
            }
            self.state.sensors.mark(body);
            self.disturb(body)?;
        }
        self.send_couplings(id, true)
    }
}
