//! What mends faults of Rapier and parry, one file for each.

mod ball_over_an_edge;
mod ccd_between_ccd_bodies;
pub(crate) mod crowded_floor;
pub(crate) mod forgotten_impulses;
pub(crate) mod link_overflow;
pub(crate) mod lock_without_leverage;
mod lost_contact_report;
pub(crate) mod mesh_on_height_field;
mod quarantined_kinematic_body;
pub(crate) mod ray_between_triangles;
pub(crate) mod stale_link_velocity;
mod stale_query_bounds;
pub(crate) mod wide_solver_order;
mod woken_sleepers;
pub(crate) mod wrong_depth;
