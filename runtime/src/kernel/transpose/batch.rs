//! Small dense matrices, many of which are transposed by one gather program.

use super::{Loop, Transposition, for_each_matrix, plan_of};
use crate::kernel::gather::Gather;
use crate::kernel::vector::{Shuffle, ZIP_LANE};
use crate::kernel::{Direction, Ends, Rows, Run, Task};
use core::marker::PhantomData;

/// With more cells than this, a vector draws on too many loads.
const MAX_CELLS: usize = 64;

/// Whether a matrix is small, and is one stretch of the source and of the target.
pub(super) const fn suits(plan: &Transposition) -> bool {
    let (rows, columns, cell) = (plan.rows, plan.columns, plan.cell);
    let is_dense = rows.from == columns.len * cell && columns.to == rows.len * cell;
    is_dense && cell > 0 && cell < ZIP_LANE && rows.len * columns.len <= MAX_CELLS
}

/// The matrices of `W` that lie end to end, as rows of one run that is reordered.
pub(super) struct Batch<W>(PhantomData<W>);

impl<W: Task> Batch<W> {
    const WIDTH: usize = {
        let plan = plan_of::<W>();
        if suits(&plan) { plan.rows.len * plan.columns.len * plan.cell } else { 0 }
    };

    /// How many matrices a batch has, and the loops over the batches.
    const LOOPS: (usize, Transposition) = {
        let mut plan = plan_of::<W>();
        let [.., innermost] = &mut plan.outer;
        let adjoin = innermost.from == Self::WIDTH && innermost.to == Self::WIDTH;
        (if adjoin { core::mem::replace(innermost, Loop::ONCE).len } else { 1 }, plan)
    };
}

impl<W: Task> Task for Batch<W> {
    const ROWS: Rows<'static> = Rows {
        direction: Direction::Split,
        count: Self::LOOPS.0,
        width: Self::WIDTH,
        runs: &[Run { start: 0, len: Self::WIDTH, kept: true }],
        element: plan_of::<W>().element,
    };
    const TRANSPOSITION: Option<Transposition> = W::TRANSPOSITION;
}

pub(in crate::kernel) const fn applies<V: Shuffle, W: Task>() -> bool {
    Gather::<V, Batch<W>>::APPLIES
}

/// # Safety
///
/// See [`crate::kernel`]. The kernel must apply, and the processor must support `V`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(in crate::kernel) unsafe fn run<V: Shuffle, W: Task>(source: *const u8, target: *mut u8) {
    let plan = const { Batch::<W>::LOOPS.1 };
    for_each_matrix!(plan, |from, to| {
        // SAFETY: a batch is exactly the cells of its matrices on each side, and
        // the proof put those inside the buffers. The source is only read.
        unsafe { Gather::<V, Batch<W>>::rows(Ends { whole: source.add(from).cast_mut(), parts: [target.add(to)] }) };
    });
}
