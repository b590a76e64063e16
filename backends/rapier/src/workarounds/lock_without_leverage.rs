//! Joints between bodies with exactly one locked rotation.
//!
//! Such bodies can turn until an angular lock of the joint lies along their locked axis. Rapier
//! closes a lock's whole error in one substep, which then takes any speed. So before each step a
//! lock is told to close only as much as its leverage allows.
//!
//! In `JointConstraintHelper::lock_angular`.
//! Fails without it: `joint/across_a_locked_rotation`, with the corrections off.

use anyphys_core::backend::{Constraint, ConstraintKind, Travel};
use anyphys_core::internal::Portable;
use glam::Vec3;
use rapier3d::prelude::GenericJoint;

use crate::Simulation;
use crate::joint::build::{bit, empty};
use crate::joint::{Entry, soft_limits};

/// The sine of the angle to the locked axis below which a lock has no direction, and is left out.
const LEAST_LEVERAGE: f32 = 0.02;

/// The axis of the one locked rotation of a constraint's bodies.
pub(crate) fn locked_axis(constraint: &Constraint) -> Option<Vec3> {
    let locks = constraint.body_locks >> 3 & 0b111;
    (constraint.kind == ConstraintKind::Axes && locks.count_ones() == 1)
        .then(|| Vec3::AXES[locks.trailing_zeros() as usize])
}

/// For the next step, the lock of each of the three rotations that has one.
pub(crate) fn locks(
    simulation: &Simulation,
    entry: &Entry,
    dt: f32,
) -> Option<[Option<GenericJoint>; 3]> {
    let locked = locked_axis(&entry.spec.constraint)?;
    let [first, second] = soft_limits::frames(simulation, entry)?;
    let turn = first.rotation.inverse() * second.rotation;
    let spins = entry.bodies.map(|body| simulation.bodies[body].angvel().length());
    let sweep = spins[0].max(spins[1]) * dt;
    let substep = dt / simulation.parameters.num_solver_iterations as f32;

    Some([0, 1, 2].map(|index| {
        if entry.spec.constraint.axes[3 + index].travel != Travel::Locked {
            return None;
        }
        let unit = Vec3::AXES[index];
        let row = first.rotation * (unit * turn.w + turn.xyz().cross(unit));
        let leverage = row.reject_from_normalized(locked).length();
        let mut joint = empty(&entry.spec.frames);
        if leverage > LEAST_LEVERAGE {
            joint.locked_axes = bit(3 + index);
        }
        // A spring as stiff as Rapier's, with this damping, closes `share` of its error a substep.
        let share = (leverage - sweep).clamp(1e-3, 1.0).squared();
        let phase = joint.softness.angular_frequency() * substep;
        joint.softness.damping_ratio += 0.5 * phase * (share.recip() - 1.0);
        Some(joint)
    }))
}
