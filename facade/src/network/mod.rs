//! Sending what moves from a server to its clients, as deltas from a step that they have.

mod frame;
mod numbers;
mod receiver;
mod sender;

pub use self::receiver::DeltaReceiver;
pub use self::sender::DeltaSender;
