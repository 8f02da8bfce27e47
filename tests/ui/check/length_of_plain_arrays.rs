#![allow(unused)]

use tensorcat::concat;

fn main() {
    concat!(axis = 1, [[1, 2], [3, 4]], [[5], [6], [7]]);
}
