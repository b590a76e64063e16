//! Soft bodies, on Rapier's constraint solver.

mod convert;

use std::sync::Arc;

use anyphys_core::backend::{
    ContactRules, Slot, SlotMap, SoftBodyBackend, SoftBodyChange, SoftBodySlot, SoftBodySpec,
    SoftHold, SoftModel,
};
use anyphys_core::internal::Portable;
use anyphys_core::{Capability, CollisionFilter, Engine, Error, Result, Support};
use glam::Vec3;
use rapier3d::dynamics::{SoftBody, SoftBodyHandle, SoftMeshBinding};
use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier3d::parry::shape::TriMeshFlags;
use rapier3d::prelude::{ActiveHooks, Collider, ColliderBuilder, ColliderHandle, SharedShape};

use crate::Simulation;
use crate::collider::unknown_change;
use crate::simulation::collider_slot;

/// Marks the `user_data` of a soft body's collider, whose low 96 bits are its filter.
const SOFT: u128 = 1 << 126;
/// Set there when it touches other soft bodies.
const TOUCHES_SOFT: u128 = 1 << 125;

/// What this area keeps between steps.
#[derive(Clone, Default)]
pub(crate) struct State {
    entries: SlotMap<SoftBodySlot, Entry>,
    positions: Vec<Vec3>,
    gradients: Vec<Vec3>,
}

#[derive(Clone)]
struct Entry {
    handle: SoftBodyHandle,
    model: Arc<SoftModel>,
    holds: Vec<SoftHold>,
    inverse_masses: Vec<f32>,
    pressure: f32,
    /// The volume that the spring which stands for the gas was made for, or 0 for none.
    gas_volume: f32,
    has_forces: bool,
}

impl Simulation {
    /// The substeps that a body needs beyond the world's four, the more for the tension of a gas.
    fn extra_substeps(model: &SoftModel, pressure: f32) -> usize {
        ((model.skin_frequency(pressure) / 6.0) as usize).clamp(8, 100) - 4
    }

    /// Puts a body in its slot, in place of any that is there.
    fn insert_soft_body(&mut self, spec: &SoftBodySpec<'_>) -> Result<()> {
        let model = spec.model;
        let mut inverse_masses: Vec<_> = model.masses.iter().map(|mass| mass.recip()).collect();
        let mut attachments = Vec::new();
        for hold in spec.holds {
            match hold.attachment {
                Some((body, point)) => {
                    attachments.push((hold.vertex as usize, self.pin(body)?, point));
                }
                None => inverse_masses[hold.vertex as usize] = 0.0,
            }
        }
        self.take_soft_body(spec.slot);

        let mut builder = convert::builder(model, &inverse_masses);
        let settings = &mut builder.particle_settings;
        settings.can_sleep = model.can_sleep && self.can_sleep;
        settings.additional_solver_iterations = Self::extra_substeps(model, spec.pressure);
        // For the same work, more substeps make stiffer edges than more sweeps do.
        settings.additional_pgs_iterations = 1;
        // Rapier damps by `1 / (1 + c dt)`, and takes `c` only here.
        let dt = self.parameters.dt;
        settings.linear_damping = (model.material.damping * dt).portable_exp_m1() / dt;
        builder.collider_template =
            Some(collider(model, SharedShape::ball(builder.particle_radius)));
        let is_mixed = !builder.wire.is_empty() && !builder.surface.is_empty();
        let handle = self.soft_bodies.insert(builder, &mut self.bodies, &mut self.colliders);
        if is_mixed && self.add_faces(handle, model).is_none() {
            self.discard_soft_body(handle);
            return Err(Error::engine_failed(
                Engine::Rapier,
                "it cannot collide a soft body's faces",
            ));
        }
        let body = &mut self.soft_bodies[handle];
        // An attachment takes its point from where the vertex is.
        for (vertex, partner, point) in attachments {
            body.set_particle_position(vertex, *self.bodies[partner].position() * point);
            body.attach_particle(vertex, partner, &self.bodies);
        }
        for (vertex, &position) in spec.positions.iter().enumerate() {
            body.set_particle_position(vertex, position);
        }
        set_velocities(body, spec.velocities, &inverse_masses);
        let entry = Entry {
            handle,
            model: model.clone(),
            holds: spec.holds.to_vec(),
            inverse_masses,
            pressure: spec.pressure,
            gas_volume: 0.0,
            has_forces: false,
        };
        self.soft_body.entries.insert(spec.slot, entry);
        Ok(())
    }

    /// Gives a new body that collides through its rope a second collider, for its faces.
    fn add_faces(&mut self, handle: SoftBodyHandle, model: &SoftModel) -> Option<ColliderHandle> {
        let root = self.soft_bodies[handle].root_body();
        let (frame, rest) = (self.bodies[root].position(), model.mesh.vertices());
        let vertices = rest.iter().map(|&vertex| frame.inverse_transform_point(vertex)).collect();
        let mut flags = TriMeshFlags::DEFORMABLE;
        flags.set(TriMeshFlags::ORIENTED, model.mesh.is_closed());
        let shape =
            SharedShape::trimesh_with_flags(vertices, model.mesh.triangles().to_vec(), flags);
        let binding = SoftMeshBinding::direct((0..rest.len() as u32).collect())
            .self_contacts(model.self_collision);
        let Self { colliders, bodies, soft_bodies, .. } = self;
        let faces = collider(model, shape.ok()?);
        colliders.insert_deformable(faces, binding, root, bodies, soft_bodies).ok()
    }

    fn take_soft_body(&mut self, slot: SoftBodySlot) -> Option<SoftBody> {
        let entry = self.soft_body.entries.remove(slot)?;
        self.discard_soft_body(entry.handle)
    }

    fn discard_soft_body(&mut self, handle: SoftBodyHandle) -> Option<SoftBody> {
        self.soft_bodies.remove(
            handle,
            &mut self.islands,
            &mut self.bodies,
            &mut self.colliders,
            &mut self.impulse_joints,
            &mut self.multibody_joints,
        )
    }

    /// Makes a body anew, since its springs and its substeps are fixed once it is built.
    fn rebuild_soft_body(
        &mut self,
        slot: SoftBodySlot,
        holds: &[SoftHold],
        pressure: f32,
    ) -> Result<()> {
        let entry = self.soft_body.entries.find(slot)?;
        let (model, body) = (entry.model.clone(), &self.soft_bodies[entry.handle]);
        let positions: Vec<_> = body.particle_positions().collect();
        let velocities: Vec<_> = body.particle_velocities().collect();
        let mut spec = SoftBodySpec::new(slot, &model, &positions, &velocities);
        (spec.holds, spec.pressure) = (holds, pressure);
        self.insert_soft_body(&spec)
    }
}

fn set_velocities(body: &mut SoftBody, velocities: &[Vec3], inverse_masses: &[f32]) {
    for (vertex, &velocity) in velocities.iter().enumerate() {
        if inverse_masses[vertex] > 0.0 {
            body.set_particle_velocity(vertex, velocity);
        }
    }
}

/// Makes up for a step of another length than the body's damping was converted for.
fn correct_damping(body: &mut SoftBody, entry: &Entry, dt: f32) {
    let damped = 1.0 + body.particle_settings().linear_damping * dt;
    let factor = damped * (-entry.model.material.damping * dt).portable_exp();
    // Setting a velocity restarts the countdown to sleep, so a body that is nearly still is let be.
    let moves = |velocity: Vec3| velocity.length() > 2.0 * SoftModel::SLEEP_SPEED;
    if (factor - 1.0).abs() > 1e-5 && body.particle_velocities().any(moves) {
        for vertex in (0..body.num_particles()).filter(|&at| entry.inverse_masses[at] > 0.0) {
            body.set_particle_velocity(vertex, body.particle_velocity(vertex) * factor);
        }
    }
}

impl SoftBodyBackend for Simulation {
    fn create_soft_body(&mut self, spec: &SoftBodySpec<'_>) -> Result<()> {
        self.soft_body.entries.check_free(spec.slot)?;
        spec.check()?;
        self.insert_soft_body(spec)
    }

    fn remove_soft_body(&mut self, slot: SoftBodySlot) -> Result<()> {
        self.take_soft_body(slot).map(drop).ok_or_else(|| slot.vacant())
    }

    fn update_soft_body(&mut self, slot: SoftBodySlot, change: &SoftBodyChange<'_>) -> Result<()> {
        let entry = self.soft_body.entries.find_mut(slot)?;
        change.check(&entry.model)?;
        let body = &mut self.soft_bodies[entry.handle];
        match *change {
            SoftBodyChange::Velocities(velocities) => {
                set_velocities(body, velocities, &entry.inverse_masses);
            }
            SoftBodyChange::Holds(holds) => {
                let pressure = entry.pressure;
                return self.rebuild_soft_body(slot, holds, pressure);
            }
            SoftBodyChange::Pressure(pressure) => {
                let substeps = body.particle_settings().additional_solver_iterations;
                if Self::extra_substeps(&entry.model, pressure) != substeps || pressure == 0.0 {
                    let holds = entry.holds.clone();
                    return self.rebuild_soft_body(slot, &holds, pressure);
                }
                (entry.pressure, entry.gas_volume) = (pressure, 0.0);
            }
            SoftBodyChange::Wake => {}
            SoftBodyChange::Step { dt, forces, pins } => {
                correct_damping(body, entry, dt);
                entry.has_forces = !forces.is_empty();
                for (vertex, &force) in forces.iter().enumerate() {
                    body.add_particle_force(vertex, force, false);
                }
                for &(vertex, target) in pins {
                    body.set_particle_kinematic_target(vertex as usize, target);
                }
                return Ok(());
            }
            _ => return Err(unknown_change(change)),
        }
        body.wake_up();
        Ok(())
    }

    fn is_soft_body_sleeping(&self, slot: SoftBodySlot) -> Result<bool> {
        Ok(self.soft_bodies[self.soft_body.entries.find(slot)?.handle].is_sleeping())
    }

    fn read_soft_body(
        &self,
        slot: SoftBodySlot,
        positions: &mut [Vec3],
        velocities: &mut [Vec3],
    ) -> Result<()> {
        let entry = self.soft_body.entries.find(slot)?;
        entry.model.check_lists(&[positions, velocities])?;
        let body = &self.soft_bodies[entry.handle];
        for (vertex, particle) in body.particles().iter().enumerate() {
            (positions[vertex], velocities[vertex]) = (particle.position(), particle.velocity());
        }
        // Rapier disables a body that became non-finite, and hides that behind good values.
        if !body.is_enabled() {
            positions.fill(Vec3::NAN);
        }
        Ok(())
    }
}

fn collider(model: &SoftModel, shape: SharedShape) -> ColliderBuilder {
    ColliderBuilder::new(shape)
        .friction(model.material.friction)
        .active_hooks(ActiveHooks::FILTER_CONTACT_PAIRS)
        .user_data(pack(model))
}

fn pack(model: &SoftModel) -> u128 {
    let CollisionFilter { category, mask, group, .. } = model.filter;
    let flags = if model.soft_collision { SOFT | TOUCHES_SOFT } else { SOFT };
    flags | u128::from(category) | u128::from(mask) << 32 | u128::from(group as u32) << 64
}

/// Whether two colliders may touch, if one belongs to a soft body.
pub(crate) fn allows(rules: &ContactRules, colliders: [&Collider; 2]) -> Option<bool> {
    let [first, second] = colliders.map(|collider| collider.user_data);
    if (first | second) & SOFT == 0 {
        return None;
    }
    if first & second & (SOFT | TOUCHES_SOFT) == SOFT {
        return Some(false);
    }
    let filters = colliders.map(|collider| match collider.user_data {
        bits if bits & SOFT != 0 => {
            Some(CollisionFilter::new(bits as u32, (bits >> 32) as u32).group((bits >> 64) as i32))
        }
        _ => Some(rules.surface(collider_slot(collider)?)?.filter),
    });
    Some(matches!(filters, [Some(first), Some(second)] if first.allows(&second)))
}

#[expect(clippy::wildcard_enum_match_arm, reason = "a test checks the answer for every capability")]
pub(crate) fn support(capability: Capability) -> Support {
    match capability {
        Capability::Cloth => Support::native("All hinges of a body share one natural frequency."),
        Capability::SelfCollision => Support::native("A body's rope passes through its faces."),
        Capability::Pressure => {
            Support::emulated("A spring on the volume is fitted to the gas law before each step.")
        }
        _ => Support::NATIVE,
    }
}

pub(crate) fn before_step(simulation: &mut Simulation) {
    let State { entries, positions, gradients } = &mut simulation.soft_body;
    for (_, entry) in entries.iter_mut().filter(|(_, entry)| entry.pressure > 0.0) {
        let (model, body) = (&entry.model, &mut simulation.soft_bodies[entry.handle]);
        if body.is_sleeping() {
            continue;
        }
        positions.clear();
        positions.extend(body.particle_positions());
        gradients.resize(positions.len(), Vec3::ZERO);
        let volume = model.gas_volume_at(positions, gradients).max(0.05 * model.gas_volume);
        let energy = entry.pressure * model.gas_volume;
        if !model.cells.is_empty() {
            // The spring's frequency is the cells' too, so here the gas is a plain force.
            for (vertex, &gradient) in gradients.iter().enumerate() {
                body.add_particle_force(vertex, gradient * (energy / volume), false);
            }
            entry.has_forces = true;
        } else if (volume - entry.gas_volume).abs() > 0.005 * volume {
            // Each change restarts the countdown to sleep, so small ones are left out.
            entry.gas_volume = volume;
            body.enable_volume_preservation(true);
            body.set_volume_factor(2.0 * volume / model.gas_volume);
            body.material_mut().volume_softness =
                convert::gas_spring(energy, volume, gradients, &entry.inverse_masses);
        }
    }
}

/// For each awake body, a box that it stays in for `dt` unless it is pushed.
pub(crate) fn awake_bounds(simulation: &Simulation, dt: f32) -> Vec<Aabb> {
    let bodies =
        simulation.soft_body.entries.iter().map(|(_, it)| &simulation.soft_bodies[it.handle]);
    let bounds = |body: &SoftBody| {
        let speed = body.particle_velocities().map(Vec3::length).fold(0.0, f32::max);
        Aabb::from_points(body.particle_positions()).loosened(body.particle_radius() + speed * dt)
    };
    bodies.filter(|body| !body.is_sleeping()).map(bounds).collect()
}

pub(crate) fn after_step(simulation: &mut Simulation) {
    for (_, entry) in simulation.soft_body.entries.iter_mut() {
        if std::mem::take(&mut entry.has_forces) {
            simulation.soft_bodies[entry.handle].reset_forces(false);
        }
    }
}

pub(crate) fn shift_origin(simulation: &mut Simulation, offset: Vec3) {
    for (_, entry) in simulation.soft_body.entries.iter() {
        let body = &mut simulation.soft_bodies[entry.handle];
        for vertex in 0..body.num_particles() {
            body.set_particle_position(vertex, body.particle_position(vertex) - offset);
        }
    }
}
