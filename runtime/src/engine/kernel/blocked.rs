//! The kernel that works block by block, through scratch memory on the stack.
//!
//! Making planar floats of pixels:
//!
//! ```text
//! source    R0 G0 B0 A0 R1 G1 B1 A1 ..
//! fetch     R0 R1 ..  G0 G1 ..  B0 B1 ..     a copy into scratch, by any other kernel
//! convert   r0 r1 ..  g0 g1 ..  b0 b1 ..     plain loops, which are now dense and so vectorise
//! ```
//!
//! If the target has short rows, the results go to scratch too, and a second copy delivers
//! them. A transpose in two steps is a fetch and a delivery, with nothing to convert.

use super::convert::Convert;
use super::memory::Memory;
use super::plain::{ConstLine, ConstLoops, Level, Levels, MapLoops, Position};
use super::scratch::Scratch;
use crate::base::shape::Index;
use crate::engine::arch::Routine;
use crate::engine::plan::{ConstNests, Nest};
use crate::engine::select::{BLOCK_BYTES, Blocks, Line};
use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::slice::{self, from_raw_parts, from_raw_parts_mut};

pub(crate) type Translate = unsafe fn(&[u8; 256], &[u8], &mut [MaybeUninit<u8>]);

/// How `select` cut a nest into blocks.
pub(crate) trait ConstBlocks {
    const BLOCKS: &'static Blocks;
    /// The copies between the [ends](Blocks::ends) of a block, where it has them.
    const FETCH: Option<unsafe fn(Memory)> = None;
    const DELIVER: Option<unsafe fn(Memory)> = None;
    /// The vectors' look-up in a table.
    const TRANSLATE: Option<Translate> = None;
}

/// A map whose converter is a `C`.
pub(crate) struct BlockedMap<W, C>(PhantomData<(W, C)>);

pub(crate) struct TwoSteps<W>(PhantomData<W>);

macro_rules! over_blocks {
    ($([$($generics:tt)+] $Kernel:ty, $innermost:expr;)+) => {$(
        impl<$($generics)+> ConstNests for $Kernel {
            const NESTS: &'static [Nest] = slice::from_ref(&W::BLOCKS.nest);
        }

        impl<$($generics)+> ConstLoops<1> for $Kernel {
            const END: usize = W::BLOCKS.nest.depth;
            const INNERMOST: Level<1> = $innermost;
            const STEPS: Index = W::BLOCKS.lens;
        }
    )+};
}

over_blocks! {
    [W: ConstBlocks, C: Convert] BlockedMap<W, C>, if W::BLOCKS.fetches { Self::fetch } else { Self::UNFETCHED };
    [W: ConstBlocks] TwoSteps<W>, Self::block;
}

impl<W: ConstBlocks> Routine for TwoSteps<W> {
    type Arguments = Memory;

    #[inline(always)]
    unsafe fn execute(memory: Memory) {
        // SAFETY: the contract is passed on.
        unsafe { (const { Levels::<Self, 1>::from(0) })(&[Position::first::<Self, 0>(memory, 0)], memory, 0) }
    }
}

impl<W: ConstBlocks> TwoSteps<W> {
    #[inline(always)]
    unsafe fn block([at]: &[Position; 1], memory: Memory, _: usize) {
        let mut scratch = Scratch::<BLOCK_BYTES>::UNINIT;
        // SAFETY: these are the ends of a block, which fits the scratch and its alignment.
        unsafe {
            copy(W::FETCH, [scratch.start(), at.source.cast_mut()], memory.view(const { W::BLOCKS.nest.from.slot }));
            copy(W::DELIVER, [at.target, scratch.start()], memory.view(const { W::BLOCKS.nest.to.slot }));
        }
    }
}

impl<W: ConstBlocks, C: Convert> BlockedMap<W, C> {
    /// `moved_by` is added to the index that `converter` sees, on any axis that is moved.
    ///
    /// # Safety
    ///
    /// See [`super`]. The nest's elements must be those of `converter`.
    #[inline(always)]
    pub(crate) unsafe fn execute(memory: Memory, moved_by: usize, converter: *const C) {
        // SAFETY: the contract is passed on.
        unsafe {
            let first = Position { converter: converter.cast(), ..Position::first::<Self, 0>(memory, moved_by) };
            (const { Levels::<Self, 1>::from(0) })(&[first], memory, 0);
        }
    }

    const UNFETCHED: Level<1> = if W::BLOCKS.delivers { Self::deliver } else { Self::CONVERT };
    const CONVERT: Level<1> =
        if W::TRANSLATE.is_some() { Self::translate } else { Levels::<MapLoops<InBlock<W>, C>, 1>::from(0) };

    #[inline(always)]
    unsafe fn fetch([at]: &[Position; 1], memory: Memory, _: usize) {
        let mut scratch = Scratch::<BLOCK_BYTES>::UNINIT;
        // SAFETY: these are the ends of a block, which fits the scratch and its alignment.
        unsafe {
            copy(W::FETCH, [scratch.start(), at.source.cast_mut()], memory.view(const { W::BLOCKS.nest.from.slot }));
            Self::UNFETCHED(&[Position { source: scratch.start(), ..*at }], memory, 0);
        }
    }

    #[inline(always)]
    unsafe fn deliver([at]: &[Position; 1], memory: Memory, _: usize) {
        let mut scratch = Scratch::<BLOCK_BYTES>::UNINIT;
        // SAFETY: as in `fetch`.
        unsafe {
            Self::CONVERT(&[Position { target: scratch.start(), ..*at }], memory, 0);
            copy(W::DELIVER, [at.target, scratch.start()], memory.view(const { W::BLOCKS.nest.to.slot }));
        }
    }

    #[inline(always)]
    unsafe fn translate([at]: &[Position; 1], _: Memory, _: usize) {
        let len = const { W::BLOCKS.len() };
        // SAFETY: the converter is borrowed for the call. Only a flat block is translated: it is
        // this many bytes on each side, which fill vectors, and nothing else uses those of the target.
        unsafe {
            let (Some(translate), Some(table)) = (W::TRANSLATE, (*at.converter.cast::<C>()).table()) else {
                unreachable!()
            };
            translate(table, from_raw_parts(at.source, len), from_raw_parts_mut(at.target.cast(), len));
        }
    }
}

struct InBlock<W>(PhantomData<W>);

impl<W: ConstBlocks> ConstNests for InBlock<W> {
    const NESTS: &'static [Nest] = &[W::BLOCKS.inner()];
}

impl<W: ConstBlocks> ConstLine for InBlock<W> {
    const LINE: Line = W::BLOCKS.line;
}

/// `ends` must be the target and the source of `copy`, and `view` the one that has any variables.
#[inline(always)]
unsafe fn copy(copy: Option<unsafe fn(Memory)>, ends: [*mut u8; 2], view: *mut u8) {
    if let Some(copy) = copy {
        // SAFETY: the caller's promise is the one needed.
        unsafe { copy(Memory { firsts: ends.as_ptr(), views: [view; 2].as_ptr() }) }
    }
}
