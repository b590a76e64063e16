//! Containers for a world's state.

mod arena;
mod bounds_tree;
mod pair_index;
mod regions;
mod slot_set;

pub(crate) use self::arena::{Arena, IdOrder};
pub(crate) use self::bounds_tree::BoundsTree;
pub(crate) use self::pair_index::{ColliderPair, PairIndex};
pub(crate) use self::regions::Regions;
pub(crate) use self::slot_set::SlotSet;
