//! Rapier never sweeps one CCD body against another, so fast ones also get contacts as far ahead as
//! they move in a step. Slow ones do not: that mode drops contacts across small gaps.
//!
//! In `CCDSolver`.
//! Fails without it: `body/ccd_head_on`, with the corrections off.

use crate::Simulation;

impl Simulation {
    pub(crate) fn predict_fast_bodies(&mut self) {
        let fast = self.parameters.prediction_distance() / self.parameters.dt;
        for index in 0..self.activity.awake().len() {
            let entry = self.body_entries.get(self.activity.awake()[index]);
            let Some(handle) = entry.filter(|entry| entry.ccd).map(|entry| entry.handle) else {
                continue;
            };
            let is_fast = self.bodies[handle].linvel().length_squared() > fast * fast;
            let reach = if is_fast { self.parameters.max_linear_velocity() } else { 0.0 };
            if self.bodies[handle].soft_ccd_prediction() != reach {
                self.bodies[handle].set_soft_ccd_prediction(reach);
            }
            if is_fast {
                for index in 0..self.bodies[handle].colliders().len() {
                    self.refresh_bounds(self.bodies[handle].colliders()[index]);
                }
            }
        }
    }
}
