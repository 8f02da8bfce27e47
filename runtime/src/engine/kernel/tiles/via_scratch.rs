//! Tiles that go through scratch memory on the stack, for rows that collide in the cache.
//!
//! ```text
//! source, rows 4,096 bytes apart       scratch        target
//! a b c d ....................         a b c d        a e i m
//! e f g h ....................    ->   e f g h   ->   b f j n
//! i j k l ....................         i j k l        c g k o
//! m n o p ....................         m n o p        d h l p
//! ```
//!
//! Such rows share one set of the cache, and evict each other before the squares have used
//! them up. So each line is copied out whole, and the squares work on the copy. See [`ScratchBlock`].

use super::corner::{ConstTiling, Corner, Whole};
use super::cover::{Tiler, cover};
use super::squares::Square;
use crate::engine::arch::{Routine, Zip};
use crate::engine::kernel::cursors::{ConstChoice, for_each_outer_step};
use crate::engine::kernel::memory::Memory;
use crate::engine::kernel::runs::exact;
use crate::engine::kernel::scratch::Scratch;
use crate::engine::select::{Kernel, Matrix, SCRATCH_BYTES, ScratchBlock, Tile};
use core::marker::PhantomData;

pub(crate) struct ViaScratch<V, W>(PhantomData<(V, W)>);

struct InScratch<W>(PhantomData<W>);

impl<W: ConstChoice> InScratch<W> {
    const SCRATCH_BLOCK: ScratchBlock = match W::KERNEL {
        Kernel::ViaScratch(_, _, scratch_block) => *scratch_block,
        _ => unreachable!(),
    };
}

impl<W: ConstChoice> ConstTiling for InScratch<W> {
    const MATRIX: Matrix = Self::SCRATCH_BLOCK.block;
    const TILE: Tile = Self::SCRATCH_BLOCK.tile;
}

struct WithoutScratch<W>(PhantomData<W>);

impl<W: ConstChoice> ConstTiling for WithoutScratch<W> {
    const MATRIX: Matrix = Whole::<W>::MATRIX;
    const TILE: Tile =
        if let Some(tile) = InScratch::<W>::SCRATCH_BLOCK.otherwise { tile } else { InScratch::<W>::TILE };
}

impl<V, W: ConstChoice> ConstTiling for ViaScratch<V, W> {
    const MATRIX: Matrix = Whole::<W>::MATRIX;
    const TILE: Tile = Whole::<W>::TILE;
}

impl<V: Zip, W: ConstChoice> Routine for ViaScratch<V, W> {
    type Arguments = Memory;

    #[cfg_attr(not(unoptimised), inline(always))]
    unsafe fn execute(memory: Memory) {
        // SAFETY: the contract is passed on, and `select` chose both tiles for this matrix.
        unsafe {
            for_each_outer_step!(W, memory, |cursors| {
                let first = Corner::first::<W>(memory, &cursors);
                if const { InScratch::<W>::SCRATCH_BLOCK.otherwise.is_some() }
                    && !InScratch::<W>::SCRATCH_BLOCK.is_needed(first.from, first.to)
                {
                    cover::<Square<V, WithoutScratch<W>>>(first);
                } else {
                    cover::<Self>(first);
                }
            });
        }
    }
}

impl<V: Zip, W: ConstChoice> Tiler for ViaScratch<V, W> {
    #[cfg_attr(not(unoptimised), inline(always))]
    unsafe fn copy(corner: Corner) {
        let ScratchBlock { block: Matrix { rows, columns, cell, .. }, source, target, .. } =
            InScratch::<W>::SCRATCH_BLOCK;
        let (row_len, column_len, mut scratch) = (columns * cell, rows * cell, Scratch::<SCRATCH_BYTES>::UNINIT);
        // SAFETY:
        // - The caller vouches for the block's cells, and for the processor.
        // - `select` asserted that the sides fit the scratch end to end,
        //   and a local overlaps nothing. It chose the squares for those strides.
        unsafe {
            let (before, mut block) = (scratch.start(), corner);
            let after = before.add(if source { rows * row_len } else { 0 });
            if source {
                for row in 0..rows {
                    exact(corner.at(row, 0, cell).source, before.add(row * row_len), row_len, V::BYTES);
                }
                (block.source, block.from) = (before, row_len as isize);
            }
            if target {
                (block.target, block.to) = (after, column_len as isize);
            }
            cover::<Square<V, InScratch<W>>>(block);
            for column in 0..if target { columns } else { 0 } {
                exact(after.add(column * column_len), corner.at(0, column, cell).target, column_len, V::BYTES);
            }
        }
    }
}
