//! Loops of constant-size copies, which also run in constants.

use super::transpose::{for_each_matrix, plan_of};
use super::unroll::unroll;
use super::{Ends, Task};
use core::ptr::copy_nonoverlapping;

/// # Safety
///
/// See [`super`].
#[inline(always)]
pub(super) const unsafe fn rows<W: Task, const N: usize>(ends: Ends<N>) {
    let mut nth = 0;
    while nth < const { W::ROWS.count } {
        // SAFETY: the contract is passed on, and the row is less than the count.
        unsafe { row::<W, N>(&ends, nth) };
        nth += 1;
    }
}

/// # Safety
///
/// See [`super`]. `row` must be less than the count.
#[inline(always)]
pub(super) const unsafe fn row<W: Task, const N: usize>(ends: &Ends<N>, row: usize) {
    // SAFETY: the contract is passed on.
    unroll!(part in W::ROWS.runs.len() => unsafe { run::<W, N>(ends, row, part) });
}

#[inline(always)]
const unsafe fn run<W: Task, const N: usize>(ends: &Ends<N>, row: usize, part: usize) {
    let run = &W::ROWS.runs[part];
    if run.is_copied() {
        // SAFETY: the part is kept and the row exists, so the run is inside
        // both buffers, which do not overlap. Bytes need no alignment.
        unsafe {
            let (source, target) = ends.run(&W::ROWS, row, part);
            copy_nonoverlapping(source, target, run.len);
        }
    }
}

/// # Safety
///
/// See [`super`].
#[inline(always)]
pub(super) const unsafe fn transpose<W: Task>(source: *const u8, target: *mut u8) {
    let plan = const { plan_of::<W>() };
    for_each_matrix!(plan, |from, to| {
        let mut column = 0;
        while column < plan.columns.len {
            let mut row = 0;
            while row < plan.rows.len {
                let (read, write) = plan.offsets(row, column);
                // SAFETY: the proof showed that every cell of the loops is
                // inside both buffers, which do not overlap.
                unsafe { copy_nonoverlapping(source.add(from + read), target.add(to + write), plan.cell) };
                row += 1;
            }
            column += 1;
        }
    });
}
