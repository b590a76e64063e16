//! Taking a snapshot.

use anyphys_core::internal::Id;

use super::contents::{
    Contents, OwnedBody, Owning, Pending, Stored, StoredBody, StoredContact, Unused, UnusedIds,
};
use crate::body::{Drive, Load, Owner, body_slot};
use crate::store::Arena;
use crate::world::State;
use crate::{BodyId, Event, Snapshot, World};

impl World {
    /// The whole world as data, which [`from_snapshot`](Self::from_snapshot) opens on any engine.
    pub fn snapshot(&self) -> Snapshot {
        // A new part of the state must be named here, and is stored unless it is a cache.
        let state @ State {
            desc,
            clock,
            bodies,
            colliders,
            ignored,
            contacts,
            articulations,
            characters,
            joints,
            vehicles,
            soft_bodies,
            // As `visits` and `pending`.
            sensors: _,
            events: _,
            corrections: _,
        } = &self.state;
        let own_bodies = bodies.records.iter().filter(|(_, body)| body.owner == Owner::Game);
        let body_at = |slot: crate::backend::BodySlot| Some(bodies.records.at(slot.0)?.0);
        Snapshot::of(Contents {
            settings: desc.clone(),
            tag: colliders.world(),
            clock: *clock,
            bodies: own_bodies
                .map(|(id, body)| StoredBody {
                    id,
                    colliders: body.colliders.to_vec(),
                    desc: self.body_desc(id),
                })
                .collect(),
            articulations: self
                .articulations()
                .map(|view| {
                    self.owning(view.id(), &articulations.records[view.id()].bodies, view.desc())
                })
                .collect(),
            characters: self
                .characters()
                .map(|view| {
                    self.owning(view.id(), &[characters.records[view.id()].body], view.desc())
                })
                .collect(),
            joints: self.joints().map(|view| Stored { id: view.id(), desc: view.desc() }).collect(),
            vehicles: self
                .vehicles()
                .map(|view| Stored { id: view.id(), desc: view.desc() })
                .collect(),
            soft_bodies: self
                .soft_bodies()
                .map(|view| Stored { id: view.id(), desc: view.desc() })
                .collect(),
            ignored_pairs: ignored
                .games()
                .filter_map(|[first, second]| Some([body_at(first)?, body_at(second)?]))
                .collect(),
            pending: self.pending(),
            contacts: (contacts.sorted().into_iter())
                .map(|touch| StoredContact {
                    colliders: touch.colliders,
                    announced: touch.announced,
                    force: touch.force,
                    contact: touch.contact.clone(),
                })
                .collect(),
            visits: state.visits(),
            unused: UnusedIds {
                bodies: unused(&bodies.records),
                colliders: unused(colliders),
                articulations: unused(&articulations.records),
                characters: unused(&characters.records),
                joints: unused(&joints.records),
                vehicles: unused(&vehicles.records),
                soft_bodies: unused(&soft_bodies.records),
            },
        })
    }

    fn owning<I, D>(&self, id: I, bodies: &[BodyId], desc: D) -> Owning<I, D> {
        let bodies = bodies.iter().map(|&id| {
            let body = &self.state.bodies.records[id];
            OwnedBody { id, colliders: body.colliders.to_vec(), sleeping: body.sleeping }
        });
        Owning { id, bodies: bodies.collect(), desc }
    }

    fn pending(&self) -> Vec<Pending> {
        let (bodies, mut pending) = (&self.state.bodies, Vec::new());
        for (body, _) in bodies.records.iter().filter(|(_, body)| body.is_visible()) {
            if let Some(&Load { force, torque }) = bodies.loads.get(&body_slot(body)) {
                pending.push(Pending::Load { body, force, torque });
            }
            pending.extend(bodies.drives.get(&body_slot(body)).map(|drive| match *drive {
                Drive::Toward(pose) => Pending::Target { body, pose },
                Drive::Arrived => Pending::Stop(body),
            }));
            if bodies.sleep_changed.contains(body.index()) {
                pending.push(Pending::SleepChanged(body));
            }
        }
        let State { characters, vehicles, soft_bodies, .. } = &self.state;
        pending.extend(characters.strides().map(|(id, stride)| Pending::Stride(id, stride)));
        pending.extend(vehicles.treads().map(|(id, treads)| Pending::Treads(id, treads)));
        pending.extend(soft_bodies.forces().map(|(id, forces)| Pending::SoftForces(id, forces)));
        // Between steps, only a removal or the like raises events, and only these.
        pending.extend(self.state.events.waiting.iter().filter_map(|event| match *event {
            Event::ContactEnded(end) => Some(Pending::ContactEnded(end)),
            Event::SensorExited(visit) => Some(Pending::SensorExited(visit)),
            _ => None,
        }));
        pending
    }
}

fn unused<I: Id, T>(arena: &Arena<I, T>) -> Unused<I> {
    let (next, retired) = arena.unused();
    Unused { next, retired }
}
