//! The Jolt backend of anyphys.
