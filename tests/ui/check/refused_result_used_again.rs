use tensorcat::{Tensor2, concat, permute, split, stack};

fn main() {
    let a = Tensor2::<u8, 2, 3>::splat(0);
    let mut joined = concat!(axis = 1, a, Tensor2::<u8, 3, 3>::splat(0));
    joined[[0, 0]] = 1;
    let (mut left, mut right) = split!(axis = 1, joined, sizes = [3, 3]);
    split!(axis = 1, joined, out = (&mut left, &mut right));
    stack!(left, right, out = &mut [[[0; 3]; 2]; 2]);
    permute!(left, axes = [1, 0], out = &mut [[0; 2]; 3]);
}
