//! Creating and removing articulations, and keeping the engine in step with them.

use anyphys_core::internal::Id;
use glam::Vec3;

use super::desc::pose_of;
use super::kinematics::Placement;
use super::{ArticulationRecord, Articulations, Tree};
use crate::backend::{
    ArticulationBackend, ArticulationSlot, ArticulationSpec, Backend, BodySlot, BodySpec,
};
use crate::extension::Others;
use crate::joint::JointData;
use crate::rigid::{Owner, Rigid, body_slot};
use crate::{
    ArticulationDesc, ArticulationId, BodyDesc, BodyKind, Capability, Error, LinkJoint, Result,
};

impl Articulations {
    /// A link of one that `is_stored` stays where it was if its loose joints would put it outside the world.
    pub(crate) fn create(
        &mut self,
        rigid: &mut Rigid,
        others: &mut Others<'_>,
        desc: ArticulationDesc,
        is_stored: bool,
    ) -> Result<ArticulationId> {
        let ArticulationDesc { self_collision, enabled, user_data, .. } = desc;
        let mut needed = desc.capabilities();
        let (mut tree, bodies) = desc.into_parts()?;
        let emulated = rigid.native_articulations().is_none();
        needed.try_for_each(|capability| require_for_links(rigid, capability))?;
        tree.settle();
        let bodies = placed_bodies(rigid, &tree, bodies, enabled, is_stored)?;

        let id = self.records.next_id()?;
        let owner = Owner::Articulation(id);
        let bodies =
            rigid.create_owned_bodies(&mut others.and(self), bodies, owner, |backend, specs| {
                create_in_engine(backend, id, &tree, specs, emulated)
            })?;
        let joints = tree.links.iter().zip(&bodies[1..]).map(|(link, &body)| {
            let mut data =
                JointData::new(Some(bodies[link.parent]), body, link.frames, link.kind(1.0));
            data.in_articulation = !emulated;
            data
        });
        let (joints, loads) = (joints.collect(), Vec::new());
        let record = ArticulationRecord {
            bodies,
            tree,
            joints,
            loads,
            couplings: Vec::new(),
            emulated,
            is_stage_alone: false,
            self_collision,
            enabled,
            user_data,
        };
        self.records.insert(record)?;
        if let Err(error) = self.connect(rigid, id) {
            self.remove(rigid, others, id)?;
            return Err(error);
        }
        Ok(id)
    }

    pub(crate) fn remove(
        &mut self,
        rigid: &mut Rigid,
        others: &mut Others<'_>,
        id: ArticulationId,
    ) -> Result<()> {
        let record = self.records.get(id)?;
        let (bodies, emulated) = (record.bodies.clone(), record.emulated);
        rigid.remove_owned_bodies(&mut others.and(self), &bodies, |backend, slots| {
            remove_from_engine(backend, id, slots, emulated)
        })?;
        for body in bodies {
            self.link_of.remove(body_slot(body));
        }
        self.records.remove(id).map(drop)
    }

    /// Enters a new articulation's links, and keeps apart those of its bodies that must not collide.
    fn connect(&mut self, rigid: &mut Rigid, id: ArticulationId) -> Result<()> {
        let record = &self.records[id];
        let (bodies, links) = (record.bodies.clone(), record.tree.links.clone());
        let self_collision = record.self_collision;
        for (index, link) in links.iter().enumerate() {
            let body = bodies[index + 1];
            self.link_of.insert(body_slot(body), (id, index));
            let others = if self_collision { link.parent..=link.parent } else { 0..=index };
            bodies[others]
                .iter()
                .try_for_each(|&other| rigid.disable_collision(body, other, true))?;
        }
        self.send_links(rigid, id)
    }

    pub(super) fn set_enabled(
        &mut self,
        rigid: &mut Rigid,
        others: &mut Others<'_>,
        id: ArticulationId,
        enabled: bool,
    ) -> Result<()> {
        let record = &self.records[id];
        if record.enabled == enabled {
            return Ok(());
        }
        let (bodies, emulated) = (record.bodies.clone(), record.emulated);
        if enabled {
            let tree = record.tree.clone();
            self.place(rigid, others, id, tree.clone(), self.root_placement(rigid, id))?;
            rigid.enable_bodies(&mut others.and(self), &bodies, |backend, specs| {
                create_in_engine(backend, id, &tree, specs, emulated)
            })?;
        } else {
            rigid.disable_bodies(&mut others.and(self), &bodies, |backend, slots| {
                remove_from_engine(backend, id, slots, emulated)
            })?;
        }
        self.records[id].enabled = enabled;
        self.send_links(rigid, id)
    }

    /// Measures what each motor moves, and brings the engine up to date with every link's joint.
    pub(super) fn send_links(&mut self, rigid: &mut Rigid, id: ArticulationId) -> Result<()> {
        let (record, bodies) = (&mut self.records[id], rigid.bodies());
        let masses: Vec<_> = record.bodies.iter().map(|&body| bodies[body].mass).collect();
        let free_root = bodies[record.bodies[0]].kind == BodyKind::Dynamic;
        record.loads = record.tree.loads(&masses, free_root);
        (0..record.joints.len()).try_for_each(|link| self.send_link(rigid, id, link, true))?;
        self.send_couplings(rigid, id, true)
    }

    /// Brings the engine up to date with one link's joint, or takes its ordinary joint out.
    pub(super) fn send_link(
        &mut self,
        rigid: &mut Rigid,
        id: ArticulationId,
        index: usize,
        present: bool,
    ) -> Result<()> {
        let record = &mut self.records[id];
        let (link, data) = (&record.tree.links[index], &mut record.joints[index]);
        let wanted = present && record.enabled;
        if wanted {
            data.kind = link.kind(record.loads[index]);
            data.counted_angle = link.turns().then_some(record.tree.positions[index]);
            if !record.emulated && link.joint != LinkJoint::Fixed {
                let axis = link.axis(record.loads[index]);
                native(rigid.backend_mut())?.update_link(slot_of(id), index, &axis)?;
            }
        }
        data.send(rigid, wanted)
    }
}

fn require_for_links(rigid: &Rigid, capability: Capability) -> Result<()> {
    rigid.require(capability)?;
    if rigid.desc().planar && capability != Capability::Articulations {
        let operation = format_args!("use `{capability}` in a planar world");
        return Err(Error::not_allowed(operation, "there links run on ordinary joints"));
    }
    Ok(())
}

/// The bodies, checked, where the joints put them and as fast as the joints move them.
fn placed_bodies(
    rigid: &Rigid,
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
    let placed = tree.place(Placement::new(pose_of(root), center_of_mass(root), velocity, spin));
    for (index, (body, placement)) in bodies.iter_mut().zip(placed).enumerate() {
        let center = center_of_mass(body);
        let given = std::mem::take(body).sleeping(sleeping).enabled(enabled);
        let placed = given
            .clone()
            .pose(placement.pose)
            .linear_velocity(placement.velocity_of(center))
            .angular_velocity(placement.spin);
        let checked = match rigid.checked_body(placed) {
            Err(_) if is_stored => rigid.checked_body(given),
            checked => checked,
        };
        *body = checked.map_err(|error| match index.checked_sub(1) {
            Some(link) => error.within(format_args!("links[{link}].body")),
            None => error.within("root"),
        })?;
    }
    Ok(bodies)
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
