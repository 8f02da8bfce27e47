//! The transposes, which go tile by tile so that each cache line is used up while it is loaded.
//!
//! ```text
//! source    a b | c d        target    a e | i m
//!           e f | g h                  b f | j n
//!           ----+----                  ----+----
//!           i j | k l                  c g | k o
//!           m n | o p                  d h | l p
//! ```
//!
//! `cover` visits the tiles. A tile is one cell in `cells`, a square in registers in
//! `squares`, and a block of squares on the stack in `via_scratch`.

mod cells;
mod corner;
mod cover;
mod squares;
#[cfg(test)]
mod tests;
mod via_scratch;

pub(crate) use cells::{Cells, cells};
pub(crate) use squares::Squares;
pub(crate) use via_scratch::ViaScratch;
