//! Rigid bodies.

use anyphys_core::backend::{BodyBackend, BodyChange, BodyOptions, BodySlot, BodySpec, Slot};
use anyphys_core::{AxisLocks, BodyKind, MassProperties, Result};
use rapier3d::prelude::{
    LockedAxes, RigidBody, RigidBodyActivation, RigidBodyBuilder, RigidBodyHandle,
};

use crate::RapierBackend;
use crate::level::{Reach, is_streamed};
use crate::shape::cook;
use crate::simulation::{EnginePose, Simulation, collider_slot, to_engine, user_data};
use crate::sleep::Wakefulness;

/// Rapier lets a body sleep below twice this speed, in m/s. Its default stops one at 0.1 m/s.
const SLEEP_THRESHOLD: f32 = 0.025;

/// What the backend keeps about a body.
#[derive(Clone)]
pub(crate) struct BodyEntry {
    pub(crate) handle: RigidBodyHandle,
    pub(crate) wakefulness: Wakefulness,
    /// Whether it is dynamic with CCD on.
    pub(crate) ccd: bool,
    /// How many of [`Simulation::hooked`] it is in.
    pub(crate) hooked_pairs: u32,
    /// Whether it stays in Rapier when no collider of its own is there.
    pub(crate) is_pinned: bool,
    pub(crate) reach: Option<Reach>,
}

impl BodyEntry {
    pub(crate) fn new(handle: RigidBodyHandle) -> Self {
        let wakefulness = Wakefulness::Asleep;
        Self { handle, wakefulness, ccd: false, hooked_pairs: 0, is_pinned: true, reach: None }
    }
}

impl BodyBackend for RapierBackend {
    fn create_bodies(&mut self, bodies: &[BodySpec<'_>]) -> Result<()> {
        self.simulation.create_bodies(bodies, true)
    }

    fn remove_bodies(&mut self, bodies: &[BodySlot]) -> Result<()> {
        if let Some(body) = bodies.iter().find(|&&body| !self.simulation.has_body(body)) {
            return Err(body.vacant());
        }
        bodies.iter().for_each(|&body| self.simulation.remove_body(body));
        Ok(())
    }

    fn update_body(&mut self, body: BodySlot, change: &BodyChange) -> Result<()> {
        let simulation = &mut self.simulation;
        if simulation.level.pose(body).is_some() {
            if let BodyChange::Pose(pose) = change {
                simulation.level.move_body(body, to_engine(pose));
                simulation.streaming.place(simulation.level.colliders_of(body));
            }
            // Nothing else means anything to a fixed body.
            if !simulation.body_entries.contains(body) {
                return Ok(());
            }
        }
        let handle = simulation.body_handle(body)?;
        match *change {
            BodyChange::Pose(ref pose) => simulation.teleport(handle, to_engine(pose)),
            BodyChange::Velocity { linear, angular } => {
                let engine_body = &mut simulation.bodies[handle];
                engine_body.set_linvel(linear, false);
                engine_body.set_angvel(angular, false);
                if engine_body.is_kinematic() && engine_body.is_moving() {
                    simulation.wake(body);
                }
            }
            BodyChange::Load { force, torque } => {
                let engine_body = &mut simulation.bodies[handle];
                engine_body.add_force(force, false);
                engine_body.add_torque(torque, false);
                simulation.loaded.push(handle);
            }
            BodyChange::Mass(ref mass) => {
                let center = simulation.bodies[handle].local_center_of_mass();
                simulation.set_mass(handle, mass);
                // Kept contacts are stored relative to the centre of mass.
                if center != mass.center_of_mass {
                    simulation.refresh_colliders(handle);
                }
            }
            BodyChange::Options(ref options) => {
                let engine_body = &mut simulation.bodies[handle];
                let (had_ccd, locks) = (engine_body.is_ccd_enabled(), engine_body.locked_axes());
                set_options(engine_body, options, simulation.can_sleep);
                if engine_body.locked_axes() != locks {
                    simulation.joint.rejoined.push(body);
                }
                let ccd = engine_body.is_ccd_enabled();
                if let Some(entry) =
                    simulation.body_entries.get_mut(body).filter(|_| ccd != had_ccd)
                {
                    entry.ccd = ccd;
                    simulation.refresh_colliders(handle);
                }
            }
            BodyChange::Wake => simulation.wake(body),
            BodyChange::Sleep => simulation.put_to_sleep(body),
            _ => return Err(crate::collider::unknown_change(change)),
        }
        Ok(())
    }

    fn set_pair_ignored(&mut self, first: BodySlot, second: BodySlot, ignored: bool) -> Result<()> {
        let simulation = &mut self.simulation;
        simulation.pin(first).and(simulation.pin(second))?;
        simulation.rules.set_pair_ignored(first, second, ignored);
        simulation.review_pair(first, second);
        Ok(())
    }
}

impl Simulation {
    /// With `may_stream`, the fixed ones join the level.
    pub(crate) fn create_bodies(
        &mut self,
        bodies: &[BodySpec<'_>],
        may_stream: bool,
    ) -> Result<()> {
        let colliders = || bodies.iter().flat_map(|body| body.colliders);
        check_all_free(bodies.iter().map(|body| body.slot), |slot| self.has_body(slot))?;
        check_all_free(colliders().map(|spec| spec.slot), |slot| self.rules.body(slot).is_some())?;
        // Shapes keep their cooked form, so after this nothing can fail.
        colliders().try_for_each(|collider| cook(&collider.shape).map(drop))?;
        for spec in bodies {
            let is_level = may_stream && spec.kind == BodyKind::Fixed;
            if is_level {
                self.level.add_body(spec.slot, to_engine(&spec.pose));
            }
            if is_level && is_streamed(spec.slot) {
                spec.colliders.iter().try_for_each(|it| self.create_collider(spec.slot, it))?;
            } else {
                self.create_body(spec)?;
            }
        }
        Ok(())
    }

    fn create_body(&mut self, spec: &BodySpec<'_>) -> Result<()> {
        let builder = match spec.kind {
            BodyKind::Fixed => RigidBodyBuilder::fixed(),
            BodyKind::Kinematic => RigidBodyBuilder::kinematic_velocity_based(),
            BodyKind::Dynamic => RigidBodyBuilder::dynamic(),
        };
        let mut body = builder
            .pose(to_engine(&spec.pose))
            .linvel(spec.linear_velocity)
            .angvel(spec.angular_velocity)
            // Rapier's only spin cap is 45° a step; the `World` applies the real one.
            .allow_fast_rotation(true)
            .user_data(user_data(spec.slot))
            .build();
        set_options(&mut body, &spec.options, self.can_sleep);
        if spec.kind == BodyKind::Kinematic {
            // It shares an island with what it carries, and must not keep that awake once it stops.
            body.activation_mut().time_until_sleep = f32::MIN_POSITIVE;
        }
        let ccd = body.is_ccd_enabled();
        let handle = self.bodies.insert(body);
        self.body_entries.insert(spec.slot, BodyEntry { ccd, ..BodyEntry::new(handle) });
        for collider in spec.colliders {
            self.create_collider(spec.slot, collider)?;
        }
        self.set_mass(handle, &spec.mass);
        if spec.sleeping && spec.kind == BodyKind::Dynamic {
            self.put_to_sleep(spec.slot);
            self.activity.disturb();
        } else {
            self.wake(spec.slot);
        }
        Ok(())
    }

    fn remove_body(&mut self, body: BodySlot) {
        for collider in self.level.remove_body(body) {
            self.rules.remove_collider(collider);
        }
        let Some(entry) = self.body_entries.get(body) else { return };
        for &handle in self.bodies[entry.handle].colliders() {
            if let Some(collider) = collider_slot(&self.colliders[handle]) {
                self.collider_handles.remove(collider);
                self.rules.remove_collider(collider);
            }
        }
        for index in 0..self.rules.ignored_by(body).len() {
            self.set_hooked(body, self.rules.ignored_by(body)[index], false);
        }
        self.rules.remove_body(body);
        self.take_from_engine(body);
    }

    pub(crate) fn take_from_engine(&mut self, body: BodySlot) {
        let Some(entry) = self.body_entries.remove(body) else { return };
        self.bodies.remove(
            entry.handle,
            &mut self.islands,
            &mut self.colliders,
            &mut self.impulse_joints,
            &mut self.multibody_joints,
            &mut self.soft_bodies,
            true,
        );
    }

    /// Moves a body and its colliders so that queries see them there at once.
    pub(crate) fn teleport(&mut self, handle: RigidBodyHandle, pose: EnginePose) {
        self.bodies[handle].set_position(pose, false);
        if self.bodies[handle].is_dynamic() {
            self.move_colliders(handle);
        } else {
            self.refresh_colliders(handle);
        }
    }

    fn set_mass(&mut self, handle: RigidBodyHandle, mass: &MassProperties) {
        let properties = rapier3d::prelude::MassProperties::with_principal_inertia_frame(
            mass.center_of_mass,
            mass.mass,
            mass.inertia.moments,
            mass.inertia.frame,
        );
        let body = &mut self.bodies[handle];
        body.set_additional_mass_properties(properties, false);
        // Rapier would wait for the next step.
        body.recompute_mass_properties_from_colliders(&self.colliders);
    }
}

/// Checks that each of `slots` is free, and named once.
fn check_all_free<S: Slot + Ord>(
    slots: impl Iterator<Item = S>,
    is_used: impl Fn(S) -> bool,
) -> Result<()> {
    let mut slots: smallvec::SmallVec<[S; 8]> = slots.collect();
    slots.sort_unstable();
    let mut runs = slots.chunk_by(S::eq);
    runs.try_for_each(|run| run[0].check_free(run.len() > 1 || is_used(run[0])))
}

fn set_options(body: &mut RigidBody, options: &BodyOptions, world_can_sleep: bool) {
    if !body.is_dynamic() {
        return;
    }
    body.set_gravity_scale(options.gravity_scale, false);
    body.set_locked_axes(locked_axes(options.locks), false);
    // Rapier's gyroscopic term would turn a body about its locked axes.
    body.enable_gyroscopic_forces(
        options.gyroscopic && !options.locks.intersects(AxisLocks::ROTATION),
    );
    if options.locks.contains(AxisLocks::PLANAR) {
        // With one sweep, a tall stack in the plane bounces for ever and never sleeps.
        body.set_additional_pgs_iterations(1);
    }
    body.enable_ccd(options.ccd);
    body.set_soft_ccd_prediction(0.0);
    let activation = body.activation_mut();
    (activation.normalized_linear_threshold, activation.angular_threshold) =
        if options.can_sleep && world_can_sleep {
            (SLEEP_THRESHOLD, RigidBodyActivation::default_angular_threshold())
        } else {
            (-1.0, -1.0)
        };
}

fn locked_axes(locks: AxisLocks) -> LockedAxes {
    let pairs = [
        (AxisLocks::TRANSLATION_X, LockedAxes::TRANSLATION_LOCKED_X),
        (AxisLocks::TRANSLATION_Y, LockedAxes::TRANSLATION_LOCKED_Y),
        (AxisLocks::TRANSLATION_Z, LockedAxes::TRANSLATION_LOCKED_Z),
        (AxisLocks::ROTATION_X, LockedAxes::ROTATION_LOCKED_X),
        (AxisLocks::ROTATION_Y, LockedAxes::ROTATION_LOCKED_Y),
        (AxisLocks::ROTATION_Z, LockedAxes::ROTATION_LOCKED_Z),
    ];
    pairs.into_iter().filter(|&(lock, _)| locks.contains(lock)).map(|(_, axis)| axis).collect()
}
