//! Finding the cells of a matrix.

use crate::base::unchecked::{copy_bytes, offset};
use crate::engine::kernel::cursors::{ConstChoice, Cursors};
use crate::engine::kernel::memory::Memory;
use crate::engine::select::{Matrix, Tile};
use core::marker::PhantomData;

pub(super) trait ConstTiling {
    const MATRIX: Matrix;
    const TILE: Tile;
}

/// The matrix of a choice.
pub(super) struct Whole<W>(PhantomData<W>);

impl<W: ConstChoice> ConstTiling for Whole<W> {
    const MATRIX: Matrix = W::KERNEL.tiling().0;
    const TILE: Tile = W::KERNEL.tiling().1;
}

/// A cell of a matrix, with the bytes to the next row in the source and to the
/// next column in the target. The columns ascend in the source.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub(super) source: *const u8,
    pub(super) target: *mut u8,
    pub(super) from: isize,
    pub(super) to: isize,
}

impl Corner {
    /// The first cell, under the kernels' contract.
    #[inline(always)]
    pub(super) const unsafe fn first<W: ConstChoice>(memory: Memory, cursors: &Cursors) -> Self {
        let matrix = Whole::<W>::MATRIX;
        // SAFETY: `memory` has the choice's variables, and the last column's first cell exists.
        unsafe {
            let from = memory.resolve(const { W::ROWS.runs[0].part.slot }, matrix.from);
            let to = memory.resolve(const { W::ROWS.whole.slot }, matrix.to);
            let (source, target, last) = (cursors.parts[0].first, cursors.whole.first, matrix.columns - 1);
            match matrix.mirrored {
                true => Self {
                    source: source.sub(last * matrix.cell),
                    target: offset!(target, last as isize * to),
                    from,
                    to: -to,
                },
                false => Self { source, target, from, to },
            }
        }
    }

    /// The cell that is this far on, which must exist.
    #[inline(always)]
    #[allow(unused_unsafe, reason = "`offset!` needs it only without debug assertions")]
    pub(super) const unsafe fn at(self, row: usize, column: usize, cell: usize) -> Self {
        // SAFETY: the proof put every cell inside both buffers.
        unsafe {
            let source = offset!(self.source, row as isize * self.from + (column * cell) as isize);
            Self { source, target: offset!(self.target, column as isize * self.to + (row * cell) as isize), ..self }
        }
    }

    /// Copies the cells in these ranges of rows and columns, which must exist, one by one.
    #[inline(always)]
    pub(super) const unsafe fn copy(self, rows: (usize, usize), columns: (usize, usize), cell: usize) {
        crate::base::shape::for_range!(row in rows.0, rows.1 => crate::base::shape::for_range!(column in columns.0, columns.1 => {
            // SAFETY: the cell exists, and the buffers do not overlap.
            unsafe {
                let Self { source, target, .. } = self.at(row, column, cell);
                copy_bytes(source, target, cell);
            }
        }));
    }

    /// Copies the spare rows and columns of the matrix that starts here.
    #[inline(always)]
    pub(super) const unsafe fn finish<M: ConstTiling>(self) {
        let Matrix { rows, columns, cell, .. } = M::MATRIX;
        // SAFETY: all these cells are the matrix's.
        unsafe {
            if const { M::TILE.spare_columns > 0 } {
                self.copy((0, rows - M::TILE.spare_rows), (columns - M::TILE.spare_columns, columns), cell);
            }
            if const { M::TILE.spare_rows > 0 } {
                self.copy((rows - M::TILE.spare_rows, rows), (0, columns), cell);
            }
        }
    }
}
