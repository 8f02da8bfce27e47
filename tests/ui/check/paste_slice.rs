use tensorcat::{Tensor1, Tensor2};

fn main() {
    let mut t: Tensor1<u8, 4> = Tensor2::<u8, 2, 2>::splat(0).reshape();
    t.paste(&[1u8, 2][..], [0]).unwrap();
}
