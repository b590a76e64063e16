//! What the backend knows about bodies and colliders, and how Jolt's ids lead back to them.

use anyphys_core::backend::{BodyOptions, BodySlot, ColliderSlot, ContactRules, Slot, SlotMap};
use anyphys_core::{BodyKind, CollisionFilter, MassProperties, Pose, Result};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::checkpoint::Journal;
use crate::raw::{Dynamics, Part, RawBody, RawShape, Traits};

/// All that is read from Jolt's worker threads during a step.
#[derive(Default)]
pub(crate) struct Tables {
    pub(crate) bodies: SlotMap<BodySlot, Body>,
    pub(crate) journal: Journal,
    pub(crate) rules: ContactRules,
    /// The filters of guests, by their user data. A guest is a Jolt body that is not one of
    /// `bodies`, such as a soft body; its user data must lack [`Tag::RIGID`].
    pub(crate) guest_filters: FxHashMap<u64, CollisionFilter>,
}

/// A rigid body.
pub(crate) struct Body {
    pub(crate) raw: RawBody,
    pub(crate) kind: BodyKind,
    pub(crate) makeup: Makeup,
}

/// What of a body can be edited, other than its motion.
#[derive(Clone, PartialEq)]
pub(crate) struct Makeup {
    pub(crate) mass: MassProperties,
    pub(crate) options: BodyOptions,
    /// In the order of the children of `shape`.
    pub(crate) colliders: Colliders,
    /// Its colliders as one shape, before the centre of mass is moved.
    pub(crate) shape: RawShape,
    pub(crate) traits: Traits,
}

impl Makeup {
    /// Whether the body's contacts need the contact listener.
    pub(crate) fn listens(&self) -> bool {
        Tag(self.traits.user_data).has(Tag::CUSTOM_MATERIAL | Tag::ONE_WAY | Tag::REPORTS_CONTACTS)
    }

    pub(crate) fn dynamics(&self) -> Dynamics {
        Dynamics::new(&self.mass, &self.options)
    }
}

pub(crate) type Colliders = SmallVec<[Collider; 1]>;

/// A collider's geometry. Its surface is in [`Tables::rules`].
#[derive(Clone, PartialEq)]
pub(crate) struct Collider {
    pub(crate) slot: ColliderSlot,
    pub(crate) shape: RawShape,
    pub(crate) pose: Pose,
}

/// A body's user data: its slot in bits 0 to 31, flags in 32 to 39, and above them the slot of its
/// first collider. With the flags, C++ handles plain bodies without asking Rust.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tag(pub(crate) u64);

/// What a tag says about its body.
#[repr(u32)]
enum BodyFlag {
    Rigid = 1,
    /// Its shape is a compound with one child for each collider.
    Compound = 2,
    /// Some collider may refuse a contact.
    Filtered = 4,
    /// The friction and restitution of the body do not describe all its contacts.
    CustomMaterial = 8,
    OneWay = 16,
    ReportsContacts = 32,
    /// Some collider has a screen for its contacts.
    Screened = 64,
    /// More than one collider is not a sensor.
    ManySolids = 128,
}

impl Tag {
    pub(crate) const RIGID: u64 = (BodyFlag::Rigid as u64) << 32;
    pub(crate) const COMPOUND: u64 = (BodyFlag::Compound as u64) << 32;
    pub(crate) const FILTERED: u64 = (BodyFlag::Filtered as u64) << 32;
    pub(crate) const CUSTOM_MATERIAL: u64 = (BodyFlag::CustomMaterial as u64) << 32;
    pub(crate) const ONE_WAY: u64 = (BodyFlag::OneWay as u64) << 32;
    pub(crate) const REPORTS_CONTACTS: u64 = (BodyFlag::ReportsContacts as u64) << 32;
    pub(crate) const SCREENED: u64 = (BodyFlag::Screened as u64) << 32;
    pub(crate) const MANY_SOLIDS: u64 = (BodyFlag::ManySolids as u64) << 32;

    pub(crate) fn new(body: BodySlot, flags: u64, first: Option<ColliderSlot>) -> Self {
        let first = first.map_or(ColliderSlot::COUNT, |collider| collider.0);
        Self(u64::from(body.0) | Self::RIGID | flags | (u64::from(first) << 40))
    }

    /// Whether it has any of `flags`.
    pub(crate) fn has(self, flags: u64) -> bool {
        self.0 & flags != 0
    }

    /// `None` for a guest.
    pub(crate) fn body(self) -> Option<BodySlot> {
        self.has(Self::RIGID).then_some(BodySlot(self.0 as u32))
    }
}

impl Tables {
    pub(crate) fn body(&self, slot: BodySlot) -> Result<&Body> {
        self.bodies.find(slot)
    }

    pub(crate) fn body_mut(&mut self, slot: BodySlot) -> Result<&mut Body> {
        self.journal.touch([slot]);
        self.bodies.find_mut(slot)
    }

    /// The collider that a body's user data and a sub shape id name.
    #[inline]
    pub(crate) fn collider_at(&self, part: &Part) -> Option<ColliderSlot> {
        let tag = Tag(part.user_data);
        let body = tag.body()?;
        if !tag.has(Tag::COMPOUND) {
            let first = (tag.0 >> 40) as u32;
            return (first < ColliderSlot::COUNT).then_some(ColliderSlot(first));
        }
        let colliders = &self.bodies.get(body)?.makeup.colliders;
        let index = part.sub_shape as usize & (colliders.len().next_power_of_two() - 1);
        Some(colliders.get(index)?.slot)
    }
}
