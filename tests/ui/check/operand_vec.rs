#![allow(unused)]

use tensorcat::concat;

fn main() {
    let (a, b) = (vec![1u8, 2], [3u8]);
    concat!(a, b);
}
