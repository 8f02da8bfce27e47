//! The cache-blocked transpose.

use super::{Transposition, for_each_matrix, plan_of};
use crate::kernel::unroll::unroll;
use crate::kernel::vector::{Vector, Zip};
use crate::kernel::{MICROCONTROLLER, Task, runs};
use crate::shape::{max, min};
use core::ptr::copy_nonoverlapping;

const LANE: usize = 16;
const CACHE_LINE: usize = 64;

/// How many rows a band has. One cache line of each is live while it is walked.
const BAND: usize = 128;

/// The cells in a lane, which is the width of a tile. Zero if they do not fill it.
const fn tile_columns(plan: &Transposition) -> usize {
    if plan.cell.is_power_of_two() { LANE / plan.cell } else { 0 }
}

/// Whether the matrix holds a tile of vectors with this many lanes.
const fn fit(plan: &Transposition, lanes: usize) -> bool {
    let columns = tile_columns(plan);
    columns > 0 && plan.columns.len >= columns && plan.rows.len >= columns * lanes
}

/// Whether tiles beat a join or a split.
pub(super) const fn fit_well(plan: &Transposition) -> bool {
    !MICROCONTROLLER && fit(plan, 2) && min(plan.rows.len, plan.columns.len) > 4
}

/// # Safety
///
/// See [`crate::kernel`]. The processor must support `V`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(in crate::kernel) unsafe fn by_vectors<V: Zip, W: Task>(source: *const u8, target: *mut u8) {
    // SAFETY: the contract is passed on, and `walk` gives each tile's corner.
    unsafe {
        if const { fit(&plan_of::<W>(), V::BYTES / LANE) } {
            let columns = const { tile_columns(&plan_of::<W>()) };
            let rows = columns * V::BYTES / LANE;
            walk::<W>(
                source,
                target,
                rows,
                columns,
                #[cfg_attr(not(debug_assertions), inline(always))]
                |from, to| tile::<V, W>(from, to),
            );
        } else {
            by_cells::<V, W>(source, target);
        }
    }
}

/// # Safety
///
/// See [`crate::kernel`].
#[cfg_attr(not(debug_assertions), inline(always))]
pub(in crate::kernel) unsafe fn by_cells<V: Vector, W: Task>(source: *const u8, target: *mut u8) {
    let cell = const { plan_of::<W>().cell };
    // SAFETY: `walk` gives the addresses of one cell in buffers that do not overlap.
    unsafe {
        walk::<W>(
            source,
            target,
            1,
            1,
            #[inline(always)]
            |from, to| match cell {
                _ if (V::BYTES..runs::LONG_RUN).contains(&cell) => runs::vectors::<V>(from, to, cell),
                _ => copy_nonoverlapping(from, to, cell),
            },
        );
    }
}

/// Covers each matrix with tiles of `rows` by `columns` cells, which must fit
/// in it. Tiles at the edges are moved back, and overlap their neighbours.
#[cfg_attr(not(debug_assertions), inline(always))]
unsafe fn walk<W: Task>(
    source: *const u8,
    target: *mut u8,
    rows: usize,
    columns: usize,
    tile: impl Fn(*const u8, *mut u8),
) {
    let plan = const { plan_of::<W>() };
    let strip = const { max(CACHE_LINE / max(plan_of::<W>().cell, 1), 1) };
    let (last_row, last_column) = (plan.rows.len - rows, plan.columns.len - columns);
    for_each_matrix!(plan, |from, to| {
        for band in (0..plan.rows.len).step_by(BAND) {
            let band_end = min(band + BAND, plan.rows.len);
            for first in (0..plan.columns.len).step_by(strip) {
                let first = min(first, plan.columns.len.saturating_sub(strip));
                let mut row = band;
                while row < band_end {
                    for nth in 0..min(strip, plan.columns.len).div_ceil(columns) {
                        let (read, write) = plan.offsets(min(row, last_row), min(first + nth * columns, last_column));
                        // SAFETY: the proof showed that every cell of the loops
                        // is inside both buffers.
                        unsafe { tile(source.add(from + read), target.add(to + write)) };
                    }
                    row += rows;
                }
            }
        }
    });
}

/// Transposes one square of cells for each lane, the squares being one above
/// the other. Zipping the first half of the rows with the second, once for each
/// bit of the side, does that.
#[cfg_attr(not(debug_assertions), inline(always))]
unsafe fn tile<V: Zip, W: Task>(source: *const u8, target: *mut u8) {
    let (plan, side) = const { (plan_of::<W>(), tile_columns(&plan_of::<W>())) };
    // SAFETY: the tile is inside the matrix, so each lane that is loaded is part
    // of a source row, and each vector that is stored is part of a target row.
    // The caller vouches for the processor.
    unsafe {
        let below = if V::BYTES > LANE { side * plan.rows.from } else { 0 };
        let mut vectors = [V::load_lanes(source, source.add(below)); LANE];
        unroll!(row in tile_columns(&plan_of::<W>()) => {
            let low = source.add(row * plan.rows.from);
            vectors[row] = V::load_lanes(low, low.add(below));
        });
        unroll!(_round in tile_columns(&plan_of::<W>()).trailing_zeros() as usize % 8 => vectors = zip_halves::<V, W>(vectors));
        unroll!(column in tile_columns(&plan_of::<W>()) => vectors[column].store(target.add(column * plan.columns.to)));
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
unsafe fn zip_halves<V: Zip, W: Task>(vectors: [V; LANE]) -> [V; LANE] {
    let (cell, half) = const { (plan_of::<W>().cell, tile_columns(&plan_of::<W>()) / 2) };
    let mut zipped = vectors;
    unroll!(nth in tile_columns(&plan_of::<W>()) => {
        // SAFETY: a lane has two cells or more, so `cell` is 1, 2, 4 or 8. The
        // caller vouches for the processor.
        zipped[nth] = unsafe { vectors[nth / 2].zip(vectors[half + nth / 2], cell)[nth % 2] };
    });
    zipped
}
