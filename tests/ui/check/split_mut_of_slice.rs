#![allow(unused)]

use tensorcat::split_mut;

fn main() {
    let mut data = vec![0u8; 8];
    split_mut!(axis = 0, data.as_mut_slice(), sizes = [2, 6]);
}
