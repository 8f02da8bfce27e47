//! Views of a slice whose leading axes have strides of their own.

use super::borrowed::{View, ViewMut};
use super::raw::{for_each_axis, is_empty};
use super::strides::{RowMajor, row_major};
use crate::axes::Layout;
use crate::base::extent::{check_fits, check_no_overlap};
use crate::base::message::Message;
use crate::error::{Error, Fault};
use crate::tensor::*;
use core::marker::PhantomData;
use core::ptr::NonNull;

#[track_caller]
const fn check_count(given: usize, rank: usize) {
    if given > rank {
        Message::new("{} strides are given, but the tensor has rank {}", [given, rank]).raise();
    }
}

/// Checks that the indices of `X` lead to distinct places among `len`.
#[inline]
fn checked<X: OfRank<RANK>, const RANK: usize, const GIVEN: usize>(
    len: usize,
    given: [usize; GIVEN],
) -> Result<RowMajor<X::Outline, GIVEN>, Error> {
    let dense = const {
        // The dense strides cannot wrap if the number of elements does not.
        let _count = X::LEN;
        row_major(X::SHAPE)
    };
    let (mut strides, mut held) = ([0; RANK], [0; GIVEN]);
    if !is_empty::<X>() {
        for_each_axis!(axis < RANK, {
            if X::LENS[axis] > 1 && axis < GIVEN {
                (strides[axis], held[axis]) = (given[axis], given[axis] as isize);
            } else {
                strides[axis] = dense[axis].by as usize;
            }
        });
        match nested_extent(X::LENS, strides) {
            Ok(extent) if extent <= len => {}
            _ => check_exactly(X::LENS, strides, len)?,
        }
    }
    Ok(RowMajor(held, PhantomData))
}

/// The extent in the usual case, where each stride clears the axes after it.
#[inline(always)]
fn nested_extent<const RANK: usize>(shape: [usize; RANK], strides: [usize; RANK]) -> Result<usize, Fault> {
    let mut extent = 1;
    for_each_axis!(axis < RANK, {
        let (len, stride) = (shape[axis], strides[axis]);
        if len > 1 {
            if stride < extent {
                return Err(Fault::ShortStride { axis, stride, needed: extent });
            }
            let reach = stride.checked_mul(len - 1).and_then(|reach| reach.checked_add(extent));
            extent = reach.ok_or(Fault::Overflow { axis, len, stride })?;
        }
    });
    Ok(extent)
}

/// Lets through strides that are in another order, or that interleave.
#[cold]
fn check_exactly<const RANK: usize>(shape: [usize; RANK], strides: [usize; RANK], len: usize) -> Result<(), Error> {
    check_fits(&shape, &strides, len)?;
    check_no_overlap(&shape, &strides).map_err(|overlap| nested_extent(shape, strides).err().map_or(overlap, Error))
}

macro_rules! define {
    ($Tensor:ident, $rank:literal, [$($LEN:ident),+], $Array:ty) => {
        impl<T, $(const $LEN: usize,)+ Names: Layout<$rank>> $Tensor<T, $($LEN,)+ Names> {
            /// Views a buffer whose rows or planes are padded, with no copy.
            ///
            /// `strides` are those of the leading axes, in elements, and the
            /// other axes are dense. The last row's padding need not be there.
            /// An empty view, and an axis of length 1, ignore their strides.
            ///
            /// # Errors
            ///
            /// If the buffer is too short, the strides put two elements in one
            /// place, or an offset overflows.
            ///
            /// # Examples
            ///
            /// ```
            /// let rows = tensorcat::Tensor2::<u8, 2, 3>::view_from_slice(&[1, 2, 3, 0, 4, 5, 6], [4])?;
            /// assert_eq!(rows[[1, 0]], 4);
            /// # Ok::<(), tensorcat::Error>(())
            /// ```
            #[inline]
            pub fn view_from_slice<const GIVEN: usize>(
                data: &[T],
                strides: [usize; GIVEN],
            ) -> Result<View<'_, Self, RowMajor<$Tensor<(), $($LEN),+>, GIVEN>>, Error> {
                const { check_count(GIVEN, $rank) };
                let strides = checked::<Self, $rank, GIVEN>(data.len(), strides)?;
                // SAFETY: by `checked`, the indices lead to distinct elements of
                // the slice, all of whose borrow the view takes over.
                Ok(unsafe { View::new(NonNull::from_ref(data).cast(), strides) })
            }

            /// Like [`Self::view_from_slice`], mutably.
            ///
            /// # Errors
            ///
            /// As for [`Self::view_from_slice`].
            ///
            /// # Examples
            ///
            /// ```
            /// let mut padded = [0; 6];
            /// tensorcat::Tensor2::<u8, 2, 2>::view_mut_from_slice(&mut padded, [3])?[[1, 0]] = 7;
            /// assert_eq!(padded, [0, 0, 0, 7, 0, 0]);
            /// # Ok::<(), tensorcat::Error>(())
            /// ```
            #[inline]
            pub fn view_mut_from_slice<const GIVEN: usize>(
                data: &mut [T],
                strides: [usize; GIVEN],
            ) -> Result<ViewMut<'_, Self, RowMajor<$Tensor<(), $($LEN),+>, GIVEN>>, Error> {
                const { check_count(GIVEN, $rank) };
                let strides = checked::<Self, $rank, GIVEN>(data.len(), strides)?;
                // SAFETY: as in `view_from_slice`, and the borrow is exclusive.
                Ok(unsafe { ViewMut::new(NonNull::from_mut(data).cast(), strides) })
            }
        }
    };
}
for_each_rank!(define);
