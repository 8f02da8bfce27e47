//! Short runs, moved a word at a time.
//!
//! Four rows of RGB and alpha are whole words in every buffer:
//!
//! ```text
//! loads     R0 G0 B0 R1 | G1 B1 R2 G2 | B2 R3 G3 B3     A0 A1 A2 A3
//! stores    R0 G0 B0 A0 | R1 G1 B1 A1 | R2 G2 B2 A2 | R3 G3 B3 A3
//! ```
//!
//! The block is rearranged as bytes. The optimiser keeps it in registers, and turns
//! the rearranging into shifts and bit-field inserts.

use super::rounds::rounds;
use crate::base::unroll::unroll;
use crate::engine::arch::WORD;
use crate::engine::kernel::cursors::{ConstChoice, Cursors};
use crate::engine::kernel::runs;
use crate::engine::select::{Kernel, MAX_WORDS, Packing, WordMethod};
use core::marker::PhantomData;
use core::mem::{MaybeUninit, transmute};

type WordBytes = [MaybeUninit<u8>; WORD];

pub(super) struct Pack<W>(PhantomData<W>);

impl<W: ConstChoice> Pack<W> {
    const BLOCK: &'static Packing = match W::KERNEL {
        Kernel::Words(WordMethod::Pack(packing)) => packing,
        _ => &Packing::NONE,
    };

    pub(super) const APPLIES: bool = Self::BLOCK.words > 0;

    /// # Safety
    ///
    /// See [`crate::engine::kernel`]. Packing must apply. With `ALIGNED`, every buffer
    /// must be aligned to a word.
    #[inline(always)]
    pub(super) const unsafe fn rows<const ALIGNED: bool>(cursors: &Cursors) {
        let (count, step, blocks) = const { (W::ROWS.count, Self::BLOCK.rows, Self::BLOCK.blocks_per_round) };
        let per_round = step * blocks;
        // SAFETY: the caller's promise is passed on, and all these rows exist.
        unsafe {
            rounds!(round in count / per_round => {
                unroll!(nth in Self::BLOCK.blocks_per_round => Self::block::<ALIGNED>(cursors, round * per_round + nth * step));
            });
            rounds!(nth in count % per_round => { runs::row::<W>(cursors, count / per_round * per_round + nth); });
        }
    }

    /// Each word's number is a const parameter. The optimiser keeps `loaded` in
    /// registers only if every index into it is a constant from the start.
    #[inline(always)]
    const unsafe fn block<const ALIGNED: bool>(cursors: &Cursors, row: usize) {
        let mut loaded = [[MaybeUninit::uninit(); WORD]; MAX_WORDS];
        macro_rules! each_word {
            ($step:ident) => { each_word!($step, 0 1 2 3 4 5 6 7) };
            ($step:ident, $($word:literal)+) => {$(
                if const { $word < Self::BLOCK.words } {
                    // SAFETY: the caller's promise is passed on.
                    unsafe { Self::$step::<ALIGNED, $word>(cursors, row, &mut loaded) };
                }
            )+};
        }
        each_word!(load);
        each_word!(store);
    }

    /// The address of a word of the block at `row`.
    #[inline(always)]
    const fn address<const NTH: usize>(cursors: &Cursors, row: usize, in_whole: bool) -> *mut MaybeUninit<u32> {
        let (part, offset) = const { Self::BLOCK.part_words[NTH] };
        match in_whole {
            true => cursors.whole.first.wrapping_add(row * W::ROWS.width).wrapping_add(NTH * WORD).cast(),
            false => cursors.parts[part].first.wrapping_add(row * W::ROWS.runs[part].len).wrapping_add(offset).cast(),
        }
    }

    #[inline(always)]
    const unsafe fn load<const ALIGNED: bool, const NTH: usize>(
        cursors: &Cursors,
        row: usize,
        loaded: &mut [WordBytes; MAX_WORDS],
    ) {
        let source = Self::address::<NTH>(cursors, row, !W::ROWS.joins);
        // SAFETY: the word is inside a source's block, which starts on a word
        // if the buffer does. Both types are four bytes of anything.
        loaded[NTH] = unsafe {
            transmute::<MaybeUninit<u32>, WordBytes>(if ALIGNED { source.read() } else { source.read_unaligned() })
        };
    }

    #[inline(always)]
    const unsafe fn store<const ALIGNED: bool, const NTH: usize>(
        cursors: &Cursors,
        row: usize,
        loaded: &[WordBytes; MAX_WORDS],
    ) {
        let target = Self::address::<NTH>(cursors, row, W::ROWS.joins);
        macro_rules! bytes {
            ($($byte:literal)+) => {[$({
                let origin = const { Self::BLOCK.origins[NTH * WORD + $byte] };
                loaded[origin / WORD][origin % WORD]
            }),+]};
        }
        // SAFETY: as in `load`, for a target's block.
        unsafe {
            let packed = transmute::<WordBytes, MaybeUninit<u32>>(bytes!(0 1 2 3));
            if ALIGNED { target.write(packed) } else { target.write_unaligned(packed) }
        }
    }
}
