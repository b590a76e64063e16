//! Bevy
