//! The PhysX backend of anyphys.
