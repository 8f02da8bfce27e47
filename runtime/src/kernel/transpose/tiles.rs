//! The cache-blocked transpose.

use super::{Transposition, batch, for_each_matrix, plan_of};
use crate::kernel::unroll::unroll;
use crate::kernel::vector::{Mask, Vector, WIDEST, ZIP_LANE, Zip, zip_halves};
use crate::kernel::{MICROCONTROLLER, Task, runs};
use crate::shape::{max, min};
use core::marker::PhantomData;
use core::ptr::copy_nonoverlapping;

const CACHE_LINE: usize = 64;

/// How many rows a band has. One cache line of each is live while it is walked.
const BAND: usize = 128;

/// The cells in a lane, once each is padded to a power of two. That is the side of a square.
const fn side(plan: &Transposition) -> usize {
    ZIP_LANE / plan.cell.next_power_of_two()
}

/// The rows that must follow a square, because its lanes reach past its cells.
const fn spare_rows(plan: &Transposition) -> usize {
    match plan.cell.is_power_of_two() {
        true => (plan.columns.len < side(plan)) as usize,
        false => (ZIP_LANE - side(plan) * plan.cell).div_ceil(max(plan.cell, 1)),
    }
}

/// Whether the matrix is tall enough for a square, and a row fills over half a lane.
pub(in crate::kernel) const fn squares_fit(plan: &Transposition) -> bool {
    let cells_suit = plan.cell == ZIP_LANE || side(plan) > 1;
    cells_suit && 2 * plan.columns.len * plan.cell > ZIP_LANE && plan.rows.len >= side(plan) + spare_rows(plan)
}

/// Whether tiles beat a join or a split.
pub(super) const fn fit_well(plan: &Transposition) -> bool {
    let (has_long_cells, shorter_side) = (plan.cell >= CACHE_LINE, min(plan.rows.len, plan.columns.len));
    let cells = plan.rows.len * plan.columns.len;
    // A join or a split costs a call for each matrix, which a small one does not repay.
    let is_small = cells > 1 && cells <= if squares_fit(plan) { 64 } else { 16 };
    is_small || (has_long_cells || squares_fit(plan)) && shorter_side > 4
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
        } else if const { squares_fit(&plan_of::<W>()) } {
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
unsafe fn walk<T: Tile, W: Task>(source: *const u8, target: *mut u8) {
    let plan = const { plan_of::<W>() };
    let (rows, columns) = (plan.rows.len - T::SPARE_ROWS, plan.columns.len);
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
            if (V::BYTES..runs::LONG_RUN).contains(&cell) {
                runs::vectors::<V>(source, target, cell);
            } else {
                copy_nonoverlapping(source, target, if Self::SPARE_ROWS > 0 { cell.next_power_of_two() } else { cell });
            }
        }
    }
}

/// One square of cells for each lane, the second below the first. In a short
/// matrix the two overlap, and in a narrow one their last columns are dropped.
struct Squares<V, W>(PhantomData<(V, W)>);

impl<V: Zip, W: Task> Squares<V, W> {
    const SIDE: usize = side(&plan_of::<W>());
    const CELL: usize = plan_of::<W>().cell;
    const SLOT: usize = Self::CELL.next_power_of_two();
    const PAD: Mask = respace(Self::SIDE, Self::CELL, Self::SLOT);
    const UNPAD: Mask = respace(Self::SIDE, Self::SLOT, Self::CELL);
}

/// In each lane, moves `count` cells from `from` bytes apart to `to` bytes apart.
const fn respace(count: usize, from: usize, to: usize) -> Mask {
    let (mut mask, mut byte) = (Mask::NONE, 0);
    while byte < WIDEST {
        let in_lane = byte % ZIP_LANE;
        if in_lane < count * to && in_lane % to < from {
            mask.indices[byte] = (in_lane / to * from + in_lane % to) as u8;
            mask.selected |= 1 << byte;
        }
        byte += 1;
    }
    mask
}

impl<V: Zip, W: Task> Tile for Squares<V, W> {
    const ROWS: usize = min(Self::SIDE * V::BYTES / ZIP_LANE, plan_of::<W>().rows.len.saturating_sub(Self::SPARE_ROWS));
    const COLUMNS: usize = min(Self::SIDE, plan_of::<W>().columns.len);
    const STRIP: usize = min(Self::SIDE * CACHE_LINE / ZIP_LANE, plan_of::<W>().columns.len);
    const SPARE_ROWS: usize = spare_rows(&plan_of::<W>());

    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn copy(source: *const u8, target: *mut u8) {
        let (plan, below) = (const { plan_of::<W>() }, Self::ROWS - Self::SIDE);
        let is_padded = Self::SLOT > Self::CELL;
        // SAFETY:
        // - The tile is inside the matrix, so each lane that is loaded starts in
        //   a source row. Over half of it is that row's, and if not all of it
        //   is, a spare row follows.
        // - Each lane that is stored is part of a target row, or its padding
        //   falls on the spare rows.
        // - Zips happen only if a lane has several slots, so a slot is 1, 2, 4 or 8.
        // - The caller vouches for the processor.
        unsafe {
            let mut vectors = [V::load_lanes(source, source); ZIP_LANE];
            unroll!(row in Self::SIDE => {
                let loaded = V::load_lanes(source.add(row * plan.rows.from), source.add((row + below) * plan.rows.from));
                vectors[row] = if is_padded { loaded.pick(&Self::PAD) } else { loaded };
            });
            unroll!(_bit in max(Self::SIDE, 1).ilog2() as usize => vectors = zip_halves(vectors, Self::SIDE, Self::SLOT));
            unroll!(column in Self::COLUMNS => {
                let low = target.add(column * plan.columns.to);
                let vector = if is_padded { vectors[column].pick(&Self::UNPAD) } else { vectors[column] };
                match below * plan.cell == ZIP_LANE {
                    true => vector.store(low),
                    false => unroll!(lane in V::BYTES / ZIP_LANE => vector.store_lane(lane, low.add(lane * below * plan.cell))),
                }
            });
        }
    }
}
