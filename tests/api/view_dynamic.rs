//! Buffers whose size comes at run time.

use tensorcat::{DynView, DynViewMut, Error, ErrorKind, Tensor3};

#[track_caller]
fn refused<T>(result: Result<T, Error>, kind: ErrorKind, message: &str) {
    let Err(error) = result else { panic!("it was accepted") };
    assert_eq!(error.kind(), kind);
    assert!(error.to_string().contains(message), "{error}");
}

#[test]
fn a_description_must_fit_its_buffer() {
    let data = [0u8; 24];
    refused(
        DynView::new(&data, [2, 4, 4], []),
        ErrorKind::Length,
        "has 24 elements, but its shape and strides need 32",
    );
    refused(
        DynView::new(&data, [2, 3, 4], [3]),
        ErrorKind::Overlap,
        "axis 0 has stride 3, but the axes after it span 12",
    );
    refused(DynView::new(&data, [2, usize::MAX, 4], []), ErrorKind::Overflow, "on axis 1 overflows");
    refused(DynView::new(&data, [3, 4], [usize::MAX]), ErrorKind::Overflow, "on axis 0 overflows");
    assert_eq!(DynView::new(&data, [usize::MAX, 0, usize::MAX], [7]).unwrap().shape(), [usize::MAX, 0, usize::MAX]);
    assert!(DynView::new(&data, [1, 24], [usize::MAX]).is_ok());
}

#[test]
fn a_fixed_shape_is_checked_on_every_axis() {
    let data = [0u8; 48];
    let dense = DynView::new(&data, [3, 4, 4], []).unwrap();
    refused(dense.view::<3, 2, 4>(), ErrorKind::Shape, "length 4 on axis 1, but the tensor has 2");
    refused(
        dense.window::<2, 4, 4>([2, 0, 0]),
        ErrorKind::OutOfBounds,
        "length 2 at 2 is out of bounds for axis 0, which has length 3",
    );
    refused(dense.window::<2, 4, 4>([usize::MAX, 0, 0]), ErrorKind::OutOfBounds, "axis 0");
    refused(dense.window::<2, 5, 4>([0; 3]), ErrorKind::OutOfBounds, "axis 1");
    refused(dense.window::<2, 2, 4>([0; 3]), ErrorKind::NotDense, "a stride for each axis before it, 1 in all");
    refused(dense.window::<2, 2, 3>([0; 3]), ErrorKind::NotDense, "a stride for each axis before it, 2 in all");
}

#[test]
fn a_window_has_the_buffers_elements() {
    let mut data: Vec<_> = (0..100).collect();
    let expected = Tensor3::<usize, 2, 2, 3>::from_fn(|[y, x, c]| (y + 1) * 20 + (x + 2) * 3 + c);
    assert_eq!(DynView::new(&data, [4, 5, 3], [20]).unwrap().window([1, 2, 0]).unwrap(), expected);
    assert_eq!(DynView::new(&data, [4, 5, 3], [20]).unwrap().window::<0, 0, 3>([4, 5, 0]).unwrap().iter().len(), 0);
    DynViewMut::new(&mut data, [4, 5, 3], [20, 4]).unwrap().window_mut::<1, 1, 2>([3, 4, 1]).unwrap().fill(0);
    assert_eq!(data[76..80], [76, 0, 0, 79]);
}
