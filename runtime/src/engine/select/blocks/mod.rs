//! Cutting a nest into blocks that pass through scratch memory.
//!
//! A map's block is fetched in the target's order where that lets the closure run on whole
//! vectors. A copy that must both pick cells out and reorder them takes a step for each.
//!
//! This comes after the proof. Its contract: the blocks, with the last on each loop moved back,
//! pair the same sources, targets and indices as the nest, and each fits the scratch.

#[cfg(test)]
mod tests;

use crate::base::shape::{Index, MAX_RANK, for_range, max, min};
use crate::base::stride::{Gaps, Offset, Stride};
use crate::engine::arch::{Unit, Vectors, WIDEST, ZIP_LANE};
use crate::engine::plan::{Action, Buffer, Element, End, Loop, Nest};

/// The size of each of the two buffers on the stack. A camera frame took a quarter
/// longer with 1 KB, and over half as long again with 16 KB.
pub(crate) const BLOCK_BYTES: usize = 4096;

/// A shorter loop of bytes does not fill a lane by itself.
pub(crate) const LONG_LOOP: usize = 16;

/// A larger element is a vector by itself.
const MAX_SIZE: usize = 16;

/// The most planes that are written in one loop: a pixel's channels, and NEON's largest structure.
const MAX_PLANES: usize = 4;

/// The longest last loop that the optimiser writes out by itself.
const SHORT_LOOP: usize = 8;

/// From this many elements, looking them up repays making a table of all bytes.
/// With a table, 256 took half as long again, 512 a fifth less, and 1,024 under half.
const TABLE_LEN: usize = 512;

/// The columns of a block that is transposed. Each row's are gathered into a vector
/// or more. Turning an RGBA frame into planes took over twice as long with 16 or with 128.
const COLUMNS: usize = 32;

/// The optimiser writes a loop of up to this many steps out. With wide vectors, it then
/// vectorises the loop around it, by gathers and scatters: rows of 32 floats took 12 times as long.
const WRITTEN_OUT_LOOP: usize = 128;

/// For NEON, it leaves a loop that is longer than this to the vectoriser.
const WIDENING_LOOP: usize = 2 * LONG_LOOP;

const AS_THEY_RUN: Index = [0, 1, 2, 3, 4, 5];

pub(crate) struct Blocks {
    /// With its loops in the order that they run.
    pub(crate) nest: Nest,
    /// How much of each loop a block has.
    pub(crate) lens: Index,
    /// The elements between the steps of each loop, in scratch.
    scratch_strides: Index,
    pub(crate) fetches: bool,
    pub(crate) delivers: bool,
    pub(crate) line: Line,
}

/// How the innermost loops of a map are written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Line {
    AsTheyAre,
    /// The whole block is one stretch on both sides, and its indices are not needed.
    Flat,
    /// The last loop is short. [`LONG_LOOP`] steps of the one before are written
    /// out, so that what depends on the last index becomes whole vectors.
    Periodic,
    /// The last length is hidden from the optimiser. It would write a short
    /// loop out, and then load narrow elements only a few at a time.
    Widening,
}

/// With an element of three bytes, the optimiser's AVX-512 took 1.7 times as long as its AVX2.
#[inline]
pub(crate) const fn gains_from_wide_vectors(blocks: &Blocks) -> bool {
    let inner = blocks.inner();
    let is_one_loop = blocks.nest.depth < 2 || matches!(blocks.line, Line::Flat | Line::Periodic);
    let is_long = is_one_loop || inner.loops[inner.depth.saturating_sub(1)].len > WRITTEN_OUT_LOOP;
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
        if vectorises_as_it_is(&blocks.inner()) {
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
pub(super) const fn suits_two_steps(nest: &Nest, vectors: Vectors) -> bool {
    // Where each lane is a register, two steps over floats took twice as long as single moves.
    let gains_from_squares = nest.cell_bytes() < 4 || !vectors.has_fields();
    is_sparse_transpose(nest)
        || (gains_from_squares && columns_of_few_rows(nest).is_some())
        || continuing_level(nest).is_some()
}

/// Whether a copy is a transpose that squares cannot do by themselves, for a flip, a step or a cut of channels.
#[inline]
const fn is_sparse_transpose(nest: &Nest) -> bool {
    let Some((columns, rows)) = transposed_levels(nest) else { return false };
    let (cell, pixel) = (nest.cell_bytes(), nest.bytes_from(rows + 1));
    let is_matrix = pixel == cell && nest.loops[columns].from.by.unsigned_abs() == cell;
    let fills_squares = nest.loops[rows].len * pixel >= ZIP_LANE && nest.loops[columns].len * cell >= COLUMNS;
    let is_dense_target = nest.loops[rows].to.is(pixel) && nest.loops[nest.depth - 1].to.is(cell);
    !is_matrix && fills_squares && is_dense_target && pixel <= 4 && matches!(nest.from.gaps, Gaps::Borrowed)
}

/// If a copy transposes too few rows for a square, and the loop before them goes on in the target, the level
/// of its columns. Once the rows of both loops lie one after another in scratch, they are one tall matrix.
#[inline]
const fn columns_of_few_rows(nest: &Nest) -> Option<usize> {
    let (cell, last) = (nest.cell_bytes(), nest.depth.saturating_sub(1));
    let (few, before) = (nest.loops[last].len * cell, &nest.loops[last.saturating_sub(1)]);
    let goes_on = nest.loops[last].to.is(cell) && before.to.is(few) && before.len * few >= 2 * ZIP_LANE;
    if goes_on && few < ZIP_LANE && cell.is_power_of_two() {
        for_range!(level in 0, last.saturating_sub(1) => {
            let Loop { len, from, .. } = nest.loops[level];
            if from.is_known() && from.by.unsigned_abs() == cell && len * cell >= ZIP_LANE {
                return Some(level);
            }
        });
    }
    None
}

/// The copy must suit two steps.
#[inline]
pub(crate) const fn two_steps(nest: &Nest) -> Blocks {
    let order = match (columns_of_few_rows(nest), transposed_levels(nest)) {
        (_, Some((columns, rows))) if is_sparse_transpose(nest) => moving(columns, rows),
        (Some(columns), _) => moving(columns, nest.depth - 1),
        _ => order_for_short_lines(nest),
    };
    let (mut nest, cell) = (*nest, Element { size: nest.cell_bytes(), ..nest.to.element });
    (nest.from.element, nest.to.element, nest.cell) = (cell, cell, 1);
    let lens = block_lens(&nest, cell.size);
    Blocks {
        nest,
        lens,
        scratch_strides: dense_strides(&lens, &order),
        fetches: true,
        delivers: true,
        line: Line::AsTheyAre,
    }
}

/// If the last loop picks out too few cells to fill a vector, as in a patch of
/// pixels, the level of a loop that goes on in the source where that one ends.
#[inline]
const fn continuing_level(nest: &Nest) -> Option<usize> {
    let (last, cell) = (&nest.loops[nest.depth.saturating_sub(1)], nest.cell * nest.from.element.size);
    let step = last.from.by.unsigned_abs();
    let picks_out = last.from.is_known() && cell < step && step <= MAX_PLANES * cell;
    let is_short = MAX_PLANES < last.len && last.len * cell < COLUMNS;
    if picks_out && is_short && last.to.is(nest.cell_bytes()) && matches!(nest.from.gaps, Gaps::Borrowed) {
        for_range!(level in 0, nest.depth.saturating_sub(1) => {
            let each = &nest.loops[level];
            if each.from.continues(last.len, last.from) && each.len * last.len * cell >= WIDEST {
                return Some(level);
            }
        });
    }
    None
}

/// The order of the levels in scratch that makes one long loop of a short last one and the one that continues it.
#[inline]
const fn order_for_short_lines(nest: &Nest) -> Index {
    if let Some(level) = continuing_level(nest) { moving(level, nest.depth - 2) } else { AS_THEY_RUN }
}

/// The order of the levels once one is moved in to `place`.
#[inline]
const fn moving(level: usize, place: usize) -> Index {
    let mut order = AS_THEY_RUN;
    for_range!(level in level, place => order.swap(level, level + 1));
    order
}

/// If a nest transposes, the levels of its columns, which are close in the source,
/// and of its rows, which are the last loop but for a few channels.
#[inline]
const fn transposed_levels(nest: &Nest) -> Option<(usize, usize)> {
    let (mut columns, mut rows) = (None, 0);
    for_range!(level in 0, nest.depth => if nest.loops[level].len > MAX_PLANES {
        rows = level;
    });
    let mut nearest = nest.loops[rows].from;
    for_range!(level in 0, rows => {
        let Loop { len, from, .. } = nest.loops[level];
        let is_close = from.is_known() && from.by != 0 && from.by.unsigned_abs() <= MAX_PLANES * nest.cell * nest.from.element.size;
        if len > MAX_PLANES && is_close && nearest.is_outside(from) {
            (columns, nearest) = (Some((level, rows)), from);
        }
    });
    columns
}

/// Of a dense block whose levels are in this `order`, outermost first.
#[inline]
const fn dense_strides(lens: &Index, order: &Index) -> Index {
    let (mut strides, mut stride) = ([0; MAX_RANK], 1);
    for_range!(nth in 0, MAX_RANK => {
        let level = order[MAX_RANK - 1 - nth];
        (strides[level], stride) = (stride, stride * lens[level]);
    });
    strides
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
        () if vectors.has_fields() && !is_dense && is_fetched_in_vain(nest) => Blocking::None,
        () if needs_no_index && ends_in_part_of_a_vector && !optimiser_interleaves => Blocking::Flat,
        () if line < LONG_LOOP || is_dense => Blocking::None,
        () if vectors.has_fields() && is_interleaved(nest) => Blocking::None,
        () => Blocking::ByLines,
    }
}

/// Whether NEON loads each element into its lane as soon as a fetch would move it: if they lie far apart, or are
/// large and reordered. On a Cortex-A55, a 16×40 transpose of `f64` to `f32` took 2.9 times as long with a fetch.
#[inline]
const fn is_fetched_in_vain(nest: &Nest) -> bool {
    let last = &nest.loops[nest.depth.saturating_sub(1)];
    let is_far_apart = !last.from.is_known() || last.from.by.unsigned_abs() > ZIP_LANE;
    if neighbours(nest).is_some() { nest.from.element.size >= 4 } else { is_far_apart }
}

/// Whether the last loop is dense on both sides, forwards or backwards, and leaves little over from its vectors.
/// On a Neoverse N1, rows of 56 floats took 2.3 times as long through scratch.
#[inline]
const fn vectorises_as_it_is(nest: &Nest) -> bool {
    let (last, from, to) = (&nest.loops[nest.depth.saturating_sub(1)], nest.from.element.size, nest.to.element.size);
    let is_dense = last.from.is_known() && last.from.by.unsigned_abs() == from && last.to.is(to);
    let left_over = last.len % if max(from, to) >= 4 { 4 } else { 8 };
    is_dense && last.len >= SHORT_LOOP && left_over * SHORT_LOOP <= last.len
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

/// How many elements the last loops put side by side in the target, counting
/// only until they are long, and whether those are side by side in the source too.
#[inline]
const fn target_line(nest: &Nest) -> (usize, bool) {
    let (mut len, mut level, mut is_dense) = (1, nest.depth, true);
    while len < LONG_LOOP && level > 0 && nest.loops[level - 1].to.is(len * nest.to.element.size) {
        level -= 1;
        is_dense &= nest.loops[level].from.is(len * nest.from.element.size);
        len *= nest.loops[level].len;
    }
    (len, is_dense)
}

/// Whether a few planes are split or joined with no gap, which the optimiser
/// does by structure loads and stores in the map's own loop.
#[inline]
const fn is_interleaved(nest: &Nest) -> bool {
    let (Some(level), size) = (neighbours(nest), nest.from.element.size) else { return false };
    let (near, last) = (&nest.loops[level], &nest.loops[nest.depth - 1]);
    near.from.is(size) && (last.len <= MAX_PLANES || (near.len <= MAX_PLANES && last.from.is(near.len * size)))
}

/// The loop with the shortest step in the source, unless that is the last.
#[inline]
const fn neighbours(nest: &Nest) -> Option<usize> {
    let mut nearest = 0;
    for_range!(level in 1, nest.depth => if !nest.loops[level].from.is_outside(nest.loops[nearest].from) {
        nearest = level;
    });
    if nearest + 1 < nest.depth && nest.loops[nearest].from.is_known() { Some(nearest) } else { None }
}

/// A long line that is dense on both sides is a block by itself. Any other block has up to a
/// cache line of the source's neighbours, and then as much as fits from the last loop out.
#[inline]
const fn block_lens(nest: &Nest, size: usize) -> Index {
    let (mut lens, mut level, mut room) = ([1; MAX_RANK], nest.depth, BLOCK_BYTES / size);
    if let (line, true) = target_line(nest)
        && line >= 4 * WIDEST
    {
        lens[level - 1] = nest.loops[level - 1].len;
        return lens;
    }
    if let Some(level) = neighbours(nest) {
        lens[level] = share(nest.loops[level].len, WIDEST / size);
        room /= lens[level];
    }
    if let Some((columns, _)) = transposed_levels(nest)
        && lens[columns] == 1
    {
        lens[columns] = share(nest.loops[columns].len, min(COLUMNS, room));
        room /= lens[columns];
    }
    if let Some(continuing) = continuing_level(nest)
        && lens[continuing] == 1
    {
        let most = (2 * WIDEST).div_ceil(nest.loops[level - 1].len);
        lens[continuing] = share(nest.loops[continuing].len, min(most, room));
        room /= lens[continuing];
    }
    while level > 0 && room > 1 {
        level -= 1;
        room *= lens[level];
        lens[level] = share(nest.loops[level].len, room);
        room = if lens[level] == nest.loops[level].len { room / lens[level] } else { 0 };
    }
    lens
}

/// A length of at most `most` for blocks that cover `len` with little overlap, in whole vectors if it can.
#[inline]
const fn share(len: usize, most: usize) -> usize {
    let even = len.div_ceil(len.div_ceil(most));
    let whole = min(even.next_multiple_of(WIDEST), most / WIDEST * WIDEST);
    if even == len || whole == 0 || len.next_multiple_of(whole) - len > len / 16 { even } else { whole }
}

impl Blocks {
    /// The elements in a block.
    #[inline]
    pub(crate) const fn len(&self) -> usize {
        let [a, b, c, d, e, f] = self.lens;
        a * b * c * d * e * f
    }

    /// The target and the source of the copy that fetches a block, or that `delivers` one.
    #[inline]
    pub(crate) const fn ends(&self, delivers: bool) -> [Buffer; 2] {
        let end = End { start: Offset::ZERO, ..if delivers { self.nest.to } else { self.nest.from } };
        assert!(self.len() * end.element.size <= BLOCK_BYTES && end.element.align <= WIDEST);
        let mut scratch = Buffer::dense(self.lens.split_at(self.nest.depth).0, end.element);
        let mut block = Buffer { end, ..scratch };
        for_range!(level in 0, self.nest.depth => {
            scratch.strides[level] = Stride::known((self.scratch_strides[level] * end.element.size) as isize);
            block.strides[level] = if delivers { self.nest.loops[level].to } else { self.nest.loops[level].from };
        });
        if delivers { [block, scratch] } else { [scratch, block] }
    }

    /// The map of one block, from its first element. On each side that is its place in scratch, if it has one.
    #[inline]
    pub(crate) const fn inner(&self) -> Nest {
        let mut inner = Nest { depth: 0, ..self.nest };
        for_range!(level in 0, self.nest.depth => {
            let (whole, stride) = (self.nest.loops[level], self.scratch_strides[level] as isize);
            let from = if self.fetches { Stride::known(inner.from.element.size as isize).times(stride) } else { whole.from };
            let to = if self.delivers { Stride::known(inner.to.element.size as isize).times(stride) } else { whole.to };
            inner.moved_axes |= ((self.lens[level] < whole.len) as u8) << whole.axis;
            if self.lens[level] > 1 {
                (inner.loops[inner.depth], inner.depth) = (Loop { len: self.lens[level], from, to, ..whole }, inner.depth + 1);
            }
        });
        if let Action::Map { indexed: false } = inner.action {
            inner.merge();
        }
        inner
    }
}
