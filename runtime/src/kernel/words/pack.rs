//! Short runs, moved a word at a time.
//!
//! A block of two or four rows is whole words in every buffer. It is loaded as
//! words, rearranged as bytes, and stored as words. The optimiser keeps it in
//! registers, and turns the rearranging into shifts and bit-field inserts.

use super::WORD;
use crate::kernel::unroll::unroll;
use crate::kernel::{Ends, Rows, Task, plain};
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

pub(super) struct Pack<W>(PhantomData<W>);

impl<W: Task> Pack<W> {
    const BLOCK: &'static Block = &Block::new(&W::ROWS);

    pub(super) const APPLIES: bool = Self::BLOCK.words > 0;

    /// # Safety
    ///
    /// See [`crate::kernel`]. Packing must apply. With `ALIGNED`, every buffer
    /// must be aligned to a word.
    #[inline(always)]
    pub(super) const unsafe fn rows<const ALIGNED: bool, const N: usize>(ends: Ends<N>) {
        let (count, step, mut row) = (W::ROWS.count, Self::BLOCK.rows, 0);
        // SAFETY: the caller's promise is passed on, and all these rows exist.
        unsafe {
            while row < count / step * step {
                let mut loaded = [[MaybeUninit::uninit(); WORD]; MAX_WORDS];
                unroll!(word in Self::BLOCK.words => Self::load::<ALIGNED, N>(&ends, row, word, &mut loaded));
                unroll!(word in Self::BLOCK.words => Self::store::<ALIGNED, N>(&ends, row, word, &loaded));
                row += step;
            }
            while row < count {
                plain::row::<W, N>(&ends, row);
                row += 1;
            }
        }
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
    const unsafe fn load<const ALIGNED: bool, const N: usize>(
        ends: &Ends<N>,
        row: usize,
        word: usize,
        loaded: &mut [Bytes; MAX_WORDS],
    ) {
        if let Some(source) = Self::address(ends, row, word, !W::ROWS.joins()) {
            // SAFETY: the word is inside a source's block, which starts on a
            // word if the buffer does. Both types are four bytes of anything.
            loaded[word] = unsafe {
                transmute::<MaybeUninit<u32>, Bytes>(if ALIGNED { source.read() } else { source.read_unaligned() })
            };
        }
    }

    #[inline(always)]
    const unsafe fn store<const ALIGNED: bool, const N: usize>(
        ends: &Ends<N>,
        row: usize,
        word: usize,
        loaded: &[Bytes; MAX_WORDS],
    ) {
        let Some(target) = Self::address(ends, row, word, W::ROWS.joins()) else { return };
        macro_rules! bytes {
            ($($byte:literal)+) => {[$({
                let origin = Self::BLOCK.origins[word * WORD + $byte];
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
