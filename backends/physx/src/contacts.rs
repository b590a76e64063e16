//! What the callbacks in `cpp/scene.cpp` ask and tell during a step. None of this can panic.

use std::cell::Cell;
use std::ffi::c_void;

use anyphys_core::backend::{BodySlot, ContactProbe, ContactRules, RawContact, SlotMap};
use glam::Vec3;
use physx_sys::{PxQuat, PxVec3};

use crate::body::Body;
use crate::convert::{from_rotation, from_vector, tagged_collider, to_vector, triangle};

/// What PhysX's threads read during a step.
pub(crate) struct Rules<'a> {
    pub(crate) rules: &'a ContactRules,
    pub(crate) bodies: &'a SlotMap<BodySlot, Body>,
    pub(crate) dt: f32,
}

#[repr(C)]
pub(crate) struct Hooks<'a> {
    rules: &'a Rules<'a>,
    output: &'a Cell<Vec<RawContact>>,
    allows: extern "C" fn(&Rules<'_>, u32, u32) -> bool,
    respond: extern "C" fn(&Rules<'_>, &Probe, &mut PxVec3) -> bool,
    report: unsafe extern "C" fn(*mut c_void, &Contact),
}

impl<'a> Hooks<'a> {
    pub(crate) fn new(rules: &'a Rules<'a>, output: &'a mut Vec<RawContact>) -> Self {
        Self { rules, output: Cell::from_mut(output), allows, respond, report }
    }
}

#[repr(C)]
struct Probe {
    tags: [u32; 2],
    rotations: [PxQuat; 2],
    normal: PxVec3,
    separation: f32,
}

#[repr(C)]
struct Contact {
    tags: [u32; 2],
    triangles: [u32; 2],
    point: PxVec3,
    normal: PxVec3,
    separation: f32,
    impulse: f32,
}

extern "C" fn allows(rules: &Rules<'_>, first: u32, second: u32) -> bool {
    rules.rules.allows(tagged_collider(first), tagged_collider(second))
}

/// Whether a contact of a belt or a one-way collider blocks, and what friction then aims for.
extern "C" fn respond(rules: &Rules<'_>, probe: &Probe, surface_velocity: &mut PxVec3) -> bool {
    let colliders = probe.tags.map(tagged_collider);
    let response = rules.rules.respond(colliders, || {
        let [first, second] = colliders.map(|collider| {
            let body = rules.rules.body(collider).and_then(|body| rules.bodies.get(body));
            body.map_or(Vec3::ZERO, |body| body.linear_velocity)
        });
        let normal = from_vector(probe.normal);
        ContactProbe {
            rotations: probe.rotations.map(from_rotation),
            normal,
            separation: probe.separation,
            approach: (first - second).dot(normal) * rules.dt,
        }
    });
    *surface_velocity = to_vector(response.map_or(Vec3::ZERO, |it| it.surface_velocity));
    response.is_some()
}

unsafe extern "C" fn report(output: *mut c_void, contact: &Contact) {
    let mut raw = RawContact::new(
        contact.tags.map(tagged_collider),
        from_vector(contact.point),
        from_vector(contact.normal),
        contact.separation,
        contact.impulse,
    );
    raw.triangles = contact.triangles.map(triangle);
    // SAFETY: this is `Hooks::output`, and PhysX reports on the stepping thread alone.
    unsafe { (*output.cast::<Vec<RawContact>>()).push(raw) };
}
