//! Which bodies an engine would get wrong in the coming substep.

use anyphys_core::internal::Id;
use anyphys_stage::Size;
use glam::Vec3;

use super::Substep;
use super::near::solid_colliders;
use crate::backend::{Backend, BodyChange, BodySlot};
use crate::body::{BodyRecord, Owner, body_slot};
use crate::joint::Handling;
use crate::store::SlotSet;
use crate::world::State;
use crate::{AxisLocks, BodyId, BodyKind, Geometry, Pose, Result};

/// A body is fast when it moves by more than this share of its half thickness in a substep. Below
/// that, an engine finds its contacts before its middle has crossed a surface.
pub(super) const FAST: f32 = 0.5;
/// Nor may a body of any size move further than this, in metres: an engine lets it sink in as far
/// before it sees the contact, and each then throws it out in a way of its own.
pub(super) const DEEPEST: f32 = 0.15;
/// A restitution below this makes no bounce whose timing anyone sees.
const LIVELY: f32 = 0.15;
/// A body twirls when its rim is faster than this, in m/s, about an axis within 10° of gravity.
const TWIRL_SPEED: f32 = 1.0;
const TWIRL_COSINE: f32 = 0.985;
/// A body drops when it is faster than this, in m/s, within 25° of gravity.
const DROP_SPEED: f32 = 1.5;
const DROP_COSINE: f32 = 0.9;
/// Beyond this distance from the origin, in metres, rounding eats much of a slow body's travel.
const FAR: f32 = 1000.0;
/// A limb that hits something faster than this, in m/s, opens its joints on an engine.
const LIMB_SPEED: f32 = 2.5;
/// The most convex pieces of a body that the stage takes.
const MOST_PIECES: usize = 64;

/// What is known of one body that moves.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Watch {
    pub(super) size: Size,
    /// For how much longer it stays on the stage while awake, in seconds.
    hold: f32,
    /// Into how many parts the stage then cuts a substep.
    parts: u8,
    /// It has a cylinder or a cone, which rolls true on no engine.
    round: bool,
    bouncy: bool,
    /// It is dynamic, and has neither a mesh nor too many pieces.
    pub(super) eligible: bool,
}

impl Watch {
    /// Whether the stage can take it, and it has something to touch with.
    pub(super) fn is_solid(&self) -> bool {
        self.eligible && self.size.inner > 0.0
    }

    /// Into how many parts the stage must cut a substep for it.
    pub(super) fn parts(&self) -> u32 {
        if self.hold > 0.0 { self.parts.into() } else { 1 }
    }
}

/// Why a body goes on the stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Need {
    /// Only if it comes near a contact.
    Contacts,
    /// Even alone, to keep what rounding would take from its travel.
    Precision,
    /// Even alone, for its joints.
    Joints,
}

#[derive(Clone, Debug)]
pub(super) struct Watches {
    all: Vec<Watch>,
    /// Changed dynamic bodies whose surroundings have not been surveyed since.
    pub(super) fresh: SlotSet,
    /// Dynamic bodies that may turn about some world axes and not about others.
    half_locked: SlotSet,
    /// The least mass and half thickness that a dynamic body has had, in kg and metres.
    pub(super) lightest: f32,
    pub(super) thinnest: f32,
    /// Whether a body that is not dynamic has had a mesh or a height field.
    has_triangles: bool,
}

impl Default for Watches {
    fn default() -> Self {
        let (all, fresh, half_locked) = Default::default();
        Self {
            all,
            fresh,
            half_locked,
            lightest: f32::MAX,
            thinnest: f32::MAX,
            has_triangles: false,
        }
    }
}

impl Watches {
    #[inline]
    pub(super) fn get(&self, slot: BodySlot) -> Watch {
        self.all.get(slot.0 as usize).copied().unwrap_or_default()
    }

    /// Keeps a body on the stage for `seconds` of its time awake, with substeps cut into `parts`.
    pub(super) fn hold(&mut self, slot: BodySlot, seconds: f32, parts: u32) {
        if let Some(watch) = self.all.get_mut(slot.0 as usize) {
            watch.parts = watch.parts().max(parts).min(255) as u8;
            watch.hold = watch.hold.max(seconds);
        }
    }

    pub(super) fn release(&mut self, slot: BodySlot) {
        if let Some(watch) = self.all.get_mut(slot.0 as usize) {
            watch.hold = 0.0;
        }
    }

    /// Measures changed bodies anew.
    pub(super) fn renew(
        &mut self,
        state: &State,
        changed: &SlotSet,
        backend: &mut dyn Backend,
    ) -> Result<()> {
        for slot in changed.iter() {
            let body = state.bodies.records.at(slot).map(|(_, body)| body);
            self.has_triangles |= body.is_some_and(|body| is_terrain(state, body));
            let body = body.filter(|body| body.enabled && body.kind != BodyKind::Fixed);
            let watch = body.map(|body| measure(state, body)).unwrap_or_default();
            if body.is_some() && self.all.len() <= slot as usize {
                self.all.resize(slot as usize + 1, Watch::default());
            }
            if let Some(kept) = self.all.get_mut(slot as usize) {
                *kept = watch;
            }
            self.fresh.set(slot, watch.is_solid());
            let was_half_locked = self.half_locked.contains(slot);
            self.half_locked.set(slot, false);
            let Some(body) = body.filter(|body| body.kind == BodyKind::Dynamic) else { continue };
            if watch.is_solid() {
                self.lightest = self.lightest.min(body.mass.mass);
                self.thinnest = self.thinnest.min(watch.size.inner);
            }
            let locked = body.locks(&state.desc) & AxisLocks::ROTATION;
            self.half_locked.set(slot, matches!(locked.bits().count_ones(), 1 | 2));
            if was_half_locked || self.half_locked.contains(slot) {
                send_inertia(state, BodySlot(slot), body, backend)?;
            }
        }
        Ok(())
    }

    /// With one rotation locked, the locked axis wanders in the body's frame, and its inertia with it.
    pub(super) fn follow_locks(&self, state: &State, backend: &mut dyn Backend) -> Result<()> {
        if self.half_locked.len() == 0 || state.desc.planar {
            return Ok(());
        }
        for slot in state.bodies.awake().iter().filter(|&slot| self.half_locked.contains(slot)) {
            if let Some((_, body)) = state.bodies.records.at(slot)
                && (body.options.locks & AxisLocks::ROTATION).bits().count_ones() == 1
                && body.angular_velocity.length_squared() > 1e-3
            {
                send_inertia(state, BodySlot(slot), body, backend)?;
            }
        }
        Ok(())
    }

    /// Whether an awake dynamic body needs the stage, and how far its surface will move, in metres.
    #[inline]
    pub(super) fn need(
        &mut self,
        substep: Substep<'_>,
        id: BodyId,
        body: &BodyRecord,
    ) -> Option<(Need, f32)> {
        let watch = self.all.get_mut(id.index() as usize).filter(|watch| watch.eligible)?;
        let (desc, dt, size) = (&substep.state.desc, substep.dt, watch.size);
        let (speed, spin) = (body.linear_velocity.length(), body.angular_velocity.length());
        let pull = substep.drive(body_slot(id), body).0.length();
        // A fall counts twice: what sags by much of itself in a substep cannot even rest on an engine.
        let travel = (speed + spin * size.arm + 2.0 * pull * dt) * dt;
        let handling = handling(substep.state, id, body);
        if handling >= Handling::Stage {
            watch.hold -= dt;
            return Some((Need::Joints, travel));
        }
        let distance = body.pose.position.abs().max_element();
        if distance > FAR && speed > 1e-3 && speed * dt < 64.0 * distance * f32::EPSILON {
            return Some((Need::Precision, travel));
        }
        let held = watch.hold > 0.0;
        if held {
            watch.hold -= dt;
        }
        if handling == Handling::Engine {
            return (held || speed > LIMB_SPEED).then_some((Need::Contacts, travel));
        }
        let needs = held
            || travel > (FAST * size.inner).min(DEEPEST)
            || watch.round
            || self.has_triangles
                && speed > DROP_SPEED
                && drops(body.linear_velocity / speed, desc.gravity)
            || watch.bouncy && speed + pull * dt > 0.5 * desc.bounce_threshold
            || spin * size.arm > TWIRL_SPEED && twirls(body.angular_velocity / spin, desc.gravity);
        (needs && size.inner > 0.0).then_some((Need::Contacts, travel))
    }
}

/// The most that a dynamic body's joints need the stage.
#[inline]
pub(super) fn handling(state: &State, id: BodyId, body: &BodyRecord) -> Handling {
    let own = match state.joints.records.is_empty() {
        true => Handling::Idle,
        false => state.joints.handling(id),
    };
    match body.owner {
        Owner::Articulation(id) => own.max(state.articulations.records[id].handling()),
        _ => own,
    }
}

fn is_terrain(state: &State, body: &BodyRecord) -> bool {
    let has_triangles = |shape: &crate::Shape| {
        matches!(shape.geometry(), Geometry::TriangleMesh(_) | Geometry::HeightField(_))
    };
    body.kind != BodyKind::Dynamic
        && solid_colliders(state, body).any(|(_, collider)| has_triangles(&collider.desc.shape))
}

/// An engine solves the triangles under a landing body one after another, and so it skids.
fn drops(direction: Vec3, gravity: Vec3) -> bool {
    direction.dot(gravity.normalize_or_zero()) > DROP_COSINE
}

/// The engines give a patch one friction against sliding and another against twisting, where a real
/// one shares a single budget between the two.
fn twirls(axis: Vec3, gravity: Vec3) -> bool {
    axis.dot(gravity.normalize_or_zero()).abs() > TWIRL_COSINE
}

fn measure(state: &State, body: &BodyRecord) -> Watch {
    let descs = || solid_colliders(state, body).map(|(_, collider)| &collider.desc);
    let centered = Pose::from(-body.mass.center_of_mass);
    let mut size = Size::of(descs().map(|desc| (centered * desc.local_pose(), &desc.shape)));
    if size.outer == 0.0 {
        // The radius of gyration, by which a turn still counts as motion.
        size.outer = (body.mass.inertia.moments.max_element() / body.mass.mass).sqrt();
    }
    let pieces = || descs().flat_map(|desc| desc.shape.parts()).map(|(_, shape)| shape);
    let is_round = |shape: &crate::Shape| {
        matches!(shape.geometry(), Geometry::Cylinder { .. } | Geometry::Cone { .. })
    };
    Watch {
        size,
        round: pieces().any(is_round),
        bouncy: descs().any(|desc| desc.material.restitution >= LIVELY),
        eligible: body.kind == BodyKind::Dynamic
            && pieces().count() <= MOST_PIECES
            && pieces().all(crate::Shape::is_convex),
        ..Watch::default()
    }
}

/// Gives the engine an inertia whose principal axes include the locked ones, so that masking those,
/// as the engines do, is right.
fn send_inertia(
    state: &State,
    slot: BodySlot,
    body: &BodyRecord,
    backend: &mut dyn Backend,
) -> Result<()> {
    let mut mass = body.mass;
    mass.inertia = mass.inertia.under_locks(body.pose.rotation, body.locks(&state.desc));
    let (moments, heaviest) = (mass.inertia.moments, body.mass.inertia.moments.max_element());
    mass.inertia.moments = Vec3::select(moments.cmpgt(Vec3::ZERO), moments, Vec3::splat(heaviest));
    backend.update_body(slot, &BodyChange::Mass(mass))
}
