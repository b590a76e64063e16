//! A soft-body solver for any anyphys engine, by Augmented Vertex Block Descent.
//!
//! Games use it through the `anyphys` crate, as `SoftSolver::Shared`. Its own items serve that
//! crate alone, and may change in any release.
//!
//! A step is cut into substeps of implicit Euler. In each, every vertex solves a 3 by 3 system for
//! its own position, colour by colour, and between these sweeps every constraint updates its
//! multiplier and its penalty. Both carry over from step to step, so that a rope holds a load
//! without a stiffness that the sweeps could not converge on.
//!
//! Springs are evaluated inside the sweep, four vertices at a time. Hinges, cells, gas and contacts
//! are evaluated once before it, and leave each vertex a force and a Hessian large enough for all
//! of an element's vertices to move at once. A dynamic rigid body is one more block, of 6 by 6.
//!
//! Vertex Block Descent is by Chen, Liu, Yang and Yuksel (arXiv 2403.06321).

#![forbid(unsafe_code)]
// A new kind of joint, shape or edit must be named in every `match` on its enum.
#![warn(clippy::wildcard_enum_match_arm)]
// For the same bits on every platform.
#![cfg_attr(not(test), warn(clippy::disallowed_methods, clippy::iter_over_hash_type))]

mod body;
mod chains;
mod constraint;
mod contact;
mod elements;
mod host;
mod lanes;
mod layout;
mod rigid;
mod rigid_contacts;
mod soft_contacts;
mod solver;
mod springs;
mod step;

pub use self::host::{Host, HostBody, HostCollider, Reaction};
pub use self::solver::Solver;
