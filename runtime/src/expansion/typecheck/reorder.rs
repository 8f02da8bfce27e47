//! The type of a view with `axes` or `to`. The order itself is worked out as for `permute!`.

use super::axis::Own;
use super::chain::{Checked, Yields};
use super::describe::{Desc, Describe};
use crate::expansion::call::{Type, ty};
use crate::tensor::OfRank;
use core::marker::PhantomData;

pub fn described<X: OfRank<RANK> + Describe<RANK, Checked, D>, D, const RANK: usize>(_: Type<X>) -> Type<D> {
    ty()
}

#[diagnostic::on_unimplemented(
    message = "the view has {RANK} axes, but `axes` lists {LISTED}",
    label = "list each of its {RANK} axes once; they are counted after the cut, in which an index drops its axis"
)]
pub trait ListsEach<const LISTED: usize, const RANK: usize, Next> {}

#[diagnostic::do_not_recommend]
impl<const RANK: usize> ListsEach<RANK, RANK, Checked> for Checked {}

// Never applies, but the compiler would commit to a lone impl.
#[diagnostic::do_not_recommend]
impl ListsEach<0, 0, ()> for Checked {}

pub fn listed<const LISTED: usize, Ok: ListsEach<LISTED, RANK, Next>, Next, Kind, T, Names, S, const RANK: usize>(
    _: Type<Desc<Kind, T, Names, Own<RANK>, S>>,
    _: Type<Ok>,
) -> Type<Next> {
    ty()
}

/// Ends the chain with the order and the tensor type.
pub fn reordered<O, Y, Ok: Yields<(O, Y), Both>, Both>(_: Type<O>, _: Type<Y>, _: Type<Ok>) -> PhantomData<Both> {
    PhantomData
}
