//! What every function does at the boundary. All `unsafe` code of this crate is in here.

mod convert;
mod descriptor;
mod handle;
mod loan;
mod pointer;
mod status;

pub use self::convert::Enum;
pub(crate) use self::convert::{FromC, ReadC, Same, ToC, c_string, choices, from_c, to_c};
pub use self::descriptor::Descriptor;
pub(crate) use self::descriptor::descriptor;
pub(crate) use self::handle::{Table, handle};
pub(crate) use self::loan::{Permanent, end as end_loan, lend, lend_list, lend_text};
pub(crate) use self::pointer::Buffer;
pub use self::pointer::{Context, In, Out};
pub use self::status::{AnyphysStatus, anyphys_last_error};
pub(crate) use self::status::{Failure, Outcome, call_back, guard, refuse_in_callback};
