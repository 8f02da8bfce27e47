//! The end of the chain of checks, which yields the type of the call.

use super::axis::Own;
use super::describe::Desc;
use super::dims::{At, Len};
use super::{Checked, Type, ty};
use crate::call::{Call, Join, Pair, Split};

/// Gives the type that `checks` would return, without calling it.
#[inline(always)]
pub const fn infer<F: FnOnce() -> Type<X>, X>(_checks: &F) -> Type<X> {
    ty()
}

pub fn pair<Left, Right>(_: Type<Left>, _: Type<Right>) -> Type<Pair<Left, Right>> {
    ty()
}

pub fn joining<const AXIS: usize, const N: usize>(_: Type<At<AXIS>>, _: Type<Len<N>>) -> Type<Join<AXIS, N>> {
    ty()
}

pub fn splitting<const AXIS: usize, const N: usize>(_: Type<At<AXIS>>, _: Type<Len<N>>) -> Type<Split<AXIS, N>> {
    ty()
}

#[diagnostic::on_unimplemented(
    message = "the elements have type `{T}`, which is not `Copy`",
    label = "elements are copied bit for bit; derive or require `Copy`, or use references as elements"
)]
pub trait CopyElements<T, Next> {}

#[diagnostic::do_not_recommend]
impl<T: Copy> CopyElements<T, Checked> for Checked {}

// The compiler commits to a lone impl before it looks at its bounds, which
// would infer `Next`. This one, which never applies, makes it look first.
#[diagnostic::do_not_recommend]
impl<T: Never> CopyElements<T, ()> for Checked {}

pub trait Never {}

pub trait Yields<X, Yielded> {}

impl<X> Yields<X, X> for Checked {}

/// `Value` is the result of the by-value form, or `()`.
pub fn plan<Ok, Next, C, Op, Value, Kind, T, Names, S, NewNames, NewDims, const FROM: usize, const TO: usize>(
    _: Type<Op>,
    _operand: Type<Desc<Kind, T, Names, Own<FROM>, S>>,
    _result: Type<Desc<Kind, T, NewNames, Own<TO>, NewDims>>,
    _: Type<Value>,
    _: Type<Ok>,
) -> Type<(C, Value)>
where
    Ok: CopyElements<T, Next>,
    Next: Yields<Call<Op, T, FROM, TO>, C>,
{
    ty()
}
