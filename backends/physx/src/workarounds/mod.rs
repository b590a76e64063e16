//! What mends faults of PhysX, one file for each. More are in `cpp/workarounds`.

pub(crate) mod leaking_locks;
mod unlisted_sleepers;
