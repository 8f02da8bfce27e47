//! How a map is run: its loops in blocks. Where that lets the closure run on
//! whole vectors, a block is first fetched to the stack in the target's order,
//! and its results may be delivered from there too.

use crate::base::shape::{MAX_RANK, for_range, max, min};
use crate::base::stride::{Offset, Stride};
use crate::engine::arch::{Unit, Vectors, WIDEST};
use crate::engine::plan::{Buffer, End, Loop, Manner, Nest};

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
    !matches!(unit, Unit::Words { .. }) && nest.cells_from(0) >= TABLE_LEN
}

/// With `by_table`, the map is a look-up, which has vectors only for a flat block.
#[inline]
pub(crate) const fn blocks(nest: &Nest, unit: Unit, by_table: bool) -> Blocks {
    let (mut nest, mut lens, neighbours) = (*nest, [1; MAX_RANK], neighbours(nest));
    let (from, to) = (nest.from.element.size, nest.to.element.size);
    let has_structures = matches!(unit, Unit::Vectors(Vectors { has_structures: true, .. }));
    let has_vectors =
        matches!(unit, Unit::Vectors(_)) && 0 < from && max(from, to) <= MAX_SIZE && nest.cells_from(0) >= WIDEST;
    let ((line, is_dense), is_indexed) = (target_line(&nest), matches!(nest.manner, Manner::Map { indexed: true }));
    let is_ragged = (line > SHORT_LOOP || !has_structures) && line < WIDEST && !line.is_multiple_of(LONG_LOOP);
    let is_flat = has_vectors && !is_indexed && (by_table || is_ragged);
    let is_blocked = is_flat
        || (has_vectors && line >= LONG_LOOP && !is_dense && !(has_structures && is_interleaved(&nest, neighbours)));
    if !is_blocked
        && let Some(level) = neighbours
        && nest.loops[level].len <= MAX_PLANES
    {
        // So that the source is read once.
        for_range!(level in level, nest.depth - 1 => nest.loops.swap(level, level + 1));
    }
    let last = nest.depth.saturating_sub(1);
    if !is_blocked {
        for_range!(level in 0, nest.depth => lens[level] = nest.loops[level].len);
    } else if is_dense && line >= 4 * WIDEST {
        lens[last] = nest.loops[last].len;
    } else {
        lens = block_lens(&nest, neighbours, if is_flat { max(from, to) } else { from });
    }
    let is_solid = nest.depth > 0 && nest.loops[last].to.is(to);
    let is_parted = is_solid && last > 0 && !nest.loops[last - 1].to.is(lens[last] * to);
    let is_periodic = has_vectors
        && !has_structures
        && last > 0
        && !is_parted
        && lens[last] < MAX_PLANES
        && lens[last - 1] >= LONG_LOOP;
    let line = match (is_flat, is_solid) {
        (true, _) => Line::Flat,
        (false, true) if is_periodic => Line::Periodic,
        (false, true) if has_structures && from < to && lens[last].is_multiple_of(LONG_LOOP) => Line::Widening,
        (false, true) => Line::Solid,
        (false, false) => Line::Scattered,
    };
    let mut blocks = Blocks { loops: [Loop::ONCE; LEVELS], lens: [1; LEVELS], fetches: false, delivers: false, line };
    for_range!(level in 0, nest.depth => {
        let place = LEVELS - nest.depth + level - (is_parted && level < last) as usize;
        (blocks.loops[place], blocks.lens[place]) = (nest.loops[level], lens[level]);
    });
    for_range!(level in 0, LEVELS => if blocks.lens[level] > 1 {
        blocks.fetches |= is_blocked && !blocks.loops[level].from.is(blocks.stride(level) * from);
        blocks.delivers |= is_flat && !blocks.loops[level].to.is(blocks.stride(level) * to);
    });
    blocks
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
const fn is_interleaved(nest: &Nest, neighbours: Option<usize>) -> bool {
    let (Some(level), size) = (neighbours, nest.from.element.size) else { return false };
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

/// Up to a cache line of the source's neighbours, and then as much as fits from the last loop out.
#[inline]
const fn block_lens(nest: &Nest, neighbours: Option<usize>, size: usize) -> [usize; MAX_RANK] {
    let (mut lens, mut level, mut room) = ([1; MAX_RANK], nest.depth, BLOCK_BYTES / size);
    if let Some(level) = neighbours {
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
        let staged = Buffer::dense(shape.split_at(rank).0, end.element);
        let block = Buffer { end, strides, ..staged };
        if delivers { [block, staged] } else { [staged, block] }
    }
}
