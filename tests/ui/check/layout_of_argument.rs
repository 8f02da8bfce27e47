#![allow(unused)]

use tensorcat::axes::{Chw, Hwc};
use tensorcat::Tensor3;

fn predict(_: &Tensor3<f32, 10, 10, 10, Chw>) {}

fn main() {
    let a = Tensor3::<f32, 10, 10, 10, Hwc>::splat(0.0);
    predict(&a);
}
