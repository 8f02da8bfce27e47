#![allow(unused)]

use tensorcat::axes::{Channel, Height, Hwc};
use tensorcat::{Tensor3, permute};

fn main() {
    let a = Tensor3::<f32, 10, 10, 10, Hwc>::splat(0.0);
    permute!(a, to = (Channel, Height, Height));
}
