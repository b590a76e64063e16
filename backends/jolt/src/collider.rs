//! Colliders. Jolt has one shape, material and layer for each body, so a body's colliders become
//! the children of one compound, and flags in its user data say when a step must ask about them.

use anyphys_core::backend::{
    BodySlot, ColliderBackend, ColliderChange, ColliderSlot, ColliderSpec, ContactRules,
    SharedScreen, Slot,
};
use anyphys_core::{BodyKind, CollisionFilter, CombineRule, MassProperties, Pose, Result};
use glam::Vec3;

use crate::body::check_pose;
use crate::edits::Edit;
use crate::raw::{Layer, RawShape, Traits};
use crate::tables::{Collider, Tag};
use crate::{JoltBackend, joint, shape};

impl Collider {
    pub(crate) fn new(spec: &ColliderSpec) -> Result<Self> {
        check_pose(&spec.pose)?;
        Ok(Self { slot: spec.slot, shape: shape::cooked(&spec.shape)?, pose: spec.pose })
    }
}

/// A body's colliders as one shape.
pub(crate) fn joined(colliders: &[Collider]) -> Result<RawShape> {
    match colliders {
        [] => RawShape::empty(),
        [only] if only.pose == Pose::IDENTITY => Ok(only.shape.clone()),
        _ => RawShape::compound(colliders.iter().map(|collider| (&collider.shape, collider.pose))),
    }
}

/// `shape` as a body carries it: Jolt takes the centre of mass from there.
pub(crate) fn balanced(
    shape: &RawShape,
    kind: BodyKind,
    mass: &MassProperties,
) -> Result<RawShape> {
    match kind {
        BodyKind::Fixed => Ok(shape.clone()),
        BodyKind::Kinematic | BodyKind::Dynamic => shape.with_center_of_mass(mass.center_of_mass),
    }
}

/// What Jolt must know about a body whose colliders are in `rules`.
pub(crate) fn traits(
    rules: &ContactRules,
    body: BodySlot,
    kind: BodyKind,
    colliders: &[Collider],
) -> Traits {
    let flag = |flag: u64, on: bool| if on { flag } else { 0 };
    let mut flags =
        flag(Tag::COMPOUND, colliders.len() > 1) | flag(Tag::FILTERED, rules.ignores_any(body));
    flags |= flag(Tag::SCREENED, colliders.iter().any(|it| rules.is_screened(it.slot)));
    let mut shared = None;
    for surface in colliders.iter().filter_map(|collider| rules.surface(collider.slot)) {
        if surface.sensor {
            flags |= Tag::FILTERED;
            continue;
        }
        flags |= flag(Tag::MANY_SOLIDS, shared.is_some());
        let material = &surface.material;
        let values = (material.friction, material.restitution);
        let plain = *shared.get_or_insert(values) == values
            && material.friction_combine == CombineRule::Average
            && material.restitution_combine == CombineRule::Average
            && material.static_friction.is_none()
            && surface.surface_velocity == Vec3::ZERO;
        flags |= flag(Tag::FILTERED, surface.filter != CollisionFilter::default())
            | flag(Tag::CUSTOM_MATERIAL, !plain)
            | flag(Tag::ONE_WAY, surface.one_way.is_some())
            | flag(Tag::REPORTS_CONTACTS, surface.report_contacts);
    }
    let layer = match (shared, kind) {
        (None, _) => Layer::Intangible,
        (Some(_), BodyKind::Fixed) => Layer::Fixed,
        (Some(_), _) => Layer::Moving,
    };
    let (friction, restitution) = shared.unwrap_or_default();
    let tag = Tag::new(body, flags, colliders.first().map(|collider| collider.slot));
    Traits { user_data: tag.0, layer, friction, restitution }
}

impl JoltBackend {
    pub(crate) fn check_collider_is_free(&self, slot: ColliderSlot) -> Result<()> {
        slot.check_free(self.tables.rules.body(slot).is_some())
    }

    /// Tells Jolt after a body's colliders, their surfaces or its ignored pairs changed.
    pub(crate) fn refresh_traits(&mut self, slot: BodySlot) {
        self.tables.journal.touch([slot]);
        let Some(body) = self.tables.bodies.get_mut(slot) else { return };
        // Queries tell a body with a solid collider by its layer, so that cannot wait.
        if self.open.contains(slot) && body.makeup.traits.layer != Layer::Intangible {
            return;
        }
        let traits = traits(&self.tables.rules, slot, body.kind, &body.makeup.colliders);
        self.listeners -= u32::from(body.makeup.listens());
        body.makeup.traits = traits;
        self.listeners += u32::from(body.makeup.listens());
        self.system.set_traits(&mut body.raw, &traits);
    }

    /// Gives a body a shape and a centre of mass. A failure changes nothing.
    pub(crate) fn reshape(
        &mut self,
        slot: BodySlot,
        shape: RawShape,
        mass: MassProperties,
    ) -> Result<()> {
        let body = self.tables.body_mut(slot)?;
        let moved = self.system.set_shape(&body.raw, &balanced(&shape, body.kind, &mass)?);
        (body.makeup.shape, body.makeup.mass) = (shape, mass);
        if body.makeup.options.ccd {
            self.system.set_dynamics(&body.raw, &body.makeup.dynamics());
        }
        if moved != Vec3::ZERO {
            joint::rebuild_on(self, slot);
        }
        Ok(())
    }

    fn owner(&self, collider: ColliderSlot) -> Result<BodySlot> {
        self.tables.rules.body(collider).ok_or_else(|| collider.vacant())
    }
}

impl ColliderBackend for JoltBackend {
    fn create_collider(&mut self, body: BodySlot, spec: &ColliderSpec) -> Result<()> {
        self.check_collider_is_free(spec.slot)?;
        let collider = Collider::new(spec)?;
        self.edit_colliders(body, Edit::Add(collider))?;
        self.tables.rules.set_collider(spec.slot, body, spec.surface);
        self.refresh_traits(body);
        Ok(())
    }

    fn remove_collider(&mut self, slot: ColliderSlot) -> Result<()> {
        let body = self.owner(slot)?;
        self.edit_colliders(body, Edit::Remove(slot))?;
        self.tables.rules.remove_collider(slot);
        self.refresh_traits(body);
        Ok(())
    }

    fn update_collider(&mut self, slot: ColliderSlot, change: &ColliderChange) -> Result<()> {
        let body = self.owner(slot)?;
        match change {
            ColliderChange::Shape(shape, pose) => {
                check_pose(pose)?;
                let changed = Collider { slot, shape: shape::cooked(shape)?, pose: *pose };
                self.edit_colliders(body, Edit::Replace(changed))?;
                self.refresh_traits(body);
                Ok(())
            }
            ColliderChange::Surface(surface) => {
                self.tables.rules.set_collider(slot, body, *surface);
                self.refresh_traits(body);
                Ok(())
            }
            other => Err(crate::unknown(other)),
        }
    }

    fn set_screen(&mut self, slot: ColliderSlot, screen: Option<SharedScreen>) -> Result<()> {
        let body = self.owner(slot)?;
        let screened = screen.is_some();
        self.tables.rules.set_screen(slot, screen);
        // A level of one body may have thousands of colliders, and only the first changes its flag.
        if screened != Tag(self.tables.body(body)?.makeup.traits.user_data).has(Tag::SCREENED) {
            self.refresh_traits(body);
        }
        Ok(())
    }
}
