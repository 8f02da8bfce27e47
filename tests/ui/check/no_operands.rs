#![allow(unused)]

use tensorcat::concat;

fn main() {
    concat!(axis = 0);
}
