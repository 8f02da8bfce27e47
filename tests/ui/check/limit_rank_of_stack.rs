#![allow(unused)]

use tensorcat::{Tensor6, stack};

fn main() {
    let a = Tensor6::<u8, 1, 1, 1, 1, 1, 1>::splat(0);
    stack!(a, a);
}
