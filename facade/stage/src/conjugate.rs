//! Conjugate gradients over Gauss-Seidel sweeps, which a tall stack needs to converge.
//!
//! A sweep hands a load on by about one body, so its error in a stack of `n` falls by `1/n²` a
//! sweep. The change `d` that a sweep makes to the impulses can be taken as a descent direction.
//! With `β = |d|² / |d_before|²`, the impulses go on by `β p` and the search direction becomes
//! `p = β p + d`; it starts anew when `β > 1`. The next sweep clamps what has left its bounds.
//!
//! This is the nonsmooth nonlinear conjugate gradient method of Silcowitz-Hansen, Niebe and Erleben.

use std::ops::{Add, Mul, Sub};

/// The search direction of one unknown.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Search<T> {
    /// Its value when the last sweep began.
    start: T,
    direction: T,
}

impl<T> Search<T>
where
    T: Copy + Default + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>,
{
    pub(crate) fn new(value: T) -> Self {
        Self { start: value, direction: T::default() }
    }

    /// What the last sweep changed.
    #[inline]
    pub(crate) fn change(&self, value: T) -> T {
        value - self.start
    }

    /// Takes a stride after a sweep, and returns it.
    #[inline]
    pub(crate) fn stride(&mut self, value: &mut T, beta: f32) -> T {
        let onward = self.direction * beta;
        self.direction = onward + self.change(*value);
        *value = *value + onward;
        self.start = *value;
        onward
    }
}

/// Gives each stride's `β`.
#[derive(Debug, Default)]
pub(crate) struct Pace {
    change: f32,
}

impl Pace {
    /// `change` is the squared norm of what the last sweep changed.
    pub(crate) fn next(&mut self, change: f32) -> f32 {
        let beta = change / std::mem::replace(&mut self.change, change);
        if beta <= 1.0 { beta } else { 0.0 }
    }
}
