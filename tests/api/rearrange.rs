//! The forms of `rearrange!`. `tests/generated` has random patterns.

use tensorcat::{Tensor1, Tensor2, Tensor3, rearrange, view};

const M: Tensor2<u8, 2, 4> = Tensor2::new([[1, 2, 3, 4], [5, 6, 7, 8]]);

#[test]
fn the_result_is_inferred_from_whole_axes_given_lengths_or_a_written_shape() {
    const HALF: usize = 2;
    assert_eq!(rearrange!("a b -> b () a", M).shape(), [4, 1, 2]);
    assert_eq!(rearrange!("a (b c) -> (c b) a", M, b = HALF, c = HALF).into_array(), [[1, 5], [3, 7], [2, 6], [4, 8]]);
    assert_eq!(rearrange!("a (b c) -> (a c) b", M: [2, 4], c = HALF).into_array(), [[1, 3], [2, 4], [5, 7], [6, 8]]);
    let flat: Tensor1<u8, 8> = rearrange!("a b -> (b a)", M, shape = _);
    assert_eq!(flat.into_array(), [1, 5, 2, 6, 3, 7, 4, 8]);
}

#[test]
fn it_gives_a_box_a_constant_or_an_array() {
    const TWICE: [u8; 4] = rearrange!("a -> (a 2)", [1, 2], shape = [4]);
    assert_eq!(TWICE, [1, 1, 2, 2]);
    let boxed: Box<Tensor2<u8, 4, 2>> = rearrange!("a b -> b a", M, boxed = true);
    assert_eq!(boxed[[3, 1]], 8);
    assert_eq!(tensorcat::concat!(rearrange!("a b -> b a", M)), *boxed);
}

#[test]
fn an_axis_may_have_the_name_of_an_option_or_a_keyword() {
    let turned = rearrange!("out (axis type) -> type out axis", M, axis = 2, r#type = 2);
    assert_eq!(turned.into_array(), [[[1, 3], [5, 7]], [[2, 4], [6, 8]]]);
    assert_eq!(rearrange!("höhe b_2 -> b_2 höhe", M).shape(), [4, 2]);
}

#[test]
fn a_closure_sees_the_operands_own_indices() {
    let t = Tensor2::<u8, 64, 96>::splat(0);
    let indices = view!(t[..;-1]).mapped_indexed(|[y, x], _| (100 * y + x) as u32);
    let patches = rearrange!("(h p) (w q) -> (h w) 2 (q p)", indices, p = 16, q = 32, shape = [12, 2, 512]);
    let expected = |[patch, _, at]: [usize; 3]| (100 * (patch / 3 * 16 + at % 16) + patch % 3 * 32 + at / 16) as u32;
    assert_eq!(patches, Tensor3::from_fn(expected));
}

#[test]
fn neighbours_merge_so_that_many_names_take_few_loops() {
    let t = Tensor1::<usize, 256>::from_fn(|[at]| at);
    let swapped =
        rearrange!("(a b c d e f g h) -> (e f g h a b c d)", t, a = 2, b = 2, c = 2, d = 2, e = 2, f = 2, g = 2, h = 2);
    assert_eq!(swapped, Tensor1::from_fn(|[at]| at % 16 * 16 + at / 16));
}

#[test]
fn it_works_in_generic_code_and_on_strides_that_come_at_run_time() {
    fn heads<T: Copy, const N: usize, const H: usize, const D: usize>(fused: &Tensor2<T, 2, N>) -> Tensor3<T, H, 2, D> {
        rearrange!("t (h d) -> h t d", view!(fused[..]).erased(), h = H, shape = [H, 2, D])
    }
    assert_eq!(heads::<_, 4, 2, 2>(&M).into_array(), [[[1, 2], [5, 6]], [[3, 4], [7, 8]]]);
}
