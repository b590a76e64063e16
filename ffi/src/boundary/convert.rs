//! Conversions between the facade's types and their twins in C.

use std::collections::BTreeSet;
use std::ffi::{CString, c_char};
use std::marker::PhantomData;
use std::sync::{Mutex, PoisonError};

use anyphys::Error;

use super::{Failure, In, Outcome};

/// Is made from the `C` that the caller gave as the argument `name`.
pub(crate) trait FromC<C>: Sized {
    fn from_c(value: &C, name: &str) -> Outcome<Self>;
}

/// [`FromC`] as a method.
pub(crate) trait ReadC: Sized {
    fn read<T: FromC<Self>>(&self, name: &str) -> Outcome<T> {
        T::from_c(self, name)
    }
}

impl<C> ReadC for C {}

/// Is handed to the caller as a `C`.
pub(crate) trait ToC<C> {
    fn to_c(&self) -> C;
}

/// A value that is in its C form already.
pub(crate) struct Same<C>(pub(crate) C);

impl<C: Copy> ToC<C> for Same<C> {
    fn to_c(&self) -> C {
        self.0
    }
}

impl<C, T: ToC<C> + ?Sized> ToC<C> for &T {
    fn to_c(&self) -> C {
        T::to_c(self)
    }
}

impl<C, T: ToC<C>, const N: usize> ToC<[C; N]> for [T; N] {
    fn to_c(&self) -> [C; N] {
        self.each_ref().map(T::to_c)
    }
}

impl<C, T: FromC<C> + Copy + Default, const N: usize> FromC<[C; N]> for [T; N] {
    fn from_c(values: &[C; N], name: &str) -> Outcome<Self> {
        let mut read = [T::default(); N];
        for (index, (place, value)) in read.iter_mut().zip(values).enumerate() {
            *place =
                value.read("").map_err(|failure| failure.within(format!("{name}[{index}]")))?;
        }
        Ok(read)
    }
}

macro_rules! unchanged {
    ($($name:ty),*) => {$(
        impl FromC<$name> for $name {
            fn from_c(value: &Self, _: &str) -> Outcome<Self> {
                Ok(*value)
            }
        }

        impl ToC<$name> for $name {
            fn to_c(&self) -> Self {
                *self
            }
        }
    )*};
}

unchanged!(bool, u8, i32, u32, u64, usize, f32, f64);

/// `text`, with a space for any zero that would end it early.
pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', " ")).unwrap_or_default()
}

impl ToC<In<c_char>> for CString {
    fn to_c(&self) -> In<c_char> {
        In::at_text(self)
    }
}

/// One of the facade's fixed texts, as a C string that lasts as long as the process.
fn static_text(text: &str) -> In<c_char> {
    static TEXTS: Mutex<BTreeSet<CString>> = Mutex::new(BTreeSet::new());
    let text = c_string(text);
    let mut texts = TEXTS.lock().unwrap_or_else(PoisonError::into_inner);
    texts.insert(text.clone());
    texts.get(&text).map_or(In::NULL, |kept| In::at_text(kept))
}

impl ToC<In<c_char>> for str {
    fn to_c(&self) -> In<c_char> {
        static_text(self)
    }
}

/// A value of the C enum `T`, which as far as Rust knows is any integer.
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub struct Enum<T>(pub(crate) u32, PhantomData<T>);

impl<T> Enum<T> {
    /// For a value that the facade has and C lacks, which the check of coverage reports.
    pub(crate) const UNKNOWN: Self = Self::new(u32::MAX);

    pub(crate) const fn new(number: u32) -> Self {
        Self(number, PhantomData)
    }

    pub(crate) fn refuse(self, name: &str) -> Failure {
        let kind = std::any::type_name::<T>().rsplit("::").next().unwrap_or_default();
        Error::invalid(name, self.0, format_args!("a value of `{kind}`")).into()
    }
}

/// Pairs the values of a C enum with Rust's, by their names or one by one.
macro_rules! choices {
    ($rust:ident, $c:ident: $($variant:ident),+ $(,)?) => {
        $crate::boundary::choices!($rust, $c { $($variant = $rust::$variant),+ });
    };
    ($rust:ty, $c:ident { $($variant:ident = $value:expr),+ $(,)? }) => {
        impl $crate::boundary::FromC<$crate::Enum<$c>> for $rust {
            fn from_c(value: &$crate::Enum<$c>, name: &str) -> $crate::boundary::Outcome<Self> {
                $(if value.0 == $c::$variant as u32 {
                    return Ok($value);
                })+
                Err(value.refuse(name))
            }
        }

        impl $crate::boundary::ToC<$crate::Enum<$c>> for $rust {
            fn to_c(&self) -> $crate::Enum<$c> {
                let pairs = [$(($value, $c::$variant)),+];
                let pair = pairs.iter().find(|(value, _)| value == self);
                pair.map_or($crate::Enum::UNKNOWN, |pair| $crate::Enum::new(pair.1 as u32))
            }
        }
    };
}
pub(crate) use choices;

/// Converts a struct to C, field by field.
///
/// `optional` fields have a flag, and hold the given value where Rust has none. `lists` are lent.
/// `other` fields are worked out from the Rust value.
macro_rules! to_c {
    ($rust:ty => $c:ident { $($field:ident),* $(,)? }
        $(optional { $($optional:ident if $flag:ident else $absent:expr),+ $(,)? })?
        $(lists { $($list:ident * $count:ident),+ $(,)? })?
        $(other |$source:pat_param| { $($other:ident: $value:expr),+ $(,)? })?
    ) => {
        impl $crate::boundary::ToC<$c> for $rust {
            fn to_c(&self) -> $c {
                $(let $source = self;)?
                $c {
                    $($field: $crate::boundary::ToC::to_c(&self.$field),)*
                    $($(
                        $flag: self.$optional.is_some(),
                        $optional: match &self.$optional {
                            Some(value) => $crate::boundary::ToC::to_c(value),
                            None => $absent,
                        },
                    )+)?
                    $($(
                        $list: $crate::boundary::lend_list(&self.$list),
                        $count: self.$list.len(),
                    )+)?
                    $($($other: $value,)+)?
                }
            }
        }
    };
}
pub(crate) use to_c;

/// Converts a struct from C, field by field, into the value that `$start` makes.
macro_rules! from_c {
    ($c:ident => $rust:ty, |$source:pat_param| $start:expr, { $($field:ident),* $(,)? }
        $(optional { $($optional:ident if $flag:ident),+ $(,)? })?
        $(lists { $($list:ident * $count:ident),+ $(,)? })?
        $(descriptors { $($sized:ident * $sized_count:ident),+ $(,)? })?
    ) => {
        impl $crate::boundary::FromC<$c> for $rust {
            fn from_c(value: &$c, name: &str) -> $crate::boundary::Outcome<Self> {
                let read = || -> $crate::boundary::Outcome<Self> {
                    let $source = value;
                    let mut read: Self = $start;
                    $(read.$field =
                        $crate::boundary::FromC::from_c(&value.$field, stringify!($field))?;)*
                    $($(read.$optional = match value.$flag {
                        true => Some($crate::boundary::FromC::from_c(
                            &value.$optional,
                            stringify!($optional),
                        )?),
                        false => None,
                    };)+)?
                    $($(read.$list = value.$list.list(value.$count, stringify!($list))?;)+)?
                    $($(read.$sized =
                        value.$sized.descriptors(value.$sized_count, stringify!($sized))?;)+)?
                    Ok(read)
                };
                read().map_err(|failure| failure.within(name))
            }
        }
    };
}
pub(crate) use from_c;
