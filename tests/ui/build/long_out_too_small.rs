#![allow(unused)]

use tensorcat::concat;

fn main() {
    let mut dst = [0u8; 5999];
    concat!([0u8; 3000], [0u8; 3000], out = &mut dst);
}
