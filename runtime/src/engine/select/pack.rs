//! Short runs on a microcontroller, as a block of rows that is whole words in every buffer.

use super::rows::Rows;
use crate::base::shape::{for_range, max};
use crate::engine::arch::WORD;

/// A larger block would not stay in registers.
pub(crate) const MAX_WORDS: usize = 8;

/// The words of a block, counted through the whole, or through the parts in turn.
#[derive(Clone, Copy)]
pub(crate) struct Packing {
    pub(crate) rows: usize,
    pub(crate) words: usize,
    /// A round has four words or more, so that the loop's own work is small.
    pub(crate) blocks_per_round: usize,
    /// For each word of the parts, its part and its offset in that part's block.
    pub(crate) part_words: [(usize, usize); MAX_WORDS],
    /// For each byte of the targets' words, its place among the sources' words.
    pub(crate) origins: [usize; MAX_WORDS * WORD],
}

impl Packing {
    pub(crate) const NONE: Self = Self {
        rows: 1,
        words: 0,
        blocks_per_round: 1,
        part_words: [(0, 0); MAX_WORDS],
        origins: [0; MAX_WORDS * WORD],
    };

    #[inline]
    pub(super) const fn new(rows: &Rows) -> Option<Self> {
        let count = WORD.div_ceil(rows.grain);
        if !rows.is_dense() || count == 1 || rows.count < count || rows.width > MAX_WORDS * WORD / count {
            return None;
        }
        let words = count * rows.width / WORD;
        let blocks_per_round = max(4 / words, 1);
        let (mut part_words, mut origins, mut in_parts) = ([(0, 0); MAX_WORDS], [0; MAX_WORDS * WORD], 0);
        for_range!(part in 0, rows.parts => {
            let run = &rows.runs[part];
            for_range!(offset in 0, count * run.len => {
                let in_whole = offset / run.len * rows.width + run.start as usize + offset % run.len;
                if rows.joins { origins[in_whole] = in_parts } else { origins[in_parts] = in_whole }
                (part_words[in_parts / WORD], in_parts) = ((part, offset / WORD * WORD), in_parts + 1);
            });
        });
        Some(Self { rows: count, words, blocks_per_round, part_words, origins })
    }
}
