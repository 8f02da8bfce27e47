#![allow(unused)]

use tensorcat::concat;

fn main() {
    let dst = &mut [0u8; 2] as *mut [u8; 2];
    concat!([1]: [1], [2]: [1], out = &mut *dst, unroll = full);
}
