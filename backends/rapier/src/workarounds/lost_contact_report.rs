//! Rapier notes a changed collider's pairs by their places, and loses one that moves when another pair
//! ends. With every pair noted, none is lost.
//!
//! In `NarrowPhase::handle_user_changes_on_colliders`.
//! Fails without it: `a_collider_begins_to_report_in_the_step_in_which_another_pair_ends`.

use crate::Simulation;

impl Simulation {
    pub(crate) fn review_reporting_pairs(&mut self) {
        if std::mem::take(&mut self.reports_changed) {
            for pair in self.narrow_phase.contact_pairs() {
                _ = self.colliders.get_mut(pair.collider1);
            }
        }
    }
}
