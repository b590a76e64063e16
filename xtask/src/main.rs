//! Builds, tests and packages anyphys.

fn main() {}
