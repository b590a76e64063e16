//! Plays the same scenarios on Jolt, Rapier and PhysX and names every gap.
