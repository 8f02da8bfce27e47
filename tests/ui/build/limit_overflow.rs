#![allow(unused)]

use tensorcat::concat;

fn main() {
    let a = [(); usize::MAX];
    concat!(a, [()], shape = [0]);
}
