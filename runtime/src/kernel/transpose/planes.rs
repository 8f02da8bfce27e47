//! A matrix with few rows is a join of planes, and one with few columns is a split.

use super::{Transposition, batch, for_each_matrix, plan_of, tiles};
use crate::kernel::path::Path;
use crate::kernel::unroll::unroll;
use crate::kernel::vector::{WIDEST, ZIP_LANE};
use crate::kernel::{Direction, Ends, MICROCONTROLLER, Rows, Run, Task, words};
use core::marker::PhantomData;

/// With more rows and columns than this, a tile fits even bytes.
const MAX_PLANES: usize = 16;

/// With more planes than this, even wide shuffles take longer than tiles.
const MAX_WIDE_PLANES: usize = 10;

/// The direction, the number of planes and the number of rows.
type Route = (Direction, usize, usize);

const fn route(plan: &Transposition) -> Option<Route> {
    let (rows, columns, cell) = (plan.rows, plan.columns, plan.cell);
    let joins = rows.len == 1 || (rows.len <= MAX_PLANES && columns.to == rows.len * cell);
    let splits = columns.len <= MAX_PLANES && rows.from == columns.len * cell;
    if cell == 0 {
        None
    } else if joins && !(splits && columns.len < rows.len) {
        Some((Direction::Join, rows.len, columns.len))
    } else if splits {
        Some((Direction::Split, columns.len, rows.len))
    } else {
        None
    }
}

/// Whether a join or a split is the fastest way on any path.
pub(in crate::kernel) const fn always_win(plan: &Transposition) -> bool {
    route(plan).is_some() && (MICROCONTROLLER || !(batch::suits(plan) || tiles::fit_well(plan)))
}

/// Whether a join is the fastest way where one shuffle spans a cache line.
pub(in crate::kernel) const fn win_if_wide(plan: &Transposition) -> bool {
    plan.cell < ZIP_LANE && matches!(route(plan), Some((Direction::Join, ..=MAX_WIDE_PLANES, WIDEST..)))
}

/// One matrix of `W` as a join or a split. It has no runs if neither can win.
pub(in crate::kernel) struct Planes<W>(PhantomData<W>);

impl<W: Task> Planes<W> {
    const ROUTE: Route = match route(&plan_of::<W>()) {
        Some(route) if always_win(&plan_of::<W>()) || win_if_wide(&plan_of::<W>()) => route,
        _ => (Direction::Join, 0, 0),
    };

    const RUNS: [Run; MAX_PLANES] = {
        let (mut runs, cell, mut nth) = ([Run::EMPTY; MAX_PLANES], plan_of::<W>().cell, 0);
        while nth < Self::ROUTE.1 {
            runs[nth] = Run { start: nth * cell, len: cell, kept: true };
            nth += 1;
        }
        runs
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
/// See [`crate::kernel`]. The processor must support `path`, and [`always_win`]
/// or [`win_if_wide`] must hold.
#[inline(always)]
pub(in crate::kernel) unsafe fn run<W: Task>(path: Path, source: *const u8, target: *mut u8) {
    let plan = const { plan_of::<W>() };
    for_each_matrix!(plan, |from, to| {
        let (source, target) = (source.wrapping_add(from).cast_mut(), target.wrapping_add(to));
        let (whole, first, stride) = match Planes::<W>::ROWS.direction {
            Direction::Join => (target, source, plan.rows.from),
            Direction::Split => (source, target, plan.columns.to),
        };
        let mut ends = Ends { whole, parts: [first; MAX_PLANES] };
        // Only the planes that exist, so that the rest can be optimised away.
        unroll!(nth in Planes::<W>::ROWS.runs.len() => ends.parts[nth] = first.wrapping_add(nth * stride));
        // SAFETY: `route` found the matrix to be dense on the side of the whole.
        // Each plane is one of its rows in the source, or one of its columns in
        // the target, and those are dense too. The proof put all its cells
        // inside the buffers. The source is only read.
        unsafe {
            if const { MICROCONTROLLER } {
                words::rows::<Planes<W>, MAX_PLANES>(ends);
            } else {
                path.rows::<Planes<W>, MAX_PLANES>(ends);
            }
        }
    });
}
