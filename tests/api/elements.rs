//! Unusual elements come through whole, at sizes that reach the vector kernels.

use std::array::from_fn;
use std::fmt::Debug;
use tensorcat::{Tensor2, concat, permute, split, stack};

fn survives<T: Copy, Key: PartialEq + Debug>(make: impl Fn(usize) -> T, key: impl Fn(T) -> Key) {
    const ROWS: usize = 37;
    let blank = make(999);
    let keys = |elements: &[T]| elements.iter().copied().map(&key).collect::<Vec<_>>();
    let whole = Tensor2::<T, ROWS, 4>::from_fn(|[row, column]| make(row * 4 + column));
    let planes: [[T; ROWS]; 4] = from_fn(|column| from_fn(|row| make(row * 4 + column)));

    let (mut left, mut right, mut joined) =
        ([[blank; 3]; ROWS], [[blank; 1]; ROWS], Tensor2::<T, ROWS, 4>::splat(blank));
    split!(axis = 1, whole, out = (&mut left, &mut right));
    assert_eq!(keys(right.as_flattened()), keys(&planes[3]));
    assert_eq!(keys(concat!(axis = 1, left, right, out = &mut joined).as_slice()), keys(whole.as_slice()));
    assert_eq!(keys(concat!(axis = 1, left, right).as_flattened()), keys(whole.as_slice()));
    joined.fill(blank);
    stack!(axis = 1, planes[0], planes[1], planes[2], planes[3], out = &mut joined);
    assert_eq!(keys(joined.as_slice()), keys(whole.as_slice()));

    let (square, mut transposed) =
        (Tensor2::<T, 9, 9>::from_fn(|[i, j]| make(i * 9 + j)), Tensor2::<T, 9, 9>::splat(blank));
    permute!(square, axes = [1, 0], out = &mut transposed);
    assert_eq!(keys(transposed.as_slice()), keys(&from_fn::<T, 81, _>(|nth| make(nth % 9 * 9 + nth / 9))));
}

#[test]
fn zero_sized() {
    survives(|_| (), |unit| unit);
    let huge = [[(); 1 << 30]; 1 << 30];
    assert_eq!(concat!(axis = 1, huge, huge, shape = [1 << 30, 1 << 31])[0].len(), 1 << 31);
}

#[test]
fn over_aligned() {
    #[derive(Clone, Copy)]
    #[repr(align(128))]
    struct Line(usize);
    survives(Line, |line| line.0);
}

#[test]
fn padded() {
    survives(|nth| (nth as u8, nth as u16 * 3), |pair| pair);
    survives(|nth| (nth % 3 != 0).then_some(nth as u8), |option| option);
}

#[test]
fn references() {
    let numbers: Vec<usize> = (0..1000).collect();
    survives(|nth| &numbers[nth], |number| *number);
    survives(|nth| &numbers[nth..], |tail| (tail[0], tail.len()));
    assert_eq!(concat!(["static"], [String::from("local").as_str()]), ["static", "local"]);
}

#[test]
fn nan_payloads() {
    survives(|nth| f32::from_bits(0x7F80_0001 + nth as u32), f32::to_bits);
    survives(|nth| f64::from_bits(0xFFF8_0000_0000_0000 + nth as u64), f64::to_bits);
}
