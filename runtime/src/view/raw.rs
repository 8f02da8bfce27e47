//! A view with no lifetime, which holds the address arithmetic.

use super::strides::{Erased, Strides, row_major, values};
use crate::base::shape::{MAX_RANK, product};
use crate::tensor::{OfRank, Tensor};
use core::ptr::NonNull;

/// `first` is aligned. Unless `X` is empty, the indices of `X` lead from it, by
/// `strides`, to distinct elements of one allocation.
#[repr(C)]
pub struct Raw<X, S> {
    pub(super) first: NonNull<X>,
    pub(super) strides: S,
}

impl<X, S: Copy> Clone for Raw<X, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<X, S: Copy> Copy for Raw<X, S> {}

/// Runs `$body` for each axis below `$rank`, innermost first. It is written out,
/// as a build for size would keep a loop, with its tables and bounds checks.
macro_rules! for_each_axis {
    ($axis:ident < $rank:expr, $body:block) => {
        for_each_axis!($axis < $rank, $body, 5 4 3 2 1 0)
    };
    ($axis:ident < $rank:expr, $body:block, $($number:literal)+) => {{$(
        let $axis: usize = $number;
        if $axis < $rank $body
    )+}};
}
pub(super) use for_each_axis;

#[inline(always)]
pub(super) const fn is_empty<X: Tensor>() -> bool {
    const { matches!(product(X::SHAPE), Some(0)) }
}

impl<X: Tensor, S: Strides> Raw<X, S> {
    /// How many elements past the first the one at `index` lies. Axes left out
    /// at the end count as 0. It wraps only if the elements take no memory.
    #[inline(always)]
    pub(super) const fn offset(&self, index: &[usize]) -> isize {
        let (strides, mut offset) = (values(&self.strides), 0isize);
        for_each_axis!(axis < index.len(), {
            offset = offset.wrapping_add(strides[axis].wrapping_mul(index[axis] as isize));
        });
        offset
    }

    /// The offset of the element at a row-major `position` below `X::LEN`.
    #[inline(always)]
    pub(super) fn offset_of_nth(&self, position: usize) -> isize {
        let mut index = [0; MAX_RANK];
        for_each_axis!(axis < X::RANK, {
            if !is_empty::<X>() {
                index[axis] = position / const { row_major(X::SHAPE) }[axis].by.cast_unsigned() % X::SHAPE[axis];
            }
        });
        self.offset(&index)
    }

    /// # Safety
    ///
    /// `offset` must be that of an element.
    #[inline(always)]
    pub(super) const unsafe fn element(&self, offset: isize) -> NonNull<X::Element> {
        // SAFETY: that element and the first are in one allocation.
        unsafe { self.first.cast().offset(offset) }
    }

    #[inline(always)]
    pub(super) fn get<const RANK: usize>(&self, index: [usize; RANK]) -> Option<NonNull<X::Element>>
    where
        X: OfRank<RANK>,
    {
        for_each_axis!(axis < RANK, {
            if index[axis] >= X::LENS[axis] {
                return None;
            }
        });
        // SAFETY: the index is inside the shape on every axis.
        Some(unsafe { self.element(self.offset(&index)) })
    }

    /// Some of these elements, from the one at `origin`.
    ///
    /// # Safety
    ///
    /// Unless `Y` is empty, `origin` must be inside `X`, and the indices of `Y`
    /// must lead from there, by `strides`, to distinct elements of `self`.
    #[inline(always)]
    pub(super) const unsafe fn select<Y, Z>(&self, origin: &[usize], strides: Z) -> Raw<Y, Z>
    where
        Y: Tensor<Element = X::Element>,
    {
        // An empty selection may start outside the allocation, so it stays put.
        let first = if is_empty::<Y>() {
            self.first.cast()
        } else {
            // SAFETY: the caller vouches that `origin` is an element's index.
            unsafe { self.element(self.offset(origin)) }.cast()
        };
        Raw { first, strides }
    }

    #[inline(always)]
    pub(super) const fn erased(self) -> Raw<X, Erased> {
        Raw { first: self.first, strides: Erased(values(&self.strides)) }
    }
}
