#![allow(unused)]

use tensorcat::{Tensor1, concat};

fn main() {
    let a = Tensor1::<f32, 0>::splat(0.0);
    let b = Tensor1::<f32, 0>::splat(0.0);
    concat!(axis = 999, a, b);
}
