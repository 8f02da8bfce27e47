//! The transpose that copies one cell at a time. It also runs in constants.
//!
//! ```text
//! source    RGB0 RGB1 RGB2        target    RGB0 RGB3
//!           RGB3 RGB4 RGB5                  RGB1 RGB4
//!                                           RGB2 RGB5
//! ```
//!
//! It walks down a band of the source's rows, so that the target is written in order.
//! A cell of three bytes moves as four, and the next cell replaces the excess.

use super::corner::{ConstTiling, Corner, Whole};
use crate::base::shape::{for_range, min};
use crate::base::unchecked::{copy_bytes, offset};
use crate::engine::arch::Routine;
use crate::engine::kernel::cursors::{ConstChoice, for_each_outer_step};
use crate::engine::kernel::memory::Memory;
use crate::engine::kernel::runs::exact;
use crate::engine::kernel::single::{is_single, single};
use crate::engine::select::BAND;
use core::marker::PhantomData;

pub(crate) struct Cells<W>(PhantomData<W>);

impl<W: ConstChoice> Routine for Cells<W> {
    type Arguments = Memory;

    #[inline(always)]
    unsafe fn execute(memory: Memory) {
        // SAFETY: the contract is passed on.
        unsafe { cells::<W>(memory) }
    }
}

/// # Safety
///
/// See [`crate::engine::kernel`].
#[cfg_attr(not(unoptimised), inline(always))]
pub(crate) const unsafe fn cells<W: ConstChoice>(memory: Memory) {
    let (matrix, tile, moves) = const { (Whole::<W>::MATRIX, Whole::<W>::TILE, W::KERNEL.cell_copy()) };
    let (rows, columns, cell) = (matrix.rows - tile.spare_rows, matrix.columns - tile.spare_columns, matrix.cell);
    let moved = if moves.widened == 0 { cell } else { cell.next_power_of_two() };
    // SAFETY: the contract is passed on, and these cells exist. A widened one
    // reads into the next column or a gap that it may read, and writes onto the
    // next row, which is copied later. The spare row and column leave room for that.
    unsafe {
        for_each_outer_step!(W, memory, |cursors| {
            let first = Corner::first::<W>(memory, &cursors);
            for_range!(band in 0, rows.div_ceil(BAND) => for_range!(column in 0, columns => {
                let top = first.at(0, column, cell);
                for_range!(row in band * BAND, min((band + 1) * BAND, rows) => {
                    // `offset` makes several calls for a constant to count, and `add` none.
                    let source = match const { Whole::<W>::MATRIX.from.is_known() && Whole::<W>::MATRIX.from.by > 0 } {
                        true => top.source.add(row * top.from as usize),
                        false => offset!(top.source, row as isize * top.from),
                    };
                    let target = top.target.add(row * cell);
                    match const { W::KERNEL.cell_copy().vector } {
                        _ if const { is_single(Whole::<W>::MATRIX.cell) } => single!(source, target, Whole::<W>::MATRIX.cell),
                        0 => copy_bytes(source, target, moved),
                        vector => exact(source, target, moved, vector),
                    }
                });
            }));
            first.finish::<Whole<W>>();
        });
    }
}
