//! The choice of a kernel for each stage of a plan, by [`select`] alone.
//!
//! It gives every loop of the stage one role, outside the kernel or inside it,
//! and works out all that the kernel needs to know. It goes by run lengths,
//! element sizes, strides and the owner of the gaps, never by a particular shape.

mod blocks;
#[cfg(test)]
mod blocks_tests;
mod choice;
mod fields;
mod gather;
mod kernel;
mod matrix;
mod pack;
mod plain;
#[cfg(test)]
mod plain_tests;
mod rows;
#[cfg(test)]
pub(crate) mod tests;
mod words;

pub(crate) use blocks::{
    BLOCK_BYTES, Blocks, LONG_LOOP, Line, blocks, gains_from_wide_vectors, repays_table, two_steps,
};
pub(crate) use choice::{Choice, needs_no_vectors, select};
pub(crate) use fields::Structures;
pub(crate) use gather::{MAX_INSTRUCTIONS, Opcode, Program, REGISTERS};
pub(crate) use kernel::{Kernel, LONG_RUN};
pub(crate) use matrix::{BAND, Matrix, SCRATCH_BYTES, ScratchBlock, Tile};
pub(crate) use pack::{MAX_WORDS, Packing};
pub(crate) use plain::{
    Exclusive, FEW_AMOUNTS, SPARE_ROWS, exclusive, is_one_memcpy, is_tiny, is_too_small_for_kernels, needs_plain_loops,
    rolls_by_wide_moves, rolls_by_windows, rolls_long_lines, slides_in_registers, stays_scalar,
};
pub(crate) use rows::{Addressing, MAX_OUTER, Rows, Run};
pub(crate) use words::{MAX_MOVES, MAX_SINGLE_MOVES, Round, RunMethod, RunMethods, WordMethod};
