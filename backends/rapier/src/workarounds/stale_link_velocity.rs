//! Rapier leaves a link with the velocity of the substep before the last, so it is worked out from the
//! joint speeds.
//!
//! In `Multibody::update_velocities`.
//! Fails without it: `joint/articulation_free_base`, with the corrections off.

use anyphys_core::backend::StepOutput;

use crate::Simulation;

pub(crate) fn measure_links(simulation: &mut Simulation, output: &mut StepOutput) {
    let joints = &simulation.multibody_joints;
    if joints.multibodies().next().is_none() {
        return;
    }
    for motion in output.moved.iter_mut().filter(|motion| !motion.sleeping) {
        let body = simulation.body_entries.get(motion.body);
        let Some(link) = body.and_then(|body| joints.rigid_body_link(body.handle)) else {
            continue;
        };
        let Some(multibody) = joints.get_multibody(link.multibody) else { continue };
        let (jacobian, speeds) =
            (multibody.body_jacobian(link.id), multibody.generalized_velocity());
        let part = |row: usize| {
            jacobian.row(row).iter().zip(speeds.iter()).map(|(rate, speed)| rate * speed).sum()
        };
        motion.linear_velocity = [0, 1, 2].map(part).into();
        motion.angular_velocity = [3, 4, 5].map(part).into();
    }
}
