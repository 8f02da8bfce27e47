#![allow(unused)]

use tensorcat::concat;

fn main() {
    let a = [[[[[[[0]]]]]]];
    concat!(a: [1, 1, 1, 1, 1, 1, 1], a);
}
