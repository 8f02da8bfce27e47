#![allow(unused)]

use tensorcat::concat;

fn main() {
    let a = &[1u8] as *const [u8; 1];
    concat!(*a: [1], [2]: [1]);
}
