#![allow(unused)]

use tensorcat::concat;

unsafe fn buffer() -> &'static mut [u8; 2] {
    Box::leak(Box::new([0; 2]))
}

fn main() {
    concat!([1], [2], out = buffer());
}
