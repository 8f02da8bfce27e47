//! Cutting a nest into blocks that pass through scratch memory.
//!
//! A map's block is fetched in the target's order where that lets the closure run on whole
//! vectors. A copy that must both pick cells out and reorder them takes a step for each.
//!
//! This comes after the proof. Its contract: the blocks, with the last on each loop moved back,
//! pair the same sources, targets and indices as the nest, and each fits the scratch.

mod map;
mod two_steps;

pub(crate) use map::{WRITTEN_OUT_LOOP, blocks, gains_from_wide_vectors, repays_table};
pub(crate) use two_steps::{suits_two_steps, two_steps};

use crate::base::shape::{Index, MAX_RANK, for_range, max, min};
use crate::base::stride::{Gaps, Offset, Stride};
use crate::engine::arch::{WIDEST, ZIP_LANE};
use crate::engine::plan::{Action, Buffer, End, Loop, Nest};

/// The size of each of the two buffers on the stack. A camera frame took a quarter
/// longer with 1 KB, and over half as long again with 16 KB.
pub(crate) const BLOCK_BYTES: usize = 4096;

/// A shorter loop of bytes does not fill a lane by itself.
pub(crate) const LONG_LOOP: usize = 16;

/// The most planes that are written in one loop: a pixel's channels, and NEON's largest structure.
const MAX_PLANES: usize = 4;

/// The columns of a block that is transposed. Each row's are gathered into a vector
/// or more. Turning an RGBA frame into planes took over twice as long with 16 or with 128.
const COLUMNS: usize = 32;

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

/// Whether the last loop is dense and worth vectors of its own: it has
/// more steps than a pixel has channels, or fills a lane on both sides.
#[inline]
pub(super) const fn ends_in_a_vector_row(nest: &Nest) -> bool {
    let (len, narrowest) = (nest.last_loop().len, min(nest.from.element.size, nest.to.element.size));
    nest.ends_in_a_dense_row() && (len > MAX_PLANES || len * nest.cell * narrowest >= ZIP_LANE)
}

/// If the last loop picks out too few cells to fill a vector, as in a patch of
/// pixels, the level of a loop that goes on in the source where that one ends.
#[inline]
const fn continuing_level(nest: &Nest) -> Option<usize> {
    let (last, cell) = (nest.last_loop(), nest.cell * nest.from.element.size);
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
    if let Some(level) = continuing_level(nest) { moving(AS_THEY_RUN, level, nest.depth - 2) } else { AS_THEY_RUN }
}

/// An order of levels, once the one that is `nth` in it is moved in to `place`.
#[inline]
const fn moving(mut order: Index, nth: usize, place: usize) -> Index {
    for_range!(nth in nth, place => order.swap(nth, nth + 1));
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
        let len = nest.loops[columns].len;
        // Even shares could be less than a vector of bytes, and then no shuffle would gather them.
        let fills_a_vector = share(len, COLUMNS) * size >= COLUMNS;
        let most = if fills_a_vector { COLUMNS } else { len.div_ceil(max(len / COLUMNS, 1)) };
        lens[columns] = share(len, min(most, room));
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
