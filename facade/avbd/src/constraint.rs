//! The augmented Lagrangian that every kind of constraint shares.
//!
//! A constraint with the value `C` and the compliance `c` pulls with `(ρ C + λ) / (1 + ρ c)`, and
//! that force is its next multiplier `λ`. The fixed point is `C = c λ` for any penalty `ρ`: Hooke's
//! law, and for `c = 0` a hard constraint.

/// Substeps a second, at least.
pub(crate) const SUBSTEP_RATE: f32 = 240.0;
/// Sweeps a substep.
pub(crate) const SWEEPS: f32 = 3.0;
/// An element's least penalty, in units of its reduced mass over the substep squared.
pub(crate) const LEAST_PENALTY: f32 = 4.0;
/// The same for a contact.
pub(crate) const CONTACT_PENALTY: f32 = 2.0;
/// The largest, in the same units, at which `f32` still resolves a vertex's inertia.
pub(crate) const MOST_PENALTY: f32 = 1e7;
/// A penalty grows with its multiplier, until it alone would bear that force at this strain.
pub(crate) const STRAIN: f32 = 0.005;
/// The same for a contact, as a depth in metres.
pub(crate) const CONTACT_DEPTH: f32 = 0.001;
/// The share of an old error that a substep removes. More would turn it into speed.
pub(crate) const CORRECTION: f32 = 0.05;
/// The share of a multiplier that a substep passes on, so that conflicting ones stay bounded.
pub(crate) const MEMORY: f32 = 0.99;
/// The share of a penalty that a substep passes on.
pub(crate) const PENALTY_MEMORY: f32 = 0.99;
pub(crate) const GUESS: f32 = -1.0;
pub(crate) const DUAL: f32 = 1.0;

/// When the constraints are evaluated.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pass {
    /// Before a substep's first sweep: the multipliers stay.
    First,
    /// Between two sweeps.
    Between,
    /// After the last sweep: only the multipliers matter.
    Last,
}
