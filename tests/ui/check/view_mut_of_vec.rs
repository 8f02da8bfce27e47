#![allow(unused)]

use tensorcat::view_mut;

fn main() {
    let mut data = vec![0u8; 8];
    view_mut!(data[2..6]);
}
