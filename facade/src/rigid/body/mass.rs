//! A body's mass as its colliders change.

use anyphys_core::internal::MassSum;

use crate::backend::BodyChange;
use crate::rigid::{Notice, Observer, Rigid, RigidState};
use crate::{BodyId, ColliderDesc, MassProperties, Result};

/// A body with this many colliders keeps a running sum of their mass, and the engine learns of it
/// only before the next step. Otherwise adding them one by one would take time with their square.
const MANY_COLLIDERS: usize = 16;
/// An engine keeps a body by its centre of mass, so when that moves by more than this, in metres,
/// rounding moves the body.
const LONG_SHIFT: f32 = 100.0;

fn add(sum: &mut MassSum, collider: &ColliderDesc, sign: f32) {
    if !collider.sensor {
        sum.add(collider.shape.unit_mass(), &collider.local_pose(), sign * collider.density);
    }
}

impl RigidState {
    fn mass_sum(&self, id: BodyId) -> MassSum {
        let mut sum = MassSum::default();
        for &collider in &self.bodies.records[id].colliders {
            add(&mut sum, &self.colliders[collider].desc, 1.0);
        }
        sum
    }

    /// With what the game gave in place of computed values.
    fn finished_mass(&self, id: BodyId, sum: &MassSum) -> MassProperties {
        let given = self.bodies.records[id].given_mass.as_deref().copied().unwrap_or_default();
        let mut mass = sum.finish(given.mass);
        mass.center_of_mass = given.center_of_mass.unwrap_or(mass.center_of_mass);
        mass.inertia = given.inertia.unwrap_or(mass.inertia);
        mass
    }

    pub(crate) fn computed_mass(&self, id: BodyId) -> MassProperties {
        self.finished_mass(id, &self.mass_sum(id))
    }

    /// Each of the body's points keeps its velocity.
    fn store_mass(&mut self, id: BodyId, mass: MassProperties) {
        let body = &mut self.bodies.records[id];
        let linear = body.velocity_at(body.pose.transform_point(mass.center_of_mass));
        body.mass = mass;
        if !body.is_link() {
            body.set_velocity(linear, body.angular_velocity, &self.desc);
        }
    }
}

impl Rigid {
    /// Computes a body's mass anew and wakes it.
    pub(crate) fn update_mass(&mut self, observer: &mut dyn Observer, id: BodyId) -> Result<()> {
        let mass = self.state.computed_mass(id);
        self.wake_body(id)?;
        let is_unsent = self.state.bodies.unsent_masses.remove(&id).is_some();
        if is_unsent || mass != self.state.bodies.records[id].mass {
            self.send_mass(observer, id, mass)?;
        }
        Ok(())
    }

    /// The same after one collider, which was `old` and is `new`, has changed.
    pub(crate) fn follow_collider_mass(
        &mut self,
        observer: &mut dyn Observer,
        id: BodyId,
        old: Option<&ColliderDesc>,
        new: Option<&ColliderDesc>,
    ) -> Result<()> {
        let body = &self.state.bodies.records[id];
        if body.colliders.len() < MANY_COLLIDERS || body.is_link() {
            return self.update_mass(observer, id);
        }
        let running = self.state.bodies.unsent_masses.get(&id).and_then(|&before| {
            let mut sum = before;
            old.inspect(|old| add(&mut sum, old, -1.0));
            // Taking most of it away would leave mostly rounding.
            let is_precise = sum.mass() >= 0.5 * before.mass();
            new.inspect(|new| add(&mut sum, new, 1.0));
            is_precise.then_some(sum)
        });
        let sum = running.unwrap_or_else(|| self.state.mass_sum(id));
        let mass = self.state.finished_mass(id, &sum);
        if mass.center_of_mass.distance(body.mass.center_of_mass) > LONG_SHIFT {
            return self.update_mass(observer, id);
        }
        if running.is_some() || mass != body.mass {
            self.state.store_mass(id, mass);
            self.state.bodies.unsent_masses.insert(id, sum);
        }
        self.wake_body(id)
    }

    pub(crate) fn send_unsent_masses(&mut self, observer: &mut dyn Observer) -> Result<()> {
        for id in self.state.bodies.with_unsent_mass() {
            self.state.bodies.unsent_masses.remove(&id);
            if self.state.bodies.records.contains(id) {
                self.send_mass(observer, id, self.state.computed_mass(id))?;
            }
        }
        Ok(())
    }

    fn send_mass(
        &mut self,
        observer: &mut dyn Observer,
        id: BodyId,
        mass: MassProperties,
    ) -> Result<()> {
        let body = &self.state.bodies.records[id];
        let (enabled, shift) =
            (body.enabled, mass.center_of_mass.distance(body.mass.center_of_mass));
        let pose = (shift > LONG_SHIFT && !body.is_link()).then_some(body.pose);
        // Joints and vehicles are set up in the engine from the mass properties.
        if enabled {
            observer.notify(self, Notice::Detach(id))?;
        }
        self.state.store_mass(id, mass);
        self.send(id, &BodyChange::Mass(mass))?;
        pose.map_or(Ok(()), |pose| self.send(id, &BodyChange::Pose(pose)))?;
        let body = &self.state.bodies.records[id];
        self.send_velocity(id, body.linear_velocity, body.angular_velocity)?;
        if enabled {
            observer.notify(self, Notice::Attach(id))?;
        }
        Ok(())
    }
}
