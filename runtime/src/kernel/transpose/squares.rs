//! Tiles that are transposed in registers.

use super::tiles::{CACHE_LINE, Tile};
use super::{Transposition, plan_of};
use crate::kernel::Task;
use crate::kernel::unroll::unroll;
use crate::kernel::vector::{Mask, WIDEST, ZIP_LANE, Zip, zip_halves};
use crate::shape::{max, min};
use core::marker::PhantomData;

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
pub(in crate::kernel) const fn fit(plan: &Transposition) -> bool {
    let cells_suit = plan.cell == ZIP_LANE || side(plan) > 1;
    cells_suit && 2 * plan.columns.len * plan.cell > ZIP_LANE && plan.rows.len >= side(plan) + spare_rows(plan)
}

/// Whether the matrix is one square tall, or one row more, and has room for two side by side.
pub(in crate::kernel) const fn abreast(plan: &Transposition) -> bool {
    let is_short = plan.rows.len <= side(plan) + 1 && plan.rows.len < 2 * side(plan);
    is_short && plan.cell.is_power_of_two() && plan.columns.len >= 2 * side(plan)
}

/// One square of cells for each lane, the second beside or below the first. In a
/// short matrix the two overlap, and in a narrow one their last columns are dropped.
pub(super) struct Squares<V, W>(PhantomData<(V, W)>);

impl<V: Zip, W: Task> Squares<V, W> {
    const SIDE: usize = side(&plan_of::<W>());
    const ABREAST: bool = V::BYTES > ZIP_LANE && abreast(&plan_of::<W>());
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
    const ROWS: usize = match Self::ABREAST {
        true => Self::SIDE,
        false => min(Self::SIDE * V::BYTES / ZIP_LANE, plan_of::<W>().rows.len.saturating_sub(Self::SPARE_ROWS)),
    };
    const COLUMNS: usize = if Self::ABREAST { 2 * Self::SIDE } else { min(Self::SIDE, plan_of::<W>().columns.len) };
    const STRIP: usize = min(Self::SIDE * CACHE_LINE / ZIP_LANE, plan_of::<W>().columns.len);
    const SPARE_ROWS: usize = spare_rows(&plan_of::<W>());

    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn copy(source: *const u8, target: *mut u8) {
        let plan = const { plan_of::<W>() };
        let (second_read, second_write) =
            plan.offsets(Self::ROWS - Self::SIDE, if Self::ABREAST { Self::SIDE } else { 0 });
        let is_padded = Self::SLOT > Self::CELL;
        // SAFETY:
        // - The tile is inside the matrix, so each lane that is loaded starts in
        //   a source row. Over half of it is that row's, and if not all of it
        //   is, a spare row follows. A row of two squares abreast is one vector.
        // - Each lane that is stored is part of a target row, or its padding
        //   falls on the spare rows.
        // - Zips happen only if a lane has several slots, so a slot is 1, 2, 4 or 8.
        // - The caller vouches for the processor.
        unsafe {
            let mut vectors = [V::load_lanes(source, source); ZIP_LANE];
            unroll!(row in Self::SIDE => {
                let low = source.add(row * plan.rows.from);
                let loaded = if Self::ABREAST { V::load(low) } else { V::load_lanes(low, low.add(second_read)) };
                vectors[row] = if is_padded { loaded.pick(&Self::PAD) } else { loaded };
            });
            unroll!(_bit in max(Self::SIDE, 1).ilog2() as usize => vectors = zip_halves(vectors, Self::SIDE, Self::SLOT));
            unroll!(column in min(Self::COLUMNS, Self::SIDE) => {
                let low = target.add(column * plan.columns.to);
                let vector = if is_padded { vectors[column].pick(&Self::UNPAD) } else { vectors[column] };
                match second_write == ZIP_LANE {
                    true => vector.store(low),
                    false => unroll!(lane in V::BYTES / ZIP_LANE => vector.store_lane(lane, low.add(lane * second_write))),
                }
            });
        }
    }
}
