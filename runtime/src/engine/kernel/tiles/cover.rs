//! Covering a matrix with tiles.

use super::corner::{BAND, ConstTiling, Corner};
use crate::base::shape::min;

pub(super) trait Tiler: ConstTiling {
    /// `corner` must be that of a tile inside the matrix, clear of its spare rows and columns.
    unsafe fn copy(corner: Corner);
}

/// Tiles at the edges are moved back, and overlap their neighbours.
///
/// # Safety
///
/// `first` must be the first cell of the matrix, under the kernels' contract.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) unsafe fn cover<T: Tiler>(first: Corner) {
    let (matrix, tile) = (T::MATRIX, T::TILE);
    let (rows, columns) = (matrix.rows - tile.spare_rows, matrix.columns - tile.spare_columns);
    let band_len = BAND.next_multiple_of(tile.rows);
    // SAFETY: `select` made a tile no larger than these rows and
    // columns, and each is moved back to fit.
    unsafe {
        for band in 0..rows.div_ceil(band_len) {
            for nth in 0..columns.div_ceil(tile.strip) {
                let (left, right) = (nth * tile.strip, min((nth + 1) * tile.strip, columns));
                let mut row = band * band_len;
                while row < min((band + 1) * band_len, rows) {
                    let top = min(row, rows - tile.rows);
                    let mut column = left;
                    while column < right {
                        T::copy(first.at(top, min(column, columns - tile.columns), matrix.cell));
                        column += tile.columns;
                    }
                    row += tile.rows;
                }
            }
        }
        first.finish::<T>();
    }
}
