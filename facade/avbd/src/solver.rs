//! The set of soft bodies, and the changes to it.

use std::fmt::{self, Debug};

use anyphys_core::backend::{
    BodySlot, ColliderSlot, SoftBodyBackend, SoftBodyChange, SoftBodySlot, SoftBodySpec, Workers,
};
use anyphys_core::{Bounds, Error, Result, WorldDesc};
use glam::{Vec3, Vec3A};

use crate::Reaction;
use crate::body::Body;
use crate::contact::Contacts;
use crate::rigid::Rigids;
use crate::soft_contacts::Candidate;

/// The soft bodies of one world. They advance in [`step`](Self::step), just before the host's
/// rigid bodies do. A clone resumes bit for bit, and the number of threads changes no result.
#[derive(Clone, Default)]
pub struct Solver {
    /// Sorted by slot.
    pub(crate) bodies: Vec<Body>,
    pub(crate) contacts: Contacts,
    pub(crate) rigids: Rigids,
    pub(crate) can_sleep: bool,
    pub(crate) threads: usize,
    pub(crate) workers: Workers,
    pub(crate) reactions: Vec<Reaction>,
    /// Working memory.
    pub(crate) awake: Vec<u32>,
    pub(crate) colliders: Vec<ColliderSlot>,
    pub(crate) candidates: Vec<Candidate>,
}

impl Solver {
    /// A solver with no body, that sleeps and uses threads as `desc` says.
    pub fn new(desc: &WorldDesc) -> Self {
        Self { can_sleep: desc.can_sleep, threads: desc.thread_count(), ..Self::default() }
    }

    /// Whether it has no body.
    pub fn is_empty(&self) -> bool {
        self.bodies.is_empty()
    }

    /// Subtracts `offset` from every position.
    pub fn shift_origin(&mut self, offset: Vec3) {
        for body in &mut self.bodies {
            body.origin -= Vec3A::from(offset);
            body.bounds = Bounds::new(body.bounds.min - offset, body.bounds.max - offset);
        }
    }

    /// Forgets a rigid body that has left the host, whose slot may come back.
    pub fn forget_body(&mut self, body: BodySlot) {
        self.rigids.forget(body);
    }

    fn search(&self, slot: SoftBodySlot) -> Result<usize, usize> {
        self.bodies.binary_search_by_key(&slot, |body| body.slot)
    }

    pub(crate) fn find(&self, slot: SoftBodySlot) -> Result<usize> {
        self.search(slot).map_err(|_| Error::invalid("soft_body", slot.0, "a slot in use"))
    }
}

impl SoftBodyBackend for Solver {
    fn create_soft_body(&mut self, spec: &SoftBodySpec<'_>) -> Result<()> {
        let Err(index) = self.search(spec.slot) else {
            return Err(Error::invalid("soft_body", spec.slot.0, "a free slot"));
        };
        spec.check()?;
        self.bodies.insert(index, Body::new(spec));
        Ok(())
    }

    fn remove_soft_body(&mut self, slot: SoftBodySlot) -> Result<()> {
        self.bodies.remove(self.find(slot)?);
        self.contacts.remember(|owner| owner != slot);
        Ok(())
    }

    fn update_soft_body(&mut self, slot: SoftBodySlot, change: &SoftBodyChange<'_>) -> Result<()> {
        let index = self.find(slot)?;
        let body = &mut self.bodies[index];
        change.check(&body.model)?;
        match *change {
            SoftBodyChange::Velocities(velocities) => body.set_velocities(velocities),
            SoftBodyChange::Holds(holds) => body.set_holds(holds),
            SoftBodyChange::Pressure(pressure) => body.set_pressure(pressure),
            SoftBodyChange::Wake => {}
            SoftBodyChange::Step { forces, pins, .. } => {
                let sources = body.layout.vertices.iter().zip(&body.masses);
                body.pushes.clear();
                body.pushes.extend(sources.filter_map(|(&vertex, mass)| {
                    Some(Vec3A::from(*forces.get(vertex as usize)?) / mass)
                }));
                body.pins.clear();
                body.pins.extend(pins.iter().map(|&(vertex, target)| {
                    (body.layout.places[vertex as usize], Vec3A::from(target) - body.origin)
                }));
                return Ok(());
            }
            _ => return Err(Error::not_allowed("change a soft body", "the change is unknown")),
        }
        body.wake();
        Ok(())
    }

    fn is_soft_body_sleeping(&self, slot: SoftBodySlot) -> Result<bool> {
        Ok(self.bodies[self.find(slot)?].asleep)
    }

    fn read_soft_body(
        &self,
        slot: SoftBodySlot,
        positions: &mut [Vec3],
        velocities: &mut [Vec3],
    ) -> Result<()> {
        let body = &self.bodies[self.find(slot)?];
        body.model.check_lists(&[positions, velocities])?;
        for (vertex, &place) in body.layout.places.iter().enumerate() {
            positions[vertex] = (body.origin + body.positions[place as usize]).into();
            velocities[vertex] = body.velocities[place as usize].into();
        }
        Ok(())
    }
}

impl Debug for Solver {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Solver").field("bodies", &self.bodies.len()).finish_non_exhaustive()
    }
}
