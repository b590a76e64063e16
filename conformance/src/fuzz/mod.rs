//! Seeded random calls against a world.
