#![allow(unused)]

use tensorcat::split_mut;

fn main() {
    let mut array = [0u8; 8];
    let (head, tail) = split_mut!(axis = 0, array, sizes = [2, 6]);
}
