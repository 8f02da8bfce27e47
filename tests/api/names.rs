use tensorcat::axes::{Batch, Channel, Chw, Height, Hwc, Nchw, Nhwc, Time, Width};
use tensorcat::{Tensor2, Tensor3, Tensor4, concat, permute, split};

tensorcat::axis!(Mel);

fn cube() -> Tensor3<usize, 10, 10, 10, Hwc> {
    Tensor3::from_fn(|[h, w, c]| h * 100 + w * 10 + c)
}

#[test]
fn permute_works_out_the_order_from_the_names() {
    let chw: Tensor3<usize, 10, 10, 10, Chw> = permute!(cube(), to = Chw);
    assert_eq!(chw[[3, 1, 2]], 123);
    assert_eq!(permute!(cube(), axes = [2, 0, 1]), chw);
    assert_eq!(permute!(chw, to = (Height, Width, Channel)), cube());
    let batch = Tensor4::<usize, 1, 2, 3, 4, Nchw>::from_fn(|[_, c, h, w]| c * 100 + h * 10 + w);
    assert_eq!(permute!(batch, to = Nhwc, out = &mut Tensor4::<usize, 1, 3, 4, 2, Nhwc>::splat(0))[[0, 2, 3, 1]], 123);
    assert_eq!(concat!(along = Batch, batch, batch).shape(), [2, 2, 3, 4]);
}

#[test]
fn joins_and_splits_carry_the_names() {
    let both: Tensor3<usize, 10, 10, 20, Hwc> = concat!(along = Channel, cube(), cube());
    let (first, rest): (Tensor3<_, 10, 3, 20, Hwc>, Tensor3<_, 10, 7, 20, Hwc>) =
        split!(along = Width, both, sizes = [3, 7]);
    assert_eq!((first[[1, 2, 13]], rest[[1, 0, 4]]), (123, 134));
    assert_eq!(concat!(axis = 1, first, rest), both);
}

#[test]
fn written_shapes_lift_the_length_limit_by_name_too() {
    let frames = Tensor2::<u8, 2000, 2, (Time, Mel)>::splat(1);
    assert_eq!(concat!(along = Time, frames: [2000, 2], frames: [2000, 2]).shape(), [4000, 2]);
}

#[test]
fn renaming_and_reshaping_move_nothing() {
    let cube = cube();
    assert_eq!(cube.as_named::<Chw>().as_ptr(), cube.as_ptr());
    assert_eq!(cube.unnamed().as_slice(), cube.as_slice());
    assert_eq!(cube.as_reshaped::<Tensor2<usize, 100, 10>>()[[12, 3]], 123);
    assert_eq!(size_of_val(&cube), 1000 * size_of::<usize>());
}
