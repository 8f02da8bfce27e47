//! The advice in each error, followed. Comments name the mistakes in `tests/ui/`.

use std::mem::MaybeUninit;
use tensorcat::axes::{Channel, Chw, Hwc, Nhwc, Time};
use tensorcat::{Tensor1, Tensor2, Tensor3, Tensor5, Tensor6};
use tensorcat::{cat, concat, pad, permute, roll, shift, split, split_mut, stack, view, view_mut};

const HEADER: [u8; 2] = [1, 2];
const M: Tensor2<u8, 2, 2> = Tensor2::new([[1, 2], [3, 4]]);
const PIXEL: Tensor3<u8, 1, 1, 3> = Tensor3::new([[[1, 2, 3]]]);
const NAMED: Tensor3<u8, 1, 1, 3, Hwc> = PIXEL.named();

#[test]
fn for_operands_that_are_no_tensors() -> Result<(), tensorcat::Error> {
    // operand_literal, operand_scalar, operand_string
    let byte = 7;
    assert_eq!(concat!([0xAAu8], [byte], b"AT", HEADER), [0xAA, 7, b'A', b'T', 1, 2]);
    // operand_positional_axis, operands_in_list, operands_in_tuple, option_dim
    assert_eq!(concat!(M, M, axis = 1).into_array(), [[1, 2, 1, 2], [3, 4, 3, 4]]);
    // operand_slice, operand_vec, out_vec
    let (data, mut joined) = (vec![5, 6], vec![0; 6]);
    concat!(M, Tensor2::<u8, 1, 2>::ref_from_slice(&data)?, out = Tensor2::<u8, 3, 2>::mut_from_slice(&mut joined)?);
    assert_eq!(joined, [1, 2, 3, 4, 5, 6]);
    Ok(())
}

#[test]
fn for_ranks() {
    // operand_single_row, array_too_shallow
    let row = [5, 6];
    assert_eq!(concat!(M.into_array(), [row]), [[1, 2], [3, 4], [5, 6]]);
    assert_eq!(concat!(M, [row]).shape(), [3, 2]);
    // mixed_ranks
    assert_eq!(concat!(M, Tensor1::new(row).as_reshaped::<Tensor2<u8, 1, 2>>()).as_array()[2], row);
    // out_rank, and the same for a part
    let mut dst = Tensor1::<u8, 8>::splat(0);
    concat!(M, M, out = dst.as_reshaped_mut::<Tensor2<u8, 4, 2>>());
    assert_eq!(dst.into_array(), [1, 2, 3, 4, 1, 2, 3, 4]);
    let mut dst = Tensor1::<u8, 2>::splat(0);
    split!(M, out = (_, dst.as_reshaped_mut::<Tensor2<u8, 1, 2>>()));
    assert_eq!(dst.into_array(), [3, 4]);
    // axis_negative_on_array
    assert_eq!(concat!(axis = -1, [[1]]: [1, 1], [[2]]), [[1, 2]]);
    // limit_rank, limit_rank_of_stack
    let deep = Tensor6::<u8, 2, 3, 1, 1, 1, 1>::splat(0);
    let merged = deep.as_reshaped::<Tensor5<u8, 6, 1, 1, 1, 1>>();
    assert_eq!(stack!(merged, merged).shape(), [2, 6, 1, 1, 1, 1]);
    // permute_array_of_tensors
    let frames = [M; 2];
    assert_eq!(permute!(Tensor3::ref_from_subtensors(&frames), axes = [2, 0, 1]).as_slice(), [1, 3, 1, 3, 2, 4, 2, 4]);
    assert_eq!(permute!(frames, axes = [0]), frames);
    // shape_rank
    assert_eq!(concat!(M, M, shape = _), concat!(M, M, shape = [4, 2]));
}

#[test]
fn for_elements() {
    // mixed_elements, mixed_elements_into_slice, mapped_element
    assert_eq!(concat!(Tensor2::new([[0.5, 0.5]]), M.mapped(f32::from)).as_slice(), [0.5, 0.5, 1.0, 2.0, 3.0, 4.0]);
    assert_eq!(concat!([0.5], HEADER.map(f32::from)), [0.5, 1.0, 2.0]);
    // out_element, the same for a part, and copy_from_element
    let mut floats = Tensor2::<f32, 2, 2>::splat(0.0);
    assert_eq!(permute!(M.mapped(f32::from), axes = [1, 0], out = &mut floats).as_slice(), [1.0, 3.0, 2.0, 4.0]);
    assert_eq!(split!(M.mapped(f32::from), out = (_, &mut [[0.0; 2]])).1, &[[3.0, 4.0]]);
    floats.copy_from(M.mapped(f32::from));
    assert_eq!(floats.as_slice(), [1.0, 2.0, 3.0, 4.0]);
    // element_not_copy
    let words = [String::from("a")];
    assert_eq!(concat!(words.each_ref(), words.each_ref()), ["a", "a"]);
}

#[test]
fn for_names() {
    let twice = [1, 2, 3, 1, 2, 3];
    // layouts_mixed
    let planes = permute!(NAMED, to = Chw);
    assert_eq!(concat!(NAMED, permute!(planes, to = Hwc)).as_slice(), twice);
    // layout_with_unnamed
    assert_eq!(concat!(NAMED, PIXEL.as_named()).as_slice(), twice);
    assert_eq!(concat!(PIXEL, NAMED.as_unnamed()).as_slice(), twice);
    // layout_with_array
    let array = PIXEL.into_array();
    assert_eq!(concat!(NAMED, Tensor3::ref_from_array(&array).as_named()).as_slice(), twice);
    // layout_of_out
    let (mut unnamed, mut named) = (Tensor3::<u8, 2, 1, 3>::splat(0), Tensor3::<u8, 2, 1, 3, Hwc>::splat(0));
    assert_eq!(concat!(NAMED, NAMED, out = unnamed.as_named_mut()).as_slice(), twice);
    assert_eq!(concat!(PIXEL, PIXEL, out = named.as_unnamed_mut()).as_slice(), twice);
    // layout_of_out_array, and the same for a part
    let (mut array, mut part) = ([[[0; 3]; 1]; 2], [[[0; 3]; 1]; 1]);
    concat!(NAMED, NAMED, out = Tensor3::mut_from_array(&mut array).as_named_mut());
    split!(named, out = (_, Tensor3::mut_from_array(&mut part).as_named_mut()));
    assert_eq!((array, part), ([[[1, 2, 3]]; 2], [[[1, 2, 3]]]));
    // along_unnamed, permute_to_unnamed
    assert_eq!(concat!(along = Channel, PIXEL.as_named::<Hwc>(), NAMED).shape(), [1, 1, 6]);
    assert_eq!(permute!(PIXEL.as_named::<Hwc>(), to = Chw).shape(), [3, 1, 1]);
    // stack_named
    assert_eq!(stack!(NAMED.as_unnamed(), NAMED.as_unnamed()).named::<Nhwc>().as_slice(), twice);
    // uninferred_repeated_name
    let square = M.named::<(Time, Time)>();
    assert_eq!((cat!(axis = 1, square, square).shape(), permute!(square, axes = [1, 0])[[0, 1]]), ([2, 4], 3));
}

#[test]
fn for_lengths_that_cannot_be_inferred() {
    fn send(bytes: &[u8]) -> Vec<u8> {
        bytes.to_vec()
    }
    // generic_without_shape, generic_into_slice, uninferred_context
    fn write<const N: usize, const TOTAL: usize>(register: u8, payload: &[u8; N]) -> [Vec<u8>; 3] {
        let joined: [u8; TOTAL] = concat!([register], payload, shape = _);
        let mut dst = [0; TOTAL];
        [
            send(&concat!([register], payload, shape = [TOTAL])),
            send(&joined),
            send(concat!([register], payload, out = &mut dst)),
        ]
    }
    assert_eq!(write::<2, 3>(9, &HEADER), [[9, 1, 2]; 3]);
    // limit_inferred_length
    let long = Tensor2::<u8, 3000, 2>::splat(0);
    assert_eq!(concat!(long, [HEADER], shape = [3001, 2]).as_array()[3000], HEADER);
    // split_rest_past_the_limit
    assert_eq!(split!(long, sizes = [4, 2996]).1.shape(), [2996, 2]);
    assert_eq!(split!(long, out = (&mut [[1; 2]; 4], &mut [[1; 2]; 2996])).0, &[[0; 2]; 4]);
}

#[test]
fn for_types_that_cannot_be_inferred() {
    // uninferred_length, uninferred_operand, uninferred_uninit
    assert_eq!(concat!(M, Tensor2::<u8, 1, 2>::splat(0)).as_slice(), [1, 2, 3, 4, 0, 0]);
    assert_eq!(concat!(HEADER, <[u8; 2]>::try_from(&M.as_slice()[2..]).unwrap()), [1, 2, 3, 4]);
    assert_eq!(*concat!(HEADER, HEADER, out = &mut MaybeUninit::<[u8; 4]>::uninit()), [1, 2, 1, 2]);
}

#[test]
fn for_the_parts_of_a_split() {
    // split_short, split_outs_short, split_count, split_two_rests
    assert_eq!(split!(b"abcd", sizes = [1, _, 1]).1, *b"bc");
    assert_eq!(split!(b"abcd", out = (&mut [0], _)).0, b"a");
    // split_two_skips_without_sizes
    assert_eq!(split!(b"abcd", sizes = [1, 2, 1], out = (_, &mut [0; 2], _)).1, b"bc");
    // split_mutable_borrow, view_split_no_sizes, view_split_wrong_sum
    let mut whole = M;
    split_mut!(&mut whole, sizes = [1, _]).1.fill(0);
    assert_eq!(whole.as_slice(), [1, 2, 0, 0]);
}

#[test]
fn for_views_as_operands_and_destinations() -> Result<(), tensorcat::Error> {
    // operand_result, out_shared_view, out_not_borrowed, copy_from_not_borrowed
    let mut dst = Tensor2::<u8, 4, 2>::splat(0);
    concat!(M, M.window::<1, 2>([0, 0])?, out = view_mut!(dst[1..]));
    concat!(M.window::<1, 2>([1, 0])?, out = dst.window_mut::<1, 2>([0, 0])?);
    assert_eq!(dst.as_slice(), [3, 4, 1, 2, 3, 4, 1, 2]);
    view_mut!(dst[..2]).copy_from(&M);
    assert_eq!(dst.as_slice(), [1, 2, 3, 4, 3, 4, 1, 2]);
    Ok(())
}

#[test]
fn for_pads() {
    // pad_no_value, pad_too_few_widths, pad_unknown_mode, pad_edge_of_empty
    assert_eq!(pad!(M, widths = [(0, 0), (0, 1)], value = 0).as_slice(), [1, 2, 0, 3, 4, 0]);
    assert_eq!(pad!([0u8; 0], widths = [(1, 0)], value = 7), [7]);
    // pad_reflection_too_wide
    assert_eq!(pad!(HEADER, widths = [(2, 0)], mode = edge), [1, 1, 1, 2]);
    // pad_value_type
    assert_eq!(pad!(M.mapped(f32::from), widths = [(0, 1), (0, 0)], value = 0.5).as_array()[2], [0.5; 2]);
    // pad_past_the_limit
    let annotated: [u8; 2049] = pad!([0; 2048], widths = [(0, 1)], value = 9, shape = _);
    assert_eq!((annotated[2048], annotated), (9, pad!([0; 2048], widths = [(0, 1)], value = 9, shape = [2049])));
}

#[test]
fn for_shifts_and_rolls() {
    // shift_uninit, shift_rank, shift_element
    let mut window = MaybeUninit::<Tensor2<u8, 2, 2>>::uninit();
    let window = window.write(Tensor2::splat(0));
    shift!(Tensor1::new([5, 6]).as_reshaped::<Tensor2<u8, 1, 2>>(), into = window);
    assert_eq!(shift!([HEADER], into = window).as_slice(), [5, 6, 1, 2]);
    // shift_too_long
    assert_eq!(shift!(view!(M[-1..]), into = &mut [[0; 2]]), &[[3, 4]]);
    // shift_layout
    assert_eq!(shift!(PIXEL.as_named::<Hwc>(), into = &mut Tensor3::<u8, 1, 1, 3, Hwc>::splat(0)), &NAMED);
    // roll_no_amount, roll_numpy_shift
    assert_eq!(roll!(HEADER, by = 1), [2, 1]);
}

#[test]
fn for_lengths_and_limits() {
    // out_too_small, out_element, out_shared, shape_too_small, written_overrun, written_rank
    let mut dst = Tensor2::<u8, 2, 4>::splat(0);
    concat!(axis = 1, M: [2, 2], M, out = &mut dst);
    assert_eq!((dst.as_array()[1], concat!(axis = 1, M, M, shape = [2, 4])), ([3, 4, 3, 4], dst));
    // limit_operands
    macro_rules! doubled {
        ([] $($operand:expr),+) => { concat!(cat!($($operand),+), HEADER) };
        ([$_:tt $($more:tt)*] $($operand:expr),+) => { doubled!([$($more)*] $($operand,)+ $($operand),+) };
    }
    assert_eq!(doubled!([2 4 8 16 32 64 128 256] [0])[255..], [0, 1, 2]);
    // limit_unroll
    let column = [[7u8]; 4097];
    assert_eq!(concat!(axis = 1, column: [4097, 1], column: [4097, 1])[4096], [7, 7]);
    // layout_wrong_rank
    tensorcat::axis!(Mel);
    assert_eq!(concat!(along = Mel, M.named::<(Time, Mel)>(), M.as_named()).shape(), [2, 4]);
}

#[test]
fn for_options() {
    // unroll_without_shapes
    assert_eq!(concat!(HEADER: [2], [3]: [1], unroll = full), [1, 2, 3]);
    // stack_one_operand, and a result of rank 1
    assert_eq!((stack!([1], [2]), concat!([1], [2])), ([[1], [2]], [1, 2]));
    // attribute_on_option, attribute_on_size
    #[cfg(debug_assertions)]
    let joined = concat!(axis = 1, M, M);
    #[cfg(not(debug_assertions))]
    let joined = concat!(axis = -1, M, M);
    assert_eq!(joined.shape(), [2, 4]);
    // out_in_const_fn
    const fn join(dst: &mut [u8; 2]) {
        *dst = concat!([1], [2]);
    }
    let mut dst = [0; 2];
    join(&mut dst);
    assert_eq!(dst, [1, 2]);
}

/// The error for an uninferred type must wait for all that the compiler can find.
#[test]
fn a_type_that_is_inferred_late_is_no_mistake() {
    let mut dst = Default::default();
    concat!(HEADER, [3], out = &mut dst);
    let dst: [u8; 3] = dst;
    assert_eq!(dst, [1, 2, 3]);

    assert_eq!(stack!(M, Tensor2::splat(0)).as_slice(), [1, 2, 3, 4, 0, 0, 0, 0]);

    trait Bytes {
        type Array;
        fn bytes(self) -> Self::Array;
    }
    impl Bytes for i32 {
        type Array = [u8; 4];
        fn bytes(self) -> [u8; 4] {
            self.to_be_bytes()
        }
    }
    impl Bytes for i16 {
        type Array = [u8; 2];
        fn bytes(self) -> [u8; 2] {
            self.to_be_bytes()
        }
    }
    // Only the default type of an integer settles this one.
    assert_eq!(concat!(Bytes::bytes(1), HEADER), [0u8, 0, 0, 1, 1, 2]);

    let double = |x: u8| x * 2;
    assert_eq!(concat!([double], [double]).map(|function| function(2)), [4, 4]);
}

#[test]
fn for_mutable_operands_that_are_no_tensors() -> Result<(), tensorcat::Error> {
    // view_mut_of_array, split_mut_of_array
    let mut array = [0u8; 8];
    view_mut!(Tensor1::mut_from_array(&mut array)[2..6]).fill(1);
    split_mut!(axis = 0, Tensor1::mut_from_array(&mut array), sizes = [7, 1]).1.fill(2);
    assert_eq!(array, [0, 0, 1, 1, 1, 1, 0, 2]);
    // view_mut_of_vec, split_mut_of_slice
    let mut data = vec![0; 8];
    view_mut!(Tensor1::<u8, 8>::mut_from_slice(&mut data)?[2..6]).fill(1);
    split_mut!(axis = 1, Tensor2::<u8, 2, 2>::view_mut_from_slice(&mut data, [6])?, sizes = [1, 1]).1.fill(2);
    assert_eq!(data, [0, 2, 1, 1, 1, 1, 0, 2]);
    Ok(())
}

#[test]
fn for_cuts_that_numpy_allows() {
    // view_of_mapped, view_of_requantized, view_mut_of_mapped
    let t = Tensor1::new([1u8, 2, 3, 4, 5, 6]);
    assert_eq!(concat!(view!(t[..4]).mapped(f32::from)).into_array(), [1.0, 2.0, 3.0, 4.0]);
    // view_list_of_indices
    assert_eq!(concat!(view!(t[0..1]), view!(t[2..3])).into_array(), [1, 3]);
    let t: &Tensor2<u8, 3, 2> = t.as_reshaped();
    assert_eq!(stack!(view!(t[0]), view!(t[2])).into_array(), [[1, 2], [5, 6]]);
    // view_long_axis_step
    let frame = Tensor2::<u16, 2, 3840>::from_fn(|[_, x]| x as u16);
    assert_eq!(view!(frame[.., ..3840;6])[[1, 639]], 3834);
}
