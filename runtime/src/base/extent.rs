//! Whether run-time strides stay inside a buffer, and keep its elements apart.

use crate::base::shape::{MAX_RANK, for_each_axis};
use crate::error::{Error, Fault};

/// Checks that a box of these `lens` at `origin` is inside `shape`. All three have the same rank.
#[cfg_attr(not(unoptimised), inline(always))]
pub(crate) const fn check_window(origin: &[usize], lens: &[usize], shape: &[usize]) -> Result<(), Error> {
    for_each_axis!(nth < shape.len(), {
        // Outermost first, so that the error names the first axis at fault.
        let axis = shape.len() - 1 - nth;
        if lens[axis] > shape[axis] || origin[axis] > shape[axis] - lens[axis] {
            let (origin, window, len) = (origin[axis], lens[axis], shape[axis]);
            return Err(Error(Fault::OutOfBounds { axis: axis as u8, origin, window, len }));
        }
    });
    Ok(())
}

/// Checks that the indices of `shape`, which is not empty, lead to distinct places among `len`.
/// With no `exact` test, all its axes but the first must be dense.
#[cfg_attr(not(unoptimised), inline(always))]
pub(crate) fn check_distinct(
    shape: &[usize],
    strides: &[usize],
    len: usize,
    exact: Option<ExactTest>,
) -> Result<(), Error> {
    match (nested_extent(shape, strides), exact) {
        (Ok(extent), _) if extent <= len => Ok(()),
        (Ok(needed), _) => Err(Error(Fault::TooShort { found: len, needed })),
        (Err(fault), _) => {
            check_fits(shape, strides, len)?;
            // The exact test lets through strides that are in another order, or that interleave.
            if exact.is_some_and(|exact| exact(shape, strides).is_ok()) { Ok(()) } else { Err(Error(fault)) }
        }
    }
}

/// [`check_no_overlap`], which is linked only where it is passed.
pub(crate) type ExactTest = fn(&[usize], &[usize]) -> Result<(), Error>;

/// The extent in the usual case, where each stride clears the axes after it.
#[cfg_attr(not(unoptimised), inline(always))]
fn nested_extent(shape: &[usize], strides: &[usize]) -> Result<usize, Fault> {
    let mut extent = 1;
    for_each_axis!(axis < shape.len(), {
        let (len, stride) = (shape[axis], strides[axis]);
        if len > 1 {
            if stride < extent {
                return Err(Fault::ShortStride { axis, stride, needed: extent });
            }
            extent = match grown(extent, len, stride) {
                Some(extent) => extent,
                None => return Err(Fault::Overflow { axis, len, stride }),
            };
        }
    });
    Ok(extent)
}

/// `extent`, with one more axis.
#[inline(always)]
fn grown(extent: usize, len: usize, stride: usize) -> Option<usize> {
    stride.checked_mul(len.wrapping_sub(1))?.checked_add(extent)
}

/// One more than the highest offset of an element.
pub(crate) fn extent(shape: &[usize], strides: &[usize]) -> Result<usize, Error> {
    let (mut extent, mut axis) = (Ok(1), 0);
    while axis < shape.len() && axis < strides.len() {
        let (len, stride) = (shape[axis], strides[axis]);
        extent = match extent {
            _ if len == 0 => return Ok(0),
            Ok(extent) => grown(extent, len, stride).ok_or(Error(Fault::Overflow { axis, len, stride })),
            error => error,
        };
        axis += 1;
    }
    extent
}

pub(crate) fn check_fits(shape: &[usize], strides: &[usize], found: usize) -> Result<(), Error> {
    let needed = extent(shape, strides)?;
    if found < needed {
        return Err(Error(Fault::TooShort { found, needed }));
    }
    Ok(())
}

/// The extent must not overflow.
pub(crate) fn check_no_overlap(shape: &[usize], strides: &[usize]) -> Result<(), Error> {
    if shape.contains(&0) {
        return Ok(());
    }
    let mut axes = [SortedAxis::default(); MAX_RANK];
    for (number, (&len, &stride)) in shape.iter().zip(strides).enumerate() {
        axes[number] = SortedAxis { stride, last: len - 1, number };
    }
    // Sorted by hand, as the library's sort takes kilobytes.
    for _ in 1..MAX_RANK {
        for nth in 1..MAX_RANK {
            if axes[nth] < axes[nth - 1] {
                axes.swap(nth - 1, nth);
            }
        }
    }
    // Two indices collide if some steps on one axis can be undone by steps
    // on axes with smaller strides.
    for (nth, axis) in axes.iter().enumerate() {
        let smaller = &axes[..nth];
        let mut distances = (1..=axis.last).map(|steps| steps * axis.stride).take_while(|&far| far <= reach(smaller));
        if distances.any(|distance| can_travel(smaller, distance)) {
            return Err(Error(Fault::Overlap { axis: axis.number, stride: axis.stride }));
        }
    }
    Ok(())
}

/// Ordered by stride.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct SortedAxis {
    stride: usize,
    /// The highest index.
    last: usize,
    number: usize,
}

fn reach(axes: &[SortedAxis]) -> usize {
    axes.iter().map(|axis| axis.stride * axis.last).sum()
}

/// Whether two indices on `axes`, sorted by stride, lie exactly `distance` apart.
fn can_travel(axes: &[SortedAxis], distance: usize) -> bool {
    let Some((axis, smaller)) = axes.split_last().filter(|(axis, _)| axis.stride > 0) else {
        return distance == 0;
    };
    let (stride, slack) = (axis.stride, reach(smaller));
    let forward =
        distance.saturating_sub(slack).div_ceil(stride)..=(distance.saturating_add(slack) / stride).min(axis.last);
    let backward = 1..=(slack.saturating_sub(distance) / stride).min(axis.last);
    let rests = forward.map(|steps| distance.abs_diff(steps * stride));
    rests.chain(backward.map(|steps| distance + steps * stride)).any(|rest| can_travel(smaller, rest))
}
