//! Tiles that go through the stack. See [`Staging`].

use super::corner::{Corner, Tiled, Whole};
use super::cover::{Tiler, cover};
use super::squares::Square;
use crate::engine::arch::{Kernel, Zip};
use crate::engine::kernel::frame::Frame;
use crate::engine::kernel::runs::exact;
use crate::engine::kernel::task::{Task, for_each_place};
use crate::engine::select::{Leaf, Matrix, STAGE_BYTES, Staging, Tile};
use core::marker::PhantomData;
use core::mem::MaybeUninit;

#[repr(C, align(64))]
struct Stage([u8; STAGE_BYTES]);

pub(crate) struct Staged<V, W>(PhantomData<(V, W)>);

struct Block<W>(PhantomData<W>);

impl<W: Task> Block<W> {
    const STAGING: Staging = match W::LEAF {
        Leaf::Staged(_, _, staging) => *staging,
        _ => unreachable!(),
    };
}

impl<W: Task> Tiled for Block<W> {
    const MATRIX: Matrix = Self::STAGING.block;
    const TILE: Tile = Self::STAGING.tile;
}

struct Unstaged<W>(PhantomData<W>);

impl<W: Task> Tiled for Unstaged<W> {
    const MATRIX: Matrix = Whole::<W>::MATRIX;
    const TILE: Tile = if let Some(tile) = Block::<W>::STAGING.otherwise { tile } else { Block::<W>::TILE };
}

impl<V, W: Task> Tiled for Staged<V, W> {
    const MATRIX: Matrix = Whole::<W>::MATRIX;
    const TILE: Tile = Whole::<W>::TILE;
}

impl<V: Zip, W: Task> Kernel for Staged<V, W> {
    type Arguments = Frame;

    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn run(frame: Frame) {
        // SAFETY: the contract is passed on, and `select` chose both tiles for this matrix.
        unsafe {
            for_each_place!(W, frame, |ends| {
                let first = Corner::first::<W>(frame, &ends);
                if const { Block::<W>::STAGING.otherwise.is_some() }
                    && !Block::<W>::STAGING.is_needed(first.from, first.to)
                {
                    cover::<Square<V, Unstaged<W>>>(first);
                } else {
                    cover::<Self>(first);
                }
            });
        }
    }
}

impl<V: Zip, W: Task> Tiler for Staged<V, W> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn copy(corner: Corner) {
        let Staging { block: Matrix { rows, columns, cell, .. }, source, target, .. } = Block::<W>::STAGING;
        let (row_len, column_len, mut stage) = (columns * cell, rows * cell, MaybeUninit::<Stage>::uninit());
        // SAFETY:
        // - The caller vouches for the block's cells, and for the processor.
        // - `select` asserted that the staged sides fit the stage end to end,
        //   and a local overlaps nothing. It chose the squares for those strides.
        unsafe {
            let (before, mut block) = (stage.as_mut_ptr().cast::<u8>(), corner);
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
            cover::<Square<V, Block<W>>>(block);
            for column in 0..if target { columns } else { 0 } {
                exact(after.add(column * column_len), corner.at(0, column, cell).target, column_len, V::BYTES);
            }
        }
    }
}
