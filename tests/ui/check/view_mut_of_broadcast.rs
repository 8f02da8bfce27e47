use tensorcat::{Tensor2, view_mut};

fn main() {
    let t = Tensor2::<u8, 4, 6>::splat(0);
    view_mut!(t.broadcast::<Tensor2<u8, 4, 6>>()[..]).fill(1);
}
