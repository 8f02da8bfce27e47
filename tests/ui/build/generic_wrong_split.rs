#![allow(unused)]

use tensorcat::split;

fn halves<const A: usize, const HALF: usize>(a: [u8; A], second: &mut [u8; HALF]) {
    split!(a, sizes = [HALF, HALF], out = (_, second));
}

fn main() {
    halves([1, 2, 3], &mut [0]);
}
