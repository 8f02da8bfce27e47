//! Rows of runs, by whatever their alignment allows.

use super::forward::forward;
use super::moves::Moves;
use super::pack::Pack;
use super::rounds::rounds;
use super::stepping::stepping;
use super::{copy, skewed};
use crate::base::shape::for_range;
use crate::base::unroll::unroll;
use crate::engine::arch::Kernel;
use crate::engine::kernel::frame::Frame;
use crate::engine::kernel::runs;
use crate::engine::kernel::task::{Ends, Task, for_each_place};
use crate::engine::plan::MAX_PARTS;
use crate::engine::select::{Leaf, Route, WORD, Way, Ways};
use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::ptr;

pub(crate) struct Words<W>(PhantomData<W>);

impl<W: Task> Kernel for Words<W> {
    type Arguments = Frame;

    #[inline(always)]
    unsafe fn run(frame: Frame) {
        // SAFETY: the contract is passed on.
        unsafe { for_each_place!(W, frame, |ends| Self::rows(ends)) }
    }
}

/// A constant cannot look at addresses, so this knows only the element's alignment.
///
/// # Safety
///
/// See [`crate::engine::kernel`].
#[inline(always)]
pub(crate) const unsafe fn constant_words<W: Task>(frame: Frame) {
    // SAFETY: the contract is passed on. It covers the alignment of the elements.
    unsafe {
        for_each_place!(W, frame, |ends| if const { matches!(W::LEAF, Leaf::Words(Route::Plain)) } {
            for_range!(row in 0, const { W::ROWS.count } => unroll!(part in W::ROWS.parts => plain::<W>(&ends, row, part)));
        } else if const { Pack::<W>::APPLIES } {
            Pack::<W>::rows::<false>(&ends);
        } else {
            rounds!(row in W::ROWS.count => { unroll!(part in W::ROWS.parts => known::<W>(&ends, row, part)) });
        });
    }
}

impl<W: Task> Words<W> {
    const WAYS: &'static Ways = match W::LEAF {
        Leaf::Words(Route::Runs(ways)) => ways,
        _ => &Ways::NONE,
    };

    /// What the kernel gains from, with the skews: the alignment of each pointer and step.
    const ALIGN: usize = match W::LEAF {
        Leaf::Words(Route::Moves(round)) => round.align,
        _ => WORD,
    };

    #[inline(always)]
    unsafe fn rows(mut ends: Ends) {
        // SAFETY: the caller's promise is passed on, and `ends` is at each row
        // in turn. The two ends of a slide are in one buffer, with the same strides.
        // Each way that needs alignment follows the test of it.
        unsafe {
            if const { matches!(W::LEAF, Leaf::Words(Route::Slide)) } {
                let (source, target) = ends.run::<W>(0, 0);
                let apart = target.offset_from(source) as usize;
                return stepping!(W, ends by 1, W::ROWS.count => slide::<W>(&ends, apart));
            }
            if const { Pack::<W>::APPLIES } {
                if Self::is_aligned(&ends) {
                    return Pack::<W>::rows::<true>(&ends);
                }
            } else if const { Moves::<W>::ROUND.moves_per_row > 0 } {
                if Self::is_aligned(&ends) {
                    return Moves::<W>::rows(ends);
                }
            } else if const { Self::WAYS.gain } && Self::is_aligned(&ends) {
                return stepping!(W, ends by 1, W::ROWS.count => unroll!(part in W::ROWS.parts => Self::run::<true>(&mut ends, part)));
            }
            stepping!(W, ends by 1, W::ROWS.count => unroll!(part in W::ROWS.parts => Self::run::<false>(&mut ends, part)));
        }
    }

    /// Whether each pointer has its skew. Only runs need their steps tested, as `select` has seen to the others.
    #[inline(always)]
    fn is_aligned(ends: &Ends) -> bool {
        let (skews, of_runs): ([usize; MAX_PARTS], _) = const { (Self::WAYS.part_skews, Self::WAYS.gain) };
        let mut bits = ends.whole.first.addr().wrapping_sub(const { Self::WAYS.whole_skew });
        bits |= if of_runs { ends.whole.step as usize } else { 0 };
        unroll!(part in W::ROWS.parts => if !of_runs || Self::WAYS.aligned[part].needs_part(const { W::ROWS.joins }) {
            bits |= ends.parts[part].first.addr().wrapping_sub(skews[part]);
            bits |= if of_runs { ends.parts[part].step as usize } else { 0 };
        });
        (const { W::ROWS.element.align >= Self::ALIGN }) || bits.is_multiple_of(Self::ALIGN)
    }

    /// Copies a run of the first row. With `ALIGNED`, the route must be runs, and [`Self::is_aligned`] must hold.
    #[inline(always)]
    unsafe fn run<const ALIGNED: bool>(ends: &mut Ends, part: usize) {
        let (run, way) =
            (&W::ROWS.runs[part], if ALIGNED { Self::WAYS.aligned[part] } else { Self::WAYS.anywhere[part] });
        // SAFETY: the row exists, so the run is inside both buffers, which do not
        // overlap. Only the ways for aligned pointers rely on their skews.
        unsafe {
            let (source, target) = ends.run::<W>(0, part);
            match way {
                Way::Fill(skew) if const { W::ROWS.has_inner } => {
                    skewed::fill::<ALIGNED>(source, run.cell, target, run.len, skew)
                }
                Way::Words(skew) if ALIGNED => {
                    // The same addresses again, but from the registers that the moves have advanced.
                    let (source, target) = skewed::words(source, target, run.cell, skew);
                    let (whole, in_part) = if const { W::ROWS.joins } { (target, source) } else { (source, target) };
                    (ends.whole.first, ends.parts[part].first) =
                        (whole.sub(run.cell).offset(-run.start), in_part.sub(run.cell));
                }
                Way::Halves(skew) if ALIGNED => skewed::halves(source, target, run.cell, skew),
                Way::Shared => forward::<false, false>(source, target, run.cell),
                _ => known::<W>(ends, 0, part),
            }
        }
    }
}

/// Copies a run in pieces that need only the element's alignment. It must exist.
#[inline(always)]
const unsafe fn known<W: Task>(ends: &Ends, row: usize, part: usize) {
    let run = &W::ROWS.runs[part];
    // SAFETY: the run is inside both buffers, which do not overlap and are aligned for their elements.
    unsafe {
        if const { W::ROWS.has_inner } && !run.is_one_cell() {
            return runs::run::<W, false>(ends, row, part);
        }
        let (source, target) = ends.run::<W>(row, part);
        if const { W::ROWS.element.align >= WORD } {
            copy::known::<true>(source, target, run.cell, W::ROWS.element);
        } else {
            copy::known::<false>(source, target, run.cell, W::ROWS.element);
        }
    }
}

/// As [`known`], in one piece.
#[inline(always)]
const unsafe fn plain<W: Task>(ends: &Ends, row: usize, part: usize) {
    let run = &W::ROWS.runs[part];
    // SAFETY: as in `known`. A cell is whole elements, so a multiple of their alignment.
    unsafe {
        if const { W::ROWS.has_inner } && !run.is_one_cell() {
            return runs::run::<W, false>(ends, row, part);
        }
        let (source, target) = ends.run::<W>(row, part);
        match const { W::ROWS.element.align } {
            1 => ptr::copy_nonoverlapping(source, target, run.cell),
            2 => ptr::copy_nonoverlapping(source.cast::<MaybeUninit<u16>>(), target.cast(), run.cell / 2),
            _ => ptr::copy_nonoverlapping(source.cast::<MaybeUninit<u32>>(), target.cast(), run.cell / WORD),
        }
    }
}

/// Moves the cell of the first row, whose target must be `apart` past its source, with wrapping.
#[inline(always)]
unsafe fn slide<W: Task>(ends: &Ends, apart: usize) {
    let len = const { W::ROWS.runs[0].cell };
    // SAFETY: the cell is inside the buffer at both ends. `forward` is not
    // called if the target starts inside the source. The optimiser knows which way it is.
    unsafe {
        let (source, target) = ends.run::<W>(0, 0);
        match apart {
            apart if apart < len => ptr::copy(source, target, len),
            apart if apart.is_multiple_of(WORD) => forward::<true, true>(source, target, len),
            _ => forward::<true, false>(source, target, len),
        }
    }
}
