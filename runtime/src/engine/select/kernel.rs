//! The kernels that there are to choose from.

use super::fields::Structures;
use super::gather::Program;
use super::matrix::{Matrix, ScratchBlock, Tile};
use super::words::WordMethod;

/// From this many bytes, a run is left to the platform's `memcpy`. That took a
/// quarter longer than our moves on runs of 1 KB, and was within a fifth of them on 4 KB.
pub(crate) const LONG_RUN: usize = 2048;

/// The kernel that runs inside the outer loops.
#[derive(Clone, Copy)]
#[allow(clippy::large_enum_variant, reason = "it exists only in constants")]
pub(crate) enum Kernel {
    /// Whatever the narrower vectors of the same processor choose.
    Narrower,
    Plain,
    Runs(CellCopy),
    Gather(Program),
    Fields(Structures),
    /// With `padded`, the parts are made up to a power of two.
    Interleave {
        padded: bool,
    },
    Cells(Matrix, Tile, CellCopy),
    Squares(Matrix, Tile),
    ViaScratch(Matrix, Tile, ScratchBlock),
    /// A transpose of cells that are not neighbours, by way of a dense block.
    TwoSteps,
    Words(WordMethod),
    Slide,
}

/// How a cell is copied.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CellCopy {
    /// The bytes in one move, or 0 to leave that to the compiler.
    pub(crate) vector: usize,
    /// One bit for each part whose cell is copied as a power of two, which is one move.
    pub(crate) widened: u16,
}

impl CellCopy {
    pub(super) const PLAIN: Self = Self { vector: 0, widened: 0 };
}

impl Kernel {
    #[inline]
    pub(crate) const fn cell_copy(&self) -> CellCopy {
        match self {
            Self::Runs(moves) | Self::Cells(_, _, moves) => *moves,
            _ => CellCopy::PLAIN,
        }
    }

    /// A matrix of one cell if this is no transpose.
    #[inline]
    pub(crate) const fn tiling(&self) -> (Matrix, Tile) {
        match self {
            Self::Cells(matrix, tile, _) | Self::Squares(matrix, tile) | Self::ViaScratch(matrix, tile, _) => {
                (*matrix, *tile)
            }
            _ => (Matrix::ONE, Matrix::ONE.cells(false)),
        }
    }
}
