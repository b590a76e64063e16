//! The C ABI of anyphys.
