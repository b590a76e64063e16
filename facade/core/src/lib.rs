//! Values, ids, errors, capabilities and backend traits of anyphys.
