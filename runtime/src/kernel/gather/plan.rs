//! Choosing a block of rows, and making its program.

use super::taps::{MAX_TAPS, Origin, SLOTS, Tap, Wanted, pair_up};
use crate::kernel::vector::{Unit, WIDEST};
use crate::kernel::{Rows, Transposition};
use crate::shape::{max, min};

/// A block's targets have at most this many vectors, which bounds code size.
const MAX_VECTORS: usize = 32;

pub(super) struct Program {
    /// In a block. Zero if the kernel does not apply.
    pub(super) rows: usize,
    pub(super) len: usize,
    pub(super) taps: [Tap; MAX_TAPS],
    /// For each slot, the tap that last loaded into it.
    slots: [usize; SLOTS],
    loads: usize,
    matrix: Option<Transposition>,
    unit: Unit,
}

impl Program {
    /// With a `matrix`, the rows are a split into one part, and each is transposed.
    pub(super) const fn new(rows: &Rows<'_>, matrix: Option<Transposition>, unit: Unit) -> Self {
        let Unit { bytes, lane, .. } = unit;
        let mut program =
            Self { rows: 0, len: 0, taps: [Tap::NONE; MAX_TAPS], slots: [0; SLOTS], loads: 0, matrix, unit };
        // Whole vectors need no shuffling.
        if rows.shortest() == usize::MAX || (rows.grain() >= bytes && matrix.is_none()) {
            return program;
        }
        // Each source must fill a lane, and each target a vector.
        let (least, target_grain) = match rows.joins() {
            true => (max(lane.div_ceil(rows.shortest()), bytes.div_ceil(rows.width)), 1 << rows.width.trailing_zeros()),
            false => (bytes.div_ceil(rows.shortest()), rows.grain()),
        };
        // Best is a block whose targets are whole vectors.
        let period = bytes.div_ceil(target_grain);
        let most = min(rows.count, MAX_VECTORS * bytes / copied_width(rows));
        let mut block = min(least.next_multiple_of(period), most);
        // The last block redoes some rows. If they are many, share the rows out evenly.
        if block > 0 && rows.count.next_multiple_of(block) - rows.count > rows.count / 8 {
            block = max(rows.count.div_ceil(rows.count.div_ceil(most)), least);
        }
        while least <= block && block <= most {
            if program.fill(rows, block) {
                program.check(rows);
                return program;
            }
            block = if block == least { 0 } else { max(block / 2, least) };
        }
        (program.rows, program.len) = (0, 0);
        program
    }

    pub(super) const fn group_len(&self, first: usize) -> usize {
        min(self.len.saturating_sub(first), 16)
    }

    /// Returns false if a block of this many rows has too many taps.
    const fn fill(&mut self, rows: &Rows<'_>, block: usize) -> bool {
        (self.rows, self.len, self.loads) = (block, 0, 0);
        if rows.joins() {
            return self.fill_target(rows, 0);
        }
        let mut part = 0;
        while part < rows.runs.len() {
            if rows.runs[part].is_copied() && !self.fill_target(rows, part) {
                return false;
            }
            part += 1;
        }
        true
    }

    const fn fill_target(&mut self, rows: &Rows<'_>, part: usize) -> bool {
        let (len, mut start) = (self.block_lens(rows, part).1, 0);
        while start < len {
            // The last vector overlaps the one before, to end with the block.
            start = min(start, len - self.unit.bytes);
            let mut wanted = Wanted::new(self.origins(rows, part, start), self.unit);
            wanted.on_grid = self.matrix.is_some() || (!rows.joins() && wanted.grid_costs_nothing());
            let first = self.len;
            while !wanted.is_done() {
                if self.len == MAX_TAPS {
                    return false;
                }
                let tap = wanted.next_tap(self.block_lens(rows, wanted.next_part()).0);
                self.push(tap, rows.joins());
            }
            if self.unit.pairs {
                pair_up(self.taps.split_at_mut(self.len).0.split_at_mut(first).1);
            }
            self.taps[self.len - 1].store = Some(start);
            start += self.unit.bytes;
        }
        true
    }

    /// The sizes of the source's and the target's block, for a tap on `part`.
    const fn block_lens(&self, rows: &Rows<'_>, part: usize) -> (usize, usize) {
        let (whole, part) = (self.rows * rows.width, self.rows * rows.runs[part].len);
        if rows.joins() { (part, whole) } else { (whole, part) }
    }

    /// For the vector at `start` in the whole of a join, or in `part` of a split.
    const fn origins(&self, rows: &Rows<'_>, mut part: usize, start: usize) -> [Origin; WIDEST] {
        let (mut origins, mut byte, joins) = ([Origin { part, offset: 0 }; WIDEST], 0, rows.joins());
        let row_len = if joins { rows.width } else { rows.runs[part].len };
        while byte < self.unit.bytes {
            let (row, column) = ((start + byte) / row_len, (start + byte) % row_len);
            origins[byte] = if joins {
                part = if column == 0 { 0 } else { part };
                while column >= rows.runs[part].start + rows.runs[part].len {
                    part += 1;
                }
                Origin { part, offset: row * rows.runs[part].len + column - rows.runs[part].start }
            } else if let Some(matrix) = &self.matrix {
                Origin { part, offset: row * rows.width + matrix.origin(column) }
            } else {
                Origin { part, offset: row * rows.width + rows.runs[part].start + column }
            };
            byte += 1;
        }
        origins
    }

    /// Adds a tap, which reuses an earlier load where it can.
    const fn push(&mut self, mut tap: Tap, joins: bool) {
        let (mut slot, filled) = (0, min(self.loads, SLOTS));
        while slot < filled {
            let earlier = &self.taps[self.slots[slot]];
            let same_source = !joins || earlier.part == tap.part;
            if same_source && earlier.windows[0] == tap.windows[0] && earlier.windows[1] == tap.windows[1] {
                break;
            }
            slot += 1;
        }
        tap.reuses = slot < filled;
        tap.slot = if tap.reuses { slot } else { self.loads % SLOTS };
        if !tap.reuses {
            self.slots[tap.slot] = self.len;
            self.loads += 1;
        }
        self.taps[self.len] = tap;
        self.len += 1;
    }

    /// Stops the build unless every load and store is inside its block, so that
    /// a mistake above cannot become an access out of bounds.
    pub(super) const fn check(&self, rows: &Rows<'_>) {
        assert!(self.rows <= rows.count);
        let mut nth = 0;
        while nth < self.len {
            let tap = &self.taps[nth];
            let (source, target) = self.block_lens(rows, tap.part);
            assert!(rows.runs[tap.part].kept && max(tap.windows[0], tap.windows[1]) + self.unit.lane <= source);
            assert!(!matches!(tap.store, Some(start) if start + self.unit.bytes > target));
            nth += 1;
        }
    }
}

/// The bytes of a row that are copied.
const fn copied_width(rows: &Rows<'_>) -> usize {
    let (mut width, mut part) = (0, 0);
    while part < rows.runs.len() {
        width += if rows.runs[part].kept { rows.runs[part].len } else { 0 };
        part += 1;
    }
    width
}
