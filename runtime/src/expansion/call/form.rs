//! Keeping a by-value call `const` unless an operand is mapped.
//!
//! Method lookup finds the methods of [`Form`] if its sources are [`Unmapped`],
//! or not yet inferred, and otherwise those of [`Converting`].

use super::perform::{at_run_time, by_value};
use super::proof::{Proof, Signature};
use super::side::{Owned, Pair, Sources};
use super::ty::Type;
use super::unrolled::{ListedProof, Started};
use crate::tensor::Tensor;
use crate::view::{View, ViewMut};
use core::ops::Deref;

/// It only picks a method, and `by_value` checks again.
pub trait Unmapped {}

impl<X: Tensor> Unmapped for &X {}
impl<T, const A: usize> Unmapped for &[T; A] {}
impl<X, S> Unmapped for &View<'_, X, S> {}
impl<X, S> Unmapped for &ViewMut<'_, X, S> {}
impl<Left: Unmapped, Right: Unmapped> Unmapped for Pair<Left, Right> {}

pub struct Form<S>(Converting<S>);

pub struct Converting<S>(S);

#[inline(always)]
pub const fn form<S>(sources: S) -> Form<S> {
    Form(Converting(sources))
}

impl<S> Deref for Form<S> {
    type Target = Converting<S>;

    #[inline(always)]
    fn deref(&self) -> &Converting<S> {
        &self.0
    }
}

impl<S: Unmapped + Copy> Form<S> {
    #[inline(always)]
    pub const fn __tc_by_value<C: Signature<S, Value, Owned, N>, Value, const N: usize>(
        self,
        proof: Proof<C, S, Value, Owned, N>,
        _: Type<(C, Value)>,
    ) -> Value {
        by_value(proof, self.0.0)
    }

    #[inline(always)]
    pub const fn __tc_start<C: Signature<S, Value, Owned, N>, Value, const N: usize>(
        self,
        _: &ListedProof<C, S, Value, Owned, N>,
        _: Type<(C, Value)>,
    ) -> Started<C, S, Value, N> {
        Started::empty()
    }
}

impl<S: Sources> Converting<S> {
    #[inline(always)]
    pub fn __tc_by_value<C: Signature<S, Value, Owned, N>, Value, const N: usize>(
        &self,
        proof: Proof<C, S, Value, Owned, N>,
        call: Type<(C, Value)>,
    ) -> Value {
        at_run_time(proof, call, self.0, 0)
    }

    #[inline(always)]
    pub fn __tc_start<C: Signature<S, Value, Owned, N>, Value, const N: usize>(
        &self,
        proof: &ListedProof<C, S, Value, Owned, N>,
        _: Type<(C, Value)>,
    ) -> Started<C, S, Value, N> {
        Started::full(proof, self.0)
    }
}
