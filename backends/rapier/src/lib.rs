//! The Rapier backend of anyphys.
