#![allow(unused)]

use tensorcat::concat;

fn main() {
    let mut dst = vec![0; 2];
    concat!([1], [2], out = &mut dst);
}
