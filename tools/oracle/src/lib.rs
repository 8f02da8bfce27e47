//! Test data, and naive answers that share no code with tensorcat.
//!
//! Each `*_origin` takes a row-major position in a result, and works out from
//! its index where in the operands that element comes from.

#![no_std]

/// An element type that can be filled with test data.
pub trait Sample: Copy + PartialEq {
    /// Takes as many of the hash's high bits as the type holds exactly.
    fn from_hash(hash: u32) -> Self;
}

macro_rules! samples {
    ($($T:ty: $shift:literal,)+) => {$(
        impl Sample for $T {
            fn from_hash(hash: u32) -> Self {
                (hash >> $shift) as Self
            }
        }
    )+};
}

samples!(u8: 24, i8: 24, u16: 16, i16: 16, u32: 0, i32: 0, u64: 0, f32: 8, f64: 0,);

impl<T: Sample, const N: usize> Sample for [T; N] {
    fn from_hash(hash: u32) -> Self {
        core::array::from_fn(|nth| T::from_hash(hash.rotate_left(7 * nth as u32)))
    }
}

/// The element at `position` of operand number `operand`, as the NumPy
/// checksums in the tests assume.
pub fn sample<T: Sample>(operand: usize, position: usize) -> T {
    let spread = (position as u32).wrapping_add(1).wrapping_mul(2_654_435_761);
    T::from_hash(spread.wrapping_add((operand as u32).wrapping_mul(2_246_822_519)))
}

/// Fills `elements` as operand number `operand`.
pub fn fill<T: Sample>(elements: &mut [T], operand: usize) {
    for (position, element) in elements.iter_mut().enumerate() {
        *element = sample(operand, position);
    }
}

/// The tensor type with these elements and lengths.
#[macro_export]
macro_rules! tensor {
    ($T:ty, [$a:expr]) => { tensorcat::Tensor1<$T, $a> };
    ($T:ty, [$a:expr, $b:expr]) => { tensorcat::Tensor2<$T, $a, $b> };
    ($T:ty, [$a:expr, $b:expr, $c:expr]) => { tensorcat::Tensor3<$T, $a, $b, $c> };
    ($T:ty, [$a:expr, $b:expr, $c:expr, $d:expr]) => { tensorcat::Tensor4<$T, $a, $b, $c, $d> };
    ($T:ty, [$a:expr, $b:expr, $c:expr, $d:expr, $e:expr]) => { tensorcat::Tensor5<$T, $a, $b, $c, $d, $e> };
    ($T:ty, [$a:expr, $b:expr, $c:expr, $d:expr, $e:expr, $f:expr]) => { tensorcat::Tensor6<$T, $a, $b, $c, $d, $e, $f> };
}

type Index = [usize; 6];

fn index_of(mut position: usize, shape: &[usize]) -> Index {
    let mut index = [0; 6];
    for axis in (0..shape.len()).rev() {
        (position, index[axis]) = (position / shape[axis], position % shape[axis]);
    }
    index
}

fn position_of(index: Index, shape: &[usize]) -> usize {
    shape.iter().zip(index).fold(0, |position, (&len, index)| position * len + index)
}

/// The operand and the position in it, for a result of shape `result`.
pub fn concat_origin(operands: &[&[usize]], result: &[usize], axis: usize, position: usize) -> (usize, usize) {
    let (mut index, mut operand) = (index_of(position, result), 0);
    while index[axis] >= operands[operand][axis] {
        index[axis] -= operands[operand][axis];
        operand += 1;
    }
    (operand, position_of(index, operands[operand]))
}

/// The operand and the position in it, for a result of shape `result`.
pub fn stack_origin(operand: &[usize], result: &[usize], axis: usize, position: usize) -> (usize, usize) {
    let mut index = index_of(position, result);
    let which = index[axis];
    index.copy_within(axis + 1.., axis);
    (which, position_of(index, operand))
}

/// The position in the operand, for part number `part` of those with the shapes `parts`.
pub fn split_origin(operand: &[usize], parts: &[&[usize]], part: usize, axis: usize, position: usize) -> usize {
    let mut index = index_of(position, parts[part]);
    index[axis] += parts[..part].iter().map(|shape| shape[axis]).sum::<usize>();
    position_of(index, operand)
}

/// The position in the operand, for a result of shape `result`.
pub fn permute_origin(operand: &[usize], result: &[usize], axes: &[usize], position: usize) -> usize {
    let mut index = [0; 6];
    for (&axis, at) in axes.iter().zip(index_of(position, result)) {
        index[axis] = at;
    }
    position_of(index, operand)
}
