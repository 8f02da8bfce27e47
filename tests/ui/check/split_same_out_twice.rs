#![allow(unused)]

use tensorcat::split;

fn main() {
    let mut x = [0; 2];
    split!([1, 2, 3, 4], out = (&mut x, &mut x));
}
