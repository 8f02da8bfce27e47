use nalgebra::{Matrix2x3, SMatrix};
use tensorcat::Tensor2;

#[test]
fn an_index_names_the_same_element_on_both_sides() {
    let tensor = Tensor2::new([[1, 2, 3], [4, 5, 6]]);
    let matrix = SMatrix::from(tensor);
    assert_eq!(matrix, Matrix2x3::new(1, 2, 3, 4, 5, 6));
    assert_eq!(matrix.as_slice(), [1, 4, 2, 5, 3, 6]);
    assert_eq!(Tensor2::from(matrix), tensor);
}

#[test]
fn square_and_empty_matrices_are_not_transposed() {
    let square = Tensor2::new([[1, 2], [3, 4]]);
    assert_eq!(SMatrix::from(square)[(0, 1)], 2);
    assert_eq!(Tensor2::from(SMatrix::from(square).transpose()).into_array(), [[1, 3], [2, 4]]);
    assert_eq!(SMatrix::from(Tensor2::<u8, 0, 3>::splat(0)).shape(), (0, 3));
}
