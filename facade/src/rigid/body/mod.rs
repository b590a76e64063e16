//! Rigid bodies.

mod crowd;
mod desc;
mod edit;
mod gravity;
mod ignored;
mod lifecycle;
mod mass;
mod motion;
mod record;
mod setters;
mod store;
mod view;
mod wake;

pub use self::desc::BodyDesc;
pub use self::edit::BodyEdit;
pub(crate) use self::ignored::IgnoredPairs;
pub(crate) use self::record::{BodyRecord, Owner, body_slot, limit_length};
pub(crate) use self::store::{Bodies, KinematicTarget, Load};
pub use self::view::{Body, BodyMut, BodyView};

pub use self::motion::BodyState;
pub(crate) use self::wake::RESTING_GAP;
