#![allow(unused)]

use tensorcat::{Tensor3, concat};

fn main() {
    let a = Tensor3::<f32, 2, 3, 4>::splat(0.0);
    let b = Tensor3::<f32, 2, 4, 3>::splat(0.0);
    concat!(axis = 0, a, b);
}
