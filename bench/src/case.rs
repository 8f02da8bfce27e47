//! What a case is, and the contenders that each kind of case has.

use crate::by_value::ByValue;
use ndarray::{ArrayView, ArrayViewMut, Dim, Dimension, IntoDimension};
use oracle::Problem;
use race::Contender;

pub struct Case {
    pub name: &'static str,
    pub element: &'static str,
    pub element_size: usize,
    pub problem: Problem<'static>,
    pub out: Contender,
    pub by_value: Option<ByValue>,
    pub hand: Contender,
    pub ndarray: Contender,
}

pub const fn product(lens: &[usize]) -> usize {
    match lens {
        [] => 1,
        [first, rest @ ..] => *first * product(rest),
    }
}

pub fn view<T, const RANK: usize>(elements: &[T], shape: [usize; RANK]) -> ArrayView<'_, T, Dim<[usize; RANK]>>
where
    [usize; RANK]: IntoDimension<Dim = Dim<[usize; RANK]>>,
    Dim<[usize; RANK]>: Dimension,
{
    assert_eq!(elements.len(), product(&shape));
    // SAFETY: the slice has exactly these elements. The checked constructor
    // would charge ndarray for work that is not the copy.
    unsafe { ArrayView::from_shape_ptr(shape, elements.as_ptr()) }
}

pub fn view_mut<T, const RANK: usize>(
    elements: &mut [T],
    shape: [usize; RANK],
) -> ArrayViewMut<'_, T, Dim<[usize; RANK]>>
where
    [usize; RANK]: IntoDimension<Dim = Dim<[usize; RANK]>>,
    Dim<[usize; RANK]>: Dimension,
{
    assert_eq!(elements.len(), product(&shape));
    // SAFETY: as in `view`, and the borrow is exclusive.
    unsafe { ArrayViewMut::from_shape_ptr(shape, elements.as_mut_ptr()) }
}

/// Wraps `$body` in a function that takes references and is never inlined, as
/// a user's would be.
macro_rules! contender {
    ($T:ty, [$($source:ident $from:tt)+], [$($target:ident $to:tt)+], $body:expr) => {{
        #[inline(never)]
        fn once($($source: &oracle::tensor!($T, $from),)+ $($target: &mut oracle::tensor!($T, $to)),+) {
            $body;
        }
        unsafe fn repeat(buffers: &race::Buffers, times: u32) {
            let (&[$($source),+], &[$($target),+]) = (&buffers.sources[..], &buffers.targets[..]) else { unreachable!() };
            let once = std::hint::black_box(once as fn($(&oracle::tensor!($T, $from),)+ $(&mut oracle::tensor!($T, $to)),+));
            for _ in 0..times {
                // SAFETY: the caller vouches for the buffers, which do not overlap.
                unsafe { once($(&*$source.cast(),)+ $(&mut *$target.cast()),+) };
            }
        }
        repeat
    }};
}

macro_rules! contenders {
    ($name:literal, $Operation:ident($argument:expr), $T:ty, $sources:tt, $targets:tt,
        out: $out:expr, by_value: $by_value:expr, hand: $hand:expr, ndarray: $ndarray:expr $(,)?) => {
        $crate::case::Case {
            name: $name,
            element: stringify!($T),
            element_size: size_of::<$T>(),
            problem: oracle::Problem {
                operation: oracle::Operation::$Operation($argument),
                sources: contenders!(@shapes $sources),
                targets: contenders!(@shapes $targets),
            },
            out: contender!($T, $sources, $targets, $out),
            by_value: by_value!($T, $sources, $targets, $by_value),
            hand: contender!($T, $sources, $targets, $hand),
            ndarray: contender!($T, $sources, $targets, $ndarray),
        }
    };
    (@shapes [$($_name:ident $shape:tt)+]) => { &[$(&$shape),+] };
}

macro_rules! case {
    ($name:literal: concat $T:ty, $axis:literal, $($part:ident $shape:tt)+ => $whole:tt) => {
        contenders!($name, Concat($axis), $T, [$($part $shape)+], [out $whole],
            out: tensorcat::concat!(axis = $axis, $($part,)+ out = out),
            by_value: tensorcat::concat!(axis = $axis, $($part: $shape),+),
            hand: case!(@join $axis, out $whole, $($part $shape)+),
            ndarray: {
                let (mut out, mut at) = ($crate::case::view_mut(out.as_mut_slice(), $whole), 0);
                $(
                    at += $shape[$axis];
                    out.slice_axis_mut(ndarray::Axis($axis), (at - $shape[$axis]..at).into())
                        .assign(&$crate::case::view($part.as_slice(), $shape));
                )+
            },
        )
    };
    ($name:literal: stack $T:ty, $axis:literal, $($part:ident $shape:tt)+ => $whole:tt) => {
        contenders!($name, Stack($axis), $T, [$($part $shape)+], [out $whole],
            out: tensorcat::stack!(axis = $axis, $($part,)+ out = out),
            by_value: tensorcat::stack!(axis = $axis, $($part: $shape),+),
            hand: case!(@join $axis, out $whole, $($part $shape)+),
            ndarray: {
                let mut out = $crate::case::view_mut(out.as_mut_slice(), $whole);
                for (nth, part) in [$($crate::case::view($part.as_slice(), $shape)),+].iter().enumerate() {
                    out.index_axis_mut(ndarray::Axis($axis), nth).assign(part);
                }
            },
        )
    };
    ($name:literal: split $T:ty, $axis:literal, $whole:tt => $($part:ident $shape:tt)+) => {
        contenders!($name, Split($axis), $T, [whole $whole], [$($part $shape)+],
            out: tensorcat::split!(axis = $axis, whole, out = ($($part),+)),
            by_value: tensorcat::split!(axis = $axis, whole, sizes = [$($shape[$axis]),+]),
            hand: {
                let mut at = 0;
                for row in 0..const { $crate::case::product($whole.split_at($axis).0) } {$(
                    let run = const { $crate::case::product($shape.split_at($axis).1) };
                    at += run;
                    $part.as_mut_slice()[row * run..][..run].copy_from_slice(&whole.as_slice()[at - run..at]);
                )+}
            },
            ndarray: {
                let (whole, mut at) = ($crate::case::view(whole.as_slice(), $whole), 0);
                $(
                    at += $shape[$axis];
                    $crate::case::view_mut($part.as_mut_slice(), $shape)
                        .assign(&whole.slice_axis(ndarray::Axis($axis), (at - $shape[$axis]..at).into()));
                )+
            },
        )
    };
    ($name:literal: permute $T:ty, $axes:tt, $shape:tt => $result:tt) => {
        contenders!($name, Permute(&$axes), $T, [source $shape], [out $result],
            out: tensorcat::permute!(source, axes = $axes, out = out),
            by_value: tensorcat::permute!(source, axes = $axes),
            hand: {
                let [a, b, c, d] = const { $crate::case::nest(&$result, &<oracle::tensor!($T, $shape)>::STRIDES, &$axes) };
                for i in 0..a.0 { for j in 0..b.0 { for k in 0..c.0 { for l in 0..d.0 {
                    out.as_mut_slice()[((i * b.0 + j) * c.0 + k) * d.0 + l] =
                        source.as_slice()[i * a.1 + j * b.1 + k * c.1 + l * d.1];
                }}}}
            },
            ndarray: $crate::case::view_mut(out.as_mut_slice(), $result)
                .assign(&$crate::case::view(source.as_slice(), $shape).permuted_axes($axes)),
        )
    };
    (@join $axis:literal, $out:ident $whole:tt, $($part:ident $shape:tt)+) => {{
        let mut at = 0;
        for row in 0..const { $crate::case::product($whole.split_at($axis).0) } {$(
            let run = const { $crate::case::product($shape.split_at($axis).1) };
            at += run;
            $out.as_mut_slice()[at - run..at].copy_from_slice(&$part.as_slice()[row * run..][..run]);
        )+}
    }};
}

/// The length and the source's stride for each of four nested loops.
pub const fn nest(result: &[usize], strides: &[usize], axes: &[usize]) -> [(usize, usize); 4] {
    let (mut loops, mut axis) = ([(1, 0); 4], 0);
    while axis < result.len() {
        loops[axis] = (result[axis], strides[axes[axis]]);
        axis += 1;
    }
    loops
}
