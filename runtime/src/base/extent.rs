//! Whether run-time strides stay inside a buffer, and keep its elements apart.

use crate::base::shape::MAX_RANK;
use crate::error::{Error, Fault};

/// One more than the highest offset of an element.
pub(crate) fn extent(shape: &[usize], strides: &[usize]) -> Result<usize, Error> {
    if shape.contains(&0) {
        return Ok(0);
    }
    let mut axes = shape.iter().zip(strides).enumerate();
    axes.try_fold(1usize, |extent, (axis, (&len, &stride))| {
        let reach = stride.checked_mul(len - 1).and_then(|reach| reach.checked_add(extent));
        reach.ok_or(Error(Fault::Overflow { axis, len, stride }))
    })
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
    axes.sort_unstable();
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
    let (stride, last) = (axis.stride as i128, axis.last as i128);
    let (distance, slack) = (distance as i128, reach(smaller) as i128);
    let fewest = (distance - slack + stride - 1).div_euclid(stride).max(-last);
    let most = ((distance + slack) / stride).min(last);
    (fewest..=most).any(|steps| can_travel(smaller, (distance - steps * stride).unsigned_abs() as usize))
}
