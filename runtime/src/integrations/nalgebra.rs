//! Conversions that keep `[i, j]` the same element, though `SMatrix` is column-major.

use crate::Tensor2;
use nalgebra::{SMatrix, Scalar};

/// ```
/// let tensor = tensorcat::Tensor2::new([[1, 2, 3], [4, 5, 6]]);
/// assert_eq!(nalgebra::Matrix2x3::from(tensor)[(0, 2)], tensor[[0, 2]]);
/// ```
impl<T: Scalar, const A: usize, const B: usize, Names> From<Tensor2<T, A, B, Names>> for SMatrix<T, A, B> {
    fn from(tensor: Tensor2<T, A, B, Names>) -> Self {
        Self::from_row_slice(tensor.as_slice())
    }
}

/// ```
/// let matrix = nalgebra::Matrix2x3::new(1, 2, 3, 4, 5, 6);
/// assert_eq!(tensorcat::Tensor2::from(matrix).into_array(), [[1, 2, 3], [4, 5, 6]]);
/// ```
impl<T: Scalar, const A: usize, const B: usize> From<SMatrix<T, A, B>> for Tensor2<T, A, B> {
    fn from(matrix: SMatrix<T, A, B>) -> Self {
        Self::from_fn(|[row, column]| matrix[(row, column)].clone())
    }
}
