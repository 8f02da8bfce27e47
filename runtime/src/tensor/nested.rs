//! Seeing arrays, and arrays of tensors, as tensors, and the other way round.

use super::*;
use crate::Error;
use crate::axes::sealed::Sealed;
use core::ptr;

macro_rules! define_subtensors {
    ($Tensor:ident, $Subtensor:ident, [$($LEN:ident),+]) => {
        impl<T, const A: usize, $(const $LEN: usize,)+ Names: Sealed> $Tensor<T, A, $($LEN,)+ Names> {
            /// Views the first axis as an array of tensors of one rank less,
            /// which keep the other axes' names.
            ///
            /// ```
            /// use tensorcat::{Tensor3, Tensor4, axes::{Chw, Nchw}};
            ///
            /// let batch = Tensor4::<usize, 2, 3, 8, 8, Nchw>::from_fn(|[n, ..]| n);
            /// let second: &Tensor3<usize, 3, 8, 8, Chw> = &batch.as_subtensors()[1];
            /// assert_eq!(second[[0, 0, 0]], 1);
            /// ```
            pub const fn as_subtensors(&self) -> &[$Subtensor<T, $($LEN,)+ Names::__AfterFirst>; A] {
                // SAFETY: every tensor is `repr(transparent)` over its nested
                // array, so both types are the same array. The result takes
                // over the borrow.
                unsafe { &*ptr::from_ref(self).cast() }
            }

            /// Like [`Self::as_subtensors`], mutably.
            ///
            /// ```
            /// let mut m = tensorcat::Tensor2::new([[1, 2], [3, 4]]);
            /// let [top, bottom] = m.as_subtensors_mut();
            /// core::mem::swap(top, bottom);
            /// assert_eq!(m.as_slice(), [3, 4, 1, 2]);
            /// ```
            pub const fn as_subtensors_mut(&mut self) -> &mut [$Subtensor<T, $($LEN,)+ Names::__AfterFirst>; A] {
                // SAFETY: as in `as_subtensors`, and the borrow is exclusive.
                unsafe { &mut *ptr::from_mut(self).cast() }
            }
        }

        impl<T, const A: usize, $(const $LEN: usize),+> $Tensor<T, A, $($LEN),+> {
            /// Views an array of unnamed tensors as one tensor, with no copy.
            ///
            /// ```
            /// use tensorcat::{Tensor2, Tensor3};
            ///
            /// let frames = [1, 2, 3].map(Tensor2::<u8, 4, 5>::splat);
            /// let clip = Tensor3::ref_from_subtensors(&frames);
            /// assert_eq!((clip.shape(), clip[[2, 0, 0]]), ([3, 4, 5], 3));
            /// ```
            pub const fn ref_from_subtensors(subtensors: &[$Subtensor<T, $($LEN),+>; A]) -> &Self {
                // SAFETY: as in `as_subtensors`.
                unsafe { &*ptr::from_ref(subtensors).cast() }
            }
        }
    };
}
define_subtensors!(Tensor2, Tensor1, [B]);
define_subtensors!(Tensor3, Tensor2, [B, C]);
define_subtensors!(Tensor4, Tensor3, [B, C, D]);
define_subtensors!(Tensor5, Tensor4, [B, C, D, E]);
define_subtensors!(Tensor6, Tensor5, [B, C, D, E, F]);

macro_rules! define {
    ($Tensor:ident, $rank:literal, [$($LEN:ident),+], $Array:ty) => {
        impl<T, $(const $LEN: usize),+> $Tensor<T, $($LEN),+> {
            /// Views a nested array as an unnamed tensor, with no copy.
            ///
            /// ```
            /// let rows = [[1, 2, 3], [4, 5, 6]];
            /// assert_eq!(tensorcat::Tensor2::ref_from_array(&rows)[[1, 0]], 4);
            /// ```
            pub const fn ref_from_array(array: &$Array) -> &Self {
                // SAFETY: the tensor is `repr(transparent)` over this array,
                // and the result takes over the borrow.
                unsafe { &*ptr::from_ref(array).cast() }
            }

            /// Like [`Self::ref_from_array`], mutably.
            ///
            /// ```
            /// let mut rows = [[0; 2]; 2];
            /// tensorcat::Tensor2::mut_from_array(&mut rows)[[1, 0]] = 7;
            /// assert_eq!(rows, [[0, 0], [7, 0]]);
            /// ```
            pub const fn mut_from_array(array: &mut $Array) -> &mut Self {
                // SAFETY: as in `ref_from_array`, and the borrow is exclusive.
                unsafe { &mut *ptr::from_mut(array).cast() }
            }
        }

        impl<T, $(const $LEN: usize,)+ Names: Layout<$rank>> $Tensor<T, $($LEN,)+ Names> {
            /// Views a flat buffer as a batch of tensors, whose count is known
            /// only at run time, with no copy.
            ///
            /// # Errors
            ///
            /// If the buffer's length is not a multiple of [`Self::LEN`].
            ///
            /// # Examples
            ///
            /// ```
            /// let batch = tensorcat::Tensor2::<u8, 1, 2>::tensors_from_slice(&[1, 2, 3, 4, 5, 6])?;
            /// assert_eq!((batch.len(), batch[2][[0, 0]]), (3, 5));
            /// # Ok::<(), tensorcat::Error>(())
            /// ```
            ///
            /// Empty tensors cannot be counted, so they fail `cargo build`:
            ///
            /// ```compile_fail,E0080
            /// tensorcat::Tensor2::<u8, 0, 2>::tensors_from_slice(&[]);
            /// ```
            pub const fn tensors_from_slice(elements: &[T]) -> Result<&[Self], Error> {
                const { cast::Countable::check() }.shared(elements)
            }

            /// Like [`Self::tensors_from_slice`], mutably.
            ///
            /// # Errors
            ///
            /// If the buffer's length is not a multiple of [`Self::LEN`].
            ///
            /// # Examples
            ///
            /// ```
            /// let mut buffer = [0; 4];
            /// tensorcat::Tensor1::<u8, 2>::tensors_from_slice_mut(&mut buffer)?[1].fill(7);
            /// assert_eq!(buffer, [0, 0, 7, 7]);
            /// # Ok::<(), tensorcat::Error>(())
            /// ```
            pub const fn tensors_from_slice_mut(elements: &mut [T]) -> Result<&mut [Self], Error> {
                const { cast::Countable::check() }.exclusive(elements)
            }
        }
    };
}
for_each_rank!(define);

macro_rules! define_arrays {
    ($($Tensor:ident $Lower:ident [$($LEN:ident)+];)+) => {$(
        impl<T, $(const $LEN: usize,)+ const LAST: usize, Names: Sealed> $Tensor<T, $($LEN,)+ LAST, Names> {
            /// Views the last axis as one array, so that a closure can take or give
            /// a whole pixel. The other axes keep their names.
            ///
            /// ```
            /// let rgb = tensorcat::Tensor2::new([[1u8, 2, 3], [4, 5, 6]]);
            /// assert_eq!(rgb.as_nested().mapped(|[r, g, b]| r + g + b).to_tensor().into_array(), [6, 15]);
            /// ```
            pub const fn as_nested(&self) -> &$Lower<[T; LAST], $($LEN,)+ Names::__BeforeLast> {
                // SAFETY: as in `as_subtensors`.
                unsafe { &*ptr::from_ref(self).cast() }
            }

            /// Like [`Self::as_nested`], mutably.
            ///
            /// ```
            /// let mut rgb = tensorcat::Tensor2::<u8, 2, 3>::splat(0);
            /// rgb.as_nested_mut().fill([1, 2, 3]);
            /// assert_eq!(rgb.as_slice(), [1, 2, 3, 1, 2, 3]);
            /// ```
            pub const fn as_nested_mut(&mut self) -> &mut $Lower<[T; LAST], $($LEN,)+ Names::__BeforeLast> {
                // SAFETY: as in `as_subtensors`, and the borrow is exclusive.
                unsafe { &mut *ptr::from_mut(self).cast() }
            }
        }
    )+};
}

define_arrays! {
    Tensor2 Tensor1 [A];
    Tensor3 Tensor2 [A B];
    Tensor4 Tensor3 [A B C];
    Tensor5 Tensor4 [A B C D];
    Tensor6 Tensor5 [A B C D E];
}
