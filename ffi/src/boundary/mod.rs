//! What every function does at the boundary. All `unsafe` code of this crate is in here.

mod convert;
mod descriptor;
mod handle;
mod loan;
mod padding;
mod pointer;
mod status;

pub use self::convert::Enum;
pub(crate) use self::convert::{FromC, ReadC, Same, ToC, c_string, choices, from_c, to_c};
pub use self::descriptor::Descriptor;
pub(crate) use self::descriptor::descriptor;
pub(crate) use self::handle::{Table, handle};
pub use self::loan::anyphys_end_loans;
pub(crate) use self::loan::{Permanent, lend, lend_list, lend_text};
pub use self::padding::Padded;
pub(crate) use self::padding::{Gaps, List, padded, with_whole};
pub(crate) use self::pointer::Buffer;
pub use self::pointer::{Context, In, Out};
pub use self::status::{AnyphysStatus, anyphys_last_error, anyphys_status_name};
pub(crate) use self::status::{Failure, Outcome, call_back, guard, refuse_in_callback};
