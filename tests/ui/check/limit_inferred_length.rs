#![allow(unused)]

use tensorcat::concat;

fn main() {
    concat!([0u8; 2048], [0u8; 1]);
}
