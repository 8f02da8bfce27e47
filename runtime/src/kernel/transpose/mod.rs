//! Permutes. A matrix with few rows is a join, one with few columns is a split,
//! small ones are gathered in batches, and the rest are transposed in tiles.

pub(super) mod batch;
mod plan;
pub(super) mod squares;
pub(super) mod staged;
pub(super) mod tiles;

pub use plan::{Loop, Transposition};

use super::path::Path;
use super::unroll::unroll;
use super::{Direction, Ends, MICROCONTROLLER, Rows, Run, Task, words};
use core::marker::PhantomData;

/// With more rows and columns than this, a tile fits even bytes.
const MAX_PLANES: usize = 16;

/// Runs `$body` with the offsets of each matrix in the source and the target.
/// It is a macro so that a `const fn` can use it.
macro_rules! for_each_matrix {
    ($plan:ident, |$from:ident, $to:ident| $body:block) => {{
        let ($from, $to) = (0, 0);
        for_each_matrix!(@nest $plan, $from, $to, $body, 0 1 2 3)
    }};
    (@nest $plan:ident, $from:ident, $to:ident, $body:block,) => { $body };
    (@nest $plan:ident, $from:ident, $to:ident, $body:block, $level:literal $($inner:literal)*) => {{
        let mut step = 0;
        while step < $plan.outer[$level].len {
            let ($from, $to) = ($from + step * $plan.outer[$level].from, $to + step * $plan.outer[$level].to);
            for_each_matrix!(@nest $plan, $from, $to, $body, $($inner)*);
            step += 1;
        }
    }};
}
pub(super) use for_each_matrix;

pub(super) const fn plan_of<W: Task>() -> Transposition {
    match W::TRANSPOSITION {
        Some(plan) => plan,
        None => Transposition::EMPTY,
    }
}

/// One matrix of `W` as a join or a split. It has no runs if it is neither.
pub(super) struct Planes<W>(PhantomData<W>);

impl<W: Task> Planes<W> {
    const RUNS: [Run; MAX_PLANES] = {
        let (mut runs, cell, mut nth) = ([Run::EMPTY; MAX_PLANES], plan_of::<W>().cell, 0);
        while nth < Self::ROUTE.1 {
            runs[nth] = Run { start: nth * cell, len: cell, kept: true };
            nth += 1;
        }
        runs
    };

    /// The direction, the number of planes and the number of rows.
    const ROUTE: (Direction, usize, usize) = {
        let plan = plan_of::<W>();
        let (rows, columns, cell) = (plan.rows, plan.columns, plan.cell);
        let joins = rows.len == 1 || (rows.len <= MAX_PLANES && columns.to == rows.len * cell);
        let splits = columns.len <= MAX_PLANES && rows.from == columns.len * cell;
        if cell == 0 || !MICROCONTROLLER && (batch::suits(&plan) || tiles::fit_well(&plan)) {
            (Direction::Join, 0, 0)
        } else if joins && !(splits && columns.len < rows.len) {
            (Direction::Join, rows.len, columns.len)
        } else if splits {
            (Direction::Split, columns.len, rows.len)
        } else {
            (Direction::Join, 0, 0)
        }
    };
}

impl<W: Task> Task for Planes<W> {
    const ROWS: Rows<'static> = {
        let ((direction, planes, count), plan) = (Self::ROUTE, plan_of::<W>());
        let runs: &[Run] = &Self::RUNS;
        Rows { direction, count, width: planes * plan.cell, runs: runs.split_at(planes).0, element: plan.element }
    };
}

/// # Safety
///
/// See [`super`]. The processor must support `path`.
#[inline(always)]
pub(super) unsafe fn run<W: Task>(path: Path, source: *mut u8, target: *mut u8) {
    if const { Planes::<W>::ROWS.runs.is_empty() } {
        // SAFETY: the contract is passed on.
        return unsafe { path.transpose::<W>(source, target) };
    }
    let plan = const { plan_of::<W>() };
    for_each_matrix!(plan, |from, to| {
        let (source, target) = (source.wrapping_add(from), target.wrapping_add(to));
        let (whole, first, stride) = match Planes::<W>::ROWS.direction {
            Direction::Join => (target, source, plan.rows.from),
            Direction::Split => (source, target, plan.columns.to),
        };
        let mut ends = Ends { whole, parts: [first; MAX_PLANES] };
        // Only the planes that exist, so that the rest can be optimised away.
        unroll!(nth in Planes::<W>::ROWS.runs.len() => ends.parts[nth] = first.wrapping_add(nth * stride));
        // SAFETY: `ROUTE` found the matrix to be dense on the side of the whole.
        // Each plane is one of its rows in the source, or one of its columns in
        // the target, and those are dense too. The proof put all its cells
        // inside the buffers.
        unsafe {
            if const { MICROCONTROLLER } {
                words::rows::<Planes<W>, MAX_PLANES>(ends);
            } else {
                path.rows::<Planes<W>, MAX_PLANES>(ends);
            }
        }
    });
}
