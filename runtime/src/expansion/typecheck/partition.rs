//! The two ends of the checks for `split_mut!`, which are otherwise a split's.

use super::dims::At;
use super::finish::Pending;
use crate::expansion::call::{Type, ty};
use crate::view::{ViewMut, exports::Partition};
use core::marker::PhantomData;

pub fn tensor_of<'a, X, S>(_: &'a ViewMut<'_, X, S>, _: Pending<PhantomData<X>>) -> &'a X {
    unreachable!("the checks are never run")
}

pub fn both<Left, Right>(_: Type<Left>, _: Type<Right>) -> Type<(Left, Right)> {
    ty()
}

pub fn partition<X, Parts, const AXIS: usize>(
    _: Type<At<AXIS>>,
    _: Type<Parts>,
) -> PhantomData<Partition<X, Parts, AXIS>> {
    PhantomData
}
