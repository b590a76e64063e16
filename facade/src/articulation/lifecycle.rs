//! Creating and removing articulations, and keeping the engine in step with them.

use anyphys_core::internal::Id;
use glam::Vec3;

use super::desc::pose_of;
use super::kinematics::Placement;
use super::{ArticulationRecord, Tree};
use crate::backend::{
    ArticulationBackend, ArticulationSlot, ArticulationSpec, Backend, BodySlot, BodySpec,
};
use crate::body::{Owner, body_slot};
use crate::joint::Tie;
use crate::recording::Call;
use crate::world::AsBackend;
use crate::{
    ArticulationDesc, ArticulationId, BodyDesc, BodyKind, Capability, Error, LinkJoint, Result,
    World,
};

impl World {
    /// Creates an articulation and its bodies.
    ///
    /// ```
    /// use anyphys::prelude::*;
    ///
    /// let mut world = World::new(WorldDesc::default())?;
    /// let arm = BodyDesc::dynamic().collider(Shape::cuboid([0.5, 0.05, 0.05])?);
    /// let raise = Freedom::FREE.motor(Motor::to_position(0.5, Spring::new(5.0, 1.0)));
    /// let arm = LinkDesc::hinge(None, arm.position([0.5, 0.0, 0.0]), raise);
    /// let crane = ArticulationDesc::default().link(arm.anchor(Vec3::ZERO).axis(Vec3::Z));
    /// let crane = world.create_articulation(crane)?;
    /// for _ in 0..60 {
    ///     world.step(1.0 / 60.0)?;
    /// }
    /// assert!((world.articulation(crane)?.joint_positions()[0] - 0.5).abs() < 0.02);
    /// # anyphys::Result::<()>::Ok(())
    /// ```
    pub fn create_articulation(&mut self, desc: ArticulationDesc) -> Result<ArticulationId> {
        if self.is_recording() {
            return self.record_with(Call::CreateArticulation(desc.clone()), |world| {
                world.create_articulation(desc)
            });
        }
        self.add_articulation(desc, false)
    }

    /// A link of one that `is_stored` stays where it was if its loose joints would put it outside the world.
    pub(crate) fn add_articulation(
        &mut self,
        desc: ArticulationDesc,
        is_stored: bool,
    ) -> Result<ArticulationId> {
        let ArticulationDesc { self_collision, enabled, user_data, .. } = desc;
        let mut needed = desc.capabilities();
        let (mut tree, bodies) = desc.into_parts()?;
        let emulated = self.native_links().is_none();
        needed.try_for_each(|capability| self.require_for_links(capability))?;
        tree.settle();
        let bodies = self.placed_bodies(&tree, bodies, enabled, is_stored)?;

        let id = self.state.articulations.records.next_id()?;
        let owner = Owner::Articulation(id);
        let bodies = self.create_owned_bodies(bodies, owner, |backend, specs| {
            create_in_engine(backend, id, &tree, specs, emulated)
        })?;
        let ties = tree.links.iter().zip(&bodies[1..]).map(|(link, &body)| {
            let mut tie = Tie::new(Some(bodies[link.parent]), body, link.frames, link.kind(1.0));
            tie.in_articulation = !emulated;
            tie
        });
        let (ties, loads) = (ties.collect(), Vec::new());
        let record = ArticulationRecord {
            bodies,
            tree,
            ties,
            loads,
            couplings: Vec::new(),
            emulated,
            is_stage_alone: false,
            self_collision,
            enabled,
            user_data,
        };
        self.state.articulations.records.insert(record)?;
        if let Err(error) = self.connect(id) {
            self.remove_articulation(id)?;
            return Err(error);
        }
        Ok(id)
    }

    /// Removes an articulation with its bodies and their joints.
    pub fn remove_articulation(&mut self, id: ArticulationId) -> Result<()> {
        if self.is_recording() {
            return self.record(Call::RemoveArticulation(id));
        }
        let record = self.state.articulations.records.get(id)?;
        let (bodies, emulated) = (record.bodies.clone(), record.emulated);
        self.remove_owned_bodies(&bodies, |backend, slots| {
            remove_from_engine(backend, id, slots, emulated)
        })?;
        for body in bodies {
            self.state.articulations.link_of.remove(body_slot(body));
        }
        self.state.articulations.records.remove(id).map(drop)
    }

    /// The engine's articulations, if this world's links are those.
    pub(crate) fn native_links(&self) -> Option<&dyn ArticulationBackend> {
        // Links in reduced coordinates take no axis locks, and the joint stage cannot move them.
        let emulated = self.desc().planar
            || self.desc().corrections && self.support(Capability::JointCorrections).is_usable();
        self.backend.get().articulations().filter(|_| !emulated)
    }

    fn require_for_links(&self, capability: Capability) -> Result<()> {
        self.require(capability)?;
        if self.desc().planar && capability != Capability::Articulations {
            let operation = format_args!("use `{capability}` in a planar world");
            return Err(Error::not_allowed(operation, "there links run on ordinary joints"));
        }
        Ok(())
    }

    /// The bodies, checked, where the joints put them and as fast as the joints move them.
    fn placed_bodies(
        &self,
        tree: &Tree,
        mut bodies: Vec<BodyDesc>,
        enabled: bool,
        is_stored: bool,
    ) -> Result<Vec<BodyDesc>> {
        let dynamic = || bodies.iter().filter(|body| body.kind == BodyKind::Dynamic);
        let sleeping = dynamic().all(|body| body.sleeping && body.can_sleep);
        let root = &bodies[0];
        let moves = f32::from(root.kind == BodyKind::Dynamic);
        let (velocity, spin) = (root.linear_velocity * moves, root.angular_velocity * moves);
        let placed =
            tree.place(Placement::new(pose_of(root), center_of_mass(root), velocity, spin));
        for (index, (body, placement)) in bodies.iter_mut().zip(placed).enumerate() {
            let center = center_of_mass(body);
            let given = std::mem::take(body).sleeping(sleeping).enabled(enabled);
            let placed = given
                .clone()
                .pose(placement.pose)
                .linear_velocity(placement.velocity_of(center))
                .angular_velocity(placement.spin);
            let checked = match self.checked_body(placed) {
                Err(_) if is_stored => self.checked_body(given),
                checked => checked,
            };
            *body = checked.map_err(|error| match index.checked_sub(1) {
                Some(link) => error.within(format_args!("links[{link}].body")),
                None => error.within("root"),
            })?;
        }
        Ok(bodies)
    }

    /// Enters a new articulation's links, and keeps apart those of its bodies that must not collide.
    fn connect(&mut self, id: ArticulationId) -> Result<()> {
        let record = &self.state.articulations.records[id];
        let (bodies, links) = (record.bodies.clone(), record.tree.links.clone());
        let self_collision = record.self_collision;
        for (index, link) in links.iter().enumerate() {
            let body = bodies[index + 1];
            self.state.articulations.link_of.insert(body_slot(body), (id, index));
            let others = if self_collision { link.parent..=link.parent } else { 0..=index };
            bodies[others].iter().try_for_each(|&other| self.hold_pair_apart(body, other, true))?;
        }
        self.send_links(id)
    }

    pub(super) fn set_articulation_enabled(
        &mut self,
        id: ArticulationId,
        enabled: bool,
    ) -> Result<()> {
        let record = &self.state.articulations.records[id];
        if record.enabled == enabled {
            return Ok(());
        }
        let (bodies, emulated) = (record.bodies.clone(), record.emulated);
        if enabled {
            let tree = record.tree.clone();
            self.move_articulation(id, tree.clone(), self.root_placement(id))?;
            self.enable_bodies(&bodies, |backend, specs| {
                create_in_engine(backend, id, &tree, specs, emulated)
            })?;
        } else {
            self.disable_bodies(&bodies, |backend, slots| {
                remove_from_engine(backend, id, slots, emulated)
            })?;
        }
        self.state.articulations.records[id].enabled = enabled;
        self.send_links(id)
    }

    /// Measures what each motor moves, and brings the engine up to date with every link's joint.
    pub(super) fn send_links(&mut self, id: ArticulationId) -> Result<()> {
        let (record, bodies) = (&mut self.state.articulations.records[id], &self.state.bodies);
        let masses: Vec<_> = record.bodies.iter().map(|&body| bodies.records[body].mass).collect();
        let free_root = bodies.records[record.bodies[0]].kind == BodyKind::Dynamic;
        record.loads = record.tree.loads(&masses, free_root);
        (0..record.ties.len()).try_for_each(|link| self.send_link(id, link, true))?;
        self.send_couplings(id, true)
    }

    /// Brings the engine up to date with one link's joint, or takes its ordinary joint out.
    pub(super) fn send_link(
        &mut self,
        id: ArticulationId,
        index: usize,
        present: bool,
    ) -> Result<()> {
        let state = &mut self.state;
        let record = &mut state.articulations.records[id];
        let (link, tie) = (&record.tree.links[index], &mut record.ties[index]);
        let (backend, wanted) = (self.backend.get_mut(), present && record.enabled);
        if wanted {
            tie.kind = link.kind(record.loads[index]);
            tie.counted_angle = link.turns().then_some(record.tree.positions[index]);
            if !record.emulated && link.joint != LinkJoint::Fixed {
                native(backend)?.update_link(
                    slot_of(id),
                    index,
                    &link.axis(record.loads[index]),
                )?;
            }
        }
        tie.send(wanted, &state.bodies, &state.desc, &mut state.joints.slots, backend)
    }
}

pub(super) fn slot_of(id: ArticulationId) -> ArticulationSlot {
    ArticulationSlot(id.index())
}

pub(super) fn native(backend: &mut dyn Backend) -> Result<&mut dyn ArticulationBackend> {
    let missing =
        Error::Unsupported { capability: Capability::Articulations, engine: backend.info().engine };
    backend.articulations_mut().ok_or(missing)
}

fn create_in_engine(
    backend: &mut dyn Backend,
    id: ArticulationId,
    tree: &Tree,
    bodies: &[BodySpec<'_>],
    emulated: bool,
) -> Result<()> {
    if emulated {
        return backend.create_bodies(bodies);
    }
    let masses: Vec<_> = bodies.iter().map(|body| body.mass).collect();
    let links = tree.link_specs(&tree.loads(&masses, bodies[0].kind == BodyKind::Dynamic));
    let spec = ArticulationSpec::new(bodies, &links, &tree.mimics, &tree.tendons);
    native(backend)?.create_articulation(slot_of(id), &spec)
}

fn remove_from_engine(
    backend: &mut dyn Backend,
    id: ArticulationId,
    bodies: &[BodySlot],
    emulated: bool,
) -> Result<()> {
    if emulated {
        backend.remove_bodies(bodies)
    } else {
        native(backend)?.remove_articulation(slot_of(id))
    }
}

/// The centre of mass that a body will have, in its own frame.
fn center_of_mass(body: &BodyDesc) -> Vec3 {
    body.center_of_mass.unwrap_or_else(|| {
        let mut sum = anyphys_core::internal::MassSum::default();
        for collider in body.colliders.iter().filter(|collider| !collider.sensor) {
            sum.add(collider.shape.unit_mass(), &collider.local_pose(), collider.density);
        }
        sum.finish(body.mass).center_of_mass
    })
}
