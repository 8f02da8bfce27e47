#![allow(unused)]

use tensorcat::{Tensor2, concat};

fn main() {
    let a = Tensor2::<f32, 0, 3>::splat(0.0);
    let b = Tensor2::<f32, 2, 4>::splat(0.0);
    concat!(axis = 0, a, b);
}
