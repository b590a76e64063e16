//! What the callbacks in `cpp/scene.cpp` ask and tell during a step. None of this can panic.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use anyphys_core::backend::{
    BodySlot, ContactProbe, ContactRules, RawContact, ScreenedPoint, SlotMap,
};
use glam::Vec3;
use physx_sys::{PxTransform, PxVec3};

use crate::body::Body;
use crate::convert::{from_transform, from_vector, tagged_collider, to_vector, triangle};

/// What PhysX's threads read during a step.
pub(crate) struct Rules<'a> {
    pub(crate) rules: &'a ContactRules,
    pub(crate) bodies: &'a SlotMap<BodySlot, Body>,
    pub(crate) dt: f32,
}

#[repr(C)]
pub(crate) struct Hooks<'a> {
    rules: &'a Rules<'a>,
    /// The `Vec<RawContact>` that is borrowed for `'a`.
    output: *mut c_void,
    allows: extern "C" fn(&Rules<'_>, u32, u32) -> bool,
    respond: extern "C" fn(&Rules<'_>, &Probe, &mut MaybeUninit<Response>),
    drops: extern "C" fn(&Rules<'_>, &Probe) -> bool,
    report: unsafe extern "C" fn(*mut c_void, &Contact),
}

impl<'a> Hooks<'a> {
    pub(crate) fn new(rules: &'a Rules<'a>, output: &'a mut Vec<RawContact>) -> Self {
        Self { rules, output: std::ptr::from_mut(output).cast(), allows, respond, drops, report }
    }
}

#[repr(C)]
struct Probe {
    tags: [u32; 2],
    body_poses: [PxTransform; 2],
    point: PxVec3,
    normal: PxVec3,
    separation: f32,
}

#[repr(C)]
struct Response {
    surface_velocity: PxVec3,
    blocks: bool,
    slides: bool,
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

/// Decides a contact of a belt, a one-way collider or a material with static friction.
extern "C" fn respond(rules: &Rules<'_>, probe: &Probe, answer: &mut MaybeUninit<Response>) {
    let colliders = probe.tags.map(tagged_collider);
    let poses = probe.body_poses.map(from_transform);
    let normal = from_vector(probe.normal);
    let [first, second] = [0, 1].map(|side| {
        let body = rules.rules.body(colliders[side]).and_then(|body| rules.bodies.get(body));
        body.map_or(Vec3::ZERO, |body| body.velocity_at(&poses[side], from_vector(probe.point)))
    });
    let response = rules.rules.respond(colliders, || {
        let approach = (first - second).dot(normal) * rules.dt;
        ContactProbe::new(poses.map(|pose| pose.rotation), normal, probe.separation, approach)
    });
    let surface_velocity = response.map_or(Vec3::ZERO, |response| response.surface_velocity);
    answer.write(Response {
        surface_velocity: to_vector(surface_velocity),
        blocks: response.is_some(),
        slides: response.is_some_and(|response| response.slides(first - second, normal)),
    });
}

/// Screens one point, which the probe gives with its own separation.
extern "C" fn drops(rules: &Rules<'_>, probe: &Probe) -> bool {
    let colliders = probe.tags.map(tagged_collider);
    let [Some(first), Some(second)] =
        colliders.map(|collider| rules.bodies.get(rules.rules.body(collider)?))
    else {
        return false;
    };
    let centers = [(first, 0), (second, 1)].map(|(body, side)| {
        from_transform(probe.body_poses[side]).transform_point(body.mass.center_of_mass)
    });
    let dynamic = [first, second].map(|body| body.actor.simulated().is_some());
    // PhysX puts its one point on either surface, by the kind of pair, so both are tried.
    let (point, normal) = (from_vector(probe.point), from_vector(probe.normal));
    let across = normal * probe.separation;
    [[point, point], [point - across, point + across]].into_iter().any(|points| {
        rules.rules.drops(colliders, &ScreenedPoint::new(points, normal, centers, dynamic))
    })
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
