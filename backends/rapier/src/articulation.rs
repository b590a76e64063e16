//! Articulations, as Rapier's multibodies.

use anyphys_core::backend::{
    ArticulationBackend, ArticulationSlot, ArticulationSpec, AxisSpec, BodyBackend, BodyMotion,
    BodySlot, Constraint, LinkMotion, Slot, SlotMap, Travel,
};
use anyphys_core::internal::unlisted;
use anyphys_core::{BodyKind, Capability, Error, Result, Support};
use glam::Vec3;
use rapier3d::dynamics::MultibodyDofCoupling;
use rapier3d::prelude::{
    GenericJoint, ImpulseJointHandle, JointAxesMask, Multibody, MultibodyJointHandle,
    MultibodyJointSet, RigidBodyBuilder, RigidBodyHandle,
};

use crate::simulation::to_engine;
use crate::{RapierBackend, Simulation, joint};

/// Rapier solves the motors of a tree one after another, from nothing in each substep. With its one
/// sweep, a loaded arm sags almost twice as far as its springs allow.
const EXTRA_SWEEPS: usize = 7;

/// What this area keeps between steps.
#[derive(Clone)]
pub(crate) struct State {
    pub(crate) entries: SlotMap<ArticulationSlot, Entry>,
    pub(crate) max_angular_speed: f32,
}

impl State {
    pub(crate) fn new(max_angular_speed: f32) -> Self {
        Self { entries: SlotMap::default(), max_angular_speed }
    }
}

#[derive(Clone)]
pub(crate) struct Entry {
    /// The root and then the links.
    bodies: Vec<BodySlot>,
    pub(crate) joints: Vec<(MultibodyJointHandle, LinkMotion)>,
    /// Each joint's limit and drive as given. Rapier's are set from them before each step.
    pub(crate) axes: Vec<AxisSpec>,
    /// The ordinary joint that holds a link's limit once it has had a drive too.
    pub(crate) stops: Vec<Option<ImpulseJointHandle>>,
    /// The massless body to which a free root is welded. Rapier moves a multibody's first body as
    /// if its centre of mass lay at its origin.
    pub(crate) carrier: Option<RigidBodyHandle>,
}

#[expect(clippy::wildcard_enum_match_arm, reason = "a test checks the answer for every capability")]
pub(crate) fn support(capability: Capability) -> Support {
    match capability {
        Capability::Articulations | Capability::MimicJoints => Support::NATIVE,
        _ => Support::unsupported("Rapier's multibodies have springs only on single joints."),
    }
}

/// The index of the one free axis among Rapier's six.
pub(crate) fn free_axis(motion: LinkMotion) -> Option<usize> {
    match motion {
        LinkMotion::Hinge => Some(3),
        LinkMotion::Slider => Some(0),
        LinkMotion::Fixed => None,
        _ => unlisted(),
    }
}

pub(crate) fn is_limited(axis: &AxisSpec) -> bool {
    axis.travel == Travel::Limited && axis.min <= axis.max
}

fn set_axis(joint: &mut GenericJoint, motion: LinkMotion, axis: &AxisSpec) {
    let Some(index) = free_axis(motion) else { return };
    let bit = JointAxesMask::from_bits_truncate(1 << index);
    joint.locked_axes.remove(bit);
    joint.limit_axes.set(bit, is_limited(axis) && !axis.is_driven());
    joint.limits[index] = [axis.min, axis.max].into();
    joint.motor_axes.set(bit, axis.is_driven());
    joint.motors[index] = joint::motor(axis);
}

impl ArticulationBackend for RapierBackend {
    fn create_articulation(
        &mut self,
        slot: ArticulationSlot,
        spec: &ArticulationSpec<'_>,
    ) -> Result<()> {
        spec.check()?;
        self.simulation.articulation.entries.check_free(slot)?;
        if !spec.tendons.is_empty() {
            let engine = anyphys_core::Engine::Rapier;
            return Err(Error::Unsupported { capability: Capability::Tendons, engine });
        }
        let simulation = &mut self.simulation;
        simulation.create_bodies(spec.bodies, false)?;
        let entry = simulation.join_links(spec)?;
        simulation.articulation.entries.insert(slot, entry);

        let motion_of = |body: &anyphys_core::backend::BodySpec<'_>| {
            BodyMotion::new(
                body.slot,
                body.pose,
                body.linear_velocity,
                body.angular_velocity,
                false,
            )
        };
        let positions: Vec<_> = spec.links.iter().map(|link| link.position).collect();
        let speeds: Vec<_> = spec.links.iter().map(|link| link.speed).collect();
        simulation.set_coordinates(slot, &motion_of(&spec.bodies[0]), &positions, &speeds)
    }

    fn remove_articulation(&mut self, slot: ArticulationSlot) -> Result<()> {
        let simulation = &mut self.simulation;
        let entry = simulation.articulation.entries.take(slot)?;
        let root = simulation.body_handle(entry.bodies[0])?;
        simulation.multibody_joints.remove_multibody_articulations(root, false);
        if let Some(carrier) = entry.carrier {
            let Simulation {
                islands,
                colliders,
                impulse_joints,
                multibody_joints,
                soft_bodies,
                ..
            } = simulation;
            simulation.bodies.remove(
                carrier,
                islands,
                colliders,
                impulse_joints,
                multibody_joints,
                soft_bodies,
                true,
            );
        }
        self.remove_bodies(&entry.bodies)
    }

    fn check_link_joint(&self, constraint: &Constraint) -> Result<()> {
        joint::check_on_link(constraint)
    }

    fn update_link(&mut self, slot: ArticulationSlot, link: usize, axis: &AxisSpec) -> Result<()> {
        let simulation = &mut self.simulation;
        let found = simulation.articulation.entries.get_mut(slot).and_then(|entry| {
            let (handle, motion) = *entry.joints.get(link)?;
            entry.axes[link] = *axis;
            let (multibody, index) = simulation.multibody_joints.get_mut_internal(handle)?;
            Some((multibody.link_mut(index)?, motion))
        });
        let (link, motion) = found.ok_or_else(|| slot.vacant())?;
        set_axis(&mut link.joint.data, motion, axis);
        Ok(())
    }

    fn set_articulation_state(
        &mut self,
        slot: ArticulationSlot,
        bodies: &[BodyMotion],
        positions: &[f32],
        speeds: &[f32],
    ) -> Result<()> {
        let simulation = &mut self.simulation;
        for motion in bodies {
            let handle = simulation.body_handle(motion.body)?;
            simulation.teleport(handle, to_engine(&motion.pose));
            simulation.bodies[handle].set_linvel(motion.linear_velocity, false);
            simulation.bodies[handle].set_angvel(motion.angular_velocity, false);
        }
        let root =
            bodies.first().ok_or_else(|| Error::invalid("bodies", "empty", "all of them"))?;
        simulation.set_coordinates(slot, root, positions, speeds)
    }
}

impl Entry {
    pub(crate) fn multibody<'a>(
        &self,
        set: &'a mut MultibodyJointSet,
    ) -> Option<&'a mut Multibody> {
        set.get_mut_internal(self.joints.first()?.0).map(|(multibody, _)| multibody)
    }

    /// Rapier's index of a link.
    pub(crate) fn index_of(&self, link: usize) -> usize {
        link + 1 + usize::from(self.carrier.is_some())
    }
}

impl Simulation {
    /// Joins the bodies of a checked spec, which exist.
    fn join_links(&mut self, spec: &ArticulationSpec<'_>) -> Result<Entry> {
        let bodies: Vec<_> = spec.bodies.iter().map(|body| body.slot).collect();
        let handles: Vec<_> =
            bodies.iter().map(|&body| self.body_handle(body)).collect::<Result<_>>()?;
        for &link in &handles[1..] {
            self.bodies[link].set_additional_pgs_iterations(EXTRA_SWEEPS);
        }
        let weld = || GenericJoint::new(JointAxesMask::LOCKED_FIXED_AXES);
        let carrier = (spec.bodies[0].kind == BodyKind::Dynamic).then(|| {
            let mut body =
                RigidBodyBuilder::dynamic().pose(to_engine(&spec.bodies[0].pose)).build();
            // The real bodies decide when their island sleeps.
            let activation = body.activation_mut();
            (activation.normalized_linear_threshold, activation.angular_threshold) = (1e9, 1e9);
            activation.time_until_sleep = 0.0;
            let carrier = self.bodies.insert(body);
            self.multibody_joints.insert(carrier, handles[0], weld(), false);
            carrier
        });
        let joints = spec.links.iter().zip(&handles[1..]).filter_map(|(link, &body)| {
            let [local_frame1, local_frame2] = link.frames.each_ref().map(to_engine);
            let mut data = GenericJoint { local_frame1, local_frame2, ..weld() };
            set_axis(&mut data, link.motion, &link.axis);
            Some((
                self.multibody_joints.insert(handles[link.parent], body, data, false)?,
                link.motion,
            ))
        });
        let axes = spec.links.iter().map(|link| link.axis).collect();
        let stops = vec![None; spec.links.len()];
        let entry = Entry { bodies, joints: joints.collect(), axes, stops, carrier };

        if let Some(multibody) = entry.multibody(&mut self.multibody_joints) {
            // This tells Rapier whether the root is fixed, which changes the coordinates.
            multibody.forward_kinematics(&self.bodies, true);
            multibody.damping_mut().fill(0.0);
            for mimic in spec.mimics {
                let [(link1, axis1), (link2, axis2)] = [mimic.leader, mimic.follower].map(|link| {
                    let axis = free_axis(spec.links[link as usize].motion);
                    (entry.index_of(link as usize), axis.unwrap_or_default())
                });
                let (coeff, offset) = (mimic.ratio, mimic.offset);
                let coupling = MultibodyDofCoupling {
                    link1,
                    dof1: 0,
                    axis1,
                    link2,
                    dof2: 0,
                    axis2,
                    coeff,
                    offset,
                };
                multibody.add_dof_coupling(coupling);
            }
        }
        Ok(entry)
    }

    fn set_coordinates(
        &mut self,
        slot: ArticulationSlot,
        root: &BodyMotion,
        positions: &[f32],
        speeds: &[f32],
    ) -> Result<()> {
        let root_body = &self.bodies[self.body_handle(root.body)?];
        let origin_velocity = root_body.velocity_at_point(root.pose.position);
        let entry = self.articulation.entries.find(slot)?;
        let multibody = entry.multibody(&mut self.multibody_joints).ok_or_else(|| slot.vacant())?;
        let mut velocities = Vec::with_capacity(multibody.ndofs());
        if let Some(carrier) = entry.carrier {
            self.bodies[carrier].set_position(to_engine(&root.pose), false);
            velocities
                .extend([origin_velocity, root.angular_velocity].map(<[f32; 3]>::from).concat());
        }
        for (index, ((_, motion), (position, &speed))) in
            entry.joints.iter().zip(positions.iter().zip(speeds)).enumerate()
        {
            if let (Some(axis), Some(link)) =
                (free_axis(*motion), multibody.link_mut(entry.index_of(index)))
            {
                // In two moves, the first of which ends at exactly zero.
                link.joint.apply_displacement(&[-link.joint.coords()[axis]]);
                link.joint.apply_displacement(&[*position]);
                velocities.push(speed);
            }
        }
        multibody
            .generalized_velocity_mut()
            .iter_mut()
            .zip(velocities)
            .for_each(|(old, new)| *old = new);
        multibody.forward_kinematics(&self.bodies, true);
        Ok(())
    }
}

/// Each step reads a multibody's place from its first body.
pub(crate) fn shift_origin(simulation: &mut Simulation, offset: Vec3) {
    for carrier in simulation.articulation.entries.iter().filter_map(|(_, entry)| entry.carrier) {
        let body = &mut simulation.bodies[carrier];
        body.set_translation(body.translation() - offset, false);
    }
}
