//! Tensors as ndarray views, and copies from any ndarray array.

use crate::Error;
use crate::strided::check_shape;
use crate::tensor::*;
use ndarray::{ArrayRef, ArrayView, ArrayViewMut, Dim, Dimension};

const TOO_LARGE: &str = "ndarray needs the non-zero lengths to multiply to at most `isize::MAX`";

macro_rules! define {
    ($Tensor:ident, $rank:literal, [$($LEN:ident),+], $Array:ty) => {
        impl<T, $(const $LEN: usize,)+ Names> $Tensor<T, $($LEN,)+ Names> {
            /// Views the tensor as an ndarray array, with no copy.
            ///
            /// # Panics
            ///
            /// If the non-zero lengths multiply to more than `isize::MAX`, which
            /// only a tensor that takes no memory can do.
            ///
            /// # Examples
            ///
            /// ```
            /// assert_eq!(tensorcat::Tensor2::new([[1, 2], [3, 4]]).as_ndarray().column(1).sum(), 6);
            /// ```
            pub fn as_ndarray(&self) -> ArrayView<'_, T, Dim<[usize; $rank]>> {
                ArrayView::from_shape(Self::SHAPE, self.as_slice()).expect(TOO_LARGE)
            }

            /// Like [`Self::as_ndarray`], mutably.
            ///
            /// # Panics
            ///
            /// As for [`Self::as_ndarray`].
            ///
            /// # Examples
            ///
            /// ```
            /// let mut m = tensorcat::Tensor2::new([[1, 2], [3, 4]]);
            /// m.as_ndarray_mut().column_mut(0).fill(0);
            /// assert_eq!(m.as_slice(), [0, 2, 0, 4]);
            /// ```
            pub fn as_ndarray_mut(&mut self) -> ArrayViewMut<'_, T, Dim<[usize; $rank]>> {
                ArrayViewMut::from_shape(Self::SHAPE, self.as_mut_slice()).expect(TOO_LARGE)
            }

            /// Fills the tensor from an ndarray array or view, whatever its strides.
            ///
            /// # Errors
            ///
            /// If the rank or shape is not this tensor's. Nothing is broadcast,
            /// and nothing is written then.
            ///
            /// # Examples
            ///
            /// ```
            /// let mut m = tensorcat::Tensor2::<i32, 2, 2>::splat(0);
            /// m.copy_from_ndarray(&ndarray::array![[1, 2], [3, 4]].t())?;
            /// assert_eq!(m.as_slice(), [1, 3, 2, 4]);
            /// # Ok::<(), tensorcat::Error>(())
            /// ```
            pub fn copy_from_ndarray<Axes: Dimension>(&mut self, array: &ArrayRef<T, Axes>) -> Result<(), Error>
            where
                T: Clone,
            {
                check_shape(&Self::SHAPE, array.shape())?;
                self.as_ndarray_mut().assign(array);
                Ok(())
            }
        }
    };
}
for_each_rank!(define);
