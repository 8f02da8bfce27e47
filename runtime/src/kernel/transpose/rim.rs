//! Tiles for matrices that are one row too tall for one tile.
//!
//! A second tile would repeat nearly all of the first, so that row goes cell by
//! cell. For two rows, or for a column, that is no faster than a second tile.

use super::plan_of;
use super::tiles::Tile;
use crate::kernel::Task;
use core::marker::PhantomData;
use core::ptr::copy_nonoverlapping;

pub(super) struct Rimmed<T, W>(PhantomData<(T, W)>);

impl<T: Tile, W: Task> Tile for Rimmed<T, W> {
    const ROWS: usize = T::ROWS + (T::SPARE_ROWS == 0 && plan_of::<W>().rows.len == T::ROWS + 1) as usize;
    const COLUMNS: usize = T::COLUMNS;
    const STRIP: usize = T::STRIP;
    const SPARE_ROWS: usize = T::SPARE_ROWS;

    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn copy(source: *const u8, target: *mut u8) {
        let plan = const { plan_of::<W>() };
        // SAFETY: the caller vouches for this tile, which holds `T` and the row
        // below it, if there is one. The buffers do not overlap.
        unsafe {
            T::copy(source, target);
            for column in 0..if Self::ROWS > T::ROWS { T::COLUMNS } else { 0 } {
                let (read, write) = plan.offsets(T::ROWS, column);
                copy_nonoverlapping(source.add(read), target.add(write), plan.cell);
            }
        }
    }
}
