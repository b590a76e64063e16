//! Taking a snapshot.

use super::contents::{
    Contents, OwnedBody, Owning, Pending, Stored, StoredBody, StoredContact, Unused, UnusedIds,
};
use crate::areas::Areas;
use crate::backend::BodySlot;
use crate::rigid::{KinematicTarget, Load, Owner, Rigid, body_slot};
use crate::store::IdOrder;
use crate::{BodyId, Event, Snapshot};

pub(crate) fn capture(rigid: &Rigid, areas: &Areas) -> Snapshot {
    // A new area must be named here, and stored.
    let Areas {
        fields,
        waters,
        terrains,
        articulations,
        joints,
        vehicles,
        characters,
        soft_bodies,
    } = areas;
    let (bodies, colliders) = (rigid.bodies(), rigid.colliders());
    let own_bodies = bodies.iter().filter(|(_, body)| body.owner == Owner::Game);
    let body_at = |slot: BodySlot| Some(bodies.at(slot.0)?.0);
    Snapshot::of(Contents {
        settings: rigid.desc().clone(),
        tag: colliders.world(),
        clock: *rigid.clock(),
        bodies: own_bodies
            .map(|(id, body)| StoredBody {
                id,
                colliders: body.colliders.to_vec(),
                desc: rigid.body_desc(id),
            })
            .collect(),
        articulations: articulations
            .descs(rigid)
            .map(|(id, desc)| Owning { id, bodies: owned(rigid, articulations.bodies(id)), desc })
            .collect(),
        characters: characters
            .descs()
            .map(|(id, body, desc)| Owning { id, bodies: owned(rigid, &[body]), desc })
            .collect(),
        joints: joints.descs().map(|(id, desc)| Stored { id, desc }).collect(),
        vehicles: vehicles.descs().map(|(id, desc)| Stored { id, desc }).collect(),
        soft_bodies: soft_bodies.descs().map(|(id, desc)| Stored { id, desc }).collect(),
        fields: fields.descs().map(|(id, desc)| Stored { id, desc }).collect(),
        waters: waters.descs().map(|(id, desc)| Stored { id, desc }).collect(),
        terrains: terrains
            .descs()
            .map(|(id, desc)| {
                let chunks = terrains.bodies(id).map(|(id, colliders)| OwnedBody {
                    id,
                    colliders,
                    sleeping: false,
                });
                Owning { id, bodies: chunks.collect(), desc }
            })
            .collect(),
        ignored_pairs: rigid
            .ignored()
            .games()
            .filter_map(|[first, second]| Some([body_at(first)?, body_at(second)?]))
            .collect(),
        pending: pending(rigid, areas),
        contacts: (rigid.contacts().sorted().into_iter())
            .map(|kept| StoredContact {
                colliders: kept.colliders,
                announced: kept.announced,
                force: kept.force,
                contact: kept.contact.clone(),
            })
            .collect(),
        visits: rigid.visits(),
        unused: UnusedIds {
            bodies: unused(bodies.unused()),
            colliders: unused(colliders.unused()),
            articulations: unused(articulations.unused_ids()),
            characters: unused(characters.unused_ids()),
            joints: unused(joints.unused_ids()),
            vehicles: unused(vehicles.unused_ids()),
            soft_bodies: unused(soft_bodies.unused_ids()),
            fields: unused(fields.unused_ids()),
            waters: unused(waters.unused_ids()),
            terrains: unused(terrains.unused_ids()),
        },
    })
}

fn owned(rigid: &Rigid, bodies: &[BodyId]) -> Vec<OwnedBody> {
    let stored = bodies.iter().map(|&id| {
        let body = &rigid.bodies()[id];
        OwnedBody { id, colliders: body.colliders.to_vec(), sleeping: body.sleeping }
    });
    stored.collect()
}

fn pending(rigid: &Rigid, areas: &Areas) -> Vec<Pending> {
    let (bodies, mut pending) = (rigid.bodies(), Vec::new());
    for body in bodies.visible() {
        if let Some(&Load { force, torque }) = bodies.loads().get(&body_slot(body)) {
            pending.push(Pending::Load { body, force, torque });
        }
        pending.extend(bodies.target(body).map(|target| match target {
            KinematicTarget::Toward(pose) => Pending::Target { body, pose },
            KinematicTarget::Arrived => Pending::Stop(body),
        }));
        if bodies.has_sleep_changed(body) {
            pending.push(Pending::SleepChanged(body));
        }
    }
    let Areas { characters, vehicles, soft_bodies, fields, .. } = areas;
    pending.extend(fields.kicks().iter().map(|&(body, impulse, turning)| Pending::Kick {
        body,
        impulse,
        turning,
    }));
    pending.extend(characters.strides().map(|(id, stride)| Pending::Stride(id, stride)));
    pending.extend(vehicles.treads().map(|(id, treads)| Pending::Treads(id, treads)));
    pending.extend(soft_bodies.forces().map(|(id, forces)| Pending::SoftForces(id, forces)));
    // Between steps, only a removal or the like raises events, and only these.
    pending.extend(rigid.waiting_events().iter().filter_map(|event| match *event {
        Event::ContactEnded(end) => Some(Pending::ContactEnded(end)),
        Event::SensorExited(visit) => Some(Pending::SensorExited(visit)),
        Event::ContactBegan(_)
        | Event::ContactPersisted(_)
        | Event::SensorEntered(_)
        | Event::Slept(_)
        | Event::Woke(_)
        | Event::LeftWorld(_)
        | Event::JointBroke(_) => None,
    }));
    pending
}

fn unused<I>(IdOrder { ids, retired }: IdOrder<I>) -> Unused<I> {
    Unused { next: ids, retired }
}
