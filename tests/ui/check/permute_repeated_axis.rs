#![allow(unused)]

use tensorcat::{Tensor3, permute};

fn main() {
    let a = Tensor3::<f32, 3, 3, 3>::splat(0.0);
    permute!(a, axes = [0, 1, 1]);
}
