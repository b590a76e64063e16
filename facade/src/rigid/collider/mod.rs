//! Colliders: the shapes of a body, each with its own material and filter.

mod desc;
mod edit;
mod record;
mod setters;
mod view;

pub use self::desc::ColliderDesc;
pub use self::edit::ColliderEdit;
pub(super) use self::record::ShortUserData;
pub(crate) use self::record::{ColliderRecord, collider_slot, keep_nearest};
pub use self::view::{Collider, ColliderMut, ColliderView};
