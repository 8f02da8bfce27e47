//! Whether a map goes through scratch, and how its innermost loops are written.

use super::{
    AS_THEY_RUN, Blocks, LONG_LOOP, Line, MAX_PLANES, block_lens, dense_strides, ends_in_a_vector_row, neighbours,
    order_for_short_lines, target_line,
};
use crate::base::shape::{Index, MAX_RANK, for_range, max};
use crate::engine::arch::{Unit, Vectors, WIDEST, ZIP_LANE};
use crate::engine::plan::{Action, Nest};

/// A larger element is a vector by itself.
const MAX_SIZE: usize = 16;

/// The longest last loop that the optimiser writes out by itself.
const SHORT_LOOP: usize = 8;

/// From this many elements, looking them up repays making a table of all bytes.
/// With a table, 256 took half as long again, 512 a fifth less, and 1,024 under half.
const TABLE_LEN: usize = 512;

/// On x86-64, a map of up to this many 4-byte elements may go with no fetch. On a Zen 2, small transposes and
/// splits of floats then took as little as half the time. Transposes to a narrower type took up to a third longer.
const MAX_UNFETCHED_WORDS: usize = 4096;

/// The optimiser writes a loop of up to this many steps out. With wide vectors, it then
/// vectorises the loop around it, by gathers and scatters: rows of 32 floats took 12 times as long.
pub(crate) const WRITTEN_OUT_LOOP: usize = 128;

/// For NEON, it leaves a loop that is longer than this to the vectoriser.
const WIDENING_LOOP: usize = 2 * LONG_LOOP;

/// With an element of three bytes, the optimiser's AVX-512 took 1.7 times as long as its AVX2.
#[inline]
pub(crate) const fn gains_from_wide_vectors(blocks: &Blocks) -> bool {
    let inner = blocks.inner();
    let is_one_loop = blocks.nest.depth < 2 || matches!(blocks.line, Line::Flat | Line::Periodic);
    let is_long = is_one_loop || inner.last_loop().len > WRITTEN_OUT_LOOP;
    is_long && inner.to.element.size.is_power_of_two()
}

/// Whether a map that depends on nothing but a byte is better done by a table.
#[inline]
pub(crate) const fn repays_table(nest: &Nest, unit: Unit) -> bool {
    !matches!(unit, Unit::Words(_)) && nest.cells_from(0) >= TABLE_LEN
}

/// How a map's loops are cut.
#[derive(Clone, Copy)]
enum Blocking {
    /// Not at all: each element is converted where it lies.
    None,
    /// Into blocks that are fetched in the target's order, if the source is not in it.
    ByLines,
    /// Into blocks that are each converted as one stretch, through scratch on any side that is not dense.
    Flat,
}

/// With `by_table`, the map is a look-up, which has vectors only for a flat block.
#[inline]
pub(crate) const fn blocks(nest: &Nest, unit: Unit, by_table: bool) -> Blocks {
    let (blocks, from, to) = (in_target_order(nest, unit, by_table), nest.from.element.size, nest.to.element.size);
    // Smaller elements take fewer shuffles, and one copy through scratch beats two.
    if blocks.fetches && !by_table && neighbours(nest).is_some() && (to < from || (to == from && blocks.delivers)) {
        let blocks = in_source_order(nest);
        let inner = blocks.inner();
        if vectorises_as_it_is(&inner) && inner.cells_from(inner.depth - 1) >= LONG_LOOP {
            return blocks;
        }
    }
    blocks
}

/// Blocks that are converted as they lie in the source, and only then reordered.
#[inline]
const fn in_source_order(nest: &Nest) -> Blocks {
    let (mut nest, mut lens) = (*nest, block_lens(nest, nest.to.element.size));
    for_range!(sorted in 1, nest.depth => {
        let mut level = sorted;
        while level > 0 && nest.loops[level].from.is_outside(nest.loops[level - 1].from) {
            nest.loops.swap(level - 1, level);
            lens.swap(level - 1, level);
            level -= 1;
        }
    });
    let scratch_strides = dense_strides(&lens, &AS_THEY_RUN);
    Blocks { nest, lens, scratch_strides, fetches: false, delivers: true, line: Line::AsTheyAre }
}

#[inline]
const fn in_target_order(nest: &Nest, unit: Unit, by_table: bool) -> Blocks {
    let (mut nest, blocking) = (*nest, blocking(nest, unit, by_table));
    let lens = match blocking {
        Blocking::None => {
            move_planes_inside(&mut nest);
            whole_lens(&nest)
        }
        Blocking::ByLines => block_lens(&nest, nest.from.element.size),
        Blocking::Flat => block_lens(&nest, max(nest.from.element.size, nest.to.element.size)),
    };
    let line = if let Blocking::Flat = blocking { Line::Flat } else { line(&nest, &lens, unit) };
    let order = if let Blocking::ByLines = blocking { order_for_short_lines(&nest) } else { AS_THEY_RUN };
    let scratch_strides = dense_strides(&lens, &order);
    let mut blocks = Blocks { nest, lens, scratch_strides, fetches: false, delivers: false, line };
    for_range!(level in 0, nest.depth => if lens[level] > 1 {
        let (each, stride) = (&nest.loops[level], scratch_strides[level]);
        blocks.fetches |= !matches!(blocking, Blocking::None) && !each.from.is(stride * nest.from.element.size);
        blocks.delivers |= matches!(blocking, Blocking::Flat) && !each.to.is(stride * nest.to.element.size);
    });
    blocks
}

#[inline]
const fn blocking(nest: &Nest, unit: Unit, by_table: bool) -> Blocking {
    let (Unit::Vectors(vectors), true) = (unit, fills_vectors(nest)) else { return Blocking::None };
    let (line, is_dense) = target_line(nest);
    let needs_no_index = matches!(nest.action, Action::Map { indexed: false });
    let optimiser_interleaves = vectors.has_fields() && line <= SHORT_LOOP;
    let ends_in_part_of_a_vector = line < WIDEST && !line.is_multiple_of(LONG_LOOP);
    match () {
        () if needs_no_index && by_table => Blocking::Flat,
        () if vectorises_as_it_is(nest) => Blocking::None,
        () if repeats_each_result(nest) => Blocking::None,
        () if !is_dense && is_fetched_in_vain(nest, vectors) => Blocking::None,
        () if needs_no_index && ends_in_part_of_a_vector && !optimiser_interleaves => Blocking::Flat,
        () if line < LONG_LOOP || is_dense => Blocking::None,
        () if vectors.has_fields() && is_interleaved(nest) => Blocking::None,
        () => Blocking::ByLines,
    }
}

/// Whether the last loop is a broadcast, whose element the optimiser converts once. Fetching
/// each repeat took 1.7 times as long on a Zen 2. Single bytes are sooner repeated by a shuffle.
#[inline]
const fn repeats_each_result(nest: &Nest) -> bool {
    nest.last_loop().from.is(0) && nest.to.element.size > 1
}

/// Whether each element is as soon loaded into its lane as fetched: if they lie far apart, or are large and
/// reordered. A transpose of `f64` to `f32` took 2.9 times as long with a fetch on a Cortex-A55, and 1.4 on a Zen 2.
#[inline]
const fn is_fetched_in_vain(nest: &Nest, vectors: Vectors) -> bool {
    let last = nest.last_loop();
    let is_far_apart = !last.from.is_known() || last.from.by.unsigned_abs() > ZIP_LANE;
    let (from, to) = (nest.from.element.size, nest.to.element.size);
    let has_few_planes = matches!(neighbours(nest), Some(level) if nest.loops[level].len <= MAX_PLANES);
    let words_are_large =
        vectors.has_fields() || (nest.cells_from(0) <= MAX_UNFETCHED_WORDS && (to >= from || has_few_planes));
    let is_large = from >= if words_are_large { 4 } else { 8 };
    if neighbours(nest).is_some() { is_large } else { is_far_apart && (is_large || vectors.has_fields()) }
}

/// Whether the last loop is dense on both sides, forwards or backwards, and leaves little over from its vectors.
/// On a Neoverse N1, rows of 56 floats took 2.3 times as long through scratch.
#[inline]
const fn vectorises_as_it_is(nest: &Nest) -> bool {
    let (last, from, to) = (nest.last_loop(), nest.from.element.size, nest.to.element.size);
    // Of single bytes, shuffles move what is left over from 8 faster.
    let leaves_little = max(from, to) > 1 || last.len % SHORT_LOOP * SHORT_LOOP <= last.len;
    ends_in_a_vector_row(nest) && leaves_little
}

#[inline]
const fn line(nest: &Nest, lens: &Index, unit: Unit) -> Line {
    let (last, from, to) = (nest.depth.saturating_sub(1), nest.from.element.size, nest.to.element.size);
    let has_long_loop_before = last > 0 && !is_parted(nest, lens) && lens[last - 1] >= LONG_LOOP;
    match unit {
        _ if nest.depth == 0 || !nest.loops[last].to.is(to) => Line::AsTheyAre,
        Unit::Vectors(vectors)
            if vectors.has_fields() && from < to && matches!(lens[last], LONG_LOOP | WIDENING_LOOP) =>
        {
            Line::Widening
        }
        Unit::Vectors(vectors) if vectors.has_fields() => Line::AsTheyAre,
        _ if !matches!(nest.action, Action::Map { indexed: true }) => Line::AsTheyAre,
        Unit::Vectors(_) if fills_vectors(nest) && has_long_loop_before && lens[last] <= MAX_PLANES => Line::Periodic,
        _ => Line::AsTheyAre,
    }
}

#[inline]
const fn fills_vectors(nest: &Nest) -> bool {
    let (from, to) = (nest.from.element.size, nest.to.element.size);
    0 < from && max(from, to) <= MAX_SIZE && nest.cells_from(0) >= WIDEST
}

/// Whether a block's last loop is dense in the target, but the one before it does not continue it.
#[inline]
const fn is_parted(nest: &Nest, lens: &Index) -> bool {
    let (last, size) = (nest.depth.saturating_sub(1), nest.to.element.size);
    last > 0 && nest.loops[last].to.is(size) && !nest.loops[last - 1].to.is(lens[last] * size)
}

/// Makes a short loop over the source's neighbours the last, so that the source is read once.
#[inline]
const fn move_planes_inside(nest: &mut Nest) {
    if let Some(level) = neighbours(nest)
        && nest.loops[level].len <= MAX_PLANES
    {
        for_range!(level in level, nest.depth - 1 => nest.loops.swap(level, level + 1));
    }
}

#[inline]
const fn whole_lens(nest: &Nest) -> Index {
    let mut lens = [1; MAX_RANK];
    for_range!(level in 0, nest.depth => lens[level] = nest.loops[level].len);
    lens
}

/// Whether a few planes are split or joined with no gap, which the optimiser
/// does by structure loads and stores in the map's own loop.
#[inline]
const fn is_interleaved(nest: &Nest) -> bool {
    let (Some(level), size) = (neighbours(nest), nest.from.element.size) else { return false };
    let (near, last) = (&nest.loops[level], &nest.loops[nest.depth - 1]);
    near.from.is(size) && (last.len <= MAX_PLANES || (near.len <= MAX_PLANES && last.from.is(near.len * size)))
}
