//! Builder methods for descriptors.

/// Writes a builder method for each named public field of a descriptor.
///
/// `field: Type` takes the type itself, `field: (into Type)` whatever converts to it,
/// `field: (some Type)` fills an `Option`, `field: (vector)` and `field: (some vector)` take any
/// three floats, and `field: (quaternion)` any four.
#[doc(hidden)]
#[macro_export]
macro_rules! setters {
    ($($field:ident: $form:tt),* $(,)?) => { $($crate::setters!(@form $field $form);)* };
    (@form $field:ident (vector)) => {
        $crate::setters!(@method $field, impl Into<[f32; 3]>, $field.into().into());
    };
    (@form $field:ident (some vector)) => {
        $crate::setters!(@method $field, impl Into<[f32; 3]>, Some($field.into().into()));
    };
    (@form $field:ident (quaternion)) => {
        $crate::setters!(@method $field, impl Into<[f32; 4]>, Quat::from_array($field.into()));
    };
    (@form $field:ident (some $type:ty)) => {
        $crate::setters!(@method $field, $type, Some($field));
    };
    (@form $field:ident (into $type:ty)) => {
        $crate::setters!(@method $field, impl Into<$type>, $field.into());
    };
    (@form $field:ident $type:ty) => { $crate::setters!(@method $field, $type, $field); };
    (@method $field:ident, $type:ty, $value:expr) => {
        #[doc = concat!("Sets [`", stringify!($field), "`](#structfield.", stringify!($field), ").")]
        #[must_use]
        pub fn $field(mut self, $field: $type) -> Self {
            self.$field = $value;
            self
        }
    };
}
