//! What the world does before the engine steps: targets, damping and loads.

use anyphys_core::internal::{Portable, sort_compactly};
use glam::{Quat, Vec3};

use super::Scratch;
use crate::backend::{BodyChange, BodySlot};
use crate::rigid::{AsBackend, KinematicTarget, Load, Observer, Rigid, body_slot, limit_length};
use crate::{BodyId, Result};

impl Rigid {
    /// Loads a live body during the coming substep only, unless it sleeps or is not dynamic. The
    /// force acts at its centre of mass.
    pub(crate) fn add_substep_load(&mut self, id: BodyId, force: Vec3, torque: Vec3) {
        self.scratch.loads.entry(body_slot(id)).or_default().add(force, torque);
    }

    /// The same, unless extreme sizes or speeds have made the load overflow.
    #[inline]
    pub(crate) fn add_finite_load(&mut self, id: BodyId, force: Vec3, torque: Vec3) {
        if (force + torque).is_finite() {
            self.add_substep_load(id, force, torque);
        }
    }

    /// Visits the awake dynamic bodies, in order.
    #[inline]
    pub(crate) fn for_each_awake(&mut self, mut visit: impl FnMut(&mut Self, BodyId)) {
        let (bodies, mut ids) = (&self.state.bodies, std::mem::take(&mut self.scratch.bodies));
        let awake = bodies.awake().iter().filter_map(|slot| bodies.at(slot));
        ids.clear();
        ids.extend(awake.filter(|(_, body)| body.is_simulated()).map(|(id, _)| id));
        ids.iter().for_each(|&id| visit(self, id));
        self.scratch.bodies = ids;
    }

    pub(in crate::rigid) fn substep_load(&self, slot: BodySlot) -> Option<&Load> {
        self.scratch.loads.get(&slot)
    }

    /// Gives each kinematic body with a target the velocity that takes it there in `span` seconds.
    pub(crate) fn start_targets(&mut self, observer: &mut dyn Observer, span: f32) -> Result<()> {
        self.for_each_target(|rigid, id, kinematic| {
            let KinematicTarget::Toward(target) = kinematic else {
                rigid.state.bodies.targets.remove(&body_slot(id));
                return rigid.set_kinematic_velocity(observer, id, Vec3::ZERO, Vec3::ZERO);
            };
            let body = &rigid.state.bodies.records[id];
            let travel = target.transform_point(body.mass.center_of_mass) - body.center_of_mass();
            let turn = rotation_between(body.pose.rotation, target.rotation);
            // Rounding must not keep a body that is told to stay, and all that it carries, awake.
            let still =
                |vector: Vec3| if vector.length_squared() < 1e-12 { Vec3::ZERO } else { vector };
            rigid.set_kinematic_velocity(observer, id, still(travel) / span, still(turn) / span)
        })
    }

    /// Puts each body on its target where a speed cap or the engine's integration left it short.
    pub(crate) fn finish_targets(&mut self) -> Result<()> {
        self.for_each_target(|rigid, id, kinematic| {
            let KinematicTarget::Toward(target) = kinematic else { return Ok(()) };
            rigid.state.bodies.targets.insert(body_slot(id), KinematicTarget::Arrived);
            let pose = rigid.state.bodies.records[id].pose;
            let rounding = 1e-4 + pose.position.abs().max_element() * 1e-6;
            if pose.position.distance(target.position) > rounding
                || rotation_between(pose.rotation, target.rotation).length() > 1e-3
            {
                rigid.send(id, &BodyChange::Pose(target))?;
                rigid.state.bodies.records[id].pose = target;
                rigid.scratch.moved.set(body_slot(id).0, true);
            }
            Ok(())
        })
    }

    #[expect(clippy::disallowed_methods, reason = "they are sorted")]
    fn for_each_target(
        &mut self,
        mut visit: impl FnMut(&mut Self, BodyId, KinematicTarget) -> Result<()>,
    ) -> Result<()> {
        let bodies = &self.state.bodies;
        let mut ids = std::mem::take(&mut self.scratch.bodies);
        ids.clear();
        ids.extend(bodies.targets.keys().filter_map(|slot| Some(bodies.records.at(slot.0)?.0)));
        ids.sort_unstable();
        for &id in &ids {
            if let Some(&kinematic) = self.state.bodies.targets.get(&body_slot(id)) {
                visit(self, id, kinematic)?;
            }
        }
        self.scratch.bodies = ids;
        Ok(())
    }

    /// Each engine's own damping is another approximation of `exp(-c dt)`, so none is used.
    pub(crate) fn damp(&mut self, dt: f32) -> Result<()> {
        let bodies = &self.state.bodies;
        let mut ids = std::mem::take(&mut self.scratch.bodies);
        ids.clear();
        ids.extend(bodies.damped().iter().filter_map(|slot| Some(bodies.records.at(slot)?.0)));
        for &id in &ids {
            let body = &self.state.bodies.records[id];
            let linear = body.linear_velocity * (-body.linear_damping * dt).portable_exp();
            let angular = body.angular_velocity * (-body.angular_damping * dt).portable_exp();
            if body.is_link() {
                let force = (linear - body.linear_velocity) * body.mass.mass / dt;
                let torque = body.inertia() * (angular - body.angular_velocity) / dt;
                self.add_substep_load(id, force, torque);
            } else {
                self.send_velocity(id, linear, angular)?;
            }
        }
        self.scratch.bodies = ids;
        Ok(())
    }

    /// Sends each body the sum of this substep's loads and the share `loaded` of the game's.
    #[expect(
        clippy::disallowed_methods,
        clippy::iter_over_hash_type,
        reason = "they are sent by slot"
    )]
    pub(crate) fn send_loads(&mut self, dt: f32, loaded: f32) -> Result<()> {
        let state = &self.state;
        for (&slot, load) in &state.bodies.loads {
            self.scratch
                .loads
                .entry(slot)
                .or_default()
                .add(load.force * loaded, load.torque * loaded);
        }
        let Scratch { loads, loaded, .. } = &mut self.scratch;
        loaded.clear();
        loads.keys().for_each(|slot| loaded.set(slot.0, true));
        for (slot, load) in loaded.iter().map(BodySlot).map(|slot| (slot, &loads[&slot])) {
            let Some((_, body)) = state.bodies.records.at(slot.0) else { continue };
            if !body.is_simulated() || body.sleeping {
                continue;
            }
            // Far beyond what reaches the speed caps, a load would only overflow in the engine.
            let most = 1e6 / dt;
            let force = limit_length(load.force, (body.mass.mass * most).min(1e18));
            let torque = limit_length(
                load.torque,
                (body.mass.inertia.moments.max_element() * most).min(1e18),
            );
            self.backend.get_mut().update_body(slot, &BodyChange::Load { force, torque })?;
        }
        Ok(())
    }

    /// Gives the loads of a step too short to run their effect.
    #[expect(clippy::disallowed_methods, reason = "they are sorted")]
    pub(crate) fn turn_loads_into_impulses(&mut self, dt: f32) -> Result<()> {
        let mut loads: Vec<_> = self.state.bodies.loads.drain().collect();
        sort_compactly(&mut loads, |a, b| a.0.cmp(&b.0));
        for (slot, load) in loads {
            if let Some((id, _)) = self.state.bodies.records.at(slot.0) {
                self.apply_impulse(id, load.force * dt, load.torque * dt)?;
            }
        }
        Ok(())
    }
}

/// The shortest turn from one rotation to another, as an axis times an angle. Unlike a formula with
/// `acos`, it is exact for the small turns of one step.
fn rotation_between(from: Quat, to: Quat) -> Vec3 {
    let turn = to * from.conjugate();
    let (axis, sine) = turn.xyz().normalize_and_length();
    axis * 2.0 * sine.portable_atan2(turn.w.abs()) * turn.w.signum()
}
