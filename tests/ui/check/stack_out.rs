#![allow(unused)]

use tensorcat::{Tensor3, Tensor4, stack};

fn main() {
    let a = Tensor3::<f32, 3, 4, 5>::splat(0.0);
    let b = Tensor3::<f32, 3, 4, 5>::splat(0.0);
    let mut dst = Tensor4::<f32, 3, 3, 4, 5>::splat(0.0);
    stack!(a, b, out = &mut dst);
}
