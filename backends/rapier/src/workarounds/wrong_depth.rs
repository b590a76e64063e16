//! Parry's `EPA::closest_points` can stop early or give up where faces are nearly aligned. Queries
//! between two shapes need the same mend, so core has it.
//!
//! Fails without it: `query/overlap_of_aligned_shapes`.

pub(crate) use anyphys_core::internal::convex_contact as contact;
