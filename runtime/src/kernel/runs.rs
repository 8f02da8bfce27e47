//! The kernel that copies run by run, a vector at a time.

use super::unroll::unroll;
use super::vector::Vector;
use super::{Ends, Rows, Task};
use core::ptr::copy_nonoverlapping;

/// From this many bytes, a run is left to the platform's `memcpy`.
const LONG_RUN: usize = 2048;

/// Up to this many bytes, choosing a path costs more than it saves.
const TINY: usize = 64;

/// Whether plain copies are as good as any vector kernel.
pub(super) const fn is_plain(rows: &Rows<'_>) -> bool {
    rows.shortest() >= LONG_RUN || rows.count * rows.width <= TINY
}

/// # Safety
///
/// See [`super`].
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) unsafe fn rows<V: Vector, W: Task, const N: usize>(ends: Ends<N>) {
    let count = const { W::ROWS.count };
    if count == 0 {
        return;
    }
    // SAFETY: the contract is passed on, and every row is less than the count.
    // Only rows with another after them may spill.
    unsafe {
        for row in 0..count - 1 {
            unroll!(part in W::ROWS.runs.len() => run::<V, W, N>(&ends, row, part, true));
        }
        unroll!(part in W::ROWS.runs.len() => run::<V, W, N>(&ends, count - 1, part, false));
    }
}

/// With `may_spill`, a short run is widened to a power of two, which is one
/// move. The excess is less than the run, so it stays within the next row, and
/// a later run overwrites it.
#[cfg_attr(not(debug_assertions), inline(always))]
unsafe fn run<V: Vector, W: Task, const N: usize>(ends: &Ends<N>, row: usize, part: usize, may_spill: bool) {
    let run = &W::ROWS.runs[part];
    if !run.is_copied() {
        return;
    }
    // SAFETY: the part is kept and the row exists, so the run is inside both
    // buffers, which do not overlap. So is a widened run, as told above.
    unsafe {
        let (source, target) = ends.run(&W::ROWS, row, part);
        if may_spill && run.len < V::BYTES {
            copy_nonoverlapping(source, target, run.len.next_power_of_two());
        } else {
            exact::<V>(source, target, run.len);
        }
    }
}

/// Copies `len` bytes, by vectors if that is neither too few nor too many. The
/// last piece overlaps the one before.
///
/// # Safety
///
/// As for [`copy_nonoverlapping`].
#[inline(always)]
pub(super) unsafe fn exact<V: Vector>(source: *const u8, target: *mut u8, len: usize) {
    // SAFETY: every piece ends at or before `len`, and is no longer than `len`.
    unsafe {
        if len < V::BYTES || len >= LONG_RUN {
            return copy_nonoverlapping(source, target, len);
        }
        for nth in 0..len / V::BYTES {
            V::load(source.add(nth * V::BYTES)).store(target.add(nth * V::BYTES));
        }
        if !len.is_multiple_of(V::BYTES) {
            let rest = (len % V::BYTES).next_power_of_two();
            copy_nonoverlapping(source.add(len - rest), target.add(len - rest), rest);
        }
    }
}
