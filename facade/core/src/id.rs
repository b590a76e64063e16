//! Ids: plain numbers that name an object of one kind in one world.

use std::fmt::{self, Debug, Display};
use std::hash::Hash;
use std::num::NonZeroU64;

use serde::{Deserialize, Serialize};

use crate::{Error, IdProblem, Result};

// From the lowest bit: generation 16, index 22, world 11, kind 4. That is 53 bits, which a
// JavaScript number holds exactly, and ids of one kind and world sort by index.
const INDEX_SHIFT: u32 = 16;
const WORLD_SHIFT: u32 = 38;
const KIND_SHIFT: u32 = 49;

/// The fields of an id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IdParts {
    /// The tag of the world, below [`Self::WORLDS`].
    pub world: u16,
    /// The object's slot, below [`Self::INDICES`].
    pub index: u32,
    /// How many objects had the slot before.
    pub generation: u16,
}

impl IdParts {
    /// How many world tags there are.
    pub const WORLDS: u16 = 1 << (KIND_SHIFT - WORLD_SHIFT);
    /// How many objects of one kind a world can hold.
    pub const INDICES: u32 = 1 << (WORLD_SHIFT - INDEX_SHIFT);

    /// Whether two numbers are ids of the worlds with these tags, and otherwise the same.
    pub fn are_twins(bits: [u64; 2], tags: [u16; 2]) -> bool {
        let [first, second] = [0, 1].map(|side| bits[side] ^ u64::from(tags[side]) << WORLD_SHIFT);
        first == second
            && first >> KIND_SHIFT != 0
            && (first >> WORLD_SHIFT).is_multiple_of(Self::WORLDS.into())
    }
}

/// What all id types share.
pub trait Id: Copy + Eq + Ord + Hash + Debug + Into<u64> {
    /// The kind's name in errors.
    const KIND: &'static str;
    /// Whether a number is an id of this kind.
    #[inline]
    fn is_of_kind(bits: u64) -> bool {
        let own: u64 = Self::from_parts(IdParts { world: 0, index: 0, generation: 0 }).into();
        bits >> KIND_SHIFT == own >> KIND_SHIFT
    }
    /// Packs an id.
    fn from_parts(parts: IdParts) -> Self;
    /// Unpacks an id.
    #[inline]
    fn parts(self) -> IdParts {
        let bits: u64 = self.into();
        IdParts {
            world: (bits >> WORLD_SHIFT) as u16 % IdParts::WORLDS,
            index: (bits >> INDEX_SHIFT) as u32 % IdParts::INDICES,
            generation: bits as u16,
        }
    }
    /// The object's slot.
    #[inline]
    fn index(self) -> u32 {
        self.parts().index
    }
}

macro_rules! ids {
    ($($name:ident = $tag:literal, $kind:literal;)*) => {$(
        #[doc = concat!("Names one ", $kind, " of one world.")]
        ///
        /// As a number it is above zero and below 2^53. Once its object is removed, using it is an
        /// error, even after another object has taken that place.
        #[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(try_from = "u64", into = "u64")]
        pub struct $name(NonZeroU64);

        impl $name {
            /// The id as a number.
            #[inline]
            pub fn to_bits(self) -> u64 {
                self.0.get()
            }

            /// Takes back a number from [`to_bits`](Self::to_bits); refuses an id of another kind.
            #[inline]
            pub fn from_bits(bits: u64) -> Result<Self> {
                match NonZeroU64::new(bits) {
                    Some(nonzero) if bits >> KIND_SHIFT == $tag => Ok(Self(nonzero)),
                    _ => Err(Error::invalid_id($kind, bits, IdProblem::OtherKind)),
                }
            }
        }

        impl Id for $name {
            const KIND: &'static str = $kind;

            #[inline]
            fn from_parts(parts: IdParts) -> Self {
                const KIND_BITS: NonZeroU64 = NonZeroU64::new($tag << KIND_SHIFT).unwrap();
                let world = u64::from(parts.world % IdParts::WORLDS) << WORLD_SHIFT;
                let index = u64::from(parts.index % IdParts::INDICES) << INDEX_SHIFT;
                Self(KIND_BITS | world | index | u64::from(parts.generation))
            }
        }

        impl From<$name> for u64 {
            #[inline]
            fn from(id: $name) -> Self {
                id.to_bits()
            }
        }

        impl TryFrom<u64> for $name {
            type Error = Error;

            fn try_from(bits: u64) -> Result<Self> {
                Self::from_bits(bits)
            }
        }

        impl Debug for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                let IdParts { index, generation, .. } = self.parts();
                write!(formatter, "{}({index}v{generation})", stringify!($name))
            }
        }

        impl Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                Display::fmt(&self.0, formatter)
            }
        }
    )*};
}

ids! {
    BodyId = 1, "body";
    ColliderId = 2, "collider";
    JointId = 3, "joint";
    ArticulationId = 4, "articulation";
    CharacterId = 5, "character";
    VehicleId = 6, "vehicle";
    SoftBodyId = 7, "soft body";
    FieldId = 8, "field";
    WaterId = 9, "water";
    TerrainId = 10, "terrain";
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_id_fits_a_javascript_number_and_keeps_its_parts() {
        let parts =
            IdParts { world: IdParts::WORLDS - 1, index: IdParts::INDICES - 1, generation: !0 };
        let id = TerrainId::from_parts(parts);
        assert!(id.to_bits() < 1 << 53);
        assert_eq!(id.parts(), parts);
        assert_eq!(TerrainId::from_bits(id.to_bits()), Ok(id));
    }

    #[test]
    fn zero_and_other_kinds_are_refused() {
        let joint = JointId::from_parts(IdParts { world: 1, index: 0, generation: 0 });
        for bits in [0, u64::MAX, joint.to_bits()] {
            assert!(BodyId::from_bits(bits).is_err());
        }
    }
}
