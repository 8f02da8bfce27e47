//! How a map is run: its loops in blocks. Where that lets the closure run on
//! whole vectors, a block is first fetched to the stack in the target's order,
//! and its results may be delivered from there too.

use crate::base::shape::{Index, MAX_RANK, for_range, max, min};
use crate::base::stride::{Offset, Stride};
use crate::engine::arch::{Unit, WIDEST};
use crate::engine::plan::{Action, Buffer, End, Loop, Nest};

/// The size of each of the two buffers on the stack.
pub(crate) const BLOCK_BYTES: usize = 4096;

/// A nest's loops, and one of length 1 that may part the last from the others.
pub(crate) const LEVELS: usize = MAX_RANK + 1;

/// A shorter loop does not fill vectors by itself.
pub(crate) const LONG_LOOP: usize = 16;

/// A larger element is a vector by itself.
const MAX_SIZE: usize = 16;

/// The most planes that are written in one loop.
const MAX_PLANES: usize = 4;

/// The longest last loop that the optimiser writes out by itself.
const SHORT_LOOP: usize = 8;

/// From this many elements, looking them up repays making a table of all bytes.
const TABLE_LEN: usize = 512;

pub(crate) struct Blocks {
    /// In the order that they run, after loops of length 1.
    pub(crate) loops: [Loop; LEVELS],
    /// How much of each loop a block has.
    pub(crate) lens: [usize; LEVELS],
    pub(crate) fetches: bool,
    pub(crate) delivers: bool,
    pub(crate) line: Line,
}

/// How the innermost part of a block is converted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Line {
    /// The whole block is one stretch on both sides, and its indices are not needed.
    Flat,
    /// The last two loops fill one stretch of the target, in order.
    Solid,
    /// As `Solid`, and the last loop is two or three long. [`LONG_LOOP`] steps of the other are
    /// written out, so that what depends on the last index becomes whole vectors.
    Periodic,
    /// As `Solid`, with the last length hidden from the optimiser. It would write a short
    /// loop out, and then load narrow elements only a few at a time.
    Widening,
    Scattered,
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
    let mut blocks = Blocks { loops: [Loop::ONCE; LEVELS], lens: [1; LEVELS], fetches: false, delivers: false, line };
    let is_parted = is_parted(&nest, &lens);
    for_range!(level in 0, nest.depth => {
        let place = LEVELS - nest.depth + level - (is_parted && level + 1 < nest.depth) as usize;
        (blocks.loops[place], blocks.lens[place]) = (nest.loops[level], lens[level]);
    });
    for_range!(level in 0, LEVELS => if blocks.lens[level] > 1 {
        let (each, stride) = (&blocks.loops[level], blocks.stride(level));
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
        () if needs_no_index && ends_in_part_of_a_vector && !optimiser_interleaves => Blocking::Flat,
        () if line < LONG_LOOP || is_dense => Blocking::None,
        () if vectors.has_fields() && is_interleaved(nest) => Blocking::None,
        () => Blocking::ByLines,
    }
}

#[inline]
const fn line(nest: &Nest, lens: &Index, unit: Unit) -> Line {
    let (last, from, to) = (nest.depth.saturating_sub(1), nest.from.element.size, nest.to.element.size);
    let has_long_loop_before = last > 0 && !is_parted(nest, lens) && lens[last - 1] >= LONG_LOOP;
    match unit {
        _ if nest.depth == 0 || !nest.loops[last].to.is(to) => Line::Scattered,
        Unit::Vectors(vectors) if vectors.has_fields() && from < to && lens[last].is_multiple_of(LONG_LOOP) => {
            Line::Widening
        }
        Unit::Vectors(vectors) if vectors.has_fields() => Line::Solid,
        Unit::Vectors(_) if fills_vectors(nest) && has_long_loop_before && lens[last] < MAX_PLANES => Line::Periodic,
        _ => Line::Solid,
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
    /// The elements between neighbours of a loop, on the stack.
    #[inline]
    pub(crate) const fn stride(&self, level: usize) -> usize {
        let mut stride = 1;
        for_range!(inner in level + 1, LEVELS => stride *= self.lens[inner]);
        stride
    }

    /// The elements in a block.
    #[inline]
    pub(crate) const fn len(&self) -> usize {
        self.stride(0) * self.lens[0]
    }

    /// The target and the source of the copy that fetches a block of `nest`, or that `delivers` one.
    #[inline]
    pub(crate) const fn ends(&self, nest: &Nest, delivers: bool) -> [Buffer; 2] {
        let (mut shape, mut strides, mut rank) = ([1; MAX_RANK], [Stride::ZERO; MAX_RANK], 0);
        for_range!(level in 0, LEVELS => if self.lens[level] > 1 {
            let stride = if delivers { self.loops[level].to } else { self.loops[level].from };
            (shape[rank], strides[rank], rank) = (self.lens[level], stride, rank + 1);
        });
        let end = End { start: Offset::ZERO, ..if delivers { nest.to } else { nest.from } };
        assert!(self.len() * end.element.size <= BLOCK_BYTES && end.element.align <= WIDEST);
        let scratch = Buffer::dense(shape.split_at(rank).0, end.element);
        let block = Buffer { end, strides, ..scratch };
        if delivers { [block, scratch] } else { [scratch, block] }
    }
}
