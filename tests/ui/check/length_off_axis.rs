#![allow(unused)]

use tensorcat::{Tensor3, concat};

fn main() {
    let a = Tensor3::<f32, 3, 4, 5>::splat(0.0);
    let b = Tensor3::<f32, 3, 4, 6>::splat(0.0);
    let c = concat!(axis = 1, a, b);
    assert_eq!(c.as_slice().len(), 0);
}
