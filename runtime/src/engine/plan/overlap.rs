//! The proof of what a nest reads from a source whose elements overlap.
//!
//! There, strides do not tell axes apart: frames at a hop of 1 have two axes with one stride.
//! So the proof starts from the nest as it was described, with one loop for each axis, and shows that
//!
//! 1. each of those loops stays inside its own axis, and
//! 2. the loops that will run visit the very same addresses.
//!
//! For the second, write the addresses as the powers of a polynomial. A loop of `len` steps of
//! `stride` is the factor `(1 - x^(len * stride)) / (1 - x^stride)`. Two nests that start at the
//! same lowest address are equal if, once their fractions are multiplied out, the same factors are on both sides.

use super::buffer::Buffer;
use super::nest::Nest;
use crate::base::shape::{MAX_RANK, for_range};
use crate::base::stride::{Offset, Stride};

/// Whether `nest`, which was made from `described`, reads only elements of `source`.
#[inline]
pub(super) const fn reads_inside(nest: &Nest, described: &Nest, source: &Buffer) -> bool {
    stays_on_its_axes(described, source) && read_alike(nest, described)
}

#[inline]
const fn stays_on_its_axes(described: &Nest, source: &Buffer) -> bool {
    if described.depth != source.rank || described.cell != 1 || described.from.slot != source.end.slot {
        return false;
    }
    let mut start = source.end.start;
    for_range!(axis in 0, source.rank => {
        let (each, stride) = (&described.loops[axis], source.strides[axis]);
        let first = described.first_index[axis].wrapping_sub(source.first_index[axis]);
        let room = match each.from.by {
            _ if first >= source.lens[axis] => return false,
            0 => usize::MAX,
            _ if each.from.variable != stride.variable => 1,
            by if by == stride.by => source.lens[axis] - first,
            by if by == -stride.by => first + 1,
            _ => 1,
        };
        if each.len == 0 || each.len > room {
            return false;
        }
        start.advance(first, stride);
    });
    matches!(described.from.start.since(&start), Some(0))
}

/// The powers of `x` on one side of the equation: two for each loop and cell of both nests.
struct Powers {
    list: [Stride; 2 * (MAX_RANK + 1)],
    len: usize,
}

#[inline]
const fn read_alike(first: &Nest, second: &Nest) -> bool {
    const NONE: Powers = Powers { list: [Stride::ZERO; 2 * (MAX_RANK + 1)], len: 0 };
    let (mut left, mut right) = (NONE, NONE);
    let lowest = [add_loops(first, &mut left, &mut right), add_loops(second, &mut right, &mut left)];
    let [Some(first_lowest), Some(second_lowest)] = &lowest else { return false };
    for_range!(nth in 0, left.len => if !right.remove(left.list[nth]) {
        return false;
    });
    first.from.slot == second.from.slot
        && first.from.element.size == second.from.element.size
        && matches!(first_lowest.since(second_lowest), Some(0))
}

/// Puts each loop's numerator `above` and its denominator `below`, and gives the lowest address, if it has any.
#[inline]
const fn add_loops(nest: &Nest, above: &mut Powers, below: &mut Powers) -> Option<Offset> {
    let mut lowest = nest.from.start;
    for_range!(level in 0, nest.depth + 1 => {
        let (len, mut stride) = match level < nest.depth {
            true => (nest.loops[level].len, nest.loops[level].from),
            false => (nest.cell, Stride::known(nest.from.element.size as isize)),
        };
        if len == 0 {
            return None;
        }
        if stride.by < 0 {
            lowest.advance(len - 1, stride);
            stride = stride.times(-1);
        }
        if stride.by != 0 {
            above.push(stride.times(len as isize));
            below.push(stride);
        }
    });
    Some(lowest)
}

impl Powers {
    #[inline]
    const fn push(&mut self, power: Stride) {
        (self.list[self.len], self.len) = (power, self.len + 1);
    }

    #[inline]
    const fn remove(&mut self, power: Stride) -> bool {
        for_range!(nth in 0, self.len => if self.list[nth].by == power.by && self.list[nth].variable == power.variable {
            (self.list[nth], self.len) = (self.list[self.len - 1], self.len - 1);
            return true;
        });
        false
    }
}
