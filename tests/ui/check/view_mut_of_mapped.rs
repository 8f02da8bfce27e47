#![allow(unused)]

use tensorcat::{Tensor1, view_mut};

fn main() {
    let t = Tensor1::new([0u8; 8]);
    let mut m = t.mapped(f32::from);
    view_mut!(m[..4]);
}
