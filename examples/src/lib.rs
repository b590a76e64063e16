//! Examples of anyphys.
