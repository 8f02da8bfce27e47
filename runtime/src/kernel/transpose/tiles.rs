//! The cache-blocked transpose.

use super::{Transposition, for_each_matrix, plan_of};
use crate::kernel::unroll::unroll;
use crate::kernel::vector::{Vector, ZIP_LANE, Zip, zip_halves};
use crate::kernel::{MICROCONTROLLER, Task, runs};
use crate::shape::{max, min};
use core::marker::PhantomData;
use core::ptr::copy_nonoverlapping;

const CACHE_LINE: usize = 64;

/// How many rows a band has. One cache line of each is live while it is walked.
const BAND: usize = 128;

/// The cells in a lane, which is the side of a square. Zero if they do not fill it.
const fn side(plan: &Transposition) -> usize {
    if plan.cell.is_power_of_two() { ZIP_LANE / plan.cell } else { 0 }
}

/// Whether the matrix is tall enough for a square, and at least half as wide.
pub(in crate::kernel) const fn squares_fit(plan: &Transposition) -> bool {
    let is_narrow = plan.columns.len < side(plan);
    side(plan) > 0 && 2 * plan.columns.len > side(plan) && plan.rows.len >= side(plan) + is_narrow as usize
}

/// Whether tiles beat a join or a split.
pub(super) const fn fit_well(plan: &Transposition) -> bool {
    let (has_long_cells, shorter_side) = (plan.cell >= CACHE_LINE, min(plan.rows.len, plan.columns.len));
    !MICROCONTROLLER && (has_long_cells || squares_fit(plan)) && shorter_side > 4
}

/// # Safety
///
/// See [`crate::kernel`]. The processor must support `V`.
#[cfg_attr(not(debug_assertions), inline(always))]
#[allow(dead_code, reason = "some processors have no vectors")]
pub(in crate::kernel) unsafe fn by_vectors<V: Zip, W: Task>(source: *const u8, target: *mut u8) {
    // SAFETY: the contract is passed on, and squares are used only if they fit.
    unsafe {
        if const { squares_fit(&plan_of::<W>()) } {
            walk::<Squares<V, W>, W>(source, target);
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

trait Tile {
    const ROWS: usize;
    const COLUMNS: usize;

    /// How many columns are walked down together.
    const STRIP: usize;

    /// Whether it reads or writes past its cells, by less than their own size.
    /// That stays inside the buffers while another row follows, whose tile then
    /// overwrites the excess.
    const SPILLS: bool;

    /// # Safety
    ///
    /// The addresses must be those of the tile's corner in a matrix that holds
    /// all of it, and one more row if it spills.
    unsafe fn copy(source: *const u8, target: *mut u8);
}

/// Covers each matrix with tiles, which must fit in it. Tiles at the edges are
/// moved back, and overlap their neighbours.
#[cfg_attr(not(debug_assertions), inline(always))]
unsafe fn walk<T: Tile, W: Task>(source: *const u8, target: *mut u8) {
    let plan = const { plan_of::<W>() };
    let (rows, columns) = (plan.rows.len - usize::from(T::SPILLS), plan.columns.len);
    let strip = T::STRIP;
    for_each_matrix!(plan, |from, to| {
        // SAFETY: the proof showed that every cell of the loops is inside both
        // buffers, which do not overlap, and each tile is moved back to fit.
        unsafe {
            let (source, target) = (source.add(from), target.add(to));
            for band in 0..rows.div_ceil(BAND) {
                for nth in 0..columns.div_ceil(strip) {
                    let first = min(nth * strip, columns - strip);
                    let mut row = band * BAND;
                    while row < min((band + 1) * BAND, rows) {
                        let top = if T::ROWS == 1 { row } else { min(row, rows - T::ROWS) };
                        for nth in 0..strip.div_ceil(T::COLUMNS) {
                            let (read, write) = plan.offsets(top, first + min(nth * T::COLUMNS, strip - T::COLUMNS));
                            T::copy(source.add(read), target.add(write));
                        }
                        row += T::ROWS;
                    }
                }
            }
            for column in 0..if T::SPILLS { columns } else { 0 } {
                let (read, write) = plan.offsets(rows, column);
                copy_nonoverlapping(source.add(read), target.add(write), plan.cell);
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
    const SPILLS: bool = {
        let cell = plan_of::<W>().cell;
        !MICROCONTROLLER && cell > 0 && cell < V::BYTES && !cell.is_power_of_two()
    };

    #[inline(always)]
    unsafe fn copy(source: *const u8, target: *mut u8) {
        let cell = const { plan_of::<W>().cell };
        // SAFETY: the caller vouches for the cell, and for the spill.
        unsafe {
            if (V::BYTES..runs::LONG_RUN).contains(&cell) {
                runs::vectors::<V>(source, target, cell);
            } else {
                copy_nonoverlapping(source, target, if Self::SPILLS { cell.next_power_of_two() } else { cell });
            }
        }
    }
}

/// One square of cells for each lane, the second below the first. In a short
/// matrix the two overlap, and in a narrow one their last columns are dropped.
struct Squares<V, W>(PhantomData<(V, W)>);

impl<V: Zip, W: Task> Squares<V, W> {
    const SIDE: usize = side(&plan_of::<W>());
}

impl<V: Zip, W: Task> Tile for Squares<V, W> {
    const ROWS: usize = min(Self::SIDE * V::BYTES / ZIP_LANE, plan_of::<W>().rows.len - Self::SPILLS as usize);
    const COLUMNS: usize = min(Self::SIDE, plan_of::<W>().columns.len);
    const STRIP: usize = min(Self::SIDE * CACHE_LINE / ZIP_LANE, plan_of::<W>().columns.len);
    const SPILLS: bool = Self::COLUMNS < Self::SIDE;

    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn copy(source: *const u8, target: *mut u8) {
        let (plan, below) = (const { plan_of::<W>() }, Self::ROWS - Self::SIDE);
        // SAFETY: the tile is inside the matrix, so each lane that is loaded is
        // part of a source row or spills from it, and each that is stored is
        // part of a target row. Zips happen only if a lane has several cells, so
        // the cell is 1, 2, 4 or 8. The caller vouches for the processor.
        unsafe {
            let mut vectors = [V::load_lanes(source, source); ZIP_LANE];
            unroll!(row in Self::SIDE => {
                vectors[row] = V::load_lanes(source.add(row * plan.rows.from), source.add((row + below) * plan.rows.from));
            });
            unroll!(_bit in max(Self::SIDE, 1).ilog2() as usize => vectors = zip_halves(vectors, Self::SIDE, plan.cell));
            unroll!(column in Self::COLUMNS => {
                let low = target.add(column * plan.columns.to);
                match below == Self::SIDE {
                    true => vectors[column].store(low),
                    false => vectors[column].store_lanes(low, low.add(below * plan.cell)),
                }
            });
        }
    }
}
