//! Buffers whose size comes at run time, and the views of a fixed shape that they give.

use super::borrowed::{View, ViewMut};
use super::raw::is_empty;
use super::slice::{check_count, exact_test, take_given};
use super::strides::RowMajor;
use crate::base::extent::{check_distinct, check_window};
use crate::base::shape::{MAX_RANK, for_each_axis};
use crate::base::strided::check_shape;
use crate::error::{Error, Fault};
use crate::tensor::*;
use core::fmt::{self, Debug, Formatter};
use core::marker::PhantomData;
use core::ptr::NonNull;

/// A buffer with the size that the program learnt as it ran, borrowed as by `&`.
///
/// Take a fixed shape from it with `view` or `window`, or copy it with [`paste`](Tensor3::paste)
/// or [`paste_clipped`](Tensor3::paste_clipped). Each checks every axis. The first `STRIDES` of its
/// `RANK` axes have strides of their own, and the others are dense.
///
/// ```
/// let (height, width, pitch) = (2, 3, 4);
/// let frame = tensorcat::DynView::new(&[1, 2, 3, 0, 4, 5, 6], [height, width], [pitch])?;
/// assert!(frame.window::<2, 2>([0, 1])?.iter().eq(&[2, 3, 5, 6]));
/// assert!(frame.view::<3, 2>().is_err());
/// # Ok::<(), tensorcat::Error>(())
/// ```
pub struct DynView<'a, T, const RANK: usize, const STRIDES: usize = 0> {
    raw: DynRaw<T, RANK, STRIDES>,
    borrow: PhantomData<&'a T>,
}

/// Like [`DynView`], borrowed as by `&mut`.
///
/// ```
/// let mut output = [0; 6];
/// tensorcat::DynViewMut::new(&mut output, [2, 3], [])?.paste(&[[1, 2]], [1, 1])?;
/// assert_eq!(output, [0, 0, 0, 0, 1, 2]);
/// # Ok::<(), tensorcat::Error>(())
/// ```
pub struct DynViewMut<'a, T, const RANK: usize, const STRIDES: usize = 0> {
    raw: DynRaw<T, RANK, STRIDES>,
    borrow: PhantomData<&'a mut T>,
}

/// `first` is aligned. Unless a length is 0, the indices lead from it to distinct elements of one slice.
struct DynRaw<T, const RANK: usize, const STRIDES: usize> {
    first: NonNull<T>,
    shape: [usize; RANK],
    given: [isize; STRIDES],
}

impl<T, const RANK: usize, const STRIDES: usize> DynRaw<T, RANK, STRIDES> {
    #[inline(always)]
    fn new(data: NonNull<[T]>, shape: [usize; RANK], given: [usize; STRIDES]) -> Result<Self, Error> {
        const { assert!(0 < RANK && RANK <= MAX_RANK, "the rank must be from 1 to 6") };
        const { check_count(STRIDES, RANK) };
        let (mut held, mut is_empty) = ([0; STRIDES], false);
        for_each_axis!(axis < RANK, { is_empty |= shape[axis] == 0 });
        if !is_empty {
            let mut strides = [1usize; RANK];
            for_each_axis!(axis < RANK, {
                let (len, stride) = (shape[axis], strides[axis]);
                let Some(count) = stride.checked_mul(len) else {
                    return Err(Error(Fault::Overflow { axis, len, stride }));
                };
                if let Some(outer) = axis.checked_sub(1) {
                    strides[outer] = count;
                }
            });
            take_given(&shape, &given, &mut strides, &mut held);
            check_distinct(&shape, &strides, data.len(), const { exact_test(STRIDES) })?;
        }
        Ok(Self { first: data.cast(), shape, given: held })
    }

    /// In elements. They wrap only if there are no elements, or those take no memory.
    #[inline(always)]
    fn strides(&self) -> [isize; RANK] {
        let mut strides = [1isize; RANK];
        for_each_axis!(axis < RANK, {
            if axis < STRIDES {
                strides[axis] = self.given[axis];
            } else if axis + 1 < RANK {
                strides[axis] = strides[axis + 1].wrapping_mul(self.shape[axis + 1] as isize);
            }
        });
        strides
    }

    /// The first element and the strides of a box that is inside the buffer.
    #[inline(always)]
    fn window<Y: OfRank<RANK>>(
        &self,
        origin: [usize; RANK],
    ) -> Result<(NonNull<T>, RowMajor<Y::__Outline, STRIDES>), Error> {
        check_window(&origin, Y::SHAPE, &self.shape)?;
        let (strides, mut offset) = (self.strides(), 0isize);
        // From the last axis, so that the error asks for enough strides.
        for_each_axis!(axis < RANK, {
            if axis > STRIDES && Y::LENS[axis] != self.shape[axis] {
                return Err(Error(Fault::NotWhole { axis, window: Y::LENS[axis], len: self.shape[axis] }));
            }
            offset = offset.wrapping_add(strides[axis].wrapping_mul(origin[axis] as isize));
        });
        // SAFETY: unless the box is empty, `origin` is the index of an element.
        let first = if is_empty::<Y>() { self.first } else { unsafe { self.first.offset(offset) } };
        Ok((first, RowMajor(self.given, PhantomData)))
    }
}

// SAFETY: it gives the access that `&[T]` does.
unsafe impl<T: Sync, const RANK: usize, const STRIDES: usize> Send for DynView<'_, T, RANK, STRIDES> {}
// SAFETY: as above.
unsafe impl<T: Sync, const RANK: usize, const STRIDES: usize> Sync for DynView<'_, T, RANK, STRIDES> {}
// SAFETY: it gives the access that `&mut [T]` does.
unsafe impl<T: Send, const RANK: usize, const STRIDES: usize> Send for DynViewMut<'_, T, RANK, STRIDES> {}
// SAFETY: as above.
unsafe impl<T: Sync, const RANK: usize, const STRIDES: usize> Sync for DynViewMut<'_, T, RANK, STRIDES> {}

macro_rules! copyable {
    ($($Type:ty),+) => {$(
        impl<T, const RANK: usize, const STRIDES: usize> Clone for $Type {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<T, const RANK: usize, const STRIDES: usize> Copy for $Type {}
    )+};
}
copyable!(DynRaw<T, RANK, STRIDES>, DynView<'_, T, RANK, STRIDES>);

macro_rules! either_view {
    ($View:ident, $($mut:ident)?) => {
        impl<'a, T, const RANK: usize, const STRIDES: usize> $View<'a, T, RANK, STRIDES> {
            /// `strides` are those of the leading axes, in elements, and the other axes are dense.
            /// A length may be 0, and the last row's padding need not be there.
            ///
            /// # Errors
            ///
            /// If the buffer is too short, the strides put two elements in one place, or an offset overflows.
            ///
            /// # Examples
            ///
            /// ```
            #[doc = core::concat!("let error = tensorcat::", stringify!($View), "::new(&", stringify!($($mut)?), " [0u8; 24], [2, 3, 4], [3]).unwrap_err();")]
            /// assert!(error.to_string().contains("strides count elements, not pixels"));
            /// ```
            #[inline]
            pub fn new(data: &'a $($mut)? [T], shape: [usize; RANK], strides: [usize; STRIDES]) -> Result<Self, Error> {
                Ok(Self { raw: DynRaw::new(data.into(), shape, strides)?, borrow: PhantomData })
            }

            /// The length of each axis.
            ///
            /// ```
            #[doc = core::concat!("assert_eq!(tensorcat::", stringify!($View), "::from_slice(&", stringify!($($mut)?), " [7, 8, 9]).shape(), [3]);")]
            /// ```
            #[inline]
            pub const fn shape(&self) -> [usize; RANK] {
                self.raw.shape
            }

            /// The first element, and the strides in elements.
            #[inline(always)]
            pub(crate) fn first_and_strides(&self) -> (NonNull<T>, [isize; RANK]) {
                (self.raw.first, self.raw.strides())
            }
        }

        impl<'a, T> $View<'a, T, 1> {
            /// The whole slice, as one axis.
            ///
            /// ```
            #[doc = core::concat!("assert!(tensorcat::", stringify!($View), "::from_slice(&", stringify!($($mut)?), " [7, 8, 9]).view::<3>().is_ok());")]
            /// ```
            #[inline]
            pub fn from_slice(data: &'a $($mut)? [T]) -> Self {
                Self { raw: DynRaw { shape: [data.len()], first: NonNull::from(data).cast(), given: [] }, borrow: PhantomData }
            }
        }

        /// Prints the shape and the strides, and no elements.
        impl<T, const RANK: usize, const STRIDES: usize> Debug for $View<'_, T, RANK, STRIDES> {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                let (shape, strides) = (&self.raw.shape, &self.raw.given);
                f.debug_struct(stringify!($View)).field("shape", shape).field("strides", strides).finish_non_exhaustive()
            }
        }
    };
}
either_view!(DynView,);
either_view!(DynViewMut, mut);

impl<T, const RANK: usize, const STRIDES: usize> DynViewMut<'_, T, RANK, STRIDES> {
    #[inline(always)]
    pub(crate) const fn shared(&self) -> DynView<'_, T, RANK, STRIDES> {
        DynView { raw: self.raw, borrow: PhantomData }
    }
}

/// A pair of methods, which borrow `self` as `[$mut]` says and give a `$View`.
macro_rules! fixed_shapes {
    ($view:ident, $window:ident, [$($mut:ident)?], $View:ident<$life:lifetime>, $Dyn:ident, $Tensor:ident, $rank:literal, [$($LEN:ident),+]) => {
        /// All of it, as a view of the given lengths, which may be inferred.
        ///
        /// # Errors
        ///
        /// If any length is not the buffer's.
        ///
        /// # Examples
        ///
        /// ```
        #[doc = fixed_shapes!(@example $Dyn)]
        #[doc = core::concat!("assert_eq!(frame.", stringify!($view), "::<2, 3>()?[[1, 0]], 4);")]
        /// # Ok::<(), tensorcat::Error>(())
        /// ```
        #[inline]
        pub fn $view<$(const $LEN: usize),+>(
            &$($mut)? self,
        ) -> Result<$View<$life, $Tensor<T, $($LEN),+>, RowMajor<$Tensor<(), $($LEN),+>, STRIDES>>, Error> {
            check_shape(&[$($LEN),+], &self.raw.shape)?;
            self.$window([0; $rank])
        }

        /// Views the box of the given lengths whose first element is at `origin`.
        ///
        /// The axes that follow the first one without a stride must be taken whole, so that their
        /// strides are constants. So a window of a dense image needs the stride `[width * channels]`.
        ///
        /// # Errors
        ///
        /// If the box reaches past the end of an axis, or takes only part of such an axis.
        ///
        /// # Examples
        ///
        /// ```
        #[doc = fixed_shapes!(@example $Dyn)]
        #[doc = core::concat!("assert_eq!(frame.", stringify!($window), "::<1, 2>([1, 1])?[[0, 0]], 5);")]
        /// # Ok::<(), tensorcat::Error>(())
        /// ```
        #[inline]
        pub fn $window<$(const $LEN: usize),+>(
            &$($mut)? self,
            origin: [usize; $rank],
        ) -> Result<$View<$life, $Tensor<T, $($LEN),+>, RowMajor<$Tensor<(), $($LEN),+>, STRIDES>>, Error> {
            let (first, strides) = self.raw.window::<$Tensor<T, $($LEN),+>>(origin)?;
            // SAFETY: the box is inside the buffer, and has its strides, as the axes that set the dense ones are
            // whole. So its elements are distinct, and it borrows the slice that they and its gaps lie in.
            Ok(unsafe { $View::new(first, strides) })
        }
    };
    (@example DynView) => { "let frame = tensorcat::DynView::new(&[1, 2, 3, 4, 5, 6], [2, 3], [3])?;" };
    (@example DynViewMut) => {
        "let mut data = [1, 2, 3, 4, 5, 6];\n# #[allow(unused_mut)]\nlet mut frame = tensorcat::DynViewMut::new(&mut data, [2, 3], [3])?;"
    };
}

macro_rules! define {
    ($Tensor:ident, $rank:literal, [$($LEN:ident),+], $Array:ty) => {
        impl<'a, T, const STRIDES: usize> DynView<'a, T, $rank, STRIDES> {
            fixed_shapes!(view, window, [], View<'a>, DynView, $Tensor, $rank, [$($LEN),+]);
        }

        impl<T, const STRIDES: usize> DynViewMut<'_, T, $rank, STRIDES> {
            fixed_shapes!(view, window, [], View<'_>, DynViewMut, $Tensor, $rank, [$($LEN),+]);
            fixed_shapes!(view_mut, window_mut, [mut], ViewMut<'_>, DynViewMut, $Tensor, $rank, [$($LEN),+]);
        }
    };
}
for_each_rank!(define);
