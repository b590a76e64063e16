//! Finds the C++ source of Jolt and PhysX for the build scripts of anyphys.
