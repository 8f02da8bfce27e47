//! Transposes: finding the matrix in a nest, and the tiles that suit it.

use crate::base::shape::{for_range, min};
use crate::base::stride::{Gaps, Stride};
use crate::engine::arch::ZIP_LANE;
use crate::engine::plan::Nest;

const CACHE_LINE: usize = 64;

/// In common first-level caches, addresses this far apart share a set of `WAYS` lines.
const SET_PERIOD: usize = 4096;
const WAYS: usize = 8;

/// About how many rows are walked at a time. One cache line of each is live meanwhile.
/// A 1080p plane took a sixth longer with 32, and no less with all its rows.
pub(crate) const BAND: usize = 128;

/// Capacity on the stack for a square block on both sides, or a longer one on one side.
pub(crate) const SCRATCH_BYTES: usize = 2 * CACHE_LINE * CACHE_LINE;

/// The cells of a source's row are neighbours there, and those of a column are
/// neighbours in the target.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Matrix {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    pub(crate) cell: usize,
    /// From one row to the next in the source.
    pub(crate) from: Stride,
    /// From one column to the next in the target.
    pub(crate) to: Stride,
    /// Whether the columns descend in the source.
    pub(crate) mirrored: bool,
    /// Whether a load may run on from the end of a row, up to the end of the next.
    pub(crate) reads_gaps: bool,
}

/// The cells that one step of a transpose copies.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tile {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    /// How many columns are walked down together.
    pub(crate) strip: usize,
    /// It reads and writes past its cells, but stays on what it may touch while
    /// this many rows and columns follow. Those are copied later, cell by cell.
    pub(crate) spare_rows: usize,
    pub(crate) spare_columns: usize,
    /// Whether the second lane's square is beside the first, and not below it.
    pub(crate) side_by_side: bool,
    /// Whether its last row goes cell by cell, where a second tile would repeat nearly all of it.
    pub(crate) has_extra_row: bool,
}

/// Rows that lie a large power of two apart share a few sets of the cache, and
/// evict each other before the squares have finished with them. So a block goes
/// through the stack, and each of its cache lines is read or written at one go.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ScratchBlock {
    /// With the strides of the stack on each side that goes through it.
    pub(crate) block: Matrix,
    /// The squares of the block.
    pub(crate) tile: Tile,
    pub(crate) source: bool,
    pub(crate) target: bool,
    /// If the strides that may collide are given at run time, the squares for when they do not.
    pub(crate) otherwise: Option<Tile>,
}

impl Matrix {
    pub(super) const ONE: Self =
        Self { rows: 1, columns: 1, cell: 1, from: Stride::ZERO, to: Stride::ZERO, mirrored: false, reads_gaps: false };

    /// The matrix, and the level of the loop over its columns. The last loop is over its rows.
    #[inline]
    pub(super) const fn of(nest: &Nest) -> Option<(Self, usize)> {
        let cell = nest.cell_bytes();
        if nest.depth < 2 || !nest.loops[nest.depth - 1].to.is(cell) {
            return None;
        }
        let rows = &nest.loops[nest.depth - 1];
        for_range!(level in 0, nest.depth - 1 => {
            let columns = &nest.loops[level];
            if columns.from.is_either_way(cell) {
                let row_len = (columns.len * cell) as isize;
                let is_borrowed = matches!(nest.from.gaps, Gaps::Borrowed) && rows.from.by > row_len;
                let reads_gaps = rows.from.is_known() && (rows.from.by == row_len || is_borrowed);
                let (from, to, mirrored) = (rows.from, columns.to, columns.from.by < 0);
                return Some((Self { rows: rows.len, columns: columns.len, cell, from, to, mirrored, reads_gaps }, level));
            }
        });
        None
    }

    /// The cells in a lane, once each is padded to a power of two. That is the side of a square.
    #[inline]
    pub(crate) const fn side(&self) -> usize {
        ZIP_LANE / self.cell.next_power_of_two()
    }

    /// Whether tiles beat a join or a split of planes.
    #[inline]
    pub(super) const fn suits_tiles(&self) -> bool {
        let has_squares = self.squares(ZIP_LANE).is_some();
        // A join or a split costs a call for each matrix, which a small one does not repay.
        let is_small = self.rows * self.columns <= if has_squares { 64 } else { 16 };
        is_small || (self.cell >= CACHE_LINE || has_squares) && min(self.rows, self.columns) > 4
    }

    /// Single cells. With `widened`, each is copied as a power of two, which is one move.
    #[inline]
    pub(super) const fn cells(&self, widened: bool) -> Tile {
        let (spare_rows, spare_columns) = (widened as usize, (widened && !self.reads_gaps) as usize);
        Tile { rows: 1, columns: 1, strip: 1, spare_rows, spare_columns, side_by_side: false, has_extra_row: false }
    }

    /// One square for each lane of a vector, if the matrix is tall enough and a
    /// row fills over half a lane. In a short matrix the squares overlap, and in
    /// a narrow one their last columns are dropped.
    #[inline]
    pub(super) const fn squares(&self, vector: usize) -> Option<Tile> {
        let (side, cell) = (self.side(), self.cell);
        if (side < 2 && cell != ZIP_LANE) || 2 * self.columns * cell <= ZIP_LANE {
            return None;
        }
        let padding = (ZIP_LANE - side * cell).div_ceil(cell);
        let spare_columns = if self.reads_gaps { 0 } else { padding };
        let spare_rows = if padding > 0 { padding } else { (self.columns < side) as usize };
        if self.rows < side + spare_rows || (!self.reads_gaps && self.columns < side + spare_columns) {
            return None;
        }
        let (height, width) = (self.rows - spare_rows, self.columns - spare_columns);
        let side_by_side =
            vector > ZIP_LANE && padding == 0 && height <= side + 1 && height < 2 * side && width >= 2 * side;
        let (rows, columns) =
            if side_by_side { (side, 2 * side) } else { (min(side * vector / ZIP_LANE, height), min(side, width)) };
        let (strip, has_extra_row) = (side * CACHE_LINE / ZIP_LANE, spare_rows == 0 && height == rows + 1);
        Some(Tile {
            rows: rows + has_extra_row as usize,
            columns,
            strip,
            spare_rows,
            spare_columns,
            side_by_side,
            has_extra_row,
        })
    }

    /// A block spans a cache line each way, and more along the only side that goes through scratch.
    #[inline]
    pub(super) const fn scratch_block(&self, vector: usize) -> Option<ScratchBlock> {
        let (cell, mut block) = (self.cell, Self { mirrored: false, ..*self });
        if !cell.is_power_of_two() || cell >= ZIP_LANE {
            return None;
        }
        (block.rows, block.columns) = (min(self.rows, CACHE_LINE / cell), min(self.columns, CACHE_LINE / cell));
        let (mut source, mut target) = (collide(block.rows, self.from), collide(block.columns, self.to));
        let otherwise = if source || target { None } else { self.squares(vector) };
        if otherwise.is_some() {
            (source, target) =
                (!self.from.is_known() && block.rows > WAYS, !self.to.is_known() && block.columns > WAYS);
        }
        match (source, target) {
            (true, false) => block.columns = min(self.columns, SCRATCH_BYTES / block.rows.next_power_of_two() / cell),
            (false, true) => block.rows = min(self.rows, SCRATCH_BYTES / block.columns.next_power_of_two() / cell),
            (true, true) => {}
            (false, false) => return None,
        }
        if source {
            (block.from, block.reads_gaps) = (Stride::known((block.columns * cell) as isize), true);
        }
        if target {
            block.to = Stride::known((block.rows * cell) as isize);
        }
        assert!((source as usize + target as usize) * block.rows * block.columns * cell <= SCRATCH_BYTES);
        match block.squares(vector) {
            Some(tile) => Some(ScratchBlock { block, tile, source, target, otherwise }),
            None => None,
        }
    }
}

impl ScratchBlock {
    /// Whether lines that are this many bytes apart in the source and in the target need it.
    #[inline(always)]
    pub(crate) const fn is_needed(&self, from: isize, to: isize) -> bool {
        let Matrix { rows, columns, cell, .. } = self.block;
        collide(min(rows, CACHE_LINE / cell), Stride::known(from))
            || collide(min(columns, CACHE_LINE / cell), Stride::known(to))
    }

    /// One block, as a tile of the whole matrix.
    #[inline]
    pub(super) const fn as_tile(&self) -> Tile {
        let Matrix { rows, columns, .. } = self.block;
        Tile { rows, columns, strip: columns, ..self.block.cells(false) }
    }
}

/// Whether `count` lines, `stride` bytes apart, are known to overfill their sets.
#[inline(always)]
const fn collide(count: usize, stride: Stride) -> bool {
    let sets = SET_PERIOD >> (stride.by.unsigned_abs() | SET_PERIOD).trailing_zeros();
    stride.is_known() && count > sets * WAYS
}
