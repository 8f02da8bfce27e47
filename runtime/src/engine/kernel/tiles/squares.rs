//! Tiles that are transposed in registers.
//!
//! A square of four-byte cells is four lanes, and two rounds of zips:
//!
//! ```text
//! rows      a b c d    e f g h    i j k l    m n o p
//! round 1   a i b j    c k d l    e m f n    g o h p
//! round 2   a e i m    b f j n    c g k o    d h l p     the columns
//! ```
//!
//! A vector of two lanes does two squares at once. Cells of other sizes are first
//! spread out to a power of two by a shuffle, and packed again after.

use super::corner::{ConstTiling, Corner, Whole};
use super::cover::{Tiler, cover};
use crate::base::shape::{for_range, min};
use crate::base::unroll::unroll;
use crate::engine::arch::{Mask, WIDEST, ZIP_LANE};
use crate::engine::arch::{Routine, Zip};
use crate::engine::kernel::cursors::{ConstChoice, for_each_outer_step};
use crate::engine::kernel::memory::Memory;
use crate::engine::kernel::zip::zip_halves;
use crate::engine::select::{Matrix, Tile};
use core::marker::PhantomData;

pub(crate) struct Squares<V, W>(PhantomData<(V, W)>);

impl<V: Zip, W: ConstChoice> Routine for Squares<V, W> {
    type Arguments = Memory;

    #[cfg_attr(not(unoptimised), inline(always))]
    unsafe fn execute(memory: Memory) {
        // SAFETY: the contract is passed on.
        unsafe {
            for_each_outer_step!(W, memory, |cursors| cover::<Square<V, Whole<W>>>(Corner::first::<W>(
                memory, &cursors
            )))
        }
    }
}

/// One square of cells for each lane, the second beside or below the first.
pub(super) struct Square<V, M>(PhantomData<(V, M)>);

impl<V, M: ConstTiling> ConstTiling for Square<V, M> {
    const MATRIX: Matrix = M::MATRIX;
    const TILE: Tile = M::TILE;
}

impl<V: Zip, M: ConstTiling> Square<V, M> {
    const SIDE: usize = M::MATRIX.side();
    const CELL: usize = M::MATRIX.cell;
    const SLOT: usize = Self::CELL.next_power_of_two();
    const HAS_SECOND: bool = M::TILE.side_by_side || M::TILE.rows - M::TILE.has_extra_row as usize > Self::SIDE;
    const PAD: Mask = respace(Self::SIDE, Self::CELL, Self::SLOT);
    const UNPAD: Mask = respace(Self::SIDE, Self::SLOT, Self::CELL);
}

/// In each lane, moves `count` cells from `from` bytes apart to `to` bytes apart.
const fn respace(count: usize, from: usize, to: usize) -> Mask {
    let mut mask = Mask::NONE;
    for_range!(byte in 0, if from == to { 0 } else { WIDEST } => {
        let in_lane = byte % ZIP_LANE;
        if in_lane < count * to && in_lane % to < from {
            mask.indices[byte] = (in_lane / to * from + in_lane % to) as u8;
            mask.selected |= 1 << byte;
        }
    });
    mask
}

impl<V: Zip, M: ConstTiling> Tiler for Square<V, M> {
    #[cfg_attr(not(unoptimised), inline(always))]
    unsafe fn copy(corner: Corner) {
        let (Tile { rows, columns, side_by_side, has_extra_row, .. }, is_padded) = (M::TILE, Self::SLOT > Self::CELL);
        let below = rows - has_extra_row as usize - Self::SIDE;
        // SAFETY:
        // - The tile is inside the matrix, so each lane that is loaded starts in
        //   a source row. What it takes past the tile is in the spare columns or,
        //   where gaps may be read, ends within the next row, which is spare at
        //   the last. A row of two squares side by side is one vector.
        // - Each lane that is stored is part of a target row, or its padding
        //   falls on rows that are copied later.
        // - Zips happen only if a lane has several slots, so a slot is 1, 2, 4 or 8.
        // - The caller vouches for the processor.
        unsafe {
            let second = corner.at(below, if side_by_side { Self::SIDE } else { 0 }, Self::CELL);
            let mut vectors = [V::load_lanes(corner.source, corner.source); ZIP_LANE];
            unroll!(row in Self::SIDE => {
                let (low, high) = (corner.at(row, 0, Self::CELL).source, second.at(row, 0, Self::CELL).source);
                let loaded = if side_by_side { V::load(low) } else { V::load_lanes(low, high) };
                vectors[row] = if is_padded { loaded.pick(&Self::PAD) } else { loaded };
            });
            unroll!(_bit in Self::SIDE.ilog2() as usize => vectors = zip_halves(vectors, Self::SIDE, Self::SLOT));
            unroll!(column in min(M::TILE.columns, Self::SIDE) => {
                let lanes = [corner.at(0, column, Self::CELL).target, second.at(0, column, Self::CELL).target];
                let vector = if is_padded { vectors[column].pick(&Self::UNPAD) } else { vectors[column] };
                match below * Self::CELL == ZIP_LANE {
                    true => vector.store(lanes[0]),
                    false => unroll!(lane in 1 + Self::HAS_SECOND as usize => vector.store_lane(lane, lanes[lane % 2])),
                }
            });
            if has_extra_row {
                corner.copy((rows - 1, rows), (0, columns), Self::CELL);
            }
        }
    }
}
