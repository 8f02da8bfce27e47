//! Finding the nests that lie side by side in rows, so that one pass serves them all.

use super::nest::{Action, Between, Nest};
use crate::base::shape::{MAX_RANK, for_range, max, min};
use crate::base::stride::{Offset, Stride};

/// The most nests in a stage, which is as many as `unroll!` writes out.
pub(crate) const MAX_PARTS: usize = 16;

/// The most loops that a nest can have inside a row.
pub(crate) const MAX_INNER: usize = 2;

/// With more cells than this in a row, a nest gets a kernel of its own. Joining
/// rows of 12 flipped bytes took three times as long that way, and rows of 64 a tenth longer.
const MAX_CELLS: usize = 16;

/// The most nests in a stage that has a map or a slide. Each needs its own pair of registers.
pub(crate) const MAX_MIXED: usize = 4;

/// A longer row of such a stage fills vectors by itself, and its nests may take a pass
/// each. That took three times as long on rows of 384 bytes, and no longer on 1 KB.
const MAX_MIXED_ROW: usize = 512;

/// Which nests may share a stage.
#[derive(Clone, Copy)]
pub(crate) enum Grouping {
    None,
    /// None, and their loops are in the order that suits the interpreter.
    Interpreted,
    Copies,
    /// Maps and slides too.
    All,
}

/// Sets `stage_len` and `shared_loops`, and divides loops so that a stage has them in common.
#[inline]
pub(super) const fn group(mut nests: &mut [Nest], grouping: Grouping) {
    if let Grouping::Interpreted = grouping {
        for_range!(nth in 0, nests.len() => nests[nth].put_long_loop_last());
    }
    while nests.len() > 1 && matches!(grouping, Grouping::Copies | Grouping::All) {
        let (mut akin, mut copies) = (1, is_copy(&nests[0]) as usize);
        while akin < min(nests.len(), MAX_PARTS) && are_akin(&nests[0], &nests[akin]) {
            copies += (copies == akin && is_copy(&nests[akin])) as usize;
            akin += 1;
        }
        let is_mixed = matches!(grouping, Grouping::All) && copies < akin && 1 < akin && akin <= MAX_MIXED;
        let len = if is_mixed && share(nests.split_at_mut(akin).0, true) { akin } else { max(copies, 1) };
        if len > 1 && len == copies {
            share(nests.split_at_mut(len).0, false);
        }
        nests = nests.split_at_mut(len).1;
    }
}

#[inline]
const fn is_copy(nest: &Nest) -> bool {
    matches!(nest.action, Action::Copy)
}

#[inline]
const fn are_akin(first: &Nest, other: &Nest) -> bool {
    let joins = first.to.slot == other.to.slot;
    !matches!((first.action, other.action), (Action::Repeat, _) | (_, Action::Repeat))
        && first.group == other.group
        && start(other, joins).since(start(first, joins)).is_some()
}

/// Makes one stage of the nests, if that suits them. With `is_mixed`, not all of them are copies.
#[inline]
const fn share(stage: &mut [Nest], is_mixed: bool) -> bool {
    let joins = stage[0].to.slot == stage[1].to.slot;
    let breadth = (start(&stage[stage.len() - 1], joins).0[0] - start(&stage[0], joins).0[0]).unsigned_abs();
    let (mut divided, mut shared) = ([Nest::ONE; MAX_PARTS], 0);
    let divided = divided.split_at_mut(stage.len()).0;
    divided.copy_from_slice(stage);
    while let Some(len) = common_len(divided, shared, joins, breadth) {
        for_range!(nth in 0, divided.len() => divided[nth].divide(shared, len));
        shared += 1;
    }
    let mut suits = !is_mixed || gains_from_one_pass(divided, shared);
    for_range!(nth in 0, divided.len() => {
        suits &= is_mixed || fits_a_row(&divided[nth], shared);
        (divided[nth].stage_len, divided[nth].shared_loops) = (if nth == 0 { stage.len() } else { 0 }, shared);
    });
    if suits {
        stage.copy_from_slice(divided);
    }
    suits
}

#[inline]
const fn gains_from_one_pass(stage: &[Nest], shared: usize) -> bool {
    let mut row = 0;
    for_range!(nth in 0, stage.len() => {
        if stage[nth].is_map() && needs_its_own_kernel(&stage[nth], shared) {
            return false;
        }
        row += stage[nth].bytes_from(shared);
    });
    let is_one_long_move = matches!(stage[0].action, Action::Slide(Between::Rewritten))
        && stage[1].depth == shared
        && stage[0].bytes_from(0) > MAX_MIXED_ROW;
    shared > 0 && row <= MAX_MIXED_ROW && !is_one_long_move
}

/// Whether a map fills vectors in each row, but only once its source is shuffled or its bytes are looked up.
#[inline]
const fn needs_its_own_kernel(map: &Nest, shared: usize) -> bool {
    let (from, to) = (map.from.element.size, map.to.element.size);
    let is_sparse = map.depth > 0 && !map.loops[map.depth - 1].from.is(from);
    map.cells_from(shared) >= MAX_CELLS && from <= 2 && (is_sparse || (from == 1 && to == 1))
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
        let divides = own == len || (own % len == 0 && nest.depth < MAX_RANK && !matches!(nest.action, Action::Map { indexed: true }));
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
