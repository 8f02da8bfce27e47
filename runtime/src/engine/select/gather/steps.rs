//! The steps of a program.

use crate::base::shape::for_range;
use crate::engine::arch::{Mask, WIDEST};

pub(crate) const MAX_TAPS: usize = 128;

/// How many of the latest loads are kept for later taps.
pub(crate) const SLOTS: usize = 12;

/// One load and one shuffle.
#[derive(Clone, Copy)]
pub(crate) struct Tap {
    /// The part that is read in a join, or written in a split.
    pub(crate) part: usize,
    /// Where the source's block starts, from the pointer to its first row.
    pub(crate) lowest: isize,
    /// Where in the source's block each lane is loaded from.
    pub(crate) windows: [usize; 2],
    /// Where its load is kept.
    pub(crate) slot: usize,
    /// Whether an earlier tap has left the same load there.
    pub(crate) reuses: bool,
    pub(crate) mask: Mask,
    /// Whether no shuffle has yet started its vector.
    pub(crate) first: bool,
    pub(crate) step: Step,
    /// If it ends a vector, where that goes in the target's block.
    pub(crate) store: Option<usize>,
}

/// What a tap does with its load.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Step {
    /// Nothing, as the load is already the whole vector.
    Keep,
    Shuffle,
    /// Leaves it to the next tap.
    Hold,
    /// Shuffles it together with the load of the tap before.
    Pair,
}

impl Tap {
    pub(super) const NONE: Self = Self {
        part: 0,
        lowest: 0,
        windows: [0; 2],
        slot: 0,
        reuses: false,
        mask: Mask::NONE,
        first: false,
        step: Step::Shuffle,
        store: None,
    };
}

/// Rewrites the taps of one vector for a unit that shuffles pairs, all by the same `indices`.
#[inline]
pub(super) const fn pair_up(taps: &mut [Tap], indices: &[u8; WIDEST]) {
    for_range!(nth in 0, taps.len() => {
        taps[nth].mask.indices = *indices;
        if nth % 2 == 1 {
            (taps[nth - 1].step, taps[nth].step, taps[nth].first) = (Step::Hold, Step::Pair, nth == 1);
            taps[nth].mask.selected |= taps[nth - 1].mask.selected;
        }
    });
}
