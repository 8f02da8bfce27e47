#![allow(unused)]

use tensorcat::concat;

fn main() {
    let mut a = [1, 2];
    concat!(a, [0; 0], out = &mut a);
}
