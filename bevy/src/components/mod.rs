//! What a game puts on its entities. Each may be added, changed or removed at any time.

/// Declares components that the plugin follows. The summary tick lets it pass over unchanged tables.
macro_rules! components {
    ($($item:item)*) => {$(
        #[derive(Component, Reflect, Clone, Debug, PartialEq)]
        #[component(summary_tick)]
        #[reflect(Component, Clone, Debug, PartialEq)]
        $item
    )*};
}

mod actors;
mod body;
mod collider;
mod from_desc;
mod joint;

pub use self::actors::*;
pub use self::body::*;
pub use self::collider::*;
pub(crate) use self::from_desc::{BakedScale, insert_body};
pub use self::joint::Joint;
