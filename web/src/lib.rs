//! The JavaScript API of anyphys.
