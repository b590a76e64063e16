//! Queries: rays, shape casts, overlaps and closest points.

mod filter;
mod hit;
mod ray;
mod shape;

pub use self::filter::QueryFilter;
pub use self::hit::{Hit, Overlap};
