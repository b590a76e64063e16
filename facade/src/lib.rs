//! Write a game's physics once and run it on Jolt, Rapier or PhysX.
