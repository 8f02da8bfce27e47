//! The proof for joins, stacks and splits.

use super::{Element, OVERFLOW, Part, Shape, attempt, require};
use crate::kernel::{Direction, Run, Table};
use crate::message::Message;
use crate::shape::{MAX_RANK, element_count};

/// Shows that `parts`, laid side by side on `axis`, are exactly `whole`.
///
/// Each part is then `count` runs end to end, and the whole is `count` rows of
/// one run from each part. So every read and write is in bounds, and each byte
/// of the whole pairs with one byte of one part.
pub(crate) const fn prove_rows<const N: usize>(
    direction: Direction,
    parts: &[Part; N],
    whole: Shape,
    axis: usize,
    element: Element,
) -> Result<Table<N>, Message> {
    require!(axis < whole.rank, "axis {} is out of range for rank {}", axis, whole.rank);
    let (mut lens, mut total, mut nth) = ([0; N], 0usize, 0);
    while nth < N {
        lens[nth] = match parts[nth] {
            Part::Buffer(shape) => attempt!(len_on_axis(shape, nth + 1, whole, axis)),
            Part::Skipped(len) => {
                require!(matches!(direction, Direction::Split), "operand {} is missing", nth + 1);
                len
            }
        };
        total = match total.checked_add(lens[nth]) {
            Some(total) => total,
            None => return Err(OVERFLOW),
        };
        nth += 1;
    }
    let wrong_sum = match direction {
        Direction::Join => {
            "the operands add up to length {} on axis {}, but the result is given {}; make the two equal"
        }
        Direction::Split => "the parts add up to length {} on axis {}, but the operand has {}; make the two equal",
    };
    require!(total == whole.lens[axis], wrong_sum, total, axis, whole.lens[axis]);

    let bytes = attempt!(whole.bytes(element));
    let mut table = Table::empty(direction, element);
    if bytes == 0 {
        return Ok(table);
    }
    // No product below can overflow: each is a factor of `bytes`, or less.
    table.count = element_count(whole.lens.split_at(axis).0);
    let step = bytes / table.count / total;
    let (mut start, mut nth) = (0, 0);
    while nth < N {
        table.runs[nth] = Run { start, len: lens[nth] * step, kept: matches!(parts[nth], Part::Buffer(_)) };
        start += table.runs[nth].len;
        nth += 1;
    }
    Ok(table)
}

/// The length of part number `nth` on `axis`, if it matches `whole` elsewhere.
/// A part of one rank less is being stacked, and has length 1 there.
const fn len_on_axis(mut part: Shape, nth: usize, whole: Shape, axis: usize) -> Result<usize, Message> {
    if part.rank + 1 == whole.rank {
        let mut moved = part.rank;
        while moved > axis {
            part.lens[moved] = part.lens[moved - 1];
            moved -= 1;
        }
        part.lens[axis] = 1;
    } else {
        require!(part.rank == whole.rank, "part {} has rank {}, but the whole has rank {}", nth, part.rank, whole.rank);
    }
    let mut other = 0;
    while other < MAX_RANK {
        let fits = other == axis || part.lens[other] == whole.lens[other];
        require!(fits, "part {} needs length {} on axis {}", nth, whole.lens[other], other);
        other += 1;
    }
    Ok(part.lens[axis])
}
