//! The traits that an engine implements, for those who write or wrap a backend.
//!
//! [`World::with_backend`](crate::World::with_backend) runs a world on one.

pub use anyphys_core::backend::*;
use anyphys_core::validate::Validate;

use crate::rigid::Dispatch;
use crate::{Engine, Result, WorldDesc};

/// The backend of an engine that is compiled in, for wrapping in another.
pub fn create(engine: Engine, desc: &WorldDesc) -> Result<Box<dyn Backend>> {
    Dispatch::new(engine, &desc.clone().validated()?).map(Dispatch::into_boxed)
}
