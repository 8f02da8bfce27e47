#![allow(unused)]

use tensorcat::view_mut;

fn main() {
    let mut rows = [[0u8; 8]; 2];
    view_mut!((&mut rows)[.., 2..6]);
}
