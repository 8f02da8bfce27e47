//! However `out` is written, a `&mut` is reborrowed and a view is moved.

#![allow(unused_braces, reason = "braces are one of the ways")]

use std::convert::identity;
use std::hint::black_box;
use tensorcat::{Strides, Tensor1, ViewMut, concat, split_mut, view_mut};

type Bytes = [u8; 2];

fn nth(outs: &mut [Bytes], index: usize) -> &mut Bytes {
    &mut outs[index]
}

#[test]
fn a_call_that_returns_its_argument_reborrows_it() {
    struct Chooser;
    impl Chooser {
        fn second<T>(&self, _: T, second: T) -> T {
            second
        }
    }
    let (first, out) = (&mut [0; 2], &mut [0; 2]);
    let mut fill = |byte: u8| concat!([byte], [1], out = black_box(identity(out)))[0];
    assert_eq!([fill(7), fill(8)], [7, 8]);
    assert_eq!(*out, [8, 1]);
    concat!([2], [3], out = Chooser.second(first, out));
    assert_eq!([*first, *out], [[0, 0], [2, 3]]);
    let outs = [first, out];
    concat!([4], [5], out = black_box(outs[0]));
    assert_eq!(outs.map(|out| *out), [[4, 5], [2, 3]]);
}

#[test]
fn each_branch_reborrows_from_behind_a_reference_and_in_a_closure() {
    struct Both<'a>(&'a mut Bytes, &'a mut Bytes);
    let both = &mut Both(&mut [0; 2], &mut [0; 2]);
    let mut fill = |byte: u8| concat!([byte], [1], out = if byte == 7 { both.0 } else { both.1 })[0];
    assert_eq!([fill(7), fill(8)], [7, 8]);
    assert_eq!([*both.0, *both.1], [[7, 1], [8, 1]]);

    let mut maybe = Some(&mut *both.0);
    for byte in [4, 5] {
        #[rustfmt::skip]
        concat!([byte], [2], out = match &mut maybe { Some(out) => *out, None => continue });
    }
    concat!([6], [3], out = { both.1 });
    assert_eq!([*both.0, *both.1], [[5, 2], [6, 3]]);
    #[rustfmt::skip]
    concat!([9], [4], out = 'found: { if both.1[0] == 6 { break 'found both.0 } both.1 });
    assert_eq!(*both.0, [9, 4]);
}

#[test]
#[forbid(unused_assignments)]
#[allow(non_local_definitions)]
fn statements_stand_once() {
    trait Marked {
        const MARK: u8 = 5;
    }
    let (out, mut next) = (&mut [0; 2], 0);
    #[rustfmt::skip]
    concat!([u8::MARK], [1], out = { impl Marked for u8 {} next += 1; out });
    assert_eq!(*out, [5, 1]);
    let outs = [&mut [0; 2], out];
    #[rustfmt::skip]
    concat!([2], [3], out = outs[{ next += 1; next - 1 }]);
    concat!([4], [5], out = outs[usize::from(next == 0)]);
    assert_eq!(outs.map(|out| *out), [[4, 5], [2, 3]]);
}

#[test]
#[rustfmt::skip]
fn calls_and_macros_reborrow_wherever_they_stand() {
    macro_rules! block {
        ($value:expr) => { { $value } };
    }
    fn after<T>(_: impl Fn(), value: T) -> T {
        value
    }
    let (out, other) = (&mut [0; 2], &mut [0; 2]);
    let mut fill = |byte: u8| [
        concat!([byte], [1], out = block!(out))[1],
        concat!([byte], [2], out = black_box(block!(out)))[1],
        concat!([byte], [3], out = after(|| (), out))[1],
        concat!([byte], [4], out = if byte == 7 { black_box(other) } else { black_box(out) })[1],
        concat!([byte], [5], out = if byte == 7 { block!(out) } else { block!(other) })[1],
        concat!([byte], [6], out = { black_box(()); black_box(out) })[1],
    ];
    assert_eq!([fill(7), fill(8)], [[1, 2, 3, 4, 5, 6]; 2]);
    assert_eq!([*out, *other], [[8, 6], [8, 5]]);
}

#[test]
fn a_packed_field_and_a_mutable_static_are_not_borrowed() {
    #[repr(C, packed)]
    struct Packed<'a>(u8, &'a mut Bytes);
    static mut OUT: &mut Bytes = &mut [0; 2];
    let packed = Packed(1, &mut [0; 2]);
    assert_eq!(*concat!([packed.0], [2], out = packed.1), [1, 2]);
    // SAFETY: nothing else uses the static.
    assert_eq!(unsafe { *concat!([3], [4], out = OUT) }, [3, 4]);
}

#[test]
fn its_type_may_be_inferred_later() {
    let fill = |out| concat!([1u8], [2], out = out);
    assert_eq!(fill(&mut [0u8; 2]), &[1, 2]);
    let outs = &mut [[0; 2]; 2];
    let mut fill = |index| concat!([3], [4], out = nth(outs, index))[0];
    assert_eq!((fill(1), *outs), (3, [[0, 0], [3, 4]]));
}

#[test]
fn a_closure_may_outlive_its_variable() {
    struct Holder<'a>(&'a mut Bytes);
    let [mut first, mut second, mut third] = [[[0; 2]; 2]; 3];
    std::thread::scope(|scope| {
        for (out, (holder, other)) in first.iter_mut().zip(second.iter_mut().map(Holder).zip(&mut third)) {
            scope.spawn(|| {
                concat!([1u8], [2], out = out);
                concat!([3], [4], out = holder.0);
                concat!([5u8], [6], out = if out[0] == 1 { other } else { out });
            });
        }
    });
    assert_eq!([first, second, third], [[[1, 2]; 2], [[3, 4]; 2], [[5, 6]; 2]]);

    std::thread::scope(|scope| {
        for (outs, out) in first.chunks_mut(1).zip(&mut second) {
            scope.spawn(|| {
                concat!([7], [8], out = nth(outs, 0));
                concat!([9], [0], out = black_box(out));
            });
        }
    });
    assert_eq!([first, second], [[[7, 8]; 2], [[9, 0]; 2]]);
}

#[test]
fn a_view_comes_from_any_of_them() {
    fn tail<'a>(row: &'a mut Tensor1<u8, 3>) -> ViewMut<'a, Tensor1<u8, 2>, impl Strides> {
        view_mut!(row[1..])
    }
    fn after<'a>(row: &'a mut Tensor1<u8, 3>, skip: impl Fn() -> usize) -> ViewMut<'a, Tensor1<u8, 2>, impl Strides> {
        row.window_mut([skip()]).unwrap()
    }
    let row = &mut Tensor1::splat(0);
    concat!([1], [2], out = tail(row));
    assert_eq!(row.as_slice(), [0, 1, 2]);
    concat!([3], [4], out = &mut after(row, || 0));
    assert_eq!(row.as_slice(), [3, 4, 2]);
    #[rustfmt::skip]
    concat!([5], [6], out = match row.window_mut::<2>([1]) { Ok(window) => window, Err(_) => unreachable!() });
    assert_eq!(row.as_slice(), [3, 5, 6]);
    concat!([1], [2], out = if row[[0]] == 3 { tail(row) } else { unreachable!() });
    assert_eq!(row.as_slice(), [3, 1, 2]);
    concat!([4], out = row.window_mut::<1>([2]).unwrap_or_else(|error| panic!("{error}")));
    assert_eq!(row.as_slice(), [3, 1, 4]);
    concat!([7], out = split_mut!(row, sizes = [1, 2]).0);
    let (left, middle, right) = split_mut!(row, sizes = [1, 1, 1]);
    concat!([8], out = if left[[0]] == 0 { left } else { middle });
    concat!([9], out = right.erased());
    assert_eq!(row.as_slice(), [7, 8, 9]);
}
