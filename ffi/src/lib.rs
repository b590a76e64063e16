//! The C ABI of anyphys. `docs/c.md` is its guide, and `include/anyphys.h` its reference.
//!
//! Each function checks and converts its arguments, makes one call of the facade, and converts the
//! answer. `cargo xtask header` writes the header from this source.
//!
//! There [`In<T>`] is `const T *`, [`Out<T>`] is `T *`, [`Enum<T>`] is `T` and [`Context`]
//! is `void *`; a pointer to an array is one to its first number.

#[macro_use(macro_rules_derive)]
extern crate macro_rules_attribute;

mod animation;
mod articulation;
mod body;
mod boundary;
mod character;
mod collider;
mod debug;
mod event;
mod field;
mod gltf;
mod id;
mod joint;
mod library;
mod math;
mod network;
mod query;
mod ragdoll;
mod shape;
mod soft_body;
mod state;
mod terrain;
mod vehicle;
mod water;
mod world;

pub use self::animation::*;
pub use self::articulation::*;
pub use self::body::*;
pub use self::boundary::{
    AnyphysStatus, Context, Descriptor, Enum, In, Out, Padded, anyphys_end_loans,
    anyphys_last_error, anyphys_status_name,
};
pub use self::character::*;
pub use self::collider::*;
pub use self::debug::*;
pub use self::event::*;
pub use self::field::*;
pub use self::gltf::*;
pub use self::id::*;
pub use self::joint::*;
pub use self::library::*;
pub use self::math::*;
pub use self::network::*;
pub use self::query::*;
pub use self::ragdoll::*;
pub use self::shape::*;
pub use self::soft_body::*;
pub use self::state::*;
pub use self::terrain::*;
pub use self::vehicle::*;
pub use self::water::*;
pub use self::world::*;
