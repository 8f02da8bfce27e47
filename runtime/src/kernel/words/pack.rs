//! Short runs, moved a word at a time.
//!
//! A block of two or four rows is whole words in every buffer. It is loaded as
//! words, rearranged as bytes, and stored as words. The optimiser keeps it in
//! registers, and turns the rearranging into shifts and bit-field inserts.

use super::{UNALIGNED_WORDS, WORD};
use crate::kernel::unroll::unroll;
use crate::kernel::{Ends, Rows, Task, plain};
use crate::shape::max;
use core::marker::PhantomData;
use core::mem::{MaybeUninit, transmute};

/// A larger block would not stay in registers.
const MAX_WORDS: usize = 8;

type Bytes = [MaybeUninit<u8>; WORD];

/// The words of a block, counted through the whole, or through the parts in turn.
struct Block {
    rows: usize,
    /// Zero if packing does not apply.
    words: usize,
    /// For each word of the parts, its part and its offset in that part's block.
    part_words: [(usize, usize); MAX_WORDS],
    /// For each byte of the targets' words, its place among the sources' words.
    origins: [usize; MAX_WORDS * WORD],
}

impl Block {
    const fn new(rows: &Rows<'_>) -> Self {
        let count = WORD.div_ceil(rows.grain());
        let mut block = Self { rows: count, words: 0, part_words: [(0, 0); MAX_WORDS], origins: [0; MAX_WORDS * WORD] };
        if count == 1 || rows.count < count || rows.width > MAX_WORDS * WORD / count {
            return block;
        }
        block.words = count * rows.width / WORD;
        let (mut part, mut in_parts) = (0, 0);
        while part < rows.runs.len() {
            let (run, mut offset) = (rows.runs[part], 0);
            while offset < count * run.len {
                let in_whole = offset / run.len * rows.width + run.start + offset % run.len;
                if rows.joins() {
                    block.origins[in_whole] = in_parts;
                } else {
                    block.origins[in_parts] = in_whole;
                }
                block.part_words[in_parts / WORD] = (part, offset / WORD * WORD);
                (offset, in_parts) = (offset + 1, in_parts + 1);
            }
            part += 1;
        }
        block
    }
}

pub(in crate::kernel) struct Pack<W>(PhantomData<W>);

impl<W: Task> Pack<W> {
    const BLOCK: &'static Block = &Block::new(&W::ROWS);

    pub(in crate::kernel) const APPLIES: bool = Self::BLOCK.words > 0;

    /// A round has four words or more, so that the loop's own work is small.
    /// Armv6-M has too few registers for that.
    const BLOCKS_PER_ROUND: usize =
        if cfg!(target_arch = "arm") && !UNALIGNED_WORDS { 1 } else { max(4 / max(Self::BLOCK.words, 1), 1) };

    /// # Safety
    ///
    /// See [`crate::kernel`]. Packing must apply. With `ALIGNED`, every buffer
    /// must be aligned to a word.
    #[inline(always)]
    pub(super) const unsafe fn rows<const ALIGNED: bool, const N: usize>(ends: Ends<N>) {
        let (count, step) = (W::ROWS.count, Self::BLOCK.rows);
        let per_round = step * Self::BLOCKS_PER_ROUND;
        // SAFETY: the caller's promise is passed on, and all these rows exist.
        unsafe {
            rounds!(round in count / per_round => {
                unroll!(nth in Self::BLOCKS_PER_ROUND => Self::block::<ALIGNED, N>(&ends, round * per_round + nth * step));
            });
            rounds!(nth in count % per_round => { plain::row::<W, N>(&ends, count / per_round * per_round + nth); });
        }
    }

    /// Each word's number is a const parameter. The optimiser keeps `loaded` in
    /// registers only if every index into it is a constant from the start.
    #[inline(always)]
    const unsafe fn block<const ALIGNED: bool, const N: usize>(ends: &Ends<N>, row: usize) {
        let mut loaded = [[MaybeUninit::uninit(); WORD]; MAX_WORDS];
        macro_rules! each_word {
            ($step:ident) => { each_word!($step, 0 1 2 3 4 5 6 7) };
            ($step:ident, $($word:literal)+) => {$(
                if const { $word < Self::BLOCK.words } {
                    // SAFETY: the caller's promise is passed on.
                    unsafe { Self::$step::<ALIGNED, $word, N>(ends, row, &mut loaded) };
                }
            )+};
        }
        each_word!(load);
        each_word!(store);
    }

    /// The address of a word of the block at `row`, unless its part is not kept.
    #[inline(always)]
    const fn address<const N: usize>(
        ends: &Ends<N>,
        row: usize,
        word: usize,
        in_whole: bool,
    ) -> Option<*mut MaybeUninit<u32>> {
        let (part, offset) = Self::BLOCK.part_words[word];
        match (in_whole, &W::ROWS.runs[part]) {
            (true, _) => Some(ends.whole.wrapping_add(row * W::ROWS.width).wrapping_add(word * WORD).cast()),
            (false, run) if run.kept => Some(ends.parts[part].wrapping_add(row * run.len).wrapping_add(offset).cast()),
            (false, _) => None,
        }
    }

    #[inline(always)]
    const unsafe fn load<const ALIGNED: bool, const NTH: usize, const N: usize>(
        ends: &Ends<N>,
        row: usize,
        loaded: &mut [Bytes; MAX_WORDS],
    ) {
        if let Some(source) = Self::address(ends, row, NTH, !W::ROWS.joins()) {
            // SAFETY: the word is inside a source's block, which starts on a
            // word if the buffer does. Both types are four bytes of anything.
            loaded[NTH] = unsafe {
                transmute::<MaybeUninit<u32>, Bytes>(if ALIGNED { source.read() } else { source.read_unaligned() })
            };
        }
    }

    #[inline(always)]
    const unsafe fn store<const ALIGNED: bool, const NTH: usize, const N: usize>(
        ends: &Ends<N>,
        row: usize,
        loaded: &[Bytes; MAX_WORDS],
    ) {
        let Some(target) = Self::address(ends, row, NTH, W::ROWS.joins()) else { return };
        macro_rules! bytes {
            ($($byte:literal)+) => {[$({
                let origin = const { Self::BLOCK.origins[NTH * WORD + $byte] };
                loaded[origin / WORD][origin % WORD]
            }),+]};
        }
        // SAFETY: as in `load`, for a target's block.
        unsafe {
            let packed = transmute::<Bytes, MaybeUninit<u32>>(bytes!(0 1 2 3));
            if ALIGNED { target.write(packed) } else { target.write_unaligned(packed) }
        }
    }
}
