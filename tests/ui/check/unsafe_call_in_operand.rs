#![allow(unused)]

use tensorcat::concat;

unsafe fn read() -> [u8; 1] {
    [1]
}

fn main() {
    concat!(read(), [2]);
}
