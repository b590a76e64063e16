//! Functions that give the same bits on every platform. The standard library's call the platform's
//! own, so `clippy.toml` forbids those in the library's crates.

use libm::Libm;

macro_rules! portable {
    ($($name:ident($($other:ident)?) -> $output:ty = $function:ident;)*) => {
        /// The standard library's methods of these names, from `libm`.
        #[expect(missing_docs, reason = "each is as its namesake")]
        pub trait Portable: Copy + std::ops::Mul<Output = Self> {
            $(fn $name(self $(, $other: Self)?) -> $output;)*

            #[inline]
            fn squared(self) -> Self {
                self * self
            }

            #[inline]
            fn cubed(self) -> Self {
                self * self * self
            }
        }

        impl Portable for f32 {
            $(#[inline]
            fn $name(self $(, $other: Self)?) -> $output {
                Libm::<Self>::$function(self $(, $other)?)
            })*
        }

        impl Portable for f64 {
            $(#[inline]
            fn $name(self $(, $other: Self)?) -> $output {
                Libm::<Self>::$function(self $(, $other)?)
            })*
        }
    };
}

portable! {
    portable_sin() -> Self = sin;
    portable_cos() -> Self = cos;
    portable_sin_cos() -> (Self, Self) = sincos;
    portable_tan() -> Self = tan;
    portable_asin() -> Self = asin;
    portable_acos() -> Self = acos;
    portable_atan() -> Self = atan;
    portable_atan2(other) -> Self = atan2;
    portable_exp() -> Self = exp;
    portable_exp_m1() -> Self = expm1;
    portable_powf(other) -> Self = pow;
    portable_cbrt() -> Self = cbrt;
    portable_hypot(other) -> Self = hypot;
}
