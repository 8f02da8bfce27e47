//! The cache-blocked transpose.

use super::rim::Rimmed;
use super::squares::{self, Squares};
use super::staged::{self, Staged};
use super::{Transposition, batch, for_each_matrix, plan_of};
use crate::kernel::vector::{Vector, Zip};
use crate::kernel::{MICROCONTROLLER, Task, runs};
use crate::shape::min;
use core::marker::PhantomData;
use core::ptr::copy_nonoverlapping;

pub(super) const CACHE_LINE: usize = 64;

/// About how many rows a band has. One cache line of each is live while it is walked.
const BAND: usize = 128;

/// Whether tiles beat a join or a split.
pub(super) const fn fit_well(plan: &Transposition) -> bool {
    let (has_long_cells, shorter_side) = (plan.cell >= CACHE_LINE, min(plan.rows.len, plan.columns.len));
    let cells = plan.rows.len * plan.columns.len;
    // A join or a split costs a call for each matrix, which a small one does not repay.
    let is_small = cells > 1 && cells <= if squares::fit(plan) { 64 } else { 16 };
    is_small || (has_long_cells || squares::fit(plan)) && shorter_side > 4
}

/// # Safety
///
/// See [`crate::kernel`]. The processor must support `V`.
#[cfg_attr(not(debug_assertions), inline(always))]
#[allow(dead_code, reason = "some processors have no vectors")]
pub(in crate::kernel) unsafe fn by_vectors<V: Zip, W: Task>(source: *const u8, target: *mut u8) {
    // SAFETY: the contract is passed on, and a kernel runs only where it applies.
    unsafe {
        if const { batch::applies::<V, W>() } {
            batch::run::<V, W>(source, target);
        } else if const { staged::applies(&plan_of::<W>()) } {
            walk::<Staged<V, W>, W>(source, target);
        } else if const { squares::fit(&plan_of::<W>()) } {
            walk::<Rimmed<Squares<V, W>, W>, W>(source, target);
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
    // SAFETY: the contract is passed on, and one cell fits any matrix.
    unsafe { walk::<Cell<V, W>, W>(source, target) }
}

pub(super) trait Tile {
    const ROWS: usize;
    const COLUMNS: usize;

    /// How many columns are walked down together.
    const STRIP: usize;

    /// It may read and write past its cells, but stays inside the buffers while
    /// this many rows follow. Those are copied later, and overwrite the excess.
    const SPARE_ROWS: usize;

    /// # Safety
    ///
    /// The addresses must be those of the tile's corner in a matrix that holds
    /// all of it, and the spare rows.
    unsafe fn copy(source: *const u8, target: *mut u8);
}

/// Covers each matrix with tiles, which must fit in it. Tiles at the edges are
/// moved back, and overlap their neighbours.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) unsafe fn walk<T: Tile, W: Task>(source: *const u8, target: *mut u8) {
    let plan = const { plan_of::<W>() };
    let (rows, columns) = (plan.rows.len - T::SPARE_ROWS, plan.columns.len);
    let strip = T::STRIP;
    for_each_matrix!(plan, |from, to| {
        // SAFETY: the proof showed that every cell of the loops is inside both
        // buffers, which do not overlap, and each tile is moved back to fit.
        unsafe {
            let (source, target) = (source.add(from), target.add(to));
            let band_len = BAND.next_multiple_of(T::ROWS);
            for band in 0..rows.div_ceil(band_len) {
                for nth in 0..columns.div_ceil(strip) {
                    let first = min(nth * strip, columns - strip);
                    let mut row = band * band_len;
                    while row < min((band + 1) * band_len, rows) {
                        let top = if T::ROWS == 1 { row } else { min(row, rows - T::ROWS) };
                        for nth in 0..strip.div_ceil(T::COLUMNS) {
                            let (read, write) = plan.offsets(top, first + min(nth * T::COLUMNS, strip - T::COLUMNS));
                            T::copy(source.add(read), target.add(write));
                        }
                        row += T::ROWS;
                    }
                }
            }
            for row in rows..plan.rows.len {
                for column in 0..columns {
                    let (read, write) = plan.offsets(row, column);
                    copy_nonoverlapping(source.add(read), target.add(write), plan.cell);
                }
            }
        }
    });
}

/// One cell. A short one is widened to a power of two, which is one move.
struct Cell<V, W>(PhantomData<(V, W)>);

impl<V: Vector, W: Task> Tile for Cell<V, W> {
    const ROWS: usize = 1;
    const COLUMNS: usize = 1;
    const STRIP: usize = 1;
    const SPARE_ROWS: usize = {
        let cell = plan_of::<W>().cell;
        (!MICROCONTROLLER && cell > 0 && cell < V::BYTES && !cell.is_power_of_two()) as usize
    };

    #[inline(always)]
    unsafe fn copy(source: *const u8, target: *mut u8) {
        let cell = const { plan_of::<W>().cell };
        // SAFETY: the caller vouches for the cell, and for the spill.
        unsafe {
            if Self::SPARE_ROWS > 0 {
                copy_nonoverlapping(source, target, cell.next_power_of_two());
            } else {
                runs::exact::<V>(source, target, cell);
            }
        }
    }
}
