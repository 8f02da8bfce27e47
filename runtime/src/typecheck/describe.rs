//! Taking a tensor or an array apart into a description, and building one again.

use super::axis::Own;
use super::dims::Dims;
use super::{Checked, Type, ty};
use crate::axes::Unnamed;
use crate::call::Found;
use crate::tensor::*;
use core::marker::PhantomData;

pub struct Desc<Kind, T, Names, R, S>(PhantomData<(Kind, T, Names, R, S)>);

pub enum TensorKind {}
pub enum ArrayKind {}

pub trait Holds<X> {}

impl<X, Slot, R> Holds<X> for Found<X, Slot, R> {}

pub trait Describe<const RANK: usize, Next, D> {}

pub trait Build<D, X> {}

macro_rules! define {
    ($Tensor:ident, $rank:literal, [$($LEN:ident),+], $Array:ty) => {
        define!([T, $(const $LEN: usize,)+ Names], $rank, $Tensor<T, $($LEN,)+ Names>,
            Desc<TensorKind, T, Names, Own<$rank>, Dims<$($LEN),+>>);
        define!([T, $(const $LEN: usize),+], $rank, $Array,
            Desc<ArrayKind, T, Unnamed, Own<$rank>, Dims<$($LEN),+>>);
    };
    ([$($generics:tt)+], $rank:literal, $X:ty, $Desc:ty) => {
        impl<$($generics)+> Describe<$rank, Checked, $Desc> for $X {}
        impl<$($generics)+> Build<$Desc, $X> for Checked {}
    };
}
for_each_rank!(define);

pub fn build<Ok: Build<D, X>, D, X>(_: Type<D>, _: Type<Ok>) -> Type<X> {
    ty()
}

pub fn with_dims<Kind, T, Names, R, Old, New>(
    _: Type<Desc<Kind, T, Names, R, Old>>,
    _: Type<New>,
) -> Type<Desc<Kind, T, Names, R, New>> {
    ty()
}
