//! What JavaScript gets in another form than Rust.
//!
//! The generator reads these files as it reads the facade. A function in `world.rs` is a method of
//! `World`, in place of any of the same name, and `this` is its receiver. One here is a function of
//! the module. One called `convert` replaces its type in every result. A struct without serde
//! crosses field by field, and its lists of numbers become typed arrays.

pub(crate) mod fixed_timestep;
pub(crate) mod shape;
pub(crate) mod soft_body;
pub(crate) mod step;
pub(crate) mod world;

/// The types of results, for the generated code.
pub(crate) mod records {
    pub(crate) use super::shape::ShapeGeometry;
    pub(crate) use super::soft_body::SoftVertices;
    pub(crate) use super::step::{MovedBodies, StepResult};
    pub(crate) use super::world::{DebugLines, RayHits};
}

/// The size of the module's memory, in bytes. It never shrinks; what is freed is used again.
pub(crate) fn memory_size() -> f64 {
    const PAGE: f64 = 65_536.0;
    std::arch::wasm32::memory_size::<0>() as f64 * PAGE
}
