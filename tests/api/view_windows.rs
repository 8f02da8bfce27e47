//! Views whose origin or strides come at run time.

use std::collections::HashSet;
use tensorcat::axes::{Hwc, Nhwc};
use tensorcat::{ErrorKind, Tensor1, Tensor2, Tensor3, Tensor4, View, view, view_mut};

#[test]
fn a_window_fits_exactly_where_every_axis_has_room() {
    let t = Tensor3::<_, 5, 6, 3>::from_fn(|index| index);
    let flipped = view!(t[..;-1]);
    for &[y, x, c] in &Tensor3::<_, 7, 8, 4>::from_fn(|index| index) {
        match flipped.window::<2, 4, 2>([y, x, c]) {
            Ok(window) => {
                assert!(window.iter().eq(&Tensor3::<_, 2, 4, 2>::from_fn(|[i, j, k]| [4 - y - i, x + j, c + k])));
            }
            Err(error) => assert!((y > 3 || x > 2 || c > 1) && error.kind() == ErrorKind::OutOfBounds),
        }
    }
}

#[test]
fn the_error_names_the_axis_and_the_numbers() {
    let mut t = Tensor2::<u8, 4, 8>::splat(0);
    let error = t.window_mut::<2, 3>([2, 6]).unwrap_err();
    assert_eq!(error.to_string(), "a window of length 3 at 6 is out of bounds for axis 1, which has length 8");
    assert_eq!(t.window::<2, 3>([usize::MAX, 0]).unwrap_err().kind(), ErrorKind::OutOfBounds);
    assert!(t.window::<0, 0>([4, 8]).is_ok() && t.window::<0, 0>([4, 9]).is_err());
}

#[test]
fn lengths_are_inferred_or_generic_and_names_are_kept() {
    fn tail<const N: usize>(t: &Tensor1<u8, 4>) -> &Tensor1<u8, N> {
        t.window([4 - N]).unwrap().as_tensor()
    }
    assert_eq!(tail(&Tensor1::new([1, 2, 3, 4])), &Tensor1::new([3, 4]));

    let mut batch = Tensor4::<u8, 3, 1, 1, 2, Nhwc>::splat(0);
    let slot = batch.window_mut::<1, 1, 1, 2>([2, 0, 0, 0]).unwrap();
    *view_mut!({ slot }[0]).into_tensor_mut() = Tensor3::<_, 1, 1, 2, Hwc>::splat(9);
    assert_eq!(batch.as_slice(), [0, 0, 0, 0, 9, 9]);
}

#[test]
fn strides_are_taken_exactly_if_they_fit_and_do_not_collide() {
    let data: Vec<usize> = (0..60).collect();
    let mut random = fastrand::Rng::with_seed(2);
    let mut outcomes = HashSet::new();
    for _ in 0..3000 {
        let ([s0, s2], len) = ([random.usize(..20), random.usize(..14)], random.usize(10..=60));
        let offsets = Tensor4::<_, 3, 1, 3, 2>::from_fn(|[i, _, k, l]| i * s0 + k * s2 + l);
        let found = Tensor4::<_, 3, 1, 3, 2>::view_from_slice(&data[..len], [s0, usize::MAX, s2]);
        let expected = match offsets.iter().collect::<HashSet<_>>().len() {
            _ if offsets.iter().any(|&offset| offset >= len) => Err(ErrorKind::Length),
            18 => Ok(offsets.as_slice().to_vec()),
            _ => Err(ErrorKind::Overlap),
        };
        assert_eq!(found.map(|view| view.iter().copied().collect()).map_err(|error| error.kind()), expected);
        outcomes.insert(expected.err());
    }
    assert_eq!(outcomes.len(), 3);
}

#[test]
fn a_bad_buffer_is_explained() {
    let message =
        |len, pitch| Tensor3::<u8, 4, 10, 3>::view_from_slice(&[0; 200][..len], [pitch]).unwrap_err().to_string();
    assert_eq!(message(125, 32), "the buffer has 125 elements, but its shape and strides need 126");
    assert_eq!(
        message(200, 10),
        "the strides put two elements in one place: axis 0 has stride 10, but the axes after it span 30; \
         strides count elements, not pixels, and `framed` or `broadcast` gives a view that overlaps"
    );
    assert_eq!(message(200, usize::MAX), format!("length 4 with stride {} on axis 0 overflows `usize`", usize::MAX));
}

#[test]
fn a_cut_of_padded_rows_writes_only_its_own_elements() {
    let mut buffer = [0; 14];
    let mut image = Tensor3::<u8, 3, 2, 2, Hwc>::view_mut_from_slice(&mut buffer, [5]).unwrap();
    view_mut!(image[..;-2, .., 1]).iter_mut().zip(1..).for_each(|(element, count)| *element = count);
    let named: View<'_, Tensor3<u8, 1, 2, 2, Hwc>, _> = view!(image[2..]);
    assert_eq!(named.as_tensor().as_slice(), [0, 1, 0, 2]);
    assert_eq!(buffer, [0, 3, 0, 4, 0, 0, 0, 0, 0, 0, 0, 1, 0, 2]);
}
