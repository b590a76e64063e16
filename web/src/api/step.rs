//! The result of a step.

use anyphys::{BodyId, Event, Quat, Step, StepStatistics, Vec3};

use crate::results::IdArray;

/// What one step did. It is a copy, so handlers of its events may change the world.
pub(crate) struct StepResult {
    /// What happened in the step and since the one before.
    pub(crate) events: Vec<Event>,
    /// The bodies that the step moved.
    pub(crate) moved: MovedBodies,
    /// The step in numbers.
    pub(crate) statistics: StepStatistics,
}

/// The bodies that were awake, and the kinematic ones with a velocity, in the order of their ids.
/// A body that was only teleported is not among them.
pub(crate) struct MovedBodies {
    /// Their ids.
    pub(crate) bodies: IdArray<BodyId>,
    /// Their user data.
    pub(crate) user_data: Vec<f64>,
    /// Three numbers for each: its origin in world space, in metres.
    pub(crate) positions: Vec<Vec3>,
    /// Four numbers for each: its rotation in world space, as xyzw.
    pub(crate) rotations: Vec<Quat>,
    /// Three numbers for each: the velocity of its centre of mass, in m/s.
    pub(crate) linear_velocities: Vec<Vec3>,
    /// Three numbers for each: its spin, in rad/s.
    pub(crate) angular_velocities: Vec<Vec3>,
    /// 1 for each that fell asleep, so that later steps leave it out, and 0 for the others.
    pub(crate) sleeping: Vec<u8>,
}

pub(crate) fn convert(step: &Step) -> StepResult {
    let moved = || step.moved().iter();
    StepResult {
        events: step.events().to_vec(),
        moved: MovedBodies {
            bodies: moved().map(|moved| Some(moved.body)).collect(),
            user_data: moved().map(|moved| moved.user_data as f64).collect(),
            positions: moved().map(|moved| moved.pose.position).collect(),
            rotations: moved().map(|moved| moved.pose.rotation).collect(),
            linear_velocities: moved().map(|moved| moved.linear_velocity).collect(),
            angular_velocities: moved().map(|moved| moved.angular_velocity).collect(),
            sleeping: moved().map(|moved| moved.sleeping.into()).collect(),
        },
        statistics: step.statistics(),
    }
}
