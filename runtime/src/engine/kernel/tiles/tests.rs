//! Tiles are worked out after the proof. This holds them to their contract, cell by cell.

use super::cover::for_each_tile;
use crate::base::shape::min;
use crate::engine::arch::{Unit, ZIP_LANE};
use crate::engine::plan::tests::{Case, Cutting, SEEDS, plan};
use crate::engine::select::tests::{AVX2, NEON};
use crate::engine::select::{BAND, Kernel, Matrix, SCRATCH_BYTES, Tile, select};
use std::vec;
use std::vec::Vec;

/// Which cells of a target are right, as moves of some width are made.
struct Progress {
    matrix: Matrix,
    is_right: Vec<Vec<bool>>,
}

impl Progress {
    fn new(matrix: Matrix) -> Self {
        Self { matrix, is_right: vec![vec![false; matrix.rows]; matrix.columns] }
    }

    /// A load may run past its row only into a gap that it may read, and the row after.
    fn load(&self, row: usize, column: usize, bytes: usize) {
        let Matrix { rows, columns, cell, reads_gaps, .. } = self.matrix;
        let end = column * cell + bytes;
        assert!(row < rows && column < columns);
        assert!(end <= columns * cell || (reads_gaps && row + 1 < rows && end <= 2 * columns * cell));
    }

    /// A store of `cells` spoils those that its excess falls on. It panics if it leaves the column.
    fn store(&mut self, row: usize, column: usize, cells: usize, bytes: usize) {
        self.is_right[column][row..row + bytes.div_ceil(self.matrix.cell)].fill(false);
        self.is_right[column][row..row + cells].fill(true);
    }

    fn finish(self, tile: Tile) {
        let (rows, columns) = (self.matrix.rows - tile.spare_rows, self.matrix.columns - tile.spare_columns);
        assert!(self.is_right[..columns].iter().all(|column| column[..rows].iter().all(|&is_right| is_right)));
    }
}

fn check_squares(matrix: Matrix, tile: Tile) {
    let (mut progress, side) = (Progress::new(matrix), matrix.side());
    let second = (tile.rows - usize::from(tile.has_extra_row) - side, if tile.side_by_side { side } else { 0 });
    for_each_tile!(matrix, tile, |top, left| {
        for (down, across) in [(0, 0), second] {
            (0..side).for_each(|row| progress.load(top + down + row, left + across, ZIP_LANE));
            (0..min(tile.columns, side))
                .for_each(|nth| progress.store(top + down, left + across + nth, side, ZIP_LANE));
        }
        for nth in 0..if tile.has_extra_row { tile.columns } else { 0 } {
            progress.store(top + tile.rows - 1, left + nth, 1, matrix.cell);
        }
    });
    progress.finish(tile);
}

/// With each tile as `bytes` for each of its cells.
fn check_whole_tiles(matrix: Matrix, tile: Tile, bytes: usize) {
    let mut progress = Progress::new(matrix);
    for_each_tile!(matrix, tile, |top, left| {
        for (row, column) in (0..tile.rows).flat_map(|row| (0..tile.columns).map(move |column| (row, column))) {
            progress.load(top + row, left + column, bytes);
            progress.store(top + row, left + column, 1, bytes);
        }
    });
    progress.finish(tile);
}

#[test]
fn tiles_cover_their_matrix_and_stay_on_what_they_may_touch() {
    let (mut rng, mut seen) = (fastrand::Rng::with_seed(1), [0; 3]);
    for _ in 0..SEEDS / 3 {
        let (size, shape) = (rng.choice([1, 1, 2, 3, 4, 5, 8, 9, 16]).unwrap(), [rng.usize(2..150), rng.usize(2..70)]);
        let cutting = Cutting::DENSE.pad(1, rng.choice([0, 0, 1, 1024 - shape[1]]).unwrap()).given(rng.usize(..2));
        let case = Case::permute(size, &shape, &[1, 0], if rng.bool() { cutting.foreign() } else { cutting });
        match select(plan(&case).nests(), Unit::Vectors(if rng.bool() { AVX2 } else { NEON })).kernel {
            Kernel::Squares(matrix, tile) => {
                check_squares(matrix, tile);
                seen[0] += 1;
            }
            Kernel::Cells(matrix, tile, copy) => {
                check_whole_tiles(matrix, tile, if copy.widened == 0 { size } else { size.next_power_of_two() });
                seen[1] += 1;
            }
            Kernel::ViaScratch(matrix, tile, scratch) => {
                let sides = usize::from(scratch.source) + usize::from(scratch.target);
                assert!(sides * tile.rows * tile.columns * size <= SCRATCH_BYTES, "{case:?}");
                check_whole_tiles(matrix, tile, size);
                check_squares(scratch.block, scratch.tile);
                scratch.otherwise.into_iter().for_each(|tile| check_squares(matrix, tile));
                seen[2] += 1;
            }
            _ => {}
        }
    }
    assert!(seen.iter().all(|&count| count > SEEDS / 100), "{seen:?}");
}
