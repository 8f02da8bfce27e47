//! Views that are reordered, repeated, reshaped, nested or renamed. `tests/generated` chains them at random.

use tensorcat::axes::{Channel, Chw, Height, Hwc, Nchw, Width};
use tensorcat::*;

fn image() -> Tensor3<u8, 2, 3, 4> {
    Tensor3::from_fn(|[y, x, c]| (100 * y + 10 * x + c) as u8)
}

#[test]
fn names_move_with_their_axes() {
    let image = image().named::<Hwc>();
    let planes: View<'_, Tensor3<u8, 3, 2, 3, Chw>, _> = view!(image[.., .., ..3], to = Chw);
    assert_eq!(planes[[2, 1, 0]], 102);
    let row: View<'_, Tensor2<u8, 4, 3, (Channel, Width)>, _> = view!(image[1], axes = [-1, 0]);
    assert_eq!(row[[3, 2]], 123);
    assert_eq!(planes.broadcast::<Tensor4<u8, 2, 3, 2, 3, Nchw>>()[[1, 2, 1, 0]], 102);
    let _: &Tensor2<[u8; 4], 2, 3, (Height, Width)> = image.as_nested();
    assert_eq!(planes.as_unnamed().as_named::<Chw>(), planes);
}

#[test]
fn a_reordered_view_is_a_destination_of_every_macro() {
    let rows = Tensor2::new([[1, 2, 3], [4, 5, 6]]);
    let mut out = Tensor2::<i32, 3, 4>::splat(0);
    tensorcat::concat!(rows, rows, out = view_mut!(out, axes = [1, 0]));
    assert_eq!(out.into_array(), [[1, 4, 1, 4], [2, 5, 2, 5], [3, 6, 3, 6]]);
    pad!(rows, widths = [(1, 1), (0, 0)], mode = edge, out = view_mut!(out, axes = [1, 0]));
    assert_eq!(out.into_array(), [[1, 1, 4, 4], [2, 2, 5, 5], [3, 3, 6, 6]]);
    shift!([[7, 8, 9]], into = view_mut!(out, axes = [1, 0]));
    assert_eq!(out.into_array(), [[1, 4, 4, 7], [2, 5, 5, 8], [3, 6, 6, 9]]);
    rearrange!("a b -> (2 a) b", rows, out = view_mut!(out[..;-1], axes = [1, 0]));
    assert_eq!(out.into_array(), [[3, 6, 3, 6], [2, 5, 2, 5], [1, 4, 1, 4]]);
}

#[test]
fn a_slide_in_a_reordered_window_keeps_each_element_that_it_has_yet_to_move() {
    let old = Tensor3::<u16, 5, 40, 6>::from_fn(|[a, b, c]| (1000 * a + 10 * b + c) as u16);
    let (mut first, mut second) = (old, old);
    shift!(Tensor3::<u16, 2, 5, 40>::splat(9), into = view_mut!(first, axes = [2, 0, 1]));
    assert_eq!(first, Tensor3::from_fn(|[a, b, c]| old.get([a, b, c + 2]).copied().unwrap_or(9)));
    shift!(axis = 2, Tensor3::<u16, 6, 40, 1>::splat(9), into = view_mut!(second, axes = [2, 1, 0]));
    assert_eq!(second, Tensor3::from_fn(|[a, b, c]| old.get([a + 1, b, c]).copied().unwrap_or(9)));
}

#[test]
fn arrays_need_not_be_a_whole_number_of_arrays_apart() {
    let mut image = image();
    let rgb = view!(image[..;-1, 1.., ..3]).as_nested();
    let expected = [[[110, 111, 112], [120, 121, 122]], [[10, 11, 12], [20, 21, 22]]];
    assert_eq!(rgb.to_tensor().into_array(), expected);
    assert!(rgb.iter().eq(expected.as_flattened()));
    assert_eq!(rgb.iter().fold(0, |sum, pixel| sum + u32::from(pixel[2])), 268);
    assert_eq!(rgb.window::<1, 1>([1, 1]).unwrap()[[0, 0]], [20, 21, 22]);
    assert_eq!(view!(rgb, axes = [1, 0]).mapped(|[r, ..]| r).to_tensor().into_array(), [[110, 10], [120, 20]]);

    view_mut!(image[.., .., ..3]).into_nested().fill([7, 8, 9]);
    assert_eq!(image, Tensor3::from_fn(|[y, x, c]| [7, 8, 9, (100 * y + 10 * x + 3) as u8][c]));
}

#[test]
fn rows_with_a_pitch_nest_and_reshape() {
    let rows = Tensor3::<u8, 2, 2, 2>::view_from_slice(&[1, 2, 3, 4, 0, 5, 6, 7, 8], [5]).unwrap();
    assert_eq!(rows.as_nested().to_tensor().into_array(), [[[1, 2], [3, 4]], [[5, 6], [7, 8]]]);
    assert_eq!(rows.as_reshaped::<Tensor3<u8, 2, 1, 4>>().to_tensor().into_array(), [[[1, 2, 3, 4]], [[5, 6, 7, 8]]]);
}

#[test]
fn whole_arrays_can_be_erased() {
    let image = image();
    assert_eq!(view!(image[.., ..;2]).as_nested().erased()[[1, 1]], [120, 121, 122, 123]);
    assert_eq!(view!(image[1..]).as_nested().as_tensor()[[0, 1]], [110, 111, 112, 113]);
}

#[test]
fn a_reshape_merges_axes_that_follow_each_other_even_backwards() {
    let mut m = Tensor2::new([[1, 2, 3], [4, 5, 6]]);
    assert_eq!(view!(m[..;-1, ..;-1]).as_reshaped::<Tensor2<i32, 3, 2>>(), Tensor2::new([[6, 5], [4, 3], [2, 1]]));
    let mut flat = view_mut!(m[..]).into_reshaped::<Tensor1<i32, 6>>();
    flat[[4]] = 0;
    assert_eq!(m[[1, 1]], 0);
}

#[test]
fn a_shared_view_gives_one_element_again() {
    let t = Tensor1::new([1, 2, 3]);
    let frames = t.framed::<Tensor2<i32, 2, 2>, 1>();
    assert!(std::ptr::eq(&frames[[0, 1]], &frames[[1, 0]]));
    assert_eq!(frames.window::<1, 1>([1, 1]).unwrap()[[0, 0]], 3);
    assert_eq!(pad!(frames, widths = [(0, 0), (1, 0)], mode = reflect).into_array(), [[2, 1, 2], [3, 2, 3]]);
}

#[test]
fn they_work_in_constants_and_in_generic_code() {
    const T: Tensor1<u8, 3> = Tensor1::new([1, 2, 3]);
    const JOINED: Tensor2<u8, 4, 2> = tensorcat::concat!(
        T.framed::<Tensor2<u8, 2, 2>, 1>(),
        view!(view!(T[1..]).broadcast::<Tensor2<u8, 2, 2>>(), axes = [1, 0])
    );
    assert_eq!(JOINED.into_array(), [[1, 2], [2, 3], [2, 2], [3, 3]]);

    fn columns<T: Copy, const A: usize, const B: usize>(row: &Tensor1<T, A>) -> Tensor2<T, A, B> {
        view!(row.broadcast::<Tensor2<T, B, A>>(), axes = [1, 0]).to_tensor()
    }
    assert_eq!(columns::<_, 3, 2>(&T).into_array(), [[1, 1], [2, 2], [3, 3]]);
}

#[test]
fn options_may_come_from_another_macro() {
    macro_rules! turned {
        ($operand:expr, $option:expr) => {
            view!($operand, $option)
        };
    }
    let m = Tensor2::new([[1, 2, 3], [4, 5, 6]]);
    assert_eq!(turned!(m.window::<2, 2>([0, 1]).unwrap(), axes = [1, 0]), Tensor2::new([[2, 5], [3, 6]]));
    assert_eq!(view!(m.window::<2, 1>([0, 1]).unwrap(), axes = [1, 0],), Tensor2::new([[2, 5]]));
    assert_eq!(tensorcat::concat!(view!(m, axes = [1, 0])).shape(), [3, 2]);
}
