//! Ids, and what hits and events are about.

use anyphys::{
    ArticulationId, BodyId, CharacterId, ColliderId, FieldId, JointId, Participant, SoftBodyId,
    Target, TerrainId, VehicleId, WaterId,
};

use crate::boundary::{FromC, Outcome, ToC, to_c};

/// Names one body of one world. Once that is removed, using its id is an error.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysBodyId {
    /// The id as a number below 2^53; 0 is none.
    pub bits: u64,
}

/// Names one collider of one world. Once that is removed, using its id is an error.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysColliderId {
    /// The id as a number below 2^53; 0 is none.
    pub bits: u64,
}

/// Names one joint of one world. Once that is removed, using its id is an error.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysJointId {
    /// The id as a number below 2^53; 0 is none.
    pub bits: u64,
}

/// Names one articulation of one world. Once that is removed, using its id is an error.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysArticulationId {
    /// The id as a number below 2^53; 0 is none.
    pub bits: u64,
}

/// Names one character of one world. Once that is removed, using its id is an error.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysCharacterId {
    /// The id as a number below 2^53; 0 is none.
    pub bits: u64,
}

/// Names one vehicle of one world. Once that is removed, using its id is an error.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysVehicleId {
    /// The id as a number below 2^53; 0 is none.
    pub bits: u64,
}

/// Names one soft body of one world. Once that is removed, using its id is an error.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysSoftBodyId {
    /// The id as a number below 2^53; 0 is none.
    pub bits: u64,
}

/// Names one field of one world. Once that is removed, using its id is an error.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysFieldId {
    /// The id as a number below 2^53; 0 is none.
    pub bits: u64,
}

/// Names one volume of water of one world. Once that is removed, using its id is an error.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysWaterId {
    /// The id as a number below 2^53; 0 is none.
    pub bits: u64,
}

/// Names one terrain of one world. Once that is removed, using its id is an error.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysTerrainId {
    /// The id as a number below 2^53; 0 is none.
    pub bits: u64,
}

macro_rules! ids {
    ($($rust:ident: $c:ident,)+) => {$(
        impl $c {
            pub(crate) fn id(self) -> Outcome<$rust> {
                Ok($rust::from_bits(self.bits)?)
            }
        }

        impl FromC<$c> for $rust {
            fn from_c(value: &$c, _: &str) -> Outcome<Self> {
                value.id()
            }
        }

        impl FromC<$c> for Option<$rust> {
            fn from_c(value: &$c, _: &str) -> Outcome<Self> {
                (value.bits != 0).then(|| value.id()).transpose()
            }
        }

        impl ToC<$c> for $rust {
            fn to_c(&self) -> $c {
                $c { bits: self.to_bits() }
            }
        }

        impl ToC<$c> for Option<$rust> {
            fn to_c(&self) -> $c {
                $c { bits: self.map_or(0, $rust::to_bits) }
            }
        }
    )+};
}

ids! {
    BodyId: AnyphysBodyId,
    ColliderId: AnyphysColliderId,
    JointId: AnyphysJointId,
    ArticulationId: AnyphysArticulationId,
    CharacterId: AnyphysCharacterId,
    VehicleId: AnyphysVehicleId,
    SoftBodyId: AnyphysSoftBodyId,
    FieldId: AnyphysFieldId,
    WaterId: AnyphysWaterId,
    TerrainId: AnyphysTerrainId,
}

/// The thing that a hit or an event is about. The ids that do not apply are zero.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysTarget {
    /// The rigid body, if it is one.
    pub body: AnyphysBodyId,
    /// That body's collider.
    pub collider: AnyphysColliderId,
    /// The character, if it is one.
    pub character: AnyphysCharacterId,
    /// The soft body, if it is one.
    pub soft_body: AnyphysSoftBodyId,
}

to_c! {
    Option<Target> => AnyphysTarget {}
    other |target| {
        body: target.and_then(Target::body).to_c(),
        collider: target.and_then(Target::collider).to_c(),
        character: target.and_then(Target::character).to_c(),
        soft_body: target.and_then(Target::soft_body).to_c(),
    }
}

impl ToC<AnyphysTarget> for Target {
    fn to_c(&self) -> AnyphysTarget {
        Some(*self).to_c()
    }
}

/// A target with its user data, which stays meaningful after the target is removed.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysParticipant {
    /// What it is.
    pub target: AnyphysTarget,
    /// The user data of the body, character or soft body.
    pub user_data: u64,
    /// The user data of the collider; 0 for a character or a soft body.
    pub collider_user_data: u64,
}

to_c! {
    Participant => AnyphysParticipant
    { target, user_data, collider_user_data }
}
