#![allow(unused)]

use tensorcat::{Tensor2, concat};

fn main() {
    let a = Tensor2::<f32, 5, 2>::splat(0.0);
    let b = Tensor2::<f32, 5, 2>::splat(0.0);
    concat!(axis = -3, a, b);
}
