//! The augmented Lagrangian that every kind of constraint shares.
//!
//! A constraint with the value `C` and the compliance `c` pulls with `(ρ C + λ) / (1 + ρ c)`, and
//! that force is its next multiplier `λ`. The fixed point is `C = c λ` for any penalty `ρ`: Hooke's
//! law, and for `c = 0` a hard constraint.
//!
//! Penalties are given in units of the constraint's reduced mass over the substep squared, so that
//! they suit any mesh. A large one slows the sweeps, which shows as added inertia: so each starts
//! small, and grows with the force that it bears.

/// Substeps a second, at least.
pub(crate) const SUBSTEP_RATE: f32 = 360.0;
/// Substeps a second for each rad/s at which gas makes a skin swing.
pub(crate) const GAS_RATE: f32 = 4.0;
/// Sweeps a substep.
pub(crate) const SWEEPS: u32 = 3;
/// How far a sweep moves a vertex, in times the way to where its forces balance. Going past that
/// makes up for the neighbours that have yet to move.
pub(crate) const OVER_RELAXATION: f32 = 1.15;

/// The least penalty of a spring.
pub(crate) const SPRING_PENALTY: f32 = 1.0;
/// The penalty of a hinge.
pub(crate) const HINGE_PENALTY: f32 = 2.0;
/// The least penalty of a cell, of which some twenty meet at a vertex.
pub(crate) const CELL_PENALTY: f32 = 0.5;
/// The least penalty of a contact.
pub(crate) const CONTACT_PENALTY: f32 = 2.0;
/// The penalty of a spring in a chain, which is solved exactly.
pub(crate) const CHAIN_PENALTY: f32 = 1e6;
/// The least penalty of an attachment, in units of the rigid body's mass.
pub(crate) const ATTACHED_SHARE: f32 = 0.1;

/// A penalty grows with its multiplier, until it alone would bear that force at this strain.
pub(crate) const STRAIN: f32 = 0.003;
/// The same for a contact, as a depth in metres.
pub(crate) const CONTACT_DEPTH: f32 = 0.001;
/// The most that a penalty grows over its least. With more, a swinging cloth gains energy.
pub(crate) const GROWTH: f32 = 8.0;
/// The same for a cell. With more, a jelly whose edges are slack shakes itself apart.
pub(crate) const CELL_GROWTH: f32 = 4.0;
/// The share of a penalty that a substep passes on. Each new growth adds some energy.
pub(crate) const PENALTY_MEMORY: f32 = 0.999;
/// The same for a spring. Inertia that a jerk has added would carry a cloth on upward.
pub(crate) const SPRING_MEMORY: f32 = 0.9;

/// The share of an old error that a substep removes. All of it would turn into speed.
pub(crate) const CORRECTION: f32 = 0.1;
/// The same for a chain.
pub(crate) const CHAIN_CORRECTION: f32 = 0.2;
/// The share of a hard constraint's multiplier that a substep drops. With less than `CORRECTION`,
/// the multipliers integrate their own lag, and long waves grow.
pub(crate) const LEAK: f32 = 0.13;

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
