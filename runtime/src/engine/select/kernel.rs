//! The kernels that there are to choose from.

use super::fields::Structures;
use super::gather::Program;
use super::matrix::{Matrix, Staging, Tile};
use super::words::Route;

/// From this many bytes, a run is left to the platform's `memcpy`.
pub(crate) const LONG_RUN: usize = 2048;

/// The kernel that runs inside the outer loops.
#[derive(Clone, Copy)]
#[allow(clippy::large_enum_variant, reason = "it exists only in constants")]
pub(crate) enum Leaf {
    /// Whatever the narrower vectors of the same processor choose.
    Narrower,
    Runs(Moves),
    Gather(Program),
    Fields(Structures),
    /// With `padded`, the parts are made up to a power of two.
    Interleave {
        padded: bool,
    },
    Cells(Matrix, Tile, Moves),
    Squares(Matrix, Tile),
    Staged(Matrix, Tile, Staging),
    Words(Route),
    Slide,
}

/// How a cell is copied.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Moves {
    /// The bytes in one move, or 0 to leave that to the compiler.
    pub(crate) vector: usize,
    /// One bit for each part whose cell is copied as a power of two, which is one move.
    pub(crate) widened: u16,
}

impl Moves {
    pub(super) const PLAIN: Self = Self { vector: 0, widened: 0 };
}

impl Leaf {
    #[inline]
    pub(crate) const fn moves(&self) -> Moves {
        match self {
            Self::Runs(moves) | Self::Cells(_, _, moves) => *moves,
            _ => Moves::PLAIN,
        }
    }

    /// A matrix of one cell if this is no transpose.
    #[inline]
    pub(crate) const fn tiling(&self) -> (Matrix, Tile) {
        match self {
            Self::Cells(matrix, tile, _) | Self::Squares(matrix, tile) | Self::Staged(matrix, tile, _) => {
                (*matrix, *tile)
            }
            _ => (Matrix::ONE, Matrix::ONE.cells(false)),
        }
    }
}
