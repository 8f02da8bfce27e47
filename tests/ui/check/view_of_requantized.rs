#![allow(unused)]

use tensorcat::{Quantization, Tensor1, view};

fn main() {
    let (t, q) = (Tensor1::new([0u8; 8]), Quantization::<u8>::new(1.0, 0).unwrap());
    let cut = view!(t.requantized(q, q)[..4]);
}
