//! Covering a matrix with tiles.

use super::corner::{ConstTiling, Corner};
use crate::base::shape::min;
use crate::engine::select::BAND;

pub(super) trait Tiler: ConstTiling {
    /// `corner` must be that of a tile inside the matrix, clear of its spare rows and columns.
    unsafe fn copy(corner: Corner);
}

/// Runs `$body` with the first row and column of each tile that `select` chose for a matrix.
///
/// Its contract: every tile is inside the matrix less its spare rows and columns, and
/// together they cover that. Those at the edges are moved back, and overlap their neighbours.
macro_rules! for_each_tile {
    ($matrix:expr, $tile:expr, |$top:ident, $left:ident| $body:expr) => {{
        let (matrix, tile) = ($matrix, $tile);
        let (rows, columns) = (matrix.rows - tile.spare_rows, matrix.columns - tile.spare_columns);
        let band_len = BAND.next_multiple_of(tile.rows);
        for band in 0..rows.div_ceil(band_len) {
            for nth in 0..columns.div_ceil(tile.strip) {
                let (left, right) = (nth * tile.strip, min((nth + 1) * tile.strip, columns));
                let mut row = band * band_len;
                while row < min((band + 1) * band_len, rows) {
                    let ($top, mut column) = (min(row, rows - tile.rows), left);
                    while column < right {
                        let $left = min(column, columns - tile.columns);
                        $body;
                        column += tile.columns;
                    }
                    row += tile.rows;
                }
            }
        }
    }};
}
#[cfg(test)]
pub(super) use for_each_tile;

/// # Safety
///
/// `first` must be the first cell of the matrix, under the kernels' contract.
#[cfg_attr(not(unoptimised), inline(always))]
pub(super) unsafe fn cover<T: Tiler>(first: Corner) {
    // SAFETY: each tile is inside the matrix and clear of its spare cells, by the contract of `for_each_tile!`.
    unsafe {
        for_each_tile!(T::MATRIX, T::TILE, |top, left| T::copy(first.at(top, left, T::MATRIX.cell)));
        first.finish::<T>();
    }
}
