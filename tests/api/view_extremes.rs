//! Views and closures at the edges of size, alignment and step.

use std::hint::black_box;
use std::panic::{catch_unwind, resume_unwind};
use tensorcat::{Tensor1, Tensor2, concat, pad, permute, roll, shift, split_mut, view, view_mut};

#[test]
fn elements_of_no_size_on_an_axis_above_isize_max() {
    const LONG: usize = usize::MAX - 3;
    let (t, mut padded) = (Tensor1::new([(); LONG]), Tensor1::new([(); LONG + 2]));
    assert_eq!(roll!(view!(t[..;-1]), by = isize::MIN).shape(), [LONG]);
    assert_eq!(pad!(t, widths = [(1, 1)], mode = reflect, out = &mut padded).shape(), [LONG + 2]);
    let (mut most, rest) = split_mut!(padded, sizes = [LONG, 2]);
    shift!(rest, into = view_mut!(most[..;-1]));
    most.copy_from(view!(t[..;-1]).erased());
    assert_eq!([most.iter().len(), rest.iter().count()], [LONG, 2]);
}

#[test]
fn elements_of_no_size_map_to_their_indices() {
    let t = Tensor2::new([[(); 100]; 30]);
    let rolled = roll!(axis = 1, t.mapped_indexed(|[row, column], ()| row * 100 + column), by = 1);
    assert_eq!(rolled, Tensor2::from_fn(|[row, column]| row * 100 + (column + 99) % 100));
    let far_apart = Tensor2::<(), 2, 2>::view_from_slice(&[(); usize::MAX], [usize::MAX - 2]).unwrap();
    assert_eq!(concat!(far_apart.mapped_indexed(|index, ()| index)), Tensor2::from_fn(|index| index));
}

#[test]
fn a_step_whose_stride_overflows_takes_one_place() {
    let mut t = Tensor2::<u32, 3, 40>::from_fn(|[row, column]| (row * 40 + column) as u32);
    let source = t;
    let last = view!(source[0..3;-(isize::MAX as usize)]);
    assert_eq!(roll!(last, by = 3).as_slice(), &source.as_slice()[80..]);
    assert_eq!(pad!(last, widths = [(1, 1), (0, 0)], mode = edge).into_array(), [source.into_array()[2]; 3]);
    shift!(last, into = view_mut!(t[0..3;usize::MAX / 4 + 1]));
    assert_eq!(view!(t[.., 0]).to_tensor().into_array(), [80, 40, 80]);
}

#[test]
fn elements_and_closures_aligned_above_any_vector() {
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[repr(align(256))]
    struct Aligned(u8);
    let (bytes, one) = (Tensor2::<u8, 9, 17>::from_fn(|[row, column]| (row * 17 + column) as u8), Aligned(1));
    let plus_one = move |byte| {
        assert!((&raw const one).is_aligned());
        Aligned(byte + one.0)
    };
    let wide = permute!(view!(bytes[..;-1]).mapped(plus_one), axes = [1, 0], boxed = true);
    assert_eq!(permute!(view!(wide[.., ..;-1]).mapped(|wide| wide.0 - 1), axes = [1, 0]), bytes);
}

#[test]
fn a_panic_frees_the_box_that_was_being_filled() {
    let t = Tensor2::<u8, 50, 4>::splat(1);
    let counted = allocation_counter::measure(|| {
        // The optimiser leaves out a box that it knows nobody will see.
        let failing = t.mapped(|byte| if black_box(true) { resume_unwind(Box::new(())) } else { byte });
        assert!(catch_unwind(|| black_box(concat!(t, failing, boxed = true))).is_err());
    });
    assert!(counted.bytes_total >= 400 && counted.bytes_current == 0, "{counted:?}");
}
