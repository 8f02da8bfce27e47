#![allow(unused)]

use tensorcat::concat;

fn main() {
    let a = [String::new()];
    concat!(a, a);
}
