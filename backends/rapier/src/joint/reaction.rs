//! Turns the impulses that Rapier stores into a force and a torque.
//!
//! Those belong to rows that it has made orthogonal to each other, so the rows are built again.

use anyphys_core::Reaction;
use glam::{Mat3, Quat, Vec3};
use rapier3d::prelude::{ImpulseJoint, JointAxesMask, RigidBody};
use smallvec::SmallVec;

use super::Entry;
use super::build::bit;
use crate::Simulation;

/// A force and a torque at the second origin, which the first body gets and the second opposes.
#[derive(Clone, Copy)]
struct Row {
    force: Vec3,
    torque: Vec3,
    impulse: f32,
}

/// The reaction in the last of the solver's substeps, which is all that Rapier keeps.
pub(crate) fn of_last_substep(simulation: &Simulation, entry: &Entry) -> Reaction {
    let bodies = entry.spec.first.into_iter().chain([entry.spec.second]);
    let solves = bodies.filter_map(|body| Some(simulation.joint.bodies.get(body)?.solved));
    let dt = solves.max_by_key(|(step, _)| *step).map_or(0.0, |(_, dt)| dt);
    let mut sum = Reaction::default();
    if dt == 0.0 {
        return sum;
    }
    let rate = simulation.parameters.num_solver_iterations as f32 / dt;
    let parts = entry.parts.iter().filter_map(|&part| simulation.impulse_joints.get(part?));
    for row in parts.flat_map(|joint| rows(simulation, joint)) {
        sum.force -= row.force * (row.impulse * rate);
        sum.torque -= row.torque * (row.impulse * rate);
    }
    sum
}

fn rows(simulation: &Simulation, joint: &ImpulseJoint) -> SmallVec<[Row; 12]> {
    let handles = [joint.body1(), joint.body2()];
    let bodies = handles.map(|body| &simulation.bodies[body]);
    let data = &joint.data;
    let first = *bodies[0].position() * data.local_frame1;
    let second = *bodies[1].position() * data.local_frame2;
    let basis = Mat3::from_quat(first.rotation);
    let turn = first.rotation.inverse() * second.rotation;
    let turn: Quat = if turn.w < 0.0 { -turn } else { turn };

    let row = |index: usize, impulse: f32| {
        let coupled = (data.coupled_axes - data.locked_axes).contains(bit(index));
        let axis = match index {
            0..3 if coupled => (second.translation - first.translation).normalize_or_zero(),
            _ if coupled => basis.x_axis.cross(second.rotation * Vec3::X).normalize_or_zero(),
            3.. if data.locked_axes.contains(bit(index)) => {
                let unit = Vec3::AXES[index - 3];
                basis * (unit * turn.w + turn.xyz().cross(unit)) * 0.5
            }
            _ => basis.col(index % 3),
        };
        let (force, torque) = if index < 3 { (axis, Vec3::ZERO) } else { (Vec3::ZERO, axis) };
        Row { force, torque, impulse }
    };
    // In the solver's order.
    let each = |mask: JointAxesMask| {
        [3, 4, 5, 0, 1, 2].into_iter().filter(move |&i| mask.contains(bit(i)))
    };
    let mut rows: SmallVec<[Row; 12]> = SmallVec::new();
    rows.extend(each(data.locked_axes).map(|index| row(index, joint.impulses[index])));
    let locks = rows.len();
    let limits = each(data.limit_axes - data.locked_axes);
    rows.extend(limits.map(|index| row(index, data.limits[index].impulse)));
    // Rapier leaves the rows of a joint on a link as they are.
    if handles.iter().all(|&body| !is_link(simulation, body)) {
        orthogonalize(&mut rows, locks, bodies, second.translation);
    }
    let motors = each(data.motor_axes - data.locked_axes);
    rows.extend(motors.map(|index| row(index, data.motors[index].impulse)));
    rows
}

pub(crate) fn is_link(simulation: &Simulation, body: rapier3d::prelude::RigidBodyHandle) -> bool {
    simulation.multibody_joints.rigid_body_link(body).is_some()
}

/// Takes each of the first `locks` rows out of those after it.
fn orthogonalize(rows: &mut [Row], locks: usize, bodies: [&RigidBody; 2], point: Vec3) {
    let product = |one: &Row, other: &Row| -> f32 {
        let of_body = |body: &RigidBody| {
            let mass = body.mass_properties();
            let moment = |row: &Row| row.torque + (point - mass.world_com).cross(row.force);
            one.force.dot(mass.effective_inv_mass * other.force)
                + moment(one).dot(mass.effective_world_inv_inertia.mul_vec(moment(other)))
        };
        bodies.into_iter().filter(|body| body.is_dynamic()).map(of_body).sum()
    };
    for index in 0..locks {
        let lock = rows[index];
        let length = product(&lock, &lock);
        for row in rows[index + 1..].iter_mut().filter(|_| length > 0.0) {
            let share = product(row, &lock) / length;
            row.force -= lock.force * share;
            row.torque -= lock.torque * share;
        }
    }
}
