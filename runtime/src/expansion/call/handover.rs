//! Reborrowing a destination that is a `&mut`, and moving one that is a view.
//! All but `reborrow` and `pass` serve a probe, which finds the type and never runs.

use super::ty::{Type, ty};

/// Keeps the variable of a `&mut` usable after the call.
#[inline(always)]
pub const fn reborrow<X: ?Sized>(out: &mut X) -> &mut X {
    out
}

/// Reborrows `out` if `X` is already known to be a `&mut`.
#[inline(always)]
pub const fn pass<X>(_: Type<X>, out: X) -> X {
    out
}

/// Ends a probe.
pub const fn probed<X>(_: X) -> ! {
    panic!("a probe never runs")
}

/// Stands for a value of a type.
pub const fn any<X>(_: Type<X>) -> X {
    panic!("a probe never runs")
}

/// Stands for the value behind a reference.
pub const fn like<X>(_: &X) -> X {
    any(ty())
}

/// Tells the next element of an array what is expected of it, and coerces to any other reference.
pub const fn expecting_a_borrow<'a, X: ?Sized>() -> &'a &'a mut X {
    any(ty())
}

/// Stands for a call that is not `const`.
pub const fn returned<X>(_: &impl FnOnce() -> X) -> X {
    any(ty())
}

impl<'a, X: ?Sized> Type<&'a mut X> {
    /// The type to which a probe coerces a place. Method lookup tries this
    /// before [`Unchanged`], so a type that is not yet inferred becomes a `&mut`.
    pub fn __tc_coerced(self) -> &'a X {
        any(ty())
    }
}

/// A place that is no `&mut` keeps its type.
pub trait Unchanged<X> {
    fn __tc_coerced(&self) -> X {
        any(ty())
    }
}

impl<X> Unchanged<X> for Type<X> {}
