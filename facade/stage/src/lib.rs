//! The contact and joint stages of anyphys: geometry and fine solvers for what the engines get wrong.
//!
//! Games need nothing from this crate, and none of it is a stable API. The `World` decides which
//! bodies need it; [`Island`] steps them, and the screens keep false contacts from the engines.

#![forbid(unsafe_code)]
// A new kind of joint, shape or edit must be named in every `match` on its enum.
#![warn(clippy::wildcard_enum_match_arm)]
// For the same bits on every platform.
#![cfg_attr(not(test), warn(clippy::disallowed_methods, clippy::iter_over_hash_type))]

mod body;
mod cholesky;
mod conjugate;
mod convex;
mod impact;
mod island;
mod joints;
mod locks;
mod manifold;
mod memory;
mod neighbours;
mod pair;
mod piece;
mod polyhedron;
mod rows;
mod seam;
mod size;
mod statics;

pub use self::body::StageBody;
pub use self::island::{Island, Outcome, Progress, Side};
pub use self::joints::{JointKey, JointOutcome, StageJoint, is_too_dense};
pub use self::locks::LockScreen;
pub use self::memory::Memory;
pub use self::piece::{Crossing, Solid};
pub use self::seam::SeamScreen;
pub use self::size::Size;
