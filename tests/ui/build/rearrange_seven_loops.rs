use tensorcat::{Tensor2, rearrange};

fn main() {
    let t = Tensor2::<u8, 8, 16>::splat(0);
    rearrange!("(a b c) (d e f g) -> (g f e d) (c b a)", t, b = 2, c = 2, e = 2, f = 2, g = 2, shape = [16, 8]);
}
