//! Which bodies an engine would get wrong in the coming substep.

use anyphys_core::internal::SharedSlotMap;
use anyphys_stage::Size;
use glam::Vec3;

use super::Substep;
use super::near::solid_colliders;
use super::nets::Nets;
use super::pace::{Need, Outlook, Pace};
use crate::backend::{Backend, BodyChange, BodyMotion, BodySlot};
use crate::joint::Handling;
use crate::rigid::RigidState;
use crate::rigid::{BodyRecord, body_slot};
use crate::store::SlotSet;
use crate::{AxisLocks, BodyId, BodyKind, Geometry, Pose, Result};

/// A limb that hits something faster than this, in m/s, opens its joints on an engine.
const LIMB_SPEED: f32 = 2.5;
/// A restitution below this makes no bounce whose timing anyone sees.
const LIVELY: f32 = 0.15;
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
    pub(super) round: bool,
    pub(super) bouncy: bool,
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

#[derive(Clone, Debug)]
pub(super) struct Watches {
    all: SharedSlotMap<BodySlot, Watch>,
    /// Changed dynamic bodies whose surroundings have not been surveyed since.
    pub(super) fresh: SlotSet,
    /// Dynamic bodies that may turn about some world axes and not about others.
    half_locked: SlotSet,
    /// The least mass and half thickness that a dynamic body has had, in kg and metres.
    pub(super) lightest: f32,
    pub(super) thinnest: f32,
    /// Whether a body that is not dynamic has had a mesh or a height field.
    has_triangles: bool,
    /// The bodies that are known to need no stage unless they have joints. It saves reading them.
    pub(super) calm: SlotSet,
    /// Those whose motion alone cannot show that: links, and bodies that gravity pulls extra hard.
    never_calm: SlotSet,
    /// The bodies that were found in an island too large for the stage since the last poll. It
    /// saves growing that island again for every seed and substep.
    pub(super) crowded: SlotSet,
    pub(super) nets: Nets,
    /// That of the substep for which `calm` holds.
    outlook: Outlook,
}

impl Default for Watches {
    fn default() -> Self {
        let (all, fresh, half_locked, calm, never_calm, crowded, nets, outlook) =
            Default::default();
        Self {
            all,
            fresh,
            half_locked,
            lightest: f32::MAX,
            thinnest: f32::MAX,
            has_triangles: false,
            calm,
            never_calm,
            crowded,
            nets,
            outlook,
        }
    }
}

impl Watches {
    #[inline]
    pub(super) fn get(&self, slot: BodySlot) -> Watch {
        self.all.get(slot).copied().unwrap_or_default()
    }

    /// Keeps a body on the stage for `seconds` of its time awake, with substeps cut into `parts`.
    pub(super) fn hold(&mut self, slot: BodySlot, seconds: f32, parts: u32) {
        if let Some(watch) = self.all.get_mut(slot) {
            watch.parts = watch.parts().max(parts).min(255) as u8;
            watch.hold = watch.hold.max(seconds);
            self.calm.set(slot.0, false);
        }
    }

    pub(super) fn release(&mut self, slot: BodySlot) {
        if let Some(watch) = self.all.get_mut(slot) {
            watch.hold = 0.0;
        }
    }

    /// Measures changed bodies anew.
    pub(super) fn renew(
        &mut self,
        state: &RigidState,
        changed: &SlotSet,
        backend: &mut dyn Backend,
    ) -> Result<()> {
        let record = |slot| state.bodies().at(slot).map(|(_, body)| body);
        let moves = |body: &&BodyRecord| body.enabled && body.kind != BodyKind::Fixed;
        for slot in changed.iter() {
            let body = record(slot);
            self.has_triangles |= body.is_some_and(|body| is_terrain(state, body));
            let body = body.filter(moves);
            let watch = body.map(|body| measure(state, body)).unwrap_or_default();
            if body.is_some() {
                self.all.insert(BodySlot(slot), watch);
            } else {
                self.all.remove(BodySlot(slot));
            }
            self.calm.set(slot, false);
            self.crowded.set(slot, false);
            let is_odd =
                |body: &BodyRecord| body.is_link() || body.options.gravity_scale.abs() > 1.0;
            self.never_calm.set(slot, body.is_some_and(is_odd));
            self.fresh.set(slot, watch.is_solid());
            let was_half_locked = self.half_locked.contains(slot);
            self.half_locked.set(slot, false);
            let Some(body) = body.filter(|body| body.kind == BodyKind::Dynamic) else { continue };
            if watch.is_solid() {
                self.lightest = self.lightest.min(body.mass.mass);
                self.thinnest = self.thinnest.min(watch.size.inner);
            }
            let locked = body.locks(state.desc()) & AxisLocks::ROTATION;
            self.half_locked.set(slot, matches!(locked.bits().count_ones(), 1 | 2));
            if was_half_locked || self.half_locked.contains(slot) {
                send_inertia(state, BodySlot(slot), body, backend)?;
            }
        }
        Ok(())
    }

    /// With one rotation locked, the locked axis wanders in the body's frame, and its inertia with it.
    pub(super) fn follow_locks(&self, state: &RigidState, backend: &mut dyn Backend) -> Result<()> {
        if self.half_locked.len() == 0 || state.desc().planar {
            return Ok(());
        }
        for slot in state.bodies().awake().iter().filter(|&slot| self.half_locked.contains(slot)) {
            if let Some((_, body)) = state.bodies().at(slot)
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
        let watch = self.all.get_mut(body_slot(id)).filter(|watch| watch.eligible)?;
        let held = watch.hold > 0.0;
        if held {
            watch.hold -= substep.dt;
        }
        let pace = Pace::new(&body.pose, body.linear_velocity, body.angular_velocity);
        let pull = substep.drive(body_slot(id), body).0.length();
        let is_engines = self.nets.contains(body_slot(id).0);
        let need = match if is_engines { Handling::Idle } else { substep.handling(id, body) } {
            Handling::Idle => {
                let gravity = substep.state.gravity_around(body_slot(id));
                pace.need(watch, &self.outlook.under(gravity, pull))
            }
            Handling::Engine => (pace.speed > LIMB_SPEED).then_some(Need::Contacts),
            Handling::Stage | Handling::StageAlone => Some(Need::Joints),
        };
        Some((need.max(held.then_some(Need::Contacts))?, pace.travel(watch, pull, substep.dt)))
    }

    /// Notes, from a body's motion in a substep, whether it will need the stage in the next if the
    /// game leaves it alone. Returns whether it is calm in this sense, and was so before.
    #[inline]
    pub(super) fn foresee(&mut self, motion: &BodyMotion) -> bool {
        let Some(watch) = self.all.get(motion.body) else { return false };
        let pace = Pace::new(&motion.pose, motion.linear_velocity, motion.angular_velocity);
        let is_calm = watch.is_solid()
            && !self.never_calm.contains(motion.body.0)
            && watch.hold <= 0.0
            && !motion.sleeping
            && pace.need(watch, &self.outlook).is_none();
        let was_calm = self.calm.contains(motion.body.0);
        self.calm.set(motion.body.0, is_calm);
        is_calm && was_calm
    }

    /// Forgets what was foreseen of a body.
    #[inline]
    pub(super) fn disturb(&mut self, slot: BodySlot) {
        self.calm.set(slot.0, false);
    }

    /// Forgets what was foreseen for a substep that is not the one to come.
    #[expect(clippy::disallowed_methods, reason = "the order does not matter")]
    pub(super) fn expect(&mut self, substep: Substep<'_>) {
        let outlook = Outlook::new(substep, self.has_triangles);
        if std::mem::replace(&mut self.outlook, outlook) != outlook {
            self.calm.clear();
        }
        substep.loads.keys().for_each(|slot| self.calm.set(slot.0, false));
    }
}

fn is_terrain(state: &RigidState, body: &BodyRecord) -> bool {
    let has_triangles = |shape: &crate::Shape| {
        matches!(shape.geometry(), Geometry::TriangleMesh(_) | Geometry::HeightField(_))
    };
    body.kind != BodyKind::Dynamic
        && solid_colliders(state, body).any(|(_, collider)| has_triangles(&collider.desc.shape))
}

fn measure(state: &RigidState, body: &BodyRecord) -> Watch {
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
    state: &RigidState,
    slot: BodySlot,
    body: &BodyRecord,
    backend: &mut dyn Backend,
) -> Result<()> {
    let mut mass = body.mass;
    mass.inertia = mass.inertia.under_locks(body.pose.rotation, body.locks(state.desc()));
    let (moments, heaviest) = (mass.inertia.moments, body.mass.inertia.moments.max_element());
    mass.inertia.moments = Vec3::select(moments.cmpgt(Vec3::ZERO), moments, Vec3::splat(heaviest));
    backend.update_body(slot, &BodyChange::Mass(mass))
}
