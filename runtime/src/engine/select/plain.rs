//! Where plain loops are best, and how they are handed to the optimiser.

use super::blocks::{WRITTEN_OUT_LOOP, ends_in_a_vector_row};
use crate::base::shape::{for_range, max, min};
use crate::base::stride::Gaps;
use crate::engine::arch::{ScalarUnit, Unit, WIDEST, WORD, ZIP_LANE};
use crate::engine::plan::{Action, Element, MAX_MIXED, Nest};

/// Up to this many bytes, or this many moves that the optimiser writes out, looking for vectors costs more
/// than it saves. At 32 bytes and 24 moves, twice as many of the sweep's tiny statements were behind their loops.
const TINY_BYTES: usize = 64;
const TINY_MOVES: usize = 64;

/// Moves of more bytes than this are not tiny. A 12×12 transpose of floats took twice as long with no vectors.
const TINY_MOVES_BYTES: usize = 256;

/// On a Zen 2, our own moves took 1.7 times as long as `memcpy` for 1,176 bytes to an unaligned target.
const LONG_COPY: usize = 512;

/// A longer rolled loop has a stretch that fills the optimiser's widest round, of four AVX2 vectors of bytes.
const MAX_WINDOWED_ROLL: usize = 256;

/// On a Zen 2, wide moves rolled rows of 8 to 32 bytes in a quarter to two thirds of the
/// time that exact ones took. Rows of 40 and 48 bytes took a third longer, or more.
const MAX_WIDELY_ROLLED: usize = 32;

/// Up to this many steps, the loop around a rolled last loop is built once for each amount, so that it vectorises.
pub(crate) const FEW_AMOUNTS: usize = 4;

/// The rows that a wide move may reach into, after its own.
pub(crate) const SPARE_ROWS: usize = 2;

#[inline]
pub(crate) const fn is_tiny(nests: &[Nest]) -> bool {
    let (mut bytes, mut moves) = (0, 0);
    for_range!(nth in 0, nests.len() => {
        let nest = &nests[nth];
        (bytes, moves) = (bytes + nest.bytes_from(0), moves + nest.cells_from(0) * nest.cell_bytes().count_ones() as usize);
    });
    bytes <= TINY_BYTES || (moves <= TINY_MOVES && bytes <= TINY_MOVES_BYTES)
}

/// A microcontroller has no vectors to look for, so its kernel takes even a tiny copy.
#[inline]
pub(crate) const fn is_too_small_for_kernels(stage: &[Nest], unit: Unit) -> bool {
    let suits_words = match stage[0].action {
        Action::Slide(_) => stage[0].cell_bytes() >= WORD,
        _ => !stage[0].is_map(),
    };
    is_tiny(stage) && stage.len() <= MAX_MIXED && !(matches!(unit, Unit::Words(_)) && suits_words)
}

/// Whether the stage is one long copy, which is best left to a `memcpy` that aligns its stores.
#[inline]
pub(crate) const fn is_one_memcpy(stage: &[Nest], unit: Unit) -> bool {
    !matches!(unit, Unit::Words(_)) && matches!(stage, [nest] if nest.depth == 0 && nest.cell_bytes() >= LONG_COPY)
}

/// Whether the plain loops slide a cell of this many bytes by loading all of it, and then storing it.
#[inline]
pub(crate) const fn slides_in_registers(cell: usize, element: Element) -> bool {
    cell <= 4 * min(element.align, WORD)
}

/// Whether no other kernel can run the stage: it is rolled, or has a map or a slide beside other nests.
#[inline]
pub(crate) const fn needs_plain_loops(stage: &[Nest]) -> bool {
    for_range!(nth in 0, stage.len() => if stage.len() > 1 && !matches!(stage[nth].action, Action::Copy) {
        return true;
    });
    stage[0].rolled_level().is_some()
}

/// Whether the stage is a rolled map whose last loop is dense, and long in each stretch.
#[inline]
pub(crate) const fn rolls_long_lines(stage: &[Nest]) -> bool {
    let [nest] = stage else { return false };
    let last = nest.last_loop();
    let is_long = last.len > WRITTEN_OUT_LOOP && (last.rolled == 0 || last.rolled >= WIDEST);
    nest.is_map() && nest.ends_in_a_dense_row() && is_long && nest.to.element.size.is_power_of_two()
}

/// Whether the two stretches of a rolled last loop, mirrored or mapped, go in windows of constant lengths. The
/// optimiser's own vector loop takes so many cells at a time that a short stretch would never enter it. On a Zen 2,
/// rows of 64 bytes took half as long by windows. Half-words, and bytes made into floats, took twice as long or more.
#[inline]
pub(crate) const fn rolls_by_windows(nest: &Nest) -> bool {
    let (last, from) = (&nest.loops[nest.depth - 1], nest.cell * nest.from.element.size);
    let has_odd_stretches = nest.is_map() && last.rolled < ZIP_LANE;
    let gains = nest.ends_in_a_dense_row() && (last.from.by < 0 || has_odd_stretches);
    let is_narrow = from == 1 && nest.cell_bytes() <= 2;
    gains && is_narrow && last.len <= MAX_WINDOWED_ROLL && !matches!(nest.action, Action::Map { indexed: true })
}

/// Whether the last loop of a copy is a rolled, short row, and enough such rows lie end to end on both sides.
#[inline]
pub(crate) const fn rolls_by_wide_moves(nest: &Nest, unit: Unit) -> bool {
    if nest.depth < 2 || matches!(unit, Unit::Words(_)) {
        return false;
    }
    let (rows, last, cell) = (&nest.loops[nest.depth - 2], &nest.loops[nest.depth - 1], nest.cell_bytes());
    let row = last.len * cell;
    let is_dense = last.from.is(cell) && last.to.is(cell) && rows.from.is(row) && rows.to.is(row);
    last.rolled > 0 && is_dense && rows.len > 2 * SPARE_ROWS && last.len > FEW_AMOUNTS && row <= MAX_WIDELY_ROLLED
}

/// Whether the optimiser must be kept from vectorising the loop at `level`, because each step is a dense row
/// that it writes out. It would gather across the rows: with AVX2, mapped rows of 24 bytes took 14 times as long.
#[inline]
pub(crate) const fn stays_scalar(stage: &[Nest], level: usize, unit: Unit) -> bool {
    // NEON is what a user's own loop is built for too, and it took up to twice as long when kept from this.
    if matches!(unit, Unit::Scalar(ScalarUnit { interleaves: true, .. })) {
        return false;
    }
    for_range!(nth in 0, stage.len() => if level + 2 == stage[nth].depth {
        let (nest, last) = (&stage[nth], &stage[nth].loops[level + 1]);
        if ends_in_a_vector_row(nest) && last.rolled == 0 && matches!(last.len, 2..=WRITTEN_OUT_LOOP) {
            return !is_tiny(stage);
        }
    });
    false
}

/// The memory that a stage's loops write from some level on, which may be borrowed as `&mut`.
/// Only that tells the optimiser that a store changes nothing that is read.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exclusive {
    pub(crate) level: usize,
    /// The bytes from the lowest target, and in a split those from the second nest's.
    pub(crate) lens: [usize; 2],
    /// In a join, how far into the first of those each nest's target is.
    pub(crate) targets: [Option<usize>; MAX_MIXED],
    /// The same for the first nest's source, if it is a slide.
    pub(crate) slide_source: Option<usize>,
}

/// At the outermost level that allows it.
#[inline]
pub(crate) const fn exclusive(stage: &[Nest]) -> Option<Exclusive> {
    let levels = if stage.len() > 1 { stage[0].shared_loops + 1 } else { stage[0].depth };
    let joins = stage[0].to.slot == stage[stage.len() - 1].to.slot;
    for_range!(level in 0, levels => {
        let found = if joins { of_join(stage, level) } else { of_split(stage, level) };
        if found.is_some() {
            return found;
        }
    });
    None
}

#[inline]
const fn of_split(stage: &[Nest], level: usize) -> Option<Exclusive> {
    let (first, rest) = stage.split_at(1);
    match (of_join(first, level), of_join(rest.split_at(1).0, level)) {
        (Some(first), Some(second)) => Some(Exclusive { lens: [first.lens[0], second.lens[0]], ..first }),
        _ => None,
    }
}

#[inline]
const fn of_join(stage: &[Nest], level: usize) -> Option<Exclusive> {
    let (first, mut lowest, mut written) = (&stage[0], &stage[0].to.start, 0);
    for_range!(nth in 1, stage.len() => if let Some(..0) = stage[nth].to.start.since(lowest) {
        lowest = &stage[nth].to.start;
    });
    let mut found = Exclusive { level, lens: [0; 2], targets: [None; MAX_MIXED], slide_source: None };
    for_range!(nth in 0, stage.len() => {
        let nest = &stage[nth];
        let (Some(start @ 0..), Some(reach)) = (nest.to.start.since(lowest), reach(nest, level)) else { return None };
        (found.targets[nth], found.lens[0]) = (Some(start as usize), max(found.lens[0], start as usize + reach));
        written += nest.bytes_from(level);
        if let Action::Slide(_) = nest.action {
            let Some(source @ 0..) = nest.from.start.since(lowest) else { return None };
            (found.slide_source, found.lens[0]) = (Some(source as usize), max(found.lens[0], source as usize + reach));
        }
    });
    // What a repeat reads may lie in the gaps.
    let owns_gaps = matches!(first.to.gaps, Gaps::Borrowed) && !matches!(first.action, Action::Repeat);
    if owns_gaps || written == found.lens[0] { Some(found) } else { None }
}

/// The bytes from the first that the loops from `first` on write to the last, if those are known to ascend.
#[inline]
const fn reach(nest: &Nest, first: usize) -> Option<usize> {
    let mut reach = nest.cell_bytes();
    for_range!(level in first, nest.depth => {
        let each = &nest.loops[level];
        if !each.to.is_known() || each.to.by < 0 {
            return None;
        }
        reach += (each.len - 1) * each.to.by as usize;
    });
    Some(reach)
}
