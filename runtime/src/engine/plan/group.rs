//! Finding the nests that lie side by side in rows, so that one pass serves them all.

use super::nest::{Action, Nest};
use crate::base::shape::{MAX_RANK, for_range, min};
use crate::base::stride::{Offset, Stride};

/// The most nests in a stage, which is as many as `unroll!` writes out.
pub(crate) const MAX_PARTS: usize = 16;

/// The most loops that a nest can have inside a row.
pub(crate) const MAX_INNER: usize = 2;

/// With more cells than this in a row, a nest is better off with a kernel of its own.
const MAX_CELLS: usize = 16;

/// Sets `stage_len` and `shared_loops`, and divides loops so that a stage has them in common.
#[inline]
pub(super) const fn group(mut nests: &mut [Nest]) {
    while let [first, ..] = &*nests {
        let mut len = 1;
        while len < min(nests.len(), MAX_PARTS) && are_akin(first, &nests[len]) {
            len += 1;
        }
        let (stage, rest) = nests.split_at_mut(len);
        nests = rest;
        if len > 1 {
            share(stage);
        }
    }
}

#[inline]
const fn are_akin(first: &Nest, other: &Nest) -> bool {
    let joins = first.to.slot == other.to.slot;
    matches!((first.action, other.action), (Action::Copy, Action::Copy))
        && first.group == other.group
        && start(other, joins).since(start(first, joins)).is_some()
}

#[inline]
const fn share(stage: &mut [Nest]) {
    let joins = stage[0].to.slot == stage[1].to.slot;
    let breadth = (start(&stage[stage.len() - 1], joins).0[0] - start(&stage[0], joins).0[0]).unsigned_abs();
    let (mut divided, mut shared) = ([Nest::ONE; MAX_PARTS], 0);
    let divided = divided.split_at_mut(stage.len()).0;
    divided.copy_from_slice(stage);
    while let Some(len) = common_len(divided, shared, joins, breadth) {
        for_range!(nth in 0, divided.len() => divided[nth].divide(shared, len));
        shared += 1;
    }
    for_range!(nth in 0, divided.len() => {
        if !fits_a_row(&divided[nth], shared) {
            return;
        }
        (divided[nth].stage_len, divided[nth].shared_loops) = (if nth == 0 { stage.len() } else { 0 }, shared);
    });
    stage.copy_from_slice(divided);
}

/// The length of a loop at `level` that steps all the nests through the whole
/// together, and over all of them at each step.
#[inline]
const fn common_len(stage: &[Nest], level: usize, joins: bool, breadth: usize) -> Option<usize> {
    let mut longest = 0;
    for_range!(nth in 0, stage.len() => {
        if stage[nth].depth <= level {
            return None;
        }
        longest = if stage[nth].loops[level].len < stage[longest].loops[level].len { nth } else { longest };
    });
    let (len, step) = (stage[longest].loops[level].len, stride(&stage[longest], level, joins));
    for_range!(nth in 0, stage.len() => {
        let (nest, own) = (&stage[nth], stage[nth].loops[level].len);
        let divides = own == len || (own % len == 0 && nest.depth < MAX_RANK);
        if !divides || !step.continues(own / len, stride(nest, level, joins)) {
            return None;
        }
    });
    if step.is_known() && step.by.unsigned_abs() <= breadth { None } else { Some(len) }
}

/// Whether what is left inside the shared loops is small, or repeats one cell.
#[inline]
const fn fits_a_row(nest: &Nest, shared: usize) -> bool {
    let mut repeats = true;
    for_range!(level in shared, nest.depth => {
        if level >= shared + MAX_INNER || !nest.loops[level].is_known() {
            return false;
        }
        repeats &= nest.loops[level].from.by == 0;
    });
    repeats || nest.cells_from(shared) <= MAX_CELLS
}

#[inline]
const fn start(nest: &Nest, joins: bool) -> &Offset {
    if joins { &nest.to.start } else { &nest.from.start }
}

#[inline]
const fn stride(nest: &Nest, level: usize, joins: bool) -> Stride {
    if joins { nest.loops[level].to } else { nest.loops[level].from }
}
