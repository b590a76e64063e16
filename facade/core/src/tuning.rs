//! Solver settings that belong to one engine. The other engines ignore them.

use serde::{Deserialize, Serialize};

use crate::validate::{self, Validate};
use crate::{Result, setters};

/// Jolt's solver settings. `None` takes the backend's own choice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct JoltTuning {
    /// Velocity iterations a step, from 2 to 255.
    pub velocity_iterations: Option<u32>,
    /// Position iterations a step, from 0 to 255.
    pub position_iterations: Option<u32>,
    /// Whether a step starts from the impulses of the one before.
    pub warm_start: Option<bool>,
}

impl JoltTuning {
    setters! {
        velocity_iterations: (some u32),
        position_iterations: (some u32),
        warm_start: (some bool),
    }
}

/// Rapier's solver settings. `None` takes the backend's own choice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct RapierTuning {
    /// Solver iterations a step, each a small time step of its own, from 1 to 255.
    pub solver_iterations: Option<u32>,
    /// Gauss-Seidel sweeps in each of those, from 1 to 255.
    pub internal_iterations: Option<u32>,
    /// Whether a step starts from the impulses of the one before.
    pub warm_start: Option<bool>,
}

impl RapierTuning {
    setters! {
        solver_iterations: (some u32),
        internal_iterations: (some u32),
        warm_start: (some bool),
    }
}

/// One of PhysX's two solvers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum PhysXSolver {
    /// Temporal Gauss-Seidel, which holds tall stacks.
    #[default]
    Tgs,
    /// Projected Gauss-Seidel: a little faster, and softer.
    Pgs,
}

/// PhysX's solver settings. `None` takes the backend's own choice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct PhysXTuning {
    /// The solver. Default: TGS.
    pub solver: PhysXSolver,
    /// Position iterations a step, from 1 to 255.
    pub position_iterations: Option<u32>,
    /// Velocity iterations a step, from 0 to 255.
    pub velocity_iterations: Option<u32>,
}

impl PhysXTuning {
    setters! {
        solver: PhysXSolver,
        position_iterations: (some u32),
        velocity_iterations: (some u32),
    }
}

fn iterations(name: &str, count: Option<u32>, fewest: u32) -> Result<()> {
    count.map_or(Ok(()), |count| validate::in_range(name, count, fewest..=255).map(drop))
}

impl Validate for JoltTuning {
    fn validated(self) -> Result<Self> {
        // Jolt's friction works from the normal impulse of the iteration before.
        iterations("jolt.velocity_iterations", self.velocity_iterations, 2)?;
        iterations("jolt.position_iterations", self.position_iterations, 0)?;
        Ok(self)
    }
}

impl Validate for RapierTuning {
    fn validated(self) -> Result<Self> {
        iterations("rapier.solver_iterations", self.solver_iterations, 1)?;
        iterations("rapier.internal_iterations", self.internal_iterations, 1)?;
        Ok(self)
    }
}

impl Validate for PhysXTuning {
    fn validated(self) -> Result<Self> {
        iterations("physx.position_iterations", self.position_iterations, 1)?;
        iterations("physx.velocity_iterations", self.velocity_iterations, 0)?;
        Ok(self)
    }
}
